#include "assay-shared-steps.h"
#include "assay-user-events.h"

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  return assay_list_user_events (result->a, error);
}

const AssayAnalysis assay_user_events_analysis = {
  .id = "user-events",
  .title = N_ ("User Events"),
  .summary = N_ ("List a profile's user events"),
  .needs = ASSAY_NEEDS_USER_EVENTS,
  .parameters = ASSAY_PARAMETERS (ASSAY_THREAD_PARAMETERS),
  .applies = assay_view_check_profile,
  .table.make = make_table,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
