#pragma once

#include "assay-view.h"

/* The formulas that a script has derived. A view lists their names as its derived series, which for
 * a profile only tells them from the user's saved ones. */

AssayView *assay_view_with_formula (AssayView *self, const char *name, const char *formula);

/* With those of @other too, where it has derived none of that name. */
AssayView *assay_view_with_formulas_of (AssayView *self, AssayView *other);

/* That, under a name that tells it from @other: one side of a comparison. */
AssayView *assay_view_face (AssayView *self, AssayView *other);
