#pragma once

#include <adwaita.h>

#include "assay-analysis.h"

/* A control for each parameter of an analysis that is set by one. Each has the parameter's name as
 * its widget's. Emits "edited" when the user changes one. */
#define ASSAY_TYPE_PARAMETER_BAR (assay_parameter_bar_get_type ())
G_DECLARE_FINAL_TYPE (AssayParameterBar, assay_parameter_bar, ASSAY, PARAMETER_BAR, AdwBin)

/* Once. The bar hides if there is no such parameter. */
void assay_parameter_bar_fill (AssayParameterBar *self, const AssayAnalysis *analysis);
/* Offers the metrics that the views have in common. @b may be NULL. */
void assay_parameter_bar_offer (AssayParameterBar *self, AssayView *a, AssayView *b);
/* Gives @values what differs from the defaults. */
gboolean assay_parameter_bar_read (AssayParameterBar *self, AssayValues *values, GError **error);
