#include "assay-imbalance.h"
#include "assay-iteration-names.h"
#include "parallel.h"
#include "profiles.h"
#include "support.h"

static AssayIterations *
iterations_of (AssayView *view, const char *prefix)
{
  AssayIterations *iterations = assay_iterations_new (view, prefix, NULL);

  g_assert_nonnull (iterations);
  return hold_with (iterations, (GDestroyNotify) assay_iterations_free);
}

static const char *
rows_of_iterations (AssayView *view, const char *prefix, const char *columns)
{
  return rows_of (
      hold (assay_imbalance_of_iterations (workload_of (view), iterations_of (view, prefix))),
      columns);
}

static const char *
prefix_of (const char *events)
{
  char *prefix =
      assay_profile_find_iteration_prefix (profile_of (load_profile ("run", "TIME", events)));

  return prefix != NULL ? hold_text (prefix) : NULL;
}

static void
the_prefix_is_found_unaided (void)
{
  assert_text (prefix_of ("Iteration~0 1 1; Iteration~1 1 1; Iteration~2 1 1"), "Iteration");
  assert_text (prefix_of ("loop~[1] 1 1; loop~[2] 1 1; loop~[3] 1 1"), "loop");
  assert_text (prefix_of ("loop~[1] 1 1; loop~[2] 1 1; loop~[3] 1 1; main_loop 1 9"), "loop [");
  assert_text (prefix_of ("a_1 1 1; a_2 1 1; a_3 1 1; b_1 1 5; b_2 1 5; b_3 1 5"), "b");
}

static void
numbered_routines_are_no_iterations (void)
{
  g_assert_null (prefix_of ("f1 1 1; f2 1 1; f3 1 1"));
  g_assert_null (prefix_of ("kernel_1 9 1; kernel_2 9 1; kernel_3 9 1"));
  g_assert_null (
      prefix_of ("init_0~[{a.c}~{1}] 1 1; init_0~[{b.c}~{1}] 1 1; init_0~[{c.c}~{1}] 1 1"));
  g_assert_null (prefix_of ("step~1 1 1; step~2 1 1"));
}

static void
iterations_are_in_natural_order_without_nested_ones (void)
{
  assert_text (rows_of_iterations (load_profile ("run", "TIME", "It~10 1 3; It~9 1 1; It~9_1 1 1"),
                                   "It", "phase mean"),
               "(average) 2\nIt 9 1\nIt 10 3\n");
}

static void
mpi_counts_for_the_iterations_above_it (void)
{
  AssayView *view = load_profile (
      "run", "TIME",
      "It~1 1 10; Sub~It~1 1 10; It~1>f>MPI_Wait() 1 4; Sub~It~1>MPI_Wait() 1 1; MPI_Wait() 2 5"
      "| It~1 1 12; Sub~It~1 1 10");

  assert_text (rows_of_iterations (view, "It", "phase inclusive mean max min stddev ratio"),
               "(average) 10.5 9.25 11 7.5 3.04138 0.840909\n"
               "It 1 11 9 12 6 4.24264 0.75\n"
               "Sub It 1 10 9.5 10 9 0.707107 0.95\n");
  g_assert_null (assay_iterations_advise (iterations_of (view, "It")));
}

static void
unseen_mpi_is_admitted (void)
{
  static const char *const runs[] = { "It~1 1 10; MPI_Wait() 1 5",
                                      "It~1 1 10; It~1>f 1 5; f>MPI_Wait() 1 5; MPI_Wait() 1 5" };

  for (guint i = 0; i < G_N_ELEMENTS (runs); i++)
    assert_contains (
        assay_iterations_advise (iterations_of (load_profile ("run", "TIME", runs[i]), "It")),
        "TAU_CALLPATH");
}

static void
a_run_without_iterations_says_what_to_record (void)
{
  g_autoptr (GError) unaided = NULL;
  g_autoptr (GError) by_prefix = NULL;

  g_assert_null (assay_iterations_new (load_two_jobs (), NULL, &unaided));
  assert_contains (unaided->message, "TAU_DYNAMIC_PHASE");
  g_assert_null (assay_iterations_new (load_two_jobs (), "step", &by_prefix));
  assert_text (by_prefix->message, "jobs has no timer with “step” in its name");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_prefix_is_found_unaided);
  ADD_TEST (numbered_routines_are_no_iterations);
  ADD_TEST (iterations_are_in_natural_order_without_nested_ones);
  ADD_TEST (mpi_counts_for_the_iterations_above_it);
  ADD_TEST (unseen_mpi_is_admitted);
  ADD_TEST (a_run_without_iterations_says_what_to_record);
  return g_test_run ();
}
