#pragma once

#include <gio/gio.h>

#include "assay-signature.h"
#include "assay-view.h"

/* Opens a location off the main loop, and tells its owner how far it is. */
typedef struct
{
  gpointer owner;
  /* Several times a second. */
  void (*progressed) (gpointer owner);
  /* Unless it was stopped. @signature is NULL without a profile. */
  void (*ended) (gpointer owner, AssayView *view, AssaySignature *signature, const GError *error);

  /*< private >*/
  GCancellable *job;
  /* Shared with the job, which may outlive the owner. */
  int *progress;
  guint progress_source;
} AssayLoader;

/* In place of the load that runs. A live file is one that is still being written. */
void assay_loader_start (AssayLoader *loader, const char *location, gboolean is_live);
/* The owner must do this before going away. */
void assay_loader_stop (AssayLoader *loader);
gboolean assay_loader_is_running (const AssayLoader *loader);
/* From 0 to 1. */
double assay_loader_get_progress (const AssayLoader *loader);
