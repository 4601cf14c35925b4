#pragma once

#include "assay-chart-view.h"
#include "assay-table-view.h"
#include "assay-work.h"

/* A chart over a table, with a note above both; or in their place, why there is neither.
 *
 * The property "table-height" is the table's height at first. With "links-spots", a click in the
 * chart selects the table's row of the same key. The table's "row-selected" is passed on. */
#define ASSAY_TYPE_PANEL (assay_panel_get_type ())
G_DECLARE_FINAL_TYPE (AssayPanel, assay_panel, ASSAY, PANEL, AdwBin)

AssayChartView *assay_panel_get_chart_view (AssayPanel *self);
AssayTableView *assay_panel_get_table_view (AssayPanel *self);

/* The work's chart, table and note, which take no room where they are NULL; or else the error. */
void assay_panel_show (AssayPanel *self, const AssayWork *work, const GError *error);
void assay_panel_show_message (AssayPanel *self, const char *message);
