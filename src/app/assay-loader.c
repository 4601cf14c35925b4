#include "assay-loader.h"

#include "assay-job.h"
#include "assay-open.h"
#include "assay-series-list.h"

#define PROGRESS_INTERVAL_MS 80
#define PROGRESS_STEPS 1000

typedef struct
{
  char *location;
  int *progress;
  gboolean is_live;
  AssayView *view;
  AssaySignature *signature;
} Load;

static void
store_progress (double fraction, gpointer progress)
{
  g_atomic_int_set ((int *) progress, (int) (fraction * PROGRESS_STEPS));
}

static gboolean
run_load (gpointer state, GCancellable *cancellable, GError **error)
{
  Load *load = state;
  const AssayProfile *profile;

  load->view = assay_open (load->location,
                           &(AssayLoadOptions){ .progress = store_progress,
                                                .progress_data = load->progress,
                                                .is_live = load->is_live },
                           cancellable, error);
  if (load->view == NULL || g_cancellable_is_cancelled (cancellable))
    return load->view != NULL;
  assay_series_list_prepare (load->view);
  profile = assay_trial_get_profile (assay_view_get_trial (load->view));
  if (profile != NULL)
    load->signature = assay_signature_new (profile);
  return TRUE;
}

static void
finish_load (gpointer owner, gpointer state, const GError *error)
{
  AssayLoader *loader = owner;
  const Load *load = state;

  assay_loader_stop (loader);
  loader->ended (loader->owner, load->view, load->signature, error);
}

static void
clear_load (gpointer state)
{
  Load *load = state;

  g_free (load->location);
  g_clear_pointer (&load->signature, assay_signature_unref);
  g_atomic_rc_box_release (load->progress);
  g_clear_object (&load->view);
}

static gboolean
report_progress (gpointer data)
{
  const AssayLoader *loader = data;

  loader->progressed (loader->owner);
  return G_SOURCE_CONTINUE;
}

void
assay_loader_start (AssayLoader *loader, const char *location, gboolean is_live)
{
  static const AssayJobKind kind = { run_load, finish_load, clear_load, sizeof (Load) };

  assay_loader_stop (loader);
  loader->progress = g_atomic_rc_box_new0 (int);
  loader->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, report_progress, loader);
  assay_job_start (
      &loader->job, &kind, loader,
      &(Load){ g_strdup (location), g_atomic_rc_box_acquire (loader->progress), is_live });
}

void
assay_loader_stop (AssayLoader *loader)
{
  assay_job_cancel (&loader->job);
  g_clear_handle_id (&loader->progress_source, g_source_remove);
  g_clear_pointer (&loader->progress, g_atomic_rc_box_release);
}

gboolean
assay_loader_is_running (const AssayLoader *loader)
{
  return loader->job != NULL;
}

double
assay_loader_get_progress (const AssayLoader *loader)
{
  return loader->progress != NULL ? (double) g_atomic_int_get (loader->progress) / PROGRESS_STEPS
                                  : 0;
}
