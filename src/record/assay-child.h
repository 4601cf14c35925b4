#pragma once

#include <glib.h>

/* A process that waits before it runs its program, so that counters can be set on it first. GLib's
 * own spawning cannot do that: it returns only once the program runs. */
typedef struct _AssayChild AssayChild;

/* @folder may be NULL. With an @output of -1 the child shares this process's streams and terminal.
 * Else it writes there, reads nothing, and leads a session of its own. */
AssayChild *assay_child_new (const char *const *arguments, const char *folder, int output,
                             GError **error);
/* Ends a child that was never released or waited for. */
void assay_child_free (AssayChild *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayChild, assay_child_free)

GPid assay_child_get_pid (const AssayChild *child);

/* Returns once the program runs, or has failed to. */
gboolean assay_child_release (AssayChild *child, GError **error);

/* Waits up to a moment of the monotonic clock. Returns whether the child has ended. */
gboolean assay_child_wait_until (AssayChild *child, gint64 deadline);

/* From any thread. Asks the child to end, with all of its session if it has one. Waiting kills
 * those that are still there after a while. */
void assay_child_stop (AssayChild *child);

/* For a child that has ended: its status, as waitpid() gives it. @user_time is in microseconds, and
 * takes in the descendants that were waited for. */
int assay_child_reap (AssayChild *child, double *user_time);
