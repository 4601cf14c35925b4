#pragma once

#include <glib.h>

/* The path of a hidden file or folder, in which something is written until it is whole. */
typedef char AssayDraft;

/* Both make one in @folder, or fail and set errno. The first also opens it. */
AssayDraft *assay_draft_new_file (const char *folder, int mode, int *fd);
AssayDraft *assay_draft_new_folder (const char *folder);

/* Removes whatever is still at @draft, unless that holds a folder, and frees the path. */
void assay_draft_free (AssayDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayDraft, assay_draft_free)

/* Makes Ctrl+C and the like remove the drafts before they end the process, and a limit on the size
 * of files an error of writing. For a program that has not started a thread yet. */
void assay_drafts_guard (void);

/* Puts such an end off until the result is freed. */
GRecMutexLocker *assay_drafts_hold (void);

/* Removes the files in it first. */
void assay_folder_remove (const char *folder);
