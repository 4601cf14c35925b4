#include "assay-scaling-page.h"

#include "assay-scaling-chart.h"
#include "assay-widgets.h"

struct _AssayScalingPage
{
  AssayResultPage parent_instance;

  GtkToggleButton *weak, *speedup, *events;
  GtkSwitch *without_setup;
};

G_DEFINE_FINAL_TYPE (AssayScalingPage, assay_scaling_page, ASSAY_TYPE_RESULT_PAGE)

static gboolean
read_controls (AssayResultPage *page, AssayValues *values, GError **error)
{
  AssayScalingPage *self = ASSAY_SCALING_PAGE (page);
  gboolean shows_events = gtk_toggle_button_get_active (self->events);
  AssayScalingAspect of_runs = gtk_toggle_button_get_active (self->speedup)
                                   ? ASSAY_SCALING_SPEEDUP
                                   : ASSAY_SCALING_EFFICIENCY;

  assay_result_page_set_value (self, values, "weak", gtk_toggle_button_get_active (self->weak));
  assay_result_page_set_value (self, values, "without-setup",
                               gtk_switch_get_active (self->without_setup));
  assay_result_page_set_value (self, values, "show", shows_events ? ASSAY_SCALING_EVENTS : of_runs);
  assay_result_page_set_value (self, values, "events", shows_events);
  assay_result_page_set_value (self, values, "number", 0);
  return TRUE;
}

/* With a line for each sentence, which the result's summary runs together. */
static char *
summarise (AssayResult *result)
{
  return assay_scaling_describe (result->kept);
}

static void
assay_scaling_page_class_init (AssayScalingPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_RESULT_PAGE_CLASS (klass)->read_controls = read_controls;
  ASSAY_RESULT_PAGE_CLASS (klass)->summarise = summarise;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/scaling-page"));
  gtk_widget_class_bind_template_child_full (widget_class, "summary", FALSE, 0);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, weak);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, speedup);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, events);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, without_setup);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
}

static void
assay_scaling_page_init (AssayScalingPage *self)
{
  assay_result_page_set_analysis (self, &assay_scaling_analysis);
}
