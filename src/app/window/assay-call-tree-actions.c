#include "assay-call-tree-actions.h"

/* Replaces *@names by a list that has @name at its end, or nowhere. */
static void
set_listed (GStrv *names, const char *name, gboolean is_listed)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) old = *names;

  for (guint i = 0; old != NULL && old[i] != NULL; i++)
    if (!g_str_equal (old[i], name))
      g_strv_builder_add (builder, old[i]);
  if (is_listed && *name != '\0')
    g_strv_builder_add (builder, name);
  *names = g_strv_builder_end (builder);
}

static gboolean
is_named (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

static void
change_state (AssayCallTreeState *state, GSimpleAction *action, GVariant *value)
{
  AssayCallTools *tools = &state->tools;
  const char *name;

  if (g_variant_is_of_type (value, G_VARIANT_TYPE_BOOLEAN))
    {
      *(is_named (action, "bottom-up")            ? &tools->is_bottom_up
        : is_named (action, "collapse-recursion") ? &tools->collapses_recursion
                                                  : &state->is_by_module) =
          g_variant_get_boolean (value);
      return;
    }
  name = g_variant_get_string (value, NULL);
  if (is_named (action, "focus-function"))
    {
      g_free (tools->focus);
      tools->focus = *name != '\0' ? g_strdup (name) : NULL;
      return;
    }
  set_listed (&tools->hidden, name, is_named (action, "hide-module"));
  set_listed (&tools->folded, name, is_named (action, "fold-module"));
}

static void
on_tool (GSimpleAction *action, GVariant *value, gpointer window)
{
  AssayCallTreePage *page = assay_window_get_call_tree (window);
  g_auto (AssayCallTreeState) state = { 0 };
  const AssayCallTreeState *present;

  if (page == NULL)
    return;
  present = assay_call_tree_history_get (assay_call_tree_page_get_history (page));
  state = assay_call_tree_state_copy (present);
  change_state (&state, action, value);
  if (!assay_call_tools_equal (&state.tools, &present->tools))
    g_clear_pointer (&state.zoom, g_strfreev);
  assay_call_tree_page_set_state (page, &state);
}

static void
on_go (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  AssayCallTreePage *page = assay_window_get_call_tree (window);

  if (page != NULL)
    assay_call_tree_page_go (page, is_named (action, "back") ? -1 : 1);
}

static void
on_fill (GSimpleAction *action, GVariant *wanted, gpointer window)
{
  AssayCallTreePage *page = assay_window_get_call_tree (window);

  if (page != NULL)
    assay_call_tree_page_set_filled (page, g_variant_get_boolean (wanted));
}

static const GActionEntry entries[] = {
  { "back", on_go },
  { "forward", on_go },
  { "bottom-up", .state = "false", on_tool },
  { "collapse-recursion", .state = "false", on_tool },
  { "colour-by-module", .state = "false", on_tool },
  { "focus-function", on_tool, "s" },
  { "hide-module", on_tool, "s" },
  { "fold-module", on_tool, "s" },
  { "show-module", on_tool, "s" },
  { "fill-page", .state = "false", on_fill },
};

void
assay_window_add_call_tree_actions (AssayWindow *window)
{
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}

static GSimpleAction *
look_up (AssayWindow *window, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), name));
}

static void
publish (AssayWindow *window, const char *name, gboolean is_on)
{
  g_simple_action_set_state (look_up (window, name), g_variant_new_boolean (is_on));
}

void
assay_window_update_call_tree_actions (AssayWindow *window)
{
  AssayCallTreePage *page = assay_window_get_call_tree (window);
  const AssayCallTreeHistory *history =
      page != NULL ? assay_call_tree_page_get_history (page) : NULL;
  AssayCallTreeState state =
      page != NULL ? *assay_call_tree_history_get (history) : (AssayCallTreeState){ 0 };

  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    {
      GSimpleAction *action = look_up (window, entries[i].name);

      g_simple_action_set_enabled (
          action,
          page != NULL
              && (entries[i].activate != on_go
                  || assay_call_tree_history_can_go (history, is_named (action, "back") ? -1 : 1)));
    }
  publish (window, "bottom-up", state.tools.is_bottom_up);
  publish (window, "collapse-recursion", state.tools.collapses_recursion);
  publish (window, "colour-by-module", state.is_by_module);
  publish (window, "fill-page", page != NULL && assay_call_tree_page_is_filled (page));
}
