#pragma once

#include "assay-chart-view.h"
#include "assay-table-view.h"

/* A chart over a table, with a note above both; or in their place, why there is neither. The
 * property "table-height" is the table's height at first. */
#define ASSAY_TYPE_PANEL (assay_panel_get_type ())
G_DECLARE_FINAL_TYPE (AssayPanel, assay_panel, ASSAY, PANEL, AdwBin)

AssayChartView *assay_panel_get_chart_view (AssayPanel *self);
AssayTableView *assay_panel_get_table_view (AssayPanel *self);

/* A click in the chart then selects the table's row with the same key. */
void assay_panel_link_spots_to_rows (AssayPanel *self);

/* Each may be NULL, and then takes no room. @if_empty stands in a table without rows. */
void assay_panel_show (AssayPanel *self, AssayChart *chart, AssayTable *table, const char *if_empty,
                       const char *note);
void assay_panel_show_message (AssayPanel *self, const char *message);
void assay_panel_clear (AssayPanel *self);
