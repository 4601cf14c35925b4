/* Keeps an AssayTrend. */

#include <math.h>

#include "assay-shared-steps.h"
#include "assay-slowdown.h"
#include "assay-trend-chart.h"

static gboolean check_event (const AssayValues *values, GError **error);

static const AssayParameter event = {
  .name = "event",
  .type = ASSAY_PARAMETER_EVENT,
  .title = N_ ("Event"),
  .help = N_ ("The event, or a part of its name"),
  .placeholder = N_ ("NAME"),
  .check = check_event,
};

static const AssayParameter last = {
  .name = "last",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .title = N_ ("Latest runs"),
  .help = N_ ("Only the latest N runs"),
  .placeholder = "N",
  .least = 2,
};

static const AssayParameter fail_above = {
  .name = "fail-above",
  .type = ASSAY_PARAMETER_NUMBER,
  .help = N_ ("Fail if the latest level is higher by more than this (exit status 3)"),
  .placeholder = N_ ("PERCENT"),
  .usual = NAN,
  /* xgettext:no-c-format */
  .example = N_ ("a percentage, such as 5% or 0.5%"),
  .suffix = "%",
  .setter = ASSAY_SET_BY_WINDOW,
};

static gboolean
check_event (const AssayValues *values, GError **error)
{
  return !(assay_values_have (values, &assay_match_parameter)
           || assay_values_have (values, &assay_group_parameter))
         || assay_fail_usage (error, _ ("%s goes without %s and %s"),
                              assay_values_name (values, &event),
                              assay_values_name (values, &assay_match_parameter),
                              assay_values_name (values, &assay_group_parameter));
}

static void
set_objection (AssayResult *result, const AssayShift *shift, double limit)
{
  const AssayTrend *trend = result->kept;
  double percent = 100 * assay_shift_get_fraction (shift);
  const char *name = assay_trend_get_run (trend, shift->is_drift ? shift->from : shift->to)->name;

  if (isinf (percent))
    g_set_error (&result->objection, ASSAY_OVER_LIMIT, 0, _ ("%s was 0 before %s"), trend->quantity,
                 name);
  else
    g_set_error (&result->objection, ASSAY_OVER_LIMIT, 0,
                 _ ("%s is %.2f %% higher than before %s, and the limit is %g %%"), trend->quantity,
                 percent, name, limit);
}

/* Fails only where the options ask for what cannot be judged. */
static gboolean
judge (AssayResult *result, GError **error)
{
  const AssayTrend *trend = result->kept;
  const AssayRunFigures *latest = assay_trend_get_run (trend, trend->runs->len - 1);
  /* Exactly at the limit passes, whatever the rounding. */
  double limit = assay_values_get_number (result->values, &fail_above), slack = 1e-9, percent;
  AssayShift shift;

  if (!trend->can_be_judged)
    return assay_fail_usage (
        error,
        _ ("%s is a ratio or a level, of which more need not be slower. Choose a time or a count"),
        trend->quantity);
  if (!assay_trend_find_latest_shift (trend, &shift, &result->objection))
    return TRUE;
  if (100 * assay_shift_get_fraction (&shift) > limit + slack)
    {
      set_objection (result, &shift, limit);
      return TRUE;
    }
  result->approval = g_strdup_printf (
      _ ("The runs pass: the latest level is no more than %g %% above the one before"), limit);
  percent = 100 * (latest->value / trend->levels[trend->runs->len - 1] - 1);
  if (percent > limit + slack && isfinite (percent))
    g_ptr_array_add (result->warnings,
                     g_strdup_printf (_ ("%s lies %.2f %% above the level. It passes, because the "
                                         "runs vary that much"),
                                      latest->name, percent));
  return TRUE;
}

static gboolean
run (AssayResult *result, GError **error)
{
  AssayQuestion question = { assay_values_get_query (result->values),
                             assay_values_get_text (result->values, &event) };
  g_autoptr (GError) problem = NULL;
  g_autoptr (GPtrArray) runs = assay_result_gather_figures (result, &question, &problem);
  AssayTrend *trend =
      runs != NULL
          ? assay_trend_new (runs, &question,
                             assay_values_get_text (result->values, &assay_order_parameter),
                             assay_values_get (result->values, &last), &problem)
          : NULL;

  if (trend == NULL && problem->domain == ASSAY_SLOWDOWN_MISUSE)
    return assay_fail_usage (error, "%s", problem->message);
  if (!assay_result_keep (result, trend, assay_trend_unref))
    {
      g_propagate_error (error, g_steal_pointer (&problem));
      return FALSE;
    }
  assay_result_warn_of_each (result, trend->warnings);
  return !assay_values_have (result->values, &fail_above) || judge (result, error);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  g_autofree char *text = assay_trend_describe (result->kept);

  assay_result_summarise_lines (result, text);
  return assay_trend_to_table (result->kept);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  return assay_trend_chart_new (result->kept);
}

const AssayAnalysis assay_trend_analysis = {
  .id = "trend",
  .title = N_ ("Trend"),
  .summary = N_ ("Find the runs at which the run time, a metric or an event changed"),
  .takes = ASSAY_TAKES_RUNS,
  .needs = ASSAY_NEEDS_ONLY_FIGURES,
  .parameters =
      ASSAY_PARAMETERS (&assay_metric_parameter, &event, &assay_match_parameter,
                        &assay_group_parameter, &assay_by_parameter, &assay_stat_parameter,
                        &assay_order_parameter, &last, ASSAY_THREAD_PARAMETERS,
                        ASSAY_RANGE_PARAMETERS, &assay_model_parameter, &assay_speed_parameter),
  .run = run,
  .table.parameters = ASSAY_PARAMETERS (&fail_above),
  .table.make = make_table,
  .chart.summary = N_ ("Draw a value across runs, with its steps and drifts"),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
