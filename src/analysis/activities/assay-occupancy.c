#include "assay-occupancy.h"

#include "assay-time-axis.h"

typedef struct
{
  double time;
  /* What it adds to the number of threads that run, and that could. */
  gint8 running, ready;
} Switch;

static int
compare_switches (gconstpointer a, gconstpointer b)
{
  return (((const Switch *) a)->time > ((const Switch *) b)->time)
         - (((const Switch *) a)->time < ((const Switch *) b)->time);
}

static void
add_switches (GArray *switches, const AssayTrack *track)
{
  for (gsize i = 0; i < track->n_states; i++)
    {
      guint8 before = i > 0 ? track->states[i - 1] : ASSAY_STATE_ENDED, after = track->states[i];
      Switch change = { track->state_times[i],
                        (gint8) ((after == ASSAY_STATE_RUNNING) - (before == ASSAY_STATE_RUNNING)),
                        (gint8) ((after == ASSAY_STATE_READY) - (before == ASSAY_STATE_READY)) };

      g_array_append_val (switches, change);
    }
}

AssayOccupancy
assay_view_measure_occupancy (AssayView *view, double cpu_time)
{
  const AssayTimeline *timeline = assay_trial_get_timeline (assay_view_get_trial (view));
  g_autoptr (GArray) switches = g_array_new (FALSE, FALSE, sizeof (Switch));
  AssayOccupancy occupancy = { 0 };
  int n_running = 0, n_ready = 0;
  double from, to, since;

  assay_view_get_time_range (view, &from, &to);
  occupancy.length = to - from;
  for (guint nth = 0; nth < assay_view_get_n_threads (view); nth++)
    add_switches (switches, assay_timeline_track (timeline, assay_view_get_thread (view, nth)));
  if (switches->len == 0)
    return (AssayOccupancy){ to - from, fmax (to - from - cpu_time, 0), NAN };

  g_array_sort (switches, compare_switches);
  g_array_append_vals (switches, &(Switch){ INFINITY }, 1);
  since = from;
  for (guint i = 0; i < switches->len; i++)
    {
      const Switch *change = &g_array_index (switches, Switch, i);
      double until = CLAMP (change->time, from, to);

      occupancy.still += n_running == 0 ? until - since : 0;
      occupancy.ready += n_running == 0 && n_ready > 0 ? until - since : 0;
      n_running += change->running;
      n_ready += change->ready;
      since = until;
    }
  return occupancy;
}

const AssayFunction *
assay_view_find_top_function (AssayView *view, double from, double to)
{
  const AssayTimeline *timeline = assay_trial_get_timeline (assay_view_get_sampled_trial (view));
  g_autofree double *sums = g_new0 (double, timeline->profile->functions->len);
  const AssayFunction *top = NULL;

  for (guint i = 0; i < timeline->tracks->len; i++)
    {
      const AssayTrack *track = assay_timeline_track (timeline, i);
      const AssayTimeAxis times = { .n_samples = track->n_samples, .edges = track->sample_times };

      for (gsize j = assay_time_axis_count_before (&times, from);
           j < track->n_samples && track->sample_times[j] < to; j++)
        {
          const AssayFunction *function =
              assay_profile_frame (timeline->profile, track->sample_stacks[j])->function;

          if (track->sample_metrics[j] != 0)
            continue;
          sums[function->index] += track->sample_weights[j];
          if (top == NULL || sums[function->index] > sums[top->index])
            top = function;
        }
    }
  return top;
}

double
assay_view_measure_grain (AssayView *view, const AssayMetric *metric, gboolean is_mean)
{
  const AssayTimeline *timeline = assay_trial_get_timeline (assay_view_get_trial (view));
  int index = metric->is_stored ? assay_profile_find_metric (timeline->profile, metric->name) : -1;
  double sum = 0, squares = 0;

  for (guint i = 0; index >= 0 && i < timeline->tracks->len; i++)
    {
      const AssayTrack *track = assay_timeline_track (timeline, i);

      for (gsize j = 0; j < track->n_samples; j++)
        {
          AssayPurpose stated =
              assay_profile_frame (timeline->profile, track->sample_stacks[j])->function->stated;

          /* What was not sampled comes in pieces of any size. */
          if (track->sample_metrics[j] != index || stated == ASSAY_PURPOSE_UNSAMPLED
              || (stated == ASSAY_PURPOSE_KERNEL && track->n_states > 0))
            continue;
          sum += track->sample_weights[j];
          squares += track->sample_weights[j] * track->sample_weights[j];
        }
    }
  return (sum > 0 ? squares / sum : NAN) / (is_mean ? assay_view_count_threads (view) : 1);
}
