/* A file whose profiles are all events in time becomes a trace. Any other has only stacks. */

#include <glib/gi18n-lib.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-format.h"
#include "assay-speedscope-file.h"
#include "assay-stack-profile.h"
#include "assay-trace-reader.h"

#define TICKS_PER_MICROSECOND 1000
#define EVENTS_A_POLL 65536

static const AssaySpeedscopeProfile *
get_profile (const AssaySpeedscopeFile *file, guint index)
{
  return &g_array_index (file->profiles, AssaySpeedscopeProfile, index);
}

static const AssaySpeedscopeEvent *
get_event (const AssaySpeedscopeProfile *profile, guint index)
{
  return &g_array_index (profile->events, AssaySpeedscopeEvent, index);
}

/* As stacks */

typedef struct
{
  const AssaySpeedscopeFile *file;
  AssayStackProfile *stacks;
  /* For each frame that has been used, its number there plus 1. */
  guint32 *frames;
  const AssaySpeedscopeProfile *profile;
  guint32 thread;
  guint metric;
  /* Of the metric's samples. */
  double sum, squares;
} Filling;

static guint32
add_call (const Filling *self, guint32 stack, guint32 index, GError **error)
{
  const AssaySpeedscopeFrame *frame =
      &g_array_index (self->file->frames, AssaySpeedscopeFrame, index);
  guint32 *known = &self->frames[index];

  if (assay_speedscope_file_is_self (self->file, index))
    return stack;
  if (*known == 0)
    *known =
        1
        + assay_stack_profile_add_frame (
            self->stacks,
            &(AssayFrame){ frame->name, NULL, frame->file, frame->file, 0, frame->line }, error);
  return *known != 0 ? assay_stack_profile_add_stack (self->stacks, stack, *known - 1, error)
                     : ASSAY_NO_INDEX;
}

static gboolean
add_samples (Filling *self, GError **error)
{
  const AssaySpeedscopeProfile *profile = self->profile;

  for (guint i = 0, at = 0; i < profile->ends->len; i++)
    {
      double weight = g_array_index (profile->weights, double, i) * profile->factor;
      guint32 stack = 0;

      for (; at < g_array_index (profile->ends, guint, i); at++)
        if ((stack = add_call (self, stack, g_array_index (profile->frames, guint32, at), error))
            == ASSAY_NO_INDEX)
          return FALSE;
      if (!assay_stack_profile_add_value (self->stacks, self->thread, stack, self->metric, weight,
                                          error))
        return FALSE;
      self->sum += weight;
      self->squares += weight * weight;
    }
  return TRUE;
}

typedef struct
{
  guint32 frame, stack;
} Call;

/* As in a trace, closing a frame closes those within it, and one that is not open is passed over.
 */
static gboolean
add_events (const Filling *self, guint *n_open, GError **error)
{
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Call));
  Call top = { ASSAY_NO_INDEX, 0 };

  for (guint i = 0; i < self->profile->events->len; i++)
    {
      const AssaySpeedscopeEvent *event = get_event (self->profile, i);

      if (i > 0
          && !assay_stack_profile_add_value (self->stacks, self->thread, top.stack, self->metric,
                                             (event->at - event[-1].at) * self->profile->factor,
                                             error))
        return FALSE;
      if (event->opens)
        {
          g_array_append_val (calls, top);
          n_open[event->frame]++;
          top = (Call){ event->frame, add_call (self, top.stack, event->frame, error) };
          if (top.stack == ASSAY_NO_INDEX)
            return FALSE;
        }
      for (gboolean is_open = !event->opens && n_open[event->frame] > 0; is_open;)
        {
          is_open = top.frame != event->frame;
          n_open[top.frame]--;
          top = g_array_index (calls, Call, calls->len - 1);
          g_array_set_size (calls, calls->len - 1);
        }
    }
  for (guint i = 0; i < self->profile->events->len; i++)
    n_open[get_event (self->profile, i)->frame] = 0;
  return TRUE;
}

/* Adds the profiles that have this unit, as one metric. */
static gboolean
add_metric (Filling filling, AssayUnit unit, const char *name, GError **error)
{
  const AssaySpeedscopeFile *file = filling.file;
  AssayStackProfile *stacks = filling.stacks;
  g_autofree guint *n_open = g_new0 (guint, file->frames->len);
  int metric = -1;

  for (guint i = 0; i < file->profiles->len; i++)
    {
      filling.profile = get_profile (file, i);
      if (filling.profile->unit != unit
          || filling.profile->ends->len + filling.profile->events->len == 0)
        continue;
      if (metric < 0 && (metric = assay_stack_profile_add_metric (stacks, name, unit, error)) < 0)
        return FALSE;
      filling.metric = metric;
      filling.thread = assay_stack_profile_add_thread (
          stacks, (AssayThreadId){ .thread = (gint32) i }, filling.profile->name, error);
      if (filling.thread == ASSAY_NO_INDEX || !add_samples (&filling, error)
          || !add_events (&filling, n_open, error))
        return FALSE;
    }
  /* Sizes of objects are no draws of a sampler. */
  if (filling.sum > 0 && unit != ASSAY_UNIT_BYTES)
    assay_stack_profile_state_grain (stacks, metric, filling.squares / filling.sum);
  return TRUE;
}

static gboolean
read_as_stacks (AssayLoad *load, const AssaySpeedscopeFile *file, GError **error)
{
  g_autoptr (AssayStackProfile) stacks = assay_stack_profile_new (load);
  g_autofree guint32 *frames = g_new0 (guint32, file->frames->len);
  const Filling start = { file, stacks, frames };

  assay_trial_add_metadata (load->trial, ASSAY_CLOCK_KEY, "not stated");
  return add_metric (start, ASSAY_UNIT_MICROSECONDS, ASSAY_COUNTER_TIME, error)
         && add_metric (start, ASSAY_UNIT_BYTES, "bytes", error)
         && add_metric (start, ASSAY_UNIT_COUNT, "count", error)
         && assay_stack_profile_finish (stacks, error);
}

/* As a trace */

typedef struct
{
  const AssaySpeedscopeFile *file;
  /* By frame. */
  const guint32 *functions;
  /* The earliest time of all, in microseconds. */
  double origin;
} Replaying;

static void
replay_profile (AssayTrace *trace, AssayTraceStream *stream, AssayStreamWork *work, gpointer data)
{
  const Replaying *self = data;
  const AssaySpeedscopeProfile *profile = get_profile (self->file, stream->id);
  AssayReplay *replay = assay_trace_find_replay (trace, stream, stream->id);
  gboolean goes_on = TRUE;

  for (guint i = 0; goes_on && i < profile->events->len; i++)
    {
      const AssaySpeedscopeEvent *event = get_event (profile, i);
      double ticks = (event->at * profile->factor - self->origin) * TICKS_PER_MICROSECOND;
      guint64 tick = (guint64) fmin (fmax (round (ticks), 0), 0x1p62);

      goes_on = (assay_speedscope_file_is_self (self->file, event->frame)
                     ? assay_replay_pass (replay, tick)
                     : (event->opens ? assay_replay_enter : assay_replay_leave) (
                         replay, tick, self->functions[event->frame]))
                && (i % EVENTS_A_POLL != 0
                    || assay_stream_work_continues (work, (double) i / profile->events->len));
    }
}

/* A trace knows its functions by their names alone, so those are first made to differ. */
static gboolean
define_functions (AssayTrace *trace, const GArray *frames, guint32 *numbers, GError **error)
{
  g_autoptr (AssayProfileBuilder) names = assay_profile_builder_new ();
  g_autofree const AssayFunction **functions = g_new (const AssayFunction *, frames->len);

  for (guint i = 0; i < frames->len; i++)
    {
      const AssaySpeedscopeFrame *frame = &g_array_index (frames, AssaySpeedscopeFrame, i);

      functions[i] = assay_profile_builder_add_function (
          names, &(AssayFunction){ frame->name, NULL, frame->file, frame->line }, error);
      if (functions[i] == NULL)
        return FALSE;
    }
  assay_profile_builder_tell_functions_apart (names);
  for (guint i = 0; i < frames->len; i++)
    {
      const char *file = functions[i]->file;
      g_autofree char *group = file != NULL ? g_path_get_basename (file) : NULL;

      numbers[i] = assay_call_stacks_define (
          &trace->calls, &(AssayFunctionDefinition){ functions[i]->name, group, file,
                                                     .first_line = functions[i]->first_line });
    }
  return TRUE;
}

static gboolean
read_as_trace (AssayLoad *load, const AssaySpeedscopeFile *file, GError **error)
{
  g_autofree guint32 *functions = g_new (guint32, file->frames->len);
  g_autofree char *file_name = g_filename_display_basename (load->path);
  Replaying replaying = { file, functions, INFINITY };
  g_auto (AssayTrace) trace = { 0 };

  assay_trace_init (&trace, load);
  trace.ticks_per_second = (guint64) TICKS_PER_MICROSECOND * G_USEC_PER_SEC;
  for (guint i = 0; i < file->profiles->len; i++)
    {
      const AssaySpeedscopeProfile *profile = get_profile (file, i);
      AssayTraceThread thread = { i };

      if (profile->events->len == 0)
        continue;
      thread.name = profile->name != NULL ? assay_trace_keep (&trace, profile->name)
                                          : assay_trace_keep_printf (&trace, _ ("Thread %u"), i);
      thread.stream = assay_trace_add_stream (&trace, i, file_name);
      g_array_append_val (trace.threads, thread);
      replaying.origin = fmin (replaying.origin, get_event (profile, 0)->at * profile->factor);
    }
  assay_trial_add_metadata (load->trial, ASSAY_PEERS_KEY, ASSAY_PEERS_NONE);
  return define_functions (&trace, file->frames, functions, error)
         && assay_trace_read (&trace, replay_profile, &replaying, error);
}

static gboolean
is_trace (const AssaySpeedscopeFile *file)
{
  gboolean has_events = FALSE;

  for (guint i = 0; i < file->profiles->len; i++)
    {
      const AssaySpeedscopeProfile *profile = get_profile (file, i);

      if (profile->ends->len > 0
          || (profile->events->len > 0 && profile->unit != ASSAY_UNIT_MICROSECONDS))
        return FALSE;
      has_events |= profile->events->len > 0;
    }
  return has_events;
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_auto (AssaySpeedscopeFile) file = { 0 };

  return assay_speedscope_file_read (&file, load->trial, input, error)
         && (is_trace (&file) ? read_as_trace : read_as_stacks) (load, &file, error);
}

static gboolean
recognises_json (const AssayJsonPart *part)
{
  return (assay_json_has_key (part, 0, "$schema") && strstr (part->text, "speedscope") != NULL)
         || (assay_json_has_key (part, 0, "shared") && assay_json_has_key (part, 1, "frames"));
}

const AssayFormat assay_speedscope_format = {
  .id = "speedscope",
  .title = N_ ("speedscope profile"),
  .recognises_json = recognises_json,
  .read_file = read_file,
};
