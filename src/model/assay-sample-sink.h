#pragma once

#include "assay-stacks.h"
#include "assay-track.h"

/* What stands for time that has no function. Each is also the name of its module. */
#define ASSAY_KERNEL_NAME "[kernel]"
#define ASSAY_LOST_NAME "[lost samples]"
#define ASSAY_UNSAMPLED_NAME "[too short to sample]"
#define ASSAY_UNKNOWN_NAME "[unknown]"
/* The module of a JavaScript engine's own code. */
#define ASSAY_ENGINE_NAME "[engine]"

/* One frame of a sampled stack, as far as it is known. All but the name may be NULL or 0. */
typedef struct
{
  /* Demangled. Code without a symbol is named after its module, as in "[libc.so.6]". */
  const char *function;
  /* The path of the program or library. */
  const char *module;
  /* Where the function is defined, and where it was when the sample was taken. */
  const char *function_file, *file;
  guint32 first_line, line;
  /* Work, unless it is the kernel's or was not sampled. */
  AssayPurpose stated;
  /* In place of the base name of its module. A function keeps that of its first frame. */
  const char *group;
} AssayFrame;

/* Takes what a sampler saw: a trial that is being read, or a recording that is being written.
 * Numbers are the sink's own, and ASSAY_NO_INDEX comes with an error. Times are in microseconds
 * since the start, and never fall on one thread. */
typedef struct _AssaySampleSink AssaySampleSink;
struct _AssaySampleSink
{
  /* Each call adds a thread, since ids are used again. A process's first has @tid equal to @pid. */
  guint32 (*add_thread) (AssaySampleSink *self, guint32 pid, guint32 tid, GError **error);
  void (*name_thread) (AssaySampleSink *self, guint32 thread, const char *name);

  /* It copies the strings, which are valid UTF-8. The caller remembers the number. */
  guint32 (*add_frame) (AssaySampleSink *self, const AssayFrame *frame, GError **error);
  /* The stack in which @parent has called @frame, the same each time. 0 is the empty stack. */
  guint32 (*add_stack) (AssaySampleSink *self, guint32 parent, guint32 frame, GError **error);

  /* @weight is what the sample stands for, in microseconds or as a count. @stack is not 0. */
  gboolean (*add_sample) (AssaySampleSink *self, guint32 thread, double time, guint metric,
                          double weight, guint32 stack, GError **error);
  /* What the thread does from then on. */
  gboolean (*add_state) (AssaySampleSink *self, guint32 thread, double time, AssayThreadState state,
                         GError **error);
};
