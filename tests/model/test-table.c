#include "assay-table-writer.h"
#include "support.h"

static AssayTable *
new_table (void)
{
  AssayTable *table = hold (assay_table_new (ASSAY_KEY_EVENT));

  assay_table_add_text_column (table, "event", "Event", ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "delta", "Change", ASSAY_UNIT_MICROSECONDS,
                                 ASSAY_COLUMN_SIGNED);
  return table;
}

static AssayTable *
add_row (AssayTable *table, const char *text, const char *label, double value)
{
  assay_table_add_row (table, assay_table_get_n_rows (table));
  assay_table_put_labelled (table, text, label);
  assay_table_put_number (table, value);
  return table;
}

static AssayTable *
new_example (void)
{
  AssayTable *table = new_table ();

  add_row (table, "void beta(Matrix)", "beta()", 1500);
  add_row (table, NULL, NULL, NAN);
  add_row (table, "ÉTAPE", "Gamma", -2);
  add_row (table, "alpha", NULL, 1500);
  return table;
}

static GArray *
select_rows (AssayTable *table, const char *search)
{
  return hold_with (assay_table_select_rows (table, search), (GDestroyNotify) g_array_unref);
}

static const char *
digits_of (const GArray *rows)
{
  GString *digits = hold_bytes ("", 0);

  for (guint i = 0; i < rows->len; i++)
    g_string_append_printf (digits, "%zu", g_array_index (rows, gsize, i));
  return digits->str;
}

static const char *
sorted (AssayTable *table, guint column, gboolean descending)
{
  GArray *rows = select_rows (table, NULL);

  assay_table_sort_rows (table, rows, column, descending);
  return digits_of (rows);
}

static const char *
written (AssayTable *table, AssayTableFormat format)
{
  return hold_text (assay_table_to_string (table, NULL, format));
}

static void
sorts_stably_with_empty_cells_last (void)
{
  assert_text (sorted (new_example (), 1, FALSE), "2031");
  assert_text (sorted (new_example (), 1, TRUE), "0321");
}

static void
sorts_text_by_label_in_any_case (void)
{
  assert_text (sorted (new_example (), 0, FALSE), "3021");
  assert_text (sorted (new_example (), 0, TRUE), "2031");
}

static void
searches_full_names_in_any_case (void)
{
  assert_text (digits_of (select_rows (new_example (), "MATRIX")), "0");
  assert_text (digits_of (select_rows (new_example (), "étape")), "2");
  assert_text (digits_of (select_rows (new_example (), "nothing")), "");
  assert_text (digits_of (select_rows (new_example (), "")), "0123");
}

static void
text_is_aligned_with_labels_and_units (void)
{
  assert_text (written (new_example (), ASSAY_TABLE_TEXT), "Event     Change\n"
                                                           "beta()  +1.50 ms\n"
                                                           "\n"
                                                           "Gamma   -2.00 µs\n"
                                                           "alpha   +1.50 ms\n");
}

static void
text_cannot_steer_the_terminal (void)
{
  AssayTable *table = add_row (new_table (), "a\033[2Jb\nc\xC2\x9Bz", NULL, NAN);

  assert_contains (written (table, ASSAY_TABLE_TEXT), "\na [2Jb c z\n");
}

static void
programs_get_ids_full_names_and_empty_cells (void)
{
  assert_text (written (new_example (), ASSAY_TABLE_CSV),
               "event,delta\nvoid beta(Matrix),1500\n,\nÉTAPE,-2\nalpha,1500\n");
  assert_text (written (new_example (), ASSAY_TABLE_JSON),
               requote ("[\n  {'event': 'void beta(Matrix)', 'delta': 1500},\n"
                        "  {'event': null, 'delta': null},\n"
                        "  {'event': 'ÉTAPE', 'delta': -2},\n"
                        "  {'event': 'alpha', 'delta': 1500}\n]\n"));
}

static void
csv_quotes_fields_and_disarms_formulas (void)
{
  static const char *const cases[][2] = {
    { "f(a, b)", "\"f(a, b)\"" },
    { "say \"hi\"", "\"say \"\"hi\"\"\"" },
    { "a\nb", "\"a\nb\"" },
    { "=1+1", "'=1+1" },
    { " +1", "' +1" },
    { "-x", "'-x" },
    { "@f(a,b)", "\"'@f(a,b)\"" },
    { "a => b", "a => b" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (written (add_row (new_table (), cases[i][0], NULL, -0.5), ASSAY_TABLE_CSV),
                 hold_printf ("event,delta\n%s,-0.5\n", cases[i][1]));
}

static void
tsv_quotes_tabs_and_not_commas (void)
{
  AssayTable *table = add_row (add_row (new_table (), "a,b", NULL, 1), "a\tb", NULL, 2);

  assert_text (written (table, ASSAY_TABLE_TSV), "event\tdelta\na,b\t1\n\"a\tb\"\t2\n");
}

static void
json_escapes_text_and_has_no_infinity (void)
{
  AssayTable *table = add_row (new_table (), "\"\\\n\033é", NULL, INFINITY);

  assert_contains (written (table, ASSAY_TABLE_JSON),
                   "{\"event\": \"\\\"\\\\\\u000a\\u001bé\", \"delta\": null}");
}

static void
json_of_no_rows_is_an_empty_array (void)
{
  assert_text (written (new_table (), ASSAY_TABLE_JSON), "[\n]\n");
}

static void
saves_the_chosen_rows_in_their_order (void)
{
  AssayTable *table = new_example ();
  GArray *rows = select_rows (table, "p");

  assay_table_sort_rows (table, rows, 1, TRUE);
  g_assert_true (
      assay_table_save (table, rows, ASSAY_TABLE_CSV, scratch_path ("t.csv"), NULL, NULL));
  assert_text (scratch_read ("t.csv"), "event,delta\nalpha,1500\nÉTAPE,-2\n");
}

static double
twice (gpointer source, gsize key)
{
  return 2.0 * key;
}

static void
a_long_lazy_table_is_written_whole (void)
{
  const gsize first = 5, n_rows = 30000;
  AssayTable *table = hold (assay_table_new_lazy (ASSAY_KEY_SAMPLE, first, n_rows));
  GString *expected = hold_bytes ("n\n", -1);

  assay_table_add_lazy_column (table, &(AssayColumn){ "n", "N", ASSAY_COLUMN_NUMBER }, twice, NULL,
                               NULL);
  for (gsize key = first; key < first + n_rows; key++)
    g_string_append_printf (expected, "%zu\n", 2 * key);
  assert_text (written (table, ASSAY_TABLE_CSV), expected->str);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (sorts_stably_with_empty_cells_last);
  ADD_TEST (sorts_text_by_label_in_any_case);
  ADD_TEST (searches_full_names_in_any_case);
  ADD_TEST (text_is_aligned_with_labels_and_units);
  ADD_TEST (text_cannot_steer_the_terminal);
  ADD_TEST (programs_get_ids_full_names_and_empty_cells);
  ADD_TEST (csv_quotes_fields_and_disarms_formulas);
  ADD_TEST (tsv_quotes_tabs_and_not_commas);
  ADD_TEST (json_escapes_text_and_has_no_infinity);
  ADD_TEST (json_of_no_rows_is_an_empty_array);
  ADD_TEST (saves_the_chosen_rows_in_their_order);
  ADD_TEST (a_long_lazy_table_is_written_whole);
  return g_test_run ();
}
