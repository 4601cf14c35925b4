#pragma once

#include <glib.h>

/* Compiles @literal the first time that this thread asks for it, and keeps it. */
GRegex *assay_regex (const char *literal);
/* The same for text that need not be valid UTF-8. A literal goes to only one of the two. */
GRegex *assay_raw_regex (const char *literal);

/* What a group of the first match holds, or NULL if there is no match. */
char *assay_regex_fetch (const GRegex *regex, const char *text, int group);
