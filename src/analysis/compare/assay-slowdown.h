#pragma once

#include "assay-query.h"

#define ASSAY_SLOWDOWN_MISUSE (g_quark_from_static_string ("assay-slowdown-misuse"))

/* How many percent more B takes than A, in what @query chooses; where that chooses nothing, in run
 * time. @has_statistic says whether its statistic was chosen. Fails where a side is damaged, and
 * with ASSAY_SLOWDOWN_MISUSE where the query asks for what cannot be judged. *quantity gets
 * what was measured, or NULL for the run time. docs/explaining.md gives the rules. */
gboolean assay_measure_slowdown (AssayView *a, AssayView *b, const AssayQuery *query,
                                 gboolean has_statistic, double *percent, char **quantity,
                                 GError **error);
