#pragma once

#include "assay-chrome-events.h"

/* Gives the timeline an arrow for each step of a flow from one of its threads to another. @places
 * has for each thread of the events its index in the timeline, or ASSAY_NO_INDEX. */
gboolean assay_chrome_add_flows (AssayChromeEvents *events, const guint32 *places, gint64 origin,
                                 AssayTimeline *timeline, GError **error);
