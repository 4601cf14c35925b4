#pragma once

#include "assay-id-map.h"

/* The code that a profile measures: functions, places in them, and one tree of call stacks. */

/* How a function was measured. All kinds describe the same time, so values of different kinds are
 * never added. */
typedef enum
{
  ASSAY_EVENT_TIMER,
  ASSAY_EVENT_SAMPLE,
  /* TAU's summaries, contexts and unwound frames, which repeat the time of samples. */
  ASSAY_EVENT_SAMPLE_ROLLUP,
} AssayEventKind;

/* What a thread does while it is in a function. */
typedef enum
{
  ASSAY_ACTIVITY_WORK,
  ASSAY_ACTIVITY_MPI,
  ASSAY_ACTIVITY_SYNC,
  ASSAY_ACTIVITY_IO,
  ASSAY_ACTIVITY_IDLE,
  ASSAY_ACTIVITY_MEASUREMENT,
  ASSAY_N_ACTIVITIES,
} AssayActivity;

/* The same more finely: each is of one activity. Stored, so new ones go last. */
typedef enum
{
  ASSAY_PURPOSE_WORK,
  /* A tool's own timer around a whole thread. */
  ASSAY_PURPOSE_ROOT,
  /* A region of OpenMP. */
  ASSAY_PURPOSE_PARALLEL,
  ASSAY_PURPOSE_DEVICE_COPY,
  ASSAY_PURPOSE_MPI,
  ASSAY_PURPOSE_MPI_SETUP,
  ASSAY_PURPOSE_MPI_FILE,
  ASSAY_PURPOSE_BARRIER,
  ASSAY_PURPOSE_LOCK,
  ASSAY_PURPOSE_CONDITION,
  ASSAY_PURPOSE_JOIN,
  ASSAY_PURPOSE_DEVICE_WAIT,
  ASSAY_PURPOSE_IO,
  ASSAY_PURPOSE_SLEEP,
  ASSAY_PURPOSE_IDLE,
  ASSAY_PURPOSE_HELPER,
  ASSAY_PURPOSE_MEASUREMENT,
  ASSAY_PURPOSE_DEVICE_SETUP,
  ASSAY_PURPOSE_KERNEL,
  /* Time on a processor that no sample tells of. */
  ASSAY_PURPOSE_UNSAMPLED,
  /* A runtime's garbage collector. */
  ASSAY_PURPOSE_COLLECTOR,
  ASSAY_N_PURPOSES,
} AssayPurpose;

/* Ids are stable, for programs. A title is translated. */
const char *assay_activity_get_id (AssayActivity activity);
const char *assay_activity_get_title (AssayActivity activity);
const char *assay_purpose_get_id (AssayPurpose purpose);
AssayActivity assay_purpose_get_activity (AssayPurpose purpose);

/* Whether it gets the program on, as POP's useful time does. */
static inline gboolean
assay_activity_is_computation (AssayActivity activity)
{
  return activity != ASSAY_ACTIVITY_MPI && activity != ASSAY_ACTIVITY_SYNC
         && activity != ASSAY_ACTIVITY_IDLE;
}

/* Two functions of one name are told apart by their module and file, and by where they run. */
typedef struct
{
  const char *name;
  /* NULL and 0 where the trial does not say. */
  const char *module, *file;
  guint32 first_line;
  AssayEventKind kind;
  /* As its file has it, where work means that the file does not say. */
  AssayPurpose stated;

  /* Interpreting the trial sets these. A sampled function that mostly runs below a wait has the
   * activity of that, and not of its own purpose. */
  AssayPurpose purpose;
  AssayActivity activity;
  gboolean is_on_device;
  /* A timer around whole threads, most of whose time is that of workers between their regions. */
  gboolean is_mostly_idle;
  /* The tool stopped timing it part-way. */
  gboolean is_throttled;

  /* The profile sets these: its place among the functions, and the event that has its flat values.
   * A function that is only named in stacks has ASSAY_NO_INDEX. */
  guint32 index, event;
} AssayFunction;

/* What a table or a chart gives as the activity of all its time. */
static inline AssayActivity
assay_function_get_shown_activity (const AssayFunction *function)
{
  return function->is_mostly_idle ? ASSAY_ACTIVITY_IDLE : function->activity;
}

/* One frame of a stack. */
typedef struct
{
  const AssayFunction *function;
  /* What a file wrote between the caller and this frame, where that is not ASSAY_ARROW; else NULL.
   * Programs know a call path by its exact name. */
  const char *arrow;
} AssayLocation;

#define ASSAY_ARROW " => "

/* A parent comes before its children. Stack 0 is the empty one, with depth 0 and no location. */
typedef struct
{
  guint32 parent, depth;
  guint32 location;
  /* The event that has its values, or ASSAY_NO_INDEX. */
  guint32 event;
} AssayStack;
