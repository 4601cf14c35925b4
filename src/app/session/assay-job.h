#pragma once

#include <gio/gio.h>

/* Blocking work off the main loop, of which only the latest counts. */
typedef struct
{
  /* On a worker thread, whose current cancellable is the job's. It reads its input from @state and
   * leaves its result there. */
  gboolean (*run) (gpointer state, GCancellable *cancellable, GError **error);
  /* On the main loop, unless the job was cancelled. @error is NULL on success. */
  void (*finish) (gpointer owner, gpointer state, const GError *error);
  /* Frees what @state points to. */
  GDestroyNotify clear;
  gsize state_size;
  /* It lasts for as long as the user likes, and so is not counted as running. */
  gboolean is_open_ended;
} AssayJobKind;

/* Takes over the content of @state, and cancels the job that @slot held. The owner holds the slot,
 * which is NULL while no job runs, and must cancel it before going away. */
void assay_job_start (GCancellable **slot, const AssayJobKind *kind, gpointer owner,
                      gconstpointer state);
void assay_job_cancel (GCancellable **slot);

/* For a change or an export, which must be neither lost nor overtaken. It runs after those queued
 * before it, and to its end. If @owner, an object, has gone by then, an error goes to standard
 * error. */
void assay_job_queue (const AssayJobKind *kind, gpointer owner, gconstpointer state);

/* Cancelled ones too. */
guint assay_job_count_running (void);
