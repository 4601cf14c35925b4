#pragma once

#include "assay-call-tree.h"
#include "assay-chart.h"

/* A call tree with its roots at the top, each node as wide as its inclusive value. Of two trials it
 * is coloured by the difference. Its hotspots' keys are the nodes'. */
#define ASSAY_TYPE_FLAME_CHART (assay_flame_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayFlameChart, assay_flame_chart, ASSAY, FLAME_CHART, AssayChart)

AssayChart *assay_flame_chart_new (AssayCallTree *tree);

/* Marks the nodes whose names contain @text, which may be NULL. */
void assay_flame_chart_search (AssayFlameChart *self, const char *text);
/* -1 for none. */
void assay_flame_chart_select (AssayFlameChart *self, int node);
/* Where a node lies, to zoom to it. */
AssaySpan assay_flame_chart_get_span (AssayFlameChart *self, guint node);
