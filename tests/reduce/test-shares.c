/* Reading in shares and joining them, without MPI. */

#include <glib/gstdio.h>

#include "assay-shares.h"
#include "runs.h"
#include "support.h"

static AssayView *
read_in_shares (const char *path, guint n_shares)
{
  g_autoptr (GPtrArray) shares = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < n_shares; i++)
    {
      g_ptr_array_add (shares, assay_share_read (path, i, n_shares, &error));
      g_assert_no_error (error);
    }
  return hold (assay_view_new (hold (assay_shares_join (path, shares, NULL))));
}

static void
joins_any_number_of_shares_into_the_whole (void)
{
  const char *(*const aspects[]) (AssayView *) = { cells_of,    user_cells_of, groups_of,
                                                   metadata_of, metrics_of,    warnings_of };

  for (const char *const *path = write_runs (); *path != NULL; path++)
    for (guint n_shares = 1; n_shares <= 7; n_shares++)
      {
        AssayView *joined = read_in_shares (*path, n_shares), *whole = load_view (*path);

        for (guint i = 0; i < G_N_ELEMENTS (aspects); i++)
          assert_text (aspects[i](joined), aspects[i](whole));
      }
}

static void
gives_each_share_its_own_threads (void)
{
  AssayTrial *trial = hold (
      assay_load (write_runs ()[0], &(AssayLoadOptions){ .share = 1, .n_shares = 2 }, NULL, NULL));

  assert_contains (metadata_of (load_view (scratch_path ("text"))), "Program=a.out\n");
  g_assert_cmpuint (assay_trial_get_profile (trial)->threads->len, ==, 2);
  g_assert_cmpint (assay_profile_thread (assay_trial_get_profile (trial), 0)->id.node, ==, 2);
}

static void
keeps_the_warnings_of_every_share (void)
{
  const char *path = write_runs ()[0];

  g_assert_no_errno (g_remove (scratch_path ("text/MULTI__TIME/profile.0.0.0")));
  g_assert_no_errno (g_remove (scratch_path ("text/MULTI__TIME/profile.3.0.0")));
  assert_text (warnings_of (read_in_shares (path, 3)),
               warnings_of (load_view_with_warnings (path)));
}

static void
refuses_a_format_that_is_one_file (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (assay_share_read (sample_path ("synthetic-solver-O2.ppk"), 0, 1, &error));
  assert_contains (error->message, "can be shared out");
}

static void
assert_shares_make_the_whole (const char *path)
{
  const char *(*const aspects[]) (AssayView *) = { cells_of, groups_of, metadata_of, warnings_of };
  AssayView *whole = load_view_with_warnings (path);

  for (guint n_shares = 1; n_shares <= 5; n_shares++)
    {
      AssayView *joined = read_in_shares (path, n_shares);

      g_assert_cmpuint (profile_of (joined)->threads->len, ==, profile_of (whole)->threads->len);
      for (guint i = 0; i < G_N_ELEMENTS (aspects); i++)
        assert_text (aspects[i](joined), aspects[i](whole));
    }
}

static void
gives_the_same_damage_as_one_process (void)
{
  const char *const *paths = write_runs ();

  for (guint node = 5; node < 50; node++)
    scratch_write (hold_printf ("text/MULTI__TIME/profile.%u.0.0", node), "");
  scratch_write ("text/MULTI__TIME/profile.2.0.0", "");
  scratch_write ("otf.2.events", "0\n*2\nL1\n");
  scratch_write ("otf.3.events", "");
  scratch_write ("otf2/0.evt", "");
  scratch_write ("otf2/256.evt", "");
  for (; *paths != NULL; paths++)
    assert_shares_make_the_whole (*paths);
}

static void
leaves_out_the_files_of_an_older_run (void)
{
  for (guint stale = 0; stale < 9; stale++)
    {
      for (guint node = 0; node < 9; node++)
        scratch_write (hold_printf ("run/profile.%u.0.0", node),
                       encode_stamped_profile ("TIME", "a", node == stale ? 0 : 5000,
                                               node == stale ? 10 : 5010));
      assert_shares_make_the_whole (scratch_path ("run"));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (joins_any_number_of_shares_into_the_whole);
  ADD_TEST (gives_each_share_its_own_threads);
  ADD_TEST (keeps_the_warnings_of_every_share);
  ADD_TEST (refuses_a_format_that_is_one_file);
  ADD_TEST (gives_the_same_damage_as_one_process);
  ADD_TEST (leaves_out_the_files_of_an_older_run);
  return g_test_run ();
}
