/* The runs are synthetic. */

#include <math.h>

#include "assay-models.h"
#include "parallel.h"
#include "profiles.h"
#include "support.h"

static AssayNormalForm
search (const double *x, double (*function) (double))
{
  double y[5];

  for (guint i = 0; i < G_N_ELEMENTS (y); i++)
    y[i] = function (x[i]);
  return assay_normal_form_search (x, y, G_N_ELEMENTS (y));
}

static double
sort_cost (double x)
{
  return 7 + 3 * x * log2 (x);
}

static double
surface (double x)
{
  return 100 - 2 * pow (x, 2.0 / 3);
}

/* Its slope is too slight to be taken for a term. */
static double
nearly_level (double x)
{
  return 1e9 + x;
}

static void
the_search_finds_the_term_that_made_the_values (void)
{
  static const double sizes[] = { 4, 8, 16, 32, 64 };
  AssayNormalForm form = search (sizes, sort_cost);

  g_assert_cmpuint (form.numerator * 100 + form.denominator * 10 + form.logarithms, ==, 111);
  assert_close (assay_normal_form_evaluate (&form, 1024), sort_cost (1024));
  form = search (sizes, surface);
  g_assert_cmpuint (form.numerator * 100 + form.denominator * 10 + form.logarithms, ==, 230);
  assert_close (form.coefficient, -2);
  g_assert_cmpfloat (search (sizes, nearly_level).coefficient, ==, 0);
  g_assert_cmpuint (search ((double[]){ 0.5, 2, 4, 8, 16 }, sort_cost).logarithms, ==, 0);
}

static GPtrArray *
new_views (void)
{
  return hold_with (g_ptr_array_new (), (GDestroyNotify) g_ptr_array_unref);
}

/* One thread each, with these events. */
static GPtrArray *
load_runs (const char *const *events)
{
  GPtrArray *views = new_views ();

  for (guint i = 0; events[i] != NULL; i++)
    g_ptr_array_add (views, load_profile (hold_printf ("run-%u", i + 1), "TIME", events[i]));
  return views;
}

#define RUNS(...) load_runs ((const char *[]){ __VA_ARGS__, NULL })

static AssayModels *
model (const GPtrArray *views, const char *parameter, double target)
{
  g_autoptr (GError) error = NULL;
  AssayModels *models = assay_models_new (
      views, &(AssayModelOptions){ .parameter = parameter, .target = target }, &error);

  g_assert_no_error (error);
  return hold_with (models, (GDestroyNotify) assay_models_unref);
}

static void
strong_scaling_models_the_time_of_all_ranks (void)
{
  GPtrArray *views = new_views ();
  AssayModels *models;

  for (guint n_ranks = 32; n_ranks >= 2; n_ranks /= 2)
    g_ptr_array_add (views, load_view (write_run_of_size (n_ranks)));
  models = model (views, NULL, 400);
  assert_text (rows_of (hold (assay_models_to_table (models, 2)), "prediction reliable"),
               "12 1\n10 1\n2 1\n");
  assert_text (hold_text (assay_models_spell (models, assay_models_get (models, 0))),
               "(800 µs + 10.0 µs · p) / p");
  assert_contains (hold_text (assay_models_describe (models)),
                   "At 400 ranks the run would take about 12.0 µs.\n");
  assert_contains (hold_text (assay_models_describe (models)),
                   "for 13 times that size. The test says little");
  assert_contains (hold_text (assay_models_describe (models)),
                   "the largest function would be MPI_Wait(), with about 10.0 µs");
}

static void
values_go_with_the_runs_as_given_and_repeats_are_averaged (void)
{
  AssayModels *models = model (
      RUNS ("f 1 240", "f 1 30", "f 1 80", "f 1 150", "f 1 340", "f 1 360"), "5,2,3, 4,6,6", 10);

  assert_text (rows_of (hold (assay_models_to_table (models, 0)), "measured prediction formula"),
               "350 990 10 * x^2 - 10\n350 990 10 * x^2 - 10\n");
}

static void
an_odd_last_run_leaves_no_number_in_the_summary (void)
{
  AssayModels *models =
      model (RUNS ("f 1 100", "f 1 100", "f 1 100", "f 1 100", "f 1 400"), "1,2,3,4,5", 0);

  assert_close (assay_models_get (models, 0)->error, -0.75);
  assert_text (hold_text (assay_models_describe (models)),
               "These runs give no reliable prediction for x = 10.\n"
               "As a test, the run at x = 5 was predicted from the smaller ones, with an error of "
               "-75.0 %.\n"
               "At x = 10 the model of f is the highest of any function, but it is unreliable: its "
               "error in the test is -75.0 %.");
}

static void
a_time_below_0_is_no_prediction (void)
{
  AssayModels *models =
      model (RUNS ("f 1 90", "f 1 80", "f 1 70", "f 1 60", "f 1 50"), "1,2,3,4,5", 20);

  g_assert_true (
      isnan (table_number (hold (assay_models_to_table (models, 0)), "f", "prediction")));
  assert_contains (hold_text (assay_models_describe (models)),
                   "no reliable prediction for x = 20.\nThe model falls to 0 or below there.");
}

static void
a_function_that_a_run_lacks_has_0_there (void)
{
  AssayModels *models =
      model (RUNS ("f 1 50", "f 1 50; g 1 9", "f 1 50; g 1 18", "f 1 50; g 1 27", "f 1 50; g 1 36"),
             "1,2,3,4,5", 11);

  assert_text (rows_of (hold (assay_models_to_table (models, 0)), "prediction"), "140\n90\n50\n");
}

static void
what_makes_no_sizes_is_refused (void)
{
  static const char *const cases[][2] = {
    { NULL, "Give --parameter a metadata key, or a number above 0 for each of these runs, with "
            "commas between: run-1, run-2, run-3, run-4, run-5" },
    { "1,2,3", "not as many values as runs" },
    { "1,2,3,4,x", "no number above 0" },
    { "0,2,3,4,5", "no number above 0" },
    { "1,2,3,4,4", "at least 5 sizes, and these are of 4" },
    { "edge", "The metadata of run-1 have no key “edge”" },
  };
  GPtrArray *views = RUNS ("f 1 1", "f 1 2", "f 1 3", "f 1 4", "f 1 5");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (assay_models_new (
          views,
          &(AssayModelOptions){ .parameter = cases[i][0], .parameter_option = "--parameter" },
          &error));
      assert_contains (error->message, cases[i][1]);
    }
}

static void
a_key_of_the_metadata_can_be_the_parameter (void)
{
  GPtrArray *views = new_views ();

  for (guint edge = 2; edge <= 6; edge++)
    g_ptr_array_add (
        views,
        load_view (scratch_write (
            hold_printf ("edge-%u/profile.0.0.0", edge),
            hold_printf ("1 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl "
                         "ProfileCalls # <metadata><attribute><name>edge</name><value>%u</value>"
                         "</attribute></metadata>\n\"f\" 1 0 %u %u 0\n0 aggregates\n",
                         edge, edge * edge * edge, edge * edge * edge))));
  assert_contains (hold_text (assay_models_describe (model (views, "edge", 9))),
                   "At edge = 9 the run would take about 729 µs.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_search_finds_the_term_that_made_the_values);
  ADD_TEST (strong_scaling_models_the_time_of_all_ranks);
  ADD_TEST (values_go_with_the_runs_as_given_and_repeats_are_averaged);
  ADD_TEST (an_odd_last_run_leaves_no_number_in_the_summary);
  ADD_TEST (a_time_below_0_is_no_prediction);
  ADD_TEST (a_function_that_a_run_lacks_has_0_there);
  ADD_TEST (what_makes_no_sizes_is_refused);
  ADD_TEST (a_key_of_the_metadata_can_be_the_parameter);
  return g_test_run ();
}
