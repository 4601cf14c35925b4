#include "assay-table-tree.h"
#include "assay-table-writer.h"
#include "support.h"

static AssayTable *
make_tree (void)
{
  static const char *const names[] = { "main", "b", "y", "x", "a", "worker" };
  static const guint depths[] = { 0, 1, 2, 2, 1, 0 };
  AssayTable *table = hold (assay_table_new (ASSAY_KEY_CALL));

  assay_table_add_text_column (table, "event", "Event", ASSAY_COLUMN_HEADING);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      assay_table_add_row (table, i);
      assay_table_set_row_depth (table, depths[i]);
      assay_table_put_text (table, names[i]);
    }
  return table;
}

static const char *
arranged (const char *search, int column, gboolean descending)
{
  AssayTable *table = make_tree ();
  g_autoptr (GArray) rows = assay_table_arrange_tree (table, search, column, descending);

  return hold_text (assay_table_to_string (table, rows, ASSAY_TABLE_TEXT));
}

static void
sorting_keeps_children_below_their_parents (void)
{
  assert_text (arranged (NULL, -1, FALSE), "Event\nmain\n  b\n    y\n    x\n  a\nworker\n");
  assert_text (arranged (NULL, 0, FALSE), "Event\nmain\n  a\n  b\n    x\n    y\nworker\n");
  assert_text (arranged (NULL, 0, TRUE), "Event\nworker\nmain\n  b\n    y\n    x\n  a\n");
}

static void
a_search_keeps_the_way_to_each_match (void)
{
  assert_text (arranged ("X", -1, FALSE), "Event\nmain\n  b\n    x\n");
  assert_text (arranged ("nothing", -1, FALSE), "Event\n");
}

static void
rows_know_their_parents (void)
{
  g_assert_cmpint (assay_table_find_parent (make_tree (), 4), ==, 0);
  g_assert_cmpint (assay_table_find_parent (make_tree (), 5), ==, -1);
  g_assert_true (assay_table_has_children (make_tree (), 1));
  g_assert_false (assay_table_has_children (make_tree (), 3));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (sorting_keeps_children_below_their_parents);
  ADD_TEST (a_search_keeps_the_way_to_each_match);
  ADD_TEST (rows_know_their_parents);
  return g_test_run ();
}
