/* What holds for every chart at every size. */

#include <math.h>

#include "assay-activity-chart.h"
#include "assay-balance-chart.h"
#include "assay-bar-chart.h"
#include "assay-chart-export.h"
#include "assay-chart-values.h"
#include "assay-columns-chart.h"
#include "assay-flame-chart.h"
#include "assay-heat-map.h"
#include "assay-imbalance.h"
#include "assay-iterations-chart.h"
#include "assay-matrix-chart.h"
#include "assay-messages.h"
#include "assay-model-chart.h"
#include "assay-scaling-chart.h"
#include "assay-scatter-chart.h"
#include "assay-strip-chart.h"
#include "assay-thread-chart.h"
#include "assay-timeline-chart.h"
#include "assay-trend-chart.h"
#include "assay-trial-table.h"
#include "assay-trials-chart.h"
#include "assay-unread-runs.h"
#include "assay-waterfall-chart.h"
#include "nights.h"
#include "parallel.h"
#include "profiles.h"
#include "support.h"

#define ONE_COLUMN 85
#define TWO_COLUMNS 175

static gboolean
overlap (const AssayBox *a, const AssayBox *b)
{
  return a->x < b->x + b->width && b->x < a->x + a->width && a->y < b->y + b->height
         && b->y < a->y + a->height;
}

static void
assert_text_has_room (const AssayScene *scene)
{
  const AssayCanvas *canvas = &scene->canvas;

  for (guint i = 0; i < scene->marks->len; i++)
    {
      const AssayMark *mark = &g_array_index (scene->marks, AssayMark, i);
      const AssayBox *box = &mark->box;

      if (mark->kind != ASSAY_MARK_TEXT)
        continue;
      if (!(box->x >= 0 && box->y >= 0 && box->x + box->width <= canvas->width
            && box->y + box->height <= canvas->height))
        g_test_fail_printf ("At %g x %g, \"%s\" leaves the canvas", canvas->width, canvas->height,
                            mark->text);
      for (guint j = 0; j < i; j++)
        {
          const AssayMark *other = &g_array_index (scene->marks, AssayMark, j);

          if (other->kind == ASSAY_MARK_TEXT && overlap (box, &other->box))
            g_test_fail_printf ("At %g x %g, \"%s\" overlaps \"%s\"", canvas->width, canvas->height,
                                mark->text, other->text);
        }
    }
}

static const AssayScene *
lay_out_figure (AssayChart *chart, double millimetres)
{
  AssayImage *image =
      assay_image_new_for_print (chart, &(AssayCanvas){ 0 }, ASSAY_IMAGE_PDF, millimetres);

  return ((AssayImage *) hold_with (image, (GDestroyNotify) assay_image_free))->scene;
}

static const char *
describe (AssayChart *chart)
{
  return hold_text (assay_chart_describe (chart, lay_out (chart, 900, 600)));
}

/* A chart that draws something tells a value of its table, and so does its SVG. */
static void
assert_tells_values (AssayChart *chart)
{
  AssayTable *values = hold (assay_chart_tabulate (chart));
  const char *text = describe (chart);
  g_autoptr (AssayImage) image =
      assay_image_new (chart, &(AssayCanvas){ 900, 600 }, ASSAY_IMAGE_SVG, 900, 600);
  g_autoptr (GBytes) svg = assay_image_render (image, NULL);
  gboolean is_told = FALSE;

  for (gsize row = 0; row < assay_table_get_n_rows (values) && !is_told; row++)
    for (guint column = 1; column < assay_table_get_n_columns (values); column++)
      is_told |=
          !isnan (assay_table_get_number (values, row, column))
          && strstr (text, hold_printf (" %s.",
                                        hold_text (assay_table_format_cell (values, row, column))))
                 != NULL;
  if (!is_told)
    assert_contains (text, "No event");
  assert_contains (g_bytes_get_data (svg, NULL),
                   hold_printf ("<desc>%s</desc>", hold_text (g_markup_escape_text (text, -1))));
}

/* @labels has a line for each text that has to be there in full, given the chart's usual width. */
static void
assert_lays_out (AssayChart *chart, const char *labels)
{
  const AssayChartShape *shape = assay_chart_get_shape (chart);
  const int widths[] = { 480, 641, shape->width, 1920 };
  const int heights[] = { shape->min_height, shape->min_height + 37, shape->height, 1080 };
  g_auto (GStrv) lines = g_strsplit (labels, "\n", -1);

  for (guint w = 0; w < G_N_ELEMENTS (widths); w++)
    for (guint h = 0; h < G_N_ELEMENTS (heights); h++)
      {
        AssayScene *scene = lay_out (chart, widths[w], heights[h]);

        assert_text_has_room (scene);
        for (guint i = 0; widths[w] >= shape->width && lines[i] != NULL; i++)
          assert_contains (texts_of (scene), hold_printf ("\n%s\n", lines[i]));
      }
  assert_text_has_room (lay_out_figure (chart, ONE_COLUMN));
  assert_text_has_room (lay_out_figure (chart, TWO_COLUMNS));
  assert_tells_values (chart);
}

static AssayView *
load_long_names (const char *name)
{
  GString *lines = hold_bytes ("'MPI_Allreduce()' 1 0 99E6 99E6 0\n", -1);

  for (guint i = 1; i <= 25; i++)
    g_string_append_printf (lines, "'%s_%u' 1 0 %uE6 1 0\n", hold_text (g_strnfill (4UL * i, 'W')),
                            i, 3 * i);
  return load_run (name, lines->str);
}

static AssayChart *
new_thread_chart (guint n_threads, int marked)
{
  g_autoptr (AssayTable) table = assay_table_new (ASSAY_KEY_THREAD);

  assay_table_set_caption (table, "solve()", "run", "Time");
  assay_table_add_number_column (table, "value", "Value", ASSAY_UNIT_MICROSECONDS,
                                 ASSAY_COLUMN_RANKED);
  for (guint i = 0; i < n_threads; i++)
    {
      assay_table_add_row (table, i);
      assay_table_put_number (table, i % 2 == 0 ? 1e6 : 3e6);
    }
  return hold (assay_thread_chart_new (
      table, ASSAY_INK_BLUE,
      marked >= 0 ? only_threads (load_even_run (n_threads), hold_printf ("%d", marked)) : NULL));
}

static AssayView *
load_phone (void)
{
  return at_megahertz (load_view (sample_path ("synthetic-phone.pec")), 434);
}

static void
bar_chart (void)
{
  assert_lays_out (hold (assay_bar_chart_new (rank (load_long_names ("run"), .limit = 20))),
                   "Top 20 of 26 events in run\nOne thread\nExclusive time (s)\nMPI\n"
                   "MPI_Allreduce()\n99.0 s");
}

static void
bar_chart_without_events (void)
{
  assert_lays_out (hold (assay_bar_chart_new (rank (load_long_names ("run"), .match = "nothing"))),
                   "No events match");
}

static void
bar_chart_of_two_trials (void)
{
  AssayComparison *comparison =
      compare (load_long_names ("before"), load_run ("after", "'f' 1 0 5 5 0\n"), .limit = 10);

  assert_lays_out (hold (assay_bar_chart_new_comparison (comparison)),
                   "before against after\nA: before\nB: after\nExclusive time (s)\nMPI");
}

static void
thread_chart_of_few_threads (void)
{
  assert_lays_out (new_thread_chart (4, 2),
                   "solve()\nThread\nTime (s)\nEach thread\nThread 2\nMean of the bars 2.00 s");
}

static void
thread_chart_of_one_thread (void)
{
  assert_lays_out (new_thread_chart (1, -1), "solve()\nThread\nTime (s)\nMean of the bars 1.00 s");
}

static void
thread_chart_of_many_threads (void)
{
  assert_lays_out (
      new_thread_chart (20000, 12345),
      "solve()\nThread\nTime (s)\nLowest in a pixel\nHighest\nMean of the bars 2.00 s");
}

static void
strip_chart (void)
{
  assert_lays_out (hold (assay_strip_chart_new (load_phone (), NULL, NULL)),
                   "Counters of synthetic-phone.pec\nTime (s)\nMean\nLowest to highest\nPeak\n"
                   "Instructions executed per ms\nCycles per ms\nRunning MIPS\nWall MIPS");
}

static void
strip_chart_zoomed_with_a_selection (void)
{
  AssayChart *chart = hold (assay_strip_chart_new (load_phone (), NULL, NULL));

  assay_chart_set_viewport (chart, (AssaySpan){ 1234000, 1244000 });
  assay_chart_set_selection (chart, (AssaySpan){ 1236000, 1239000 });
  assert_lays_out (chart, "Time (s)\n1.236 s to 1.239 s");
}

static void
strip_chart_of_two_traces (void)
{
  AssayView *without_speed = load_view (sample_path ("synthetic-phone-optimised.pec"));

  assert_lays_out (hold (assay_strip_chart_new (load_phone (), without_speed, NULL)),
                   "synthetic-phone.pec against synthetic-phone-optimised.pec\n"
                   "A: synthetic-phone.pec\nB: synthetic-phone-optimised.pec\nTime (s)\n"
                   "Lowest to highest\nNeeds the processor speed");
}

static void
strip_chart_by_work (void)
{
  AssayView *a = load_phone (), *b = load_view (sample_path ("synthetic-phone-optimised.pec"));
  g_autoptr (AssayPhasePairs) phases = assay_strip_chart_find_phases (a, b);

  assert_lays_out (hold (assay_strip_chart_new_full (a, b, NULL, phases, TRUE)),
                   "Instructions executed so far\nPhases\nWall MIPS");
}

static void
waterfall_of_long_names (void)
{
  AssayView *after = load_run ("after", "'MPI_Allreduce()' 2 0 9E6 9E6 0\n'f' 1 0 5 5 0\n");

  assert_lays_out (
      hold (assay_waterfall_chart_new (explain (load_long_names ("before"), after, FALSE), 10)),
      "before against after\nSlower\nFaster\nOn one side only\nMPI_Allreduce()\n-90.0 s\n"
      "number of calls\ntime per call\n1 small event only in B\nB − A\nDifference in run time "
      "(s)");
}

static void
waterfall_of_repeats_against_ideal_scaling (void)
{
  const char *metrics = "TIME,PAPI_TOT_INS,PAPI_TOT_CYC";
  AssayView *a = with_repeat (load_profile ("a1", metrics, "f 1 90 7 9; g 1 9 1 1; gone 1 2 1 1"),
                              load_profile ("a2", metrics, "f 1 110 7 9; g 1 11 1 1"));
  AssayView *b =
      with_repeat (load_profile ("b1", metrics, "f 4 140 50 30 | g 1 12 1 1; new 1 1 1 1"),
                   load_profile ("b2", metrics, "f 4 180 50 30 | g 1 12 1 1"));

  assert_lays_out (
      hold (assay_waterfall_chart_new (explain (a, b, FALSE), 2)),
      "a1 and 1 repeat against b1 and 1 repeat\nPale: within noise\nf\n+30.0 µs\n"
      "cycles per instruction\nthe longest rank’s lead\n+73.8 µs\n1 other event\nB − ideal");
}

static void
waterfall_without_a_difference (void)
{
  AssayView *view = load_long_names ("run");

  assert_lays_out (hold (assay_waterfall_chart_new (explain (view, view, FALSE), 0)),
                   "No event differs");
}

static const char *
describe_uneven_thread (guint thread)
{
  return hold_printf (
      "main 1 0/9000000; a_routine_with_a_name_that_goes_on_and_on_and_on_and_on 1 %u; f 1 %u;"
      "MPI_Wait() 1 1000000; it~1 1 5; it~2 1 %u; it~3 1 7",
      1000000 * (1 + thread % 7), 1000 * thread, thread);
}

static void
charts_of_all_threads (void)
{
  static const guint sizes[] = { 1, 3, 40, 3000 };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      AssayClusters *clusters = clusters_of (load_threads (sizes[i], describe_uneven_thread),
                                             &(AssayClusterOptions){ 7, .n_features = 2 });
      AssayLineup lineup = { ASSAY_ORDER_THREAD, TRUE };
      g_autoptr (AssayIterations) phases =
          assay_iterations_new (clusters->workload->view, NULL, NULL);
      AssayScatter *scatter = assay_scatter_new (clusters->workload->view, &(AssayVariable){ 1 },
                                                 &(AssayVariable){ 2 }, NULL);

      assert_lays_out (hold (assay_balance_chart_new (clusters, lineup)), "Time (s)\nMPI");
      assert_lays_out (hold (assay_heat_map_new (clusters, lineup, &(AssayQuery){ 0 }, NULL)),
                       "MPI_Wait()\n1.00 s");
      assert_lays_out (hold (assay_iterations_chart_new (
                           hold (assay_imbalance_of_iterations (clusters->workload, phases)))),
                       "Iteration\nWith MPI");
      if (scatter != NULL)
        assert_lays_out (hold (assay_scatter_chart_new (scatter, clusters)),
                         "Cluster 0\nLeast squares");
    }
}

static void
flame_chart (void)
{
  AssayView *view = load_view (sample_path ("synthetic-solver-O2.ppk"));

  assert_lays_out (hold (assay_flame_chart_new (call_tree_of (view, NULL, NULL))),
                   "main\ntime_step\nMPI");
  assert_lays_out (hold (assay_flame_chart_new (call_tree_of (view, view, NULL))),
                   "main\nMore in B");
}

static void
scaling_charts (void)
{
  AssayScaling *scaling =
      scaling_of (FALSE, load_view (write_run_of_size (1)), load_view (write_run_of_size (99)),
                  load_view (write_run_of_size (100)), NULL);

  for (AssayScalingAspect aspect = 0; aspect <= ASSAY_SCALING_EVENTS; aspect++)
    assert_lays_out (hold (assay_scaling_chart_new (scaling, aspect)), "Ranks\nIdeal\n99");
}

static void
timeline_and_matrix (void)
{
#ifdef ASSAY_HAS_OTF
  GString *script = hold_bytes ("counter PAPI_TOT_INS\n streams 2\n", -1);
  const AssayScene *figure;
  AssayView *view;

  for (guint i = 0; i < 40; i++)
    g_string_append_printf (script,
                            "thread 'Rank %u of a long job'\n 0 +main PAPI_TOT_INS=0 10 +%s "
                            ">%u:1000 90 - 100 PAPI_TOT_INS=9000 -\n",
                            i, hold_text (g_strnfill (i + 1UL, 'W')), (i + 1) % 40);
  view = load_otf ("run", script->str);
  for (guint variant = 0; variant < 4; variant++)
    {
      AssayChart *chart = hold (
          assay_timeline_chart_new (view, variant > 1 ? view : NULL,
                                    &(AssayTimelineOptions){ .by_event = variant % 2 }, NULL));

      assay_timeline_chart_expand (ASSAY_TIMELINE_CHART (chart), -1, variant % 2);
      assert_lays_out (chart, "Time (µs)\nWall MIPS");
    }
  figure = lay_out_figure (
      hold (assay_timeline_chart_new (view, NULL, &(AssayTimelineOptions){ 0 }, NULL)), ONE_COLUMN);
  assert_shows (figure, "Rank 0 of a long job");
  assert_lacks (texts_of (figure), "zoom in");
  assert_lays_out (hold (assay_matrix_chart_new (hold (assay_list_messages (view, NULL)), FALSE)),
                   "Messages in run.otf\nSending thread\nReceiving thread");
#else
  g_test_skip ("This build has no libotf");
#endif
}

static void
a_figure_of_two_rankings_has_every_name_in_full (void)
{
  GString *lines = hold_bytes ("", -1);
  AssayChart *chart;

  for (guint i = 1; i <= 10; i++)
    g_string_append_printf (lines, "'preprocess_obstacles_%u' 1 0 %uE6 1 0\n", i, i);
  chart = hold (assay_bar_chart_new_comparison (
      compare (load_run ("before", lines->str), load_run ("after", lines->str), .limit = 10)));
  for (guint i = 0; i < 2; i++)
    {
      const AssayScene *scene = lay_out_figure (chart, i == 0 ? ONE_COLUMN : TWO_COLUMNS);

      assert_shows (scene, "preprocess_obstacles_1");
      assert_lacks (texts_of (scene), "…");
    }
}

static void
a_figure_has_every_level_and_no_selection (void)
{
  GString *lines = hold_bytes ("'f0' 1 1 1E6 20E6 0\n", -1), *path = hold_bytes ("f0", -1);
  const AssayScene *scene;
  AssayChart *chart;

  for (guint i = 1; i < 20; i++)
    {
      g_string_append_printf (path, " => f%u", i);
      g_string_append_printf (lines, "'f%u' 1 1 1E6 %uE6 0\n'%s' 1 1 1E6 %uE6 0\n", i, 20 - i,
                              path->str, 20 - i);
    }
  chart = hold (assay_flame_chart_new (call_tree_of (load_run ("deep", lines->str), NULL, NULL)));
  assay_flame_chart_select (ASSAY_FLAME_CHART (chart), 0);
  scene = lay_out_figure (chart, TWO_COLUMNS);
  assert_shows (scene, "f17");
  assert_lacks (texts_of (scene), "level");
  g_assert_cmpuint (find_marks (scene, ASSAY_MARK_BOX, ASSAY_INK_TEXT)->len, ==, 0);
}

static void
a_figure_wraps_its_title (void)
{
  AssayView *b = load_view (sample_path ("synthetic-phone-optimised.pec"));
  const char *texts =
      texts_of (lay_out_figure (hold (assay_strip_chart_new (load_phone (), b, NULL)), ONE_COLUMN));

  assert_contains (texts, "\nsynthetic-phone.pec against\nsynthetic-phone-optimised.pec\n");
}

static void
a_name_loses_its_scope_first (void)
{
  AssayView *view = load_run ("run", "'MODULE_BIG_STEP_UTILITIES_EM::HORIZONTAL_FLUX' 1 0 5 5 0\n");

  assert_contains (
      texts_of (lay_out (hold (assay_bar_chart_new (rank (view, .limit = 1))), 480, 300)),
      "…::HORIZONTAL_FLUX\n");
}

static void
a_figure_ends_below_its_axis (void)
{
  AssayView *a = load_run ("a", "'f' 1 0 9 9 0\n"), *b = load_run ("b", "'f' 1 0 5 5 0\n");
  const AssayScene *scene =
      lay_out_figure (hold (assay_waterfall_chart_new (explain (a, b, FALSE), 10)), TWO_COLUMNS);
  const AssayMark *title = &g_array_index (scene->marks, AssayMark, scene->marks->len - 1);

  assert_contains (title->text, "Difference in run time");
  g_assert_cmpfloat (scene->canvas.height - title->box.y - title->box.height, <, 10);
}

static void
a_figure_of_a_heat_map_has_every_row (void)
{
  AssayClusters *clusters =
      clusters_of (load_long_names ("run"), &(AssayClusterOptions){ 7, .n_features = 2 });
  AssayChart *chart =
      hold (assay_heat_map_new (clusters, (AssayLineup){ 0 }, &(AssayQuery){ 0 }, NULL));

  assert_shows (lay_out_figure (chart, TWO_COLUMNS), "WWWW_1");
}

static void
what_is_said_for_the_pointer_stays_on_the_canvas (void)
{
  g_autoptr (AssayScene) scene = assay_scene_new (&(AssayCanvas){ 200, 100 });

  assay_scene_add_chip (scene, hold_text (g_strnfill (80, 'W')), 150, 50, ASSAY_ALIGN_MIDDLE);
  assert_contains (texts_of (scene), "W…W");
  assert_text_has_room (scene);
}

static void
a_side_drops_whole_clauses_of_its_note (void)
{
  assert_shows (
      lay_out (hold (assay_strip_chart_new (load_phone (), load_phone (), NULL)), 700, 500),
      "A: synthetic-phone.pec\n30.0 s");
}

static void
model_charts (void)
{
  static const double targets[] = { 1, 5, 1e6, 1e300 };
  g_autoptr (GPtrArray) views = g_ptr_array_new ();

  for (guint n_ranks = 2; n_ranks <= 6; n_ranks++)
    g_ptr_array_add (views, load_view (write_run_of_size (n_ranks)));
  for (guint i = 0; i < G_N_ELEMENTS (targets); i++)
    {
      g_autoptr (AssayModels) models =
          assay_models_new (views, &(AssayModelOptions){ .target = targets[i] }, NULL);

      assert_lays_out (hold (assay_model_chart_new (models, i)), "Ranks (p)\nMeasured");
    }
}

static void
study_charts (void)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) runs = NULL;
  g_autoptr (AssayTrend) trend = NULL;
  g_autoptr (AssayTrialTable) trials = NULL;
  const AssayQuestion question = { 0 };

  assay_list_unread_runs (
      write_nights ("runs", "400 400 400 900 400 400 600 600 600 500 500 500 500 1500"), views,
      NULL, NULL);
  runs = assay_gather_figures (views, &question, NULL);
  trials = assay_trial_table_new (runs, &question, &(AssayTrialColumns){ 0 }, NULL);
  for (guint x = 0; x < assay_table_get_n_columns (trials->table); x++)
    assert_lays_out (hold (assay_trials_chart_new (trials->table, x, 1)), "Run time (s)");
  assert_lays_out (hold (assay_trials_chart_new (trials->table, ASSAY_FIRST_METADATA_COLUMN, 0)),
                   "gcc 13");
  trend = assay_trend_new (runs, &question, NULL, 0, NULL);
  assert_lays_out (hold (assay_trend_chart_new (trend)), "Runs, by name\nOutlier");
}

static void
a_short_chart_of_trials_keeps_both_ends (void)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) runs = NULL;
  g_autoptr (AssayTrialTable) trials = NULL;
  const AssayQuestion question = { 0 };
  AssayChart *chart;

  assay_list_unread_runs (write_nights ("runs", "405 900 402 403 404 100 406 407 408 409"), views,
                          NULL, NULL);
  runs = assay_gather_figures (views, &question, NULL);
  trials = assay_trial_table_new (runs, &question, &(AssayTrialColumns){ 0 }, NULL);
  chart = hold (assay_trials_chart_new (trials->table, 0, 1));
  assert_shows (lay_out (chart, 700, 190), "night-6");
  assert_shows (lay_out (chart, 700, 190), "5 more in between");
  assert_shows (lay_out (chart, 700, 190), "night-2");
  assert_lacks (texts_of (lay_out (chart, 700, 300)), "in between");
}

static void
charts_say_what_they_leave_out (void)
{
  AssayClusters *clusters =
      clusters_of (load_long_names ("run"), &(AssayClusterOptions){ 7, .n_features = 2 });
  AssayChart *heat_map =
      hold (assay_heat_map_new (clusters, (AssayLineup){ 0 }, &(AssayQuery){ .limit = 10 }, NULL));
  const gboolean hidden[] = { TRUE, TRUE, FALSE, FALSE, FALSE };

  assert_shows (lay_out (heat_map, 900, 600), "and 16 more");
  assert_shows (lay_out (heat_map, 900, 220), "and 19 more");
  assert_contains (
      texts_of (lay_out (hold (assay_strip_chart_new (load_phone (), NULL, hidden)), 900, 600)),
      "3 of 5 series");
}

static void
the_values_follow_the_zoom_and_the_selection (void)
{
  AssayChart *threads = new_thread_chart (20000, -1);
  AssayChart *strips = hold (assay_strip_chart_new (load_phone (), NULL, NULL));

  assert_contains (describe (threads),
                   "The highest of 20000, by Time. Thread 1: 3.00 s. Thread 3:");
  assert_contains (describe (threads), "The lowest. Thread 0: 1.00 s.");
  assay_chart_set_viewport (threads, (AssaySpan){ 99.5, 107.5 });
  assert_contains (describe (threads),
                   "Of the threads in view. Time. Thread 100: 1.00 s. Thread 101: 3.00 s.");
  assert_lacks (describe (threads), "Thread 108");
  assert_contains (describe (new_thread_chart (4, 2)),
                   "Of the selected threads. Time. Thread 2: 1.00 s.");

  assert_contains (describe (strips), "Running MIPS: Mean 172.65");
  assay_chart_set_viewport (strips, (AssaySpan){ 1e6, 2e6 });
  assert_contains (describe (strips), "In view: 1.000 s to 2.000 s.");
  assay_chart_set_selection (strips, (AssaySpan){ 1236000, 1239000 });
  assert_contains (describe (strips), "Selected: 1.236 s to 1.239 s.");
  assert_lacks (describe (strips), "Mean 172.65");
}

static void
the_other_kinds_tell_their_values (void)
{
  AssayView *view = load_run ("run", "'f' 1 0 3E6 3E6 0\n'MPI_Wait()' 1 0 1E6 1E6 0\n");
  g_autoptr (AssayActivities) activities = assay_activities_new (view, NULL, NULL);
  AssayTable *ranking = rank (view, .limit = 2);

  assert_contains (describe (hold (assay_activity_chart_new (activities, TRUE))),
                   "MPI: Time 1.00 s");
  assert_tells_values (hold (assay_columns_chart_new_pair (ranking, "exclusive", ASSAY_INK_BLUE,
                                                           "inclusive", ASSAY_INK_SKY)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (bar_chart);
  ADD_TEST (bar_chart_without_events);
  ADD_TEST (bar_chart_of_two_trials);
  ADD_TEST (thread_chart_of_few_threads);
  ADD_TEST (thread_chart_of_one_thread);
  ADD_TEST (thread_chart_of_many_threads);
  ADD_TEST (strip_chart);
  ADD_TEST (strip_chart_zoomed_with_a_selection);
  ADD_TEST (strip_chart_of_two_traces);
  ADD_TEST (strip_chart_by_work);
  ADD_TEST (waterfall_of_long_names);
  ADD_TEST (waterfall_of_repeats_against_ideal_scaling);
  ADD_TEST (waterfall_without_a_difference);
  ADD_TEST (charts_of_all_threads);
  ADD_TEST (flame_chart);
  ADD_TEST (scaling_charts);
  ADD_TEST (timeline_and_matrix);
  ADD_TEST (a_figure_of_two_rankings_has_every_name_in_full);
  ADD_TEST (a_figure_has_every_level_and_no_selection);
  ADD_TEST (a_figure_wraps_its_title);
  ADD_TEST (a_name_loses_its_scope_first);
  ADD_TEST (a_figure_ends_below_its_axis);
  ADD_TEST (a_figure_of_a_heat_map_has_every_row);
  ADD_TEST (what_is_said_for_the_pointer_stays_on_the_canvas);
  ADD_TEST (a_side_drops_whole_clauses_of_its_note);
  ADD_TEST (model_charts);
  ADD_TEST (study_charts);
  ADD_TEST (a_short_chart_of_trials_keeps_both_ends);
  ADD_TEST (charts_say_what_they_leave_out);
  ADD_TEST (the_values_follow_the_zoom_and_the_selection);
  ADD_TEST (the_other_kinds_tell_their_values);
  return g_test_run ();
}
