#include "assay-inventory.h"
#include "assay-shared-steps.h"

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  return assay_list_metadata (result->a);
}

const AssayAnalysis assay_metadata_analysis = {
  .id = "metadata",
  .title = N_ ("Metadata"),
  .summary = N_ ("List the metadata"),
  .parameters = ASSAY_PARAMETERS (ASSAY_THREAD_PARAMETERS),
  .table.make = make_table,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
