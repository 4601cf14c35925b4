#pragma once

#include "assay-analysis.h"

/* From the files of a command line to the views of an analysis. */

/* What stands among the files for --vs: a name that no file can have. */
#define ASSAY_DIVIDER ""

/* "A [B]" */
const char *assay_describe_operands (const AssayAnalysis *analysis);

/* Prints progress and warnings. */
GPtrArray *assay_open_operands (const AssayAnalysis *analysis, char **files,
                                const AssayValues *values, GError **error);
