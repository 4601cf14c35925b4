#pragma once

#include <math.h>

#include <gio/gio.h>

#include "assay-profile.h"
#include "assay-track.h"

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
  /* The trial's profile, whose stacks the tracks name. */
  const AssayProfile *profile;
  GArray *tracks; /* AssayTrack, one for each thread of the profile */
  /* In order of the time sent, or where that is missing the time received. */
  AssayMessage *messages;
  gsize n_messages;
} AssayTimeline;

/* Without tracks or messages yet. */
AssayTimeline *assay_timeline_new (const AssayProfile *profile);
void assay_timeline_free (AssayTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayTimeline, assay_timeline_free)

/* The profile of the time from @from up to @to alone, with the events, threads, metrics and groups
 * of the whole one at the same indexes. Each sample in it, and each call that is in progress during
 * that time, counts once, and the counts of a step that an end divides are shared out by time. */
AssayProfile *assay_timeline_make_profile (const AssayTimeline *timeline, double from, double to,
                                           GError **error);
