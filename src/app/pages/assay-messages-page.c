#include "assay-messages-page.h"

#include "assay-widgets.h"

struct _AssayMessagesPage
{
  AssayResultPage parent_instance;

  GtkToggleButton *by_count;
};

G_DEFINE_FINAL_TYPE (AssayMessagesPage, assay_messages_page, ASSAY_TYPE_RESULT_PAGE)

static gboolean
read_controls (AssayResultPage *page, AssayValues *values, GError **error)
{
  assay_result_page_set_value (page, values, "by",
                               gtk_toggle_button_get_active (ASSAY_MESSAGES_PAGE (page)->by_count));
  return TRUE;
}

static void
assay_messages_page_class_init (AssayMessagesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_RESULT_PAGE_CLASS (klass)->read_controls = read_controls;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/messages-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayMessagesPage, by_count);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
}

static gboolean
has_messages (AssayView *view, GError **error)
{
  const AssayTimeline *timeline = assay_trial_get_timeline (assay_view_get_trial (view));

  return timeline != NULL && timeline->n_messages > 0;
}

static void
assay_messages_page_init (AssayMessagesPage *self)
{
  assay_result_page_set_analysis (self, &assay_messages_analysis);
  assay_page_set_scope (self, has_messages, 0);
}
