#include "assay-recent.h"

#include "assay-installation.h"
#include "assay-library-name.h"
#include "assay-widgets.h"

#define KEY "recent-files"
#define MAX_ENTRIES 10

void
assay_recent_add (const char *path)
{
  g_auto (GStrv) old = g_settings_get_strv (assay_get_settings (), KEY);
  g_autofree char *uri = assay_location_to_uri (path);
  const char *entries[MAX_ENTRIES + 1] = { uri };
  g_autofree char *samples = assay_get_sample_path ("/");

  if (g_str_has_prefix (path, samples))
    return;
  for (guint i = 0, n = 1; old[i] != NULL && n < MAX_ENTRIES; i++)
    if (!g_str_equal (old[i], uri))
      entries[n++] = old[i];
  g_settings_set_strv (assay_get_settings (), KEY, entries);
}

void
assay_recent_clear (void)
{
  g_settings_reset (assay_get_settings (), KEY);
}

static void
free_file (gpointer data)
{
  AssayRecentFile *file = data;

  g_free (file->uri);
  g_free (file->name);
  g_free (file->folder);
  g_free (file);
}

static AssayRecentFile *
describe (const char *uri, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  AssayRecentFile file = {
    g_strdup (uri),
    assay_location_get_title (path),
    g_path_is_absolute (path) ? g_filename_display_basename (folder) : g_strdup (folder),
  };

  return g_memdup2 (&file, sizeof file);
}

GPtrArray *
assay_recent_list (void)
{
  g_auto (GStrv) uris = g_settings_get_strv (assay_get_settings (), KEY);
  GPtrArray *files = g_ptr_array_new_with_free_func (free_file);

  for (guint i = 0; uris[i] != NULL; i++)
    {
      g_autofree char *path = assay_location_from_uri (uris[i]);

      if (path != NULL)
        g_ptr_array_add (files, describe (uris[i], path));
    }
  return files;
}

void
assay_recent_watch (GCallback func, gpointer object)
{
  g_signal_connect_object (assay_get_settings (), "changed::" KEY, func, object, G_CONNECT_SWAPPED);
}

static void
update_menu (GMenu *menu)
{
  g_autoptr (GPtrArray) files = assay_recent_list ();

  g_menu_remove_all (menu);
  for (guint i = 0; i < files->len; i++)
    {
      const AssayRecentFile *file = files->pdata[i];
      g_autofree char *text = g_strdup_printf ("%s — %s", file->name, file->folder);
      g_autofree char *label = assay_escape_mnemonics (text);
      g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

      g_menu_item_set_action_and_target (item, "win.open-path", "s", file->uri);
      g_menu_append_item (menu, item);
    }
}

void
assay_recent_fill_menu (GMenu *menu)
{
  assay_recent_watch (G_CALLBACK (update_menu), menu);
  update_menu (menu);
}
