#include "assay-bar-chart.h"
#include "assay-power.h"
#include "assay-shared-steps.h"

/* The table has all events unless it is given a number. */
static const AssayParameter number = {
  .name = "number",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .title = N_ ("Events"),
  .help = N_ ("How many events; 0 for all"),
  .placeholder = "N",
  .letter = 'n',
  .keyword = "n",
};

static const AssayParameter whole_run = {
  .name = "whole-run",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Whole run"),
  .help = N_ ("Give the figures of the whole run instead"),
};

static void
summarise_run (AssayResult *result, AssayView *view)
{
  g_autoptr (AssayTable) run = assay_power_of_run (view, NULL);
  g_autofree char *figures = run != NULL ? assay_power_describe_run (run) : NULL;
  g_autofree char *line = g_strconcat (assay_view_get_name (view), ": ", figures, NULL);

  assay_result_summarise (result, line);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  gboolean is_whole = assay_values_get (result->values, &whole_run);
  guint limit = assay_values_get (result->values, &number);

  if (result->b != NULL && (is_whole || limit > 0))
    {
      assay_fail_usage (error, _ ("%s and %s are for one file"),
                        assay_values_name (result->values, &whole_run),
                        assay_values_name (result->values, &number));
      return NULL;
    }
  assay_result_summarise (result, assay_power_get_disclaimer ());
  if (is_whole)
    return assay_power_of_run (result->a, error);
  for (guint i = 0; i < result->views->len; i++)
    summarise_run (result, result->views->pdata[i]);
  return result->b != NULL ? assay_power_regressions (result->a, result->b, error)
                           : assay_power_of_events (result->a, ASSAY_POWER_TIME, limit, error);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  guint limit = assay_values_get (result->values, &assay_number_parameter);
  g_autoptr (AssayTable) of_a = assay_power_of_events (result->a, ASSAY_POWER_JOULES, limit, error);
  g_autoptr (AssayTable) of_b = NULL;

  if (of_a == NULL)
    return NULL;
  if (result->b == NULL)
    return assay_bar_chart_new (of_a);
  of_b = assay_power_of_events (result->b, ASSAY_POWER_JOULES, limit, error);
  return of_b != NULL ? assay_bar_chart_new_pair (result->a, of_a, result->b, of_b,
                                                  assay_power_get_disclaimer ())
                      : NULL;
}

const AssayAnalysis assay_power_analysis = {
  .id = "power",
  .title = N_ ("Power"),
  .summary = N_ ("Model power and energy, or list what got worse in B"),
  .takes = ASSAY_TAKES_ONE_OR_TWO,
  .needs = ASSAY_NEEDS_DEFINITIONS,
  .parameters = ASSAY_PARAMETERS (&assay_model_parameter, ASSAY_THREAD_PARAMETERS,
                                  ASSAY_SIDE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_power,
  .table.parameters = ASSAY_PARAMETERS (&number, &whole_run),
  .table.make = make_table,
  .chart.summary = N_ ("Draw the events' energy by the model"),
  .chart.parameters = ASSAY_PARAMETERS (&assay_number_parameter),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
