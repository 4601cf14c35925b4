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
/* In place of the activities or the difference. */
void assay_flame_chart_colour_by_module (AssayFlameChart *self, gboolean is_by_module);
/* -1 for none. */
void assay_flame_chart_select (AssayFlameChart *self, int node);
/* The node in view beside, above or below the selected one, or -1. One of the steps is -1 or 1.
 * Without a selected one in view, it is a root. */
int assay_flame_chart_find_neighbour (AssayFlameChart *self, int across, int down);
/* Where a node lies, to zoom to it. */
AssaySpan assay_flame_chart_get_span (AssayFlameChart *self, guint node);
