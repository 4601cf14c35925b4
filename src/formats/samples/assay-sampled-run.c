#include "assay-sampled-run.h"

#include <glib/gi18n-lib.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-limits.h"
#include "assay-memory.h"
#include "assay-mpi-kernel-time.h"
#include "assay-number-text.h"
#include "assay-sample-series.h"
#include "assay-sampled-stacks.h"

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

struct _AssaySampledRun
{
  AssaySampleSink sink;
  AssayLoad *load;
  AssaySampledStacks stacks;
  GArray *threads;
  GPtrArray *metrics;
  guint8 is_sampled[ASSAY_MAX_SAMPLED_METRICS];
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
add_frame (AssaySampleSink *sink, const AssayFrame *frame, GError **error)
{
  return assay_sampled_stacks_add_frame (&((AssaySampledRun *) sink)->stacks, frame, error);
}

static guint32
add_stack (AssaySampleSink *sink, guint32 parent, guint32 frame, GError **error)
{
  return assay_sampled_stacks_add (&((AssaySampledRun *) sink)->stacks, parent, frame, error);
}

/* The times of a thread must not fall, but those in a file can. */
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
  const AssayProfile *profile = assay_profile_builder_peek (self->stacks.builder);
  guint32 calls = assay_sampled_stacks_get_calls (&self->stacks, stack), frame;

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

  if (thread->tid == 0 && (stack = mark_idle_task (self, thread, stack, error)) == ASSAY_NO_INDEX)
    return FALSE;
  self->is_sampled[metric] = TRUE;
  time = place_in_time (self, thread, time, track->sample_times, track->n_samples);
  return assay_sampled_stacks_add_sample (&self->stacks, track, &thread->sample_room, time, metric,
                                          weight, stack, error);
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
    assay_sampled_stacks_new (!load->options.omit_lines),
    .threads = g_array_new (FALSE, FALSE, sizeof (Thread)),
    .metrics = g_ptr_array_new_with_free_func (g_free),
    .processes = g_hash_table_new (NULL, NULL),
    .rank = -1,
  };
  g_array_set_clear_func (self->threads, clear_thread);
  return self;
}

void
assay_sampled_run_free (AssaySampledRun *self)
{
  assay_sampled_stacks_clear (&self->stacks);
  g_array_unref (self->threads);
  g_ptr_array_unref (self->metrics);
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
  GStringChunk *pool = assay_profile_builder_peek (self->stacks.builder)->pool;

  self->rank = (int) MIN (rank, G_MAXINT32);
  self->host = host != NULL ? g_string_chunk_insert_const (pool, host) : NULL;
  self->delay = delay;
  self->n_processes = 0;
  g_hash_table_remove_all (self->processes);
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
          int place = assay_profile_builder_add_metric (self->stacks.builder,
                                                        self->metrics->pdata[i], error);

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

  assay_profile_builder_add_thread_metadata (self->stacks.builder, thread, key, text);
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
      thread = assay_profile_builder_add_thread (self->stacks.builder, own->id, error);
      if (thread == NULL)
        return FALSE;
      if (own->name != NULL)
        assay_profile_builder_add_thread_metadata (self->stacks.builder, thread, "Name", own->name);
      if (own->host != NULL)
        assay_profile_builder_add_thread_metadata (self->stacks.builder, thread, "Hostname",
                                                   own->host);
      add_number (self, thread, "pid", own->pid);
      add_number (self, thread, "tid", own->tid);
      g_array_append_val (self->stacks.timeline->tracks, own->track);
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
        guint32 stack = frame != ASSAY_NO_INDEX ? add_stack (&self->sink, 0, frame, error) : frame;

        if (stack == ASSAY_NO_INDEX)
          return FALSE;
        self->stacks.timeline->state_stacks[state] =
            assay_sampled_stacks_get_calls (&self->stacks, stack);
      }
  return TRUE;
}

static gboolean
set_apart_mpi_kernel_time (AssaySampledRun *self, GError **error)
{
  static const AssayFrame row = { ASSAY_MPI_KERNEL_NAME, ASSAY_KERNEL_NAME,
                                  .stated = ASSAY_PURPOSE_MPI };
  g_autofree guint8 *marks =
      assay_mark_mpi_stacks (assay_profile_builder_peek (self->stacks.builder));
  guint32 frame, site;

  if (marks == NULL)
    return TRUE;
  if ((frame = add_frame (&self->sink, &row, error)) == ASSAY_NO_INDEX
      || (site = add_stack (&self->sink, 0, frame, error)) == ASSAY_NO_INDEX)
    return FALSE;
  for (guint i = 0; i < self->threads->len; i++)
    assay_track_move_mpi_kernel_time (&get_thread (self, i)->track, marks,
                                      assay_sampled_stacks_get_calls (&self->stacks, site), site);
  return TRUE;
}

gboolean
assay_sampled_run_finish (AssaySampledRun *self, double duration, GError **error)
{
  const AssayLoadOptions *options = &self->load->options;
  AssayTrial *trial = self->load->trial;

  if (memchr (self->is_sampled, TRUE, sizeof self->is_sampled) == NULL && options->n_shares == 0)
    return assay_fail_without_data (trial, _ ("The file holds no samples"), error);
  if (!set_apart_mpi_kernel_time (self, error))
    return FALSE;
  self->stacks.timeline->has_ranks = self->rank >= 0;
  self->stacks.timeline->duration = fmax (duration, self->end);
  if (!add_metrics (self, error) || !add_state_stacks (self, error) || !add_threads (self, error)
      || !assay_sampled_stacks_finish (&self->stacks, trial, !options->omit_timeline, error))
    return FALSE;
  if (options->n_shares > 0)
    {
      char text[G_ASCII_DTOSTR_BUF_SIZE];

      assay_trial_add_metadata (trial, ASSAY_LENGTH_KEY,
                                assay_number_to_ascii (text, self->stacks.timeline->duration));
      return TRUE;
    }
  /* Samples of the wall clock do not tell how busy the processors were. */
  if (assay_trial_get_series (trial)->len == 0
      && assay_metadata_lookup (assay_trial_get_metadata (trial), ASSAY_CLOCK_KEY) == NULL
      && !assay_count_samples_over_time (self->stacks.timeline, self->idle_stack, trial, error))
    return FALSE;
  duration = self->stacks.timeline->duration;
  assay_trial_take_events (trial, duration, g_steal_pointer (&self->stacks.timeline));
  return TRUE;
}
