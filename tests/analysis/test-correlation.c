#include "assay-correlation.h"
#include "parallel.h"
#include "profiles.h"
#include "support.h"

/* The events are x, twice, against, loose, flat and tiny, in this order. */
static AssayView *
load_partners (void)
{
  return load_profile (
      "run", "TIME",
      "x 1 1000; twice 1 2005; against 1 2000; loose 2 1000; flat 1 900; tiny 1 1"
      "| x 1 2000; twice 1 4005; against 1 1000; loose 4 3000; flat 1 900; tiny 1 2"
      "| x 1 3000; twice 1 6005; loose 6 2000; flat 1 900; tiny 1 3");
}

static AssayScatter *
scatter_of (AssayView *view, AssayVariable x, AssayVariable y)
{
  return hold_with (assay_scatter_new (view, &x, &y, NULL), (GDestroyNotify) assay_scatter_free);
}

static void
the_strongest_partners_come_first (void)
{
  AssayVariable x = { 0 };

  assert_text (rows_of (hold (assay_list_correlations (load_partners (), &x, &x, 0, NULL)),
                        "event r slope intercept"),
               "twice 1 2 5\nagainst -1 -1 3000\nloose 0.5 0.5 1000\n");
}

static void
two_metrics_correlate (void)
{
  AssayScatter *scatter =
      scatter_of (load_partners (), (AssayVariable){ 3 }, (AssayVariable){ 3, "CALLS" });

  assert_close (scatter->fit.r, 0.5);
  assert_text (scatter->titles[1], "loose: Exclusive CALLS");
}

static void
a_constant_has_no_correlation (void)
{
  AssayScatter *scatter = scatter_of (load_partners (), (AssayVariable){ 0 }, (AssayVariable){ 4 });

  assert_close (scatter->fit.r, NAN);
  assert_contains (hold_text (assay_scatter_describe (scatter)), "the same on every thread");
}

static void
a_ratio_without_a_value_is_left_out (void)
{
  AssayScatter *scatter =
      scatter_of (load_partners (), (AssayVariable){ 0 }, (AssayVariable){ 2, "TIME / CALLS" });

  assert_text (hold_text (assay_scatter_describe (scatter)), "Pearson’s r = -1.000 over 2 threads");
}

static void
two_threads_are_too_few (void)
{
  g_autoptr (GError) error = NULL;
  AssayVariable x = { 0 };

  g_assert_null (assay_scatter_new (only_threads (load_partners (), "0-1"), &x, &x, &error));
  assert_contains (error->message, "three threads");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_strongest_partners_come_first);
  ADD_TEST (two_metrics_correlate);
  ADD_TEST (a_constant_has_no_correlation);
  ADD_TEST (a_ratio_without_a_value_is_left_out);
  ADD_TEST (two_threads_are_too_few);
  return g_test_run ();
}
