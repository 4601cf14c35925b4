/* Keeps an AssayLineRanking. */

#include "assay-line-ranking.h"
#include "assay-shared-steps.h"

static const AssayParameter number = {
  .name = "number",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .title = N_ ("Lines"),
  .help = N_ ("How many lines; 0 for all"),
  .placeholder = "N",
  .usual = 10,
  .letter = 'n',
  .keyword = "n",
};

static gboolean
run (AssayResult *result, GError **error)
{
  return assay_result_keep (
      result,
      assay_line_ranking_new (
          result->a, result->b, assay_values_get_text (result->values, &assay_metric_parameter),
          assay_values_get_text (result->values, &assay_event_parameter), error),
      assay_line_ranking_unref);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  const AssayLineRanking *ranking = result->kept;

  if (ranking->rows->len == 0)
    assay_result_warn (result, _ ("Nothing that was chosen has a source line. Only code that was "
                                  "compiled with -g has lines"));
  return assay_line_ranking_to_table (ranking, assay_values_get (result->values, &number));
}

const AssayAnalysis assay_lines_analysis = {
  .id = "lines",
  .title = N_ ("Source"),
  .summary = N_ ("Rank the lines of the source"),
  .takes = ASSAY_TAKES_ONE_OR_TWO,
  .needs = ASSAY_NEEDS_LINES,
  .parameters =
      ASSAY_PARAMETERS (&assay_event_parameter, &assay_metric_parameter, ASSAY_THREAD_PARAMETERS,
                        ASSAY_SIDE_PARAMETERS, ASSAY_RANGE_PARAMETERS, &assay_model_parameter,
                        &assay_speed_parameter),
  .applies = assay_view_check_lines,
  .run = run,
  .table.parameters = ASSAY_PARAMETERS (&number),
  .table.make = make_table,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
