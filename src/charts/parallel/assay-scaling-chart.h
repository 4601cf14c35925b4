#pragma once

#include "assay-chart.h"
#include "assay-scaling.h"

/* The speedup or the efficiencies of several runs against their threads, on a logarithmic axis. */
#define ASSAY_TYPE_SCALING_CHART (assay_scaling_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayScalingChart, assay_scaling_chart, ASSAY, SCALING_CHART, AssayChart)

typedef enum
{
  ASSAY_SCALING_SPEEDUP,
  ASSAY_SCALING_EFFICIENCY,
  /* As assay_breakdown_chart_new(). */
  ASSAY_SCALING_EVENTS,
} AssayScalingAspect;

AssayChart *assay_scaling_chart_new (AssayScaling *scaling, AssayScalingAspect aspect);
