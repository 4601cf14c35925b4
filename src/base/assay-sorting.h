#pragma once

#include <glib.h>

/* -1, 0 or 1, as a sort wants it of two numbers of any type. */
#define ASSAY_COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

/* Ascending; none may be NaN. */
void assay_sort_numbers (double *numbers, gsize count);

/* By their bytes, so the order is the same in every locale. */
void assay_sort_paths (GPtrArray *paths);
