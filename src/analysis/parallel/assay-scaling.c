#include "assay-scaling.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-event-shares.h"
#include "assay-imbalance.h"
#include "assay-interval.h"
#include "assay-main-loop.h"
#include "assay-text.h"

#define MAX_CULPRITS 3
/* Of the largest one. */
#define MIN_SHARE_OF_CULPRIT 0.25

static AssayScalingPoint *
point_at (const AssayScaling *scaling, guint index)
{
  return &g_array_index (scaling->points, AssayScalingPoint, index);
}

/* @steps may be NULL. */
static void
add_point (AssayScaling *scaling, guint first, guint n_runs, const double *steps)
{
  const AssayMeasuredRun *runs = assay_measured_runs_get (scaling->measured, first);
  AssayScalingPoint point = { runs, n_runs, runs->n_threads };
  g_autofree double *times = g_new (double, n_runs);

  for (guint i = 0; i < n_runs; i++)
    {
      times[i] = runs[i].time;
      point.time += runs[i].time / n_runs;
      point.steps += steps != NULL ? steps[first + i] / n_runs : NAN;
      point.pop.load_balance += runs[i].pop.load_balance / n_runs;
      point.pop.communication += runs[i].pop.communication / n_runs;
      point.pop.parallel += runs[i].pop.parallel / n_runs;
    }
  point.time_margin = assay_margin_of_mean (times, n_runs);
  scaling->has_repeats |= n_runs > 1;
  g_array_append_val (scaling->points, point);
}

/* By the logarithms of the times, whose difference is their ratio. */
static void
bound_efficiency (AssayScalingPoint *point, const AssayScalingPoint *first)
{
  g_autofree double *logarithms = g_new (double, first->n_runs + point->n_runs);
  AssayDifference difference;
  double margin;

  for (guint i = 0; i < first->n_runs + point->n_runs; i++)
    logarithms[i] =
        log (i < first->n_runs ? first->runs[i].time : point->runs[i - first->n_runs].time);
  difference = assay_difference_from_runs (logarithms, first->n_runs, point->n_runs);
  margin = point != first ? exp ((difference.high - difference.low) / 2) : NAN;
  point->efficiency_low = point->efficiency / margin;
  point->efficiency_high = point->efficiency * margin;
}

static void
relate_to_first (AssayScaling *scaling, AssayScalingPoint *point)
{
  const AssayScalingPoint *first = point_at (scaling, 0);
  double *factors = point->factors;

  point->ideal = (double) point->n_threads / first->n_threads;
  point->speedup = first->time / point->time * (scaling->is_weak ? point->ideal : 1);
  point->efficiency = point->speedup / point->ideal;
  point->step_efficiency = point->efficiency * point->steps / first->steps;
  bound_efficiency (point, first);

  factors[ASSAY_LOSS_TO_BALANCE] = point->pop.load_balance / first->pop.load_balance;
  /* A serial run has no waits, and so no such figure. */
  factors[ASSAY_LOSS_TO_COMMUNICATION] =
      point->pop.communication
      / (first->n_threads == 1 && isnan (first->pop.communication) ? 1 : first->pop.communication);
  factors[ASSAY_LOSS_TO_STEPS] = first->steps / point->steps;
  factors[ASSAY_LOSS_TO_COMPUTATION] = point->efficiency;
  for (AssayScalingLoss loss = 1; loss < ASSAY_N_LOSSES; loss++)
    if (factors[loss] > 0)
      factors[ASSAY_LOSS_TO_COMPUTATION] /= factors[loss];
}

static int
compare_losses (gconstpointer a, gconstpointer b)
{
  const AssayScalingEvent *left = a, *right = b;

  if (left->loss != right->loss)
    return left->loss > right->loss ? -1 : 1;
  return strcmp (left->name, right->name);
}

/* What ideal scaling makes of a time of the first point. */
static double
get_ideal_factor (const AssayScaling *scaling, guint point)
{
  return assay_scaling_get_weight (scaling, 0) / assay_scaling_get_weight (scaling, point);
}

static void
rank_events (AssayScaling *scaling)
{
  const AssayRuns *rows = scaling->measured->rows;
  guint n_points = scaling->points->len, last = n_points - 1;

  scaling->times = g_new0 (double, (gsize) rows->n_rows *n_points);
  for (guint row = 0; row < rows->n_rows; row++)
    {
      double *times = scaling->times + (gsize) row * n_points;
      AssayScalingEvent entry = { .times = times };
      guint event;
      const AssayProfile *profile = assay_runs_find_row (rows, row, &event);

      for (guint i = 0; i < n_points; i++)
        {
          AssayScalingPoint *point = point_at (scaling, i);

          for (guint run = 0; run < point->n_runs; run++)
            times[i] += point->runs[run].times[row] / point->n_runs;
          point->whole += times[i];
        }
      entry.loss = times[last] - times[0] * get_ideal_factor (scaling, last);
      if (!assay_view_has_cpu_part (point_at (scaling, last)->runs->view,
                                    assay_profile_event (profile, event))
          || !isfinite (entry.loss))
        continue;
      entry.name = assay_profile_get_event_name (profile, event);
      entry.label = assay_profile_get_event_label (profile, event);
      entry.is_computation =
          assay_activity_is_computation (assay_profile_event (profile, event)->function->activity);
      g_array_append_val (scaling->events, entry);
    }
  g_array_sort (scaling->events, compare_losses);
}

/* The timers of computation, each with its busiest thread's lead over the mean of all threads. So a
 * function that only main threads run counts as uneven. Of repeats, the one with the most typical
 * balance is taken. */
static GArray *
list_uneven_events (const AssayScaling *scaling, const AssayScalingPoint *point)
{
  const AssayMeasuredRun *run = point->runs;
  g_autoptr (AssayWorkload) workload = NULL;
  g_autofree AssayEventShare *shares = NULL;
  GArray *events = g_array_new (FALSE, FALSE, sizeof (AssayScalingEvent));

  for (guint i = 1; i < point->n_runs; i++)
    if (fabs (point->runs[i].pop.load_balance - point->pop.load_balance)
        < fabs (run->pop.load_balance - point->pop.load_balance))
      run = &point->runs[i];
  workload = assay_workload_new (run->view, scaling->measured->metric, NULL);
  shares = workload != NULL ? assay_workload_share_events (workload) : NULL;
  for (guint i = 0; shares != NULL && i < workload->profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (workload->profile, i);
      double part = shares[i].role == ASSAY_THREAD_MAIN
                        ? (double) workload->team.n_mains / run->n_threads
                        : 1;

      if (assay_view_has_cpu_part (run->view, event)
          && assay_activity_is_computation (event->function->activity) && isfinite (shares[i].mean))
        g_array_append_vals (
            events,
            &(AssayScalingEvent){ event->function->name,
                                  assay_profile_get_event_label (workload->profile, i), TRUE,
                                  .loss = shares[i].max - shares[i].mean * part },
            1);
    }
  return events;
}

/* With their losses at this point, beyond what its steps account for. */
static GArray *
list_growing_events (const AssayScaling *scaling, guint point)
{
  double steps = point_at (scaling, point)->factors[ASSAY_LOSS_TO_STEPS];
  double ideal = get_ideal_factor (scaling, point) / (steps > 0 ? steps : 1);
  GArray *events = g_array_new (FALSE, FALSE, sizeof (AssayScalingEvent));

  for (guint i = 0; i < scaling->events->len; i++)
    {
      AssayScalingEvent event = g_array_index (scaling->events, AssayScalingEvent, i);

      event.loss = event.times[point] - event.times[0] * ideal;
      if (isfinite (event.loss))
        g_array_append_val (events, event);
    }
  return events;
}

/* The share of a point's time that goes to each kind of loss. A factor that @last lacks is taken
 * for perfect, which leaves its share to the computation. */
static void
divide_time (const AssayScalingPoint *point, const AssayScalingPoint *last, double *shares)
{
  double balance = last->factors[ASSAY_LOSS_TO_BALANCE] > 0 ? point->pop.load_balance : 1;
  double communication =
      last->factors[ASSAY_LOSS_TO_COMMUNICATION] > 0 ? fmin (point->pop.communication, 1) : 1;

  shares[ASSAY_LOSS_TO_COMPUTATION] = communication * balance;
  shares[ASSAY_LOSS_TO_BALANCE] = communication * (1 - balance);
  shares[ASSAY_LOSS_TO_COMMUNICATION] = 1 - communication;
}

/* By the time above the ideal, as the events are ranked. The lowest factor can be another: that of
 * the computation is relative to the computation alone. */
static AssayScalingLoss
find_largest_loss (const AssayScalingPoint *first, const AssayScalingPoint *last)
{
  double efficiency = isnan (last->steps) ? last->efficiency : last->step_efficiency;
  double before[ASSAY_LOSS_TO_STEPS], after[ASSAY_LOSS_TO_STEPS];
  AssayScalingLoss largest = ASSAY_LOSS_TO_COMPUTATION;

  divide_time (first, last, before);
  divide_time (last, last, after);
  for (AssayScalingLoss loss = 1; loss < ASSAY_LOSS_TO_STEPS; loss++)
    if (last->factors[loss] > 0
        && after[loss] - efficiency * before[loss] > after[largest] - efficiency * before[largest])
      largest = loss;
  return largest;
}

static AssayScalingCause
find_cause (const AssayScaling *scaling, guint index, AssayScalingLoss kind)
{
  const AssayScalingPoint *point = point_at (scaling, index);
  AssayScalingCause cause = { index, kind };
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) events = cause.loss == ASSAY_LOSS_TO_BALANCE
                                  ? list_uneven_events (scaling, point)
                                  : list_growing_events (scaling, index);
  double largest = 0;

  g_array_sort (events, compare_losses);
  for (guint i = 0; i < events->len && names->len < MAX_CULPRITS; i++)
    {
      const AssayScalingEvent *event = &g_array_index (events, AssayScalingEvent, i);
      g_autofree char *label = NULL;
      g_autofree char *loss = NULL;

      /* Of a summary, the loss cannot be split. */
      if (event->is_computation == (cause.loss == ASSAY_LOSS_TO_COMMUNICATION)
          && !isnan (point->factors[ASSAY_LOSS_TO_BALANCE]))
        continue;
      largest = fmax (largest, event->loss);
      if (event->loss < fmax (0.005 * point->time, MIN_SHARE_OF_CULPRIT * largest))
        break;
      label = assay_text_printable (event->label);
      loss = assay_unit_format_in_sentence (scaling->measured->unit, event->loss);
      g_ptr_array_add (names, g_strdup_printf ("%s (%s)", label, loss));
    }
  cause.culprits = assay_text_join_list (names);
  return cause;
}

AssayScalingLoss
assay_scaling_point_find_worst (const AssayScalingPoint *point)
{
  AssayScalingLoss worst = ASSAY_LOSS_TO_COMPUTATION;

  for (AssayScalingLoss loss = 1; loss < ASSAY_LOSS_TO_STEPS; loss++)
    if (point->factors[loss] < point->factors[worst])
      worst = loss;
  return worst;
}

/* One low factor is not enough, since another can rise as much: the efficiency has to fall too. */
static gboolean
is_broken (const AssayScalingPoint *point)
{
  return point->factors[assay_scaling_point_find_worst (point)] < ASSAY_BROKEN_FACTOR
         && assay_scaling_point_has_loss (point);
}

AssayScaling *
assay_scaling_new (const GPtrArray *views, const AssayScalingOptions *options, GError **error)
{
  g_autoptr (AssayScaling) scaling = g_atomic_rc_box_new0 (AssayScaling);
  g_autofree double *steps = NULL;
  guint last;

  scaling->is_weak = options->is_weak;
  scaling->points = g_array_new (FALSE, FALSE, sizeof (AssayScalingPoint));
  scaling->events = g_array_new (FALSE, FALSE, sizeof (AssayScalingEvent));
  scaling->measured =
      assay_measured_runs_new (views, options->metric, options->without_setup, TRUE, error);
  if (scaling->measured == NULL)
    return NULL;
  assay_measured_runs_check_repeats (scaling->measured);
  steps = assay_count_differing_steps (scaling->measured, &scaling->step_label);
  for (guint first = 0, n = 0; first < scaling->measured->runs->len; first += n)
    add_point (scaling, first, n = assay_measured_runs_count_repeats (scaling->measured, first),
               steps);
  for (guint i = 0; i < scaling->points->len; i++)
    relate_to_first (scaling, point_at (scaling, i));
  rank_events (scaling);
  last = scaling->points->len - 1;
  scaling->chief_cause = find_cause (
      scaling, last, find_largest_loss (point_at (scaling, 0), point_at (scaling, last)));
  for (guint i = 1; i < scaling->points->len && scaling->first_break.point == 0; i++)
    if (is_broken (point_at (scaling, i)))
      scaling->first_break =
          find_cause (scaling, i, assay_scaling_point_find_worst (point_at (scaling, i)));
  scaling->warning = scaling->measured->warning->len > 0 ? scaling->measured->warning->str : NULL;
  return g_steal_pointer (&scaling);
}

static void
clear_scaling (AssayScaling *scaling)
{
  g_free (scaling->chief_cause.culprits);
  g_free (scaling->first_break.culprits);
  g_array_unref (scaling->points);
  g_array_unref (scaling->events);
  g_clear_pointer (&scaling->measured, assay_measured_runs_free);
  g_free (scaling->times);
}

ASSAY_DEFINE_SHARED (AssayScaling, assay_scaling, clear_scaling)

static void
add_columns (AssayTable *table, const AssayScaling *scaling)
{
  const AssayMeasuredRuns *measured = scaling->measured;

  assay_table_add_text_column (table, "trial", _ ("Trial"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "threads",
                                 measured->is_of_ranks ? _ ("Ranks") : _ ("Threads"),
                                 ASSAY_UNIT_COUNT, ASSAY_COLUMN_EXACT);
  assay_table_add_number_column (
      table, "time", measured->unit == ASSAY_UNIT_MICROSECONDS ? _ ("Time") : measured->quantity,
      measured->unit, 0);
  if (scaling->has_repeats)
    assay_table_add_number_column (table, "time_margin", "±", measured->unit, 0);
  assay_table_add_number_column (table, "speedup", _ ("Speedup"), ASSAY_UNIT_PLAIN, 0);
  assay_table_add_number_column (table, "ideal", _ ("Ideal"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "efficiency", _ ("Efficiency"), ASSAY_UNIT_PLAIN, 0);
  if (scaling->has_repeats)
    {
      assay_table_add_number_column (table, "low", _ ("Low"), ASSAY_UNIT_PLAIN, 0);
      assay_table_add_number_column (table, "high", _ ("High"), ASSAY_UNIT_PLAIN, 0);
    }
  if (scaling->step_label != NULL)
    {
      assay_table_add_number_column (table, "steps", _ ("Steps"), ASSAY_UNIT_COUNT,
                                     ASSAY_COLUMN_EXACT);
      assay_table_add_number_column (table, "step_efficiency", _ ("Per Step"), ASSAY_UNIT_PLAIN, 0);
    }
  assay_efficiencies_add_columns (table, TRUE);
  /* Translators: short for the scaling of the computation. */
  assay_table_add_number_column (table, "computation", _ ("Comp."), ASSAY_UNIT_PLAIN, 0);
  assay_table_add_number_column (table, "runs", _ ("Runs"), ASSAY_UNIT_COUNT,
                                 scaling->has_repeats ? 0 : ASSAY_COLUMN_DETAIL);
}

AssayTable *
assay_scaling_to_table (const AssayScaling *scaling)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  add_columns (table, scaling);
  for (guint i = 0; i < scaling->points->len; i++)
    {
      const AssayScalingPoint *point = point_at (scaling, i);

      assay_table_add_row (table, i);
      assay_table_put_text (table, assay_view_get_name (point->runs->view));
      assay_table_put_number (table, point->n_threads);
      assay_table_put_number (table, point->time);
      if (scaling->has_repeats)
        assay_table_put_number (table, point->time_margin);
      assay_table_put_number (table, point->speedup);
      assay_table_put_number (table, point->ideal);
      assay_table_put_number (table, point->efficiency);
      if (scaling->has_repeats)
        {
          assay_table_put_number (table, point->efficiency_low);
          assay_table_put_number (table, point->efficiency_high);
        }
      if (scaling->step_label != NULL)
        {
          assay_table_put_number (table, point->steps);
          assay_table_put_number (table, point->step_efficiency);
        }
      assay_efficiencies_put (table, &point->pop);
      assay_table_put_number (table, assay_scaling_point_get_computation (point));
      assay_table_put_number (table, point->n_runs);
    }
  return table;
}

AssayTable *
assay_scaling_events_to_table (const AssayScaling *scaling, guint limit)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "loss", _ ("Above the Ideal"), scaling->measured->unit,
                                 ASSAY_COLUMN_RANKED | ASSAY_COLUMN_SIGNED);
  for (guint i = 0; i < scaling->points->len; i++)
    {
      g_autofree char *id = g_strdup_printf ("time_%u", i + 1);
      g_autofree char *title =
          assay_text_format (_ ("On %'u"), assay_scaling_get_point (scaling, i)->n_threads);

      assay_table_add_number_column (table, id, title, scaling->measured->unit, 0);
    }
  for (guint row = 0; row < scaling->events->len && (limit == 0 || row < limit); row++)
    {
      const AssayScalingEvent *event = &g_array_index (scaling->events, AssayScalingEvent, row);

      assay_table_add_row (table, row);
      assay_table_put_labelled (table, event->name, event->label);
      assay_table_put_number (table, event->loss);
      for (guint i = 0; i < scaling->points->len; i++)
        assay_table_put_number (table, event->times[i]);
    }
  return table;
}
