#include "assay-open-inputs.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "assay-error.h"
#include "assay-input-files.h"

static GMutex lock;
/* A GWeakRef to each trial. */
static GQueue references = G_QUEUE_INIT;

static void
forget (gpointer data)
{
  GList *link = data;

  g_mutex_lock (&lock);
  g_queue_unlink (&references, link);
  g_mutex_unlock (&lock);
  g_weak_ref_clear (link->data);
  g_free (link->data);
  g_list_free (link);
}

void
assay_protect_inputs (AssayTrial *trial)
{
  GList *link = g_list_append (NULL, g_new (GWeakRef, 1));

  g_weak_ref_init (link->data, trial);
  g_mutex_lock (&lock);
  g_queue_push_tail_link (&references, link);
  g_mutex_unlock (&lock);
  g_object_set_data_full (G_OBJECT (trial), "assay-protection", link, forget);
}

static GPtrArray *
list_open_trials (void)
{
  GPtrArray *trials = g_ptr_array_new_with_free_func (g_object_unref);

  g_mutex_lock (&lock);
  for (const GList *link = references.head; link != NULL; link = link->next)
    {
      AssayTrial *trial = g_weak_ref_get (link->data);

      if (trial != NULL)
        g_ptr_array_add (trials, trial);
    }
  g_mutex_unlock (&lock);
  return trials;
}

static gboolean
was_read_from (AssayTrial *trial, const GStatBuf *file)
{
  g_autoptr (GPtrArray) inputs = assay_trial_list_inputs (trial);
  GStatBuf input;

  for (guint i = 0; i < inputs->len; i++)
    if (g_stat (inputs->pdata[i], &input) == 0 && input.st_dev == file->st_dev
        && input.st_ino == file->st_ino)
      return TRUE;
  return FALSE;
}

gboolean
assay_check_output (const char *path, GError **error)
{
  g_autoptr (GPtrArray) trials = list_open_trials ();
  g_autofree char *name = g_filename_display_name (path);
  GStatBuf file;

  if (g_stat (path, &file) != 0)
    return TRUE;
  for (guint i = 0; i < trials->len; i++)
    if (was_read_from (trials->pdata[i], &file))
      return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                         _ ("%s holds the data of the trial %s, which would be lost. Give the file "
                            "to write another name"),
                         name, assay_trial_get_name (trials->pdata[i]));
  return TRUE;
}
