#include "assay-sample-search.h"

#include "assay-time-axis.h"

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

static double
get_stated_grain (AssayView *view, const AssayMetric *metric)
{
  g_autofree char *key = g_strconcat (ASSAY_GRAIN_KEY_PREFIX, metric->name, NULL);
  const char *text =
      assay_metadata_lookup (assay_trial_get_metadata (assay_view_get_trial (view)), key);

  return text != NULL ? g_ascii_strtod (text, NULL) : NAN;
}

double
assay_view_measure_grain (AssayView *view, const AssayMetric *metric, gboolean is_mean)
{
  const AssayTimeline *timeline = assay_trial_get_samples (assay_view_get_trial (view));
  int index = metric->is_stored ? assay_profile_find_metric (timeline->profile, metric->name) : -1;
  double sum = 0, squares = 0, n_threads = is_mean ? assay_view_count_threads (view) : 1;

  if (timeline->lacks_times)
    return index >= 0 ? get_stated_grain (view, metric) / n_threads : NAN;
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
  return (sum > 0 ? squares / sum : NAN) / n_threads;
}

static const AssaySourceLine *
get_line (const AssayTimeline *timeline, guint32 site)
{
  return &g_array_index (timeline->lines, AssaySourceLine,
                         g_array_index (timeline->sites, AssaySite, site).line);
}

const AssaySourceLine *
assay_view_find_call (AssayView *view, const AssayFunction *caller, const AssayFunction *function)
{
  const AssayTimeline *timeline = assay_trial_get_samples (assay_view_get_trial (view));
  g_autofree double *sums = NULL;
  const AssaySourceLine *lines, *chief = NULL;
  double from, to;

  if (timeline == NULL || timeline->sites == NULL)
    return NULL;
  lines = (const AssaySourceLine *) timeline->lines->data;
  sums = g_new0 (double, timeline->lines->len);
  assay_view_get_selected_time (view, &from, &to);
  for (guint nth = 0; nth < assay_view_get_n_threads (view); nth++)
    {
      const AssayTrack *track = assay_timeline_track (timeline, assay_view_get_thread (view, nth));

      for (gsize i = 0; i < track->n_samples; i++)
        {
          guint32 site = track->sample_sites[i];

          if (track->sample_metrics[i] != 0 || track->sample_times[i] < from
              || track->sample_times[i] >= to || get_line (timeline, site)->function != function)
            continue;
          while (site != 0 && get_line (timeline, site)->function != caller)
            site = g_array_index (timeline->sites, AssaySite, site).parent;
          if (site == 0 || get_line (timeline, site)->number == 0)
            continue;
          sums[get_line (timeline, site) - lines] += track->sample_weights[i];
          if (chief == NULL || sums[get_line (timeline, site) - lines] > sums[chief - lines])
            chief = get_line (timeline, site);
        }
    }
  return chief;
}
