#pragma once

#include "assay-metric.h"

/* The threads of a view that its statistics are over. Helpers are among them only if selected. */
typedef struct
{
  /* Thread indexes (guint), in order: of the CPU, and the devices' streams. */
  GArray *cpu, *streams;
  /* A summary has only the first, which is then not the length of a list. */
  guint n_cpu, n_mains, n_devices, n_processes_with_devices;
  /* How many CPU threads work at once, which is fewer where main threads wait for their workers. */
  guint width;
} AssayTeam;

static inline gboolean
assay_view_is_summed (AssayView *view)
{
  return assay_trial_is_summed (assay_view_get_trial (view));
}

static inline gboolean
assay_view_has_unlike_threads (AssayView *view)
{
  return assay_trial_has_unlike_threads (assay_view_get_trial (view));
}

/* Of a trace: how long the thread goes on between its calls. An event loop only rests there. */
double assay_thread_get_untimed (const AssayThread *thread);

/* Whether the event is one of those whose exclusive values add up to the run: the flat timers, or
 * the functions of a sampled trial. */
static inline gboolean
assay_view_has_part (AssayView *view, const AssayEvent *event)
{
  return assay_trial_is_sampled (assay_view_get_trial (view))
             ? !assay_event_is_path (event) && event->function->stated != ASSAY_PURPOSE_IDLE
             : assay_event_is_flat_timer (event);
}

/* The view has to have a profile. */
AssayTeam assay_view_get_team (AssayView *view);
void assay_team_clear (AssayTeam *team);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayTeam, assay_team_clear)

/* The end of the threads in @threads, from @first on, that are of one process. */
guint assay_find_process_end (const AssayProfile *profile, const GArray *threads, guint first);

/* The CPU threads; or where only streams are selected, those. */
guint assay_view_count_threads (AssayView *view);
/* The size that a run scales with: the same, but only as many as work at once. */
guint assay_view_measure_size (AssayView *view);

/* Whether each CPU thread is a process of its own, so that a sentence can call them ranks. */
gboolean assay_view_has_only_ranks (AssayView *view);

/* The view with just the threads that could run @event: the CPU's, or the devices'. For -1, those
 * that are counted. */
AssayView *assay_view_of_peers (AssayView *view, int event);

/* Whether all that it has is one sum, which may be of any number of threads, as a pprof file has.
 */
gboolean assay_view_merges_threads (AssayView *view);

/* "4 ranks × 8 threads, 4 GPUs" */
char *assay_view_describe_size (AssayView *view);

/* What a thread's time is measured with. */
typedef struct
{
  const AssayProfile *profile;
  const AssayMetric *metric;
  /* -1 for none. */
  int main_event;
  /* Whether the metric is the clock of a trace, which also runs between calls. */
  gboolean is_trace_clock;
} AssayStopwatch;

AssayStopwatch assay_stopwatch_new (AssayView *view, const AssayMetric *metric);

/* How long a thread ran; NaN where a value behind that is not finite. */
double assay_stopwatch_time_thread (const AssayStopwatch *stopwatch, guint thread);

/* That of all the view's threads together. */
double assay_view_sum_threads (AssayView *view, const AssayMetric *metric);

/* The one time of a run: a trace's length, or a profile's longest thread. With threads selected,
 * it is the longest of those. @metric has to add up. */
double assay_view_measure_run_time (AssayView *view, const AssayMetric *metric);

/* The flat event with the largest inclusive time on any one CPU thread; -1 if there is none. */
int assay_profile_find_main_event (const AssayProfile *profile);

/* Of the selected time, where assay_trial_has_length(); else 0. */
double assay_view_get_length (AssayView *view);
