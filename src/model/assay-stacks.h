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

/* What a thread does while it is in a function. Stored, so new ones go last. */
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

/* Two functions of one name are told apart by their module and file. */
typedef struct
{
  const char *name;
  /* NULL and 0 where the trial does not say. */
  const char *module, *file;
  guint32 first_line;
  AssayEventKind kind;
  AssayActivity activity;

  /* The profile sets these: its place among the functions, and the event that has its flat values.
   * A function that is only named in stacks has ASSAY_NO_INDEX. */
  guint32 index, event;
} AssayFunction;

/* One frame of a stack. */
typedef struct
{
  const AssayFunction *function;
  /* 0 for the function as a whole. */
  guint32 line;
  gboolean is_inlined;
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
