#include "assay-presets.h"

#include <glib/gi18n-lib.h>

#include "assay-presets-resource.h"

static AssayPreset
read_preset (GKeyFile *file, const char *name)
{
  g_autofree char *marked = g_key_file_get_string (file, name, "Description", NULL);
  g_auto (GStrv) description = g_strsplit (marked, "\"", 3);

  return (AssayPreset){
    .name = g_intern_string (name),
    .title = g_key_file_get_string (file, name, "Title", NULL),
    .description = g_intern_string (_ (description[1])),
    .formulas =
        (const char *const *) g_key_file_get_string_list (file, name, "Formula", NULL, NULL),
    .is_percent = g_key_file_get_boolean (file, name, "Percent", NULL),
    .is_power_model = g_key_file_get_boolean (file, name, "PowerModel", NULL),
  };
}

static gpointer
read_presets (gpointer unused)
{
  g_autoptr (GBytes) bytes = g_resource_lookup_data (assay_presets_get_resource (),
                                                     "/org/assay/Assay/presets.ini", 0, NULL);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_auto (GStrv) names = NULL;
  AssayPreset *presets;

  g_key_file_load_from_bytes (file, bytes, G_KEY_FILE_NONE, NULL);
  names = g_key_file_get_groups (file, NULL);
  presets = g_new0 (AssayPreset, g_strv_length (names) + 1);
  for (guint i = 0; names[i] != NULL; i++)
    presets[i] = read_preset (file, names[i]);
  return presets;
}

const AssayPreset *
assay_get_presets (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, read_presets, NULL);
}

const AssayPreset *
assay_find_preset (const char *name)
{
  for (const AssayPreset *preset = assay_get_presets (); preset->name != NULL; preset++)
    if (g_ascii_strcasecmp (preset->name, name) == 0
        || (preset->title != NULL && g_ascii_strcasecmp (preset->title, name) == 0))
      return preset;
  return NULL;
}
