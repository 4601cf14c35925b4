#include "assay-groups.h"
#include "profiles.h"
#include "support.h"

static AssayView *
regroup (AssayView *view, AssayGroupingMethod method, guint threshold, const char *patterns)
{
  g_autoptr (AssayGroupingRule) rule = assay_grouping_rule_new (method, threshold, patterns, NULL);

  return hold (assay_view_with_grouping (view, rule));
}

static const char *
members_of (AssayView *view)
{
  return rows_of (hold (assay_list_groups (view, NULL)), "group event");
}

/* Each word is GROUP:NAME, or NAME alone; ~ is a space. Gives the new group of each, or - . */
static const char *
merge (guint threshold, const char *words)
{
  g_autoptr (AssayGroupingRule) rule =
      assay_grouping_rule_new (ASSAY_GROUP_SMALL_TOGETHER, threshold, NULL, NULL);
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (AssayFunctionDefinition));
  g_auto (GStrv) each = g_strsplit (words, " ", -1);
  g_autoptr (GPtrArray) names = NULL;
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; each[i] != NULL; i++)
    {
      gboolean has_group = each[i][1] == ':';

      g_array_append_vals (
          functions,
          &(AssayFunctionDefinition){ g_strdelimit (each[i], "~", ' ') + (has_group ? 2 : 0),
                                      has_group ? "old" : NULL, NULL, has_group ? each[i][0] : 0 },
          1);
    }
  names = assay_grouping_rule_apply (rule, functions);
  for (guint i = 0; i < names->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            names->pdata[i] != NULL ? (char *) names->pdata[i] : "-");
  return text->str;
}

static void
small_groups_merge_by_the_start_of_their_files (void)
{
  assert_text (merge (3, "A:f[{mesh_io.c}] B:g[{mesh.f90}] C:h[{mesh~gen.c}] D:i[{util.c}]"),
               "mesh mesh mesh misc");
  assert_text (merge (4, "A:f[{mesh_io.c}] B:g[{mesh.f90}] C:h[{mesh~gen.c}]"), "misc misc misc");
}

static void
a_kept_group_lifts_the_total_of_its_key (void)
{
  assert_text (merge (2, "A:f[{a.c}] A:g[{a.c}] B:h[{a.c}] C:i[{c.c}] C:j[{c.c}]"), "- - a - -");
}

static void
the_last_function_decides_for_its_group (void)
{
  assert_text (merge (3, "A:f[{io.c}] B:g[{fft.c}] A:h[{fft.c}]"), "fft fft fft");
}

static void
names_without_a_whole_position_are_empty (void)
{
  assert_text (merge (2, "A:main B:cut[{halo.c C:boot[{_start.c}]"), "empty empty misc");
  assert_text (merge (2, "A:f[{_a.c}] B:g[{_b.c}]"), "(no name) (no name)");
}

static void
a_function_without_a_group_is_a_group_of_one (void)
{
  assert_text (merge (2, "f[{a.c}] g[{b.c}] h[{b.c}]"), "misc b b");
}

static AssayView *
load_grouped (const char *name)
{
  return load_run (
      name,
      "'main [{src/main.c} {1,1}]' 1 2 1 31 0 GROUP='USER'\n"
      "'void Read(int) [{a/io.c} {1,1}]' 2 0 4 4 0 GROUP='USER | IO'\n"
      "'write [{b/io.c} {1,1}]' 3 0 6 6 0 GROUP='USER'\n"
      "'MPI_Wait()' 4 0 20 20 0 GROUP='MPI'\n"
      "'main [{src/main.c} {1,1}] => write [{b/io.c} {1,1}]' 3 0 6 6 0 GROUP='CALLPATH'\n",
      "'MPI_Wait()' 2 0 10 10 0 GROUP='MPI'\n");
}

static void
people_are_told_what_the_group_empty_is (void)
{
  g_autoptr (AssayGroupingRule) rule =
      assay_grouping_rule_new (ASSAY_GROUP_SMALL_TOGETHER, 2, NULL, NULL);
  AssayView *view = hold (assay_view_with_grouping (
      load_run ("run", "'f' 1 0 4 4 0 GROUP='A'\n'g' 1 0 6 6 0 GROUP='B'\n"), rule));
  AssayTable *tables[] = { hold (assay_list_groups (view, NULL)),
                           hold (assay_outline_groups (view, NULL)) };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      assert_text (assay_table_get_text (tables[i], 0, 0), "empty");
      assert_text (assay_table_get_label (tables[i], 0, 0), "No source position (“empty”)");
    }
}

static void
an_event_is_listed_in_each_of_its_groups (void)
{
  assert_text (
      members_of (load_grouped ("run")),
      "IO void Read(int) [{a/io.c} {1,1}]\nMPI MPI_Wait()\nUSER main [{src/main.c} {1,1}]\n"
      "USER void Read(int) [{a/io.c} {1,1}]\nUSER write [{b/io.c} {1,1}]\n");
}

static void
files_of_one_name_keep_their_folders (void)
{
  assert_text (rows_of (hold (assay_list_groups (
                            regroup (load_grouped ("run"), ASSAY_GROUP_BY_FILE, 0, NULL), NULL)),
                        "group"),
               "MPI\na/io.c\nb/io.c\nmain.c\n");
}

static void
the_first_pattern_that_matches_wins (void)
{
  AssayView *view = regroup (load_grouped ("run"), ASSAY_GROUP_BY_PATTERN, 0,
                             "\r\n  Input = READ \r\n\nI/O=*io.c*\nNone = mai?");

  assert_text (rows_of (hold (assay_list_groups (view, NULL)), "group"), "I/O\nInput\nMPI\nUSER\n");
  assert_text (rows_of (rank (view, .group = "i/o", .call_paths = TRUE), "calls"), "1.5\n1.5\n");
}

static void
a_faulty_pattern_is_named (void)
{
  static const char *const texts[] = { "A = f\nwrite", "A = f\n = g", "A = f\nB =" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (assay_grouping_rule_new (ASSAY_GROUP_BY_PATTERN, 0, texts[i], &error));
      assert_contains (error->message, "Pattern 2, ");
    }
}

static void
sums_count_each_timer_once_and_are_taken_on_each_thread (void)
{
  AssayView *view = load_grouped ("run");

  assert_text (rows_of (rank (view, .sums_groups = TRUE), "group exclusive calls percent"),
               "MPI 15 3 73.1707\nUSER 5.5 3 26.8293\n");
  assert_text (
      rows_of (rank (view, .sums_groups = TRUE, .statistic = ASSAY_STATISTIC_MAX), "exclusive"),
      "20\n11\n");
  assert_text (rows_of (rank (only_threads (view, "1"), .sums_groups = TRUE), "exclusive"),
               "10\n0\n");
}

static void
a_group_has_the_activity_with_the_most_time (void)
{
  AssayView *view = load_run ("run", "'f' 1 0 30 30 0 GROUP='THREADS'\n"
                                     "'pthread_join' 1 0 20 20 0 GROUP='THREADS'\n"
                                     "'sem_wait' 1 0 20 20 0 GROUP='THREADS'\n"
                                     "'fwrite' 1 0 5 5 0 GROUP='OUTPUT'\n"
                                     "'g' 1 0 9 9 0 GROUP='OUTPUT'\n");

  assert_text (rows_of (rank (view, .sums_groups = TRUE), "group activity"),
               "THREADS sync\nOUTPUT work\n");
}

static void
two_trials_compare_by_group (void)
{
  AssayComparison *comparison =
      compare (load_grouped ("a"), load_run ("b", "'MPI_Send()' 1 0 40 40 0 GROUP='MPI'\n"),
               .sums_groups = TRUE);

  assert_text (rows_of (hold (assay_comparison_to_table (comparison)), "group a b"),
               "MPI 15 40\nUSER 5.5 0\n");
}

static void
the_outline_has_the_largest_first (void)
{
  assert_text (
      rows_of (hold (assay_outline_groups (load_grouped ("run"), NULL)), "functions exclusive"),
      "1 15\n- 15\n3 5.5\n- 3\n- 2\n- 0.5\n");
}

static void
summed_groups_keep_the_damage (void)
{
  AssayView *cut;

  scratch_write ("cut/profile.0.0.0",
                 "2 templated_functions_MULTI_TIME\n#\n\"main\" 1 1 10 40 0\n\"f");
  cut = load_view_with_warnings (scratch_path ("cut"));
  g_assert_nonnull (loss_of (cut));
  assert_text (loss_of (hold (assay_view_sum_groups (cut, NULL))), loss_of (cut));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (small_groups_merge_by_the_start_of_their_files);
  ADD_TEST (a_kept_group_lifts_the_total_of_its_key);
  ADD_TEST (the_last_function_decides_for_its_group);
  ADD_TEST (names_without_a_whole_position_are_empty);
  ADD_TEST (a_function_without_a_group_is_a_group_of_one);
  ADD_TEST (people_are_told_what_the_group_empty_is);
  ADD_TEST (an_event_is_listed_in_each_of_its_groups);
  ADD_TEST (files_of_one_name_keep_their_folders);
  ADD_TEST (the_first_pattern_that_matches_wins);
  ADD_TEST (a_faulty_pattern_is_named);
  ADD_TEST (sums_count_each_timer_once_and_are_taken_on_each_thread);
  ADD_TEST (a_group_has_the_activity_with_the_most_time);
  ADD_TEST (two_trials_compare_by_group);
  ADD_TEST (the_outline_has_the_largest_first);
  ADD_TEST (summed_groups_keep_the_damage);
  return g_test_run ();
}
