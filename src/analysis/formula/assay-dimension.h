#pragma once

#include "assay-program.h"

/* What a part of a formula measures. */
typedef struct
{
  /* Exponents. Instructions and floating-point operations are among the counts as well. */
  double time, energy, count, instructions, operations, bytes;
  /* The product of the numbers that it was multiplied by; of a constant, its value. */
  double scale;
  gboolean is_constant;
  gboolean is_additive;
  gboolean is_percent;
} AssayDimension;

AssayDimension assay_dimension_of_constant (double value);
/* @counter says what is counted, and may be NULL. */
AssayDimension assay_dimension_of_unit (AssayUnit unit, const char *counter);

/* @right is NULL for a unary operation. */
AssayDimension assay_dimension_combine (AssayOp op, const AssayDimension *left,
                                        const AssayDimension *right);

/* Whether the operation adds or compares things of different kinds, such as a time and a count. */
gboolean assay_dimensions_clash (AssayOp op, const AssayDimension *left,
                                 const AssayDimension *right);

AssayUnit assay_dimension_get_unit (const AssayDimension *dimension);
/* "a time" */
const char *assay_dimension_describe (const AssayDimension *dimension);
