#include "assay-call-stacks.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-limits.h"
#include "assay-memory.h"
#include "assay-text.h"

#define MAX_STACKS (1 << 24)
#define MAX_PATH_DEPTH 256
/* Well within what a packed profile can hold. */
#define MAX_PATH_SIZE (32 << 10)
#define MAX_SIZE_OF_PATHS (128 << 20)
#define MAX_PATH_EVENTS (1 << 21)

typedef struct
{
  char *name;
  /* Names, which the trial owns. */
  GSList *groups;
} Function;

static void
clear_function (gpointer data)
{
  Function *function = data;

  g_free (function->name);
  g_slist_free (function->groups);
}

void
assay_call_stacks_init (AssayCallStacks *self, AssayTrial *trial)
{
  *self = (AssayCallStacks){
    .builder = assay_profile_builder_new (),
    .stacks = g_array_new (FALSE, FALSE, sizeof (AssayStack)),
    .roles = g_array_new (FALSE, FALSE, sizeof (AssayStackRole)),
    .trial = trial,
    .functions = g_array_new (FALSE, FALSE, sizeof (Function)),
    .function_of_name = g_hash_table_new (g_str_hash, g_str_equal),
  };
  g_array_set_clear_func (self->functions, clear_function);
  g_array_append_vals (self->stacks, &(AssayStack){ .event = ASSAY_NO_EVENT }, 1);
  g_array_append_vals (self->roles, &(AssayStackRole){ ASSAY_NO_EVENT }, 1);
}

void
assay_call_stacks_clear (AssayCallStacks *self)
{
  g_clear_pointer (&self->builder, assay_profile_builder_free);
  g_clear_pointer (&self->stacks, g_array_unref);
  g_clear_pointer (&self->roles, g_array_unref);
  g_clear_pointer (&self->function_of_name, g_hash_table_unref);
  g_clear_pointer (&self->functions, g_array_unref);
  assay_id_map_clear (&self->children);
}

/* An arrow in a name would make it a call path. */
static char *
make_event_name (const char *text)
{
  GString *name = g_string_new (NULL);

  for (const char *at = text != NULL ? text : ""; *at != '\0'; at++)
    {
      g_string_append_c (name, *at);
      if (at[0] == '=' && at[1] == '>' && (at == text || at[-1] != '<'))
        g_string_append_c (name, ' ');
    }
  if (*assay_text_trim (name->str) == '\0')
    g_string_assign (name, "(unnamed)");
  return g_string_free (name, FALSE);
}

guint32
assay_call_stacks_define (AssayCallStacks *self, const AssayFunctionDefinition *definition)
{
  const GArray *kept = assay_trial_get_functions (self->trial);
  g_autofree char *name = make_event_name (definition->name);
  gboolean has_group = definition->group != NULL && *definition->group != '\0';
  gboolean has_file = definition->file != NULL && *definition->file != '\0';
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (self->function_of_name, name));
  const char *group;
  Function *function;

  assay_trial_add_function (self->trial,
                            &(AssayFunctionDefinition){ name, has_group ? definition->group : NULL,
                                                        has_file ? definition->file : NULL,
                                                        has_group ? definition->group_id : 0 });
  if (index == 0)
    {
      index = g_array_append_vals (self->functions, &(Function){ name }, 1)->len;
      g_hash_table_insert (self->function_of_name, g_steal_pointer (&name),
                           GUINT_TO_POINTER (index));
    }
  function = &g_array_index (self->functions, Function, index - 1);
  group = g_array_index (kept, AssayFunctionDefinition, kept->len - 1).group;
  if (has_group && g_slist_find (function->groups, group) == NULL
      && g_slist_length (function->groups) < ASSAY_MAX_GROUPS_OF_AN_EVENT)
    function->groups = g_slist_append (function->groups, (gpointer) group);
  return index - 1;
}

static guint32
add_event (AssayCallStacks *self, const char *name, const GSList *groups, GError **error)
{
  const GArray *events = assay_profile_builder_peek (self->builder)->events;
  guint n_events = events->len;
  int event = assay_profile_builder_add_event (self->builder, name, error);

  for (; events->len > n_events && groups != NULL; groups = groups->next)
    assay_profile_builder_add_to_group (self->builder, event, groups->data);
  return event >= 0 ? (guint32) event : ASSAY_NO_EVENT;
}

/* NULL past a limit. */
static char *
name_path (AssayCallStacks *self, guint32 parent, const char *callee)
{
  const AssayProfile *profile = assay_profile_builder_peek (self->builder);
  const AssayStack *above = &g_array_index (self->stacks, AssayStack, parent);
  guint32 caller = above->depth == 1
                       ? above->event
                       : g_array_index (self->roles, AssayStackRole, parent).path_event;
  g_autofree char *path = NULL;
  gsize size;

  if (caller == ASSAY_NO_EVENT || above->depth >= MAX_PATH_DEPTH
      || profile->events->len >= MAX_PATH_EVENTS)
    return NULL;
  path = g_strconcat (assay_profile_event (profile, caller)->name, " => ", callee, NULL);
  size = strlen (path);
  if (size > MAX_PATH_SIZE || self->size_of_paths + size > MAX_SIZE_OF_PATHS)
    return NULL;
  self->size_of_paths += size;
  return g_steal_pointer (&path);
}

static gboolean
add_stack (AssayCallStacks *self, guint32 parent, const Function *function, GError **error)
{
  AssayStack stack = { parent, g_array_index (self->stacks, AssayStack, parent).depth + 1,
                       add_event (self, function->name, function->groups, error) };
  AssayStackRole role = { ASSAY_NO_EVENT };
  g_autofree char *path = parent != 0 ? name_path (self, parent, function->name) : NULL;

  if (stack.event == ASSAY_NO_EVENT)
    return FALSE;
  if (self->stacks->len == MAX_STACKS)
    return assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                       _ ("The file is past the limit of %'d different call stacks"), MAX_STACKS);
  if (path != NULL)
    {
      role.path_event = add_event (self, path, function->groups, error);
      if (role.path_event == ASSAY_NO_EVENT)
        return FALSE;
    }
  self->n_without_path += parent != 0 && path == NULL;
  g_array_append_val (self->stacks, stack);
  g_array_append_val (self->roles, role);
  return TRUE;
}

guint32
assay_call_stacks_find (AssayCallStacks *self, guint32 parent, guint32 function, GError **error)
{
  guint64 id = assay_id_pair (parent, function);
  guint32 stack = assay_id_map_find (&self->children, id);
  g_autofree char *stand_in = NULL;

  if (stack != ASSAY_NO_INDEX)
    return stack;
  if (function >= ASSAY_UNDEFINED_FUNCTIONS)
    stand_in = g_strdup_printf ("(function %u)", function - ASSAY_UNDEFINED_FUNCTIONS);
  stack = self->stacks->len;
  if (!add_stack (self, parent,
                  stand_in != NULL ? &(Function){ stand_in }
                                   : &g_array_index (self->functions, Function, function),
                  error)
      || !assay_id_map_add (&self->children, id, stack, error))
    return ASSAY_NO_INDEX;
  return stack;
}

/* One walk over the tree that counts the open frames of each event. Looking upwards from each
 * stack would take the square of a deep recursion's length. */
static gboolean
find_outermost (AssayCallStacks *self, GError **error)
{
  const AssayStack *stacks = &g_array_index (self->stacks, AssayStack, 0);
  g_autofree guint *n_open =
      g_new0 (guint, assay_profile_builder_peek (self->builder)->events->len);
  g_autofree struct
  {
    guint32 child, sibling;
  } *links = NULL;
  guint32 at = 0;

  if (!assay_try_resize (&links, self->stacks->len, sizeof *links, error))
    return FALSE;
  links[0].child = 0;
  for (guint32 i = 1; i < self->stacks->len; i++)
    {
      links[i].child = 0;
      links[i].sibling = links[stacks[i].parent].child;
      links[stacks[i].parent].child = i;
    }

  while (at != 0 || links[at].child != 0)
    {
      guint32 child = links[at].child;

      if (child == 0)
        {
          n_open[stacks[at].event]--;
          at = stacks[at].parent;
          continue;
        }
      links[at].child = links[child].sibling;
      g_array_index (self->roles, AssayStackRole, child).is_outermost =
          n_open[stacks[child].event]++ == 0;
      at = child;
    }
  return TRUE;
}

gboolean
assay_call_stacks_start_writing (AssayCallStacks *self, AssayTallyWriter *writer, GError **error)
{
  guint n = self->n_without_path;

  assay_id_map_clear (&self->children);
  assay_trial_add_metadata (self->trial, ASSAY_STACKS_KEY,
                            n == 0 ? ASSAY_STACKS_WHOLE : ASSAY_STACKS_CUT);
  if (n > 0)
    assay_trial_warn (self->trial,
                      assay_ngettext ("%'u call path is left out, being past the limits of depth "
                                      "or size. The flat profile is whole",
                                      "%'u call paths are left out, being past the limits of depth "
                                      "or size. The flat profile is whole",
                                      n),
                      n);
  return find_outermost (self, error)
         && assay_tally_writer_init (writer, self->builder, self->stacks, self->roles, error);
}
