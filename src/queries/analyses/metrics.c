#include "assay-inventory.h"
#include "assay-shared-steps.h"

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  return assay_list_metrics (result->a);
}

const AssayAnalysis assay_metrics_analysis = {
  .id = "metrics",
  .title = N_ ("Metrics"),
  .summary = N_ ("List the metrics or series, derived ones too"),
  .needs = ASSAY_NEEDS_DEFINITIONS | ASSAY_NEEDS_SERIES,
  .parameters = ASSAY_PARAMETERS (&assay_speed_parameter, &assay_counters_parameter),
  .table.make = make_table,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
