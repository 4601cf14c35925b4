/* A baseline: has libotf parse every event of a trace, on every core, and does nothing with them.
 */

#include <glib-object.h>

#include "assay-otf-file.h"
#include "assay-parallel.h"

/* Without a handler the library would skip the line. */
static int
ignore_event (gpointer data)
{
  return OTF_RETURN_OK;
}

static gboolean
parse_stream (gsize index, gpointer data)
{
  const AssayOtfFile *file = data;
  g_autoptr (OTF_FileManager) manager = OTF_FileManager_open (1);
  g_autoptr (OTF_HandlerArray) handlers = OTF_HandlerArray_open ();
  g_autoptr (OTF_RStream) events = assay_otf_file_open_stream (
      file, manager, OTF_MasterControl_getEntryByIndex (file->master, index)->argument,
      OTF_FILETYPE_EVENT);

  assay_otf_set_handler (handlers, OTF_ENTER_RECORD, G_CALLBACK (ignore_event), NULL);
  assay_otf_set_handler (handlers, OTF_LEAVE_RECORD, G_CALLBACK (ignore_event), NULL);
  if (events == NULL || OTF_RStream_readEvents (events, handlers) == OTF_READ_ERROR)
    g_error ("Stream %zu cannot be read", index);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (AssayOtfFile) file = argc == 2 ? assay_otf_file_open (argv[1], NULL) : NULL;

  if (file == NULL)
    return 1;
  assay_run_in_parallel (OTF_MasterControl_getCount (file->master), 0, parse_stream, file);
  return 0;
}
