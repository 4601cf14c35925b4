#pragma once

#include "assay-call-tree-page.h"
#include "assay-chart-view.h"
#include "assay-page-switcher.h"
#include "assay-table-view.h"

/* The sidebar, and the pages that apply to the open trials. The application gives it most of its
 * commands, which follow it by its signals.
 *
 * Signals: "content-changed" when other commands may apply; "page-changed" after that, when it is
 * on screen with other trials or another page. */
#define ASSAY_TYPE_WINDOW (assay_window_get_type ())
G_DECLARE_FINAL_TYPE (AssayWindow, assay_window, ASSAY, WINDOW, AdwApplicationWindow)

AssaySession *assay_window_get_session (AssayWindow *self);
AssayPageSwitcher *assay_window_get_switcher (AssayWindow *self);

/* NULL while no loaded trial is current. */
AssayPage *assay_window_get_shown_page (AssayWindow *self);
/* By the names of the action win.page. Showing one that the trial lacks does nothing. */
const char *assay_window_get_page (AssayWindow *self);
void assay_window_show_page (AssayWindow *self, const char *name);
/* Such as "threads/heat-map". */
char *assay_window_get_page_and_tab (AssayWindow *self);

/* Those of the page that is shown; NULL where it has none, or an empty one. */
AssayChartView *assay_window_get_chart_view (AssayWindow *self);
AssayTableView *assay_window_get_table_view (AssayWindow *self);
AssayCallTreePage *assay_window_get_call_tree (AssayWindow *self);
GtkWidget *assay_window_get_search_entry (AssayWindow *self);
/* New references to what a report is of: the comparison if that is on screen, else the current
 * trial. */
void assay_window_take_reported_views (AssayWindow *self, AssayView *views[2]);
/* The trial whose choices the page shows: in a comparison, A. */
AssayDocument *assay_window_get_leading_document (AssayWindow *self);

void assay_window_set_sidebar_wanted (AssayWindow *self, gboolean wanted);
/* In the sidebar, by a name of the action win.details. */
void assay_window_show_details (AssayWindow *self, const char *name);
