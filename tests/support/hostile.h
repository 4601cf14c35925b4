#pragma once

/* Trials whose every name tries to be markup, SQL, a spreadsheet's formula or a terminal's command.
 * Each function writes one into the scratch folder and returns its path. */

/* In every name. Where it is missing from what is shown, a name was taken for markup. */
#define HOSTILE_TAG "<b>&amp;"

/* Its times grow with @n_threads. With @is_finite off it has NaN, infinity, and values whose sums
 * overflow. */
const char *write_hostile_profile (unsigned n_threads, int is_finite);
const char *write_hostile_counters (int is_finite);
/* NULL in a build without a library for traces. */
const char *write_hostile_trace (void);
