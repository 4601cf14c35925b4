#pragma once

#include "assay-report.h"
#include "assay-result.h"

/* Whether the runs of this analysis have a report of their own. */
gboolean assay_analysis_has_study_report (const AssayAnalysis *analysis);

/* The report of a scaling study, a trend or a table of trials, by the analysis, views and values of
 * @question. That has not run, and gets the warnings. */
AssayReport *assay_report_compose_study (AssayResult *question, GError **error);
