/* Keeps an AssayWaitSums of the first view. */

#include "assay-columns-chart.h"
#include "assay-shared-steps.h"
#include "assay-wait-tables.h"
#include "assay-wait-texts.h"

enum
{
  BY_KIND,
  BY_RANK,
  BY_PATH
};

static const AssayParameter by = {
  .name = "by",
  .type = ASSAY_PARAMETER_CHOICE,
  .title = N_ ("By"),
  .help = N_ ("What the waits are added up by"),
  .choices = "kind|rank|path",
  .choice_titles = N_ ("Kind|Rank|Call path"),
};

static const AssayParameter causes = {
  .name = "causes",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Causes"),
  .help = N_ ("List the ranks that are waited for instead"),
};

static const AssayParameter meanwhile = {
  .name = "meanwhile",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Meanwhile"),
  .help = N_ ("List all that those ranks run meanwhile instead"),
};

static const AssayParameter number = {
  .name = "number",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .title = N_ ("Rows"),
  .help = N_ ("How many ranks, call paths or causes; 0 for all"),
  .placeholder = "N",
  .usual = 20,
  .letter = 'n',
  .keyword = "n",
};

static gboolean
asks_for_causes (const AssayValues *values)
{
  return assay_values_get (values, &causes) || assay_values_get (values, &meanwhile);
}

static gboolean
run (AssayResult *result, GError **error)
{
  const AssayValues *values = result->values;
  const AssayParameter *of_causes = assay_values_get (values, &causes) ? &causes : &meanwhile;
  gboolean is_by_kind = assay_values_get (values, &by) == BY_KIND;

  if (result->b != NULL && (!is_by_kind || asks_for_causes (values)))
    return assay_fail_usage (error, _ ("Two traces are compared by kind. %s takes one trace"),
                             assay_values_name (values, is_by_kind ? of_causes : &by));
  if (!is_by_kind && asks_for_causes (values))
    return assay_fail_usage (error, _ ("Give %s or %s, not both"), assay_values_name (values, &by),
                             assay_values_name (values, of_causes));
  return assay_result_keep (result, assay_wait_sums_new (result->a, error), assay_wait_sums_free)
         && assay_result_warn_of_waits (result, error);
}

static AssayTable *
compare (AssayResult *result, gboolean with_summary, GError **error)
{
  g_autoptr (AssayWaitSums) of_b = assay_wait_sums_new (result->b, error);
  g_autofree char *change = NULL;

  if (of_b == NULL)
    return NULL;
  if (with_summary)
    assay_result_summarise (result, change = assay_wait_sums_describe_change (result->kept, of_b));
  return assay_compare_waits (result->kept, of_b);
}

static void
summarise (AssayResult *result, const AssayWaitCauses *found)
{
  g_autofree char *clocks = assay_waits_describe_clocks (found->waits);

  for (guint side = 0; side < 2; side++)
    {
      g_autofree char *sum = assay_wait_sums_describe (result->kept, side);
      g_autofree char *cause = NULL, *sentence = NULL;
      const AssayWaitCause *chief = assay_wait_causes_get_chief (found, side);

      assay_result_summarise (result, sum);
      if (chief != NULL)
        sentence = g_strconcat (cause = assay_wait_cause_describe (found, chief), ".", NULL);
      assay_result_summarise (result, sentence);
    }
  assay_result_summarise (result, clocks);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  guint limit = assay_values_get (result->values, &number);
  g_autoptr (AssayWaitCauses) found = NULL;

  if (result->b != NULL)
    return compare (result, TRUE, error);
  if ((found = assay_wait_causes_new (result->a, error)) == NULL)
    return NULL;
  summarise (result, found);
  if (assay_values_get (result->values, &meanwhile))
    return assay_list_meanwhile (found, limit);
  if (assay_values_get (result->values, &causes))
    return assay_list_wait_causes (found, limit);
  if (assay_values_get (result->values, &by) == BY_RANK)
    return assay_list_waits_by_thread (result->kept, limit);
  return assay_values_get (result->values, &by) == BY_PATH
             ? assay_list_waits_by_path (result->kept, limit)
             : assay_list_waits_by_kind (result->kept);
}

/* The kinds alone are too few for a picture, so they are drawn for each rank. */
static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  guint limit = assay_values_get (result->values, &number);
  g_autoptr (AssayWaitCauses) found = NULL;
  g_autoptr (AssayTable) table = NULL;

  if (result->b != NULL)
    {
      table = compare (result, FALSE, error);
      return table != NULL ? assay_columns_chart_new_pair (table, "a", ASSAY_INK_DIM_TEXT, "b",
                                                           ASSAY_INK_ORANGE)
                           : NULL;
    }
  if (asks_for_causes (result->values))
    {
      found = assay_wait_causes_new (result->a, error);
      return found != NULL
                 ? assay_columns_chart_new_pair (table = assay_list_wait_causes (found, limit),
                                                 "root", ASSAY_INK_VERMILION, "direct",
                                                 ASSAY_INK_DIM_TEXT)
                 : NULL;
    }
  table = assay_values_get (result->values, &by) == BY_PATH
              ? assay_list_waits_by_path (result->kept, limit)
              : assay_list_waits_by_thread (result->kept, limit);
  return assay_columns_chart_new_waits (table);
}

const AssayAnalysis assay_waits_analysis = {
  .id = "waits",
  .title = N_ ("Waits"),
  .summary = N_ ("Say why the ranks of a trace wait, and for whom"),
  .takes = ASSAY_TAKES_ONE_OR_TWO,
  .needs = ASSAY_NEEDS_TIMELINE | ASSAY_NEEDS_ONLY_TRACKS | ASSAY_NEEDS_WHOLE_PROFILE,
  .parameters = ASSAY_PARAMETERS (&by, &causes, &number, ASSAY_THREAD_PARAMETERS,
                                  ASSAY_SIDE_PARAMETERS, ASSAY_RANGE_PARAMETERS),
  .applies = assay_view_check_waits,
  .run = run,
  .table.parameters = ASSAY_PARAMETERS (&meanwhile),
  .table.make = make_table,
  .chart.summary = N_ ("Draw each rank’s waits, or their causes"),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
