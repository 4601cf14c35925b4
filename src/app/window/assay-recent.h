#pragma once

#include <gio/gio.h>

/* The trials that were opened last, which the settings keep. */

void assay_recent_add (const char *path);
void assay_recent_clear (void);

/* Keeps @menu filled with an item for each, which activates win.open-path. */
void assay_recent_fill_menu (GMenu *menu);
