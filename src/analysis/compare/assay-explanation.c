#include "assay-explanation.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-counter.h"
#include "assay-error.h"
#include "assay-occupancy.h"
#include "assay-phase-tables.h"
#include "assay-sample-search.h"
#include "assay-serial-parts.h"
#include "assay-series-list.h"
#include "assay-statistics.h"
#include "assay-workload.h"

/* Of the run time. Less is what rounding left of the sums. */
#define ROUNDING 1e-9

/* The rows that follow those of the events, and make their sum the run time. */
enum
{
  ROW_OF_RUN,
  /* The longest thread less the mean one, and what the mean thread spends outside all timers. Of
   * runs that are summed: what running at once saves, and the time in which no thread runs. */
  ROW_OF_LEAD,
  ROW_OF_UNTIMED,
  N_MORE_ROWS
};

static double
time_mean_thread (AssayView *view, const AssayMetric *metric, double otherwise)
{
  AssayStopwatch stopwatch = assay_stopwatch_new (view, metric);
  g_auto (AssayTeam) team = assay_view_get_team (view);
  double sum = 0;

  for (guint i = 0; i < team.cpu->len && !assay_is_cancelled (); i++)
    sum += assay_stopwatch_time_thread (&stopwatch, g_array_index (team.cpu, guint, i));
  return team.cpu->len > 0 ? sum / team.cpu->len : otherwise;
}

/* A profile of samples alone is explained by those. */
static AssayEventKind
choose_kind (const AssayProfile *profile)
{
  for (guint event = 0; event < profile->events->len; event++)
    if (assay_event_is_cpu_timer (assay_profile_event (profile, event)))
      return ASSAY_EVENT_TIMER;
  return ASSAY_EVENT_SAMPLE;
}

static double
weigh (const AssayEventWeight *weight, const AssayFunction *function,
       const AssayEventFigures *of_all, const AssayEventFigures *of_mains, const char *metric)
{
  /* A barrier is called as often, however much of its time is another function's. */
  if (function->activity == ASSAY_ACTIVITY_SYNC && !weight->is_of_mains
      && g_strcmp0 (metric, ASSAY_NAME_CALLS) == 0)
    return of_all->value[ASSAY_MEASURE_EXCLUSIVE];
  return weight->weight * (weight->is_of_mains ? of_mains : of_all)->value[ASSAY_MEASURE_EXCLUSIVE];
}

/* A matrix of each row's mean exclusive value in each run. For the metric that is explained, pass
 * @unit: then the further rows are filled in too. */
static double *
measure_runs (const AssayRuns *runs, const GArray *serial_parts, const char *name, AssayUnit *unit,
              GError **error)
{
  gsize n_runs = runs->views->len;
  gboolean is_summed = assay_runs_are_summed (runs);
  g_autofree double *values = g_new0 (double, (runs->n_rows + N_MORE_ROWS) * n_runs);

  for (guint run = 0; run < n_runs; run++)
    {
      AssayView *view = runs->views->pdata[run];
      g_autoptr (AssayMetric) metric = assay_metric_find (view, name, error);
      g_autofree AssayEventFigures *figures =
          metric != NULL ? assay_statistics_compute (
              view, metric, is_summed ? ASSAY_STATISTIC_TOTAL : ASSAY_STATISTIC_MEAN, FALSE, error)
                         : NULL;
      const AssaySerialPart *serial = serial_parts != NULL
                                          ? &g_array_index (serial_parts, AssaySerialPart, run)
                                          : &(AssaySerialPart){ 0 };
      g_auto (AssayTeam) team = assay_view_get_team (view);
      /* A side of threads is its CPU threads, or where it has none, its streams. */
      gboolean is_of_streams = runs->is_of_threads && team.n_cpu == 0;
      g_autofree AssayEventFigures *of_mains =
          figures != NULL && serial->mains != NULL
              ? assay_statistics_compute (serial->mains, metric, ASSAY_STATISTIC_MEAN, FALSE, error)
              : NULL;
      const AssayProfile *profile = assay_view_get_profile (view, NULL);
      double *more = &values[runs->n_rows * n_runs + run], sum = 0, ascribed = 0;
      AssayEventKind kind = choose_kind (profile);

      if (figures == NULL || (serial->mains != NULL && of_mains == NULL))
        return NULL;
      for (guint index = 0; index < profile->events->len; index++)
        {
          const AssayEvent *event = assay_profile_event (profile, index);
          double mean = figures[index].value[ASSAY_MEASURE_EXCLUSIVE];
          double value = of_mains != NULL ? weigh (&serial->weights[index], event->function,
                                                   &figures[index], &of_mains[index], name)
                                          : mean;

          if (assay_event_is_path (event) || event->function->kind != kind
              || assay_event_is_idle_device (event)
              || (is_summed && !runs->is_of_threads && assay_event_is_idle_task (event))
              || (runs->is_of_threads && event->function->is_on_device != is_of_streams))
            continue;
          values[assay_runs_get_row (runs, run, index) * n_runs + run] = value;
          ascribed += value - mean;
          sum += event->function->is_on_device && !is_of_streams ? 0 : mean;
        }
      /* Of some threads it is their mean time that is explained, and not the length of the run. */
      if (unit != NULL && runs->is_of_threads)
        {
          more[ROW_OF_RUN * n_runs] = is_summed ? sum : time_mean_thread (view, metric, sum);
          more[ROW_OF_UNTIMED * n_runs] = more[ROW_OF_RUN * n_runs] - sum;
        }
      else if (unit != NULL && metric->program->is_additive)
        {
          double still = is_summed && metric->program->unit == ASSAY_UNIT_MICROSECONDS
                             ? assay_view_measure_occupancy (view, sum).still
                             : 0;
          double mean = is_summed ? sum + still : time_mean_thread (view, metric, sum);

          more[ROW_OF_RUN * n_runs] = assay_view_measure_run_time (view, metric);
          more[ROW_OF_LEAD * n_runs] = more[ROW_OF_RUN * n_runs] - mean - ascribed;
          more[ROW_OF_UNTIMED * n_runs] = mean - sum;
        }
      if (!metric->program->is_additive || !isfinite (sum + more[ROW_OF_LEAD * n_runs]))
        {
          assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                      _ ("The values of %s in %s do not add up to a total"), metric->name,
                      assay_view_get_name (view));
          return NULL;
        }
      if (unit != NULL)
        *unit = metric->program->unit;
    }
  return g_steal_pointer (&values);
}

static AssayDifference
difference_in_row (const AssayRuns *runs, const double *values, guint row)
{
  return assay_difference_from_runs (values + (gsize) row * runs->views->len, runs->n_a, runs->n_b);
}

static void
add_hidden_part (AssayExplanation *explanation, const double *values, guint row, const char *label,
                 AssayCause cause)
{
  const AssayRuns *runs = explanation->runs;
  AssayChange change = { runs->n_rows + row, NULL, label,
                         difference_in_row (runs, values, runs->n_rows + row) };

  assay_change_ascribe (&change, cause);

  if (fabs (assay_change_get_delta (&change))
      > ROUNDING * fmax (explanation->explained.a, explanation->explained.b))
    g_array_append_val (explanation->changes, change);
}

/* A label is unique only within its run, so two events that did not pair can share one. */
static void
spell_out_namesakes (GArray *changes)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < changes->len; i++)
    {
      AssayChange *change = &g_array_index (changes, AssayChange, i);
      AssayChange *first = g_hash_table_lookup (firsts, change->label);

      if (first == NULL)
        {
          g_hash_table_insert (firsts, (gpointer) change->label, change);
        }
      else if (!g_str_equal (first->name, change->name))
        {
          first->label = first->name;
          change->label = change->name;
        }
    }
}

static void
list_changes (AssayExplanation *explanation, double *const *values, AssayFactor last,
              const double grains[2])
{
  const AssayRuns *runs = explanation->runs;
  AssayCause plain = explanation->is_of_amounts ? ASSAY_CAUSE_AMOUNT : ASSAY_CAUSE_TIME;

  for (guint row = 0; row < runs->n_rows && !assay_is_cancelled (); row++)
    {
      AssayChange change = { row, .difference = difference_in_row (runs, values[last], row) };
      AssayDifference factors[ASSAY_N_FACTORS] = { 0 };
      double delta = assay_change_get_delta (&change);
      guint event;
      const AssayProfile *profile = assay_runs_find_row (runs, row, &event);

      if (fabs (delta) <= 1e-12 * fabs (change.difference.a))
        continue;
      if (assay_runs_have_sampling_error (runs))
        assay_difference_add_sampling_error (&change.difference, grains[0], grains[1]);
      change.name = assay_profile_get_event_name (profile, event);
      change.label = assay_profile_get_event_label (profile, event);
      for (AssayFactor factor = 0; factor < last; factor++)
        if (values[factor] != NULL)
          factors[factor] = difference_in_row (runs, values[factor], row);

      if (!assay_runs_side_has (runs, 0, row) || !assay_runs_side_has (runs, 1, row))
        assay_change_ascribe (&change, assay_runs_side_has (runs, 0, row) ? ASSAY_CAUSE_VANISHED
                                                                          : ASSAY_CAUSE_APPEARED);
      else
        assay_change_split (&change, factors, last);

      g_array_append_val (assay_profile_event (profile, event)->function->is_on_device
                                  && !runs->is_of_threads
                              ? explanation->device_changes
                              : explanation->changes,
                          change);
    }
  spell_out_namesakes (explanation->changes);
  spell_out_namesakes (explanation->device_changes);
  if (assay_runs_are_summed (runs))
    {
      gboolean is_traced = assay_view_has_unlike_threads (runs->views->pdata[0]);

      add_hidden_part (explanation, values[last], ROW_OF_LEAD, _ ("the overlap of threads"),
                       is_traced ? plain : ASSAY_CAUSE_CPU_USE);
      add_hidden_part (explanation, values[last], ROW_OF_UNTIMED,
                       is_traced ? _ ("time outside all timers")
                                 : _ ("the time in which no thread runs"),
                       is_traced ? plain : ASSAY_CAUSE_IDLE);
    }
  else
    {
      add_hidden_part (explanation, values[last], ROW_OF_LEAD,
                       explanation->is_of_ranks ? _ ("the longest rank’s lead")
                                                : _ ("the longest thread’s lead"),
                       ASSAY_CAUSE_IMBALANCE);
      add_hidden_part (explanation, values[last], ROW_OF_UNTIMED,
                       explanation->is_of_amounts ? _ ("what lies outside all events")
                                                  : _ ("time outside all timers"),
                       plain);
    }
  assay_changes_sort (explanation->changes);
  assay_changes_sort (explanation->device_changes);
}

static void
measure_computation (AssayExplanation *explanation, const char *metric)
{
  for (guint side = 0; side < 2; side++)
    {
      g_autoptr (AssayWorkload) workload =
          assay_workload_new (explanation->sides[side], metric, NULL);
      AssayBalance balance = { .mean = NAN, .max = NAN };

      if (workload != NULL && !assay_runs_are_summed (explanation->runs))
        balance = assay_workload_get_balance (workload, workload->threads);
      explanation->computation[side] = balance.mean;
      explanation->max_computation[side] = balance.max;
    }
}

double *
assay_view_split_run_time (AssayView *view, const char *metric)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new ();
  g_autoptr (AssayRuns) runs = NULL;
  g_autoptr (GArray) serial = NULL;

  g_ptr_array_add (views, view);
  runs = assay_runs_new_set (views);
  serial = assay_find_serial_parts (views, metric);
  return measure_runs (runs, serial, metric, NULL, NULL);
}

/* Ideally each thread makes the same calls, and each call does its share of the work. */
static void
scale_a (const AssayRuns *runs, double *const *values, double share)
{
  for (AssayFactor factor = ASSAY_FACTOR_INSTRUCTIONS; factor < ASSAY_N_FACTORS; factor++)
    for (gsize row = 0; values[factor] != NULL && row < runs->n_rows + N_MORE_ROWS; row++)
      for (guint run = 0; run < runs->n_a; run++)
        values[factor][row * runs->views->len + run] *= share;
}

static gboolean
has_time (AssayView *view)
{
  g_autoptr (AssayMetric) metric = assay_metric_find (view, NULL, NULL);

  return metric != NULL && metric->program->unit == ASSAY_UNIT_MICROSECONDS;
}

/* Fails where either side has a time, or would have one with a processor speed. Explaining such
 * runs by a count that they share would mislead. */
static gboolean
check_amounts (const AssayExplanation *explanation, const char *metric, GError **error)
{
  const char *a = assay_view_get_name (explanation->sides[0]);
  const char *b = assay_view_get_name (explanation->sides[1]);

  if (assay_runs_want_speed (explanation->runs))
    return assay_fail (
        error, ASSAY_ERROR_MISSING,
        _ ("%s and %s have no time in common. With the processor speed, cycles compare as time"), a,
        b);
  return (metric != NULL && !has_time (explanation->sides[0]) && !has_time (explanation->sides[1]))
         || assay_fail (error, ASSAY_ERROR_MISSING,
                        _ ("%s and %s have neither a time nor cycles in common. To compare them by "
                           "%s, use “compare” or Side by Side"),
                        a, b, metric != NULL ? metric : _ ("a metric of both"));
}

static double
measure_grain (const AssayExplanation *explanation, guint side, const char *name)
{
  g_autoptr (AssayMetric) metric = assay_metric_find (explanation->sides[side], name, NULL);

  return assay_view_measure_grain (explanation->sides[side], metric,
                                   !assay_runs_are_summed (explanation->runs))
         * (side == 0 ? explanation->explained.a / explanation->measured.a : 1);
}

static gboolean
explain_profiles (AssayExplanation *explanation, GError **error)
{
  const AssayRuns *runs = explanation->runs;
  g_autofree char *metric = NULL;
  gboolean has_metric = assay_runs_choose_metric (runs, &metric, error);
  g_autoptr (GArray) serial =
      has_metric && !runs->is_of_threads ? assay_find_serial_parts (runs->views, metric) : NULL;
  g_autofree double *time =
      has_metric ? measure_runs (runs, serial, metric, &explanation->unit, error) : NULL;
  /* The calls of a sampled function are its samples. */
  gboolean has_calls =
      choose_kind (assay_view_get_profile (explanation->sides[0], NULL)) == ASSAY_EVENT_TIMER;
  gboolean has_clock = explanation->unit == ASSAY_UNIT_MICROSECONDS;
  g_autofree double *calls =
      time != NULL && has_calls ? measure_runs (runs, serial, ASSAY_NAME_CALLS, NULL, NULL) : NULL;
  g_autofree double *instructions =
      time != NULL ? measure_runs (runs, serial, ASSAY_COUNTER_INSTRUCTIONS, NULL, NULL) : NULL;
  g_autofree double *cycles = time != NULL
                                  ? measure_runs (runs, serial, ASSAY_COUNTER_CYCLES,
                                                  has_clock ? NULL : &explanation->unit, NULL)
                                  : NULL;
  gboolean goes_by_cycles = !has_clock && cycles != NULL;
  const char *name = goes_by_cycles ? ASSAY_COUNTER_CYCLES : metric;
  AssayFactor last = has_clock        ? ASSAY_FACTOR_TIME
                     : goes_by_cycles ? ASSAY_FACTOR_CYCLES
                                      : ASSAY_FACTOR_AMOUNT;
  double *values[ASSAY_N_FACTORS] = { calls, last != ASSAY_FACTOR_AMOUNT ? instructions : NULL,
                                      cycles };
  double grains[2] = { NAN, NAN };

  values[last] = goes_by_cycles ? cycles : time;
  explanation->is_of_amounts = last == ASSAY_FACTOR_AMOUNT;
  if (time == NULL || (explanation->is_of_amounts && !check_amounts (explanation, metric, error)))
    return FALSE;

  explanation->counted = g_strdup (has_clock ? NULL : (goes_by_cycles ? _ ("cycles") : metric));
  measure_computation (explanation, name);
  explanation->measured = difference_in_row (runs, values[last], runs->n_rows);
  /* Only a time is expected to fall with more threads. */
  if (explanation->is_of_amounts)
    explanation->n_threads[1] = explanation->n_threads[0];
  if (!explanation->is_weak)
    scale_a (runs, values, (double) explanation->n_threads[0] / explanation->n_threads[1]);
  explanation->explained = difference_in_row (runs, values[last], runs->n_rows);
  for (guint side = 0; side < 2 && assay_runs_have_sampling_error (runs); side++)
    grains[side] = measure_grain (explanation, side, name);
  list_changes (explanation, values, last, grains);
  return TRUE;
}

static AssayDifference
read_both (const AssayPhasePairs *phases, AssayQuantity quantity, const AssayStretch *sides)
{
  return (AssayDifference){ assay_meter_read (phases->meters[0], quantity, sides[0]),
                            assay_meter_read (phases->meters[1], quantity, sides[1]), NAN, NAN };
}

/* By A's numbers and time, unless only B has it. */
static void
name_change (AssayChange *change, const AssayPhasePair *pair, GStringChunk *names)
{
  guint side = pair->count[0] > 0 ? 0 : 1;
  g_autofree char *numbers = assay_phase_pair_format_numbers (pair, side);
  g_autofree char *start = assay_unit_format (ASSAY_UNIT_MICROSECONDS, pair->sides[side].from);
  g_autofree char *name = g_strdup_printf (side == 0 ? "phase %s" : "phase %s of B", numbers);
  g_autofree char *label = g_strdup_printf (
      pair->count[side] > 1 ? _ ("Phases %s, from %s") : _ ("Phase %s, from %s"), numbers, start);

  change->name = g_string_chunk_insert (names, name);
  change->label = g_string_chunk_insert (names, label);
}

static void
find_causes (AssayChange *change, const AssayPhasePairs *phases, const AssayPhasePair *pair)
{
  const AssayDifference factors[ASSAY_N_FACTORS] = {
    [ASSAY_FACTOR_INSTRUCTIONS] = read_both (phases, ASSAY_QUANTITY_INSTRUCTIONS, pair->sides),
    [ASSAY_FACTOR_CYCLES] = read_both (phases, ASSAY_QUANTITY_CYCLES, pair->sides),
    [ASSAY_FACTOR_PROCESSOR_TIME] = read_both (phases, ASSAY_QUANTITY_PROCESSOR_TIME, pair->sides),
  };

  if (pair->count[0] == 0 || pair->count[1] == 0)
    assay_change_ascribe (change, pair->count[0] > 0 ? ASSAY_CAUSE_VANISHED : ASSAY_CAUSE_APPEARED);
  /* The little that runs during a wait grows with it, and is not its cause. */
  else if (assay_phase_pairs_is_idle (phases, pair))
    assay_change_ascribe (change, ASSAY_CAUSE_IDLE);
  else
    assay_change_split (change, factors, ASSAY_FACTOR_TIME);
}

static gboolean
explain_traces (AssayExplanation *explanation, GError **error)
{
  AssayView *a = explanation->sides[0], *b = explanation->sides[1];
  AssayPhasePairs *phases;

  if (!assay_view_check_counter_trace (a, error) || !assay_view_check_counter_trace (b, error))
    return FALSE;
  explanation->phases = phases = assay_phase_pairs_new (a, b);
  explanation->names = g_string_chunk_new (1024);
  explanation->unit = ASSAY_UNIT_MICROSECONDS;
  explanation->explained =
      read_both (phases, ASSAY_QUANTITY_DURATION,
                 (AssayStretch[]){ assay_stretch_of_view (a), assay_stretch_of_view (b) });

  for (guint i = 0; i < phases->pairs->len; i++)
    {
      const AssayPhasePair *pair = assay_phase_pairs_get (phases, i);
      AssayChange change = { i, .difference =
                                    read_both (phases, ASSAY_QUANTITY_DURATION, pair->sides) };

      if (assay_change_get_delta (&change) == 0)
        continue;
      name_change (&change, pair, explanation->names);
      if (assay_trace_is_total (assay_view_get_trial (a)) && phases->pairs->len == 1)
        change.label = _ ("The whole run");
      find_causes (&change, phases, pair);
      g_array_append_val (explanation->changes, change);
    }
  assay_changes_sort (explanation->changes);
  return TRUE;
}

static double *
measure_lengths (const AssayRuns *runs)
{
  double *lengths = g_new (double, runs->views->len);

  for (guint run = 0; run < runs->views->len; run++)
    {
      double from, to;

      assay_view_get_time_range (runs->views->pdata[run], &from, &to);
      lengths[run] = to - from;
    }
  return lengths;
}

static gboolean
has_cycles (AssayView *view)
{
  g_autoptr (AssayMetric) metric = assay_metric_find (view, ASSAY_COUNTER_CYCLES, NULL);

  return metric != NULL;
}

gboolean
assay_profiles_can_be_explained (AssayView *a, AssayView *b)
{
  g_autoptr (AssayMetric) of_a = assay_metric_find_additive (a, NULL, NULL);
  g_autoptr (AssayMetric) of_b = assay_metric_find_additive (b, NULL, NULL);

  return (has_time (a) && has_time (b)) || (has_cycles (a) && has_cycles (b))
         || (of_a != NULL && of_b != NULL && g_str_equal (of_a->name, of_b->name));
}

AssayExplanation *
assay_explanation_new (AssayView *a, AssayView *b, gboolean is_weak, GError **error)
{
  g_autoptr (AssayExplanation) explanation = g_atomic_rc_box_new0 (AssayExplanation);

  explanation->sides[0] = g_object_ref (a);
  explanation->sides[1] = g_object_ref (b);
  explanation->is_weak = is_weak;
  explanation->changes = g_array_new (FALSE, FALSE, sizeof (AssayChange));
  explanation->device_changes = g_array_new (FALSE, FALSE, sizeof (AssayChange));
  explanation->runs = assay_runs_new (a, b, error);
  if (explanation->runs == NULL)
    return NULL;
  if (assay_view_get_profile (a, NULL) == NULL)
    {
      g_autofree double *lengths = measure_lengths (explanation->runs);

      explanation->measured = difference_in_row (explanation->runs, lengths, 0);
      return explain_traces (explanation, error) ? g_steal_pointer (&explanation) : NULL;
    }
  for (guint side = 0; side < 2; side++)
    explanation->n_threads[side] =
        assay_runs_are_summed (explanation->runs) || explanation->runs->is_of_threads
            ? 1
            : assay_view_measure_size (explanation->sides[side]);
  explanation->is_of_ranks = assay_view_has_only_ranks (a) && assay_view_has_only_ranks (b);
  return explain_profiles (explanation, error) ? g_steal_pointer (&explanation) : NULL;
}

static void
clear_explanation (AssayExplanation *explanation)
{
  g_object_unref (explanation->sides[0]);
  g_object_unref (explanation->sides[1]);
  g_clear_pointer (&explanation->runs, assay_runs_free);
  g_free (explanation->counted);
  g_array_unref (explanation->changes);
  g_array_unref (explanation->device_changes);
  g_clear_pointer (&explanation->phases, assay_phase_pairs_unref);
  g_clear_pointer (&explanation->names, g_string_chunk_free);
}

ASSAY_DEFINE_SHARED (AssayExplanation, assay_explanation, clear_explanation)

/* @change is NULL for the remainder. */
static void
add_part_row (AssayTable *table, const AssayExplanation *explanation, gsize key,
              const AssayChange *change, AssayCause cause, double delta)
{
  const AssayPhasePairs *phases = explanation->phases;

  assay_table_add_row (table, key);
  if (change != NULL)
    assay_table_put_labelled (table, change->name, change->label);
  else
    assay_table_put_labelled (table, NULL,
                              phases != NULL ? _ ("All other phases") : _ ("All other events"));
  assay_table_put_labelled (table, assay_cause_get_id (cause), assay_cause_get_title (cause));
  assay_table_put_number (table, delta);
  if (phases != NULL)
    assay_phase_pairs_put (phases, table,
                           change != NULL ? assay_phase_pairs_get (phases, change->row) : NULL);
  else if (assay_runs_have_intervals (explanation->runs))
    assay_differences_put_interval (table, change != NULL
                                               ? &change->difference
                                               : &(AssayDifference){ .low = NAN, .high = NAN });
}

AssayTable *
assay_explanation_to_table (const AssayExplanation *explanation, guint limit)
{
  const GArray *changes = explanation->changes;
  gboolean is_of_traces = explanation->phases != NULL;
  AssayTable *table = assay_table_new (is_of_traces ? ASSAY_KEY_NONE : ASSAY_KEY_EVENT);
  double rest = 0;

  assay_table_add_text_column (table, "event", is_of_traces ? _ ("Phase") : _ ("Event"),
                               ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "cause", _ ("Cause"), 0);
  assay_table_add_number_column (
      table, "delta", assay_explanation_is_of_scaling (explanation) ? _ ("B − Ideal") : _ ("B − A"),
      explanation->unit, ASSAY_COLUMN_SIGNED | ASSAY_COLUMN_RANKED);
  if (is_of_traces)
    assay_phase_pairs_add_columns (table);
  else if (assay_runs_have_intervals (explanation->runs))
    assay_differences_add_interval (table, explanation->unit, 0);

  for (guint i = 0; i < changes->len && !assay_is_cancelled (); i++)
    {
      const AssayChange *change = &g_array_index (changes, AssayChange, i);

      if (limit > 0 && i >= limit)
        rest += assay_change_get_delta (change);
      else
        for (guint part = 0; part < change->n_parts; part++)
          add_part_row (table, explanation, i, change, change->parts[part].cause,
                        change->parts[part].delta);
    }
  if (limit > 0 && changes->len > limit)
    add_part_row (table, explanation, changes->len, NULL, ASSAY_CAUSE_REMAINDER, rest);
  return table;
}
