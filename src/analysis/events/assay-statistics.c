#include "assay-statistics.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-memory.h"
#include "assay-parallel.h"

/* For fewer, starting a thread takes longer than it saves. */
#define MIN_PARALLEL_CELLS 100000

/* One event's sums, since a formula applies after means and totals are taken. */
typedef struct
{
  double calls;
  /* How many threads have a cell that counts. */
  double n_threads;
  struct
  {
    double exclusive, inclusive;
  } inputs[];
} Sums;

static gboolean
counts (const AssayProfile *profile, gsize cell, gboolean callers_only)
{
  return !callers_only || profile->calls[cell] > 0;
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
  AssayView *view;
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
  const AssayProfile *profile = assay_view_get_profile (self.view, NULL);
  AssaySpread *spreads = self.spreads + measure * profile->events->len;

  memset (spreads, 0, profile->events->len * sizeof (AssaySpread));
  for (guint nth = 0; nth < assay_view_get_n_threads (self.view) && !assay_is_cancelled (); nth++)
    {
      AssayRange cells =
          assay_profile_thread (profile, assay_view_get_thread (self.view, nth))->cells;

      for (gsize done = 0; done < cells.count; done += ASSAY_PROGRAM_BLOCK_SIZE)
        spread_block (
            spreads, &self, profile, measure,
            (AssayRange){ cells.first + done, MIN (cells.count - done, ASSAY_PROGRAM_BLOCK_SIZE) });
    }
  return TRUE;
}

static gboolean
compute_spread (AssayEventFigures *figures, AssayView *view, const AssayMetric *metric,
                const Sums *sums, AssayStatistic statistic, gboolean callers_only, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  gsize n_threads = assay_view_get_n_threads (view), n_events = profile->events->len;
  g_autofree AssaySpread *spreads = NULL;

  if (!assay_try_resize (&spreads, ASSAY_N_MEASURES * n_events, sizeof (AssaySpread), error))
    return FALSE;
  assay_run_in_parallel (ASSAY_N_MEASURES, n_threads * n_events < MIN_PARALLEL_CELLS ? 1 : 0,
                         spread_cells, &(Spreading){ view, metric, callers_only, spreads });
  for (AssayMeasure measure = 0; measure < ASSAY_N_MEASURES; measure++)
    {
      double absent = assay_measure_cell (measure, metric, profile, ASSAY_NO_CELL);

      for (guint event = 0; event < n_events; event++)
        {
          AssaySpread *spread = &spreads[measure * n_events + event];
          double n_absent = callers_only ? sums_of (sums, metric, event)->n_threads == 0
                                         : n_threads - sums_of (sums, metric, event)->n_threads;

          if (n_absent > 0 && !isnan (absent))
            assay_spread_add (spread, absent, n_absent);
          figures[event].value[measure] = spread_get (spread, statistic);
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

static gboolean
compute_sums (Sums *sums, AssayView *view, const AssayMetric *metric, gboolean callers_only,
              gboolean needs_callers, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);

  memset (sums, 0, profile->events->len * size_of_sums (metric));
  for (guint nth = 0; nth < assay_view_get_n_threads (view) && !assay_is_cancelled (); nth++)
    add_sums (sums, profile,
              assay_profile_thread (profile, assay_view_get_thread (view, nth))->cells, metric,
              callers_only);
  if (profile->n_summarised_threads == 0)
    return TRUE;

  if (needs_callers && !profile->stored[ASSAY_STORED_MEAN_CALLERS].has_data)
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("%s is a summary, and does not say how many threads call each event"),
                       assay_view_get_name (view));
  add_sums (sums, profile, profile->stored[ASSAY_STORED_TOTAL].cells, metric, callers_only);
  count_stored_callers (sums, profile, metric);
  return TRUE;
}

AssayEventFigures *
assay_statistics_compute (AssayView *view, const AssayMetric *metric, AssayStatistic statistic,
                          gboolean callers_only, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  guint n_events = profile->events->len;
  double n_threads = assay_view_count_threads (view);
  g_autofree AssayEventFigures *figures = NULL;
  g_autofree Sums *sums = NULL;

  callers_only |= metric->program->uses_power_model;

  if (!assay_try_resize (&figures, n_events, sizeof *figures, error)
      || !assay_try_resize (&sums, n_events, size_of_sums (metric), error)
      || !compute_sums (sums, view, metric, callers_only,
                        callers_only || statistic == ASSAY_STATISTIC_MIN, error))
    return NULL;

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
                                    : n_threads);
    }

  if (statistic != ASSAY_STATISTIC_MEAN && statistic != ASSAY_STATISTIC_TOTAL
      && !assay_is_cancelled ()
      && !(profile->n_summarised_threads > 0 ? read_stored_spread : compute_spread) (
          figures, view, metric, sums, statistic, callers_only, error))
    return NULL;
  return assay_check_cancelled (error) ? g_steal_pointer (&figures) : NULL;
}

static void
find_largest_inclusive (const AssayProfile *profile, const double *inclusive, AssayRange cells,
                        int *best, double *largest)
{
  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      const AssayEvent *event;

      if (!(inclusive[cell] >= *largest))
        continue;
      event = assay_profile_event (profile, profile->cell_event[cell]);
      if (!assay_event_is_path (event)
          && (*best < 0 || inclusive[cell] > *largest
              || strcmp (event->function->name, assay_profile_get_event_name (profile, *best)) < 0))
        {
          *best = (int) profile->cell_event[cell];
          *largest = inclusive[cell];
        }
    }
}

int
assay_profile_find_main_event (const AssayProfile *profile)
{
  const double *inclusive = assay_profile_get_usual_metric (profile)->inclusive;
  const AssayThread *stored_max = &profile->stored[ASSAY_STORED_MAX_CALLERS];
  double largest = -INFINITY;
  int best = -1;

  for (guint i = 0; i < profile->threads->len && !assay_is_cancelled (); i++)
    find_largest_inclusive (profile, inclusive, assay_profile_thread (profile, i)->cells, &best,
                            &largest);
  find_largest_inclusive (
      profile, inclusive,
      (stored_max->has_data ? stored_max : &profile->stored[ASSAY_STORED_TOTAL])->cells, &best,
      &largest);
  return best;
}

double
assay_statistics_sum_timers (const AssayProfile *profile, const AssayEventFigures *figures)
{
  double sum = 0;

  for (guint event = 0; event < profile->events->len; event++)
    if (assay_event_is_flat_timer (assay_profile_event (profile, event)))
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
