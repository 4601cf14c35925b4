#include "assay-chart-input.h"

#include <math.h>

#define WHEEL_ZOOM 1.3
/* A touchpad reports this many pixels for what a wheel calls a notch. */
#define PIXELS_PER_NOTCH 20
/* A drag shorter than this is a click. */
#define DRAG_THRESHOLD 4
#define ROWS_PER_NOTCH 3

typedef enum
{
  DRAG_NONE,
  DRAG_SELECT,
  DRAG_PAN,
  /* Right of the plots, where a chart with more rows than fit has its scroll bar. */
  DRAG_ROWS
} DragKind;

typedef struct
{
  AssayChartView *view;
  GtkWidget *area;
  /* NaN while the pointer is elsewhere. */
  double pointer_x;

  DragKind drag;
  /* A page may answer a selection with a new chart of this type, and the drag goes on in that. */
  GType drag_type;
  gboolean has_dragged;
  AssayBox drag_plot;
  double drag_x, drag_y, drag_position;
} Input;

static AssayChart *
get_chart (Input *self)
{
  return assay_chart_view_get_chart (self->view);
}

static const AssayScene *
get_scene (Input *self)
{
  return assay_chart_view_get_scene (self->view);
}

static const AssayBox *
find_plot (Input *self, double x)
{
  return get_scene (self) != NULL ? assay_scene_find_plot (get_scene (self), x) : NULL;
}

static double
unmap_within (Input *self, const AssayBox *plot, double x)
{
  return assay_chart_find_position (get_chart (self), plot,
                                    CLAMP (x, plot->x, plot->x + plot->width));
}

static gboolean
has_shift (GtkEventController *controller)
{
  return (gtk_event_controller_get_current_event_state (controller) & GDK_SHIFT_MASK) != 0;
}

static void
pan_steps (Input *self, double n_steps)
{
  AssaySpan window = assay_chart_get_viewport (get_chart (self));

  assay_chart_view_pan (self->view, n_steps * ASSAY_PAN_STEP * (window.to - window.from));
}

static guint
count_hidden_rows (Input *self)
{
  const AssayScene *scene = get_scene (self);

  return scene != NULL && scene->rows.n_shown < scene->rows.n_all
             ? scene->rows.n_all - scene->rows.n_shown
             : 0;
}

static void
show_row (Input *self, double first)
{
  assay_chart_set_first_row (get_chart (self),
                             (guint) CLAMP (round (first), 0, count_hidden_rows (self)));
  assay_chart_view_redraw (self->view);
}

static void
scroll_rows (Input *self, double n_rows)
{
  show_row (self,
            MIN (assay_chart_get_first_row (get_chart (self)), count_hidden_rows (self)) + n_rows);
}

static void
on_motion (Input *self, double x, double y)
{
  self->pointer_x = x;
  assay_chart_view_point_at (self->view, x, y);
}

static void
on_leave (Input *self)
{
  on_motion (self, NAN, NAN);
}

static gboolean
on_scroll (Input *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double per_notch = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE
                         ? PIXELS_PER_NOTCH
                         : 1;
  double x = self->pointer_x;
  const AssayBox *plot = find_plot (self, x);

  if (plot == NULL || !assay_chart_can_zoom (get_chart (self)))
    return GDK_EVENT_PROPAGATE;
  if (count_hidden_rows (self) > 0 && (x < plot->x || x > plot->x + plot->width))
    scroll_rows (self, copysign (ceil (fabs (ROWS_PER_NOTCH * dy / per_notch)), dy));
  else if (has_shift (GTK_EVENT_CONTROLLER (controller)) || fabs (dx) > fabs (dy))
    pan_steps (self, (dx + dy) / per_notch);
  else
    assay_chart_view_zoom_at (self->view, pow (WHEEL_ZOOM, -dy / per_notch),
                              unmap_within (self, plot, x));
  return GDK_EVENT_STOP;
}

static gboolean
on_key_pressed (Input *self, guint key, guint code, GdkModifierType modifiers)
{
  AssayChart *chart = get_chart (self);

  if (chart == NULL)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    assay_chart_view_zoom (self->view, ASSAY_ZOOM_STEP);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    assay_chart_view_zoom (self->view, 1 / ASSAY_ZOOM_STEP);
  else if (key == GDK_KEY_0 || key == GDK_KEY_Home)
    assay_chart_view_show_all (self->view);
  else if ((key == GDK_KEY_Left || key == GDK_KEY_Right) && assay_chart_can_zoom (chart))
    pan_steps (self, key == GDK_KEY_Left ? -1 : 1);
  else if ((key == GDK_KEY_Up || key == GDK_KEY_Down) && count_hidden_rows (self) > 0)
    scroll_rows (self, key == GDK_KEY_Up ? -1 : 1);
  else if ((key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down) && count_hidden_rows (self) > 0)
    scroll_rows (self, (key == GDK_KEY_Page_Up ? -1.0 : 1.0) * get_scene (self)->rows.n_shown);
  else if (key == GDK_KEY_a && modifiers & GDK_CONTROL_MASK)
    assay_chart_view_select (self->view, assay_chart_get_viewport (chart));
  else if (key == GDK_KEY_c && modifiers & GDK_CONTROL_MASK)
    gtk_widget_activate_action (self->area, "win.copy-chart", NULL);
  else if (key == GDK_KEY_Escape)
    assay_chart_view_unselect (self->view);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_drag_begin (Input *self, double x, double y, GtkGestureSingle *gesture)
{
  gboolean selects = gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_PRIMARY
                     && !has_shift (GTK_EVENT_CONTROLLER (gesture));
  const AssayBox *plot;

  gtk_widget_grab_focus (self->area);
  self->drag = DRAG_NONE;
  self->has_dragged = FALSE;
  self->drag_x = x;
  self->drag_y = y;
  plot = find_plot (self, x);
  if (plot == NULL)
    return;
  self->drag =
      selects && assay_chart_get_shape (get_chart (self))->is_selectable ? DRAG_SELECT : DRAG_PAN;
  if (count_hidden_rows (self) > 0 && x > plot->x + plot->width
      && plot == find_plot (self, gtk_widget_get_width (self->area)))
    self->drag = DRAG_ROWS;
  self->drag_type = G_OBJECT_TYPE (get_chart (self));
  self->drag_plot = *plot;
  self->drag_position = self->drag == DRAG_SELECT
                            ? unmap_within (self, plot, x)
                            : assay_chart_find_position (get_chart (self), plot, x);
}

static void
on_drag_update (Input *self, double dx, double dy)
{
  AssayChart *chart = get_chart (self);
  const AssayBox *plot = &self->drag_plot;
  double x = self->drag_x + dx, y = self->drag_y + dy;

  if (chart == NULL || G_OBJECT_TYPE (chart) != self->drag_type)
    self->drag = DRAG_NONE;
  self->has_dragged |= fabs (dx) >= DRAG_THRESHOLD;
  if (self->drag == DRAG_ROWS && count_hidden_rows (self) > 0)
    show_row (self, (y - plot->y) / plot->height * get_scene (self)->rows.n_all
                        - get_scene (self)->rows.n_shown / 2.0);
  else if (self->has_dragged && self->drag == DRAG_SELECT)
    assay_chart_view_select (self->view,
                             (AssaySpan){ self->drag_position, unmap_within (self, plot, x) });
  else if (self->has_dragged && self->drag == DRAG_PAN)
    assay_chart_view_pan (self->view,
                          self->drag_position - assay_chart_find_position (chart, plot, x));
}

static void
on_drag_end (Input *self, double dx, double dy)
{
  on_drag_update (self, dx, dy);
  if (!self->has_dragged && !assay_chart_view_activate_at (self->view, self->drag_x, self->drag_y)
      && self->drag == DRAG_SELECT)
    assay_chart_view_unselect (self->view);
}

void
assay_chart_input_add (AssayChartView *view, GtkWidget *area)
{
  Input *self = g_memdup2 (&(Input){ view, area, NAN }, sizeof (Input));
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *drag = g_object_new (GTK_TYPE_GESTURE_DRAG, "button", 0, NULL);

  g_object_set_data_full (G_OBJECT (area), "assay-chart-input", self, g_free);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  gtk_widget_add_controller (area, motion);
  gtk_widget_add_controller (area, wheel);
  gtk_widget_add_controller (area, keys);
  gtk_widget_add_controller (area, drag);
}
