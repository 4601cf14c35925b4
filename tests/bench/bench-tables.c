/* Times what the core does when the user changes a ranking. Usage: MANY_EVENTS MANY_THREADS */

#include "assay-load.h"
#include "assay-ranking.h"
#include "stopwatch.h"

static AssayView *
load (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AssayTrial) trial = assay_load (path, NULL, NULL, &error);

  g_assert_no_error (error);
  return assay_view_new (trial);
}

static AssayTable *
time_ranking (const char *title, AssayView *view, AssayQuery query)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (AssayRanking) ranking = assay_ranking_new (view, &query, NULL);
  AssayTable *table = assay_ranking_to_table (ranking);

  g_print ("  %-28s%6.1f ms\n", title, milliseconds_since (start));
  return table;
}

static void
time_sorting (const char *title, AssayTable *table, const char *column)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (GArray) rows = assay_table_select_rows (table, NULL);

  assay_table_sort_rows (table, rows, assay_table_find_column (table, column), FALSE);
  g_print ("  %-28s%6.1f ms\n", title, milliseconds_since (start));
}

int
main (int argc, char **argv)
{
  g_autoptr (AssayView) events = argc == 3 ? load (argv[1]) : NULL;
  g_autoptr (AssayView) threads = argc == 3 ? load (argv[2]) : NULL;
  g_autoptr (AssayTable) all = NULL;
  char formula[] = "TIME / calls", part[] = "kernel_12";

  if (events == NULL)
    return 2;
  g_print ("100,000 events\n");
  g_object_unref (time_ranking ("list all, the first time", events, (AssayQuery){ 0 }));
  all = time_ranking ("rank all by calls", events, (AssayQuery){ .by = ASSAY_MEASURE_CALLS });
  g_object_unref (time_ranking ("search", events, (AssayQuery){ .match = part }));
  time_sorting ("sort by a number", all, "exclusive");
  time_sorting ("sort by name", all, "event");

  g_print ("16,384 threads\n");
  g_object_unref (time_ranking ("mean", threads, (AssayQuery){ 0 }));
  g_object_unref (time_ranking ("max", threads, (AssayQuery){ .statistic = ASSAY_STATISTIC_MAX }));
  g_object_unref (
      time_ranking ("stddev", threads, (AssayQuery){ .statistic = ASSAY_STATISTIC_STDDEV }));
  g_object_unref (time_ranking ("mean of a formula", threads, (AssayQuery){ .metric = formula }));
  g_object_unref (time_ranking ("stddev of a formula", threads,
                                (AssayQuery){ formula, .statistic = ASSAY_STATISTIC_STDDEV }));
  return 0;
}
