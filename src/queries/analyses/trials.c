/* Keeps an AssayTrialTable. */

#include "assay-shared-steps.h"
#include "assay-trial-table.h"
#include "assay-trials-chart.h"

static const AssayParameter against = {
  .name = "against",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Against"),
  .help = N_ ("The column that tells the runs apart, such as a key of the metadata"),
  .placeholder = N_ ("COLUMN"),
  .least = 1,
};

static const AssayParameter show = {
  .name = "show",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Show"),
  .help = N_ ("The column to judge and draw (default: time)"),
  .placeholder = N_ ("COLUMN"),
  .least = 1,
};

static const AssayParameter sort = {
  .name = "sort",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Sort by"),
  .help = N_ ("Sort the rows by this column, smallest first"),
  .placeholder = N_ ("COLUMN"),
  .least = 1,
  .setter = ASSAY_SET_BY_WINDOW,
};

static gboolean
run (AssayResult *result, GError **error)
{
  AssayQuestion question = { assay_values_get_query (result->values) };
  g_autoptr (GPtrArray) runs = assay_result_gather_figures (result, &question, error);
  const AssayTrialColumns columns = { assay_values_get_text (result->values, &against),
                                      assay_values_get_text (result->values, &show),
                                      assay_values_get_text (result->values, &sort) };

  return runs != NULL
         && assay_result_keep (result, assay_trial_table_new (runs, &question, &columns, error),
                               assay_trial_table_unref);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  const AssayTrialTable *trials = result->kept;
  g_autofree char *sentence = assay_trial_table_describe (trials);

  assay_result_summarise (result, sentence);
  return g_object_ref (trials->table);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  const AssayTrialTable *trials = result->kept;

  return assay_trials_chart_new (trials->table, trials->against, trials->shown);
}

const AssayAnalysis assay_trials_analysis = {
  .id = "trials",
  .title = N_ ("Trials"),
  .summary = N_ ("List runs with their time, size, efficiencies and the metadata that differs"),
  .takes = ASSAY_TAKES_RUNS,
  .needs = ASSAY_NEEDS_ONLY_FIGURES,
  .parameters = ASSAY_PARAMETERS (&assay_metric_parameter, &against, &show, &assay_speed_parameter),
  .run = run,
  .table.parameters = ASSAY_PARAMETERS (&sort),
  .table.make = make_table,
  .chart.summary = N_ ("Draw one column of the table of trials against another"),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
