#pragma once

#include "assay-axis.h"
#include "assay-chart.h"
#include "assay-series-list.h"

/* One series along a time axis, for the charts that have such strips. */

#define ASSAY_BAND_ALPHA 0.36
#define ASSAY_SELECTION_ALPHA 0.1
/* The room that a strip needs above its plot. */
#define ASSAY_STRIP_CAPTION_HEIGHT 24

/* The colour of one of assay_series_list_pairs(). */
AssayInk assay_ink_for_series (const GArray *pairs, guint index);

/* For both sides' values in the window. */
AssayAxis assay_strip_make_axis (const AssaySeriesPair *pair, AssaySpan window, double height);

void assay_strip_add (AssayScene *scene, AssaySeries *series, AssayInk ink, const AssayBox *plot,
                      const AssayAxis *time, const AssayAxis *values);
void assay_strip_add_selection (AssayScene *scene, AssaySpan selection, const AssayBox *plot,
                                const AssayAxis *time);
/* A line at @x, and the values of that time. @series may be NULL. */
void assay_strip_add_pointer (AssayScene *overlay, AssaySeries *series, const AssayBox *plot,
                              double x, AssaySpan time);
