#pragma once

#include <glib.h>

/* Times in nanoseconds, which have more digits than a double holds. */

/* Four of them can be added. It is 73 years. */
#define ASSAY_MAX_EXACT_TIME (G_MAXINT64 / 4)
#define ASSAY_NO_TIME G_MININT64

/* The decimal number times 10 to the @power, rounded. ASSAY_NO_TIME for any other text, and past
 * the limit. */
gint64 assay_read_exact_time (const char *text, int power);
