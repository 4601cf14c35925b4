#include "assay-report-studies.h"

#include <glib/gi18n-lib.h>

#include "assay-cancelling.h"
#include "assay-inputs.h"
#include "assay-library-name.h"
#include "assay-model-chart.h"
#include "assay-report-sources.h"
#include "assay-scaling-chart.h"
#include "assay-shared-steps.h"
#include "assay-text.h"
#include "assay-trend-chart.h"
#include "assay-unread-runs.h"

#define N_EVENTS 7
#define MOST_WARNINGS 10
#define MOST_CHANGES 10
#define MOST_EXPLAINED 3
/* On each side of a change. */
#define MOST_REPEATS 5
#define MOST_RUNS 100

/* NULL on an error. */
static AssayResult *
ask (AssayResult *question, const AssayAnalysis *analysis, GError **error)
{
  g_autoptr (AssayResult) result = assay_result_new (
      analysis, (AssayView **) question->views->pdata, question->views->len, question->values);

  return assay_result_run (result, g_cancellable_get_current (), error) ? g_steal_pointer (&result)
                                                                        : NULL;
}

/* The experiment or the folder that all the runs lie in. */
static char *
name_study (const GPtrArray *views)
{
  g_autofree char *shared =
      g_strdup (assay_trial_get_path (assay_view_get_trial (views->pdata[0])));
  char *slash;

  for (guint i = 1; i < views->len; i++)
    {
      const char *path = assay_trial_get_path (assay_view_get_trial (views->pdata[i]));
      gsize length = 0;

      while (shared[length] != '\0' && shared[length] == path[length])
        length++;
      shared[length] = '\0';
    }
  slash = strrchr (shared, '/');
  if (slash == NULL || slash == shared)
    return g_strdup (assay_view_get_name (views->pdata[0]));
  *slash = '\0';
  return assay_location_is_stored (shared) ? g_strdup (shared + strlen (ASSAY_LIBRARY_PREFIX))
                                           : g_filename_display_basename (shared);
}

static AssayReport *
open_report (const char *kind, const GPtrArray *views)
{
  g_autofree char *name = name_study (views);
  g_autofree char *title = g_strdup_printf (_ ("%s: %s"), kind, name);

  return assay_report_new (title);
}

/* A paragraph for each line, of which the first leads. Takes @text. */
static void
add_lines (AssayReport *report, char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    assay_report_add_text (report, i == 0 ? ASSAY_BLOCK_LEAD : ASSAY_BLOCK_TEXT, lines[i]);
  g_free (text);
}

static void
add_warnings (AssayReport *report, AssayResult *question, const AssayResult *result)
{
  /* Until the table is made, the summary only says that a metric is modelled. */
  if (result->summary != NULL)
    assay_report_add_text (report, ASSAY_BLOCK_NOTE, result->summary);
  assay_result_warn_of_each (question, result->warnings);
  for (guint i = 0; i < MIN (result->warnings->len, MOST_WARNINGS); i++)
    {
      g_autofree char *line =
          g_strdup_printf (_ ("%s: %s"), _ ("Warning"), (char *) result->warnings->pdata[i]);

      assay_report_add_text (report, ASSAY_BLOCK_TEXT, line);
    }
}

static void
add_section (AssayReport *report, const char *heading, const char *note, AssayChart *chart,
             AssayTable *table)
{
  assay_report_add_text (report, ASSAY_BLOCK_HEADING, heading);
  assay_report_take_chart (report, chart);
  /* Above the chart, it could end a page together with the heading. */
  if (note != NULL)
    assay_report_add_text (report, ASSAY_BLOCK_NOTE, note);
  assay_report_take_table (report, table);
}

static void
add_models (AssayReport *report, AssayModels *models)
{
  add_section (
      report, _ ("Models"),
      /* xgettext:no-c-format */
      _ ("Each model is tested by predicting the largest run without it, and is unreliable "
         "if it misses by more than 25 %. Even a small error is no promise, since a "
         "program can change its behaviour at a larger size."),
      assay_model_chart_new (models, 0), assay_models_to_table (models, N_EVENTS));
}

static void
add_scaling (AssayReport *report, AssayScaling *scaling)
{
  AssayTable *table = assay_scaling_to_table (scaling);

  /* A page has no room for all, and this is the product of two others. */
  if (scaling->step_label != NULL || scaling->has_repeats)
    assay_table_hide_column (table, "parallel");
  assay_report_take_chart (report, assay_scaling_chart_new (scaling, ASSAY_SCALING_SPEEDUP));
  assay_report_take_table (report, table);
  assay_report_add_text (
      report, ASSAY_BLOCK_NOTE,
      scaling->is_weak
          ? _ (
              "The problem is taken to grow with the size of the run. An efficiency of 1 is ideal.")
          : _ ("The problem is taken to be the same in every run. An efficiency of 1 is ideal."));
  report->n_leading_blocks = report->blocks->len;
  add_section (report, _ ("Where the Efficiency Is Lost"),
               _ ("Load balance says how evenly the work is shared, communication how little the "
                  "busiest thread waits, and computation how little the work itself grows."),
               assay_scaling_chart_new (scaling, ASSAY_SCALING_EFFICIENCY), NULL);
  add_section (report, _ ("Worst Events"),
               scaling->step_label != NULL
                   ? _ ("These times are of whole runs, and so take in the differing steps.")
                   : NULL,
               assay_scaling_chart_new (scaling, ASSAY_SCALING_EVENTS),
               assay_scaling_events_to_table (scaling, N_EVENTS));
}

static void
add_scaling_sources (AssayReport *report, const GPtrArray *views, const AssayScaling *scaling)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) formulas = NULL;

  g_strv_builder_add_many (builder, N_ ("Run time"), N_ ("The time of the longest thread"), NULL);
  if (scaling != NULL)
    g_strv_builder_add_many (
        builder, N_ ("Efficiency"),
        scaling->is_weak ? N_ ("Time of the smallest run / time")
                         : N_ ("(Time × threads) of the smallest run / (time × threads)"),
        N_ ("Load balance"), N_ ("Mean computation / most computation"),
        N_ ("Communication efficiency"), N_ ("Most computation / run time"),
        N_ ("Parallel efficiency"), N_ ("Load balance × communication efficiency"),
        N_ ("Computation"),
        scaling->step_label != NULL ? N_ ("Efficiency per step / the change in parallel efficiency")
                                    : N_ ("Efficiency / the change in parallel efficiency"),
        NULL);
  if (scaling != NULL && scaling->step_label != NULL)
    g_strv_builder_add_many (builder, N_ ("Per step"),
                             N_ ("Efficiency × steps / steps of the smallest run"), NULL);
  if (scaling != NULL && scaling->has_repeats)
    g_strv_builder_add_many (builder, N_ ("±, Low, High"),
                             /* xgettext:no-c-format */
                             N_ ("The 95 % intervals of the mean time and of the efficiency"),
                             NULL);
  formulas = g_strv_builder_end (builder);
  assay_report_add_study_sources (report, views, (const char *const *) formulas);
}

/* Runs of too few sizes have no model. A model over a parameter stands alone, since its runs solve
 * different problems. */
static AssayReport *
compose_scaling (AssayResult *question, GError **error)
{
  gboolean is_over_threads = !assay_values_have (question->values, &assay_over_parameter);
  /* The window keeps what was typed for other runs, or is not shown. */
  gboolean needs_model = !is_over_threads
                         || (assay_values_have (question->values, &assay_at_parameter)
                             && assay_values_get_naming (question->values) != ASSAY_NAME_CONTROLS);
  g_autoptr (AssayResult) of_scaling = NULL;
  g_autoptr (AssayResult) of_models = NULL;
  AssayScaling *scaling;
  AssayReport *report;

  if ((is_over_threads && (of_scaling = ask (question, &assay_scaling_analysis, error)) == NULL)
      || ((of_models = ask (of_scaling != NULL ? of_scaling : question, &assay_model_analysis,
                            needs_model ? error : NULL))
              == NULL
          && (needs_model || !assay_check_cancelled (error))))
    return NULL;
  scaling = of_scaling != NULL ? of_scaling->kept : NULL;
  report = open_report (scaling == NULL    ? _ ("Model")
                        : scaling->is_weak ? _ ("Weak scaling")
                                           : _ ("Strong scaling"),
                        question->views);
  if (scaling != NULL)
    add_lines (report, assay_scaling_describe (scaling));
  if (of_models != NULL)
    add_lines (report, assay_models_describe (of_models->kept));
  add_warnings (report, question, of_scaling != NULL ? of_scaling : of_models);
  if (scaling != NULL)
    add_scaling (report, scaling);
  if (of_models != NULL)
    add_models (report, of_models->kept);
  if (scaling == NULL)
    report->n_leading_blocks = report->blocks->len;
  add_scaling_sources (report, (of_scaling != NULL ? of_scaling : of_models)->views, scaling);
  return report;
}

/* AssayTrendChange, the latest first. */
static GPtrArray *
list_changes (const AssayTrend *trend)
{
  GPtrArray *changes = g_ptr_array_new ();

  if (trend->spike.sides[0] != NULL)
    g_ptr_array_add (changes, (gpointer) &trend->spike);
  for (guint i = trend->changes->len; i-- > 0;)
    g_ptr_array_add (changes, (gpointer) assay_trend_get_change (trend, i));
  return changes;
}

/* The latest first, of all runs or of those with a change. */
static AssayTable *
list_runs (const AssayTrend *trend, gboolean only_changes)
{
  g_autoptr (AssayTable) all = assay_trend_to_table (trend);
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  const char *const *ids = only_changes
                               ? (const char *const[]){ "trial", "note", "event", "metadata", NULL }
                               : (const char *const[]){ "trial", "value", "level", "note", NULL };
  guint most = only_changes ? MOST_CHANGES : MOST_RUNS;

  for (guint i = 0; ids[i] != NULL; i++)
    {
      const AssayColumn *column =
          assay_table_get_column (all, assay_table_find_column (all, ids[i]));

      if (column->type == ASSAY_COLUMN_NUMBER)
        assay_table_add_number_column (table, column->id, column->title, column->unit, 0);
      else
        assay_table_add_text_column (table, column->id, column->title, 0);
    }
  for (guint run = trend->runs->len; run-- > 0 && assay_table_get_n_rows (table) < most;)
    {
      if (only_changes && assay_trend_find_change (trend, run) == NULL)
        continue;
      assay_table_add_row (table, run);
      for (guint i = 0; ids[i] != NULL; i++)
        {
          guint column = assay_table_find_column (all, ids[i]);
          g_autofree char *text = assay_table_format_cell (all, run, column);

          if (assay_table_get_column (all, column)->type == ASSAY_COLUMN_NUMBER)
            assay_table_put_number (table, assay_table_get_number (all, run, column));
          else
            assay_table_put_text (table, *text != '\0' ? text : NULL);
        }
    }
  return table;
}

static AssayView *
find_view (const AssayResult *of_trend, guint run)
{
  const char *location = assay_trend_get_run (of_trend->kept, run)->location;

  for (guint i = 0; i < of_trend->views->len; i++)
    if (g_str_equal (assay_trial_get_path (assay_view_get_trial (of_trend->views->pdata[i])),
                     location))
      return of_trend->views->pdata[i];
  g_return_val_if_reached (NULL);
}

/* The nearest runs, as repeats; NULL if none can be read. */
static AssayView *
read_side (const AssayResult *of_trend, const GArray *side)
{
  AssayLoadOptions options = assay_choose_what_to_load (&assay_explain_analysis, of_trend->values);
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < MIN (side->len, MOST_REPEATS); i++)
    {
      AssayView *view =
          assay_view_read (find_view (of_trend, g_array_index (side, guint, i)), &options, NULL);

      if (view != NULL)
        g_ptr_array_add (views, view);
    }
  return views->len > 0
             ? assay_views_join_repeats ((AssayView **) views->pdata, views->len, warnings)
             : NULL;
}

static void
explain_change (AssayReport *report, const AssayResult *of_trend, const AssayTrendChange *change)
{
  const AssayTrend *trend = of_trend->kept;
  GCancellable *cancellable = g_cancellable_get_current ();
  g_autoptr (AssayView) before = read_side (of_trend, change->sides[0]);
  g_autoptr (AssayView) after = read_side (of_trend, change->sides[1]);
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_OPTIONS);
  g_autoptr (AssayResult) result = NULL;
  g_autofree char *heading =
      g_strdup_printf (change->shift.is_drift ? _ ("The Drift up to %s") : _ ("The Change at %s"),
                       assay_trend_get_run (trend, change->shift.to)->name);
  AssayTable *table;

  if (before == NULL || after == NULL)
    return;
  assay_values_set (values, &assay_number_parameter, N_EVENTS, NULL);
  result = assay_result_new (&assay_explain_analysis, (AssayView *[]){ before, after }, 2, values);
  if (!assay_result_run (result, cancellable, NULL)
      || (table = assay_result_make_table (result, cancellable, NULL)) == NULL)
    return;
  add_section (report, heading,
               _ ("A stands for the nearest runs before it, and B for those after it."),
               assay_result_make_chart (result, cancellable, NULL), table);
}

static AssayReport *
compose_trend (AssayResult *question, GError **error)
{
  g_autoptr (AssayResult) result = ask (question, &assay_trend_analysis, error);
  AssayTrend *trend = result != NULL ? result->kept : NULL;
  g_autoptr (GPtrArray) views = g_ptr_array_new ();
  g_autoptr (GPtrArray) changes = NULL;
  g_autoptr (AssayReport) report = NULL;
  g_autofree char *extent = NULL;
  guint n_runs;

  if (trend == NULL)
    return NULL;
  n_runs = trend->runs->len;
  changes = list_changes (trend);
  for (guint run = n_runs; run-- > 0;)
    g_ptr_array_add (views, find_view (result, run));
  extent = assay_text_format (_ ("%'u runs from %s to %s · %s"), n_runs,
                              assay_trend_get_run (trend, 0)->name,
                              assay_trend_get_run (trend, n_runs - 1)->name, trend->order);
  report = open_report (_ ("Trend"), views);
  add_lines (report, assay_trend_describe (trend));
  add_warnings (report, question, result);
  assay_report_add_text (report, ASSAY_BLOCK_NOTE, extent);
  assay_report_take_chart (report, assay_trend_chart_new (trend));
  assay_report_take_table (report, list_runs (trend, TRUE));
  report->n_leading_blocks = report->blocks->len;
  for (guint i = 0; trend->has_explanation && i < MIN (changes->len, MOST_EXPLAINED); i++)
    explain_change (report, result, changes->pdata[i]);
  add_section (report, _ ("The Latest Runs"), NULL, NULL, list_runs (trend, FALSE));
  assay_report_add_study_sources (
      report, views,
      (const char *const[]){ N_ ("Level"), N_ ("What the runs scatter around, without outliers"),
                             NULL });
  return assay_check_cancelled (error) ? g_steal_pointer (&report) : NULL;
}

static AssayReport *
compose_trials (AssayResult *question, GError **error)
{
  GCancellable *cancellable = g_cancellable_get_current ();
  g_autoptr (AssayResult) result = ask (question, &assay_trials_analysis, error);
  AssayTable *table = result != NULL ? assay_result_make_table (result, cancellable, error) : NULL;
  AssayReport *report;

  if (table == NULL)
    return NULL;
  report = open_report (_ ("Trials"), result->views);
  if (result->summary != NULL)
    add_lines (report, g_steal_pointer (&result->summary));
  add_warnings (report, question, result);
  assay_report_take_chart (report, assay_result_make_chart (result, cancellable, NULL));
  assay_report_take_table (report, table);
  report->n_leading_blocks = report->blocks->len;
  assay_report_add_study_sources (
      report, result->views,
      (const char *const[]){ N_ ("Run time"), N_ ("The time of the longest thread"), NULL });
  return report;
}

gboolean
assay_analysis_has_study_report (const AssayAnalysis *analysis)
{
  return analysis == &assay_scaling_analysis || analysis == &assay_model_analysis
         || analysis == &assay_trend_analysis || analysis == &assay_trials_analysis;
}

AssayReport *
assay_report_compose_study (AssayResult *question, GError **error)
{
  if (question->analysis == &assay_trials_analysis)
    return compose_trials (question, error);
  return question->analysis == &assay_trend_analysis ? compose_trend (question, error)
                                                     : compose_scaling (question, error);
}
