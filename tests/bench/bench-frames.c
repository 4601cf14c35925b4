/* Times a frame of a synthetic 10-million-sample trace at every zoom, down to its one spike. */

#include "assay-counter.h"
#include "assay-scene-paint.h"
#include "assay-series-list.h"
#include "assay-strip-chart.h"

#define N_SAMPLES 10000000
#define SPIKE 6180000
#define WIDTH 1600
#define HEIGHT 900
#define N_FRAMES 20

static void
add_noise (AssayTrial *trial, AssayTimeAxis *axis, const char *counter, gint32 typical)
{
  g_autoptr (GRand) noise = g_rand_new_with_seed (typical);
  guint32 *values = g_new (guint32, N_SAMPLES);

  for (gsize i = 0; i < N_SAMPLES; i++)
    values[i] = g_rand_int_range (noise, typical - typical / 10, typical + typical / 10);
  values[SPIKE] *= 2;
  assay_trial_take_series (
      trial, assay_series_new_uint32 (&(AssaySeriesInfo){ counter, counter, counter,
                                                          ASSAY_SERIES_COUNT, ASSAY_UNIT_COUNT },
                                      axis, values));
}

static AssayChart *
make_chart (void)
{
  g_autoptr (AssayTrial) trial = assay_trial_new ("synthetic");
  g_autoptr (AssayTimeAxis) axis = assay_time_axis_new_regular (N_SAMPLES, 0, 1000);
  g_autoptr (AssayView) view = assay_view_new (trial);
  g_autoptr (AssayView) at_speed = assay_view_with_speed (view, 434e6);

  add_noise (trial, axis, "PAPI_L1_DCM", 2000);
  add_noise (trial, axis, ASSAY_COUNTER_INSTRUCTIONS, 180000);
  add_noise (trial, axis, ASSAY_COUNTER_CYCLES, 390000);
  assay_series_list_prepare (at_speed);
  return assay_strip_chart_new (at_speed, NULL, NULL);
}

static double
time_frames (AssayChart *chart, cairo_t *cr)
{
  gint64 start = g_get_monotonic_time ();

  for (guint i = 0; i < N_FRAMES; i++)
    {
      g_autoptr (AssayScene) scene =
          assay_chart_lay_out (chart, &(AssayCanvas){ WIDTH, HEIGHT, .is_screen = TRUE });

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
  for (guint n_shown = N_SAMPLES; n_shown >= 10; n_shown /= 10)
    {
      g_print ("%8u samples shown: %5.1f ms a frame\n", n_shown, time_frames (chart, cr));
      assay_chart_zoom (chart, 10, SPIKE * 1000.0);
    }
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return 0;
}
