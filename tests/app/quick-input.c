#include "quick-input.h"

#include <X11/Xatom.h>
#include <X11/extensions/XTest.h>
#include <gdk/x11/gdkx.h>

static Display *
get_display (void)
{
  return gdk_x11_display_get_xdisplay (gdk_display_get_default ());
}

static Window
get_xid (GtkWidget *widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

void
move_pointer (GtkWidget *widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t point;
  double left, top;
  int screen_x, screen_y;

  if (!gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT (x, y), &point))
    return;
  gtk_native_get_surface_transform (native, &left, &top);
  XTranslateCoordinates (get_display (), get_xid (widget), DefaultRootWindow (get_display ()),
                         (int) (left + point.x), (int) (top + point.y), &screen_x, &screen_y,
                         &(Window){ 0 });
  XTestFakeMotionEvent (get_display (), -1, screen_x, screen_y, CurrentTime);
}

void
set_button (guint button, gboolean is_down)
{
  XTestFakeButtonEvent (get_display (), button, is_down, CurrentTime);
}

static void
set_key (guint key, gboolean is_down)
{
  KeyCode code = XKeysymToKeycode (get_display (), key);

  if (code != 0)
    XTestFakeKeyEvent (get_display (), code, is_down, CurrentTime);
}

void
set_modifiers (GdkModifierType modifiers, gboolean are_down)
{
  if (modifiers & GDK_CONTROL_MASK)
    set_key (GDK_KEY_Control_L, are_down);
  if (modifiers & GDK_SHIFT_MASK)
    set_key (GDK_KEY_Shift_L, are_down);
  if (modifiers & GDK_ALT_MASK)
    set_key (GDK_KEY_Alt_L, are_down);
}

void
press_keys (const char *accelerator)
{
  GdkModifierType modifiers;
  guint key;

  g_assert_true (gtk_accelerator_parse (accelerator, &key, &modifiers));
  if (key == GDK_KEY_plus || key == GDK_KEY_question)
    modifiers |= GDK_SHIFT_MASK;
  set_modifiers (modifiers, TRUE);
  set_key (key, TRUE);
  set_key (key, FALSE);
  set_modifiers (modifiers, FALSE);
}

void
set_input_focus (GtkWindow *toplevel)
{
  /* The server may not have mapped it yet. */
  gdk_x11_display_error_trap_push (gdk_display_get_default ());
  XSetInputFocus (get_display (), get_xid (GTK_WIDGET (toplevel)), RevertToParent, CurrentTime);
  gdk_x11_display_error_trap_pop_ignored (gdk_display_get_default ());
}

static void
set_hint (Window window, const char *name, Atom type, XID value)
{
  XChangeProperty (get_display (), window, XInternAtom (get_display (), name, False), type, 32,
                   PropModeReplace, (const unsigned char *) &value, 1);
}

void
claim_to_move_windows (void)
{
  Window root = DefaultRootWindow (get_display ());
  Window manager = XCreateSimpleWindow (get_display (), root, 0, 0, 1, 1, 0, 0, 0);
  GdkX11Screen *screen = gdk_x11_display_get_screen (gdk_display_get_default ());

  set_hint (manager, "_NET_SUPPORTING_WM_CHECK", XA_WINDOW, manager);
  set_hint (root, "_NET_SUPPORTING_WM_CHECK", XA_WINDOW, manager);
  set_hint (root, "_NET_SUPPORTED", XA_ATOM,
            XInternAtom (get_display (), "_NET_WM_MOVERESIZE", False));
  g_assert_true (gdk_x11_screen_supports_net_wm_hint (screen, "_NET_WM_MOVERESIZE"));
}
