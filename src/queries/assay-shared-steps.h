#pragma once

#include <glib/gi18n-lib.h>

#include "assay-imbalance.h"
#include "assay-result.h"
#include "assay-run-figures.h"
#include "assay-shared-parameters.h"

/* The steps that several analyses take. This is the header that each of them includes. */

/* For AssayAnalysis.applies. */
gboolean assay_view_check_profile (AssayView *view, GError **error);
gboolean assay_view_check_timeline (AssayView *view, GError **error);

/* By the scaling parameters, or else as the first trial's experiment is kept in the library. */
gboolean assay_result_is_weak (AssayResult *result);
/* Keeps the lines of @text apart. */
void assay_result_summarise_lines (AssayResult *result, const char *text);

/* The index of A's event that the event parameter names; or -1, with an error. */
int assay_result_find_event (AssayResult *result, GError **error);

/* By the clustering parameters. @metric divides into computation and MPI; NULL is time. */
AssayClusters *assay_result_find_clusters (AssayResult *result, const char *metric, GError **error);
/* An AssayAnalysis.run that keeps those of the metric parameter. */
gboolean assay_result_keep_clusters (AssayResult *result, GError **error);
void assay_result_summarise_clusters (AssayResult *result, const AssayClusters *clusters);
/* Each thread's computation and MPI time, in the kept clusters if there are any. */
AssayChart *assay_result_draw_balance (AssayResult *result, GError **error);

/* AssayRunFigures for each of the views, under names that tell them apart. */
GPtrArray *assay_result_gather_figures (AssayResult *result, const AssayQuestion *question,
                                        GError **error);

/* By the phases parameter. */
AssayIterations *assay_result_find_iterations (AssayResult *result, GError **error);

/* By the rules parameter: the files that it names, or else the built-in and saved rules. */
AssayRuleSet *assay_result_load_rules (AssayResult *result, GError **error);

/* Of what the traces cannot show of their waits. */
gboolean assay_result_warn_of_waits (AssayResult *result, GError **error);

/* What gives the processor speed, for a message that asks for it. */
const char *assay_result_name_speed (AssayResult *result);
void assay_result_warn_of_missing_mips (AssayResult *result);
/* One trace or two, by the strip parameters. */
AssayChart *assay_result_draw_strips (AssayResult *result, GError **error);
