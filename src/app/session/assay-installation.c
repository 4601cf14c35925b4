#include "assay-installation.h"

#include "assay-config.h"
#include "assay-folders.h"

/* GLib looks only in the usual prefixes, and so cannot be left to find the schema. */
static GSettings *
open_settings (void)
{
  g_autoptr (GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory (
      ASSAY_FOLDER (ASSAY_SCHEMA_DIR), NULL, FALSE, NULL);
  g_autoptr (GSettingsSchema) schema =
      source != NULL ? g_settings_schema_source_lookup (source, ASSAY_APP_ID, FALSE) : NULL;

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (ASSAY_APP_ID);
}

GSettings *
assay_get_settings (void)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = open_settings ();
  return settings;
}

char *
assay_get_sample_path (const char *name)
{
  return g_build_filename (ASSAY_FOLDER (ASSAY_DATA_DIR), "samples", name, NULL);
}
