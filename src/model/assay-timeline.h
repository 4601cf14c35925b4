#pragma once

#include <math.h>

#include <gio/gio.h>

#include "assay-profile.h"

/* A call stack that some thread had. A parent comes before its children. Stack 0 is the empty one:
 * it has depth 0, and no event. */
typedef struct
{
  guint32 parent, depth;
  /* The innermost frame, as a flat event of the trial's profile. */
  guint32 event;
} AssayStack;

/* What one thread did. Each enter and each leave is a step: from times[i] until the next step, the
 * thread has stacks[i]. Times are in microseconds and never fall, and the last stack is 0. */
typedef struct
{
  gsize n_steps;
  double *times;
  guint32 *stacks;

  /*< private >*/
  /* For each metric after the first, its count so far at each step; NULL where the thread has
   * none. */
  guint n_counters;
  double **counts;
  /* The stacks that occur, parents first, without 0. */
  gsize n_visited;
  guint32 *visited;
} AssayTrack;

void assay_track_clear (AssayTrack *track);

#define ASSAY_NO_EVENT G_MAXUINT32

/* What else a profile needs to know of a stack. */
typedef struct
{
  /* ASSAY_NO_EVENT for a single frame, and past the limits of call paths. */
  guint32 path_event;
  /* Whether no frame above it has the same event. */
  gboolean is_outermost;
} AssayStackRole;

/* Between threads of the profile. The time of an end that the trace lacks is NaN. */
typedef struct
{
  double sent, received, bytes;
  guint32 sender, receiver;
} AssayMessage;

/* The time sent, or where the trace lacks that, the time received. */
static inline double
assay_message_get_time (const AssayMessage *message)
{
  return !isnan (message->sent) ? message->sent : message->received;
}

/* Calls and messages over time. Read-only once it is in a trial. */
typedef struct
{
  GArray *stacks; /* AssayStack */
  GArray *tracks; /* AssayTrack, one for each thread of the profile */
  /* In order of the time sent, or where that is missing the time received. */
  AssayMessage *messages;
  gsize n_messages;

  /*< private >*/
  GArray *roles; /* AssayStackRole, one for each stack */
} AssayTimeline;

/* Without tracks or messages yet. It holds a reference to both arrays. */
AssayTimeline *assay_timeline_new (GArray *stacks, GArray *roles);
void assay_timeline_free (AssayTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayTimeline, assay_timeline_free)

/* The profile of the time from @from up to @to alone, with the events, threads, metrics and groups
 * of @whole at the same indexes. Each call that is in progress during that time counts once,
 * and the counts of a step that an end divides are shared out by time. */
AssayProfile *assay_timeline_make_profile (const AssayTimeline *timeline, const AssayProfile *whole,
                                           double from, double to, GError **error);
