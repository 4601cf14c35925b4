#include "cubes.h"
#include "support.h"

#define CELLS_OF_A_AND_B "0.0.0 A: 1 2 6 10\n0.0.0 B: 2 0 4 4\n0.0.0 A => B: 2 0 4 4\n"

static const char *
close_archive (Cube *cube)
{
  return scratch_write_bytes ("run/a.cubex", cube_end_archive (cube));
}

static const char *
finish (Cube *cube, const char *metrics, const char *nodes, const char *processes)
{
  cube_add_member (cube, "anchor.xml", encode_cube_anchor (metrics, nodes, processes));
  return close_archive (cube);
}

static void
add_a_and_b (Cube *cube)
{
  cube_add_metric (cube, 0, 8, "0 1,1 2");
  cube_add_metric (cube, 1, 8, "0 10.,1 4.");
}

static void
reads_either_byte_order_compression_and_checksum (void)
{
  for (guint variant = 0; variant < 8; variant++)
    {
      Cube cube = { NULL, (variant & 1) != 0, (variant & 2) != 0, (variant & 4) != 0 };

      cube_add_member (&cube, "remapping.spec", LITERAL_BYTES ("an extra"));
      add_a_and_b (&cube);
      assert_text (cells_of (load_view (finish (&cube, VISITS TIME, A_CALLS_B, ONE_THREAD))),
                   CELLS_OF_A_AND_B);
    }
}

static void
reads_a_gzipped_archive_or_anchor_and_a_folder (void)
{
  Cube cube = { 0 };

  add_a_and_b (&cube);
  cube_add_member (&cube, "anchor.xml",
                   gzip (encode_cube_anchor (VISITS TIME, A_CALLS_B, ONE_THREAD)));
  assert_text (cells_of (load_view (close_archive (&cube))), CELLS_OF_A_AND_B);
  scratch_write_bytes ("run/a.cubex", gzip (cube.archive));
  assert_text (cells_of (load_view (scratch_path ("run"))), CELLS_OF_A_AND_B);
}

static void
finds_rows_by_the_order_of_their_kind (void)
{
  Cube cube = { 0 };
  const char *cells;

  /* Preorder is A B D F C E, then the second root. The inclusive order is A B C D F E. */
  cube_add_metric (&cube, 0, 8, "0 1,1 2,2 4,3 6,4 3,5 5,6 7");
  cube_add_metric (&cube, 1, 8, "0 100.,1 50.,2 30.,3 20.,4 8.,5 9.,6 1.");
  cells = cells_of (load_view (finish (
      &cube, VISITS TIME,
      NODE ("1", NODE ("2", NODE ("4", NODE ("6", ""))) NODE ("3", NODE ("5", ""))) NODE ("6", ""),
      ONE_THREAD)));
  assert_contains (cells, " A: 1 5 20 100\n");
  assert_contains (cells, " A => B => D => F: 6 0 8 8\n");
  assert_contains (cells, " A => C => E: 5 0 9 9\n");
  assert_contains (cells, " F: 13 0 9 9\n");
}

static void
sums_recursions_and_parameter_nodes_by_name (void)
{
  Cube cube = { 0 };

  cube_add_metric (&cube, 0, 8, "0 1,1 1,2 1");
  cube_add_metric (&cube, 1, 8, "0 10.,1 3.,2 4.");
  assert_text (
      cells_of (load_view (finish (
          &cube, VISITS TIME,
          NODE ("1", NODE ("1", "<parameter partype='numeric'/>") NODE ("1", "")), ONE_THREAD))),
      "0.0.0 A: 3 2 10 10\n0.0.0 A => A: 2 0 7 7\n");
}

static void
names_threads_and_keeps_definitions (void)
{
  Cube cube = { 0 };
  AssayView *view;
  const GArray *functions;

  cube_add_metric (&cube, 1, 8, "0 1. 2. 3.");
  view =
      load_view (finish (&cube, METRIC ("1", "INCLUSIVE", "time", "DOUBLE", "sec"), NODE ("1", ""),
                         PROCESS ("4", LOCATION ("2", "0")) PROCESS ("0", LOCATION ("0", "0"))
                             PROCESS ("0", LOCATION ("1", "0"))));
  assert_text (
      cells_of (view),
      "0.0.0 A: 0 0 1000000 1000000\n0.2.0 A: 0 0 2000000 2000000\n4.0.0 A: 0 0 3000000 3000000\n");
  assert_contains (metadata_of (view), "Creator=synthetic\n");
  assert_contains (metadata_of (view), "4.0.0 Hostname=alpha\n4.0.0 Name=P4 / T2\n");
  assert_text (groups_of (view), "A: USER\n");
  functions = assay_trial_get_functions (assay_view_get_trial (view));
  g_assert_cmpuint (functions->len, ==, 6);
  assert_text (g_array_index (functions, AssayFunctionDefinition, 5).file, "a.c");
  g_assert_false (assay_trial_is_event_trace (assay_view_get_trial (view)));
}

static void
reads_sums_of_any_width_and_skips_other_metrics (void)
{
  Cube cube = { .is_compressed = TRUE };
  AssayView *view;

  cube_add_metric (&cube, 2, 2, "0,1 -3");
  cube_add_metric (&cube, 3, 8, "0 1.");
  cube_add_metric (&cube, 4, 8, "0 1");
  add_a_and_b (&cube);
  view = load_view_with_warnings (
      finish (&cube,
              METRIC ("2", "EXCLUSIVE", "short", "INT16", "")
                  METRIC ("3", "EXCLUSIVE", "max_time", "MAXDOUBLE", "sec")
                      METRIC ("4", "EXCLUSIVE", "odd", "QUATERNION", "")
                          METRIC ("5", "EXCLUSIVE", "zero", "UINT64", "")
                              METRIC ("6", "POSTDERIVED", "formula", "DOUBLE", "") VISITS TIME,
              A_CALLS_B, ONE_THREAD));
  assert_contains (cells_of (view), " A: 1 2 6 10 0 -3\n");
  assert_text (warnings_of (view),
               "The metric “odd” is left out: its type, EXCLUSIVE QUATERNION, is unknown\n");
  g_assert_null (loss_of (view));
}

static void
drops_wrapped_counts_and_rounding (void)
{
  Cube cube = { 0 };
  AssayView *view;

  cube_add_metric (&cube, 1, 8, "0 0.3,1 0.30000000000000004");
  cube_add_metric (&cube, 2, 8, "0 -5,1 7");
  view = load_view_with_warnings (
      finish (&cube, TIME METRIC ("2", "INCLUSIVE", "n", "UINT64", "#"), A_CALLS_B, ONE_THREAD));
  assert_contains (cells_of (view), " A: 0 0 0 0.3 0 7\n");
  assert_contains (warnings_of (view), "wrapped around");
}

static void
makes_no_root_of_a_callee_without_visits (void)
{
  Cube cube = { 0 };
  AssayView *view;

  cube_add_metric (&cube, 0, 8, "2 1");
  cube_add_metric (&cube, 1, 8, "0 5.,1 5.,2 5.");
  view =
      load_view (finish (&cube, VISITS TIME, NODE ("1", NODE ("2", NODE ("3", ""))), ONE_THREAD));
  assert_text (tree_rows_of (view), "A 5\nB 5\nC 5\n");
}

static void
leaves_out_a_metric_whose_files_do_not_fit (void)
{
  static const char *const faults[] = { "0 1 2", "7 1", "0 1,0 1,0 1", "0 1,* 2", "0 1,* 0 0" };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (faults); i++)
    {
      Cube cube = { .is_compressed = i % 2 };
      AssayView *view;

      add_a_and_b (&cube);
      cube_add_metric (&cube, 2, 8, faults[i / 2]);
      view = load_view_with_warnings (finish (
          &cube, VISITS TIME METRIC ("2", "EXCLUSIVE", "n", "UINT64", ""), A_CALLS_B, ONE_THREAD));
      assert_text (cells_of (view), CELLS_OF_A_AND_B);
      assert_contains (loss_of (view), "“n” is left out");
    }
}

static void
says_what_is_wrong_with_an_archive (void)
{
  Cube cut = { 0 }, other = { 0 }, broken = { 0 }, stray = { 0 };

  add_a_and_b (&cut);
  finish (&cut, VISITS TIME, A_CALLS_B, ONE_THREAD);
  g_string_truncate (cut.archive, cut.archive->len - 1024);
  assert_text (cells_of (load_view_with_warnings (scratch_write_bytes ("cut", cut.archive))),
               CELLS_OF_A_AND_B);
  assert_contains (loss_of (load_view_with_warnings (scratch_path ("cut"))), "cut off");
  for (gsize size = cut.archive->len - 512; size > 300; size -= 97)
    assert_contains (
        load_error (scratch_write_bytes ("cut", g_string_truncate (cut.archive, size)))->message,
        "cut off");

  cube_add_member (&other, "notes.txt", LITERAL_BYTES ("text"));
  assert_contains (load_error (close_archive (&other))->message, "no Cube profile");
  cube_add_member (&broken, "anchor.xml", LITERAL_BYTES ("<cube>\n<metrics></cube>"));
  assert_contains (load_error (close_archive (&broken))->message, "anchor.xml: line 2");
  add_a_and_b (&stray);
  assert_contains (
      load_error (finish (&stray, VISITS TIME, A_CALLS_B, PROCESS ("0", LOCATION ("1", "0"))))
          ->message,
      "has no column");
}

static void
no_name_leads_out_of_the_archive (void)
{
  Cube inner = { 0 }, cube = { 0 };
  AssayView *view;

  /* Sound files of a metric, outside the archive, where its id points. */
  cube_add_metric (&inner, 2, 8, "0 7.");
  scratch_write_bytes ("2.data", hold_bytes (inner.archive->str + 512, 18));
  scratch_write_bytes ("2.index", hold_bytes (inner.archive->str + 1536, 26));
  cube_add_member (&cube, "../planted.data", LITERAL_BYTES ("x"));
  cube_add_member (&cube, scratch_path ("planted.index"), LITERAL_BYTES ("x"));
  add_a_and_b (&cube);
  view = load_view (finish (&cube, VISITS TIME METRIC ("../2", "INCLUSIVE", "outer", "DOUBLE", ""),
                            A_CALLS_B, ONE_THREAD));

  assert_text (metrics_of (view), "TIME\n");
  assert_text (list_folder (scratch_path ("")), "2.data 2.index run");
  assert_text (list_folder (scratch_path ("run")), "a.cubex");
}

static void
passes_over_a_last_row_of_zeros (void)
{
  for (guint is_compressed = 0; is_compressed < 2; is_compressed++)
    {
      Cube cube = { .is_compressed = is_compressed };

      add_a_and_b (&cube);
      cube_add_metric (&cube, 2, 8, "1 3.,* 0.");
      cube_add_metric (&cube, 3, 8, "* 0.");
      assert_contains (
          cells_of (load_view (finish (&cube,
                                       VISITS TIME METRIC ("2", "EXCLUSIVE", "late", "FLOAT", "")
                                           METRIC ("3", "EXCLUSIVE", "never", "FLOAT", ""),
                                       A_CALLS_B, ONE_THREAD))),
          " A: 1 2 6 10 0 3 0 0\n");
    }
}

static void
reads_the_sums_of_tuples (void)
{
  for (guint variant = 0; variant < 4; variant++)
    {
      Cube cube = { NULL, (variant & 1) != 0, (variant & 2) != 0 };

      cube_add_metric (&cube, 0, 4, "0 2 1. 2. 3. 5. 1 4. 4. 4. 16.");
      cube_add_metric (&cube, 1, 4, "0 2 3. 7. 10. 58. 1 9. 9. 9. 81.");
      cube_add_metric (&cube, 2, 4, "0 2 3. 7. 10. 58. 1 9. 9. 9. 81.");
      assert_text (cells_of (load_view (finish (
                       &cube,
                       METRIC ("0", "EXCLUSIVE", "visits", "TAU_ATOMIC", "occ")
                           METRIC ("1", "INCLUSIVE", "time", "TAU_ATOMIC", "usec")
                               METRIC ("2", "EXCLUSIVE", "max_time", "TAU_ATOMIC", "usec"),
                       NODE ("1", ""), PROCESS ("0", LOCATION ("0", "0") LOCATION ("1", "1"))))),
                   "0.0.0 A: 3 0 10 10\n0.0.1 A: 4 0 9 9\n");
    }
}

static void
reads_a_simple_metric_by_the_ids_of_its_nodes (void)
{
  Cube cube = { 0 };
  const char *cells;

  cube_add_metric (&cube, 1, 8, "0 6.,1 4.,2 1.");
  cells = cells_of (load_view (finish (&cube, METRIC ("1", "SIMPLE", "n", "DOUBLE", ""),
                                       "<cnode id='0' calleeId='1'><cnode id='2' calleeId='2'/>"
                                       "<cnode id='1' calleeId='3'/></cnode>",
                                       ONE_THREAD)));
  assert_contains (cells, " A: 0 0 6 11\n");
  assert_contains (cells, " C: 0 0 4 4\n");
}

static void
states_the_roles_of_regions_and_locations (void)
{
  GString *anchor = encode_cube_anchor (
      VISITS TIME, A_CALLS_B,
      PROCESS ("0", LOCATION ("0", "0") LOCATION ("1", "1") LOCATION ("2", "2")));
  Cube cube = { 0 };

  g_string_replace (anchor, "B</name>", "B</name><role>implicit barrier</role>", 1);
  g_string_replace (anchor, "T1</name>", "T1</name><type>accelerator stream</type>", 1);
  g_string_replace (anchor, "T2</name>", "T2</name><type>metric</type>", 1);
  cube_add_metric (&cube, 0, 8, "0 1 1 0,1 2 0 0");
  cube_add_metric (&cube, 1, 8, "0 10. 5. 0.,1 4. 0. 0.");
  cube_add_member (&cube, "anchor.xml", anchor);
  assert_text (rows_of (rank (load_view (close_archive (&cube)), 0), "event exclusive activity on"),
               "A 6 work cpu\nA 5 work device\nB 4 sync cpu\n");
}

static void
keeps_where_a_region_begins (void)
{
  GString *anchor = encode_cube_anchor (VISITS TIME, A_CALLS_B, PROCESS ("0", LOCATION ("0", "0")));
  Cube cube = { 0 };
  const GPtrArray *functions;

  g_string_replace (anchor, "><name>A<", " begin='12'><name>A<", 1);
  g_string_replace (anchor, "><name>B<", " begin='-1'><name>B<", 1);
  cube_add_metric (&cube, 1, 8, "0 10.,1 4.");
  cube_add_member (&cube, "anchor.xml", anchor);
  functions = profile_of (load_view (close_archive (&cube)))->functions;
  g_assert_cmpuint (((const AssayFunction *) functions->pdata[0])->first_line, ==, 12);
  g_assert_cmpuint (((const AssayFunction *) functions->pdata[1])->first_line, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (reads_either_byte_order_compression_and_checksum);
  ADD_TEST (reads_a_gzipped_archive_or_anchor_and_a_folder);
  ADD_TEST (finds_rows_by_the_order_of_their_kind);
  ADD_TEST (sums_recursions_and_parameter_nodes_by_name);
  ADD_TEST (names_threads_and_keeps_definitions);
  ADD_TEST (reads_sums_of_any_width_and_skips_other_metrics);
  ADD_TEST (drops_wrapped_counts_and_rounding);
  ADD_TEST (makes_no_root_of_a_callee_without_visits);
  ADD_TEST (leaves_out_a_metric_whose_files_do_not_fit);
  ADD_TEST (says_what_is_wrong_with_an_archive);
  ADD_TEST (no_name_leads_out_of_the_archive);
  ADD_TEST (passes_over_a_last_row_of_zeros);
  ADD_TEST (reads_the_sums_of_tuples);
  ADD_TEST (reads_a_simple_metric_by_the_ids_of_its_nodes);
  ADD_TEST (states_the_roles_of_regions_and_locations);
  ADD_TEST (keeps_where_a_region_begins);
  return g_test_run ();
}
