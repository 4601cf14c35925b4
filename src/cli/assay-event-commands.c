#include "assay-event-commands.h"

#include <glib/gi18n-lib.h>

#include "assay-bar-chart.h"
#include "assay-counter-commands.h"
#include "assay-counter-tables.h"
#include "assay-group-check.h"
#include "assay-metadata-differences.h"
#include "assay-per-thread.h"
#include "assay-power.h"
#include "assay-text.h"
#include "assay-thread-chart.h"
#include "assay-verdict.h"
#include "assay-waterfall-chart.h"

static gboolean
check_group (const AssayRequest *request, GError **error)
{
  return assay_views_check_group (request->views[0], request->views[1], request->query.group,
                                  error);
}

AssayTable *
assay_make_top (AssayRequest *request, GError **error)
{
  g_autoptr (AssayRanking) ranking =
      check_group (request, error) ? assay_ranking_new (request->views[0], &request->query, error)
                                   : NULL;

  return ranking != NULL ? assay_ranking_to_table (ranking) : NULL;
}

static gboolean
are_traces (const AssayRequest *request)
{
  return assay_trial_get_profile (assay_request_get_trial (request, 0)) == NULL
         && assay_trial_get_profile (assay_request_get_trial (request, 1)) == NULL;
}

static AssayComparison *
compare_profiles (AssayRequest *request, GError **error)
{
  if (!assay_views_compare (request->views[0], request->views[1], error)
      || !check_group (request, error))
    return NULL;
  return assay_comparison_new (request->views[0], request->views[1], &request->query, error);
}

AssayTable *
assay_make_compare (AssayRequest *request, GError **error)
{
  g_autoptr (AssayComparison) comparison = NULL;

  if (are_traces (request))
    return assay_compare_series (request->views[0], request->views[1], request->query.statistic,
                                 error);
  comparison = compare_profiles (request, error);
  return comparison != NULL ? assay_comparison_to_table (comparison) : NULL;
}

static AssayTable *
make_event_table (AssayRequest *request, int *event, GError **error)
{
  g_autoptr (AssayView) with_event = NULL;

  *event = assay_view_find_event (request->views[0], request->event, error);
  if (*event < 0)
    return NULL;
  with_event = assay_view_with_event (request->views[0], *event);
  return assay_event_across_threads (with_event, &request->query, error);
}

AssayTable *
assay_make_threads (AssayRequest *request, GError **error)
{
  int event;

  return request->event != NULL ? make_event_table (request, &event, error)
                                : assay_list_threads (request->views[0], &request->query, error);
}

AssayTable *
assay_make_explain (AssayRequest *request, GError **error)
{
  AssayView *a = request->views[0], *b = request->views[1];
  g_autoptr (AssayExplanation) explanation = NULL;

  if (request->wants_metadata)
    return assay_views_compare (a, b, error) ? assay_compare_metadata (a, b) : NULL;
  explanation = assay_explanation_new (a, b, request->is_weak, error);
  if (explanation == NULL)
    return NULL;
  request->preface = assay_explanation_describe (explanation);
  return assay_explanation_to_table (explanation, request->query.limit);
}

AssayTable *
assay_make_power (AssayRequest *request, GError **error)
{
  GString *preface = g_string_new (assay_power_get_disclaimer ());

  for (guint side = 0; side < request->n_sides && !request->wants_whole_run; side++)
    {
      g_autoptr (AssayTable) run = assay_power_of_run (request->views[side], NULL);
      g_autofree char *figures = run != NULL ? assay_power_describe_run (run) : g_strdup ("");
      g_autofree char *name = assay_text_printable (assay_view_get_name (request->views[side]));

      g_string_append_printf (preface, "\n%s: %s", name, figures);
    }
  request->preface = g_string_free (preface, FALSE);

  if (request->n_sides == 2 && (request->wants_whole_run || request->has_limit))
    {
      assay_fail_usage (error, _ ("--whole-run and -n are for one file"));
      return NULL;
    }
  if (request->n_sides == 2)
    return assay_power_regressions (request->views[0], request->views[1], error);
  if (request->wants_whole_run)
    return assay_power_of_run (request->views[0], error);
  return assay_power_of_events (request->views[0], ASSAY_POWER_TIME,
                                request->has_limit ? request->query.limit : 0, error);
}

AssayChart *
assay_chart_explain (AssayRequest *request, GError **error)
{
  g_autoptr (AssayExplanation) explanation =
      assay_explanation_new (request->views[0], request->views[1], request->is_weak, error);

  return explanation != NULL ? assay_waterfall_chart_new (explanation, request->query.limit) : NULL;
}

AssayChart *
assay_chart_power (AssayRequest *request, GError **error)
{
  AssayView *a = request->views[0], *b = request->views[1];
  g_autoptr (AssayTable) of_a =
      assay_power_of_events (a, ASSAY_POWER_JOULES, request->query.limit, error);
  g_autoptr (AssayTable) of_b =
      of_a != NULL && b != NULL
          ? assay_power_of_events (b, ASSAY_POWER_JOULES, request->query.limit, error)
          : NULL;

  if (b == NULL)
    return of_a != NULL ? assay_bar_chart_new (of_a) : NULL;
  return of_b != NULL ? assay_bar_chart_new_pair (a, of_a, b, of_b, assay_power_get_disclaimer ())
                      : NULL;
}

AssayChart *
assay_chart_top (AssayRequest *request, GError **error)
{
  g_autoptr (AssayTable) table = assay_make_top (request, error);

  return table != NULL ? assay_bar_chart_new (table) : NULL;
}

AssayChart *
assay_chart_event (AssayRequest *request, GError **error)
{
  g_autoptr (AssayTable) table = NULL;
  int event;

  if (request->event == NULL)
    {
      assay_fail_usage (error, _ ("Name the event with --event"));
      return NULL;
    }
  table = make_event_table (request, &event, error);
  if (table == NULL)
    return NULL;
  return assay_thread_chart_new (
      table,
      assay_ink_for_event (
          assay_profile_event (assay_trial_get_profile (assay_request_get_trial (request, 0)),
                               event)
              ->name),
      NULL);
}

AssayChart *
assay_chart_compare (AssayRequest *request, GError **error)
{
  g_autoptr (AssayComparison) comparison = NULL;

  if (are_traces (request) || request->is_by_work)
    return assay_chart_counters (request, error);
  comparison = compare_profiles (request, error);
  return comparison != NULL ? assay_bar_chart_new_comparison (comparison) : NULL;
}
