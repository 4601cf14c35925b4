#include "assay-script-functions.h"

#include <glib/gi18n-lib.h>

#include "assay-id-map.h"
#include "assay-limits.h"

static guint
hash_function (gconstpointer key)
{
  const AssayScriptFunction *function = key;

  return (g_direct_hash (function->name) * 31 + g_direct_hash (function->file)) * 31
         + function->line * 8191 + function->column;
}

/* The texts are interned. */
static gboolean
equal_functions (gconstpointer a, gconstpointer b)
{
  const AssayScriptFunction *left = a, *right = b;

  return left->name == right->name && left->file == right->file && left->line == right->line
         && left->column == right->column;
}

AssayScriptFunctions
assay_script_functions_new (void)
{
  return (AssayScriptFunctions){ g_ptr_array_new_with_free_func (g_free),
                                 g_hash_table_new (hash_function, equal_functions),
                                 g_string_chunk_new (1 << 16) };
}

void
assay_script_functions_clear (AssayScriptFunctions *self)
{
  g_hash_table_unref (self->known);
  g_ptr_array_unref (self->list);
  g_string_chunk_free (self->pool);
}

guint32
assay_script_functions_add (AssayScriptFunctions *self, const AssayScriptFunction *function,
                            GError **error)
{
  AssayScriptFunction own = { g_string_chunk_insert_const (self->pool, function->name),
                              g_string_chunk_insert_const (self->pool, function->file),
                              function->line, function->column, self->list->len };
  const AssayScriptFunction *known = g_hash_table_lookup (self->known, &own);

  if (known != NULL)
    return known->index;
  if (!assay_check_count (own.index + 1, ASSAY_MAX_EVENTS, _ ("events"), error))
    return ASSAY_NO_INDEX;
  g_ptr_array_add (self->list, g_memdup2 (&own, sizeof own));
  g_hash_table_add (self->known, self->list->pdata[own.index]);
  return own.index;
}

static void
rename_twins (AssayScriptFunctions *self, gboolean is_of_anonymous)
{
  g_auto (AssayIdMap) texts = { 0 };
  g_auto (AssayIdMap) places = { 0 };
  /* For each function its name's number, and that of its name in its file; and how many have it. */
  g_autofree guint32 *numbers = g_new (guint32, 2 * (gsize) self->list->len);
  g_autofree guint32 *counts = g_new0 (guint32, 2 * (gsize) self->list->len);

  for (gsize i = 0; i < self->list->len; i++)
    {
      const AssayScriptFunction *function = self->list->pdata[i];
      guint32 name = assay_id_map_intern (&texts, (guintptr) function->name);
      guint32 file = assay_id_map_intern (&texts, (guintptr) function->file);

      counts[numbers[2 * i] =
                 assay_id_map_intern (&places, assay_id_pair (name, ASSAY_NO_INDEX))]++;
      counts[numbers[2 * i + 1] = assay_id_map_intern (&places, assay_id_pair (name, file))]++;
    }
  g_hash_table_remove_all (self->known);
  for (gsize i = 0; i < self->list->len; i++)
    {
      AssayScriptFunction *function = self->list->pdata[i];
      g_autofree char *name = NULL;

      if (is_of_anonymous)
        name = counts[numbers[2 * i + 1]] > 1 && g_str_has_prefix (function->name, ASSAY_ANONYMOUS)
                   ? g_strdup_printf ("%.*s:%u)", (int) strlen (function->name) - 1, function->name,
                                      function->column)
                   : NULL;
      else if (counts[numbers[2 * i + 1]] > 1)
        name = g_strdup_printf ("%s [{%s} {%u,%u}]", function->name, function->file, function->line,
                                function->column);
      else if (counts[numbers[2 * i]] > 1 && *function->file != '\0')
        name = g_strdup_printf ("%s [{%s}]", function->name, function->file);
      if (name != NULL)
        function->name = g_string_chunk_insert_const (self->pool, name);
    }
}

void
assay_script_functions_tell_apart (AssayScriptFunctions *self)
{
  rename_twins (self, TRUE);
  rename_twins (self, FALSE);
}
