#pragma once

#include <glib.h>

/* Returns whether further tasks should be started. */
typedef gboolean (*AssayTaskFunc) (gsize index, gpointer data);

/* Starts the tasks in order, on up to @n_cores threads, and returns when those have ended. The
 * caller's thread is one of them. 0 takes every core. All have the caller's current cancellable,
 * which the tasks may heed. */
void assay_run_in_parallel (gsize n_tasks, guint n_cores, AssayTaskFunc run, gpointer data);
