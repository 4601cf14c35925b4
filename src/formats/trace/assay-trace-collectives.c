/* Finds the instances of collective operations: the k-th of each rank on one communicator. */

#include "assay-memory.h"
#include "assay-sorting.h"
#include "assay-trace-results.h"

typedef struct
{
  const AssayTrace *trace;
  AssayInstances *instances;
  /* By process, its collectives on the communicator at hand; empty between communicators. */
  AssayRange *of_process;
} Matcher;

static int
compare_beginnings (gconstpointer a, gconstpointer b, gpointer trace)
{
  const AssayMember *left = a, *right = b;
  double difference =
      assay_trace_get_ticks (trace, left->thread, assay_trace_collective (trace, *left)->begin)
      - assay_trace_get_ticks (trace, right->thread, assay_trace_collective (trace, *right)->begin);

  return ASSAY_COMPARE (difference, 0);
}

/* Returns how many processes take part. @most is the number of collectives of the busiest. */
static guint32
divide_by_process (Matcher *self, AssayMember *all, gsize count, gsize *most)
{
  guint32 n_processes = 0;

  for (gsize first = 0, end = 0; first < count; first = end, n_processes++)
    {
      guint32 process = assay_trace_get_process (self->trace, all[first].thread);

      while (end < count && assay_trace_get_process (self->trace, all[end].thread) == process)
        end++;
      if (all[first].thread != all[end - 1].thread)
        g_qsort_with_data (all + first, (int) MIN (end - first, G_MAXINT), sizeof *all,
                           compare_beginnings, (gpointer) self->trace);
      self->of_process[process] = (AssayRange){ first, end - first };
      *most = MAX (*most, end - first);
    }
  return n_processes;
}

/* Whether the members agree on the operation. A file names the root's process, and any of its
 * threads can take part, so the root becomes the one that does. */
static gboolean
settle_instance (const AssayTrace *trace, const AssayMember *members, guint32 n_ranks)
{
  const AssayCollective *first = assay_trace_collective (trace, members[0]);
  guint32 root = ASSAY_NO_INDEX;

  for (guint32 i = 0; i < n_ranks; i++)
    {
      const AssayCollective *collective = assay_trace_collective (trace, members[i]);

      if (collective->operation != first->operation)
        return FALSE;
      if (first->root != ASSAY_NO_INDEX
          && assay_trace_get_process (trace, first->root)
                 == assay_trace_get_process (trace, members[i].thread))
        root = members[i].thread;
    }
  for (guint32 i = 0; i < n_ranks; i++)
    assay_trace_collective (trace, members[i])->root = root;
  return TRUE;
}

static void
match_communicator (Matcher *self, AssayMember *all, gsize count)
{
  const AssayTrace *trace = self->trace;
  const AssayCollective *first = assay_trace_collective (trace, all[0]);
  AssayInstances *instances = self->instances;
  gsize most = 0, n_whole = G_MAXSIZE;
  guint32 n_ranks = divide_by_process (self, all, count, &most);
  g_autofree gsize *firsts = g_new (gsize, n_ranks);

  if (n_ranks != first->n_ranks)
    n_whole = 0;
  for (guint32 rank = 0; rank < n_ranks && n_whole > 0; rank++)
    {
      guint32 thread = trace->find_rank (trace, first->communicator, rank, trace->find_rank_data);
      AssayRange *own = thread != ASSAY_NO_INDEX
                            ? &self->of_process[assay_trace_get_process (trace, thread)]
                            : &(AssayRange){ 0 };

      firsts[rank] = own->first;
      n_whole = MIN (n_whole, own->count);
      /* So that a process cannot be two ranks. */
      own->count = 0;
    }
  for (gsize i = 0; i < count; i++)
    self->of_process[assay_trace_get_process (trace, all[i].thread)].count = 0;

  instances->n_skipped += most - n_whole;
  for (gsize k = 0; k < n_whole; k++)
    {
      AssayMember *members = instances->members + instances->n_members;

      for (guint32 rank = 0; rank < n_ranks; rank++)
        members[rank] = all[firsts[rank] + k];
      if (settle_instance (trace, members, n_ranks))
        instances->n_members += n_ranks;
      else
        instances->n_skipped++;
    }
}

/* Moves each communicator's place on by its collectives, and puts them there if @all is given. */
static void
place_collectives (const AssayTrace *trace, gsize *places, AssayMember *all)
{
  for (guint32 thread = 0; thread < trace->threads->len; thread++)
    {
      const AssayReplay *replay = assay_trace_thread (trace, thread)->replay;

      for (guint32 i = 0; replay != NULL && i < replay->track.n_collectives; i++)
        {
          gsize place = places[replay->track.collectives[i].communicator]++;

          if (all != NULL)
            all[place] = (AssayMember){ thread, i };
        }
    }
}

gboolean
assay_trace_match_collectives (const AssayTrace *trace, AssayInstances *instances, GError **error)
{
  g_autofree gsize *places = g_new0 (gsize, trace->n_communicators + 1);
  g_autofree AssayRange *of_process = g_new0 (AssayRange, trace->threads->len);
  g_autofree AssayMember *all = NULL;
  Matcher self = { trace, instances, of_process };
  gsize count;

  place_collectives (trace, places + 1, NULL);
  for (guint32 i = 0; i < trace->n_communicators; i++)
    places[i + 1] += places[i];
  count = places[trace->n_communicators];
  if (!assay_try_resize (&all, count, sizeof *all, error)
      || !assay_try_resize (&instances->members, count, sizeof *all, error))
    return FALSE;
  place_collectives (trace, places, all);

  for (gsize i = 0, first = 0; i < trace->n_communicators; first = places[i++])
    if (places[i] > first && assay_trace_collective (trace, all[first])->n_ranks != 1)
      match_communicator (&self, all + first, places[i] - first);
  return TRUE;
}

void
assay_trace_renumber_members (const AssayTrace *trace, AssayInstances *instances)
{
  gsize n_kept = 0;

  for (gsize first = 0, n_ranks; first < instances->n_members; first += n_ranks)
    {
      gboolean is_whole = TRUE;

      n_ranks = assay_trace_collective (trace, instances->members[first])->n_ranks;
      for (gsize i = 0; i < n_ranks; i++)
        {
          AssayMember member = instances->members[first + i];

          member.thread = assay_trace_thread (trace, member.thread)->index;
          is_whole &= member.thread != ASSAY_NO_INDEX;
          instances->members[n_kept + i] = member;
        }
      n_kept += is_whole ? n_ranks : 0;
      instances->n_skipped += !is_whole;
    }
  instances->n_members = n_kept;
}
