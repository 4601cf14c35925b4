/* What scripts can ask of one trace. */

#include "assay-api-traces.h"

#include <math.h>

#include "assay-api.h"
#include "assay-counter-tables.h"
#include "assay-series-filter.h"
#include "assay-strip-chart.h"

AssayChart *
assay_draw_strips (AssayTable *table, gconstpointer source, GError **error)
{
  const AssayCall *call = source;
  const char *const *ids = (const char *const *) call->options->series;
  g_autofree gboolean *hidden = NULL;
  AssayChart *chart;
  AssaySpan time;

  if (ids != NULL && ids[0] != NULL
      && (hidden = assay_series_flag_others (call->a, call->b, ids, "mhz=", error)) == NULL)
    return NULL;
  chart = assay_strip_chart_new (call->a, call->b, hidden);
  assay_view_get_selected_time (call->a, &time.from, &time.to);
  assay_chart_set_window (chart,
                          (AssaySpan){ fmax (time.from, assay_chart_get_shape (chart)->extent.from),
                                       fmin (time.to, assay_chart_get_shape (chart)->extent.to) });
  return chart;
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
