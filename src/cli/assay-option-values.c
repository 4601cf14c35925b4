#include "assay-option-values.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <math.h>

void
assay_option_group_add (GOptionGroup *group, const AssayOption *options, guint n_options,
                        AssayOptionSets sets)
{
  for (guint i = 0; i < n_options; i++)
    if (options[i].sets & sets)
      g_option_group_add_entries (group,
                                  (const GOptionEntry[]){ options[i].entry, G_OPTION_ENTRY_NULL });
}

int
assay_option_choose (const char *option, const char *value, const char *choices, GError **error)
{
  g_auto (GStrv) words = g_strsplit (choices, "|", -1);

  for (int i = 0; words[i] != NULL; i++)
    if (g_ascii_strcasecmp (words[i], value) == 0)
      return i;
  assay_fail_usage (error, _ ("%s takes %s, not “%s”"), option, choices, value);
  return -1;
}

void
assay_choose_locale_for (AssayTableFormat format)
{
  if (format == ASSAY_TABLE_TEXT)
    return;
  (void) setlocale (LC_MESSAGES, "C");
  (void) setlocale (LC_NUMERIC, "C");
}

gboolean
assay_option_read_number (const char *text, double *number)
{
  char *end;

  *number = g_ascii_strtod (text, &end);
  return end > text && *end == '\0' && isfinite (*number);
}
