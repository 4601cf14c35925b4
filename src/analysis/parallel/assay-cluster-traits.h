#pragma once

#include "assay-workload.h"

/* Says of each of @sets of threads (GArray of guint) what sets it apart: those timers among
 * @candidates in which its threads spend most less, and most more, than the other threads. */
GStrv assay_describe_thread_sets (const AssayWorkload *workload, const GArray *candidates,
                                  const GPtrArray *sets);
