#pragma once

#include "assay-event-name.h"
#include "assay-metadata.h"

#define ASSAY_NO_CELL G_MAXSIZE

/* A trial's metadata says so where its profile is from stacks, so that a converted one still is. */
#define ASSAY_STACKS_KEY "Assay call stacks"
#define ASSAY_STACKS_WHOLE "whole"
#define ASSAY_STACKS_CUT "cut"

/* A thread's metadata has this type where it only records counters. */
#define ASSAY_THREAD_TYPE_KEY "Type"
#define ASSAY_THREAD_TYPE_METRIC "metric"

typedef struct
{
  gsize first;
  gsize count;
} AssayRange;

typedef struct
{
  const char *name;
  /* The name in the file, or NULL for an event that the reader added. */
  const char *stored_name;
  /* Indexes into the profile's groups. */
  GSList *groups;
  AssayEventKind kind;
  gboolean is_path;
} AssayEvent;

/* The exclusive values of these add up to the whole run. */
static inline gboolean
assay_event_is_flat_timer (const AssayEvent *event)
{
  return !event->is_path && event->kind == ASSAY_EVENT_TIMER;
}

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
} AssayThread;

/* One metric's values for every cell. */
typedef struct
{
  const char *name;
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

/* Thread x event x metric, sparse: a cell exists where a thread ran an event, and its values lie
 * at one index of the columns below. Read-only once its builder has finished it. */
typedef struct
{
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

  /* Above 0 for a summary-only profile, which has no threads: the number that it summarises. */
  guint n_summarised_threads;
  AssayThread stored[ASSAY_N_STORED];

  /*< private >*/
  GStringChunk *pool;
  GPtrArray *labels;
} AssayProfile;

void assay_profile_free (AssayProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayProfile, assay_profile_free)

static inline const AssayEvent *
assay_profile_event (const AssayProfile *profile, guint index)
{
  return &g_array_index (profile->events, AssayEvent, index);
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

gboolean assay_profile_has_samples (const AssayProfile *profile);

/* ASSAY_NO_CELL and NULL where the thread has none. */
gsize assay_profile_find_cell (const AssayProfile *profile, const AssayThread *thread, guint event);
const AssayUserCell *assay_profile_find_user_cell (const AssayProfile *profile,
                                                   const AssayThread *thread, guint user_event);

/* The order of cells within a thread. Takes entries of cell_event, or user cells. */
int assay_profile_compare_cell_events (const void *a, const void *b);

/* The event's short name, made longer where another event would have the same. */
const char *assay_profile_get_event_label (const AssayProfile *profile, guint event);

/* "node.context.thread", as in the names of TAU's files. */
char *assay_thread_id_to_string (const AssayThreadId *id);
int assay_thread_id_compare (const AssayThreadId *a, const AssayThreadId *b);
