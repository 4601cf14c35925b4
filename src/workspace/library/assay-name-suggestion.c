#include "assay-name-suggestion.h"

#include "assay-metadata.h"
#include "assay-recording.h"

static char *
name_after_file (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  return assay_library_name_make_part (g_str_equal (name, G_DIR_SEPARATOR_S) ? "" : name);
}

static char *
find_program (AssayTrial *trial)
{
  const char *executable = assay_trial_look_up (trial, "Executable");
  const char *command = assay_trial_look_up (trial, ASSAY_RECORDING_COMMAND);
  g_auto (GStrv) words = NULL;

  if (executable != NULL && *executable != '\0')
    return name_after_file (executable);
  if (command != NULL && g_shell_parse_argv (command, NULL, &words, NULL))
    return name_after_file (words[0]);
  return NULL;
}

static const AssayLibraryEntry *
find_neighbour (const char *folder, const GPtrArray *entries)
{
  g_autofree char *shown = g_filename_display_name (folder);
  const AssayLibraryEntry *last = NULL;

  for (guint i = 0; i < entries->len; i++)
    {
      const AssayLibraryEntry *entry = entries->pdata[i];
      g_autofree char *its_folder = g_path_get_dirname (entry->origin);

      if (g_str_equal (its_folder, shown) && (last == NULL || entry->id > last->id))
        last = entry;
    }
  return last;
}

GStrv
assay_library_suggest_name (const char *location, gboolean is_folder_of_runs, AssayTrial *trial,
                            const GPtrArray *entries)
{
  g_autofree char *folder = is_folder_of_runs ? g_strdup (location) : g_path_get_dirname (location);
  g_autofree char *above = g_path_get_dirname (folder);
  const AssayLibraryEntry *neighbour = find_neighbour (folder, entries);
  GStrv parts =
      assay_location_is_stored (location) ? assay_library_name_split (location, NULL) : NULL;

  if (parts != NULL)
    return parts;
  parts = g_new0 (char *, ASSAY_DEPTH_TRIAL + 1);
  if (neighbour != NULL)
    parts[0] = g_strdup (neighbour->parts[0]);
  else if (trial == NULL || (parts[0] = find_program (trial)) == NULL)
    parts[0] = name_after_file (above);
  parts[1] = neighbour != NULL ? g_strdup (neighbour->parts[1]) : name_after_file (folder);
  parts[2] = trial != NULL ? assay_library_name_make_part (assay_trial_get_name (trial))
                           : name_after_file (location);
  return parts;
}
