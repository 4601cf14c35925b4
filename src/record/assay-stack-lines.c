#include "assay-stack-lines.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-id-map.h"
#include "assay-limits.h"
#include "assay-recording.h"
#include "assay-text.h"

#define MAX_CHARACTER_SIZE 4

typedef struct
{
  AssaySampleSink sink;
  GString *lines;
  /* From a text to its number, and from a parent and a frame to their stack. */
  GHashTable *texts;
  AssayIdMap stacks;
  guint32 n_threads, n_frames;
} StackLines;

char *
assay_recording_escape (const char *text)
{
  char kept[130] = "\"";

  for (guint i = 1; i <= 128 && g_utf8_validate (text, -1, NULL); i++)
    kept[i] = (char) (127 + i);
  return g_strescape (text, kept);
}

/* Without printf, since a program can switch threads 100,000 times a second. */
static void
put_line (StackLines *self, const char *word, const guint64 *fields, gsize n_fields, char ending)
{
  g_string_append (self->lines, word);
  for (gsize i = 0; i < n_fields; i++)
    {
      char digits[sizeof " 18446744073709551615"], *end = digits + sizeof digits, *at = end;

      for (guint64 rest = fields[i]; rest > 0 || at == end; rest /= 10)
        *--at = (char) ('0' + rest % 10);
      *--at = ' ';
      g_string_append_len (self->lines, at, end - at);
    }
  g_string_append_c (self->lines, ending);
}

#define PUT_LINE(self, word, ...)                                                                  \
  put_line (self, word, (guint64[]){ __VA_ARGS__ }, G_N_ELEMENTS (((guint64[]){ __VA_ARGS__ })),   \
            '\n')

static guint64
make_whole (double number)
{
  return llround (fmax (number, 0));
}

static guint64
add_text (StackLines *self, const char *text)
{
  guint64 number = text != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (self->texts, text)) : 0;
  g_autofree char *shortened = NULL;
  g_autofree char *escaped = NULL;

  if (text == NULL || number > 0)
    return number;
  number = g_hash_table_size (self->texts) + 1;
  g_hash_table_insert (self->texts, g_strdup (text), GUINT_TO_POINTER (number));
  shortened = assay_text_keep_ends (text, ASSAY_MAX_RECORDED_TEXT / MAX_CHARACTER_SIZE - 1);
  escaped = assay_recording_escape (shortened);
  put_line (self, ASSAY_LINE_TEXT, &number, 1, ' ');
  /* A spreadsheet would take these for separators, and might save others in their place. */
  for (const char *at = escaped; *at != '\0'; at++)
    if (strchr (",;\"", *at) != NULL)
      g_string_append_printf (self->lines, "\\%03o", *at);
    else
      g_string_append_c (self->lines, *at);
  g_string_append_c (self->lines, '\n');
  return number;
}

static guint32
add_thread (AssaySampleSink *sink, guint32 pid, guint32 tid, GError **error)
{
  StackLines *self = (StackLines *) sink;

  if (!assay_check_count (self->n_threads + 1, ASSAY_MAX_THREADS, _ ("threads"), error))
    return ASSAY_NO_INDEX;
  PUT_LINE (self, ASSAY_LINE_THREAD, self->n_threads, pid, tid);
  return self->n_threads++;
}

static void
name_thread (AssaySampleSink *sink, guint32 thread, const char *name)
{
  StackLines *self = (StackLines *) sink;
  guint64 text = add_text (self, name);

  PUT_LINE (self, ASSAY_LINE_NAME, thread, text);
}

static guint32
add_frame (AssaySampleSink *sink, const AssayFrame *frame, GError **error)
{
  StackLines *self = (StackLines *) sink;
  guint64 function = add_text (self, frame->function);
  guint64 module = add_text (self, frame->module);
  guint64 function_file = add_text (self, frame->function_file);
  guint64 file = add_text (self, frame->file);
  AssayRecordedKind kind = frame->stated == ASSAY_PURPOSE_KERNEL      ? ASSAY_RECORDED_KERNEL
                           : frame->stated == ASSAY_PURPOSE_UNSAMPLED ? ASSAY_RECORDED_UNSAMPLED
                                                                      : ASSAY_RECORDED_CODE;

  PUT_LINE (self, ASSAY_LINE_FRAME, self->n_frames, function, module, function_file,
            MIN (frame->first_line, G_MAXINT32), file, MIN (frame->line, G_MAXINT32), kind);
  return self->n_frames++;
}

static guint32
add_stack (AssaySampleSink *sink, guint32 parent, guint32 frame, GError **error)
{
  StackLines *self = (StackLines *) sink;
  guint32 stack = assay_id_map_find (&self->stacks, assay_id_pair (parent, frame));

  if (stack != ASSAY_NO_INDEX)
    return stack;
  stack = self->stacks.count + 1;
  if (!assay_check_count (stack, ASSAY_MAX_STACKS, _ ("different call stacks"), error)
      || !assay_id_map_add (&self->stacks, assay_id_pair (parent, frame), stack, error))
    return ASSAY_NO_INDEX;
  PUT_LINE (self, ASSAY_LINE_STACK, stack, parent, frame);
  return stack;
}

static gboolean
add_sample (AssaySampleSink *sink, guint32 thread, double time, guint metric, double weight,
            guint32 stack, GError **error)
{
  PUT_LINE ((StackLines *) sink, ASSAY_LINE_SAMPLE, thread, make_whole (time), metric,
            make_whole (weight), stack);
  return TRUE;
}

static gboolean
add_state (AssaySampleSink *sink, guint32 thread, double time, AssayThreadState state,
           GError **error)
{
  PUT_LINE ((StackLines *) sink, ASSAY_LINE_STATE, thread, make_whole (time), state);
  return TRUE;
}

AssaySampleSink *
assay_stack_lines_new (GString *lines)
{
  StackLines self = { { add_thread, name_thread, add_frame, add_stack, add_sample, add_state },
                      lines,
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };

  return g_memdup2 (&self, sizeof self);
}

void
assay_stack_lines_free (AssaySampleSink *sink)
{
  StackLines *self = (StackLines *) sink;

  g_hash_table_unref (self->texts);
  assay_id_map_clear (&self->stacks);
  g_free (self);
}
