#include "assay-otf-copy.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-otf-file.h"

#define CHUNK_SIZE (256 << 10)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OTF_File, OTF_File_close)

typedef struct
{
  AssayTrial *trial;
  const AssayOtfFile *file;
  const GArray *functions;
  /* For each of those, its group's id in the copy. */
  guint32 *groups;
  /* The ids of the old groups that keep a function, and the names of the new ones from an id on. */
  GHashTable *kept;
  GPtrArray *added;
  guint32 first_added;

  /* The reader met the functions in the same order. */
  guint n_written;
  gboolean has_changed;
  OTF_WStream *out;
} Copy;

static const AssayFunctionDefinition *
function_at (const Copy *copy, guint index)
{
  return &g_array_index (copy->functions, AssayFunctionDefinition, index);
}

/* New ids count up from the highest old one, as the groups first appear. */
static gboolean
assign_ids (Copy *copy, const GPtrArray *names, GError **error)
{
  g_autoptr (GHashTable) id_of_name = g_hash_table_new (g_str_hash, g_str_equal);
  guint32 highest = 0;

  for (guint i = 0; i < names->len; i++)
    {
      const AssayFunctionDefinition *function = function_at (copy, i);

      highest = MAX (highest, copy->groups[i] = function->group_id);
      if (names->pdata[i] != NULL || function->group == NULL)
        continue;
      g_hash_table_add (copy->kept, GUINT_TO_POINTER (function->group_id));
      g_hash_table_insert (id_of_name, (gpointer) function->group,
                           GUINT_TO_POINTER (function->group_id));
    }
  if (highest >= G_MAXUINT32 - names->len)
    return assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                       _ ("The trace’s group ids leave no room for new ones"));
  copy->first_added = highest + 1;
  for (guint i = 0; i < names->len; i++)
    {
      if (names->pdata[i] == NULL)
        continue;
      if (!g_hash_table_contains (id_of_name, names->pdata[i]))
        {
          g_hash_table_insert (id_of_name, names->pdata[i],
                               GUINT_TO_POINTER (copy->first_added + copy->added->len));
          /* A quotation mark would end the name in the file. */
          g_ptr_array_add (copy->added, g_strdelimit (g_strdup (names->pdata[i]), "\"\n", '\''));
        }
      copy->groups[i] = GPOINTER_TO_UINT (g_hash_table_lookup (id_of_name, names->pdata[i]));
    }
  return TRUE;
}

/* Once, in the global definitions, before any function. */
static void
write_added_groups (Copy *copy)
{
  for (guint i = 0; i < copy->added->len; i++)
    OTF_WStream_writeDefFunctionGroup (copy->out, copy->first_added + i, copy->added->pdata[i]);
  g_ptr_array_set_size (copy->added, 0);
}

static int
on_function (Copy *copy, guint32 stream, guint32 id, const char *name, guint32 group,
             guint32 source, OTF_KeyValueList *list)
{
  copy->has_changed = copy->n_written == copy->functions->len
                      || function_at (copy, copy->n_written)->group_id != group;
  if (copy->has_changed)
    return OTF_RETURN_ABORT;
  write_added_groups (copy);
  OTF_WStream_writeDefFunctionKV (copy->out, id, name, copy->groups[copy->n_written++], source,
                                  list);
  return OTF_RETURN_OK;
}

static int
on_group (Copy *copy, guint32 stream, guint32 id, const char *name, OTF_KeyValueList *list)
{
  if (g_hash_table_contains (copy->kept, GUINT_TO_POINTER (id)))
    OTF_WStream_writeDefFunctionGroupKV (copy->out, id, name, list);
  return OTF_RETURN_OK;
}

/* The event files are copied as they are, so the copy has its own warnings about those. */
static void
write_note (Copy *copy, const AssayAttribute *note)
{
  g_autofree char *comment = g_strdup_printf ("%s: %s", note->key, note->value);

  if (strstr (note->value, ".events") == NULL)
    OTF_WStream_writeDefinitionComment (copy->out, g_strdelimit (comment, "\"\n", '\''));
}

static void
write_warnings (Copy *copy)
{
  g_autoptr (GStringChunk) pool = g_string_chunk_new (1024);
  g_autoptr (GArray) warnings = assay_trial_make_warning_metadata (copy->trial, pool);
  const char *damage = assay_trial_get_damage (copy->trial);

  if (damage != NULL)
    write_note (copy, &(AssayAttribute){ ASSAY_DAMAGE_KEY, damage });
  for (guint i = 0; i < warnings->len; i++)
    write_note (copy, &g_array_index (warnings, AssayAttribute, i));
}

/* libotf does not report every failed write, so the file has to end as the last record did. */
static gboolean
close_definitions (Copy *copy, const char *path)
{
  OTF_WBuffer *buffer = OTF_WStream_getDefBuffer (copy->out);
  guint64 length = buffer != NULL ? OTF_File_tell (buffer->file) + buffer->pos : 0;
  gboolean is_closed = OTF_WStream_close (g_steal_pointer (&copy->out));
  g_autoptr (GMappedFile) written = g_mapped_file_new (path, FALSE, NULL);

  return is_closed && written != NULL && g_mapped_file_get_length (written) == length;
}

static gboolean
copy_definitions (Copy *copy, guint32 stream, const char *stub, GError **error)
{
  g_autoptr (OTF_RStream) in =
      assay_otf_file_open_stream (copy->file, copy->file->manager, stream, OTF_FILETYPE_DEF);
  g_autoptr (OTF_HandlerArray) handlers = OTF_HandlerArray_open ();
  g_autofree char *path = g_strdup_printf ("%s.%x.def", stub, stream);
  gboolean is_read, is_written;

  if (in == NULL && stream != 0)
    return TRUE;
  copy->out = OTF_WStream_open (stub, stream, copy->file->manager);
  OTF_HandlerArray_getCopyHandler_stream (handlers, copy->out);
  assay_otf_set_handler (handlers, OTF_DEFFUNCTION_RECORD, G_CALLBACK (on_function), copy);
  assay_otf_set_handler (handlers, OTF_DEFFUNCTIONGROUP_RECORD, G_CALLBACK (on_group), copy);
  is_read = in != NULL && OTF_RStream_readDefinitions (in, handlers) != OTF_READ_ERROR
            && !copy->has_changed;
  write_added_groups (copy);
  if (stream == 0)
    write_warnings (copy);
  is_written = close_definitions (copy, path);
  if (!is_read)
    return assay_fail (
        error, ASSAY_ERROR_DAMAGED,
        _ ("The trace’s definitions are damaged, or have changed since it was opened"));
  return is_written
         || assay_fail (error, ASSAY_ERROR_DAMAGED,
                        _ ("The definitions could not all be written. The disk may be full"));
}

static gboolean
pour (GOutputStream *out, gpointer in, GCancellable *cancellable, GError **error)
{
  g_autofree char *chunk = g_malloc (CHUNK_SIZE);
  gsize length;

  while ((length = OTF_File_read (in, chunk, CHUNK_SIZE)) > 0)
    if (!g_output_stream_write_all (out, chunk, length, NULL, cancellable, error))
      return FALSE;
  return TRUE;
}

/* Byte for byte, so that no kind of record is lost. libotf inflates a compressed one. */
static gboolean
copy_file (const Copy *copy, const char *ending, const char *stub, GCancellable *cancellable,
           GError **error)
{
  g_autofree char *from = g_strconcat (copy->file->stub, ending, NULL);
  g_autofree char *packed = g_strconcat (from, ".z", NULL);
  g_autofree char *to = g_strconcat (stub, ending, NULL);
  g_autoptr (OTF_File) in = NULL;

  if (!g_file_test (g_file_test (from, G_FILE_TEST_EXISTS) ? from : packed, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  in = OTF_File_open (from, copy->file->manager, OTF_FILEMODE_READ);
  if (in == NULL)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("The trace’s file %s cannot be read"),
                       ending);
  return assay_file_write_new (to, pour, in, cancellable, error);
}

static gboolean
copy_stream (Copy *copy, guint32 stream, const char *stub, GCancellable *cancellable,
             GError **error)
{
  static const char *const kinds[] = { "events", "snaps", "stats", "marker" };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *ending = g_strdup_printf (".%x.%s", stream, kinds[i]);

      if (!copy_file (copy, ending, stub, cancellable, error))
        return FALSE;
    }
  return copy_definitions (copy, stream, stub, error);
}

gboolean
assay_otf_copy_regrouped (AssayTrial *trial, const AssayGroupingRule *rule, const char *stub,
                          GCancellable *cancellable, GError **error)
{
  const GArray *functions = assay_trial_get_functions (trial);
  g_autoptr (AssayOtfFile) file = assay_otf_file_open (assay_trial_get_source (trial), error);
  g_autoptr (GPtrArray) names = assay_grouping_rule_apply (rule, functions);
  g_autoptr (GHashTable) kept = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_free);
  g_autofree guint32 *groups = g_new (guint32, functions->len);
  Copy copy = { trial, file, functions, groups, kept, added };

  if (file == NULL || !assign_ids (&copy, names, error)
      || !copy_stream (&copy, 0, stub, cancellable, error))
    return FALSE;
  for (guint32 i = 0; i < OTF_MasterControl_getCount (file->master); i++)
    if (!copy_stream (&copy, OTF_MasterControl_getEntryByIndex (file->master, i)->argument, stub,
                      cancellable, error))
      return FALSE;
  return copy_file (&copy, ".otf", stub, cancellable, error);
}
