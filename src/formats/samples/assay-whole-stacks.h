#pragma once

#include "assay-trial.h"

/* Any profile as call stacks from the root on, each with its exclusive values, for the formats that
 * hold nothing else. Those of a function's stacks add up to its own exclusive value. */
typedef struct
{
  AssayTrial *trial;
  const AssayProfile *profile;
  /* The tree (AssaySite), and the frames that it names (AssaySourceLine). */
  GArray *sites, *lines;
  /* The threads that statistics are over (AssayThread), or for a summary one with its totals. */
  GPtrArray *threads;
  /* The sites that have got values since they were last emptied (guint32). */
  GArray *filled;
  AssayEventKind kind;

  /*< private >*/
  /* The profile's metrics, and then the calls. */
  guint n_columns;
  double *values;
  guint8 *is_filled;
  /* Unless the sites are those of the trial's samples: by stack, and by function for what its call
   * paths leave. */
  guint32 *site_of_stack, *site_of_rest;
  struct _AssayFunctionSum *sums;
} AssayWholeStacks;

/* The root of the stacks whose start the profile does not have. */
#define ASSAY_UNKNOWN_CALLERS_NAME "[unknown callers]"

/* Takes the events of one @kind, since the others tell of the same time. */
gboolean assay_whole_stacks_init (AssayWholeStacks *self, AssayTrial *trial, AssayEventKind kind,
                                  GError **error);
void assay_whole_stacks_clear (AssayWholeStacks *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayWholeStacks, assay_whole_stacks_clear)

void assay_whole_stacks_add_thread (AssayWholeStacks *self, const AssayThread *thread);
void assay_whole_stacks_empty (AssayWholeStacks *self);

/* For each metric, and then the calls or samples. */
static inline const double *
assay_whole_stacks_get_values (const AssayWholeStacks *self, guint32 site)
{
  return self->values + (gsize) site * self->n_columns;
}

static inline const AssaySite *
assay_whole_stacks_site (const AssayWholeStacks *self, guint32 site)
{
  return &g_array_index (self->sites, AssaySite, site);
}

/* Rounds a run of values so that their sum stays right. @carry starts at 0. */
gint64 assay_round_with_carry (double value, double *carry);
