/* The real assay-reduce under Open MPI, on shared memory and the loopback interface alone. */

#include <glib/gstdio.h>

#include "runs.h"
#include "support.h"

typedef struct
{
  int status;
  const char *messages;
} Ending;

static Ending
run_program (const char *command)
{
  g_auto (GStrv) environment = g_get_environ ();
  g_auto (GStrv) words = NULL;
  g_autoptr (GError) error = NULL;
  char *messages = NULL;
  int status;

  /* Open MPI leaks. The test of shares checks Assay's own part. */
  environment = g_environ_setenv (environment, "ASAN_OPTIONS", "detect_leaks=0", TRUE);
  environment = g_environ_setenv (environment, "TMPDIR", scratch_path (""), TRUE);
  environment = g_environ_setenv (environment, "HWLOC_COMPONENTS", "-gl,-opencl", TRUE);
  g_assert_true (g_shell_parse_argv (command, NULL, &words, NULL));
  g_spawn_sync (scratch_path (""), words, environment, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
                &messages, &status, &error);
  g_assert_no_error (error);
  assert_lacks (messages, "Sanitizer");
  return (Ending){ WIFEXITED (status) ? WEXITSTATUS (status) : -1, hold_text (messages) };
}

static const char *
quote (const char *text)
{
  return hold_text (g_shell_quote (text));
}

static Ending
reduce (guint n_ranks, const char *input, const char *output)
{
  return run_program (hold_printf (
      "%s --allow-run-as-root --oversubscribe --bind-to none --host localhost:%u -n %u "
      "--mca plm isolated --mca pml ob1 --mca btl self,vader --mca osc sm "
      "--mca btl_vader_single_copy_mechanism none --mca oob_tcp_if_include lo %s %s -o %s",
      quote (g_getenv ("ASSAY_MPIRUN")), n_ranks, n_ranks, quote (g_getenv ("ASSAY_REDUCE")),
      quote (input), output));
}

static void
writes_what_convert_writes (void)
{
  for (const char *const *path = write_runs (); *path != NULL; path++)
    {
      const char *convert =
          hold_printf ("%s convert %s -o whole.ppk", quote (g_getenv ("ASSAY_CLI")), quote (*path));

      g_assert_cmpint (run_program (convert).status, ==, 0);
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
  Ending ending;

  g_assert_no_errno (g_remove (file));
  g_assert_no_errno (g_mkdir (file, 0700));
  ending = reduce (3, path, "reduced.ppk");
  g_assert_cmpint (ending.status, ==, 1);
  assert_contains (ending.messages, "assay-reduce: rank 2: ");
  assert_contains (ending.messages, "profile.3.0.0: This is not a regular file");
  g_assert_false (g_file_test (scratch_path ("reduced.ppk"), G_FILE_TEST_EXISTS));
}

static void
fails_where_it_cannot_write (void)
{
  const char *path = write_runs ()[0];
  Ending ending = reduce (2, path, "nowhere/reduced.ppk");

  g_assert_cmpint (ending.status, ==, 1);
  assert_contains (ending.messages, "nowhere/reduced.ppk");
  ending = reduce (2, path, "reduced.txt");
  g_assert_cmpint (ending.status, ==, 2);
  assert_contains (ending.messages, "has to end in .ppk");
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
