/* Finds the files of a text profile and names its metrics. */

#include <glib/gi18n-lib.h>

#include "assay-file.h"
#include "assay-format.h"
#include "assay-tau-run-files.h"
#include "assay-tau-text-batches.h"
#include "assay-tau-text-file.h"

static void
metric_free (gpointer data)
{
  AssayMetricFiles *metric = data;

  g_free (metric->folder_name);
  g_array_unref (metric->files);
  g_free (metric);
}

/* Takes @files, and leaves out a metric without any. */
static void
add_metric (GPtrArray *metrics, GArray *files, const char *folder)
{
  AssayMetricFiles metric = { .files = files };

  if (files->len == 0)
    {
      g_array_unref (files);
      return;
    }
  metric.folder_name = folder != NULL ? g_filename_display_basename (folder) : NULL;
  g_ptr_array_add (metrics, g_memdup2 (&metric, sizeof metric));
}

static void
add_metric_folders (GPtrArray *metrics, const char *folder, const char *prefix)
{
  g_autoptr (GPtrArray) folders = assay_folder_find (folder, ASSAY_TAU_METRIC_FOLDER_PREFIX "*");

  for (guint i = 0; i < folders->len; i++)
    add_metric (metrics, assay_tau_files_find (folders->pdata[i], prefix), folders->pdata[i]);
}

static GPtrArray *
find_metrics (const char *folder)
{
  static const char *const prefixes[] = { "profile", "dump" };
  GPtrArray *metrics = g_ptr_array_new_with_free_func (metric_free);

  for (guint i = 0; i < G_N_ELEMENTS (prefixes) && metrics->len == 0; i++)
    {
      add_metric (metrics, assay_tau_files_find (folder, prefixes[i]), NULL);
      add_metric_folders (metrics, folder, prefixes[i]);
    }
  return metrics;
}

static gboolean
choose_files (AssayLoad *load, GPtrArray *metrics, GError **error)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new ();

  for (guint i = 0; i < metrics->len; i++)
    g_ptr_array_add (lists, ((AssayMetricFiles *) metrics->pdata[i])->files);
  if (!assay_tau_keep_one_run (load, lists, error))
    return FALSE;
  for (guint i = metrics->len; i-- > 0;)
    if (((GArray *) lists->pdata[i])->len == 0)
      {
        g_ptr_array_remove_index (lists, i);
        g_ptr_array_remove_index (metrics, i);
      }
  /* As in TAU, profiles win over the metrics' folders beside them. */
  if (metrics->len > 1 && ((AssayMetricFiles *) metrics->pdata[0])->folder_name == NULL)
    {
      g_ptr_array_set_size (lists, 1);
      g_ptr_array_set_size (metrics, 1);
    }
  assay_tau_warn_of_missing_ranks (load, lists);
  return TRUE;
}

/* NULL if none of its files can be read. */
static char *
read_metric_name (AssayLoad *load, const AssayMetricFiles *metric)
{
  char *name = NULL;

  for (guint i = 0; name == NULL && i < metric->files->len; i++)
    name = assay_tau_text_file_read_metric_name (
        load, g_array_index (metric->files, AssayTauFile, i).path);
  return name;
}

/* A metric that is lost on every thread must not take all the threads with it. */
static gboolean
declare_metrics (AssayTauRun *run, GPtrArray *metrics, GError **error)
{
  for (guint i = 0; i < metrics->len;)
    {
      AssayMetricFiles *metric = metrics->pdata[i];
      g_autofree char *name = read_metric_name (run->load, metric);

      if (name == NULL && metrics->len > 1)
        {
          assay_trial_warn_of_damage (run->load->trial,
                                      _ ("%s is left out, since none of its files can be read"),
                                      metric->folder_name);
          g_ptr_array_remove_index (metrics, i);
          continue;
        }
      if (!assay_add_distinct_metric (run->builder, name != NULL ? name : "Time", error))
        return FALSE;
      metric->name = assay_profile_metric (run->profile, i++)->name;
    }
  return TRUE;
}

static gboolean
read_metrics (AssayLoad *load, GPtrArray *metrics, GError **error)
{
  g_auto (AssayTauRun) run = { 0 };

  assay_tau_run_init (&run, load);
  if (!choose_files (load, metrics, error) || !declare_metrics (&run, metrics, error)
      || !assay_tau_text_read_threads (&run, metrics, error))
    return FALSE;

  /* What is left needs all threads, so it is done when the shares are joined. */
  if (load->options.n_shares > 0)
    {
      assay_trial_take_profile (load->trial, assay_profile_builder_finish (run.builder));
      return TRUE;
    }
  assay_tau_run_hoist_metadata (&run);
  return assay_tau_run_finish (&run, error);
}

static gboolean
recognises_folder (const char *folder)
{
  g_autoptr (GPtrArray) metrics = find_metrics (folder);

  return metrics->len > 0;
}

static gboolean
read_folder (AssayLoad *load, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) metrics = find_metrics (folder);

  return read_metrics (load, metrics, error);
}

/* One file stands for its whole run: its siblings, in every metric's folder. */
static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_autoptr (GPtrArray) metrics = g_ptr_array_new_with_free_func (metric_free);
  g_autofree char *path = g_canonicalize_filename (load->path, NULL);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *folder_name = g_path_get_basename (folder);
  AssayThreadId id;
  g_autofree char *prefix = assay_tau_file_parse_name (name, &id);

  if (prefix != NULL && g_str_has_prefix (folder_name, ASSAY_TAU_METRIC_FOLDER_PREFIX))
    {
      load->origin = g_path_get_dirname (folder);
      add_metric_folders (metrics, load->origin, prefix);
    }
  else if (prefix != NULL)
    {
      load->origin = g_strdup (folder);
      add_metric (metrics, assay_tau_files_find (folder, prefix), NULL);
    }
  if (metrics->len == 0)
    add_metric (metrics, assay_tau_files_single (path), NULL);

  /* A dump is another trial than the final profile beside it, so it cannot go by their folder. */
  if (g_strcmp0 (prefix, "profile") != 0)
    g_clear_pointer (&load->origin, g_free);
  return read_metrics (load, metrics, error);
}

const AssayFormat assay_tau_text_format = {
  .id = "tau-text",
  .title = N_ ("TAU text profile"),
  .recognises_file = assay_tau_text_file_recognise,
  .read_file = read_file,
  .names_in_folder = "profile.N.C.T, dump.N.C.T, MULTI__*",
  .recognises_folder = recognises_folder,
  .read_folder = read_folder,
  .has_shares = TRUE,
};
