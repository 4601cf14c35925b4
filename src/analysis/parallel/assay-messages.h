#pragma once

#include <math.h>

#include "assay-table.h"
#include "assay-view.h"

/* A row for each pair of threads with messages in the view's time, most bytes first: sender,
 * receiver, messages, bytes, and unmatched, which counts those of which the trace has one end
 * only. With threads selected, it has the messages that they send or receive. */
AssayTable *assay_list_messages (AssayView *view, GError **error);
