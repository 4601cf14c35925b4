#include "assay-program.h"

#include <math.h>

void
assay_program_free (AssayProgram *program)
{
  g_array_unref (program->steps);
  g_free (program->warning);
  g_free (program);
}

static inline double
calculate (AssayOp op, double left, double right)
{
  switch (op)
    {
    case ASSAY_OP_NEGATE:
      return -left;
    case ASSAY_OP_ABS:
      return fabs (left);
    case ASSAY_OP_SQRT:
      return sqrt (left);
    case ASSAY_OP_LOG:
      return log (left);
    case ASSAY_OP_ADD:
      return left + right;
    case ASSAY_OP_SUBTRACT:
      return left - right;
    case ASSAY_OP_MULTIPLY:
      return left * right;
    case ASSAY_OP_DIVIDE:
      return left / right;
    case ASSAY_OP_DIVIDE_OR_ZERO:
      return right != 0 ? left / right : 0;
    case ASSAY_OP_MIN:
      return isnan (left) || left < right ? left : right;
    case ASSAY_OP_MAX:
      return isnan (left) || left > right ? left : right;
    default:
      g_assert_not_reached ();
    }
}

/* An infinity is dropped at once, or 1 / (1 / 0) would come out as 0. */
static inline double
apply (AssayOp op, double left, double right)
{
  double result = calculate (op, left, right);

  return isfinite (result) ? result : NAN;
}

double
assay_op_apply (AssayOp op, double left, double right)
{
  return apply (op, left, right);
}

/* Runs the steps on @count values at once, which come from @inputs where @width is 1, and else from
 * @columns. The top of the stack is kept apart from what is @below it, which has rows of @width.
 * Inlined for one value, this has no inner loops, and the top in a register. */
G_ALWAYS_INLINE static inline void
run (const AssayProgram *program, const double *inputs, const double *const *columns, gsize first,
     gsize count, double *restrict top, double *restrict below, gsize width)
{
  gsize depth = 0;

  for (guint i = 0; i < program->steps->len; i++)
    {
      const AssayProgramStep step = g_array_index (program->steps, AssayProgramStep, i);

      if (step.op <= ASSAY_OP_INPUT && i > 0)
        memcpy (below + width * depth++, top, count * sizeof (double));
      if (step.op == ASSAY_OP_INPUT)
        {
          memcpy (top, width == 1 ? inputs + step.input : columns[step.input] + first,
                  count * sizeof (double));
        }
      else if (step.op == ASSAY_OP_CONSTANT)
        {
          for (gsize j = 0; j < count; j++)
            top[j] = step.constant;
        }
      else if (assay_op_is_binary (step.op))
        {
          g_assert (depth > 0);
          depth--;
          for (gsize j = 0; j < count; j++)
            top[j] = apply (step.op, below[width * depth + j], top[j]);
        }
      else
        {
          for (gsize j = 0; j < count; j++)
            top[j] = apply (step.op, top[j], 0);
        }
    }
}

double
assay_program_run (const AssayProgram *program, const double *inputs)
{
  double below[ASSAY_PROGRAM_MAX_STACK], result = 0;

  run (program, inputs, NULL, 0, 1, &result, below, 1);
  return result;
}

void
assay_program_run_block (const AssayProgram *program, const double *const *columns, gsize first,
                         guint count, double *results)
{
  double below[ASSAY_PROGRAM_MAX_STACK * ASSAY_PROGRAM_BLOCK_SIZE];

  run (program, NULL, columns, first, count, results, below, ASSAY_PROGRAM_BLOCK_SIZE);
}
