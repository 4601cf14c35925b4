#pragma once

#include "assay-table.h"

/* Within a relative 1e-9; NaN and the infinities are close only to themselves. */
#define assert_close(actual, expected) check_close (G_STRLOC, actual, expected)
#define assert_contains(text, part) check_contains (G_STRLOC, text, part, TRUE)
#define assert_lacks(text, part) check_contains (G_STRLOC, text, part, FALSE)
#define assert_matches(text, pattern) check_matches (G_STRLOC, text, pattern, TRUE)
#define assert_no_match(text, pattern) check_matches (G_STRLOC, text, pattern, FALSE)
#define assert_text(actual, expected) g_assert_cmpstr (actual, ==, expected)

void check_close (const char *place, double actual, double expected);
void check_contains (const char *place, const char *text, const char *part, gboolean is_wanted);
void check_matches (const char *place, const char *text, const char *pattern, gboolean is_wanted);

/* The number in the row whose first text column holds @row_name. */
double table_number (AssayTable *table, const char *row_name, const char *column_id);

/* A line for each row, with the cells of the columns that @column_ids lists. Both are separated
 * by spaces. Numbers have six significant digits, and an empty cell is "-". */
const char *rows_of (AssayTable *table, const char *column_ids);

/* With the lines in order. */
const char *sort_lines (const char *text);
