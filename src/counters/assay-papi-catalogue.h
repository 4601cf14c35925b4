#pragma once

#include <glib.h>

/* What a counter counts, from PAPI's catalogue of presets, which needs no hardware counters. NULL
 * for a name that is not one of them under any of its names. */
const char *assay_counter_describe (const char *name);
