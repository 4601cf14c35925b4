#include <glib/gi18n-lib.h>

#include "assay-api-private.h"
#include "assay-chart-export.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-input-files.h"
#include "assay-memory.h"
#include "assay-table-writer.h"
#include "assay-text.h"

GStrv
assay_table_list_columns (AssayTable *self)
{
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (guint column = 0; column < assay_table_get_n_columns (self); column++)
    g_strv_builder_add (ids, assay_table_get_column (self, column)->id);
  return g_strv_builder_end (ids);
}

GBytes *
assay_table_read_numbers (AssayTable *self, const char *column, GError **error)
{
  int index = assay_table_find_column (self, column);
  gsize n_rows = assay_table_get_n_rows (self);
  double *numbers = NULL;

  if (index < 0 || assay_table_get_column (self, index)->type != ASSAY_COLUMN_NUMBER
      || !assay_try_resize (&numbers, MAX (n_rows, 1), sizeof (double), error))
    return NULL;
  for (gsize row = 0; row < n_rows; row++)
    numbers[row] = assay_table_get_number (self, row, index);
  return g_bytes_new_take (numbers, n_rows * sizeof (double));
}

static char *
write_rows (AssayTable *table, gsize first, gsize count, AssayTableFormat format)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (gsize));

  for (gsize row = first; row < assay_table_get_n_rows (table) && rows->len < count; row++)
    g_array_append_val (rows, row);
  return assay_table_to_string (table, rows, format);
}

char *
assay_table_to_json (AssayTable *self, gsize first, gsize count)
{
  return write_rows (self, first, count, ASSAY_TABLE_JSON);
}

char *
assay_table_to_text (AssayTable *self, gsize first, gsize count)
{
  char *text;

  assay_text_separate_thousands_in_thread (TRUE);
  text = write_rows (self, first, count, ASSAY_TABLE_TEXT);
  assay_text_separate_thousands_in_thread (FALSE);
  return text;
}

gboolean
assay_table_export (AssayTable *self, const char *path, GError **error)
{
  gboolean is_json = assay_path_has_ending (path, ".json");

  if (!is_json && !assay_path_has_ending (path, ".csv"))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("A table’s file has to end in .csv or .json"));
  return assay_check_output (path, error)
         && assay_table_save (self, NULL, is_json ? ASSAY_TABLE_JSON : ASSAY_TABLE_CSV, path, NULL,
                              error);
}

gboolean
assay_chart_export (AssayChart *self, const char *path, AssayOptions *options, GError **error)
{
  g_autoptr (AssayValues) values = assay_options_read (
      options, ASSAY_PARAMETERS (&assay_width_keyword, &assay_height_keyword, &assay_dark_keyword),
      error);
  int width, height;
  gboolean is_saved;

  if (values == NULL)
    return FALSE;
  width = assay_values_get (values, &assay_width_keyword);
  height = assay_values_get (values, &assay_height_keyword);
  if ((width == 0) != (height == 0))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("Give both width and height"));
  assay_text_separate_thousands_in_thread (TRUE);
  is_saved = assay_check_output (path, error)
             && assay_chart_save (self, path, width, height,
                                  assay_values_get (values, &assay_dark_keyword), error);
  assay_text_separate_thousands_in_thread (FALSE);
  return is_saved;
}
