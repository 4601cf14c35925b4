#include "assay-chart-view.h"

#include <math.h>

#include "assay-chart-input.h"
#include "assay-context-menu.h"
#include "assay-event-links.h"
#include "assay-scene-paint.h"
#include "assay-widgets.h"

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
  /* Of what the menu was opened on. Each may be NULL. */
  char *aimed_name, *aimed_values;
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
            window = assay_chart_get_viewport (self->chart);

  self->is_syncing = TRUE;
  gtk_adjustment_configure (self->adjustment, window.from, extent.from, extent.to,
                            ASSAY_PAN_STEP * width_of (window), width_of (window),
                            width_of (window));
  self->is_syncing = FALSE;
  gtk_widget_set_visible (self->scrollbar, width_of (window) < width_of (extent));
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

const AssayScene *
assay_chart_view_get_scene (AssayChartView *self)
{
  return self->scene;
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
  assay_chart_set_viewport (self->chart, window);
  update_scrollbar (self);
  assay_chart_view_redraw (self);
  g_signal_emit (self, signals[WINDOW_CHANGED], 0);
}

void
assay_chart_view_show_all (AssayChartView *self)
{
  assay_chart_view_show (self, assay_chart_get_shape (self->chart)->extent);
}

void
assay_chart_view_show_selection (AssayChartView *self)
{
  assay_chart_view_show (self, assay_chart_get_selection (self->chart));
}

void
assay_chart_view_zoom_at (AssayChartView *self, double factor, double position)
{
  assay_chart_zoom (self->chart, factor, position);
  assay_chart_view_show (self, assay_chart_get_viewport (self->chart));
}

void
assay_chart_view_zoom (AssayChartView *self, double factor)
{
  if (can_zoom (self))
    assay_chart_view_zoom_at (self, factor,
                              assay_chart_get_viewport (self->chart).from
                                  + width_of (assay_chart_get_viewport (self->chart)) / 2);
}

void
assay_chart_view_pan (AssayChartView *self, double distance)
{
  AssaySpan window = assay_chart_get_viewport (self->chart);

  assay_chart_view_show (self, (AssaySpan){ window.from + distance, window.to + distance });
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
    assay_chart_view_pan (self, gtk_adjustment_get_value (self->adjustment)
                                    - assay_chart_get_viewport (self->chart).from);
}

void
assay_chart_view_point_at (AssayChartView *self, double x, double y)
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

gboolean
assay_chart_view_activate_at (AssayChartView *self, double x, double y)
{
  const AssayHotspot *hotspot = find_hotspot (self, x, y);

  if (hotspot == NULL)
    return FALSE;
  g_signal_emit (self, signals[ACTIVATED], 0, hotspot->side, (guint) hotspot->key);
  return TRUE;
}

static gboolean
on_query_tooltip (AssayChartView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const AssayHotspot *hotspot = find_hotspot (self, x, y);
  g_autofree char *text = hotspot != NULL ? assay_fit_to_tooltip (hotspot->tooltip) : NULL;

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
  const char *tooltip = hotspot != NULL ? hotspot->tooltip : NULL;

  if (self->chart == NULL)
    return FALSE;
  gtk_widget_grab_focus (self->area);
  g_free (self->aimed_name);
  g_free (self->aimed_values);
  self->aimed_name = tooltip != NULL ? g_strndup (tooltip, strcspn (tooltip, "\n")) : NULL;
  self->aimed_values = tooltip != NULL ? g_strdup (tooltip) : read_values (self, x, y);
  gtk_widget_action_set_enabled (owner, "chart.copy-name",
                                 assay_event_links_aim (owner, self->aimed_name));
  gtk_widget_action_set_enabled (owner, "chart.copy-values", self->aimed_values != NULL);
  gtk_widget_action_set_enabled (owner, "chart.unselect",
                                 width_of (assay_chart_get_selection (self->chart)) > 0);
  return TRUE;
}

static void
copy_aimed (GtkWidget *widget, const char *action, GVariant *parameter)
{
  AssayChartView *self = ASSAY_CHART_VIEW (widget);
  const char *text =
      g_str_equal (action, "chart.copy-name") ? self->aimed_name : self->aimed_values;

  if (text != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
}

static void
unselect (GtkWidget *widget, const char *action, GVariant *parameter)
{
  assay_chart_view_unselect (ASSAY_CHART_VIEW (widget));
}

static void
assay_chart_view_finalize (GObject *object)
{
  AssayChartView *self = ASSAY_CHART_VIEW (object);

  g_clear_object (&self->chart);
  g_free (self->aimed_name);
  g_free (self->aimed_values);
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
  assay_chart_input_add (self, self->area);
  assay_event_links_add (self->menu);
  assay_context_menu_add (self, self->area, self->menu, aim_menu);
  assay_chart_view_set_chart (self, NULL);
}
