#pragma once

#include "assay-lines.h"
#include "assay-table.h"

/* A line of A and the same line of B, as indexes; -1 where a side lacks it. */
typedef struct
{
  int lines[2];
  double weight;
} AssayLinePair;

/* The known lines of one trial or two, most time first. Without B, all that is of it is NULL. */
typedef struct
{
  AssayLines *sides[2];
  /* What is shown, and what ranks the lines: the same, or for a ratio the time. */
  AssayMetric *metrics[2], *weights[2];
  GArray *rows; /* AssayLinePair */
} AssayLineRanking;

ASSAY_DECLARE_SHARED (AssayLineRanking, assay_line_ranking)

/* @b and @metric may be NULL. With @event, the name of a function, it has only that one's lines. */
AssayLineRanking *assay_line_ranking_new (AssayView *a, AssayView *b, const char *metric,
                                          const char *event, GError **error);

/* The first @limit rows, or with 0 all, keyed by their place. For one trial: file, line, event,
 * exclusive, inclusive and percent, or for a ratio time_percent. For two: file, line_a, line_b,
 * event, a, b and delta. */
AssayTable *assay_line_ranking_to_table (const AssayLineRanking *self, guint limit);

/* What stands beside the text of a file, keyed by the line's number: the exclusive and inclusive
 * values, then the exclusive ones of up to @n_others other stored metrics. 0 is left empty, and so
 * is an inclusive value that says nothing more. */
AssayTable *assay_line_ranking_annotate (const AssayLineRanking *self, guint side, const char *file,
                                         guint n_others);
