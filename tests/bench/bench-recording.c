/* Measures what sampling costs a command. Run times differ by more than that, so the command reads
 * the clock without pause, and adds up the gaps in which it did not run. */

#include "assay-parallel.h"
#include "assay-sorting.h"

#define SPIN_MICROSECONDS (3 * G_TIME_SPAN_SECOND)
#define MIN_GAP_MICROSECONDS 2
#define N_ROUNDS 5
#define MOST_PERCENT 3
/* With these, the kernel has 10 KiB of stack to copy. */
#define DEPTH 40
#define FRAME_SIZE 256

G_GNUC_NO_INLINE static gint64
add_up_gaps (int depth)
{
  volatile char frame[FRAME_SIZE] = { 0 };
  gint64 start = g_get_monotonic_time (), gaps = 0;

  if (depth > 0)
    return add_up_gaps (depth - 1) + frame[0];
  for (gint64 last = start, now; last < start + SPIN_MICROSECONDS; last = now)
    if ((now = g_get_monotonic_time ()) - last >= MIN_GAP_MICROSECONDS)
      gaps += now - last;
  return gaps;
}

static gboolean
spin (gsize index, gpointer lost)
{
  g_atomic_int_add ((int *) lost, (int) add_up_gaps (DEPTH));
  return TRUE;
}

static double
get_percent_lost (const char *recorder, const char *self, guint n_threads)
{
  g_autofree char *script = g_strdup_printf ("%s \"$0\" %u", recorder, n_threads);
  const char *command[] = { "/bin/sh", "-c", script, self, NULL };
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

static gboolean
compare (const char *self, guint n_threads)
{
  static const char *const recorders[] = {
    "",
    "\"$ASSAY_CLI\" record -o spin.assay",
    "\"$ASSAY_CLI\" record -o spin.assay --no-stacks",
    /* The kernel's timer and nothing else, and then the same work as Assay's. */
    "perf record -o spin.data --no-buildid -e task-clock -F 997",
    "perf record -o spin.data --no-buildid -e task-clock -F 997 --call-graph dwarf,32768",
  };
  double lost[G_N_ELEMENTS (recorders)][N_ROUNDS], alone;

  for (guint round = 0; round < N_ROUNDS; round++)
    for (guint i = 0; i < G_N_ELEMENTS (recorders); i++)
      lost[i][round] = get_percent_lost (recorders[i], self, n_threads);
  alone = get_median (lost[0]);
  g_print ("%u busy: %.2f %% lost alone; Assay may cost %d %%\n", n_threads, alone, MOST_PERCENT);
  for (guint i = 1; i < G_N_ELEMENTS (recorders); i++)
    g_print ("%6.2f %%  %s\n", get_median (lost[i]) - alone, recorders[i]);
  return get_median (lost[1]) - alone <= MOST_PERCENT;
}

int
main (int argc, char **argv)
{
  guint n_threads = argc > 1 ? g_ascii_strtoull (argv[1], NULL, 10) : 0;
  int lost = 0;
  gboolean is_cheap;

  if (n_threads > 0)
    {
      assay_run_in_parallel (n_threads, n_threads, spin, &lost);
      g_print ("%d\n", lost);
      return 0;
    }
  is_cheap = compare (argv[0], 1);
  return compare (argv[0], g_get_num_processors ()) && is_cheap ? 0 : 1;
}
