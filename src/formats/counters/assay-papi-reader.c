/* Finds the files that PAPI's high-level API wrote, one for each process. */

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-format.h"
#include "assay-papi-regions.h"
#include "assay-text.h"

#define FOLDER_NAME "papi_hl_output"
#define FILE_PREFIX "rank_"
/* Outside MPI a name has a random number below a million, so sparser numbers are no ranks. */
#define MAX_RANKS_A_FILE 16

/* Not an editor's backup of one, or a copy. */
static gboolean
has_name_of_rank (const char *path)
{
  return g_regex_match_simple ("/" FILE_PREFIX "[A-Za-z0-9]+(\\.json)?(\\.gz)?$", path, G_REGEX_RAW,
                               0);
}

static GPtrArray *
find_files (const char *folder)
{
  GPtrArray *paths = assay_folder_find (folder, FILE_PREFIX "*");

  for (guint i = paths->len; i-- > 0;)
    if (!has_name_of_rank (paths->pdata[i]) || g_file_test (paths->pdata[i], G_FILE_TEST_IS_DIR))
      g_ptr_array_remove_index (paths, i);
  return paths;
}

static gboolean
has_files (const char *folder)
{
  g_autoptr (GPtrArray) paths = find_files (folder);

  return paths->len > 0;
}

/* The folder itself, or else the latest run's in it, or else those of earlier runs, which PAPI has
 * renamed. */
static GPtrArray *
find_runs (const char *folder)
{
  g_autofree char *latest = g_build_filename (folder, FOLDER_NAME, NULL);
  const char *only = has_files (folder) ? folder : (has_files (latest) ? latest : NULL);
  GPtrArray *runs = assay_folder_find (folder, FOLDER_NAME "*");

  for (guint i = runs->len; i-- > 0;)
    if (only != NULL || !has_files (runs->pdata[i]))
      g_ptr_array_remove_index (runs, i);
  if (only != NULL)
    g_ptr_array_add (runs, g_strdup (only));
  return runs;
}

static void
warn_of_gaps (AssayTrial *trial, const gint32 *ranks, guint n_files)
{
  guint n_ranks = (guint) ranks[n_files - 1] + 1, first = 0;

  if (n_ranks == n_files || n_ranks / MAX_RANKS_A_FILE > n_files)
    return;
  while (ranks[first] == (gint32) first)
    first++;
  assay_trial_warn_of_damage (trial,
                              assay_ngettext ("%'u rank has no file: rank %u",
                                              "%'u ranks have no file, from rank %u on",
                                              n_ranks - n_files),
                              n_ranks - n_files, first);
}

/* The number in each name if they rise, as MPI's ranks do. A single process has a random one. */
static gint32 *
find_ranks (AssayTrial *trial, const GPtrArray *paths)
{
  gint32 *ranks = g_new0 (gint32, paths->len);
  gboolean are_ranks = paths->len > 0 && has_name_of_rank (paths->pdata[0]);

  for (guint i = 0; are_ranks && i < paths->len; i++)
    {
      char *end;
      guint64 rank = g_ascii_strtoull (strrchr (paths->pdata[i], '_') + 1, &end, 10);

      ranks[i] = (gint32) MIN (rank, G_MAXINT32);
      are_ranks = !g_ascii_isalpha (*end) && (i == 0 || ranks[i] > ranks[i - 1]);
    }
  if (are_ranks)
    warn_of_gaps (trial, ranks, paths->len);
  for (guint i = 0; (!are_ranks || paths->len == 1) && i < paths->len; i++)
    ranks[i] = (gint32) i;
  return ranks;
}

static void
add_metadata (AssayTrial *trial, const AssayPapiFile *file)
{
  static const char *const keys[][2] = {
    { "papi_version", "PAPI version" },
    { "cpu_info", "Processor" },
    { "cpu in mhz", "Clock MHz" },
    { "max_cpu_rate_mhz", "Clock MHz" },
    { "min_cpu_rate_mhz", "Lowest clock MHz" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (g_hash_table_contains (file->attributes, keys[i][0]))
      assay_trial_add_metadata (trial, keys[i][1],
                                g_hash_table_lookup (file->attributes, keys[i][0]));
}

static gboolean
read_process (AssayLoad *load, AssayPapiRegions *regions, const char *path, gint32 rank,
              GError **error)
{
  g_autofree char *label = g_filename_display_basename (path);
  g_autoptr (GError) fault = NULL;
  guint line_number = 0;
  g_autoptr (AssayInput) input = assay_input_open (load, path, &fault);
  g_autoptr (AssayPapiFile) file =
      input != NULL ? assay_papi_file_read (input, &line_number, &fault) : NULL;

  if (file != NULL)
    {
      add_metadata (load->trial, file);
      return assay_papi_regions_add_process (regions, file, rank, label, error);
    }
  if (!g_error_matches (fault, ASSAY_ERROR, ASSAY_ERROR_DAMAGED))
    {
      g_propagate_prefixed_error (error, g_steal_pointer (&fault), "%s: ", label);
      return FALSE;
    }
  if (line_number > 0)
    assay_trial_warn_of_damage (load->trial, _ ("%s, line %u: %s. That file is left out"), label,
                                line_number, fault->message);
  else
    assay_trial_warn_of_damage (load->trial, _ ("%s: %s. That file is left out"), label,
                                fault->message);
  return TRUE;
}

static gboolean
read_processes (AssayLoad *load, const GPtrArray *paths, GError **error)
{
  g_autoptr (AssayPapiRegions) regions = assay_papi_regions_new (load->trial);
  g_autofree gint32 *ranks = find_ranks (load->trial, paths);

  load->n_files = paths->len;
  for (guint i = 0; i < paths->len; i++, load->n_files_done++)
    if (!read_process (load, regions, paths->pdata[i], ranks[i], error))
      return FALSE;
  return assay_papi_regions_finish (regions, error);
}

static gboolean
read_run (AssayLoad *load, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) paths = find_files (folder);

  load->origin = g_canonicalize_filename (folder, NULL);
  load->is_named_by_folder = g_str_has_suffix (load->origin, "/" FOLDER_NAME);
  return read_processes (load, paths, error);
}

static gboolean
recognises_folder (const char *folder)
{
  g_autoptr (GPtrArray) runs = find_runs (folder);

  return runs->len > 0;
}

static gboolean
read_folder (AssayLoad *load, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) runs = find_runs (folder);

  if (runs->len != 1)
    return assay_fail (
        error, ASSAY_ERROR_INVALID_VALUE,
        _ ("This folder holds PAPI’s output of %u runs. Open one of the %s folders in it"),
        runs->len, FOLDER_NAME);
  return read_run (load, runs->pdata[0], error);
}

static gboolean
recognises_file (const char *head, gsize length)
{
  g_autofree char *text = g_strndup (head, length);

  return g_regex_match_simple (
      "\"(papi_version|cpu in mhz|parent_region_id|region_count)\"\\s*:", text, G_REGEX_RAW, 0);
}

/* One file stands for its whole run, unless it has been renamed. */
static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_autofree char *path = g_canonicalize_filename (load->path, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();

  if (has_name_of_rank (path))
    return read_run (load, folder, error);
  g_ptr_array_add (alone, path);
  return read_processes (load, alone, error);
}

const AssayFormat assay_papi_format = {
  .id = "papi",
  .title = N_ ("PAPI high-level output"),
  .recognises_file = recognises_file,
  .read_file = read_file,
  .names_in_folder = FOLDER_NAME,
  .recognises_folder = recognises_folder,
  .read_folder = read_folder,
};
