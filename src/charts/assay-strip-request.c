#include "assay-strip-request.h"

#include <math.h>

#include "assay-counter-tables.h"
#include "assay-series-filter.h"
#include "assay-strip-chart.h"

AssayChart *
assay_strip_request_draw (const AssayStripRequest *request, GError **error)
{
  AssayView *a = request->a, *b = request->b;
  g_autofree gboolean *hidden = NULL;
  g_autoptr (AssayPhasePairs) phases = NULL;
  AssayChart *chart;
  AssaySpan window;

  if (!assay_view_check_series (a, error)
      || (request->by_work && !assay_strip_chart_check_work (a, b, error)))
    return NULL;
  if (request->series != NULL)
    {
      hidden = assay_series_flag_others (a, b, request->series, request->speed_option, error);
      if (hidden == NULL)
        return NULL;
    }
  phases = assay_strip_chart_find_phases (a, b);
  chart = assay_strip_chart_new_full (a, b, hidden, phases, request->by_work);

  assay_view_get_selected_time (a, &window.from, &window.to);
  if (request->by_work && isfinite (window.from))
    window.from = assay_strip_chart_locate (ASSAY_STRIP_CHART (chart), 0, window.from);
  if (request->by_work && isfinite (window.to))
    window.to = assay_strip_chart_locate (ASSAY_STRIP_CHART (chart), 0, window.to);
  assay_chart_show_part (chart, window);
  return chart;
}
