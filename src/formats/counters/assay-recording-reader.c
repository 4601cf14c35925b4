/* Makes a trial of a recording, or of a folder that has one for each rank. */

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-format.h"
#include "assay-recording-file.h"
#include "assay-recording-ranks.h"
#include "assay-recording.h"

/* While a recording grows, it is read again and again for its counters alone. */
static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_autoptr (AssaySampledRun) run = assay_sampled_run_new (load);
  g_autoptr (AssayRecordingStacks) stacks = assay_recording_stacks_new (run);
  g_autoptr (AssayIntervals) counters = NULL;
  gboolean is_live = load->options.is_live;
  double duration;

  if (load->options.n_shares > 0)
    return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                       _ ("One recording cannot be shared out. Name a folder of ranks"));
  counters = assay_recording_read (input, load->trial, is_live ? NULL : stacks, is_live, error);
  if (counters == NULL)
    return FALSE;
  duration = counters->edges[counters->length];
  assay_intervals_finish (counters, load->trial);
  return !assay_recording_stacks_have_code (stacks)
         || assay_sampled_run_finish (run, duration, error);
}

static void
take_warnings (AssayTrial *trial, AssayTrial *of_rank, const char *name)
{
  const GPtrArray *warnings = assay_trial_get_warnings (of_rank);

  for (guint i = 0; i < warnings->len; i++)
    if (g_strcmp0 (warnings->pdata[i], assay_trial_get_damage (of_rank)) == 0)
      assay_trial_warn_of_damage (trial, "%s: %s", name, (const char *) warnings->pdata[i]);
    else
      assay_trial_warn (trial, "%s", (const char *) warnings->pdata[i]);
}

/* A rank that cannot be read does not take the others with it. */
static gboolean
read_rank (AssayLoad *load, AssaySampledRun *run, const AssayRankFile *file, double *duration,
           GError **error)
{
  g_autofree char *name = g_filename_display_basename (file->path);
  g_autoptr (AssayTrial) own = assay_trial_new (assay_trial_get_format (load->trial));
  g_autoptr (AssayRecordingStacks) stacks = assay_recording_stacks_new (run);
  g_autoptr (GError) fault = NULL;
  g_autoptr (AssayInput) input = assay_input_open (load, file->path, &fault);
  g_autoptr (AssayIntervals) counters = NULL;

  assay_sampled_run_begin_rank (run, file->rank,
                                assay_rank_file_lookup (file, ASSAY_RECORDING_HOST), file->delay);
  if (input != NULL)
    counters = assay_recording_read (input, own, stacks, FALSE, &fault);
  load->n_files_done++;
  take_warnings (load->trial, own, name);
  if (counters != NULL)
    *duration = fmax (*duration, file->delay + counters->edges[counters->length]);
  else if (g_error_matches (fault, ASSAY_ERROR, ASSAY_ERROR_DAMAGED)
           || g_error_matches (fault, ASSAY_ERROR, ASSAY_ERROR_MISSING))
    assay_trial_warn_of_damage (load->trial, "%s: %s", name, fault->message);
  else
    {
      g_propagate_prefixed_error (error, g_steal_pointer (&fault), "%s: ", name);
      return FALSE;
    }
  if (counters != NULL && assay_rank_file_lookup (file, ASSAY_RECORDING_METRICS) == NULL)
    assay_trial_warn_of_damage (load->trial, _ ("%s has no call stacks, and is left out"), name);
  return TRUE;
}

/* The first rank speaks for the run. Every share needs its metrics, even one without a file. */
static gboolean
describe_run (AssayLoad *load, AssaySampledRun *run, const GArray *files, GError **error)
{
  static const char *const own_keys[] = { ASSAY_RECORDING_RANK, ASSAY_RECORDING_HOST,
                                          ASSAY_RECORDING_START, NULL };
  const GArray *metadata = assay_trial_get_metadata (g_array_index (files, AssayRankFile, 0).head);
  g_autoptr (AssayRecordingStacks) stacks = assay_recording_stacks_new (run);
  gboolean has_stacks = FALSE;

  for (guint i = 0; i < metadata->len; i++)
    {
      const AssayAttribute *attribute = &g_array_index (metadata, AssayAttribute, i);

      if (!g_strv_contains (own_keys, attribute->key))
        assay_trial_add_metadata (load->trial, attribute->key, attribute->value);
    }
  for (guint i = 0; i < files->len; i++)
    {
      const char *metrics = assay_rank_file_lookup (&g_array_index (files, AssayRankFile, i),
                                                    ASSAY_RECORDING_METRICS);

      has_stacks |= metrics != NULL;
      if (metrics != NULL && !assay_recording_stacks_add_metrics (stacks, metrics, error))
        return FALSE;
    }
  return has_stacks
         || assay_fail (error, ASSAY_ERROR_MISSING,
                        _ ("These ranks were recorded without call stacks. Open one rank’s file to "
                           "see its counters"));
}

static gboolean
read_folder (AssayLoad *load, const char *folder, GError **error)
{
  g_autoptr (GArray) files = assay_rank_files_choose (load, folder, error);
  g_autoptr (AssaySampledRun) run = assay_sampled_run_new (load);
  double duration = 0;
  AssayRange share;

  if (files == NULL || !describe_run (load, run, files, error))
    return FALSE;
  share = assay_load_get_share (load, files->len);
  load->n_files = share.count;
  for (gsize i = share.first; i < share.first + share.count; i++)
    if (!read_rank (load, run, &g_array_index (files, AssayRankFile, i), &duration, error))
      return FALSE;
  return assay_sampled_run_finish (run, duration, error);
}

const AssayFormat assay_recording_format = {
  .id = "recording",
  .title = N_ ("Assay recording"),
  .recognises_file = assay_recording_recognise,
  .read_file = read_file,
  .names_in_folder = ASSAY_RANK_FILE_PREFIX "N" ASSAY_RECORDING_ENDING,
  .recognises_folder = assay_folder_has_rank_files,
  .read_folder = read_folder,
  .has_shares = TRUE,
};
