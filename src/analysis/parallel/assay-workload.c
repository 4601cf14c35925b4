#include "assay-workload.h"

#include <glib/gi18n-lib.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-memory.h"
#include "assay-per-thread.h"
#include "assay-statistics.h"
#include "assay-text.h"

AssayTimeUse
assay_event_get_time_use (const AssayEvent *event)
{
  if (assay_event_is_path (event))
    return ASSAY_TIME_OF_PATH;
  if (!assay_event_is_mpi (event))
    return ASSAY_TIME_OUTSIDE_MPI;
  return g_str_has_prefix (event->function->name, "MPI_Init")
                 || g_str_has_prefix (event->function->name, "MPI_Finalize")
             ? ASSAY_TIME_IN_SETUP
             : ASSAY_TIME_IN_MPI;
}

static AssayThreadTime
measure_thread (const AssayProfile *profile, AssayRange cells, const AssayMetric *metric,
                const guint8 *uses, int main_event)
{
  AssayThreadTime time = { .main = NAN };
  gboolean is_finite = TRUE;
  double in_calls = 0, lowest = 0;

  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      AssayTimeUse use = uses[profile->cell_event[cell]];
      double inclusive;

      if (use == ASSAY_TIME_OF_PATH)
        continue;
      inclusive = assay_metric_evaluate_cell (metric, cell, TRUE);
      time.total = fmax (time.total, inclusive);
      lowest = MIN (lowest, inclusive);
      is_finite &= isfinite (inclusive) || (int) profile->cell_event[cell] != main_event;
      if (profile->is_from_stacks)
        in_calls += assay_metric_evaluate_cell (metric, cell, FALSE);
      if ((int) profile->cell_event[cell] == main_event && profile->calls[cell] > 0)
        time.main = inclusive;
      if (use >= ASSAY_TIME_IN_MPI)
        {
          time.mpi += assay_metric_evaluate_cell (metric, cell, FALSE);
          time.calls_mpi |= profile->calls[cell] > 0;
        }
      /* Inclusive, since these call other MPI routines. */
      if (use == ASSAY_TIME_IN_SETUP)
        time.setup += inclusive;
    }
  /* No one call need span such a thread. Nor is the outermost call the largest, once values fall.
   */
  if (profile->is_from_stacks)
    time.total = in_calls;
  else if (assay_metric_is_negative (metric, lowest, time.total))
    time.total = assay_metric_sum_timers (metric, profile, cells);
  if (!isnan (time.main) && profile->is_from_stacks)
    time.main = in_calls;
  else if (!isnan (time.main))
    time.total = time.main;
  time.setup = fmin (time.setup, time.mpi);
  if (!is_finite || !isfinite (time.total + time.mpi))
    time.total = time.mpi = time.main = NAN;
  return time;
}

AssayWorkload *
assay_workload_new (AssayView *view, const char *metric, GError **error)
{
  g_autoptr (AssayWorkload) workload = g_atomic_rc_box_new0 (AssayWorkload);
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autofree guint8 *uses = NULL;
  gboolean has_mpi = FALSE, is_of_range;
  double from, to;
  int main_event;

  workload->view = g_object_ref (view);
  workload->profile = profile;
  workload->threads = g_array_new (FALSE, FALSE, sizeof (guint));
  if (!assay_view_check_threads (view, error))
    return NULL;
  workload->metric = assay_metric_find_additive (view, metric, error);
  if (workload->metric == NULL
      || !assay_try_resize (&workload->times, profile->threads->len, sizeof (AssayThreadTime),
                            error))
    return NULL;

  main_event = assay_profile_find_main_event (profile);
  uses = g_new (guint8, profile->events->len);
  for (guint event = 0; event < profile->events->len; event++)
    {
      uses[event] = assay_event_get_time_use (assay_profile_event (profile, event));
      has_mpi |= uses[event] >= ASSAY_TIME_IN_MPI;
    }
  is_of_range = assay_view_get_selected_time (view, &from, &to);
  for (guint nth = 0; nth < assay_view_get_n_threads (view) && !assay_is_cancelled (); nth++)
    {
      guint index = assay_view_get_thread (view, nth);
      AssayThreadTime *time = &workload->times[index];

      *time = measure_thread (profile, assay_profile_thread (profile, index)->cells,
                              workload->metric, uses, main_event);
      time->is_recorder =
          profile->is_from_stacks
          && g_strcmp0 (assay_metadata_lookup (assay_profile_thread (profile, index)->metadata,
                                               ASSAY_THREAD_TYPE_KEY),
                        ASSAY_THREAD_TYPE_METRIC)
                 == 0;
      /* The rank that the others wait for may make no MPI call in a range. */
      time->calls_mpi |= is_of_range && has_mpi && !time->is_recorder
                         && assay_profile_thread (profile, index)->id.thread == 0;
      workload->n_ranks += time->calls_mpi;
      workload->has_negative |= assay_metric_is_negative (
          workload->metric, fmin (assay_thread_time_get_computation (time), time->mpi),
          time->total);
      g_array_append_val (workload->threads, index);
    }
  return assay_check_cancelled (error) ? g_steal_pointer (&workload) : NULL;
}

static void
clear_workload (AssayWorkload *workload)
{
  g_object_unref (workload->view);
  g_clear_pointer (&workload->metric, assay_metric_free);
  g_array_unref (workload->threads);
  g_free (workload->times);
}

ASSAY_DEFINE_SHARED (AssayWorkload, assay_workload, clear_workload)

AssayBalance
assay_workload_get_balance (const AssayWorkload *workload, const GArray *threads)
{
  AssaySpread computation = { 0 }, main = { 0 }, total = { 0 };

  for (guint i = 0; i < threads->len; i++)
    {
      const AssayThreadTime *time = &workload->times[g_array_index (threads, guint, i)];

      if (time->is_recorder)
        continue;
      assay_spread_add (&computation, assay_thread_time_get_computation (time), 1);
      assay_spread_add (&total, time->total, 1);
      if (!isnan (time->main))
        assay_spread_add (&main, time->main, 1);
    }
  if (isnan (computation.mean))
    return (AssayBalance){ (guint) total.count, NAN, NAN, NAN, NAN, NAN };
  return (AssayBalance){ (guint) total.count, main.count > 0 ? main.mean : total.mean,
                         computation.mean,    computation.max,
                         computation.min,     assay_spread_get_stddev (&computation) };
}

AssayEfficiencies
assay_workload_get_efficiencies (const AssayWorkload *workload, gboolean without_setup)
{
  AssaySpread useful = { 0 };
  double longest = 0, balance, communication;

  for (guint i = 0; i < workload->threads->len; i++)
    {
      guint thread = g_array_index (workload->threads, guint, i);
      const AssayThreadTime *time = &workload->times[thread];

      if (!assay_workload_has_worker (workload, thread))
        continue;
      assay_spread_add (&useful, assay_thread_time_get_computation (time), 1);
      longest = fmax (longest, time->total - (without_setup ? time->setup : 0));
    }
  if (isnan (useful.mean) || workload->has_negative)
    useful.max = NAN;
  balance = useful.max > 0 ? useful.mean / useful.max : NAN;
  communication = workload->n_ranks > 0 && longest > 0 ? useful.max / longest : NAN;
  return (AssayEfficiencies){ balance, communication, balance * communication };
}

char *
assay_workload_count (const AssayWorkload *workload, guint n_threads)
{
  if (workload->n_ranks == workload->threads->len)
    return g_strdup_printf (assay_ngettext ("%'u rank", "%'u ranks", n_threads), n_threads);
  return g_strdup_printf (assay_ngettext ("%'u thread", "%'u threads", n_threads), n_threads);
}

const char *
assay_workload_advise (const AssayWorkload *workload)
{
  if (workload->has_negative)
    return _ (
        "This metric is below 0 on some threads, so it gives no balance and no efficiencies.");
  if (workload->profile->threads->len == 1)
    return _ ("This run has one thread. Record one with several ranks or threads to see their "
              "balance and groups.");
  if (workload->n_ranks == 0)
    return _ (
        "No MPI calls were recorded, so waiting counts as computation. For an MPI program, "
        "record its MPI calls too, in TAU with tau_exec -T mpi, to get the other efficiencies.");
  if (workload->n_ranks < workload->threads->len)
    return _ (
        "The efficiencies are those of the threads that call MPI. Mean/max is of all threads.");
  return NULL;
}
