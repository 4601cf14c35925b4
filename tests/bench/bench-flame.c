/* Times a frame of the flame graph of 200,000 synthetic stacks, 100 deep, at every zoom. */

#include "assay-counter.h"
#include "assay-flame-chart.h"
#include "assay-meaning.h"
#include "assay-sampled-run.h"
#include "assay-scene-paint.h"

#define N_STACKS 200000
#define DEPTH 100
#define N_FUNCTIONS 20000
#define WIDTH 1600
#define HEIGHT 900
#define N_FRAMES 20

/* One of three, the first most often. */
static guint32
choose_callee (GRand *random, guint32 caller)
{
  double draw = g_rand_double (random);

  return (caller * 7919 + (draw < 0.8 ? 1 : draw < 0.95 ? 613 : 4001)) % N_FUNCTIONS;
}

/* Each stack keeps the start of the one before, and mostly a long one. */
static void
add_samples (AssaySampleSink *sink, guint metric)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint32 thread = sink->add_thread (sink, 1, 1, NULL);
  guint32 stacks[DEPTH + 1] = { 0 }, functions[DEPTH + 1] = { 0 };

  for (guint i = 0; i < N_FUNCTIONS; i++)
    {
      g_autofree char *name = g_strdup_printf ("space%u::Class%u::method%u", i % 97, i % 1009, i);
      g_autofree char *module = g_strdup_printf ("lib%u.so", i % 7);

      sink->add_frame (sink, &(AssayFrame){ name, module }, NULL);
    }
  for (guint i = 0; i < N_STACKS; i++)
    {
      guint n_kept = i == 0 ? 0 : DEPTH - 3;

      while (n_kept > 1 && g_rand_double (random) < (n_kept > DEPTH - 20 ? 0.8 : 0.93))
        n_kept--;
      for (guint depth = n_kept + 1; depth <= DEPTH; depth++)
        {
          functions[depth] = depth > 1 ? choose_callee (random, functions[depth - 1]) : 0;
          stacks[depth] = sink->add_stack (sink, stacks[depth - 1], functions[depth], NULL);
        }
      sink->add_sample (sink, thread, 1000.0 * (i + 1), metric, 1000, stacks[DEPTH], NULL);
    }
}

static AssayChart *
make_chart (void)
{
  g_autoptr (AssayTrial) trial = assay_trial_new ("perf-data");
  AssayLoad load = { "synthetic", .trial = trial };
  g_autoptr (AssaySampledRun) run = assay_sampled_run_new (&load);
  g_autoptr (AssayView) view = NULL;
  g_autoptr (AssayCallTree) tree = NULL;

  add_samples (assay_sampled_run_get_sink (run),
               assay_sampled_run_add_metric (run, ASSAY_COUNTER_TIME, NULL));
  assay_sampled_run_finish (run, 0, NULL);
  assay_trial_set_origin (trial, "synthetic", "synthetic");
  assay_trial_interpret (trial);
  view = assay_view_new (trial);
  tree = assay_call_tree_new (view, NULL, &(AssayCallTreeOptions){ 0 }, NULL);
  g_print ("%u nodes\n", tree->nodes->len);
  return assay_flame_chart_new (tree);
}

/* As in a drag, no frame is quite the one before. */
static double
time_frames (AssayChart *chart, cairo_t *cr)
{
  gint64 start = g_get_monotonic_time ();

  for (guint i = 0; i < N_FRAMES; i++)
    {
      g_autoptr (AssayScene) scene =
          assay_chart_lay_out (chart, &(AssayCanvas){ WIDTH - i, HEIGHT, .is_screen = TRUE });

      assay_scene_paint (scene, cr);
    }
  return (double) (g_get_monotonic_time () - start) / 1000 / N_FRAMES;
}

int
main (void)
{
  g_autoptr (AssayChart) chart = make_chart ();
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);

  /* The first frames load the fonts. */
  time_frames (chart, cr);
  for (guint n_shown = N_STACKS; n_shown >= 20; n_shown /= 10)
    {
      double plain = time_frames (chart, cr);

      assay_flame_chart_search (ASSAY_FLAME_CHART (chart), "method7");
      g_print ("%6u stacks shown: %5.1f ms a frame, %5.1f ms with a search\n", n_shown, plain,
               time_frames (chart, cr));
      assay_flame_chart_search (ASSAY_FLAME_CHART (chart), NULL);
      assay_chart_zoom (chart, 10, 0.4 * N_STACKS * 1000);
    }
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return 0;
}
