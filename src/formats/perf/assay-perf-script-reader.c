#include <glib/gi18n-lib.h>

#include "assay-counter.h"
#include "assay-format.h"
#include "assay-perf-metrics.h"
#include "assay-perf-script-line.h"
#include "assay-perf-script-stacks.h"
#include "assay-text.h"

#define HEADER_START "# ========\n# captured on"
#define NANOSECONDS_IN_MICROSECOND 1000.0

typedef struct
{
  guint metric;
  double scale;
} Event;

typedef struct
{
  AssayTrial *trial;
  AssaySampledRun *run;
  AssaySampleSink *sink;
  AssayPerfMetrics *metrics;
  AssayScriptStacks *stacks;
  GHashTable *events;
  /* The sink's threads by their ids, and the name that each had last. */
  AssayIdMap threads;
  GPtrArray *thread_names;
  double start;

  /* The first sample shows which fields all have. */
  gboolean has_begun;
  guint fields;

  /* The sample in hand. A call chain takes the place of the code on its first line. */
  AssayScriptLine sample;
  char *event, *thread_name;
  gboolean is_open, has_chain, is_skipping;

  guint64 line_number, first_unknown, n_unknown;
} Reader;

static void
clear_reader (Reader *self)
{
  g_free (self->event);
  g_free (self->thread_name);
  g_ptr_array_unref (self->thread_names);
  assay_id_map_clear (&self->threads);
  g_hash_table_unref (self->events);
  assay_script_stacks_free (self->stacks);
  assay_perf_metrics_free (self->metrics);
  assay_sampled_run_free (self->run);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, clear_reader)

/* Without periods, all that is known is how many samples there were. */
static const Event *
get_event (Reader *self, GError **error)
{
  const char *key = self->event != NULL ? self->event : "";
  Event *event = g_hash_table_lookup (self->events, key);
  gboolean is_weighed = self->event != NULL && self->sample.has_period;
  g_autofree char *name = NULL;
  int metric;

  if (event != NULL)
    return event;
  name = g_strstrip (g_strconcat (key, self->sample.has_period ? " period" : " samples", NULL));
  metric = is_weighed ? assay_perf_metrics_add (self->metrics, key, NULL, error)
                      : assay_sampled_run_add_metric (self->run, name, error);
  if (metric < 0)
    return NULL;
  event = g_new (Event, 1);
  *event = (Event){ metric,
                    is_weighed && assay_perf_name_is_clock (key) ? NANOSECONDS_IN_MICROSECOND : 1 };
  g_hash_table_insert (self->events, g_strdup (key), event);
  return event;
}

/* The index among the threads, which is the sink's number too. */
static guint32
get_thread (Reader *self, guint32 pid, guint32 tid, GError **error)
{
  guint32 thread = assay_id_map_find (&self->threads, assay_id_pair (pid, tid));

  if (thread != ASSAY_NO_INDEX || (tid != pid && get_thread (self, pid, pid, error) == thread))
    return thread;
  thread = self->sink->add_thread (self->sink, pid, tid, error);
  if (thread == ASSAY_NO_INDEX
      || !assay_id_map_add (&self->threads, assay_id_pair (pid, tid), thread, error))
    return ASSAY_NO_INDEX;
  g_ptr_array_set_size (self->thread_names, (int) thread + 1);
  return thread;
}

static void
keep_text (char **kept, const char *text)
{
  if (g_strcmp0 (*kept, text) == 0)
    return;
  g_free (*kept);
  *kept = text != NULL ? g_utf8_make_valid (text, -1) : NULL;
}

static gboolean
close_sample (Reader *self, GError **error)
{
  const AssayScriptLine *sample = &self->sample;
  guint32 thread, stack;
  const Event *event;

  if (!self->is_open)
    return TRUE;
  self->is_open = FALSE;
  if ((event = get_event (self, error)) == NULL
      || (thread = get_thread (self, sample->pid, sample->tid, error)) == ASSAY_NO_INDEX
      || (stack = assay_script_stacks_take (self->stacks, error)) == ASSAY_NO_INDEX)
    return FALSE;
  if (g_strcmp0 (self->thread_names->pdata[thread], self->thread_name) != 0)
    {
      keep_text ((char **) &self->thread_names->pdata[thread], self->thread_name);
      self->sink->name_thread (self->sink, thread, self->thread_name);
    }
  return self->sink->add_sample (self->sink, thread, sample->time - self->start, event->metric,
                                 sample->has_period ? sample->period / event->scale : 1, stack,
                                 error);
}

static guint
list_fields (const AssayScriptLine *line)
{
  return line->has_ids | line->has_time << 1;
}

/* Nearly any words could be a thread's name alone. */
static gboolean
is_surely_sample (const AssayScriptLine *line)
{
  return line->kind == ASSAY_SCRIPT_SAMPLE
         && ((line->has_time && (line->has_ids || line->has_period) && line->event != NULL)
             || (line->code != NULL && strchr (line->code, ' ') != NULL));
}

static gboolean
open_sample (Reader *self, const AssayScriptLine *line, GError **error)
{
  if (!close_sample (self, error))
    return FALSE;
  self->sample = *line;
  self->has_chain = self->is_skipping = FALSE;
  self->is_open = TRUE;
  keep_text (&self->event, line->event);
  keep_text (&self->thread_name, line->thread_name);
  assay_script_stacks_discard (self->stacks);
  return line->code == NULL || assay_script_stacks_add_code (self->stacks, line->code, error);
}

static void
begin (Reader *self)
{
  if (self->has_begun)
    return;
  self->has_begun = TRUE;
  self->fields = list_fields (&self->sample);
  self->start = self->sample.time;
}

static void
count_unknown (Reader *self, guint64 line_number)
{
  if (self->n_unknown++ == 0)
    self->first_unknown = line_number;
}

static gboolean
take_sample (Reader *self, const AssayScriptLine *line, GError **error)
{
  if (self->has_begun
      && (list_fields (line) != self->fields
          || (self->fields == 0 && line->code == NULL && self->has_chain == FALSE)))
    {
      count_unknown (self, self->line_number);
      self->is_skipping = TRUE;
      return close_sample (self, error);
    }
  /* What came before was not followed by a chain, so it was a message. */
  if (!self->has_begun && self->is_open)
    {
      count_unknown (self, self->line_number - 1);
      self->is_open = FALSE;
    }
  if (!open_sample (self, line, error))
    return FALSE;
  if (is_surely_sample (line))
    begin (self);
  return TRUE;
}

static gboolean
take_frame (Reader *self, const AssayScriptLine *line, GError **error)
{
  if (self->is_skipping)
    return TRUE;
  if (!self->is_open && self->fields != 0)
    {
      count_unknown (self, self->line_number);
      return TRUE;
    }
  /* With no field but those of the code, a chain has no line before it. */
  if (!self->is_open && !open_sample (self, &(AssayScriptLine){ 0 }, error))
    return FALSE;
  begin (self);
  if (!self->has_chain)
    assay_script_stacks_discard (self->stacks);
  self->has_chain = TRUE;
  return assay_script_stacks_add_code (self->stacks, line->code, error);
}

/* `perf script --header` begins with lines such as "# hostname : name". */
static void
take_comment (Reader *self, const char *text)
{
  static const char *const keys[][2] = {
    { "# hostname : ", "Hostname" },         { "# os release : ", "Kernel" },
    { "# perf version : ", "perf version" }, { "# arch : ", "Architecture" },
    { "# cpudesc : ", ASSAY_PROCESSOR_KEY }, { "# cmdline : ", "Recorded with" },
  };

  for (guint i = 0; !self->has_begun && i < G_N_ELEMENTS (keys); i++)
    if (g_str_has_prefix (text, keys[i][0]))
      {
        g_autofree char *value = g_utf8_make_valid (text + strlen (keys[i][0]), -1);

        assay_trial_add_metadata (self->trial, keys[i][1], value);
      }
}

static gboolean
take_line (Reader *self, char *text, GError **error)
{
  AssayScriptLine line;

  assay_script_line_parse (&line, text);
  switch (line.kind)
    {
    case ASSAY_SCRIPT_SAMPLE:
      return take_sample (self, &line, error);
    case ASSAY_SCRIPT_FRAME:
      return take_frame (self, &line, error);
    case ASSAY_SCRIPT_SOURCE:
      assay_script_stacks_add_source (self->stacks, line.code);
      return TRUE;
    case ASSAY_SCRIPT_COMMENT:
      take_comment (self, text);
      return TRUE;
    case ASSAY_SCRIPT_UNKNOWN:
      count_unknown (self, self->line_number);
      return TRUE;
    default:
      self->is_skipping = FALSE;
      self->is_open &= self->has_begun;
      return close_sample (self, error);
    }
}

static gboolean
read_lines (Reader *self, AssayInput *input, GError **error)
{
  gboolean has_ending, is_cut = FALSE;
  char *text;

  while (!is_cut && (text = assay_input_read_line (input, &has_ending)) != NULL)
    {
      self->line_number++;
      is_cut = !has_ending && !g_str_has_suffix (text, ")");
      /* The line is part of the sample in hand if that has a chain, or is to get one. */
      if (is_cut)
        self->is_open &= !self->has_chain && self->sample.code != NULL;
      else if (!take_line (self, text, error))
        return FALSE;
    }
  if (!assay_input_finish (input, error))
    return FALSE;
  if (is_cut || assay_input_is_cut (input))
    assay_trial_warn_of_damage (self->trial,
                                _ ("The file is cut off. Its whole samples are shown"));
  self->is_open &= self->has_begun;
  return close_sample (self, error);
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  AssaySampledRun *run = assay_sampled_run_new (load);
  AssaySampleSink *sink = assay_sampled_run_get_sink (run);
  g_auto (Reader) reader = {
    load->trial,
    run,
    sink,
    assay_perf_metrics_new (run),
    assay_script_stacks_new (sink),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .thread_names = g_ptr_array_new_with_free_func (g_free),
  };

  if (!read_lines (&reader, input, error))
    return FALSE;
  if (reader.n_unknown > 0)
    assay_trial_warn_of_damage (
        load->trial,
        assay_ngettext (
            "%'llu line is not part of a sample, and was left out: line %llu",
            "%'llu lines are not part of a sample, and were left out, from line %llu on",
            reader.n_unknown),
        (unsigned long long) reader.n_unknown, (unsigned long long) reader.first_unknown);
  return assay_sampled_run_finish (run, 0, error);
}

static gboolean
recognises_file (const char *head, gsize length)
{
  g_autofree char *text = g_strndup (head, length);
  g_auto (GStrv) lines = g_strsplit_set (text, "\r\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      AssayScriptLine line;

      assay_script_line_parse (&line, lines[i]);
      if (is_surely_sample (&line)
              ? line.has_time || line.has_ids || line.event != NULL || line.thread_name == NULL
              : line.kind == ASSAY_SCRIPT_FRAME && lines[i][0] == '\t'
                    && strspn (lines[i] + 1, " 0123456789abcdef") > 16)
        return TRUE;
    }
  return g_str_has_prefix (text, HEADER_START);
}

const AssayFormat assay_perf_script_format = {
  .id = "perf-script",
  .title = N_ ("Output of perf script"),
  .recognises_file = recognises_file,
  .read_file = read_file,
};
