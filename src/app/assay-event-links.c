#include "assay-event-links.h"

#include <glib/gi18n-lib.h>

#include "assay-window.h"

#define NAME_KEY "assay-linked-event"

static gboolean
has_threads_to_correlate (const AssayProfile *profile)
{
  return profile->threads->len > 2;
}

static const struct
{
  const char *action, *page, *label;
  /* NULL for always. */
  gboolean (*applies) (const AssayProfile *profile);
} links[] = {
  { "events", "events", N_ ("Show in E_vents") },
  { "call-tree", "call-tree", N_ ("Show in Ca_ll Tree"), assay_profile_has_paths },
  { "correlation", "threads/correlation", N_ ("Show Co_rrelations"), has_threads_to_correlate },
};

void
assay_event_links_add (GMenuModel *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (links); i++)
    {
      g_autofree char *action = g_strconcat ("event.", links[i].action, NULL);
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (links[i].label), action);

      g_menu_item_set_attribute (item, "hidden-when", "s", "action-missing");
      g_menu_append_item (section, item);
    }
  g_menu_prepend_section (G_MENU (menu), NULL, G_MENU_MODEL (section));
}

/* A part of a name is not enough, since a row may be anything. */
static int
find_event (AssayDocument *document, const char *name)
{
  AssayView *view = document != NULL ? assay_document_get_view (document) : NULL;
  const AssayProfile *profile = view != NULL ? assay_view_get_profile (view, NULL) : NULL;

  return profile != NULL ? assay_profile_find_event (profile, name, FALSE) : -1;
}

/* The current trial; or in a comparison, a side that has the event. */
static AssayDocument *
find_document (AssayWindow *window, const char *name)
{
  AssaySession *session = assay_window_get_session (window);
  AssayDocument *candidates[3] = { assay_session_get_current (session) };

  if (g_str_equal (assay_window_get_page (window), "compare"))
    assay_session_get_pair (session, &candidates[1], &candidates[2]);
  for (guint i = 0; i < G_N_ELEMENTS (candidates); i++)
    if (find_event (candidates[i], name) >= 0)
      return candidates[i];
  return NULL;
}

static void
follow (GSimpleAction *action, GVariant *parameter, AssayWindow *window)
{
  const char *name = g_object_get_data (G_OBJECT (action), NAME_KEY);
  AssayDocument *document = find_document (window, name);
  guint i = 0;

  while (!g_str_equal (links[i].action, g_action_get_name (G_ACTION (action))))
    i++;
  if (document == NULL)
    return;
  if (document != assay_session_get_current (assay_window_get_session (window)))
    assay_session_select (assay_window_get_session (window), document);
  assay_document_show_event (document, find_event (document, name));
  assay_window_show_page (window, links[i].page);
}

gboolean
assay_event_links_aim (GtkWidget *widget, const char *name)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  AssayDocument *document =
      name != NULL && ASSAY_IS_WINDOW (root) ? find_document (ASSAY_WINDOW (root), name) : NULL;
  g_autofree char *page =
      document != NULL ? assay_window_get_page_and_tab (ASSAY_WINDOW (root)) : NULL;
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  for (guint i = 0; document != NULL && i < G_N_ELEMENTS (links); i++)
    if (!g_str_equal (links[i].page, page)
        && (links[i].applies == NULL
            || links[i].applies (assay_trial_get_profile (assay_document_get_trial (document)))))
      {
        g_autoptr (GSimpleAction) action = g_simple_action_new (links[i].action, NULL);

        g_object_set_data_full (G_OBJECT (action), NAME_KEY, g_strdup (name), g_free);
        g_signal_connect_object (action, "activate", G_CALLBACK (follow), root, 0);
        g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (action));
      }
  gtk_widget_insert_action_group (widget, "event", G_ACTION_GROUP (group));
  return document != NULL;
}
