#pragma once

#include "assay-report.h"

/* Ends a report with what it takes to check it: the formulas behind its figures, and its inputs. */
void assay_report_add_sources (AssayReport *report, const AssayReportRequest *request,
                               const AssayDiagnosis *diagnosis);
