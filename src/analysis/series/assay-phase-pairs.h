#pragma once

#include "assay-phases.h"
#include "assay-shared.h"

/* Phases of two counter traces that are the same part of the program. */
typedef struct
{
  /* A side without a phase has an empty stretch, at the place where it would be. */
  AssayStretch sides[2];
  /* The number of each side's first phase, and how many it has. */
  guint first[2], count[2];
  /* A phase that was cut to match the other side's is in several pairs, as pieces from 1. */
  guint piece[2];
} AssayPhasePair;

/* Immutable, and safe to share between threads. */
typedef struct
{
  /* AssayPhasePair, in order of time. They cover the time range of each side. */
  GArray *pairs;
  guint n_sides;
  AssayMeter *meters[2];
  /* Of a side that has stacks: by pair, the short name of the function with the most samples. */
  GPtrArray *top_functions[2];
} AssayPhasePairs;

/* Without @b, each phase of @a stands alone. docs/counters.md gives the method. */
AssayPhasePairs *assay_phase_pairs_new (AssayView *a, AssayView *b);
/* The same for all of the traces, whatever time the views select. */
AssayPhasePairs *assay_phase_pairs_new_whole (AssayView *a, AssayView *b);
ASSAY_DECLARE_SHARED (AssayPhasePairs, assay_phase_pairs)

static inline const AssayPhasePair *
assay_phase_pairs_get (const AssayPhasePairs *phases, guint index)
{
  return &g_array_index (phases->pairs, AssayPhasePair, index);
}

/* Whether every side has it. */
gboolean assay_phase_pairs_have (const AssayPhasePairs *phases, AssayQuantity quantity);
/* Running MIPS if every side has it, or else wall MIPS. */
AssayQuantity assay_phase_pairs_choose_mips (const AssayPhasePairs *phases);
/* Whether no side that has the phase is busy in it. */
gboolean assay_phase_pairs_is_idle (const AssayPhasePairs *phases, const AssayPhasePair *pair);

/* "3", "3-5" or the piece "3b"; NULL where the side has no phase. */
char *assay_phase_pair_format_numbers (const AssayPhasePair *pair, guint side);

/* Its top function; NULL without stacks, and for a phase in which next to nothing runs. */
static inline const char *
assay_phase_pairs_name (const AssayPhasePairs *phases, guint index, guint side)
{
  return phases->top_functions[side] != NULL ? phases->top_functions[side]->pdata[index] : NULL;
}
