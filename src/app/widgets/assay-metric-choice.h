#pragma once

#include <adwaita.h>

#include "assay-view.h"

/* A drop-down of a profile's metrics. Emits "chosen" with the name when the user picks one. With
 * the property "additive" it has only those that add up, and hides if that leaves no choice. */
#define ASSAY_TYPE_METRIC_CHOICE (assay_metric_choice_get_type ())
G_DECLARE_FINAL_TYPE (AssayMetricChoice, assay_metric_choice, ASSAY, METRIC_CHOICE, AdwBin)

/* Those that both views have. @b may be NULL, and a NULL @chosen is the default metric. */
void assay_metric_choice_offer (AssayMetricChoice *self, AssayView *a, AssayView *b,
                                const char *chosen);
