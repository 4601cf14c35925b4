#pragma once

#include "assay-differences.h"
#include "assay-runs.h"

/* Why B's mean time differs from A's, in parts that add up to the difference. docs/explaining.md
 * gives the method. */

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
  ASSAY_CAUSE_REMAINDER,
  ASSAY_N_CAUSES,
} AssayCause;

#define ASSAY_MAX_PARTS 4

/* One event's share of the difference. */
typedef struct
{
  guint row;
  const char *name, *label;
  /* With A as it would be if it scaled ideally. */
  AssayDifference difference;
  struct
  {
    AssayCause cause;
    double delta;
  } parts[ASSAY_MAX_PARTS];
  guint n_parts;
} AssayEventChange;

typedef struct
{
  AssayView *sides[2];
  AssayRuns *runs;
  /* Microseconds, or a count where cycles stand in for a clock. */
  AssayUnit unit;

  guint n_threads[2];
  gboolean is_weak;
  /* The mean times as they were measured, and with A as it would be if it scaled ideally. */
  AssayDifference measured, explained;

  /* AssayEventChange for each event that changed, largest change first. */
  GArray *changes;
} AssayExplanation;

/* @is_weak matters where the numbers of threads differ. */
AssayExplanation *assay_explanation_new (AssayView *a, AssayView *b, gboolean is_weak,
                                         GError **error);
void assay_explanation_free (AssayExplanation *explanation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayExplanation, assay_explanation_free)

static inline gboolean
assay_explanation_is_of_scaling (const AssayExplanation *explanation)
{
  return explanation->n_threads[0] != explanation->n_threads[1];
}

static inline double
assay_change_get_delta (const AssayEventChange *change)
{
  return change->difference.b - change->difference.a;
}

const char *assay_cause_get_title (AssayCause cause);
/* "solve", or "solve (only in B)". */
char *assay_change_describe (const AssayEventChange *change);

/* The parts of the first @limit events (0 for all), and one for the rest: event, cause, delta; with
 * repeated runs also low, high and within_noise, which are about the whole event. Keys index the
 * changes. */
AssayTable *assay_explanation_to_table (const AssayExplanation *explanation, guint limit);

/* How many percent more B takes than A: of a profile's timers in @metric, which may be NULL, or of
 * a trace's length. */
gboolean assay_measure_slowdown (AssayView *a, AssayView *b, const char *metric, double *percent,
                                 GError **error);
