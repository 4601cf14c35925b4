/* Makes a trial of V8's samples. */

#include "assay-v8-samples.h"

#include <math.h>

#include "assay-counter.h"
#include "assay-exact-time.h"
#include "assay-sampled-run.h"
#include "assay-stack-profile.h"

#define GOLDEN_SECTION 0.6180339887

/* The stacks of a profile, as numbered by @sink, or without one by @sums. */
typedef struct
{
  const AssayV8Profile *profile;
  AssaySampleSink *sink;
  AssayStackProfile *sums;
  /* By node, and by tick: the stack, and the same with its innermost frame on that line. */
  guint32 *of_node, *of_tick;
  /* By tick: the hits of the node's ticks up to it. */
  double *reach;
} Stacks;

static void
stacks_clear (Stacks *self)
{
  g_free (self->of_node);
  g_free (self->of_tick);
  g_free (self->reach);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stacks, stacks_clear)

static guint32
add_stack (const Stacks *self, const AssayV8Node *node, guint32 line, GError **error)
{
  const AssayScriptFunction *function = self->profile->functions->list->pdata[node->function];
  const char *file = *function->file != '\0' ? function->file : NULL;
  const AssayFrame described = { function->name, file != NULL ? file : ASSAY_ENGINE_NAME,
                                 file,           file,
                                 function->line, line };
  guint32 parent = node->parent != ASSAY_NO_INDEX ? self->of_node[node->parent] : 0;
  guint32 frame = self->sink != NULL
                      ? self->sink->add_frame (self->sink, &described, error)
                      : assay_stack_profile_add_frame (self->sums, &described, error);

  if (frame == ASSAY_NO_INDEX)
    return frame;
  return self->sink != NULL ? self->sink->add_stack (self->sink, parent, frame, error)
                            : assay_stack_profile_add_stack (self->sums, parent, frame, error);
}

static gboolean
add_stacks (Stacks *self, GError **error)
{
  const AssayV8Profile *profile = self->profile;

  self->of_node = g_new (guint32, profile->nodes->len);
  self->of_tick = g_new (guint32, profile->ticks->len);
  self->reach = g_new (double, profile->ticks->len);
  for (guint i = 0; i < profile->order->len; i++)
    {
      guint32 index = g_array_index (profile->order, guint32, i);
      const AssayV8Node *node = assay_v8_node (profile, index);
      double n_hits = 0;

      if ((self->of_node[index] = add_stack (self, node, 0, error)) == ASSAY_NO_INDEX)
        return FALSE;
      for (guint32 j = node->first_tick; j < node->first_tick + node->n_ticks; j++)
        {
          const AssayV8Ticks *ticks = &g_array_index (profile->ticks, AssayV8Ticks, j);

          self->reach[j] = n_hits += ticks->count;
          if ((self->of_tick[j] = add_stack (self, node, ticks->line, error)) == ASSAY_NO_INDEX)
            return FALSE;
        }
    }
  return TRUE;
}

static double
count_hits_on_lines (const Stacks *self, const AssayV8Node *node)
{
  return node->n_ticks > 0 ? self->reach[node->first_tick + node->n_ticks - 1] : 0;
}

/* The file tells how often each line was hit, but not by which sample. These steps give each line
 * its share of the node's samples, and of those of any stretch of time. */
static guint32
find_stack (const Stacks *self, guint32 index, guint32 n_earlier_samples)
{
  const AssayV8Node *node = assay_v8_node (self->profile, index);
  double n_hits = count_hits_on_lines (self, node);
  double hit = fmod (0.5 + n_earlier_samples * GOLDEN_SECTION, 1) * n_hits;

  if (n_hits == 0)
    return self->of_node[index];
  return self->of_tick[node->first_tick
                       + assay_time_axis_count_before (
                           &(AssayTimeAxis){ .n_samples = node->n_ticks,
                                             .edges = self->reach + node->first_tick },
                           floor (hit) + 0.5)];
}

/* The sink takes a sample to stand for the time before it, so each is given at its end. */
static gboolean
add_thread (AssaySampleSink *sink, const AssayV8Thread *own, gint64 origin, GError **error)
{
  const AssayV8Profile *profile = own->profile;
  g_auto (Stacks) stacks = { profile, sink };
  g_autofree guint32 *n_seen = g_new0 (guint32, profile->nodes->len);
  guint32 thread = sink->add_thread (sink, own->pid, own->tid, error);

  if (thread == ASSAY_NO_INDEX || !add_stacks (&stacks, error))
    return FALSE;
  sink->name_thread (sink, thread, own->name);
  for (guint i = 0; i < assay_v8_profile_count_samples (profile); i++)
    {
      guint32 node = g_array_index (profile->samples, guint32, i);
      gint64 end = assay_v8_profile_get_sample_end (profile, i);

      if (node != ASSAY_NO_INDEX
          && !sink->add_sample (sink, thread, (double) (end - origin) / 1e3, 0,
                                (double) (end - g_array_index (profile->times, gint64, i)) / 1e3,
                                find_stack (&stacks, node, n_seen[node]++), error))
        return FALSE;
    }
  return TRUE;
}

/* The run lasts from its first sample to its last. Before and after, nothing is known. */
gboolean
assay_v8_make_sampled_run (AssayLoad *load, const GArray *threads, GError **error)
{
  g_autoptr (AssaySampledRun) run = assay_sampled_run_new (load);
  gint64 first = ASSAY_MAX_EXACT_TIME, last = -ASSAY_MAX_EXACT_TIME;

  for (guint i = 0; i < threads->len; i++)
    {
      const AssayV8Profile *profile = g_array_index (threads, AssayV8Thread, i).profile;
      guint n_samples = assay_v8_profile_count_samples (profile);

      if (n_samples == 0)
        continue;
      first = MIN (first, g_array_index (profile->times, gint64, 0));
      last = MAX (last, g_array_index (profile->times, gint64, n_samples - 1));
    }
  assay_trial_add_metadata (load->trial, ASSAY_CLOCK_KEY, ASSAY_CLOCK_WALL);
  if (assay_sampled_run_add_metric (run, ASSAY_COUNTER_TIME, error) < 0)
    return FALSE;
  for (guint i = 0; i < threads->len; i++)
    if (!add_thread (assay_sampled_run_get_sink (run), &g_array_index (threads, AssayV8Thread, i),
                     first, error))
      return FALSE;
  return assay_sampled_run_finish (run, (double) (last - first) / 1e3, error);
}

static gboolean
add_hits (const Stacks *self, guint32 index, double amount, GError **error)
{
  const AssayV8Node *node = assay_v8_node (self->profile, index);
  double n_hits = count_hits_on_lines (self, node);

  for (guint32 i = node->first_tick; n_hits > 0 && i < node->first_tick + node->n_ticks; i++)
    if (!assay_stack_profile_add_value (
            self->sums, 0, self->of_tick[i], 0,
            amount * g_array_index (self->profile->ticks, AssayV8Ticks, i).count / n_hits, error))
      return FALSE;
  return n_hits > 0
         || assay_stack_profile_add_value (self->sums, 0, self->of_node[index], 0, amount, error);
}

gboolean
assay_v8_make_untimed_run (AssayLoad *load, const AssayV8Profile *profile, GError **error)
{
  g_autoptr (AssayStackProfile) sums = assay_stack_profile_new (load);
  g_auto (Stacks) stacks = { profile, .sums = sums };
  g_autofree double *hits = g_new0 (double, profile->nodes->len);
  double n_hits = 0, period;

  for (guint i = 0; i < profile->nodes->len; i++)
    n_hits += hits[i] = assay_v8_node (profile, i)->n_hits;
  for (guint i = 0; n_hits == 0 && i < profile->samples->len; i++)
    if (g_array_index (profile->samples, guint32, i) != ASSAY_NO_INDEX)
      hits[g_array_index (profile->samples, guint32, i)]++;
  period = n_hits > 0 ? (double) (profile->end - profile->start) / 1e3 / n_hits : 0;

  if (assay_stack_profile_add_metric (sums, period > 0 ? ASSAY_COUNTER_TIME : "samples",
                                      period > 0 ? ASSAY_UNIT_MICROSECONDS : ASSAY_UNIT_COUNT,
                                      error)
          < 0
      || assay_stack_profile_add_thread (sums, (AssayThreadId){ 0 }, NULL, error) == ASSAY_NO_INDEX
      || !add_stacks (&stacks, error))
    return FALSE;
  if (period > 0)
    assay_trial_add_metadata (load->trial, ASSAY_CLOCK_KEY, ASSAY_CLOCK_WALL);
  period = period > 0 ? period : 1;
  assay_stack_profile_state_grain (sums, 0, period);
  for (guint i = 0; i < profile->order->len; i++)
    {
      guint32 index = g_array_index (profile->order, guint32, i);

      if (hits[index] > 0 && !add_hits (&stacks, index, hits[index] * period, error))
        return FALSE;
    }
  return assay_stack_profile_finish (sums, error);
}
