#pragma once

#include "assay-chart.h"
#include "assay-view.h"

/* The strips that a command, a script or a report asks for, zoomed to A's selected time. */
typedef struct
{
  /* B may be NULL. */
  AssayView *a, *b;
  /* NULL for all that are not redundant. */
  const char *const *series;
  gboolean by_work;
  /* What gives the processor speed, for a message that asks for it. */
  const char *speed_option;
} AssayStripRequest;

AssayChart *assay_strip_request_draw (const AssayStripRequest *request, GError **error);
