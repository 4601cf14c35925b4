#include "assay-chart-view.h"

#include <math.h>

#include "assay-chart-values.h"
#include "assay-context-menu.h"
#include "assay-scene-paint.h"
#include "assay-widgets.h"

/* For one key press, as a fraction of the part that is shown. */
#define PAN_STEP 0.1
#define WHEEL_ZOOM 1.3
/* A touchpad reports this many pixels for what a wheel calls a notch. */
#define PIXELS_PER_NOTCH 20
/* A drag shorter than this is a click. */
#define DRAG_THRESHOLD 4
#define ROWS_PER_NOTCH 3
/* A screen reader is told of the chart once it has not changed for this long. */
#define DESCRIPTION_MILLISECONDS 250

typedef enum
{
  DRAG_NONE,
  DRAG_SELECT,
  DRAG_PAN,
  /* Right of the plots, where a chart with more rows than fit has its scroll bar. */
  DRAG_ROWS
} DragKind;

struct _AssayChartView
{
  AdwBin parent_instance;

  GtkWidget *area, *buttons, *zoom_buttons, *scrollbar;
  GMenuModel *menu;
  GtkAdjustment *adjustment;

  AssayChart *chart;
  /* As last drawn. Until the next frame it still tells where the plots are. */
  AssayScene *scene;
  gboolean is_stale;
  gboolean is_syncing;
  guint description_timeout;
  /* NaN while the pointer is elsewhere. */
  double pointer_x, pointer_y;
  /* Of what the menu was opened on; or NULL. */
  char *aimed_values;

  DragKind drag;
  /* A page may answer a selection with a new chart of this type, and the drag goes on in that. */
  GType drag_type;
  gboolean has_dragged, is_second_click;
  AssayBox drag_plot;
  double drag_x, drag_y, drag_position;
};

G_DEFINE_FINAL_TYPE (AssayChartView, assay_chart_view, ADW_TYPE_BIN)

enum
{
  ACTIVATED,
  AIMED,
  CLICKED,
  DOUBLE_CLICKED,
  VIEWPORT_CHANGED,
  SELECTION_CHANGED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

AssayCanvas
assay_chart_view_get_canvas (AssayChartView *self)
{
  const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (self->area));
  gboolean has_size = gtk_widget_get_width (self->area) > 0 || self->chart == NULL;

  return (AssayCanvas){
    .width =
        has_size ? gtk_widget_get_width (self->area) : assay_chart_get_shape (self->chart)->width,
    .height =
        has_size ? gtk_widget_get_height (self->area) : assay_chart_get_shape (self->chart)->height,
    .dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
    .is_screen = TRUE,
    .font_family = g_intern_string (pango_font_description_get_family (font)),
    .covered_width = gtk_widget_get_width (self->buttons),
  };
}

static gboolean
update_description (gpointer data)
{
  AssayChartView *self = data;
  g_autofree char *text = assay_chart_describe (self->chart, self->scene);

  self->description_timeout = 0;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text, -1);
  return G_SOURCE_REMOVE;
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  AssayChartView *self = data;
  g_autoptr (AssayScene) overlay = NULL;

  if (self->chart == NULL)
    return;
  if (self->is_stale)
    {
      AssayCanvas canvas = assay_chart_view_get_canvas (self);

      g_clear_pointer (&self->scene, assay_scene_free);
      self->scene = assay_chart_lay_out (self->chart, &canvas);
      self->is_stale = FALSE;
      gtk_accessible_update_property (GTK_ACCESSIBLE (area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      self->scene->title, -1);
      self->description_timeout =
          g_timeout_add (DESCRIPTION_MILLISECONDS, update_description, self);
    }
  assay_scene_paint (self->scene, cr);
  if (!isnan (self->pointer_x))
    overlay = assay_chart_point (self->chart, self->scene, self->pointer_x, self->pointer_y);
  if (overlay != NULL)
    assay_scene_paint (overlay, cr);
}

void
assay_chart_view_redraw (AssayChartView *self)
{
  self->is_stale = TRUE;
  g_clear_handle_id (&self->description_timeout, g_source_remove);
  gtk_widget_queue_draw (self->area);
}

void
assay_chart_view_take_focus (AssayChartView *self)
{
  gtk_widget_grab_focus (self->area);
}

static double
width_of (AssaySpan span)
{
  return span.to - span.from;
}

static void
update_scrollbar (AssayChartView *self)
{
  AssaySpan extent = assay_chart_get_shape (self->chart)->extent,
            viewport = assay_chart_get_viewport (self->chart);

  self->is_syncing = TRUE;
  gtk_adjustment_configure (self->adjustment, viewport.from, extent.from, extent.to,
                            PAN_STEP * width_of (viewport), width_of (viewport),
                            width_of (viewport));
  self->is_syncing = FALSE;
  gtk_widget_set_visible (self->scrollbar, width_of (viewport) < width_of (extent));
}

void
assay_chart_view_set_chart (AssayChartView *self, AssayChart *chart)
{
  g_set_object (&self->chart, chart);
  g_clear_pointer (&self->scene, assay_scene_free);
  gtk_widget_set_visible (self->buttons, chart != NULL);
  gtk_widget_set_visible (self->scrollbar, FALSE);
  if (chart != NULL)
    {
      gtk_widget_set_visible (self->zoom_buttons, assay_chart_can_zoom (chart));
      gtk_widget_set_size_request (self->area, -1, assay_chart_get_shape (chart)->min_height);
      gtk_widget_set_cursor_from_name (
          self->area, assay_chart_get_shape (chart)->is_selectable ? "crosshair" : NULL);
      update_scrollbar (self);
    }
  assay_chart_view_redraw (self);
  assay_widget_announce_content (GTK_WIDGET (self));
}

AssayChart *
assay_chart_view_get_chart (AssayChartView *self)
{
  return self->chart;
}

static gboolean
can_zoom (AssayChartView *self)
{
  return self->chart != NULL && assay_chart_can_zoom (self->chart);
}

void
assay_chart_view_show (AssayChartView *self, AssaySpan viewport)
{
  if (!can_zoom (self))
    return;
  assay_chart_set_viewport (self->chart, viewport);
  update_scrollbar (self);
  assay_chart_view_redraw (self);
  g_signal_emit (self, signals[VIEWPORT_CHANGED], 0);
}

void
assay_chart_view_show_all (AssayChartView *self)
{
  if (can_zoom (self))
    assay_chart_view_show (self, assay_chart_get_shape (self->chart)->extent);
}

void
assay_chart_view_show_selection (AssayChartView *self)
{
  assay_chart_view_show (self, assay_chart_get_selection (self->chart));
}

static void
zoom_at (AssayChartView *self, double factor, double position)
{
  assay_chart_zoom (self->chart, factor, position);
  assay_chart_view_show (self, assay_chart_get_viewport (self->chart));
}

void
assay_chart_view_zoom (AssayChartView *self, double factor)
{
  if (can_zoom (self))
    zoom_at (self, factor,
             assay_chart_get_viewport (self->chart).from
                 + width_of (assay_chart_get_viewport (self->chart)) / 2);
}

static void
pan (AssayChartView *self, double distance)
{
  AssaySpan viewport = assay_chart_get_viewport (self->chart);

  assay_chart_view_show (self, (AssaySpan){ viewport.from + distance, viewport.to + distance });
}

void
assay_chart_view_select (AssayChartView *self, AssaySpan selection)
{
  if (self->chart == NULL || !assay_chart_get_shape (self->chart)->is_selectable)
    return;
  assay_chart_set_selection (self->chart, selection);
  assay_chart_view_redraw (self);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
  assay_widget_announce_content (GTK_WIDGET (self));
}

void
assay_chart_view_unselect (AssayChartView *self)
{
  assay_chart_view_select (self, (AssaySpan){ 0, 0 });
}

static void
on_scrollbar_moved (AssayChartView *self)
{
  if (!self->is_syncing && self->chart != NULL)
    pan (self,
         gtk_adjustment_get_value (self->adjustment) - assay_chart_get_viewport (self->chart).from);
}

static void
point_at (AssayChartView *self, double x, double y)
{
  self->pointer_x = x;
  self->pointer_y = y;
  if (self->scene != NULL && self->scene->plots->len > 0
      && ASSAY_CHART_GET_CLASS (self->chart)->point != NULL)
    gtk_widget_queue_draw (self->area);
}

static const AssayHotspot *
find_hotspot (AssayChartView *self, double x, double y)
{
  return self->scene != NULL && !isnan (x) ? assay_scene_find_hotspot (self->scene, x, y) : NULL;
}

static gboolean
activate_at (AssayChartView *self, double x, double y)
{
  const AssayHotspot *hotspot = find_hotspot (self, x, y);

  if (hotspot == NULL)
    return FALSE;
  g_signal_emit (self, signals[ACTIVATED], 0, hotspot->side, (guint) hotspot->key);
  return TRUE;
}

static const AssayBox *
find_plot (AssayChartView *self, double x)
{
  return self->scene != NULL ? assay_scene_find_plot (self->scene, x) : NULL;
}

static double
unmap_within (AssayChartView *self, const AssayBox *plot, double x)
{
  return assay_chart_find_position (self->chart, plot, CLAMP (x, plot->x, plot->x + plot->width));
}

static gboolean
has_shift (GtkEventController *controller)
{
  return (gtk_event_controller_get_current_event_state (controller) & GDK_SHIFT_MASK) != 0;
}

static void
pan_steps (AssayChartView *self, double n_steps)
{
  AssaySpan viewport = assay_chart_get_viewport (self->chart);

  pan (self, n_steps * PAN_STEP * (viewport.to - viewport.from));
}

static guint
count_hidden_rows (AssayChartView *self)
{
  const AssayScene *scene = self->scene;

  return scene != NULL && scene->rows.n_shown < scene->rows.n_all
             ? scene->rows.n_all - scene->rows.n_shown
             : 0;
}

static void
show_row (AssayChartView *self, double first)
{
  assay_chart_set_first_row (self->chart,
                             (guint) CLAMP (round (first), 0, count_hidden_rows (self)));
  assay_chart_view_redraw (self);
}

static void
scroll_rows (AssayChartView *self, double n_rows)
{
  show_row (self, MIN (assay_chart_get_first_row (self->chart), count_hidden_rows (self)) + n_rows);
}

static void
on_leave (AssayChartView *self)
{
  point_at (self, NAN, NAN);
}

static gboolean
on_scroll (AssayChartView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double per_notch = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE
                         ? PIXELS_PER_NOTCH
                         : 1;
  double x = self->pointer_x;
  const AssayBox *plot = find_plot (self, x);

  if (plot == NULL || !assay_chart_can_zoom (self->chart))
    return GDK_EVENT_PROPAGATE;
  if (count_hidden_rows (self) > 0 && (x < plot->x || x > plot->x + plot->width))
    scroll_rows (self, copysign (ceil (fabs (ROWS_PER_NOTCH * dy / per_notch)), dy));
  else if (has_shift (GTK_EVENT_CONTROLLER (controller)) || fabs (dx) > fabs (dy))
    pan_steps (self, (dx + dy) / per_notch);
  else
    zoom_at (self, pow (WHEEL_ZOOM, -dy / per_notch), unmap_within (self, plot, x));
  return GDK_EVENT_STOP;
}

static gboolean
on_key_pressed (AssayChartView *self, guint key, guint code, GdkModifierType modifiers)
{
  AssayChart *chart = self->chart;

  if (chart == NULL)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    assay_chart_view_zoom (self, ASSAY_ZOOM_STEP);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    assay_chart_view_zoom (self, 1 / ASSAY_ZOOM_STEP);
  else if (key == GDK_KEY_0 || key == GDK_KEY_Home)
    assay_chart_view_show_all (self);
  else if ((key == GDK_KEY_Left || key == GDK_KEY_Right) && assay_chart_can_zoom (chart))
    pan_steps (self, key == GDK_KEY_Left ? -1 : 1);
  else if ((key == GDK_KEY_Up || key == GDK_KEY_Down) && count_hidden_rows (self) > 0)
    scroll_rows (self, key == GDK_KEY_Up ? -1 : 1);
  else if ((key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down) && count_hidden_rows (self) > 0)
    scroll_rows (self, (key == GDK_KEY_Page_Up ? -1.0 : 1.0) * self->scene->rows.n_shown);
  else if (key == GDK_KEY_a && modifiers & GDK_CONTROL_MASK)
    assay_chart_view_select (self, assay_chart_get_viewport (chart));
  else if (key == GDK_KEY_c && modifiers & GDK_CONTROL_MASK)
    gtk_widget_activate_action (self->area, "win.copy-chart", NULL);
  else if (key == GDK_KEY_Escape)
    assay_chart_view_unselect (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_drag_begin (AssayChartView *self, double x, double y, GtkGestureSingle *gesture)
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
      selects && assay_chart_get_shape (self->chart)->is_selectable ? DRAG_SELECT : DRAG_PAN;
  if (count_hidden_rows (self) > 0 && x > plot->x + plot->width
      && plot == find_plot (self, gtk_widget_get_width (self->area)))
    self->drag = DRAG_ROWS;
  self->drag_type = G_OBJECT_TYPE (self->chart);
  self->drag_plot = *plot;
  self->drag_position = self->drag == DRAG_SELECT
                            ? unmap_within (self, plot, x)
                            : assay_chart_find_position (self->chart, plot, x);
}

static void
on_drag_update (AssayChartView *self, double dx, double dy)
{
  AssayChart *chart = self->chart;
  const AssayBox *plot = &self->drag_plot;
  double x = self->drag_x + dx, y = self->drag_y + dy;

  if (chart == NULL || G_OBJECT_TYPE (chart) != self->drag_type)
    self->drag = DRAG_NONE;
  self->has_dragged |= fabs (dx) >= DRAG_THRESHOLD;
  if (self->drag == DRAG_ROWS && count_hidden_rows (self) > 0)
    show_row (self, (y - plot->y) / plot->height * self->scene->rows.n_all
                        - self->scene->rows.n_shown / 2.0);
  else if (self->has_dragged && self->drag == DRAG_SELECT)
    assay_chart_view_select (self,
                             (AssaySpan){ self->drag_position, unmap_within (self, plot, x) });
  else if (self->has_dragged && self->drag == DRAG_PAN)
    pan (self, self->drag_position - assay_chart_find_position (chart, plot, x));
}

static void
on_pressed (AssayChartView *self, int n_presses)
{
  self->is_second_click = n_presses == 2;
}

static void
on_drag_end (AssayChartView *self, double dx, double dy)
{
  gboolean is_handled = FALSE;

  on_drag_update (self, dx, dy);
  if (!self->has_dragged && self->is_second_click
      && find_hotspot (self, self->drag_x, self->drag_y) != NULL)
    g_signal_emit (self, signals[DOUBLE_CLICKED], 0, &is_handled);
  if (self->has_dragged || is_handled || activate_at (self, self->drag_x, self->drag_y)
      || self->drag != DRAG_SELECT)
    return;
  if (self->scene != NULL)
    g_signal_emit (self, signals[CLICKED], 0, self->scene, self->drag_x, self->drag_y, &is_handled);
  if (!is_handled)
    assay_chart_view_unselect (self);
}

static void
add_controllers (AssayChartView *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *drag = g_object_new (GTK_TYPE_GESTURE_DRAG, "button", 0, NULL);
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (point_at), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (point_at), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (self->area, click);
  gtk_widget_add_controller (self->area, motion);
  gtk_widget_add_controller (self->area, wheel);
  gtk_widget_add_controller (self->area, keys);
  gtk_widget_add_controller (self->area, drag);
}

static gboolean
on_query_tooltip (AssayChartView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  g_autofree char *whole = assay_scene_dup_tooltip (self->scene, find_hotspot (self, x, y));
  g_autofree char *text = whole != NULL ? assay_fit_to_tooltip (whole) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static char *
read_values (AssayChartView *self, double x, double y)
{
  g_autoptr (AssayScene) overlay =
      self->scene != NULL && !isnan (x) ? assay_chart_point (self->chart, self->scene, x, y) : NULL;

  return overlay != NULL && overlay->readings->len > 0 ? g_strdup (overlay->readings->str) : NULL;
}

static gboolean
aim_menu (gpointer owner, GtkWidget *target, double x, double y)
{
  AssayChartView *self = owner;
  const AssayHotspot *hotspot = find_hotspot (self, x, y);
  g_autofree char *tooltip = assay_scene_dup_tooltip (self->scene, hotspot);
  g_autofree char *name =
      tooltip != NULL ? g_strndup (tooltip, strcspn (tooltip, "\n")) : g_strdup ("");

  if (self->chart == NULL)
    return FALSE;
  gtk_widget_grab_focus (self->area);
  g_free (self->aimed_values);
  self->aimed_values = tooltip != NULL ? g_strdup (tooltip) : read_values (self, x, y);
  assay_widget_aim_at_thread (self, -1);
  if (hotspot != NULL)
    g_signal_emit (self, signals[AIMED], 0, hotspot->side, (guint) hotspot->key);
  gtk_widget_activate_action (owner, "event.aim", "s", name);
  gtk_widget_action_set_enabled (owner, "chart.copy-values", self->aimed_values != NULL);
  gtk_widget_action_set_enabled (owner, "chart.unselect", assay_chart_has_selection (self->chart));
  return TRUE;
}

void
assay_chart_view_extend_menu (AssayChartView *self, GMenuModel *section)
{
  g_menu_prepend_section (G_MENU (self->menu), NULL, section);
}

static void
copy_values (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *text = ASSAY_CHART_VIEW (widget)->aimed_values;

  if (text != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
}

static void
unselect (GtkWidget *widget, const char *action, GVariant *parameter)
{
  assay_chart_view_unselect (ASSAY_CHART_VIEW (widget));
}

static void
assay_chart_view_dispose (GObject *object)
{
  g_clear_handle_id (&ASSAY_CHART_VIEW (object)->description_timeout, g_source_remove);
  G_OBJECT_CLASS (assay_chart_view_parent_class)->dispose (object);
}

static void
assay_chart_view_finalize (GObject *object)
{
  AssayChartView *self = ASSAY_CHART_VIEW (object);

  g_clear_object (&self->chart);
  g_free (self->aimed_values);
  g_clear_pointer (&self->scene, assay_scene_free);
  G_OBJECT_CLASS (assay_chart_view_parent_class)->finalize (object);
}

static void
assay_chart_view_class_init (AssayChartViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = assay_chart_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = assay_chart_view_finalize;
  signals[ACTIVATED] = g_signal_new ("activated", ASSAY_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
  signals[AIMED] = g_signal_new ("aimed", ASSAY_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
  signals[CLICKED] =
      g_signal_new ("clicked", ASSAY_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_BOOLEAN, 3, G_TYPE_POINTER, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  signals[DOUBLE_CLICKED] =
      g_signal_new ("double-clicked", ASSAY_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_BOOLEAN, 0);
  signals[VIEWPORT_CHANGED] = g_signal_new ("viewport-changed", ASSAY_TYPE_CHART_VIEW,
                                            G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SELECTION_CHANGED] =
      g_signal_new ("selection-changed", ASSAY_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                    NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "assay-chart");
  gtk_widget_class_install_action (widget_class, "chart.copy-values", NULL, copy_values);
  gtk_widget_class_install_action (widget_class, "chart.unselect", NULL, unselect);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("widgets/chart-view"));
  gtk_widget_class_bind_template_child (widget_class, AssayChartView, area);
  gtk_widget_class_bind_template_child (widget_class, AssayChartView, buttons);
  gtk_widget_class_bind_template_child (widget_class, AssayChartView, zoom_buttons);
  gtk_widget_class_bind_template_child (widget_class, AssayChartView, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, AssayChartView, menu);
  gtk_widget_class_bind_template_child (widget_class, AssayChartView, adjustment);
  gtk_widget_class_bind_template_callback (widget_class, assay_chart_view_redraw);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
  gtk_widget_class_bind_template_callback (widget_class, on_scrollbar_moved);
}

static void
assay_chart_view_init (AssayChartView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->pointer_x = NAN;
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (assay_chart_view_redraw), self, G_CONNECT_SWAPPED);
  add_controllers (self);
  assay_context_menu_add (self, self->area, self->menu, aim_menu);
  assay_chart_view_set_chart (self, NULL);
}
