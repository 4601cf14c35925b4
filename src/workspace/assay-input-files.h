#pragma once

#include "assay-trial.h"

/* The paths of the files that a trial was read from, as far as they are there now, sorted. For a
 * run in a folder that takes in the files that were added since. */
GPtrArray *assay_trial_list_inputs (AssayTrial *trial);

/* A digest of the size and both ends of each file of a trace; NULL if the anchor is gone. It leaves
 * times out, since users touch their files to keep them on scratch space. Stored, so it can never
 * change. */
char *assay_trace_stamp (const char *anchor);

/* Keeps exports off the files that the trial was read from, until it is freed. */
void assay_protect_inputs (AssayTrial *trial);

/* Fails if @path is such a file, under whatever name. */
gboolean assay_check_output (const char *path, GError **error);
