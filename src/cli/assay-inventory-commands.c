#include "assay-inventory-commands.h"

#include "assay-derivation.h"
#include "assay-inventory.h"
#include "assay-load.h"
#include "assay-user-events.h"

AssayTable *
assay_make_info (AssayRequest *request, GError **error)
{
  return assay_describe_trial (request->views[0], assay_format_get_title (assay_trial_get_format (
                                                      assay_request_get_trial (request, 0))));
}

AssayTable *
assay_make_user_events (AssayRequest *request, GError **error)
{
  return assay_list_user_events (request->views[0], error);
}

AssayTable *
assay_make_metrics (AssayRequest *request, GError **error)
{
  return assay_list_metrics (request->views[0]);
}

AssayTable *
assay_make_metadata (AssayRequest *request, GError **error)
{
  return assay_list_metadata (request->views[0]);
}

AssayTable *
assay_make_formulas (AssayRequest *request, GError **error)
{
  return assay_list_formulas (request->views[0]);
}
