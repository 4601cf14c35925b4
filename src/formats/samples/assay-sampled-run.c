#include "assay-sampled-run.h"

#include <glib/gi18n-lib.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-limits.h"
#include "assay-memory.h"
#include "assay-mpi-kernel-time.h"
#include "assay-sample-series.h"

typedef struct
{
  AssayThreadId id;
  guint32 pid, tid;
  char *name;
  const char *host;
  double delay;
  AssayTrack track;
  gsize sample_room, state_room;
} Thread;

typedef struct
{
  /* In the profile, and among the timeline's lines. */
  guint32 location, line;
} Frame;

struct _AssaySampledRun
{
  AssaySampleSink sink;
  AssayLoad *load;
  AssayProfileBuilder *builder;
  AssayTimeline *timeline;
  GArray *threads, *frames;
  GPtrArray *metrics;
  guint8 is_sampled[ASSAY_MAX_SAMPLED_METRICS];
  /* The timeline's sites by parent and line, and the profile's stack for each. */
  AssayIdMap sites, lines, files;
  GArray *stack_of_site;
  /* By process id: the index of the newest thread of that process. */
  GHashTable *processes;
  guint n_processes;
  guint32 idle_stack;
  int rank;
  const char *host;
  double delay, end;
};

static Thread *
get_thread (const AssaySampledRun *self, guint32 index)
{
  return &g_array_index (self->threads, Thread, index);
}

static guint32
add_thread (AssaySampleSink *sink, guint32 pid, guint32 tid, GError **error)
{
  AssaySampledRun *self = (AssaySampledRun *) sink;
  Thread thread = { .pid = pid, tid, .host = self->host, self->delay };
  gpointer sibling;

  if (!assay_check_count (self->threads->len + 1, ASSAY_MAX_THREADS, _ ("threads"), error))
    return ASSAY_NO_INDEX;
  if (tid != pid
      && g_hash_table_lookup_extended (self->processes, GUINT_TO_POINTER (pid), NULL, &sibling))
    {
      thread.id = get_thread (self, GPOINTER_TO_UINT (sibling))->id;
      thread.id.thread++;
    }
  else
    {
      thread.id = (AssayThreadId){ MAX (self->rank, 0), (gint32) self->n_processes++ };
    }
  g_hash_table_insert (self->processes, GUINT_TO_POINTER (pid),
                       GUINT_TO_POINTER (self->threads->len));
  return g_array_append_val (self->threads, thread)->len - 1;
}

static void
name_thread (AssaySampleSink *sink, guint32 index, const char *name)
{
  Thread *thread = get_thread ((AssaySampledRun *) sink, index);

  g_free (thread->name);
  thread->name = g_strdup (name);
}

static guint32
add_line (AssaySampledRun *self, const AssayFunction *function, const AssayFrame *frame)
{
  GStringChunk *pool = assay_profile_builder_peek (self->builder)->pool;
  gboolean is_known = frame->file != NULL && frame->line > 0;
  AssaySourceLine line = { function,
                           is_known ? g_string_chunk_insert_const (pool, frame->file) : NULL,
                           is_known ? frame->line : 0 };
  guint32 file = assay_id_map_intern (&self->files, (guintptr) line.file);
  guint32 place = assay_id_map_intern (&self->files, ~assay_id_pair (file, function->index));
  guint32 index = assay_id_map_intern (&self->lines, assay_id_pair (place, line.number));

  if (index == self->timeline->lines->len)
    g_array_append_val (self->timeline->lines, line);
  return index;
}

static void
add_to_module (AssaySampledRun *self, guint event, const AssayFunction *function)
{
  const char *module = function->module != NULL ? function->module : ASSAY_UNKNOWN_NAME;
  const char *slash = strrchr (module, '/');

  assay_profile_builder_add_to_group (self->builder, event,
                                      slash != NULL && slash[1] != '\0' ? slash + 1 : module);
}

static guint32
add_frame (AssaySampleSink *sink, const AssayFrame *frame, GError **error)
{
  AssaySampledRun *self = (AssaySampledRun *) sink;
  const AssayFunction *function = assay_profile_builder_add_function (
      self->builder,
      &(AssayFunction){ frame->function, frame->module, frame->function_file, frame->first_line,
                        ASSAY_EVENT_SAMPLE, frame->stated },
      error);
  Frame known;

  if (function == NULL
      || !assay_check_count (self->frames->len + 1, ASSAY_MAX_STACKS, _ ("frames"), error))
    return ASSAY_NO_INDEX;
  if (function->event == ASSAY_NO_INDEX)
    add_to_module (self, assay_profile_builder_add_flat_event (self->builder, function), function);
  known.location = assay_profile_builder_add_location (self->builder, (AssayLocation){ function });
  known.line = self->timeline->lines != NULL ? add_line (self, function, frame) : 0;
  return g_array_append_val (self->frames, known)->len - 1;
}

static guint32
add_call (AssaySampledRun *self, guint32 parent, guint32 location, GError **error)
{
  const AssayProfile *profile = assay_profile_builder_peek (self->builder);
  guint32 n_known = profile->stacks->len;
  guint32 stack = assay_profile_builder_add_stack (self->builder, parent, location, error);

  if (stack == n_known && parent != 0)
    {
      guint event = assay_profile_builder_add_path_event (self->builder, stack);
      const AssayFunction *function = assay_profile_frame (profile, stack)->function;

      g_array_index (profile->events, AssayEvent, event).groups =
          g_slist_copy (assay_profile_event (profile, function->event)->groups);
    }
  return stack;
}

/* Where lines are kept, the sink's stacks are the timeline's sites, and else the profile's. */
static guint32
add_stack (AssaySampleSink *sink, guint32 parent, guint32 index, GError **error)
{
  AssaySampledRun *self = (AssaySampledRun *) sink;
  const Frame *frame = &g_array_index (self->frames, Frame, index);
  GArray *sites = self->timeline->sites;
  guint32 site, stack;

  if (sites == NULL)
    return add_call (self, parent, frame->location, error);
  site = assay_id_map_find (&self->sites, assay_id_pair (parent, frame->line));
  if (site != ASSAY_NO_INDEX)
    return site;
  stack =
      add_call (self, g_array_index (self->stack_of_site, guint32, parent), frame->location, error);
  if (stack == ASSAY_NO_INDEX
      || !assay_check_count (sites->len, ASSAY_MAX_STACKS, _ ("different call stacks"), error)
      || !assay_id_map_add (&self->sites, assay_id_pair (parent, frame->line), sites->len, error))
    return ASSAY_NO_INDEX;
  g_array_append_val (self->stack_of_site, stack);
  return g_array_append_vals (sites, &(AssaySite){ parent, frame->line }, 1)->len - 1;
}

/* A file can say otherwise than the sink is promised. */
static double
place_in_time (AssaySampledRun *self, const Thread *thread, double time, const double *times,
               gsize n_before)
{
  time = fmax (time + thread->delay, n_before > 0 ? times[n_before - 1] : 0);
  self->end = fmax (self->end, time);
  return time;
}

/* A profile of a whole machine has the thread that the kernel runs when there is nothing to do. */
static guint32
mark_idle_task (AssaySampledRun *self, const Thread *thread, guint32 stack, GError **error)
{
  const AssayProfile *profile = assay_profile_builder_peek (self->builder);
  guint32 calls = self->timeline->sites != NULL
                      ? g_array_index (self->stack_of_site, guint32, stack)
                      : stack,
          frame;

  if (assay_profile_frame (profile, calls)->function->stated != ASSAY_PURPOSE_KERNEL
      || (thread->name != NULL && !g_str_has_prefix (thread->name, "swapper")))
    return stack;
  if (self->idle_stack != 0)
    return self->idle_stack;
  frame = add_frame (
      &self->sink,
      &(AssayFrame){ "[idle task]", ASSAY_KERNEL_NAME, .stated = ASSAY_PURPOSE_HELPER }, error);
  return frame != ASSAY_NO_INDEX ? self->idle_stack = add_stack (&self->sink, 0, frame, error)
                                 : frame;
}

static gboolean
add_sample (AssaySampleSink *sink, guint32 index, double time, guint metric, double weight,
            guint32 stack, GError **error)
{
  AssaySampledRun *self = (AssaySampledRun *) sink;
  Thread *thread = get_thread (self, index);
  AssayTrack *track = &thread->track;
  gboolean has_sites = self->timeline->sites != NULL;
  gsize n = track->n_samples;

  if (thread->tid == 0 && (stack = mark_idle_task (self, thread, stack, error)) == ASSAY_NO_INDEX)
    return FALSE;
  if (n == thread->sample_room
      && !assay_track_reserve_samples (track, thread->sample_room = MAX (2 * n, 16), has_sites,
                                       error))
    return FALSE;
  track->sample_times[n] = place_in_time (self, thread, time, track->sample_times, n);
  track->sample_weights[n] = weight;
  track->sample_metrics[n] = metric;
  track->sample_stacks[n] = has_sites ? g_array_index (self->stack_of_site, guint32, stack) : stack;
  if (has_sites)
    track->sample_sites[n] = stack;
  track->n_samples++;
  self->is_sampled[metric] = TRUE;
  return TRUE;
}

static gboolean
add_state (AssaySampleSink *sink, guint32 index, double time, AssayThreadState state,
           GError **error)
{
  AssaySampledRun *self = (AssaySampledRun *) sink;
  Thread *thread = get_thread (self, index);
  AssayTrack *track = &thread->track;
  gsize n = track->n_states;

  if (n > 0 && track->states[n - 1] == state)
    return TRUE;
  if (n == thread->state_room
      && !assay_track_reserve_states (track, thread->state_room = MAX (2 * n, 4), error))
    return FALSE;
  track->state_times[n] = place_in_time (self, thread, time, track->state_times, n);
  track->states[track->n_states++] = state;
  return TRUE;
}

static void
clear_thread (gpointer thread)
{
  g_free (((Thread *) thread)->name);
  assay_track_clear (&((Thread *) thread)->track);
}

AssaySampledRun *
assay_sampled_run_new (AssayLoad *load)
{
  AssaySampledRun *self = g_new (AssaySampledRun, 1);

  *self = (AssaySampledRun){
    { add_thread, name_thread, add_frame, add_stack, add_sample, add_state },
    load,
    assay_profile_builder_new (),
    .threads = g_array_new (FALSE, FALSE, sizeof (Thread)),
    .frames = g_array_new (FALSE, FALSE, sizeof (Frame)),
    .metrics = g_ptr_array_new_with_free_func (g_free),
    .stack_of_site = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), 1),
    .processes = g_hash_table_new (NULL, NULL),
    .rank = -1,
  };
  g_array_set_clear_func (self->threads, clear_thread);
  self->timeline = assay_timeline_new_sampled (assay_profile_builder_peek (self->builder),
                                               !load->options.omit_lines);
  return self;
}

void
assay_sampled_run_free (AssaySampledRun *self)
{
  g_clear_pointer (&self->timeline, assay_timeline_free);
  assay_profile_builder_free (self->builder);
  g_array_unref (self->threads);
  g_array_unref (self->frames);
  g_ptr_array_unref (self->metrics);
  assay_id_map_clear (&self->sites);
  assay_id_map_clear (&self->lines);
  assay_id_map_clear (&self->files);
  g_array_unref (self->stack_of_site);
  g_hash_table_unref (self->processes);
  g_free (self);
}

AssaySampleSink *
assay_sampled_run_get_sink (AssaySampledRun *self)
{
  return &self->sink;
}

int
assay_sampled_run_add_metric (AssaySampledRun *self, const char *name, GError **error)
{
  guint index;

  if (g_ptr_array_find_with_equal_func (self->metrics, name, g_str_equal, &index))
    return (int) index;
  if (!assay_check_count (self->metrics->len + 1, ASSAY_MAX_SAMPLED_METRICS, _ ("sampled events"),
                          error))
    return -1;
  g_ptr_array_add (self->metrics, g_strdup (name));
  return (int) self->metrics->len - 1;
}

void
assay_sampled_run_begin_rank (AssaySampledRun *self, guint rank, const char *host, double delay)
{
  GStringChunk *pool = assay_profile_builder_peek (self->builder)->pool;

  self->rank = (int) MIN (rank, G_MAXINT32);
  self->host = host != NULL ? g_string_chunk_insert_const (pool, host) : NULL;
  self->delay = delay;
  self->n_processes = 0;
  g_hash_table_remove_all (self->processes);
}

gboolean
assay_sampled_run_has_samples (const AssaySampledRun *self)
{
  return memchr (self->is_sampled, TRUE, sizeof self->is_sampled) != NULL;
}

/* The clock comes first, since a profile counts the samples of its first metric. */
static gboolean
add_metrics (AssaySampledRun *self, GError **error)
{
  guint8 places[ASSAY_MAX_SAMPLED_METRICS] = { 0 };

  for (int is_clock = TRUE; is_clock >= FALSE; is_clock--)
    for (guint i = 0; i < self->metrics->len; i++)
      if (g_str_equal (self->metrics->pdata[i], ASSAY_COUNTER_TIME) == is_clock
          && (self->is_sampled[i] || self->load->options.n_shares > 0))
        {
          int place =
              assay_profile_builder_add_metric (self->builder, self->metrics->pdata[i], error);

          if (place < 0)
            return FALSE;
          places[i] = place;
        }
  for (guint i = 0; i < self->threads->len; i++)
    for (gsize j = 0; j < get_thread (self, i)->track.n_samples; j++)
      get_thread (self, i)->track.sample_metrics[j] =
          places[get_thread (self, i)->track.sample_metrics[j]];
  return TRUE;
}

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  return assay_thread_id_compare (&((const Thread *) a)->id, &((const Thread *) b)->id);
}

/* A rank may be started through a shell. Its main thread is that of its busiest process, and all
 * others count as threads of that. */
static void
join_processes_of_ranks (AssaySampledRun *self)
{
  for (guint first = 0, end; first < self->threads->len; first = end)
    {
      Thread *main = get_thread (self, first);

      for (end = first;
           end < self->threads->len && get_thread (self, end)->id.node == main->id.node; end++)
        if (get_thread (self, end)->id.thread == 0
            && get_thread (self, end)->track.n_samples > main->track.n_samples)
          main = get_thread (self, end);
      for (guint i = first, n = 1; i < end; i++)
        get_thread (self, i)->id =
            (AssayThreadId){ main->id.node, 0, get_thread (self, i) == main ? 0 : (gint32) n++ };
    }
  g_array_sort (self->threads, compare_threads);
}

static void
add_number (AssaySampledRun *self, AssayThread *thread, const char *key, guint32 number)
{
  g_autofree char *text = g_strdup_printf ("%d", (gint32) number);

  assay_profile_builder_add_thread_metadata (self->builder, thread, key, text);
}

static gboolean
add_threads (AssaySampledRun *self, GError **error)
{
  g_array_sort (self->threads, compare_threads);
  if (self->rank >= 0)
    join_processes_of_ranks (self);
  for (guint i = 0; i < self->threads->len; i++)
    {
      Thread *own = get_thread (self, i);
      AssayThread *thread;

      if (own->track.n_samples == 0 && own->track.n_states == 0)
        continue;
      thread = assay_profile_builder_add_thread (self->builder, own->id, error);
      if (thread == NULL)
        return FALSE;
      if (own->name != NULL)
        assay_profile_builder_add_thread_metadata (self->builder, thread, "Name", own->name);
      if (own->host != NULL)
        assay_profile_builder_add_thread_metadata (self->builder, thread, "Hostname", own->host);
      add_number (self, thread, "pid", own->pid);
      add_number (self, thread, "tid", own->tid);
      g_array_append_val (self->timeline->tracks, own->track);
      own->track = (AssayTrack){ 0 };
    }
  return TRUE;
}

static gboolean
add_state_stacks (AssaySampledRun *self, GError **error)
{
  static const char *const names[ASSAY_N_STATES] = {
    [ASSAY_STATE_READY] = "[waiting for a processor]",
    [ASSAY_STATE_BLOCKED] = "[blocked]",
  };
  gboolean has_states = FALSE;

  for (guint i = 0; i < self->threads->len; i++)
    has_states |= get_thread (self, i)->track.n_states > 0;
  for (AssayThreadState state = 0; has_states && state < ASSAY_N_STATES; state++)
    if (names[state] != NULL)
      {
        guint32 frame = add_frame (
            &self->sink, &(AssayFrame){ names[state], names[state], .stated = ASSAY_PURPOSE_IDLE },
            error);

        if (frame == ASSAY_NO_INDEX
            || (self->timeline->state_stacks[state] =
                    add_call (self, 0, g_array_index (self->frames, Frame, frame).location, error))
                   == ASSAY_NO_INDEX)
          return FALSE;
      }
  return TRUE;
}

static gboolean
set_apart_mpi_kernel_time (AssaySampledRun *self, GError **error)
{
  static const AssayFrame row = { ASSAY_MPI_KERNEL_NAME, ASSAY_KERNEL_NAME,
                                  .stated = ASSAY_PURPOSE_MPI };
  g_autofree guint8 *marks = assay_mark_mpi_stacks (assay_profile_builder_peek (self->builder));
  guint32 frame, site;

  if (marks == NULL)
    return TRUE;
  if ((frame = add_frame (&self->sink, &row, error)) == ASSAY_NO_INDEX
      || (site = add_stack (&self->sink, 0, frame, error)) == ASSAY_NO_INDEX)
    return FALSE;
  for (guint i = 0; i < self->threads->len; i++)
    assay_track_move_mpi_kernel_time (
        &get_thread (self, i)->track, marks,
        self->timeline->sites != NULL ? g_array_index (self->stack_of_site, guint32, site) : site,
        site);
  return TRUE;
}

gboolean
assay_sampled_run_finish (AssaySampledRun *self, double duration, GError **error)
{
  const AssayLoadOptions *options = &self->load->options;
  AssayTrial *trial = self->load->trial;

  if (!assay_sampled_run_has_samples (self) && options->n_shares == 0)
    return assay_fail_without_data (trial, _ ("The file holds no samples"), error);
  if (!set_apart_mpi_kernel_time (self, error))
    return FALSE;
  assay_id_map_clear (&self->sites);
  self->timeline->has_ranks = self->rank >= 0;
  self->timeline->duration = fmax (duration, self->end);
  if (!add_metrics (self, error) || !add_state_stacks (self, error) || !add_threads (self, error)
      || !assay_timeline_index_samples (self->timeline, !options->omit_timeline, error)
      || !assay_timeline_fill_profile (self->timeline, self->builder, -INFINITY, INFINITY, error))
    return FALSE;
  assay_trial_add_metadata (trial, ASSAY_STACKS_KEY, ASSAY_STACKS_WHOLE);
  assay_trial_take_profile (trial, assay_profile_builder_finish (self->builder));
  self->timeline->profile = assay_trial_get_profile (trial);
  if (options->n_shares > 0)
    return TRUE;
  if (assay_trial_get_series (trial)->len == 0
      && !assay_count_samples_over_time (self->timeline, trial, error))
    return FALSE;
  duration = self->timeline->duration;
  assay_trial_take_events (trial, duration, g_steal_pointer (&self->timeline));
  return TRUE;
}
