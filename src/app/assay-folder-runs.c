#include "assay-folder-runs.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-run-finder.h"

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
