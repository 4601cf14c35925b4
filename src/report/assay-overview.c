#include "assay-overview.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-bar-chart.h"
#include "assay-inventory.h"
#include "assay-series-list.h"
#include "assay-series-tables.h"
#include "assay-strip-chart.h"
#include "assay-text.h"
#include "assay-workload.h"

static void
clear_figure (gpointer figure)
{
  g_free (((AssayFigure *) figure)->value);
  g_free (((AssayFigure *) figure)->caption);
}

static GArray *
new_figures (void)
{
  GArray *figures = g_array_new (FALSE, FALSE, sizeof (AssayFigure));

  g_array_set_clear_func (figures, clear_figure);
  return figures;
}

static void
add_figure (GArray *figures, AssayUnit unit, double value, const char *caption,
            AssayEvidencePage page, const char *meaning)
{
  if (isfinite (value))
    g_array_append_vals (figures,
                         &(AssayFigure){ assay_unit_format (unit, value),
                                         assay_text_printable (caption), page, meaning, unit,
                                         value },
                         1);
}

static void
add_profile_sizes (GArray *figures, AssayView *view, const AssayProfile *profile)
{
  g_autoptr (AssayMetric) time = assay_metric_find (view, NULL, NULL);
  g_auto (AssayTeam) team = assay_view_get_team (view);
  guint n_events = assay_profile_count_routines (profile), n_all = profile->threads->len;
  guint n_threads = team.n_cpu,
        n_ranks = team.n_mains > 1 && !assay_view_is_summed (view) ? team.n_mains : 0;
  g_autofree char *of_all =
      assay_text_format (assay_ngettext ("of %'u thread", "of %'u threads", n_all), n_all);

  if (assay_metric_adds_up (time) && !profile->has_unknown_nesting)
    add_figure (figures, time->program->unit, assay_view_measure_run_time (view, time),
                time->program->unit == ASSAY_UNIT_MICROSECONDS ? _ ("run time") : time->name,
                ASSAY_EVIDENCE_EVENTS, NULL);
  if (assay_view_has_thread_selection (view))
    add_figure (figures, ASSAY_UNIT_COUNT, assay_view_get_n_threads (view), of_all,
                ASSAY_EVIDENCE_THREADS, NULL);
  else if (n_ranks == n_threads)
    add_figure (figures, ASSAY_UNIT_COUNT, n_ranks, assay_ngettext ("rank", "ranks", n_ranks),
                ASSAY_EVIDENCE_THREADS, NULL);
  else if (!assay_view_merges_threads (view))
    add_figure (figures, ASSAY_UNIT_COUNT, n_threads,
                assay_ngettext ("thread", "threads", n_threads), ASSAY_EVIDENCE_THREADS, NULL);
  add_figure (figures, ASSAY_UNIT_COUNT, n_events, assay_ngettext ("event", "events", n_events),
              ASSAY_EVIDENCE_EVENTS, NULL);
}

static void
add_sampled_sizes (GArray *figures, AssayView *view)
{
  g_autoptr (AssayRanking) ranking = assay_ranking_new (view, &(AssayQuery){ 0 }, NULL);
  double from, to, sum = 0, n_samples = 0;
  AssayUnit unit;

  if (ranking == NULL)
    return;
  for (guint i = 0; i < ranking->events->len; i++)
    {
      guint index = g_array_index (ranking->events, guint, i);
      const AssayEvent *event = assay_profile_event (ranking->profile, index);
      const double *totals = ranking->figures[index].total;

      if (ranking->team.n_cpu > 0 && event->function->is_on_device)
        continue;
      if (!assay_event_is_idle_task (event))
        sum += totals[ASSAY_MEASURE_EXCLUSIVE];
      n_samples += totals[ASSAY_MEASURE_CALLS];
    }
  unit = ranking->metric->program->unit;
  assay_view_get_time_range (view, &from, &to);
  if (!assay_trial_is_untimed (assay_view_get_trial (view)))
    add_figure (figures, ASSAY_UNIT_MICROSECONDS, to - from, _ ("run time"),
                ASSAY_EVIDENCE_COUNTERS, NULL);
  add_figure (figures, unit, sum,
              unit != ASSAY_UNIT_MICROSECONDS || ranking->team.n_cpu == 0 ? ranking->metric->name
              : assay_trial_has_cpu_samples (assay_view_get_trial (view)) ? _ ("CPU time")
                                                                          : _ ("recorded time"),
              ASSAY_EVIDENCE_EVENTS, _ ("The sum over the threads"));
  add_figure (figures, ASSAY_UNIT_COUNT, n_samples,
              assay_ngettext ("sample", "samples", (gulong) fmax (n_samples, 0)),
              ASSAY_EVIDENCE_EVENTS, NULL);
}

static void
add_trace_sizes (GArray *figures, AssayView *view)
{
  g_autoptr (AssayTable) series = assay_summarise_series (view, NULL);
  double from, to, n_samples;

  if (series == NULL)
    return;
  n_samples = assay_table_get_number (series, 0, assay_table_find_column (series, "samples"));
  assay_view_get_time_range (view, &from, &to);
  if (assay_trace_has_length (assay_view_get_trial (view)))
    add_figure (figures, ASSAY_UNIT_MICROSECONDS, to - from, _ ("run time"),
                ASSAY_EVIDENCE_COUNTERS, NULL);
  if (!assay_trace_is_total (assay_view_get_trial (view)))
    add_figure (figures, ASSAY_UNIT_COUNT, n_samples,
                assay_ngettext ("sample", "samples", (gulong) n_samples), ASSAY_EVIDENCE_COUNTERS,
                NULL);
  for (gsize row = 0; row < assay_table_get_n_rows (series); row++)
    {
      const char *id =
          assay_table_get_text (series, row, assay_table_find_column (series, "series"));
      gboolean is_running = g_str_equal (id, ASSAY_SERIES_RUNNING_MIPS);

      if (is_running || g_str_equal (id, ASSAY_SERIES_WALL_MIPS))
        add_figure (
            figures, ASSAY_UNIT_MIPS,
            assay_table_get_number (series, row, assay_table_find_column (series, "mean")),
            is_running ? _ ("running MIPS") : _ ("wall MIPS"), ASSAY_EVIDENCE_COUNTERS,
            is_running
                ? _ ("Millions of instructions per second that the processor ran")
                : _ ("Millions of instructions per second of the trace, idle time included"));
    }
}

GArray *
assay_overview_list_sizes (AssayView *view)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  GArray *figures = new_figures ();

  if (assay_trial_is_sampled (assay_view_get_trial (view)))
    add_sampled_sizes (figures, view);
  else if (profile != NULL)
    add_profile_sizes (figures, view, profile);
  else
    add_trace_sizes (figures, view);
  return figures;
}

static char *
format_efficiency (AssayUnit unit, double value)
{
  return g_strdup_printf ("%.2f", value);
}

GArray *
assay_overview_list_efficiencies (AssayView *view)
{
  g_autoptr (AssayWorkload) workload = assay_view_get_n_threads (view) > 1
                                               && assay_view_count_threads (view) > 1
                                               && !assay_view_is_summed (view)
                                           ? assay_workload_new (view, NULL, NULL)
                                           : NULL;
  AssayEfficiencies pop = workload != NULL ? assay_workload_get_efficiencies (workload, FALSE)
                                           : (AssayEfficiencies){ NAN, NAN, NAN };
  const double values[] = { pop.load_balance, pop.communication, pop.parallel };
  const char *const captions[] = { _ ("load balance"), _ ("comm. efficiency"),
                                   _ ("parallel efficiency") };
  const char *const meanings[] = {
    _ ("Mean computation over that of the busiest thread. 1 is perfect"),
    _ ("Communication efficiency: the busiest thread’s computation over the run time"),
    _ ("Parallel efficiency: the product of the other two"),
  };
  GArray *figures = new_figures ();

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    if (isfinite (values[i]))
      g_array_append_vals (figures,
                           &(AssayFigure){ format_efficiency (ASSAY_UNIT_PLAIN, values[i]),
                                           g_strdup (captions[i]), ASSAY_EVIDENCE_THREADS,
                                           meanings[i], ASSAY_UNIT_PLAIN, values[i] },
                           1);
  return figures;
}

/* Over the runs that have the figure. */
static double
average_figure (const AssayFigure *figure, const GPtrArray *runs)
{
  double sum = 0;
  guint count = 0;

  for (guint run = 0; run < runs->len; run++)
    {
      const GArray *figures = runs->pdata[run];

      for (guint i = 0; i < figures->len; i++)
        if (g_str_equal (g_array_index (figures, AssayFigure, i).caption, figure->caption))
          {
            sum += g_array_index (figures, AssayFigure, i).number;
            count++;
          }
    }
  return figure->unit == ASSAY_UNIT_COUNT && count > 1 ? round (sum / count) : sum / count;
}

static void
add_means (GArray *means, AssayView *view, GArray *(*list) (AssayView *view),
           char *(*format) (AssayUnit unit, double value))
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < assay_view_get_n_runs (view); i++)
    {
      g_autoptr (AssayView) run = assay_view_of_run (view, i);

      g_ptr_array_add (runs, list (run));
    }
  for (guint i = 0; i < ((GArray *) runs->pdata[0])->len; i++)
    {
      AssayFigure mean = g_array_index ((GArray *) runs->pdata[0], AssayFigure, i);

      mean.number = average_figure (&mean, runs);
      mean.value = format (mean.unit, mean.number);
      mean.caption = g_strdup (mean.caption);
      g_array_append_val (means, mean);
    }
}

GArray *
assay_overview_list_means (AssayView *view)
{
  GArray *means = new_figures ();

  add_means (means, view, assay_overview_list_sizes, assay_unit_format);
  add_means (means, view, assay_overview_list_efficiencies, format_efficiency);
  return means;
}

static AssayChart *
chart_trace (AssayView *view, GError **error)
{
  g_autoptr (GArray) pairs = assay_series_list_pairs (view, NULL);
  g_autofree gboolean *hidden = g_new (gboolean, pairs->len);

  if (!assay_view_check_series (view, error))
    return NULL;
  for (guint i = 0; i < pairs->len; i++)
    {
      const AssaySeriesInfo *info =
          assay_series_pair_get_info (&g_array_index (pairs, AssaySeriesPair, i));

      hidden[i] =
          info->is_formula
          || (assay_trace_has_mips (assay_view_get_trial (view)) && info->unit != ASSAY_UNIT_MIPS);
    }
  assay_series_list_prepare (view);
  assay_series_prepare_shown_pairs (view, NULL);
  return assay_strip_chart_new (view, NULL, hidden);
}

AssayChart *
assay_overview_make_chart (AssayView *view, GError **error)
{
  g_autoptr (AssayRanking) ranking = NULL;

  if (assay_view_get_profile (view, NULL) == NULL)
    return chart_trace (view, error);
  ranking = assay_ranking_new (view, &(AssayQuery){ 0 }, error);
  return ranking != NULL ? assay_bar_chart_new_leaders (ranking) : NULL;
}
