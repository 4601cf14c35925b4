#include "assay-panel.h"

#include "assay-widgets.h"

struct _AssayPanel
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *note;
  AssayChartView *chart;
  AssayTableView *table;
  GtkLabel *message;
};

G_DEFINE_FINAL_TYPE (AssayPanel, assay_panel, ADW_TYPE_BIN)

AssayChartView *
assay_panel_get_chart_view (AssayPanel *self)
{
  return self->chart;
}

AssayTableView *
assay_panel_get_table_view (AssayPanel *self)
{
  return self->table;
}

static void
on_spot_activated (AssayPanel *self, guint side, guint key)
{
  assay_table_view_select (self->table, key, FALSE);
}

void
assay_panel_link_spots_to_rows (AssayPanel *self)
{
  g_signal_connect_swapped (self->chart, "activated", G_CALLBACK (on_spot_activated), self);
}

void
assay_panel_show (AssayPanel *self, AssayChart *chart, AssayTable *table, const char *if_empty,
                  const char *note)
{
  gtk_stack_set_visible_child_name (self->stack, "content");
  assay_label_show (self->note, note);
  gtk_widget_set_visible (GTK_WIDGET (self->chart), chart != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->table), table != NULL);
  assay_chart_view_set_chart (self->chart, chart);
  assay_table_view_set_table (self->table, table, if_empty);
}

void
assay_panel_show_message (AssayPanel *self, const char *message)
{
  gtk_label_set_text (self->message, message);
  gtk_stack_set_visible_child_name (self->stack, "message");
  assay_table_view_clear (self->table);
  assay_chart_view_set_chart (self->chart, NULL);
}

void
assay_panel_clear (AssayPanel *self)
{
  assay_panel_show_message (self, "");
}

static void
assay_panel_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  gtk_widget_set_size_request (GTK_WIDGET (ASSAY_PANEL (object)->table), -1,
                               g_value_get_int (value));
}

static void
assay_panel_class_init (AssayPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = assay_panel_set_property;
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1,
                                   g_param_spec_int ("table-height", NULL, NULL, 0, G_MAXINT, 0,
                                                     G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  g_type_ensure (ASSAY_TYPE_CHART_VIEW);
  g_type_ensure (ASSAY_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("panel"));
  gtk_widget_class_bind_template_child (widget_class, AssayPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, AssayPanel, note);
  gtk_widget_class_bind_template_child (widget_class, AssayPanel, chart);
  gtk_widget_class_bind_template_child (widget_class, AssayPanel, table);
  gtk_widget_class_bind_template_child (widget_class, AssayPanel, message);
}

static void
assay_panel_init (AssayPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
