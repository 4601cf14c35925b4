#include "assay-recent.h"

#include "assay-installation.h"

#define KEY "recent-files"
#define MAX_ENTRIES 10

void
assay_recent_add (const char *path)
{
  g_auto (GStrv) old = g_settings_get_strv (assay_get_settings (), KEY);
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  const char *entries[MAX_ENTRIES + 1] = { uri };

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

static char *
make_label (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *folder_name = g_filename_display_basename (folder);
  g_autofree char *name = g_filename_display_basename (path);
  GString *label = g_string_new (NULL);

  g_string_printf (label, "%s — %s", name, folder_name);
  /* A single one would mark a mnemonic. */
  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}

static void
update_menu (GMenu *menu)
{
  g_auto (GStrv) uris = g_settings_get_strv (assay_get_settings (), KEY);

  g_menu_remove_all (menu);
  for (guint i = 0; uris[i] != NULL; i++)
    {
      g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);
      g_autofree char *label = path != NULL ? make_label (path) : NULL;
      g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

      g_menu_item_set_action_and_target (item, "win.open-path", "s", uris[i]);
      if (path != NULL)
        g_menu_append_item (menu, item);
    }
}

void
assay_recent_fill_menu (GMenu *menu)
{
  g_signal_connect_object (assay_get_settings (), "changed::" KEY, G_CALLBACK (update_menu), menu,
                           G_CONNECT_SWAPPED);
  update_menu (menu);
}
