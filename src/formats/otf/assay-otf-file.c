#include "assay-otf-file.h"

#include <glib/gi18n-lib.h>

#include "assay-content.h"
#include "assay-error.h"
#include "assay-otf-names.h"

#define MAX_OPEN_FILES 8
/* The library grows it for a longer record. */
#define BUFFER_SIZE (128 << 10)

AssayOtfFile *
assay_otf_file_open (const char *path, GError **error)
{
  g_autoptr (AssayOtfFile) file = g_new0 (AssayOtfFile, 1);

  if (!g_str_has_suffix (path, ASSAY_OTF_SUFFIX))
    {
      assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                  _ ("The master file of an OTF trace has to be called NAME.otf, after the files "
                     "beside it"));
      return NULL;
    }
  otf_errno = OTF_NO_ERROR;
  file->stub = g_strndup (path, strlen (path) - strlen (ASSAY_OTF_SUFFIX));
  file->manager = OTF_FileManager_open (MAX_OPEN_FILES);
  file->reader = OTF_Reader_open (path, file->manager);
  if (file->reader == NULL)
    {
      assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("The master file of this OTF trace is damaged"));
      return NULL;
    }
  file->master = OTF_Reader_getMasterControl (file->reader);
  return g_steal_pointer (&file);
}

void
assay_otf_file_free (AssayOtfFile *file)
{
  g_clear_pointer (&file->reader, OTF_Reader_close);
  g_clear_pointer (&file->manager, OTF_FileManager_close);
  g_free (file->stub);
  g_free (file);
}

char *
assay_otf_file_get_path (const AssayOtfFile *file, guint32 stream, OTF_FileType type)
{
  g_autofree char *plain =
      g_strdup_printf ("%s.%x.%s", file->stub, stream, type == OTF_FILETYPE_DEF ? "def" : "events");
  g_autofree char *packed = g_strconcat (plain, ".z", NULL);

  if (!g_file_test (plain, G_FILE_TEST_EXISTS) && g_file_test (packed, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&packed);
  return g_steal_pointer (&plain);
}

gboolean
assay_otf_file_check_stream (const AssayOtfFile *file, guint32 stream, OTF_FileType type,
                             GCancellable *cancellable, GError **error)
{
  g_autofree char *path = assay_otf_file_get_path (file, stream, type);

  return !g_str_has_suffix (path, ".z") || assay_content_check_zlib (path, cancellable, error);
}

OTF_RStream *
assay_otf_file_open_stream (const AssayOtfFile *file, OTF_FileManager *manager, guint32 stream,
                            OTF_FileType type)
{
  g_autofree char *path = assay_otf_file_get_path (file, stream, type);
  g_autoptr (OTF_RStream) opened = NULL;

  /* The library would wait for a pipe's writer. */
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return NULL;
  opened = OTF_RStream_open (file->stub, stream, manager);
  if (opened == NULL)
    return NULL;
  OTF_RStream_setBufferSizes (opened, BUFFER_SIZE);

  /* A read that finds no buffer starts with a seek. That fails in a compressed file, which then
   * gives no events and no error. */
  if ((type == OTF_FILETYPE_DEF ? OTF_RStream_getDefBuffer (opened)
                                : OTF_RStream_getEventBuffer (opened))
      == NULL)
    return NULL;
  return g_steal_pointer (&opened);
}

gboolean
assay_otf_buffer_is_cut (const OTF_RBuffer *buffer)
{
  return buffer->pos < buffer->end && buffer->buffer[buffer->end - 1] != '\n';
}

void
assay_otf_set_handler (OTF_HandlerArray *handlers, guint32 record, void (*handler) (void),
                       gpointer data)
{
  OTF_HandlerArray_setHandler (handlers, (OTF_FunctionPointer *) handler, record);
  OTF_HandlerArray_setFirstHandlerArg (handlers, data, record);
}
