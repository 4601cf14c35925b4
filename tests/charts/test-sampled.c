#include "assay-bar-chart.h"
#include "assay-flame-chart.h"
#include "assay-ranking.h"
#include "assay-strip-chart.h"
#include "assay-timeline-chart.h"
#include "samples.h"
#include "support.h"

/* In its first 0.2 s "solve" runs itself, and in the next it calls "sort". A second thread then
 * takes as much time in "poll", and at last "write" runs alone. */
#define RUN                                                                                        \
  "thread 7 7 app; 500x200 1000 main>solve; 200500x200 1000 main>solve>sort\n"                     \
  "400500x199 1000 main>write; thread 7 8 app; 200500x200 1000 poll; duration 600000"
#define STATES                                                                                     \
  "thread 7 7 app; 0 running; 1000x40 1000 main>solve; 40000 blocked; 70000 ready\n"               \
  "80000 running; 81000x20 1000 main>sort; duration 100000"

static AssayChart *
chart_presence (AssayView *view, const char *function)
{
  g_autoptr (AssayPresence) presence =
      assay_presence_new (view, assay_view_find_event (view, function, NULL));
  AssayChart *chart =
      hold (assay_strip_chart_new (hold (assay_view_of_counters (view)), NULL, NULL));

  assay_strip_chart_add_presence (ASSAY_STRIP_CHART (chart), presence);
  return chart;
}

/* How much of its plot's height a band covers, at a fraction of the width. */
static double
coverage (const AssayScene *scene, AssayInk ink, guint nth, double fraction)
{
  const AssayMark *band = find_marks (scene, ASSAY_MARK_BAND, ink)->pdata[nth];
  guint column = (guint) (fraction * band->n_columns);

  return isnan (band->tops[column])
             ? 0
             : (band->bottoms[column] - band->tops[column]) / band->box.height;
}

/* Both fractions are of the first plot. */
static const char *
words_at (AssayChart *chart, double x, double y)
{
  AssayScene *scene = lay_out (chart, 1000, 500);
  const AssayBox *plot = &g_array_index (scene->plots, AssayBox, 0);

  return texts_of (hold_with (
      assay_chart_point (chart, scene, plot->x + x * plot->width, plot->y + y * plot->height),
      (GDestroyNotify) assay_scene_free));
}

static AssayChart *
chart_timeline (const char *script, const char *search)
{
  return hold (assay_timeline_chart_new (load_samples ("run", script), NULL,
                                         &(AssayTimelineOptions){ TRUE, search }, NULL));
}

static void
a_function_has_a_strip_of_its_share_with_and_without_callees (void)
{
  AssayChart *chart = chart_presence (load_samples ("run", RUN), "solve");
  AssayScene *scene = lay_out (chart, 1000, 500);

  assert_shows (scene, "solve: share of the CPU time (%)");
  assert_close (coverage (scene, ASSAY_INK_BLUE, 0, 0.15), 1);
  assert_close (coverage (scene, ASSAY_INK_BLUE, 1, 0.15), 0);
  assert_close (coverage (scene, ASSAY_INK_BLUE, 0, 0.5), 0);
  assert_close (coverage (scene, ASSAY_INK_BLUE, 1, 0.5), 0.5);
  assert_close (
      coverage (scene, ASSAY_INK_BLUE, 0, 0.85) + coverage (scene, ASSAY_INK_BLUE, 1, 0.85), 0);
  assert_contains (words_at (chart, 0.5, 0.5), "0 % itself, 50 % with what it calls");
}

static void
the_share_is_of_the_selected_threads (void)
{
  AssayView *first =
      hold (assay_view_with_threads (load_samples ("run", RUN), &(guint){ 0 }, 1, NULL));

  assert_contains (words_at (chart_presence (first, "sort"), 0.5, 0.5), "100 % itself");
}

static void
a_recursive_function_counts_once_and_a_pause_has_no_share (void)
{
  AssayChart *chart =
      chart_presence (load_samples ("run", "500x100 1000 f>f>g; duration 200000"), "f");

  assert_contains (words_at (chart, 0.2, 0.5), "0 % itself, 100 % with what it calls");
  assert_contains (words_at (chart, 0.9, 0.5), "no samples");
}

static void
a_lane_shows_running_blocked_and_waiting (void)
{
  AssayScene *scene = lay_out (chart_timeline (STATES, NULL), 1000, 500);

  assert_shows (scene, "By event · estimated from samples");
  assert_shows (scene, "solve\nsort\nOther\nWaiting for a processor\nBlocked");
  assert_shows (scene, "app 7");
  assert_close (coverage (scene, ASSAY_INK_BLUE, 0, 0.2), 1);
  assert_close (coverage (scene, ASSAY_INK_AXIS, 0, 0.5), 1);
  assert_close (coverage (scene, ASSAY_INK_YELLOW, 0, 0.75), 1);
  assert_close (coverage (scene, ASSAY_INK_GREEN, 0, 0.9), 1);
}

static void
a_state_has_its_length_and_a_function_only_its_samples (void)
{
  AssayChart *chart = chart_timeline (STATES, NULL);

  assert_contains (words_at (chart, 0.2, 0.5), "\napp 7: solve · 40 samples\n");
  assert_contains (words_at (chart, 0.5, 0.5), "app 7: Blocked · 30.0 ms from");
  assert_contains (
      words_at (
          chart_timeline (
              "0 running; 1000 1000 f; 1000 blocked; 5000 running; 5500 blocked; duration 10000",
              NULL),
          0.52, 0.5),
      "Running · no sample here; drawn as f");
}

static void
a_state_is_no_call (void)
{
  AssayChart *chart = chart_timeline (STATES, NULL);

  assay_timeline_chart_expand (ASSAY_TIMELINE_CHART (chart), -1, TRUE);
  assert_contains (words_at (chart, 0.2, 0.5), "main · 40 samples");
  assert_lacks (words_at (chart, 0.5, 0.5), "Blocked");
  assert_shows (lay_out (chart_timeline (STATES, "blocked"), 1000, 500), "“blocked”: no match");
}

static void
only_ranks_are_called_ranks (void)
{
  assert_lacks (texts_of (lay_out (chart_timeline (sampled_scripts[0], NULL), 1000, 500)), "Rank");
  assert_shows (lay_out (chart_timeline (sampled_scripts[1], NULL), 1000, 500), "Rank 1");
}

/* 400 and 420 samples differ by less than their error, and 400 and 100 by more. */
static void
differences_within_the_sampling_error_are_marked (void)
{
  AssayView *a = load_samples ("a", "1x400 1000 main>same; 500000x400 1000 main>fixed");
  AssayView *b = load_samples ("b", "1x420 1000 main>same; 500000x100 1000 main>fixed");
  g_autoptr (AssayComparison) comparison = assay_comparison_new (a, b, &(AssayQuery){ 0 }, NULL);
  g_autoptr (AssayCallTree) tree = assay_call_tree_new (a, b, &(AssayCallTreeOptions){ 0 }, NULL);
  AssayScene *bars = lay_out (hold (assay_bar_chart_new_comparison (comparison)), 1000, 400);
  AssayScene *flame = lay_out (hold (assay_flame_chart_new (tree)), 1000, 400);
  GPtrArray *boxes = find_marks (bars, ASSAY_MARK_BOX, ASSAY_INK_BLUE);
  guint n_pale = 0;

  for (guint i = 0; i < boxes->len; i++)
    n_pale += ((const AssayMark *) boxes->pdata[i])->color.alpha < 1;
  g_assert_cmpuint (n_pale, ==, 2);
  assert_shows (bars, "Pale: within noise");

  assert_shows (flame, "Totals over the threads");
  assert_shows (flame, "Within noise");
  /* Only the legend has the colour of more. */
  g_assert_cmpuint (find_marks (flame, ASSAY_MARK_BOX, ASSAY_INK_VERMILION)->len, ==, 1);
  assert_contains (
      hold_with (assay_scene_dup_tooltip (flame, &g_array_index (flame->hotspots, AssayHotspot, 1)),
                 g_free),
      "within the sampling error");
  assert_lacks (
      hold_with (assay_scene_dup_tooltip (flame, &g_array_index (flame->hotspots, AssayHotspot, 2)),
                 g_free),
      "within the sampling error");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_function_has_a_strip_of_its_share_with_and_without_callees);
  ADD_TEST (the_share_is_of_the_selected_threads);
  ADD_TEST (a_recursive_function_counts_once_and_a_pause_has_no_share);
  ADD_TEST (a_lane_shows_running_blocked_and_waiting);
  ADD_TEST (a_state_has_its_length_and_a_function_only_its_samples);
  ADD_TEST (a_state_is_no_call);
  ADD_TEST (only_ranks_are_called_ranks);
  ADD_TEST (differences_within_the_sampling_error_are_marked);
  return g_test_run ();
}
