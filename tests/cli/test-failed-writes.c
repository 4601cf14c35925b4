/* Every writer of the real command, on a full disk and without permission. */

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "command.h"
#include "support.h"

static const struct
{
  const char *command, *file;
} writers[] = {
  { "chart top a", "old.png" },
  { "chart top a", "old.svg" },
  { "chart top a", "old.pdf" },
  { "report a", "old.html" },
  { "report a", "old.pdf" },
  { "convert a", "old.ppk" },
  { "library export x/y/z", "old.ppk" },
  { "library export x/y/z", "old.trial" },
#ifdef ASSAY_HAS_OTF
  { "regroup trace.otf --regroup small", "old.otf" },
#endif
};

static void
prepare (void)
{
  write_inputs ();
  output_of ("library add a --as x/y/z");
#ifdef ASSAY_HAS_OTF
  write_otf ("trace", "thread main\n 0 +main 10 +f 30 - 40 +g 50 - 60 +h 70 - 90 -");
#endif
}

static const char *
start_writer (guint index)
{
  scratch_write (hold_printf ("out/%s", writers[index].file), "the old content");
  return hold_printf ("%s -o out/%s", writers[index].command, writers[index].file);
}

static void
assert_kept (guint index, Outcome outcome, const char *cause)
{
  const char *path = scratch_path (hold_printf ("out/%s", writers[index].file));

  g_assert_cmpint (outcome.status, ==, 1);
  assert_contains (outcome.err, hold_printf ("Could not write out/%s: ", writers[index].file));
  assert_contains (outcome.err, cause);
  assert_text (read_bytes (path)->str, "the old content");
  assert_text (list_folder (scratch_path ("out")), writers[index].file);
  g_assert_no_errno (g_chmod (scratch_path ("out"), 0700));
  g_assert_no_errno (g_unlink (path));
}

/* A limit on the size of files fails a write in its middle, as a full disk does. */
static void
without_room_the_old_file_stays (void)
{
  prepare ();
  for (guint i = 0; i < G_N_ELEMENTS (writers); i++)
    assert_kept (i, run_with_limit (RLIMIT_FSIZE, 20, start_writer (i)),
                 g_str_has_suffix (writers[i].file, ".otf") ? "disk may be full" : "too large");
}

static void
without_permission_the_old_file_stays (void)
{
  if (run_unprivileged ("--version").status != 0)
    {
      g_test_skip ("root cannot give up its right to write anywhere");
      return;
    }
  prepare ();
  for (guint i = 0; i < G_N_ELEMENTS (writers); i++)
    {
      const char *locked[] = { "out", hold_printf ("out/%s", writers[i].file) };

      for (guint j = 0; j < G_N_ELEMENTS (locked); j++)
        {
          const char *arguments = start_writer (i);

          g_assert_no_errno (g_chmod (scratch_path (locked[j]), 0500));
          assert_kept (i, run_unprivileged (arguments), "Permission denied");
        }
    }
}

static void
no_export_lands_on_an_input (void)
{
  static const Complaint cases[] = {
    { "chart top a -o link.svg", "link.svg holds the data of the trial a", 2 },
    { "chart top cycles.ppk -o hard.pdf", "hard.pdf holds the data of the trial cycles.ppk", 2 },
    { "chart compare b.pec a.pec -o trace.svg", "of the trial a.pec", 2 },
    { "report named.html -o named.html", "of the trial named.html", 2 },
  };
  const char *before;

  write_inputs ();
  scratch_write_bytes ("named.html", read_bytes (scratch_path ("cycles.ppk")));
  g_assert_no_errno (symlink ("a/profile.1.0.0", scratch_path ("link.svg")));
  g_assert_no_errno (symlink ("a.pec", scratch_path ("trace.svg")));
  g_assert_no_errno (link (scratch_path ("cycles.ppk"), scratch_path ("hard.pdf")));
  before = output_of ("top a");
  assert_complaints (cases, G_N_ELEMENTS (cases));
  assert_text (output_of ("top a"), before);

  /* Another file in the run's folder is no input. */
  scratch_write ("a/chart.svg", "old");
  assert_text (output_of ("chart top a -o a/chart.svg"), "");

  /* One dump opens its whole run. */
  scratch_write_bytes ("a/dump.0.0.0", read_bytes (scratch_path ("a/profile.0.0.0")));
  scratch_write_bytes ("a/dump.1.0.0", read_bytes (scratch_path ("a/profile.1.0.0")));
  g_assert_no_errno (symlink ("a/dump.1.0.0", scratch_path ("dump.svg")));
  assert_complaints (&(Complaint){ "chart top a/dump.0.0.0 -o dump.svg", "holds the data", 2 }, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (without_room_the_old_file_stays);
  ADD_TEST (without_permission_the_old_file_stays);
  ADD_TEST (no_export_lands_on_an_input);
  return g_test_run ();
}
