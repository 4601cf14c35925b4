#pragma once

#include "assay-interval.h"

/* The causes to which an explanation ascribes a change. */

typedef enum
{
  ASSAY_CAUSE_CALLS,
  ASSAY_CAUSE_INSTRUCTIONS,
  ASSAY_CAUSE_INSTRUCTIONS_PER_CALL,
  ASSAY_CAUSE_CYCLES,
  ASSAY_CAUSE_CYCLES_PER_CALL,
  ASSAY_CAUSE_CYCLES_PER_INSTRUCTION,
  ASSAY_CAUSE_TIME,
  ASSAY_CAUSE_TIME_PER_CALL,
  ASSAY_CAUSE_TIME_PER_INSTRUCTION,
  ASSAY_CAUSE_TIME_PER_CYCLE,
  ASSAY_CAUSE_APPEARED,
  ASSAY_CAUSE_VANISHED,
  ASSAY_CAUSE_IMBALANCE,
  ASSAY_CAUSE_REMAINDER,
  ASSAY_N_CAUSES_OF_EVENTS,
  /* Only phases have these. */
  ASSAY_CAUSE_PROCESSOR_TIME = ASSAY_N_CAUSES_OF_EVENTS,
  ASSAY_CAUSE_CPU_USE,
  ASSAY_CAUSE_IDLE,
  /* In place of the time, for bytes and counts. */
  ASSAY_CAUSE_AMOUNT,
  ASSAY_CAUSE_AMOUNT_PER_CALL,
  ASSAY_N_CAUSES,
} AssayCause;

#define ASSAY_MAX_PARTS 4

/* The share of the difference that one event has, or one pair of phases. */
typedef struct
{
  guint row;
  /* The name is NULL for a part of the run time that is no event's. */
  const char *name, *label;
  /* With A as it would be if it scaled ideally. */
  AssayDifference difference;
  struct
  {
    AssayCause cause;
    double delta;
  } parts[ASSAY_MAX_PARTS];
  guint n_parts;
} AssayChange;

static inline double
assay_change_get_delta (const AssayChange *change)
{
  return change->difference.b - change->difference.a;
}

const char *assay_cause_get_id (AssayCause cause);
const char *assay_cause_get_title (AssayCause cause);
/* "solve", or "solve (only in B)". */
char *assay_change_describe (const AssayChange *change);

/* A time is the first of these times the ratio of each to the one before: calls, instructions per
 * call, cycles per instruction, and so on. */
typedef enum
{
  ASSAY_FACTOR_CALLS,
  ASSAY_FACTOR_INSTRUCTIONS,
  ASSAY_FACTOR_CYCLES,
  ASSAY_FACTOR_PROCESSOR_TIME,
  ASSAY_FACTOR_TIME,
  /* In place of the time, for bytes and counts. Only the calls can go before it. */
  ASSAY_FACTOR_AMOUNT,
  ASSAY_N_FACTORS
} AssayFactor;

/* Gives a change its parts, by the factors before @last that both sides have. */
void assay_change_split (AssayChange *change, const AssayDifference *factors, AssayFactor last);
/* Or all of it one cause. */
void assay_change_ascribe (AssayChange *change, AssayCause cause);

/* Largest first. */
void assay_changes_sort (GArray *changes);
