#pragma once

#include "assay-chart-view.h"

/* Turns the pointer, the wheel and the keys in @area into zooming, panning and selecting. */
void assay_chart_input_add (AssayChartView *view, GtkWidget *area);
