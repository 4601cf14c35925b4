#pragma once

#include "assay-report.h"

/* Chooses the figures, findings, charts and tables that tell of a run, or of how two differ. */
AssayReport *assay_report_compose (const AssayReportRequest *request, GError **error);
