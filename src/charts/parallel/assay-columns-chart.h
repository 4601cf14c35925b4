#pragma once

#include "assay-chart.h"

/* Several columns of a table as bars, beside each row's heading. Hotspots have the rows' keys. */
#define ASSAY_TYPE_COLUMNS_CHART (assay_columns_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayColumnsChart, assay_columns_chart, ASSAY, COLUMNS_CHART, AssayChart)

/* The first column above the second, in each row. The one that matters less has the ink of dim
 * text, and is drawn pale. */
AssayChart *assay_columns_chart_new_pair (AssayTable *table, const char *first, AssayInk first_ink,
                                          const char *second, AssayInk second_ink);

/* The columns of the kinds of wait, end to end. */
AssayChart *assay_columns_chart_new_waits (AssayTable *table);
