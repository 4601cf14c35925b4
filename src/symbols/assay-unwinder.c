#include "assay-unwinder.h"

#include <dwarf.h>
#include <stdlib.h>

#include "assay-cursor.h"

/* In one expression. Those of PLT stubs, the longest in common use, have nine. */
#define MAX_OPERATIONS 16
#define WORD sizeof (guint64)

/* How the caller's value of a register is found. The CFA is the caller's stack pointer. */
typedef struct
{
  enum
  {
    SAVED_NEAR_CFA,
    SAVED_AT_EXPRESSION,
    VALUE_OF_EXPRESSION,
    REGISTER_PLUS_OFFSET,
  } kind;
  guint target, source;
  guint64 offset;
  /* Among the rule's operations. */
  guint first, count;
} Recipe;

struct _AssayUnwindRule
{
  Recipe cfa;
  guint return_register, n_recipes;
  gboolean is_root, is_signal_frame;
  /* The operations follow these. */
  Recipe recipes[];
};

typedef struct
{
  Recipe recipes[ASSAY_MAX_REGISTERS];
  Dwarf_Op operations[(ASSAY_MAX_REGISTERS + 1) * MAX_OPERATIONS];
  guint n_operations;
} Draft;

static gboolean
keep_expression (Draft *draft, Recipe *recipe, const Dwarf_Op *operations, gsize count)
{
  if (count == 0 || count > MAX_OPERATIONS)
    return FALSE;
  recipe->first = draft->n_operations;
  recipe->count = count;
  memcpy (draft->operations + draft->n_operations, operations, count * sizeof (Dwarf_Op));
  draft->n_operations += count;
  return TRUE;
}

static gboolean
describe_cfa (Draft *draft, Dwarf_Frame *frame, Recipe *recipe)
{
  Dwarf_Op *operations;
  size_t count;

  if (dwarf_frame_cfa (frame, &operations, &count) != 0)
    return FALSE;
  if (count == 1 && operations->atom == DW_OP_bregx)
    {
      *recipe = (Recipe){ REGISTER_PLUS_OFFSET, .source = operations->number, operations->number2 };
      return operations->number < ASSAY_MAX_REGISTERS;
    }
  recipe->kind = VALUE_OF_EXPRESSION;
  return keep_expression (draft, recipe, operations, count);
}

static gboolean
describe_register (Draft *draft, Recipe *recipe, const Dwarf_Op *operations, gsize count)
{
  gboolean is_value = operations[count - 1].atom == DW_OP_stack_value;

  if (operations->atom == DW_OP_call_frame_cfa
      && (count == 1 || (count == 2 && operations[1].atom == DW_OP_plus_uconst)))
    {
      recipe->kind = SAVED_NEAR_CFA;
      recipe->offset = count == 2 ? operations[1].number : 0;
      return TRUE;
    }
  if (count == 1 && operations->atom == DW_OP_regx)
    {
      recipe->kind = REGISTER_PLUS_OFFSET;
      recipe->source = operations->number;
      return operations->number < ASSAY_MAX_REGISTERS;
    }
  recipe->kind = is_value ? VALUE_OF_EXPRESSION : SAVED_AT_EXPRESSION;
  return keep_expression (draft, recipe, operations, count - is_value);
}

static AssayUnwindRule *
make_rule (Dwarf_Frame *frame, const AssayArchitecture *architecture)
{
  AssayUnwindRule head = { 0 }, *rule;
  Draft draft;
  bool is_signal_frame;

  draft.n_operations = 0;
  head.return_register = dwarf_frame_info (frame, NULL, NULL, &is_signal_frame);
  head.is_signal_frame = is_signal_frame;
  if (head.return_register >= architecture->n_registers || !describe_cfa (&draft, frame, &head.cfa))
    return NULL;
  for (guint i = 0; i < architecture->n_registers; i++)
    {
      Recipe *recipe = &draft.recipes[head.n_recipes];
      Dwarf_Op room[3], *operations;
      size_t count;

      if (dwarf_frame_register (frame, (int) i, room, &operations, &count) != 0)
        return NULL;
      /* No operations mean "unchanged" with NULL, and else "undefined". */
      head.is_root |= i == head.return_register && count == 0 && operations != NULL;
      if (count == 0
          || (i == architecture->stack_pointer && count == 2
              && operations[1].atom == DW_OP_stack_value))
        continue;
      *recipe = (Recipe){ .target = i };
      if (!describe_register (&draft, recipe, operations, count))
        return NULL;
      head.n_recipes++;
    }

  rule = g_malloc (sizeof head + head.n_recipes * sizeof (Recipe)
                   + draft.n_operations * sizeof (Dwarf_Op));
  *rule = head;
  memcpy (mempcpy (rule->recipes, draft.recipes, head.n_recipes * sizeof (Recipe)),
          draft.operations, draft.n_operations * sizeof (Dwarf_Op));
  return rule;
}

AssayUnwindRule *
assay_unwind_rule_new (Dwarf_CFI *table, guint64 address, const AssayArchitecture *architecture)
{
  Dwarf_Frame *frame;
  AssayUnwindRule *rule;

  if (table == NULL || dwarf_cfi_addrframe (table, address, &frame) != 0)
    return NULL;
  rule = make_rule (frame, architecture);
  free (frame);
  return rule;
}

gboolean
assay_unwind_rule_is_root (const AssayUnwindRule *rule)
{
  return rule->is_root;
}

gboolean
assay_unwinder_start (AssayUnwinder *self, const AssayArchitecture *architecture, guint64 mask,
                      const guint8 *values, const guint8 *copy, gsize copy_size)
{
  *self = (AssayUnwinder){ architecture, .copy = copy, .copy_size = copy_size };
  for (guint i = 0; i < architecture->n_sampled; i++)
    if (mask >> i & 1)
      {
        if (architecture->sampled[i] >= 0)
          self->registers[architecture->sampled[i]] = assay_load_u64 (values);
        values += WORD;
      }
  self->copy_address = self->registers[architecture->stack_pointer];
  self->address = self->registers[architecture->program_counter];
  return self->copy_address != 0;
}

/* Leaves @value alone for an address outside the copy. */
static gboolean
read_word (const AssayUnwinder *self, guint64 address, guint64 *value)
{
  guint64 offset = address - self->copy_address;

  if (offset >= self->copy_size || self->copy_size - offset < WORD)
    return FALSE;
  *value = assay_load_u64 (self->copy + offset);
  return TRUE;
}

static gboolean
combine (guint8 atom, guint64 *left, guint64 right)
{
  switch (atom)
    {
    case DW_OP_plus:
      *left += right;
      return TRUE;
    case DW_OP_minus:
      *left -= right;
      return TRUE;
    case DW_OP_mul:
      *left *= right;
      return TRUE;
    case DW_OP_and:
      *left &= right;
      return TRUE;
    case DW_OP_ge:
      *left = (gint64) *left >= (gint64) right;
      return TRUE;
    case DW_OP_shl:
      *left = right < 64 ? *left << right : 0;
      return TRUE;
    default:
      return FALSE;
    }
}

/* Knows what PLT stubs, signal frames and realigned stacks use. */
static gboolean
evaluate (const AssayUnwinder *self, const Dwarf_Op *operations, guint count, guint64 cfa,
          guint64 *result)
{
  guint64 stack[MAX_OPERATIONS];
  guint depth = 0;

  for (const Dwarf_Op *op = operations; op < operations + count; op++)
    if (op->atom == DW_OP_call_frame_cfa)
      stack[depth++] = cfa;
    else if (op->atom >= DW_OP_lit0 && op->atom <= DW_OP_lit31)
      stack[depth++] = op->atom - DW_OP_lit0;
    else if (op->atom >= DW_OP_const1u && op->atom <= DW_OP_consts)
      stack[depth++] = op->number;
    else if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31)
      stack[depth++] = self->registers[op->atom - DW_OP_breg0] + op->number;
    else if (depth > 0 && op->atom == DW_OP_plus_uconst)
      stack[depth - 1] += op->number;
    else if (depth > 1
             && (op->atom == DW_OP_drop || combine (op->atom, &stack[depth - 2], stack[depth - 1])))
      depth--;
    else if (depth == 0 || op->atom != DW_OP_deref
             || !read_word (self, stack[depth - 1], &stack[depth - 1]))
      return FALSE;
  if (depth > 0)
    *result = stack[depth - 1];
  return depth > 0;
}

static inline gboolean
follow (const AssayUnwinder *self, const AssayUnwindRule *rule, const Recipe *recipe, guint64 cfa,
        guint64 *value)
{
  const Dwarf_Op *operations = (const Dwarf_Op *) (rule->recipes + rule->n_recipes) + recipe->first;
  guint64 address;

  switch (recipe->kind)
    {
    case SAVED_NEAR_CFA:
      return read_word (self, cfa + recipe->offset, value);
    case REGISTER_PLUS_OFFSET:
      *value = self->registers[recipe->source] + recipe->offset;
      return TRUE;
    case VALUE_OF_EXPRESSION:
      return evaluate (self, operations, recipe->count, cfa, value);
    default:
      return evaluate (self, operations, recipe->count, cfa, &address)
             && read_word (self, address, value);
    }
}

static gboolean
apply_rule (AssayUnwinder *self, const AssayUnwindRule *rule, guint64 *return_address)
{
  guint64 values[ASSAY_MAX_REGISTERS], cfa;

  if (!follow (self, rule, &rule->cfa, 0, &cfa))
    return FALSE;
  for (guint i = 0; i < rule->n_recipes; i++)
    {
      const Recipe *recipe = &rule->recipes[i];

      /* One that an epilogue has popped lies below the copy, and has its value already. */
      values[i] = self->registers[recipe->target];
      if (!follow (self, rule, recipe, cfa, &values[i]) && recipe->target == rule->return_register)
        return FALSE;
    }
  self->registers[self->architecture->stack_pointer] = cfa;
  for (guint i = 0; i < rule->n_recipes; i++)
    self->registers[rule->recipes[i].target] = values[i];
  *return_address = self->registers[rule->return_register];
  return TRUE;
}

static gboolean
follow_frame_pointer (AssayUnwinder *self, guint64 *return_address)
{
  guint64 *frame_pointer = &self->registers[self->architecture->frame_pointer];
  guint64 record = *frame_pointer;

  self->registers[self->architecture->stack_pointer] = record + 2 * WORD;
  return read_word (self, record, frame_pointer) && read_word (self, record + WORD, return_address);
}

AssayUnwound
assay_unwinder_step (AssayUnwinder *self, const AssayUnwindRule *rule)
{
  const AssayArchitecture *architecture = self->architecture;
  guint64 *stack_pointer = &self->registers[architecture->stack_pointer];
  guint64 *program_counter = &self->registers[architecture->program_counter];
  guint64 old_stack_pointer = *stack_pointer, return_address;
  gboolean was_interrupted = self->address == *program_counter;

  if (rule != NULL ? rule->is_root : self->registers[architecture->frame_pointer] == 0)
    return ASSAY_UNWOUND_TO_THE_ROOT;
  if (!(rule != NULL ? apply_rule (self, rule, &return_address)
                     : follow_frame_pointer (self, &return_address)))
    return ASSAY_UNWOUND_NO_FURTHER;
  if (return_address == 0 && rule != NULL)
    return ASSAY_UNWOUND_TO_THE_ROOT;
  /* Only a function that has made no call can be without a frame. */
  if (*stack_pointer < old_stack_pointer
      || (*stack_pointer == old_stack_pointer && !was_interrupted))
    return ASSAY_UNWOUND_NO_FURTHER;
  *program_counter = return_address & architecture->address_mask;
  self->address = *program_counter - (rule == NULL || !rule->is_signal_frame);
  return ASSAY_UNWOUND_ONE_FRAME;
}
