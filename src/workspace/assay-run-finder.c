#include "assay-run-finder.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-input-files.h"
#include "assay-tau-files.h"
#include "assay-text.h"

/* Of folders within the one that was named. */
#define MAX_DEPTH 4
#define MAX_NAMED_UNKNOWN 3

typedef struct
{
  const AssayRunFinder *finder;
  /* The paths of the runs so far and of their files, and the real paths of the folders. */
  GHashTable *seen;
  const char *root;
  guint n_entries, n_runs;
  /* Files of no format that Assay reads. */
  guint n_unknown;
  GString *unknown;
} Search;

static gboolean visit (Search *self, const char *path, guint depth, GError **error);

static void
pass_over (Search *self, const char *path, const GError *problem)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (!g_error_matches (problem, ASSAY_ERROR, ASSAY_ERROR_UNKNOWN_FORMAT))
    g_ptr_array_add (self->finder->remarks, g_strdup_printf (_ ("Left out %s"), problem->message));
  else if (++self->n_unknown <= MAX_NAMED_UNKNOWN + 1)
    g_string_append_printf (self->unknown, "%s%s", self->n_unknown > 1 ? ", " : "",
                            self->n_unknown <= MAX_NAMED_UNKNOWN ? name : "…");
}

static AssayView *
open_run (const AssayRunFinder *finder, const char *location, GError **error)
{
  return assay_open (location,
                     &(AssayLoadOptions){ .omit_timeline = TRUE,
                                          .progress = finder->progress,
                                          .progress_data = finder->progress_data },
                     finder->cancellable, error);
}

/* Returns whether it is new. */
static gboolean
remember (Search *self, AssayTrial *trial)
{
  const char *path = assay_trial_get_path (trial);
  gboolean is_new = g_hash_table_add (self->seen, g_strdup (path));
  g_autoptr (GPtrArray) files =
      assay_trial_is_event_trace (trial) ? assay_trial_list_inputs (trial) : g_ptr_array_new ();

  for (guint i = 0; i < files->len; i++)
    g_hash_table_add (self->seen, g_strdup (files->pdata[i]));
  return is_new;
}

static char *
make_sort_key (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *key = g_utf8_collate_key_for_filename (name, -1);
  gboolean is_anchor = g_str_has_suffix (path, ".otf") || g_str_has_suffix (path, ".otf2");

  return g_strconcat (is_anchor ? "0" : "1", key, NULL);
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer keys)
{
  return strcmp (g_hash_table_lookup (keys, *(char *const *) a),
                 g_hash_table_lookup (keys, *(char *const *) b));
}

/* A trace's other files look like nothing, or like damage, until its anchor has been read. The
 * rest go as a file manager lists them, so that run-2 is added before run-16. */
static void
sort_paths (GPtrArray *paths)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < paths->len; i++)
    g_hash_table_insert (keys, paths->pdata[i], make_sort_key (paths->pdata[i]));
  g_ptr_array_sort_with_data (paths, compare_keys, keys);
}

/* Opening such a file would only give its folder's profile again, or the folder's @refusal. */
static gboolean
is_part_of_tau_run (const char *name, const GError *refusal)
{
  g_autofree char *prefix = assay_tau_file_parse_name (name, &(AssayThreadId){ 0 });

  if (g_error_matches (refusal, ASSAY_ERROR, ASSAY_ERROR_UNKNOWN_FORMAT))
    return FALSE;
  return prefix != NULL || g_str_has_prefix (name, ASSAY_TAU_METRIC_FOLDER_PREFIX)
         || (refusal == NULL && g_str_equal (name, "tauprofile.xml"));
}

static gboolean
visit_entries (Search *self, const char *folder, const GError *refusal, guint depth, GError **error)
{
  g_autoptr (GPtrArray) paths = assay_folder_find (folder, "*");
  g_autofree char *real = realpath (folder, NULL);

  /* A link can lead back to a folder above. */
  if (real == NULL || !g_hash_table_add (self->seen, g_strconcat (real, G_DIR_SEPARATOR_S, NULL)))
    return TRUE;
  sort_paths (paths);
  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = paths->pdata[i], *name = strrchr (path, G_DIR_SEPARATOR) + 1;

      if (*name != '.' && !g_hash_table_contains (self->seen, path)
          && !is_part_of_tau_run (name, refusal)
          && g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR)
          && !visit (self, path, depth + 1, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_error_of_several_runs (const GError *error)
{
  return g_error_matches (error, ASSAY_ERROR, ASSAY_ERROR_INVALID_VALUE);
}

gboolean
assay_error_may_hide_runs (const GError *error)
{
  return is_error_of_several_runs (error)
         || g_error_matches (error, ASSAY_ERROR, ASSAY_ERROR_UNKNOWN_FORMAT);
}

static gboolean
count_entry (Search *self, GError **error)
{
  guint most = self->finder->most_entries;

  if (most == 0 || ++self->n_entries <= most)
    return TRUE;
  assay_fail (error, ASSAY_ERROR_TOO_LARGE,
              _ ("This folder holds more than %'u files, which are too many to search. Choose one "
                 "that is nearer to the runs"),
              most);
  assay_file_prefix_error (error, self->root);
  return FALSE;
}

/* A folder that opens as one run may hold others as well. */
static gboolean
visit (Search *self, const char *path, guint depth, GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_autoptr (AssayView) view = open_run (self->finder, path, &problem);
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  gboolean is_new = view != NULL && remember (self, assay_view_get_trial (view));
  gboolean may_hold_more =
      is_folder && depth <= MAX_DEPTH
      && (view != NULL ? !self->finder->wants_one : assay_error_may_hide_runs (problem));
  guint n_before = self->n_runs;

  if (g_cancellable_set_error_if_cancelled (self->finder->cancellable, error)
      || !count_entry (self, error)
      || (may_hold_more && !visit_entries (self, path, problem, depth, error)))
    return FALSE;
  if (is_new)
    return self->finder->found (view, self->n_runs++ == n_before && is_folder ? path : NULL,
                                self->finder->data, error);
  if (view == NULL && depth == 0 && self->n_runs == 0)
    return assay_check_fault (problem, error);
  if (view == NULL
      && (!may_hold_more || (is_error_of_several_runs (problem) && self->n_runs == n_before)))
    pass_over (self, path, problem);
  return TRUE;
}

static gboolean
search_folder (const AssayRunFinder *finder, const char *folder, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) unknown = g_string_new (NULL);
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  Search self = { .finder = finder, .seen = seen, .root = absolute, .unknown = unknown };

  if (!visit (&self, absolute, 0, error))
    return FALSE;
  if (self.n_unknown > 0 && !finder->ignores_unknown_files)
    g_ptr_array_add (finder->remarks,
                     assay_text_format (assay_ngettext ("Left out %'u file that is no run: %s",
                                                        "Left out %'u files that are no runs: %s",
                                                        self.n_unknown),
                                        self.n_unknown, unknown->str));
  return TRUE;
}

gboolean
assay_find_runs (const AssayRunFinder *finder, const char *location, GError **error)
{
  g_autoptr (GPtrArray) locations = g_ptr_array_new_with_free_func (g_free);

  if (g_file_test (location, G_FILE_TEST_IS_DIR))
    return search_folder (finder, location, error);
  if (!assay_location_expand (location, locations, error))
    return FALSE;
  for (guint i = 0; i < locations->len; i++)
    {
      g_autoptr (AssayView) view = open_run (finder, locations->pdata[i], error);

      if (view == NULL || !finder->found (view, NULL, finder->data, error))
        return FALSE;
    }
  return TRUE;
}
