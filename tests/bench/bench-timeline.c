/* Times a frame of the timeline of the trace that is its argument, at every zoom, with any
 * waits and their critical path. */

#include "assay-load.h"
#include "assay-scene-paint.h"
#include "assay-timeline-chart.h"
#include "stopwatch.h"

#define WIDTH 1600
#define HEIGHT 900
#define N_FRAMES 20

static double
time_frames (AssayChart *chart, cairo_t *cr, gboolean with_stacks)
{
  gint64 start;

  assay_timeline_chart_expand (ASSAY_TIMELINE_CHART (chart), -1, with_stacks);
  start = g_get_monotonic_time ();
  for (guint i = 0; i < N_FRAMES; i++)
    {
      g_autoptr (AssayScene) scene =
          assay_chart_lay_out (chart, &(AssayCanvas){ WIDTH, HEIGHT, .is_screen = TRUE });

      assay_scene_paint (scene, cr);
    }
  return milliseconds_since (start) / N_FRAMES;
}

static void
time_zooms (AssayChart *chart)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);

  /* The first frames load the fonts. */
  time_frames (chart, cr, FALSE);
  for (guint zoom = 1; zoom <= 1000000; zoom *= 10)
    {
      double plain = time_frames (chart, cr, FALSE);

      g_print ("zoom %7u: %5.1f ms a frame, %5.1f with call stacks\n", zoom, plain,
               time_frames (chart, cr, TRUE));
      assay_chart_zoom (chart, 10, 0.618 * assay_chart_get_shape (chart)->extent.to);
    }
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AssayTrial) trial = argc == 2 ? assay_load (argv[1], NULL, NULL, &error) : NULL;
  g_autoptr (AssayView) view = trial != NULL ? assay_view_new (trial) : NULL;
  gint64 start = g_get_monotonic_time ();
  g_autoptr (AssayChart) chart =
      view != NULL ? assay_timeline_chart_new (
          view, NULL, &(AssayTimelineOptions){ .by_event = TRUE, .shows_path = TRUE }, &error)
                   : NULL;
  g_autoptr (AssayView) range = NULL;

  if (chart == NULL)
    {
      g_printerr ("%s\n", error != NULL ? error->message : "Usage: bench-timeline TRACE");
      return 1;
    }
  g_print ("first chart, with finding the waits: %.0f ms\n", milliseconds_since (start));
  start = g_get_monotonic_time ();
  g_object_unref (assay_timeline_chart_new (view, NULL, &(AssayTimelineOptions){ 0 }, NULL));
  g_print ("new colours or search: %.0f ms\n", milliseconds_since (start));
  range = assay_view_with_time_range (view, 0, assay_chart_get_shape (chart)->extent.to / 2);
  start = g_get_monotonic_time ();
  g_object_unref (assay_view_cut (range, NULL));
  g_print ("profile of the first half: %.0f ms\n", milliseconds_since (start));
  time_zooms (chart);
  return 0;
}
