#include "assay-wait-notes.h"

#include <glib/gi18n-lib.h>

#include "assay-text.h"
#include "assay-wording.h"

#define MAX_NAMED_PEERS 3
#define MAX_NAMED_LINKS 3

static char *
name_peers (const AssayWaits *waits, GHashTable *seen, const GArray *first)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  guint count = g_hash_table_size (seen);

  if (count > MAX_NAMED_PEERS)
    return assay_format_threads (count, TRUE);
  for (guint i = 0; i < first->len; i++)
    g_ptr_array_add (names,
                     assay_waits_name_thread (waits, g_array_index (first, guint, i), FALSE));
  return assay_text_join_list (names);
}

/* A request starts and completes anywhere in the track, so this looks through all of it. */
static void
note_transfers (const AssayWaits *waits, const AssayTrack *track, guint32 call, gboolean are_sends,
                GPtrArray *lines)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) peers = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree char *names = NULL;
  g_autofree char *size = NULL;
  double bytes = 0;
  guint count = 0;

  for (gsize i = 0; i < track->n_transfers; i++)
    {
      const AssayTransfer *transfer = &track->transfers[i];
      guint peer = transfer->peer;

      if ((transfer->started != call && transfer->completed != call)
          || transfer->is_send != are_sends)
        continue;
      count++;
      bytes += transfer->bytes;
      if (g_hash_table_add (seen, GUINT_TO_POINTER (peer)))
        g_array_append_val (peers, peer);
    }
  if (count == 0)
    return;
  names = name_peers (waits, seen, peers);
  size = assay_unit_format (ASSAY_UNIT_BYTES, bytes);
  g_ptr_array_add (
      lines, assay_text_format (are_sends ? assay_ngettext ("%'u message to %s · %s",
                                                            "%'u messages to %s · %s", count)
                                          : assay_ngettext ("%'u message from %s · %s",
                                                            "%'u messages from %s · %s", count),
                                count, names, size));
}

static char *
note_collective (const AssayWaits *waits, const AssayCollective *collective)
{
  g_autofree char *sent = assay_unit_format (ASSAY_UNIT_BYTES, collective->sent);
  g_autofree char *received = assay_unit_format (ASSAY_UNIT_BYTES, collective->received);
  g_autofree char *root = collective->root != ASSAY_NO_INDEX
                              ? assay_waits_name_thread (waits, collective->root, FALSE)
                              : NULL;
  GString *line = g_string_new (NULL);

  assay_text_add_clause (
      line,
      assay_ngettext ("Collective of %'u rank", "Collective of %'u ranks", collective->n_ranks),
      collective->n_ranks);
  if (root != NULL)
    assay_text_add_clause (line, _ ("its root is %s"), root);
  if (collective->sent > 0)
    assay_text_add_clause (line, _ ("%s sent"), sent);
  if (collective->received > 0)
    assay_text_add_clause (line, _ ("%s received"), received);
  return g_string_free (line, FALSE);
}

/* The wait of the call itself, and not of one that it makes; or NULL. */
static const AssayWait *
find_wait (const AssayWaits *waits, guint thread, guint32 stack, double start, double end)
{
  AssayWaitList list = assay_waits_between (waits, thread, start, end);

  for (gsize i = 0; i < list.length; i++)
    if (list.items[i].stack == stack && list.items[i].end > start && list.items[i].start < end)
      return &list.items[i];
  return NULL;
}

void
assay_waits_note_call (const AssayWaits *waits, guint thread, double time, double start, double end,
                       GPtrArray *lines)
{
  const AssayTrack *track = assay_timeline_track (waits->timeline, thread);
  guint32 stack = track->stacks[MAX (assay_track_count_steps_until (track, time), 1) - 1], call;
  g_autofree char *length = NULL;
  g_autofree char *cause = NULL;
  const AssayWait *wait;

  if (stack == 0
      || assay_activity_is_computation (
          assay_profile_frame (waits->timeline->profile, stack)->function->activity))
    return;
  call = assay_timeline_find_call (waits->timeline, thread, time);
  note_transfers (waits, track, call, TRUE, lines);
  note_transfers (waits, track, call, FALSE, lines);
  for (gsize i = 0; i < track->n_collectives && track->collectives[i].begin <= end; i++)
    if (track->collectives[i].call == call)
      g_ptr_array_add (lines, note_collective (waits, &track->collectives[i]));
  wait = find_wait (waits, thread, stack, start, end);
  if (wait == NULL)
    return;
  length = assay_format_time (wait->end - wait->start);
  cause = assay_waits_name_thread (waits, wait->cause, assay_wait_is_of_openmp (wait));
  g_ptr_array_add (lines, g_strdup_printf (_ ("%s: waits %s for %s"),
                                           assay_wait_kind_get_title (wait->kind), length, cause));
}

/* How long the call that is open at @time waits for @cause. A record at the very end of a call is
 * still in it. */
static double
measure_wait (const AssayWaits *waits, guint thread, double time, guint cause, AssayWaitKind kind)
{
  const AssayTrack *track = assay_timeline_track (waits->timeline, thread);
  guint32 call = assay_timeline_find_call (
      waits->timeline, thread, kind == ASSAY_WAIT_LATE_SENDER ? nextafter (time, -INFINITY) : time);
  const AssayWait *wait =
      call != ASSAY_NO_INDEX
          ? find_wait (waits, thread, track->stacks[call], track->times[call],
                       track->times[assay_timeline_find_leave (waits->timeline, thread, call)])
          : NULL;

  return wait != NULL && wait->kind == kind && wait->cause == cause ? wait->end - wait->start : 0;
}

char *
assay_waits_note_message (const AssayWaits *waits, const AssayMessage *message)
{
  g_autofree char *sender = assay_waits_name_thread (waits, message->sender, FALSE);
  g_autofree char *receiver = assay_waits_name_thread (waits, message->receiver, FALSE);
  g_autofree char *size = assay_unit_format (ASSAY_UNIT_BYTES, message->bytes);
  const double lengths[] = { measure_wait (waits, message->receiver, message->received,
                                           message->sender, ASSAY_WAIT_LATE_SENDER),
                             measure_wait (waits, message->sender, message->sent, message->receiver,
                                           ASSAY_WAIT_LATE_RECEIVER) };
  GString *line = g_string_new (NULL);

  assay_text_add_clause (line, _ ("Message from %s to %s · %s"), sender, receiver, size);
  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_autofree char *length = assay_format_time (lengths[i]);

      if (lengths[i] > 0)
        assay_text_add_clause (
            line, i == 0 ? _ ("the receiver waits %s") : _ ("the sender waits %s"), length);
    }
  return g_string_free (line, FALSE);
}

/* The function with the most exclusive time, or NULL where that is outside calls. */
static const AssayFunction *
find_chief_function (const AssayTimeline *timeline, guint thread, double from, double to,
                     double *share)
{
  const AssayTrack *track = assay_timeline_track (timeline, thread);
  const GPtrArray *functions = timeline->profile->functions;
  g_autofree double *times = g_new0 (double, functions->len);
  const AssayFunction *chief = NULL;
  double outside = to - from;

  for (gsize step = MAX (assay_track_count_steps_until (track, from), 1) - 1;
       step + 1 < track->n_steps && track->times[step] < to; step++)
    if (track->stacks[step] != 0)
      {
        const AssayFunction *function =
            assay_profile_frame (timeline->profile, track->stacks[step])->function;
        double time = fmin (track->times[step + 1], to) - fmax (track->times[step], from);

        times[function->index] += time;
        outside -= time;
        chief = chief == NULL || times[function->index] > times[chief->index] ? function : chief;
      }
  chief = chief != NULL && times[chief->index] >= outside ? chief : NULL;
  *share = (chief != NULL ? times[chief->index] : outside) / (to - from);
  return chief;
}

char *
assay_waits_describe_chain (const AssayWaits *waits, const GArray *links)
{
  const AssayWait *first = g_array_index (links, AssayWaitLink, 0).wait;
  const AssayWaitLink *last = &g_array_index (links, AssayWaitLink, links->len - 1);
  gboolean is_of_openmp = assay_wait_is_of_openmp (first);
  g_autofree char *waiter = assay_waits_name_thread (waits, first->thread, is_of_openmp);
  g_autofree char *cause = assay_waits_name_thread (waits, first->cause, is_of_openmp);
  g_autofree char *root = assay_waits_name_thread (waits, last->wait->cause, is_of_openmp);
  g_autofree char *length = assay_format_time (first->end - first->start);
  double share;
  const AssayFunction *function =
      find_chief_function (waits->timeline, last->wait->cause, last->from, last->to, &share);
  const char *label =
      function != NULL && function->purpose != ASSAY_PURPOSE_ROOT
          ? assay_profile_get_event_label (waits->timeline->profile, function->event)
          : _ ("untraced code");
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("%s: %s waits %s for %s"), assay_wait_kind_get_title (first->kind),
                   waiter, length, cause);
  for (guint i = 1; i < links->len && links->len <= MAX_NAMED_LINKS; i++)
    {
      g_autofree char *next = assay_waits_name_thread (
          waits, g_array_index (links, AssayWaitLink, i).wait->cause, is_of_openmp);

      g_string_append_printf (text, _ (", which waits for %s"), next);
    }
  if (links->len > MAX_NAMED_LINKS)
    assay_text_append (text, _ (", which waits by way of %'u others for %s"), links->len - 2, root);
  g_string_append_printf (text,
                          share > 0.9   ? _ (", which is in %s")
                          : share > 0.5 ? _ (", which is mostly in %s")
                                        : _ (", which is in several calls, led by %s"),
                          label);
  return g_string_free (text, FALSE);
}
