#include "assay-device-events.h"

enum
{
  ON_CPU = 1 << 0,
  ON_DEVICE = 1 << 1,
};

/* The uses say of each event, stack and function whether it is ON_CPU, ON_DEVICE or both. The other
 * lists say what a device is to use in its place, which may be itself. */
typedef struct
{
  AssayProfile *profile;
  guint8 *event_uses, *stack_uses, *function_uses;
  AssayFunction **functions;
  guint32 *stacks, *events;
} Split;

static void
find_uses (Split *self)
{
  const AssayProfile *profile = self->profile;

  for (guint i = 0; i < profile->threads->len; i++)
    {
      const AssayThread *thread = assay_profile_thread (profile, i);

      for (gsize j = 0; j < thread->cells.count; j++)
        self->event_uses[profile->cell_event[thread->cells.first + j]] |=
            thread->role == ASSAY_THREAD_DEVICE ? ON_DEVICE : ON_CPU;
    }
  for (guint i = 0; i < profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);

      self->function_uses[event->function->index] |= self->event_uses[i];
      self->stack_uses[event->stack] |= self->event_uses[i];
      if (event->stored_stack != ASSAY_NO_INDEX)
        self->stack_uses[event->stored_stack] |= self->event_uses[i];
    }
  for (guint32 i = profile->stacks->len - 1; i > 0; i--)
    {
      self->stack_uses[assay_profile_stack (profile, i)->parent] |= self->stack_uses[i];
      self->function_uses[assay_profile_frame (profile, i)->function->index] |= self->stack_uses[i];
    }
}

static void
split_functions (Split *self)
{
  GPtrArray *functions = self->profile->functions;

  for (guint i = 0, n = functions->len; i < n; i++)
    {
      AssayFunction *function = functions->pdata[i];

      if (self->function_uses[i] == (ON_CPU | ON_DEVICE))
        {
          function = g_memdup2 (function, sizeof *function);
          function->index = functions->len;
          g_ptr_array_add (functions, function);
        }
      self->functions[i] = function;
      if (!(self->function_uses[i] & ON_DEVICE))
        continue;
      function->is_on_device = TRUE;
      /* A device does not wait for itself or for MPI. Between its calls it is idle. */
      function->activity = function->purpose == ASSAY_PURPOSE_ROOT
                                   || function->activity == ASSAY_ACTIVITY_IDLE
                                   || function->activity == ASSAY_ACTIVITY_SYNC
                               ? ASSAY_ACTIVITY_IDLE
                               : ASSAY_ACTIVITY_WORK;
    }
}

static void
split_stacks (Split *self)
{
  AssayProfile *profile = self->profile;
  g_autofree guint32 *locations = g_new (guint32, profile->locations->len);

  for (guint32 i = 0, n = profile->locations->len; i < n; i++)
    {
      AssayLocation location = g_array_index (profile->locations, AssayLocation, i);
      const AssayFunction *original = location.function;

      location.function = self->functions[original->index];
      locations[i] = location.function != original
                         ? g_array_append_val (profile->locations, location)->len - 1
                         : i;
    }
  for (guint32 i = 1, n = profile->stacks->len; i < n; i++)
    {
      AssayStack stack = *assay_profile_stack (profile, i);
      AssayStack twin = { self->stacks[stack.parent], stack.depth, locations[stack.location],
                          ASSAY_NO_INDEX };

      /* An outermost frame has no event of its own to tell who uses it. */
      self->stacks[i] = (stack.depth == 1 || self->stack_uses[i] & ON_DEVICE)
                                && (twin.parent != stack.parent || twin.location != stack.location)
                            ? g_array_append_val (profile->stacks, twin)->len - 1
                            : i;
    }
}

static void
split_event (Split *self, guint32 index)
{
  AssayProfile *profile = self->profile;
  AssayEvent event = *assay_profile_event (profile, index);
  guint32 home = event.stored_stack != ASSAY_NO_INDEX ? event.stored_stack : event.stack;

  event.function = self->functions[event.function->index];
  event.stack = self->stacks[event.stack];
  if (event.stored_stack != ASSAY_NO_INDEX)
    event.stored_stack = self->stacks[event.stored_stack];
  if (self->event_uses[index] & ON_CPU)
    {
      event.groups = g_slist_copy (event.groups);
      self->events[index] = g_array_append_val (profile->events, event)->len - 1;
    }
  else
    {
      g_array_index (profile->events, AssayEvent, index) = event;
      g_array_index (profile->stacks, AssayStack, home).event = ASSAY_NO_INDEX;
    }
  if (home != 0)
    g_array_index (profile->stacks, AssayStack, self->stacks[home]).event = self->events[index];
}

static void
split_events (Split *self, guint n_functions)
{
  const AssayProfile *profile = self->profile;

  for (guint32 i = 0, n = profile->events->len; i < n; i++)
    {
      self->events[i] = i;
      if (self->event_uses[i] & ON_DEVICE)
        split_event (self, i);
    }
  for (guint i = 0; i < n_functions; i++)
    {
      AssayFunction *original = profile->functions->pdata[i], *twin = self->functions[i];
      guint32 event = original->event;

      if (!twin->is_on_device || event == ASSAY_NO_INDEX)
        continue;
      if (!(self->event_uses[event] & ON_CPU))
        original->event = ASSAY_NO_INDEX;
      twin->event = self->event_uses[event] & ON_DEVICE ? self->events[event] : ASSAY_NO_INDEX;
    }
}

/* The cells of events that were split move to the end, where the new events sort. */
static void
move_cells (const Split *self, AssayRange cells)
{
  const AssayProfile *profile = self->profile;
  guint32 *events = profile->cell_event + cells.first;
  g_autofree gsize *order = g_new (gsize, cells.count);
  g_autofree double *moved = g_new (double, cells.count);
  gsize n_ordered = 0;

  for (int is_new = FALSE; is_new <= TRUE; is_new++)
    for (gsize i = 0; i < cells.count; i++)
      if ((self->events[events[i]] != events[i]) == is_new)
        order[n_ordered++] = cells.first + i;
  for (guint i = 0; i < 2 * profile->metrics->len + 2; i++)
    {
      const AssayMetricColumn *metric = i >= 2 ? assay_profile_metric (profile, i / 2 - 1) : NULL;
      double *const columns[] = { metric != NULL ? metric->exclusive : profile->calls,
                                  metric != NULL ? metric->inclusive : profile->subcalls };

      for (gsize j = 0; j < n_ordered; j++)
        moved[j] = columns[i % 2][order[j]];
      memcpy (columns[i % 2] + cells.first, moved, cells.count * sizeof *moved);
    }
  for (gsize i = 0; i < cells.count; i++)
    events[i] = self->events[events[i]];
  qsort (events, cells.count, sizeof *events, assay_profile_compare_cell_events);
}

static void
replace_stacks (const Split *self, guint32 *stacks, gsize count)
{
  for (gsize i = 0; i < count; i++)
    stacks[i] = self->stacks[stacks[i]];
}

static void
move_device (const Split *self, guint index, AssayTimeline *timeline)
{
  AssayRange cells = assay_profile_thread (self->profile, index)->cells;
  AssayTrack *track;

  if (cells.count > 0)
    move_cells (self, cells);
  if (timeline == NULL)
    return;
  track = &g_array_index (timeline->tracks, AssayTrack, index);
  replace_stacks (self, track->stacks, track->n_steps);
  replace_stacks (self, track->sample_stacks, track->n_samples);
  replace_stacks (self, track->visited, track->n_visited);
}

static void
clear_split (Split *self)
{
  g_free (self->event_uses);
  g_free (self->stack_uses);
  g_free (self->function_uses);
  g_free (self->functions);
  g_free (self->stacks);
  g_free (self->events);
}

void
assay_profile_split_device_events (AssayProfile *profile, AssayTimeline *timeline)
{
  guint n_functions = profile->functions->len;
  Split self;

  if (profile->n_devices == 0)
    return;
  self = (Split){ profile,
                  g_new0 (guint8, profile->events->len),
                  g_new0 (guint8, profile->stacks->len),
                  g_new0 (guint8, n_functions),
                  g_new0 (AssayFunction *, n_functions),
                  g_new0 (guint32, profile->stacks->len),
                  g_new0 (guint32, profile->events->len) };
  find_uses (&self);
  split_functions (&self);
  split_stacks (&self);
  split_events (&self, n_functions);
  for (guint i = 0; i < profile->threads->len; i++)
    if (assay_profile_thread (profile, i)->role == ASSAY_THREAD_DEVICE)
      move_device (&self, i, timeline);
  clear_split (&self);
}
