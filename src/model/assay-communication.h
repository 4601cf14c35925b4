#pragma once

#include <glib.h>

/* What a thread of a trace does with others. A call is named by the step of its track that enters
 * it, and is ASSAY_NO_INDEX where the trace does not have it. */

/* One thread's part in a message. */
typedef struct
{
  double bytes;
  /* The calls that started and completed it, which are one call unless it had a request. */
  guint32 started, completed;
  /* The call in which the peer started its part. */
  guint32 peer_started;
  guint32 peer : 24;
  guint32 is_send : 1;
  /* Whether the trace has the peer's part too. */
  guint32 is_matched : 1;
} AssayTransfer;

typedef enum
{
  /* One in which no wait is looked for, such as a scan or the making of a communicator. */
  ASSAY_COLLECTIVE_OTHER,
  ASSAY_COLLECTIVE_BARRIER,
  ASSAY_COLLECTIVE_ALL_TO_ALL,
  ASSAY_COLLECTIVE_ONE_TO_ALL,
  ASSAY_COLLECTIVE_ALL_TO_ONE,
} AssayCollectiveKind;

/* One thread's part in a collective operation, which has the name of its call. */
typedef struct
{
  double begin, end;
  /* In bytes. */
  double sent, received;
  guint32 call;
  /* A thread, or ASSAY_NO_INDEX. */
  guint32 root;
  /* An index that the collectives of one communicator share, and how many ranks that has. */
  guint32 communicator, n_ranks;
  /* The file's own number for the operation. */
  guint32 operation;
  AssayCollectiveKind kind;
} AssayCollective;

/* A collective, as an index into those of a thread. */
typedef struct
{
  guint32 thread, index;
} AssayMember;

/* The whole instances of collective operations, one after the other. Each has as many members as
 * its communicator has ranks, and in their order. */
typedef struct
{
  AssayMember *members;
  gsize n_members;
  /* Those that lack a member, or whose members' operations differ. */
  gsize n_skipped;
} AssayInstances;

static inline void
assay_instances_clear (AssayInstances *instances)
{
  g_clear_pointer (&instances->members, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayInstances, assay_instances_clear)

/* Whether no member can end before all have begun, if that is so of each of them. */
static inline gboolean
assay_collective_synchronises (const AssayCollective *collective)
{
  return collective->kind == ASSAY_COLLECTIVE_BARRIER
         || (collective->kind == ASSAY_COLLECTIVE_ALL_TO_ALL && collective->sent > 0
             && collective->received > 0);
}
