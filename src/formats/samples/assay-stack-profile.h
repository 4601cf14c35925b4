#pragma once

#include "assay-load-context.h"
#include "assay-sample-sink.h"

/* Makes an untimed trial of a file that has values for whole call stacks, but no times. Things may
 * be added in any order. It copies all strings, which are valid UTF-8. -1 and ASSAY_NO_INDEX come
 * with an error. */
typedef struct _AssayStackProfile AssayStackProfile;

AssayStackProfile *assay_stack_profile_new (AssayLoad *load);
void assay_stack_profile_free (AssayStackProfile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayStackProfile, assay_stack_profile_free)

/* Metrics count from 0, and the first is the default. Times are in microseconds. A name that is
 * taken gets a number after it. */
int assay_stack_profile_add_metric (AssayStackProfile *self, const char *name, AssayUnit unit,
                                    GError **error);
/* What one sample stands for, where the file tells. Comparisons judge differences by it. */
void assay_stack_profile_state_grain (AssayStackProfile *self, guint metric, double grain);

/* Says that each node is a rank of one program, so that threads are averaged and not added up. */
void assay_stack_profile_state_ranks (AssayStackProfile *self);
/* The same id gives the same thread. One that gets no value is left out. @name may be NULL. */
guint32 assay_stack_profile_add_thread (AssayStackProfile *self, AssayThreadId id, const char *name,
                                        GError **error);
/* Such as "Hostname", or ASSAY_THREAD_TYPE_KEY with "GPU" for a stream. */
void assay_stack_profile_describe_thread (AssayStackProfile *self, guint32 thread, const char *key,
                                          const char *value);

/* Each call adds a frame, so the caller remembers the number. Those of one name, module and
 * function_file are one function. They count from 0. One without a module has the base name of its
 * file as its group. An inlined function is a frame like any other. */
guint32 assay_stack_profile_add_frame (AssayStackProfile *self, const AssayFrame *frame,
                                       GError **error);
/* The stack in which @parent has called @frame, the same each time. 0 is the empty stack. */
guint32 assay_stack_profile_add_stack (AssayStackProfile *self, guint32 parent, guint32 frame,
                                       GError **error);

/* Adds to the exclusive value of a stack. That of the empty stack goes to no event. */
gboolean assay_stack_profile_add_value (AssayStackProfile *self, guint32 thread, guint32 stack,
                                        guint metric, double value, GError **error);

/* In place of those two, for a file that lists the frames of each sample, from the root on. It has
 * a value for each metric. This is several times as fast where the load omits call paths. */
gboolean assay_stack_profile_add_listed_stack (AssayStackProfile *self, guint32 thread,
                                               const guint32 *frames, gsize n_frames,
                                               const double *values, GError **error);

/* For a file that does have the time of every sample, in order for each thread. With
 * a duration, which no sample lies beyond, the trial gets a timeline. */
gboolean assay_stack_profile_add_sample (AssayStackProfile *self, guint32 thread, double time,
                                         guint32 stack, guint metric, double value, GError **error);
void assay_stack_profile_state_duration (AssayStackProfile *self, double duration);

/* Fills the load's trial, once. Fails if no stack has a value. */
gboolean assay_stack_profile_finish (AssayStackProfile *self, GError **error);
