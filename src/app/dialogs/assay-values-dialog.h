#pragma once

#include "assay-chart-view.h"

/* The values of the view's chart, as a table. */
GtkWindow *assay_values_dialog_new (GtkWindow *parent, AssayChartView *view);
