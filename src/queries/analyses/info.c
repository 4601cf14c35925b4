#include "assay-inventory.h"
#include "assay-load.h"
#include "assay-shared-steps.h"

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  const char *format = assay_trial_get_format (assay_view_get_trial (result->a));

  return assay_describe_trial (result->a, assay_format_get_title (format));
}

const AssayAnalysis assay_info_analysis = {
  .id = "info",
  .title = N_ ("Contents"),
  .summary = N_ ("Say what a file holds"),
  .needs = ASSAY_NEEDS_SERIES,
  .parameters = ASSAY_PARAMETERS (&assay_speed_parameter),
  .table.make = make_table,
  .place = ASSAY_PLACE_NOWHERE,
};
