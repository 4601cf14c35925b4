/* What every analysis gets from its result, and what its definition has to hold. */

#include "assay-shared-steps.h"
#include "support.h"

static GString *steps;
static const char *cancelling_step;

static void
take_step (const char *step)
{
  g_string_append_printf (steps, "%s ", step);
  if (g_strcmp0 (step, cancelling_step) == 0)
    g_cancellable_cancel (g_cancellable_get_current ());
}

static gboolean
run_step (AssayResult *result, GError **error)
{
  take_step ("run");
  return assay_top_analysis.run (result, error);
}

static AssayTable *
table_step (AssayResult *result, GError **error)
{
  take_step ("table");
  return assay_top_analysis.table.make (result, error);
}

static AssayChart *
chart_step (AssayResult *result, GError **error)
{
  take_step ("chart");
  return assay_top_analysis.chart.make (result, error);
}

/* The steps that were taken, and how it ended. */
static const char *
ask_for (AssayOutputs output, const char *cancelled_in)
{
  static const AssayAnalysis traced = { .run = run_step,
                                        .table.make = table_step,
                                        .chart.make = chart_step };
  AssayView *view = load_view (sample_path ("synthetic-solver-O2.ppk"));
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_CONTROLS);
  g_autoptr (AssayResult) result = assay_result_new (&traced, &view, 1, values);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GString) taken = steps = g_string_new (NULL);
  g_autoptr (GObject) made = NULL;
  g_autoptr (GError) error = NULL;

  cancelling_step = cancelled_in;
  if (assay_result_run (result, cancellable, &error))
    made = output == ASSAY_OF_TABLE
               ? (GObject *) assay_result_make_table (result, cancellable, &error)
               : (GObject *) assay_result_make_chart (result, cancellable, &error);
  g_assert_null (g_cancellable_get_current ());
  if (made == NULL)
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  return hold_printf ("%s%s", taken->str, made != NULL ? "done" : "cancelled");
}

static void
only_what_is_asked_for_is_made (void)
{
  assert_text (ask_for (ASSAY_OF_TABLE, NULL), "run table done");
  assert_text (ask_for (ASSAY_OF_CHART, NULL), "run chart done");
}

static void
a_cancelled_step_fails (void)
{
  assert_text (ask_for (ASSAY_OF_TABLE, "run"), "run cancelled");
  assert_text (ask_for (ASSAY_OF_TABLE, "table"), "run table cancelled");
  assert_text (ask_for (ASSAY_OF_CHART, "chart"), "run chart cancelled");
}

static void
an_analysis_says_why_it_does_not_apply (void)
{
  AssayView *trace = load_view (sample_path ("synthetic-phone.pec"));
  g_autoptr (GError) of_kind = NULL;
  g_autoptr (GError) of_number = NULL;

  g_assert_true (assay_analysis_applies (&assay_counters_analysis, &trace, 1, NULL));
  g_assert_false (assay_analysis_applies (&assay_top_analysis, &trace, 1, &of_kind));
  assert_contains (of_kind->message, "is a counter trace");
  g_assert_false (assay_analysis_applies (&assay_compare_analysis, &trace, 1, &of_number));
  assert_text (of_number->message, "Compare takes two trials");
}

static guint
count_choices (const char *choices)
{
  g_auto (GStrv) words = g_strsplit (choices, "|", 0);

  return g_strv_length (words);
}

/* Assay.Options has one property for each keyword, so all of one keyword have to be of its type. */
static void
check_parameter (const AssayParameter *parameter, GHashTable *by_keyword)
{
  const char *keyword = assay_parameter_get_keyword (parameter);
  const AssayParameter *first_of_function = g_hash_table_lookup (by_keyword, keyword);

  g_assert_nonnull (parameter->help);
  if (parameter->setter == ASSAY_SET_BY_CONTROL)
    g_assert_nonnull (parameter->title);
  if (parameter->setter == ASSAY_SET_BY_CONTROL && parameter->type == ASSAY_PARAMETER_CHOICE)
    g_assert_cmpuint (count_choices (parameter->choice_titles), ==,
                      count_choices (parameter->choices));
  if (parameter->type == ASSAY_PARAMETER_NUMBER)
    g_assert_nonnull (parameter->example);
  if (first_of_function != NULL
      && (first_of_function->is_list != parameter->is_list
          || MIN (first_of_function->type, ASSAY_PARAMETER_CHOICE)
                 != MIN (parameter->type, ASSAY_PARAMETER_CHOICE)))
    g_error ("Two parameters named %s differ in type", keyword);
  g_hash_table_insert (by_keyword, (gpointer) keyword, (gpointer) parameter);
}

static void
the_definitions_are_complete (void)
{
  g_autoptr (GHashTable) by_keyword = g_hash_table_new (g_str_hash, g_str_equal);

  for (const AssayAnalysis *const *analysis = assay_analyses; *analysis != NULL; analysis++)
    {
      g_autoptr (GPtrArray) parameters =
          assay_analysis_list_parameters (*analysis, ASSAY_OF_TABLE | ASSAY_OF_CHART);

      g_assert_true (assay_analysis_find ((*analysis)->id) == *analysis);
      g_assert_nonnull ((*analysis)->title);
      g_assert_true (((*analysis)->table.make != NULL) == ((*analysis)->summary != NULL));
      g_assert_true (((*analysis)->chart.make != NULL) == ((*analysis)->chart.summary != NULL));
      for (guint i = 0; i < parameters->len; i++)
        check_parameter (parameters->pdata[i], by_keyword);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (only_what_is_asked_for_is_made);
  ADD_TEST (a_cancelled_step_fails);
  ADD_TEST (an_analysis_says_why_it_does_not_apply);
  ADD_TEST (the_definitions_are_complete);
  return g_test_run ();
}
