#include "assay-stack-keys.h"

void
assay_stack_keys_clear (AssayStackKeys *keys)
{
  g_clear_pointer (&keys->texts, g_hash_table_unref);
  assay_id_map_clear (&keys->children);
}

/* Takes @text. */
static guint32
number_text (AssayStackKeys *keys, char *text)
{
  guint number;

  if (keys->texts == NULL)
    keys->texts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  number = GPOINTER_TO_UINT (g_hash_table_lookup (keys->texts, text));
  if (number > 0)
    g_free (text);
  else
    g_hash_table_insert (keys->texts, text,
                         GUINT_TO_POINTER (number = g_hash_table_size (keys->texts) + 1));
  return number;
}

static guint32
find_child (AssayStackKeys *keys, guint32 parent, guint32 text)
{
  return assay_id_map_intern (&keys->children, assay_id_pair (parent, text)) + 1;
}

guint32
assay_stack_keys_find (AssayStackKeys *keys, guint32 parent, char *text)
{
  return find_child (keys, parent, number_text (keys, text));
}

guint32 *
assay_stack_keys_find_all (AssayStackKeys *keys, const AssayProfile *profile,
                           AssayFrameTextFunc make_text)
{
  g_autofree guint32 *texts = g_new (guint32, profile->locations->len + 1);
  guint32 *of_stack = g_new0 (guint32, profile->stacks->len);

  for (guint i = 0; i < profile->locations->len; i++)
    texts[i] =
        number_text (keys, make_text (&g_array_index (profile->locations, AssayLocation, i)));
  for (guint32 i = 1; i < profile->stacks->len; i++)
    {
      const AssayStack *stack = assay_profile_stack (profile, i);

      of_stack[i] = find_child (keys, of_stack[stack->parent], texts[stack->location]);
    }
  return of_stack;
}
