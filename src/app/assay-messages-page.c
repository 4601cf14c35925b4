#include "assay-messages-page.h"

#include "assay-job.h"
#include "assay-matrix-chart.h"
#include "assay-messages.h"
#include "assay-panel.h"
#include "assay-widgets.h"

struct _AssayMessagesPage
{
  AssayPage parent_instance;

  GtkToggleButton *by_count;
  AssayPanel *panel;
  GCancellable *summing;
};

G_DEFINE_FINAL_TYPE (AssayMessagesPage, assay_messages_page, ASSAY_TYPE_PAGE)

static gboolean
run_work (gpointer state, GCancellable *cancellable, GError **error)
{
  AssayPageWork *work = state;

  work->table = assay_list_messages (work->views[0], error);
  if (work->table != NULL)
    work->chart = assay_matrix_chart_new (work->table, work->choice);
  return work->table != NULL;
}

static void
finish_work (gpointer self, gpointer state, const GError *error)
{
  AssayPageWork *work = state;

  if (error != NULL)
    assay_panel_show_message (ASSAY_MESSAGES_PAGE (self)->panel, error->message);
  else
    assay_panel_show (ASSAY_MESSAGES_PAGE (self)->panel, work->chart,
                      assay_table_get_n_rows (work->table) > 0 ? work->table : NULL, NULL, NULL);
}

static void
assay_messages_page_refresh (AssayPage *page)
{
  static const AssayJobKind kind = { run_work, finish_work, assay_page_work_clear,
                                     sizeof (AssayPageWork) };
  AssayMessagesPage *self = ASSAY_MESSAGES_PAGE (page);

  assay_job_start (&self->summing, &kind, self,
                   &(AssayPageWork){ { g_object_ref (assay_page_get_view (self, 0)) },
                                     gtk_toggle_button_get_active (self->by_count) });
}

static void
assay_messages_page_clear (AssayPage *page)
{
  assay_job_cancel (&ASSAY_MESSAGES_PAGE (page)->summing);
  assay_panel_clear (ASSAY_MESSAGES_PAGE (page)->panel);
}

static void
assay_messages_page_build (AssayPage *page)
{
  AssayMessagesPage *self = ASSAY_MESSAGES_PAGE (page);

  assay_page_build_template (page);
  assay_panel_link_spots_to_rows (self->panel);
}

static void
assay_messages_page_class_init (AssayMessagesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->build = assay_messages_page_build;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_messages_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_messages_page_clear;
  g_type_ensure (ASSAY_TYPE_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("messages-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayMessagesPage, by_count);
  gtk_widget_class_bind_template_child (widget_class, AssayMessagesPage, panel);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
}

static void
assay_messages_page_init (AssayMessagesPage *self)
{
}
