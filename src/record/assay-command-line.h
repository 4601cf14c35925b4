#pragma once

#include <glib.h>

/* Between a command's arguments and one line of text. Quotes and backslashes group words as in a
 * shell. Nothing is expanded, and there are no comments. */
GStrv assay_command_parse (const char *line, GError **error);
char *assay_command_format (const char *const *arguments);
