#pragma once

#include <adwaita.h>

#include "assay-chart.h"

/* Shows any chart, and lets the user zoom, pan, select and point in it.
 *
 * Signals: "activated" with the side and the key of a hotspot that was clicked; "window-changed";
 * "selection-changed". */
#define ASSAY_TYPE_CHART_VIEW (assay_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (AssayChartView, assay_chart_view, ASSAY, CHART_VIEW, AdwBin)

/* @chart may be NULL. */
void assay_chart_view_set_chart (AssayChartView *self, AssayChart *chart);
AssayChart *assay_chart_view_get_chart (AssayChartView *self);

/* After the chart was changed in place. */
void assay_chart_view_redraw (AssayChartView *self);

/* The size, theme and font that the chart has on screen. */
AssayCanvas assay_chart_view_get_canvas (AssayChartView *self);

/* For one key press: a factor, and a fraction of the part that is shown. */
#define ASSAY_ZOOM_STEP 2.0
#define ASSAY_PAN_STEP 0.1

/* A factor above 1 shows less. Positions and distances are along the chart's axis. */
void assay_chart_view_zoom (AssayChartView *self, double factor);
void assay_chart_view_zoom_at (AssayChartView *self, double factor, double position);
void assay_chart_view_pan (AssayChartView *self, double distance);
void assay_chart_view_show (AssayChartView *self, AssaySpan window);
void assay_chart_view_show_all (AssayChartView *self);
void assay_chart_view_show_selection (AssayChartView *self);
void assay_chart_view_select (AssayChartView *self, AssaySpan selection);
void assay_chart_view_unselect (AssayChartView *self);

/* As last drawn, or NULL. The two below take a point of it; NaN is none. */
const AssayScene *assay_chart_view_get_scene (AssayChartView *self);
void assay_chart_view_point_at (AssayChartView *self, double x, double y);
/* Returns whether a hotspot is there. */
gboolean assay_chart_view_activate_at (AssayChartView *self, double x, double y);
