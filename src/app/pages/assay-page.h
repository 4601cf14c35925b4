#pragma once

#include <adwaita.h>

#include "assay-session.h"
#include "assay-work.h"

/* A page about one loaded trial, or two. It works only while it is on screen, and holds nothing of
 * a trial that it no longer shows. */
#define ASSAY_TYPE_PAGE (assay_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (AssayPage, assay_page, ASSAY, PAGE, AdwBin)

struct _AssayPageClass
{
  AdwBinClass parent_class;

  /* Makes the widgets, by default from the template, when the page is first shown. Most pages never
   * are, and together they would double the time to start. */
  void (*build) (AssayPage *self);
  /* Takes its documents from the session: by default the current one, if the page applies to it. */
  void (*follow) (AssayPage *self, AssaySession *session);
  /* Shows the documents as they are now. */
  void (*refresh) (AssayPage *self);

  /* These two may be NULL. The first lets go of what the page keeps of its trials. Its work is
   * cancelled for it, and its charts, tables and inner pages are emptied. */
  void (*clear) (AssayPage *self);
  /* By the tab's name in the action win.page. One that is missing changes nothing. */
  void (*show_tab) (AssayPage *self, const char *name);
};

typedef enum
{
  ASSAY_PAGE_IGNORES_TIME = 1 << 0,
  ASSAY_PAGE_IGNORES_THREADS = 1 << 1,
  /* It rests on the processor speed, and may have no entry to say that this is too low. */
  ASSAY_PAGE_WARNS_OF_SPEED = 1 << 2,
} AssayPageFlags;

/* For subclasses: which views the page applies to, where NULL is all, and how it takes them. */
void assay_page_set_scope (gpointer page, gboolean (*applies) (AssayView *view, GError **error),
                           AssayPageFlags flags);
/* @view and @document may be NULL. */
gboolean assay_page_applies_to_view (gpointer page, AssayView *view);
gboolean assay_page_applies (gpointer page, AssayDocument *document);

/* Makes the widgets now, if they are not there yet. */
void assay_page_build (AssayPage *self);
void assay_page_follow (AssayPage *self, AssaySession *session);
/* Both may be NULL. */
void assay_page_set_documents (AssayPage *self, AssayDocument *a, AssayDocument *b);
void assay_page_refresh (AssayPage *self);
/* Cancels its work, and shows nothing until the next refresh. */
void assay_page_clear (AssayPage *self);

/* The one that it follows, or that a page around it does. */
AssaySession *assay_page_get_session (gpointer page);
/* The session's rules. From then on the page is refreshed when they change. */
AssayRuleBook *assay_page_use_rules (gpointer page);

guint assay_page_count_sides (gpointer page);
/* Whether A and B are threads of one document. */
gboolean assay_page_compares_threads (gpointer page);
/* Side 0 is A, or the only one. */
AssayDocument *assay_page_get_document (gpointer page, guint side);
AssayDocumentState *assay_page_get_state (gpointer page, guint side);
AssayView *assay_page_get_view (gpointer page, guint side);
/* New references to the view of each side, or NULL. Beside a counter trace, that of a sampled trial
 * is the one of its counters. */
void assay_page_take_met_views (gpointer page, AssayView *views[2]);
/* The same, lined up. Both have A's selected threads where those mean
 * the same in B: one thread that B has too, or any of as many threads. Else both have all. They
 * have A's groups, and the selected time only if it is the same in both. Where threads are
 * compared, each has its own. */
void assay_page_take_views (gpointer page, AssayView *views[2]);
/* The same, with all of a trace's time. */
void assay_page_take_whole_runs (gpointer page, AssayView *views[2]);
/* As assay_page_take_views(), without repeated runs. */
void assay_page_take_first_runs (gpointer page, AssayView *views[2]);

/* With the page's views, and what is chosen for A. It has to be started. */
AssayWork assay_page_make_work (gpointer page);
/* Takes over the content of @work, in place of any that would end in @show. Leaving the page
 * cancels it. */
void assay_page_start (gpointer page, AssayRunFunc run, AssayShowFunc show, const AssayWork *work);
void assay_page_cancel (gpointer page, AssayShowFunc show);
gboolean assay_page_is_working (gpointer page, AssayShowFunc show);
/* For a refresh that skips what it has started before: whether leaving the page has cancelled work
 * since the last. */
gboolean assay_page_was_interrupted (gpointer page);

/* Keeps the part of a time axis that is shown. Like the selected time, it is read from A and
 * written to both sides, so that it carries over to each trial's own pages and through a swap. */
void assay_page_remember_viewport (gpointer page, AssayChart *chart);

/* What the window says around the page, which may be NULL: the first warning of each trial, and the
 * selection as far as the page follows it. A text is empty where there is nothing to say. */
char *assay_page_describe_warnings (AssayPage *page);
char *assay_page_describe_selection (AssayPage *page);
