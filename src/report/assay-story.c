#include "assay-story.h"

#include <glib/gi18n-lib.h>

#include "assay-balance-chart.h"
#include "assay-bar-chart.h"
#include "assay-counter-tables.h"
#include "assay-flame-chart.h"
#include "assay-imbalance.h"
#include "assay-least-speed.h"
#include "assay-matrix-chart.h"
#include "assay-messages.h"
#include "assay-metadata-differences.h"
#include "assay-phase-tables.h"
#include "assay-story-sources.h"
#include "assay-strip-request.h"
#include "assay-text.h"
#include "assay-timeline-chart.h"
#include "assay-verdict.h"
#include "assay-waterfall-chart.h"

#define MAX_FINDINGS 100
#define N_EVENTS 10
#define MAX_GROUPS 20
#define MAX_PHASES 100

static void
add_heading (AssayReport *report, const char *text)
{
  assay_report_add_text (report, ASSAY_BLOCK_HEADING, text);
}

static void
add_note (AssayReport *report, const char *text)
{
  if (text != NULL)
    assay_report_add_text (report, ASSAY_BLOCK_NOTE, text);
}

static void
add_findings (AssayReport *report, const AssayDiagnosis *diagnosis, gboolean is_comparison)
{
  g_autoptr (GPtrArray) findings = assay_diagnosis_select (diagnosis, is_comparison);
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  guint n_left_out = findings->len - MIN (findings->len, MAX_FINDINGS);
  g_autofree char *rest =
      g_strdup_printf (assay_ngettext ("%'u more finding is left out.",
                                       "%'u more findings are left out.", n_left_out),
                       n_left_out);

  add_heading (report, _ ("Findings"));
  add_note (report, findings->len > 0 ? assay_findings_get_caveat ()
                                      : assay_diagnosis_describe_silence (diagnosis));
  for (guint i = 0; i < findings->len - n_left_out; i++)
    assay_report_add_finding (report, findings->pdata[i]);
  add_note (report, n_left_out > 0 ? rest : NULL);
  assay_diagnosis_list_problems (diagnosis, problems);
  for (guint i = 0; i < problems->len; i++)
    add_note (report, problems->pdata[i]);
}

static gboolean
add_ranking (AssayReport *report, AssayView *view, const char *metric, GError **error)
{
  g_autoptr (AssayRanking) ranking =
      assay_ranking_new (view, &(AssayQuery){ (char *) metric, .limit = N_EVENTS }, error);
  AssayTable *table = ranking != NULL ? assay_ranking_to_table (ranking) : NULL;

  if (table == NULL)
    return FALSE;
  assay_report_take_chart (report, assay_bar_chart_new (table));
  assay_report_take_table (report, table);
  return TRUE;
}

static gboolean
add_threads (AssayReport *report, AssayView *view, GCancellable *cancellable, GError **error)
{
  static const AssayClusterOptions options = ASSAY_CLUSTER_OPTIONS_INIT;
  g_autoptr (AssayWorkload) workload =
      assay_view_get_n_threads (view) > 1 ? assay_workload_new (view, NULL, NULL) : NULL;
  g_autoptr (AssayClusters) clusters =
      workload != NULL ? assay_clusters_new (workload, &options, cancellable, error) : NULL;

  if (clusters == NULL)
    return workload == NULL;
  add_heading (report, _ ("Threads"));
  add_note (report, assay_workload_advise (workload));
  assay_report_take_chart (
      report, assay_balance_chart_new (clusters, (AssayLineup){ ASSAY_ORDER_THREAD, TRUE }));
  assay_report_take_table (report, assay_imbalance_of_groups (clusters, MAX_GROUPS));
  return TRUE;
}

static void
add_calls (AssayReport *report, AssayView *a, AssayView *b)
{
  g_autoptr (AssayCallTree) tree = assay_call_tree_new (a, b, &(AssayCallTreeOptions){ 0 }, NULL);

  if (tree == NULL)
    return;
  add_heading (report, _ ("Calls"));
  add_note (report, tree->caveat);
  assay_report_take_chart (report, assay_flame_chart_new (tree));
}

/* Nothing for a trial that has no timeline. */
static void
add_timeline (AssayReport *report, AssayView *a, AssayView *b)
{
  AssayChart *timeline = assay_timeline_chart_new (a, b, &(AssayTimelineOptions){ 0 }, NULL);
  g_autoptr (AssayTable) messages = b == NULL ? assay_list_messages (a, NULL) : NULL;
  AssaySpan window;

  if (timeline == NULL)
    return;
  if (assay_view_get_time_range (a, &window.from, &window.to))
    assay_chart_set_window (timeline, window);
  add_heading (report, _ ("Timeline"));
  assay_report_take_chart (report, timeline);
  if (messages != NULL && assay_table_get_n_rows (messages) > 0)
    assay_report_take_chart (report, assay_matrix_chart_new (messages, FALSE));
}

/* Whether the story's metric is another than the one that is shown anyway. */
static gboolean
has_second_metric (const AssayStory *story)
{
  g_autoptr (AssayMetric) usual = assay_metric_find (story->views[0], NULL, NULL);
  g_autoptr (AssayMetric) chosen = assay_metric_find (story->views[0], story->metric, NULL);

  return chosen != NULL && !g_str_equal (usual->name, chosen->name);
}

static gboolean
tell_of_profile (AssayReport *report, const AssayStory *story, GCancellable *cancellable,
                 GError **error)
{
  AssayView *view = story->views[0];

  add_heading (report, _ ("Events"));
  if (!add_ranking (report, view, NULL, error)
      || (has_second_metric (story) && !add_ranking (report, view, story->metric, error))
      || !add_threads (report, view, cancellable, error))
    return FALSE;
  add_calls (report, view, NULL);
  add_timeline (report, view, NULL);
  return TRUE;
}

static gboolean
add_side_by_side (AssayReport *report, const AssayStory *story, const char *metric, GError **error)
{
  g_autoptr (AssayComparison) comparison = assay_comparison_new (
      story->views[0], story->views[1], &(AssayQuery){ (char *) metric, .limit = N_EVENTS }, error);
  g_autofree char *quantity = NULL;

  if (comparison == NULL)
    return FALSE;
  add_heading (report,
               quantity = assay_measure_describe (ASSAY_MEASURE_EXCLUSIVE, comparison->a->metric));
  assay_report_take_chart (report, assay_bar_chart_new_comparison (comparison));
  assay_report_take_table (report, assay_comparison_to_table (comparison));
  return TRUE;
}

static void
add_explanation (AssayReport *report, const AssayExplanation *explanation)
{
  add_heading (report, _ ("Where the Difference Comes From"));
  assay_report_take_chart (report, assay_waterfall_chart_new (explanation, N_EVENTS));
  assay_report_take_table (report, assay_explanation_to_table (explanation, N_EVENTS));
}

static gboolean
tell_of_two_profiles (AssayReport *report, const AssayStory *story, GError **error)
{
  g_autoptr (AssayMetric) in_b = assay_metric_find (story->views[1], story->metric, NULL);

  if (!add_side_by_side (report, story, NULL, error)
      || (has_second_metric (story) && in_b != NULL
          && !add_side_by_side (report, story, story->metric, error)))
    return FALSE;
  add_calls (report, story->views[0], story->views[1]);
  add_timeline (report, story->views[0], story->views[1]);
  return TRUE;
}

static void
add_phases (AssayReport *report, AssayView *a, AssayView *b)
{
  g_autoptr (AssayPhasePairs) phases = assay_phase_pairs_new (a, b);

  add_heading (report, _ ("Phases"));
  if (phases->pairs->len <= MAX_PHASES)
    assay_report_take_table (report, assay_phase_pairs_to_table (phases, a));
  else
    add_note (report, _ ("There are too many to list here. assay-cli phases prints them."));
}

static gboolean
tell_of_traces (AssayReport *report, const AssayStory *story, GError **error)
{
  AssayView *a = story->views[0], *b = story->views[1];
  AssayTable *table = b != NULL ? assay_compare_series (a, b, ASSAY_STATISTIC_MEAN, error)
                                : assay_summarise_series (a, error);
  AssayChart *by_work;

  if (table == NULL)
    return FALSE;
  add_heading (report, _ ("Counters"));
  assay_report_take_chart (report, assay_strip_request_draw (&(AssayStripRequest){ a, b }, NULL));
  assay_report_take_table (report, table);
  if (b == NULL && assay_view_has_uneven_counts (a))
    add_note (report, _ ("The rates of counts are per second."));
  add_phases (report, a, b);
  by_work = b != NULL
                ? assay_strip_request_draw (&(AssayStripRequest){ a, b, .by_work = TRUE }, NULL)
                : NULL;
  if (by_work != NULL)
    add_heading (report, _ ("By Work"));
  assay_report_take_chart (report, by_work);
  return TRUE;
}

static void
add_differing_metadata (AssayReport *report, const AssayStory *story)
{
  g_autoptr (AssayTable) metadata = assay_compare_metadata (story->views[0], story->views[1]);

  if (assay_table_get_n_rows (metadata) > 0)
    add_heading (report, _ ("Metadata That Differ"));
  assay_report_take_table (report, g_steal_pointer (&metadata));
}

static AssayReport *
open_report (const AssayStory *story, const AssayExplanation *explanation)
{
  AssayView *a = story->views[0], *b = story->views[1];
  g_autofree char *title =
      b != NULL ? assay_differences_make_title (a, b) : g_strdup (assay_view_get_name (a));
  g_autofree char *verdict = explanation != NULL ? assay_explanation_describe (explanation) : NULL;
  AssayReport *report = assay_report_new (title);

  if (verdict != NULL)
    assay_report_add_text (report, ASSAY_BLOCK_LEAD, verdict);
  for (guint side = 0; side < 2 && story->views[side] != NULL; side++)
    {
      g_autofree char *name = g_strdup_printf (side == 0 ? _ ("A: %s") : _ ("B: %s"),
                                               assay_view_get_name (story->views[side]));
      g_autoptr (GArray) efficiencies = assay_overview_list_efficiencies (story->views[side]);
      GArray *figures = assay_overview_list_sizes (story->views[side]);
      gsize count;
      g_autofree AssayFigure *moved = g_array_steal (efficiencies, &count);
      g_autofree char *doubt = assay_view_question_speed (story->views[side]);

      add_note (report, b != NULL ? name : NULL);
      add_note (report, doubt);
      assay_report_take_figures (report, g_array_append_vals (figures, moved, count));
    }
  return report;
}

AssayReport *
assay_story_tell (const AssayStory *story, GCancellable *cancellable, GError **error)
{
  AssayView *a = story->views[0], *b = story->views[1];
  gboolean is_profile = assay_view_get_profile (a, NULL) != NULL, is_told;
  g_autoptr (AssayExplanation) explanation = NULL;
  g_autoptr (AssayDiagnosis) diagnosis = NULL;
  g_autoptr (AssayReport) report = NULL;

  if (b != NULL && !assay_views_compare (a, b, error))
    return NULL;
  diagnosis = assay_diagnose (story->rules, a, b, cancellable, error);
  if (diagnosis == NULL || !assay_diagnosis_check_files (diagnosis, error))
    return NULL;
  /* Profiles without a time in common still compare side by side. */
  if (b != NULL)
    explanation = assay_explanation_new (a, b, story->is_weak, NULL);
  report = open_report (story, explanation);
  add_findings (report, diagnosis, b != NULL);
  if (explanation != NULL)
    add_explanation (report, explanation);

  if (!is_profile)
    is_told = tell_of_traces (report, story, error);
  else if (b != NULL)
    is_told = tell_of_two_profiles (report, story, error);
  else
    is_told = tell_of_profile (report, story, cancellable, error);
  if (!is_told)
    return NULL;
  if (b != NULL)
    add_differing_metadata (report, story);
  assay_story_add_sources (report, story, diagnosis);
  return g_steal_pointer (&report);
}
