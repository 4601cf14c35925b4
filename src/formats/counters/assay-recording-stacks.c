#include "assay-recording-stacks.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-limits.h"
#include "assay-number-reader.h"
#include "assay-recording.h"

#define MAX_FIELDS 8
/* Doubles hold every whole number up to here. */
#define MAX_WHOLE 0x1p53

/* A frame or a stack, as the sink numbers it. */
typedef struct
{
  guint32 index;
  gboolean is_code;
} Known;

/* The arrays go by the file's numbers. Text 0 is none, and stack 0 is empty. */
struct _AssayRecordingStacks
{
  AssaySampledRun *run;
  AssaySampleSink *sink;
  GPtrArray *texts;
  GArray *metrics, *threads, *frames, *stacks;
  gboolean has_code;
};

AssayRecordingStacks *
assay_recording_stacks_new (AssaySampledRun *run)
{
  AssayRecordingStacks self = {
    run,
    assay_sampled_run_get_sink (run),
    g_ptr_array_new_with_free_func (g_free),
    g_array_new (FALSE, FALSE, sizeof (guint32)),
    g_array_new (FALSE, FALSE, sizeof (guint32)),
    g_array_new (FALSE, FALSE, sizeof (Known)),
    g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Known)), 1),
  };

  g_ptr_array_add (self.texts, NULL);
  return g_memdup2 (&self, sizeof self);
}

void
assay_recording_stacks_free (AssayRecordingStacks *self)
{
  g_ptr_array_unref (self->texts);
  g_array_unref (self->metrics);
  g_array_unref (self->threads);
  g_array_unref (self->frames);
  g_array_unref (self->stacks);
  g_free (self);
}

gboolean
assay_recording_stacks_have_code (const AssayRecordingStacks *self)
{
  return self->has_code;
}

char *
assay_recording_unescape (const char *text)
{
  /* g_strcompress() warns of a backslash at the very end. */
  g_autofree char *escaped = g_strconcat (text, " ", NULL);
  g_autofree char *bytes = g_strcompress (escaped);

  return g_strchomp (g_utf8_make_valid (bytes, -1));
}

gboolean
assay_recording_stacks_add_metrics (AssayRecordingStacks *self, const char *names, GError **error)
{
  g_auto (GStrv) split = g_strsplit (names, " ", ASSAY_MAX_SAMPLED_METRICS + 1);

  for (guint i = 0; split[i] != NULL; i++)
    if (*split[i] != '\0')
      {
        int metric = assay_sampled_run_add_metric (self->run, split[i], error);

        if (metric < 0)
          return FALSE;
        g_array_append_val (self->metrics, metric);
      }
  return TRUE;
}

static gboolean
check_known (guint64 number, guint count, GError **error)
{
  return number < count
         || assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("no line above defines the number %.0f"),
                        (double) number);
}

/* A line that is lost or doubled must not shift what later numbers mean. */
static gboolean
check_next (guint64 number, guint count, GError **error)
{
  return (number == count
          || assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("expected the number %u, not %.0f"), count,
                         (double) number))
         && assay_check_count (count, ASSAY_MAX_STACKS, _ ("definitions"), error);
}

static gboolean
read_text (AssayRecordingStacks *self, const guint64 *fields, const char *rest, GError **error)
{
  g_autofree char *text = assay_recording_unescape (rest + (*rest == ' '));

  if (!check_next (fields[0], self->texts->len, error)
      || !assay_check_count (strlen (text), ASSAY_MAX_RECORDED_TEXT, _ ("bytes in a name"), error))
    return FALSE;
  g_ptr_array_add (self->texts, g_steal_pointer (&text));
  return TRUE;
}

static gboolean
read_thread (AssayRecordingStacks *self, const guint64 *fields, const char *rest, GError **error)
{
  guint32 thread = check_next (fields[0], self->threads->len, error)
                       ? self->sink->add_thread (self->sink, fields[1], fields[2], error)
                       : ASSAY_NO_INDEX;

  if (thread != ASSAY_NO_INDEX)
    g_array_append_val (self->threads, thread);
  return thread != ASSAY_NO_INDEX;
}

static gboolean
read_name (AssayRecordingStacks *self, const guint64 *fields, const char *rest, GError **error)
{
  if (!check_known (fields[0], self->threads->len, error)
      || !check_known (fields[1], self->texts->len, error))
    return FALSE;
  self->sink->name_thread (self->sink, g_array_index (self->threads, guint32, fields[0]),
                           self->texts->pdata[fields[1]]);
  return TRUE;
}

static gboolean
read_frame (AssayRecordingStacks *self, const guint64 *fields, const char *rest, GError **error)
{
  static const AssayPurpose purposes[ASSAY_N_RECORDED_KINDS] = {
    [ASSAY_RECORDED_CODE] = ASSAY_PURPOSE_WORK,
    [ASSAY_RECORDED_KERNEL] = ASSAY_PURPOSE_KERNEL,
    [ASSAY_RECORDED_UNSAMPLED] = ASSAY_PURPOSE_UNSAMPLED,
  };
  const char *const *texts = (const char *const *) self->texts->pdata;
  const char *name;
  Known frame = { .is_code = fields[7] == ASSAY_RECORDED_CODE };

  if (!check_next (fields[0], self->frames->len, error)
      || !check_known (MAX (MAX (fields[1], fields[2]), MAX (fields[3], fields[5])),
                       self->texts->len, error))
    return FALSE;
  if (fields[7] >= ASSAY_N_RECORDED_KINDS || MAX (fields[4], fields[6]) > G_MAXINT32)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("a number is too large"));
  name = texts[fields[1]];
  frame.index = self->sink->add_frame (
      self->sink,
      &(AssayFrame){ name != NULL && *name != '\0' ? name : ASSAY_UNKNOWN_NAME, texts[fields[2]],
                     texts[fields[3]], texts[fields[5]], fields[4], fields[6],
                     purposes[fields[7]] },
      error);
  if (frame.index != ASSAY_NO_INDEX)
    g_array_append_val (self->frames, frame);
  return frame.index != ASSAY_NO_INDEX;
}

static gboolean
read_stack (AssayRecordingStacks *self, const guint64 *fields, const char *rest, GError **error)
{
  Known stack;

  if (!check_next (fields[0], self->stacks->len, error)
      || !check_known (fields[1], self->stacks->len, error)
      || !check_known (fields[2], self->frames->len, error))
    return FALSE;
  stack = g_array_index (self->frames, Known, fields[2]);
  stack.index = self->sink->add_stack (
      self->sink, g_array_index (self->stacks, Known, fields[1]).index, stack.index, error);
  if (stack.index != ASSAY_NO_INDEX)
    g_array_append_val (self->stacks, stack);
  return stack.index != ASSAY_NO_INDEX;
}

static gboolean
read_sample (AssayRecordingStacks *self, const guint64 *fields, const char *rest, GError **error)
{
  const Known *stack;

  if (!check_known (fields[0], self->threads->len, error)
      || !check_known (fields[2], self->metrics->len, error)
      || !check_known (fields[4], fields[4] > 0 ? self->stacks->len : 0, error))
    return FALSE;
  stack = &g_array_index (self->stacks, Known, fields[4]);
  self->has_code |= stack->is_code;
  return self->sink->add_sample (
      self->sink, g_array_index (self->threads, guint32, fields[0]), (double) fields[1],
      g_array_index (self->metrics, guint32, fields[2]), (double) fields[3], stack->index, error);
}

static gboolean
read_state (AssayRecordingStacks *self, const guint64 *fields, const char *rest, GError **error)
{
  if (fields[2] >= ASSAY_N_STATES)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("a number is too large"));
  return check_known (fields[0], self->threads->len, error)
         && self->sink->add_state (self->sink, g_array_index (self->threads, guint32, fields[0]),
                                   (double) fields[1], fields[2], error);
}

/* The most frequent come first. */
static const struct
{
  const char *start;
  guint n_fields;
  gboolean (*read) (AssayRecordingStacks *self, const guint64 *fields, const char *rest,
                    GError **error);
} kinds[] = {
  { ASSAY_LINE_SAMPLE " ", 5, read_sample }, { ASSAY_LINE_STATE " ", 3, read_state },
  { ASSAY_LINE_STACK " ", 3, read_stack },   { ASSAY_LINE_FRAME " ", 8, read_frame },
  { ASSAY_LINE_TEXT " ", 1, read_text },     { ASSAY_LINE_THREAD " ", 3, read_thread },
  { ASSAY_LINE_NAME " ", 2, read_name },
};

static gboolean
read_fields (const char **at, guint64 *fields, guint count, GError **error)
{
  for (guint i = 0; i < count; i++)
    {
      double number;

      *at = assay_read_plain_number (assay_skip_space (*at), &number);
      if (*at == NULL || (**at != '\0' && !g_ascii_isspace (**at)) || !(number < MAX_WHOLE)
          || (double) (fields[i] = (guint64) number) != number)
        return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("expected %u whole numbers"), count);
    }
  return TRUE;
}

gboolean
assay_recording_stacks_read_line (AssayRecordingStacks *self, const char *line, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_has_prefix (line, kinds[i].start))
      {
        const char *at = line + strlen (kinds[i].start);
        guint64 fields[MAX_FIELDS] = { 0 };

        return read_fields (&at, fields, kinds[i].n_fields, error)
               && kinds[i].read (self, fields, at, error);
      }
  return TRUE;
}
