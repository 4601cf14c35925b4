#pragma once

#include "assay-chart.h"
#include "assay-evidence.h"
#include "assay-view.h"

/* The first look at a trial: a few figures, and one chart. */

typedef struct
{
  /* "91.6 s", and "run time". Both are safe to show. */
  char *value, *caption;
  /* Where there is more on it. */
  AssayEvidencePage page;
  /* What the caption stands for, or NULL if it is plain. */
  const char *meaning;
  /* What @value was made from. */
  AssayUnit unit;
  double number;
} AssayFigure;

/* Both are arrays of AssayFigure, which free their texts. The first has the run time and the size,
 * and a trace's MIPS. The second has the POP efficiencies that the view's threads support, which
 * may be none. */
GArray *assay_overview_list_sizes (AssayView *view);
GArray *assay_overview_list_efficiencies (AssayView *view);
/* Both of those, as means over the view's repeated runs. */
GArray *assay_overview_list_means (AssayView *view);

/* A profile's events with the most time, or a trace's MIPS, or where it has none its counters. */
AssayChart *assay_overview_make_chart (AssayView *view, GError **error);
