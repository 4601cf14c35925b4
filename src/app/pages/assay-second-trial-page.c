#include "assay-second-trial-page.h"

#include <glib/gi18n-lib.h>

#include "assay-widgets.h"

struct _AssaySecondTrialPage
{
  AssayPage parent_instance;

  AdwStatusPage *status;
};

G_DEFINE_FINAL_TYPE (AssaySecondTrialPage, assay_second_trial_page, ASSAY_TYPE_PAGE)

static void
assay_second_trial_page_follow (AssayPage *page, AssaySession *session)
{
  AssayDocument *a, *b;

  if (assay_session_get_pair (session, &a, &b))
    assay_page_set_documents (page, NULL, NULL);
  else
    ASSAY_PAGE_CLASS (assay_second_trial_page_parent_class)->follow (page, session);
}

static void
assay_second_trial_page_refresh (AssayPage *page)
{
  g_autofree char *markup = g_markup_printf_escaped (
      _ ("Assay puts it beside %s, and explains what became faster or slower."),
      assay_document_get_name (assay_page_get_document (page, 0)));

  adw_status_page_set_description (ASSAY_SECOND_TRIAL_PAGE (page)->status, markup);
}

static void
assay_second_trial_page_class_init (AssaySecondTrialPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->follow = assay_second_trial_page_follow;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_second_trial_page_refresh;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/second-trial-page"));
  gtk_widget_class_bind_template_child (widget_class, AssaySecondTrialPage, status);
}

static void
assay_second_trial_page_init (AssaySecondTrialPage *self)
{
  assay_page_set_scope (self, NULL, ASSAY_PAGE_IGNORES_TIME | ASSAY_PAGE_IGNORES_THREADS);
}
