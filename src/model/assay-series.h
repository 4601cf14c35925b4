#pragma once

#include "assay-time-axis.h"
#include "assay-units.h"

typedef enum
{
  /* What happened within each sample. Only counts have a sum. */
  ASSAY_SERIES_COUNT,
  /* A level, such as a clock frequency. */
  ASSAY_SERIES_GAUGE,
  /* One amount over another. Over a range it is the ratio of their sums. */
  ASSAY_SERIES_RATIO,
} AssaySeriesKind;

typedef struct
{
  /* Unique in a trial. */
  const char *id;
  const char *title;
  /* What is counted, under a name that holds across trials. */
  const char *counter;
  AssaySeriesKind kind;
  AssayUnit unit;
  gboolean is_formula;
} AssaySeriesInfo;

/* Samples over time. Immutable and safe to share between threads. */
typedef struct _AssaySeries AssaySeries;

/* NaN where there is no value. */
typedef struct
{
  gsize n_samples;
  double sum, mean, min, max;
} AssaySeriesSummary;

/* The most samples that one read asks for. */
#define ASSAY_SERIES_BLOCK 64

/* Produces @count samples from @first on. A sample's value is its amount over its weight; with a
 * weight of 0 it has none. */
typedef void (*AssaySeriesReadFunc) (gpointer source, gsize first, gsize count, double *amounts,
                                     double *weights);

/* Both take @values, one for each sample of @axis. NaN stands for no value. */
AssaySeries *assay_series_new_uint32 (const AssaySeriesInfo *info, AssayTimeAxis *axis,
                                      guint32 *values);
AssaySeries *assay_series_new_double (const AssaySeriesInfo *info, AssayTimeAxis *axis,
                                      double *values);
AssaySeries *assay_series_new_computed (const AssaySeriesInfo *info, AssayTimeAxis *axis,
                                        AssaySeriesReadFunc read, gpointer source,
                                        GDestroyNotify free_source);

/* @base times a positive factor. It shares the levels of @base, so it costs nothing to make. */
AssaySeries *assay_series_new_scaled (const AssaySeriesInfo *info, AssaySeries *base,
                                      double factor);

/* A function of other series on the same axis, which it takes. Over a range its mean is the
 * function of their means, of the samples in which all were counted. It gives NaN for no value. */
#define ASSAY_SERIES_MAX_INPUTS 32
typedef double (*AssayCombineFunc) (gpointer data, const double *inputs);
AssaySeries *assay_series_new_combined (const AssaySeriesInfo *info, AssayTimeAxis *axis,
                                        GPtrArray *inputs, AssayCombineFunc combine, gpointer data,
                                        GDestroyNotify free_data);

/* @series without the samples in which one of the @others, on the same axis, was not counted. */
AssaySeries *assay_series_new_where_counted (AssaySeries *series, AssaySeries *const *others,
                                             guint n_others);

/* Whether some sample was not counted, as when an event had to wait for a counter. Whoever makes a
 * computed series of such a one says so before sharing it. */
gboolean assay_series_has_gaps (const AssaySeries *series);
void assay_series_inherit_gaps (AssaySeries *series, const AssaySeries *from);

AssaySeries *assay_series_ref (AssaySeries *series);
void assay_series_unref (AssaySeries *series);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssaySeries, assay_series_unref)

const AssaySeriesInfo *assay_series_get_info (const AssaySeries *series);
AssayTimeAxis *assay_series_get_axis (const AssaySeries *series);

/* At most ASSAY_SERIES_BLOCK values; NaN where a sample has none. */
void assay_series_read (const AssaySeries *series, gsize first, gsize count, double *values);

/* Exact figures for the samples from @first up to @end, in time that grows with the logarithm of
 * their number. The first call on a long series builds the levels that make this so. */
AssaySeriesSummary assay_series_summarise (AssaySeries *series, gsize first, gsize end);

/* The same for the samples that start from @from up to @to, in microseconds. */
AssaySeriesSummary assay_series_summarise_time (AssaySeries *series, double from, double to);

/* Just the mean of that. It spares a function of other series its own levels. */
double assay_series_get_mean (AssaySeries *series, double from, double to);

/* A count over the microseconds in which it was counted, of the samples from @first up to @end. */
double assay_series_measure_rate (AssaySeries *count, gsize first, gsize end);

/* For a count that is never negative: its sum up to a time, and the last time at which that is at
 * most @sum. Within a sample it is taken to grow evenly. */
double assay_series_sum_until (AssaySeries *count, double time);
double assay_series_find_time (AssaySeries *count, double sum);

/* @count over the length of each sample in microseconds, times a positive factor. All such series
 * of one count share their levels. */
AssaySeries *assay_series_new_rate (const AssaySeriesInfo *info, AssaySeries *count, double factor);

/* Whether no summary will have to build levels first. */
gboolean assay_series_is_prepared (AssaySeries *series);
