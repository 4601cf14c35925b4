#include "assay-error.h"
#include "assay-series-list.h"
#include "assay-shared-steps.h"
#include "assay-timeline-chart.h"
#include "assay-wait-causes.h"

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

static const AssayParameter no_waits = {
  .name = "no-waits",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("No waits"),
  .help = N_ ("Draw waits like the rest of their calls"),
};

static const AssayParameter critical_path = {
  .name = "critical-path",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Critical path"),
  .help = N_ ("Draw the critical path"),
};

static const AssayParameter skip_start_up = {
  .name = "skip-start-up",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Skip start-up"),
  .help = N_ ("Start where the last rank has left MPI_Init"),
};

static const AssayParameter follow = {
  .name = "follow",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Follow"),
  .help = N_ ("Follow a wait to its cause: “worst”, or THREAD@SECONDS"),
  .placeholder = N_ ("WAIT"),
  .least = 1,
};

static gboolean
find_worst (AssayView *view, int *thread, double *time, GError **error)
{
  g_autoptr (AssayWaitCauses) causes = assay_wait_causes_new (view, error);
  const AssayWait *worst;

  if (causes == NULL)
    return FALSE;
  if (causes->causes->len == 0)
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("There is no wait to follow"));
  worst = g_array_index (causes->causes, AssayWaitCause, 0).worst;
  *thread = (int) worst->thread;
  *time = (worst->start + worst->end) / 2;
  return TRUE;
}

static gboolean
read_moment (AssayResult *result, const char *text, int *thread, double *time, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, "@", 2);
  guint64 index;

  if (g_strv_length (parts) != 2
      || !g_ascii_string_to_unsigned (parts[0], 10, 0, G_MAXINT, &index, NULL)
      || !assay_read_number (parts[1], time))
    return assay_fail_usage (error,
                             _ ("%s takes “worst”, or a thread and a time such as 3@1.5, not “%s”"),
                             assay_values_name (result->values, &follow), text);
  *thread = (int) index;
  *time *= 1e6;
  return TRUE;
}

/* In A. Without a range, the chart then shows the time around the wait. */
static gboolean
follow_wait (AssayResult *result, AssayTimelineChart *chart, AssaySpan *range, GError **error)
{
  const char *text = assay_values_get_text (result->values, &follow);
  const AssayWait *wait;
  double time = 0;
  int thread = -1;

  if (text == NULL)
    return TRUE;
  if (!(g_str_equal (text, "worst") ? find_worst (result->a, &thread, &time, error)
                                    : read_moment (result, text, &thread, &time, error)))
    return FALSE;
  wait = assay_timeline_chart_follow (chart, 0, thread, time);
  if (wait == NULL)
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("Thread %d is not drawn, or is in no wait at that time"), thread);
  if (isinf (range->from) && isinf (range->to))
    assay_wait_frame (wait, &range->from, &range->to);
  return TRUE;
}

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
                    : assay_timeline_prefers_events (result->a),
    .search = assay_values_get_text (result->values, &assay_mark_parameter),
    .hidden = hidden,
    .hides_waits = assay_values_get (result->values, &no_waits),
    .shows_path = assay_values_get (result->values, &critical_path),
  };
  g_autoptr (AssayChart) chart =
      hidden != NULL ? assay_timeline_chart_new (result->a, result->b, &options, error) : NULL;
  AssaySpan range, work;

  if (chart == NULL)
    return NULL;
  assay_timeline_chart_expand (ASSAY_TIMELINE_CHART (chart), -1,
                               assay_values_get (result->values, &stacks));
  assay_view_get_selected_time (result->a, &range.from, &range.to);
  if (!follow_wait (result, ASSAY_TIMELINE_CHART (chart), &range, error)
      || (options.shows_path && !assay_view_check_waits (result->a, error)))
    return NULL;
  work = assay_timeline_chart_get_work (ASSAY_TIMELINE_CHART (chart));
  if (assay_values_get (result->values, &skip_start_up) && work.to > work.from)
    range.from = fmax (range.from, work.from);
  else if (assay_values_get (result->values, &skip_start_up))
    assay_result_warn (result, _ ("The trace has no MPI_Init, so it is drawn from its start"));
  assay_chart_show_part (chart, range);
  return g_steal_pointer (&chart);
}

const AssayAnalysis assay_timeline_analysis = {
  .id = "timeline",
  .title = N_ ("Timeline"),
  .takes = ASSAY_TAKES_ONE_OR_TWO,
  /* A range only zooms, and changes no colour. */
  .needs = ASSAY_NEEDS_SERIES | ASSAY_NEEDS_TIMELINE | ASSAY_NEEDS_WHOLE_PROFILE,
  .parameters =
      ASSAY_PARAMETERS (&assay_formula_parameter, &colour, &stacks, &no_waits, &critical_path,
                        &skip_start_up, &follow, &assay_mark_parameter, &assay_series_parameter,
                        ASSAY_GROUPING_PARAMETERS, ASSAY_THREAD_PARAMETERS, ASSAY_SIDE_PARAMETERS,
                        ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_timeline,
  .chart.summary = N_ ("Draw a trace’s calls and messages over time"),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
