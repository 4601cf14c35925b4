/* Makes the threads of a trace from its events, and replays them. */

#include "assay-chrome-trace.h"

#include <glib/gi18n-lib.h>

#include "assay-chrome-calls.h"
#include "assay-chrome-flows.h"
#include "assay-chrome-writers.h"
#include "assay-sorting.h"
#include "assay-text.h"
#include "assay-trace-reader.h"
#include "assay-v8-samples.h"

/* The tick of the time 0, since times can be negative and ticks cannot. */
#define ZERO (G_GUINT64_CONSTANT (1) << 63)
#define METRIC_OF_SAMPLES "JS_SAMPLED_TIME"
#define CALLS_IN_A_BATCH 65536

typedef struct
{
  gint64 time, weight;
  guint32 context;
} Sample;

/* What becomes a thread of the trace: a thread of the CPU, a lane of a stream, or the counters of a
 * process, which have no thread. */
typedef struct
{
  const AssayChromeProcess *process;
  const AssayChromeThread *thread;
  /* NULL on the CPU. */
  const char *device;
  guint lane;
  AssayChromeCalls calls;
  GArray *samples;
} Row;

typedef struct
{
  AssayChromeEvents *events;
  AssayTrace *trace;
  GArray *rows;
  gboolean has_streams;
  /* Of all calls and samples, from the same base. */
  gint64 first, last;
  /* The trace's index of each of the events' counters. */
  const guint32 *counters;
} Maker;

static Row *
get_row (const Maker *self, guint index)
{
  return &g_array_index (self->rows, Row, index);
}

static void
clear_row (gpointer data)
{
  Row *row = data;

  g_clear_pointer (&row->calls.items, g_free);
  g_clear_pointer (&row->samples, g_array_unref);
}

static int
compare_pieces (gconstpointer a, gconstpointer b)
{
  const AssayChromePiece *left = a, *right = b;

  if (left->thread->process != right->thread->process)
    return left->thread->process->index < right->thread->process->index ? -1 : 1;
  if (left->id != right->id)
    return strcmp (left->id, right->id);
  return left->is_first != right->is_first ? right->is_first - left->is_first
                                           : ASSAY_COMPARE (left->time, right->time);
}

/* Leaves one piece for each profile, which has all of it. */
static gboolean
join_pieces (AssayChromeEvents *events, GError **error)
{
  AssayChromePiece *pieces = (AssayChromePiece *) events->pieces->data;
  guint n_whole = 0;

  g_array_sort (events->pieces, compare_pieces);
  for (guint i = 0; i < events->pieces->len; i++)
    {
      AssayChromePiece piece = pieces[i], *whole = n_whole > 0 ? &pieces[n_whole - 1] : NULL;

      if (whole != NULL && whole->thread->process == piece.thread->process && whole->id == piece.id)
        {
          assay_v8_profile_append (whole->profile, piece.profile);
          continue;
        }
      if (piece.profile->start == ASSAY_NO_TIME)
        piece.profile->start = piece.time;
      pieces[i] = pieces[n_whole];
      pieces[n_whole++] = piece;
    }
  g_array_set_size (events->pieces, n_whole);
  for (guint i = 0; i < n_whole; i++)
    if (!assay_v8_profile_resolve (pieces[i].profile, events->trial, error))
      return FALSE;
  assay_script_functions_tell_apart (&events->sampled_functions);
  return TRUE;
}

static gboolean
make_sampled_run (AssayLoad *load, const AssayChromeEvents *events, GError **error)
{
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (AssayV8Thread));

  for (guint i = 0; i < events->pieces->len; i++)
    {
      const AssayChromePiece *piece = &g_array_index (events->pieces, AssayChromePiece, i);

      g_array_append_vals (
          threads,
          &(AssayV8Thread){
              piece->profile, (guint32) g_ascii_strtoull (piece->thread->process->id, NULL, 10),
              (guint32) g_ascii_strtoull (piece->thread->id, NULL, 10), piece->thread->name },
          1);
    }
  return assay_v8_make_sampled_run (load, threads, error);
}

static void
cover (Maker *self, const Row *row, gint64 start, gint64 end)
{
  self->first = MIN (self->first, start + row->process->file->base);
  self->last = MAX (self->last, end + row->process->file->base);
}

/* @functions has the trace's number for each sampled function, plus one, once it has one. */
static void
add_samples (Maker *self, Row *row, const AssayV8Profile *profile, guint32 *functions)
{
  AssayTrace *trace = self->trace;
  g_autofree guint32 *contexts = g_new (guint32, profile->nodes->len);

  for (guint i = 0; i < profile->order->len; i++)
    {
      guint32 index = g_array_index (profile->order, guint32, i);
      const AssayV8Node *node = assay_v8_node (profile, index);
      const AssayScriptFunction *function = profile->functions->list->pdata[node->function];

      if (functions[node->function] == 0)
        functions[node->function] =
            1
            + assay_call_stacks_define (
                &trace->calls,
                &(AssayFunctionDefinition){ function->name, assay_v8_function_get_group (function),
                                            function->file, .first_line = function->line });
      contexts[index] = trace->contexts->len;
      g_array_append_vals (trace->contexts,
                           &(AssayTraceContext){ node->parent != ASSAY_NO_INDEX
                                                     ? contexts[node->parent]
                                                     : ASSAY_NO_INDEX,
                                                 functions[node->function] - 1 },
                           1);
    }
  for (guint i = 0; i < assay_v8_profile_count_samples (profile); i++)
    {
      guint32 node = g_array_index (profile->samples, guint32, i);
      gint64 time = g_array_index (profile->times, gint64, i);
      gint64 end = assay_v8_profile_get_sample_end (profile, i);

      if (node == ASSAY_NO_INDEX)
        continue;
      g_array_append_vals (row->samples, &(Sample){ time, end - time, contexts[node] }, 1);
      cover (self, row, time, time);
    }
}

static void
add_row (Maker *self, Row row)
{
  for (gsize i = 0; i < row.calls.length; i++)
    cover (self, &row, row.calls.items[i].start, row.calls.items[i].end);
  row.samples = g_array_new (FALSE, FALSE, sizeof (Sample));
  g_array_append_val (self->rows, row);
}

/* Every thread gets a row, even one without calls, so that the two have the same index. */
static gboolean
add_rows (Maker *self, AssayChromeRepairs *repairs, GError **error)
{
  GPtrArray *threads = self->events->threads;

  for (guint i = 0; i < threads->len; i++)
    {
      AssayChromeThread *thread = threads->pdata[i];
      g_autofree char *device = assay_chrome_find_device (self->events, thread);

      self->has_streams |= device != NULL && thread->calls.length > 0;
      if (device == NULL)
        assay_chrome_calls_nest (&thread->calls, repairs);
      add_row (self, (Row){ thread->process, thread,
                            device != NULL ? assay_trace_keep (self->trace, device) : NULL,
                            .calls = thread->calls });
      thread->calls = (AssayChromeCalls){ 0 };
    }
  for (guint i = 0; i < threads->len; i++)
    {
      Row row = *get_row (self, i);
      AssayChromeCalls lanes[ASSAY_MAX_CHROME_LANES] = { row.calls };
      gboolean is_spread = row.device == NULL || assay_chrome_calls_spread (lanes, repairs, error);

      get_row (self, i)->calls = lanes[0];
      for (row.lane = 1; row.lane < ASSAY_MAX_CHROME_LANES && lanes[row.lane].length > 0;
           row.lane++)
        {
          row.calls = lanes[row.lane];
          add_row (self, row);
        }
      if (!is_spread)
        return FALSE;
    }
  return TRUE;
}

static int
compare_samples (gconstpointer a, gconstpointer b)
{
  return ASSAY_COMPARE (((const Sample *) a)->time, ((const Sample *) b)->time);
}

static int
compare_readings (gconstpointer a, gconstpointer b)
{
  return ASSAY_COMPARE (((const AssayChromeReading *) a)->time,
                        ((const AssayChromeReading *) b)->time);
}

static void
add_samples_and_counters (Maker *self)
{
  const AssayChromeEvents *events = self->events;
  g_autofree guint32 *functions = g_new0 (guint32, events->sampled_functions.list->len);

  for (guint i = 0; i < events->pieces->len; i++)
    {
      const AssayChromePiece *piece = &g_array_index (events->pieces, AssayChromePiece, i);

      add_samples (self, get_row (self, piece->thread->index), piece->profile, functions);
    }
  for (guint i = self->rows->len; i-- > 0;)
    g_array_sort (get_row (self, i)->samples, compare_samples);
  for (guint i = 0; i < events->processes->len; i++)
    {
      AssayChromeProcess *process = events->processes->pdata[i];

      g_array_sort (process->readings, compare_readings);
      if (process->readings->len > 0)
        add_row (self, (Row){ process });
    }
}

static gboolean
is_empty (const Row *row)
{
  return row->thread != NULL && row->calls.length == 0 && row->samples->len == 0;
}

static gboolean
is_main (const AssayChromeThread *thread)
{
  return g_str_equal (thread->id, thread->process->id)
         || (thread->name != NULL && strstr (thread->name, "Main") != NULL);
}

/* The CPU's threads by process, then the streams, then the counters, and last what is empty.
 * PyTorch has the process -1 for the overhead of its own recording. */
static int
compare_rows (gconstpointer a, gconstpointer b)
{
  double keys[2][10];

  for (guint i = 0; i < 2; i++)
    {
      const Row *row = i == 0 ? a : b;
      const AssayChromeThread *thread = row->thread;

      memcpy (keys[i],
              (double[]){ is_empty (row), thread == NULL ? 2 : row->device != NULL,
                          row->process->file->rank, g_str_equal (row->process->id, "-1"),
                          row->process->sort_index, row->process->index,
                          thread != NULL && !is_main (thread),
                          thread != NULL ? thread->sort_index : 0,
                          thread != NULL ? thread->index : 0, row->lane },
              sizeof keys[i]);
    }
  for (guint i = 0; i < G_N_ELEMENTS (keys[0]); i++)
    if (keys[0][i] != keys[1][i])
      return keys[0][i] < keys[1][i] ? -1 : 1;
  return 0;
}

/* All streams of a file have one node. So have its CPU threads if it is a rank's or has streams,
 * since the profilers of GPUs make up processes to group their rows. */
static gboolean
starts_node (const Maker *self, const Row *row)
{
  if (row == get_row (self, 0) || row->thread == NULL
      || (row->device == NULL) != (row[-1].device == NULL))
    return TRUE;
  return self->has_streams || self->events->files->len > 1
             ? row->process->file != row[-1].process->file
             : row->process != row[-1].process;
}

static void
append_id (GString *text, const char *word, const char *id)
{
  g_string_append (text, g_ascii_isalpha (*id) ? "" : word);
  g_string_append_printf (text, "%s%s", g_ascii_isalpha (*id) || *id == '\0' ? "" : " ", id);
}

/* "Renderer / Compositor", or "Rank 1 / GPU 1 / stream 7". */
static const char *
name_row (const Maker *self, const Row *row, gboolean with_process, gboolean with_id)
{
  g_autoptr (GString) name = g_string_new (NULL);
  const AssayChromeProcess *process = row->process;
  const AssayChromeThread *thread = row->thread;

  if (self->events->files->len > 1)
    g_string_printf (name, "Rank %d / ", process->file->rank);
  if (row->device != NULL && g_strcmp0 (process->name, "COPY") != 0)
    g_string_append_printf (name, "GPU %s / ", row->device);
  else if (with_process || thread == NULL || row->device != NULL)
    {
      if (process->name != NULL)
        g_string_append (name, process->name);
      else
        append_id (name, "Process", process->id);
      g_string_append (name, thread != NULL ? " / " : "");
    }
  if (thread != NULL && thread->name != NULL)
    g_string_append_printf (name, with_id ? "%s %s" : "%s", thread->name, thread->id);
  else if (thread != NULL)
    append_id (name, row->device != NULL ? "stream" : "Thread", thread->id);
  if (row->lane > 0)
    g_string_append_printf (name, " (%u)", row->lane + 1);
  return assay_trace_keep (self->trace, name->str);
}

static gboolean
has_several_processes (const Maker *self)
{
  for (guint i = 1; i < self->rows->len; i++)
    {
      const Row *row = get_row (self, i);

      if (row->thread != NULL && row->device == NULL && row->process != row[-1].process
          && row->process->file == row[-1].process->file)
        return TRUE;
    }
  return FALSE;
}

/* Where rocprof does not tell a stream's GPU, it goes with the first. */
static const char *
find_first_device (const Maker *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (get_row (self, i)->device != NULL && *get_row (self, i)->device != '\0')
      return get_row (self, i)->device;
  return "0";
}

/* Chrome records every task of its main threads, where other programs go on between their calls. */
static const char *
get_type (const Row *row)
{
  if (row->device != NULL)
    return "GPU";
  return row->thread != NULL && row->thread->name != NULL
                 && g_pattern_match_simple ("Cr*Main", row->thread->name)
             ? ASSAY_THREAD_TYPE_EVENT_LOOP
             : NULL;
}

/* A row's index is the id of its thread, and of its stream, so that all are replayed at once. */
static void
define_threads (Maker *self)
{
  g_autoptr (GHashTable) is_shared = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean with_process = has_several_processes (self);
  const char *first_device = find_first_device (self);
  gint64 node = -1;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const char *name = name_row (self, get_row (self, i), with_process, FALSE);

      g_hash_table_insert (is_shared, (gpointer) name,
                           GINT_TO_POINTER (g_hash_table_contains (is_shared, name)));
    }
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = get_row (self, i);
      const AssayChromeFile *file = row->process->file;
      const char *name = name_row (self, row, with_process, FALSE);

      if (starts_node (self, row))
        node = MAX (node + 1, self->events->files->len > 1 ? file->rank : 0);
      if (g_hash_table_lookup (is_shared, name) != NULL)
        name = name_row (self, row, with_process, TRUE);
      g_array_append_vals (
          self->trace->threads,
          &(AssayTraceThread){
              i, node, i, name, file->host, get_type (row),
              assay_trace_add_stream (self->trace, i, file->name), row->thread == NULL,
              .device = row->device != NULL && *row->device == '\0' ? first_device : row->device },
          1);
    }
}

typedef struct
{
  const Row *row;
  AssayReplay *replay;
  guint64 zero;
  guint n_samples;
} Player;

/* Each step waits for the samples before it, since a replay's time never falls. */
static gboolean
play_samples (Player *self, gint64 until)
{
  for (; self->n_samples < self->row->samples->len; self->n_samples++)
    {
      const Sample *sample = &g_array_index (self->row->samples, Sample, self->n_samples);

      if (sample->time > until)
        break;
      if (!assay_replay_sample_stack (self->replay, self->zero + sample->time, sample->context,
                                      (double) sample->weight))
        return FALSE;
    }
  return TRUE;
}

static gboolean
play_leaves (Player *self, GArray *ends, gint64 until)
{
  for (; ends->len > 0; g_array_set_size (ends, ends->len - 1))
    {
      gint64 end = g_array_index (ends, gint64, ends->len - 1);

      if (end > until)
        break;
      if (!play_samples (self, end)
          || !assay_replay_leave (self->replay, self->zero + end, ASSAY_INNERMOST))
        return FALSE;
    }
  return play_samples (self, until);
}

/* Counters do not make the run longer. */
static void
play_readings (const Maker *self, const Row *row, AssayReplay *replay)
{
  const GArray *readings = row->process->readings;

  for (guint i = 0; i < readings->len; i++)
    {
      const AssayChromeReading *reading = &g_array_index (readings, AssayChromeReading, i);
      gint64 time = reading->time + row->process->file->base;

      if (!assay_replay_sample (replay, ZERO + CLAMP (time, self->first, self->last),
                                self->counters[reading->counter], 0, reading->value))
        return;
    }
}

static void
play_row (AssayTrace *trace, AssayTraceStream *stream, AssayStreamWork *work, gpointer data)
{
  const Maker *self = data;
  Row *row = get_row (self, stream->id);
  Player player = { row, assay_trace_find_replay (trace, stream, stream->id),
                    ZERO + row->process->file->base };
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (gint64));

  if (row->thread == NULL)
    play_readings (self, row, player.replay);
  for (gsize i = 0; i < row->calls.length; i++)
    {
      const AssayChromeCall *call = &row->calls.items[i];

      if ((i % CALLS_IN_A_BATCH == 0 && !assay_stream_work_continues (work, 0))
          || !play_leaves (&player, ends, call->start)
          || !assay_replay_enter (player.replay, player.zero + call->start,
                                  assay_chrome_name (self->events, call->name)->function))
        return;
      g_array_append_val (ends, call->end);
    }
  if (play_leaves (&player, ends, G_MAXINT64) && !trace->settings.stops_at_first_event)
    clear_row (row);
}

static gboolean
replay (Maker *self, GError **error)
{
  const GPtrArray *names = self->events->counters;
  g_autofree guint32 *counters = g_new (guint32, names->len);

  /* Samples repeat the time of the calls, so they have a metric of their own. */
  if (self->trace->contexts->len > 0)
    self->trace->metric_of_samples =
        1
        + assay_trace_add_counter (self->trace, &(AssayTraceCounter){ METRIC_OF_SAMPLES, "us",
                                                                      .is_accumulated = TRUE,
                                                                      .is_synchronous = TRUE });
  for (guint i = 0; i < names->len; i++)
    counters[i] = assay_trace_add_counter (
        self->trace, &(AssayTraceCounter){ names->pdata[i], "", .span = ASSAY_SPAN_INSTANT });
  self->counters = counters;
  self->trace->ticks_per_second = 1000000000;
  self->trace->has_numbered_nodes = TRUE;
  /* Reading the files was nearly all of the work. */
  self->trace->load->options.progress = NULL;
  return assay_trace_read (self->trace, play_row, self, error);
}

static gboolean
add_flows (const Maker *self, GError **error)
{
  AssayTimeline *timeline = (AssayTimeline *) assay_trial_get_timeline (self->events->trial);
  g_autofree guint32 *places = g_new (guint32, self->events->threads->len);

  for (guint i = 0; i < self->events->threads->len; i++)
    places[i] = ASSAY_NO_INDEX;
  for (guint i = 0; i < self->rows->len; i++)
    if (get_row (self, i)->thread != NULL && get_row (self, i)->lane == 0)
      places[get_row (self, i)->thread->index] = assay_trace_thread (self->trace, i)->index;
  return timeline == NULL
         || assay_chrome_add_flows (self->events, places, self->first, timeline, error);
}

static void
warn_of_repairs (AssayTrial *trial, const AssayChromeRepairs *repairs)
{
  if (repairs->n_unfinished > 0)
    assay_trial_warn (
        trial,
        assay_ngettext ("%'u call has no end, and lasts until its thread’s last event",
                        "%'u calls have no end, and last until their threads’ last "
                        "events",
                        repairs->n_unfinished),
        repairs->n_unfinished);
  if (repairs->n_cut > 0)
    assay_trial_warn (trial,
                      assay_ngettext ("%'u call outlasts its caller, and is cut at that one’s end",
                                      "%'u calls outlast their callers, and are cut at their ends",
                                      repairs->n_cut),
                      repairs->n_cut);
}

/* A tool for MPI programs may write all ranks into one file. Those are judged as in any trace. */
static gboolean
calls_mpi (const AssayChromeEvents *events)
{
  for (guint i = 0; i < events->names->len; i++)
    if (g_str_has_prefix (assay_chrome_name (events, i)->name, "MPI_"))
      return TRUE;
  return FALSE;
}

gboolean
assay_chrome_make_trial (AssayLoad *load, AssayChromeEvents *events, GError **error)
{
  g_auto (AssayTrace) trace = { 0 };
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  Maker self = { events, &trace, rows, .first = G_MAXINT64, G_MININT64 };
  AssayChromeRepairs repairs = { 0 };
  gboolean has_calls = FALSE;

  assay_trace_init (&trace, load);
  g_array_set_clear_func (rows, clear_row);
  for (guint i = 0; i < events->threads->len; i++)
    {
      AssayChromeThread *thread = events->threads->pdata[i];

      assay_chrome_drop_repeats (events, thread);
      if (!assay_chrome_thread_sort_calls (thread, &repairs, error))
        return FALSE;
      has_calls |= thread->calls.length > 0;
    }
  if (!join_pieces (events, error))
    return FALSE;
  if (!has_calls && events->pieces->len > 0)
    return make_sampled_run (load, events, error);
  if (!has_calls)
    return assay_fail_without_data (load->trial,
                                    _ ("The trace holds no calls. Counters, instants and "
                                       "asynchronous spans alone give no profile"),
                                    error);

  if (!assay_chrome_define_functions (events, &trace, error) || !add_rows (&self, &repairs, error))
    return FALSE;
  warn_of_repairs (load->trial, &repairs);
  add_samples_and_counters (&self);
  g_array_sort (rows, compare_rows);
  while (is_empty (get_row (&self, rows->len - 1)))
    g_array_set_size (rows, rows->len - 1);
  define_threads (&self);
  if (!calls_mpi (events))
    assay_trial_add_metadata (load->trial, ASSAY_PEERS_KEY,
                              events->files->len > 1 ? ASSAY_PEERS_RANKS : ASSAY_PEERS_NONE);
  return replay (&self, error) && add_flows (&self, error);
}
