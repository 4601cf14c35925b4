#pragma once

#include "assay-call-tools.h"

/* How the user has set a Call Tree page. It goes by names, and so outlasts a change of the metric,
 * the threads or the range. */
typedef struct
{
  AssayCallTools tools;
  gboolean is_by_module;
  /* Never NULL. */
  char *search;
  /* The path to the frame that fills the flame graph, or NULL. */
  GStrv zoom;
} AssayCallTreeState;

AssayCallTreeState assay_call_tree_state_copy (const AssayCallTreeState *state);
void assay_call_tree_state_clear (AssayCallTreeState *state);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayCallTreeState, assay_call_tree_state_clear)
gboolean assay_call_tree_states_share_zoom (const AssayCallTreeState *a,
                                            const AssayCallTreeState *b);

/* The states that Back and Forward step through. There is always one. */
typedef struct
{
  GArray *states;
  guint position;
  gboolean is_typing;
} AssayCallTreeHistory;

void assay_call_tree_history_init (AssayCallTreeHistory *self);
void assay_call_tree_history_clear (AssayCallTreeHistory *self);
/* For another trial: keeps only what names nothing of the last. */
void assay_call_tree_history_restart (AssayCallTreeHistory *self);

AssayCallTreeState *assay_call_tree_history_get (const AssayCallTreeHistory *self);
/* Adds a copy in place of those ahead, unless it is the present one. The letters of one search are
 * one step. */
void assay_call_tree_history_add (AssayCallTreeHistory *self, const AssayCallTreeState *state);
/* @step is -1 or 1. */
gboolean assay_call_tree_history_can_go (const AssayCallTreeHistory *self, int step);
void assay_call_tree_history_go (AssayCallTreeHistory *self, int step);
