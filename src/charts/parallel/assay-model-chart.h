#pragma once

#include "assay-chart.h"
#include "assay-models.h"

/* One model: the measured runs, its curve up to the prediction, and how it did in its test. */
#define ASSAY_TYPE_MODEL_CHART (assay_model_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayModelChart, assay_model_chart, ASSAY, MODEL_CHART, AssayChart)

AssayChart *assay_model_chart_new (AssayModels *models, guint index);
AssayModels *assay_model_chart_get_models (AssayModelChart *self);
