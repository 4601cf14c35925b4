#include "assay-dimension.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"

static const AssayDimension unknown = { .scale = 1 };

AssayDimension
assay_dimension_of_constant (double value)
{
  return (AssayDimension){ .scale = value, .is_constant = TRUE };
}

AssayDimension
assay_dimension_of_unit (AssayUnit unit, const char *counter)
{
  AssayCounterKind kind = counter != NULL ? assay_counter_get_kind (counter) : ASSAY_COUNTS_OTHER;

  switch (unit)
    {
    case ASSAY_UNIT_COUNT:
      return (AssayDimension){ .count = 1,
                               .instructions = kind == ASSAY_COUNTS_INSTRUCTIONS,
                               .operations = kind == ASSAY_COUNTS_OPERATIONS,
                               .scale = 1,
                               .is_additive = TRUE };
    case ASSAY_UNIT_BYTES:
      return (AssayDimension){ .count = 1, .bytes = 1, .scale = 1, .is_additive = TRUE };
    case ASSAY_UNIT_MICROSECONDS:
      return (AssayDimension){ .time = 1, .scale = 1, .is_additive = TRUE };
    case ASSAY_UNIT_JOULES:
      return (AssayDimension){ .energy = 1, .scale = 1, .is_additive = TRUE };
    case ASSAY_UNIT_WATTS:
      return (AssayDimension){ .energy = 1, .time = -1, .scale = 1e6 };
    case ASSAY_UNIT_HERTZ:
      return (AssayDimension){ .count = 1, .time = -1, .scale = 1e6 };
    case ASSAY_UNIT_MIPS:
      return (AssayDimension){ .count = 1, .instructions = 1, .time = -1, .scale = 1 };
    case ASSAY_UNIT_PERCENT:
      return (AssayDimension){ .scale = 100, .is_percent = TRUE };
    default:
      return unknown;
    }
}

static AssayDimension
multiply (const AssayDimension *left, const AssayDimension *right, double power)
{
  return (AssayDimension){
    .time = left->time + power * right->time,
    .energy = left->energy + power * right->energy,
    .count = left->count + power * right->count,
    .instructions = left->instructions + power * right->instructions,
    .operations = left->operations + power * right->operations,
    .bytes = left->bytes + power * right->bytes,
    .scale = left->scale * pow (right->scale, power),
    .is_additive = (left->is_additive && right->is_constant)
                   || (left->is_constant && right->is_additive && power == 1),
  };
}

static gboolean
has_exponents (const AssayDimension *dimension, double time, double energy, double count)
{
  return dimension->time == time && dimension->energy == energy && dimension->count == count;
}

gboolean
assay_dimensions_clash (AssayOp op, const AssayDimension *left, const AssayDimension *right)
{
  gboolean needs_likes =
      op == ASSAY_OP_ADD || op == ASSAY_OP_SUBTRACT || op == ASSAY_OP_MIN || op == ASSAY_OP_MAX;

  return needs_likes && !left->is_constant && !right->is_constant
         && !has_exponents (left, right->time, right->energy, right->count);
}

/* A bare number takes the unit of what it is added to. */
static AssayDimension
join (AssayOp op, const AssayDimension *left, const AssayDimension *right)
{
  AssayDimension result = left->is_constant ? *right : *left;

  if (assay_dimensions_clash (op, left, right))
    return unknown;
  result.is_additive =
      left->is_additive && right->is_additive && (op == ASSAY_OP_ADD || op == ASSAY_OP_SUBTRACT);
  if (!left->is_constant && !right->is_constant)
    {
      result.is_percent &= right->is_percent;
      if (left->instructions != right->instructions || left->operations != right->operations)
        result.instructions = result.operations = 0;
      if (left->bytes != right->bytes)
        result.bytes = 0;
    }
  return result;
}

AssayDimension
assay_dimension_combine (AssayOp op, const AssayDimension *left, const AssayDimension *right)
{
  AssayDimension result = *left;

  if (left->is_constant && (right == NULL || right->is_constant))
    return assay_dimension_of_constant (
        assay_op_apply (op, left->scale, right != NULL ? right->scale : 0));
  if (right == NULL)
    {
      result.is_additive &= op == ASSAY_OP_NEGATE;
      if (op == ASSAY_OP_SQRT)
        return multiply (&unknown, left, 0.5);
      return op == ASSAY_OP_LOG ? unknown : result;
    }
  if (op == ASSAY_OP_MULTIPLY || op == ASSAY_OP_DIVIDE || op == ASSAY_OP_DIVIDE_OR_ZERO)
    return multiply (left, right, op == ASSAY_OP_MULTIPLY ? 1 : -1);
  return join (op, left, right);
}

static gboolean
has_scale (const AssayDimension *dimension, double scale)
{
  return fabs (fabs (dimension->scale) / scale - 1) < 1e-9;
}

AssayUnit
assay_dimension_get_unit (const AssayDimension *dimension)
{
  /* TIME / 2 is a time in the same unit, but whoever writes TIME / 1000 means another. */
  gboolean keeps_unit = fabs (log10 (fabs (dimension->scale))) < 2.99;

  if (dimension->is_percent)
    return ASSAY_UNIT_PERCENT;
  /* For each call or instruction, a time is still a time. */
  if (has_exponents (dimension, 1, 0, 0) || has_exponents (dimension, 1, 0, -1))
    {
      if (keeps_unit)
        return ASSAY_UNIT_MICROSECONDS;
      return has_scale (dimension, 1e-6) ? ASSAY_UNIT_SECONDS : ASSAY_UNIT_PLAIN;
    }
  if (has_exponents (dimension, -1, 1, 0) && has_scale (dimension, 1e6))
    return ASSAY_UNIT_WATTS;
  if (!keeps_unit)
    return ASSAY_UNIT_PLAIN;
  if (has_exponents (dimension, 0, 1, 0) || has_exponents (dimension, 0, 1, -1))
    return ASSAY_UNIT_JOULES;
  if (has_exponents (dimension, -1, 0, 1) && dimension->instructions + dimension->operations == 1
      && dimension->instructions * dimension->operations == 0)
    return dimension->instructions == 1 ? ASSAY_UNIT_MIPS : ASSAY_UNIT_MFLOPS;
  if (!has_exponents (dimension, 0, 0, 1))
    return ASSAY_UNIT_PLAIN;
  return dimension->bytes == 1 && has_scale (dimension, 1) ? ASSAY_UNIT_BYTES : ASSAY_UNIT_COUNT;
}

const char *
assay_dimension_describe (const AssayDimension *dimension)
{
  if (has_exponents (dimension, 1, 0, 0))
    return _ ("a time");
  if (has_exponents (dimension, 0, 1, 0))
    return _ ("an energy");
  if (has_exponents (dimension, 0, 0, 1))
    return _ ("a count");
  return dimension->time < 0 ? _ ("a rate") : _ ("a ratio");
}
