#include "assay-call-routines.h"
#include "assay-call-tables.h"
#include "parallel.h"
#include "profiles.h"
#include "support.h"

#define WHOLE                                                                                      \
  "main 1 1/100; a 1 9/69; b 1 10/30; c 5 80; main>a 1 9/69; main>b 1 10/30; main>a>c 3 60;"       \
  "main>b>c 2 20"

static const char *
neighbours_of (const AssayCallTree *tree, const char *name)
{
  int event = assay_view_find_event (tree->views[0], name, NULL);

  return rows_of (
      hold (assay_call_tree_list_neighbours (tree, assay_call_tree_find_routine (tree, event),
                                             ASSAY_CALLERS | ASSAY_CALLEES)),
      "role event inclusive calls");
}

static AssayCallTree *
load_tree (const char *threads)
{
  return call_tree_of (load_profile ("run", "TIME", threads), NULL, NULL);
}

static void
whole_paths_make_a_full_tree (void)
{
  AssayCallTree *tree = load_tree (WHOLE);

  assert_text (
      rows_of_tree (tree, "depth event inclusive exclusive calls percent"),
      "0 main 100 1 1 100\n1 a 69 9 1 69\n2 c 60 60 3 60\n1 b 30 10 1 30\n2 c 20 20 2 20\n");
  g_assert_null (tree->caveat);
  assert_text (neighbours_of (tree, "c"), "caller a 60 3\ncaller b 20 2\n");
}

static void
the_hot_path_ends_where_the_caller_outweighs (void)
{
  AssayCallTree *heavy = load_tree ("main 1 1/10; a 1 6/9; c 1 3; main>a 1 6/9; main>a>c 1 3");

  g_assert_cmpuint (assay_call_tree_follow_hot_path (load_tree (WHOLE), 0), ==, 2);
  g_assert_cmpuint (assay_call_tree_follow_hot_path (load_tree (WHOLE), 3), ==, 4);
  g_assert_cmpuint (assay_call_tree_follow_hot_path (heavy, 0), ==, 1);
}

static void
cut_paths_stop_at_a_routine_with_two_callers (void)
{
  AssayCallTree *tree =
      load_tree ("main 1 1/100; a 1 9/69; b 1 10/30; c 5 30/80; d 5 50; main>a 1 9/69;"
                 "main>b 1 10/30; a~~~>c 3 20/60; b>c 2 10/20; c>d 5 50");

  assert_text (rows_of_tree (tree, "depth event inclusive cut"),
               "0 main 100 0\n1 a 69 0\n2 c 60 1\n1 b 30 0\n2 c 20 1\n");
  assert_contains (tree->caveat, "cut to their last 2 frames");
  assert_text (neighbours_of (tree, "c"), "caller a 60 3\ncaller b 20 2\ncallee d 50 5\n");
}

static void
a_recursion_is_counted_once (void)
{
  AssayCallTree *tree =
      load_tree ("main 1 1/10; f 3 9; main>f 1 3/9; main>f>f 1 3/6; main>f>f>f 1 3");

  assert_text (rows_of_tree (tree, "depth inclusive"), "0 10\n1 9\n2 6\n3 3\n");
  assert_text (neighbours_of (tree, "f"), "caller main 9 1\ncaller f 6 2\ncallee f 6 2\n");
}

static void
a_cut_recursion_ends (void)
{
  assert_text (rows_of_tree (load_tree ("main 1 1/10; f 2 5/9; g 2 4/7; main>f 1 2/9; f>g 2 4/7;"
                                        "g>f 1 3/5"),
                             "event cut"),
               "main 0\nf 1\n");
}

static void
a_threads_root_may_be_called_on_another (void)
{
  AssayCallTree *tree = load_tree ("main 1 2/10; w 1 2/8; f 1 6; main>w 1 2/8; main>w>f 1 6"
                                   "| w 1 2/6; f 1 4; w>f 1 4");

  assert_text (rows_of_tree (tree, "depth event inclusive"),
               "0 main 5\n1 w 4\n2 f 3\n0 w 3\n1 f 2\n");
  g_assert_null (tree->caveat);
}

static void
a_very_deep_path_is_safe (void)
{
  GString *path = hold_bytes ("'main' 1 1 0 5 0\n'main", -1);
  AssayCallTree *tree;

  for (guint depth = 1; depth < 20000; depth++)
    g_string_append_printf (path, " => f%u", depth % 3);
  tree = call_tree_of (load_run ("run", g_string_append (path, "' 1 0 5 5 0\n")->str), NULL, NULL);
  g_assert_cmpuint (tree->nodes->len, ==, 20000);
  g_assert_cmpuint (assay_call_tree_follow_hot_path (tree, 0), ==, 19999);
}

static void
iterations_are_one_node_unless_asked (void)
{
  AssayView *view = load_profile ("run", "TIME",
                                  "main 1 0/6; it~1 1 1; it~2 1 2; it~3 1 3; main>it~1 1 1;"
                                  "main>it~2 1 2; main>it~3 1 3");

  assert_text (rows_of_tree (call_tree_of (view, NULL, NULL), "event inclusive calls"),
               "main 6 1\nit * 6 3\n");
  g_assert_cmpuint (
      call_tree_of (view, NULL, &(AssayCallTreeOptions){ .with_each_iteration = TRUE })->nodes->len,
      ==, 4);
}

static void
a_phase_lists_its_routines_by_their_own_time (void)
{
  AssayCallTree *tree = call_tree_of (
      load_run ("run", "'main' 1 1 1 10 0 GROUP='TAU_PHASE'\n'f' 1 1 4 9 0\n'g' 1 0 5 5 0\n"
                       "'main => f' 1 1 4 9 0\n'main => g' 1 0 5 5 0\n"),
      NULL, NULL);

  assert_text (rows_of_tree (tree, "event inclusive"), "main 10\ng 5\nf 4\n");
  assert_contains (tree->caveat, "A tree of phases");
}

static void
samples_are_never_mixed_with_timers (void)
{
  AssayView *view = load_profile (
      "run", "TIME",
      "main 1 90/100; f 1 10; main>f 1 10; [SAMPLE]~s 8 80; main>[CONTEXT]~main 7 0/70;"
      "main>[CONTEXT]~main>[SAMPLE]~s 7 70; main>f>[CONTEXT]~f>[SAMPLE]~s 1 10");

  assert_text (rows_of_tree (call_tree_of (view, NULL, NULL), "depth event inclusive"),
               "0 main 80\n1 [SAMPLE] s 70\n1 f 10\n2 [SAMPLE] s 10\n");
  assert_text (
      rows_of_tree (call_tree_of (view, NULL, &(AssayCallTreeOptions){ .kind = ASSAY_KIND_TIMERS }),
                    "event inclusive"),
      "main 100\nf 10\n");
}

static void
two_trees_merge_across_moved_lines (void)
{
  AssayCallTree *tree = call_tree_of (
      load_profile ("a", "TIME",
                    "main 1 1/10; f~[{a.c}~{1}] 1 6; g 1 3; main>f~[{a.c}~{1}] 1 6; main>g 1 3"),
      load_profile ("b", "TIME",
                    "main 1 1/9; f~[{a.c}~{2}] 1 7; h 1 1; main>f~[{a.c}~{2}] 1 7; main>h 1 1"),
      NULL);

  assert_text (rows_of_tree (tree, "event a b delta"),
               "main 10 9 -1\nf [{a.c} {1}] 6 7 1\ng 3 0 -3\nh 0 1 1\n");
  g_assert_cmpuint (assay_call_tree_follow_hot_path (tree, 0), ==, 2);
}

static void
a_flat_profile_says_what_to_record (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (
      assay_call_tree_new (load_two_jobs (), NULL, &(AssayCallTreeOptions){ 0 }, &error));
  assert_contains (error->message, "TAU_CALLPATH=1");
}

/* From a name to its calls, exclusive and inclusive time. */
static void
record (GHashTable *events, const char *name, double exclusive, double inclusive)
{
  double *values = g_hash_table_lookup (events, name);

  if (values == NULL)
    g_hash_table_insert (events, g_strdup (name), values = g_new0 (double, 3));
  values[0]++;
  values[1] += exclusive;
  values[2] += inclusive;
}

static const char *
join_frames (const guint *stack, guint first, guint last)
{
  GString *name = hold_bytes ("", 0);

  for (guint i = first; i <= last; i++)
    g_string_append_printf (name, "%sr%u", i > first ? ">" : "", stack[i]);
  return name->str;
}

/* Runs a random program without recursion, and records it in full and as TAU would at a depth. */
static double
call_at_random (GRand *random, guint *stack, guint level, guint depth, GHashTable *full,
                GHashTable *cut)
{
  double exclusive = g_rand_int_range (random, 1, 100), inclusive = exclusive;

  for (int n_calls = g_rand_int_range (random, level < 2, 4); level < 6 && n_calls > 0; n_calls--)
    {
      stack[level + 1] = stack[level] + g_rand_int_range (random, 1, 9);
      inclusive += call_at_random (random, stack, level + 1, depth, full, cut);
    }
  record (full, join_frames (stack, 0, level), exclusive, inclusive);
  record (cut, join_frames (stack, level, level), exclusive, inclusive);
  if (level > 0)
    record (cut, join_frames (stack, level + 1 > depth ? level + 1 - depth : 0, level), exclusive,
            inclusive);
  return inclusive;
}

static void
append_event (gpointer name, gpointer data, gpointer text)
{
  const double *values = data;

  g_string_append_printf (text, ";%s %.0f %.0f/%.0f", (char *) name, values[0], values[1],
                          values[2]);
}

static void
whatever_is_shown_of_cut_paths_is_true (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (11);
  guint n_joined = 0, n_stopped = 0;

  for (guint round = 0; round < 120; round++)
    {
      g_autoptr (GHashTable) full = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      g_autoptr (GHashTable) cut = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      guint stack[8] = { 0 }, depth = 2 + round % 4;
      GString *events = hold_bytes ("", 0);
      const AssayCallTree *tree;

      call_at_random (random, stack, 0, depth, full, cut);
      g_hash_table_foreach (cut, append_event, events);
      tree = load_tree (events->str + 1);
      for (guint i = 0; i < tree->nodes->len; i++)
        {
          const AssayCallNode *node = assay_call_tree_get_node (tree, i);
          const double *truth;
          double below = 0;

          stack[node->depth] = (guint) strtoul (
              assay_call_tree_get_routine (tree, node->routine)->name + 1, NULL, 10);
          truth = g_hash_table_lookup (full, join_frames (stack, 0, node->depth));
          g_assert_nonnull (truth);
          assert_close (node->sides[0].inclusive, truth[2]);
          for (guint j = i + 1; j < node->end; j = assay_call_tree_get_node (tree, j)->end)
            below += assay_call_tree_get_node (tree, j)->sides[0].inclusive;
          assert_close (below, node->is_cut ? 0 : truth[2] - truth[1]);
          g_assert_true (tree->caveat != NULL || (!node->is_cut && node->depth < depth));
          n_joined += node->depth >= depth;
          n_stopped += node->is_cut;
        }
    }
  g_assert_cmpuint (MIN (n_joined, n_stopped), >, 100);
}

static void
a_call_without_a_value_stays_in_the_tree (void)
{
  AssayView *view = load_view_with_warnings (
      write_profile ("run", "TIME", "main 1 1/NaN; a 1 NaN; b 1 5; main>a 1 NaN; main>b 1 5"));

  assert_text (rows_of_tree (call_tree_of (view, NULL, NULL), "event inclusive calls"),
               "main - 1\nb 5 1\na - 1\n");
}

static void
values_of_both_signs_have_no_shares (void)
{
  AssayView *view = load_profile ("run", "BYTES", "main 1 40/20; f 1 -20; main>f 1 -20");

  assert_text (rows_of_tree (call_tree_of (view, NULL, NULL), "inclusive percent"),
               "20 -\n-20 -\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (whole_paths_make_a_full_tree);
  ADD_TEST (the_hot_path_ends_where_the_caller_outweighs);
  ADD_TEST (cut_paths_stop_at_a_routine_with_two_callers);
  ADD_TEST (a_recursion_is_counted_once);
  ADD_TEST (a_cut_recursion_ends);
  ADD_TEST (a_threads_root_may_be_called_on_another);
  ADD_TEST (a_very_deep_path_is_safe);
  ADD_TEST (iterations_are_one_node_unless_asked);
  ADD_TEST (a_phase_lists_its_routines_by_their_own_time);
  ADD_TEST (samples_are_never_mixed_with_timers);
  ADD_TEST (two_trees_merge_across_moved_lines);
  ADD_TEST (a_flat_profile_says_what_to_record);
  ADD_TEST (whatever_is_shown_of_cut_paths_is_true);
  ADD_TEST (a_call_without_a_value_stays_in_the_tree);
  ADD_TEST (values_of_both_signs_have_no_shares);
  return g_test_run ();
}
