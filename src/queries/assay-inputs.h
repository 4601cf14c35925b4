#pragma once

#include "assay-analysis.h"
#include "assay-load.h"

/* From the places that a user names to the views that an analysis takes. Each @warnings frees its
 * texts. */

/* The user's formulas, with the power model that @values name or else the user's own. */
AssayDefinitions *assay_load_definitions (const AssayValues *values, GPtrArray *warnings,
                                          GError **error);

/* To load no more than @analysis needs. */
AssayLoadOptions assay_choose_what_to_load (const AssayAnalysis *analysis,
                                            const AssayValues *values);

/* As assay_open(). A speed above 0 takes the place of a stored one. */
AssayView *assay_open_run (const char *location, const AssayLoadOptions *options,
                           AssayDefinitions *definitions, double hertz, GPtrArray *warnings,
                           GError **error);

/* The first of @runs, with the others as its repeats, which are seen as it is. */
AssayView *assay_views_join_repeats (AssayView *const *runs, guint n_runs, GPtrArray *warnings);

/* With the threads and the ends of time that @values give; the rest stays. It is not cut yet. */
AssayView *assay_view_narrow (AssayView *self, const AssayValues *values, GError **error);
/* Fails where the selected time holds nothing of the trace. */
gboolean assay_view_check_range (AssayView *self, GError **error);

/* With one more formula, or name of one, among its derived series. */
AssayView *assay_view_with_series (AssayView *self, const char *formula);
/* With a formula of the view's own. Its name joins the derived series, which for a profile only
 * tells it from the user's saved ones. */
AssayView *assay_view_with_formula (AssayView *self, const char *name, const char *formula);

/* The views under names that tell them apart. A and B get each other's own formulas, and the runs
 * of a set get those of the first, unless they have one of that name. */
GPtrArray *assay_views_line_up (AssayView *const *views, guint n_views, gboolean is_set);

/* Takes @edited. */
void assay_view_replace (AssayView **view, AssayView *edited);
