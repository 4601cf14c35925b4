#pragma once

#include "assay-chart.h"
#include "assay-table.h"

/* The computation in each iteration: its mean as a line, from its lowest to its highest as a band,
 * and the iteration's whole length. */
#define ASSAY_TYPE_ITERATIONS_CHART (assay_iterations_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayIterationsChart, assay_iterations_chart, ASSAY, ITERATIONS_CHART,
                      AssayChart)

/* Draws the table of assay_imbalance_of_iterations(). Its hotspots' keys are that table's. */
AssayChart *assay_iterations_chart_new (AssayTable *iterations);
