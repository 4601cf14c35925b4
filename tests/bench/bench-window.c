/* Times the window, from each step until its result has been drawn.
 * Usage: SMALL_PROFILE MANY_EVENTS MANY_THREADS [LARGE_FILE...] */

#include <unistd.h>

#include "assay-application.h"
#include "assay-job.h"
#include "assay-widgets.h"
#include "assay-window-opening.h"
#include "driver.h"
#include "stopwatch.h"

#define START_VARIABLE "BENCH_START"
#define N_STARTS 5

static char **paths;

static void
wait_for_result (void)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  gint64 frame;

  do
    {
      wait_until (assay_job_count_running () == 0);
      frame = gdk_frame_clock_get_frame_counter (clock);
      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
      wait_until (gdk_frame_clock_get_frame_counter (clock) > frame);
    }
  while (assay_job_count_running () > 0);
  gdk_display_sync (gdk_display_get_default ());
}

static void
report (const char *title, gint64 start)
{
  wait_for_result ();
  g_print ("%-40s%6.0f ms\n", title, milliseconds_since (start));
}

/* In a process of its own, which was started at @start. */
static int
time_start (gint64 start, const char *path)
{
  GApplication *application = G_APPLICATION (assay_application_new ());
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_application_register (application, NULL, NULL);
  g_application_open (application, &file, 1, "");
  window = ASSAY_WINDOW (gtk_application_get_active_window (GTK_APPLICATION (application)));
  wait_until (g_str_equal (assay_window_get_page (window), "overview"));
  report ("start to first answer", start);
  return 0;
}

static void
start_processes (char **argv)
{
  for (guint i = 0; i < N_STARTS; i++)
    {
      g_autofree char *now = g_strdup_printf ("%" G_GINT64_FORMAT, g_get_monotonic_time ());
      g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), START_VARIABLE, now, TRUE);

      g_assert_true (g_spawn_sync (NULL, argv, environment, 0, NULL, NULL, NULL, NULL, NULL, NULL));
    }
}

static void
time_sorting (const char *title, guint position)
{
  GtkColumnView *view = find_widget (find_widget (window, "table"), "columns");
  g_autoptr (GtkColumnViewColumn) column =
      g_list_model_get_item (gtk_column_view_get_columns (view), position);
  gint64 start = g_get_monotonic_time ();

  gtk_column_view_sort_by_column (view, column, GTK_SORT_ASCENDING);
  report (title, start);
}

static void
many_events (void)
{
  GtkSpinButton *limit;
  gint64 start;

  open_path (paths[2]);
  limit = find_widget (window, "limit");
  start = g_get_monotonic_time ();
  gtk_spin_button_set_value (limit, 0);
  report ("100,000 events: list all", start);
  g_assert_cmpuint (assay_table_get_n_rows (shown_table ()), ==, 100000);
  time_sorting ("100,000 events: sort by a number", 4);
  time_sorting ("100,000 events: sort by name", 0);

  start = g_get_monotonic_time ();
  gtk_editable_set_text (find_widget (find_widget (window, "bar"), "search"), "kernel_12");
  wait_until (assay_table_get_n_rows (shown_table ()) < 100000);
  report ("100,000 events: search", start);
}

static void
many_threads (void)
{
  gint64 start;

  open_path (paths[3]);
  start = g_get_monotonic_time ();
  gtk_drop_down_set_selected (find_widget (window, "statistic"), ASSAY_STATISTIC_STDDEV);
  report ("16,384 threads: change the statistic", start);
  start = g_get_monotonic_time ();
  g_action_group_activate_action (G_ACTION_GROUP (window), "show-metric",
                                  g_variant_new_string ("TIME / calls"));
  report ("16,384 threads: change the metric", start);
}

static double
get_resident_mebibytes (void)
{
  g_autofree char *pages = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/statm", &pages, NULL, NULL));
  return g_ascii_strtod (strchr (pages, ' '), NULL) * (double) sysconf (_SC_PAGESIZE) / (1 << 20);
}

static void
closing (void)
{
  for (guint i = 2; paths[i] != NULL; i++)
    {
      g_autofree char *name = g_path_get_basename (paths[i]);
      double before = get_resident_mebibytes (), open;

      open_path (paths[i]);
      if (find_dialog ("Processor Speed") != NULL)
        answer_dialog ("Processor Speed", "key 4 3 4 Return");
      open = get_resident_mebibytes ();
      activate ("close-trial", NULL);
      g_print ("%-12s %4.0f MiB before, %4.0f open, %4.0f closed\n", name, before, open,
               get_resident_mebibytes ());
    }
}

/* Each has the name of all the others, which is the most work for the sidebar. */
static void
time_trials (guint count)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  const GString *bytes = read_bytes (paths[1]);
  gint64 start;

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (
        files, g_file_new_for_path (scratch_write_bytes (hold_printf ("%u/run.ppk", i), bytes)));
  start = g_get_monotonic_time ();
  assay_window_open_files (window, (GFile **) files->pdata, count);
  report (hold_printf ("%u trials: open", count), start);
  start = g_get_monotonic_time ();
  g_action_group_activate_action (G_ACTION_GROUP (window), "close-all", NULL);
  report (hold_printf ("%u trials: close all", count), start);
}

static void
many_trials (void)
{
  time_trials (10);
  time_trials (100);
  time_trials (400);
}

int
main (int argc, char **argv)
{
  if (argc < 4)
    return 2;
  if (g_getenv (START_VARIABLE) != NULL)
    return time_start (g_ascii_strtoll (g_getenv (START_VARIABLE), NULL, 10), argv[1]);

  start_processes (argv);
  paths = g_strdupv (argv);
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (closing);
  ADD_WINDOW_TEST (many_events);
  ADD_WINDOW_TEST (many_threads);
  ADD_WINDOW_TEST (many_trials);
  return g_test_run ();
}
