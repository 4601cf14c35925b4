#pragma once

#include "assay-trial.h"

/* Collects what several events counted in a row of intervals, and makes series of it. */
typedef struct _AssayIntervals AssayIntervals;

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

gsize assay_intervals_get_length (const AssayIntervals *self);
/* In microseconds; 0 before the first. */
double assay_intervals_get_end (const AssayIntervals *self);

/* Adds an interval from the last one's end up to @end, in which no event has a value yet. */
gboolean assay_intervals_append (AssayIntervals *self, double end, GError **error);
void assay_intervals_drop_last (AssayIntervals *self);
/* Sets an event's value in the last interval. NaN stands for none. */
void assay_intervals_count (AssayIntervals *self, guint event, double value);

/* Makes the only interval the totals of a run of @length, which is 0 where it is not known. */
void assay_intervals_make_total (AssayIntervals *self, double length);

/* Gives the event 0 wherever it has no value. */
void assay_intervals_fill_gaps (AssayIntervals *self, guint event);

/* For the @fault, if any, at which reading stopped. Damage after a whole interval becomes a
 * warning of damage; all else is an error. */
gboolean assay_intervals_judge_fault (const AssayIntervals *self, AssayTrial *trial,
                                      guint line_number, const GError *fault, GError **error);

/* Gives the trial a series for each event that has a value anywhere. */
void assay_intervals_finish (AssayIntervals *self, AssayTrial *trial);
