/* The real assay-reduce under Open MPI, on shared memory and the loopback interface alone. */

#include <glib/gstdio.h>

#include "command.h"
#include "runs.h"
#include "support.h"

static Outcome
reduce (guint n_ranks, const char *input, const char *output)
{
  return run_ranks (n_ranks, "vader",
                    hold_printf ("%s %s -o %s", hold_quoted (g_getenv ("ASSAY_REDUCE")),
                                 hold_quoted (input), output));
}

static void
writes_what_convert_writes (void)
{
  for (const char *const *path = write_runs (); *path != NULL; path++)
    {
      g_assert_cmpint (run (hold_printf ("convert %s -o whole.ppk", hold_quoted (*path))).status,
                       ==, 0);
      for (guint n_ranks = 1; n_ranks <= 3; n_ranks++)
        {
          g_assert_cmpint (reduce (n_ranks, *path, "reduced.ppk").status, ==, 0);
          g_assert_true (g_string_equal (read_bytes (scratch_path ("reduced.ppk")),
                                         read_bytes (scratch_path ("whole.ppk"))));
          g_assert_no_errno (g_remove (scratch_path ("reduced.ppk")));
        }
    }
}

static void
ends_the_job_when_one_rank_fails (void)
{
  const char *path = write_runs ()[0], *file = scratch_path ("text/MULTI__TIME/profile.3.0.0");
  Outcome outcome;

  g_assert_no_errno (g_remove (file));
  g_assert_no_errno (g_mkdir (file, 0700));
  outcome = reduce (3, path, "reduced.ppk");
  g_assert_cmpint (outcome.status, ==, 1);
  assert_contains (outcome.err, "assay-reduce: rank 2: ");
  assert_contains (outcome.err, "profile.3.0.0: This is not a regular file");
  g_assert_false (g_file_test (scratch_path ("reduced.ppk"), G_FILE_TEST_EXISTS));
}

static void
fails_where_it_cannot_write (void)
{
  const char *path = write_runs ()[0];
  Outcome outcome = reduce (2, path, "nowhere/reduced.ppk");

  g_assert_cmpint (outcome.status, ==, 1);
  assert_contains (outcome.err, "nowhere/reduced.ppk");
  outcome = reduce (2, path, "reduced.txt");
  g_assert_cmpint (outcome.status, ==, 2);
  assert_contains (outcome.err, "has to end in .ppk");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (writes_what_convert_writes);
  ADD_TEST (ends_the_job_when_one_rank_fails);
  ADD_TEST (fails_where_it_cannot_write);
  return g_test_run ();
}
