#pragma once

#include <glib/gstdio.h>

/* Where a recording goes. It grows in a file beside the one that was named, and takes that name at
 * the end if no data is lost by it. A pipe or a device is written to directly. */
typedef struct
{
  int descriptor;

  /*< private >*/
  /* As it was given, and what its symbolic links lead to. */
  char *path, *target;
  /* NULL for a stream, and once it has been renamed. */
  char *part;
  /* The target at the start; all 0 if there was none. */
  GStatBuf old;
  gboolean is_kept;
} AssayDestination;

/* Refuses a file that is neither a recording nor empty. Errors name @path. */
AssayDestination *assay_destination_new (const char *path, gboolean may_be_stream, GError **error);
/* Removes a recording that was not kept. */
void assay_destination_free (AssayDestination *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayDestination, assay_destination_free)

/* Where the recording is now. */
const char *assay_destination_get_path (const AssayDestination *self);
/* Where it will be if it does not end well. */
const char *assay_destination_get_fallback (const AssayDestination *self);

/* Returns NULL if the recording has the name that was asked for. Else it returns sentences that say
 * why not, and where it is. */
char *assay_destination_keep (AssayDestination *self, gboolean has_ended_well);

/* Creates and opens STEM.ENDING or, if that exists, STEM.2.ENDING and so on. Returns its path, or
 * NULL and sets errno. */
char *assay_create_beside (const char *stem, const char *ending, int mode, int *descriptor);
