#include "assay-strip-chart.h"
#include "support.h"

#define MILLISECOND 1000.0
#define INSTRUCTIONS_INK ASSAY_INK_GREEN

/* 100 instructions in each sample, but @peak in the one at @spike. */
static AssayView *
load_trace (const char *name, guint n_samples, guint spike, guint32 peak)
{
  g_autofree PecSample *samples = g_new (PecSample, n_samples);

  for (guint i = 0; i < n_samples; i++)
    samples[i] = (PecSample){ 1, i == spike ? peak : 100, 10 };
  return load_pec (name, PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS, samples, n_samples);
}

/* One second long. */
static AssayChart *
new_chart (void)
{
  return hold (assay_strip_chart_new (load_trace ("trace", 1000, 503, 900), NULL, NULL));
}

static double
height_at (const AssayMark *band, guint column)
{
  return band->box.y + band->box.height - band->tops[column];
}

#define assert_span(span, from_milliseconds, to_milliseconds)                                      \
  assert_text (hold_printf ("%g %g", (span).from / MILLISECOND, (span).to / MILLISECOND),          \
               #from_milliseconds " " #to_milliseconds)

static void
a_spike_stays_visible_at_every_zoom (void)
{
  const guint spike = 123457;
  AssayView *view = at_megahertz (load_trace ("trace", 300000, spike, 900), 434);
  AssayChart *chart = hold (assay_strip_chart_new (view, NULL, NULL));
  const AssayInk inks[] = { INSTRUCTIONS_INK, ASSAY_INK_BLUE, ASSAY_INK_SKY };

  /* Three to the tenth takes it to the closest zoom. */
  for (guint step = 0; step <= 10; step++, assay_chart_zoom (chart, 3, spike * MILLISECOND))
    {
      AssayScene *scene = lay_out (chart, 900, 600);
      AssaySpan window = assay_chart_get_viewport (chart);
      double place = (spike * MILLISECOND - window.from) / (window.to - window.from);

      for (guint i = 0; i < G_N_ELEMENTS (inks); i++)
        {
          const AssayMark *band = find_marks (scene, ASSAY_MARK_BAND, inks[i])->pdata[0];

          assert_close (height_at (band, find_peak (band)), 9 * height_at (band, 0));
          g_assert_cmpfloat_with_epsilon (find_peak (band), place * band->n_columns, 1.5);
        }
    }
}

static void
both_traces_share_their_scales (void)
{
  AssayChart *chart = hold (assay_strip_chart_new (load_trace ("a", 1000, 250, 300),
                                                   load_trace ("b", 500, 250, 900), NULL));
  GPtrArray *bands = find_marks (lay_out (chart, 1200, 600), ASSAY_MARK_BAND, INSTRUCTIONS_INK);
  const AssayMark *a = bands->pdata[0], *b = bands->pdata[1];

  g_assert_cmpuint (find_peak (a), ==, find_peak (b));
  assert_close (height_at (b, find_peak (b)), 3 * height_at (a, find_peak (a)));
  /* Nothing is drawn past the end of the shorter one. */
  assert_close (height_at (b, b->n_columns * 3 / 4), NAN);
  assert_close (height_at (a, a->n_columns * 3 / 4), height_at (b, 0));
}

static void
a_sample_without_ticks_is_a_gap (void)
{
  AssayView *view = load_pec ("trace", PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS,
                              PEC_SAMPLES ({ 1, 64, 1 }, { 1, 0, 0 }, { 1, 64, 1 }));
  AssayScene *scene =
      lay_out (hold (assay_strip_chart_new (at_megahertz (view, 434), NULL, NULL)), 900, 600);
  const AssayMark *curve = find_marks (scene, ASSAY_MARK_CURVE, ASSAY_INK_BLUE)->pdata[0];

  g_assert_cmpfloat (height_at (curve, 0), >, 0);
  assert_close (height_at (curve, curve->n_columns / 2), NAN);
}

static void
hidden_series_have_no_strip (void)
{
  AssayView *view = load_trace ("trace", 10, 0, 100);
  AssayScene *some =
      lay_out (hold (assay_strip_chart_new (view, NULL, (gboolean[]){ TRUE, FALSE, TRUE, FALSE })),
               900, 600);
  AssayScene *none = lay_out (
      hold (assay_strip_chart_new (view, NULL, (gboolean[]){ TRUE, TRUE, TRUE, TRUE })), 900, 600);

  g_assert_cmpuint (some->plots->len, ==, 2);
  assert_shows (some, "Wall MIPS");
  assert_lacks (texts_of (some), "Cycles");
  assert_shows (none, "Every series is hidden");
}

static void
the_crosshair_gives_the_time_and_each_value (void)
{
  AssayChart *chart = new_chart ();
  g_autoptr (AssayScene) overlay = NULL;
  const AssayBox *plot;
  AssayScene *scene;

  assay_chart_set_viewport (chart, (AssaySpan){ 500 * MILLISECOND, 510 * MILLISECOND });
  scene = lay_out (chart, 900, 600);
  plot = assay_scene_find_plot (scene, 0);
  overlay = assay_chart_point (chart, scene, plot->x + 0.35 * plot->width, 0);
  assert_text (texts_of (overlay), "\n1\n900\n640\n0.900\n0.503 s\n");
  assert_text (overlay->readings->str,
               "0.503 s\nData cache misses per ms: 1\nInstructions executed per ms: 900\nCycles "
               "per ms: 640\nWall MIPS: 0.900");
  g_assert_null (assay_chart_point (chart, scene, plot->x - 1, 0));
}

static void
zooming_keeps_the_fixed_point_in_place (void)
{
  AssayChart *chart = new_chart ();

  assay_chart_zoom (chart, 4, 200 * MILLISECOND);
  assert_span (assay_chart_get_viewport (chart), 150, 400);
  assert_close (assay_chart_find_position (chart, &(AssayBox){ .x = 50, .width = 500 }, 150),
                200 * MILLISECOND);
}

static void
zooming_stops_at_eight_samples_and_at_the_whole (void)
{
  AssayChart *chart = new_chart ();

  assay_chart_zoom (chart, 1e9, 500 * MILLISECOND);
  assert_span (assay_chart_get_viewport (chart), 496, 504);
  assay_chart_zoom (chart, 1e-9, 500 * MILLISECOND);
  assert_span (assay_chart_get_viewport (chart), 0, 1000);
  g_assert_true (assay_chart_can_zoom (chart));
  g_assert_false (assay_chart_can_zoom (
      hold (assay_strip_chart_new (load_trace ("short", 8, 0, 1), NULL, NULL))));
}

static void
panning_stops_at_the_ends_and_keeps_the_width (void)
{
  AssayChart *chart = new_chart ();

  assay_chart_set_viewport (chart, (AssaySpan){ -50 * MILLISECOND, 50 * MILLISECOND });
  assert_span (assay_chart_get_viewport (chart), 0, 100);
  assay_chart_set_viewport (chart, (AssaySpan){ 980 * MILLISECOND, 1080 * MILLISECOND });
  assert_span (assay_chart_get_viewport (chart), 900, 1000);
}

static void
a_selection_is_ordered_rounded_and_cut_to_the_trace (void)
{
  AssayChart *chart = new_chart ();

  assay_chart_set_selection (chart, (AssaySpan){ 20.6 * MILLISECOND, 10.4 * MILLISECOND });
  assert_span (assay_chart_get_selection (chart), 10, 21);
  assay_chart_set_selection (chart, (AssaySpan){ -5 * MILLISECOND, 2000 * MILLISECOND });
  assert_span (assay_chart_get_selection (chart), 0, 1000);
}

static void
uneven_intervals_make_no_spike (void)
{
  TraceRecipe recipe = { .jitter = 0.9, .interval = 1e4 };
  AssayChart *chart =
      hold (assay_strip_chart_new (make_trace ("a", recipe, { 30, 200, 2, 400 }), NULL, NULL));
  AssayScene *scene = lay_out (chart, 900, 600);
  const AssayMark *band = find_marks (scene, ASSAY_MARK_BAND, INSTRUCTIONS_INK)->pdata[0];

  assert_shows (scene, "PAPI_TOT_INS per s");
  assert_shows (scene, "mean 200 M · max 200 M");
  for (guint i = 0; i < band->n_columns; i++)
    assert_close (height_at (band, i), height_at (band, 0));
}

static void
a_selection_ends_on_uneven_samples (void)
{
  TraceRecipe recipe = { .jitter = 0.5, .interval = 1e4 };
  AssayView *view = make_trace ("a", recipe, { 30, 200, 2, 400 });
  const double *edges =
      assay_series_get_axis (assay_trial_get_series (assay_view_get_trial (view))->pdata[0])->edges;
  AssayChart *chart = hold (assay_strip_chart_new (view, NULL, NULL));

  assay_chart_set_selection (chart, (AssaySpan){ edges[7] + 900, edges[19] - 900 });
  assert_close (assay_strip_chart_get_selected_time (ASSAY_STRIP_CHART (chart), 0).from, edges[7]);
  assert_close (assay_strip_chart_get_selected_time (ASSAY_STRIP_CHART (chart), 0).to, edges[19]);
}

/* Both do 60 M instructions and then 90 M, for which B takes a third of the time. */
static AssayChart *
new_pair (gboolean by_work)
{
  TraceRecipe exact = { 0 };
  AssayView *a = make_trace ("a", exact, { 300, 200, 2, 400 }, { 900, 100, 5, 400 });
  AssayView *b = make_trace ("b", exact, { 300, 200, 2, 400 }, { 300, 300, 1, 400 });
  g_autoptr (AssayPhasePairs) phases = assay_strip_chart_find_phases (a, b);

  return hold (assay_strip_chart_new_full (a, b, NULL, phases, by_work));
}

static void
phases_are_shaded_where_each_side_has_them (void)
{
  AssayScene *scene = lay_out (new_pair (FALSE), 1200, 600);

  g_assert_cmpuint (scene->hotspots->len, ==, 4);
  for (guint side = 0; side < 2; side++)
    {
      const AssayBox *plot = &g_array_index (scene->plots, AssayBox, side);
      const AssayHotspot *second = &g_array_index (scene->hotspots, AssayHotspot, 2 * side + 1);

      g_assert_cmpfloat_with_epsilon (second->box.x, plot->x + plot->width / 4, 1);
      g_assert_cmpfloat_with_epsilon (second->box.width, plot->width * (side == 0 ? 0.75 : 0.25),
                                      2);
      assert_contains (second->tooltip, "Phase 2\nStart: 300 ms\n");
    }
}

static void
by_work_the_lead_grows_where_b_is_faster (void)
{
  AssayChart *chart = new_pair (TRUE);
  AssayScene *scene = lay_out (chart, 900, 700);
  const AssayMark *lead = find_marks (scene, ASSAY_MARK_CURVE, ASSAY_INK_TEXT)->pdata[0];
  g_autoptr (AssayScene) overlay =
      assay_chart_point (chart, scene, lead->box.x + 0.2 * lead->box.width, 0);
  double top = height_at (lead, 0), bottom = height_at (lead, lead->n_columns - 1);

  assert_shows (scene, "Instructions executed so far");
  assert_shows (scene, "B is 600 ms ahead when both have ended");
  assert_shows (overlay, "B is level");
  assert_contains (overlay->readings->str,
                   "\nB is level\nPAPI_TOT_INS per ms: A 200000 · B 200000\n");
  assert_close (height_at (lead, lead->n_columns * 39 / 100), top);
  g_assert_cmpfloat (bottom, <, top - 30);
  g_assert_cmpfloat_with_epsilon (height_at (lead, lead->n_columns * 7 / 10), (top + bottom) / 2,
                                  1);

  assay_chart_set_selection (chart, (AssaySpan){ 60e6, 120e6 });
  assert_span (assay_strip_chart_get_selected_time (ASSAY_STRIP_CHART (chart), 0), 300, 900);
  assert_span (assay_strip_chart_get_selected_time (ASSAY_STRIP_CHART (chart), 1), 300, 500);
}

static const char *
texts_by_work (AssayView *a, AssayView *b)
{
  return texts_of (lay_out (hold (assay_strip_chart_new_full (a, b, NULL, NULL, TRUE)), 900, 700));
}

static void
by_work_an_idle_end_is_no_lag (void)
{
  TraceRecipe exact = { 0 };
  AssayView *a = make_trace ("a", exact, { 300, 200, 2, 400 }, { 500, 1, 2, 400 });
  AssayView *fewer = make_trace ("fewer", exact, { 300, 196, 2, 400 }, { 500, 1, 2, 400 });
  AssayView *half = make_trace ("half", exact, { 300, 100, 2, 400 });

  assert_contains (texts_by_work (a, fewer), "B is level when both have ended");
  assert_contains (texts_by_work (fewer, a), "B is level when both have ended");
  assert_contains (texts_by_work (a, half), "B is 150 ms behind after 30.0 M, where B ends");
  assert_contains (texts_by_work (half, a), "B is 150 ms ahead after 30.0 M, where A ends");
}

static void
cpu_use_stands_for_the_task_clock (void)
{
  AssayView *view =
      hold (assay_view_of_counters (load_view (sample_path ("recorded-word-count.assay"))));
  const char *usual = texts_of (
      lay_out (hold (assay_strip_request_draw (&(AssayStripRequest){ view }, NULL)), 900, 600));
  const AssayStripRequest asked = { view, .series = (const char *[]){ "perf::TASK-CLOCK", NULL } };

  assert_contains (usual, "CPU use");
  assert_lacks (usual, "Task clock");
  assert_lacks (texts_of (lay_out (hold (assay_strip_chart_new (view, NULL, NULL)), 900, 600)),
                "Task clock");
  assert_contains (texts_of (lay_out (hold (assay_strip_request_draw (&asked, NULL)), 900, 600)),
                   "Task clock");
}

static void
the_legend_draws_a_selection_with_its_edges (void)
{
  AssayChart *chart = new_chart ();
  const AssayScene *scene;
  const GPtrArray *boxes;
  guint n_edges = 0;

  assay_chart_set_selection (chart, (AssaySpan){ 100 * MILLISECOND, 200 * MILLISECOND });
  scene = lay_out (chart, 900, 600);
  boxes = find_marks (scene, ASSAY_MARK_BOX, ASSAY_INK_TEXT);
  for (guint i = 0; i < boxes->len; i++)
    {
      const AssayBox *box = &((const AssayMark *) boxes->pdata[i])->box;

      n_edges += box->width == 1 && box->y < g_array_index (scene->plots, AssayBox, 0).y;
    }
  g_assert_cmpuint (n_edges, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_spike_stays_visible_at_every_zoom);
  ADD_TEST (both_traces_share_their_scales);
  ADD_TEST (a_sample_without_ticks_is_a_gap);
  ADD_TEST (hidden_series_have_no_strip);
  ADD_TEST (the_crosshair_gives_the_time_and_each_value);
  ADD_TEST (zooming_keeps_the_fixed_point_in_place);
  ADD_TEST (zooming_stops_at_eight_samples_and_at_the_whole);
  ADD_TEST (panning_stops_at_the_ends_and_keeps_the_width);
  ADD_TEST (a_selection_is_ordered_rounded_and_cut_to_the_trace);
  ADD_TEST (uneven_intervals_make_no_spike);
  ADD_TEST (a_selection_ends_on_uneven_samples);
  ADD_TEST (phases_are_shaded_where_each_side_has_them);
  ADD_TEST (by_work_the_lead_grows_where_b_is_faster);
  ADD_TEST (by_work_an_idle_end_is_no_lag);
  ADD_TEST (cpu_use_stands_for_the_task_clock);
  ADD_TEST (the_legend_draws_a_selection_with_its_edges);
  return g_test_run ();
}
