#pragma once

#include "assay-chart.h"
#include "assay-table.h"

/* Senders against receivers, from assay_list_messages(), shaded by bytes or by count. A hotspot's
 * key is the row of the largest pair in its cell. */
#define ASSAY_TYPE_MATRIX_CHART (assay_matrix_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayMatrixChart, assay_matrix_chart, ASSAY, MATRIX_CHART, AssayChart)

AssayChart *assay_matrix_chart_new (AssayTable *messages, gboolean by_count);
