#include "support.h"

#define GPP_STREAM 1
#define PEC_STREAM 10

static const PecSample samples[] = {
  { 10, 200000, 5000, 434000000 },
  { 10, 199999, 0, 434000000 },
  { 70000, 0, 100000, 192000000 },
  { 0, 300, 1, 0 },
};
static const char *const rows_124[] = { "10 200000 320000\n", "10 199999 0\n", "70000 0 6400000\n",
                                        "0 300 64\n" };

static GString *
encode_first (const char *version, gsize n_samples)
{
  return encode_pec (version, PEC_CACHE_MISSES, PEC_INSTRUCTIONS, samples, n_samples);
}

static const char *
first_rows (gsize n_samples)
{
  GString *rows = hold_bytes ("", 0);

  for (gsize i = 0; i < n_samples; i++)
    g_string_append (rows, rows_124[i]);
  return rows->str;
}

static const char *
write_trace (const GString *bytes)
{
  return scratch_write_bytes ("trace", bytes);
}

/* Chunks of @size bytes, each after one of another stream. */
static GString *
multiplex (const GString *stream, gsize size)
{
  GString *container = hold_bytes ("", 0);

  for (gsize at = 0; at < stream->len; at += size)
    {
      append_chunk (container, GPP_STREAM, "\020Bappea_GPP_V2.01", at == 0 ? 17 : 3);
      append_chunk (container, PEC_STREAM, stream->str + at, MIN (size, stream->len - at));
    }
  return container;
}

static void
decodes_version_124_byte_for_byte (void)
{
  AssayView *view =
      load_view (write_trace (LITERAL_BYTES ("\020" PEC_124 "\x0B\x07"
                                             "\xEC\x53\x04\xA6\x1D\x03\x30\x1A"
                                             "\xE2\xB0\x40\x4C\x33\x00"
                                             "\x19\x05\x00\x00\x00\x00\x01\x00\x00\x00")));

  assert_text (samples_of (view), "1108 204199 429120\n1285 223720 432448\n1280 223720 432384\n");
  assert_text (format_of (view), "pec");
  assert_text (metadata_of (view), "Counter 0=0x0B, Data cache misses\n"
                                   "Counter 1=0x07, Instructions executed\n"
                                   "Version=" PEC_124 "\n");
}

static void
decodes_version_125_byte_for_byte (void)
{
  /* The second header has the five bits set that mean nothing. */
  AssayView *view =
      load_view (write_trace (LITERAL_BYTES ("\020" PEC_125 "\x07\x0B\x00\x84\xD7\x17"
                                             "\xA3\x07\xE7\x03\x09\x63\x00\xFF\x83\xD7\x17"
                                             "\x00\xFA\x01\x01\x02\x00\x01")));

  assert_text (samples_of (view), "1000 10 6400 400000000\n999 12 6272 399999999\n");
  assert_contains (metadata_of (view), "Nominal Clock=400 MHz\n");
}

static void
version_125_has_a_clock_only_with_instructions (void)
{
  GString *with = encode_first (PEC_125, 4);
  GString *without = encode_pec (PEC_125, PEC_CACHE_MISSES, PEC_BRANCHES, samples, 4);

  assert_text (samples_of (load_view (write_trace (with))), "10 200000 320000 434000000\n"
                                                            "10 199999 0 434000000\n"
                                                            "70000 0 6400000 192000000\n"
                                                            "0 300 64 0\n");
  assert_text (samples_of (load_view (write_trace (without))), first_rows (4));
}

static void
large_counts_stay_positive_and_exact (void)
{
  GString *stream = encode_pec (
      PEC_124, 0, 1,
      PEC_SAMPLES ({ G_MAXUINT32, 1U << 31, 1 << 25 }, { 1, 2, G_MAXUINT32 }, { 3, 4, 5 }));

  assert_text (samples_of (load_view (write_trace (stream))),
               "4294967295 2147483648 2147483648\n1 2 274877906880\n3 4 320\n");
}

static void
differences_wrap_round_in_32_bits (void)
{
  GString *stream = LITERAL_BYTES ("\020" PEC_124 "\x0B\x07"
                                   "\x00\x01\x00\x00\x00"
                                   "\x80\x02\x00\x00\x00");

  assert_text (samples_of (load_view (write_trace (stream))), "4294967295 0 0\n2 0 0\n");
}

static void
names_an_unknown_event_by_number (void)
{
  AssayView *view = load_view (write_trace (encode_pec (PEC_124, 0x99, 0x23, samples, 1)));

  assert_contains (metadata_of (view), "Event 0x99\n");
  assert_contains (metadata_of (view), "Procedure calls\n");
}

static void
refuses_other_versions_by_name (void)
{
  const GError *error = load_error (write_trace (encode_first ("Bappea_V1.26_PEC", 4)));

  g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_UNKNOWN_FORMAT);
  assert_contains (error->message, "Bappea_V1.26_PEC");
  assert_contains (load_error (write_trace (encode_first ("Bappea_V1.24_GPP", 4)))->message,
                   "Bappea_V1.24_GPP");
}

static void
reads_the_length_of_the_version_unsigned (void)
{
  GString *stream = encode_first (hold_printf ("Bappea_%0193d", 0), 4);

  assert_contains (load_error (write_trace (stream))->message, "Bappea_000");
  assert_contains (load_error (write_trace (g_string_truncate (stream, 100)))->message,
                   "cut off in its header");
}

static void
a_stream_cut_anywhere_yields_whole_samples (void)
{
  static const char *const versions[] = { PEC_124, PEC_125 };

  for (guint i = 0; i < G_N_ELEMENTS (versions); i++)
    {
      GString *whole = encode_first (versions[i], 4);
      const char *all_rows = samples_of (load_view (write_trace (whole)));
      gsize n_whole = 0;

      for (gsize length = 0; length < whole->len; length++)
        {
          AssayView *view = try_load_view (write_trace (hold_bytes (whole->str, (gssize) length)));
          gboolean ends_sample = length == encode_first (versions[i], n_whole + 1)->len;
          double from, to;

          n_whole += ends_sample;
          g_assert_cmpint (view != NULL, ==, n_whole > 0);
          if (view == NULL)
            continue;
          assay_view_get_time_range (view, &from, &to);
          assert_close (to, 1000.0 * n_whole);
          g_assert_true (g_str_has_prefix (all_rows, samples_of (view)));
          g_assert_cmpint (strstr (warnings_of (view), "cut off") == NULL, ==, ends_sample);
        }
    }
}

static void
chunk_borders_may_fall_anywhere (void)
{
  GString *stream = encode_first (PEC_124, 4);

  for (gsize size = 1; size <= stream->len; size++)
    assert_text (samples_of (load_view (write_trace (multiplex (stream, size)))), first_rows (4));
}

static void
passes_over_empty_chunks_and_ids_from_128 (void)
{
  GString *stream = encode_first (PEC_124, 4);
  GString *container = hold_bytes ("", 0);

  append_chunk (container, 128 + PEC_STREAM, "other", 5);
  append_chunk (container, PEC_STREAM, "", 0);
  append_chunk (container, PEC_STREAM, stream->str, stream->len);
  append_chunk (container, 255, "other", 5);
  assert_text (samples_of (load_view (write_trace (container))), first_rows (4));
}

static void
a_container_without_counters_names_its_streams (void)
{
  GString *container = hold_bytes ("", 0);
  const GError *error;

  append_chunk (container, GPP_STREAM, "\020Bappea_GPP_V2.01", 17);
  append_chunk (container, 4, "memory", 6);
  error = load_error (write_trace (container));
  g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_MISSING);
  assert_contains (error->message, "1 (GPP), 4 (MEM)");
}

static void
a_container_cut_anywhere_yields_whole_samples (void)
{
  GString *stream = encode_first (PEC_124, 4);
  GString *whole = multiplex (stream, stream->len);
  gsize stream_start = whole->len - stream->len, stream_end = whole->len, n_whole = 0;

  append_chunk (whole, GPP_STREAM, "tail", 4);
  for (gsize length = 0; length < whole->len; length++)
    {
      AssayView *view = try_load_view (write_trace (hold_bytes (whole->str, (gssize) length)));

      n_whole += n_whole < 4 && length == stream_start + encode_first (PEC_124, n_whole + 1)->len;
      g_assert_cmpint (view != NULL, ==, n_whole > 0);
      if (view == NULL)
        continue;
      assert_text (samples_of (view), first_rows (n_whole));
      g_assert_cmpint (strstr (warnings_of (view), "cut off") == NULL, ==, length == stream_end);
    }
}

static void
reads_a_long_trace_across_blocks (void)
{
  const guint n_samples = 100000;
  PecSample *many = hold_with (g_new (PecSample, n_samples), g_free);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const GPtrArray *series;
  GString *stream;

  for (guint i = 0; i < n_samples; i++)
    many[i] = (PecSample){ g_rand_int (random) >> i % 32, i, i % 7, g_rand_int (random) };
  stream = encode_pec (PEC_125, PEC_INSTRUCTIONS, PEC_BRANCHES, many, n_samples);
  series = assay_trial_get_series (
      assay_view_get_trial (load_view (write_trace (multiplex (stream, 100001)))));

  g_assert_cmpuint (assay_series_get_axis (series->pdata[0])->n_samples, ==, n_samples);
  for (guint i = 0; i < n_samples; i++)
    {
      double instructions, clock;

      assay_series_read (series->pdata[0], i, 1, &instructions);
      assay_series_read (series->pdata[3], i, 1, &clock);
      g_assert_cmpfloat (instructions, ==, many[i].counter0);
      g_assert_cmpfloat (clock, ==, many[i].clock);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (decodes_version_124_byte_for_byte);
  ADD_TEST (decodes_version_125_byte_for_byte);
  ADD_TEST (version_125_has_a_clock_only_with_instructions);
  ADD_TEST (large_counts_stay_positive_and_exact);
  ADD_TEST (differences_wrap_round_in_32_bits);
  ADD_TEST (names_an_unknown_event_by_number);
  ADD_TEST (refuses_other_versions_by_name);
  ADD_TEST (reads_the_length_of_the_version_unsigned);
  ADD_TEST (a_stream_cut_anywhere_yields_whole_samples);
  ADD_TEST (chunk_borders_may_fall_anywhere);
  ADD_TEST (passes_over_empty_chunks_and_ids_from_128);
  ADD_TEST (a_container_without_counters_names_its_streams);
  ADD_TEST (a_container_cut_anywhere_yields_whole_samples);
  ADD_TEST (reads_a_long_trace_across_blocks);
  return g_test_run ();
}
