#pragma once

#include "assay-profile-builder.h"
#include "assay-track.h"

/* What one thread did under each stack, from which its whole profile follows. A stack's row holds
 * its calls, then its exclusive value of each metric. */
typedef struct
{
  guint n_metrics;
  gsize n_rows;
  double *rows;
} AssayTally;

void assay_tally_clear (AssayTally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayTally, assay_tally_clear)

/* Adds rows of zeros until there are @n_rows. */
gboolean assay_tally_grow (AssayTally *tally, gsize n_rows, GError **error);

static inline double *
assay_tally_row (const AssayTally *tally, guint32 stack)
{
  return tally->rows + (gsize) stack * (1 + tally->n_metrics);
}

gboolean assay_tally_row_is_empty (const AssayTally *tally, guint32 stack);

/* A walk along a track, which may be taken in several parts. */
typedef struct
{
  /* The time that counts, in the track's unit. */
  double from, to;
  /* The stack before the next step. */
  guint32 stack;
  /* How many of its frames were entered exactly at @from. */
  guint n_entered_at_start;
} AssayTallyWalk;

/* Adds the steps from @first up to @end, each with the time until the one after it. */
void assay_tally_add_steps (AssayTally *tally, AssayTallyWalk *walk, const GArray *stacks,
                            const AssayTrack *track, gsize first, gsize end);

/* Adds the samples from @from up to @to. With @counts_them, each of the first metric is a call. */
void assay_tally_add_samples (AssayTally *tally, const AssayTrack *track, double from, double to,
                              gboolean counts_them);

/* Turns the tallies of threads into cells, one thread after another. */
typedef struct
{
  AssayProfileBuilder *builder;
  /* For the caller to fill. It has a row for each stack. */
  AssayTally tally;

  /*< private >*/
  AssayTally of_callees;
  /* By stack: whether no frame above it is of the same function. */
  guint8 *is_outermost;
} AssayTallyWriter;

/* @builder has its metrics and threads already, and an event for each function and deeper stack. */
gboolean assay_tally_writer_init (AssayTallyWriter *writer, AssayProfileBuilder *builder,
                                  GError **error);
void assay_tally_writer_clear (AssayTallyWriter *writer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayTallyWriter, assay_tally_writer_clear)

/* Gives the thread its flat events and call paths, and empties the tally. @visited lists, parents
 * first, at least the stacks that have values and those above them. */
gboolean assay_tally_writer_store (AssayTallyWriter *writer, guint thread, const guint32 *visited,
                                   gsize n_visited, GError **error);
