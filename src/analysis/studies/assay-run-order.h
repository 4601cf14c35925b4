#pragma once

#include "assay-run-figures.h"

/* Sorts @runs (AssayRunFigures) by "name", "date", "added" or a key of their metadata. With NULL
 * that is the date if all have one, and else the name. Returns the order in words, such as "by
 * date"; or NULL, where a run lacks what it is to be sorted by. */
char *assay_order_runs (GPtrArray *runs, const char *order, GError **error);

/* When it ran, by its metadata; or NULL. */
GDateTime *assay_run_figures_get_date (const AssayRunFigures *run);

/* The keys of the metadata that tell some of the runs from others, without those that any two runs
 * differ in, such as process ids. The texts are the runs'. */
GPtrArray *assay_list_differing_keys (AssayRunFigures *const *runs, guint n_runs);
