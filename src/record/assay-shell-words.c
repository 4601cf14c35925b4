#include "assay-shell-words.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"

/* No UTF-8 text has this byte. It hides "#" from GLib, which would drop the rest of the line. */
#define HIDDEN_HASH "\xff"

GStrv
assay_shell_words_split (const char *line, GError **error)
{
  g_autofree char *hidden = g_strdelimit (g_strdup (line), "#", *HIDDEN_HASH);
  g_autoptr (GError) cause = NULL;
  GStrv arguments;

  if (!g_shell_parse_argv (hidden, NULL, &arguments, &cause))
    {
      assay_fail (error, ASSAY_ERROR_INVALID_VALUE, "%s",
                  cause->code == G_SHELL_ERROR_EMPTY_STRING
                      ? _ ("Name the command to record")
                      : _ ("The command has a quote that is not closed, or ends in a backslash"));
      return NULL;
    }
  for (guint i = 0; arguments[i] != NULL; i++)
    g_strdelimit (arguments[i], HIDDEN_HASH, '#');
  return arguments;
}

char *
assay_shell_words_join (const char *const *arguments)
{
  GString *line = g_string_new (NULL);

  for (guint i = 0; arguments[i] != NULL; i++)
    {
      gboolean is_plain = g_regex_match_simple ("^[-A-Za-z0-9_./:,=+@%]+$", arguments[i],
                                                G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
      g_autofree char *word = is_plain ? g_strdup (arguments[i]) : g_shell_quote (arguments[i]);

      g_string_append_printf (line, "%s%s", i > 0 ? " " : "", word);
    }
  return g_string_free (line, FALSE);
}
