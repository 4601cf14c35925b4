#include "assay-window-keys.h"

#include "assay-widgets.h"

#define PAGES_KEY "assay-pages"
#define SIDEBAR_KEY "assay-sidebar"

static int
get_step (GSimpleAction *action)
{
  return g_str_has_prefix (g_action_get_name (G_ACTION (action)), "next") ? 1 : -1;
}

/* The position that lies @n_steps from @start, in a ring of @count. */
static guint
go_round (guint start, int n_steps, guint count)
{
  return (start + count + n_steps) % count;
}

static void
on_tab (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GtkWidget *pages = g_object_get_data (window, PAGES_KEY);
  GtkStackSwitcher *switcher = assay_widget_find_shown (pages, GTK_TYPE_STACK_SWITCHER);
  g_autoptr (GPtrArray) tabs = g_ptr_array_new ();
  GtkStack *stack;
  guint shown;

  if (switcher == NULL || !gtk_widget_get_mapped (pages))
    return;
  stack = gtk_stack_switcher_get_stack (switcher);
  for (GtkWidget *tab = gtk_widget_get_first_child (GTK_WIDGET (stack)); tab != NULL;
       tab = gtk_widget_get_next_sibling (tab))
    if (gtk_widget_get_visible (tab)
        && gtk_stack_page_get_visible (gtk_stack_get_page (stack, tab)))
      g_ptr_array_add (tabs, tab);
  if (g_ptr_array_find (tabs, gtk_stack_get_visible_child (stack), &shown))
    gtk_stack_set_visible_child (stack,
                                 tabs->pdata[go_round (shown, get_step (action), tabs->len)]);
  assay_switcher_move_focus (window);
}

static void
list_panes (GtkWidget *widget, GPtrArray *panes)
{
  if (!gtk_widget_get_mapped (widget))
    return;
  if (GTK_IS_LIST_BOX (widget) || GTK_IS_LIST_VIEW (widget) || GTK_IS_DRAWING_AREA (widget))
    g_ptr_array_add (panes, widget);
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      list_panes (child, panes);
}

static void
on_pane (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  g_autoptr (GPtrArray) panes = g_ptr_array_new ();
  int step = get_step (action);
  guint start;

  list_panes (g_object_get_data (window, PAGES_KEY), panes);
  list_panes (g_object_get_data (window, SIDEBAR_KEY), panes);
  start = step > 0 ? panes->len - 1 : 0;
  for (guint i = 0; focus != NULL && i < panes->len; i++)
    if (focus == panes->pdata[i] || gtk_widget_is_ancestor (focus, panes->pdata[i]))
      start = i;

  /* An empty list does not take the focus. */
  for (int i = 1; i <= (int) panes->len; i++)
    if (gtk_widget_child_focus (panes->pdata[go_round (start, i * step, panes->len)],
                                GTK_DIR_TAB_FORWARD))
      break;
  gtk_window_set_focus_visible (window, TRUE);
}

void
assay_add_key_actions (GtkWindow *window, GtkWidget *pages, GtkWidget *sidebar)
{
  static const GActionEntry entries[] = {
    { "next-tab", on_tab },
    { "previous-tab", on_tab },
    { "next-pane", on_pane },
    { "previous-pane", on_pane },
  };

  g_object_set_data (G_OBJECT (window), PAGES_KEY, pages);
  g_object_set_data (G_OBJECT (window), SIDEBAR_KEY, sidebar);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
