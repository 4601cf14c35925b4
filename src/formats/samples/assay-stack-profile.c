#include "assay-stack-profile.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-function-sums.h"
#include "assay-limits.h"
#include "assay-number-text.h"
#include "assay-sample-series.h"
#include "assay-sampled-stacks.h"

typedef struct
{
  AssayThreadId id;
  AssayTrack track;
  gsize room;
  gboolean has_data;
} Thread;

struct _AssayStackProfile
{
  AssayLoad *load;
  AssaySampledStacks stacks;
  /* In the order of the builder's. */
  GArray *threads;
  /* Takes the samples in place of the tracks, where no call paths are wanted. */
  AssayFunctionSums *sums;
};

static void
clear_thread (gpointer thread)
{
  assay_track_clear (&((Thread *) thread)->track);
}

static AssayProfile *
peek (const AssayStackProfile *self)
{
  return assay_profile_builder_peek (self->stacks.builder);
}

AssayStackProfile *
assay_stack_profile_new (AssayLoad *load)
{
  AssayStackProfile *self = g_new (AssayStackProfile, 1);

  *self = (AssayStackProfile){ load, assay_sampled_stacks_new (!load->options.omit_lines),
                               g_array_new (FALSE, FALSE, sizeof (Thread)) };
  g_array_set_clear_func (self->threads, clear_thread);
  self->stacks.timeline->lacks_times = TRUE;
  return self;
}

void
assay_stack_profile_free (AssayStackProfile *self)
{
  g_clear_pointer (&self->sums, assay_function_sums_free);
  assay_sampled_stacks_clear (&self->stacks);
  g_array_unref (self->threads);
  g_free (self);
}

int
assay_stack_profile_add_metric (AssayStackProfile *self, const char *name, AssayUnit unit,
                                GError **error)
{
  guint index = peek (self)->metrics->len;

  if (!assay_check_count (index + 1, ASSAY_MAX_SAMPLED_METRICS, _ ("metrics"), error)
      || !assay_add_distinct_metric (self->stacks.builder, name, error))
    return -1;
  assay_profile_builder_state_unit (self->stacks.builder, index, unit);
  return (int) index;
}

void
assay_stack_profile_state_grain (AssayStackProfile *self, guint metric, double grain)
{
  g_autofree char *key =
      g_strconcat (ASSAY_GRAIN_KEY_PREFIX, assay_profile_metric (peek (self), metric)->name, NULL);
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  assay_trial_add_metadata (self->load->trial, key, assay_number_to_ascii (text, grain));
}

void
assay_stack_profile_state_ranks (AssayStackProfile *self)
{
  self->stacks.timeline->has_ranks = TRUE;
}

guint32
assay_stack_profile_add_thread (AssayStackProfile *self, AssayThreadId id, const char *name,
                                GError **error)
{
  const AssayThread *thread = assay_profile_builder_add_thread (self->stacks.builder, id, error);
  guint32 index;

  if (thread == NULL)
    return ASSAY_NO_INDEX;
  index = thread - assay_profile_thread (peek (self), 0);
  if (index < self->threads->len)
    return index;
  g_array_append_vals (self->threads, &(Thread){ id }, 1);
  if (name != NULL)
    assay_stack_profile_describe_thread (self, index, "Name", name);
  return index;
}

void
assay_stack_profile_describe_thread (AssayStackProfile *self, guint32 thread, const char *key,
                                     const char *value)
{
  assay_profile_builder_add_thread_metadata (
      self->stacks.builder, &g_array_index (peek (self)->threads, AssayThread, thread), key, value);
}

guint32
assay_stack_profile_add_frame (AssayStackProfile *self, const AssayFrame *frame, GError **error)
{
  AssayFrame grouped = *frame;
  g_autofree char *base = NULL;

  if (frame->group == NULL && frame->module == NULL && frame->function_file != NULL)
    grouped.group = base = g_path_get_basename (frame->function_file);
  return assay_sampled_stacks_add_frame (&self->stacks, &grouped, error);
}

guint32
assay_stack_profile_add_stack (AssayStackProfile *self, guint32 parent, guint32 frame,
                               GError **error)
{
  return assay_sampled_stacks_add (&self->stacks, parent, frame, error);
}

gboolean
assay_stack_profile_add_sample (AssayStackProfile *self, guint32 index, double time, guint32 stack,
                                guint metric, double value, GError **error)
{
  Thread *thread = &g_array_index (self->threads, Thread, index);

  if (!isfinite (value))
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("A value is not a finite number"));
  return stack == 0 || value == 0
         || assay_sampled_stacks_add_sample (&self->stacks, &thread->track, &thread->room, time,
                                             metric, value, stack, error);
}

gboolean
assay_stack_profile_add_listed_stack (AssayStackProfile *self, guint32 thread,
                                      const guint32 *frames, gsize n_frames, const double *values,
                                      GError **error)
{
  guint n_metrics = peek (self)->metrics->len;
  gboolean has_value = FALSE, is_finite = TRUE;
  guint32 stack = 0;

  for (guint i = 0; i < n_metrics; i++)
    {
      has_value |= values[i] != 0;
      is_finite &= isfinite (values[i]) != 0;
    }
  if (!has_value || n_frames == 0)
    return TRUE;
  if (self->load->options.omit_paths && self->load->options.omit_lines && is_finite)
    {
      if (self->sums == NULL)
        self->sums = assay_function_sums_new (&self->stacks);
      return assay_function_sums_add (self->sums, thread, frames, n_frames, values, error);
    }
  for (gsize i = 0; i < n_frames; i++)
    if ((stack = assay_sampled_stacks_add (&self->stacks, stack, frames[i], error))
        == ASSAY_NO_INDEX)
      return FALSE;
  for (guint i = 0; i < n_metrics; i++)
    if (!assay_stack_profile_add_value (self, thread, stack, i, values[i], error))
      return FALSE;
  return TRUE;
}

gboolean
assay_stack_profile_add_value (AssayStackProfile *self, guint32 thread, guint32 stack, guint metric,
                               double value, GError **error)
{
  return assay_stack_profile_add_sample (self, thread, 0, stack, metric, value, error);
}

void
assay_stack_profile_state_duration (AssayStackProfile *self, double duration)
{
  self->stacks.timeline->lacks_times = FALSE;
  self->stacks.timeline->duration = duration;
}

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  return assay_thread_id_compare (a, b);
}

/* A profile has its threads in the order of their ids, which both kinds of thread start with. */
static void
hand_over_tracks (AssayStackProfile *self)
{
  GArray *threads = peek (self)->threads;

  for (guint i = 0; i < threads->len; i++)
    {
      AssayThread *thread = &g_array_index (threads, AssayThread, i);
      Thread *own = &g_array_index (self->threads, Thread, i);

      own->has_data = thread->has_data |= own->track.n_samples > 0;
    }
  assay_profile_builder_drop_threads_without_data (self->stacks.builder);
  g_array_sort (threads, compare_threads);
  g_array_sort (self->threads, compare_threads);
  for (guint i = 0; i < self->threads->len; i++)
    {
      AssayTrack *track = &g_array_index (self->threads, Thread, i).track;

      if (!g_array_index (self->threads, Thread, i).has_data)
        continue;
      g_array_append_vals (self->stacks.timeline->tracks, track, 1);
      *track = (AssayTrack){ 0 };
    }
}

gboolean
assay_stack_profile_finish (AssayStackProfile *self, GError **error)
{
  AssayTrial *trial = self->load->trial;
  AssayTimeline *timeline = self->stacks.timeline;

  if (self->sums != NULL && !assay_function_sums_store (self->sums, error))
    return FALSE;
  hand_over_tracks (self);
  if (peek (self)->threads->len == 0)
    return assay_fail_without_data (trial, _ ("The file holds no samples"), error);
  assay_profile_builder_tell_functions_apart (self->stacks.builder);
  if (self->sums != NULL)
    assay_sampled_stacks_hand_over (&self->stacks, trial);
  else if (!assay_sampled_stacks_finish (
               &self->stacks, trial, !timeline->lacks_times && !self->load->options.omit_timeline,
               error)
           || (!timeline->lacks_times
               && !assay_count_samples_over_time (timeline, 0, trial, error)))
    return FALSE;
  self->stacks.timeline = NULL;
  if (timeline->lacks_times)
    assay_trial_take_samples (trial, timeline);
  else
    assay_trial_take_events (trial, timeline->duration, timeline);
  return TRUE;
}
