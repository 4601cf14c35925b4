#include "assay-run-sets.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-run-finder.h"
#include "assay-tau-files.h"

/* The files of a TAU profile or a trace count as one. */
#define MOST_FILES 10000

static gboolean
add_run (AssayView *view, const char *folder, gpointer data, GError **error)
{
  GPtrArray *paths = data;

  g_ptr_array_add (paths, g_strdup (assay_trial_get_path (assay_view_get_trial (view))));
  return paths->len <= ASSAY_MOST_AT_ONCE
         || assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                        _ ("This folder holds more than %d runs. Open those that you need, or add "
                           "the folder to the library"),
                        ASSAY_MOST_AT_ONCE);
}

static char *
make_sort_key (const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);

  return g_utf8_collate_key_for_filename (shown, -1);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  g_autofree char *left = make_sort_key (*(char *const *) a);
  g_autofree char *right = make_sort_key (*(char *const *) b);

  return strcmp (left, right);
}

gboolean
assay_list_folder_runs (const char *folder, GPtrArray *paths, GPtrArray *remarks,
                        GCancellable *cancellable, GError **error)
{
  const AssayRunFinder finder = { add_run,
                                  paths,
                                  remarks,
                                  .cancellable = cancellable,
                                  .ignores_unknown_files = TRUE,
                                  .most_entries = MOST_FILES };
  gboolean has_runs = assay_find_runs (&finder, folder, error);

  /* They would bury the error. */
  if (g_error_matches (*error, ASSAY_ERROR, ASSAY_ERROR_TOO_LARGE))
    g_ptr_array_set_size (remarks, 0);
  /* The finder takes traces first. */
  g_ptr_array_sort (paths, compare_paths);
  return has_runs;
}

char *
assay_identify_run (const char *path)
{
  AssayThreadId unused;
  char *up_to_thread = assay_tau_file_parse_name (path, &unused);
  g_autofree char *prefix = up_to_thread != NULL ? g_path_get_basename (up_to_thread) : NULL;

  if (prefix != NULL
      && (g_str_equal (prefix, "profile") || g_str_equal (prefix, "snapshot")
          || g_str_has_prefix (prefix, "dump")))
    return up_to_thread;
  g_free (up_to_thread);
  return g_strdup (path);
}

/* By name, then by path from its end, so that the trials that are most alike are neighbours. */
static int
compare_endings (gconstpointer a, gconstpointer b)
{
  AssayTrial *one = *(AssayTrial *const *) a, *other = *(AssayTrial *const *) b;
  const char *left = assay_trial_get_path (one), *right = assay_trial_get_path (other);
  gsize n_left = strlen (left), n_right = strlen (right);
  int order = strcmp (assay_trial_get_name (one), assay_trial_get_name (other));

  while (order == 0 && n_left > 0 && n_right > 0)
    order = left[--n_left] - right[--n_right];
  return order != 0 ? order : (n_left > 0) - (n_right > 0);
}

GHashTable *
assay_trials_name_apart (const GPtrArray *trials)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  GHashTable *names = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  g_ptr_array_extend (sorted, (GPtrArray *) trials, NULL, NULL);
  g_ptr_array_sort (sorted, compare_endings);
  for (guint i = 0; i < sorted->len; i++)
    {
      AssayTrial *trial = sorted->pdata[i];
      g_autofree char *from_previous =
          assay_trial_get_name_apart_from (trial, sorted->pdata[MAX (i, 1) - 1]);
      g_autofree char *from_next =
          assay_trial_get_name_apart_from (trial, sorted->pdata[MIN (i + 1, sorted->len - 1)]);

      g_hash_table_insert (
          names, trial,
          g_strdup (strlen (from_next) > strlen (from_previous) ? from_next : from_previous));
    }
  return names;
}

gboolean
assay_sizes_make_series (const GArray *sizes)
{
  for (guint i = 1; sizes->len >= ASSAY_FEWEST_TO_SCALE && i < sizes->len; i++)
    if (g_array_index (sizes, guint, i) != g_array_index (sizes, guint, 0))
      return TRUE;
  return FALSE;
}
