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
  g_autofree char *folder_name =
      g_path_is_absolute (path) ? g_filename_display_basename (folder) : g_strdup (folder);
  g_autofree char *name = assay_location_get_title (path);
  g_autofree char *label = g_strdup_printf ("%s — %s", name, folder_name);

  return assay_escape_mnemonics (label);
}

static void
update_menu (GMenu *menu)
{
  g_auto (GStrv) uris = g_settings_get_strv (assay_get_settings (), KEY);

  g_menu_remove_all (menu);
  for (guint i = 0; uris[i] != NULL; i++)
    {
      g_autofree char *path = assay_location_from_uri (uris[i]);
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
