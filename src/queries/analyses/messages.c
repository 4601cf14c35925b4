/* Keeps the AssayTable, which the chart is drawn from. */

#include "assay-matrix-chart.h"
#include "assay-messages.h"
#include "assay-shared-steps.h"

static const AssayParameter shading = {
  .name = "by",
  .type = ASSAY_PARAMETER_CHOICE,
  .title = N_ ("Shade by"),
  .help = N_ ("What the shades go by"),
  .choices = "bytes|messages",
  .choice_titles = N_ ("Bytes|Messages"),
};

static gboolean
run (AssayResult *result, GError **error)
{
  return assay_result_keep (result, assay_list_messages (result->a, error), g_object_unref);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  return g_object_ref (result->kept);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  return assay_matrix_chart_new (result->kept, assay_values_get (result->values, &shading));
}

const AssayAnalysis assay_messages_analysis = {
  .id = "messages",
  .title = N_ ("Messages"),
  .summary = N_ ("List who sends how much to whom"),
  .needs = ASSAY_NEEDS_TIMELINE,
  .parameters = ASSAY_PARAMETERS (ASSAY_THREAD_PARAMETERS, ASSAY_RANGE_PARAMETERS),
  .applies = assay_view_check_timeline,
  .run = run,
  .table.make = make_table,
  .chart.summary = N_ ("Draw the senders against the receivers"),
  .chart.parameters = ASSAY_PARAMETERS (&shading),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
