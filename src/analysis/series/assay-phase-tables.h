#pragma once

#include "assay-phase-pairs.h"
#include "assay-table.h"

/* For one trace a row for each phase: phase, start, duration, mips, mips_wall, ipc, mpki,
 * cpu_use, busy, instructions, cache_level, then rate_ID for each other count, per second.
 *
 * For two a row for each pair: pair, phase_a, phase_b, delta, then the columns below. Keys index
 * the pairs. @a is the view that side A was made from. */
AssayTable *assay_phase_pairs_to_table (const AssayPhasePairs *phases, AssayView *a);

/* For other tables of pairs: start to instructions, each with _a and with _b. People are shown the
 * durations. @pair may be NULL. */
void assay_phase_pairs_add_columns (AssayTable *table);
void assay_phase_pairs_put (const AssayPhasePairs *phases, AssayTable *table,
                            const AssayPhasePair *pair);

/* A few lines on one side of a pair. */
char *assay_phase_pairs_describe (const AssayPhasePairs *phases, guint index, guint side);
