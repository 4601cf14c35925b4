#include "assay-story.h"

#include <glib/gi18n-lib.h>

#include "assay-call-tree.h"
#include "assay-comparison.h"
#include "assay-differences.h"
#include "assay-least-speed.h"
#include "assay-shared-steps.h"
#include "assay-story-sources.h"
#include "assay-text.h"

#define MAX_FINDINGS 100
#define MAX_GROUPS 20
#define MAX_PHASES 100

/* A story while it is told. */
typedef struct
{
  const AssayStory *story;
  gboolean is_comparison;
  GCancellable *cancellable;
  AssayReport *report;
} Teller;

/* Runs an analysis on the story's views. Without a @value, it has its defaults. */
static AssayResult *
ask_with (const Teller *teller, const AssayAnalysis *analysis, const AssayParameter *parameter,
          const char *value, GError **error)
{
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_OPTIONS);
  g_autoptr (AssayResult) result = NULL;

  assay_values_set_rules (values, teller->story->rules);
  assay_values_set (values, &assay_weak_parameter, teller->story->is_weak, NULL);
  if (value != NULL && !assay_values_parse (values, parameter, value, error))
    return NULL;
  result = assay_result_new (analysis, teller->story->views, teller->is_comparison ? 2 : 1, values);
  return assay_result_run (result, teller->cancellable, error) ? g_steal_pointer (&result) : NULL;
}

/* NULL where it does not apply: to this number of trials, or to what they hold. */
static AssayResult *
ask (const Teller *teller, const AssayAnalysis *analysis)
{
  return ask_with (teller, analysis, NULL, NULL, NULL);
}

/* Both give NULL for no result. */
static AssayTable *
tabulate (const Teller *teller, AssayResult *result)
{
  return result != NULL ? assay_result_make_table (result, teller->cancellable, NULL) : NULL;
}

static AssayChart *
draw (const Teller *teller, AssayResult *result)
{
  return result != NULL ? assay_result_make_chart (result, teller->cancellable, NULL) : NULL;
}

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

/* A chart under its heading and @note; or nothing for NULL. */
static void
add_section (AssayReport *report, const char *heading, const char *note, AssayChart *chart)
{
  if (chart == NULL)
    return;
  add_heading (report, heading);
  add_note (report, note);
  assay_report_take_chart (report, chart);
}

static gboolean
add_events (const Teller *teller, const char *metric, GError **error)
{
  const AssayAnalysis *analysis =
      teller->is_comparison ? &assay_compare_analysis : &assay_top_analysis;
  g_autoptr (AssayResult) events =
      ask_with (teller, analysis, &assay_metric_parameter, metric, error);
  g_autofree char *quantity = NULL;

  if (events == NULL)
    return FALSE;
  if (teller->is_comparison)
    add_heading (teller->report,
                 quantity = assay_measure_describe (
                     ASSAY_MEASURE_EXCLUSIVE, ((const AssayComparison *) events->kept)->a->metric));
  else if (metric == NULL)
    add_heading (teller->report, _ ("Events"));
  assay_report_take_chart (teller->report, draw (teller, events));
  assay_report_take_table (teller->report, tabulate (teller, events));
  return TRUE;
}

static void
add_threads (const Teller *teller)
{
  g_autoptr (AssayResult) result = assay_view_get_n_threads (teller->story->views[0]) > 1
                                       ? ask (teller, &assay_clusters_analysis)
                                       : NULL;
  const AssayClusters *clusters = result != NULL ? result->kept : NULL;

  if (clusters == NULL)
    return;
  add_section (teller->report, _ ("Threads"), assay_workload_advise (clusters->workload),
               draw (teller, result));
  assay_report_take_table (teller->report, assay_imbalance_of_groups (clusters, MAX_GROUPS));
}

static void
add_calls (const Teller *teller)
{
  g_autoptr (AssayResult) tree = ask (teller, &assay_tree_analysis);

  if (tree != NULL)
    add_section (teller->report, _ ("Calls"), ((const AssayCallTree *) tree->kept)->caveat,
                 draw (teller, tree));
}

static void
add_timeline (const Teller *teller)
{
  g_autoptr (AssayResult) timeline = ask (teller, &assay_timeline_analysis);
  g_autoptr (AssayResult) messages = ask (teller, &assay_messages_analysis);
  g_autoptr (AssayTable) pairs = tabulate (teller, messages);

  add_section (teller->report, _ ("Timeline"), NULL, draw (teller, timeline));
  if (pairs != NULL && assay_table_get_n_rows (pairs) > 0)
    assay_report_take_chart (teller->report, draw (teller, messages));
}

/* Whether the story's metric is another than the one that is shown anyway, and each side has it. */
static gboolean
has_second_metric (const AssayStory *story)
{
  g_autoptr (AssayMetric) usual = assay_metric_find (story->views[0], NULL, NULL);
  g_autoptr (AssayMetric) chosen = assay_metric_find (story->views[0], story->metric, NULL);
  g_autoptr (AssayMetric) in_last =
      assay_metric_find (story->views[story->views[1] != NULL], story->metric, NULL);

  return chosen != NULL && in_last != NULL && !g_str_equal (usual->name, chosen->name);
}

static gboolean
tell_of_profiles (const Teller *teller, GError **error)
{
  if (!add_events (teller, NULL, error)
      || (has_second_metric (teller->story) && !add_events (teller, teller->story->metric, error)))
    return FALSE;
  add_threads (teller);
  add_calls (teller);
  add_timeline (teller);
  return TRUE;
}

static void
add_phases (const Teller *teller)
{
  g_autoptr (AssayResult) result = ask (teller, &assay_phases_analysis);
  g_autoptr (AssayTable) phases = tabulate (teller, result);

  if (phases == NULL)
    return;
  add_heading (teller->report, _ ("Phases"));
  if (assay_table_get_n_rows (phases) <= MAX_PHASES)
    assay_report_take_table (teller->report, g_steal_pointer (&phases));
  else
    add_note (teller->report, _ ("There are too many to list here. assay-cli phases prints them."));
}

static gboolean
tell_of_traces (const Teller *teller, GError **error)
{
  const AssayAnalysis *analysis =
      teller->is_comparison ? &assay_compare_analysis : &assay_counters_analysis;
  g_autoptr (AssayResult) counters = ask_with (teller, analysis, NULL, NULL, error);
  AssayTable *table =
      counters != NULL ? assay_result_make_table (counters, teller->cancellable, error) : NULL;
  g_autoptr (AssayResult) by_work = NULL;

  if (table == NULL)
    return FALSE;
  add_section (teller->report, _ ("Counters"), NULL, draw (teller, counters));
  assay_report_take_table (teller->report, table);
  add_note (teller->report, counters->summary);
  add_phases (teller);
  if (teller->is_comparison)
    by_work = ask_with (teller, analysis, &assay_x_axis_parameter, "instructions", NULL);
  add_section (teller->report, _ ("By Work"), NULL, draw (teller, by_work));
  return TRUE;
}

static void
add_differing_metadata (const Teller *teller)
{
  g_autoptr (AssayResult) result =
      ask_with (teller, &assay_explain_analysis, &assay_metadata_parameter, "", NULL);
  g_autoptr (AssayTable) metadata = tabulate (teller, result);

  if (metadata != NULL && assay_table_get_n_rows (metadata) > 0)
    add_heading (teller->report, _ ("Metadata That Differ"));
  assay_report_take_table (teller->report, g_steal_pointer (&metadata));
}

/* @verdict may be NULL. */
static AssayReport *
open_report (const AssayStory *story, const char *verdict)
{
  AssayView *a = story->views[0], *b = story->views[1];
  g_autofree char *title =
      b != NULL ? assay_differences_make_title (a, b) : g_strdup (assay_view_get_name (a));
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
  Teller teller = { story, b != NULL, cancellable };
  g_autoptr (AssayResult) diagnosis = NULL;
  g_autoptr (AssayResult) explanation = NULL;
  g_autoptr (AssayTable) parts = NULL;
  g_autoptr (AssayReport) report = NULL;

  if ((b != NULL && !assay_views_compare (a, b, error))
      || (diagnosis = ask_with (&teller, &assay_diagnose_analysis, NULL, NULL, error)) == NULL)
    return NULL;
  /* Profiles without a time in common still compare side by side. */
  explanation = ask (&teller, &assay_explain_analysis);
  parts = tabulate (&teller, explanation);
  teller.report = report = open_report (story, parts != NULL ? explanation->summary : NULL);
  add_findings (report, diagnosis->kept, b != NULL);
  add_section (report, _ ("Where the Difference Comes From"), NULL, draw (&teller, explanation));
  assay_report_take_table (report, g_steal_pointer (&parts));

  if (!(assay_view_check_profile (a, NULL) ? tell_of_profiles (&teller, error)
                                           : tell_of_traces (&teller, error)))
    return NULL;
  add_differing_metadata (&teller);
  assay_story_add_sources (report, story, diagnosis->kept);
  /* A section that was cancelled is missing. */
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&report);
}
