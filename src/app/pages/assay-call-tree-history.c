#include "assay-call-tree-history.h"

#define MOST_STATES 200

AssayCallTreeState
assay_call_tree_state_copy (const AssayCallTreeState *state)
{
  return (AssayCallTreeState){ assay_call_tools_copy (&state->tools), state->is_by_module,
                               g_strdup (state->search), g_strdupv (state->zoom) };
}

void
assay_call_tree_state_clear (AssayCallTreeState *state)
{
  assay_call_tools_clear (&state->tools);
  g_clear_pointer (&state->search, g_free);
  g_clear_pointer (&state->zoom, g_strfreev);
}

gboolean
assay_call_tree_states_share_zoom (const AssayCallTreeState *a, const AssayCallTreeState *b)
{
  return a->zoom == NULL || b->zoom == NULL
             ? a->zoom == b->zoom
             : g_strv_equal ((const char *const *) a->zoom, (const char *const *) b->zoom);
}

void
assay_call_tree_history_init (AssayCallTreeHistory *self)
{
  *self = (AssayCallTreeHistory){ g_array_new (FALSE, FALSE, sizeof (AssayCallTreeState)) };
  g_array_set_clear_func (self->states, (GDestroyNotify) assay_call_tree_state_clear);
  g_array_append_vals (self->states, &(AssayCallTreeState){ .search = g_strdup ("") }, 1);
}

void
assay_call_tree_history_clear (AssayCallTreeHistory *self)
{
  g_clear_pointer (&self->states, g_array_unref);
}

AssayCallTreeState *
assay_call_tree_history_get (const AssayCallTreeHistory *self)
{
  return &g_array_index (self->states, AssayCallTreeState, self->position);
}

void
assay_call_tree_history_restart (AssayCallTreeHistory *self)
{
  g_array_remove_range (self->states, 0, self->position);
  g_array_set_size (self->states, 1);
  self->position = 0;
  self->is_typing = FALSE;
  assay_call_tools_clear (&assay_call_tree_history_get (self)->tools);
  g_clear_pointer (&assay_call_tree_history_get (self)->zoom, g_strfreev);
}

void
assay_call_tree_history_add (AssayCallTreeHistory *self, const AssayCallTreeState *state)
{
  const AssayCallTreeState *present = assay_call_tree_history_get (self);
  gboolean is_only_search = assay_call_tools_equal (&present->tools, &state->tools)
                            && present->is_by_module == state->is_by_module
                            && assay_call_tree_states_share_zoom (present, state);
  gboolean is_typing = is_only_search && *state->search != '\0';
  AssayCallTreeState copy;

  if (is_only_search && g_str_equal (present->search, state->search))
    return;
  copy = assay_call_tree_state_copy (state);
  g_array_set_size (self->states, self->position + !(is_typing && self->is_typing));
  g_array_append_val (self->states, copy);
  if (self->states->len > MOST_STATES)
    g_array_remove_index (self->states, 0);
  self->position = self->states->len - 1;
  self->is_typing = is_typing;
}

gboolean
assay_call_tree_history_can_go (const AssayCallTreeHistory *self, int step)
{
  return step < 0 ? self->position > 0 : self->position + 1 < self->states->len;
}

void
assay_call_tree_history_go (AssayCallTreeHistory *self, int step)
{
  if (assay_call_tree_history_can_go (self, step))
    self->position += step;
  self->is_typing = FALSE;
}
