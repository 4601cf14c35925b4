#pragma once

#include "assay-exact-time.h"
#include "assay-v8-profile.h"

/* What files of Chrome's trace events hold, sorted by thread and process. Times are nanoseconds. */

typedef struct
{
  const char *name;
  /* -1 where the file states none. */
  int rank;
  /* What its times count from. */
  gint64 base;
  const char *host;
  gboolean is_of_kineto, is_of_clang, is_of_viztracer;
} AssayChromeFile;

typedef struct
{
  const char *name, *category;
  /* For the reader: its function in the trace, or ASSAY_NO_INDEX while it has none. */
  guint32 function;
} AssayChromeName;

typedef struct
{
  /* One that is unfinished has ASSAY_NO_TIME as its end. */
  gint64 start, end;
  /* An index into the names. */
  guint32 name;
  /* Its place in the file, among those of its thread. */
  guint32 order;
} AssayChromeCall;

typedef struct
{
  AssayChromeCall *items;
  gsize length, capacity;
} AssayChromeCalls;

gboolean assay_chrome_calls_add (AssayChromeCalls *calls, AssayChromeCall call, GError **error);

typedef struct
{
  gint64 time;
  double value;
  /* An index into the counters. */
  guint32 counter;
} AssayChromeReading;

typedef struct
{
  AssayChromeFile *file;
  /* The last two may be NULL. */
  const char *id, *name, *labels;
  double sort_index;
  guint index;
  GArray *readings; /* AssayChromeReading */
} AssayChromeProcess;

typedef struct
{
  AssayChromeProcess *process;
  /* @name may be NULL. */
  const char *id, *name;
  double sort_index;
  guint32 index;
  AssayChromeCalls calls;
  /* Its enters and leaves. A leave has ASSAY_NO_INDEX as its name. */
  AssayChromeCalls marks;
} AssayChromeThread;

/* A point on the way of a flow. */
typedef struct
{
  gint64 time;
  /* Equal for the points of one flow. */
  guint64 flow;
  guint32 thread;
  /* 's', 't' or 'f'. */
  char phase;
} AssayChromeFlowPoint;

/* A piece of V8's samples. */
typedef struct
{
  AssayChromeThread *thread;
  const char *id;
  gint64 time;
  /* Whether it opens the profile. The others are written by the sampler's own thread. */
  gboolean is_first;
  AssayV8Profile *profile;
} AssayChromePiece;

typedef struct
{
  AssayTrial *trial;
  /* For the reader to set, so that warnings name their file. */
  gboolean has_several_files;
  GPtrArray *files, *processes, *threads;
  GArray *names;       /* AssayChromeName */
  GPtrArray *counters; /* their names */
  GArray *flow_points; /* AssayChromeFlowPoint */
  GArray *pieces;      /* AssayChromePiece */
  AssayScriptFunctions sampled_functions;
  GStringChunk *pool;

  /*< private >*/
  GHashTable *name_of_key, *counter_of_name;
} AssayChromeEvents;

void assay_chrome_events_init (AssayChromeEvents *self, AssayTrial *trial);
void assay_chrome_events_clear (AssayChromeEvents *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayChromeEvents, assay_chrome_events_clear)

/* Adds a file, and warns of what is wrong with it. */
AssayChromeFile *assay_chrome_events_read (AssayChromeEvents *self, AssayInput *input,
                                           const char *name, GError **error);

static inline AssayChromeName *
assay_chrome_name (const AssayChromeEvents *self, guint32 index)
{
  return &g_array_index (self->names, AssayChromeName, index);
}
