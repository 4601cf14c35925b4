#include "assay-deflater.h"
#include "assay-ppk.h"
#include "support.h"

#define ONE_EVENT "1 'TIME' | 0 | 1 'f' 0 | 0 | 1 | 0 0 0; 1; 0 1. 0. 2. 2.; 0"

/* Writes out.ppk, and returns the warnings. */
static const char *
save (AssayView *view)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  assay_ppk_save (assay_view_get_trial (view), scratch_path ("out.ppk"), warnings, NULL, &error);
  g_assert_no_error (error);
  g_ptr_array_add (warnings, NULL);
  return hold_text (g_strjoinv ("\n", (GStrv) warnings->pdata));
}

static const char *
refusal_to_save (AssayView *view)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  g_assert_false (assay_ppk_save (assay_view_get_trial (view), scratch_path ("out.ppk"), warnings,
                                  NULL, &error));
  g_assert_false (g_file_test (scratch_path ("out.ppk"), G_FILE_TEST_EXISTS));
  return hold_printf ("%s", error->message);
}

static void
assert_saved (const char *words)
{
  GString *actual = gunzip (read_bytes (scratch_path ("out.ppk")));
  GString *expected = encode_ppk (words);

  g_assert_cmpmem (actual->str, actual->len, expected->str, expected->len);
}

static void
writes_the_layout_that_paraprof_reads (void)
{
  scratch_write ("run/profile.0.0.0",
                 encode_text_profile ("TIME", "'main' 1 2 3 7 0 GROUP='A'\n'f' 2 0 4 4 0\n",
                                      "'Bytes' 2 8 4 6 80\n"));
  scratch_write ("run/profile.3.0.1", encode_text_profile ("TIME", "'f' 5 0 6 6 0\n", NULL));

  assert_text (save (load_view (scratch_path ("run"))), "");
  /* The header is three counts and two threads of 16 bytes. */
  assert_saved ("2 1 44 | 0 | 0 | 2; 0 0 0 0; 3 0 1 0 | "
                "1 'TIME' | 1 'A' | 2 'main' 1 0 'f' 0 | 1 'Bytes' | 2 | "
                "0 0 0; 2; 0 1. 2. 3. 7.; 1 2. 0. 4. 4.; 1; 0 2 4. 8. 6. 80. | "
                "3 0 1; 1; 1 5. 0. 6. 6.; 0");
}

static void
a_round_trip_changes_nothing (void)
{
  AssayView *before = load_view (sample_path ("synthetic-solver-O2.ppk"));
  AssayView *after;

  assert_text (save (before), "");
  after = load_view (scratch_path ("out.ppk"));
  assert_text (metrics_of (after), metrics_of (before));
  assert_text (cells_of (after), cells_of (before));
  assert_text (user_cells_of (after), user_cells_of (before));
  assert_text (groups_of (after), groups_of (before));
  assert_text (metadata_of (after), metadata_of (before));
}

static void
writes_each_name_once (void)
{
  save (load_ppk ("in.ppk", PPK_HEADER "2 'TIME' 'TIME' | 0 | 2 'f ' 0 'f' 0 | 0 | "
                                       "1 | 0 0 0; 1; 1 1. 0. 2. 2. 2. 2.; 0"));
  assert_saved ("2 1 28 | 0 | 0 | 1; 0 0 0 0 | " ONE_EVENT);
}

static void
leaves_out_a_phase_group_without_members (void)
{
  save (load_ppk ("in.ppk",
                  PPK_HEADER "1 'TIME' | 2 'TAU_PHASE' 'A' | 1 'f' 1 1 | 0 | 1 | 0 0 0; 0; 0"));
  assert_saved ("2 1 28 | 0 | 0 | 1; 0 0 0 0 | 1 'TIME' | 1 'A' | 1 'f' 1 0 | 0 | 1 | 0 0 0; 0; 0");
}

static void
encodes_modified_utf8 (void)
{
  save (load_run ("run", "'\U0001F600é' 1 0 2 2 0\n"));
  assert_saved (
      "2 1 28 | 0 | 0 | 1; 0 0 0 0 | 1 'TIME' | 0 | 1 '\xED\xA0\xBD\xED\xB8\x80é' 0 | 0 | "
      "1 | 0 0 0; 1; 0 1. 0. 2. 2.; 0");
}

static void
keeps_a_starting_timestamp_only_if_whole (void)
{
  AssayView *view =
      load_ppk ("in.ppk", "2 1 0 | 0 | 0 | 2; 0 0 0; 1 'Starting Timestamp' '1.5E15'; "
                          "1 0 0; 1 'Starting Timestamp' '1500' | " ONE_EVENT);

  assert_contains (save (view), "Starting Timestamp");
  assert_text (metadata_of (load_view (scratch_path ("out.ppk"))),
               "1.0.0 Starting Timestamp=1500\n");
}

static void
clamps_counts_of_user_events (void)
{
  const char *path = scratch_write (
      "profile.0.0.0", encode_text_profile ("TIME", "'f' 1 0 2 2 0\n", "'n' 5E9 1 1 1 5E9\n"));

  assert_contains (save (load_view (path)), "32-bit");
  assert_text (user_cells_of (load_view (scratch_path ("out.ppk"))),
               "0.0.0 n: count 2147483647 min 1 max 1 mean 1 squares 5000000000\n");
}

static void
cuts_long_metadata_between_characters (void)
{
  const char *fits = hold_text (g_strnfill (65534, 'x'));
  const char *path = scratch_write (
      "profile.0.0.0", hold_printf ("1 templated_functions\n# <metadata><attribute><name>k</name>"
                                    "<value>%sé</value></attribute></metadata>\n"
                                    "\"f\" 1 0 2 2 0\n0 aggregates\n",
                                    fits));

  assert_contains (save (load_view (path)), "was cut");
  assert_text (metadata_of (load_view (scratch_path ("out.ppk"))), hold_printf ("k=%s\n", fits));
}

static void
refuses_a_name_that_does_not_fit (void)
{
  const char *longest = hold_text (g_strnfill (65535, 'x'));

  assert_contains (refusal_to_save (load_run ("over", hold_printf ("'%sx' 1 0 2 2 0\n", longest))),
                   "65,535");
  assert_text (save (load_run ("fits", hold_printf ("'%s' 1 0 2 2 0\n", longest))), "");
}

static void
writes_samples_as_read_without_their_summaries (void)
{
  save (load_run ("run", "'m => [SAMPLE] f [{a} {1}]' 1 0 1 1 0\n"
                         "'m => [SAMPLE] f [{a} {2}]' 1 0 2 2 0\n"
                         "'m => [SAMPLE] f [{a} {3}]' 1 0 3 3 0\n"));
  assert_saved ("2 1 28 | 0 | 0 | 1; 0 0 0 0 | 1 'TIME' | 0 | 3 'm => [SAMPLE] f [{a} {1}]' 0 "
                "'m => [SAMPLE] f [{a} {2}]' 0 'm => [SAMPLE] f [{a} {3}]' 0 | 0 | 1 | "
                "0 0 0; 3; 0 1. 0. 1. 1.; 1 1. 0. 2. 2.; 2 1. 0. 3. 3.; 0");
}

static void
refuses_a_counter_trace (void)
{
  assert_contains (refusal_to_save (load_view (sample_path ("synthetic-phone.pec"))),
                   "synthetic-phone.pec is a counter trace");
}

static void
keeps_warnings_and_damage_through_two_conversions (void)
{
  /* First with a warning that each reading gives anew, then with more than are listed. */
  for (guint n_lost = 1; n_lost < 40; n_lost += 30)
    {
      const char *path =
          write_run ("run", n_lost == 1 ? "'f' 1 0 NAN 2 0\n" : "'f' 1 0 2 2 0\n", NULL);
      AssayView *original, *copy;

      for (guint node = 1; node <= n_lost; node++)
        scratch_write (hold_printf ("run/profile.%u.0.0", node), "");
      copy = original = load_view_with_warnings (path);
      for (guint i = 0; i < 2; i++)
        {
          save (copy);
          copy = load_view_with_warnings (scratch_path ("out.ppk"));
          assert_text (warnings_of (copy), warnings_of (original));
          assert_text (metadata_of (copy), metadata_of (original));
          assert_contains (loss_of (copy), "profile.1.0.0");
        }
    }
}

/* Random bytes grow when they are deflated. */
static void
zlib_inflates_what_was_deflated_in_many_blocks (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (AssayDeflater) deflater = assay_deflater_new (stream);
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);
  GString *bytes = g_string_set_size (hold_bytes ("", 0), 1 << 20), *inflated;

  for (gsize i = 0; i < bytes->len; i++)
    bytes->str[i] = (char) g_rand_int (random);
  g_assert_true (assay_deflater_write (deflater, bytes->str, 1, FALSE, NULL, NULL));
  g_assert_true (
      assay_deflater_write (deflater, bytes->str + 1, bytes->len - 1, FALSE, NULL, NULL));
  g_assert_true (assay_deflater_write (deflater, "", 0, TRUE, NULL, NULL));
  inflated = gunzip (hold_bytes (g_memory_output_stream_get_data (memory),
                                 (gssize) g_memory_output_stream_get_data_size (memory)));
  g_assert_cmpmem (inflated->str, inflated->len, bytes->str, bytes->len);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (writes_the_layout_that_paraprof_reads);
  ADD_TEST (a_round_trip_changes_nothing);
  ADD_TEST (writes_each_name_once);
  ADD_TEST (leaves_out_a_phase_group_without_members);
  ADD_TEST (encodes_modified_utf8);
  ADD_TEST (keeps_a_starting_timestamp_only_if_whole);
  ADD_TEST (clamps_counts_of_user_events);
  ADD_TEST (cuts_long_metadata_between_characters);
  ADD_TEST (refuses_a_name_that_does_not_fit);
  ADD_TEST (writes_samples_as_read_without_their_summaries);
  ADD_TEST (refuses_a_counter_trace);
  ADD_TEST (keeps_warnings_and_damage_through_two_conversions);
  ADD_TEST (zlib_inflates_what_was_deflated_in_many_blocks);
  return g_test_run ();
}
