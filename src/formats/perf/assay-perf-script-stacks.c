#include "assay-perf-script-stacks.h"

#include <glib/gi18n-lib.h>

#include "assay-frame-set.h"
#include "assay-limits.h"
#include "assay-perf-script-line.h"
#include "assay-symbol-name.h"

#define MAX_DEPTH (1 << 16)
#define KERNEL_ADDRESSES G_GUINT64_CONSTANT (0xFF00000000000000)

/* Its texts are in the pool. */
typedef struct
{
  guint64 address;
  gboolean is_inlined;
  AssayFrame frame;
  /* The frame that it last came to, and the sink's number for that. */
  AssayFrame last;
  guint32 number;
} Code;

typedef struct
{
  Code *code;
  const char *file;
  guint32 line;
  gboolean is_inlined;
} Call;

struct _AssayScriptStacks
{
  AssaySampleSink *sink;
  AssayFrameSet *frame_set;
  GStringChunk *pool;
  GHashTable *codes;
  GArray *calls;
};

AssayScriptStacks *
assay_script_stacks_new (AssaySampleSink *sink)
{
  AssayScriptStacks *self = g_new (AssayScriptStacks, 1);

  *self = (AssayScriptStacks){ sink, assay_frame_set_new (sink), g_string_chunk_new (4096),
                               g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                               g_array_new (FALSE, FALSE, sizeof (Call)) };
  return self;
}

void
assay_script_stacks_free (AssayScriptStacks *self)
{
  g_array_unref (self->calls);
  g_hash_table_unref (self->codes);
  g_string_chunk_free (self->pool);
  assay_frame_set_free (self->frame_set);
  g_free (self);
}

static const char *
name_module (const AssayScriptCode *code)
{
  const char *module = code->module;

  if (code->address >= KERNEL_ADDRESSES && g_strcmp0 (module, "[vsyscall]") != 0
      && (module != NULL || code->symbol != NULL || code->address != G_MAXUINT64))
    return ASSAY_KERNEL_NAME;
  if (module == NULL)
    return NULL;
  if (g_str_has_prefix (module, "[kernel.") || g_str_has_suffix (module, ".ko"))
    return ASSAY_KERNEL_NAME;
  return assay_mapping_is_anonymous (module) || g_pattern_match_simple ("/tmp/perf-*.map", module)
             ? ASSAY_JIT_NAME
             : module;
}

static Code *
parse_code (AssayScriptStacks *self, const char *text)
{
  g_autofree char *copy = g_strdup (text);
  g_autofree char *name = NULL;
  Code *code = g_new (Code, 1);
  AssayScriptCode parsed;
  const char *module;

  assay_script_code_parse (&parsed, copy);
  *code = (Code){ parsed.address, parsed.is_inlined, .number = ASSAY_NO_INDEX };
  module = name_module (&parsed);
  if (module != NULL)
    code->frame.module = g_string_chunk_insert_const (self->pool, module);
  if (g_strcmp0 (module, ASSAY_KERNEL_NAME) == 0)
    code->frame.stated = ASSAY_PURPOSE_KERNEL;
  if (parsed.symbol != NULL)
    code->frame.function =
        g_string_chunk_insert_const (self->pool, name = assay_tidy_symbol (parsed.symbol));
  return code;
}

gboolean
assay_script_stacks_add_code (AssayScriptStacks *self, const char *text, GError **error)
{
  Code *code = g_hash_table_lookup (self->codes, text);

  if (self->calls->len == MAX_DEPTH)
    return assay_check_count (MAX_DEPTH + 1, MAX_DEPTH, _ ("frames in a call stack"), error);
  if (code == NULL)
    g_hash_table_insert (self->codes, g_strdup (text), code = parse_code (self, text));
  g_array_append_vals (self->calls, &(Call){ code, .is_inlined = code->is_inlined }, 1);
  return TRUE;
}

void
assay_script_stacks_add_source (AssayScriptStacks *self, char *source)
{
  gboolean is_inlined;
  Call *call;

  if (self->calls->len == 0)
    return;
  call = &g_array_index (self->calls, Call, self->calls->len - 1);
  call->line = assay_script_source_parse (source, &is_inlined);
  call->file = call->line > 0 ? g_string_chunk_insert_const (self->pool, source) : NULL;
  call->is_inlined |= is_inlined;
}

void
assay_script_stacks_discard (AssayScriptStacks *self)
{
  g_array_set_size (self->calls, 0);
}

static guint32
add_frame (AssayScriptStacks *self, Code *code, const AssayFrame *frame, GError **error)
{
  if (code->number != ASSAY_NO_INDEX && code->last.module == frame->module
      && code->last.file == frame->file && code->last.line == frame->line)
    return code->number;
  code->last = *frame;
  code->number =
      frame->function != NULL
          ? assay_frame_set_add (self->frame_set, frame, error)
          : assay_frame_set_add_nameless (
              self->frame_set, frame->module != NULL ? frame->module : ASSAY_UNKNOWN_NAME, error);
  return code->number;
}

guint32
assay_script_stacks_take (AssayScriptStacks *self, GError **error)
{
  guint32 stack = 0, last = ASSAY_NO_INDEX;
  const char *module = NULL;
  guint64 address = 0;

  if (self->calls->len == 0)
    assay_script_stacks_add_code (self, "0", NULL);
  for (guint i = self->calls->len; stack != ASSAY_NO_INDEX && i-- > 0;)
    {
      const Call *call = &g_array_index (self->calls, Call, i);
      AssayFrame frame = call->code->frame;
      guint32 number;

      /* Code without frame pointers leaves the chain to end in numbers that are not addresses. */
      if (stack == 0 && i > 0 && frame.function == NULL && frame.module == NULL)
        continue;
      /* perf gives the module only of the function that the inlined ones are in. */
      if (call->is_inlined && frame.module == NULL && call->code->address == address)
        frame.module = module;
      module = frame.module;
      address = call->code->address;
      frame.file = call->file;
      frame.line = call->line;
      number = add_frame (self, call->code, &frame, error);
      if (number == ASSAY_NO_INDEX)
        return number;
      if (frame.function != NULL || number != last)
        stack = self->sink->add_stack (self->sink, stack, last = number, error);
    }
  assay_script_stacks_discard (self);
  return stack;
}
