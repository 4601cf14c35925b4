#include "assay-chart-view.h"

#include <math.h>

#include "assay-context-menu.h"
#include "assay-event-links.h"
#include "assay-scene-paint.h"
#include "assay-widgets.h"

#define WHEEL_ZOOM 1.3
#define KEY_ZOOM 2.0
/* Of the window, for each key press or notch of the wheel. */
#define PAN_STEP 0.1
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
  /* NaN while the pointer is elsewhere. */
  double pointer_x, pointer_y;
  /* The tooltip of what the menu was opened on, or NULL. Its first line names that. */
  char *aimed_at;

  DragKind drag;
  gboolean has_dragged;
  AssayBox drag_plot;
  double drag_x, drag_y, drag_position;
};

G_DEFINE_FINAL_TYPE (AssayChartView, assay_chart_view, ADW_TYPE_BIN)

enum
{
  ACTIVATED,
  WINDOW_CHANGED,
  SELECTION_CHANGED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

AssayCanvas
assay_chart_view_get_canvas (AssayChartView *self)
{
  const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (self->area));
  const AssayChartShape *shape = assay_chart_get_shape (self->chart);
  gboolean has_size = gtk_widget_get_width (self->area) > 0;

  return (AssayCanvas){
    .width = has_size ? gtk_widget_get_width (self->area) : shape->width,
    .height = has_size ? gtk_widget_get_height (self->area) : shape->height,
    .dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
    .is_screen = TRUE,
    .font_family = g_intern_string (pango_font_description_get_family (font)),
    .covered_width = gtk_widget_get_width (self->buttons),
  };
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
  gtk_widget_queue_draw (self->area);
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
            window = assay_chart_get_window (self->chart);

  self->is_syncing = TRUE;
  gtk_adjustment_configure (self->adjustment, window.from, extent.from, extent.to,
                            PAN_STEP * width_of (window), width_of (window), width_of (window));
  self->is_syncing = FALSE;
  gtk_widget_set_visible (self->scrollbar, width_of (window) < width_of (extent));
}

void
assay_chart_view_set_chart (AssayChartView *self, AssayChart *chart)
{
  /* A page may answer a selection with a new chart, while the user is still dragging. */
  if (chart == NULL || self->chart == NULL || G_OBJECT_TYPE (chart) != G_OBJECT_TYPE (self->chart))
    self->drag = DRAG_NONE;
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
assay_chart_view_show (AssayChartView *self, AssaySpan window)
{
  if (!can_zoom (self))
    return;
  assay_chart_set_window (self->chart, window);
  update_scrollbar (self);
  assay_chart_view_redraw (self);
  g_signal_emit (self, signals[WINDOW_CHANGED], 0);
}

static void
zoom_at (AssayChartView *self, double factor, double position)
{
  assay_chart_zoom (self->chart, factor, position);
  assay_chart_view_show (self, assay_chart_get_window (self->chart));
}

void
assay_chart_view_zoom (AssayChartView *self, double factor)
{
  if (can_zoom (self))
    zoom_at (self, factor,
             assay_chart_get_window (self->chart).from
                 + width_of (assay_chart_get_window (self->chart)) / 2);
}

static void
pan (AssayChartView *self, double distance)
{
  AssaySpan window = assay_chart_get_window (self->chart);

  assay_chart_view_show (self, (AssaySpan){ window.from + distance, window.to + distance });
}

static void
pan_steps (AssayChartView *self, double n_steps)
{
  pan (self, n_steps * PAN_STEP * width_of (assay_chart_get_window (self->chart)));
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

static void
on_scrollbar_moved (AssayChartView *self)
{
  if (!self->is_syncing && self->chart != NULL)
    pan (self,
         gtk_adjustment_get_value (self->adjustment) - assay_chart_get_window (self->chart).from);
}

static void
on_motion (AssayChartView *self, double x, double y)
{
  self->pointer_x = x;
  self->pointer_y = y;
  if (self->scene != NULL && self->scene->plots->len > 0
      && ASSAY_CHART_GET_CLASS (self->chart)->point != NULL)
    gtk_widget_queue_draw (self->area);
}

static void
on_leave (AssayChartView *self)
{
  on_motion (self, NAN, NAN);
}

static gboolean
on_query_tooltip (AssayChartView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const AssayHotspot *hotspot =
      self->scene != NULL ? assay_scene_find_hotspot (self->scene, x, y) : NULL;
  g_autofree char *text = hotspot != NULL ? assay_fit_to_tooltip (hotspot->tooltip) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static const AssayBox *
find_plot (AssayChartView *self, double x)
{
  return self->scene != NULL ? assay_scene_find_plot (self->scene, x) : NULL;
}

static double
unmap_within (AssayChartView *self, const AssayBox *plot, double x)
{
  return assay_chart_unmap (self->chart, plot, CLAMP (x, plot->x, plot->x + plot->width));
}

static gboolean
has_hidden_rows (AssayChartView *self)
{
  return self->scene != NULL && self->scene->rows.n_shown < self->scene->rows.n_all;
}

static void
show_row (AssayChartView *self, double first)
{
  assay_chart_set_first_row (
      self->chart,
      (guint) CLAMP (round (first), 0, self->scene->rows.n_all - self->scene->rows.n_shown));
  assay_chart_view_redraw (self);
}

static void
scroll_rows (AssayChartView *self, double n_rows)
{
  show_row (self, MIN (assay_chart_get_first_row (self->chart),
                       self->scene->rows.n_all - self->scene->rows.n_shown)
                      + n_rows);
}

static gboolean
on_scroll (AssayChartView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean with_shift =
      (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller))
       & GDK_SHIFT_MASK)
      != 0;
  double per_notch = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE
                         ? PIXELS_PER_NOTCH
                         : 1;
  const AssayBox *plot = find_plot (self, self->pointer_x);

  if (plot == NULL || !can_zoom (self))
    return GDK_EVENT_PROPAGATE;
  if (has_hidden_rows (self)
      && (self->pointer_x < plot->x || self->pointer_x > plot->x + plot->width))
    scroll_rows (self, copysign (ceil (fabs (ROWS_PER_NOTCH * dy / per_notch)), dy));
  else if (with_shift || fabs (dx) > fabs (dy))
    pan_steps (self, (dx + dy) / per_notch);
  else
    zoom_at (self, pow (WHEEL_ZOOM, -dy / per_notch), unmap_within (self, plot, self->pointer_x));
  return GDK_EVENT_STOP;
}

static gboolean
on_key_pressed (AssayChartView *self, guint key, guint code, GdkModifierType modifiers)
{
  if (self->chart == NULL)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    assay_chart_view_zoom (self, KEY_ZOOM);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    assay_chart_view_zoom (self, 1 / KEY_ZOOM);
  else if (key == GDK_KEY_0 || key == GDK_KEY_Home)
    assay_chart_view_show (self, assay_chart_get_shape (self->chart)->extent);
  else if ((key == GDK_KEY_Left || key == GDK_KEY_Right) && can_zoom (self))
    pan_steps (self, key == GDK_KEY_Left ? -1 : 1);
  else if ((key == GDK_KEY_Up || key == GDK_KEY_Down) && has_hidden_rows (self))
    scroll_rows (self, key == GDK_KEY_Up ? -1 : 1);
  else if ((key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down) && has_hidden_rows (self))
    scroll_rows (self, (key == GDK_KEY_Page_Up ? -1.0 : 1.0) * self->scene->rows.n_shown);
  else if (key == GDK_KEY_a && modifiers & GDK_CONTROL_MASK)
    assay_chart_view_select (self, assay_chart_get_window (self->chart));
  else if (key == GDK_KEY_c && modifiers & GDK_CONTROL_MASK)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.copy-chart", NULL);
  else if (key == GDK_KEY_Escape)
    assay_chart_view_select (self, (AssaySpan){ 0, 0 });
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_drag_begin (AssayChartView *self, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);
  gboolean with_shift =
      (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture))
       & GDK_SHIFT_MASK)
      != 0;
  const AssayBox *plot = find_plot (self, x);

  gtk_widget_grab_focus (self->area);
  self->drag = DRAG_NONE;
  self->has_dragged = FALSE;
  self->drag_x = x;
  self->drag_y = y;
  if (plot == NULL)
    return;
  self->drag = button == GDK_BUTTON_PRIMARY && !with_shift
                       && assay_chart_get_shape (self->chart)->is_selectable
                   ? DRAG_SELECT
                   : DRAG_PAN;
  if (has_hidden_rows (self) && x > plot->x + plot->width
      && plot == find_plot (self, gtk_widget_get_width (self->area)))
    self->drag = DRAG_ROWS;
  self->drag_plot = *plot;
  self->drag_position = self->drag == DRAG_SELECT ? unmap_within (self, plot, x)
                                                  : assay_chart_unmap (self->chart, plot, x);
}

static void
on_drag_update (AssayChartView *self, double dx, double dy)
{
  double x = self->drag_x + dx;

  self->has_dragged |= fabs (dx) >= DRAG_THRESHOLD;
  if (self->drag == DRAG_ROWS && has_hidden_rows (self))
    show_row (self, (self->drag_y + dy - self->drag_plot.y) / self->drag_plot.height
                            * self->scene->rows.n_all
                        - self->scene->rows.n_shown / 2.0);
  else if (self->has_dragged && self->drag == DRAG_SELECT)
    assay_chart_view_select (
        self, (AssaySpan){ self->drag_position, unmap_within (self, &self->drag_plot, x) });
  else if (self->has_dragged && self->drag == DRAG_PAN)
    pan (self, self->drag_position - assay_chart_unmap (self->chart, &self->drag_plot, x));
}

static void
on_drag_end (AssayChartView *self, double dx, double dy, GtkGestureSingle *gesture)
{
  const AssayHotspot *hotspot =
      self->scene != NULL ? assay_scene_find_hotspot (self->scene, self->drag_x, self->drag_y)
                          : NULL;

  on_drag_update (self, dx, dy);
  if (self->has_dragged || self->chart == NULL)
    return;
  if (hotspot != NULL)
    g_signal_emit (self, signals[ACTIVATED], 0, hotspot->side, (guint) hotspot->key);
  else if (self->drag == DRAG_SELECT)
    assay_chart_view_select (self, (AssaySpan){ 0, 0 });
}

static char *
get_aimed_name (AssayChartView *self)
{
  return self->aimed_at != NULL ? g_strndup (self->aimed_at, strcspn (self->aimed_at, "\n")) : NULL;
}

static gboolean
aim_menu (gpointer owner, GtkWidget *target, double x, double y)
{
  AssayChartView *self = owner;
  const AssayHotspot *hotspot =
      self->scene != NULL && !isnan (x) ? assay_scene_find_hotspot (self->scene, x, y) : NULL;
  g_autofree char *name = NULL;

  if (self->chart == NULL)
    return FALSE;
  gtk_widget_grab_focus (self->area);
  g_free (self->aimed_at);
  self->aimed_at = hotspot != NULL ? g_strdup (hotspot->tooltip) : NULL;
  name = get_aimed_name (self);
  gtk_widget_action_set_enabled (owner, "chart.copy-name", assay_event_links_aim (owner, name));
  gtk_widget_action_set_enabled (owner, "chart.copy-values", name != NULL);
  gtk_widget_action_set_enabled (owner, "chart.unselect",
                                 width_of (assay_chart_get_selection (self->chart)) > 0);
  return TRUE;
}

static void
copy_aimed (GtkWidget *widget, const char *action, GVariant *parameter)
{
  AssayChartView *self = ASSAY_CHART_VIEW (widget);
  g_autofree char *name = get_aimed_name (self);

  if (name != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget),
                            g_str_equal (action, "chart.copy-name") ? name : self->aimed_at);
}

static void
unselect (GtkWidget *widget, const char *action, GVariant *parameter)
{
  assay_chart_view_select (ASSAY_CHART_VIEW (widget), (AssaySpan){ 0, 0 });
}

static void
assay_chart_view_finalize (GObject *object)
{
  AssayChartView *self = ASSAY_CHART_VIEW (object);

  g_clear_object (&self->chart);
  g_free (self->aimed_at);
  g_clear_pointer (&self->scene, assay_scene_free);
  G_OBJECT_CLASS (assay_chart_view_parent_class)->finalize (object);
}

static void
assay_chart_view_class_init (AssayChartViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_chart_view_finalize;
  signals[ACTIVATED] = g_signal_new ("activated", ASSAY_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
  signals[WINDOW_CHANGED] = g_signal_new ("window-changed", ASSAY_TYPE_CHART_VIEW,
                                          G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SELECTION_CHANGED] =
      g_signal_new ("selection-changed", ASSAY_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                    NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "assay-chart");
  gtk_widget_class_install_action (widget_class, "chart.copy-name", NULL, copy_aimed);
  gtk_widget_class_install_action (widget_class, "chart.copy-values", NULL, copy_aimed);
  gtk_widget_class_install_action (widget_class, "chart.unselect", NULL, unselect);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("chart-view"));
  gtk_widget_class_bind_template_child (widget_class, AssayChartView, area);
  gtk_widget_class_bind_template_child (widget_class, AssayChartView, buttons);
  gtk_widget_class_bind_template_child (widget_class, AssayChartView, zoom_buttons);
  gtk_widget_class_bind_template_child (widget_class, AssayChartView, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, AssayChartView, menu);
  gtk_widget_class_bind_template_child (widget_class, AssayChartView, adjustment);
  gtk_widget_class_bind_template_callback (widget_class, assay_chart_view_redraw);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_end);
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
  assay_event_links_add (self->menu);
  assay_context_menu_add (self, self->area, self->menu, aim_menu);
  assay_chart_view_set_chart (self, NULL);
}
