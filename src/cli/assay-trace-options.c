#include "assay-trace-options.h"

#include <glib/gi18n-lib.h>

#include "assay-option-values.h"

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
