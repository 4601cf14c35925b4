#include "assay-hpc-file.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-limits.h"

#define MAJOR_VERSION 4
#define FORMAT_AT 10
#define VERSION_AT 14
#define FOOTER_SIZE 8

gboolean
assay_hpc_file_open (AssayHpcFile *self, const char *folder, const char *name, const char *format,
                     const char *footer, GError **error)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("The HPCToolkit database lacks %s, which has to be there uncompressed"),
                       name);
  if ((self->mapped = g_mapped_file_new (path, FALSE, error)) == NULL)
    return FALSE;
  self->bytes = g_mapped_file_get_contents (self->mapped);
  self->size = g_mapped_file_get_length (self->mapped);
  if (self->size <= VERSION_AT || memcmp (self->bytes, ASSAY_HPC_MAGIC, FORMAT_AT) != 0
      || memcmp (self->bytes + FORMAT_AT, format, VERSION_AT - FORMAT_AT) != 0)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("%s does not start as HPCToolkit writes it"),
                       name);
  if (self->bytes[VERSION_AT] != MAJOR_VERSION)
    return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                       _ ("This HPCToolkit database has version %d, and Assay reads version %d"),
                       (guint8) self->bytes[VERSION_AT], MAJOR_VERSION);
  self->is_cut = memcmp (self->bytes + self->size - FOOTER_SIZE, footer, FOOTER_SIZE) != 0;
  return TRUE;
}

void
assay_hpc_file_clear (AssayHpcFile *self)
{
  g_clear_pointer (&self->mapped, g_mapped_file_unref);
  *self = (AssayHpcFile){ 0 };
}

char *
assay_hpc_read_text (AssayHpcFile *self, guint64 offset)
{
  guint64 start = assay_hpc_read (self, offset, 8);

  if (start == 0)
    return NULL;
  if (start < self->size
      && memchr (self->bytes + start, '\0', MIN (self->size - start, ASSAY_MAX_NAME_SIZE)) != NULL)
    return g_utf8_make_valid (self->bytes + start, -1);
  self->has_overrun = TRUE;
  return NULL;
}

AssayHpcArray
assay_hpc_read_array (AssayHpcFile *self, guint64 offset, guint count_size, guint least)
{
  AssayHpcArray array = { assay_hpc_read (self, offset, 8),
                          assay_hpc_read (self, offset + 8, count_size),
                          assay_hpc_read (self, offset + 8 + count_size, 1) };

  if (array.stride >= least && assay_hpc_file_holds (self, array.start, array.count, array.stride))
    return array;
  self->has_overrun = TRUE;
  return (AssayHpcArray){ 0 };
}
