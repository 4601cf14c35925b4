#include "checks.h"

#include <math.h>

#include "scratch.h"

void
check_close (const char *place, double actual, double expected)
{
  gboolean is_same = actual == expected || (isnan (actual) && isnan (expected));

  if (!is_same && !(isfinite (expected) && fabs (actual - expected) <= 1e-9 * fabs (expected)))
    g_error ("%s: got %.17g, expected %.17g", place, actual, expected);
}

void
check_contains (const char *place, const char *text, const char *part, gboolean is_wanted)
{
  if (text == NULL || (strstr (text, part) != NULL) != is_wanted)
    g_error ("%s: \"%s\" should %sbe in \"%s\"", place, part, is_wanted ? "" : "not ",
             text != NULL ? text : "(null)");
}

void
check_matches (const char *place, const char *text, const char *pattern, gboolean is_wanted)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, &error);

  g_assert_no_error (error);
  if (g_regex_match (regex, text, 0, NULL) != is_wanted)
    g_error ("%s: \"%s\" should %smatch \"%s\"", place, text, is_wanted ? "" : "not ", pattern);
}

static guint
find_column (AssayTable *table, const char *id)
{
  int column = assay_table_find_column (table, id);

  if (column < 0)
    g_error ("The table has no column \"%s\"", id);
  return column;
}

double
table_number (AssayTable *table, const char *row_name, const char *column_id)
{
  guint names = 0;

  while (assay_table_get_column (table, names)->type != ASSAY_COLUMN_TEXT)
    names++;
  for (gsize row = 0; row < assay_table_get_n_rows (table); row++)
    if (g_strcmp0 (assay_table_get_text (table, row, names), row_name) == 0)
      return assay_table_get_number (table, row, find_column (table, column_id));
  g_error ("The table has no row \"%s\"", row_name);
}

static void
append_cell (GString *text, AssayTable *table, gsize row, guint column)
{
  if (assay_table_get_column (table, column)->type == ASSAY_COLUMN_NUMBER)
    {
      char buffer[G_ASCII_DTOSTR_BUF_SIZE];
      double value = assay_table_get_number (table, row, column);

      g_string_append (
          text, isnan (value) ? "-" : g_ascii_formatd (buffer, sizeof buffer, "%.6g", value));
    }
  else
    {
      const char *cell = assay_table_get_text (table, row, column);

      g_string_append (text, cell != NULL ? cell : "-");
    }
}

const char *
rows_of (AssayTable *table, const char *column_ids)
{
  g_auto (GStrv) ids = g_strsplit (column_ids, " ", -1);
  GString *text = hold_bytes ("", 0);

  for (gsize row = 0; row < assay_table_get_n_rows (table); row++)
    for (guint i = 0; ids[i] != NULL; i++)
      {
        append_cell (text, table, row, find_column (table, ids[i]));
        g_string_append_c (text, ids[i + 1] != NULL ? ' ' : '\n');
      }
  return text->str;
}

static int
compare_lines (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

const char *
sort_lines (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  qsort (lines, MAX (g_strv_length (lines), 1) - 1, sizeof *lines, compare_lines);
  return hold_text (g_strjoinv ("\n", lines));
}
