#pragma once

#include <adwaita.h>

#include "assay-chart.h"

/* Shows any chart, and lets the user zoom, pan, select and point in it.
 *
 * Signals: "activated" with the side and the key of a hotspot that was clicked; "double-clicked"
 * for a second click on a hotspot, which is activated again unless that returns TRUE;
 * "aimed" with the side and the key of a hotspot, before the menu opens on it; "clicked" with the
 * AssayScene, x and y for a click elsewhere in a chart that selects, which clears the selection
 * unless that returns TRUE; "viewport-changed"; "selection-changed". */
#define ASSAY_TYPE_CHART_VIEW (assay_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (AssayChartView, assay_chart_view, ASSAY, CHART_VIEW, AdwBin)

/* @chart may be NULL. */
void assay_chart_view_set_chart (AssayChartView *self, AssayChart *chart);
AssayChart *assay_chart_view_get_chart (AssayChartView *self);

void assay_chart_view_take_focus (AssayChartView *self);
/* Puts a page's own items first in the context menu. */
void assay_chart_view_extend_menu (AssayChartView *self, GMenuModel *section);

/* After the chart was changed in place. */
void assay_chart_view_redraw (AssayChartView *self);

/* The size, theme and font that the chart has on screen. */
AssayCanvas assay_chart_view_get_canvas (AssayChartView *self);

/* The factor of one key press. */
#define ASSAY_ZOOM_STEP 2.0

/* A factor above 1 shows less.  Spans are along the chart's axis. */
void assay_chart_view_zoom (AssayChartView *self, double factor);
void assay_chart_view_show (AssayChartView *self, AssaySpan viewport);
void assay_chart_view_show_all (AssayChartView *self);
void assay_chart_view_show_selection (AssayChartView *self);
void assay_chart_view_select (AssayChartView *self, AssaySpan selection);
void assay_chart_view_unselect (AssayChartView *self);
