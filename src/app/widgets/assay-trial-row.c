#include "assay-trial-row.h"

#include "assay-inventory.h"
#include "assay-widgets.h"

struct _AssayTrialRow
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *name, *summary, *badge;
  GtkWidget *progress, *cancel;

  /* The list holds both for as long as the row shows them. */
  AssaySession *session;
  AssayDocument *document;
};

G_DEFINE_FINAL_TYPE (AssayTrialRow, assay_trial_row, GTK_TYPE_BOX)

static const char *
choose_icon (AssayTrial *trial)
{
  if (trial == NULL)
    return "content-loading-symbolic";
  if (assay_trial_get_warnings (trial)->len > 0)
    return "dialog-warning-symbolic";
  if (assay_trial_is_event_trace (trial))
    return "assay-timeline-symbolic";
  return assay_trial_get_profile (trial) != NULL ? "assay-events-symbolic"
                                                 : "assay-counters-symbolic";
}

static void
update (AssayTrialRow *self)
{
  AssayView *view = assay_document_get_view (self->document);
  gboolean is_loading = assay_document_is_loading (self->document);
  const char *side = assay_document_get_side (self->document);
  g_autofree char *summary = view != NULL ? assay_summarise_trial (view) : g_strdup ("");
  g_autofree char *path = g_filename_display_name (assay_document_get_path (self->document));

  gtk_image_set_from_icon_name (self->icon,
                                choose_icon (assay_document_get_trial (self->document)));
  gtk_label_set_text (self->name, assay_document_get_name (self->document));
  gtk_label_set_text (self->summary, summary);
  gtk_label_set_text (self->badge, side != NULL ? side : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), path);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress),
                                 assay_document_get_progress (self->document));

  gtk_widget_set_visible (GTK_WIDGET (self->summary), !is_loading);
  gtk_widget_set_visible (GTK_WIDGET (self->badge), side != NULL);
  gtk_widget_set_visible (self->progress, is_loading);
  gtk_widget_set_visible (self->cancel, is_loading);
}

void
assay_trial_row_show (AssayTrialRow *self, AssaySession *session, AssayDocument *document)
{
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_func (self->document, update, self);
  self->session = session;
  self->document = document;
  if (document != NULL)
    {
      g_signal_connect_object (document, "status", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
      update (self);
    }
}

static void
on_cancel (AssayTrialRow *self)
{
  /* A key presses the button with a delay, in which the row may have got another trial or none. */
  if (self->document != NULL && assay_document_is_loading (self->document))
    assay_session_cancel (self->session, self->document);
}

static void
assay_trial_row_class_init (AssayTrialRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("widgets/trial-row"));
  gtk_widget_class_bind_template_child (widget_class, AssayTrialRow, icon);
  gtk_widget_class_bind_template_child (widget_class, AssayTrialRow, name);
  gtk_widget_class_bind_template_child (widget_class, AssayTrialRow, summary);
  gtk_widget_class_bind_template_child (widget_class, AssayTrialRow, badge);
  gtk_widget_class_bind_template_child (widget_class, AssayTrialRow, progress);
  gtk_widget_class_bind_template_child (widget_class, AssayTrialRow, cancel);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
}

static void
assay_trial_row_init (AssayTrialRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
