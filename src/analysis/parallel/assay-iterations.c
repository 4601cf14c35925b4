#include "assay-iterations.h"

#include <glib/gi18n-lib.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-iteration-names.h"

static int
compare_naturally (gconstpointer a, gconstpointer b, gpointer profile)
{
  return strverscmp (assay_profile_get_event_name (profile, *(const guint *) a),
                     assay_profile_get_event_name (profile, *(const guint *) b));
}

/* A function that is only named in paths stands for itself. */
static guint
identify (const AssayProfile *profile, const AssayFunction *function)
{
  return function->event != ASSAY_NO_INDEX
             ? assay_profile_event (profile, function->event)->function->index
             : function->index;
}

/* Returns the first frame of the path. */
static const AssayFunction *
find_iterations_above (AssayIterations *iterations, const AssayProfile *profile, guint event)
{
  guint32 stack = assay_profile_event (profile, event)->stack;
  const AssayFunction *caller = NULL;

  while ((stack = assay_profile_stack (profile, stack)->parent) != 0)
    {
      int iteration;

      caller = assay_profile_frame (profile, stack)->function;
      iteration = caller->event != ASSAY_NO_INDEX ? iterations->iteration_of[caller->event] : -1;
      if (iteration >= 0
          && g_slist_find (iterations->above[event], GINT_TO_POINTER (iteration)) == NULL)
        iterations->above[event] =
            g_slist_prepend (iterations->above[event], GINT_TO_POINTER (iteration));
    }
  return caller;
}

static void
find_mpi_inside (AssayIterations *iterations, const AssayProfile *profile)
{
  g_autofree gboolean *is_callee = g_new0 (gboolean, profile->functions->len);
  gboolean has_mpi = FALSE, has_mpi_paths = FALSE;

  for (guint event = 0; event < profile->events->len; event++)
    is_callee[identify (profile, assay_profile_event (profile, event)->function)] |=
        assay_event_is_path (assay_profile_event (profile, event));
  for (guint event = 0; event < profile->events->len && !assay_is_cancelled (); event++)
    {
      const AssayEvent *path = assay_profile_event (profile, event);
      const AssayFunction *start;

      has_mpi |= assay_event_is_mpi (path) && path->function->kind == ASSAY_EVENT_TIMER;
      if (assay_activity_is_computation (path->function->activity)
          || path->function->kind != ASSAY_EVENT_TIMER || !assay_event_is_path (path))
        continue;
      has_mpi_paths |= assay_event_is_mpi (path);
      start = find_iterations_above (iterations, profile, event);
      /* The frames that were cut off such a path may have had an iteration among them. */
      iterations->misses_mpi |= assay_event_is_mpi (path) && iterations->above[event] == NULL
                                && is_callee[identify (profile, start)];
    }
  iterations->misses_mpi |= has_mpi && !has_mpi_paths;
}

AssayIterations *
assay_iterations_new (AssayView *view, const char *prefix, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, error);
  g_autoptr (AssayIterations) iterations = NULL;

  if (profile == NULL)
    return NULL;
  iterations = g_new0 (AssayIterations, 1);
  iterations->events = g_array_new (FALSE, FALSE, sizeof (guint));
  iterations->prefix =
      prefix != NULL ? g_strdup (prefix) : assay_profile_find_iteration_prefix (profile);
  if (iterations->prefix == NULL)
    {
      assay_fail (
          error, ASSAY_ERROR_MISSING,
          _ ("%s has no numbered timers or phases. To record them, put the body of the main "
             "loop in a dynamic timer or phase of TAU, such as TAU_DYNAMIC_PHASE"),
          assay_view_get_name (view));
      return NULL;
    }
  for (guint event = 0; event < profile->events->len; event++)
    if (assay_event_is_iteration (assay_profile_event (profile, event), iterations->prefix))
      g_array_append_val (iterations->events, event);
  if (iterations->events->len == 0)
    {
      assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no timer with “%s” in its name"),
                  assay_view_get_name (view), iterations->prefix);
      return NULL;
    }

  g_array_sort_with_data (iterations->events, compare_naturally, (gpointer) profile);
  iterations->n_events = profile->events->len;
  iterations->above = g_new0 (GSList *, iterations->n_events);
  iterations->iteration_of = g_new (int, iterations->n_events);
  for (guint event = 0; event < iterations->n_events; event++)
    iterations->iteration_of[event] = -1;
  for (guint i = 0; i < iterations->events->len; i++)
    iterations->iteration_of[g_array_index (iterations->events, guint, i)] = (int) i;
  find_mpi_inside (iterations, profile);
  return g_steal_pointer (&iterations);
}

void
assay_iterations_free (AssayIterations *iterations)
{
  for (guint event = 0; event < iterations->n_events; event++)
    g_slist_free (iterations->above[event]);
  g_free (iterations->above);
  g_free (iterations->iteration_of);
  g_array_unref (iterations->events);
  g_free (iterations->prefix);
  g_free (iterations);
}

typedef struct
{
  AssaySpread computation, inclusive;
  /* On the thread that is being added. */
  double current;
  gboolean is_met;
} Sums;

/* @met lists the iterations that the thread has a part in, which may be few of many. */
static void
add_to_iteration (Sums *sums, GPtrArray *met, double amount)
{
  if (!sums->is_met)
    g_ptr_array_add (met, sums);
  sums->is_met = TRUE;
  sums->current += amount;
}

/* Returns whether the thread counts, which a worker does only if it takes part in any. */
static gboolean
add_thread (const AssayIterations *iterations, const AssayWorkload *workload, guint thread,
            Sums *sums)
{
  const AssayProfile *profile = workload->profile;
  AssayRange cells = assay_profile_thread (profile, thread)->cells;
  g_autoptr (GPtrArray) met = g_ptr_array_new ();

  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      int iteration = iterations->iteration_of[profile->cell_event[cell]];

      if (iteration >= 0 && profile->calls[cell] > 0)
        {
          double inclusive = assay_metric_evaluate_cell (workload->metric, cell, TRUE);

          add_to_iteration (&sums[iteration], met, inclusive);
          assay_spread_add (&sums[iteration].inclusive, inclusive, 1);
        }
      for (const GSList *link = iterations->above[profile->cell_event[cell]]; link != NULL;
           link = link->next)
        add_to_iteration (&sums[GPOINTER_TO_UINT (link->data)], met,
                          -assay_metric_evaluate_cell (workload->metric, cell, FALSE));
    }
  for (guint i = 0; i < met->len; i++)
    {
      Sums *of_iteration = met->pdata[i];

      assay_spread_add (&of_iteration->computation, of_iteration->current, 1);
      of_iteration->current = 0;
      of_iteration->is_met = FALSE;
    }
  return met->len > 0 || assay_profile_thread (profile, thread)->role != ASSAY_THREAD_WORKER;
}

AssayBalance *
assay_iterations_get_balances (const AssayIterations *iterations, const AssayWorkload *workload,
                               const GArray *threads)
{
  guint n = iterations->events->len, n_threads = 0;
  g_autofree Sums *sums = g_new0 (Sums, n);
  AssayBalance *balances = g_new0 (AssayBalance, n + 1), *average = &balances[n];

  for (guint i = 0; i < threads->len && !assay_is_cancelled (); i++)
    n_threads += add_thread (iterations, workload, g_array_index (threads, guint, i), sums);
  for (guint iteration = 0; iteration < n; iteration++)
    {
      AssaySpread *spread = &sums[iteration].computation;
      AssayBalance *balance = &balances[iteration];

      if (spread->count < n_threads)
        assay_spread_add (spread, 0, n_threads - spread->count);
      *balance =
          (AssayBalance){ n_threads,   sums[iteration].inclusive.mean,  spread->mean, spread->max,
                          spread->min, assay_spread_get_stddev (spread) };
      average->inclusive += balance->inclusive / n;
      average->mean += balance->mean / n;
      average->max += balance->max / n;
      average->min += balance->min / n;
      average->stddev += balance->stddev * balance->stddev / n;
    }
  average->n_threads = n_threads;
  average->stddev = sqrt (average->stddev);
  return balances;
}

const char *
assay_iterations_advise (const AssayIterations *iterations)
{
  return iterations->misses_mpi ? _ (
             "The call paths do not show all the MPI time inside the phases, so some of it may "
             "count as computation. Record with TAU_CALLPATH=1 and a high TAU_CALLPATH_DEPTH.")
                                : NULL;
}
