#include "assay-architecture.h"

#include "assay-tracker.h"

static const AssayArchitecture architectures[] = {
  {
      .name = "x86_64",
      /* ax bx cx dx si di bp sp ip, the flags and six segments, r8 to r15 */
      .n_sampled = 24,
      .sampled = { 0,  3,  2,  1,  4, 5, 6,  7,  16, -1, -1, -1,
                   -1, -1, -1, -1, 8, 9, 10, 11, 12, 13, 14, 15 },
      .n_registers = 17,
      .stack_pointer = 7,
      .frame_pointer = 6,
      .program_counter = 16,
      .address_mask = G_MAXUINT64,
  },
  {
      .name = "aarch64",
      /* x0 to x30, sp, pc */
      .n_sampled = 33,
      .sampled = { 0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16,
                   17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32 },
      .n_registers = 33,
      .stack_pointer = 31,
      .frame_pointer = 29,
      .program_counter = 32,
      .address_mask = (G_GUINT64_CONSTANT (1) << 48) - 1,
  },
};

const AssayArchitecture *
assay_architecture_find (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (architectures); i++)
    if (g_strcmp0 (name, architectures[i].name) == 0)
      return &architectures[i];
  return NULL;
}

guint64
assay_get_register_mask (const char *name)
{
  const AssayArchitecture *architecture = assay_architecture_find (name);
  guint64 mask = 0;

  for (guint i = 0; architecture != NULL && i < architecture->n_sampled; i++)
    mask |= (guint64) (architecture->sampled[i] >= 0) << i;
  return mask;
}
