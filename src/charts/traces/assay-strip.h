#pragma once

#include "assay-axis.h"
#include "assay-chart.h"
#include "assay-series-list.h"

/* One series along a time axis, for the charts that have such strips. */

#define ASSAY_BAND_ALPHA 0.36
#define ASSAY_SELECTION_ALPHA 0.1
/* The room that a strip needs above its plot. */
#define ASSAY_STRIP_CAPTION_HEIGHT 24

/* A colour for each of assay_series_list_pairs(). */
AssayInk *assay_strip_choose_inks (const GArray *pairs);
/* Whether another has the same curve, as CPU use has the task clock's. It is drawn only if asked
 * for. */
gboolean assay_strip_is_redundant (const GArray *pairs, guint index);

/* Adds "2 of 7 series" to a subtitle, if any that is not redundant is left out. */
void assay_strip_add_count_clause (const GArray *pairs, guint n_shown, GString *line);

/* For the values of both sides, each in its time. */
AssayAxis assay_strip_make_axis (const AssaySeriesPair *pair, const AssaySpan times[2],
                                 double height);

void assay_strip_add (AssayScene *scene, AssaySeries *series, AssayInk ink, const AssayBox *plot,
                      const AssayAxis *time, const AssayAxis *values);
void assay_strip_add_selection (AssayScene *scene, AssaySpan selection, const AssayBox *plot,
                                const AssayAxis *time);
/* A line at @x, and the values of that time. @series may be NULL, and @side is -1 for one trace. */
void assay_strip_add_pointer (AssayScene *overlay, AssaySeries *series, int side,
                              const AssayBox *plot, double x, AssaySpan time);

/* The parts of those, for a strip along another axis than time. */

/* @edges has the time at which each of the plot's columns starts, and then their end. */
void assay_strip_add_columns (AssayScene *scene, AssaySeries *series, const double *edges,
                              const AssayBox *plot, const AssayAxis *values, AssayInk ink,
                              double band_alpha);
guint assay_strip_count_columns (const AssayBox *plot);
/* The first of the notes that has room follows the title. They end with NULL. */
void assay_strip_add_caption (AssayScene *scene, const AssayBox *plot, const char *title,
                              const char *const *notes);
/* Without @values it names no unit. */
char *assay_strip_make_title (AssaySeries *series, const AssayAxis *values);
/* The samples that start in the span, or else the one that covers it. */
AssaySeriesSummary assay_strip_summarise (AssaySeries *series, double from, double to);
/* @text may be NULL. */
void assay_strip_add_reading (AssayScene *overlay, const char *text, const AssayBox *plot,
                              double x);
