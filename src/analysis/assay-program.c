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
apply (AssayOp op, double left, double right)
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
double
assay_op_apply (AssayOp op, double left, double right)
{
  double result = apply (op, left, right);

  return isfinite (result) ? result : NAN;
}

double
assay_program_run (const AssayProgram *program, const double *inputs)
{
  /* The top of the stack is kept apart. */
  double below[ASSAY_PROGRAM_MAX_STACK], top = 0;
  guint depth = 0;

  for (guint i = 0; i < program->steps->len; i++)
    {
      const AssayStep *step = &g_array_index (program->steps, AssayStep, i);

      if (step->op <= ASSAY_OP_INPUT)
        {
          below[depth++] = top;
          top = step->op == ASSAY_OP_INPUT ? inputs[step->input] : step->constant;
        }
      else if (assay_op_is_binary (step->op))
        {
          g_assert (depth > 0);
          top = assay_op_apply (step->op, below[--depth], top);
        }
      else
        {
          top = assay_op_apply (step->op, top, 0);
        }
    }
  return top;
}

void
assay_program_run_block (const AssayProgram *program, const double *const *columns, gsize first,
                         guint count, double *results)
{
  double stack[ASSAY_PROGRAM_MAX_STACK][ASSAY_PROGRAM_BLOCK_SIZE];
  guint depth = 0;

  for (guint i = 0; i < program->steps->len; i++)
    {
      const AssayStep step = g_array_index (program->steps, AssayStep, i);
      guint n_operands = (step.op > ASSAY_OP_INPUT) + assay_op_is_binary (step.op);
      double *left, *right;

      g_assert (depth >= n_operands);
      left = stack[depth - n_operands];
      right = n_operands == 2 ? stack[depth - 1] : left;
      depth += 1 - n_operands;
      if (step.op == ASSAY_OP_INPUT)
        memcpy (left, columns[step.input] + first, count * sizeof (double));
      else if (step.op == ASSAY_OP_CONSTANT)
        for (guint j = 0; j < count; j++)
          left[j] = step.constant;
      else
        for (guint j = 0; j < count; j++)
          left[j] = assay_op_apply (step.op, left[j], right[j]);
    }
  memcpy (results, stack[0], count * sizeof (double));
}
