#pragma once

#include <glib.h>

/* c0 + c1 · x^i · log₂(x)^j, with i a fraction. For a constant, c1 is 0. The search for the best
 * one is that of Extra-P's default modeller. */
typedef struct
{
  double constant, coefficient;
  guint numerator, denominator, logarithms;
} AssayNormalForm;

/* Takes at least three points, whose @x differ and are above 0. */
AssayNormalForm assay_normal_form_search (const double *x, const double *y, guint n_points);
double assay_normal_form_evaluate (const AssayNormalForm *form, double x);

/* Whether the search has no steeper term. */
gboolean assay_normal_form_is_steepest (const AssayNormalForm *form);
