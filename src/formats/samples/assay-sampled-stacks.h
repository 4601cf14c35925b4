#pragma once

#include "assay-sample-sink.h"
#include "assay-trial.h"

/* The functions, call stacks and source lines of samples, whether those have times or not. Its
 * owner adds the metrics and the threads to the builder, and a track for each to the timeline. */
typedef struct
{
  AssayProfileBuilder *builder;
  AssayTimeline *timeline;

  /* One for each that was added. */
  GArray *frames;

  /*< private >*/
  /* The timeline's sites by parent and line, and the profile's stack for each. */
  AssayIdMap sites, lines, files;
  GArray *stack_of_site;
} AssaySampledStacks;

AssaySampledStacks assay_sampled_stacks_new (gboolean with_lines);
void assay_sampled_stacks_clear (AssaySampledStacks *stacks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssaySampledStacks, assay_sampled_stacks_clear)

/* These are as for an AssaySampleSink. Where lines are kept, the number of a stack is that of the
 * timeline's site, and else that of the profile's stack. */
guint32 assay_sampled_stacks_add_frame (AssaySampledStacks *stacks, const AssayFrame *frame,
                                        GError **error);
guint32 assay_sampled_stacks_add (AssaySampledStacks *stacks, guint32 parent, guint32 frame,
                                  GError **error);

const AssayFunction *assay_sampled_stacks_get_function (const AssaySampledStacks *stacks,
                                                        guint32 frame);

/* Adds a stack of the profile alone, with its event. */
guint32 assay_sampled_stacks_add_call (AssaySampledStacks *stacks, guint32 parent, guint32 location,
                                       GError **error);

/* The profile's stack for such a number. */
static inline guint32
assay_sampled_stacks_get_calls (const AssaySampledStacks *stacks, guint32 stack)
{
  return stacks->timeline->sites != NULL ? g_array_index (stacks->stack_of_site, guint32, stack)
                                         : stack;
}

/* @room is how many samples the track has room for. */
gboolean assay_sampled_stacks_add_sample (const AssaySampledStacks *stacks, AssayTrack *track,
                                          gsize *room, double time, guint metric, double weight,
                                          guint32 stack, GError **error);

/* Gives the trial the profile of the tracks' samples. The timeline stays here. */
gboolean assay_sampled_stacks_finish (AssaySampledStacks *stacks, AssayTrial *trial,
                                      gboolean with_steps, GError **error);
/* The same where the builder has its cells already. */
void assay_sampled_stacks_hand_over (AssaySampledStacks *stacks, AssayTrial *trial);
