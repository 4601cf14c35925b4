#pragma once

#include "assay-analysis.h"

/* Prints an analysis's table or saves its chart, as @output says; with 0 it only runs it.
 * @arguments starts with the last word of the command. */
gboolean assay_run_analysis_command (const AssayAnalysis *analysis, AssayOutputs output,
                                     GOptionContext *context, char **arguments, GError **error);

/* Whether the command has to be given -o. */
gboolean assay_command_needs_output (const AssayAnalysis *analysis, AssayOutputs output);
