#pragma once

#include "assay-query.h"

/* How two values vary together across a view's threads. */

/* One value of one event. A NULL metric is time. */
typedef struct
{
  guint event;
  const char *metric;
  AssayMeasure by;
} AssayVariable;

/* Pearson's r, and the least-squares line of y on x. NaN where either is constant. */
typedef struct
{
  double r, slope, intercept;
} AssayFit;

typedef struct
{
  AssayView *view;
  /* For x, then y: "solve: exclusive time", its unit, and its value on each of the view's threads.
   */
  char *titles[2];
  AssayUnit units[2];
  double *values[2];
  /* Over the threads on which both have a value. */
  AssayFit fit;
} AssayScatter;

AssayScatter *assay_scatter_new (AssayView *view, const AssayVariable *x, const AssayVariable *y,
                                 GError **error);
void assay_scatter_free (AssayScatter *scatter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayScatter, assay_scatter_free)

/* A row for each thread: thread, id, x, y. */
AssayTable *assay_scatter_to_table (const AssayScatter *scatter);
/* "r = 0.98 over 32 threads" */
char *assay_scatter_describe (const AssayScatter *scatter);

/* The first @limit (0 for all) other events of x's kind that take a thousandth of the time or more,
 * strongest correlation first: event, r, slope, intercept, mean. They are measured as @y says. */
AssayTable *assay_list_correlations (AssayView *view, const AssayVariable *x,
                                     const AssayVariable *y, guint limit, GError **error);
