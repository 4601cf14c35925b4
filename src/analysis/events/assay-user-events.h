#pragma once

#include "assay-table.h"
#include "assay-view.h"

/* Each user event over all the values that the view's threads recorded for it, most often
 * recorded first: event, count, total, mean, min, max, stddev. */
AssayTable *assay_list_user_events (AssayView *view, GError **error);

/* The same figures of one user event, for each thread. */
AssayTable *assay_user_event_across_threads (AssayView *view, guint user_event, GError **error);
