/* Who has reason to wait in each instance of a collective operation. */

#include "assay-cancelling.h"
#include "assay-wait-finders.h"

typedef struct
{
  AssayWaitSearch *search;
  const AssayMember *members;
  guint32 n_members;
} Instance;

static const AssayCollective *
get_part (const Instance *instance, guint32 rank)
{
  return assay_timeline_collective (instance->search->waits->timeline, instance->members[rank]);
}

/* Of equals the lowest rank. ASSAY_NO_INDEX for none. */
static guint32
find_last (const Instance *instance, gboolean of_senders)
{
  guint32 last = ASSAY_NO_INDEX;

  for (guint32 rank = 0; rank < instance->n_members; rank++)
    if ((!of_senders || get_part (instance, rank)->sent > 0)
        && (last == ASSAY_NO_INDEX
            || get_part (instance, rank)->begin > get_part (instance, last)->begin))
      last = rank;
  return last;
}

static guint32
find_root (const Instance *instance)
{
  for (guint32 rank = 0; rank < instance->n_members; rank++)
    if (instance->members[rank].thread == get_part (instance, rank)->root)
      return rank;
  return ASSAY_NO_INDEX;
}

static void
add_reason (const Instance *instance, guint32 rank, guint32 cause, AssayWaitKind kind)
{
  const AssayCollective *part = get_part (instance, rank);
  guint32 thread = instance->members[rank].thread;

  if (cause == ASSAY_NO_INDEX || get_part (instance, cause)->begin <= part->begin)
    return;
  if (assay_wait_search_classify (instance->search, thread, part->call) < ASSAY_CALL_MPI)
    instance->search->waits->n_outside_calls++;
  else
    g_array_append_vals (instance->search->reasons[thread],
                         &(AssayWaitReason){ part->begin, part->end,
                                             get_part (instance, cause)->begin, part->call,
                                             instance->members[cause].thread, kind },
                         1);
}

static void
add_reasons (const Instance *instance, gboolean of_receivers, guint32 cause, AssayWaitKind kind)
{
  for (guint32 rank = 0; rank < instance->n_members; rank++)
    if (!of_receivers || get_part (instance, rank)->received > 0)
      add_reason (instance, rank, cause, kind);
}

static void
examine_meeting (const Instance *instance, gboolean is_barrier)
{
  guint32 last = find_last (instance, FALSE);
  double first_end = INFINITY, bytes = 0;
  gboolean synchronises = TRUE;

  for (guint32 rank = 0; rank < instance->n_members; rank++)
    {
      const AssayCollective *part = get_part (instance, rank);

      first_end = fmin (first_end, part->end);
      bytes += part->sent + part->received;
      synchronises &= assay_collective_synchronises (part);
    }
  if (synchronises && first_end < get_part (instance, last)->begin)
    {
      AssayWaits *waits = instance->search->waits;

      waits->n_early++;
      waits->earliest = fmax (waits->earliest, get_part (instance, last)->begin - first_end);
    }

  if (is_barrier)
    add_reasons (instance, FALSE, last, ASSAY_WAIT_AT_BARRIER);
  else if (first_end <= get_part (instance, last)->begin)
    add_reasons (instance, TRUE, find_last (instance, TRUE), ASSAY_WAIT_AT_NXN);
  else if (bytes > 0)
    add_reasons (instance, FALSE, last, ASSAY_WAIT_AT_NXN);
}

static void
examine (const Instance *instance)
{
  AssayCollectiveKind kind = get_part (instance, 0)->kind;
  guint32 root = find_root (instance);

  if (kind == ASSAY_COLLECTIVE_BARRIER || kind == ASSAY_COLLECTIVE_ALL_TO_ALL)
    examine_meeting (instance, kind == ASSAY_COLLECTIVE_BARRIER);
  else if (root == ASSAY_NO_INDEX)
    return;
  else if (kind == ASSAY_COLLECTIVE_ONE_TO_ALL && get_part (instance, root)->sent > 0)
    add_reasons (instance, TRUE, root, ASSAY_WAIT_LATE_BROADCAST);
  else if (kind == ASSAY_COLLECTIVE_ALL_TO_ONE && get_part (instance, root)->received > 0)
    add_reason (instance, root, find_last (instance, TRUE), ASSAY_WAIT_EARLY_REDUCE);
}

void
assay_find_collective_waits (AssayWaitSearch *search)
{
  const AssayInstances *all = &search->waits->timeline->instances;

  for (gsize first = 0; first < all->n_members && !assay_is_cancelled ();)
    {
      Instance instance = { search, all->members + first };

      instance.n_members = get_part (&instance, 0)->n_ranks;
      examine (&instance);
      first += instance.n_members;
    }
}
