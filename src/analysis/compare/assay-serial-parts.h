#pragma once

#include "assay-view.h"

/* A function that only main threads run holds up the whole run, while a mean over all threads has
 * a fraction of it and leaves the rest to the workers, which idle or wait meanwhile. To blame the
 * function, an explanation weighs the events of a run with workers. */
typedef struct
{
  double weight;
  /* Whether that is of its mean over the main threads, and not over all. */
  gboolean is_of_mains;
} AssayEventWeight;

typedef struct
{
  /* The run's main threads, and a weight for each event. Both are NULL where it has no workers. */
  AssayView *mains;
  AssayEventWeight *weights;
} AssaySerialPart;

/* An AssaySerialPart for each of @views. Where the workers of some run are busy meanwhile, the
 * weights give the means over all threads, less the workers' idle time. */
GArray *assay_find_serial_parts (const GPtrArray *views, const char *metric);
