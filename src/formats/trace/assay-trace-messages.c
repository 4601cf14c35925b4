/* Pairs sends with receives: within each channel in the order of posting, as MPI does. */

#include <math.h>

#include "assay-limits.h"
#include "assay-memory.h"
#include "assay-parallel.h"
#include "assay-trace-results.h"

enum
{
  SENDER,
  RECEIVER,
  COMMUNICATOR,
  TAG,
  CHANNEL_SIZE
};

/* Holds all that orders it, in the 32 bytes up to which qsort() moves elements and not pointers:
 * following either kind of pointer misses the cache. */
typedef struct
{
  guint32 channel[CHANNEL_SIZE];
  double posted;
  guint64 thread : 24, end : 40;
} Entry;
G_STATIC_ASSERT (ASSAY_MAX_THREADS <= 1 << 24);

/* The sends, or the receives. */
typedef struct
{
  Entry *entries;
  gsize length;
} Side;

static int
compare_channels (const Entry *left, const Entry *right)
{
  for (guint i = 0; i < CHANNEL_SIZE; i++)
    if (left->channel[i] != right->channel[i])
      return left->channel[i] < right->channel[i] ? -1 : 1;
  return 0;
}

static int
compare_entries (const void *a, const void *b)
{
  const Entry *left = a, *right = b;
  int order = compare_channels (left, right);

  if (order != 0)
    return order;
  if (left->posted != right->posted)
    return left->posted < right->posted ? -1 : 1;
  if (left->thread != right->thread)
    return left->thread < right->thread ? -1 : 1;
  return (left->end > right->end) - (left->end < right->end);
}

static gboolean
sort_side (gsize index, gpointer data)
{
  const Side *side = (const Side *) data + index;

  qsort (side->entries, side->length, sizeof (Entry), compare_entries);
  return TRUE;
}

static guint32
get_address (const AssayTrace *trace, guint32 thread)
{
  return trace->messages_name_processes
             ? (guint32) assay_trace_thread (trace, thread)->position.node
             : thread;
}

/* Fills @entries with sends from its start and with receives from its end. Returns how many are
 * sends. */
static gsize
list_entries (const AssayTrace *trace, Entry *entries, gsize n_entries)
{
  gsize n_sends = 0;

  for (guint32 thread = 0; thread < trace->threads->len; thread++)
    {
      const AssayReplay *replay = assay_trace_thread (trace, thread)->replay;

      for (gsize i = 0; replay != NULL && i < replay->n_ends; i++)
        {
          const AssayMessageEnd *end = &replay->ends[i];

          entries[end->is_send ? n_sends++ : --n_entries] =
              (Entry){ { get_address (trace, end->is_send ? thread : end->peer),
                         get_address (trace, end->is_send ? end->peer : thread), end->communicator,
                         end->tag },
                       assay_trace_convert_time (trace, replay, end->posted),
                       thread,
                       i };
        }
    }
  return n_sends;
}

static int
compare_numbers (double left, double right)
{
  return (left > right) - (left < right);
}

static int
compare_messages (const void *a, const void *b)
{
  const AssayMessage *left = a, *right = b;
  int order = compare_numbers (assay_message_get_time (left), assay_message_get_time (right));

  if (order == 0)
    order = compare_numbers (left->sender, right->sender);
  if (order == 0)
    order = compare_numbers (left->receiver, right->receiver);
  if (order == 0)
    order = compare_numbers (fmax (left->received, -1), fmax (right->received, -1));
  return order != 0 ? order : compare_numbers (left->bytes, right->bytes);
}

/* What one end knows of its message. */
static AssayMessage
make_message (const AssayTrace *trace, const Entry *entry)
{
  const AssayReplay *replay = assay_trace_thread (trace, entry->thread)->replay;
  const AssayMessageEnd *end = &replay->ends[entry->end];
  double time = assay_trace_convert_time (trace, replay, end->time);

  if (end->is_send)
    return (AssayMessage){ time, NAN, end->bytes, entry->thread, end->peer };
  return (AssayMessage){ NAN, time, end->bytes, end->peer, entry->thread };
}

/* NULL for a thread that is left out of the timeline. */
static AssayTransfer *
get_transfer (const AssayTrace *trace, const AssayTimeline *timeline, const Entry *entry)
{
  const AssayTraceThread *thread = assay_trace_thread (trace, entry->thread);

  return thread->index != ASSAY_NO_INDEX ? &assay_timeline_track (timeline, thread->index)
                                                ->transfers[thread->replay->ends[entry->end].transfer]
                                         : NULL;
}

static void
join_transfers (const AssayTrace *trace, const AssayTimeline *timeline, const Entry *of_send,
                const Entry *of_receive)
{
  AssayTransfer *send = get_transfer (trace, timeline, of_send);
  AssayTransfer *receive = get_transfer (trace, timeline, of_receive);

  if (send == NULL || receive == NULL)
    return;
  send->peer = of_receive->thread;
  send->peer_started = receive->started;
  receive->peer = of_send->thread;
  receive->peer_started = send->started;
  send->is_matched = receive->is_matched = TRUE;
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
  g_autofree Entry *entries = NULL;
  gsize n_entries = 0, n_sends;

  for (guint i = 0; i < trace->threads->len; i++)
    if (assay_trace_thread (trace, i)->replay != NULL)
      {
        n_entries += assay_trace_thread (trace, i)->replay->n_ends;
        timeline->n_open_receives += assay_trace_thread (trace, i)->replay->n_open_receives;
      }
  if (!assay_try_resize (&entries, n_entries, sizeof (Entry), error)
      || !assay_try_resize (&timeline->messages, n_entries, sizeof (AssayMessage), error))
    return FALSE;
  n_sends = list_entries (trace, entries, n_entries);
  assay_run_in_parallel (
      2, assay_load_count_cores (trace->load), sort_side,
      (Side[]){ { entries, n_sends }, { entries + n_sends, n_entries - n_sends } });

  for (gsize send = 0, receive = n_sends; send < n_sends || receive < n_entries;)
    {
      AssayMessage *message = &timeline->messages[timeline->n_messages];
      int order = send == n_sends ? 1 : -1;

      if (send < n_sends && receive < n_entries)
        order = compare_channels (&entries[send], &entries[receive]);
      *message = make_message (trace, &entries[order <= 0 ? send : receive]);
      if (order == 0)
        {
          message->received = make_message (trace, &entries[receive]).received;
          message->receiver = entries[receive].thread;
          join_transfers (trace, timeline, &entries[send], &entries[receive]);
        }
      message->sender = assay_trace_thread (trace, message->sender)->index;
      message->receiver = assay_trace_thread (trace, message->receiver)->index;
      if (message->sender != ASSAY_NO_INDEX && message->receiver != ASSAY_NO_INDEX)
        timeline->n_messages++;
      send += order <= 0;
      receive += order >= 0;
    }
  g_clear_pointer (&entries, g_free);
  for (guint i = 0; i < timeline->tracks->len; i++)
    settle_transfers (trace, &g_array_index (timeline->tracks, AssayTrack, i));
  qsort (timeline->messages, timeline->n_messages, sizeof (AssayMessage), compare_messages);
  return assay_try_resize (&timeline->messages, timeline->n_messages, sizeof (AssayMessage), error);
}
