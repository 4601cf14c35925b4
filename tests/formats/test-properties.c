/* What has to hold for any trial, tried on random ones. Each has a fixed seed. */

#include "assay-ppk.h"
#include "assay-workload.h"
#include "copies.h"
#include "libraries.h"
#include "specimens.h"
#include "support.h"

#define N_SEEDS 20
#define MAX_THREADS 9

static GRand *
new_random (guint32 seed)
{
  g_test_message ("seed %u", seed);
  return hold_with (g_rand_new_with_seed (seed), (GDestroyNotify) g_rand_free);
}

static guint
below (GRand *random, guint limit)
{
  return g_rand_int_range (random, 0, (gint32) limit);
}

static const char *
make_name (GRand *random, guint index)
{
  static const char *const parts[] = { "f", "é", "語", "<T>", "\"", "(int, int)", " x", "\\", "%" };
  GString *name = hold_bytes (index % 4 == 1 ? "MPI_" : "g", -1);

  for (guint left = below (random, 4); left > 0; left--)
    g_string_append (name, parts[below (random, G_N_ELEMENTS (parts))]);
  return hold_printf ("%s%u%s", name->str, index, index % 5 == 4 ? " => f" : "");
}

static void
append_values (GString *words, GRand *random, guint count, gboolean is_wild)
{
  static const char *const wild[] = { "0.", "-0.", "-7.5", "4.9e-324", "1.7e308", "NaN", "inf" };

  while (count-- > 0)
    if (is_wild && below (random, 4) == 0)
      g_string_append_printf (words, " %s", wild[below (random, G_N_ELEMENTS (wild))]);
    else
      g_string_append_printf (words, " %.17e",
                              g_rand_double (random) * pow (10, below (random, 7)));
}

/* As encode_ppk() takes them. */
typedef struct
{
  GString *head;
  guint n_threads, per_process;
  GString *threads[MAX_THREADS];
} Words;

static Words
make_words (GRand *random, gboolean is_wild)
{
  guint n_metrics = 1 + below (random, 3), n_events = 2 + below (random, 12);
  Words words = { hold_bytes ("", 0), 1 + below (random, MAX_THREADS), 2 };

  g_string_append_printf (words.head, "2 1 0 0 1 'key' '%s' 1 0 0 0 1 'own' '%s' %u 'TIME'",
                          make_name (random, 0), make_name (random, 0), n_metrics);
  for (guint i = 1; i < n_metrics; i++)
    g_string_append_printf (words.head, " '%s'", make_name (random, i));
  g_string_append_printf (words.head, " 2 'A' 'B' %u", n_events);
  for (guint i = 0; i < n_events; i++)
    g_string_append_printf (words.head, " '%s' 1 %u", make_name (random, i), i % 2);
  g_string_append_printf (words.head, " 1 '%s' %u", make_name (random, 0), words.n_threads);

  for (guint i = 0; i < words.n_threads; i++)
    {
      guint n_cells = below (random, n_events + 1), first = below (random, n_events);
      GString *thread = words.threads[i] = hold_bytes (hold_printf ("%u", n_cells), -1);

      for (guint j = 0; j < MIN (n_cells, n_events); j++)
        {
          g_string_append_printf (thread, " %u %u. 1.", (first + j) % n_events, below (random, 9));
          append_values (thread, random, 2 * n_metrics, is_wild);
        }
      g_string_append_printf (thread, " 1 0 %u", 1 + below (random, 100));
      append_values (thread, random, 4, is_wild);
    }
  return words;
}

static AssayView *
load_words (const Words *words)
{
  GString *all = hold_bytes (words->head->str, -1);
  AssayView *view;

  for (guint i = 0; i < words->n_threads; i++)
    g_string_append_printf (all, " %u 0 %u %s", i / words->per_process, i % words->per_process,
                            words->threads[i]->str);
  view = try_load_view (scratch_write_bytes ("random.ppk", encode_ppk (all->str)));
  g_assert_nonnull (view);
  return view;
}

static void
assert_same_profile (AssayView *copy, AssayView *original)
{
  const AssayProfile *profile = profile_of (original);

  assert_text (metrics_of (copy), metrics_of (original));
  assert_text (groups_of (copy), groups_of (original));
  assert_text (metadata_of (copy), metadata_of (original));
  assert_text (user_cells_of (copy), user_cells_of (original));
  assert_text (cells_of (copy), cells_of (original));
  /* Those are rounded. */
  for (guint i = 0; i < profile->threads->len; i++)
    {
      AssayRange mine = assay_profile_thread (profile, i)->cells;
      AssayRange theirs = assay_profile_thread (profile_of (copy), i)->cells;

      g_assert_cmpmem (assay_profile_metric (profile_of (copy), 0)->exclusive + theirs.first,
                       theirs.count * sizeof (double),
                       assay_profile_metric (profile, 0)->exclusive + mine.first,
                       mine.count * sizeof (double));
    }
}

static void
a_written_profile_reads_back (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      Words words = make_words (new_random (seed), TRUE);
      AssayView *original = load_words (&words);
      g_autoptr (GPtrArray) losses = g_ptr_array_new_with_free_func (g_free);

      g_assert_true (assay_ppk_save (assay_view_get_trial (original), scratch_path ("copy.ppk"),
                                     losses, NULL, NULL));
      g_assert_cmpuint (losses->len, ==, 0);
      assert_same_profile (try_load_view (scratch_path ("copy.ppk")), original);
      assert_same_profile (copy_as_trial_file (original), original);
    }
}

static void
a_written_trace_reads_back (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      GRand *random = new_random (seed);
      TraceRecipe recipe = { seed, .noise = seed % 3, .jitter = seed % 2 * 0.5 };
      AssayView *original = make_trace ("t", recipe,
                                        { 1 + below (random, 300), pow (10, below (random, 10)),
                                          g_rand_double (random), below (random, 3) });
      AssayView *copy = copy_as_trial_file (original);
      double start, ends[2];

      assert_text (samples_of (copy), samples_of (original));
      assay_trial_get_time_extent (assay_view_get_trial (original), &start, &ends[0]);
      assay_trial_get_time_extent (assay_view_get_trial (copy), &start, &ends[1]);
      g_assert_cmpfloat (ends[1], ==, ends[0]);
    }
}

static void
assert_same_numbers (AssayTable *a, AssayTable *b, const char *const *columns)
{
  g_assert_cmpuint (assay_table_get_n_rows (a), ==, assay_table_get_n_rows (b));
  for (gsize row = 0; row < assay_table_get_n_rows (a); row++)
    for (guint i = 0; columns[i] != NULL; i++)
      {
        const char *event = assay_table_get_text (a, row, 0);

        assert_close (table_number (b, event, columns[i]), table_number (a, event, columns[i]));
      }
}

static AssayEfficiencies
efficiencies_of (AssayView *view)
{
  g_autoptr (AssayWorkload) workload = assay_workload_new (view, NULL, NULL);

  g_assert_nonnull (workload);
  return assay_workload_get_efficiencies (workload, FALSE);
}

static void
the_order_of_processes_changes_no_statistic (void)
{
  static const char *const columns[] = { "exclusive", "inclusive", "calls", "percent", NULL };

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      GRand *random = new_random (seed);
      Words words = make_words (random, FALSE);
      guint size = words.per_process = 1 + seed % 2;
      AssayView *a = load_words (&words), *b;

      /* Within a process the order matters, since the first thread is its main one. */
      for (guint i = 1; i < words.n_threads / size; i++)
        for (guint other = below (random, i), j = 0; j < size; j++)
          {
            GString *moved = words.threads[i * size + j];

            words.threads[i * size + j] = words.threads[other * size + j];
            words.threads[other * size + j] = moved;
          }
      b = load_words (&words);
      for (guint i = 0; i < 4 * ASSAY_N_STATISTICS; i++)
        {
          AssayQuery query = { i & 1 ? (char *) "TIME / CALLS" : NULL, .statistic = i / 4,
                               .callers_only = (i & 2) != 0, .call_paths = TRUE };
          g_autoptr (AssayRanking) is_possible = assay_ranking_new (a, &query, NULL);

          g_assert_true (is_possible != NULL || query.statistic == ASSAY_STATISTIC_TOTAL);
          if (is_possible != NULL)
            assert_same_numbers (rank_by_query (a, &query), rank_by_query (b, &query), columns);
        }
      assert_close (efficiencies_of (b).load_balance, efficiencies_of (a).load_balance);
      assert_close (efficiencies_of (b).communication, efficiencies_of (a).communication);
    }
}

static const char *
values_of (AssayView *view)
{
  return assay_view_get_profile (view, NULL) != NULL ? cells_of (view) : samples_of (view);
}

/* In its first interval, perf's later events may be missing unnoticed. */
static void
assert_is_prefix (const char *part, const char *whole)
{
  g_autofree char *start = g_strndup (part, MAX (strlen (part), 1) - 1);

  if (!g_str_has_prefix (whole, strchr (start, '\n') != NULL ? part : start))
    g_error ("\"%s\" is not the start of \"%s\"", part, whole);
}

static void
cut_everywhere (const GString *file, const char *whole)
{
  for (gsize length = 0; length < file->len; length++)
    {
      /* Tar pads with zeros, within which one cut is like another. */
      static const char zeros[8];
      AssayView *view;

      if (length + sizeof zeros < file->len && length > sizeof zeros && length % 64 != 0
          && memcmp (file->str + length - sizeof zeros / 2, zeros, sizeof zeros) == 0)
        continue;
      view = try_load_view (scratch_write_bytes ("cut", hold_bytes (file->str, (gssize) length)));
      if (view != NULL && *warnings_of (view) == '\0')
        assert_is_prefix (values_of (view), whole);
    }
}

static void
a_cut_gives_an_error_a_warning_or_a_correct_prefix (void)
{
  for (const Specimen *specimen = list_specimens (); specimen->format != NULL; specimen++)
    {
      AssayView *view = try_load_view (scratch_write_bytes ("whole", specimen->bytes));

      g_test_message ("%s", specimen->format);
      assert_text (format_of (view), specimen->format);
      cut_everywhere (specimen->bytes, values_of (view));
      cut_everywhere (gzip (specimen->bytes), values_of (view));
    }
}

static void
a_cut_trial_file_is_refused (void)
{
  const GString *file =
      encode_trial (load_view (scratch_write_bytes ("whole", specimen_of ("tau-ppk"))));

  for (gsize length = 0; length < file->len; length++)
    open_error (scratch_write_bytes ("cut.trial", hold_bytes (file->str, (gssize) length)));
}

static void
assert_equals_scan (AssaySeries *series, const double *values, gsize first, gsize end)
{
  AssaySeriesSummary summary = assay_series_summarise (series, first, end);
  double sum = 0, min = NAN, max = NAN;
  gsize count = 0;

  for (gsize i = first; i < end; i++)
    if (!isnan (values[i]))
      {
        sum += values[i];
        min = fmin (min, values[i]);
        max = fmax (max, values[i]);
        count++;
      }
  assert_close (summary.min, min);
  assert_close (summary.max, max);
  assert_close (summary.mean, count > 0 ? sum / (double) count : NAN);
}

/* The longest is built on several threads. */
static void
levels_of_any_length_agree_with_a_scan (void)
{
  for (guint32 seed = 0; seed <= N_SEEDS; seed++)
    {
      GRand *random = new_random (seed);
      gsize length = (1 << seed) + below (random, seed % 2 == 0 ? 1 << seed : 2);
      g_autoptr (AssayTimeAxis) axis = assay_time_axis_new_regular (length, 0, 1);
      g_autoptr (AssaySeries) series = NULL;
      double *values = g_new (double, length);

      for (gsize i = 0; i < length; i++)
        values[i] = i % 1000 < seed % 3 * 200UL ? NAN : (double) g_rand_int (random);
      series = assay_series_new_double (&(AssaySeriesInfo){ "g", "g", "g", ASSAY_SERIES_GAUGE },
                                        axis, values);
      assert_equals_scan (series, values, 0, length);
      for (guint i = 0; i < 40; i++)
        {
          gsize first = below (random, length);

          assert_equals_scan (series, values, first,
                              first + (below (random, length - first + 1) >> i % 10));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_written_profile_reads_back);
  ADD_TEST (a_written_trace_reads_back);
  ADD_TEST (the_order_of_processes_changes_no_statistic);
  ADD_TEST (a_cut_gives_an_error_a_warning_or_a_correct_prefix);
  ADD_TEST (a_cut_trial_file_is_refused);
  ADD_TEST (levels_of_any_length_agree_with_a_scan);
  return g_test_run ();
}
