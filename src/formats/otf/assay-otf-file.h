#pragma once

#include <gio/gio.h>
#include <otf.h>

/* An OTF trace, opened with libotf. Only in a build that has the library. */
typedef struct
{
  /* The master file's path without ".otf". */
  char *stub;
  OTF_FileManager *manager;
  OTF_Reader *reader;
  /* The reader's. An entry's argument is a stream, and its values are that stream's processes. */
  OTF_MasterControl *master;
} AssayOtfFile;

/* Also clears the global otf_errno. An earlier damaged trace leaves it set, and until it is
 * cleared every write of the library reports failure. */
AssayOtfFile *assay_otf_file_open (const char *path, GError **error);
void assay_otf_file_free (AssayOtfFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayOtfFile, assay_otf_file_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OTF_FileManager, OTF_FileManager_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OTF_HandlerArray, OTF_HandlerArray_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (OTF_RStream, OTF_RStream_close)

/* The file of a stream's OTF_FILETYPE_DEF or OTF_FILETYPE_EVENT, with ".z" if only that exists. */
char *assay_otf_file_get_path (const AssayOtfFile *file, guint32 stream, OTF_FileType type);

/* Fails if that file is a compressed bomb, inside which the library could not be stopped. */
gboolean assay_otf_file_check_stream (const AssayOtfFile *file, guint32 stream, OTF_FileType type,
                                      GCancellable *cancellable, GError **error);

/* A stream that is ready for OTF_RStream_readDefinitions() or OTF_RStream_readEvents(), whichever
 * @type is for; NULL if it has no such file. Stream 0 holds the global definitions. Each thread
 * needs a @manager of its own. */
OTF_RStream *assay_otf_file_open_stream (const AssayOtfFile *file, OTF_FileManager *manager,
                                         guint32 stream, OTF_FileType type);

/* Once it is read to its end: whether that lies inside a line, which the library does not tell. */
gboolean assay_otf_buffer_is_cut (const OTF_RBuffer *buffer);

/* Nothing checks that @handler has the signature for @record. */
void assay_otf_set_handler (OTF_HandlerArray *handlers, guint32 record, void (*handler) (void),
                            gpointer data);
