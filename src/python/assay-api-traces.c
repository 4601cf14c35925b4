/* What scripts can ask of one trace. */

#include "assay-api-traces.h"

#include "assay-api.h"
#include "assay-counter-tables.h"
#include "assay-phase-tables.h"
#include "assay-strip-request.h"

AssayChart *
assay_draw_strips (AssayTable *table, gconstpointer source, GError **error)
{
  const AssayCall *call = source;
  const char *const *ids = (const char *const *) call->options->series;
  int axis = assay_options_choose ("x_axis", call->options->x_axis, "time|instructions", error);

  if (axis < 0)
    return NULL;
  return assay_strip_request_draw (&(AssayStripRequest){ call->a, call->b,
                                                         ids != NULL && ids[0] != NULL ? ids : NULL,
                                                         axis == 1, "mhz=" },
                                   error);
}

AssayTable *
assay_view_counters (AssayView *self, AssayOptions *options, GError **error)
{
  return assay_result_draw_call (assay_summarise_series (self, error), assay_draw_strips,
                                 &(AssayCall){ self, NULL, options });
}

AssayTable *
assay_view_samples (AssayView *self, AssayOptions *options, GError **error)
{
  return assay_result_draw_call (assay_list_samples (self, error), assay_draw_strips,
                                 &(AssayCall){ self, NULL, options });
}

AssayTable *
assay_view_phases (AssayView *self, AssayOptions *options, GError **error)
{
  g_autoptr (AssayPhasePairs) phases =
      assay_view_check_counter_trace (self, error) ? assay_phase_pairs_new (self, NULL) : NULL;

  return assay_result_draw_call (phases != NULL ? assay_phase_pairs_to_table (phases, self) : NULL,
                                 assay_draw_strips, &(AssayCall){ self, NULL, options });
}
