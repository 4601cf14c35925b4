#pragma once

#include "assay-library-browser.h"

/* Each of these runs off the main loop, after the earlier ones, and ends in a toast or an error
 * dialog. assay-library.h says what they do. */

void assay_move_stored (AssayLibraryBrowser *browser, const char *from, const char *to);
void assay_annotate_stored (AssayLibraryBrowser *browser, const char *name, const char *notes);
void assay_save_stored_settings (AssayLibraryBrowser *browser, AssayView *view);
void assay_remove_stored (AssayLibraryBrowser *browser, const char *const *names);
void assay_undo_removal (AssayLibraryBrowser *browser, gint64 removal);
void assay_purge_removed (AssayLibraryBrowser *browser);

void assay_export_stored (AssayLibraryBrowser *browser, const char *name, const char *path);
/* Asks for a file for one trial, and else for a folder. */
void assay_ask_export_stored (AssayLibraryBrowser *browser, char *const *parts);
