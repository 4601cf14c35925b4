#pragma once

#include "assay-units.h"

/* A formula, compiled: steps in postfix order over a list of inputs. */

#define ASSAY_PROGRAM_MAX_INPUTS 32
#define ASSAY_PROGRAM_MAX_STACK 256

typedef enum
{
  ASSAY_OP_CONSTANT,
  ASSAY_OP_INPUT,

  ASSAY_OP_NEGATE,
  ASSAY_OP_ABS,
  ASSAY_OP_SQRT,
  ASSAY_OP_LOG,

  ASSAY_OP_ADD,
  ASSAY_OP_SUBTRACT,
  ASSAY_OP_MULTIPLY,
  ASSAY_OP_DIVIDE,
  /* As the power model divides: x / 0 is 0. */
  ASSAY_OP_DIVIDE_OR_ZERO,
  ASSAY_OP_MIN,
  ASSAY_OP_MAX,
} AssayOp;

typedef struct
{
  AssayOp op;
  /* A position among the program's inputs. */
  guint input;
  double constant;
} AssayProgramStep;

typedef struct
{
  GArray *steps;
  /* Their numbers in the scope that the formula was compiled in. */
  guint inputs[ASSAY_PROGRAM_MAX_INPUTS];
  guint n_inputs;

  AssayUnit unit;
  /* Whether its values add up, as times and counts do and ratios do not. */
  gboolean is_additive;
  /* The power model is taken over the threads that call an event. */
  gboolean uses_power_model;
  /* About units that do not go together; NULL if all do. */
  char *warning;
} AssayProgram;

void assay_program_free (AssayProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayProgram, assay_program_free)

static inline gboolean
assay_op_is_binary (AssayOp op)
{
  return op >= ASSAY_OP_ADD;
}

/* Both give NaN where there is no value. A unary operation ignores @right. */
double assay_op_apply (AssayOp op, double left, double right);
double assay_program_run (const AssayProgram *program, const double *inputs);

/* The same for @count neighbours in the inputs' @columns, which spreads the cost of each step. */
#define ASSAY_PROGRAM_BLOCK_SIZE 64
void assay_program_run_block (const AssayProgram *program, const double *const *columns,
                              gsize first, guint count, double *results);
