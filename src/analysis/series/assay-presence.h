#pragma once

#include "assay-shared.h"
#include "assay-view.h"

/* When a sampled function ran: its share of the samples in each interval of the counters, in
 * percent. An interval without any sample has no value. */
typedef struct
{
  AssaySeries *own, *with_callees;
} AssayPresence;

/* On the view's threads, over the whole run. The view has to be of a sampled trial that has series.
 */
AssayPresence *assay_presence_new (AssayView *view, guint event);
ASSAY_DECLARE_SHARED (AssayPresence, assay_presence)
