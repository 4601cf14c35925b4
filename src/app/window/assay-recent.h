#pragma once

#include <gio/gio.h>

/* The trials that were opened last, newest first. They are kept in the settings. */

typedef struct
{
  /* The last two are to be shown. */
  char *uri, *name, *folder;
} AssayRecentFile;

/* Leaves out the samples, which have a list of their own. */
void assay_recent_add (const char *path);
void assay_recent_clear (void);
/* Of AssayRecentFile. */
GPtrArray *assay_recent_list (void);
/* Calls @func with @object after each change, for as long as that lives. */
void assay_recent_watch (GCallback func, gpointer object);

/* Keeps @menu filled with an item for each. */
void assay_recent_fill_menu (GMenu *menu);
