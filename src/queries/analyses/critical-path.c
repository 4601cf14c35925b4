/* Keeps an AssayPathProfile. */

#include "assay-columns-chart.h"
#include "assay-path-profile.h"
#include "assay-shared-steps.h"

/* Of the path, for the summary to say that MPI_Init can be left out. */
#define LARGE_START_UP 0.25

static const AssayParameter without_setup = {
  .name = "without-setup",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Without MPI_Init"),
  .help = N_ ("Leave MPI_Init out of the path"),
};

static gboolean
run (AssayResult *result, GError **error)
{
  return assay_result_keep (
             result,
             assay_path_profile_new (result->a, assay_values_get (result->values, &without_setup),
                                     error),
             assay_path_profile_free)
         && assay_result_warn_of_waits (result, error);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  const AssayPathProfile *profile = result->kept;
  g_autofree char *length = assay_path_profile_describe (profile);
  g_autofree char *clocks = assay_waits_describe_clocks (profile->waits);
  g_autofree char *share =
      assay_unit_format (ASSAY_UNIT_PERCENT, 100 * profile->start_up / profile->length);
  g_autofree char *hint =
      g_strdup_printf (_ ("MPI_Init is %1$s of the path. %2$s leaves it out."), share,
                       assay_values_name (result->values, &without_setup));

  assay_result_summarise (result, length);
  if (!profile->lacks_start_up && profile->start_up > LARGE_START_UP * profile->length)
    assay_result_summarise (result, hint);
  assay_result_summarise (result, clocks);
  return assay_path_profile_to_table (
      profile, assay_values_get (result->values, &assay_number_parameter), FALSE);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  g_autoptr (AssayTable) table = assay_path_profile_to_table (
      result->kept, assay_values_get (result->values, &assay_number_parameter), TRUE);

  return assay_columns_chart_new_pair (table, "time", ASSAY_INK_BLUE, "mean", ASSAY_INK_DIM_TEXT);
}

const AssayAnalysis assay_critical_path_analysis = {
  .id = "critical-path",
  .title = N_ ("Critical Path"),
  .summary = N_ ("List the functions that decide how long a traced run takes"),
  .needs = ASSAY_NEEDS_TIMELINE | ASSAY_NEEDS_ONLY_TRACKS | ASSAY_NEEDS_WHOLE_PROFILE,
  .parameters = ASSAY_PARAMETERS (&assay_number_parameter, &without_setup, ASSAY_THREAD_PARAMETERS,
                                  ASSAY_RANGE_PARAMETERS),
  .applies = assay_view_check_waits,
  .run = run,
  .table.make = make_table,
  .chart.summary = N_ ("Draw the functions on the path beside their mean time"),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
