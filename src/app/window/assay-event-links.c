#include "assay-event-links.h"

#include "assay-lines.h"
#include "assay-ranking.h"
#include "assay-toasts.h"

/* The window keeps its links under the first key, and the name that they are aimed at under the
 * second. */
#define LINKS_KEY "assay-event-links"
#define NAME_KEY "assay-linked-event"

static gboolean
has_threads_to_correlate (const AssayProfile *profile)
{
  return profile->threads->len > 2;
}

static const struct
{
  const char *action, *page;
  /* NULL for always. */
  gboolean (*applies) (const AssayProfile *profile);
} links[] = {
  { "events", "events" },
  { "call-tree", "call-tree", assay_profile_has_paths },
  { "correlation", "threads/correlation", has_threads_to_correlate },
};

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
follow (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *name = g_object_get_data (window, NAME_KEY);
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

/* The selected one goes first, since two functions can have one name. */
static int
find_named_event (AssayView *view, const char *name, GError **error)
{
  int selected = assay_view_get_event (view);

  return selected >= 0
                 && g_str_equal (
                     assay_profile_get_event_name (assay_view_get_profile (view, NULL), selected),
                     name)
             ? selected
             : assay_view_find_event (view, name, error);
}

static gboolean
has_source (AssayPage *page)
{
  for (guint side = 0; side < assay_page_count_sides (page); side++)
    if (!assay_view_check_lines (assay_page_get_view (page, side), NULL))
      return FALSE;
  return TRUE;
}

void
assay_window_show_source (AssayWindow *window, const char *name)
{
  AssayPage *page = assay_window_get_shown_page (window);
  guint n_sides = g_str_equal (assay_window_get_page (window), "compare") ? 2 : 1;
  g_autoptr (GError) error = NULL;
  AssayDocument *documents[2] = { assay_session_get_current (assay_window_get_session (window)) };
  int events[2] = { -1, -1 };

  for (guint side = 0; n_sides == 2 && side < 2; side++)
    documents[side] = assay_page_get_document (page, side);
  for (guint side = 0; side < n_sides && error == NULL; side++)
    assay_view_check_lines (assay_document_get_view (documents[side]), &error);
  if (error == NULL && n_sides == 2)
    events[1] = find_named_event (assay_document_get_view (documents[1]), name, NULL);
  if (error == NULL)
    events[0] = find_named_event (assay_document_get_view (documents[0]), name,
                                  events[1] < 0 ? &error : NULL);
  if (error != NULL)
    {
      assay_notify (window, error->message);
      return;
    }
  for (guint side = 0; side < n_sides; side++)
    assay_document_select_event (documents[side], events[side]);
  assay_window_show_page (window, n_sides == 2 ? "compare/source" : "source");
  assay_document_announce_change (documents[0]);
}

static void
show_source (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_window_show_source (window, g_object_get_data (window, NAME_KEY));
}

static void
copy_name (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (window), g_object_get_data (window, NAME_KEY));
}

static void
enable (gpointer window, const char *action, gboolean is_enabled)
{
  g_object_set (g_action_map_lookup_action (g_object_get_data (window, LINKS_KEY), action),
                "enabled", is_enabled, NULL);
}

static void
aim (GSimpleAction *action, GVariant *text, gpointer window)
{
  const char *name = g_variant_get_string (text, NULL);
  AssayDocument *document = *name != '\0' ? find_document (window, name) : NULL;
  g_autofree char *page = assay_window_get_page_and_tab (window);

  g_object_set_data_full (window, NAME_KEY, g_strdup (name), g_free);
  enable (window, "copy-name", document != NULL);
  enable (window, "source",
          document != NULL && !g_str_has_suffix (page, "source")
              && has_source (assay_window_get_shown_page (window)));
  for (guint i = 0; i < G_N_ELEMENTS (links); i++)
    enable (window, links[i].action,
            document != NULL && !g_str_equal (links[i].page, page)
                && (links[i].applies == NULL
                    || links[i].applies (
                        assay_trial_get_profile (assay_document_get_trial (document)))));
}

void
assay_window_add_event_links (AssayWindow *window)
{
  static const GActionEntry entries[] = { { "aim", aim, "s" },       { "copy-name", copy_name },
                                          { "events", follow },      { "call-tree", follow },
                                          { "source", show_source }, { "correlation", follow } };
  GSimpleActionGroup *group = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (group), entries, G_N_ELEMENTS (entries), window);
  g_object_set_data_full (G_OBJECT (window), LINKS_KEY, group, g_object_unref);
  gtk_widget_insert_action_group (GTK_WIDGET (window), "event", G_ACTION_GROUP (group));
  g_action_group_activate_action (G_ACTION_GROUP (group), "aim", g_variant_new_string (""));
}
