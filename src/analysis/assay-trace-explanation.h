#pragma once

#include "assay-explanation.h"

/* Fills in the explanation of two counter traces: a change for each pair of phases. */
gboolean assay_explain_traces (AssayExplanation *explanation, GError **error);
