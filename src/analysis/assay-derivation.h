#pragma once

#include "assay-formula.h"
#include "assay-table.h"

/* What someone who writes a formula needs to see. Each works on the view's profile, or else on its
 * series. */

/* What a formula can use: name, description. */
AssayTable *assay_list_formula_inputs (AssayView *view);

/* The user's formulas, then the presets: name, formula, description, origin (user or preset), and
 * problem, which says why the trial cannot supply it. */
AssayTable *assay_list_formulas (AssayView *view);

/* Whether the user can give a formula this name. */
gboolean assay_check_formula_name (AssayView *view, const char *name, GError **error);

/* Compiles the text as the formula of that name, which may be empty. */
AssayProgram *assay_check_formula (AssayView *view, const char *name, const char *text,
                                   AssayFormulaFault *fault, GError **error);

/* Its values on the events that take the most time, or its figures over the trace. */
AssayTable *assay_preview_formula (AssayView *view, const char *text, GError **error);

/* The user's other formulas that name @old_name, with @new_name in its place. */
AssayDefinitions *assay_rename_in_formulas (AssayView *view, const char *old_name,
                                            const char *new_name);
