#pragma once

#include "assay-formula.h"

/* Formulas over a trace's series. TIME is the length of a sample. */

/* The names that formulas can use with @inputs, which are the view's series. */
AssayScope *assay_series_scope_new (AssayView *view, const GPtrArray *inputs);

/* The series for a name or a formula. It is kept with the trial, so that its levels are built once.
 * @warning gets the formula's, and may be NULL. */
AssaySeries *assay_series_derive (AssayView *view, const GPtrArray *inputs, const char *text,
                                  char **warning, GError **error);
