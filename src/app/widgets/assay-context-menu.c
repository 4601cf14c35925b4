#include "assay-context-menu.h"

#include <math.h>

#define ITEM_KEY "assay-list-item"
/* How far into the focused widget a menu opens. */
#define KEY_OFFSET 32

typedef struct
{
  GtkWidget *owner, *area;
  GMenuModel *model;
  AssayAimFunc aim;
  /* Made on first use, since a window has dozens. */
  GtkWidget *popover;
  /* Weak. */
  GtkWidget *focus;
} Menu;

static void
give_focus_back (Menu *self)
{
  if (self->focus != NULL && gtk_widget_get_mapped (self->focus))
    gtk_widget_grab_focus (self->focus);
}

static void
pop_up (Menu *self, GtkWidget *origin, double x, double y)
{
  graphene_point_t point;

  if (!gtk_widget_compute_point (origin, self->owner, &GRAPHENE_POINT_INIT (x, y), &point))
    return;
  if (self->popover == NULL)
    {
      self->popover = g_object_new (GTK_TYPE_POPOVER_MENU, "menu-model", self->model, "has-arrow",
                                    FALSE, "halign", GTK_ALIGN_START, NULL);
      gtk_widget_set_parent (self->popover, self->owner);
      g_signal_connect_swapped (self->popover, "closed", G_CALLBACK (give_focus_back), self);
      /* Or a tooltip of what lies under the menu would come up over it. */
      g_object_bind_property (self->popover, "visible", self->area, "can-target",
                              G_BINDING_INVERT_BOOLEAN);
    }
  gtk_popover_set_pointing_to (
      GTK_POPOVER (self->popover),
      &(GdkRectangle){ (int) point.x,
                       (int) CLAMP (point.y, 0, gtk_widget_get_height (self->owner) - 1), 1, 1 });
  g_set_weak_pointer (&self->focus, gtk_root_get_focus (gtk_widget_get_root (self->area)));
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

static void
on_pointed (GtkGesture *gesture, double x, double y, Menu *self)
{
  if (!self->aim (self->owner, gtk_widget_pick (self->area, x, y, GTK_PICK_DEFAULT), x, y))
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  pop_up (self, self->area, x, y);
}

static void
on_pressed (GtkGesture *gesture, int n_presses, double x, double y, Menu *self)
{
  on_pointed (gesture, x, y, self);
}

static gboolean
on_key (GtkWidget *area, GVariant *arguments, gpointer data)
{
  Menu *self = data;
  g_autoptr (GtkWidget) focus = g_object_ref (gtk_root_get_focus (gtk_widget_get_root (area)));

  if (self->aim (self->owner, focus, NAN, NAN))
    pop_up (self, focus, KEY_OFFSET, MIN (gtk_widget_get_height (focus), KEY_OFFSET));
  return TRUE;
}

static void
free_menu (Menu *self)
{
  g_signal_handlers_disconnect_by_data (self->owner, self);
  g_clear_weak_pointer (&self->focus);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_object_unref (self->model);
  g_free (self);
}

void
assay_context_menu_add (gpointer owner, GtkWidget *area, GMenuModel *menu, AssayAimFunc aim)
{
  Menu *self = g_memdup2 (&(Menu){ owner, area, g_object_ref (menu), aim }, sizeof (Menu));
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  GtkEventController *touch = g_object_new (GTK_TYPE_GESTURE_LONG_PRESS, "touch-only", TRUE, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect (touch, "pressed", G_CALLBACK (on_pointed), self);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Menu|<Shift>F10"),
                        gtk_callback_action_new (on_key, self, NULL)));
  gtk_widget_add_controller (area, click);
  gtk_widget_add_controller (area, touch);
  gtk_widget_add_controller (area, keys);
  g_signal_connect_swapped (owner, "destroy", G_CALLBACK (free_menu), self);
}

void
assay_list_item_set_child (GtkListItem *item, GtkWidget *child)
{
  g_object_set_data (G_OBJECT (child), ITEM_KEY, item);
  gtk_list_item_set_child (item, child);
}

/* A table's row holds cells, which hold the children. */
static GtkListItem *
find_in_first_children (GtkWidget *widget)
{
  for (guint depth = 0; widget != NULL && depth < 3; depth++)
    {
      if (g_object_get_data (G_OBJECT (widget), ITEM_KEY) != NULL)
        return g_object_get_data (G_OBJECT (widget), ITEM_KEY);
      widget = gtk_widget_get_first_child (widget);
    }
  return NULL;
}

static GtkWidget *
find_row (GtkWidget *widget)
{
  while (widget != NULL && !GTK_IS_LIST_VIEW (gtk_widget_get_parent (widget)))
    widget = gtk_widget_get_parent (widget);
  return widget;
}

GtkListItem *
assay_list_item_find (GtkWidget *widget)
{
  for (GtkWidget *above = widget; above != NULL; above = gtk_widget_get_parent (above))
    if (g_object_get_data (G_OBJECT (above), ITEM_KEY) != NULL)
      return g_object_get_data (G_OBJECT (above), ITEM_KEY);
  return find_in_first_children (find_row (widget));
}

gboolean
assay_select_row_for_menu (GtkSelectionModel *selection, GtkWidget *target)
{
  GtkListItem *item = assay_list_item_find (target);
  guint position;

  if (item == NULL)
    return FALSE;
  position = gtk_list_item_get_position (item);
  gtk_widget_grab_focus (find_row (target));
  if (!gtk_selection_model_is_selected (selection, position))
    gtk_selection_model_select_item (selection, position, TRUE);
  return TRUE;
}
