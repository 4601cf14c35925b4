#include "assay-ppk-names.h"

#include "assay-short-name.h"

struct _AssayPpkNames
{
  const AssayProfile *profile;
  GPtrArray *of_functions;
};

static char *
name_function (const AssayFunction *function, GHashTable *taken)
{
  const char *place = function->file != NULL ? function->file : function->module;
  GString *name = g_string_new (function->name);

  for (guint n_tries = 0;; n_tries++)
    {
      for (const char *arrow; (arrow = assay_name_find_arrow (name->str)) != NULL;)
        g_string_insert_c (name, arrow + 1 - name->str, ' ');
      if (!g_hash_table_contains (taken, name->str))
        return g_string_free (name, FALSE);
      if (n_tries == 0 && place != NULL)
        g_string_append_printf (name, " [{%s}]", place);
      else
        g_string_append_printf (name, " (%u)", function->index);
    }
}

AssayPpkNames *
assay_ppk_names_new (const AssayProfile *profile)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < profile->functions->len; i++)
    {
      g_ptr_array_add (names, name_function (profile->functions->pdata[i], taken));
      g_hash_table_add (taken, names->pdata[i]);
    }
  return g_memdup2 (&(AssayPpkNames){ profile, names }, sizeof (AssayPpkNames));
}

void
assay_ppk_names_free (AssayPpkNames *self)
{
  g_ptr_array_unref (self->of_functions);
  g_free (self);
}

static const char *
name_frame (const AssayPpkNames *self, guint32 stack)
{
  return self->of_functions->pdata[assay_profile_frame (self->profile, stack)->function->index];
}

char *
assay_ppk_names_spell (const AssayPpkNames *self, const AssayEvent *event)
{
  guint32 stack = event->stack, depth = assay_profile_stack (self->profile, stack)->depth;
  g_autofree const char **frames = g_new0 (const char *, depth + 1);

  for (guint32 i = depth; i-- > 0; stack = assay_profile_stack (self->profile, stack)->parent)
    frames[i] = name_frame (self, stack);
  return depth > 0 ? g_strjoinv (ASSAY_ARROW, (char **) frames)
                   : g_strdup (self->of_functions->pdata[event->function->index]);
}

gsize *
assay_ppk_names_measure_stacks (const AssayPpkNames *self)
{
  gsize *sizes = g_new0 (gsize, self->profile->stacks->len);

  for (guint32 i = 1; i < self->profile->stacks->len; i++)
    {
      guint32 parent = assay_profile_stack (self->profile, i)->parent;

      sizes[i] =
          sizes[parent] + (parent != 0 ? strlen (ASSAY_ARROW) : 0) + strlen (name_frame (self, i));
    }
  return sizes;
}
