#include "assay-phases.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-phase-prefix.h"
#include "assay-spread.h"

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
find_phases_above (AssayPhases *phases, const AssayProfile *profile, guint event)
{
  guint32 stack = assay_profile_event (profile, event)->stack;
  const AssayFunction *caller = NULL;

  while ((stack = assay_profile_stack (profile, stack)->parent) != 0)
    {
      int phase;

      caller = assay_profile_frame (profile, stack)->function;
      phase = caller->event != ASSAY_NO_INDEX ? phases->phase_of[caller->event] : -1;
      if (phase >= 0 && g_slist_find (phases->above[event], GINT_TO_POINTER (phase)) == NULL)
        phases->above[event] = g_slist_prepend (phases->above[event], GINT_TO_POINTER (phase));
    }
  return caller;
}

static void
find_mpi_inside (AssayPhases *phases, const AssayProfile *profile)
{
  g_autofree gboolean *is_callee = g_new0 (gboolean, profile->functions->len);
  gboolean has_mpi = FALSE, has_mpi_paths = FALSE;

  for (guint event = 0; event < profile->events->len; event++)
    is_callee[identify (profile, assay_profile_event (profile, event)->function)] |=
        assay_event_is_path (assay_profile_event (profile, event));
  for (guint event = 0; event < profile->events->len; event++)
    {
      const AssayEvent *path = assay_profile_event (profile, event);
      const AssayFunction *start;

      has_mpi |= assay_event_is_mpi (path);
      if (!assay_event_is_mpi (path) || !assay_event_is_path (path))
        continue;
      has_mpi_paths = TRUE;
      start = find_phases_above (phases, profile, event);
      /* The frames that were cut off such a path may have had a phase among them. */
      phases->misses_mpi |= phases->above[event] == NULL && is_callee[identify (profile, start)];
    }
  phases->misses_mpi |= has_mpi && !has_mpi_paths;
}

AssayPhases *
assay_phases_new (AssayView *view, const char *prefix, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, error);
  g_autoptr (AssayPhases) phases = NULL;

  if (profile == NULL)
    return NULL;
  phases = g_new0 (AssayPhases, 1);
  phases->events = g_array_new (FALSE, FALSE, sizeof (guint));
  phases->prefix = prefix != NULL ? g_strdup (prefix) : assay_profile_find_phase_prefix (profile);
  if (phases->prefix == NULL)
    {
      assay_fail (
          error, ASSAY_ERROR_MISSING,
          _ ("%s has no numbered timers or phases. To record them, put the body of the main "
             "loop in a dynamic timer or phase of TAU, such as TAU_DYNAMIC_PHASE"),
          assay_view_get_name (view));
      return NULL;
    }
  for (guint event = 0; event < profile->events->len; event++)
    if (assay_event_is_phase (assay_profile_event (profile, event), phases->prefix))
      g_array_append_val (phases->events, event);
  if (phases->events->len == 0)
    {
      assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no timer with “%s” in its name"),
                  assay_view_get_name (view), phases->prefix);
      return NULL;
    }

  g_array_sort_with_data (phases->events, compare_naturally, (gpointer) profile);
  phases->n_events = profile->events->len;
  phases->above = g_new0 (GSList *, phases->n_events);
  phases->phase_of = g_new (int, phases->n_events);
  for (guint event = 0; event < phases->n_events; event++)
    phases->phase_of[event] = -1;
  for (guint i = 0; i < phases->events->len; i++)
    phases->phase_of[g_array_index (phases->events, guint, i)] = (int) i;
  find_mpi_inside (phases, profile);
  return g_steal_pointer (&phases);
}

void
assay_phases_free (AssayPhases *phases)
{
  for (guint event = 0; event < phases->n_events; event++)
    g_slist_free (phases->above[event]);
  g_free (phases->above);
  g_free (phases->phase_of);
  g_array_unref (phases->events);
  g_free (phases->prefix);
  g_free (phases);
}

typedef struct
{
  AssaySpread computation, inclusive;
  /* On the thread that is being added. */
  double current;
  gboolean is_met;
} Sums;

/* @met lists the phases that the thread has a part in, which may be few of many. */
static void
add_to_phase (Sums *sums, GPtrArray *met, double amount)
{
  if (!sums->is_met)
    g_ptr_array_add (met, sums);
  sums->is_met = TRUE;
  sums->current += amount;
}

static void
add_thread (const AssayPhases *phases, const AssayWorkload *workload, guint thread, Sums *sums)
{
  const AssayProfile *profile = assay_view_get_profile (workload->view, NULL);
  AssayRange cells = assay_profile_thread (profile, thread)->cells;
  g_autoptr (GPtrArray) met = g_ptr_array_new ();

  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      int phase = phases->phase_of[profile->cell_event[cell]];

      if (phase >= 0 && profile->calls[cell] > 0)
        {
          double inclusive = assay_metric_evaluate_cell (workload->metric, cell, TRUE);

          add_to_phase (&sums[phase], met, inclusive);
          assay_spread_add (&sums[phase].inclusive, inclusive, 1);
        }
      for (const GSList *link = phases->above[profile->cell_event[cell]]; link != NULL;
           link = link->next)
        add_to_phase (&sums[GPOINTER_TO_UINT (link->data)], met,
                      -assay_metric_evaluate_cell (workload->metric, cell, FALSE));
    }
  for (guint i = 0; i < met->len; i++)
    {
      Sums *of_phase = met->pdata[i];

      assay_spread_add (&of_phase->computation, of_phase->current, 1);
      of_phase->current = 0;
      of_phase->is_met = FALSE;
    }
}

AssayBalance *
assay_phases_get_balances (const AssayPhases *phases, const AssayWorkload *workload,
                           const GArray *threads)
{
  guint n = phases->events->len;
  g_autofree Sums *sums = g_new0 (Sums, n);
  AssayBalance *balances = g_new0 (AssayBalance, n + 1), *average = &balances[n];

  for (guint i = 0; i < threads->len; i++)
    add_thread (phases, workload, g_array_index (threads, guint, i), sums);
  for (guint phase = 0; phase < n; phase++)
    {
      AssaySpread *spread = &sums[phase].computation;
      AssayBalance *balance = &balances[phase];

      if (spread->count < threads->len)
        assay_spread_add (spread, 0, threads->len - spread->count);
      *balance =
          (AssayBalance){ threads->len, sums[phase].inclusive.mean,      spread->mean, spread->max,
                          spread->min,  assay_spread_get_stddev (spread) };
      average->inclusive += balance->inclusive / n;
      average->mean += balance->mean / n;
      average->max += balance->max / n;
      average->min += balance->min / n;
      average->stddev += balance->stddev * balance->stddev / n;
    }
  average->n_threads = threads->len;
  average->stddev = sqrt (average->stddev);
  return balances;
}

const char *
assay_phases_advise (const AssayPhases *phases)
{
  return phases->misses_mpi ? _ (
             "The call paths do not show all the MPI time inside the phases, so some of it may "
             "count as computation. Record with TAU_CALLPATH=1 and a high TAU_CALLPATH_DEPTH.")
                            : NULL;
}
