/* What compare --fail-above judges. */

#include "command.h"
#include "profiles.h"
#include "support.h"

/* Each case has the arguments, and what is said of B under a limit of 0. */
static void
assert_judged (const char *const cases[][2], guint n_cases, int status)
{
  for (guint i = 0; i < n_cases; i++)
    assert_complaints (
        &(Complaint){ hold_printf ("compare %s --fail-above 0", cases[i][0]), cases[i][1], status },
        1);
}

static void
write_pair (void)
{
  write_inputs ();
  write_profile ("old", "TIME,OPS",
                 "main 1 0/100 0/20; f 2 60 10; MPI_Wait() 1 40 10"
                 "| main 1 0/100 0/20; f 2 20 10; MPI_Wait() 1 80 10");
  write_profile ("new", "TIME,OPS",
                 "main 1 0/130 0/25; f 3 90 15; MPI_Wait() 1 40 10"
                 "| main 1 0/110 0/25; f 3 22 15; MPI_Wait() 1 88 10");
}

static void
without_options_it_judges_the_run_time (void)
{
  static const char *const cases[][2] = {
    { "old new", "B is 30.00 % slower" },
    { "old new -n 1 --by inclusive", "B is 30.00 % slower" },
    { "old helped", "B is 20.00 % slower" },
    { "running asleep", "B is 400.00 % slower" },
  };

  write_pair ();
  write_profile ("helped", "TIME", "f 1 120 |& g 1 1 | f 1 120 |& g 1 1");
  write_profile ("running", "CPU_TIME,TIME", "f 1 10 10");
  write_profile ("asleep", "CPU_TIME,TIME", "f 1 10 50");
  assert_judged (cases, G_N_ELEMENTS (cases), 3);
}

static void
it_judges_what_the_options_chose (void)
{
  static const char *const cases[][2] = {
    { "old new --metric TIME", "by TIME, B is 30.00 % higher" },
    { "old new --metric OPS", "by OPS, B is 25.00 % higher" },
    { "old new --stat mean", "B is 20.00 % higher" },
    { "old new --stat total", "B is 20.00 % higher" },
    { "old new --stat min", "B is 10.00 % higher" },
    { "old new --stat max", "B is 30.00 % higher" },
    { "old new --threads 1", "B is 10.00 % slower" },
    { "old new --by calls", "by calls, B is 25.00 % higher" },
    { "old new --match f", "by time in the chosen events, B is 40.00 % higher" },
    { "old new --match f --stat max", "B is 50.00 % higher" },
    { "old new --match f --threads 1", "B is 10.00 % higher" },
    { "old new --match f --by calls", "by calls in the chosen events, B is 50.00 % higher" },
    { "old new --match main --by inclusive", "B is 20.00 % higher" },
    { "old new --pattern 'Waits = MPI_*' --group Waits", "B is 6.67 % higher" },
    { "b a --group MPI", "A has no time in the chosen events" },
    { "a.pec b.pec --metric instructions --stat max", "by instructions, B is 50.00 % higher" },
    { "a.pec b.pec --metric instructions --to 0.001", "by instructions, B is 50.00 % higher" },
  };

  write_pair ();
  assert_judged (cases, G_N_ELEMENTS (cases), 3);
  g_assert_cmpint (run ("compare old new --match wait --threads 0 --fail-above 0").status, ==, 0);
  g_assert_cmpint (run ("compare a.pec b.pec --metric instructions --fail-above 0").status, ==, 0);
}

static void
a_kernel_is_judged_only_where_it_is_chosen (void)
{
  write_profile ("old", "TIME", "main 1 100 |&0 kernel 1 20");
  write_profile ("new", "TIME", "main 1 100 |&0 kernel 1 20 |&0 kernel 1 10");
  g_assert_cmpint (run ("compare old new --fail-above 0").status, ==, 0);
  g_assert_cmpint (run ("compare old new --stat mean --fail-above 0").status, ==, 0);
  assert_contains (run ("compare old new --match kernel --fail-above 0").err,
                   "B is 50.00 % higher");
}

static void
it_judges_the_range_of_a_trace (void)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    {
      const char *pair = hold_printf (
          "compare '%s' '%s' --match solve --fail-above 0",
          format->write ("old", "clock 1\n thread A\n 0 +main 1 +solve 3 - 5 +solve 9 - 10 -"),
          format->write ("new", "clock 1\n thread A\n 0 +main 1 +solve 4 - 5 +solve 6 - 10 -"));

      g_assert_cmpint (run (pair).status, ==, 0);
      assert_contains (run (hold_printf ("%s --to 5", pair)).err, "B is 50.00 % higher");
    }
}

static void
what_it_cannot_honour_is_wrong_usage (void)
{
  static const char *const cases[][2] = {
    { "old new --metric 'TIME / CALLS'", "is a ratio" },
    { "old new --match nothing", "No event of either side" },
    { "old new --match ai --by inclusive", "lie within each other" },
    { "a a --match wait --callpaths", "lie within each other" },
    { "a.pec b.pec --metric IPC", "is a ratio" },
    { "a.pec b.pec --match f", "no events to choose from" },
    { "a.pec b.pec --stat max", "Name the metric" },
  };

  write_pair ();
  assert_judged (cases, G_N_ELEMENTS (cases), 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (without_options_it_judges_the_run_time);
  ADD_TEST (it_judges_what_the_options_chose);
  ADD_TEST (a_kernel_is_judged_only_where_it_is_chosen);
  ADD_TEST (it_judges_the_range_of_a_trace);
  ADD_TEST (what_it_cannot_honour_is_wrong_usage);
  return g_test_run ();
}
