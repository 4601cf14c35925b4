#pragma once

#include "assay-series.h"

typedef struct
{
  GPtrArray *inputs;
  AssayCombineFunc combine;
  gpointer data;
  GDestroyNotify free_data;
} AssayCombination;

struct _AssaySeries
{
  AssaySeriesInfo info;
  AssayTimeAxis *axis;

  gboolean has_gaps;

  AssaySeriesReadFunc read;
  gpointer source;
  GDestroyNotify free_source;

  /* A scaled series has these, and reads nothing itself. */
  AssaySeries *base;
  double factor;

  /* Arrays of nodes, lowest level first. Only whole nodes exist. */
  GPtrArray *levels;
  /* Made when first asked for. It holds no reference to this series. */
  AssaySeries *rate;
};

/* Summaries have short cuts for series that read with these. Their sources are an array of guint32
 * and an AssayCombination. */
void assay_series_read_uint32 (gpointer source, gsize first, gsize count, double *amounts,
                               double *weights);
void assay_series_read_combined (gpointer source, gsize first, gsize count, double *amounts,
                                 double *weights);
