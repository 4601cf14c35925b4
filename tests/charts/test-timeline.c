#include "assay-chart-values.h"
#include "assay-matrix-chart.h"
#include "assay-messages.h"
#include "assay-timeline-chart.h"
#include "profiles.h"
#include "support.h"

#define FUNCTIONS "function main APP\n function solve APP\n function MPI_Send MPI\n"
#define TWO_RANKS                                                                                  \
  FUNCTIONS "counter PAPI_TOT_INS\n streams 1\n"                                                   \
            "thread 'Rank 0'\n 0 +main PAPI_TOT_INS=0 100 +solve 600 - +MPI_Send >1:64 800 - "     \
            "1000 PAPI_TOT_INS=5000 -\n"                                                           \
            "thread Idle\n"                                                                        \
            "thread 'Rank 1'\n 0 +main 1000 -\n"
#define PAIR FUNCTIONS "thread A\n 0 +main 100 >1:64 1000 -\n thread B\n 0 +main 500 <0:64 1000 -\n"

#define chart_timeline(a, b, ...)                                                                  \
  hold (assay_timeline_chart_new (a, b, &(AssayTimelineOptions){ __VA_ARGS__ }, NULL))

/* How much of the first lane's height an ink covers, at a fraction of the width. */
static double
coverage (const AssayScene *scene, AssayInk ink, double fraction)
{
  GPtrArray *bands = find_marks (scene, ASSAY_MARK_BAND, ink);
  const AssayMark *band = bands->len > 0 ? bands->pdata[0] : NULL;
  guint column = band != NULL ? (guint) (fraction * band->n_columns) : 0;

  return band == NULL || isnan (band->tops[column])
             ? 0
             : (band->bottoms[column] - band->tops[column]) / band->box.height;
}

static const char *
words_at (AssayChart *chart, const AssayScene *scene, double fraction, guint lane)
{
  const AssayBox *plot = &g_array_index (scene->plots, AssayBox, 0);

  return texts_of (
      hold_with (assay_chart_point (chart, scene, plot->x + fraction * plot->width,
                                    plot->y + (lane + 0.5) * plot->height / scene->rows.n_shown),
                 (GDestroyNotify) assay_scene_free));
}

/* 30 % MPI throughout, in calls far below a pixel, and one call of "rare" in the middle. */
static AssayView *
load_dense (void)
{
  GString *script = hold_bytes (FUNCTIONS "thread A\n", -1);

  for (guint i = 0; i < 20000; i++)
    g_string_append_printf (script, "%u +%s %u - +MPI_Send %u -\n", 10 * i,
                            i == 10000 ? "rare" : "solve", 10 * i + 7, 10 * i + 10);
  return load_otf ("dense", script->str);
}

static void
each_thread_with_calls_has_a_lane_in_the_colours_of_its_groups (void)
{
  AssayScene *scene = lay_out (chart_timeline (load_otf ("run", TWO_RANKS), NULL, 0), 1000, 500);

  assert_shows (scene, "Rank 1");
  assert_lacks (texts_of (scene), "Idle");
  assert_shows (scene, "APP\nMPI");
  assert_close (coverage (scene, ASSAY_INK_BLUE, 0.3), 1);
  assert_close (coverage (scene, ASSAY_INK_ORANGE, 0.3), 0);
  assert_close (coverage (scene, ASSAY_INK_ORANGE, 0.7), 1);
  assert_contains (texts_of (scene), "MIPS\n");
}

static void
by_event_the_largest_get_colours_of_their_own (void)
{
  AssayScene *scene =
      lay_out (chart_timeline (load_otf ("run", TWO_RANKS), NULL, .by_event = TRUE), 1000, 500);

  assert_shows (scene, "main\nsolve\nMPI_Send");
  assert_close (coverage (scene, ASSAY_INK_SKY, 0.3), 1);
}

static void
a_pixel_of_many_calls_is_divided_by_their_shares (void)
{
  AssayChart *chart = chart_timeline (load_dense (), NULL, 0);
  AssayScene *scene = lay_out (chart, 600, 300);

  g_assert_cmpfloat_with_epsilon (coverage (scene, ASSAY_INK_ORANGE, 0.2), 0.3, 0.02);
  g_assert_cmpfloat_with_epsilon (coverage (scene, ASSAY_INK_BLUE, 0.2), 0.7, 0.02);
  g_assert_cmpuint (scene->marks->len, <, 100);
  assert_contains (words_at (chart, scene, 0.2, 0), " % MPI · zoom in for the calls");
}

static void
a_search_loses_no_call_and_goes_to_it (void)
{
  AssayChart *chart = chart_timeline (load_dense (), NULL, .search = "RARE");
  const AssayMark *band =
      find_marks (lay_out (chart, 600, 300), ASSAY_MARK_BAND, ASSAY_INK_VERMILION)->pdata[0];
  AssaySpan window = assay_timeline_chart_go_to_match (ASSAY_TIMELINE_CHART (chart));

  g_assert_cmpfloat (band->bottoms[band->n_columns / 2] - band->tops[band->n_columns / 2], >,
                     0.39 * band->box.height);
  assert_close (band->tops[band->n_columns / 2 + 2], NAN);
  assert_close ((window.from + window.to) / 2, 100003.5);
  assert_close (assay_timeline_chart_go_to_match (ASSAY_TIMELINE_CHART (chart)).from, window.from);
  assert_shows (lay_out (chart_timeline (load_dense (), NULL, .search = "x"), 600, 300),
                "“x”: no match");
}

static void
an_expanded_thread_has_a_lane_for_each_level (void)
{
  AssayChart *chart = chart_timeline (load_otf ("run", TWO_RANKS), NULL, 0);
  AssayScene *scene;

  assay_timeline_chart_expand (ASSAY_TIMELINE_CHART (chart), 0, TRUE);
  scene = lay_out (chart, 1000, 500);
  g_assert_cmpuint (scene->rows.n_all, ==, 4);
  assert_contains (words_at (chart, scene, 0.3, 0), "Rank 0: solve · 500 µs from 0.000100 s");
  assert_contains (words_at (chart, scene, 0.3, 1), "Rank 0: main · 1.00 ms from 0.000000 s");
  assert_lacks (words_at (chart, scene, 0.9, 2), "Rank 0");
}

static void
an_arrow_runs_from_the_send_to_the_receive (void)
{
  AssayChart *chart = chart_timeline (load_otf ("run", PAIR), NULL, 0);
  AssayScene *scene = lay_out (chart, 1000, 300);
  const AssayBox *plot = &g_array_index (scene->plots, AssayBox, 0);
  const AssayMark *shaft = find_marks (scene, ASSAY_MARK_THIN_LINE, ASSAY_INK_TEXT)->pdata[0];

  assert_close ((shaft->box.x - plot->x) / plot->width, 0.1);
  assert_close (shaft->box.width / plot->width, 0.4);
  assert_close (shaft->box.height, plot->height / 2);

  /* With both ends outside the window, it is cut and has no head. */
  assay_chart_set_viewport (chart, (AssaySpan){ 200, 300 });
  g_assert_cmpuint (
      find_marks (lay_out (chart, 1000, 300), ASSAY_MARK_THIN_LINE, ASSAY_INK_TEXT)->len, ==, 1);
}

static void
arrows_come_once_they_are_few_enough (void)
{
  GString *a = hold_bytes ("thread A\n 0 +main\n", -1),
          *b = hold_bytes ("thread B\n 0 +main\n", -1);
  AssayChart *chart;

  for (guint i = 0; i < 1000; i++)
    {
      g_string_append_printf (a, "%u >1:8\n", 10 * i + 1);
      g_string_append_printf (b, "%u <0:8\n", 10 * i + 5);
    }
  chart = chart_timeline (
      load_otf ("run", hold_printf ("%s 10000 -\n%s 10000 -\n", a->str, b->str)), NULL, 0);
  assert_shows (lay_out (chart, 1000, 300), "By group · messages not drawn");
  assert_shows (
      hold_with (assay_chart_lay_out (chart, &(AssayCanvas){ 1000, 300, .is_screen = TRUE }),
                 (GDestroyNotify) assay_scene_free),
      "By group · zoom in for the messages");
  g_assert_cmpuint (
      find_marks (lay_out (chart, 1000, 300), ASSAY_MARK_THIN_LINE, ASSAY_INK_TEXT)->len, ==, 0);
  assay_chart_set_viewport (chart, (AssaySpan){ 5000, 5200 });
  assert_shows (lay_out (chart, 1000, 300), "By group · 20 messages");
}

static AssayView *
load_ring (guint n_threads)
{
  GString *script = hold_bytes ("streams 2\n", -1);

  for (guint i = 0; i < n_threads; i++)
    g_string_append_printf (script, "thread T%u\n 0 +main 1 >%u:1000 2 <%u:1000 9 -\n", i,
                            (i + 1) % n_threads, (i + n_threads - 1) % n_threads);
  return load_otf ("ring", script->str);
}

static void
rows_that_do_not_fit_scroll (void)
{
  AssayChart *chart = chart_timeline (load_ring (500), NULL, 0);
  AssayScene *scene;

  assay_chart_set_first_row (chart, 9999);
  scene = lay_out (chart, 800, 400);
  g_assert_cmpuint (scene->rows.first + scene->rows.n_shown, ==, 500);
  assert_shows (scene, "T498");
  assert_contains (texts_of (scene), " of 500 threads\n");
  assert_lacks (texts_of (scene), "\nT0\n");
}

static void
two_traces_share_their_axis_and_colours (void)
{
  AssayChart *chart = chart_timeline (
      load_otf ("a", TWO_RANKS), load_otf ("b", "function io IO\n thread X\n 0 +io 9000 -"), 0);
  AssayScene *scene = lay_out (chart, 1200, 500);

  assert_close (assay_chart_get_viewport (chart).to, 9000);
  assert_shows (scene, "IO\nAPP\nMPI");
  assert_shows (scene, "B: b.otf");
  assert_shows (scene, "Not in this trace");
}

static void
the_matrix_has_senders_down_and_receivers_across (void)
{
  AssayScene *scene = lay_out (
      hold (assay_matrix_chart_new (hold (assay_list_messages (load_ring (3), NULL)), FALSE)), 700,
      400);
  const AssayHotspot *first = &g_array_index (scene->hotspots, AssayHotspot, 0), *last = first + 2;

  assert_contains (first->tooltip, "T0 → T1\n1 message with 1.0");
  assert_contains (last->tooltip, "T2 → T0");
  assert_close (first->box.x - last->box.x, first->box.width);
  assert_close (last->box.y - first->box.y, 2 * first->box.height);
}

static void
a_cell_of_a_large_matrix_sums_several_pairs (void)
{
  AssayScene *scene = lay_out (
      hold (assay_matrix_chart_new (hold (assay_list_messages (load_ring (500), NULL)), TRUE)), 900,
      518);

  assert_contains (texts_of (scene), "a cell sums 5 × 5 threads");
  assert_contains (g_array_index (scene->hotspots, AssayHotspot, 0).tooltip,
                   "T0 → T1 and 3 more pairs\n4 messages");
}

static void
the_lanes_of_eztrace_are_ranks_with_their_times (void)
{
  AssayChart *chart = chart_timeline (load_otf ("run", "thread 'P#0 / P#0T#0'\n 0 +main 100 -\n"
                                                       "thread 'P#1 / P#1T#2'\n 0 +main 50 -\n"),
                                      NULL, .by_event = TRUE);

  assay_chart_set_selection (chart, (AssaySpan){ 40, 80 });
  assert_contains (hold_text (assay_chart_describe (chart, lay_out (chart, 600, 300))),
                   "Rank 0: 40.0 µs. Rank 1, Thread 2: 10.0 µs.");
}

static void
the_readings_name_each_side_and_strip (void)
{
  AssayChart *chart = chart_timeline (load_otf ("a", TWO_RANKS), load_otf ("b", TWO_RANKS), 0);
  AssayScene *scene = lay_out (chart, 1000, 500);
  const AssayBox *plot = &g_array_index (scene->plots, AssayBox, 0);
  g_autoptr (AssayScene) overlay =
      assay_chart_point (chart, scene, plot->x + 0.3 * plot->width, plot->y + 1);

  assert_contains (overlay->readings->str, "\nWall MIPS: B 5.00");
  assert_contains (overlay->readings->str, "\nRank 0: A solve");
}

static guint
count_gaps (const AssayMark *band)
{
  guint count = 0;

  for (guint i = 1; i + 1 < band->n_columns; i++)
    count += isnan (band->tops[i]);
  return count;
}

static void
calls_that_follow_at_once_stay_apart (void)
{
  AssayChart *chart = chart_timeline (
      load_otf ("run", FUNCTIONS "thread A\n 0 +MPI_Send 333 - +MPI_Send 667 - +MPI_Send 1000 -"),
      NULL, 0);
  GPtrArray *bands;

  assay_timeline_chart_expand (ASSAY_TIMELINE_CHART (chart), -1, TRUE);
  bands = find_marks (lay_out (chart, 1000, 400), ASSAY_MARK_BAND, ASSAY_INK_ORANGE);
  g_assert_cmpuint (bands->len, ==, 2);
  g_assert_cmpuint (count_gaps (bands->pdata[0]), ==, 2);
  g_assert_cmpuint (count_gaps (bands->pdata[1]), ==, 2);
}

/* Of the nth band that has the ink and is as wide as a lane. */
static double
mean_coverage (const AssayScene *scene, AssayInk ink, guint nth)
{
  GPtrArray *bands = find_marks (scene, ASSAY_MARK_BAND, ink);
  const AssayMark *band =
      bands->pdata[nth + (((const AssayMark *) bands->pdata[0])->n_columns < 100)];
  double sum = 0;

  g_assert_true (band->is_hatched == (ink == ASSAY_INK_VERMILION));
  for (guint i = 0; i < band->n_columns; i++)
    sum += isnan (band->tops[i]) ? 0 : band->bottoms[i] - band->tops[i];
  return sum / band->n_columns / band->box.height;
}

static void
waiting_has_its_exact_share_at_any_zoom (void)
{
  GString *script = hold_bytes (FUNCTIONS "function MPI_Recv MPI\n thread A\n", -1);
  AssayView *view;
  AssayChart *chart;

  /* Of every 100 µs, B waits for 60 and then receives for 30. */
  for (guint i = 0; i < 3000; i++)
    g_string_append_printf (script, "%u +solve %u - +MPI_Send >1:8 %u -\n", 100 * i, 100 * i + 70,
                            100 * i + 100);
  g_string_append (script, "thread B\n");
  for (guint i = 0; i < 3000; i++)
    g_string_append_printf (script, "%u +solve %u - +MPI_Recv %u <0:8 -\n", 100 * i, 100 * i + 10,
                            100 * i + 100);
  view = load_otf ("run", script->str);
  chart = chart_timeline (view, NULL, 0);
  for (guint width = 300000; width >= 300; width /= 10)
    {
      AssayScene *scene;

      assay_chart_set_viewport (chart, (AssaySpan){ 0, width });
      scene = lay_out (chart, 1000, 400);
      assert_shows (scene, "Waiting for others");
      g_assert_cmpfloat_with_epsilon (mean_coverage (scene, ASSAY_INK_VERMILION, 0), 0.6, 0.04);
      g_assert_cmpfloat_with_epsilon (mean_coverage (scene, ASSAY_INK_ORANGE, 1), 0.3, 0.04);
    }
  assert_lacks (texts_of (lay_out (chart_timeline (view, NULL, .hides_waits = TRUE), 1000, 400)),
                "Waiting");
}

static void
a_call_and_an_arrow_tell_their_peer_size_and_wait (void)
{
  AssayChart *chart = chart_timeline (load_otf ("run", CHAIN_OF_WAITS), NULL, 0);
  AssayScene *scene = lay_out (chart, 1000, 400);

  assert_contains (words_at (chart, scene, 0.4, 2),
                   "\n1 message from rank 1 · 32 B\nLate sender: waits 350 µs for rank 1\n");
  assert_contains (words_at (chart, scene, 0.5, 0),
                   "Message from rank 0 to rank 1 · 64 B · the receiver waits 200 µs");
  assert_lacks (words_at (chart, scene, 0.8, 2), "rank");
}

static void
a_wait_is_followed_to_the_root_of_its_chain (void)
{
  GString *script = hold_bytes (CHAIN_OF_WAITS, -1);
  AssayTimelineChart *chart;

  for (guint i = 3; i < 30; i++)
    g_string_append_printf (script, "thread T%u\n 0 +main 900 -\n", i);
  chart = chart_timeline (load_otf ("run", script->str), NULL, 0);
  g_assert_nonnull (assay_timeline_chart_follow (chart, 0, 2, 400));
  assert_shows (lay_out (ASSAY_CHART (chart), 1000, 400),
                "Late sender: rank 2 waits 350 µs for rank 1, which waits for rank 0, which is in "
                "read_mesh");
  assert_shows (lay_out (ASSAY_CHART (chart), 1000, 400), "3 of 30 threads");
  g_assert_null (assay_timeline_chart_follow (chart, 0, 2, 800));
  g_assert_cmpuint (lay_out (ASSAY_CHART (chart), 1000, 400)->rows.n_all, ==, 30);
}

static void
the_critical_path_runs_along_one_lane_at_a_time (void)
{
  AssayScene *scene = lay_out (
      chart_timeline (load_otf ("run", CHAIN_OF_WAITS), NULL, .shows_path = TRUE), 1000, 400);
  GPtrArray *bands = find_marks (scene, ASSAY_MARK_BAND, ASSAY_INK_TEXT);
  const double moments[] = { 0.4, 0.6, 0.8 };

  assert_shows (scene, "Critical path");
  g_assert_cmpuint (bands->len, ==, G_N_ELEMENTS (moments));
  for (guint lane = 0; lane < G_N_ELEMENTS (moments); lane++)
    for (guint i = 0; i < G_N_ELEMENTS (moments); i++)
      {
        const AssayMark *band = bands->pdata[lane];

        g_assert_true (!isnan (band->tops[(guint) (moments[i] * band->n_columns)]) == (i == lane));
      }
}

static void
a_name_without_room_keeps_what_tells_it_from_the_others (void)
{
  AssayView *ranks = load_otf ("ranks", "thread 'Rank 0 / Master thread'\n 0 +main 9 -\n"
                                        "thread 'Rank 1 / Master thread'\n 0 +main 9 -\n");
  AssayView *mixed = load_otf ("mixed", "thread 'MPI Process 7 / Main'\n 0 +main 9 -\n"
                                        "thread 'MPI Process 7 / OMP 1'\n 0 +main 9 -\n");
  AssayChart *chart = chart_timeline (ranks, mixed, 0);

  assert_shows (lay_out (chart, 1800, 400), "Rank 1 / Master thread");
  assert_shows (lay_out (chart, 770, 400), "Rank 1");
  assert_shows (lay_out (chart, 770, 400), "7 / OMP 1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (each_thread_with_calls_has_a_lane_in_the_colours_of_its_groups);
  ADD_TEST (by_event_the_largest_get_colours_of_their_own);
  ADD_TEST (a_pixel_of_many_calls_is_divided_by_their_shares);
  ADD_TEST (a_search_loses_no_call_and_goes_to_it);
  ADD_TEST (an_expanded_thread_has_a_lane_for_each_level);
  ADD_TEST (an_arrow_runs_from_the_send_to_the_receive);
  ADD_TEST (arrows_come_once_they_are_few_enough);
  ADD_TEST (rows_that_do_not_fit_scroll);
  ADD_TEST (two_traces_share_their_axis_and_colours);
  ADD_TEST (the_matrix_has_senders_down_and_receivers_across);
  ADD_TEST (a_cell_of_a_large_matrix_sums_several_pairs);
  ADD_TEST (the_lanes_of_eztrace_are_ranks_with_their_times);
  ADD_TEST (the_readings_name_each_side_and_strip);
  ADD_TEST (calls_that_follow_at_once_stay_apart);
  ADD_TEST (waiting_has_its_exact_share_at_any_zoom);
  ADD_TEST (a_call_and_an_arrow_tell_their_peer_size_and_wait);
  ADD_TEST (a_wait_is_followed_to_the_root_of_its_chain);
  ADD_TEST (the_critical_path_runs_along_one_lane_at_a_time);
  ADD_TEST (a_name_without_room_keeps_what_tells_it_from_the_others);
  return g_test_run ();
}
