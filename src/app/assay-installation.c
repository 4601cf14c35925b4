#include "assay-installation.h"

#include "assay-config.h"

static gboolean
is_uninstalled (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *build_root = realpath (ASSAY_BUILD_ROOT, NULL);

  return program != NULL && build_root != NULL && g_str_has_prefix (program, build_root);
}

static GSettings *
open_settings (void)
{
  g_autoptr (GSettingsSchemaSource) source =
      is_uninstalled () ? g_settings_schema_source_new_from_directory (ASSAY_BUILD_ROOT "/data",
                                                                       NULL, FALSE, NULL)
                        : NULL;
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
  return g_build_filename (is_uninstalled () ? ASSAY_SOURCE_ROOT "/data" : ASSAY_DATA_DIR,
                           "samples", name, NULL);
}
