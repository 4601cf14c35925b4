#pragma once

#include "assay-report.h"

/* Ends a report with what it takes to check it: the formulas behind its figures, and its inputs. */
void assay_report_add_sources (AssayReport *report, const AssayReportRequest *request,
                               const AssayDiagnosis *diagnosis);
/* The same for a study of these runs. @formulas has names and their formulas in turn, marked with
 * N_(), then NULL. */
void assay_report_add_study_sources (AssayReport *report, const GPtrArray *views,
                                     const char *const *formulas);
