#include "assay-frame-set.h"

#include <string.h>

struct _AssayFrameSet
{
  AssaySampleSink *sink;
  GStringChunk *pool;
  /* From AssayFrame, with its strings in the pool, to the sink's number. */
  GHashTable *numbers;
};

static guint
hash_frame (gconstpointer key)
{
  const AssayFrame *frame = key;
  guint64 hash = frame->line;

  hash = hash * 1000003 + (guintptr) frame->function;
  hash = hash * 1000003 + (guintptr) frame->module;
  hash = hash * 1000003 + (guintptr) frame->file;
  return (guint) (hash ^ hash >> 32);
}

static gboolean
are_frames_equal (gconstpointer first, gconstpointer second)
{
  const AssayFrame *a = first, *b = second;

  return a->function == b->function && a->module == b->module && a->file == b->file
         && a->function_file == b->function_file && a->first_line == b->first_line
         && a->line == b->line && a->stated == b->stated;
}

AssayFrameSet *
assay_frame_set_new (AssaySampleSink *sink)
{
  AssayFrameSet *self = g_new (AssayFrameSet, 1);

  *self = (AssayFrameSet){ sink, g_string_chunk_new (4096),
                           g_hash_table_new_full (hash_frame, are_frames_equal, g_free, NULL) };
  return self;
}

void
assay_frame_set_free (AssayFrameSet *self)
{
  g_hash_table_unref (self->numbers);
  g_string_chunk_free (self->pool);
  g_free (self);
}

static const char *
intern (AssayFrameSet *self, const char *text)
{
  g_autofree char *valid = NULL;

  if (text == NULL)
    return NULL;
  if (!g_utf8_validate (text, -1, NULL))
    text = valid = g_utf8_make_valid (text, -1);
  return g_string_chunk_insert_const (self->pool, text);
}

guint32
assay_frame_set_add (AssayFrameSet *self, const AssayFrame *frame, GError **error)
{
  AssayFrame key = *frame;
  gpointer known;
  guint32 number;

  key.function = intern (self, frame->function);
  key.module = intern (self, frame->module);
  key.function_file = intern (self, frame->function_file);
  key.file = intern (self, frame->file);
  if (g_hash_table_lookup_extended (self->numbers, &key, NULL, &known))
    return GPOINTER_TO_UINT (known);
  number = self->sink->add_frame (self->sink, &key, error);
  if (number != ASSAY_NO_INDEX)
    g_hash_table_insert (self->numbers, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (number));
  return number;
}

guint32
assay_frame_set_add_nameless (AssayFrameSet *self, const char *module, GError **error)
{
  g_autofree char *base = g_path_get_basename (module);
  g_autofree char *name = module[0] == '[' ? g_strdup (module) : g_strdup_printf ("[%s]", base);
  AssayFrame frame = { name, module };

  if (g_str_equal (module, ASSAY_KERNEL_NAME))
    frame.stated = ASSAY_PURPOSE_KERNEL;
  else if (g_str_equal (module, ASSAY_LOST_NAME) || g_str_equal (module, ASSAY_UNSAMPLED_NAME))
    frame.stated = ASSAY_PURPOSE_UNSAMPLED;
  return assay_frame_set_add (self, &frame, error);
}

gboolean
assay_mapping_is_anonymous (const char *name)
{
  static const char *const starts[] = { "//anon", "/anon_hugepage", "/dev/zero", "/memfd:",
                                        "/SYSV",  "[anon",          "[heap]",    "[stack" };

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    if (g_str_has_prefix (name, starts[i]))
      return TRUE;
  return name[0] == '\0';
}
