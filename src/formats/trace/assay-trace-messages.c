/* Pairs sends with receives: within each channel in the order of posting, as MPI does. Sorting all
 * of them would take longer than reading the trace. But between two ranks, most programs receive in
 * the order in which they send, and only the rest is sorted. */

#include <math.h>

#include "assay-memory.h"
#include "assay-sorting.h"
#include "assay-trace-results.h"

/* An end of a message, among those of a thread's replay. */
typedef struct
{
  guint32 thread, index;
  /* The end's own, which is here since looking it up would miss the cache. */
  guint32 peer;
} Place;

/* The sends, or the receives. */
typedef struct
{
  Place *places;
  gsize length;
  gboolean is_of_sends;
} Side;

/* Holds all that orders it, since following its place would miss the cache. */
typedef struct
{
  guint64 channel;
  double posted;
  Place place;
} Entry;

typedef struct
{
  const AssayTrace *trace;
  AssayTimeline *timeline;
  Entry *entries;
  gsize capacity;
} Pairing;

static inline const AssayMessageEnd *
get_end (const AssayTrace *trace, Place place)
{
  return &assay_trace_thread (trace, place.thread)->replay->ends[place.index];
}

static inline guint32
get_address (const AssayTrace *trace, const Side *side, gsize i, gboolean of_sender)
{
  guint32 thread = side->is_of_sends == of_sender ? side->places[i].thread : side->places[i].peer;

  return trace->messages_name_processes ? assay_trace_get_process (trace, thread) : thread;
}

static inline guint64
get_route (const AssayTrace *trace, const Side *side, gsize i)
{
  return assay_id_pair (get_address (trace, side, i, FALSE), get_address (trace, side, i, TRUE));
}

static inline guint64
get_channel (const AssayTrace *trace, Place place)
{
  return assay_id_pair (get_end (trace, place)->communicator, get_end (trace, place)->tag);
}

/* A stable sort by sender or by receiver, which swaps the places with @spare. */
static void
group_places (const AssayTrace *trace, Side *side, gboolean by_sender, Place **spare)
{
  g_autofree gsize *firsts = g_new0 (gsize, trace->threads->len + 1);
  Side old = *side;

  side->places = *spare;
  *spare = old.places;
  for (gsize i = 0; i < side->length; i++)
    firsts[get_address (trace, &old, i, by_sender) + 1]++;
  for (guint i = 0; i < trace->threads->len; i++)
    firsts[i + 1] += firsts[i];
  for (gsize i = 0; i < side->length; i++)
    side->places[firsts[get_address (trace, &old, i, by_sender)]++] = old.places[i];
}

/* In the order of their routes, then of their threads, then of posting. */
static gboolean
list_places (const AssayTrace *trace, gsize n_ends, Side *sends, Side *receives, GError **error)
{
  g_autofree Place *spare = NULL;

  if (!assay_try_resize (&spare, n_ends, sizeof (Place), error)
      || !assay_try_resize (&sends->places, n_ends, sizeof (Place), error)
      || !assay_try_resize (&receives->places, n_ends, sizeof (Place), error))
    return FALSE;
  for (guint32 thread = 0; thread < trace->threads->len; thread++)
    {
      const AssayReplay *replay = assay_trace_thread (trace, thread)->replay;

      for (gsize i = 0; replay != NULL && i < replay->n_ends; i++)
        {
          Side *side = replay->ends[i].is_send ? sends : receives;

          side->places[side->length++] = (Place){ thread, i, replay->ends[i].peer };
        }
    }
  group_places (trace, sends, FALSE, &spare);
  group_places (trace, receives, TRUE, &spare);
  group_places (trace, receives, FALSE, &spare);
  return TRUE;
}

static double
get_time (const AssayTrace *trace, const Place *place)
{
  return place != NULL
             ? assay_trace_convert_time (trace, assay_trace_thread (trace, place->thread)->replay,
                                         get_end (trace, *place)->time)
             : NAN;
}

static AssayTransfer *
get_transfer (const Pairing *self, Place place)
{
  return &assay_timeline_track (self->timeline,
                                assay_trace_thread (self->trace, place.thread)->index)
              ->transfers[get_end (self->trace, place)->transfer];
}

/* Either end may be NULL. A message of a thread that is left out goes with it. */
static void
add_message (Pairing *self, const Place *send, const Place *receive)
{
  const AssayTrace *trace = self->trace;
  const AssayMessageEnd *end = get_end (trace, send != NULL ? *send : *receive);
  AssayMessage message = {
    get_time (trace, send),
    get_time (trace, receive),
    end->bytes,
    assay_trace_thread (trace, send != NULL ? send->thread : end->peer)->index,
    assay_trace_thread (trace, receive != NULL ? receive->thread : end->peer)->index,
  };
  AssayTimeline *timeline = self->timeline;
  AssayTransfer *sent, *received;

  if (message.sender == ASSAY_NO_INDEX || message.receiver == ASSAY_NO_INDEX)
    return;
  if (!trace->load->options.omit_messages)
    timeline->messages[timeline->n_messages++] = message;
  if (send == NULL || receive == NULL)
    return;
  if (message.received < message.sent)
    {
      timeline->n_early_messages++;
      timeline->earliest_message =
          fmax (timeline->earliest_message, message.sent - message.received);
    }
  sent = get_transfer (self, *send);
  received = get_transfer (self, *receive);
  sent->peer = receive->thread;
  sent->peer_started = received->started;
  received->peer = send->thread;
  received->peer_started = sent->started;
  sent->is_matched = received->is_matched = TRUE;
}

static int
compare_entries (const void *a, const void *b)
{
  const Entry *left = a, *right = b;

  if (left->channel != right->channel)
    return left->channel < right->channel ? -1 : 1;
  if (left->posted != right->posted)
    return left->posted < right->posted ? -1 : 1;
  return left->place.thread != right->place.thread
             ? ASSAY_COMPARE (left->place.thread, right->place.thread)
             : ASSAY_COMPARE (left->place.index, right->place.index);
}

static void
sort_by_channel (const AssayTrace *trace, Side side, Entry *entries)
{
  for (gsize i = 0; i < side.length; i++)
    entries[i] = (Entry){ get_channel (trace, side.places[i]),
                          assay_trace_get_ticks (trace, side.places[i].thread,
                                                 get_end (trace, side.places[i])->posted),
                          side.places[i] };
  qsort (entries, side.length, sizeof (Entry), compare_entries);
}

static gboolean
pair_by_channel (Pairing *self, Side sends, Side receives, GError **error)
{
  const Entry *send, *receive, *end;

  if (!assay_try_reserve (&self->entries, &self->capacity, sends.length + receives.length + 1,
                          sizeof (Entry), error))
    return FALSE;
  sort_by_channel (self->trace, sends, self->entries);
  sort_by_channel (self->trace, receives, self->entries + sends.length);
  send = self->entries;
  receive = self->entries + sends.length;
  end = receive + receives.length;
  while (send < self->entries + sends.length || receive < end)
    {
      gboolean has_send = send < self->entries + sends.length;
      gboolean takes_send = has_send && (receive == end || send->channel <= receive->channel);
      gboolean takes_receive = receive < end && (!has_send || receive->channel <= send->channel);

      add_message (self, takes_send ? &send->place : NULL, takes_receive ? &receive->place : NULL);
      send += takes_send;
      receive += takes_receive;
    }
  return TRUE;
}

/* Removes the first @count places from @side, and returns them. */
static Side
take_places (Side *side, gsize count)
{
  Side taken = { side->places, count, side->is_of_sends };

  side->places += count;
  side->length -= count;
  return taken;
}

static Side
take_route (const AssayTrace *trace, Side *side, guint64 route)
{
  gsize count = 0;

  while (count < side->length && get_route (trace, side, count) == route)
    count++;
  return take_places (side, count);
}

static gboolean
has_one_thread (Side side)
{
  return side.length > 0 && side.places[0].thread == side.places[side.length - 1].thread;
}

static gboolean
pair_routes (Pairing *self, Side all_sends, Side all_receives, GError **error)
{
  const AssayTrace *trace = self->trace;

  while (all_sends.length > 0 || all_receives.length > 0)
    {
      guint64 of_send = all_sends.length > 0 ? get_route (trace, &all_sends, 0) : G_MAXUINT64;
      guint64 of_receive =
          all_receives.length > 0 ? get_route (trace, &all_receives, 0) : G_MAXUINT64;
      Side sends = take_route (trace, &all_sends, MIN (of_send, of_receive));
      Side receives = take_route (trace, &all_receives, MIN (of_send, of_receive));

      while (has_one_thread (sends) && has_one_thread (receives)
             && get_channel (trace, *sends.places) == get_channel (trace, *receives.places))
        add_message (self, take_places (&sends, 1).places, take_places (&receives, 1).places);
      if (!pair_by_channel (self, sends, receives, error))
        return FALSE;
    }
  return TRUE;
}

static inline gboolean
comes_before (const AssayMessage *left, const AssayMessage *right)
{
  int order = ASSAY_COMPARE (assay_message_get_time (left), assay_message_get_time (right));

  if (order == 0)
    order = ASSAY_COMPARE (left->sender, right->sender);
  if (order == 0)
    order = ASSAY_COMPARE (left->receiver, right->receiver);
  if (order == 0)
    order = ASSAY_COMPARE (fmax (left->received, -1), fmax (right->received, -1));
  return order != 0 ? order < 0 : left->bytes < right->bytes;
}

static gsize
find_end_of_run (const AssayMessage *messages, gsize first, gsize count)
{
  gsize end = MIN (first + 1, count);

  while (end < count && !comes_before (&messages[end], &messages[end - 1]))
    end++;
  return end;
}

/* A route's messages are mostly in order already, so this merges the runs that there are. */
static gboolean
sort_messages (AssayTimeline *timeline, GError **error)
{
  g_autofree AssayMessage *merged = NULL;
  gsize count = timeline->n_messages;

  if (!assay_try_resize (&timeline->messages, count, sizeof *merged, error)
      || !assay_try_resize (&merged, count, sizeof *merged, error))
    return FALSE;
  for (gsize n_runs = 2; n_runs > 1;)
    {
      AssayMessage *old = timeline->messages;

      n_runs = 0;
      for (gsize next = 0; next < count; n_runs++)
        {
          gsize middle = find_end_of_run (old, next, count), left = next, right = middle;
          gsize end = find_end_of_run (old, middle, count);

          while (next < end)
            merged[next++] =
                left == middle || (right < end && comes_before (&old[right], &old[left]))
                    ? old[right++]
                    : old[left++];
        }
      timeline->messages = merged;
      merged = old;
    }
  return TRUE;
}

/* Gives the transfers the profile's threads, and drops those that are no message. */
static void
settle_transfers (const AssayTrace *trace, AssayTrack *track)
{
  gsize n_kept = 0;

  for (gsize i = 0; i < track->n_transfers; i++)
    {
      guint32 peer = assay_trace_thread (trace, track->transfers[i].peer)->index;

      track->transfers[i].peer = peer;
      if (peer != ASSAY_NO_INDEX && !isnan (track->transfers[i].bytes))
        track->transfers[n_kept++] = track->transfers[i];
    }
  track->n_transfers = n_kept;
}

gboolean
assay_trace_pair_messages (AssayTrace *trace, AssayTimeline *timeline, GError **error)
{
  Pairing self = { trace, timeline };
  Side sends = { .is_of_sends = TRUE }, receives = { 0 };
  gsize n_ends = 0;
  gboolean is_paired;

  for (guint i = 0; i < trace->threads->len; i++)
    if (assay_trace_thread (trace, i)->replay != NULL)
      {
        n_ends += assay_trace_thread (trace, i)->replay->n_ends;
        timeline->n_open_receives += assay_trace_thread (trace, i)->replay->n_open_receives;
      }
  is_paired = list_places (trace, n_ends, &sends, &receives, error)
              && assay_try_resize (&timeline->messages, n_ends, sizeof (AssayMessage), error)
              && pair_routes (&self, sends, receives, error);
  g_free (sends.places);
  g_free (receives.places);
  g_free (self.entries);
  for (guint i = 0; i < trace->threads->len; i++)
    if (assay_trace_thread (trace, i)->replay != NULL)
      g_clear_pointer (&assay_trace_thread (trace, i)->replay->ends, g_free);
  for (guint i = 0; i < timeline->tracks->len; i++)
    settle_transfers (trace, &g_array_index (timeline->tracks, AssayTrack, i));
  return is_paired && sort_messages (timeline, error);
}
