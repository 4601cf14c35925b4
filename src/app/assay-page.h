#pragma once

#include <adwaita.h>

#include "assay-document.h"

/* A page about one loaded trial, or two. It works only while it is on screen, and holds nothing of
 * a trial that it no longer shows. */
#define ASSAY_TYPE_PAGE (assay_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (AssayPage, assay_page, ASSAY, PAGE, AdwBin)

struct _AssayPageClass
{
  AdwBinClass parent_class;

  /* Makes the widgets, when the page is first shown: most never are, and together they would double
   * the time to start. NULL for a page that makes them at once. */
  void (*build) (AssayPage *self);
  /* Shows the documents as they are now. */
  void (*refresh) (AssayPage *self);
  /* Stops all work, and lets go of every result. */
  void (*clear) (AssayPage *self);
};

/* Makes the widgets now, if they are not there yet. */
void assay_page_build (AssayPage *self);
/* A build function for a page that is its template and no more. GTK asks for this to be done at
 * once for the sake of subclasses and construct properties, and pages have neither. */
void assay_page_build_template (AssayPage *self);

/* Both may be NULL. */
void assay_page_set_documents (AssayPage *self, AssayDocument *a, AssayDocument *b);
guint assay_page_count_sides (gpointer page);
/* Side 0 is A, or the only one. */
AssayDocument *assay_page_get_document (gpointer page, guint side);
AssayDocumentState *assay_page_get_state (gpointer page, guint side);
AssayView *assay_page_get_view (gpointer page, guint side);

/* New references to the view of each side, or NULL. Both have A's selected threads where those mean
 * the same in B: one thread that B has too, or any of as many threads. Else both have all. They
 * have A's groups, and the selected time only if it is the same in both. */
void assay_page_take_views (gpointer page, AssayView *views[2]);

/* The same, with all of a trace's time. */
void assay_page_take_whole_runs (gpointer page, AssayView *views[2]);

/* Keeps the part of a time axis that is shown. Like the selected time, it is read from A and
 * written to both sides, so that it carries over to each trial's own pages and through a swap. */
void assay_page_remember_window (gpointer page, AssayChart *chart);

void assay_page_refresh (AssayPage *self);

/* The state of a job that makes a table or a chart of one view or two. It owns what is not NULL. */
typedef struct
{
  AssayView *views[2];
  /* What the user has chosen, in the page's own terms. */
  int choice;
  AssayTable *table;
  AssayChart *chart;
  char *text;
} AssayPageWork;

void assay_page_work_clear (gpointer work);
