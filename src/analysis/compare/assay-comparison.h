#pragma once

#include "assay-differences.h"
#include "assay-ranking.h"
#include "assay-runs.h"

/* Two profiles, each perhaps run several times, ranked by one query. */
typedef struct
{
  AssayView *sides[2];
  /* Each side's first run, with the ranked value replaced by its mean over the runs. */
  AssayRanking *a, *b;
  /* Those of all runs, A's first. */
  GPtrArray *rankings;

  /*< private >*/
  AssayRuns *runs;
  GArray *changes;
} AssayComparison;

/* Without a metric in the query: each profile's time, else a metric that all have. */
AssayComparison *assay_comparison_new (AssayView *a, AssayView *b, const AssayQuery *query,
                                       GError **error);
void assay_comparison_free (AssayComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayComparison, assay_comparison_free)

/* Largest absolute difference first: event, then the columns of assay-differences.h. */
AssayTable *assay_comparison_to_table (const AssayComparison *comparison);

/* From a key of that table to the event's index in each side's first run, -1 where it has none,
 * and back. An event of A is its own key. */
void assay_comparison_split_key (const AssayComparison *comparison, gsize key, int *in_a,
                                 int *in_b);
gsize assay_comparison_key_of_b (const AssayComparison *comparison, guint in_b);

/* By the event of one side's first run, whether its difference is within the sampling error. NULL
 * unless the sides are two sampled runs. */
guint8 *assay_comparison_flag_noise (const AssayComparison *comparison, guint side);
