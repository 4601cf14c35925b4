#pragma once

#include "assay-catalogue.h"
#include "assay-tally.h"

/* The time that a counter's value is about. */
typedef enum
{
  ASSAY_SPAN_SINCE_START,
  ASSAY_SPAN_INSTANT,
  ASSAY_SPAN_SINCE_LAST,
  ASSAY_SPAN_UNTIL_NEXT,
} AssayCounterSpan;

/* A counter as an event trace defines it. */
typedef struct
{
  const char *name, *unit;
  gboolean is_accumulated;
  AssayCounterSpan span;
  /* Whether it is read at the enters and leaves of the thread that it describes. */
  gboolean is_synchronous;

  /* The trace sets these. Values times @factor are stored, and are then in @stored_unit. */
  double factor;
  AssayUnit stored_unit;
  /* Its place among the counters that are metrics of the profile, or -1. */
  int metric;
} AssayTraceCounter;

/* What an accumulated counter counted between two samples. */
static inline double
assay_trace_counter_get_increase (const AssayTraceCounter *counter, double previous, double value)
{
  if (counter->span == ASSAY_SPAN_SINCE_LAST)
    return value;
  return counter->span == ASSAY_SPAN_UNTIL_NEXT ? previous : value - previous;
}

/* What the replays of one trace have in common. */
typedef struct
{
  const AssayTraceCounter *counters;
  guint n_counter_metrics;
  /* Whether a call's first sample comes after its enter, and not before it. */
  gboolean samples_follow_enters;
  gboolean keeps_timeline, keeps_readings;
  /* A function of the writer's own that may end after its caller, with no repair to tell of. */
  gboolean has_late_function;
  guint32 late_function;
  /* So many of each thread's first collectives tell whether the clocks agree. They are kept even
   * without a timeline. */
  guint32 n_collectives_for_clocks;
  /* Whether each process counts its time from its own start, so that the clocks never agree. */
  gboolean has_own_clocks;
  /* Stops at the first event, to learn its time. */
  gboolean stops_at_first_event;
  /* The time that the tally is of, in ticks after @origin. */
  guint64 origin;
  double from, to;
} AssayReplaySettings;

typedef struct
{
  double time, value;
} AssayReading;

/* One counter's samples on one thread. */
typedef struct
{
  guint32 counter;
  /* What the samples describe; 0 for the thread itself. */
  guint32 scope;
  gboolean has_risen, has_fallen;
  gsize n_readings;
  AssayReading *readings;

  /*< private >*/
  gsize capacity;
  double value;
  guint64 tick, n_steps;
} AssayCounterSamples;

/* A sampled call stack. */
typedef struct
{
  /* The weight is in ticks, and NaN where the file does not give it. */
  double time, weight;
  guint32 context;
} AssayStackSample;

/* A send or a receive. */
typedef struct
{
  double time, bytes;
  guint32 peer, communicator, tag;
  guint32 is_send : 1;
  /* Its index among the transfers of the replay's track. */
  guint32 transfer : 31;
  /* When it was started. Before @time for a receive that did not block. */
  double posted;
} AssayMessageEnd;

typedef enum
{
  ASSAY_REPAIR_STRAY_LEAVE,
  ASSAY_REPAIR_SKIPPED_LEAVE,
  ASSAY_REPAIR_NEVER_LEFT,
  ASSAY_REPAIR_UNDEFINED_FUNCTION,
  ASSAY_REPAIR_TOO_MANY_STACKS,
  ASSAY_REPAIR_BAD_SAMPLE,
  ASSAY_REPAIR_UNKNOWN_PEER,
  ASSAY_N_REPAIRS,
} AssayRepair;

/* Follows one thread's events on a call stack. Its times are ticks after its own first event, so
 * that doubles hold them exactly. Its stacks are its own, and have functions in place of events. */
typedef struct
{
  gboolean has_events;
  guint64 first_tick, last_tick;
  /* Ticks by which its clock is known to be behind. Finishing adds them to the two above. */
  guint64 delay;
  GArray *stacks;
  AssayTally tally;
  /* Without a timeline, only the steps that have not been tallied yet. Peers and roots are threads
   * of the trace. A cancelled transfer has NaN for its bytes. */
  AssayTrack track;
  AssayCatalogue counters; /* AssayCounterSamples */
  /* In the order in which they were started. */
  gsize n_ends;
  AssayMessageEnd *ends;
  gsize n_open_receives;
  /* With own clocks, as many AssayMessageEnd as collectives are kept for them, in the order of
   * their records. Each counts as posted at the event before it. */
  GArray *ends_for_clocks;
  gsize n_stack_samples;
  AssayStackSample *stack_samples;

  guint64 n_repairs[ASSAY_N_REPAIRS];
  gboolean ran_backwards;
  /* For the reader to set where the file vouches that no later event of the thread is lost. */
  gboolean has_ended;
  GError *error;
} AssayReplay;

AssayReplay *assay_replay_new (const AssayReplaySettings *settings);
void assay_replay_free (AssayReplay *replay);

/* For a leave that names no function. */
#define ASSAY_INNERMOST G_MAXUINT32

/* Each takes an event, and returns whether to read on. The first is for one of any other kind. */
gboolean assay_replay_pass (AssayReplay *replay, guint64 tick);
gboolean assay_replay_enter (AssayReplay *replay, guint64 tick, guint32 function);
gboolean assay_replay_leave (AssayReplay *replay, guint64 tick, guint32 function);
/* @counter is ASSAY_NO_INDEX for a sample that fits no definition. */
gboolean assay_replay_sample (AssayReplay *replay, guint64 tick, guint32 counter, guint32 scope,
                              double value);
/* @context is an index into the trace's contexts. */
gboolean assay_replay_sample_stack (AssayReplay *replay, guint64 tick, guint32 context,
                                    double weight);
/* The peer is a thread's index, or ASSAY_NO_INDEX. The times are filled in. */
gboolean assay_replay_message (AssayReplay *replay, guint64 tick, AssayMessageEnd end);
/* Messages that do not block. A receive tells its peer only when it completes. The id of a request
 * can be used again, whether or not its end was recorded. */
gboolean assay_replay_post_send (AssayReplay *replay, guint64 tick, guint64 request,
                                 AssayMessageEnd end);
gboolean assay_replay_post_receive (AssayReplay *replay, guint64 tick, guint64 request);
gboolean assay_replay_complete_receive (AssayReplay *replay, guint64 tick, guint64 request,
                                        AssayMessageEnd end);
gboolean assay_replay_end_request (AssayReplay *replay, guint64 tick, guint64 request,
                                   gboolean is_cancelled);

/* A format describes a collective where it begins or where it ends, and gives NULL at the other.
 * Its times and its call are filled in. It ends @remaining ticks after @tick. */
gboolean assay_replay_begin_collective (AssayReplay *replay, guint64 tick,
                                        const AssayCollective *collective);
gboolean assay_replay_end_collective (AssayReplay *replay, guint64 tick,
                                      const AssayCollective *collective, guint64 remaining);

/* Closes the frames that are still open, and completes the tally. */
void assay_replay_finish (AssayReplay *replay);

/* Whether the repairs show that events are lost. */
gboolean assay_replay_is_cut (const AssayReplay *replay);

/* NULL if there were none. */
char *assay_replay_describe_repairs (const AssayReplay *replay);
