#pragma once

#include <glib.h>

/* Ascending; none may be NaN. */
void assay_sort_numbers (double *numbers, gsize count);

/* By their bytes, so the order is the same in every locale. */
void assay_sort_paths (GPtrArray *paths);
