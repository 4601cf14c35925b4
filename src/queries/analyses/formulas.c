#include "assay-derivation.h"
#include "assay-shared-steps.h"

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  return assay_list_formulas (result->a);
}

const AssayAnalysis assay_formulas_analysis = {
  .id = "formulas",
  .title = N_ ("Formulas"),
  .summary = N_ ("List the presets and saved formulas, and what they lack"),
  .needs = ASSAY_NEEDS_DEFINITIONS,
  .parameters = ASSAY_PARAMETERS (&assay_speed_parameter, &assay_counters_parameter),
  .table.make = make_table,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
