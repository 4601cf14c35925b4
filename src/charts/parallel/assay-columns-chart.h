#pragma once

#include "assay-chart.h"

/* Several columns of a table as bars, beside each row's heading. Hotspots have the rows' keys. */
#define ASSAY_TYPE_COLUMNS_CHART (assay_columns_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayColumnsChart, assay_columns_chart, ASSAY, COLUMNS_CHART, AssayChart)

/* The first column above the second, in each row. @ink is that of the first, and the second is
 * grey. */
AssayChart *assay_columns_chart_new_pair (AssayTable *table, const char *first, const char *second,
                                          AssayInk ink);

/* The columns of the kinds of wait, end to end. */
AssayChart *assay_columns_chart_new_waits (AssayTable *table);
