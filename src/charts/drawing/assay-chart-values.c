#include "assay-chart-values.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-text.h"

/* More would take too long to listen to. */
#define MOST_TOLD_ROWS 12
#define N_HIGHEST 5
#define LONGEST_NAME 80
/* A row of more numbers than this leaves out those that are 0. */
#define FEW_NUMBERS 3

AssayTable *
assay_chart_values_new (const char *heading)
{
  AssayTable *values = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (values, "name", heading, ASSAY_COLUMN_HEADING);
  return values;
}

AssayTable *
assay_chart_values_new_of_threads (gboolean are_selected)
{
  AssayTable *values = assay_table_new (ASSAY_KEY_NONE);

  assay_chart_values_add_column (values, _ ("Thread"), ASSAY_UNIT_INDEX, ASSAY_COLUMN_PLAIN);
  assay_chart_values_set_scope (
      values, "%s", are_selected ? _ ("Of the selected threads") : _ ("Of the threads in view"));
  return values;
}

void
assay_chart_values_add_column (AssayTable *values, const char *title, AssayUnit unit,
                               AssayColumnFlags flags)
{
  assay_table_add_number_column (values, title, title, unit, flags);
}

static void
put_numbers (AssayTable *values, const double *numbers)
{
  for (guint column = 1; column < assay_table_get_n_columns (values); column++)
    assay_table_put_number (values, numbers[column - 1]);
}

void
assay_chart_values_add_row (AssayTable *values, const char *name, const double *numbers)
{
  assay_table_add_row (values, assay_table_get_n_rows (values));
  assay_table_put_text (values, name);
  put_numbers (values, numbers);
}

void
assay_chart_values_add_side (AssayTable *values, const char *name, int side, const double *numbers)
{
  g_autofree char *of_side =
      side >= 0 ? g_strdup_printf (side == 0 ? _ ("%s in A") : _ ("%s in B"), name) : NULL;

  assay_chart_values_add_row (values, side >= 0 ? of_side : name, numbers);
}

void
assay_chart_values_add_thread (AssayTable *values, guint thread, const double *numbers)
{
  assay_table_add_row (values, assay_table_get_n_rows (values));
  assay_table_put_number (values, thread);
  put_numbers (values, numbers);
}

void
assay_chart_values_set_scope (AssayTable *values, const char *format, ...)
{
  g_autofree char *scope = NULL;
  va_list arguments;

  va_start (arguments, format);
  scope = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  assay_table_set_caption (values, "", scope, "");
}

AssayTable *
assay_chart_values_copy (AssayTable *source, const guint *columns, guint n_columns)
{
  guint heading = MAX (assay_table_find_flagged_column (source, ASSAY_COLUMN_HEADING), 0);
  AssayTable *values = assay_chart_values_new (assay_table_get_column (source, heading)->title);
  g_autofree double *numbers = g_new0 (double, n_columns);

  for (guint i = 0; i < n_columns; i++)
    {
      const AssayColumn *column = assay_table_get_column (source, columns[i]);

      assay_chart_values_add_column (values, column->title, column->unit,
                                     (column->flags & (ASSAY_COLUMN_SIGNED | ASSAY_COLUMN_EXACT))
                                         | (i == 0 ? ASSAY_COLUMN_RANKED : 0));
    }
  for (gsize row = 0; row < assay_table_get_n_rows (source); row++)
    {
      g_autofree char *name = assay_table_format_cell (source, row, heading);

      for (guint i = 0; i < n_columns; i++)
        numbers[i] = assay_table_get_number (source, row, columns[i]);
      assay_chart_values_add_row (values, name, numbers);
    }
  return values;
}

static void
add_sentence (GString *text, const char *sentence)
{
  if (sentence == NULL || *sentence == '\0')
    return;
  g_string_append_printf (text, "%s%s%s", text->len > 0 ? " " : "", sentence,
                          g_str_has_suffix (sentence, ".") ? "" : ".");
}

/* "solve: Mean 2.00 s, Highest 3.00 s". The title of an only number is told once, before the rows.
 */
static void
add_row (GString *text, AssayTable *values, gsize row)
{
  const AssayColumn *heading = assay_table_get_column (values, 0);
  guint n_numbers = assay_table_get_n_columns (values) - 1, n_told = 0;
  g_autofree char *whole_name = assay_table_format_cell (values, row, 0);
  g_autofree char *name = assay_text_keep_ends (whole_name, LONGEST_NAME);
  g_autoptr (GString) line = g_string_new (NULL);

  if (heading->type == ASSAY_COLUMN_NUMBER)
    g_string_append_printf (line, "%s ", heading->title);
  g_string_append (line, name);
  for (guint column = 1; column <= n_numbers; column++)
    {
      g_autofree char *cell = assay_table_format_cell (values, row, column);

      if (*cell == '\0'
          || (n_numbers > FEW_NUMBERS
              && assay_table_get_column (values, column)->unit != ASSAY_UNIT_INDEX
              && assay_table_get_number (values, row, column) == 0))
        continue;
      g_string_append (line, n_told++ == 0 ? ": " : ", ");
      if (n_numbers > 1)
        g_string_append_printf (line, "%s ", assay_table_get_column (values, column)->title);
      g_string_append (line, cell);
    }
  add_sentence (text, line->str);
}

/* The row with the highest value times @sign, but for those in @taken; or -1. */
static gssize
find_extreme (AssayTable *values, guint column, int sign, const gssize *taken, guint n_taken)
{
  double highest = -INFINITY;
  gssize found = -1;

  for (gssize row = 0; row < (gssize) assay_table_get_n_rows (values); row++)
    {
      double value = sign * assay_table_get_number (values, row, column);
      gboolean is_better = value > highest;

      for (guint i = 0; is_better && i < n_taken; i++)
        is_better = taken[i] != row;
      if (is_better)
        {
          highest = value;
          found = row;
        }
    }
  return found;
}

static void
add_extremes (GString *text, AssayTable *values, guint column)
{
  gsize n_rows = assay_table_get_n_rows (values);
  g_autofree char *opening = assay_text_format (
      assay_ngettext ("The highest of %'zu, by %s", "The highest of %'zu, by %s", n_rows), n_rows,
      assay_table_get_column (values, column)->title);
  gssize told[N_HIGHEST + 1];

  for (guint i = 0; i <= N_HIGHEST; i++)
    {
      told[i] = find_extreme (values, column, i < N_HIGHEST ? 1 : -1, told, i);
      if (told[i] < 0)
        return;
      if (i == 0 || i == N_HIGHEST)
        add_sentence (text, i == 0 ? opening : _ ("The lowest"));
      add_row (text, values, told[i]);
    }
}

static void
add_first_rows (GString *text, AssayTable *values)
{
  gsize n_rows = assay_table_get_n_rows (values), n_told = MIN (n_rows, MOST_TOLD_ROWS);
  g_autofree char *rest = assay_text_format (
      assay_ngettext ("The table has %'zu more", "The table has %'zu more", n_rows - n_told),
      n_rows - n_told);

  if (n_rows > 0 && assay_table_get_n_columns (values) == 2)
    add_sentence (text, assay_table_get_column (values, 1)->title);
  for (gsize row = 0; row < n_told; row++)
    add_row (text, values, row);
  if (n_told < n_rows)
    add_sentence (text, rest);
}

char *
assay_chart_describe (AssayChart *chart, const AssayScene *scene)
{
  g_autoptr (AssayTable) values = assay_chart_tabulate (chart);
  g_auto (GStrv) notes = g_strsplit (scene->readings->str, "\n", -1);
  int ranked = assay_table_find_flagged_column (values, ASSAY_COLUMN_RANKED);
  GString *text = g_string_new (NULL);

  for (guint i = 0; notes[i] != NULL; i++)
    add_sentence (text, notes[i]);
  if (assay_table_get_n_rows (values) > 0)
    add_sentence (text, assay_table_get_caption (values)->subtitle);
  if (ranked >= 0 && assay_table_get_n_rows (values) > MOST_TOLD_ROWS)
    add_extremes (text, values, ranked);
  else
    add_first_rows (text, values);
  return g_string_free (text, FALSE);
}
