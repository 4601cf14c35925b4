#include "assay-workload.h"

#include <glib/gi18n-lib.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-memory.h"
#include "assay-parallel.h"
#include "assay-per-thread.h"
#include "assay-recall.h"
#include "assay-text.h"
#include "assay-wording.h"

#define THREADS_AT_ONCE 1024

static const AssayEfficiencies no_efficiencies = { NAN, NAN, NAN };

/* All that takes a pass over the cells. */
typedef struct
{
  /* Atomic while the threads are measured. */
  guint calls_mpi, has_waits, has_negative;
  AssayThreadTime times[];
} Measured;

typedef struct
{
  const AssayTeam *team;
  Measured *measured;
  AssayStopwatch stopwatch;
  /* By stack, where there are samples: see assay_profile_classify_stacks(). */
  AssayActivity *sampled;
  const AssayFunction **contexts;
} Measure;

static AssayActivity
get_activity (const AssayThread *thread, const AssayFunction *timer)
{
  return assay_thread_idles_in (thread, timer) ? ASSAY_ACTIVITY_IDLE : timer->activity;
}

/* Samples show what a timer of work hides, such as the waits inside an OpenMP library. Those that
 * no timer is around go to @alone, and count only where the thread has no timers. */
static void
add_samples (const Measure *self, const AssayThread *thread, const AssayEvent *event, double value,
             double *within, double *alone)
{
  const AssayFunction *context = self->contexts[event->stack];
  AssayActivity own = assay_purpose_get_activity (event->function->purpose);

  if (context != NULL && get_activity (thread, context) == ASSAY_ACTIVITY_WORK)
    within[self->sampled[event->stack]] += value;
  if (context != NULL)
    return;
  alone[own] += assay_event_is_path (event) ? -value : value;
  if (assay_event_is_path (event))
    alone[self->sampled[event->stack]] += value;
}

static void
count_samples (AssayThreadTime *time, const double *sampled)
{
  double left = assay_thread_time_get_computation (time) - time->in[ASSAY_ACTIVITY_IO];

  for (AssayActivity activity = 1; activity < ASSAY_N_ACTIVITIES; activity++)
    {
      double amount = fmax (fmin (sampled[activity], left), 0);

      time->in[activity] += amount;
      left -= amount;
    }
}

static gboolean
is_called_by_setup (const AssayProfile *profile, guint32 stack)
{
  while ((stack = assay_profile_stack (profile, stack)->parent) != 0)
    if (assay_profile_frame (profile, stack)->function->purpose == ASSAY_PURPOSE_MPI_SETUP)
      return TRUE;
  return FALSE;
}

/* Inclusive, since these call other MPI routines. What a wrapper such as MPI_Init passes on to
 * PMPI_Init counts once. */
static double
measure_setup (const Measure *self, const AssayEvent *event, gsize cell)
{
  const AssayProfile *profile = self->stopwatch.profile;
  double time = assay_metric_evaluate_cell (self->stopwatch.metric, cell, TRUE);

  if (!assay_event_is_path (event))
    return time;
  return profile->has_all_paths && is_called_by_setup (profile, event->stack) ? -time : 0;
}

static AssayThreadTime
measure_thread (const Measure *self, guint index, gboolean *calls_mpi)
{
  const AssayProfile *profile = self->stopwatch.profile;
  const AssayMetric *metric = self->stopwatch.metric;
  const AssayThread *thread = assay_profile_thread (profile, index);
  AssayThreadTime time = { assay_stopwatch_time_thread (&self->stopwatch, index), .main = NAN };
  double within[ASSAY_N_ACTIVITIES] = { 0 }, alone[ASSAY_N_ACTIVITIES] = { 0 };
  /* Of timers, and of samples. */
  double setups[2] = { 0 };
  gboolean has_timers = FALSE;

  for (gsize cell = thread->cells.first; cell < thread->cells.first + thread->cells.count; cell++)
    {
      const AssayEvent *event = assay_profile_event (profile, profile->cell_event[cell]);

      if ((int) profile->cell_event[cell] == self->stopwatch.main_event && profile->calls[cell] > 0)
        time.main = time.total;
      if (self->contexts != NULL && event->function->kind == ASSAY_EVENT_SAMPLE)
        add_samples (self, thread, event, assay_metric_evaluate_cell (metric, cell, FALSE), within,
                     alone);
      if (event->function->purpose == ASSAY_PURPOSE_MPI_SETUP
          && event->function->kind != ASSAY_EVENT_SAMPLE_ROLLUP)
        setups[event->function->kind] += measure_setup (self, event, cell);
      if (!assay_event_is_flat_timer (event))
        continue;
      has_timers = TRUE;
      if (get_activity (thread, event->function) == ASSAY_ACTIVITY_WORK)
        continue;
      time.in[get_activity (thread, event->function)] +=
          assay_metric_evaluate_cell (metric, cell, FALSE);
      *calls_mpi |= assay_event_is_mpi (event) && profile->calls[cell] > 0;
      if (event->function->purpose == ASSAY_PURPOSE_JOIN)
        time.joining += assay_metric_evaluate_cell (metric, cell, FALSE);
    }
  count_samples (&time, has_timers ? within : alone);
  *calls_mpi |= time.in[ASSAY_ACTIVITY_MPI] > 0;
  time.setup = fmin (setups[has_timers ? ASSAY_EVENT_TIMER : ASSAY_EVENT_SAMPLE],
                     time.in[ASSAY_ACTIVITY_MPI]);
  time.in[ASSAY_ACTIVITY_WORK] = assay_thread_time_get_computation (&time)
                                 - time.in[ASSAY_ACTIVITY_IO] - time.in[ASSAY_ACTIVITY_MEASUREMENT];
  if (isfinite (time.in[ASSAY_ACTIVITY_WORK]))
    return time;
  return (AssayThreadTime){ NAN, { NAN, NAN, NAN, NAN, NAN, NAN }, .main = NAN };
}

/* The rank that the others wait for may make no MPI call in a range. */
static gboolean
has_mpi_elsewhere (AssayView *view, const AssayProfile *profile)
{
  double from, to;

  for (guint i = 0; assay_view_get_selected_time (view, &from, &to) && i < profile->events->len;
       i++)
    if (assay_event_is_mpi (assay_profile_event (profile, i)))
      return TRUE;
  return FALSE;
}

static gboolean
measure_batch (gsize batch, gpointer data)
{
  const Measure *self = data;
  const GArray *cpu = self->team->cpu, *streams = self->team->streams;
  gsize end = MIN ((batch + 1) * THREADS_AT_ONCE, cpu->len + streams->len);
  gboolean calls_mpi = FALSE, has_waits = FALSE, has_negative = FALSE;

  for (gsize i = batch * THREADS_AT_ONCE; i < end && !assay_is_cancelled (); i++)
    {
      guint index = i < cpu->len ? g_array_index (cpu, guint, i)
                                 : g_array_index (streams, guint, i - cpu->len);
      AssayThreadTime *time = &self->measured->times[index];

      *time = measure_thread (self, index, &calls_mpi);
      has_waits |=
          i < cpu->len && time->in[ASSAY_ACTIVITY_SYNC] + time->in[ASSAY_ACTIVITY_IDLE] > 0;
      has_negative |= assay_metric_is_negative (
          self->stopwatch.metric,
          fmin (assay_thread_time_get_computation (time), time->in[ASSAY_ACTIVITY_MPI]),
          time->total);
    }
  g_atomic_int_or (&self->measured->calls_mpi, calls_mpi);
  g_atomic_int_or (&self->measured->has_waits, has_waits);
  g_atomic_int_or (&self->measured->has_negative, has_negative);
  return !assay_is_cancelled ();
}

static GBytes *
measure_threads (AssayView *view, gpointer data, GError **error)
{
  const AssayWorkload *workload = data;
  const AssayProfile *profile = workload->profile;
  Measure self = { &workload->team, NULL, assay_stopwatch_new (view, workload->metric) };
  gsize size = sizeof (Measured) + profile->threads->len * sizeof (AssayThreadTime);

  if (!assay_try_resize (&self.measured, size, 1, error))
    return NULL;
  *self.measured = (Measured){ .calls_mpi = has_mpi_elsewhere (view, profile) };
  if (assay_profile_has_samples (profile))
    self.sampled = assay_profile_classify_stacks (profile, &self.contexts);
  assay_run_in_parallel ((self.team->cpu->len + self.team->streams->len) / THREADS_AT_ONCE + 1, 0,
                         measure_batch, &self);
  g_free (self.sampled);
  g_free (self.contexts);
  return g_bytes_new_take (self.measured, size);
}

AssayWorkload *
assay_workload_new (AssayView *view, const char *metric, GError **error)
{
  g_autoptr (AssayWorkload) workload = g_atomic_rc_box_new0 (AssayWorkload);
  const Measured *measured;

  workload->view = g_object_ref (view);
  if (!assay_view_check_threads (view, error))
    return NULL;
  workload->profile = assay_view_get_profile (view, NULL);
  workload->team = assay_view_get_team (view);
  workload->threads = workload->team.cpu->len > 0 ? workload->team.cpu : workload->team.streams;
  workload->metric = assay_metric_find_additive (view, metric, error);
  if (workload->metric == NULL)
    return NULL;
  if (workload->threads->len == 0)
    {
      assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no thread that runs the program"),
                  assay_view_get_name (view));
      return NULL;
    }
  workload->measured =
      assay_view_recall (view, "workload", workload->metric, measure_threads, workload, error);
  if (workload->measured == NULL)
    return NULL;
  measured = g_bytes_get_data (workload->measured, NULL);
  workload->times = measured->times;
  workload->n_ranks =
      measured->calls_mpi && !assay_view_is_summed (view) ? workload->team.n_mains : 0;
  workload->has_waits = measured->has_waits || measured->calls_mpi;
  workload->has_negative = measured->has_negative != 0;
  workload->run_time = assay_view_measure_run_time (view, workload->metric);
  return assay_check_cancelled (error) ? g_steal_pointer (&workload) : NULL;
}

static void
clear_workload (AssayWorkload *workload)
{
  g_object_unref (workload->view);
  g_clear_pointer (&workload->metric, assay_metric_free);
  assay_team_clear (&workload->team);
  g_bytes_unref (workload->measured);
}

ASSAY_DEFINE_SHARED (AssayWorkload, assay_workload, clear_workload)

static double
get_computation (const AssayWorkload *workload, const GArray *threads, guint nth)
{
  return assay_thread_time_get_computation (&workload->times[g_array_index (threads, guint, nth)]);
}

/* A main thread that only waits while its workers run takes no core of its own. What it computes
 * before and after them is added to the busiest, as that of OpenMP's first thread is. */
static void
add_stand_ins (AssaySpread *spread, const AssayWorkload *workload, guint first, guint end,
               guint n_stand_ins)
{
  const GArray *threads = workload->threads;
  guint busiest = first + 1;
  double sum = 0, serial = get_computation (workload, threads, first);

  for (guint i = first + 1; i < end; i++)
    {
      sum += get_computation (workload, threads, i);
      if (get_computation (workload, threads, i) > get_computation (workload, threads, busiest))
        busiest = i;
    }
  for (guint i = first + 1; i <= first + n_stand_ins; i++)
    assay_spread_add (spread,
                      n_stand_ins < end - first - 1
                          ? sum / n_stand_ins + (i == first + 1 ? serial : 0)
                          : get_computation (workload, threads, i) + (i == busiest ? serial : 0),
                      1);
}

static AssaySpread
spread_computation (const AssayWorkload *workload, const GArray *threads)
{
  gboolean has_stand_ins =
      threads->len == workload->team.n_cpu && workload->team.width < workload->team.n_cpu;
  AssaySpread spread = { 0 };

  for (guint i = 0, end; i < threads->len; i = end)
    {
      guint n_stand_ins = has_stand_ins ? assay_profile_thread (workload->profile,
                                                                g_array_index (threads, guint, i))
                                              ->n_stand_ins
                                        : 0;

      end = n_stand_ins > 0 ? assay_find_process_end (workload->profile, threads, i) : i + 1;
      if (n_stand_ins > 0)
        add_stand_ins (&spread, workload, i, end, n_stand_ins);
      else
        assay_spread_add (&spread, get_computation (workload, threads, i), 1);
    }
  return spread;
}

AssayBalance
assay_workload_get_balance (const AssayWorkload *workload, const GArray *threads)
{
  AssaySpread computation = spread_computation (workload, threads), main = { 0 }, total = { 0 };

  for (guint i = 0; i < threads->len; i++)
    {
      const AssayThreadTime *time = &workload->times[g_array_index (threads, guint, i)];

      assay_spread_add (&total, time->total, 1);
      if (!isnan (time->main))
        assay_spread_add (&main, time->main, 1);
    }
  if (isnan (computation.mean))
    return (AssayBalance){ threads->len, NAN, NAN, NAN, NAN, NAN };
  return (AssayBalance){ threads->len,     main.count > 0 ? main.mean : total.mean,
                         computation.mean, computation.max,
                         computation.min,  assay_spread_get_stddev (&computation) };
}

static gboolean
is_main (const AssayWorkload *workload, guint thread)
{
  return assay_profile_thread (workload->profile, thread)->role == ASSAY_THREAD_MAIN;
}

/* A rank's workers last through its start-up too, and so cannot tell the time without it. */
static double
measure_without_setup (const AssayWorkload *workload)
{
  double longest = 0;

  for (guint i = 0; i < workload->threads->len; i++)
    {
      guint thread = g_array_index (workload->threads, guint, i);
      const AssayThreadTime *time = &workload->times[thread];

      longest =
          fmax (longest, is_main (workload, thread) ? time->total - time->setup
                                                    : assay_thread_time_get_computation (time));
    }
  return longest;
}

static AssayEfficiencies
rate (const AssayWorkload *workload, gboolean without_setup, gboolean is_of_ranks)
{
  double whole = without_setup && workload->n_ranks > 0 ? measure_without_setup (workload)
                                                        : workload->run_time;
  AssaySpread useful =
      is_of_ranks ? (AssaySpread){ 0 } : spread_computation (workload, workload->threads);
  double balance, communication;

  for (guint i = 0; i < workload->threads->len; i++)
    {
      guint thread = g_array_index (workload->threads, guint, i);
      const AssayThreadTime *time = &workload->times[thread];

      if (is_of_ranks && is_main (workload, thread))
        assay_spread_add (&useful, time->total - time->in[ASSAY_ACTIVITY_MPI], 1);
    }
  if (isnan (useful.mean) || useful.max == 0 || workload->has_negative
      || assay_view_has_unlike_threads (workload->view))
    return no_efficiencies;
  balance = useful.max > 0 ? useful.mean / useful.max : NAN;
  communication = workload->has_waits && whole > 0 && !assay_workload_is_plain_sum (workload)
                      ? useful.max / whole
                      : NAN;
  return (AssayEfficiencies){ balance, communication, balance * communication };
}

AssayEfficiencies
assay_workload_get_efficiencies (const AssayWorkload *workload, gboolean without_setup)
{
  return rate (workload, without_setup, FALSE);
}

void
assay_workload_split_efficiencies (const AssayWorkload *workload, gboolean without_setup,
                                   AssayEfficiencies *of_ranks, AssayEfficiencies *of_threads)
{
  AssayEfficiencies whole = rate (workload, without_setup, FALSE);

  *of_ranks =
      assay_workload_is_hybrid (workload) ? rate (workload, without_setup, TRUE) : no_efficiencies;
  *of_threads = (AssayEfficiencies){ whole.load_balance / of_ranks->load_balance,
                                     whole.communication / of_ranks->communication,
                                     whole.parallel / of_ranks->parallel };
}

double
assay_workload_measure_devices (const AssayWorkload *workload)
{
  const GArray *streams = workload->team.streams;
  g_autofree double *busy = g_new0 (double, workload->profile->n_devices + 1);
  double sum = 0;

  for (guint i = 0; i < streams->len; i++)
    {
      guint stream = g_array_index (streams, guint, i);

      busy[assay_profile_thread (workload->profile, stream)->device] +=
          assay_thread_time_get_computation (&workload->times[stream]);
    }
  /* The streams of one device can run at the same time. */
  for (guint i = 0; i < workload->profile->n_devices; i++)
    sum += workload->metric->program->unit == ASSAY_UNIT_MICROSECONDS
               ? MIN (busy[i], workload->run_time)
               : busy[i];
  return streams->len > 0 ? sum / workload->team.n_devices : NAN;
}

char *
assay_workload_count (const AssayWorkload *workload, const GArray *threads)
{
  guint n = threads->len, of_role[ASSAY_THREAD_HELPER + 1] = { 0 };

  for (guint i = 0; i < n; i++)
    of_role[assay_profile_thread (workload->profile, g_array_index (threads, guint, i))->role]++;
  if (of_role[ASSAY_THREAD_MAIN] == n && (workload->n_ranks > 0 || workload->team.n_mains > 1)
      && !assay_view_is_summed (workload->view))
    return assay_format_threads (n, TRUE);
  if (of_role[ASSAY_THREAD_WORKER] == n)
    return assay_text_format (assay_ngettext ("%'u worker", "%'u workers", n), n);
  if (of_role[ASSAY_THREAD_DEVICE] == n)
    return assay_text_format (assay_ngettext ("%'u GPU stream", "%'u GPU streams", n), n);
  return assay_format_threads (n, FALSE);
}

const char *
assay_workload_advise (const AssayWorkload *workload)
{
  if (workload->has_negative)
    return _ (
        "This metric is below 0 on some threads, so it gives no balance and no efficiencies.");
  if (assay_view_merges_threads (workload->view))
    return _ ("This profile does not tell its threads apart.");
  if (workload->threads->len == 1 && workload->team.streams->len == 0
      && !assay_view_has_thread_selection (workload->view))
    return _ ("This run has one thread. A balance and groups take several.");
  if (assay_view_has_unlike_threads (workload->view))
    return _ ("The threads of this trace each have a task of their own, so they have no balance "
              "and no efficiencies.");
  if (assay_view_is_summed (workload->view))
    return _ (
        "These are all threads of the run, which need not share one job. Select those that do.");
  if (workload->has_waits && spread_computation (workload, workload->threads).max == 0)
    return _ ("No computation was recorded, so there is no balance and there are no efficiencies.");
  if (!workload->has_waits && workload->team.n_cpu > 0)
    return _ ("No waiting was recorded, so any that there was counts as computation. Record the "
              "calls of MPI, OpenMP or POSIX threads too, to get the other efficiencies.");
  return NULL;
}
