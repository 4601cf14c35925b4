/* Facts about two trials: A is the view, and B the other. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-comparison.h"
#include "assay-fact-source.h"
#include "assay-fact-types.h"
#include "assay-meter.h"
#include "assay-scaling.h"
#include "assay-series-formulas.h"
#include "assay-team.h"
#include "assay-text.h"
#include "assay-thread-sides.h"
#include "assay-verdict.h"

static const AssayField comparison_fields[] = {
  { "nameA", ASSAY_DATUM_TEXT },
  { "nameB", ASSAY_DATUM_TEXT },
  { "timeA", ASSAY_DATUM_NUMBER },
  { "timeB", ASSAY_DATUM_NUMBER },
  { "threadsA", ASSAY_DATUM_INTEGER },
  { "threadsB", ASSAY_DATUM_INTEGER },
  { "busyA", ASSAY_DATUM_NUMBER },
  { "busyB", ASSAY_DATUM_NUMBER },
  { "efficiency", ASSAY_DATUM_NUMBER },
  { "isNoise", ASSAY_DATUM_BOOLEAN },
  { "isTime", ASSAY_DATUM_BOOLEAN },
  { "isWeak", ASSAY_DATUM_BOOLEAN },
  { "computationA", ASSAY_DATUM_NUMBER },
  { "computationB", ASSAY_DATUM_NUMBER },
  { "maxComputationA", ASSAY_DATUM_NUMBER },
  { "maxComputationB", ASSAY_DATUM_NUMBER },
  { "scalingLoss", ASSAY_DATUM_TEXT },
  { "scalingReason", ASSAY_DATUM_TEXT },
  { "sizeA", ASSAY_DATUM_TEXT },
  { "sizeB", ASSAY_DATUM_TEXT },
  { "unevenEvent", ASSAY_DATUM_TEXT },
  { "isSummed", ASSAY_DATUM_BOOLEAN },
  { "isOfThreads", ASSAY_DATUM_BOOLEAN },
  { "isCpuTime", ASSAY_DATUM_BOOLEAN },
};

static const AssayField event_change_fields[] = {
  { "name", ASSAY_DATUM_TEXT },
  { "timeA", ASSAY_DATUM_NUMBER },
  { "timeB", ASSAY_DATUM_NUMBER },
  { "inclusiveTimeA", ASSAY_DATUM_NUMBER },
  { "inclusiveTimeB", ASSAY_DATUM_NUMBER },
  { "loss", ASSAY_DATUM_NUMBER },
  { "cause", ASSAY_DATUM_TEXT },
  { "isInBoth", ASSAY_DATUM_BOOLEAN },
  { "isNoise", ASSAY_DATUM_BOOLEAN },
  { "activity", ASSAY_DATUM_TEXT },
  { "on", ASSAY_DATUM_TEXT },
  { "isComputation", ASSAY_DATUM_BOOLEAN },
  { "maxTimeA", ASSAY_DATUM_NUMBER },
  { "maxTimeB", ASSAY_DATUM_NUMBER },
};

static const AssayField phase_change_fields[] = {
  { "start", ASSAY_DATUM_NUMBER },     { "timeA", ASSAY_DATUM_NUMBER },
  { "timeB", ASSAY_DATUM_NUMBER },     { "loss", ASSAY_DATUM_NUMBER },
  { "cause", ASSAY_DATUM_TEXT },       { "description", ASSAY_DATUM_TEXT },
  { "isInBoth", ASSAY_DATUM_BOOLEAN }, { "isIdle", ASSAY_DATUM_BOOLEAN },
};

static const AssayField series_change_fields[] = {
  { ASSAY_METRIC_FIELD, ASSAY_DATUM_TEXT },
  { "valueA", ASSAY_DATUM_NUMBER },
  { "valueB", ASSAY_DATUM_NUMBER },
};

static const AssayField difference_fields[] = {
  { "performanceRatio", ASSAY_DATUM_NUMBER },
  { "differenceType", ASSAY_DATUM_TEXT },
};

static AssaySubject
make_subject (AssayFactSource *source)
{
  AssaySubject subject = assay_fact_source_make_subject (source, ASSAY_EVIDENCE_COMPARE);

  subject.basis = &source->pair_basis;
  return subject;
}

/* Whether it is A that has more threads, and so A that can lose by scaling. */
static gboolean
is_shrinking (const AssayExplanation *explanation)
{
  return explanation->n_threads[0] > explanation->n_threads[1];
}

/* Of two profiles. Sets the basis of the pair's times too. */
static const AssayExplanation *
explain (AssayFactSource *source, GError **error)
{
  AssayTimeBasis *basis = &source->pair_basis;
  const AssayDifference *times;

  if (source->explanation != NULL)
    return source->explanation;
  source->explanation = assay_explanation_new (source->view, source->other,
                                               assay_view_scales_weakly (source->view), error);
  if (source->explanation == NULL)
    return NULL;
  times = &source->explanation->measured;
  if (source->explanation->counted != NULL)
    basis->counter = assay_fact_store_keep_text (source->store, source->explanation->counted).text;
  basis->unit = source->explanation->unit;
  basis->whole =
      assay_as_time (basis, is_shrinking (source->explanation) ? times->a : times->b).number;
  if (source->explanation->runs->is_of_threads)
    basis->whole = assay_as_time (basis, fmax (times->a, times->b)).number;
  return source->explanation;
}

/* NULL where they have as many threads. */
static AssayScaling *
measure_scaling (const AssayFactSource *source)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new ();

  g_ptr_array_add (views, source->view);
  g_ptr_array_add (views, source->other);
  return assay_scaling_new (
      views, &(AssayScalingOptions){ .is_weak = assay_view_scales_weakly (source->view) }, NULL);
}

/* @scaling may be NULL. */
static const char *
name_loss (const AssayScaling *scaling)
{
  static const char *const losses[] = { "computation", "balance", "communication" };
  const AssayScalingPoint *larger = scaling != NULL ? assay_scaling_get_point (scaling, 1) : NULL;

  if (larger == NULL || isnan (larger->factors[ASSAY_LOSS_TO_BALANCE]))
    return "";
  return assay_scaling_point_loses_to_steps (larger) ? "steps" : losses[scaling->chief_cause.loss];
}

static AssayDatum
describe_size (const AssayFactSource *source, AssayView *side)
{
  g_autofree char *size = NULL;
  guint n;

  if (source->profile == NULL)
    return assay_datum_of_text ("");
  n = assay_view_measure_size (side);
  size = n < assay_view_count_threads (side)
             ? assay_text_format (assay_ngettext ("%'u worker", "%'u workers", n), n)
             : assay_view_describe_size (side);
  return assay_fact_store_keep_text (source->store, size);
}

static gboolean
supply_comparison (AssayFactSource *source, GError **error)
{
  const AssayExplanation *explanation = NULL;
  AssayView *const sides[2] = { source->view, source->other };
  AssaySubject subject = make_subject (source);
  gboolean is_summed = assay_view_is_summed (sides[0]) && assay_view_is_summed (sides[1]);
  gboolean is_of_threads = assay_views_are_thread_sides (sides[0], sides[1]);
  g_autoptr (AssayScaling) scaling =
      source->profile != NULL && !is_summed && !is_of_threads ? measure_scaling (source) : NULL;
  g_autofree char *reason = scaling != NULL ? assay_scaling_describe_loss (scaling) : g_strdup ("");
  const char *uneven = NULL;
  double times[2], busy[2] = { NAN, NAN };
  const double *means = (const double[]){ NAN, NAN }, *maxima = means;

  if (source->profile != NULL)
    {
      explanation = explain (source, error);
      if (explanation == NULL)
        return FALSE;
      times[0] = explanation->measured.a;
      times[1] = explanation->measured.b;
      uneven = assay_explanation_name_uneven_event (explanation);
      means = explanation->computation;
      maxima = explanation->max_computation;
    }
  else
    {
      for (guint side = 0; side < 2; side++)
        {
          g_autoptr (AssayMeter) meter = assay_meter_new (sides[side], NULL);

          times[side] = assay_stretch_get_length (assay_stretch_of_view (sides[side]));
          busy[side] =
              assay_meter_read (meter, ASSAY_QUANTITY_BUSY, assay_stretch_of_view (sides[side]));
        }
      source->pair_basis.whole = assay_as_time (&source->pair_basis, times[1]).number;
    }

  assay_fact_source_add (
      source, &assay_comparison_fact, &subject,
      (AssayDatum[]){
          assay_datum_of_text (assay_view_get_name (sides[0])),
          assay_datum_of_text (assay_view_get_name (sides[1])),
          assay_as_time (&source->pair_basis, times[0]),
          assay_as_time (&source->pair_basis, times[1]),
          ASSAY_INTEGER (explanation != NULL ? explanation->n_threads[0] : 0),
          ASSAY_INTEGER (explanation != NULL ? explanation->n_threads[1] : 0),
          ASSAY_NUMBER (busy[0]),
          ASSAY_NUMBER (busy[1]),
          ASSAY_NUMBER (scaling != NULL ? assay_scaling_get_point (scaling, 1)->efficiency : NAN),
          ASSAY_BOOLEAN (explanation != NULL
                         && assay_difference_is_within_noise (&explanation->explained)),
          ASSAY_BOOLEAN (explanation == NULL || !explanation->is_of_amounts),
          ASSAY_BOOLEAN (assay_view_scales_weakly (source->view)),
          assay_as_time (&source->pair_basis, means[0]),
          assay_as_time (&source->pair_basis, means[1]),
          assay_as_time (&source->pair_basis, maxima[0]),
          assay_as_time (&source->pair_basis, maxima[1]),
          assay_datum_of_text (name_loss (scaling)),
          assay_fact_store_keep_text (source->store, reason),
          describe_size (source, sides[0]),
          describe_size (source, sides[1]),
          assay_datum_of_text (uneven != NULL ? uneven : ""),
          ASSAY_BOOLEAN (is_summed),
          ASSAY_BOOLEAN (is_of_threads),
          ASSAY_BOOLEAN (assay_trial_has_cpu_samples (assay_view_get_trial (sides[0]))
                         && assay_trial_has_cpu_samples (assay_view_get_trial (sides[1]))) });
  return TRUE;
}

const AssayFactType assay_comparison_fact =
    ASSAY_FACT_TYPE ("Comparison", comparison_fields, ASSAY_OF_TWO_TRIALS, supply_comparison);

/* What an event is ranked by in a side's first run; NaN without that ranking. */
static double
get_ranked (const AssayRanking *side, int event)
{
  if (side == NULL)
    return NAN;
  return event >= 0 ? side->figures[event].value[side->query.by] : 0;
}

static const char *
find_chief_cause (const AssayChange *change)
{
  guint chief = 0;

  for (guint i = 1; i < change->n_parts; i++)
    if ((change->parts[i].delta - change->parts[chief].delta) * assay_change_get_delta (change) > 0)
      chief = i;
  return assay_cause_get_title (change->parts[chief].cause);
}

static void
add_event_change (AssayFactSource *source, const AssayExplanation *explanation,
                  const AssayComparison *comparison, const AssayComparison *maxima,
                  const AssayChange *change)
{
  const AssayRuns *runs = explanation->runs;
  /* The explanation has A as it would be on B's threads. */
  double growth =
      explanation->is_weak ? 1 : (double) explanation->n_threads[1] / explanation->n_threads[0];
  double loss = assay_change_get_delta (change) * (is_shrinking (explanation) ? -growth : 1);
  int in_a = assay_runs_get_event (runs, 0, change->row);
  int in_b = assay_runs_get_event (runs, runs->n_a, change->row);
  AssaySubject subject = make_subject (source);
  guint event;
  const AssayProfile *profile = assay_runs_find_row (runs, change->row, &event);
  const AssayFunction *function = assay_profile_event (profile, event)->function;

  subject.evidence.event_name = change->name;
  subject.evidence.event = in_a;
  subject.severity =
      fmax (assay_as_time (&source->pair_basis, loss).number / source->pair_basis.whole, 0);
  assay_fact_source_add (
      source, &assay_event_change_fact, &subject,
      (AssayDatum[]){
          assay_datum_of_text (change->name),
          assay_as_time (&source->pair_basis, change->difference.a * growth),
          assay_as_time (&source->pair_basis, change->difference.b),
          assay_as_time (&source->pair_basis, get_ranked (comparison->a, in_a)),
          assay_as_time (&source->pair_basis, get_ranked (comparison->b, in_b)),
          assay_as_time (&source->pair_basis, loss),
          assay_datum_of_text (find_chief_cause (change)),
          ASSAY_BOOLEAN (assay_runs_side_has (runs, 0, change->row)
                         && assay_runs_side_has (runs, 1, change->row)),
          ASSAY_BOOLEAN (assay_difference_is_within_noise (&change->difference)),
          assay_datum_of_text (assay_activity_get_id (function->activity)),
          assay_datum_of_text (function->is_on_device ? "device" : "cpu"),
          ASSAY_BOOLEAN (assay_activity_is_computation (function->activity)),
          assay_as_time (&source->pair_basis, get_ranked (maxima != NULL ? maxima->a : NULL, in_a)),
          assay_as_time (&source->pair_basis,
                         get_ranked (maxima != NULL ? maxima->b : NULL, in_b)) });
}

static gboolean
supply_event_changes (AssayFactSource *source, GError **error)
{
  const AssayQuery query = { .by = ASSAY_MEASURE_INCLUSIVE };
  const AssayExplanation *explanation = explain (source, error);
  g_autoptr (AssayComparison) comparison =
      explanation != NULL ? assay_comparison_new (source->view, source->other, &query, error)
                          : NULL;
  g_autoptr (AssayComparison) maxima = assay_comparison_new (
      source->view, source->other, &(AssayQuery){ .statistic = ASSAY_STATISTIC_MAX }, NULL);

  for (guint on = 0; comparison != NULL && on < 2; on++)
    {
      const GArray *changes = on == 0 ? explanation->changes : explanation->device_changes;

      for (guint i = 0; i < changes->len && !assay_is_cancelled (); i++)
        if (g_array_index (changes, AssayChange, i).name != NULL)
          add_event_change (source, explanation, comparison, maxima,
                            &g_array_index (changes, AssayChange, i));
    }
  return comparison != NULL;
}

const AssayFactType assay_event_change_fact =
    ASSAY_FACT_TYPE ("EventChange", event_change_fields, ASSAY_OF_TWO_TRIALS | ASSAY_OF_PROFILE,
                     supply_event_changes);

static void
add_phase_change (AssayFactSource *source, const AssayPhasePairs *phases, const AssayChange *change)
{
  const AssayPhasePair *pair = assay_phase_pairs_get (phases, change->row);
  g_autofree char *description = assay_phase_change_describe (phases, change);
  AssayDatum loss = assay_as_time (&source->pair_basis, assay_change_get_delta (change));
  AssaySubject subject = make_subject (source);

  subject.severity = fmax (loss.number / source->pair_basis.whole, 0);
  assay_fact_source_add (
      source, &assay_phase_change_fact, &subject,
      (AssayDatum[]){
          assay_as_time (&source->pair_basis, pair->sides[pair->count[0] > 0 ? 0 : 1].from),
          assay_as_time (&source->pair_basis, change->difference.a),
          assay_as_time (&source->pair_basis, change->difference.b), loss,
          assay_datum_of_text (find_chief_cause (change)),
          assay_fact_store_keep_text (source->store, description),
          ASSAY_BOOLEAN (pair->count[0] > 0 && pair->count[1] > 0),
          ASSAY_BOOLEAN (assay_phase_pairs_is_idle (phases, pair)) });
}

static gboolean
supply_phase_changes (AssayFactSource *source, GError **error)
{
  g_autoptr (AssayExplanation) explanation = NULL;

  /* An event trace has series, and no phases. */
  if (source->profile != NULL)
    return TRUE;
  explanation = assay_explanation_new (source->view, source->other, FALSE, error);
  if (explanation == NULL)
    return FALSE;
  source->pair_basis.whole = assay_as_time (&source->pair_basis, explanation->explained.b).number;
  for (guint i = 0; i < explanation->changes->len; i++)
    add_phase_change (source, explanation->phases,
                      &g_array_index (explanation->changes, AssayChange, i));
  return TRUE;
}

const AssayFactType assay_phase_change_fact = ASSAY_FACT_TYPE (
    "PhaseChange", phase_change_fields, ASSAY_OF_TWO_TRIALS | ASSAY_OF_TRACE, supply_phase_changes);

/* The sum of a count, and the mean of anything else. */
static AssayDatum
measure_series (AssayView *view, const char *name)
{
  g_autoptr (AssaySeries) series = assay_series_derive (view, name, NULL, NULL);
  AssaySeriesSummary summary;

  if (series == NULL)
    return ASSAY_NUMBER (NAN);
  summary = assay_series_summarise_time (series, assay_stretch_of_view (view).from,
                                         assay_stretch_of_view (view).to);
  return ASSAY_NUMBER (assay_series_get_info (series)->kind == ASSAY_SERIES_COUNT ? summary.sum
                                                                                  : summary.mean);
}

static gboolean
supply_series_changes (AssayFactSource *source, GError **error)
{
  AssaySubject subject = assay_fact_source_make_subject (source, ASSAY_EVIDENCE_COMPARE);

  for (guint i = 0; i < source->metrics->len; i++)
    {
      const char *name = source->metrics->pdata[i];

      if (!assay_fact_source_check_room (source, 1, error))
        return FALSE;
      assay_fact_source_add (source, &assay_series_change_fact, &subject,
                             (AssayDatum[]){ assay_datum_of_text (name),
                                             measure_series (source->view, name),
                                             measure_series (source->other, name) });
    }
  return TRUE;
}

const AssayFactType assay_series_change_fact =
    ASSAY_FACT_TYPE ("SeriesChange", series_change_fields, ASSAY_OF_TWO_TRIALS | ASSAY_OF_TRACE,
                     supply_series_changes);

/* Of A's main event over the threads that call it, or of B's own where B lacks that one. */
static gboolean
compare_main_events (const AssayFactSource *source, double *ratio, GError **error)
{
  const AssayQuery query = { .by = ASSAY_MEASURE_INCLUSIVE, .callers_only = TRUE };
  g_autoptr (AssayComparison) comparison =
      assay_comparison_new (source->view, source->other, &query, error);
  int in_a = -1, in_b = -1;

  if (comparison == NULL)
    return FALSE;
  if (source->main_event >= 0)
    assay_comparison_split_key (comparison, source->main_event, &in_a, &in_b);
  if (in_b < 0)
    in_b = assay_profile_find_main_event (assay_view_get_profile (source->other, NULL));
  *ratio = get_ranked (comparison->b, in_b) / get_ranked (comparison->a, in_a);
  return TRUE;
}

static gboolean
supply_difference (AssayFactSource *source, GError **error)
{
  AssaySubject subject = assay_fact_source_make_subject (source, ASSAY_EVIDENCE_COMPARE);
  const char *type = ASSAY_DIFFERENCE_SAME;
  double ratio;

  if (source->profile == NULL)
    ratio = assay_stretch_get_length (assay_stretch_of_view (source->other))
            / assay_stretch_get_length (assay_stretch_of_view (source->view));
  else if (!compare_main_events (source, &ratio, error))
    return FALSE;

  if (ratio > 1 || ratio < 1)
    type = ratio > 1 ? ASSAY_DIFFERENCE_SLOWER : ASSAY_DIFFERENCE_FASTER;
  subject.severity = fmax (ratio - 1, 0);
  assay_fact_source_add (source, &assay_difference_fact, &subject,
                         (AssayDatum[]){ ASSAY_NUMBER (ratio), assay_datum_of_text (type) });
  return TRUE;
}

const AssayFactType assay_difference_fact = ASSAY_FACT_TYPE (
    "DifferenceOperation", difference_fields, ASSAY_OF_TWO_TRIALS, supply_difference);
