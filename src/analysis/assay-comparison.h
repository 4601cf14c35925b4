#pragma once

#include "assay-event-pairs.h"
#include "assay-ranking.h"

/* Two profiles, ranked by one query. */
typedef struct
{
  AssayRanking *a, *b;
  AssayEventPairs pairs;
} AssayComparison;

/* Without a metric in the query: each profile's time, else the first metric that both have. */
AssayComparison *assay_comparison_new (AssayView *a, AssayView *b, const AssayQuery *query,
                                       GError **error);
void assay_comparison_free (AssayComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayComparison, assay_comparison_free)

/* Largest absolute difference first: event, a, b, delta, ratio, only_in. */
AssayTable *assay_comparison_to_table (const AssayComparison *comparison);

/* From a key of that table to the event's index in each profile, -1 where it has none, and back. */
void assay_comparison_split_key (const AssayComparison *comparison, gsize key, int *in_a,
                                 int *in_b);
gsize assay_comparison_key_of_b (const AssayComparison *comparison, guint in_b);

/* Two profiles compare, and so do two counter traces. */
gboolean assay_trials_compare (AssayTrial *a, AssayTrial *b, GError **error);

/* The columns and cells that every table of differences ends with. */
void assay_differences_add_columns (AssayTable *table, AssayUnit unit, AssayColumnFlags flags,
                                    gboolean is_ranked);
void assay_differences_put (AssayTable *table, double a, double b, gboolean is_in_a,
                            gboolean is_in_b);
char *assay_differences_make_title (AssayView *a, AssayView *b);
