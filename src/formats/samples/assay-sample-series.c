#include "assay-sample-series.h"

#include "assay-counter.h"
#include "assay-intervals.h"

/* An interval with fewer samples would show mostly where they happened to fall. */
#define MIN_SAMPLES_IN_INTERVAL 20
#define MAX_INTERVALS 2000

static guint
count_intervals (const AssayTimeline *timeline)
{
  gsize n_samples = 0;

  for (guint i = 0; i < timeline->tracks->len; i++)
    n_samples += assay_timeline_track (timeline, i)->n_samples;
  return CLAMP (n_samples / timeline->profile->metrics->len / MIN_SAMPLES_IN_INTERVAL, 1,
                MAX_INTERVALS);
}

gboolean
assay_count_samples_over_time (const AssayTimeline *timeline, guint32 idle_stack, AssayTrial *trial,
                               GError **error)
{
  guint n_metrics = timeline->profile->metrics->len, n_intervals = count_intervals (timeline);
  g_autofree double *sums = g_new0 (double, (gsize) n_metrics *n_intervals);
  g_autoptr (AssayIntervals) intervals = assay_intervals_new ();
  double length = timeline->duration / n_intervals;

  if (!(length > 0) || n_intervals == 1)
    return TRUE;
  for (guint i = 0; i < timeline->tracks->len; i++)
    {
      const AssayTrack *track = assay_timeline_track (timeline, i);

      for (gsize j = 0; j < track->n_samples; j++)
        if (idle_stack == 0 || track->sample_stacks[j] != idle_stack)
          sums[(gsize) fmin (track->sample_times[j] / length, n_intervals - 1) * n_metrics
               + track->sample_metrics[j]] += track->sample_weights[j];
    }
  for (guint i = 0; i < n_metrics; i++)
    {
      const char *name = assay_profile_metric (timeline->profile, i)->name;
      gboolean is_clock = g_str_equal (name, ASSAY_COUNTER_TIME);

      if (assay_intervals_add_event (intervals, is_clock ? "task-clock" : name,
                                     is_clock ? "task-clock" : name,
                                     is_clock ? ASSAY_UNIT_MICROSECONDS : ASSAY_UNIT_COUNT, error)
          < 0)
        return FALSE;
    }
  for (guint interval = 0; interval < n_intervals; interval++)
    {
      if (!assay_intervals_append (intervals, (interval + 1) * length, error))
        return FALSE;
      for (guint i = 0; i < n_metrics; i++)
        assay_intervals_count (intervals, i, sums[(gsize) interval * n_metrics + i]);
    }
  assay_intervals_finish (intervals, trial);
  return TRUE;
}
