#include "assay-call-stacks.h"

#include "assay-limits.h"
#include "assay-text.h"

typedef struct
{
  char *name;
  /* The trial owns these names. */
  const char *file;
  GSList *groups;
  /* In the profile; ASSAY_NO_INDEX until it is called. */
  guint32 location;
  AssayPurpose stated;
  AssayEventKind kind;
  guint32 first_line;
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
    .trial = trial,
    .functions = g_array_new (FALSE, FALSE, sizeof (Function)),
    .function_of_name = g_hash_table_new (g_str_hash, g_str_equal),
  };
  g_array_set_clear_func (self->functions, clear_function);
}

void
assay_call_stacks_clear (AssayCallStacks *self)
{
  g_clear_pointer (&self->builder, assay_profile_builder_free);
  g_clear_pointer (&self->function_of_name, g_hash_table_unref);
  g_clear_pointer (&self->functions, g_array_unref);
}

/* An arrow in a name would make it a call path in a .ppk. */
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
      index =
          g_array_append_vals (
              self->functions,
              &(Function){ name, g_array_index (kept, AssayFunctionDefinition, kept->len - 1).file,
                           .location = ASSAY_NO_INDEX, definition->stated,
                           .first_line = has_file ? definition->first_line : 0 },
              1)
              ->len;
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

guint32
assay_call_stacks_define_sampled (AssayCallStacks *self, guint32 number)
{
  Function sampled;

  if (number >= ASSAY_UNDEFINED_FUNCTIONS)
    sampled = (Function){ "(unknown)" };
  else
    sampled = g_array_index (self->functions, Function, number);
  sampled.name = g_strconcat ("[SAMPLE] ", sampled.name, NULL);
  sampled.groups = g_slist_copy (sampled.groups);
  sampled.location = ASSAY_NO_INDEX;
  sampled.kind = ASSAY_EVENT_SAMPLE;
  return g_array_append_val (self->functions, sampled)->len - 1;
}

static void
add_to_groups (AssayCallStacks *self, guint event, const GSList *groups)
{
  for (; groups != NULL; groups = groups->next)
    assay_profile_builder_add_to_group (self->builder, event, groups->data);
}

/* Only a function that is called joins the profile. */
static gboolean
add_function (AssayCallStacks *self, Function *defined, GError **error)
{
  const AssayFunction *function = assay_profile_builder_add_function (
      self->builder,
      &(AssayFunction){ defined->name, .file = defined->file, defined->first_line, defined->kind,
                        defined->stated },
      error);

  if (function == NULL)
    return FALSE;
  add_to_groups (self, assay_profile_builder_add_flat_event (self->builder, function),
                 defined->groups);
  defined->location =
      assay_profile_builder_add_location (self->builder, (AssayLocation){ function });
  return TRUE;
}

guint32
assay_call_stacks_find (AssayCallStacks *self, guint32 parent, guint32 number, GError **error)
{
  g_autofree char *name =
      number >= ASSAY_UNDEFINED_FUNCTIONS
          ? g_strdup_printf ("(function %u)", number - ASSAY_UNDEFINED_FUNCTIONS)
          : NULL;
  Function stand_in = { name, .location = ASSAY_NO_INDEX };
  Function *function =
      name != NULL ? &stand_in : &g_array_index (self->functions, Function, number);
  guint32 n_known = assay_profile_builder_peek (self->builder)->stacks->len, stack;

  if (function->location == ASSAY_NO_INDEX && !add_function (self, function, error))
    return ASSAY_NO_INDEX;
  stack = assay_profile_builder_add_stack (self->builder, parent, function->location, error);
  if (stack == n_known && parent != 0)
    add_to_groups (self, assay_profile_builder_add_path_event (self->builder, stack),
                   function->groups);
  return stack;
}

gboolean
assay_call_stacks_start_writing (AssayCallStacks *self, AssayTallyWriter *writer, GError **error)
{
  assay_trial_add_metadata (self->trial, ASSAY_STACKS_KEY, ASSAY_STACKS_WHOLE);
  return assay_tally_writer_init (writer, self->builder, error);
}
