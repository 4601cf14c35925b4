#include "checks.h"

#include <math.h>

#include "scratch.h"

void
check_close (const char *place, double actual, double expected)
{
  if (isnan (expected) ? !isnan (actual) : !(fabs (actual - expected) <= 1e-9 * fabs (expected)))
    g_error ("%s: got %.17g, expected %.17g", place, actual, expected);
}

void
check_contains (const char *place, const char *text, const char *part, gboolean is_wanted)
{
  if (text == NULL || (strstr (text, part) != NULL) != is_wanted)
    g_error ("%s: \"%s\" should %sbe in \"%s\"", place, part, is_wanted ? "" : "not ",
             text != NULL ? text : "(null)");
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
