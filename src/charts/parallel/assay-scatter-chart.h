#pragma once

#include "assay-chart.h"
#include "assay-clusters.h"
#include "assay-correlation.h"

/* A dot for each thread in its cluster's colour, and the least-squares line. Its hotspots' keys are
 * the threads'. */
#define ASSAY_TYPE_SCATTER_CHART (assay_scatter_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayScatterChart, assay_scatter_chart, ASSAY, SCATTER_CHART, AssayChart)

/* Takes @scatter, whose threads are among those of @clusters. */
AssayChart *assay_scatter_chart_new (AssayScatter *scatter, AssayClusters *clusters);
