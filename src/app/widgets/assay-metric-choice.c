#include "assay-metric-choice.h"

#include "assay-metric.h"
#include "assay-widgets.h"

struct _AssayMetricChoice
{
  AdwBin parent_instance;

  GtkDropDown *list;
  gboolean is_additive, is_updating;
};

G_DEFINE_FINAL_TYPE (AssayMetricChoice, assay_metric_choice, ADW_TYPE_BIN)

static guint chosen_signal;

void
assay_metric_choice_offer (AssayMetricChoice *self, AssayView *a, AssayView *b, const char *chosen)
{
  g_autoptr (GPtrArray) metrics = assay_metric_list (a);
  g_autoptr (AssayMetric) current = assay_metric_find (a, chosen, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint selected;

  for (guint i = 0; i < metrics->len; i++)
    {
      const AssayMetric *metric = metrics->pdata[i];
      g_autoptr (AssayMetric) in_b = b != NULL ? assay_metric_find (b, metric->name, NULL) : NULL;

      if ((b == NULL || in_b != NULL) && (!self->is_additive || assay_metric_adds_up (metric)))
        g_ptr_array_add (names, metric->name);
    }
  selected = assay_strings_find_or_add (names, current != NULL ? current->name : chosen);
  self->is_updating = TRUE;
  assay_drop_down_set_strings (self->list, names, selected);
  self->is_updating = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self), !self->is_additive || names->len > 1);
}

static void
on_selected (AssayMetricChoice *self)
{
  g_autofree char *name = g_strdup (assay_drop_down_get_string (self->list));

  if (!self->is_updating && name != NULL)
    g_signal_emit (self, chosen_signal, 0, name);
}

static void
assay_metric_choice_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  ASSAY_METRIC_CHOICE (object)->is_additive = g_value_get_boolean (value);
}

static void
assay_metric_choice_class_init (AssayMetricChoiceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = assay_metric_choice_set_property;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_boolean ("additive", NULL, NULL, FALSE,
                            G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  chosen_signal = g_signal_new ("chosen", ASSAY_TYPE_METRIC_CHOICE, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("widgets/metric-choice"));
  gtk_widget_class_bind_template_child (widget_class, AssayMetricChoice, list);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
assay_metric_choice_init (AssayMetricChoice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  assay_drop_down_ellipsize (self->list, 4);
}
