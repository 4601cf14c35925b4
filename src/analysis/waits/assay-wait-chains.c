#include "assay-wait-chains.h"

/* How far a link has been gone through. */
typedef struct
{
  /* The cause's waits that are still to come. */
  AssayWaitList rest;
  /* The time up to which its parts have been given out. */
  double done;
} Progress;

/* Nothing recurses, since a chain can pass through every rank. */
struct _AssayChainWalk
{
  const AssayWaits *waits;
  /* See get_mark(). */
  guint8 *is_in_chain;
  AssayWaitLink *links;
  Progress *progress;
  guint length;
};

AssayChainWalk *
assay_chain_walk_new (const AssayWaits *waits)
{
  AssayChainWalk walk = { waits, g_new0 (guint8, waits->n_threads),
                          g_new (AssayWaitLink, waits->n_threads + 1),
                          g_new (Progress, waits->n_threads + 1) };

  return g_memdup2 (&walk, sizeof walk);
}

void
assay_chain_walk_free (AssayChainWalk *walk)
{
  g_free (walk->is_in_chain);
  g_free (walk->links);
  g_free (walk->progress);
  g_free (walk);
}

/* How often a thread is in the chain. In MPI it is ranks that wait, so their threads share a mark.
 */
static guint8 *
get_mark (const AssayChainWalk *walk, const AssayWait *wait, guint32 thread)
{
  return &walk->is_in_chain[assay_wait_is_of_openmp (wait)
                                ? thread
                                : assay_waits_find_first_of_rank (walk->waits, thread)];
}

static void
push (AssayChainWalk *walk, AssayWaitLink link)
{
  (*get_mark (walk, link.wait, link.wait->cause))++;
  walk->links[walk->length] = link;
  walk->progress[walk->length++] =
      (Progress){ assay_waits_between (walk->waits, link.wait->cause, link.from, link.to),
                  link.from };
}

/* The next of the cause's waits that takes its part further; or NULL. */
static const AssayWait *
take_passing_wait (const AssayChainWalk *walk, const AssayWait *of_link, AssayWaitList *rest)
{
  while (rest->length > 0)
    {
      const AssayWait *wait = rest->items++;

      rest->length--;
      if (assay_wait_is_of_openmp (wait) == assay_wait_is_of_openmp (of_link)
          && !*get_mark (walk, wait, wait->cause))
        return wait;
    }
  return NULL;
}

void
assay_chain_walk_run (AssayChainWalk *walk, AssayWaitLink first, AssayRootFunc visit, gpointer data)
{
  (*get_mark (walk, first.wait, first.wait->thread))++;
  push (walk, first);
  while (walk->length > 0)
    {
      const AssayWaitLink *link = &walk->links[walk->length - 1];
      Progress *progress = &walk->progress[walk->length - 1];
      const AssayWait *next = take_passing_wait (walk, link->wait, &progress->rest);
      double stays_until = next != NULL ? fmax (next->start, link->from) : link->to;

      if (stays_until > progress->done)
        visit (walk->links, walk->length, progress->done, stays_until, data);
      if (next != NULL)
        {
          progress->done = fmin (next->end, link->to);
          push (walk, (AssayWaitLink){ next, stays_until, progress->done });
        }
      else
        {
          (*get_mark (walk, link->wait, link->wait->cause))--;
          walk->length--;
        }
    }
  (*get_mark (walk, first.wait, first.wait->thread))--;
}

typedef struct
{
  /* By thread, the time that stays there. */
  double *times;
  guint32 root;
  GArray *chain;
  double longest;
} Search;

static void
weigh_root (const AssayWaitLink *links, guint n_links, double from, double to, gpointer data)
{
  Search *search = data;
  guint32 root = links[n_links - 1].wait->cause;

  search->times[root] += to - from;
  if (search->times[root] > search->times[search->root])
    search->root = root;
}

static void
keep_longest (const AssayWaitLink *links, guint n_links, double from, double to, gpointer data)
{
  Search *search = data;

  if (links[n_links - 1].wait->cause != search->root || to - from <= search->longest)
    return;
  search->longest = to - from;
  g_array_set_size (search->chain, 0);
  g_array_append_vals (search->chain, links, n_links - 1);
  g_array_append_vals (search->chain, &(AssayWaitLink){ links[n_links - 1].wait, from, to }, 1);
}

GArray *
assay_waits_follow (const AssayWaits *waits, const AssayWait *wait)
{
  g_autoptr (AssayChainWalk) walk = assay_chain_walk_new (waits);
  g_autofree double *times = g_new0 (double, waits->n_threads);
  Search search = { times, wait->cause, g_array_new (FALSE, FALSE, sizeof (AssayWaitLink)) };
  AssayWaitLink whole = { wait, wait->start, wait->end };

  assay_chain_walk_run (walk, whole, weigh_root, &search);
  assay_chain_walk_run (walk, whole, keep_longest, &search);
  return search.chain;
}
