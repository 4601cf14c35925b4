#include "assay-explanation.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-statistics.h"

/* An event's time is the product of the first of these and the ratio of each to the one before. */
typedef enum
{
  LINK_CALLS,
  LINK_INSTRUCTIONS,
  LINK_CYCLES,
  LINK_TIME,
  N_LINKS
} Link;

/* By the link, and by the one before it plus one; 0 for none. */
static const AssayCause link_causes[N_LINKS][N_LINKS] = {
  [LINK_CALLS] = { ASSAY_CAUSE_CALLS },
  [LINK_INSTRUCTIONS] = { ASSAY_CAUSE_INSTRUCTIONS, ASSAY_CAUSE_INSTRUCTIONS_PER_CALL },
  [LINK_CYCLES] = { ASSAY_CAUSE_CYCLES, ASSAY_CAUSE_CYCLES_PER_CALL,
                    ASSAY_CAUSE_CYCLES_PER_INSTRUCTION },
  [LINK_TIME] = { ASSAY_CAUSE_TIME, ASSAY_CAUSE_TIME_PER_CALL, ASSAY_CAUSE_TIME_PER_INSTRUCTION,
                  ASSAY_CAUSE_TIME_PER_CYCLE },
};

static const struct
{
  const char *id, *title;
} causes[ASSAY_N_CAUSES] = {
  [ASSAY_CAUSE_CALLS] = { "calls", N_ ("number of calls") },
  [ASSAY_CAUSE_INSTRUCTIONS] = { "instructions", N_ ("instructions") },
  [ASSAY_CAUSE_INSTRUCTIONS_PER_CALL] = { "instructions_per_call", N_ ("instructions per call") },
  [ASSAY_CAUSE_CYCLES] = { "cycles", N_ ("cycles") },
  [ASSAY_CAUSE_CYCLES_PER_CALL] = { "cycles_per_call", N_ ("cycles per call") },
  [ASSAY_CAUSE_CYCLES_PER_INSTRUCTION] = { "cycles_per_instruction",
                                           N_ ("cycles per instruction") },
  [ASSAY_CAUSE_TIME] = { "time", N_ ("time") },
  [ASSAY_CAUSE_TIME_PER_CALL] = { "time_per_call", N_ ("time per call") },
  [ASSAY_CAUSE_TIME_PER_INSTRUCTION] = { "time_per_instruction", N_ ("time per instruction") },
  [ASSAY_CAUSE_TIME_PER_CYCLE] = { "time_per_cycle", N_ ("time per cycle") },
  [ASSAY_CAUSE_APPEARED] = { "appeared", N_ ("only in B") },
  [ASSAY_CAUSE_VANISHED] = { "vanished", N_ ("only in A") },
  [ASSAY_CAUSE_REMAINDER] = { "remainder", N_ ("remainder") },
};

const char *
assay_cause_get_title (AssayCause cause)
{
  return _ (causes[cause].title);
}

char *
assay_change_describe (const AssayEventChange *change)
{
  AssayCause cause = change->parts[0].cause;

  if (cause == ASSAY_CAUSE_APPEARED || cause == ASSAY_CAUSE_VANISHED)
    return g_strdup_printf ("%s (%s)", change->label, assay_cause_get_title (cause));
  return g_strdup (change->label);
}

/* The mean exclusive value of each row's timer, run by run, with one more row for their sums. */
static double *
measure_runs (const AssayRuns *runs, const char *name, AssayUnit *unit, GError **error)
{
  gsize n_runs = runs->views->len;
  g_autofree double *values = g_new0 (double, (runs->n_rows + 1) * n_runs);

  for (guint run = 0; run < n_runs; run++)
    {
      AssayView *view = runs->views->pdata[run];
      g_autoptr (AssayMetric) metric = assay_metric_find (view, name, error);
      g_autofree AssayEventFigures *figures =
          metric != NULL
              ? assay_statistics_compute (view, metric, ASSAY_STATISTIC_MEAN, FALSE, error)
              : NULL;
      const AssayProfile *profile = assay_view_get_profile (view, NULL);
      double *sum = &values[runs->n_rows * n_runs + run];

      if (figures == NULL)
        return NULL;
      for (guint event = 0; event < profile->events->len; event++)
        if (assay_event_is_flat_timer (assay_profile_event (profile, event)))
          *sum += values[assay_runs_get_row (runs, run, event) * n_runs + run] =
              figures[event].value[ASSAY_MEASURE_EXCLUSIVE];
      if (!metric->program->is_additive || !isfinite (*sum))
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
add_part (AssayEventChange *change, AssayCause cause, double delta)
{
  change->parts[change->n_parts].cause = cause;
  change->parts[change->n_parts].delta = delta;
  change->n_parts += delta != 0;
}

/* Each factor gets the logarithm of its change times the logarithmic mean of the two times. Those
 * add up to the difference, and do not depend on the order of the factors. */
static void
split_by_cause (AssayEventChange *change, const AssayDifference *links, Link last)
{
  double delta = assay_change_get_delta (change), a = change->difference.a;
  double mean = a > 0 && change->difference.b > 0 ? delta / log1p (delta / a) : NAN;
  double so_far = 0;
  guint before = 0;

  for (Link link = 0; link < last && isfinite (mean); link++)
    if (links[link].a > 0 && links[link].b > 0)
      {
        double up_to_here = mean * log (links[link].b / links[link].a);

        /* Rounding alone is no cause; what it leaves goes to the next factor. */
        if (fabs (up_to_here - so_far) > 1e-12 * mean)
          {
            add_part (change, link_causes[link][before], up_to_here - so_far);
            so_far = up_to_here;
          }
        before = link + 1;
      }
  if (change->n_parts > 0 && fabs (delta - so_far) <= 1e-12 * mean)
    change->parts[change->n_parts - 1].delta += delta - so_far;
  else
    add_part (change, link_causes[last][before], delta - so_far);
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  double left = fabs (assay_change_get_delta (a)), right = fabs (assay_change_get_delta (b));

  if (left != right)
    return left > right ? -1 : 1;
  return strcmp (((const AssayEventChange *) a)->name, ((const AssayEventChange *) b)->name);
}

static void
list_changes (AssayExplanation *explanation, double *const *values, Link last)
{
  const AssayRuns *runs = explanation->runs;

  for (guint row = 0; row < runs->n_rows; row++)
    {
      AssayEventChange change = { row, .difference = difference_in_row (runs, values[last], row) };
      AssayDifference links[N_LINKS] = { 0 };
      double delta = assay_change_get_delta (&change);

      if (delta == 0)
        continue;
      change.name = assay_runs_describe_row (runs, row, &change.label)->name;
      for (Link link = 0; link < last; link++)
        if (values[link] != NULL)
          links[link] = difference_in_row (runs, values[link], row);

      if (!assay_runs_side_has (runs, 0, row) || !assay_runs_side_has (runs, 1, row))
        add_part (&change,
                  assay_runs_side_has (runs, 0, row) ? ASSAY_CAUSE_VANISHED : ASSAY_CAUSE_APPEARED,
                  delta);
      else
        split_by_cause (&change, links, last);
      g_array_append_val (explanation->changes, change);
    }
  g_array_sort (explanation->changes, compare_changes);
}

/* Ideally each thread makes the same calls, and each call does its share of the work. */
static void
scale_a (const AssayRuns *runs, double *const *values, double factor)
{
  for (Link link = LINK_INSTRUCTIONS; link < N_LINKS; link++)
    for (gsize row = 0; values[link] != NULL && row <= runs->n_rows; row++)
      for (guint run = 0; run < runs->n_a; run++)
        values[link][row * runs->views->len + run] *= factor;
}

static gboolean
explain (AssayExplanation *explanation, GError **error)
{
  const AssayRuns *runs = explanation->runs;
  g_autofree char *metric = NULL;
  g_autofree double *time = assay_runs_choose_metric (runs, &metric, error)
                                ? measure_runs (runs, metric, &explanation->unit, error)
                                : NULL;
  g_autofree double *calls =
      time != NULL ? measure_runs (runs, ASSAY_NAME_CALLS, NULL, NULL) : NULL;
  g_autofree double *instructions =
      time != NULL ? measure_runs (runs, ASSAY_COUNTER_INSTRUCTIONS, NULL, NULL) : NULL;
  g_autofree double *cycles =
      time != NULL ? measure_runs (runs, ASSAY_COUNTER_CYCLES, NULL, NULL) : NULL;
  gboolean has_clock = explanation->unit == ASSAY_UNIT_MICROSECONDS;
  double *const values[N_LINKS] = { calls, instructions, cycles, has_clock ? time : NULL };
  Link last = has_clock ? LINK_TIME : LINK_CYCLES;

  if (time == NULL)
    return FALSE;
  if (values[last] == NULL)
    return assay_fail (
        error, ASSAY_ERROR_MISSING,
        assay_runs_want_speed (runs) ? _ (
            "%s and %s have no time in common. With the processor speed, cycles compare as time")
                                     : _ ("%s and %s have neither a time nor cycles in common"),
        assay_view_get_name (explanation->sides[0]), assay_view_get_name (explanation->sides[1]));

  explanation->measured = difference_in_row (runs, values[last], runs->n_rows);
  if (!explanation->is_weak)
    scale_a (runs, values, (double) explanation->n_threads[0] / explanation->n_threads[1]);
  explanation->explained = difference_in_row (runs, values[last], runs->n_rows);
  list_changes (explanation, values, last);
  return TRUE;
}

AssayExplanation *
assay_explanation_new (AssayView *a, AssayView *b, gboolean is_weak, GError **error)
{
  g_autoptr (AssayExplanation) explanation = g_new0 (AssayExplanation, 1);

  explanation->sides[0] = g_object_ref (a);
  explanation->sides[1] = g_object_ref (b);
  explanation->is_weak = is_weak;
  explanation->changes = g_array_new (FALSE, FALSE, sizeof (AssayEventChange));
  explanation->runs = assay_runs_new (a, b, error);
  if (explanation->runs == NULL || assay_view_get_profile (a, error) == NULL)
    return NULL;
  for (guint side = 0; side < 2; side++)
    explanation->n_threads[side] =
        MAX (assay_view_get_n_threads (explanation->sides[side]),
             assay_view_get_profile (explanation->sides[side], NULL)->n_summarised_threads);
  return explain (explanation, error) ? g_steal_pointer (&explanation) : NULL;
}

void
assay_explanation_free (AssayExplanation *explanation)
{
  g_object_unref (explanation->sides[0]);
  g_object_unref (explanation->sides[1]);
  g_clear_pointer (&explanation->runs, assay_runs_free);
  g_array_unref (explanation->changes);
  g_free (explanation);
}

static void
add_part_row (AssayTable *table, gsize key, const AssayEventChange *change, AssayCause cause,
              double delta)
{
  assay_table_add_row (table, key);
  assay_table_put_labelled (table, change != NULL ? change->name : NULL,
                            change != NULL ? change->label : _ ("All other events"));
  assay_table_put_labelled (table, causes[cause].id, assay_cause_get_title (cause));
  assay_table_put_number (table, delta);
  if (assay_table_find_column (table, "low") >= 0)
    assay_differences_put_interval (table, change != NULL
                                               ? &change->difference
                                               : &(AssayDifference){ .low = NAN, .high = NAN });
}

AssayTable *
assay_explanation_to_table (const AssayExplanation *explanation, guint limit)
{
  const GArray *changes = explanation->changes;
  AssayTable *table = assay_table_new (ASSAY_KEY_EVENT);
  double rest = 0;

  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "cause", _ ("Cause"), 0);
  assay_table_add_number_column (
      table, "delta", assay_explanation_is_of_scaling (explanation) ? _ ("B − Ideal") : _ ("B − A"),
      explanation->unit, ASSAY_COLUMN_SIGNED | ASSAY_COLUMN_RANKED);
  if (assay_runs_are_repeated (explanation->runs))
    assay_differences_add_interval (table, explanation->unit, 0);

  for (guint i = 0; i < changes->len; i++)
    {
      const AssayEventChange *change = &g_array_index (changes, AssayEventChange, i);

      if (limit > 0 && i >= limit)
        rest += assay_change_get_delta (change);
      else
        for (guint part = 0; part < change->n_parts; part++)
          add_part_row (table, i, change, change->parts[part].cause, change->parts[part].delta);
    }
  if (limit > 0 && changes->len > limit)
    add_part_row (table, changes->len, NULL, ASSAY_CAUSE_REMAINDER, rest);
  return table;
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

gboolean
assay_measure_slowdown (AssayView *a, AssayView *b, const char *metric, double *percent,
                        GError **error)
{
  g_autoptr (AssayRuns) runs = assay_runs_new (a, b, error);
  g_autofree char *shared = NULL;
  g_autofree double *values = NULL;
  AssayDifference whole;

  if (runs == NULL)
    return FALSE;
  if (assay_view_get_profile (a, NULL) == NULL)
    values = measure_lengths (runs);
  else if (metric != NULL || assay_runs_choose_metric (runs, &shared, error))
    values = measure_runs (runs, metric != NULL ? metric : shared, NULL, error);
  if (values == NULL)
    return FALSE;

  whole = difference_in_row (runs, values, runs->n_rows);
  *percent = whole.b == whole.a ? 0 : 100 * (whole.b - whole.a) / fabs (whole.a);
  return TRUE;
}
