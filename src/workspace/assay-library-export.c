#include "assay-library-export.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "assay-convert.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-input-files.h"
#include "assay-library.h"
#include "assay-open.h"
#include "assay-text.h"
#include "assay-trial-file.h"

#define PPK_ENDING ".ppk"
/* A file's name has at most 255 bytes, and a character up to 4. */
#define LONGEST_NAME 230
#define CHARACTERS_OF_A_LONGER_NAME 56

static AssayView *
open_copy (const char *name, GCancellable *cancellable, GError **error)
{
  return assay_open (name, &(AssayLoadOptions){ .omit_timeline = TRUE }, cancellable, error);
}

/* A .ppk has no source files of functions either, by which they can be grouped. */
static gboolean
fits_in_ppk (AssayView *view)
{
  AssayTrial *trial = assay_view_get_trial (view);

  return assay_view_get_n_threads (view) > 0 && !assay_trial_is_event_trace (trial)
         && !assay_trial_is_sampled (trial) && assay_trial_get_series (trial)->len == 0
         && assay_view_get_speed (view) == 0 && assay_view_get_grouping (view) == NULL
         && assay_trial_get_functions (trial)->len == 0
         && *assay_trial_get_provenance (trial)->notes == '\0';
}

static gboolean
write_trial (GOutputStream *stream, gpointer view, GCancellable *cancellable, GError **error)
{
  return assay_trial_file_write (view, assay_trial_get_provenance (assay_view_get_trial (view)),
                                 stream, cancellable, error);
}

static gboolean
is_the_library (const char *path)
{
  g_autofree char *library = assay_library_get_path ();
  g_autofree char *real_library = realpath (library, NULL);
  g_autofree char *real_path = realpath (path, NULL);

  return real_path != NULL && g_strcmp0 (real_path, real_library) == 0;
}

static gboolean
save (AssayView *view, const char *path, GPtrArray *remarks, GCancellable *cancellable,
      GError **error)
{
  if (is_the_library (path))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("The file to write is the library itself. Give it another name"));
  if (!assay_check_output (path, error))
    return FALSE;
  if (assay_convert_format_from_path (path, NULL) == ASSAY_CONVERT_NONE)
    return assay_file_replace (path, write_trial, view, cancellable, error);
  if (!assay_convert (view, NULL, ASSAY_KIND_AUTOMATIC, path, remarks, cancellable, error))
    return FALSE;
  if (assay_path_has_ending (path, PPK_ENDING) && !fits_in_ppk (view))
    g_ptr_array_add (remarks,
                     g_strdup_printf (_ ("The .ppk has only the profile of %s. A name that "
                                         "ends in .trial keeps all of the trial"),
                                      assay_view_get_name (view)));
  return TRUE;
}

/* A name that is not hidden, and leads to no other folder. */
static char *
make_file_name (const char *part)
{
  char *name = strlen (part) <= LONGEST_NAME
                   ? g_strdup (part)
                   : assay_text_keep_ends (part, CHARACTERS_OF_A_LONGER_NAME);

  if (*name == '.')
    *name = '_';
  return g_strdelimit (name, G_DIR_SEPARATOR_S, '_');
}

/* Numbered from 2 on. */
static char *
name_file (AssayView *view, guint number)
{
  const char *ending = fits_in_ppk (view) ? PPK_ENDING : ASSAY_TRIAL_FILE_ENDING;
  g_autofree char *stem = make_file_name (assay_view_get_name (view));

  if (assay_path_has_ending (stem, PPK_ENDING)
      || assay_path_has_ending (stem, ASSAY_TRIAL_FILE_ENDING))
    *strrchr (stem, '.') = '\0';
  return number > 1 ? g_strdup_printf ("%s (%u)%s", stem, number, ending)
                    : g_strconcat (stem, ending, NULL);
}

char *
assay_library_suggest_file_name (const char *name, GCancellable *cancellable, GError **error)
{
  g_autoptr (AssayView) view = open_copy (name, cancellable, error);

  return view != NULL ? name_file (view, 1) : NULL;
}

static char *
find_free_path (AssayView *view, const char *folder, GError **error)
{
  if (g_mkdir_with_parents (folder, 0777) != 0)
    {
      assay_fail_with_errno (error);
      assay_file_prefix_error (error, folder);
      return NULL;
    }
  for (guint number = 1;; number++)
    {
      g_autofree char *name = name_file (view, number);
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
}

static char *
choose_path (AssayView *view, const AssayLibraryEntry *entry, AssayDepth depth, const char *path,
             GError **error)
{
  g_autofree char *experiment =
      depth == ASSAY_DEPTH_APPLICATION ? make_file_name (entry->parts[1]) : NULL;
  g_autofree char *folder = g_build_filename (path, experiment, NULL);

  if (depth == ASSAY_DEPTH_TRIAL && !g_file_test (path, G_FILE_TEST_IS_DIR)
      && !g_str_has_suffix (path, G_DIR_SEPARATOR_S))
    return g_strdup (path);
  return find_free_path (view, folder, error);
}

GStrv
assay_library_export (const char *name, const char *path, GPtrArray *remarks,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) entries = assay_library_list (name, NULL, FALSE, cancellable, error);
  g_auto (GStrv) parts = assay_library_name_split (name, NULL);
  g_autoptr (GStrvBuilder) written = g_strv_builder_new ();

  if (entries == NULL)
    return NULL;
  for (guint i = 0; i < entries->len; i++)
    {
      const AssayLibraryEntry *entry = entries->pdata[i];
      g_autoptr (AssayView) view = open_copy (entry->location, cancellable, error);
      g_autofree char *file =
          view != NULL ? choose_path (view, entry, g_strv_length (parts), path, error) : NULL;

      if (file == NULL || !save (view, file, remarks, cancellable, error))
        return NULL;
      g_strv_builder_add (written, file);
    }
  return g_strv_builder_end (written);
}
