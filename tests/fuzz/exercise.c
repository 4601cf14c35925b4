#include "exercise.h"

#include "assay-call-tables.h"
#include "assay-comparison.h"
#include "assay-diagnosis.h"
#include "assay-explanation.h"
#include "assay-groups.h"
#include "assay-imbalance.h"
#include "assay-inventory.h"
#include "assay-line-ranking.h"
#include "assay-per-thread.h"
#include "assay-phase-tables.h"
#include "assay-report-contents.h"
#include "assay-series-tables.h"
#include "assay-table-writer.h"
#include "assay-trace-counters.h"
#include "assay-user-events.h"

#define MAX_WRITTEN_ROWS 8

gboolean exercise_draws;

gboolean
check_outcome (gconstpointer result, const GError *error)
{
  g_assert_true ((result == NULL) != (error == NULL));
  g_assert_true (error == NULL || g_utf8_validate (error->message, -1, NULL));
  return result != NULL;
}

void
exercise_table (AssayTable *table)
{
  g_autoptr (AssayTable) taken = table;
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (gsize));
  g_autofree char *text = NULL;
  g_autofree char *json = NULL;

  if (taken == NULL)
    return;
  for (gsize row = 0; row < MIN (assay_table_get_n_rows (taken), MAX_WRITTEN_ROWS); row++)
    g_array_append_val (rows, row);
  json = assay_table_to_string (taken, rows, ASSAY_TABLE_JSON);
  g_assert_true (g_utf8_validate (json, -1, NULL));
  text = assay_table_to_string (taken, rows, ASSAY_TABLE_TEXT);
  g_assert_null (strpbrk (text, "\033\a\r"));
}

static void
exercise_threads (AssayView *view)
{
  static const AssayClusterOptions options = ASSAY_CLUSTER_OPTIONS_INIT;
  g_autoptr (AssayWorkload) workload = assay_workload_new (view, NULL, NULL);
  g_autoptr (AssayClusters) clusters = NULL;
  g_autoptr (AssayIterations) phases = NULL;

  if (workload == NULL)
    return;
  clusters = assay_clusters_new (workload, &options, NULL);
  phases = assay_iterations_new (view, NULL, NULL);
  exercise_table (assay_imbalance_of_subsets (workload, clusters, phases));
}

static void
exercise_profile (AssayView *view)
{
  const AssayQuery query = { .statistic = ASSAY_STATISTIC_STDDEV, .call_paths = TRUE };
  g_autoptr (AssayRanking) ranking = assay_ranking_new (view, &query, NULL);
  g_autoptr (AssayCallTree) tree =
      assay_call_tree_new (view, NULL, &(AssayCallTreeOptions){ .with_calls = TRUE }, NULL);

  exercise_table (ranking != NULL ? assay_ranking_to_table (ranking) : NULL);
  exercise_table (tree != NULL ? assay_call_tree_to_table (tree, G_MAXUINT, -1) : NULL);
  exercise_table (assay_list_user_events (view, NULL));
  exercise_table (assay_list_groups (view, NULL));
  exercise_threads (view);
}

static void
exercise_series (AssayView *view)
{
  g_autoptr (AssayPhasePairs) phases = assay_phase_pairs_new (view, NULL);

  exercise_table (assay_summarise_series (view, NULL));
  exercise_table (assay_list_samples (view, NULL));
  exercise_table (assay_phase_pairs_to_table (phases, view));
}

/* A report runs the rules and most analyses, and lays out their charts. */
static void
write_report (AssayView *a, AssayView *b)
{
  g_autoptr (AssayRuleSet) rules = assay_rule_set_new_built_in ();
  g_autoptr (AssayReport) report =
      assay_report_compose (&(AssayReportRequest){ { a, b }, rules }, NULL);
  g_autoptr (GOutputStream) out = g_memory_output_stream_new_resizable ();

  g_assert_true (report == NULL || assay_report_write_html (out, report, NULL, NULL));
}

static void
exercise_lines (AssayView *view)
{
  g_autoptr (AssayLineRanking) alone = assay_line_ranking_new (view, NULL, NULL, NULL, NULL);
  g_autoptr (AssayLineRanking) paired = assay_line_ranking_new (view, view, NULL, NULL, NULL);

  if (alone != NULL)
    exercise_table (assay_line_ranking_to_table (alone, MAX_WRITTEN_ROWS));
  if (paired != NULL)
    exercise_table (assay_line_ranking_to_table (paired, MAX_WRITTEN_ROWS));
}

static void
exercise_range (AssayView *view)
{
  g_autoptr (AssayView) half = assay_view_with_time_range (
      view, 0, assay_trial_get_events_duration (assay_view_get_trial (view)) / 2);
  g_autoptr (AssayView) cut = assay_view_cut (half, NULL);

  if (cut != NULL)
    exercise_lines (cut);
}

void
exercise_view (AssayView *view)
{
  g_autoptr (AssayView) timed = assay_view_with_speed (view, 1e9);
  const GPtrArray *warnings = assay_trial_get_warnings (assay_view_get_trial (view));

  for (guint i = 0; i < warnings->len; i++)
    g_assert_true (g_utf8_validate (warnings->pdata[i], -1, NULL));
  exercise_table (assay_describe_trial (timed, ""));
  exercise_table (assay_list_metadata (timed));
  if (assay_view_get_profile (timed, NULL) != NULL)
    exercise_profile (timed);
  exercise_lines (timed);
  if (assay_trial_is_sampled (assay_view_get_trial (view)))
    exercise_range (timed);
  if (assay_view_check_counter_trace (timed, NULL))
    exercise_series (timed);
  if (exercise_draws)
    {
      write_report (timed, NULL);
      write_report (view, timed);
    }
}
