#include "assay-hpc-contexts.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"

#define CONTEXT_SECTION 3
/* Of an entry point, and of a context without its flexible words. */
#define RECORD_SIZE 0x20
/* The group of what is no code: entry points, and "<gpu kernel>" and its like. */
#define OWN_GROUP "[HPCToolkit]"

enum
{
  HAS_FUNCTION = 1 << 0,
  HAS_SOURCE = 1 << 1,
  HAS_POINT = 1 << 2,
};

enum
{
  RELATION_CALL = 1,
  RELATION_INLINED_CALL,
};

/* The flexible words of a context. Each is 0 where it has none. */
typedef struct
{
  guint64 function, file, line, module, offset;
} Words;

static Words
read_words (AssayHpcFile *meta, guint64 record)
{
  guint flags = assay_hpc_read (meta, record + 0x14, 1);
  guint64 at = record + RECORD_SIZE;
  Words words = { 0 };

  if (flags & HAS_FUNCTION)
    {
      words.function = assay_hpc_read (meta, at, 8);
      at += 8;
    }
  if (flags & HAS_SOURCE)
    {
      words.file = assay_hpc_read (meta, at, 8);
      words.line = assay_hpc_read (meta, at + 8, 4);
      at += 16;
    }
  if (flags & HAS_POINT)
    {
      words.module = assay_hpc_read (meta, at, 8);
      words.offset = assay_hpc_read (meta, at + 8, 8);
    }
  return words;
}

static gboolean
name_starts_with (AssayHpcFile *meta, guint64 function, const char *start)
{
  guint64 name = function != 0 ? assay_hpc_read (meta, function, 8) : 0;

  return name != 0 && assay_hpc_file_holds (meta, name, strlen (start), 1)
         && memcmp (meta->bytes + name, start, strlen (start)) == 0;
}

/* Such as "<gpu kernel>" or "<gpu copyin>". In "<gpu sync>" it is the CPU that waits. */
static gboolean
is_operation (AssayHpcFile *meta, guint64 function)
{
  return name_starts_with (meta, function, "<gpu ")
         && !name_starts_with (meta, function, "<gpu sync");
}

static gboolean
check_meta (const AssayHpcContexts *self, gboolean is_sound, GError **error)
{
  return (is_sound && !self->meta->has_overrun)
         || assay_fail (error, ASSAY_ERROR_DAMAGED,
                        self->meta->is_cut ? _ ("%s is cut off") : _ ("%s is damaged"), "meta.db");
}

/* An id that came twice would let a tree lead back into itself. */
static gboolean
add_context (AssayHpcContexts *self, const AssayHpcContext *context, GError **error)
{
  guint32 id = assay_hpc_read (self->meta, context->record + 0x10, 4);

  return check_meta (self, id != 0 && assay_catalogue_find (&self->contexts, id) == NULL, error)
         && assay_catalogue_add (&self->contexts, id, context, error);
}

static gboolean
add_children (AssayHpcContexts *self, guint32 index, GError **error)
{
  AssayHpcContext parent = *assay_hpc_context (self, index);
  guint64 size = assay_hpc_read (self->meta, parent.record, 8);
  guint64 start = assay_hpc_read (self->meta, parent.record + 8, 8);

  for (guint64 at = start; at - start < size;
       at += RECORD_SIZE + 8 * assay_hpc_read (self->meta, at + 0x17, 1))
    {
      guint relation = assay_hpc_read (self->meta, at + 0x15, 1);
      Words words = read_words (self->meta, at);
      AssayHpcContext child = { at,
                                words.file,
                                words.line,
                                index,
                                parent.frame,
                                parent.real_frame,
                                parent.is_on_gpu || is_operation (self->meta, words.function) };

      if (relation == RELATION_CALL)
        child.real_frame = self->contexts.length;
      if (relation == RELATION_CALL || relation == RELATION_INLINED_CALL)
        {
          child.frame = self->contexts.length;
        }
      else if (child.file == 0)
        {
          child.file = parent.file;
          child.line = parent.line;
        }
      if (!add_context (self, &child, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
assay_hpc_contexts_read (AssayHpcContexts *self, GError **error)
{
  AssayHpcArray entries = assay_hpc_read_array (
      self->meta, assay_hpc_find_section (self->meta, CONTEXT_SECTION), 2, RECORD_SIZE);

  self->contexts = ASSAY_CATALOGUE_OF (AssayHpcContext);
  for (guint32 i = 0; i < entries.count; i++)
    if (!add_context (
            self,
            &(AssayHpcContext){ assay_hpc_array_at (entries, i), .parent = ASSAY_NO_INDEX, i, i },
            error))
      return FALSE;
  for (guint32 i = 0; i < self->contexts.length; i++)
    if (!add_children (self, i, error))
      return FALSE;
  return check_meta (self, TRUE, error);
}

void
assay_hpc_contexts_clear (AssayHpcContexts *self)
{
  assay_catalogue_clear (&self->contexts);
  assay_id_map_clear (&self->numbers);
  assay_id_map_clear (&self->frames);
}

/* Of a module or a source file. */
static char *
read_path (AssayHpcFile *meta, guint64 record)
{
  return record != 0 ? assay_hpc_read_text (meta, record + 8) : NULL;
}

/* hpcprof copies /a/b.c to src/a/b.c in the database. Where the source is unknown, it gives the
 * module in brackets. */
static char *
read_source_path (const AssayHpcContexts *self, guint64 record, gboolean wants_copy)
{
  g_autofree char *path = read_path (self->meta, record);
  g_autofree char *copy = NULL;

  if (path == NULL || *path == '\0' || *path == '[')
    return NULL;
  if (!(assay_hpc_read (self->meta, record, 4) & 1) || !g_str_has_prefix (path, "src/"))
    return g_steal_pointer (&path);
  copy = wants_copy ? g_build_filename (self->folder, path, NULL) : NULL;
  return copy != NULL && g_file_test (copy, G_FILE_TEST_IS_REGULAR)
             ? g_steal_pointer (&copy)
             : g_strdup (path + strlen ("src"));
}

/* Takes " [libc-2.28.so]" off the name, and returns what was in the brackets; or NULL. */
static const char *
take_group (char *name, const char *module)
{
  char *open = g_str_has_suffix (name, "]") ? g_strrstr (name, " [") : NULL;
  g_autofree char *inner = open != NULL ? g_strndup (open + 2, strlen (open) - 3) : NULL;

  if (inner == NULL || open == name || *inner == '\0'
      || (strstr (inner, ".so") == NULL && (module == NULL || !g_str_has_suffix (module, inner))))
    return NULL;
  open[strlen (open) - 1] = '\0';
  *open = '\0';
  return open + 2;
}

static char *
name_by_place (const char *module, guint64 offset)
{
  g_autofree char *base = module != NULL ? g_path_get_basename (module) : NULL;

  return base != NULL ? g_strdup_printf ("%s+0x%" G_GINT64_MODIFIER "x", base, offset)
                      : g_strdup (ASSAY_UNKNOWN_NAME);
}

static guint32
make_frame (AssayHpcContexts *self, const AssayHpcContext *context, Words words, GError **error)
{
  AssayHpcFile *meta = self->meta;
  const AssayHpcContext *call = assay_hpc_context (self, context->frame);
  guint64 function = words.function;
  g_autofree char *name = call->parent == ASSAY_NO_INDEX
                              ? assay_hpc_read_text (meta, call->record + 0x18)
                          : function != 0 ? assay_hpc_read_text (meta, function)
                                          : NULL;
  g_autofree char *module =
      read_path (meta, function != 0 ? assay_hpc_read (meta, function + 8, 8) : words.module);
  g_autofree char *function_file =
      function != 0 ? read_source_path (self, assay_hpc_read (meta, function + 0x18, 8), FALSE)
                    : NULL;
  g_autofree char *file = read_source_path (self, context->file, TRUE);
  AssayFrame frame = { NULL, module, function_file, file, .line = context->line };

  if (name == NULL)
    name = name_by_place (module,
                          function != 0 ? assay_hpc_read (meta, function + 0x10, 8) : words.offset);
  else
    frame.group = take_group (name, module);
  if (function_file != NULL)
    frame.first_line = assay_hpc_read (meta, function + 0x20, 4);
  if (call->parent == ASSAY_NO_INDEX || (module == NULL && *name == '<'))
    frame.group = OWN_GROUP;
  frame.function = name;
  frame.stated = g_str_has_prefix (name, "<gpu sync")   ? ASSAY_PURPOSE_DEVICE_WAIT
                 : g_str_has_prefix (name, "<gpu copy") ? ASSAY_PURPOSE_DEVICE_COPY
                                                        : ASSAY_PURPOSE_WORK;
  return check_meta (self, TRUE, error)
             ? assay_stack_profile_add_frame (self->profile, &frame, error)
             : ASSAY_NO_INDEX;
}

static guint32
add_frame (AssayHpcContexts *self, const AssayHpcContext *context, guint32 parent, GError **error)
{
  const AssayHpcContext *call = assay_hpc_context (self, context->frame);
  Words words =
      call->parent != ASSAY_NO_INDEX ? read_words (self->meta, call->record) : (Words){ 0 };
  guint32 function =
      assay_id_map_intern (&self->numbers, words.function != 0 ? words.function : call->record);
  guint32 file = assay_id_map_intern (&self->numbers, context->file);
  guint64 id = assay_id_pair (assay_id_map_intern (&self->numbers, ~assay_id_pair (function, file)),
                              context->line);
  guint32 frame = assay_id_map_find (&self->frames, id);

  if (frame == ASSAY_NO_INDEX
      && ((frame = make_frame (self, context, words, error)) == ASSAY_NO_INDEX
          || !assay_id_map_add (&self->frames, id, frame, error)))
    return ASSAY_NO_INDEX;
  return assay_stack_profile_add_stack (self->profile, parent, frame, error);
}

/* The line from which its function was called. */
static guint32
get_caller (const AssayHpcContexts *self, guint32 index)
{
  return assay_hpc_context (self, assay_hpc_context (self, index)->frame)->parent;
}

guint32
assay_hpc_contexts_add_stack (AssayHpcContexts *self, guint32 index, GError **error)
{
  g_autoptr (GArray) missing = NULL;
  guint32 stack = assay_hpc_context (self, index)->stack;

  if (stack != 0)
    return stack;
  missing = g_array_new (FALSE, FALSE, sizeof index);
  for (; index != ASSAY_NO_INDEX && (stack = assay_hpc_context (self, index)->stack) == 0;
       index = get_caller (self, index))
    g_array_append_val (missing, index);
  for (guint i = missing->len; i-- > 0 && stack != ASSAY_NO_INDEX;)
    {
      AssayHpcContext *context = assay_hpc_context (self, g_array_index (missing, guint32, i));

      stack = context->stack = add_frame (self, context, stack, error);
    }
  return stack;
}

guint32
assay_hpc_contexts_add_function (AssayHpcContexts *self, guint32 index, GError **error)
{
  return add_frame (self, assay_hpc_context (self, assay_hpc_context (self, index)->real_frame), 0,
                    error);
}
