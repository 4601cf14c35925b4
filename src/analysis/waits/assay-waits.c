#include "assay-waits.h"

#include <glib/gi18n-lib.h>

#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-parallel.h"
#include "assay-text.h"
#include "assay-wait-finders.h"

/* Of all waiting. */
#define SLIGHT_SHARE 0.01

static const struct
{
  const char *id, *title;
} kinds[] = {
  { "late_sender", N_ ("Late sender") },
  { "late_receiver", N_ ("Late receiver") },
  { "wait_at_barrier", N_ ("Wait at barrier") },
  { "wait_at_nxn", N_ ("Wait at N×N") },
  { "late_broadcast", N_ ("Late broadcast") },
  { "early_reduce", N_ ("Early reduce") },
  { "wait_at_openmp_barrier", N_ ("Wait at OpenMP barrier") },
};
G_STATIC_ASSERT (G_N_ELEMENTS (kinds) == ASSAY_N_WAIT_KINDS);

const char *
assay_wait_kind_get_id (AssayWaitKind kind)
{
  return kinds[kind].id;
}

const char *
assay_wait_kind_get_title (AssayWaitKind kind)
{
  return _ (kinds[kind].title);
}

static gboolean
has_mpi_records (const AssayTimeline *timeline)
{
  for (guint i = 0; i < timeline->tracks->len; i++)
    if (assay_timeline_track (timeline, i)->n_transfers > 0)
      return TRUE;
  return timeline->instances.n_members > 0 || timeline->instances.n_skipped > 0
         || timeline->n_open_receives > 0;
}

static gsize
count_bare_exchanges (const AssayTimeline *timeline, const guint8 *call_kinds)
{
  gsize count = 0;

  for (guint thread = 0; thread < timeline->tracks->len; thread++)
    {
      const AssayTrack *track = assay_timeline_track (timeline, thread);

      if (!assay_track_has_calls (track, call_kinds, ASSAY_CALL_SENDRECV, ASSAY_CALL_SENDRECV))
        continue;
      for (gsize i = 0; i < track->n_transfers; i++)
        if (track->transfers[i].completed < track->n_steps
            && call_kinds[track->stacks[track->transfers[i].completed]] == ASSAY_CALL_SENDRECV)
          return 0;
      /* A stack is numbered after its caller's, so a return to the call is not counted. */
      for (gsize i = 0; i < track->n_steps; i++)
        count += call_kinds[track->stacks[i]] == ASSAY_CALL_SENDRECV
                 && (i == 0 || track->stacks[i - 1] < track->stacks[i]);
    }
  return count;
}

gboolean
assay_view_check_waits (AssayView *view, GError **error)
{
  AssayTrial *trial = assay_view_get_trial (view);
  const AssayTimeline *timeline;
  g_autofree guint8 *call_kinds = NULL;
  guint n_with_barriers = 0;

  if (!assay_trial_is_trace_of_calls (trial))
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("%s does not tell who waits for whom. That takes an OTF or OTF2 trace"),
                       assay_view_get_name (view));
  if ((timeline = assay_view_get_timeline (view, error)) == NULL)
    return FALSE;
  if (has_mpi_records (timeline))
    return TRUE;
  call_kinds = assay_classify_calls (timeline->profile);
  for (guint i = 0; i < timeline->tracks->len && n_with_barriers < 2; i++)
    n_with_barriers += assay_track_has_calls (assay_timeline_track (timeline, i), call_kinds,
                                              ASSAY_CALL_OPENMP_BARRIER, ASSAY_CALL_OPENMP_BARRIER);
  if (n_with_barriers < 2 && count_bare_exchanges (timeline, call_kinds) > 0)
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("%s has calls of MPI_Sendrecv, but the tracer did not record their "
                          "messages, so it does not tell who waits for whom"),
                       assay_view_get_name (view));
  return n_with_barriers > 1
         || assay_fail (error, ASSAY_ERROR_MISSING,
                        _ ("%s has no messages, collectives or OpenMP barriers to wait in"),
                        assay_view_get_name (view));
}

static void
free_waits (gpointer data)
{
  AssayWaits *waits = data;

  for (guint i = 0; i < waits->n_threads; i++)
    g_free ((gpointer) waits->threads[i].items);
  g_free (waits->threads);
  g_free (waits);
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  const AssayWait *left = a, *right = b;

  return (left->start > right->start) - (left->start < right->start);
}

/* Waits can overlap only where one call is within another. The earlier then has that time. */
static void
keep_found (AssayWaits *waits, guint thread, GArray *found)
{
  AssayWait *items = (AssayWait *) found->data;
  gsize n_kept = 0;

  if (waits->threads[thread].has_barriers)
    g_array_sort (found, compare_starts);
  for (guint i = 0; i < found->len; i++)
    {
      if (n_kept > 0)
        items[i].start = fmax (items[i].start, items[n_kept - 1].end);
      if (items[i].start >= items[i].end)
        continue;
      waits->total += items[i].end - items[i].start;
      items[n_kept++] = items[i];
    }
  waits->threads[thread].items = (AssayWait *) g_array_free (found, FALSE);
  waits->threads[thread].length = n_kept;
}

static gboolean
search_thread (gsize thread, gpointer data)
{
  AssayWaitSearch *search = data;

  if (assay_is_cancelled ())
    return FALSE;
  assay_find_mpi_waits (search, thread);
  g_clear_pointer (&search->reasons[thread], g_array_unref);
  return TRUE;
}

static gpointer
find_waits (AssayTrial *trial)
{
  const AssayTimeline *timeline = assay_trial_get_timeline (trial);
  guint n_threads = timeline->tracks->len;
  g_autofree guint8 *call_kinds = assay_classify_calls (timeline->profile);
  g_autofree GArray **reasons = g_new (GArray *, n_threads), **found = g_new (GArray *, n_threads);
  AssayWaits *waits = g_new (AssayWaits, 1);
  AssayWaitSearch search = { waits, call_kinds, reasons, found };

  *waits = (AssayWaits){ timeline,
                         n_threads,
                         g_new0 (AssayWaitList, n_threads),
                         .has_mpi = has_mpi_records (timeline),
                         .n_bare_exchanges = count_bare_exchanges (timeline, call_kinds),
                         .n_early = timeline->n_early_messages,
                         .earliest = timeline->earliest_message };
  for (guint i = 0; i < n_threads; i++)
    {
      const AssayTrack *track = assay_timeline_track (timeline, i);

      reasons[i] = g_array_new (FALSE, FALSE, sizeof (AssayWaitReason));
      found[i] = g_array_new (FALSE, FALSE, sizeof (AssayWait));
      waits->threads[i].has_mpi =
          assay_track_has_calls (track, call_kinds, ASSAY_CALL_MPI, ASSAY_CALL_TEST);
      waits->threads[i].has_barriers = assay_track_has_calls (
          track, call_kinds, ASSAY_CALL_OPENMP_BARRIER, ASSAY_CALL_OPENMP_BARRIER);
    }

  assay_find_collective_waits (&search);
  assay_run_in_parallel (n_threads, 0, search_thread, &search);
  /* Those that cancelling has left. */
  for (guint i = 0; i < n_threads; i++)
    g_clear_pointer (&reasons[i], g_array_unref);
  assay_find_openmp_waits (&search);
  for (guint i = 0; i < n_threads; i++)
    keep_found (waits, i, found[i]);
  if (assay_is_cancelled ())
    g_clear_pointer (&waits, free_waits);
  return waits;
}

const AssayWaits *
assay_view_get_waits (AssayView *view, GError **error)
{
  AssayTrial *trial = assay_view_get_trial (view);
  const AssayWaits *waits = g_object_get_data (G_OBJECT (trial), "assay-waits");

  if (waits == NULL && assay_view_check_waits (view, error)
      && (waits = assay_trial_keep (trial, "assay-waits", find_waits, free_waits)) == NULL)
    assay_check_cancelled (error);
  return waits;
}

gsize
assay_wait_list_count_ended (const AssayWaitList *list, double time)
{
  gsize low = 0, high = list->length;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (list->items[middle].end <= time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

AssayWaitList
assay_waits_between (const AssayWaits *waits, guint thread, double from, double to)
{
  AssayWaitList list = waits->threads[thread];
  gsize first = assay_wait_list_count_ended (&list, from);
  gsize end = MAX (assay_wait_list_count_ended (&list, to), first);

  if (end < list.length && (list.items[end].start < to || list.items[end].start <= from))
    end++;
  list.items = first > 0 ? list.items + first : list.items;
  list.length = end - first;
  return list;
}

/* Even aligned clocks differ a little, as ranks do not leave a barrier at the same instant. That is
 * worth a warning only if it is much of the waiting. */
static gboolean
do_clocks_matter (const AssayWaits *waits)
{
  return waits->n_early > 0
         && (waits->timeline->clock_spread == 0
             || (double) waits->n_early * waits->earliest > SLIGHT_SHARE * waits->total);
}

/* Each receive that never completes leaves a send without its other end, which is not counted. */
static gsize
count_unmatched (const AssayWaits *waits)
{
  return waits->n_unmatched_receives + waits->n_unmatched_sends
         - MIN (waits->n_unmatched_sends, waits->timeline->n_open_receives);
}

double
assay_waits_get_missing_share (const AssayWaits *waits)
{
  gsize n_missing =
      waits->timeline->n_open_receives + waits->n_bare_exchanges + count_unmatched (waits);
  gsize n_ends = 0, n_whole;

  for (guint thread = 0; thread < waits->n_threads; thread++)
    n_ends += assay_timeline_track (waits->timeline, thread)->n_transfers;
  n_whole = (n_ends - waits->n_unmatched_sends - waits->n_unmatched_receives) / 2;
  return n_missing > 0 ? (double) n_missing / (double) (n_missing + n_whole) : 0;
}

static void
add_count (GPtrArray *sentences, gsize count, char *sentence)
{
  if (count > 0)
    g_ptr_array_add (sentences, sentence);
  else
    g_free (sentence);
}

#define ADD_COUNT(count, text) add_count (sentences, count, assay_text_format (text, count))

void
assay_waits_list_doubts (const AssayWaits *waits, GPtrArray *sentences)
{
  gsize n_open = waits->timeline->n_open_receives, n_skipped = waits->timeline->instances.n_skipped;

  gsize n_unmatched = count_unmatched (waits);
  g_autofree char *earliest = assay_unit_format (ASSAY_UNIT_MICROSECONDS, waits->earliest);

  ADD_COUNT (n_open,
             assay_ngettext (
                 "%'zu receive never completes in the trace, so any wait for it is missing",
                 "%'zu receives never complete in the trace, so any waits for them are missing",
                 n_open));
  ADD_COUNT (
      waits->n_bare_exchanges,
      assay_ngettext (
          "The trace lacks the messages of %'zu call of MPI_Sendrecv, so any wait in it is missing",
          "The trace lacks the messages of %'zu calls of MPI_Sendrecv, so any waits in them are "
          "missing",
          waits->n_bare_exchanges));
  ADD_COUNT (
      n_unmatched,
      assay_ngettext (
          "%'zu message lacks its send or its receive, so any wait for it is missing",
          "%'zu messages lack their send or their receive, so any waits for them are missing",
          n_unmatched));
  ADD_COUNT (
      waits->n_without_requests,
      assay_ngettext (
          "The trace lacks a request of %'zu message, so any wait for a late receiver is missing",
          "The trace lacks the requests of %'zu messages, so any waits for their late receivers "
          "are missing",
          waits->n_without_requests));
  ADD_COUNT (n_skipped,
             assay_ngettext (
                 "%'zu collective operation is left out, since its ranks’ records do not match",
                 "%'zu collective operations are left out, since their ranks’ records do not match",
                 n_skipped));
  ADD_COUNT (waits->n_outside_calls,
             assay_ngettext (
                 "%'zu record of a message or collective is in no MPI call, and is left out",
                 "%'zu records of messages or collectives are in no MPI call, and are left out",
                 waits->n_outside_calls));
  if (do_clocks_matter (waits))
    g_ptr_array_add (
        sentences,
        g_strdup_printf (
            assay_ngettext ("%1$'zu message or collective ends %2$s before it begins on another "
                            "rank. The clocks disagree, so the waits are not exact",
                            "%1$'zu messages or collectives end up to %2$s before they begin on "
                            "another rank. The clocks disagree, so the waits are not exact",
                            waits->n_early),
            waits->n_early, earliest));
}

char *
assay_waits_describe_clocks (const AssayWaits *waits)
{
  g_autofree char *spread =
      assay_unit_format (ASSAY_UNIT_MICROSECONDS, waits->timeline->clock_spread);
  g_autofree char *earliest = assay_unit_format (ASSAY_UNIT_MICROSECONDS, waits->earliest);

  if (waits->timeline->clock_spread == 0)
    return NULL;
  if (waits->n_early == 0 || do_clocks_matter (waits))
    return g_strdup_printf (_ ("The ranks’ clocks were up to %s apart, and have been aligned."),
                            spread);
  return g_strdup_printf (
      assay_ngettext ("The ranks’ clocks were up to %1$s apart, and have been aligned. %2$'zu "
                      "operation still ends %3$s too early.",
                      "The ranks’ clocks were up to %1$s apart, and have been aligned. %2$'zu "
                      "operations still end up to %3$s too early.",
                      waits->n_early),
      spread, waits->n_early, earliest);
}

char *
assay_waits_name_thread (const AssayWaits *waits, guint thread, gboolean is_of_openmp)
{
  const AssayProfile *profile = waits->timeline->profile;
  const AssayThreadId *id = &assay_profile_thread (profile, thread)->id;

  if (!is_of_openmp && id->thread == 0)
    return g_strdup_printf (_ ("rank %d"), id->node);
  if (assay_profile_thread (profile, waits->n_threads - 1)->id.node == 0)
    return g_strdup_printf (_ ("thread %d"), id->thread);
  return g_strdup_printf (_ ("thread %1$d of rank %2$d"), id->thread, id->node);
}
