#pragma once

#include "assay-trial.h"

/* What is said of a folder that has a file for each rank. Both say nothing if all is well. */

/* @names are those of the files that are left out. */
void assay_warn_of_other_runs (AssayTrial *trial, const GPtrArray *names);

/* @ranks are the gint32 that have a file, in order. @n_ranks is 0 where it is not known. */
void assay_warn_of_missing_ranks (AssayTrial *trial, const GArray *ranks, guint n_ranks);
