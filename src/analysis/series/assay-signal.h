#pragma once

#include "assay-series.h"

/* The rates of some counts, as the search for change points sees them: in windows of equally many
 * samples, and as logarithms. A change then weighs by its ratio, and a spike weighs little. */
typedef struct
{
  /* The samples from @first up to @end. The last window may have fewer than @width. */
  gsize first, end, width;
  guint n_windows, n_channels;

  /*< private >*/
  /* For each channel, the sum of the levels before each window. */
  double *sums;
} AssaySignal;

/* @counts share an axis, and give a channel each. */
AssaySignal *assay_signal_new (const GPtrArray *counts, gsize first, gsize end, gsize width);
void assay_signal_free (AssaySignal *signal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssaySignal, assay_signal_free)

/* The mean level of the windows from @first up to @end. */
static inline double
assay_signal_get_mean (const AssaySignal *signal, guint channel, guint first, guint end)
{
  const double *sums = signal->sums + (gsize) channel * (signal->n_windows + 1);

  return (sums[end] - sums[first]) / (end - first);
}

/* The window from @low to @high at which two levels best fit those from @first up to @end. */
guint assay_signal_find_step (const AssaySignal *signal, guint first, guint end, guint low,
                              guint high);

/* The usual level, and how far it strays. Neither is moved by a few outliers. */
typedef struct
{
  double level, noise;
} AssayLevel;

/* Of the means of @n_blocks blocks of @size windows, which start @stride apart from @first on. */
#define ASSAY_SIGNAL_MAX_BLOCKS 256
AssayLevel assay_signal_measure (const AssaySignal *signal, guint channel, guint first, guint size,
                                 guint stride, guint n_blocks);
