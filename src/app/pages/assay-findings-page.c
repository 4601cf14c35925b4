#include "assay-findings-page.h"

#include <glib/gi18n-lib.h>

#include "assay-finding-list.h"
#include "assay-finding-texts.h"
#include "assay-text.h"
#include "assay-widgets.h"

#define MAX_SKIPPED_ROWS 200

struct _AssayFindingsPage
{
  AssayPage parent_instance;

  GtkLabel *summary, *problems;
  AssayFindingList *findings;
  GtkExpander *expander;
  GtkListBox *skipped;
};

G_DEFINE_FINAL_TYPE (AssayFindingsPage, assay_findings_page, ASSAY_TYPE_PAGE)

static void
add_skipped_row (AssayFindingsPage *self, const AssaySkippedRule *skipped)
{
  g_autofree char *file = g_filename_display_basename (skipped->file);
  g_autofree char *title = g_strdup_printf ("%s · %s:%u", skipped->rule, file, skipped->line);
  g_autofree char *printable = assay_text_printable (title);

  gtk_list_box_row_set_activatable (
      GTK_LIST_BOX_ROW (assay_list_box_add_row (self->skipped, printable, skipped->reason)), FALSE);
}

/* Those that need mending come first, and are named above the findings too. */
static void
show_skipped (AssayFindingsPage *self, const AssayDiagnosis *diagnosis, GString *problems)
{
  const GPtrArray *all = diagnosis->skipped;
  g_autofree char *title = assay_diagnosis_describe_skipped (diagnosis);
  guint n_rows = 0, n_faulty = 0;

  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < all->len; i++)
      if (assay_skipped_rule_is_faulty (all->pdata[i]) == (pass == 0))
        {
          n_faulty += pass == 0;
          if (n_rows++ < MAX_SKIPPED_ROWS)
            add_skipped_row (self, all->pdata[i]);
        }
  gtk_expander_set_label (self->expander, title);
  if (n_faulty == 0)
    return;
  gtk_expander_set_expanded (self->expander, TRUE);
  assay_text_append (g_string_append (problems, problems->len > 0 ? "\n" : ""),
                     assay_ngettext ("%'u rule was skipped or stopped; the list below says why.",
                                     "%'u rules were skipped or stopped; the list below says why.",
                                     n_faulty),
                     n_faulty);
}

static void
on_diagnosed (AssayFindingsPage *self)
{
  const AssayDiagnosis *diagnosis = assay_finding_list_get_diagnosis (self->findings);
  g_autoptr (GString) problems =
      g_string_new (diagnosis != NULL ? assay_rule_book_get_problems (
                        assay_session_get_rule_book (assay_page_get_session (self)))
                                      : NULL);
  g_autofree char *shown = NULL;

  gtk_label_set_text (self->summary, assay_finding_list_count (self->findings) > 0
                                         ? assay_findings_get_caveat ()
                                         : "");
  assay_list_box_clear (self->skipped);
  gtk_widget_set_visible (GTK_WIDGET (self->expander),
                          diagnosis != NULL && diagnosis->skipped->len > 0);
  if (diagnosis != NULL)
    show_skipped (self, diagnosis, problems);
  assay_label_show (self->problems,
                    problems->len > 0 ? shown = assay_shorten_long_text (problems->str) : NULL);
}

static void
assay_findings_page_refresh (AssayPage *page)
{
  assay_page_set_documents (ASSAY_PAGE (ASSAY_FINDINGS_PAGE (page)->findings),
                            assay_page_get_document (page, 0), assay_page_get_document (page, 1));
}

static void
assay_findings_page_class_init (AssayFindingsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->refresh = assay_findings_page_refresh;
  g_type_ensure (ASSAY_TYPE_FINDING_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/findings-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayFindingsPage, summary);
  gtk_widget_class_bind_template_child (widget_class, AssayFindingsPage, problems);
  gtk_widget_class_bind_template_child (widget_class, AssayFindingsPage, findings);
  gtk_widget_class_bind_template_child (widget_class, AssayFindingsPage, expander);
  gtk_widget_class_bind_template_child (widget_class, AssayFindingsPage, skipped);
  gtk_widget_class_bind_template_callback (widget_class, on_diagnosed);
}

static void
assay_findings_page_init (AssayFindingsPage *self)
{
  assay_page_set_scope (self, NULL, ASSAY_PAGE_IGNORES_TIME | ASSAY_PAGE_WARNS_OF_SPEED);
}
