#include "assay-command-line.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

#include "assay-speed.h"
#include "assay-text.h"

const AssayParameter assay_output_parameter = {
  .name = "output",
  .type = ASSAY_PARAMETER_FILE,
  .help = N_ ("The file to write"),
  .placeholder = N_ ("OUT"),
  .letter = 'o',
};

const AssayParameter assay_format_parameter = {
  .name = "format",
  .type = ASSAY_PARAMETER_CHOICE,
  .help = N_ ("How to print the result"),
  .choices = "table|csv|json",
};

typedef struct
{
  const AssayParameter *const *parameters;
  AssayValues *values;
} Parser;

/* @option is as it was typed: --number or -n. */
static gboolean
parse_option (const char *option, const char *text, gpointer data, GError **error)
{
  const Parser *parser = data;
  const AssayParameter *const *parameter = parser->parameters;

  while (option[1] == '-' ? !g_str_equal ((*parameter)->name, option + 2)
                          : (*parameter)->letter != option[1])
    parameter++;
  return assay_values_parse (parser->values, *parameter, text, error);
}

static void
add_option (GOptionGroup *group, const AssayParameter *parameter)
{
  GOptionEntry entries[] = {
    { parameter->name, parameter->letter, ASSAY_PARSED_BY (parse_option), parameter->help,
      parameter->choices != NULL ? parameter->choices : parameter->placeholder },
    G_OPTION_ENTRY_NULL,
  };

  if (parameter->type == ASSAY_PARAMETER_SWITCH)
    entries[0].flags = G_OPTION_FLAG_NO_ARG;
  g_option_group_add_entries (group, entries);
}

GStrv
assay_parse_command_line (GOptionContext *context, const AssayParameter *const *parameters,
                          char **arguments, AssayValues *values, GError **error)
{
  Parser parser = { parameters, values };
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, &parser, NULL);
  g_auto (GStrv) copy = g_strdupv (arguments);
  g_auto (GStrv) words = NULL;
  const GOptionEntry rest[] = { { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words },
                                G_OPTION_ENTRY_NULL };

  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  for (guint i = 0; parameters != NULL && parameters[i] != NULL; i++)
    add_option (group, parameters[i]);
  g_option_group_add_entries (group, rest);
  g_option_context_set_main_group (context, group);
  if (!g_option_context_parse_strv (context, &copy, error) || !assay_values_check (values, error))
    return NULL;
  return words != NULL ? g_steal_pointer (&words) : g_new0 (char *, 1);
}

AssayTableFormat
assay_adopt_format (const AssayValues *values)
{
  AssayTableFormat format = assay_values_get (values, &assay_format_parameter);

  if (format != ASSAY_TABLE_TEXT)
    {
      (void) setlocale (LC_MESSAGES, "C");
      (void) setlocale (LC_NUMERIC, "C");
      assay_text_separate_thousands (FALSE);
    }
  return format;
}

gboolean
assay_read_speed (const char *text, double *hertz, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (assay_read_number (text, hertz))
    assay_speed_check (*hertz *= 1e6, &cause);
  else
    assay_speed_parse (text, hertz, &cause);
  return cause == NULL || assay_fail_usage (error, "--mhz %s: %s", text, cause->message);
}
