#pragma once

#include <adwaita.h>

#include "assay-chart.h"

/* Two widgets, "top" and "bottom", with a handle between them. Until the user drags that, the top
 * gets the height that its content asks for, or all if it asks for none, as far as the bottom can
 * spare it. */
#define ASSAY_TYPE_SPLIT (assay_split_get_type ())
G_DECLARE_FINAL_TYPE (AssaySplit, assay_split, ASSAY, SPLIT, AdwBin)

void assay_split_ask_for (AssaySplit *self, int top_height);
/* The same for a chart: as much as it can fill. @chart may be NULL. */
void assay_split_fit_chart (AssaySplit *self, AssayChart *chart);
/* The bottom keeps @least even where that is more than its share, and claims no more than @most. */
void assay_split_limit_bottom (AssaySplit *self, int least, int most);
