#include "assay-groups.h"
#include "assay-shared-steps.h"

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  return assay_list_groups (result->a, error);
}

const AssayAnalysis assay_groups_analysis = {
  .id = "groups",
  .title = N_ ("Groups"),
  .summary = N_ ("List the functions in each group"),
  .parameters = ASSAY_PARAMETERS (ASSAY_GROUPING_PARAMETERS),
  .applies = assay_view_check_profile,
  .table.make = make_table,
  .place = ASSAY_PLACE_NOWHERE,
};
