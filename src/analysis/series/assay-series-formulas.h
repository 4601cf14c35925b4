#pragma once

#include "assay-formula.h"

/* Formulas over a trace's series. TIME is the length of a sample. */

/* The names that formulas can use with the view's profile, or else with its series. */
AssayScope *assay_view_make_scope (AssayView *view);

/* The series for a name or a formula. The trial has to have series. It is kept with the trial, so
 * that its levels are built once.
 * @warning gets the formula's, and may be NULL. */
AssaySeries *assay_series_derive (AssayView *view, const char *text, char **warning,
                                  GError **error);
