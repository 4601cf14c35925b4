#pragma once

#include "assay-view.h"

/* A function that only main threads run holds up the whole run, while a mean over all threads has
 * a fraction of it and leaves the rest to the workers' idle time. To blame the function, an
 * explanation takes its mean over the main threads. */
typedef struct
{
  /* The run's main threads; NULL where it has no others. */
  AssayView *mains;
  /* By event: what counts of its mean over those, or 0 to take its mean over all threads. */
  double *weights;
} AssaySerialPart;

/* An AssaySerialPart for each of @views. Where the workers of some run are busy meanwhile, the
 * weights give the means over all threads, less the workers' idle time. */
GArray *assay_find_serial_parts (const GPtrArray *views, const char *metric);
