/* Times the window from the start of its process to a trial's overview. Usage: FILE */

#include "assay-application.h"
#include "assay-chart-view.h"
#include "assay-job.h"
#include "assay-sorting.h"
#include "driver.h"
#include "stopwatch.h"

#define N_STARTS 5
#define TARGET_MILLISECONDS 2000

static void
wait_for_frame (void)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  wait_until (gdk_frame_clock_get_frame_counter (clock) > frame);
  gdk_display_sync (gdk_display_get_default ());
}

static gboolean
is_usable (void)
{
  AssayChartView *chart = find_widget (window, "chart");
  GtkLabel *headline = find_widget (window, "headline");

  return chart != NULL && assay_chart_view_get_chart (chart) != NULL && headline != NULL
         && *gtk_label_get_text (headline) != '\0';
}

/* In a process of its own. Prints when the figures and the chart are drawn, and when all else is.
 */
static int
time_overview (const char *path, gint64 start)
{
  GApplication *application = G_APPLICATION (assay_application_new ());
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_application_register (application, NULL, NULL);
  g_application_open (application, &file, 1, "");
  window = ASSAY_WINDOW (gtk_application_get_active_window (GTK_APPLICATION (application)));
  wait_until (g_str_equal (assay_window_get_page (window), "overview"));
  wait_until (is_usable ());
  wait_for_frame ();
  g_print ("%.0f ", milliseconds_since (start));
  wait_until (assay_job_count_running () == 0);
  wait_for_frame ();
  g_print ("%.0f\n", milliseconds_since (start));
  return 0;
}

int
main (int argc, char **argv)
{
  double usable[N_STARTS], whole[N_STARTS];

  if (argc != 2)
    return argc == 3 ? time_overview (argv[1], g_ascii_strtoll (argv[2], NULL, 10)) : 2;
  for (guint i = 0; i < N_STARTS; i++)
    {
      g_autofree char *now = g_strdup_printf ("%" G_GINT64_FORMAT, g_get_monotonic_time ());
      g_autofree char *output = NULL;
      char *rest;
      int status;

      g_assert_true (g_spawn_sync (NULL, (char *[]){ argv[0], argv[1], now, NULL }, NULL, 0, NULL,
                                   NULL, &output, NULL, &status, NULL));
      g_assert_true (g_spawn_check_wait_status (status, NULL));
      usable[i] = g_ascii_strtod (output, &rest);
      whole[i] = g_ascii_strtod (rest, NULL);
    }
  assay_sort_numbers (usable, N_STARTS);
  assay_sort_numbers (whole, N_STARTS);
  g_print ("headline, figures and chart %6.0f ms (at most %d)\n", usable[N_STARTS / 2],
           TARGET_MILLISECONDS);
  g_print ("with the findings           %6.0f ms\n", whole[N_STARTS / 2]);
  return usable[N_STARTS / 2] > TARGET_MILLISECONDS;
}
