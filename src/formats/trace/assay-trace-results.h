#pragma once

#include "assay-trace.h"

/* What is made of a trace once its streams are replayed, each in a file of its own. */

/* Gives the trial its profile. @timeline is set where the load keeps one, still without messages.
 */
gboolean assay_trace_make_profile (AssayTrace *trace, AssayTimeline **timeline, GError **error);

/* Puts a replay's sampled stacks on its track, and adds them to the profile. */
gboolean assay_trace_resolve_samples (AssayTrace *trace, AssayReplay *replay, GError **error);
/* Then tallies those that lie in the load's range, and adds them to the track's visited stacks. */
gboolean assay_trace_tally_samples (const AssayTrace *trace, AssayReplay *replay, AssayTally *tally,
                                    GError **error);

gboolean assay_trace_pair_messages (AssayTrace *trace, AssayTimeline *timeline, GError **error);

/* The next four have to run before the profile is made, which takes the replays' tracks away. */

/* The members of @instances name threads of the trace. */
gboolean assay_trace_match_collectives (const AssayTrace *trace, AssayInstances *instances,
                                        GError **error);
/* Returns how far apart the clocks were, in microseconds, or 0 if it has left them alone. */
double assay_trace_align_clocks (AssayTrace *trace, const AssayInstances *instances);
/* Makes the members name threads of the profile. */
void assay_trace_renumber_members (const AssayTrace *trace, AssayInstances *instances);

/* For aligning clocks where no collective has all ranks: by process, the ticks to add to its times.
 * NULL if no shifts put everything in order. */
double *assay_trace_estimate_shifts (const AssayTrace *trace, const AssayInstances *instances);

static inline guint32
assay_trace_get_process (const AssayTrace *trace, guint32 thread)
{
  return assay_trace_thread (trace, thread)->position.node;
}

static inline AssayCollective *
assay_trace_collective (const AssayTrace *trace, AssayMember member)
{
  return &assay_trace_thread (trace, member.thread)->replay->track.collectives[member.index];
}

/* A time of a thread's replay, in ticks after the trace's start. */
static inline double
assay_trace_get_ticks (const AssayTrace *trace, guint32 thread, double time)
{
  return time
         + (double) (assay_trace_thread (trace, thread)->replay->first_tick
                     - trace->settings.origin);
}

/* Gives the trial its series. @duration is in microseconds. */
gboolean assay_trace_make_series (AssayTrace *trace, double duration, GError **error);
