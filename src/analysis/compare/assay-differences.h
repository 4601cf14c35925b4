#pragma once

#include "assay-interval.h"
#include "assay-table.h"
#include "assay-view.h"

/* What every table of differences has in common. */

/* a, b, delta, ratio; with @has_interval low, high, within_noise; and only_in. */
void assay_differences_add_columns (AssayTable *table, AssayUnit unit, AssayColumnFlags flags,
                                    gboolean is_ranked, gboolean has_interval);
void assay_differences_put (AssayTable *table, const AssayDifference *difference, gboolean is_in_a,
                            gboolean is_in_b);

/* Just low, high and within_noise. */
void assay_differences_add_interval (AssayTable *table, AssayUnit unit, AssayColumnFlags flags);
void assay_differences_put_interval (AssayTable *table, const AssayDifference *difference);
