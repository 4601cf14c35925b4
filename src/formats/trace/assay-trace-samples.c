/* Turns the sampled call stacks of a trace into events of its profile. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-memory.h"
#include "assay-trace-results.h"

enum
{
  CALLED = 1,
  SAMPLED
};

static AssayTraceContext *
get_context (const AssayTrace *trace, guint32 index)
{
  return &g_array_index (trace->contexts, AssayTraceContext, index);
}

static guint32
find_stack (AssayTrace *trace, guint32 index, GError **error)
{
  g_autoptr (GArray) unknown = NULL;
  guint32 stack;

  if (get_context (trace, index)->stack != 0)
    return get_context (trace, index)->stack;
  unknown = g_array_new (FALSE, FALSE, sizeof index);
  for (; index != ASSAY_NO_INDEX && get_context (trace, index)->stack == 0;
       index = get_context (trace, index)->parent)
    g_array_append_val (unknown, index);
  stack = index != ASSAY_NO_INDEX ? get_context (trace, index)->stack : 0;
  for (guint i = unknown->len; i-- > 0 && stack != ASSAY_NO_INDEX;)
    {
      AssayTraceContext *context = get_context (trace, g_array_index (unknown, guint32, i));

      context->stack = stack =
          assay_call_stacks_find (&trace->calls, stack, context->function, error);
    }
  return stack;
}

/* The time to the nearer neighbour, since the thread may have slept towards the other. */
static double
estimate_weight (const AssayReplay *replay, gsize i)
{
  const AssayStackSample *samples = replay->stack_samples;
  double gap = fmin (i > 0 ? samples[i].time - samples[i - 1].time : NAN,
                     i + 1 < replay->n_stack_samples ? samples[i + 1].time - samples[i].time : NAN);

  return fmax (gap, 0);
}

gboolean
assay_trace_resolve_samples (AssayTrace *trace, AssayReplay *replay, GError **error)
{
  AssayTrack *track = &replay->track;
  gsize n = replay->n_stack_samples;
  gboolean has_estimates = FALSE;

  if (n == 0)
    return TRUE;
  if (!assay_try_resize (&track->sample_times, n, sizeof (double), error)
      || !assay_try_resize (&track->sample_weights, n, sizeof (double), error)
      || !assay_try_resize (&track->sample_stacks, n, sizeof (guint32), error))
    return FALSE;
  if (trace->metric_of_samples > 0)
    {
      if (!assay_try_resize (&track->sample_metrics, n, sizeof (guint8), error))
        return FALSE;
      memset (track->sample_metrics, trace->metric_of_samples, n);
    }
  for (gsize i = 0; i < n; i++)
    {
      const AssayStackSample *sample = &replay->stack_samples[i];

      has_estimates |= isnan (sample->weight);
      track->sample_times[i] = assay_trace_convert_time (trace, replay, sample->time);
      track->sample_weights[i] =
          (isnan (sample->weight) ? estimate_weight (replay, i) : sample->weight)
          / assay_trace_get_tick_rate (trace);
      track->sample_stacks[i] = find_stack (trace, sample->context, error);
      if (track->sample_stacks[i] == ASSAY_NO_INDEX)
        return FALSE;
    }
  track->n_samples = n;
  if (has_estimates)
    assay_trial_warn (trace->load->trial,
                      _ ("The samples were not taken by a clock, so their times are estimated from "
                         "the gaps between them"));
  return TRUE;
}

gboolean
assay_trace_tally_samples (const AssayTrace *trace, AssayReplay *replay, AssayTally *tally,
                           GError **error)
{
  const AssayProfile *profile = assay_profile_builder_peek (trace->calls.builder);
  AssayTrack *track = &replay->track;
  double ticks = assay_trace_get_tick_rate (trace);
  g_autofree guint8 *is_visited = NULL;
  gsize count = track->n_visited;

  if (track->n_samples == 0)
    return TRUE;
  assay_tally_add_samples (tally, track, trace->settings.from / ticks, trace->settings.to / ticks,
                           TRUE);
  is_visited = g_new0 (guint8, profile->stacks->len);
  for (gsize i = 0; i < track->n_visited; i++)
    is_visited[track->visited[i]] = CALLED;
  for (gsize i = 0; i < track->n_samples; i++)
    for (guint32 stack = track->sample_stacks[i]; stack != 0 && !is_visited[stack];
         stack = assay_profile_stack (profile, stack)->parent, count++)
      is_visited[stack] = SAMPLED;
  if (!assay_try_resize (&track->visited, count, sizeof (guint32), error))
    return FALSE;
  for (guint32 stack = 1; stack < profile->stacks->len; stack++)
    if (is_visited[stack] == SAMPLED)
      track->visited[track->n_visited++] = stack;
  return TRUE;
}
