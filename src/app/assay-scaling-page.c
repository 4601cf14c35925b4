#include "assay-scaling-page.h"

#include "assay-job.h"
#include "assay-panel.h"
#include "assay-scaling-chart.h"
#include "assay-widgets.h"

struct _AssayScalingPage
{
  AssayPage parent_instance;

  GtkLabel *verdict;
  GtkToggleButton *weak, *speedup, *events;
  GtkSwitch *without_setup;
  AssayPanel *panel;

  /* The documents, and the trials that they had when they were given. */
  GPtrArray *series, *trials;
  GCancellable *working;
};

G_DEFINE_FINAL_TYPE (AssayScalingPage, assay_scaling_page, ASSAY_TYPE_PAGE)

typedef struct
{
  GPtrArray *views;
  AssayScalingOptions options;
  AssayScalingAspect aspect;
  AssayScaling *scaling;
} Work;

static gboolean
run_work (gpointer state, GCancellable *cancellable, GError **error)
{
  Work *work = state;

  work->scaling = assay_scaling_new (work->views, &work->options, error);
  return work->scaling != NULL;
}

static void
finish_work (gpointer owner, gpointer state, const GError *error)
{
  AssayScalingPage *self = owner;
  Work *work = state;
  g_autofree char *verdict = NULL;
  g_autoptr (AssayChart) chart = NULL;
  g_autoptr (AssayTable) table = NULL;

  if (error != NULL)
    {
      gtk_label_set_text (self->verdict, "");
      assay_panel_show_message (self->panel, error->message);
      return;
    }
  gtk_label_set_text (self->verdict, verdict = assay_scaling_describe (work->scaling));
  chart = assay_scaling_chart_new (work->scaling, work->aspect);
  table = work->aspect == ASSAY_SCALING_EVENTS ? assay_scaling_events_to_table (work->scaling, 0)
                                               : assay_scaling_to_table (work->scaling);
  assay_panel_show (self->panel, chart, table, NULL, work->scaling->warning);
}

static void
clear_work (gpointer state)
{
  g_ptr_array_unref (((Work *) state)->views);
  g_clear_pointer (&((Work *) state)->scaling, assay_scaling_unref);
}

static void
assay_scaling_page_refresh (AssayPage *page)
{
  static const AssayJobKind kind = { run_work, finish_work, clear_work, sizeof (Work) };
  AssayScalingPage *self = ASSAY_SCALING_PAGE (page);
  Work work = { g_ptr_array_new_with_free_func (g_object_unref),
                { NULL, gtk_toggle_button_get_active (self->weak),
                  gtk_switch_get_active (self->without_setup) },
                gtk_toggle_button_get_active (self->speedup) ? ASSAY_SCALING_SPEEDUP
                                                             : ASSAY_SCALING_EFFICIENCY };

  if (gtk_toggle_button_get_active (self->events))
    work.aspect = ASSAY_SCALING_EVENTS;
  for (guint i = 0; i < self->series->len; i++)
    g_ptr_array_add (work.views, g_object_ref (assay_document_get_view (self->series->pdata[i])));
  assay_job_start (&self->working, &kind, self, &work);
}

static void
assay_scaling_page_clear (AssayPage *page)
{
  AssayScalingPage *self = ASSAY_SCALING_PAGE (page);

  assay_job_cancel (&self->working);
  gtk_label_set_text (self->verdict, "");
  assay_panel_clear (self->panel);
}

void
assay_scaling_page_set_series (AssayScalingPage *self, const GPtrArray *documents)
{
  gboolean is_same = documents->len == self->trials->len;

  for (guint i = 0; is_same && i < documents->len; i++)
    is_same = assay_document_get_trial (documents->pdata[i]) == self->trials->pdata[i];
  if (is_same)
    {
      assay_page_refresh (ASSAY_PAGE (self));
      return;
    }
  assay_page_set_documents (ASSAY_PAGE (self), NULL, NULL);
  g_ptr_array_set_size (self->series, 0);
  g_ptr_array_set_size (self->trials, 0);
  for (guint i = 0; i < documents->len; i++)
    {
      g_ptr_array_add (self->series, g_object_ref (documents->pdata[i]));
      g_ptr_array_add (self->trials, g_object_ref (assay_document_get_trial (documents->pdata[i])));
    }
  assay_page_set_documents (ASSAY_PAGE (self), documents->len > 0 ? documents->pdata[0] : NULL,
                            NULL);
}

static void
assay_scaling_page_finalize (GObject *object)
{
  g_ptr_array_unref (ASSAY_SCALING_PAGE (object)->series);
  g_ptr_array_unref (ASSAY_SCALING_PAGE (object)->trials);
  G_OBJECT_CLASS (assay_scaling_page_parent_class)->finalize (object);
}

static void
assay_scaling_page_build (AssayPage *page)
{
  AssayScalingPage *self = ASSAY_SCALING_PAGE (page);

  assay_page_build_template (page);
  assay_panel_link_spots_to_rows (self->panel);
}

static void
assay_scaling_page_class_init (AssayScalingPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_scaling_page_finalize;
  ASSAY_PAGE_CLASS (klass)->build = assay_scaling_page_build;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_scaling_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_scaling_page_clear;
  g_type_ensure (ASSAY_TYPE_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("scaling-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, weak);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, speedup);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, events);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, without_setup);
  gtk_widget_class_bind_template_child (widget_class, AssayScalingPage, panel);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
}

static void
assay_scaling_page_init (AssayScalingPage *self)
{
  self->series = g_ptr_array_new_with_free_func (g_object_unref);
  self->trials = g_ptr_array_new_with_free_func (g_object_unref);
}
