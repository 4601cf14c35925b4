#pragma once

#include <elfutils/libdw.h>

#include "assay-architecture.h"

/* How to get from one address of a program to its caller's registers. Free it with g_free(). */
typedef struct _AssayUnwindRule AssayUnwindRule;

/* NULL where @table, which may be NULL too, has none. */
AssayUnwindRule *assay_unwind_rule_new (Dwarf_CFI *table, guint64 address,
                                        const AssayArchitecture *architecture);

/* Whether it says that there is no caller. */
gboolean assay_unwind_rule_is_root (const AssayUnwindRule *rule);

/* Walks outwards through a copy of a thread's stack. */
typedef struct
{
  const AssayArchitecture *architecture;
  guint64 registers[ASSAY_MAX_REGISTERS];
  const guint8 *copy;
  guint64 copy_address, copy_size;
  /* Within the instruction that the present frame is at: a call, unless it was interrupted. */
  guint64 address;
} AssayUnwinder;

typedef enum
{
  ASSAY_UNWOUND_ONE_FRAME,
  ASSAY_UNWOUND_TO_THE_ROOT,
  ASSAY_UNWOUND_NO_FURTHER,
} AssayUnwound;

/* @values are those of the registers in @mask, as a sample has them. FALSE if they lack the stack
 * pointer. */
gboolean assay_unwinder_start (AssayUnwinder *unwinder, const AssayArchitecture *architecture,
                               guint64 mask, const guint8 *values, const guint8 *copy,
                               gsize copy_size);

/* Goes to the caller. Without a rule it follows the frame pointer. */
AssayUnwound assay_unwinder_step (AssayUnwinder *unwinder, const AssayUnwindRule *rule);
