#include "assay-statistics.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-memory.h"
#include "assay-parallel.h"
#include "assay-recall.h"

/* For fewer, starting a thread takes longer than it saves. */
#define MIN_PARALLEL_CELLS 100000

/* One event's sums, since a formula applies after means and totals are taken. */
typedef struct
{
  double calls;
  /* How many threads, or processes with devices, have a cell that counts. */
  double n_threads;
  struct
  {
    double exclusive, inclusive;
  } inputs[];
} Sums;

static gboolean
counts (const AssayProfile *profile, gsize cell, gboolean callers_only)
{
  return !callers_only || profile->calls[cell] > 0 || profile->is_call_graph;
}

static gsize
size_of_sums (const AssayMetric *metric)
{
  return sizeof (Sums) + metric->program->n_inputs * sizeof ((Sums *) NULL)->inputs[0];
}

static Sums *
sums_of (const Sums *all, const AssayMetric *metric, guint event)
{
  return (Sums *) ((const char *) all + event * size_of_sums (metric));
}

static void
add_sums (Sums *sums, const AssayProfile *profile, AssayRange cells, const AssayMetric *metric,
          gboolean callers_only)
{
  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      Sums *event = sums_of (sums, metric, profile->cell_event[cell]);

      if (!counts (profile, cell, callers_only))
        continue;
      event->n_threads++;
      event->calls += profile->calls[cell];
      for (guint i = 0; i < metric->program->n_inputs; i++)
        {
          event->inputs[i].exclusive += metric->exclusive[i][cell];
          event->inputs[i].inclusive += metric->inclusive[i][cell];
        }
    }
}

static void
evaluate_sums (double *values, const Sums *sums, const AssayMetric *metric, double divisor)
{
  double exclusive[ASSAY_PROGRAM_MAX_INPUTS], inclusive[ASSAY_PROGRAM_MAX_INPUTS];

  for (guint i = 0; i < metric->program->n_inputs; i++)
    {
      exclusive[i] = sums->inputs[i].exclusive / divisor;
      inclusive[i] = sums->inputs[i].inclusive / divisor;
    }
  values[ASSAY_MEASURE_EXCLUSIVE] = assay_program_run (metric->program, exclusive);
  values[ASSAY_MEASURE_INCLUSIVE] = assay_program_run (metric->program, inclusive);
  values[ASSAY_MEASURE_CALLS] = sums->calls / divisor;
  if (sums->n_threads == 0 && metric->program->uses_power_model)
    values[ASSAY_MEASURE_EXCLUSIVE] = values[ASSAY_MEASURE_INCLUSIVE] =
        assay_metric_evaluate_cell (metric, ASSAY_NO_CELL, FALSE);
}

static double
spread_get (const AssaySpread *spread, AssayStatistic statistic)
{
  if (spread->count == 0 || !isfinite (spread->mean))
    return NAN;
  if (statistic == ASSAY_STATISTIC_STDDEV)
    return assay_spread_get_stddev (spread);
  return statistic == ASSAY_STATISTIC_MIN ? spread->min : spread->max;
}

typedef struct
{
  const AssayProfile *profile;
  const GArray *threads;
  const AssayMetric *metric;
  gboolean callers_only;
  /* For each measure, one for each event. */
  AssaySpread *spreads;
} Spreading;

/* Returns the values of a block of cells, in @room unless they are stored. */
static const double *
measure_block (AssayMeasure measure, const AssayMetric *metric, const AssayProfile *profile,
               AssayRange block, double *room)
{
  const double *const *columns =
      measure == ASSAY_MEASURE_INCLUSIVE ? metric->inclusive : metric->exclusive;

  if (measure == ASSAY_MEASURE_CALLS)
    return profile->calls + block.first;
  if (metric->is_stored)
    return columns[0] + block.first;
  assay_program_run_block (metric->program, columns, block.first, block.count, room);
  return room;
}

static void
spread_block (AssaySpread *spreads, const Spreading *self, const AssayProfile *profile,
              AssayMeasure measure, AssayRange block)
{
  double room[ASSAY_PROGRAM_BLOCK_SIZE];
  const double *values = measure_block (measure, self->metric, profile, block, room);

  /* A ratio without a value is skipped; a stored value that is no number spoils the figure. */
  for (gsize i = 0; i < block.count; i++)
    if (counts (profile, block.first + i, self->callers_only)
        && (self->metric->is_stored || !isnan (values[i])))
      assay_spread_add (&spreads[profile->cell_event[block.first + i]], values[i], 1);
}

static gboolean
spread_cells (gsize measure, gpointer data)
{
  const Spreading self = *(Spreading *) data;
  const AssayProfile *profile = self.profile;
  AssaySpread *spreads = self.spreads + measure * profile->events->len;

  memset (spreads, 0, profile->events->len * sizeof (AssaySpread));
  for (guint nth = 0; nth < self.threads->len && !assay_is_cancelled (); nth++)
    {
      AssayRange cells =
          assay_profile_thread (profile, g_array_index (self.threads, guint, nth))->cells;

      for (gsize done = 0; done < cells.count; done += ASSAY_PROGRAM_BLOCK_SIZE)
        spread_block (
            spreads, &self, profile, measure,
            (AssayRange){ cells.first + done, MIN (cells.count - done, ASSAY_PROGRAM_BLOCK_SIZE) });
    }
  return TRUE;
}

static void
move_sums (Sums *to, Sums *from, const AssayMetric *metric)
{
  to->n_threads++;
  to->calls += from->calls;
  for (guint i = 0; i < metric->program->n_inputs; i++)
    {
      to->inputs[i].exclusive += from->inputs[i].exclusive;
      to->inputs[i].inclusive += from->inputs[i].inclusive;
    }
  memset (from, 0, size_of_sums (metric));
}

/* Adds each process's streams as one thread, to @sums or else to @spreads. */
static void
add_devices (Sums *sums, AssaySpread *spreads, const AssayProfile *profile, const GArray *streams,
             const AssayMetric *metric, gboolean callers_only)
{
  g_autofree Sums *own =
      streams->len > 0 ? g_malloc0_n (profile->events->len, size_of_sums (metric)) : NULL;
  g_autofree Sums *dropped = g_malloc0 (size_of_sums (metric));

  for (guint first = 0, end; first < streams->len && !assay_is_cancelled (); first = end)
    {
      end = assay_find_process_end (profile, streams, first);
      for (guint i = first; i < end; i++)
        add_sums (own, profile,
                  assay_profile_thread (profile, g_array_index (streams, guint, i))->cells, metric,
                  callers_only);
      for (guint i = first; i < end; i++)
        {
          AssayRange cells =
              assay_profile_thread (profile, g_array_index (streams, guint, i))->cells;

          for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
            {
              guint event = profile->cell_event[cell];
              double values[ASSAY_N_MEASURES];

              if (sums_of (own, metric, event)->n_threads == 0)
                continue;
              evaluate_sums (values, sums_of (own, metric, event), metric, 1);
              for (gsize measure = 0; spreads != NULL && measure < ASSAY_N_MEASURES; measure++)
                if (metric->is_stored || !isnan (values[measure]))
                  assay_spread_add (&spreads[measure * profile->events->len + event],
                                    values[measure], 1);
              move_sums (sums != NULL ? sums_of (sums, metric, event) : dropped,
                         sums_of (own, metric, event), metric);
            }
        }
    }
}

static double
count_peers (const AssayProfile *profile, const AssayTeam *team, guint event)
{
  return profile->n_devices > 0 && assay_profile_event (profile, event)->function->is_on_device
             ? team->n_processes_with_devices
             : team->n_cpu;
}

/* What a pass over the cells adds up. */
typedef struct
{
  const AssayMetric *metric;
  gboolean callers_only;
} Pass;

static GBytes *
make_spreads (AssayView *view, gpointer data, GError **error)
{
  const Pass *pass = data;
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_auto (AssayTeam) team = assay_view_get_team (view);
  gsize n_threads = team.n_cpu, n_events = profile->events->len;
  AssaySpread *spreads = NULL;

  if (!assay_try_resize (&spreads, ASSAY_N_MEASURES * n_events, sizeof *spreads, error))
    return NULL;
  assay_run_in_parallel (
      ASSAY_N_MEASURES, n_threads * n_events < MIN_PARALLEL_CELLS ? 1 : 0, spread_cells,
      &(Spreading){ profile, team.cpu, pass->metric,
                    pass->callers_only && !assay_trial_is_untimed (assay_view_get_trial (view)),
                    spreads });
  add_devices (NULL, spreads, profile, team.streams, pass->metric, pass->callers_only);
  return g_bytes_new_take (spreads, ASSAY_N_MEASURES * n_events * sizeof *spreads);
}

static gboolean
compute_spread (AssayEventFigures *figures, AssayView *view, const AssayMetric *metric,
                const Sums *sums, AssayStatistic statistic, gboolean callers_only, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_auto (AssayTeam) team = assay_view_get_team (view);
  gsize n_events = profile->events->len;
  g_autoptr (GBytes) kept =
      assay_view_recall (view, callers_only ? "spreads of callers" : "spreads", metric,
                         make_spreads, &(Pass){ metric, callers_only }, error);
  const AssaySpread *spreads;

  if (kept == NULL)
    return FALSE;
  spreads = g_bytes_get_data (kept, NULL);
  for (AssayMeasure measure = 0; measure < ASSAY_N_MEASURES; measure++)
    {
      double absent = assay_measure_cell (measure, metric, profile, ASSAY_NO_CELL);

      for (guint event = 0; event < n_events; event++)
        {
          AssaySpread spread = spreads[measure * n_events + event];
          double n_absent = callers_only ? sums_of (sums, metric, event)->n_threads == 0
                                         : count_peers (profile, &team, event)
                                               - sums_of (sums, metric, event)->n_threads;

          if (n_absent > 0 && !isnan (absent))
            assay_spread_add (&spread, absent, n_absent);
          figures[event].value[measure] = spread_get (&spread, statistic);
        }
    }
  return TRUE;
}

/* A summary has no count of an event's callers, but its total is their mean times that. */
static void
count_stored_callers (Sums *sums, const AssayProfile *profile, const AssayMetric *metric)
{
  for (guint event = 0; event < profile->events->len; event++)
    {
      gsize mean =
          assay_profile_find_cell (profile, &profile->stored[ASSAY_STORED_MEAN_CALLERS], event);

      sums_of (sums, metric, event)->n_threads =
          mean != ASSAY_NO_CELL && profile->calls[mean] > 0
              ? round (sums_of (sums, metric, event)->calls / profile->calls[mean])
              : 0;
    }
}

/* A summary stores the extremes and deviations of its metrics. Those of a formula follow from them
 * only if it is such a multiple. */
static gboolean
is_multiple_of_one_input (const AssayProgram *program)
{
  return program->n_inputs == 1
         && (program->steps->len == 1
             || (program->is_additive && assay_program_run (program, &(double){ 1 }) > 0));
}

static gboolean
read_stored_spread (AssayEventFigures *figures, AssayView *view, const AssayMetric *metric,
                    const Sums *sums, AssayStatistic statistic, gboolean callers_only,
                    GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  const AssayThread *stored =
      &profile->stored[callers_only ? ASSAY_STORED_STDDEV_CALLERS : ASSAY_STORED_STDDEV_ALL];

  if (statistic != ASSAY_STATISTIC_STDDEV)
    stored = &profile->stored[statistic == ASSAY_STATISTIC_MIN ? ASSAY_STORED_MIN_CALLERS
                                                               : ASSAY_STORED_MAX_CALLERS];
  if (!stored->has_data || !is_multiple_of_one_input (metric->program))
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("%s is a summary, and does not hold this statistic of %s"),
                       assay_view_get_name (view), metric->name);

  for (guint event = 0; event < profile->events->len; event++)
    {
      gsize cell = assay_profile_find_cell (profile, stored, event);
      double n =
          callers_only ? sums_of (sums, metric, event)->n_threads : profile->n_summarised_threads;
      double factor = 1;

      if (statistic == ASSAY_STATISTIC_STDDEV)
        factor = n > 1 ? sqrt (n / (n - 1)) : 0;
      else if (statistic == ASSAY_STATISTIC_MIN && sums_of (sums, metric, event)->n_threads < n)
        factor = 0;
      for (AssayMeasure measure = 0; measure < ASSAY_N_MEASURES; measure++)
        {
          double value = assay_measure_cell (measure, metric, profile, cell);

          /* TAU stores -1 as the minimum of values that are all 0. */
          figures[event].value[measure] = value == -1 ? 0 : value * factor;
        }
    }
  return TRUE;
}

static GBytes *
make_sums (AssayView *view, gpointer data, GError **error)
{
  const Pass *pass = data;
  const AssayMetric *metric = pass->metric;
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_auto (AssayTeam) team = assay_view_get_team (view);
  Sums *sums = NULL;

  if (!assay_try_resize (&sums, profile->events->len, size_of_sums (metric), error))
    return NULL;
  memset (sums, 0, profile->events->len * size_of_sums (metric));
  for (guint nth = 0; nth < team.cpu->len && !assay_is_cancelled (); nth++)
    add_sums (sums, profile,
              assay_profile_thread (profile, g_array_index (team.cpu, guint, nth))->cells, metric,
              pass->callers_only);
  add_devices (sums, NULL, profile, team.streams, metric, pass->callers_only);
  if (profile->n_summarised_threads > 0)
    {
      add_sums (sums, profile, profile->stored[ASSAY_STORED_TOTAL].cells, metric,
                pass->callers_only);
      count_stored_callers (sums, profile, metric);
    }
  return g_bytes_new_take (sums, profile->events->len * size_of_sums (metric));
}

static GBytes *
compute_sums (AssayView *view, Pass pass, gboolean needs_callers, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);

  if (profile->n_summarised_threads > 0 && needs_callers
      && !profile->stored[ASSAY_STORED_MEAN_CALLERS].has_data)
    {
      assay_fail (error, ASSAY_ERROR_MISSING,
                  _ ("%s is a summary, and does not say how many threads call each event"),
                  assay_view_get_name (view));
      return NULL;
    }
  return assay_view_recall (view, pass.callers_only ? "sums of callers" : "sums", pass.metric,
                            make_sums, &pass, error);
}

AssayEventFigures *
assay_statistics_compute (AssayView *view, const AssayMetric *metric, AssayStatistic statistic,
                          gboolean callers_only, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  guint n_events = profile->events->len;
  g_auto (AssayTeam) team = assay_view_get_team (view);
  g_autofree AssayEventFigures *figures = NULL;
  g_autoptr (GBytes) kept = NULL;
  const Sums *sums;
  G_GNUC_UNUSED g_autoptr (AssayPaging) paging = NULL;
  gboolean lacks_calls = assay_trial_is_untimed (assay_view_get_trial (view));

  callers_only |= metric->program->uses_power_model;

  if (!assay_try_resize (&figures, n_events, sizeof *figures, error))
    return NULL;
  paging = assay_paging_start (figures, n_events * sizeof *figures);
  /* Where no calls are known, a thread that has the event counts as its caller. */
  kept = compute_sums (view, (Pass){ metric, callers_only && !lacks_calls },
                       callers_only || statistic == ASSAY_STATISTIC_MIN, error);
  if (kept == NULL)
    return NULL;
  sums = g_bytes_get_data (kept, NULL);

  for (guint event = 0; event < n_events && !assay_is_cancelled (); event++)
    {
      AssayEventFigures *of_event = &figures[event];

      evaluate_sums (of_event->total, sums_of (sums, metric, event), metric, 1);
      if (metric->uses_stored_ratio)
        of_event->total[ASSAY_MEASURE_EXCLUSIVE] = of_event->total[ASSAY_MEASURE_INCLUSIVE] = NAN;
      if (statistic == ASSAY_STATISTIC_TOTAL)
        memcpy (of_event->value, of_event->total, sizeof of_event->value);
      else
        evaluate_sums (of_event->value, sums_of (sums, metric, event), metric,
                       callers_only ? MAX (sums_of (sums, metric, event)->n_threads, 1)
                                    : MAX (count_peers (profile, &team, event), 1));
    }

  if (statistic != ASSAY_STATISTIC_MEAN && statistic != ASSAY_STATISTIC_TOTAL
      && !assay_is_cancelled ()
      && !(profile->n_summarised_threads > 0 ? read_stored_spread : compute_spread) (
          figures, view, metric, sums, statistic, callers_only, error))
    return NULL;
  for (guint event = 0; lacks_calls && event < n_events; event++)
    figures[event].value[ASSAY_MEASURE_CALLS] = figures[event].total[ASSAY_MEASURE_CALLS] = NAN;
  return assay_check_cancelled (error) ? g_steal_pointer (&figures) : NULL;
}

double
assay_statistics_sum_timers (const AssayProfile *profile, const AssayEventFigures *figures)
{
  double sum = 0;

  for (guint event = 0; event < profile->events->len; event++)
    if (assay_event_is_cpu_timer (assay_profile_event (profile, event)))
      sum += figures[event].value[ASSAY_MEASURE_EXCLUSIVE];
  return sum;
}

gboolean
assay_statistics_have_both_signs (const AssayProfile *profile, const AssayMetric *metric,
                                  const AssayEventFigures *figures, AssayEventKind kind)
{
  double above = 0, below = 0;

  for (guint i = 0; i < profile->events->len; i++)
    if (!assay_event_is_path (assay_profile_event (profile, i))
        && assay_profile_event (profile, i)->function->kind == kind)
      {
        above += fmax (figures[i].total[ASSAY_MEASURE_EXCLUSIVE], 0);
        below += fmin (figures[i].total[ASSAY_MEASURE_EXCLUSIVE], 0);
      }
  return assay_metric_is_negative (metric, fmax (below, -above), above + below);
}
