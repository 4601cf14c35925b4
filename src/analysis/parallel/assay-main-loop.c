#include "assay-main-loop.h"

#include <math.h>

#include "assay-amounts.h"
#include "assay-statistics.h"

#define FEWEST_STEPS 10
/* Of the run. What takes less may be a loop of the start-up. */
#define MIN_SHARE 0.001
/* Counts within this share of each other are of one loop. */
#define TOLERANCE 0.02
/* If the calls fall as fast as this power of the number of threads, they are work that is shared
 * out, and not steps. */
#define SHARED_OUT 0.4
/* Each is held against each other, so only those with the most time are taken. */
#define MOST_CANDIDATES 200

/* An event that, in each run, every thread that calls it calls equally often. */
typedef struct
{
  guint row;
  /* The inclusive time on such a thread in the first run, and the calls in each. */
  double time;
  double *calls;
} Candidate;

static void
clear_candidate (gpointer candidate)
{
  g_free (((Candidate *) candidate)->calls);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return assay_compare_amounts (((const Candidate *) a)->time, ((const Candidate *) b)->time);
}

/* The first run gives the candidates, and each later one strikes some out. */
static void
narrow_candidates (GArray *candidates, const AssayMeasuredRuns *measured, guint index)
{
  const AssayMeasuredRun *run = assay_measured_runs_get (measured, index);
  const AssayProfile *profile = assay_view_get_profile (run->view, NULL);
  g_autoptr (AssayMetric) metric = assay_metric_find (run->view, measured->metric, NULL);
  g_autofree AssayEventFigures *least =
      assay_statistics_compute (run->view, metric, ASSAY_STATISTIC_MIN, TRUE, NULL);
  g_autofree AssayEventFigures *most =
      assay_statistics_compute (run->view, metric, ASSAY_STATISTIC_MAX, TRUE, NULL);

  if (least == NULL || most == NULL || assay_trial_is_sampled (assay_view_get_trial (run->view)))
    {
      g_array_set_size (candidates, 0);
      return;
    }
  for (guint event = 0; index == 0 && event < profile->events->len; event++)
    if (assay_event_is_cpu_timer (assay_profile_event (profile, event))
        && most[event].value[ASSAY_MEASURE_INCLUSIVE] >= MIN_SHARE * run->time)
      g_array_append_vals (candidates,
                           &(Candidate){ event, most[event].value[ASSAY_MEASURE_INCLUSIVE],
                                         g_new0 (double, measured->runs->len) },
                           1);
  for (guint i = candidates->len; i-- > 0;)
    {
      Candidate *candidate = &g_array_index (candidates, Candidate, i);
      int event = assay_runs_get_event (measured->rows, index, candidate->row);

      if (event >= 0 && least[event].value[ASSAY_MEASURE_CALLS] >= FEWEST_STEPS
          && least[event].value[ASSAY_MEASURE_CALLS] == most[event].value[ASSAY_MEASURE_CALLS]
          && !assay_profile_event (profile, event)->function->is_throttled)
        candidate->calls[index] = most[event].value[ASSAY_MEASURE_CALLS];
      else
        g_array_remove_index_fast (candidates, i);
    }
}

/* A loop's first or last step often makes a call more. */
static gboolean
are_close (double a, double b)
{
  return fabs (a - b) <= fmax (TOLERANCE * fmin (a, b), 1);
}

static gboolean
is_constant (const Candidate *candidate, guint n_runs)
{
  for (guint run = 1; run < n_runs; run++)
    if (!are_close (candidate->calls[run], candidate->calls[0]))
      return FALSE;
  return TRUE;
}

/* How many candidates have about the same calls as @own. Exactly the same calls add a fraction,
 * which only breaks ties. */
static double
count_votes (const GArray *candidates, const Candidate *own, guint n_runs)
{
  double votes = 0;

  for (guint i = 0; i < candidates->len; i++)
    {
      const double *calls = g_array_index (candidates, Candidate, i).calls;
      gboolean is_close = TRUE, is_same = TRUE;

      for (guint run = 0; run < n_runs; run++)
        {
          is_close &= are_close (calls[run], own->calls[run]);
          is_same &= calls[run] == own->calls[run];
        }
      votes += is_close + is_same / (MOST_CANDIDATES + 1.0);
    }
  return votes;
}

/* The candidate whose calls most others share. One event alone makes no loop. Of two with equal
 * votes, the one with fewer calls is the outer loop. */
static const Candidate *
choose_loop (const GArray *candidates, guint n_runs)
{
  const Candidate *best = NULL;
  double most_votes = 2;

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      double votes = count_votes (candidates, candidate, n_runs);

      if (best != NULL && fabs (votes - most_votes) < 1e-9 ? candidate->calls[0] < best->calls[0]
                                                           : votes > most_votes)
        {
          best = candidate;
          most_votes = votes;
        }
    }
  return best;
}

/* Whether it is an inner loop of one whose steps stay the same, or is that loop itself. */
static gboolean
has_constant_loop_around (const GArray *candidates, const Candidate *loop, guint n_runs)
{
  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *other = &g_array_index (candidates, Candidate, i);

      if (is_constant (other, n_runs) && other->calls[0] <= loop->calls[0])
        return TRUE;
    }
  return FALSE;
}

double *
assay_count_differing_steps (const AssayMeasuredRuns *measured, const char **label)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  guint n_runs = measured->runs->len;
  const AssayMeasuredRun *first = assay_measured_runs_get (measured, 0), *last = first + n_runs - 1;
  const Candidate *loop;

  g_array_set_clear_func (candidates, clear_candidate);
  for (guint run = 0; run < n_runs && (run == 0 || candidates->len > 0); run++)
    narrow_candidates (candidates, measured, run);
  g_array_sort (candidates, compare_times);
  g_array_set_size (candidates, MIN (candidates->len, MOST_CANDIDATES));
  loop = choose_loop (candidates, n_runs);
  if (loop == NULL || has_constant_loop_around (candidates, loop, n_runs)
      || loop->calls[0] / loop->calls[n_runs - 1]
             >= pow ((double) last->n_threads / first->n_threads, SHARED_OUT))
    return NULL;
  *label = assay_profile_get_event_label (assay_view_get_profile (first->view, NULL), loop->row);
  return g_memdup2 (loop->calls, n_runs * sizeof (double));
}
