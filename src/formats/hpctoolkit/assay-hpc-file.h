#pragma once

#include <glib.h>

/* One file of a database, as HPCToolkit's FORMATS.md has it. A pointer is an offset in the file. */
typedef struct
{
  const char *bytes;
  guint64 size;
  /* Whether it lacks its footer; and whether a read has been past its end, and so gave 0. */
  gboolean is_cut, has_overrun;

  /*< private >*/
  GMappedFile *mapped;
} AssayHpcFile;

#define ASSAY_HPC_MAGIC "HPCTOOLKIT"

gboolean assay_hpc_file_open (AssayHpcFile *file, const char *folder, const char *name,
                              const char *format, const char *footer, GError **error);
void assay_hpc_file_clear (AssayHpcFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayHpcFile, assay_hpc_file_clear)

/* Whether so many items lie at @offset. */
static inline gboolean
assay_hpc_file_holds (const AssayHpcFile *file, guint64 offset, guint64 count, guint size)
{
  return count == 0 || (offset <= file->size && size > 0 && count <= (file->size - offset) / size);
}

/* An unsigned number of @size bytes, at any alignment. */
static inline guint64
assay_hpc_read (AssayHpcFile *file, guint64 offset, guint size)
{
  guint64 number = 0;

  if (offset < file->size && size <= file->size - offset)
    memcpy (&number, file->bytes + offset, size);
  else
    file->has_overrun = TRUE;
  return GUINT64_FROM_LE (number);
}

static inline guint64
assay_hpc_find_section (AssayHpcFile *file, guint index)
{
  return assay_hpc_read (file, 0x18 + 0x10 * index, 8);
}

/* The text that the pointer at @offset leads to, as valid UTF-8; NULL for none. */
char *assay_hpc_read_text (AssayHpcFile *file, guint64 offset);

/* An array as a section starts with it: a pointer, a count, and the size of an item. */
typedef struct
{
  guint64 start;
  guint32 count, stride;
} AssayHpcArray;

/* It is empty, and the file has overrun, if its items are not all there or are below @least. */
AssayHpcArray assay_hpc_read_array (AssayHpcFile *file, guint64 offset, guint count_size,
                                    guint least);

static inline guint64
assay_hpc_array_at (AssayHpcArray array, guint32 index)
{
  return array.start + (guint64) index * array.stride;
}
