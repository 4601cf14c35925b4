#pragma once

#include <adwaita.h>

/* Two widgets, "top" and "bottom", with a handle between them. Until the user drags that, the top
 * gets the height that its content asks for, as far as the bottom can spare it. */
#define ASSAY_TYPE_SPLIT (assay_split_get_type ())
G_DECLARE_FINAL_TYPE (AssaySplit, assay_split, ASSAY, SPLIT, AdwBin)

void assay_split_ask_for (AssaySplit *self, int top_height);
