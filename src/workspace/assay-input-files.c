#include "assay-input-files.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-sorting.h"
#include "assay-tau-files.h"

#define END_SIZE 16384

/* The files whose names are @stem and then something that matches @pattern. */
static void
add_matches (GPtrArray *paths, const char *folder, const char *stem, const char *pattern)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  g_autoptr (GRegex) ending = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    if (g_str_has_prefix (name, stem) && g_regex_match (ending, name + strlen (stem), 0, NULL))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
}

/* The paths of the files that make up the trace with this anchor file, or in this folder, sorted.
 */
static GPtrArray *
list_trace_files (const char *anchor)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *folder = g_path_get_dirname (anchor);
  g_autofree char *stem = g_path_get_basename (anchor);
  g_autofree char *inner = NULL;
  char *dot = strrchr (stem, '.');

  if (dot != NULL)
    *dot = '\0';
  inner = g_build_filename (folder, stem, NULL);
  if (g_file_test (anchor, G_FILE_TEST_IS_DIR))
    add_matches (paths, anchor, "", "\\.json(\\.gz)?$");
  else
    g_ptr_array_add (paths, g_strdup (anchor));
  add_matches (paths, folder, stem, "^(\\.[0-9a-f]+)?\\.(def|events)(\\.z)?$");
  add_matches (paths, inner, "", "^[0-9]+\\.(def|evt)$");
  assay_sort_paths (paths);
  return paths;
}

static GPtrArray *
list_run_folder (const char *folder)
{
  g_autoptr (GPtrArray) folders = assay_folder_find (folder, ASSAY_TAU_METRIC_FOLDER_PREFIX "*");
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (folders, g_strdup (folder));
  for (guint i = 0; i < folders->len; i++)
    add_matches (paths, folders->pdata[i], "",
                 "^((profile|dump|snapshot)\\.-?[0-9]|.*tauprofile\\.xml|rank[_-]|"
                 "(meta|profile|cct|trace)\\.db$)");
  assay_sort_paths (paths);
  return paths;
}

/* A TAU run that was opened through one of its dumps goes by that file, and has read the rest. */
static GPtrArray *
list_run_of_dump (const char *dump)
{
  g_autofree char *folder = g_path_get_dirname (dump);
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *above = g_path_get_dirname (folder);

  return list_run_folder (g_str_has_prefix (name, ASSAY_TAU_METRIC_FOLDER_PREFIX) ? above : folder);
}

/* The files of a run's dumps and threads have numbers after its name. */
static GPtrArray *
list_run_of_callgrind (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GRegex) thread = g_regex_new ("-[0-9]{2,}(\\.gz)?$", G_REGEX_RAW, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (thread, name, -1, 0, "", 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  add_matches (paths, folder, stem, "^(\\.[0-9]+)?(-[0-9]{2,})?(\\.gz)?$");
  assay_sort_paths (paths);
  return paths;
}

GPtrArray *
assay_trial_list_inputs (AssayTrial *trial)
{
  const char *path = assay_trial_get_path (trial);
  /* A stored trial has files only where its timeline comes from the original. */
  const char *source = g_path_is_absolute (path) ? path : assay_trial_get_source (trial);
  GPtrArray *paths;

  if (source != NULL && assay_trial_is_trace_of_calls (trial))
    return list_trace_files (source);
  if (source != NULL && g_file_test (source, G_FILE_TEST_IS_DIR))
    return list_run_folder (source);
  if (source != NULL && g_str_equal (assay_trial_get_format (trial), "callgrind"))
    return list_run_of_callgrind (source);
  if (source != NULL && g_regex_match_simple ("/dump(\\.-?[0-9]+){3}$", source, G_REGEX_RAW, 0))
    return list_run_of_dump (source);
  paths = g_ptr_array_new_with_free_func (g_free);
  if (source != NULL)
    g_ptr_array_add (paths, g_strdup (source));
  return paths;
}

static void
digest_file (GChecksum *digest, const char *path)
{
  int fd = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_open (path, O_RDONLY | O_CLOEXEC, 0) : -1;
  gint64 size = fd >= 0 ? lseek (fd, 0, SEEK_END) : -1;
  const gint64 starts[] = { 0, MAX (size - END_SIZE, 0) };
  guint8 end[END_SIZE];

  g_checksum_update (digest, (const guint8 *) &(gint64){ GINT64_TO_LE (size) }, sizeof size);
  if (fd < 0)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    {
      gssize length = pread (fd, end, sizeof end, starts[i]);

      g_checksum_update (digest, end, MAX (length, 0));
    }
  close (fd);
}

char *
assay_trace_stamp (const char *anchor)
{
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (GPtrArray) paths = NULL;

  if (!g_file_test (anchor, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
    return NULL;
  paths = list_trace_files (anchor);
  for (guint i = 0; i < paths->len; i++)
    digest_file (digest, paths->pdata[i]);
  return g_strdup (g_checksum_get_string (digest));
}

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
