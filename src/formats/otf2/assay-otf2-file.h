#pragma once

#include <glib.h>
#include <otf2/otf2.h>

/* Opens OTF2 archives, and keeps libotf2 from reading past the end of a file that is cut off. It
 * would go on in whatever its buffer held before, and in a later chunk never stop. */

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OTF2_Reader, OTF2_Reader_Close)

/* NULL if the library refuses the anchor file. Each thread needs a reader of its own. */
OTF2_Reader *assay_otf2_open (const char *anchor);

typedef enum
{
  ASSAY_OTF2_GLOBAL_DEFINITIONS,
  ASSAY_OTF2_LOCAL_DEFINITIONS,
  ASSAY_OTF2_EVENTS,
} AssayOtf2FileKind;

typedef struct
{
  /* For messages: from the anchor's folder on. */
  char *name;
  /* Whether it is a regular file with any content. */
  gboolean is_there;
  gboolean is_cut;
  /* The most records that the library may be asked for. */
  guint64 max_records;
} AssayOtf2File;

/* @location does not matter for the global definitions. */
AssayOtf2File assay_otf2_file_inspect (OTF2_Reader *reader, const char *anchor,
                                       AssayOtf2FileKind kind, guint64 location);
char *assay_otf2_file_get_name (const char *anchor, AssayOtf2FileKind kind, guint64 location);
void assay_otf2_file_clear (AssayOtf2File *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayOtf2File, assay_otf2_file_clear)

/* Whether it ends as the library ends an anchor file, and has room for the properties it claims. */
gboolean assay_otf2_anchor_is_whole (const char *anchor);
