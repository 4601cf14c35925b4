#pragma once

#include "assay-scope.h"

/* The part of a formula that an error is about, in bytes. */
typedef struct
{
  gsize start, end;
} AssayFormulaFault;

/* Compiles a formula, or a name as it stands; docs/formulas.md gives the language. Messages say
 * where the fault is. @fault may be NULL. */
AssayProgram *assay_formula_compile (const AssayScope *scope, const char *text,
                                     AssayFormulaFault *fault, GError **error);

/* A preset or one of the user's formulas, even where the trial has a metric of its name. Where the
 * trial lacks inputs, *missing lists them; @missing may be NULL. */
AssayProgram *assay_formula_compile_name (const AssayScope *scope, const AssayName *name,
                                          char **missing, GError **error);

/* The alternative of a preset that the scope can supply, or else the nearest to that. */
const char *assay_preset_choose_formula (const AssayPreset *preset, const AssayScope *scope);
