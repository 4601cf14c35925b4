/* Measures what sampling costs a command. Run times differ by more than that, so the command reads
 * the clock without pause, and adds up the gaps in which it did not run. */

#include "assay-parallel.h"
#include "assay-sorting.h"

#define SPIN_MICROSECONDS G_USEC_PER_SEC
#define MIN_GAP_MICROSECONDS 2
#define N_ROUNDS 11

static gboolean
spin (gsize index, gpointer lost)
{
  gint64 start = g_get_monotonic_time (), gaps = 0;

  for (gint64 last = start, now; last < start + SPIN_MICROSECONDS; last = now)
    if ((now = g_get_monotonic_time ()) - last >= MIN_GAP_MICROSECONDS)
      gaps += now - last;
  g_atomic_int_add ((int *) lost, (int) gaps);
  return TRUE;
}

static double
get_percent_lost (const char *const *command, guint n_threads)
{
  g_autofree char *printed = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                               NULL, &printed, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return 100 * g_ascii_strtod (printed, NULL) / n_threads / SPIN_MICROSECONDS;
}

static double
get_median (double *values)
{
  assay_sort_numbers (values, N_ROUNDS);
  return values[N_ROUNDS / 2];
}

static void
compare (const char *self, guint n_threads)
{
  g_autofree char *count = g_strdup_printf ("%u", n_threads);
  const char *plain[] = { self, count, NULL };
  const char *recorded[] = { g_getenv ("ASSAY_CLI"), "record", "--interval=10", "-o",
                             "spin.assay",           self,     count,           NULL };
  double without[N_ROUNDS], with[N_ROUNDS];

  for (guint i = 0; i < N_ROUNDS; i++)
    {
      without[i] = get_percent_lost (plain, n_threads);
      with[i] = get_percent_lost (recorded, n_threads);
    }
  g_print ("%2u busy: %.2f %% lost alone, %.2f %% while recorded\n", n_threads,
           get_median (without), get_median (with));
}

int
main (int argc, char **argv)
{
  guint n_threads = argc > 1 ? g_ascii_strtoull (argv[1], NULL, 10) : 0;
  int lost = 0;

  if (n_threads > 0)
    {
      assay_run_in_parallel (n_threads, n_threads, spin, &lost);
      g_print ("%d\n", lost);
      return 0;
    }
  compare (argv[0], 1);
  compare (argv[0], g_get_num_processors ());
  return 0;
}
