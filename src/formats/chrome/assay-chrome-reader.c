/* Finds the files of Chrome's trace events: one, or a folder with one for each rank. */

#include <glib/gi18n-lib.h>

#include "assay-chrome-trace.h"
#include "assay-chrome-writers.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-format.h"
#include "assay-regex.h"
#include "assay-text.h"

static gboolean
recognises_json (const AssayJsonPart *part)
{
  return (part->depth == 1 && part->kind == ASSAY_JSON_ARRAY
          && assay_json_has_key (part, 0, "traceEvents"))
         || (part->depth == 2 && part->keys[0] == NULL && assay_json_has_key (part, 1, "ph"));
}

/* For a file that is not valid JSON as far as that sign. */
static gboolean
recognises_file (const char *head, gsize length)
{
  g_autofree char *text = g_strndup (head, length);

  return g_regex_match (
      assay_raw_regex ("(?s)^(\\xEF\\xBB\\xBF)?\\s*(\\[\\s*\\{.*\"ph\"\\s*:.*\"ts\"\\s*:|"
                       "\\{.*(\"traceEvents\"|\"deviceProperties\")\\s*:\\s*\\[)"),
      text, 0, NULL);
}

static AssayChromeFile *
add_file (AssayChromeEvents *events, const char *path, AssayInput *input, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);
  AssayChromeFile *file = assay_chrome_events_read (events, input, name, error);

  if (file != NULL)
    assay_chrome_guess_writers (events);
  return file;
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_auto (AssayChromeEvents) events = { 0 };

  assay_chrome_events_init (&events, load->trial);
  return add_file (&events, load->path, input, error) != NULL
         && assay_chrome_make_trial (load, &events, error);
}

static gboolean
look_for_sign (const AssayJsonPart *part, gpointer is_found, GError **error)
{
  if (part->depth == 2)
    assay_json_skip (part);
  return !(*(gboolean *) is_found = recognises_json (part));
}

static gboolean
is_trace (const char *path)
{
  g_autoptr (AssayInput) input = NULL;
  gboolean is_found = FALSE;
  gsize length;

  if (!(g_str_has_suffix (path, ".json") || g_str_has_suffix (path, ".json.gz"))
      || (input = assay_input_open_aside (path, NULL, NULL)) == NULL || !assay_json_starts (input))
    return FALSE;
  length = assay_input_peek (input, ASSAY_HEAD_SIZE);
  if (recognises_file ((const char *) input->at, length))
    return TRUE;
  assay_json_read (input, look_for_sign, &is_found, &(guint){ 0 }, NULL);
  return is_found;
}

static GPtrArray *
find_traces (const char *folder)
{
  GPtrArray *paths = assay_folder_find (folder, "*.json*");

  for (guint i = paths->len; i-- > 0;)
    if (!is_trace (paths->pdata[i]))
      g_ptr_array_remove_index (paths, i);
  return paths;
}

static gboolean
recognises_folder (const char *folder)
{
  g_autoptr (GPtrArray) paths = find_traces (folder);

  return paths->len > 0;
}

static int
find_rank_in_name (const char *name)
{
  g_autofree char *number =
      assay_regex_fetch (assay_regex ("(?i)(?:rank|worker)[-_.]?([0-9]{1,6})(?![0-9])"), name, 1);

  return number != NULL ? (int) g_ascii_strtoll (number, NULL, 10) : -1;
}

static gboolean
read_rank (AssayLoad *load, AssayChromeEvents *events, const char *path, GHashTable *ranks,
           GError **error)
{
  g_autoptr (AssayInput) input = assay_input_open (load, path, error);
  AssayChromeFile *file = input != NULL ? add_file (events, path, input, error) : NULL;

  if (file == NULL)
    {
      assay_file_prefix_error (error, path);
      return FALSE;
    }
  if (file->rank < 0)
    file->rank = find_rank_in_name (file->name);
  return load->n_files == 1
         || (file->rank >= 0 && g_hash_table_add (ranks, GINT_TO_POINTER (file->rank)))
         || assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                        _ ("This folder holds %'u traces, which are not one for each rank of a "
                           "run. Open one of them, such as %s"),
                        load->n_files, file->name);
}

static void
warn_of_gaps (const AssayChromeEvents *events, GHashTable *ranks)
{
  guint n_ranks = 0, n_missing, first = 0;

  for (guint i = 0; i < events->files->len; i++)
    {
      const AssayChromeFile *file = events->files->pdata[i];

      n_ranks = MAX (n_ranks, (guint) file->rank + 1);
    }
  n_missing = n_ranks - events->files->len;
  while (g_hash_table_contains (ranks, GUINT_TO_POINTER (first)))
    first++;
  /* It is usual to record only some ranks, so this is no damage. */
  if (n_missing > 0)
    assay_trial_warn (events->trial,
                      assay_ngettext ("%'u rank has no file: rank %u",
                                      "%'u ranks have no file, from rank %u on", n_missing),
                      n_missing, first);
}

static gboolean
read_folder (AssayLoad *load, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) paths = find_traces (folder);
  g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);
  g_auto (AssayChromeEvents) events = { 0 };

  assay_chrome_events_init (&events, load->trial);
  load->n_files = paths->len;
  events.has_several_files = paths->len > 1;
  for (guint i = 0; i < paths->len; i++, load->n_files_done++)
    if (!read_rank (load, &events, paths->pdata[i], ranks, error))
      return FALSE;
  if (paths->len == 1)
    load->origin = g_strdup (paths->pdata[0]);
  else
    warn_of_gaps (&events, ranks);
  return assay_chrome_make_trial (load, &events, error);
}

const AssayFormat assay_chrome_format = {
  .id = "chrome-trace",
  .title = N_ ("Chrome trace events"),
  .recognises_file = recognises_file,
  .recognises_json = recognises_json,
  .read_file = read_file,
  .names_in_folder = "*.json",
  .recognises_folder = recognises_folder,
  .read_folder = read_folder,
};
