#include "support.h"

#define NAMES "1 'TIME' | 0 | 2 'main' 0 'f' 0 | 0 | "
#define FIRST_THREAD "0 0 0; 2; 0 1. 4. 20. 120.; 1 4. 0. 100. 100.; 0 | "
#define SECOND_THREAD "1 0 0; 1; 0 1. 0. 70. 70.; 0 | "
#define FIRST_CELLS "0.0.0 main: 1 4 20 120\n0.0.0 f: 4 0 100 100\n"
#define ALL_CELLS FIRST_CELLS "1.0.0 main: 1 0 70 70\n"
#define BODY NAMES "2 | " FIRST_THREAD SECOND_THREAD
#define LISTING_HEADER "2 1 44 | 0 | 0 | 2; 0 0 0 0; 1 0 0 0 | "

static const char *
write_ppk (const char *words)
{
  return scratch_write_bytes ("run.ppk", gzip (encode_ppk (words)));
}

static void
reads_every_field_of_version_2 (void)
{
  AssayView *view = load_view (write_ppk (
      "2 1 0 | 4 99 | 1 'Host' 'alpha' | 1; 0 0 0; 1 'pid' '7' | "
      "2 'TIME' 'PAPI_TOT_INS' | 2 'MPI' 'IO' | 2 'main' 0 'MPI_File_read()' 2 1 0 | 1 'Bytes' | "
      "1 | 0 0 0; 2; 1 3. 0. 5.5 6.5 70. 80.; 0 1. 3. 10. 16.5 200. 280.; "
      "1; 0 2 4. 8. 6. 80."));

  assert_text (format_of (view), "tau-ppk");
  assert_text (metrics_of (view), "TIME\nPAPI_TOT_INS\n");
  assert_text (cells_of (view), "0.0.0 main: 1 3 10 16.5 200 280\n"
                                "0.0.0 MPI_File_read(): 3 0 5.5 6.5 70 80\n");
  assert_text (groups_of (view), "main:\nMPI_File_read(): IO MPI\n");
  assert_text (user_cells_of (view), "0.0.0 Bytes: count 2 min 4 max 8 mean 6 squares 80\n");
  assert_text (metadata_of (view), "Host=alpha\n0.0.0 pid=7\n");
}

static void
skips_the_header_of_version_1 (void)
{
  assert_text (cells_of (load_view (write_ppk ("1 1 8 | 77 88 | " BODY))), ALL_CELLS);
}

static void
takes_later_versions_only_if_compatible (void)
{
  const GError *error;

  assert_text (cells_of (load_view (write_ppk ("5 2 12 | 0 | 0 | 0 | " BODY))), ALL_CELLS);
  error = load_error (write_ppk ("5 3 12 | 0 | 0 | 0 | " BODY));
  g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_UNKNOWN_FORMAT);
  assert_contains (error->message, "version 5");
}

static void
reads_a_file_that_was_gunzipped (void)
{
  assert_text (cells_of (load_view (scratch_write_bytes ("run.ppk", encode_ppk (PPK_HEADER BODY)))),
               ALL_CELLS);
}

static void
ignores_trailing_bytes (void)
{
  GString *padded = g_string_append (gzip (encode_ppk (PPK_HEADER BODY "1 2 3")), "padding");

  assert_text (cells_of (load_view (scratch_write_bytes ("run.ppk", padded))), ALL_CELLS);
}

static void
joins_gzip_members_split_at_any_byte (void)
{
  GString *plain = encode_ppk (PPK_HEADER BODY);

  for (gssize split = 1; split < (gssize) plain->len; split++)
    {
      GString *file = gzip (hold_bytes (plain->str, split));
      GString *second = gzip (hold_bytes (plain->str + split, (gssize) plain->len - split));

      g_string_append_len (file, second->str, (gssize) second->len);
      assert_text (cells_of (load_view (scratch_write_bytes ("run.ppk", file))), ALL_CELLS);
    }
}

static void
sorts_threads_by_number_and_keeps_empty_ones (void)
{
  AssayView *view = load_view (write_ppk ("2 1 0 | 0 | 0 | 1; 7 0 0 0 | " NAMES "3 | "
                                          "10 0 0; 1; 0 1. 0. 3. 3.; 0 | "
                                          "2 0 1; 1; 0 1. 0. 2. 2.; 0 | "
                                          "2 1 0; 0; 0"));

  assert_text (cells_of (view), "2.0.1 main: 1 0 2 2\n10.0.0 main: 1 0 3 3\n");
  g_assert_cmpuint (profile_of (view)->threads->len, ==, 4);
  g_assert_cmpuint (profile_of (view)->events->len, ==, 2);
}

static void
decodes_modified_utf8 (void)
{
  AssayView *view = load_view (write_ppk (PPK_HEADER "1 'TIME' | 0 | 4 'größe' 0 "
                                                     "'\xED\xA0\xBD\xED\xB8\x80' 0 "
                                                     "'a\xC0\x80z' 0 'bad\xFF' 0 | 0 | "
                                                     "1 | 0 0 0; 0; 0"));

  assert_text (groups_of (view), "größe:\n\U0001F600:\na z:\nbad\uFFFD:\n");
}

static void
joins_duplicate_names_and_keeps_the_later_cell (void)
{
  AssayView *view = load_view (write_ppk (
      PPK_HEADER "1 'TIME' | 2 'A' 'B' | 3 'f ' 1 0 ' f' 1 1 'g  h' 0 | 2 'x  y ' 'x y' | 1 | "
                 "0 0 0; 3; 0 1. 0. 10. 10.; 1 2. 0. 20. 20.; 2 3. 0. 30. 30.; "
                 "2; 0 1 1. 1. 1. 1.; 1 1 5. 5. 5. 25."));

  assert_text (cells_of (view), "0.0.0 f: 2 0 20 20\n0.0.0 g  h: 3 0 30 30\n");
  assert_text (groups_of (view), "f: A B\ng  h:\n");
  assert_text (user_cells_of (view), "0.0.0 x y: count 1 min 5 max 5 mean 5 squares 25\n");
}

static void
keeps_negative_values (void)
{
  AssayView *view = load_view (write_ppk (PPK_HEADER NAMES "1 | 0 0 0; 1; 0 1. 0. -5. 7.; 0"));

  assert_text (cells_of (view), "0.0.0 main: 1 0 -5 7\n");
}

static void
keeps_nan_with_a_warning (void)
{
  AssayView *view =
      load_view_with_warnings (write_ppk (PPK_HEADER NAMES "1 | 0 0 0; 1; 0 1. 0. NaN 7.; 0"));

  assert_text (cells_of (view), "0.0.0 main: 1 0 nan 7\n");
  assert_contains (warnings_of (view), "not numbers");
}

static void
refuses_impossible_counts_and_indexes (void)
{
  /* The header ends at offset 30, and NAMES takes 39 bytes more. */
  static const char *const cases[][2] = {
    { "2 1 12 | -1", "offset 18" },
    { "1 1 -4", "offset 14" },
    { PPK_HEADER "-1", "offset 30" },
    { PPK_HEADER "2147483647", "offset 30" },
    { PPK_HEADER "16000000 'TIME'", "offset 30" },
    { PPK_HEADER "1 'TIME' | 1 'A' | 1 'f' 1 1 | 0 | 0", "offset 58" },
    { PPK_HEADER NAMES "1 | 0 0 0; 9000000; 0", "offset 85" },
    { PPK_HEADER NAMES "1 | 0 0 0; 1; 2 1. 0. 1. 1.; 0", "offset 89" },
    { PPK_HEADER NAMES "1 | 0 0 0; 1; -1 1. 0. 1. 1.; 0", "offset 89" },
    { PPK_HEADER NAMES "1 | 0 0 0; 0; 1; 0 1 1. 1. 1. 1.", "offset 93" },
    { PPK_HEADER NAMES "0", "no measurements" },
    { PPK_HEADER "0 | 0 | 1 'f' 0 | 0 | 1 | 0 0 0; 0; 0", "no measurements" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const GError *error = load_error (write_ppk (cases[i][0]));

      g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_DAMAGED);
      assert_contains (error->message, cases[i][1]);
    }
}

static void
keeps_the_threads_before_a_damaged_one (void)
{
  static const char *const second_threads[] = { "1 0 0; 2; 0 1. 0. 1. 1.; 9 1. 0. 1. 1.; 0",
                                                "0 0 0; 1; 0 1. 0. 1. 1.; 0" };

  for (guint i = 0; i < G_N_ELEMENTS (second_threads); i++)
    {
      AssayView *view = load_view_with_warnings (write_ppk (
          hold_printf (LISTING_HEADER NAMES "2 | " FIRST_THREAD "%s", second_threads[i])));

      assert_text (cells_of (view), FIRST_CELLS);
      g_assert_cmpuint (profile_of (view)->threads->len, ==, 1);
      assert_contains (warnings_of (view), "1 of its 2 threads");
    }
}

static void
refuses_a_bad_checksum (void)
{
  GString *file = gzip (encode_ppk (PPK_HEADER BODY));
  const GError *error;

  file->str[file->len - 8] ^= 1;
  error = load_error (scratch_write_bytes ("run.ppk", file));
  g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_DAMAGED);
  assert_contains (error->message, "compressed data is damaged");
}

/* 0 if the cut file is refused. */
static guint
count_threads_after_cut (const GString *file, gsize length)
{
  AssayView *view =
      try_load_view (scratch_write_bytes ("cut.ppk", hold_bytes (file->str, (gssize) length)));

  if (view == NULL)
    return 0;
  assert_contains (warnings_of (view), "cut off");
  assert_text (cells_of (view), profile_of (view)->threads->len == 1 ? FIRST_CELLS : ALL_CELLS);
  return profile_of (view)->threads->len;
}

static void
a_plain_file_cut_anywhere_yields_whole_threads (void)
{
  GString *file = encode_ppk (LISTING_HEADER BODY);
  gsize first_thread_end = encode_ppk (LISTING_HEADER NAMES "2 | " FIRST_THREAD)->len;

  for (gsize length = 0; length < file->len; length++)
    g_assert_cmpuint (count_threads_after_cut (file, length), ==, length >= first_thread_end);
}

static void
a_gzipped_file_cut_anywhere_yields_whole_threads (void)
{
  GString *file = gzip (encode_ppk (LISTING_HEADER BODY));
  guint before = 0;

  for (gsize length = 0; length < file->len; length++)
    {
      guint n_threads = count_threads_after_cut (file, length);

      g_assert_cmpuint (n_threads, >=, before);
      before = n_threads;
    }
  g_assert_cmpuint (before, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (reads_every_field_of_version_2);
  ADD_TEST (skips_the_header_of_version_1);
  ADD_TEST (takes_later_versions_only_if_compatible);
  ADD_TEST (reads_a_file_that_was_gunzipped);
  ADD_TEST (ignores_trailing_bytes);
  ADD_TEST (joins_gzip_members_split_at_any_byte);
  ADD_TEST (sorts_threads_by_number_and_keeps_empty_ones);
  ADD_TEST (decodes_modified_utf8);
  ADD_TEST (joins_duplicate_names_and_keeps_the_later_cell);
  ADD_TEST (keeps_negative_values);
  ADD_TEST (keeps_nan_with_a_warning);
  ADD_TEST (refuses_impossible_counts_and_indexes);
  ADD_TEST (keeps_the_threads_before_a_damaged_one);
  ADD_TEST (refuses_a_bad_checksum);
  ADD_TEST (a_plain_file_cut_anywhere_yields_whole_threads);
  ADD_TEST (a_gzipped_file_cut_anywhere_yields_whole_threads);
  return g_test_run ();
}
