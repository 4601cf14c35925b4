#pragma once

#include "assay-metadata.h"
#include "assay-stacks.h"
#include "assay-units.h"

#define ASSAY_NO_CELL G_MAXSIZE

/* A trial's metadata says so where its profile is from stacks, so that a converted one still is. */
#define ASSAY_STACKS_KEY "Assay call stacks"
#define ASSAY_STACKS_WHOLE "whole"
#define ASSAY_STACKS_CUT "cut"
/* It has only who called whom, as Callgrind has. */
#define ASSAY_STACKS_GRAPH "graph"
/* Its regions may lie within each other, and the file does not say. */
#define ASSAY_STACKS_UNKNOWN "unknown"
/* Likewise: the metrics of a recording's samples. A .ppk that is made of one still has it. */
#define ASSAY_SAMPLED_KEY "Sampled"
/* A .ppk of samples also says whether their threads are added up, or are ranks. */
#define ASSAY_SAMPLED_THREADS_KEY "Assay sampled threads"
#define ASSAY_SAMPLED_THREADS_SUMMED "summed"
#define ASSAY_SAMPLED_THREADS_RANKS "ranks"
/* A .ppk has this where no thread's time tells how long the run was. */
#define ASSAY_LENGTH_KEY "Assay run time in microseconds"
/* And this where samples tell for how much of that no thread ran. */
#define ASSAY_STILL_KEY "Assay idle time in microseconds"
/* With a metric's name after it: what one sample stands for, where an untimed trial tells. */
#define ASSAY_GRAIN_KEY_PREFIX "Assay sample of "
/* Where the time of samples may be other than CPU time: the clock that they were taken by. */
#define ASSAY_CLOCK_KEY "Sampling clock"
#define ASSAY_CLOCK_WALL "wall clock"
/* For a trace of calls whose threads each have a task of their own, as a browser's do: what can be
 * weighed against each other. */
#define ASSAY_PEERS_KEY "Assay peers"
#define ASSAY_PEERS_NONE "none"
#define ASSAY_PEERS_RANKS "ranks"

/* In a stream's metadata: what tells its GPU from the others of its node. */
#define ASSAY_DEVICE_KEY "GPU device"
/* A thread's metadata has this type where it only records counters. */
#define ASSAY_THREAD_TYPE_KEY "Type"
#define ASSAY_THREAD_TYPE_METRIC "metric"
/* And this one where it has nothing to do between the calls of a trace. */
#define ASSAY_THREAD_TYPE_EVENT_LOOP "event loop"

typedef struct
{
  gsize first;
  gsize count;
} AssayRange;

/* What values are kept for: a function wherever it was called, or one call path to it. */
typedef struct
{
  const AssayFunction *function;
  /* 0 for the function's flat values. */
  guint32 stack;
  /* The stack that the file has it under, which differs once a reader has moved it. ASSAY_NO_INDEX
   * for an event that the reader added. */
  guint32 stored_stack;
  /* Indexes into the profile's groups. */
  GSList *groups;
} AssayEvent;

static inline gboolean
assay_event_is_path (const AssayEvent *event)
{
  return event->stack != 0;
}

/* The exclusive values of these add up to a thread's time. */
static inline gboolean
assay_event_is_flat_timer (const AssayEvent *event)
{
  return !assay_event_is_path (event) && event->function->kind == ASSAY_EVENT_TIMER;
}

/* And of these to the CPU's part of the run. */
static inline gboolean
assay_event_is_cpu_timer (const AssayEvent *event)
{
  return assay_event_is_flat_timer (event) && !event->function->is_on_device;
}

/* Tools book the time in which a device runs nothing under a name. That is no event. */
static inline gboolean
assay_event_is_idle_device (const AssayEvent *event)
{
  return event->function->is_on_device && event->function->activity == ASSAY_ACTIVITY_IDLE;
}

/* A profile of a whole machine also has samples of the processors that run nothing. */
static inline gboolean
assay_event_is_idle_task (const AssayEvent *event)
{
  return !assay_event_is_path (event) && event->function->stated == ASSAY_PURPOSE_HELPER;
}

static inline gboolean
assay_event_is_mpi (const AssayEvent *event)
{
  return event->function->activity == ASSAY_ACTIVITY_MPI;
}

typedef enum
{
  ASSAY_THREAD_MAIN,
  ASSAY_THREAD_WORKER,
  ASSAY_THREAD_DEVICE,
  ASSAY_THREAD_HELPER,
} AssayThreadRole;

/* The id is stable, for programs. The title is translated. */
const char *assay_role_get_id (AssayThreadRole role);
const char *assay_role_get_title (AssayThreadRole role);

typedef struct
{
  gint32 node, context, thread;
} AssayThreadId;

typedef struct
{
  AssayThreadId id;
  /* Each range is sorted by event. */
  AssayRange cells;
  AssayRange user_cells;
  /* What differs from the trial's metadata; may be NULL. */
  GArray *metadata;
  gboolean has_data;
  /* Of a trace: the microseconds between its first call and its last in which it was in none. */
  double between_calls;

  /* Interpreting the trial sets these. The streams of one device have the same number. */
  AssayThreadRole role;
  guint device;
  gboolean is_of_openmp;
  /* For a main thread that only waits while its workers run: how many of them run at once. */
  guint n_stand_ins;
} AssayThread;

/* Statistics are over these, unless others are selected. */
static inline gboolean
assay_thread_is_cpu (const AssayThread *thread)
{
  return thread->role == ASSAY_THREAD_MAIN || thread->role == ASSAY_THREAD_WORKER;
}

static inline gboolean
assay_threads_share_process (const AssayThread *a, const AssayThread *b)
{
  return a->id.node == b->id.node
         && (a->id.context == b->id.context || a->role == ASSAY_THREAD_DEVICE
             || b->role == ASSAY_THREAD_DEVICE);
}

/* TAU books an OpenMP worker's time between regions under the timer around the thread. */
static inline gboolean
assay_thread_idles_in (const AssayThread *thread, const AssayFunction *function)
{
  return function->purpose == ASSAY_PURPOSE_ROOT && thread->role == ASSAY_THREAD_WORKER
         && thread->is_of_openmp;
}

/* One metric's values for every cell. */
typedef struct
{
  const char *name;
  /* A reader sets both where the file states a unit. Interpreting the trial sets the others. */
  AssayUnit unit;
  gboolean has_unit;
  double *exclusive;
  double *inclusive;
} AssayMetricColumn;

typedef struct
{
  guint32 event;
  double count, min, max, mean, sum_of_squares;
} AssayUserCell;

/* The statistics that a summary-only profile holds in place of threads. The deviations are those
 * of the population. */
typedef enum
{
  ASSAY_STORED_TOTAL,
  ASSAY_STORED_MEAN_ALL,
  ASSAY_STORED_MEAN_CALLERS,
  ASSAY_STORED_STDDEV_ALL,
  ASSAY_STORED_STDDEV_CALLERS,
  ASSAY_STORED_MIN_CALLERS,
  ASSAY_STORED_MAX_CALLERS,
  ASSAY_N_STORED,
} AssayStoredStatistic;

/* What assay-event-names.c works out when it is first needed. Each array is by event. */
typedef struct
{
  char **paths, **labels;
  struct _AssayDistinction *distinctions;
  guint32 *order;
} AssayEventNames;

/* Thread x event x metric, sparse: a cell exists where a thread ran an event, and its values lie
 * at one index of the columns below. Read-only once its builder has finished it. */
typedef struct
{
  GPtrArray *functions;   /* AssayFunction */
  GArray *locations;      /* AssayLocation */
  GArray *stacks;         /* AssayStack */
  GArray *events;         /* AssayEvent */
  GArray *threads;        /* AssayThread, in order of their ids */
  GArray *metrics;        /* AssayMetricColumn, in file order */
  GPtrArray *groups;      /* names */
  GPtrArray *user_events; /* names */

  guint32 *cell_event;
  double *calls;
  double *subcalls;
  AssayUserCell *user_cells;

  /* Whether it was made from whole call stacks, as of a trace. A thread may then have many
   * outermost calls, and a first metric called TIME is the clock, whatever the others are called.
   */
  gboolean is_from_stacks;
  /* Whether also every call that has a caller has a call path. */
  gboolean has_all_paths;
  gboolean has_unknown_nesting;
  /* Whether its call paths are the edges of a graph. What those do not tell is NaN, and a function
   * has one call more than its edges for each time that a thread started in it. */
  gboolean is_call_graph;
  /* Counted for each process, since files do not say which of them share one. */
  guint n_devices;

  /* Above 0 for a summary-only profile, which has no threads: the number that it summarises. */
  guint n_summarised_threads;
  AssayThread stored[ASSAY_N_STORED];

  /*< private >*/
  GStringChunk *pool;
  AssayEventNames *names;
  /* Whether all but its threads, metrics and values belongs to another profile. */
  gboolean is_borrowing;
} AssayProfile;

void assay_profile_free (AssayProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayProfile, assay_profile_free)

static inline const AssayEvent *
assay_profile_event (const AssayProfile *profile, guint index)
{
  return &g_array_index (profile->events, AssayEvent, index);
}

static inline const AssayStack *
assay_profile_stack (const AssayProfile *profile, guint32 index)
{
  return &g_array_index (profile->stacks, AssayStack, index);
}

/* The innermost frame of a stack other than 0. */
static inline const AssayLocation *
assay_profile_frame (const AssayProfile *profile, guint32 stack)
{
  return &g_array_index (profile->locations, AssayLocation,
                         assay_profile_stack (profile, stack)->location);
}

static inline const AssayThread *
assay_profile_thread (const AssayProfile *profile, guint index)
{
  return &g_array_index (profile->threads, AssayThread, index);
}

static inline const AssayMetricColumn *
assay_profile_metric (const AssayProfile *profile, guint index)
{
  return &g_array_index (profile->metrics, AssayMetricColumn, index);
}

/* The threads of the run, whether the profile holds them or summarises them. */
guint assay_profile_count_threads (const AssayProfile *profile);

/* By its exact name; -1 for none. */
int assay_profile_find_metric (const AssayProfile *profile, const char *name);

gboolean assay_profile_has_samples (const AssayProfile *profile);
gboolean assay_profile_has_paths (const AssayProfile *profile);

/* ASSAY_NO_CELL and NULL where the thread has none. */
gsize assay_profile_find_cell (const AssayProfile *profile, const AssayThread *thread, guint event);
const AssayUserCell *assay_profile_find_user_cell (const AssayProfile *profile,
                                                   const AssayThread *thread, guint user_event);

/* For sorting: the order of two guint32, such as entries of cell_event, or of two user cells. */
int assay_profile_compare_cell_events (const void *a, const void *b);

/* The function's name, or for a call path "a => b => c". A path is spelt out when it is first asked
 * for, and kept from then on, so ask only for those that are shown. */
const char *assay_profile_get_event_name (const AssayProfile *profile, guint event);
/* The same in short, made longer where another event would have the same. */
const char *assay_profile_get_event_label (const AssayProfile *profile, guint event);

/* The order of their names, without spelling any out. */
int assay_profile_compare_events (const AssayProfile *profile, guint a, guint b);

char *assay_profile_spell_stack (const AssayProfile *profile, guint32 stack);
/* The length of that for each stack. */
gsize *assay_profile_measure_stacks (const AssayProfile *profile);

/* The event with exactly this name, or with @or_label this label; -1 for none. */
int assay_profile_find_event (const AssayProfile *profile, const char *name, gboolean or_label);

/* "node.context.thread", as in the names of TAU's files. */
char *assay_thread_id_to_string (const AssayThreadId *id);
#define ASSAY_THREAD_ID_SIZE (3 * sizeof "-2147483648")
void assay_thread_id_spell (const AssayThreadId *id, char text[ASSAY_THREAD_ID_SIZE]);
int assay_thread_id_compare (const AssayThreadId *a, const AssayThreadId *b);
