#pragma once

#include <gio/gio.h>

#include "assay-signature.h"
#include "assay-view.h"

typedef struct
{
  /* NULL after an error, for a folder of runs, and if the trial has not changed. */
  AssayView *view;
  /* NULL without a profile. */
  AssaySignature *signature;
  /* Tells the trial's files as they were read from any later state of them. */
  char *stamp;
  /* Of a folder that is no run itself: the paths of those in it, and what had to be left out. */
  GPtrArray *runs, *remarks;
} AssayLoaded;

typedef struct
{
  const char *location;
  /* A live file is one that is still being written. */
  gboolean is_live;
  gboolean takes_folder_of_runs;
  /* With these, it is read only if its files have changed. */
  AssayTrial *trial;
  const char *stamp;
} AssayLoadRequest;

/* Opens a location off the main loop, and tells its owner how far it is. */
typedef struct
{
  gpointer owner;
  /* Several times a second. */
  void (*progressed) (gpointer owner);
  /* Unless it was stopped. */
  void (*ended) (gpointer owner, const AssayLoaded *loaded, const GError *error);

  /*< private >*/
  GCancellable *job;
  /* Shared with the job, which may outlive the owner. */
  int *progress;
  guint progress_source;
} AssayLoader;

/* In place of the load that runs. */
void assay_loader_start (AssayLoader *loader, const AssayLoadRequest *request);
/* The owner must do this before going away. */
void assay_loader_stop (AssayLoader *loader);
gboolean assay_loader_is_running (const AssayLoader *loader);
/* From 0 to 1. */
double assay_loader_get_progress (const AssayLoader *loader);
