#include <glib/gi18n-lib.h>
#include <glib/gprintf.h>

#include "assay-analysis-command.h"
#include "assay-commands.h"
#include "assay-config.h"
#include "assay-folders.h"
#include "assay-load.h"
#include "assay-memory.h"
#include "assay-operands.h"
#include "assay-result.h"
#include "assay-terminal.h"

#define EXIT_USAGE 2
#define EXIT_OVER_LIMIT 3
#define FORMATS_ON_A_LINE 4

/* It runs an analysis for one of its outputs, or else is a plain one. */
typedef struct
{
  char *name;
  /* Both are translated. */
  const char *operands, *summary;
  const AssayAnalysis *analysis;
  AssayOutputs output;
  const AssayPlainCommand *plain;
} Command;

static void
clear_command (gpointer command)
{
  g_free (((Command *) command)->name);
}

static void
add_analysis (GArray *commands, const AssayAnalysis *analysis, AssayOutputs output)
{
  gboolean is_chart = output == ASSAY_OF_CHART;
  Command command = {
    .name = is_chart ? g_strconcat ("chart ", assay_analysis_get_chart_name (analysis), NULL)
                     : g_strdup (analysis->id),
    .operands =
        analysis == &assay_report_command ? _ ("FILE...") : assay_describe_operands (analysis),
    .summary = _ (is_chart ? analysis->chart.summary : analysis->summary),
    .analysis = analysis,
    .output = output,
  };

  g_array_append_val (commands, command);
}

static void
add_plain (GArray *commands, const AssayPlainCommand *plain)
{
  for (; plain->name != NULL; plain++)
    g_array_append_vals (commands,
                         &(Command){ g_strdup (plain->name),
                                     plain->operands != NULL ? _ (plain->operands) : NULL,
                                     _ (plain->summary), .plain = plain },
                         1);
}

/* Ends with one that has no name. */
static GArray *
list_commands (void)
{
  GArray *commands = g_array_new (TRUE, FALSE, sizeof (Command));

  g_array_set_clear_func (commands, clear_command);
  for (guint i = 0; assay_analyses[i] != NULL; i++)
    if (assay_analyses[i]->table.make != NULL)
      add_analysis (commands, assay_analyses[i], ASSAY_OF_TABLE);
  for (guint i = 0; assay_analyses[i] != NULL; i++)
    if (assay_analyses[i]->chart.make != NULL)
      add_analysis (commands, assay_analyses[i], ASSAY_OF_CHART);
  for (guint i = 0; assay_writing_commands[i] != NULL; i++)
    add_analysis (commands, assay_writing_commands[i], 0);
  add_plain (commands, assay_record_commands);
  add_plain (commands, assay_library_commands);
  return commands;
}

/* Those whose name starts with @prefix. */
static void
print_commands (FILE *stream, const char *prefix)
{
  g_autoptr (GArray) commands = list_commands ();

  for (const Command *command = (Command *) commands->data; command->name != NULL; command++)
    {
      gboolean writes = command->analysis != NULL
                        && assay_command_needs_output (command->analysis, command->output);
      g_autofree char *usage =
          g_strjoin (" ", command->name, command->operands, writes ? _ ("-o OUT") : NULL, NULL);

      if (g_str_has_prefix (usage, prefix))
        g_fprintf (stream, "  %-29s  %s\n", usage, command->summary);
    }
  g_fprintf (stream, "\n%s\n", _ ("assay-cli COMMAND --help lists a command's options."));
}

static void
print_help (FILE *stream)
{
  g_fprintf (stream, "%s\n\n%s\n", _ ("Usage: assay-cli COMMAND FILE... [OPTION...]"),
             _ ("A FILE is a stored trial, as lib:APPLICATION/EXPERIMENT/TRIAL, or has one of "
                "these formats:"));
  for (guint i = 0; assay_formats[i] != NULL; i++)
    g_fprintf (stream, "%s%s", _ (assay_formats[i]->title),
               assay_formats[i + 1] == NULL       ? ".\n\n"
               : (i + 1) % FORMATS_ON_A_LINE == 0 ? ",\n"
                                                  : ", ");
  print_commands (stream, "");
}

static gboolean
asks_for_help (const char *word)
{
  return word != NULL
         && g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, word);
}

/* If they start with @name, leaves *words at its last word. Else @kinds gets its second word, where
 * the first fits. */
static gboolean
take_name (const char *name, char ***words, GString *kinds)
{
  g_autofree char *one_word = g_strconcat ((*words)[0], " ", NULL);
  const char *second = g_str_has_prefix (name, one_word) ? name + strlen (one_word) : NULL;

  if (second == NULL)
    return g_str_equal (name, (*words)[0]);
  if (g_strcmp0 (second, (*words)[1]) == 0)
    {
      ++*words;
      return TRUE;
    }
  g_string_append_printf (kinds, "%s%s", kinds->len > 0 ? ", " : "", second);
  return FALSE;
}

static int
run_command (const Command *command, char **arguments, GError **error)
{
  g_autofree char *usage = g_strdup_printf ("%s %s", g_get_prgname (), command->name);
  g_autoptr (GOptionContext) context = g_option_context_new (command->operands);

  g_option_context_set_summary (context, command->summary);
  /* The help and the messages then start with the command's whole name. */
  g_set_prgname (usage);
  if (command->plain != NULL)
    return command->plain->run (context, arguments, error);
  return assay_run_analysis_command (command->analysis, command->output, context, arguments, error)
             ? EXIT_SUCCESS
             : EXIT_FAILURE;
}

static int
run (char **words, GError **error)
{
  g_autoptr (GArray) commands = list_commands ();
  g_autoptr (GString) kinds = g_string_new (NULL);

  for (const Command *command = (Command *) commands->data; command->name != NULL; command++)
    if (take_name (command->name, &words, kinds))
      return run_command (command, words, error);
  if (kinds->len > 0 && asks_for_help (words[1]))
    {
      print_commands (stdout, words[0]);
      return EXIT_SUCCESS;
    }
  if (kinds->len > 0)
    assay_fail_usage (error, _ ("“%s” is followed by one of %s"), words[0], kinds->str);
  else
    assay_fail_usage (error, _ ("“%s” is not a command; assay-cli --help lists them"), words[0]);
  return EXIT_FAILURE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  int status;

  assay_adopt_locale ();
  assay_memory_tune ();
  g_set_prgname ("assay-cli");

  if (argc < 2)
    {
      print_help (stderr);
      return EXIT_USAGE;
    }
  if (asks_for_help (argv[1]))
    {
      print_help (stdout);
      return EXIT_SUCCESS;
    }
  if (g_str_equal (argv[1], "--version"))
    {
      g_printf ("assay-cli %s\n", ASSAY_VERSION);
      return EXIT_SUCCESS;
    }

  status = run (argv + 1, &error);
  if (error == NULL)
    return status;
  assay_terminal_report (error->message);
  if (error->domain == ASSAY_OVER_LIMIT)
    return EXIT_OVER_LIMIT;
  return error->domain == G_OPTION_ERROR ? EXIT_USAGE : EXIT_FAILURE;
}
