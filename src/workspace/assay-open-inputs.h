#pragma once

#include "assay-trial.h"

/* Keeps exports off the files that the open trials of this process were read from. */

/* The trial counts as open until it is freed. */
void assay_protect_inputs (AssayTrial *trial);

/* Fails if @path is such a file, under whatever name. */
gboolean assay_check_output (const char *path, GError **error);
