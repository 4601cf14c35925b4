#include "assay-thread-links.h"

#include "assay-thread-list.h"
#include "assay-thread-sides.h"
#include "assay-toasts.h"

/* The window keeps its links under this key, and each of those its two lists. */
#define LINKS_KEY "assay-thread-links"
#define LISTS_KEY "assay-thread-lists"

static AssayDocument *
get_current (AssayWindow *window)
{
  return assay_session_get_current (assay_window_get_session (window));
}

static char *
choose_usual (AssayDocument *document)
{
  AssayView *view = assay_document_get_view (document);
  const AssayClusters *clusters = assay_document_get_state (document)->clusters;

  if (assay_view_has_thread_selection (view))
    return assay_view_list_threads (view);
  return g_strdup (clusters != NULL && clusters->n_clusters > 1 ? "cluster:0/cluster:1" : "0");
}

/* Returns the lists with any cluster spelt out, since clusters change with their settings. */
static GStrv
resolve (AssayDocument *document, const char *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, "/", 2);
  const char *const lists[] = { parts[0], parts[0] != NULL ? parts[1] : NULL };
  AssayView *sides[2];
  GStrv resolved;

  if (!assay_view_split_threads (assay_document_get_view (document), lists,
                                 assay_document_get_state (document)->clusters, sides, error))
    return NULL;
  resolved = g_new0 (char *, 3);
  for (guint side = 0; side < 2; side++)
    {
      g_autoptr (AssayView) view = sides[side];

      resolved[side] = lists[side] != NULL && *lists[side] != '\0' ? assay_view_list_threads (view)
                                                                   : g_strdup ("");
    }
  return resolved;
}

void
assay_window_compare_threads (AssayWindow *window, const char *lists)
{
  AssayDocument *document = get_current (window);
  g_autofree char *text = *lists != '\0' ? g_strdup (lists) : choose_usual (document);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) resolved = resolve (document, text, &error);

  if (resolved == NULL)
    {
      assay_notify (window, error->message);
      return;
    }
  assay_session_compare_threads (assay_window_get_session (window), document,
                                 (const char *const *) resolved);
  assay_window_show_page (window, "compare");
}

static void
follow (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_action_group_activate_action (
      window, "compare-threads",
      g_variant_new_string (g_object_get_data (G_OBJECT (action), LISTS_KEY)));
}

/* Takes @lists, which may be NULL. */
static void
offer (AssayWindow *window, const char *name, char *lists)
{
  GObject *action = G_OBJECT (
      g_action_map_lookup_action (g_object_get_data (G_OBJECT (window), LINKS_KEY), name));
  g_auto (GStrv) resolved = lists != NULL ? resolve (get_current (window), lists, NULL) : NULL;

  g_object_set_data_full (action, LISTS_KEY, lists, g_free);
  g_object_set (action, "enabled", resolved != NULL, NULL);
}

static void
aim (GSimpleAction *action, GVariant *text, gpointer window)
{
  const char *list = g_variant_get_string (text, NULL);
  AssayView *view = *list != '\0' && get_current (window) != NULL
                        ? assay_document_get_view (get_current (window))
                        : NULL;
  g_autoptr (AssayView) aimed =
      view != NULL ? assay_view_with_thread_list (view, list, NULL) : NULL;
  g_autofree char *selected = aimed != NULL && assay_view_has_thread_selection (view)
                                  ? assay_view_list_threads (view)
                                  : NULL;

  offer (window, "with-others", aimed != NULL ? g_strdup (list) : NULL);
  offer (window, "with-selected", selected != NULL ? g_strjoin ("/", selected, list, NULL) : NULL);
  offer (window, "with-each-other",
         aimed != NULL && assay_view_get_n_threads (aimed) == 2 ? g_strdup_printf (
             "%u/%u", assay_view_get_thread (aimed, 0), assay_view_get_thread (aimed, 1))
                                                                : NULL);
}

void
assay_window_add_thread_links (AssayWindow *window)
{
  static const GActionEntry entries[] = { { "aim", aim, "s" },
                                          { "with-others", follow },
                                          { "with-selected", follow },
                                          { "with-each-other", follow } };
  GSimpleActionGroup *group = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (group), entries, G_N_ELEMENTS (entries), window);
  g_object_set_data_full (G_OBJECT (window), LINKS_KEY, group, g_object_unref);
  gtk_widget_insert_action_group (GTK_WIDGET (window), "thread", G_ACTION_GROUP (group));
  g_action_group_activate_action (G_ACTION_GROUP (group), "aim", g_variant_new_string (""));
}
