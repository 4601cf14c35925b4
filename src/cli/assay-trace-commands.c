#include "assay-trace-commands.h"

#include <glib/gi18n-lib.h>

#include "assay-groups.h"
#include "assay-matrix-chart.h"
#include "assay-messages.h"
#include "assay-otf-regroup.h"
#include "assay-series-filter.h"
#include "assay-series-list.h"
#include "assay-timeline-chart.h"

AssayTable *
assay_make_groups (AssayRequest *request, GError **error)
{
  return assay_list_groups (request->views[0], error);
}

AssayTable *
assay_make_messages (AssayRequest *request, GError **error)
{
  return assay_list_messages (request->views[0], error);
}

AssayChart *
assay_chart_messages (AssayRequest *request, GError **error)
{
  g_autoptr (AssayTable) table = assay_list_messages (request->views[0], error);

  return table != NULL ? assay_matrix_chart_new (table, request->trace.shades_by_count) : NULL;
}

static gboolean *
hide_unasked (const AssayRequest *request)
{
  g_autoptr (GArray) pairs = assay_series_list_pairs (request->views[0], request->views[1]);
  gboolean *hidden = g_new (gboolean, pairs->len + 1);

  for (guint i = 0; i < pairs->len; i++)
    hidden[i] =
        assay_timeline_hides_series (pairs, i)
        && !assay_series_pair_get_info (&g_array_index (pairs, AssaySeriesPair, i))->is_formula;
  return hidden;
}

AssayChart *
assay_chart_timeline (AssayRequest *request, GError **error)
{
  g_autofree gboolean *hidden =
      request->series != NULL
          ? assay_series_flag_others (request->views[0], request->views[1],
                                      (const char *const *) request->series, "--mhz", error)
          : hide_unasked (request);
  AssayChart *chart;

  if (hidden == NULL)
    return NULL;
  chart = assay_timeline_chart_new (
      request->views[0], request->views[1],
      &(AssayTimelineOptions){ request->trace.colours_by_event, request->query.match, hidden },
      error);
  if (chart == NULL)
    return NULL;
  assay_timeline_chart_expand (ASSAY_TIMELINE_CHART (chart), -1, request->trace.wants_stacks);
  assay_chart_show_part (chart, (AssaySpan){ request->from, request->to });
  return chart;
}

gboolean
assay_run_regroup (AssayRequest *request, GError **error)
{
  AssayTrial *trial = assay_view_get_trial (request->views[0]);
  AssayGroupingRule *chosen = assay_view_get_grouping (request->views[0]);
  g_autoptr (AssayGroupingRule) usual =
      assay_grouping_rule_new (ASSAY_GROUP_SMALL_TOGETHER, ASSAY_USUAL_THRESHOLD, NULL, NULL);

  if (!assay_otf_check_regrouping (trial, error))
    return FALSE;
  if (request->output == NULL)
    request->output = assay_otf_name_regrouped (trial);
  return assay_otf_save_regrouped (trial, chosen != NULL ? chosen : usual, request->output, NULL,
                                   error);
}
