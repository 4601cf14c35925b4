#pragma once

#include "assay-trial.h"

/* Collects what several events counted in a row of intervals, and makes series of it. */
typedef struct
{
  /* In microseconds: 0, and the end of each interval. Lowering the length drops the last ones. */
  double *edges;
  gsize length;
  /* Whether the only interval is the totals of a run. It ends at 0 if its length is not known. */
  gboolean is_total;

  /*< private >*/
  gsize capacity;
  GPtrArray *events;
  /* From an id to its index plus 1. */
  GHashTable *indexes;
} AssayIntervals;

#define ASSAY_MAX_INTERVAL_EVENTS 1024
#define ASSAY_MAX_INTERVAL_VALUES (1 << 27)

AssayIntervals *assay_intervals_new (void);
void assay_intervals_free (AssayIntervals *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayIntervals, assay_intervals_free)

/* The index of the event with this id, or -1. */
int assay_intervals_find_event (const AssayIntervals *self, const char *id);
/* @counter is any spelling of what it counts. Returns its index, or -1 past a limit. */
int assay_intervals_add_event (AssayIntervals *self, const char *id, const char *counter,
                               AssayUnit unit, GError **error);

/* Adds an interval from the last one's end up to @end, in which no event has a value yet. */
gboolean assay_intervals_append (AssayIntervals *self, double end, GError **error);

/* Sets an event's value in the last interval. NaN stands for none. */
void assay_intervals_count (AssayIntervals *self, guint event, double value);

/* Gives the event 0 wherever it has no value. */
void assay_intervals_fill_gaps (AssayIntervals *self, guint event);

/* For the @fault, if any, at which reading stopped. Damage after a whole interval becomes a
 * warning of damage; all else is an error. */
gboolean assay_intervals_judge_fault (const AssayIntervals *self, AssayTrial *trial,
                                      guint line_number, const GError *fault, GError **error);

/* Gives the trial a series for each event that has a value anywhere. */
void assay_intervals_finish (AssayIntervals *self, AssayTrial *trial);
