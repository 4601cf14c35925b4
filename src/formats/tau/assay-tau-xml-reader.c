/* Finds the files of an XML profile and makes one run of them. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-format.h"
#include "assay-tau-files.h"
#include "assay-tau-run-files.h"
#include "assay-tau-xml-file.h"

#define SNAPSHOT_PREFIX "snapshot"
#define MERGED_PATTERN "*tauprofile.xml*"

/* The file does not say, but each total is its mean times this. 0 if that cannot be told. */
static guint
count_summarised_threads (const AssayProfile *profile)
{
  const AssayRange totals = profile->stored[ASSAY_STORED_TOTAL].cells;

  for (gsize total = totals.first; total < totals.first + totals.count; total++)
    {
      gsize mean = assay_profile_find_cell (profile, &profile->stored[ASSAY_STORED_MEAN_ALL],
                                            profile->cell_event[total]);
      double count =
          mean != ASSAY_NO_CELL ? round (profile->calls[total] / profile->calls[mean]) : 0;

      if (count >= 1 && count <= G_MAXINT32)
        return (guint) count;
    }
  return 0;
}

static gboolean
any_thread_has_data (const AssayProfile *profile)
{
  for (guint i = 0; i < profile->threads->len; i++)
    if (assay_profile_thread (profile, i)->has_data)
      return TRUE;
  return FALSE;
}

static void
warn_of_lost_threads (AssayTauRun *run)
{
  for (guint i = 0; i < run->profile->threads->len; i++)
    {
      const AssayThread *thread = assay_profile_thread (run->profile, i);
      g_autofree char *name = thread->has_data ? NULL : assay_thread_id_to_string (&thread->id);

      if (name != NULL)
        assay_trial_warn_of_damage (
            run->load->trial, _ ("Thread %s is left out, since none of its values could be read"),
            name);
    }
}

static gboolean
finish (AssayTauRun *run, GError **error)
{
  AssayProfile *profile = run->profile;
  gboolean has_threads = any_thread_has_data (profile);

  assay_tau_run_hoist_metadata (run);
  if (has_threads)
    warn_of_lost_threads (run);
  assay_profile_builder_drop_threads_without_data (run->builder);

  if (has_threads)
    memset (profile->stored, 0, sizeof profile->stored);
  else
    profile->n_summarised_threads = count_summarised_threads (profile);
  if (profile->n_summarised_threads > 0)
    assay_trial_warn (run->load->trial,
                      _ ("This profile is a summary (TAU_SUMMARY=1): it holds statistics over the "
                         "threads, and no values for single threads"));
  return assay_tau_run_finish (run, error);
}

static gboolean
read_files (AssayLoad *load, GArray *files, GError **error)
{
  g_auto (AssayTauRun) run = { 0 };
  g_autoptr (GPtrArray) lists = g_ptr_array_new ();

  g_ptr_array_add (lists, files);
  if (!assay_tau_keep_one_run (load, lists, error))
    return FALSE;
  assay_tau_warn_of_missing_ranks (load, lists);
  assay_tau_run_init (&run, load);
  load->n_files = files->len;
  for (; load->n_files_done < files->len; load->n_files_done++)
    {
      const char *path = g_array_index (files, AssayTauFile, load->n_files_done).path;
      g_autofree char *label = g_filename_display_basename (path);
      g_autoptr (AssayInput) input = assay_input_open (load, path, error);

      if (input == NULL || !assay_tau_xml_file_read (&run, input, label, error))
        {
          g_prefix_error (error, "%s: ", label);
          return FALSE;
        }
    }
  return finish (&run, error);
}

/* One snapshot file stands for all of its folder. */
static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_autofree char *name = g_path_get_basename (load->path);
  g_autofree char *folder = g_path_get_dirname (load->path);
  AssayThreadId id;
  g_autofree char *prefix = assay_tau_file_parse_name (name, &id);
  gboolean is_snapshot = g_strcmp0 (prefix, SNAPSHOT_PREFIX) == 0;
  g_autoptr (GArray) alone = assay_tau_files_single (load->path);
  g_autoptr (GArray) files = is_snapshot ? assay_tau_files_find (folder, prefix) : NULL;

  if (files == NULL || files->len == 0)
    return read_files (load, alone, error);
  if (!assay_tau_text_format.recognises_folder (folder))
    load->origin = g_steal_pointer (&folder);
  return read_files (load, files, error);
}

static gboolean
recognises_folder (const char *folder)
{
  g_autoptr (GArray) snapshots = assay_tau_files_find (folder, SNAPSHOT_PREFIX);

  return snapshots->len > 0 || assay_folder_holds (folder, MERGED_PATTERN);
}

static gboolean
read_folder (AssayLoad *load, const char *folder, GError **error)
{
  g_autoptr (GArray) files = assay_tau_files_find (folder, SNAPSHOT_PREFIX);

  if (files->len == 0)
    {
      g_autoptr (GPtrArray) merged = assay_folder_find (folder, MERGED_PATTERN);

      if (merged->len != 1)
        return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                           _ ("This folder holds several merged profiles. Open one of the files"));
      g_array_unref (files);
      files = assay_tau_files_single (merged->pdata[0]);
    }
  return read_files (load, files, error);
}

const AssayFormat assay_tau_xml_format = {
  .id = "tau-xml",
  .title = N_ ("TAU XML profile"),
  .recognises_file = assay_tau_xml_file_recognise,
  .read_file = read_file,
  .names_in_folder = "snapshot.N.C.T, tauprofile.xml",
  .recognises_folder = recognises_folder,
  .read_folder = read_folder,
};
