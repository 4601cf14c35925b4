#include "assay-series-list.h"
#include "assay-shared-steps.h"
#include "assay-timeline-chart.h"

static const AssayParameter colour = {
  .name = "colour",
  .type = ASSAY_PARAMETER_CHOICE,
  .title = N_ ("Colour"),
  .help = N_ ("What the colours go by"),
  .choices = "group|event",
  .choice_titles = N_ ("Group|Event"),
};

static const AssayParameter stacks = {
  .name = "stacks",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Call stacks"),
  .help = N_ ("Draw each thread’s call stack"),
};

/* For each pair of series, whether to leave its strip out. */
static gboolean *
choose_hidden (AssayResult *result, GError **error)
{
  const char *const *ids = assay_values_get_texts (result->values, &assay_series_parameter);
  gboolean shows_formulas = assay_values_have (result->values, &assay_formula_parameter);
  g_autoptr (GArray) pairs = NULL;
  gboolean *hidden;

  if (ids != NULL)
    return assay_series_flag_others (result->a, result->b, ids, assay_result_name_speed (result),
                                     error);
  pairs = assay_series_list_pairs (result->a, result->b);
  hidden = g_new (gboolean, pairs->len + 1);
  for (guint i = 0; i < pairs->len; i++)
    hidden[i] =
        assay_timeline_hides_series (pairs, i)
        && !(
            shows_formulas
            && assay_series_pair_get_info (&g_array_index (pairs, AssaySeriesPair, i))->is_formula);
  return hidden;
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  g_autofree gboolean *hidden = choose_hidden (result, error);
  AssayTimelineOptions options = {
    .by_event = assay_values_have (result->values, &colour)
                    ? assay_values_get (result->values, &colour) != 0
                    : assay_trial_is_sampled (assay_view_get_trial (result->a)),
    .search = assay_values_get_text (result->values, &assay_mark_parameter),
    .hidden = hidden,
  };
  AssayChart *chart =
      hidden != NULL ? assay_timeline_chart_new (result->a, result->b, &options, error) : NULL;
  AssaySpan range;

  if (chart == NULL)
    return NULL;
  assay_timeline_chart_expand (ASSAY_TIMELINE_CHART (chart), -1,
                               assay_values_get (result->values, &stacks));
  assay_view_get_selected_time (result->a, &range.from, &range.to);
  assay_chart_show_part (chart, range);
  return chart;
}

const AssayAnalysis assay_timeline_analysis = {
  .id = "timeline",
  .title = N_ ("Timeline"),
  .takes = ASSAY_TAKES_ONE_OR_TWO,
  /* A range only zooms, and changes no colour. */
  .needs = ASSAY_NEEDS_SERIES | ASSAY_NEEDS_TIMELINE | ASSAY_NEEDS_WHOLE_PROFILE,
  .parameters =
      ASSAY_PARAMETERS (&assay_formula_parameter, &colour, &stacks, &assay_mark_parameter,
                        &assay_series_parameter, ASSAY_GROUPING_PARAMETERS, ASSAY_THREAD_PARAMETERS,
                        ASSAY_SIDE_PARAMETERS, ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_timeline,
  .chart.summary = N_ ("Draw a trace’s calls and messages over time"),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
