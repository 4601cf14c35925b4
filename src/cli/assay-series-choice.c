#include "assay-series-choice.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-strip-chart.h"

static gboolean
hide_series (const AssayRequest *request, const GArray *pairs, gboolean *hidden, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) ids = NULL;
  g_autofree char *known = NULL;

  for (guint i = 0; i < pairs->len; i++)
    {
      const char *id = assay_series_pair_get_info (&g_array_index (pairs, AssaySeriesPair, i))->id;

      hidden[i] =
          !g_strv_contains ((const char *const *) request->series, id)
          && !assay_series_pair_get_info (&g_array_index (pairs, AssaySeriesPair, i))->is_formula;
      g_strv_builder_add (builder, id);
    }
  ids = g_strv_builder_end (builder);
  known = g_strjoinv (", ", ids);
  for (guint i = 0; request->series[i] != NULL; i++)
    {
      if (g_strv_contains ((const char *const *) ids, request->series[i]))
        continue;
      if (g_str_equal (request->series[i], ASSAY_SERIES_RUNNING_MIPS)
          && assay_trace_takes_speed (assay_view_get_trial (request->views[0])))
        return assay_fail (error, ASSAY_ERROR_MISSING,
                           _ ("Running MIPS needs the processor speed. Give it with --mhz"));
      return assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no series “%s”. It has %s"),
                         assay_view_get_name (request->views[0]), request->series[i], known);
    }
  return TRUE;
}

gboolean *
assay_request_hide_series (const AssayRequest *request, GError **error)
{
  g_autoptr (GArray) pairs = assay_series_list_pairs (request->views[0], request->views[1]);
  g_autofree gboolean *hidden = g_new0 (gboolean, pairs->len + 1);

  return hide_series (request, pairs, hidden, error) ? g_steal_pointer (&hidden) : NULL;
}

void
assay_request_zoom (const AssayRequest *request, AssayChart *chart)
{
  AssaySpan extent = assay_chart_get_shape (chart)->extent;
  AssaySpan window = { request->from, request->to };

  /* The times are A's. */
  if (request->is_by_work && isfinite (window.from))
    window.from = assay_strip_chart_locate (ASSAY_STRIP_CHART (chart), 0, window.from);
  if (request->is_by_work && isfinite (window.to))
    window.to = assay_strip_chart_locate (ASSAY_STRIP_CHART (chart), 0, window.to);
  assay_chart_set_window (
      chart, (AssaySpan){ fmax (window.from, extent.from), fmin (window.to, extent.to) });
}
