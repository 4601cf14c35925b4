#pragma once

#include "assay-metric.h"
#include "assay-shared.h"

/* How finely a trial tells where in the source its time went. */
typedef enum
{
  ASSAY_LINES_NONE,
  /* Each frame of each sample has its line. */
  ASSAY_LINES_OF_STACKS,
  /* Only the line that ran is known, from the name of a TAU sample. */
  ASSAY_LINES_OF_SAMPLE_NAMES,
  /* Only where each timed or sampled function starts. All its time stands at that line. */
  ASSAY_LINES_OF_TIMERS,
  ASSAY_LINES_OF_SAMPLED_FUNCTIONS,
} AssayLinesKind;

typedef enum
{
  ASSAY_LINE_EXCLUSIVE,
  /* With what it calls, once under recursion. */
  ASSAY_LINE_INCLUSIVE,
  /* The same, but it can be summed over the functions that share a line of text. */
  ASSAY_LINE_INCLUSIVE_PART,
  ASSAY_N_LINE_MEASURES,
} AssayLineMeasure;

/* What each line of each function took on a view's threads and in its time: the total for a trial
 * that is summed, and else the mean. */
typedef struct
{
  AssayView *view;
  AssayLinesKind kind;
  /* AssaySourceLine. The time of a function that has no line is under the number 0. */
  GArray *lines;

  /*< private >*/
  /* For each line, the inputs of a formula: the stored metrics, calls and subcalls. */
  guint n_inputs;
  double *values[ASSAY_N_LINE_MEASURES];
} AssayLines;

ASSAY_DECLARE_SHARED (AssayLines, assay_lines)

/* Whether any function has a place in the source; if not, the error says how to get one. */
gboolean assay_view_check_lines (AssayView *view, GError **error);

AssayLines *assay_lines_new (AssayView *view, GError **error);

static inline const AssaySourceLine *
assay_lines_get (const AssayLines *self, guint index)
{
  return &g_array_index (self->lines, AssaySourceLine, index);
}

/* Of @count lines together, whose indexes are given. NaN where the trial does not tell. */
double assay_lines_measure (const AssayLines *self, const AssayMetric *metric,
                            AssayLineMeasure measure, const guint *indexes, guint count);

/* TAU has a function's timer, its summary and each sampled line as events of their own. */
gboolean assay_lines_is_of_function (const AssayLines *self, guint index,
                                     const AssayFunction *function);

/* The index of the known line of @function, or with NULL of any, that has the most of a metric that
 * adds up; -1 if none has any. */
int assay_lines_find_hottest (const AssayLines *self, const AssayFunction *function,
                              const AssayMetric *metric, AssayLineMeasure measure);

/* Whether the numbers are those of lines that ran, and not only of where functions start. */
static inline gboolean
assay_lines_are_exact (const AssayLines *self)
{
  return self->kind == ASSAY_LINES_OF_STACKS || self->kind == ASSAY_LINES_OF_SAMPLE_NAMES;
}
