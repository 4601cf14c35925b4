#include "assay-replay.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-call-stacks.h"
#include "assay-memory.h"
#include "assay-text.h"

#define MAX_STACKS (1 << 20)
/* Without a timeline, steps are tallied and dropped once there are this many. */
#define BATCH_SIZE 1024

typedef struct
{
  /* The first stack that has the same function. */
  guint32 first_of_function;
  /* In that first one: how many frames of the function are open. */
  guint32 n_open;
  /* The step that entered it last. */
  guint32 call;
} Frame;

static const AssayCollective no_collective = { .begin = NAN, .communicator = ASSAY_NO_INDEX };

typedef struct
{
  AssayReplay result;
  const AssayReplaySettings *settings;
  double now;

  guint32 stack;
  /* Open calls that found no room for a stack of their own. */
  guint64 n_hidden;
  /* From a stack and a function to the stack of that call, and from ASSAY_NO_INDEX and a function
   * to the first stack that has it. */
  AssayIdMap children;
  Frame *frames;
  gsize frame_capacity;

  AssayTallyWalk walk;
  gsize step_capacity, end_capacity, transfer_capacity, collective_capacity, sample_capacity;
  /* Dropped steps included. */
  guint64 n_steps;
  /* The first step of the track that has the present time, or where it would go. */
  gsize first_step_now;
  gboolean has_just_entered;
  /* From each open request to the index of its message's end, plus one. May be NULL. */
  GHashTable *requests;
  /* The one that has begun and not ended. */
  AssayCollective collective;
  /* For each counter that is a metric. */
  double *totals;
} Replay;

static const AssayStack *
get_stack (const Replay *self, guint32 index)
{
  return &g_array_index (self->result.stacks, AssayStack, index);
}

AssayReplay *
assay_replay_new (const AssayReplaySettings *settings)
{
  Replay *self = g_new0 (Replay, 1);
  AssayReplay *replay = &self->result;

  self->settings = settings;
  self->collective = no_collective;
  self->totals = g_new0 (double, settings->n_counter_metrics);
  replay->stacks = g_array_new (FALSE, FALSE, sizeof (AssayStack));
  g_array_append_vals (replay->stacks, &(AssayStack){ .location = ASSAY_NO_INDEX }, 1);
  replay->ends_for_clocks = g_array_new (FALSE, FALSE, sizeof (AssayMessageEnd));
  replay->tally.n_metrics = 1 + settings->n_counter_metrics;
  replay->track.n_counters = settings->n_counter_metrics;
  replay->track.counts = g_new0 (double *, settings->n_counter_metrics);
  replay->counters = ASSAY_CATALOGUE_OF (AssayCounterSamples);
  return replay;
}

void
assay_replay_free (AssayReplay *replay)
{
  Replay *self = (Replay *) replay;

  for (gsize i = 0; i < replay->counters.length; i++)
    g_free (((AssayCounterSamples *) assay_catalogue_at (&replay->counters, i))->readings);
  assay_catalogue_clear (&replay->counters);
  g_array_unref (replay->stacks);
  assay_tally_clear (&replay->tally);
  assay_track_clear (&replay->track);
  g_free (replay->ends);
  g_array_unref (replay->ends_for_clocks);
  g_free (replay->stack_samples);
  g_clear_error (&replay->error);
  assay_id_map_clear (&self->children);
  g_free (self->frames);
  g_clear_pointer (&self->requests, g_hash_table_unref);
  g_free (self->totals);
  g_free (self);
}

static gboolean
start (Replay *self, guint64 tick)
{
  const AssayReplaySettings *settings = self->settings;
  double delay = (double) (tick + self->result.delay - settings->origin);

  self->result.has_events = TRUE;
  self->result.first_tick = self->result.last_tick = tick;
  self->walk = (AssayTallyWalk){ settings->from - delay, settings->to - delay };
  return !settings->stops_at_first_event;
}

static inline gboolean
advance (Replay *self, guint64 tick)
{
  AssayReplay *replay = &self->result;

  if (G_UNLIKELY (!replay->has_events))
    return start (self, tick);
  if (tick > replay->last_tick)
    {
      replay->last_tick = tick;
      self->now = (double) (tick - replay->first_tick);
      self->first_step_now = replay->track.n_steps;
    }
  else if (G_UNLIKELY (tick < replay->last_tick))
    {
      replay->ran_backwards = TRUE;
      return FALSE;
    }
  return TRUE;
}

gboolean
assay_replay_pass (AssayReplay *replay, guint64 tick)
{
  return advance ((Replay *) replay, tick);
}

static gboolean
tally_steps (Replay *self, gsize count)
{
  AssayReplay *replay = &self->result;

  if (!assay_tally_grow (&replay->tally, replay->stacks->len, &replay->error))
    return FALSE;
  assay_tally_add_steps (&replay->tally, &self->walk, replay->stacks, &replay->track, 0, count);
  return TRUE;
}

static gboolean
resize_track (Replay *self, gsize capacity)
{
  AssayTrack *track = &self->result.track;
  GError **error = &self->result.error;

  for (guint i = 0; i < track->n_counters; i++)
    if (track->counts[i] != NULL
        && !assay_try_resize (&track->counts[i], capacity, sizeof (double), error))
      return FALSE;
  self->step_capacity = capacity;
  return assay_try_resize (&track->times, capacity, sizeof (double), error)
         && assay_try_resize (&track->stacks, capacity, sizeof (guint32), error);
}

/* Samples can still change the counts of the present steps, so the step before them is kept too,
 * unless so many share one time that memory would grow with the events. */
static gboolean
drop_steps (Replay *self)
{
  AssayTrack *track = &self->result.track;
  gsize count = MAX (self->first_step_now, track->n_steps / 2) - 1;

  if (!tally_steps (self, count))
    return FALSE;
  track->n_steps -= count;
  self->first_step_now -= MIN (count, self->first_step_now);
  memmove (track->times, track->times + count, track->n_steps * sizeof (double));
  memmove (track->stacks, track->stacks + count, track->n_steps * sizeof (guint32));
  for (guint i = 0; i < track->n_counters; i++)
    if (track->counts[i] != NULL)
      memmove (track->counts[i], track->counts[i] + count, track->n_steps * sizeof (double));
  return TRUE;
}

static G_GNUC_NO_INLINE gboolean
make_room_for_step (Replay *self)
{
  if (!self->settings->keeps_timeline && self->step_capacity >= BATCH_SIZE)
    return drop_steps (self);
  return resize_track (self, self->step_capacity + self->step_capacity / 2 + 16);
}

static inline gboolean
add_step (Replay *self, guint32 stack)
{
  AssayTrack *track = &self->result.track;

  if (G_UNLIKELY (track->n_steps == self->step_capacity) && !make_room_for_step (self))
    return FALSE;
  for (guint i = 0; i < track->n_counters; i++)
    if (track->counts[i] != NULL)
      track->counts[i][track->n_steps] = self->totals[i];
  track->times[track->n_steps] = self->now;
  track->stacks[track->n_steps++] = stack;
  self->n_steps++;
  self->has_just_entered = stack > self->stack;
  self->stack = stack;
  return TRUE;
}

static guint32
find_first_of_function (const Replay *self, guint32 function)
{
  return assay_id_map_find (&self->children, assay_id_pair (ASSAY_NO_INDEX, function));
}

static G_GNUC_NO_INLINE gboolean
add_stack (Replay *self, guint32 function)
{
  GError **error = &self->result.error;
  guint32 index = self->result.stacks->len;
  AssayStack stack = { self->stack, get_stack (self, self->stack)->depth + 1, function };

  if (!assay_try_reserve (&self->frames, &self->frame_capacity, index + 1, sizeof (Frame), error)
      || !assay_id_map_add (&self->children, assay_id_pair (self->stack, function), index, error)
      || !assay_id_map_add (&self->children, assay_id_pair (ASSAY_NO_INDEX, function), index,
                            error))
    return FALSE;
  self->frames[index] = (Frame){ find_first_of_function (self, function) };
  g_array_append_val (self->result.stacks, stack);
  return TRUE;
}

gboolean
assay_replay_enter (AssayReplay *replay, guint64 tick, guint32 function)
{
  Replay *self = (Replay *) replay;
  guint32 stack = assay_id_map_find (&self->children, assay_id_pair (self->stack, function));

  if (!advance (self, tick))
    return FALSE;
  replay->n_repairs[ASSAY_REPAIR_UNDEFINED_FUNCTION] += function >= ASSAY_UNDEFINED_FUNCTIONS;
  if (G_UNLIKELY (self->n_hidden > 0
                  || (stack == ASSAY_NO_INDEX && replay->stacks->len > MAX_STACKS)))
    {
      self->n_hidden++;
      replay->n_repairs[ASSAY_REPAIR_TOO_MANY_STACKS]++;
      return TRUE;
    }
  if (G_UNLIKELY (stack == ASSAY_NO_INDEX))
    {
      stack = replay->stacks->len;
      if (!add_stack (self, function))
        return FALSE;
    }
  self->frames[self->frames[stack].first_of_function].n_open++;
  self->frames[stack].call = (guint32) MIN (self->n_steps, ASSAY_NO_INDEX);
  return add_step (self, stack);
}

static inline gboolean
pop (Replay *self)
{
  self->frames[self->frames[self->stack].first_of_function].n_open--;
  return add_step (self, get_stack (self, self->stack)->parent);
}

static void
count_repair (Replay *self, AssayRepair repair, guint32 function)
{
  if (!self->settings->has_late_function || function != self->settings->late_function)
    self->result.n_repairs[repair]++;
}

static G_GNUC_NO_INLINE gboolean
leave_out_of_turn (Replay *self, guint32 function)
{
  guint32 first_of_function = find_first_of_function (self, function);

  if (first_of_function == ASSAY_NO_INDEX || self->frames[first_of_function].n_open == 0)
    {
      count_repair (self, ASSAY_REPAIR_STRAY_LEAVE, function);
      return TRUE;
    }
  while (get_stack (self, self->stack)->location != function)
    {
      count_repair (self, ASSAY_REPAIR_SKIPPED_LEAVE, get_stack (self, self->stack)->location);
      if (!pop (self))
        return FALSE;
    }
  return pop (self);
}

gboolean
assay_replay_leave (AssayReplay *replay, guint64 tick, guint32 function)
{
  Replay *self = (Replay *) replay;

  if (!advance (self, tick))
    return FALSE;
  if (G_UNLIKELY (self->n_hidden > 0))
    {
      self->n_hidden--;
      return TRUE;
    }
  if (self->stack != 0
      && (function == ASSAY_INNERMOST || function == get_stack (self, self->stack)->location))
    return pop (self);
  return leave_out_of_turn (self, function);
}

/* The first sample of a tick tells what was counted up to that tick, wherever it stands among the
 * tick's steps. A later one tells of the step before it, or belongs to the enter before it. */
static gboolean
count_towards_steps (Replay *self, const AssayCounterSamples *samples, int metric, double increase)
{
  AssayTrack *track = &self->result.track;
  gsize first = track->n_steps;

  if (track->counts[metric] == NULL)
    {
      if (!assay_try_resize (&track->counts[metric], self->step_capacity, sizeof (double),
                             &self->result.error))
        return FALSE;
      memset (track->counts[metric], 0, track->n_steps * sizeof (double));
    }
  if (samples->tick < self->result.last_tick)
    first = self->first_step_now;
  else if (self->settings->samples_follow_enters && self->has_just_entered
           && samples->n_steps < self->n_steps)
    first--;

  self->totals[metric] += increase;
  for (gsize i = first; i < track->n_steps; i++)
    track->counts[metric][i] = self->totals[metric];
  return TRUE;
}

static gboolean
accumulate (Replay *self, AssayCounterSamples *samples, double value)
{
  const AssayTraceCounter *counter = &self->settings->counters[samples->counter];
  double increase = assay_trace_counter_get_increase (counter, samples->value, value);

  samples->has_risen |= increase > 0;
  samples->has_fallen |= increase < 0;
  return counter->metric < 0 || samples->scope != 0
         || count_towards_steps (self, samples, counter->metric, increase);
}

gboolean
assay_replay_sample (AssayReplay *replay, guint64 tick, guint32 counter, guint32 scope,
                     double value)
{
  Replay *self = (Replay *) replay;
  guint64 id = assay_id_pair (scope, counter);
  AssayCounterSamples *samples = assay_catalogue_find (&replay->counters, id);

  if (!advance (self, tick))
    return FALSE;
  value = counter != ASSAY_NO_INDEX ? value * self->settings->counters[counter].factor : NAN;
  if (!isfinite (value))
    {
      replay->n_repairs[ASSAY_REPAIR_BAD_SAMPLE]++;
      return TRUE;
    }

  if (samples == NULL)
    {
      if (!assay_catalogue_add (&replay->counters, id, &(AssayCounterSamples){ counter, scope },
                                &replay->error))
        return FALSE;
      samples = assay_catalogue_at (&replay->counters, replay->counters.length - 1);
    }
  else if (self->settings->counters[counter].is_accumulated && !accumulate (self, samples, value))
    {
      return FALSE;
    }
  samples->value = value;
  samples->tick = tick;
  samples->n_steps = self->n_steps;

  if (!self->settings->keeps_readings)
    return TRUE;
  if (!assay_try_reserve (&samples->readings, &samples->capacity, samples->n_readings + 1,
                          sizeof (AssayReading), &replay->error))
    return FALSE;
  samples->readings[samples->n_readings++] = (AssayReading){ self->now, value };
  return TRUE;
}

gboolean
assay_replay_sample_stack (AssayReplay *replay, guint64 tick, guint32 context, double weight)
{
  Replay *self = (Replay *) replay;

  if (!advance (self, tick)
      || !assay_try_reserve (&replay->stack_samples, &self->sample_capacity,
                             replay->n_stack_samples + 1, sizeof (AssayStackSample),
                             &replay->error))
    return FALSE;
  replay->stack_samples[replay->n_stack_samples++] =
      (AssayStackSample){ self->now, weight, context };
  return TRUE;
}

static guint32
get_call (const Replay *self)
{
  return self->stack != 0 ? self->frames[self->stack].call : ASSAY_NO_INDEX;
}

/* At the record of a send or a receive, which is in the present call. */
static gboolean
add_transfer (Replay *self, AssayMessageEnd *end, guint32 started, guint32 completed)
{
  AssayTrack *track = &self->result.track;

  if (track->n_transfers > G_MAXINT32)
    return assay_fail_without_memory (&self->result.error);
  if (!assay_try_reserve (&track->transfers, &self->transfer_capacity, track->n_transfers + 1,
                          sizeof (AssayTransfer), &self->result.error))
    return FALSE;
  end->transfer = track->n_transfers;
  track->transfers[track->n_transfers++] =
      (AssayTransfer){ end->bytes, started, completed, ASSAY_NO_INDEX, end->peer, end->is_send };
  return TRUE;
}

static inline gboolean
advance_to_end (Replay *self, guint64 tick, AssayMessageEnd end)
{
  GArray *kept = self->result.ends_for_clocks;

  end.posted = self->now;
  if (!advance (self, tick))
    return FALSE;
  end.time = self->now;
  if (self->settings->has_own_clocks && end.peer != ASSAY_NO_INDEX
      && kept->len < self->settings->n_collectives_for_clocks)
    g_array_append_val (kept, end);
  return TRUE;
}

static gboolean
add_end (Replay *self, guint64 tick, AssayMessageEnd end, gboolean is_complete)
{
  AssayReplay *replay = &self->result;

  if (!advance_to_end (self, tick, end))
    return FALSE;
  if (!self->settings->keeps_timeline)
    return TRUE;
  if (!assay_try_reserve (&replay->ends, &self->end_capacity, replay->n_ends + 1, sizeof end,
                          &replay->error)
      || (end.peer != ASSAY_NO_INDEX
          && !add_transfer (self, &end, get_call (self),
                            is_complete ? get_call (self) : ASSAY_NO_INDEX)))
    return FALSE;
  end.time = end.posted = self->now;
  replay->ends[replay->n_ends++] = end;
  return TRUE;
}

gboolean
assay_replay_message (AssayReplay *replay, guint64 tick, AssayMessageEnd end)
{
  replay->n_repairs[ASSAY_REPAIR_UNKNOWN_PEER] += end.peer == ASSAY_NO_INDEX;
  return add_end ((Replay *) replay, tick, end, TRUE);
}

/* For the end that was added last. */
static gboolean
open_request (Replay *self, guint64 request)
{
  if (!self->settings->keeps_timeline)
    return TRUE;
  if (self->requests == NULL)
    self->requests = g_hash_table_new (NULL, NULL);
  g_hash_table_insert (self->requests, GSIZE_TO_POINTER (request),
                       GSIZE_TO_POINTER (self->result.n_ends));
  return TRUE;
}

/* NULL for one that this thread does not have open. */
static AssayMessageEnd *
close_request (Replay *self, guint64 request)
{
  gpointer number;

  if (self->requests == NULL
      || !g_hash_table_steal_extended (self->requests, GSIZE_TO_POINTER (request), NULL, &number))
    return NULL;
  return &self->result.ends[GPOINTER_TO_SIZE (number) - 1];
}

gboolean
assay_replay_post_send (AssayReplay *replay, guint64 tick, guint64 request, AssayMessageEnd end)
{
  Replay *self = (Replay *) replay;

  replay->n_repairs[ASSAY_REPAIR_UNKNOWN_PEER] += end.peer == ASSAY_NO_INDEX;
  return add_end (self, tick, end, FALSE) && open_request (self, request);
}

/* Until it completes, a receive has no tag, and keeps its call there. */
gboolean
assay_replay_post_receive (AssayReplay *replay, guint64 tick, guint64 request)
{
  Replay *self = (Replay *) replay;

  replay->n_open_receives++;
  return add_end (self, tick, (AssayMessageEnd){ .peer = ASSAY_NO_INDEX, .tag = get_call (self) },
                  FALSE)
         && open_request (self, request);
}

gboolean
assay_replay_complete_receive (AssayReplay *replay, guint64 tick, guint64 request,
                               AssayMessageEnd end)
{
  Replay *self = (Replay *) replay;
  AssayMessageEnd *posted = close_request (self, request);

  replay->n_open_receives -= posted != NULL && !posted->is_send;
  if (posted == NULL || posted->is_send || end.peer == ASSAY_NO_INDEX)
    return assay_replay_message (replay, tick, end);
  if (!advance_to_end (self, tick, end) || !add_transfer (self, &end, posted->tag, get_call (self)))
    return FALSE;
  end.time = self->now;
  end.posted = posted->posted;
  *posted = end;
  return TRUE;
}

gboolean
assay_replay_end_request (AssayReplay *replay, guint64 tick, guint64 request, gboolean is_cancelled)
{
  Replay *self = (Replay *) replay;
  AssayMessageEnd *posted = close_request (self, request);

  replay->n_open_receives -= posted != NULL && !posted->is_send;
  if (posted != NULL && posted->peer != ASSAY_NO_INDEX)
    {
      replay->track.transfers[posted->transfer].completed = get_call (self);
      if (is_cancelled)
        {
          replay->track.transfers[posted->transfer].bytes = NAN;
          posted->peer = ASSAY_NO_INDEX;
        }
    }
  return advance (self, tick);
}

gboolean
assay_replay_begin_collective (AssayReplay *replay, guint64 tick, const AssayCollective *collective)
{
  Replay *self = (Replay *) replay;

  if (!advance (self, tick))
    return FALSE;
  self->collective = collective != NULL ? *collective : no_collective;
  self->collective.begin = self->now;
  return TRUE;
}

gboolean
assay_replay_end_collective (AssayReplay *replay, guint64 tick, const AssayCollective *collective,
                             guint64 remaining)
{
  Replay *self = (Replay *) replay;
  AssayTrack *track = &replay->track;
  AssayCollective ended = collective != NULL ? *collective : self->collective;
  guint32 most =
      self->settings->keeps_timeline ? ASSAY_NO_INDEX : self->settings->n_collectives_for_clocks;

  if (!advance (self, tick))
    return FALSE;
  ended.begin = fmin (self->collective.begin, self->now);
  ended.end = self->now + (double) remaining;
  ended.call = get_call (self);
  self->collective = no_collective;
  if (ended.communicator == ASSAY_NO_INDEX || track->n_collectives >= most)
    return TRUE;
  if (!assay_try_reserve (&track->collectives, &self->collective_capacity, track->n_collectives + 1,
                          sizeof ended, &replay->error))
    return FALSE;
  track->collectives[track->n_collectives++] = ended;
  return TRUE;
}

/* Among them are the cancelled ones, and the receives that never completed. */
static void
drop_ends_without_peer (AssayReplay *replay)
{
  gsize n_kept = 0;

  for (gsize i = 0; i < replay->n_ends; i++)
    if (replay->ends[i].peer != ASSAY_NO_INDEX)
      replay->ends[n_kept++] = replay->ends[i];
  replay->n_ends = n_kept;
}

void
assay_replay_finish (AssayReplay *replay)
{
  Replay *self = (Replay *) replay;

  replay->first_tick += replay->delay;
  replay->last_tick += replay->delay;
  drop_ends_without_peer (replay);
  g_clear_pointer (&self->requests, g_hash_table_unref);
  replay->n_repairs[ASSAY_REPAIR_NEVER_LEFT] = get_stack (self, self->stack)->depth;
  while (replay->error == NULL && self->stack != 0)
    pop (self);
  if (replay->error != NULL || !tally_steps (self, replay->track.n_steps))
    return;

  if (self->settings->keeps_timeline)
    {
      resize_track (self, replay->track.n_steps);
    }
  else
    {
      AssayTrack kept = { .n_collectives = replay->track.n_collectives,
                          .collectives = g_steal_pointer (&replay->track.collectives) };

      assay_track_clear (&replay->track);
      replay->track = kept;
    }
  assay_id_map_clear (&self->children);
  g_clear_pointer (&self->frames, g_free);
}

gboolean
assay_replay_is_cut (const AssayReplay *replay)
{
  return replay->ran_backwards
         || (replay->n_repairs[ASSAY_REPAIR_NEVER_LEFT] > 0 && !replay->has_ended);
}

static char *
describe_repair (AssayRepair repair, gulong n)
{
  switch (repair)
    {
    case ASSAY_REPAIR_STRAY_LEAVE:
      return assay_text_format (
          assay_ngettext ("%'lu return from a function that was not running is ignored",
                          "%'lu returns from functions that were not running are ignored", n),
          n);
    case ASSAY_REPAIR_SKIPPED_LEAVE:
      return assay_text_format (
          assay_ngettext ("%'lu call that never returns ends with its caller",
                          "%'lu calls that never return end with their callers", n),
          n);
    case ASSAY_REPAIR_NEVER_LEFT:
      return assay_text_format (
          assay_ngettext ("%'lu call still open is closed at the last event",
                          "%'lu calls still open are closed at the last event", n),
          n);
    case ASSAY_REPAIR_UNDEFINED_FUNCTION:
      return assay_text_format (
          assay_ngettext ("%'lu call of an undefined function is named by its id",
                          "%'lu calls of undefined functions are named by their ids", n),
          n);
    case ASSAY_REPAIR_TOO_MANY_STACKS:
      return assay_text_format (
          assay_ngettext ("%'lu call past the limit of %'d stacks counts as part of its caller",
                          "%'lu calls past the limit of %'d stacks count as part of their callers",
                          n),
          n, MAX_STACKS);
    case ASSAY_REPAIR_BAD_SAMPLE:
      return assay_text_format (
          assay_ngettext ("%'lu counter sample without a definition or a value is ignored",
                          "%'lu counter samples without a definition or a value are ignored", n),
          n);
    default:
      return assay_text_format (assay_ngettext ("%'lu message with an unknown partner is ignored",
                                                "%'lu messages with unknown partners are ignored",
                                                n),
                                n);
    }
}

char *
assay_replay_describe_repairs (const AssayReplay *replay)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  if (replay->ran_backwards)
    g_ptr_array_add (parts,
                     g_strdup (_ ("time runs backwards, so the rest of the file is left out")));
  for (guint i = 0; i < ASSAY_N_REPAIRS; i++)
    if (replay->n_repairs[i] > 0)
      g_ptr_array_add (parts, describe_repair (i, replay->n_repairs[i]));
  return parts->len > 0 ? g_strjoinv ("; ", (GStrv) parts->pdata) : NULL;
}
