#include "assay-loader.h"

#include <glib/gstdio.h>

#include "assay-input-files.h"
#include "assay-job.h"
#include "assay-open.h"
#include "assay-run-finder.h"
#include "assay-run-sets.h"
#include "assay-series-list.h"

#define PROGRESS_INTERVAL_MS 80
#define PROGRESS_STEPS 1000

typedef struct
{
  /* It owns what this points to. */
  AssayLoadRequest request;
  int *progress;
  AssayLoaded loaded;
} Load;

static void
store_progress (double fraction, gpointer progress)
{
  g_atomic_int_set ((int *) progress, (int) (fraction * PROGRESS_STEPS));
}

/* Every write moves the time of a file's last change, which no program can set back. A file that
 * has changed since @read_at gives a stamp that no later one equals. */
static char *
stamp_inputs (AssayTrial *trial, gint64 read_at)
{
  g_autoptr (GPtrArray) paths = assay_trial_list_inputs (trial);
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_SHA256);
  GStatBuf file;

  for (guint i = 0; i < paths->len; i++)
    if (g_stat (paths->pdata[i], &file) == 0 && S_ISREG (file.st_mode))
      {
        gint64 changed_at = file.st_ctim.tv_sec * G_USEC_PER_SEC + file.st_ctim.tv_nsec / 1000;
        const gint64 facts[] = { (gint64) file.st_ino, file.st_size, changed_at,
                                 changed_at > read_at };

        g_checksum_update (digest, (const guint8 *) facts, sizeof facts);
      }
  return g_strdup (g_checksum_get_string (digest));
}

static gboolean
is_unchanged (const AssayLoadRequest *request)
{
  g_autofree char *stamp =
      request->trial != NULL ? stamp_inputs (request->trial, G_MAXINT64) : NULL;

  return stamp != NULL && g_str_equal (stamp, request->stamp);
}

static gboolean
look_for_runs (Load *load, GCancellable *cancellable, GError **error)
{
  if (!load->request.takes_folder_of_runs
      || !g_file_test (load->request.location, G_FILE_TEST_IS_DIR)
      || !assay_error_may_hide_runs (*error))
    return FALSE;
  g_clear_error (error);
  load->loaded.runs = g_ptr_array_new_with_free_func (g_free);
  load->loaded.remarks = g_ptr_array_new_with_free_func (g_free);
  return assay_list_folder_runs (load->request.location, load->loaded.runs, load->loaded.remarks,
                                 cancellable, error);
}

static gboolean
run_load (gpointer state, GCancellable *cancellable, GError **error)
{
  Load *load = state;
  AssayLoaded *loaded = &load->loaded;
  gint64 start = g_get_real_time ();
  const AssayProfile *profile;

  if (is_unchanged (&load->request))
    return TRUE;
  loaded->view = assay_open (load->request.location,
                             &(AssayLoadOptions){ .progress = store_progress,
                                                  .progress_data = load->progress,
                                                  .is_live = load->request.is_live },
                             cancellable, error);
  if (loaded->view == NULL)
    return look_for_runs (load, cancellable, error);
  if (g_cancellable_is_cancelled (cancellable))
    return TRUE;
  loaded->stamp = stamp_inputs (assay_view_get_trial (loaded->view), start);
  assay_series_list_prepare (loaded->view);
  profile = assay_trial_get_profile (assay_view_get_trial (loaded->view));
  if (profile != NULL)
    loaded->signature = assay_signature_new (profile);
  return TRUE;
}

static void
finish_load (gpointer owner, gpointer state, const GError *error)
{
  AssayLoader *loader = owner;

  assay_loader_stop (loader);
  loader->ended (loader->owner, &((const Load *) state)->loaded, error);
}

static void
clear_load (gpointer state)
{
  Load *load = state;

  g_free ((char *) load->request.location);
  g_free ((char *) load->request.stamp);
  g_clear_object (&load->request.trial);
  g_atomic_rc_box_release (load->progress);
  g_clear_object (&load->loaded.view);
  g_clear_pointer (&load->loaded.signature, assay_signature_unref);
  g_free (load->loaded.stamp);
  g_clear_pointer (&load->loaded.runs, g_ptr_array_unref);
  g_clear_pointer (&load->loaded.remarks, g_ptr_array_unref);
}

static gboolean
report_progress (gpointer data)
{
  const AssayLoader *loader = data;

  loader->progressed (loader->owner);
  return G_SOURCE_CONTINUE;
}

void
assay_loader_start (AssayLoader *loader, const AssayLoadRequest *request)
{
  static const AssayJobKind kind = { run_load, finish_load, clear_load, sizeof (Load) };
  AssayLoadRequest copy = *request;

  copy.location = g_strdup (request->location);
  copy.stamp = g_strdup (request->stamp);
  copy.trial = request->trial != NULL ? g_object_ref (request->trial) : NULL;
  assay_loader_stop (loader);
  loader->progress = g_atomic_rc_box_new0 (int);
  loader->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, report_progress, loader);
  assay_job_start (&loader->job, &kind, loader,
                   &(Load){ copy, g_atomic_rc_box_acquire (loader->progress) });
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
