#include "assay-trace-commands.h"

#include <glib/gi18n-lib.h>

#include "assay-groups.h"
#include "assay-matrix-chart.h"
#include "assay-messages.h"
#include "assay-otf-regroup.h"
#include "assay-series-filter.h"
#include "assay-series-list.h"
#include "assay-timeline-chart.h"

#define METHODS "small|file"
#define COLOURINGS "group|event"
#define SHADINGS "bytes|messages"

static gboolean
parse_option (const char *option, const char *value, gpointer data, GError **error)
{
  AssayTraceRequest *trace = &((AssayRequest *) data)->trace;
  guint64 threshold;
  int choice = 0;

  if (g_str_equal (option, "--regroup"))
    trace->method =
        ASSAY_GROUP_SMALL_TOGETHER + (choice = assay_option_choose (option, value, METHODS, error));
  else if (g_str_equal (option, "--colour"))
    trace->colours_by_event = choice = assay_option_choose (option, value, COLOURINGS, error);
  else if (g_str_equal (option, "--by"))
    trace->shades_by_count = choice = assay_option_choose (option, value, SHADINGS, error);
  else if (g_ascii_string_to_unsigned (value, 10, 1, G_MAXINT, &threshold, NULL))
    trace->threshold = (guint) threshold;
  else
    return assay_fail_usage (error, _ ("%s takes a whole number from 1 up, not “%s”"), option,
                             value);
  return choice >= 0;
}

void
assay_request_add_trace_options (AssayRequest *request, AssayOptionSets sets, GOptionGroup *group)
{
  const AssayOption options[] = {
    { ASSAY_TAKES_RANKING,
      { "sum-groups", 0, ASSAY_SWITCH (request->query.sums_groups),
        N_ ("Rank the groups, each with the sums of its events") } },
    { ASSAY_TAKES_GROUPING,
      { "regroup", 0, ASSAY_PARSED_BY (parse_option),
        N_ ("Merge the small groups, or group by source file"), METHODS } },
    { ASSAY_TAKES_GROUPING,
      { "threshold", 0, ASSAY_PARSED_BY (parse_option),
        N_ ("Merge the groups of fewer functions (default: 5)"), "N" } },
    { ASSAY_TAKES_GROUPING,
      { "pattern", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->trace.patterns,
        N_ ("Put the functions that match into a group"), N_ ("GROUP=PATTERN") } },
    { ASSAY_TAKES_LANES,
      { "colour", 0, ASSAY_PARSED_BY (parse_option), N_ ("What the colours go by"), COLOURINGS } },
    { ASSAY_TAKES_LANES,
      { "stacks", 0, ASSAY_SWITCH (request->trace.wants_stacks),
        N_ ("Draw each thread’s call stack") } },
    { ASSAY_TAKES_SHADING,
      { "by", 0, ASSAY_PARSED_BY (parse_option), N_ ("What the shades go by"), SHADINGS } },
  };

  assay_option_group_add (group, options, G_N_ELEMENTS (options), sets);
}

AssayGroupingRule *
assay_request_make_grouping (const AssayRequest *request, GError **error)
{
  const AssayTraceRequest *trace = &request->trace;
  gboolean merges = trace->method == ASSAY_GROUP_SMALL_TOGETHER || trace->threshold > 0;
  g_autofree char *text = trace->patterns != NULL ? g_strjoinv ("\n", trace->patterns) : NULL;
  g_autoptr (GError) problem = NULL;
  AssayGroupingRule *rule = NULL;

  if (merges + (trace->method == ASSAY_GROUP_BY_FILE) + (text != NULL) > 1)
    assay_fail_usage (error, _ ("Give one way to regroup: --regroup small with --threshold, "
                                "--regroup file, or --pattern"));
  else if (merges || trace->method == ASSAY_GROUP_BY_FILE)
    rule = assay_grouping_rule_new (merges ? ASSAY_GROUP_SMALL_TOGETHER : ASSAY_GROUP_BY_FILE,
                                    trace->threshold > 0 ? trace->threshold : ASSAY_USUAL_THRESHOLD,
                                    NULL, NULL);
  else if (text != NULL
           && (rule = assay_grouping_rule_new (ASSAY_GROUP_BY_PATTERN, 0, text, &problem)) == NULL)
    assay_fail_usage (error, "%s", problem->message);
  return rule;
}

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
