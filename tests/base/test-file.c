#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "assay-drafts.h"
#include "assay-file.h"
#include "support.h"

static gboolean
write_new (GOutputStream *stream, gpointer data, GCancellable *cancellable, GError **error)
{
  return g_output_stream_write_all (stream, "new", 3, NULL, cancellable, error);
}

static gboolean
write_then_fail (GOutputStream *stream, gpointer data, GCancellable *cancellable, GError **error)
{
  return write_new (stream, data, cancellable, error)
         && assay_fail (error, ASSAY_ERROR_TOO_LARGE, "No room");
}

static gboolean
write_then_look (GOutputStream *stream, gpointer path, GCancellable *cancellable, GError **error)
{
  g_assert_true (write_new (stream, NULL, cancellable, error));
  assert_text (read_bytes (path)->str, "old");
  return TRUE;
}

static const char *
failure_of (const char *path, AssayWriteFunc writer, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (assay_file_replace (path, writer, NULL, cancellable, &error));
  assert_contains (error->message, path);
  return hold_printf ("%s", error->message);
}

static void
the_old_file_stays_until_the_new_is_whole (void)
{
  const char *path = scratch_write ("file", "old");

  g_assert_true (assay_file_replace (path, write_then_look, (gpointer) path, NULL, NULL));
  assert_text (read_bytes (path)->str, "new");
  assert_text (list_folder (scratch_path ("")), "file");
}

static void
a_failed_write_leaves_the_old_file_and_no_draft (void)
{
  const char *path = scratch_write ("file", "old");

  assert_contains (failure_of (path, write_then_fail, NULL), "No room");
  failure_of (scratch_path ("other"), write_then_fail, NULL);
  assert_text (read_bytes (path)->str, "old");
  assert_text (list_folder (scratch_path ("")), "file");
}

static void
a_cancelled_write_leaves_nothing (void)
{
  GCancellable *cancellable = hold (g_cancellable_new ());

  g_cancellable_cancel (cancellable);
  failure_of (scratch_path ("file"), write_new, cancellable);
  assert_text (list_folder (scratch_path ("")), "");
}

static void
a_file_keeps_its_rights_whatever_the_umask (void)
{
  static const guint modes[] = { 0600, 0664 };
  const char *path = scratch_write ("file", "old");
  mode_t mask = umask (022);
  GStatBuf status;

  for (guint i = 0; i < G_N_ELEMENTS (modes); i++)
    {
      g_assert_no_errno (g_chmod (path, modes[i]));
      g_assert_true (assay_file_replace (path, write_new, NULL, NULL, NULL));
      g_assert_no_errno (g_stat (path, &status));
      g_assert_cmpuint (status.st_mode & 0777, ==, modes[i]);
    }
  umask (mask);
}

static void
a_link_stays_a_link (void)
{
  const char *target = scratch_write ("target", "old");

  g_assert_no_errno (symlink (target, scratch_path ("link")));
  g_assert_true (assay_file_replace (scratch_path ("link"), write_new, NULL, NULL, NULL));
  g_assert_true (g_file_test (scratch_path ("link"), G_FILE_TEST_IS_SYMLINK));
  assert_text (read_bytes (target)->str, "new");
}

static void
says_why_a_path_cannot_be_written (void)
{
  scratch_write ("folder/file", "");
  assert_contains (failure_of (scratch_path ("folder"), write_new, NULL), "not a regular file");
  assert_contains (failure_of (scratch_path ("nowhere/file"), write_new, NULL), "No such file");
}

static gboolean
write_then_end (GOutputStream *stream, gpointer number, GCancellable *cancellable, GError **error)
{
  const AssayDraft *folder = assay_draft_new_folder (scratch_path (""));

  g_assert_true (g_file_set_contents (hold_printf ("%s/stream", folder), "new", -1, NULL));
  g_assert_true (write_new (stream, NULL, cancellable, error));
  kill (getpid (), SIGHUP);
  kill (getpid (), *(const int *) number);
  pause ();
  return TRUE;
}

static void
a_signal_leaves_the_old_file_and_no_draft (void)
{
  const char *path = scratch_write ("file", "old");
  int numbers[] = { SIGINT, SIGTERM };

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      pid_t child = fork ();
      int status;

      if (child == 0)
        {
          (void) signal (numbers[i], SIG_DFL);
          (void) signal (SIGHUP, SIG_IGN);
          assay_drafts_guard ();
          _exit (assay_file_replace (path, write_then_end, &numbers[i], NULL, NULL));
        }
      g_assert_cmpint (waitpid (child, &status, 0), ==, child);
      g_assert_true (WIFSIGNALED (status) && WTERMSIG (status) == numbers[i]);
      assert_text (list_folder (scratch_path ("")), "file");
      assert_text (read_bytes (path)->str, "old");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_old_file_stays_until_the_new_is_whole);
  ADD_TEST (a_failed_write_leaves_the_old_file_and_no_draft);
  ADD_TEST (a_cancelled_write_leaves_nothing);
  ADD_TEST (a_signal_leaves_the_old_file_and_no_draft);
  ADD_TEST (a_file_keeps_its_rights_whatever_the_umask);
  ADD_TEST (a_link_stays_a_link);
  ADD_TEST (says_why_a_path_cannot_be_written);
  return g_test_run ();
}
