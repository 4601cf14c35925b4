#pragma once

#include "assay-page.h"
#include "assay-result.h"

/* Shows the result of any analysis: its summary, controls for its parameters, and its warnings,
 * chart and table. It is about the current trial, about the pair that it is given, or about the
 * session's series of runs. */
#define ASSAY_TYPE_RESULT_PAGE (assay_result_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (AssayResultPage, assay_result_page, ASSAY, RESULT_PAGE, AssayPage)

/* A subclass has controls of its own. Its template has an AssayPanel, and may have a label with the
 * id "summary". */
struct _AssayResultPageClass
{
  AssayPageClass parent_class;

  gboolean (*read_controls) (AssayResultPage *self, AssayValues *values, GError **error);
  /* May be NULL. Hides columns of a new table before it is shown. */
  void (*choose_columns) (AssayResultPage *self, AssayTable *table);
  /* May be NULL. It is called with NULL when the page comes to show no result. */
  void (*show) (AssayResultPage *self, AssayResult *result);
};

GtkWidget *assay_result_page_new (const AssayAnalysis *analysis);

/* What the page shows, as a result that has not run. It has to have a trial. */
AssayResult *assay_result_page_ask (AssayResultPage *self, GError **error);
const AssayAnalysis *assay_result_page_get_analysis (AssayResultPage *self);

/* For subclasses. The second takes a valid number, switch or choice of one of its parameters. */
void assay_result_page_set_analysis (gpointer self, const AssayAnalysis *analysis);
void assay_result_page_set_value (gpointer self, AssayValues *values, const char *name,
                                  double number);
/* @text is valid, or NULL for none. */
void assay_result_page_set_text (gpointer self, AssayValues *values, const char *name,
                                 const char *text);
/* Makes a run of the study the current trial, and shows its overview. */
void assay_result_page_open_run (gpointer self, const char *location);
