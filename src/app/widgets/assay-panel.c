#include "assay-panel.h"

#include "assay-split.h"
#include "assay-widgets.h"

/* About what a table's titles and each of its lines take. */
#define TITLES_HEIGHT 46
#define LINE_HEIGHT 24

struct _AssayPanel
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *note;
  AssaySplit *split;
  AssayChartView *chart;
  AssayTableView *table;
  GtkLabel *message;

  int table_height;
};

G_DEFINE_FINAL_TYPE (AssayPanel, assay_panel, ADW_TYPE_BIN)

enum
{
  PROP_TABLE_HEIGHT = 1,
  PROP_LINKS_SPOTS
};

static guint row_selected_signal;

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
on_row_selected (AssayPanel *self, guint key)
{
  g_signal_emit (self, row_selected_signal, 0, key);
}

static void
on_spot_activated (AssayPanel *self, guint side, guint key)
{
  assay_table_view_select (self->table, key, FALSE);
}

/* A short table leaves its room to the chart, and a long one gets more in a large window. */
static void
fit_table (AssayPanel *self, AssayTable *table)
{
  gsize n_rows = table != NULL ? assay_table_get_n_rows (table) : 0;
  gboolean wraps = n_rows > 0 && assay_table_find_flagged_column (table, ASSAY_COLUMN_PROSE) >= 0;
  gsize needed = TITLES_HEIGHT + LINE_HEIGHT * MAX (n_rows * (wraps ? 2 : 1), 2);

  assay_split_limit_bottom (self->split, self->table_height, (int) MIN (needed, G_MAXINT));
}

void
assay_panel_show (AssayPanel *self, const AssayWork *work, const GError *error)
{
  if (error != NULL)
    {
      assay_panel_show_message (self, error->message);
      return;
    }
  if (!work->is_chart_only)
    {
      gtk_stack_set_visible_child_name (self->stack, "content");
      assay_label_show (self->note, work->note);
      gtk_widget_set_visible (GTK_WIDGET (self->chart), work->chart != NULL);
      gtk_widget_set_visible (GTK_WIDGET (self->table), work->table != NULL);
      fit_table (self, work->table);
      assay_table_view_set_table (self->table, work->table, work->if_empty);
    }
  assay_chart_view_set_chart (self->chart, work->chart);
  assay_split_fit_chart (self->split, work->chart);
}

void
assay_panel_show_message (AssayPanel *self, const char *message)
{
  gtk_label_set_text (self->message, message);
  gtk_stack_set_visible_child_name (self->stack, "message");
  assay_table_view_clear (self->table);
  assay_chart_view_set_chart (self->chart, NULL);
}

static void
assay_panel_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  AssayPanel *self = ASSAY_PANEL (object);

  if (id == PROP_TABLE_HEIGHT)
    self->table_height = g_value_get_int (value);
  else if (g_value_get_boolean (value))
    g_signal_connect_swapped (self->chart, "activated", G_CALLBACK (on_spot_activated), self);
}

static void
assay_panel_class_init (AssayPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = assay_panel_set_property;
  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_TABLE_HEIGHT,
                                   g_param_spec_int ("table-height", NULL, NULL, 0, G_MAXINT, 0,
                                                     G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_LINKS_SPOTS,
      g_param_spec_boolean ("links-spots", NULL, NULL, FALSE,
                            G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  row_selected_signal = g_signal_new ("row-selected", ASSAY_TYPE_PANEL, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  g_type_ensure (ASSAY_TYPE_CHART_VIEW);
  g_type_ensure (ASSAY_TYPE_SPLIT);
  g_type_ensure (ASSAY_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("widgets/panel"));
  gtk_widget_class_bind_template_child (widget_class, AssayPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, AssayPanel, note);
  gtk_widget_class_bind_template_child (widget_class, AssayPanel, split);
  gtk_widget_class_bind_template_child (widget_class, AssayPanel, chart);
  gtk_widget_class_bind_template_child (widget_class, AssayPanel, table);
  gtk_widget_class_bind_template_child (widget_class, AssayPanel, message);
}

static void
assay_panel_init (AssayPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->table, "row-selected", G_CALLBACK (on_row_selected), self);
}
