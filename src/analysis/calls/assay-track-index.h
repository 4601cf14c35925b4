#pragma once

#include "assay-timeline.h"

/* Finds things in one thread's steps at a cost that does not grow with their number. Each stack is
 * of one of a few classes, whose times it adds up. */

#define ASSAY_N_CLASSES 12

typedef struct _AssayTrackIndex AssayTrackIndex;

/* @class_of has a class for each stack. It and the timeline have to outlive the index. */
AssayTrackIndex *assay_track_index_new (const AssayTimeline *timeline, guint thread,
                                        const guint8 *class_of, GError **error);
void assay_track_index_free (AssayTrackIndex *index);

guint assay_track_index_get_depth (const AssayTrackIndex *index);

/* What the thread did in one of a row of equal stretches of time. */
typedef struct
{
  /* Of the stretch, by class. Time before the first step and after the last is in none. */
  float shares[ASSAY_N_CLASSES];
  /* How many steps it has, and the stack at its middle. */
  guint32 n_steps, stack;
  /* The least depth, up to 255, that a step in it leads to. Any deeper call has ended there. */
  guint8 least_depth;
} AssayTrackColumn;

void assay_track_index_measure (const AssayTrackIndex *index, double from, double to,
                                guint n_columns, AssayTrackColumn *columns);

/* The start and end of the call that is open at this depth, from 1, at a time. */
void assay_track_index_find_call (const AssayTrackIndex *index, double time, guint depth,
                                  double *start, double *end);

/* The first unbroken stretch of a class that starts after a time; FALSE if there is none. */
gboolean assay_track_index_find_next (const AssayTrackIndex *index, guint class, double after,
                                      double *start, double *end);
