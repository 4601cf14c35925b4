#pragma once

#include <glib.h>

/* Stretches of time, of which it tells how much lies in each pixel at a cost that does not grow
 * with their number. */
typedef GArray AssayCoverage;

AssayCoverage *assay_coverage_new (void);
/* In order of time. What overlaps the stretch before is left out. */
void assay_coverage_add (AssayCoverage *coverage, double from, double to);

/* The share that is covered of each of a row of equal stretches of time. */
void assay_coverage_measure (const AssayCoverage *coverage, double from, double to, guint n_columns,
                             float *shares);
