#pragma once

#include "assay-call-stacks.h"
#include "assay-input.h"
#include "assay-replay.h"

/* An event trace while it is read, whatever its format. A reader gives it the definitions, and then
 * calls assay_trace_read(). */

typedef struct
{
  /* The file's own id. */
  guint64 id;
  /* Equal for the threads of one process. Threads are sorted by this, by @order, then by @id. */
  guint64 process;
  guint order;
  /* Strings from assay_trace_keep(). @host and @kind may be NULL. */
  const char *name, *host, *kind;
  /* ASSAY_NO_INDEX for a thread that is in none. */
  guint32 stream;
  /* Whether it is no thread, but something else that has counters, such as a node. */
  gboolean has_only_counters;
  /* For a stream whose name does not tell its GPU; may be NULL. */
  const char *device;

  /* The trace sets these. */
  AssayThreadId position;
  AssayReplay *replay;
  /* The ticks that align its clock with the others. */
  guint64 delay;
  /* Its place in the profile and the timeline, or ASSAY_NO_INDEX if it is left out of them. */
  guint32 index;
} AssayTraceThread;

/* A node of the tree that sampled stacks refer to. A parent comes before its children. */
typedef struct
{
  /* An index, or ASSAY_NO_INDEX. */
  guint32 parent;
  guint32 function;
  /* In the profile; 0 until it is needed. */
  guint32 stack;
} AssayTraceContext;

/* A file of events. Only the worker that reads it may touch it and its threads. */
typedef struct
{
  guint64 id;
  const char *file_name;
  /* Has the warnings about it; may be NULL. */
  AssayTrial *faults;

  /*< private >*/
  GSList *threads;
  guint progress;
} AssayTraceStream;

typedef struct _AssayTrace AssayTrace;

struct _AssayTrace
{
  AssayLoad *load;
  AssayCallStacks calls;
  /* For the reader to set. */
  guint64 ticks_per_second;
  /* Whether a thread's process is the number of its node. They are otherwise counted from 0. */
  gboolean has_numbered_nodes;
  /* The profile's metric that sampled stacks add to, where that is not its time. */
  guint8 metric_of_samples;
  /* Whether a message names only its partner's process, and any thread of that can be meant. */
  gboolean messages_name_processes;
  /* Collectives name their communicator by a number below this. The function gives a thread of the
   * process that has a rank in one, or ASSAY_NO_INDEX. */
  guint32 n_communicators;
  guint32 (*find_rank) (const AssayTrace *trace, guint32 communicator, guint32 rank,
                        gconstpointer data);
  gconstpointer find_rank_data;

  GArray *threads;   /* AssayTraceThread */
  GArray *streams;   /* AssayTraceStream */
  GArray *counters;  /* AssayTraceCounter */
  GArray *contexts;  /* AssayTraceContext */
  GPtrArray *scopes; /* the names of what samples can describe; NULL at 0 */
  AssayReplaySettings settings;

  /*< private >*/
  GStringChunk *pool;
  GHashTable *counter_of_name;
  AssayIdMap thread_of_id;
};

void assay_trace_init (AssayTrace *trace, AssayLoad *load);
void assay_trace_clear (AssayTrace *trace);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayTrace, assay_trace_clear)

/* A trimmed copy in valid UTF-8, which lasts as long as the trace. NULL gives "". */
const char *assay_trace_keep (AssayTrace *trace, const char *bytes);
const char *assay_trace_keep_printf (AssayTrace *trace, const char *format, ...)
    G_GNUC_PRINTF (2, 3);

/* Both return an index. Counters of one name are one counter. */
guint32 assay_trace_add_stream (AssayTrace *trace, guint64 id, const char *file_name);
guint32 assay_trace_add_counter (AssayTrace *trace, const AssayTraceCounter *counter);

/* Both add a warning that starts with the stream's file. */
void assay_trace_stream_warn (AssayTraceStream *stream, const char *remark);
void assay_trace_stream_warn_of_damage (AssayTraceStream *stream, const char *format, ...)
    G_GNUC_PRINTF (2, 3);

/* NULL for ASSAY_NO_INDEX. */
static inline AssayTraceStream *
assay_trace_stream (const AssayTrace *trace, guint32 index)
{
  return index != ASSAY_NO_INDEX ? &g_array_index (trace->streams, AssayTraceStream, index) : NULL;
}

static inline AssayTraceThread *
assay_trace_thread (const AssayTrace *trace, guint32 index)
{
  return &g_array_index (trace->threads, AssayTraceThread, index);
}

/* The index of the thread with this id, or ASSAY_NO_INDEX. */
static inline guint32
assay_trace_find_thread (const AssayTrace *trace, guint64 id)
{
  return assay_id_map_find (&trace->thread_of_id, id);
}

/* NULL unless the thread with this id belongs to @stream. */
AssayReplay *assay_trace_find_replay (const AssayTrace *trace, const AssayTraceStream *stream,
                                      guint64 id);

/* The ticks in a microsecond. */
static inline double
assay_trace_get_tick_rate (const AssayTrace *trace)
{
  return (double) trace->ticks_per_second / 1e6;
}

/* Once the streams are read: a time of the replay, in microseconds after the trace's start. */
static inline double
assay_trace_convert_time (const AssayTrace *trace, const AssayReplay *replay, double time)
{
  return (time + (double) (replay->first_tick - trace->settings.origin))
         / assay_trace_get_tick_rate (trace);
}
