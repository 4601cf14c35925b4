/* What is done another way for speed has to give what the plain way gives. */

#include <math.h>

#include "assay-load.h"
#include "assay-number-reader.h"
#include "support.h"

#define N_THREADS 300
#define N_EVENTS 12

static void
plain_numbers_round_as_strtod_does (void)
{
  static const char *const formats[] = { "%.16G", "%.0f", "%.3f", "%.17g", "%.6e" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_plain = 0;

  for (guint i = 0; i < 50000; i++)
    {
      char text[G_ASCII_DTOSTR_BUF_SIZE * 2];
      double number = NAN;
      const char *at = g_ascii_formatd (text, sizeof text, formats[i % G_N_ELEMENTS (formats)],
                                        pow (10, g_rand_double_range (random, -25, 25)));

      n_plain += assay_read_plain_number (text, &number) != NULL;
      g_assert_true (assay_read_numbers (&at, &number, 1, NULL));
      g_assert_cmpfloat (number, ==, g_ascii_strtod (text, NULL));
    }
  g_assert_cmpuint (n_plain, >, 20000);
}

static void
parts_of_numbers_are_none (void)
{
  static const char *const texts[] = { ".", "e5", "1e", "1e+", "1.2.3", "1x", "1e5e" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_false (assay_read_numbers (&(const char *){ texts[i] }, &(double){ 0 }, 1, NULL));
}

/* Mostly as in the thread before, but now and then with any of the things that can differ. */
static void
append_line (GString *lines, GRand *random, guint event, const char *indent)
{
  static const char *const values[] = { "7", "1.5", "2E+03", "-4", "0,25", "12345678901234567" };
  int change = g_rand_int_range (random, 0, 30);

  if (change == 0)
    return;
  g_string_append_printf (
      lines, "%s'f%u%s' %u 0 %s %d 0 GROUP='%s'%s\n", indent,
      change == 1 ? (guint) g_rand_int_range (random, 0, 99) : event, change == 2 ? " " : "",
      event + 1, values[change < 9 ? change % G_N_ELEMENTS (values) : 0],
      g_rand_int_range (random, 0, 1000), change == 9 ? "A | B" : "A", change == 10 ? "\r" : "");
}

static AssayView *
load_varied_run (const char *name, const char *indent)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint file = 0; file < 2 * N_THREADS; file++)
    {
      const char *metric = file % 2 == 0 ? "CYCLES" : "TIME";
      GString *lines = hold_bytes ("", 0);

      for (guint event = 0; event < N_EVENTS; event++)
        append_line (lines, random, event, indent);
      scratch_write (
          hold_printf ("%s/MULTI__%s/profile.%u.0.0", name, metric, file / 2),
          encode_text_profile (metric, lines->str, hold_printf ("'u%u' 1 2 2 2 4\n", file % 7)));
    }
  return hold (assay_view_new (hold (assay_load (scratch_path (name), NULL, NULL, NULL))));
}

/* No indented line is ever taken for a known one. */
static void
known_lines_change_nothing (void)
{
  AssayView *quick = load_varied_run ("quick", ""), *plain = load_varied_run ("plain", " ");
  const GPtrArray *warnings = assay_trial_get_warnings (assay_view_get_trial (quick));
  const GPtrArray *expected = assay_trial_get_warnings (assay_view_get_trial (plain));

  assert_text (cells_of (quick), cells_of (plain));
  assert_text (user_cells_of (quick), user_cells_of (plain));
  for (guint event = 0; event < profile_of (plain)->events->len; event++)
    g_assert_cmpuint (g_slist_length (assay_profile_event (profile_of (quick), event)->groups), ==,
                      g_slist_length (assay_profile_event (profile_of (plain), event)->groups));
  g_assert_cmpuint (warnings->len, ==, expected->len);
  assert_contains (warnings->pdata[warnings->len - 1], "more warnings");
  for (guint i = 0; i < warnings->len; i++)
    assert_text (warnings->pdata[i], expected->pdata[i]);
}

static void
batches_join_in_order (void)
{
  GString *expected = hold_bytes ("", 0);

  for (guint i = 0; i < N_THREADS; i++)
    {
      /* Each thread brings a new event, and names it before the one that all have. */
      const char *lines = hold_printf ("'f%u' 1 0 %u %u 0\n'f0' 1 0 5 5 0\n", i + 1, i, i);

      scratch_write (hold_printf ("run/profile.%u.0.0", i),
                     encode_text_profile ("TIME", lines, NULL));
      g_string_append_printf (expected,
                              i == 0 ? "%1$u.0.0 f%2$u: 1 0 0 0\n%1$u.0.0 f0: 1 0 5 5\n"
                                     : "%1$u.0.0 f0: 1 0 5 5\n%1$u.0.0 f%2$u: 1 0 %1$u %1$u\n",
                              i, i + 1);
    }
  assert_text (cells_of (load_view (scratch_path ("run"))), expected->str);
}

#define N_SAMPLES 1000000

static GString *
encode_long_trace (void)
{
  PecSample *samples = hold_with (g_new0 (PecSample, N_SAMPLES), g_free);

  for (guint i = 0; i < N_SAMPLES; i++)
    samples[i] = (PecSample){ i % 1000, i, 6000 };
  return gzip (encode_pec (PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS, samples, N_SAMPLES));
}

static void
check_long_trace (AssayTrial *trial, gsize least)
{
  AssaySeriesSummary whole =
      assay_series_summarise (assay_trial_get_series (trial)->pdata[1], 0, G_MAXSIZE);
  double n = (double) whole.n_samples;

  g_assert_cmpuint (whole.n_samples, >=, least);
  g_assert_cmpfloat (whole.sum, ==, n * (n - 1) / 2);
  g_assert_cmpfloat (whole.max, ==, n - 1);
}

static void
cancel_halfway (double fraction, gpointer cancellable)
{
  if (fraction > 0.5)
    g_cancellable_cancel (cancellable);
}

static void
inflating_ahead_keeps_bytes_and_faults (void)
{
  GString *file = encode_long_trace ();
  const char *path = scratch_write_bytes ("long", file);
  GCancellable *cancellable = hold (g_cancellable_new ());
  g_autoptr (GError) error = NULL;
  AssayTrial *trial;

  check_long_trace (hold (assay_load (path, NULL, NULL, NULL)), N_SAMPLES);
  g_assert_null (assay_load (
      path, &(AssayLoadOptions){ .progress = cancel_halfway, .progress_data = cancellable },
      cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_clear_error (&error);

  /* The checksum. */
  file->str[file->len - 6] ^= 1;
  g_assert_null (assay_load (scratch_write_bytes ("damaged", file), NULL, NULL, &error));
  assert_contains (error->message, "damaged, at or before");

  trial = hold (assay_load (
      scratch_write_bytes ("cut", g_string_truncate (file, file->len * 9 / 10)), NULL, NULL, NULL));
  check_long_trace (trial, N_SAMPLES * 8 / 10);
  assert_contains (assay_trial_get_warnings (trial)->pdata[0], "cut off");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (plain_numbers_round_as_strtod_does);
  ADD_TEST (parts_of_numbers_are_none);
  ADD_TEST (known_lines_change_nothing);
  ADD_TEST (batches_join_in_order);
  ADD_TEST (inflating_ahead_keeps_bytes_and_faults);
  return g_test_run ();
}
