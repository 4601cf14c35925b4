#pragma once

#include "assay-waits.h"

/* Where the cause of a wait was itself waiting, that part passes on to the cause of that wait, and
 * so on. The thread at which a part stays is its root. */

/* The part of a wait that lies in a chain. */
typedef struct
{
  const AssayWait *wait;
  double from, to;
} AssayWaitLink;

/* The chain (AssayWaitLink) from @wait, which comes first, to the root that has most of it. That is
 * the cause of the last link, whose time is the longest stretch that stays there. */
GArray *assay_waits_follow (const AssayWaits *waits, const AssayWait *wait);

/* For following many. Gets each part that stays at the cause of the last of @links. */
typedef void (*AssayRootFunc) (const AssayWaitLink *links, guint n_links, double from, double to,
                               gpointer data);
typedef struct _AssayChainWalk AssayChainWalk;

AssayChainWalk *assay_chain_walk_new (const AssayWaits *waits);
void assay_chain_walk_free (AssayChainWalk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayChainWalk, assay_chain_walk_free)
void assay_chain_walk_run (AssayChainWalk *walk, AssayWaitLink first, AssayRootFunc visit,
                           gpointer data);
