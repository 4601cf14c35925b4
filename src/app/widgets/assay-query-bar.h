#pragma once

#include <gtk/gtk.h>

#include "assay-document.h"
#include "assay-ranking.h"

/* The controls that choose what a ranking shows. Emits "edited" when the user changes one. */
#define ASSAY_TYPE_QUERY_BAR (assay_query_bar_get_type ())
G_DECLARE_FINAL_TYPE (AssayQueryBar, assay_query_bar, ASSAY, QUERY_BAR, GtkBox)

/* @thread is -1 for a statistic over all. */
void assay_query_bar_set (AssayQueryBar *self, const AssayQuery *query, int thread);
const AssayQuery *assay_query_bar_get_query (AssayQueryBar *self);

/* Gives the query and the thread to the document, which may be NULL. */
void assay_query_bar_store (AssayQueryBar *self, AssayDocument *document);

/* Offers what the views have in common, and drops from the query what they cannot give. @b may be
 * NULL. */
void assay_query_bar_offer (AssayQueryBar *self, AssayView *a, AssayView *b);

/* Shows what the rankings made of the choices that were left open. @b may be NULL. */
void assay_query_bar_show_outcome (AssayQueryBar *self, const AssayRanking *a,
                                   const AssayRanking *b);
/* In its place where there is no ranking, so that the last trial's metrics do not stay. */
void assay_query_bar_show_failure (AssayQueryBar *self, AssayView *a, AssayView *b);

/* Adds an entry for the document's speed, where it has use for one. */
void assay_query_bar_set_document (AssayQueryBar *self, AssayDocument *document);
