#pragma once

#include <glib.h>

/* Returns whether further tasks should be started. */
typedef gboolean (*AssayTaskFunc) (gsize index, gpointer data);

/* Starts the tasks in order, on up to @n_cores threads, and returns when those have ended. The
 * caller's thread is one of them. 0 takes every core. All have the caller's current cancellable,
 * which the tasks may heed. */
void assay_run_in_parallel (gsize n_tasks, guint n_cores, AssayTaskFunc run, gpointer data);

/* Has another core get the pages of a large new array from the system, ahead of the caller who
 * fills it. That is half of the time that filling takes. Freeing this waits for that core, and must
 * come before the array is freed. NULL for a small array. */
typedef GThread AssayPaging;
AssayPaging *assay_paging_start (gpointer array, gsize size);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayPaging, g_thread_join)
