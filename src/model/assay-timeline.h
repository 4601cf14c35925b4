#pragma once

#include <math.h>

#include <gio/gio.h>

#include "assay-profile-builder.h"
#include "assay-track.h"

/* A trial's metadata has this where its ranks' clocks were aligned. */
#define ASSAY_CLOCKS_KEY "Assay aligned clocks by microseconds"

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

/* A line within a function. @file is NULL, and @number 0, where that is not known. */
typedef struct
{
  const AssayFunction *function;
  const char *file;
  guint32 number;
} AssaySourceLine;

/* A call stack that tells the lines of a function apart, as the profile's do not. A parent comes
 * before its children, and site 0 is the empty stack. */
typedef struct
{
  guint32 parent, line;
} AssaySite;

/* Calls and messages over time. Read-only once it is in a trial. */
typedef struct
{
  /* The trial's profile, whose stacks the tracks name. */
  const AssayProfile *profile;
  GArray *tracks; /* AssayTrack, one for each thread of the profile */
  /* In order of the time sent, or where that is missing the time received. */
  AssayMessage *messages;
  gsize n_messages;
  AssayInstances instances;
  /* Receives that were posted, and neither completed nor cancelled. */
  gsize n_open_receives;
  /* Messages that arrive before they are sent, and the most by which one does. */
  gsize n_early_messages;
  double earliest_message;
  /* How far apart the ranks' clocks were, if they have been aligned; else 0. */
  double clock_spread;
  /* Where one thread sets off work on another, such as a kernel. They are drawn as arrows, but are
   * no messages, and a timeline has only one of the two. In order of their starts. */
  AssayMessage *flows;
  gsize n_flows;

  /* Whether all that is known is samples, as of a recording. Its steps are then estimates, which
   * are there to be drawn and enter no profile. The rest is of such a timeline alone. */
  gboolean is_sampled;
  /* Whether its file has only a sum for each stack. Each such sum is one sample at the time 0, and
   * how many were taken is not known. A trial does not give this as its timeline. */
  gboolean lacks_times;
  /* Whether its nodes are the ranks of one parallel program. */
  gboolean has_ranks;
  double duration;
  GArray *lines, *sites; /* AssaySourceLine and AssaySite; NULL where they were not loaded */
  /* What the steps show while a thread does not run; or 0. */
  guint32 state_stacks[ASSAY_N_STATES];
} AssayTimeline;

static inline const AssayTrack *
assay_timeline_track (const AssayTimeline *timeline, guint thread)
{
  return &g_array_index (timeline->tracks, AssayTrack, thread);
}

static inline const AssayCollective *
assay_timeline_collective (const AssayTimeline *timeline, AssayMember member)
{
  return &assay_timeline_track (timeline, member.thread)->collectives[member.index];
}

/* A call is named by the step that enters it. The first gives the innermost one that is open at
 * @time, or ASSAY_NO_INDEX, and the second the step that leaves a call. Both walk its callees. */
guint32 assay_timeline_find_call (const AssayTimeline *timeline, guint thread, double time);
gsize assay_timeline_find_leave (const AssayTimeline *timeline, guint thread, gsize call);

/* Without tracks or messages yet. */
AssayTimeline *assay_timeline_new (const AssayProfile *profile);
void assay_timeline_free (AssayTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayTimeline, assay_timeline_free)

/* The profile of the time from @from up to @to alone, with the events, threads, metrics and groups
 * of the whole one at the same indexes. Each sample in it, and each call that is in progress during
 * that time, counts once, and the counts of a step that an end divides are shared out by time. */
AssayProfile *assay_timeline_make_profile (const AssayTimeline *timeline, double from, double to,
                                           GError **error);
/* The same into a builder that has the threads, and no cells yet. */
gboolean assay_timeline_fill_profile (const AssayTimeline *timeline, AssayProfileBuilder *builder,
                                      double from, double to, GError **error);

AssayTimeline *assay_timeline_new_sampled (const AssayProfile *profile, gboolean with_lines);
/* Once the tracks have their samples and states. */
gboolean assay_timeline_index_samples (AssayTimeline *timeline, gboolean with_steps,
                                       GError **error);
/* How long the thread was in the state during that time; NaN if its states were not recorded. */
double assay_timeline_time_state (const AssayTimeline *timeline, guint thread,
                                  AssayThreadState state, double from, double to);
