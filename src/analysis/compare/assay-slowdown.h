#pragma once

#include "assay-ranking.h"

#define ASSAY_SLOWDOWN_MISUSE (g_quark_from_static_string ("assay-slowdown-misuse"))

/* How many percent more B takes than A, in what @query chooses; where that chooses nothing, in run
 * time. @has_statistic says whether its statistic was chosen. Fails where a side is damaged, and
 * with ASSAY_SLOWDOWN_MISUSE where the query asks for what cannot be judged. *quantity gets
 * what was measured, or NULL for the run time. docs/explaining.md gives the rules. */
gboolean assay_measure_slowdown (AssayView *a, AssayView *b, const AssayQuery *query,
                                 gboolean has_statistic, double *percent, char **quantity,
                                 GError **error);

/* The steps of that which measure a single run. Studies use them too. */

gboolean assay_query_chooses_events (const AssayQuery *query);
/* What to rank, so that the events add up to what @query chooses. It borrows the texts. */
AssayQuery assay_query_for_sum (const AssayQuery *query, gboolean is_sampled);
/* The value that is judged. Unless it is the run time, @ranking is left with just the events that
 * were added up. */
gboolean assay_ranking_measure_sum (AssayRanking *ranking, const AssayQuery *query,
                                    gboolean has_statistic, double *value, gboolean *is_run_time,
                                    GError **error);
gboolean assay_measure_trace (AssayView *view, const AssayQuery *query, gboolean has_statistic,
                              double *value, GError **error);
