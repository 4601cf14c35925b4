#pragma once

#include "assay-tally.h"
#include "assay-trial.h"

/* For formats that record whole call stacks: gives each function that is called, and each stack,
 * its event. Events are numbered in the order in which stacks are first asked for. */
typedef struct
{
  AssayProfileBuilder *builder;

  /*< private >*/
  AssayTrial *trial;
  GArray *functions;
  GHashTable *function_of_name;
} AssayCallStacks;

void assay_call_stacks_init (AssayCallStacks *self, AssayTrial *trial);
void assay_call_stacks_clear (AssayCallStacks *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayCallStacks, assay_call_stacks_clear)

/* Adds a definition, in valid UTF-8, to the trial. Returns a number for the function, which is the
 * same for equal names. */
guint32 assay_call_stacks_define (AssayCallStacks *self, const AssayFunctionDefinition *definition);

/* The number for the samples of a function, which are other events than its calls. */
guint32 assay_call_stacks_define_sampled (AssayCallStacks *self, guint32 number);

/* The number for a function that is called but was never defined. */
#define ASSAY_UNDEFINED_FUNCTIONS (1u << 30)
static inline guint32
assay_undefined_function (guint32 id)
{
  return ASSAY_UNDEFINED_FUNCTIONS + id % ASSAY_UNDEFINED_FUNCTIONS;
}

/* The stack in which @parent has called @function; ASSAY_NO_INDEX on failure. */
guint32 assay_call_stacks_find (AssayCallStacks *self, guint32 parent, guint32 function,
                                GError **error);

/* Once every stack has been asked for, and the builder has its metrics and threads. */
gboolean assay_call_stacks_start_writing (AssayCallStacks *self, AssayTallyWriter *writer,
                                          GError **error);
