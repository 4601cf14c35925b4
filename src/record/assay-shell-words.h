#pragma once

#include <glib.h>

/* Between a command's arguments and one line of text. Quotes and backslashes group words as in a
 * shell. Nothing is expanded, and there are no comments. */
GStrv assay_shell_words_split (const char *line, GError **error);
char *assay_shell_words_join (const char *const *arguments);
