#pragma once

#include <glib.h>

/* When the samples of a series were taken, in microseconds. Sample i covers the time from edge i
 * up to edge i + 1. Series that were sampled together share one axis. */
typedef struct
{
  gsize n_samples;
  double start, step;
  /* NULL on a regular axis; else n_samples + 1 rising times. */
  double *edges;
} AssayTimeAxis;

AssayTimeAxis *assay_time_axis_new_regular (gsize n_samples, double start, double step);
/* Takes @edges. */
AssayTimeAxis *assay_time_axis_new_explicit (gsize n_samples, double *edges);
AssayTimeAxis *assay_time_axis_ref (AssayTimeAxis *axis);
void assay_time_axis_unref (AssayTimeAxis *axis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayTimeAxis, assay_time_axis_unref)

static inline double
assay_time_axis_edge (const AssayTimeAxis *axis, gsize index)
{
  return axis->edges != NULL ? axis->edges[index] : axis->start + axis->step * (double) index;
}

/* Whether its one sample holds the totals of a run. */
static inline gboolean
assay_time_axis_is_total (const AssayTimeAxis *axis)
{
  return axis->edges == NULL && axis->n_samples == 1;
}

/* Totals of a run whose length is not known. They have none, and lie in every range. */
static inline gboolean
assay_time_axis_is_timeless (const AssayTimeAxis *axis)
{
  return assay_time_axis_is_total (axis) && axis->step == 0;
}

/* How many samples start before @time. A range of time holds the samples that start in it, its
 * end left out, so that neighbouring ranges share none. */
gsize assay_time_axis_count_before (const AssayTimeAxis *axis, double time);

/* The end of the samples in a range that ends at @time. */
static inline gsize
assay_time_axis_find_end (const AssayTimeAxis *axis, double time)
{
  return assay_time_axis_is_timeless (axis) ? 1 : assay_time_axis_count_before (axis, time);
}

/* The edge that is nearest to @time. */
double assay_time_axis_snap (const AssayTimeAxis *axis, double time);
