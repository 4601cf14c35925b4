#pragma once

#include <glib.h>

#define ASSAY_MAX_REGISTERS 33

/* What unwinding has to know of a 64-bit processor. Registers go by DWARF's numbers. */
typedef struct
{
  const char *name;
  /* For each bit of sample_regs_user, the register; -1 for one that unwinding does without. */
  guint n_sampled;
  gint8 sampled[ASSAY_MAX_REGISTERS];
  guint n_registers, stack_pointer, frame_pointer, program_counter;
  /* The bits of a return address that are not a signature. */
  guint64 address_mask;
} AssayArchitecture;

/* By the name that `uname -m` gives, which may be NULL. NULL for one that is not known. */
const AssayArchitecture *assay_architecture_find (const char *name);
