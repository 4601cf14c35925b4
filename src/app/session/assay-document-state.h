#pragma once

#include "assay-lineup-chart.h"

/* What the pages remember about a trial, beside its view. */
typedef struct
{
  AssayQuery query;
  /* The user was sent to the selected event, so the query has to give way if it leaves that out. */
  gboolean must_list_event;
  /* As last chosen for its comparison with another trial. */
  gboolean is_weak;
  /* Empty for the whole trace. */
  AssaySpan viewport;
  /* From a counter to whether its strip is hidden, for those where that is settled. */
  GHashTable *hidden_series, *hidden_in_timeline;
  /* The presets and unsaved formulas that the user has added to a trace. */
  GPtrArray *added_series;

  /* Of all threads, by those options; NULL until the Threads page has found them. */
  AssayClusterOptions clustering;
  AssayClusters *clusters;
  AssayLineup lineup;
} AssayDocumentState;

void assay_document_state_init (AssayDocumentState *state);
void assay_document_state_clear (AssayDocumentState *state);

void assay_document_state_set_query (AssayDocumentState *state, const AssayQuery *query);
/* Ranks by a name or a formula, and gives it a strip. */
void assay_document_state_show_metric (AssayDocumentState *state, const char *metric);
/* Takes over the query, the zoom and the strips. */
void assay_document_state_copy_choices (AssayDocumentState *state, const AssayDocumentState *other);
