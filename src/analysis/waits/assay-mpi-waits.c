/* One thread's waits in MPI: the reasons that its messages give, and then each call's longest. */

#include "assay-wait-finders.h"

/* One thread's part of the counts in AssayWaits, since threads are searched at the same time. */
typedef struct
{
  gssize n_unmatched_sends, n_unmatched_receives, n_outside_calls, n_without_requests;
} Gaps;

static void
add_message_reason (AssayWaitSearch *search, guint32 thread, const AssayTransfer *transfer,
                    Gaps *gaps)
{
  const AssayTimeline *timeline = search->waits->timeline;
  AssayCallKind own = assay_wait_search_classify (search, thread, transfer->completed);
  AssayCallKind other = assay_wait_search_classify (search, transfer->peer, transfer->peer_started);
  double arrival;

  /* A send whose completion is not recorded. */
  if (transfer->is_send && transfer->started != ASSAY_NO_INDEX
      && (transfer->completed == ASSAY_NO_INDEX || own == ASSAY_CALL_START_SEND))
    {
      gaps->n_without_requests++;
      return;
    }
  if (own < ASSAY_CALL_MPI)
    gaps->n_outside_calls++;
  if (own < ASSAY_CALL_MPI || other < ASSAY_CALL_MPI || own == ASSAY_CALL_TEST
      || (transfer->is_send && own != ASSAY_CALL_SEND && own != ASSAY_CALL_WAIT))
    return;
  /* A format without requests has a receive only where it completes. */
  if (other == ASSAY_CALL_WAIT || other == ASSAY_CALL_TEST)
    {
      gaps->n_without_requests += transfer->is_send;
      return;
    }
  arrival = assay_timeline_track (timeline, transfer->peer)->times[transfer->peer_started];
  if (arrival > assay_timeline_track (timeline, thread)->times[transfer->completed])
    g_array_append_vals (
        search->reasons[thread],
        &(AssayWaitReason){ NAN, NAN, arrival, transfer->completed, transfer->peer,
                            transfer->is_send ? ASSAY_WAIT_LATE_RECEIVER : ASSAY_WAIT_LATE_SENDER },
        1);
}

/* By step, the first receive that the thread posts in it. */
static const AssayTransfer **
index_receives (const AssayTrack *track)
{
  const AssayTransfer **receives = g_new0 (const AssayTransfer *, track->n_steps);

  for (gsize i = track->n_transfers; i-- > 0;)
    {
      const AssayTransfer *transfer = &track->transfers[i];
      guint32 call = MIN (transfer->started, transfer->completed);

      if (!transfer->is_send && call < track->n_steps)
        receives[call] = transfer;
    }
  return receives;
}

/* A probe has no record of its message. That is the one which the thread receives next. */
static void
add_probe_reasons (AssayWaitSearch *search, guint32 thread)
{
  const AssayTimeline *timeline = search->waits->timeline;
  const AssayTrack *track = assay_timeline_track (timeline, thread);
  g_autofree const AssayTransfer **receives = index_receives (track);
  guint32 probe = ASSAY_NO_INDEX;

  for (gsize step = 0; step < track->n_steps; step++)
    {
      const AssayTransfer *receive = receives[step];

      /* A stack is numbered after its caller's, so a return to the probe is passed over. */
      if (search->kinds[track->stacks[step]] == ASSAY_CALL_PROBE
          && (step == 0 || track->stacks[step - 1] < track->stacks[step]))
        probe = (guint32) step;
      if (receive == NULL || probe == ASSAY_NO_INDEX)
        continue;
      if (receive->is_matched
          && assay_wait_search_classify (search, receive->peer, receive->peer_started)
                 >= ASSAY_CALL_MPI)
        g_array_append_vals (
            search->reasons[thread],
            &(AssayWaitReason){
                NAN, NAN,
                assay_timeline_track (timeline, receive->peer)->times[receive->peer_started], probe,
                receive->peer, ASSAY_WAIT_LATE_SENDER },
            1);
      probe = ASSAY_NO_INDEX;
    }
}

static int
compare_calls (gconstpointer a, gconstpointer b)
{
  const AssayWaitReason *left = a, *right = b;

  return (left->call > right->call) - (left->call < right->call);
}

static gboolean
are_in_order (const GArray *reasons)
{
  const AssayWaitReason *all = (const AssayWaitReason *) reasons->data;

  for (guint i = 1; i < reasons->len; i++)
    if (all[i].call < all[i - 1].call)
      return FALSE;
  return TRUE;
}

/* The reasons come in the order of their records. Of equal late receivers the last counts, and of
 * others the first. A send that leaves before its receiver comes was buffered. */
static gboolean
replaces (const AssayWait *wait, const AssayWait *best, double leave)
{
  gboolean is_late_receiver = wait->kind == ASSAY_WAIT_LATE_RECEIVER;
  double gain = (wait->end - wait->start) - (best->end - best->start);

  if (wait->end <= wait->start || (is_late_receiver && wait->arrival >= leave))
    return FALSE;
  if (best->end <= best->start)
    return TRUE;
  if (is_late_receiver != (best->kind == ASSAY_WAIT_LATE_RECEIVER))
    return !is_late_receiver;
  return gain > 0 || (gain == 0 && is_late_receiver);
}

static AssayWait
choose_wait (const AssayTimeline *timeline, guint32 thread, const AssayWaitReason *reasons,
             guint count)
{
  const AssayTrack *track = assay_timeline_track (timeline, thread);
  guint32 call = reasons->call;
  double leave = track->times[assay_timeline_find_leave (timeline, thread, call)];
  AssayWait best = { 0 };

  for (const AssayWaitReason *reason = reasons; reason < reasons + count; reason++)
    {
      AssayWait wait = { fmax (reason->start, track->times[call]),
                         fmin (reason->arrival, fmin (reason->limit, leave)),
                         reason->arrival,
                         thread,
                         reason->cause,
                         track->stacks[call],
                         reason->kind };

      if (replaces (&wait, &best, leave))
        best = wait;
    }
  return best;
}

void
assay_find_mpi_waits (AssayWaitSearch *search, guint32 thread)
{
  const AssayTrack *track = assay_timeline_track (search->waits->timeline, thread);
  GArray *reasons = search->reasons[thread];
  const AssayWaitReason *all;
  Gaps gaps = { 0 };

  for (gsize i = 0; i < track->n_transfers; i++)
    if (track->transfers[i].is_matched)
      add_message_reason (search, thread, &track->transfers[i], &gaps);
    else if (track->transfers[i].is_send)
      gaps.n_unmatched_sends++;
    else
      gaps.n_unmatched_receives++;
  if (assay_track_has_calls (track, search->kinds, ASSAY_CALL_PROBE, ASSAY_CALL_PROBE))
    add_probe_reasons (search, thread);
  g_atomic_pointer_add (&search->waits->n_unmatched_sends, gaps.n_unmatched_sends);
  g_atomic_pointer_add (&search->waits->n_unmatched_receives, gaps.n_unmatched_receives);
  g_atomic_pointer_add (&search->waits->n_outside_calls, gaps.n_outside_calls);
  g_atomic_pointer_add (&search->waits->n_without_requests, gaps.n_without_requests);

  /* This sort is stable. */
  if (!are_in_order (reasons))
    g_array_sort (reasons, compare_calls);
  all = (const AssayWaitReason *) reasons->data;
  for (guint first = 0, end = 0; first < reasons->len; first = end)
    {
      AssayWait wait;

      while (end < reasons->len && all[end].call == all[first].call)
        end++;
      wait = choose_wait (search->waits->timeline, thread, all + first, end - first);
      if (wait.end > wait.start)
        g_array_append_val (search->found[thread], wait);
    }
}
