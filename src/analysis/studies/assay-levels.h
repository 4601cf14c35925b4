#pragma once

#include <glib.h>

/* Tells the steps, drifts and outliers of a short series from its noise. docs/studies.md gives the
 * method. */

/* With fewer values, nothing is known of the noise. */
#define ASSAY_FEWEST_FOR_LEVELS 4
/* Fewer values fall into a plain step by chance in over 5 % of series, if they take two sizes. */
#define ASSAY_FEWEST_FOR_SURE 8

typedef struct
{
  /* A step lies between the values @from and @to, which are neighbours. A drift spans them. */
  gboolean is_drift;
  guint from, to;
  /* The level at those two. */
  double before, after;
} AssayShift;

typedef struct
{
  /* By value: the level there, and whether the value lies far from it. */
  double *fitted;
  guint8 *is_outlier;
  /* AssayShift, in order. */
  GArray *shifts;
} AssayLevels;

/* The values have to be finite. Counts can be exact, but times never are. */
AssayLevels assay_find_levels (const double *values, guint n_values, gboolean are_times);
void assay_levels_clear (AssayLevels *levels);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayLevels, assay_levels_clear)

/* Whether the last value is an outlier above the level, of a size that the series seldom had. */
gboolean assay_levels_end_in_spike (const AssayLevels *levels, const double *values,
                                    guint n_values);
