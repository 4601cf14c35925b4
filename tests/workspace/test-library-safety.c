/* Whatever goes wrong, the library keeps what it had. */

#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "assay-trial-file.h"
#include "copies.h"
#include "libraries.h"
#include "profiles.h"
#include "support.h"
#include "user-folders.h"

#define OLD_CELLS "0.0.0 f: 1 0 5 5\n"
#define N_WRITERS 2
#define N_TRIALS_EACH 8

static const char *
store_old (void)
{
  const char *run = write_run ("old", "'f' 1 0 5 5 0\n", NULL);

  store (run, "app/e/old");
  return run;
}

static void
assert_library_has (const char *names)
{
  assert_text (stored_names (NULL), names);
  assert_text (cells_of (open_view ("lib:app/e/old")), OLD_CELLS);
  assert_text (run_sql ("PRAGMA integrity_check"), "ok");
  assert_text (run_sql ("SELECT count (*) FROM chunk WHERE trial NOT IN (SELECT id FROM trial)"),
               "0");
}

/* A counter trace that does not compress, of about 11 bytes a sample. */
static const char *
write_noise (const char *name, gsize n_samples)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (n_samples);
  g_autofree PecSample *samples = g_new (PecSample, n_samples);

  for (gsize i = 0; i < n_samples; i++)
    samples[i] = (PecSample){ g_rand_int (random), g_rand_int (random), g_rand_int (random) };
  return scratch_write_bytes (
      name, encode_pec (PEC_124, PEC_BRANCHES, PEC_INSTRUCTIONS, samples, n_samples));
}

/* SQLite lets a program replace the system calls that it makes. */
static int n_writes_left;
static gboolean is_killed_then;

static ssize_t
write_until_the_limit (int fd, const void *bytes, size_t size, off64_t offset)
{
  if (n_writes_left-- > 0)
    return pwrite64 (fd, bytes, size, offset);
  if (is_killed_then)
    (void) raise (SIGKILL);
  errno = ENOSPC;
  return -1;
}

/* A negative @count takes the limit away. */
static void
limit_writes (int count)
{
  sqlite3_vfs *system = sqlite3_vfs_find (NULL);

  n_writes_left = count;
  g_assert_cmpint (
      system->xSetSystemCall (system, "pwrite64",
                              count >= 0 ? (sqlite3_syscall_ptr) write_until_the_limit : NULL),
      ==, SQLITE_OK);
}

static int
wait_for (pid_t child)
{
  int status;

  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  return status;
}

/* Whether it got through. */
static gboolean
import_or_die (const char *location, const char *name, int n_writes)
{
  pid_t child = fork ();
  int status;

  if (child == 0)
    {
      is_killed_then = TRUE;
      limit_writes (n_writes);
      _exit (try_store (location, name, NULL) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
  status = wait_for (child);
  g_assert_true (status == 0 || (WIFSIGNALED (status) && WTERMSIG (status) == SIGKILL));
  return status == 0;
}

static const char *
write_two_runs (void)
{
  write_noise ("runs/a", 1000);
  write_noise ("runs/b", 1001);
  return scratch_path ("runs");
}

static void
a_kill_at_any_write_loses_nothing (void)
{
  const char *runs = write_two_runs ();
  int n_writes = 0;

  store_old ();
  for (; !import_or_die (runs, "app/new", n_writes); n_writes++)
    assert_library_has ("app/e/old");
  g_assert_cmpint (n_writes, >, 10);
  assert_library_has ("app/e/old app/new/a app/new/b");
  assert_text (list_folder (hold_text (g_path_get_dirname (library_path ()))), "library.sqlite");
}

static void
a_kill_while_it_is_made_leaves_an_empty_library (void)
{
  const char *run = write_run ("old", "'f' 1 0 5 5 0\n", NULL);

  for (int n_writes = 0; !import_or_die (run, "app/e/old", n_writes); n_writes++)
    assert_text (stored_names (NULL), "");
  assert_library_has ("app/e/old");
}

static void
a_kill_during_the_upgrade_leaves_version_1 (void)
{
  const char *run = write_run ("new", "'f' 1 0 5 5 0\n", NULL), *names;
  const GString *file = install_library_of_version_1 ();
  int n_writes = 0;

  names = stored_names (NULL);
  for (; !import_or_die (run, "zoo/e", n_writes); n_writes += 3)
    {
      assert_text (stored_names (NULL), names);
      g_assert_true (g_string_equal (read_bytes (library_path ()), file));
    }
  g_assert_cmpint (n_writes, >, 10);
  assert_text (stored_names (NULL), hold_printf ("%s zoo/e/new", names));
  assert_text (run_sql ("PRAGMA user_version"), "2");
  assert_text (run_sql ("PRAGMA integrity_check"), "ok");
  assert_text (run_sql ("SELECT count (*) FROM figures"), "1");
}

static void
a_disk_that_fills_at_any_write_loses_nothing (void)
{
  const char *runs = write_two_runs ();
  int n_writes = 0;

  store_old ();
  for (;; n_writes++)
    {
      g_autoptr (GError) error = NULL;

      limit_writes (n_writes);
      try_store (runs, "app/new", &error);
      limit_writes (-1);
      if (error == NULL)
        break;
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
      assert_library_has ("app/e/old");
    }
  g_assert_cmpint (n_writes, >, 10);

  limit_writes (0);
  g_assert_cmpint (assay_library_remove ((const char *const[]){ "app", NULL }, NULL), ==, 0);
  g_assert_false (assay_library_move ("app", "other", NULL));
  limit_writes (-1);
  assert_library_has ("app/e/old app/new/a app/new/b");
}

static void
no_room_for_the_draft_loses_nothing (void)
{
  const char *trace = write_noise ("large", 30000);
  pid_t child;

  store_old ();
  child = fork ();
  if (child == 0)
    {
      (void) signal (SIGXFSZ, SIG_IGN);
      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 100000, 100000 });
      _exit (strstr (store_error (trace, "app/e")->message, g_strerror (EFBIG)) == NULL);
    }
  g_assert_cmpint (wait_for (child), ==, 0);
  assert_library_has ("app/e/old");
}

/* They also make the library together, and all want one name. */
static void
two_writers_both_get_through (void)
{
  const char *run = write_run ("old", "'f' 1 0 5 5 0\n", NULL);
  pid_t children[N_WRITERS];
  int n_winners = 0;

  for (guint i = 0; i < N_WRITERS; i++)
    if ((children[i] = fork ()) == 0)
      {
        gboolean has_won = try_store (run, "app/e/old", NULL);

        for (guint j = 0; j < N_TRIALS_EACH; j++)
          store (run, hold_printf ("app/writer %u/%u", i, j));
        _exit (has_won);
      }
  for (guint i = 0; i < N_WRITERS; i++)
    {
      int status = wait_for (children[i]);

      g_assert_true (WIFEXITED (status));
      n_winners += WEXITSTATUS (status);
    }
  g_assert_cmpint (n_winners, ==, 1);
  assert_text (run_sql ("SELECT count (*) FROM trial"),
               hold_printf ("%d", 1 + N_WRITERS * N_TRIALS_EACH));
  assert_text (run_sql ("PRAGMA integrity_check"), "ok");
}

static void
assert_refused_untouched (const char *run, const char *cause)
{
  GString *before = read_bytes (library_path ());
  g_autoptr (GError) error = NULL;
  guint count;

  assert_contains (store_error (run, "app/e/new")->message, cause);
  assert_contains (open_error ("lib:app/e/old")->message, cause);
  g_assert_false (assay_library_purge (NULL, &count, &error));
  assert_contains (error->message, library_path ());
  g_assert_true (g_string_equal (read_bytes (library_path ()), before));
}

static void
a_newer_or_foreign_file_is_refused_untouched (void)
{
  const char *run = store_old ();

  run_sql ("PRAGMA user_version = 3");
  assert_refused_untouched (run, "newer Assay, in version 3");
  run_sql ("PRAGMA user_version = 0; PRAGMA application_id = 0");
  assert_refused_untouched (run, "not an Assay library");
  g_assert_true (g_file_set_contents (library_path (), "Notes that lie here by mistake", -1, NULL));
  assert_refused_untouched (run, "damaged");
}

static void
a_damaged_trial_spoils_no_other (void)
{
  static const char *const damage[] = {
    ("UPDATE chunk SET data = CAST (substr (data, 1, 500) || 'x' || substr (data, 502) AS BLOB) "
     "WHERE trial > 1"),
    "UPDATE chunk SET data = substr (data, 1, length (data) - 1) WHERE trial > 1",
    "UPDATE chunk SET data = 7 WHERE trial > 1",
    "DELETE FROM chunk WHERE trial > 1",
  };
  const char *trace = write_noise ("noise", 100);

  store_old ();
  for (guint i = 0; i < G_N_ELEMENTS (damage); i++)
    {
      store_with (trace, "app/e/t", &(AssayImportOptions){ .replaces = TRUE });
      run_sql (damage[i]);
      assert_text (open_error ("lib:app/e/t")->message,
                   "lib:app/e/t: The trial’s data is damaged or cut off");
      assert_library_has ("app/e/old app/e/t");
    }
}

/* Under a right checksum, as from another tool's writer. */
static void
survives_any_wrong_byte_in_a_trial_file (void)
{
  AssayView *views[] = {
    load_profile ("p", "TIME", "f 1 10; f>g 2 5 | f 1 20"), load_view (write_noise ("noise", 2)),
    load_profile ("gpu", "TIME",
                  "f 1 10; k 1 2; f>k 1 2; [SAMPLE]~s 1 3 |& g 1 1 |&0 k 1 5; f>k 1 5")
  };
  guint n_refused = 0;

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      const GString *file = encode_trial (views[i]);
      GString *content = inflate_trial (file);

      for (gsize at = 0; at < content->len; at++)
        {
          g_autoptr (GBytes) bytes = NULL;
          g_autoptr (AssayView) view = NULL;
          g_autoptr (GError) error = NULL;
          GString *wrong;

          content->str[at] ^= 0x41;
          wrong = g_string_prepend_len (gzip (content), file->str, TRIAL_HEADER_SIZE);
          content->str[at] ^= 0x41;
          bytes = g_bytes_new (wrong->str, wrong->len);
          view = assay_trial_file_read (bytes, &(AssayLoadOptions){ 0 }, NULL, &error);
          g_assert_true ((view == NULL) == (error != NULL));
          n_refused += view == NULL;
          /* Reading every value shows the sanitizer whether an index is out of bounds. */
          if (view != NULL)
            (i == 1 ? samples_of : cells_of) (view);
        }
    }
  g_assert_cmpuint (n_refused, >, 100);
  assert_contains (open_error (scratch_write_bytes (
                                   "new.trial", LITERAL_BYTES (ASSAY_TRIAL_FILE_MAGIC "\3\0\0\0")))
                       ->message,
                   "newer Assay, in version 3");
}

static int
lower_the_limit (sqlite3 *connection, char **message, const void *routines)
{
  sqlite3_limit (connection, SQLITE_LIMIT_LENGTH, 1100000);
  return SQLITE_OK;
}

static void
stores_more_than_sqlite_holds_in_one_value (void)
{
  AssayView *original = load_view (write_noise ("large", 200000));
  const GPtrArray *series = assay_trial_get_series (assay_view_get_trial (original)), *copies;

  sqlite3_auto_extension ((void (*) (void)) lower_the_limit);
  store (scratch_path ("large"), "app/e");
  copies = assay_trial_get_series (assay_view_get_trial (open_view ("lib:app/e/large")));
  sqlite3_reset_auto_extension ();

  /* Three series of 32 bits, though the cycles themselves have more. */
  assert_text (run_sql ("SELECT size BETWEEN 2200000 AND 2410000 FROM trial"), "1");
  for (guint i = 0; i < series->len; i++)
    g_assert_cmpfloat (assay_series_summarise (copies->pdata[i], 0, G_MAXSIZE).sum, ==,
                       assay_series_summarise (series->pdata[i], 0, G_MAXSIZE).sum);
}

static void
listing_reads_no_data (void)
{
  store_old ();
  run_sql ("DROP TABLE chunk");
  assert_text (stored_names ("old"), "app/e/old");
  assert_text (stored_names ("other"), "");
}

int
main (int argc, char **argv)
{
  init_with_user_folders (&argc, &argv);
  ADD_USER_TEST (a_kill_at_any_write_loses_nothing);
  ADD_USER_TEST (a_kill_while_it_is_made_leaves_an_empty_library);
  ADD_USER_TEST (a_kill_during_the_upgrade_leaves_version_1);
  ADD_USER_TEST (a_disk_that_fills_at_any_write_loses_nothing);
  ADD_USER_TEST (no_room_for_the_draft_loses_nothing);
  ADD_USER_TEST (two_writers_both_get_through);
  ADD_USER_TEST (a_newer_or_foreign_file_is_refused_untouched);
  ADD_USER_TEST (a_damaged_trial_spoils_no_other);
  ADD_USER_TEST (survives_any_wrong_byte_in_a_trial_file);
  ADD_USER_TEST (stores_more_than_sqlite_holds_in_one_value);
  ADD_USER_TEST (listing_reads_no_data);
  return run_with_user_folders ();
}
