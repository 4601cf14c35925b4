#pragma once

#include "assay-lineup-chart.h"

/* Each thread's computation, with its MPI time on top. Where threads share a pixel it shows the
 * lowest and highest of both, so a single outlier stays visible. */
#define ASSAY_TYPE_BALANCE_CHART (assay_balance_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayBalanceChart, assay_balance_chart, ASSAY, BALANCE_CHART,
                      AssayLineupChart)

AssayChart *assay_balance_chart_new (AssayClusters *clusters, AssayLineup lineup);
