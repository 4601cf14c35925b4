/* Takes a trace from its definitions to a trial, and decides which threads count. */

#include "assay-trace-reader.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-sorting.h"
#include "assay-trace-results.h"

#define DEFAULT_TICKS_PER_SECOND 1000000
/* Each takes memory for every stack of every thread. */
#define MAX_COUNTER_METRICS 64
/* How many collectives are kept to align the clocks: of all threads together, and at least of each.
 * Every load keeps them, so they are bounded. */
#define COLLECTIVES_FOR_CLOCKS (1 << 19)
#define MIN_COLLECTIVES_FOR_CLOCKS 64

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  const AssayTraceThread *left = a, *right = b;

  if (left->process != right->process)
    return left->process < right->process ? -1 : 1;
  if (left->order != right->order)
    return left->order < right->order ? -1 : 1;
  return ASSAY_COMPARE (left->id, right->id);
}

static gboolean
number_threads (AssayTrace *trace, GError **error)
{
  AssayThreadId position = { -1, 0, 0 };

  g_array_sort (trace->threads, compare_threads);
  for (guint i = 0; i < trace->threads->len; i++)
    {
      AssayTraceThread *thread = assay_trace_thread (trace, i);
      AssayTraceStream *stream = assay_trace_stream (trace, thread->stream);

      if (i == 0 || thread->process != thread[-1].process)
        position = (AssayThreadId){ trace->has_numbered_nodes ? (gint32) thread->process
                                                              : position.node + 1,
                                    0, 0 };
      thread->position = position;
      position.thread++;
      if (stream != NULL)
        stream->threads = g_slist_prepend (stream->threads, thread);
      if (!assay_id_map_add (&trace->thread_of_id, thread->id, i, error))
        return FALSE;
    }
  for (guint i = 0; i < trace->streams->len; i++)
    assay_trace_stream (trace, i)->threads =
        g_slist_reverse (assay_trace_stream (trace, i)->threads);
  return TRUE;
}

/* By the definitions alone, so that every share and every range has the same metrics. */
static void
choose_metrics (AssayTrace *trace)
{
  guint n_wanted = 0;

  for (guint i = 0; i < trace->counters->len; i++)
    {
      AssayTraceCounter *counter = &g_array_index (trace->counters, AssayTraceCounter, i);

      counter->metric = -1;
      if (counter->is_accumulated && counter->is_synchronous
          && assay_unit_adds_up (counter->stored_unit) && n_wanted++ < MAX_COUNTER_METRICS)
        counter->metric = (int) trace->settings.n_counter_metrics++;
    }
  if (n_wanted > MAX_COUNTER_METRICS)
    assay_trial_warn (trace->load->trial,
                      _ ("Only the first %d accumulated counters have values for each function"),
                      MAX_COUNTER_METRICS);
  trace->settings.counters = (const AssayTraceCounter *) trace->counters->data;
}

static void
warn_of_falling_metrics (AssayTrace *trace, const AssayReplay *replay, gboolean *is_told)
{
  for (gsize i = 0; i < replay->counters.length; i++)
    {
      const AssayCounterSamples *samples = assay_catalogue_at (&replay->counters, i);
      const AssayTraceCounter *counter = &trace->settings.counters[samples->counter];

      if (!samples->has_fallen || counter->metric < 0 || is_told[counter->metric])
        continue;
      is_told[counter->metric] = TRUE;
      assay_trial_warn (trace->load->trial,
                        _ ("%s is declared as accumulated, but it falls. Its values for "
                           "functions can be negative"),
                        counter->name);
    }
}

/* A thread without any call would lower every mean. */
static void
leave_out (AssayTrace *trace, AssayTraceThread *thread)
{
  thread->index = ASSAY_NO_INDEX;
  assay_trial_warn_of_damage (
      trace->load->trial, _ ("The thread “%s” is left out, since none of its calls could be read"),
      thread->name);
}

static void
review_stream (AssayTrace *trace, const AssayTraceStream *stream, gboolean *has_told_of_falling)
{
  AssayTrial *trial = trace->load->trial;
  gboolean is_cut = stream->faults != NULL && assay_trial_get_damage (stream->faults) != NULL;

  if (stream->faults != NULL)
    assay_trial_add_warnings_of (trial, stream->faults);
  for (const GSList *link = stream->threads; link != NULL; link = link->next)
    {
      const AssayTraceThread *thread = link->data;
      g_autofree char *repairs = assay_replay_describe_repairs (thread->replay);

      is_cut |= assay_replay_is_cut (thread->replay);
      if (repairs != NULL && assay_replay_is_cut (thread->replay))
        assay_trial_warn_of_damage (trial, "%s, %s: %s", stream->file_name, thread->name, repairs);
      else if (repairs != NULL)
        assay_trial_warn (trial, _ ("Assay has repaired the trace of “%s”: %s (in %s)"),
                          thread->name, repairs, stream->file_name);
      if (!thread->has_only_counters)
        warn_of_falling_metrics (trace, thread->replay, has_told_of_falling);
    }
  for (const GSList *link = stream->threads; is_cut && link != NULL; link = link->next)
    {
      AssayTraceThread *thread = link->data;

      if (thread->index != ASSAY_NO_INDEX && thread->replay->stacks->len == 1
          && thread->replay->n_stack_samples == 0)
        leave_out (trace, thread);
    }
}

/* Warns of all that is wrong, and numbers the threads that count. Returns how many do. It goes
 * stream by stream, so that joined shares have the warnings in the same order. */
static guint
review_threads (AssayTrace *trace)
{
  g_autofree gboolean *has_told_of_falling = g_new0 (gboolean, trace->settings.n_counter_metrics);
  gboolean lacks_definitions = assay_trial_get_damage (trace->load->trial) != NULL;
  AssayRange streams = assay_load_get_share (trace->load, trace->streams->len);
  guint n_threads = 0;

  for (guint i = 0; i < trace->threads->len; i++)
    {
      AssayTraceThread *thread = assay_trace_thread (trace, i);
      /* A thread without a stream goes with the first share. */
      gboolean is_in_share = thread->stream != ASSAY_NO_INDEX ? thread->replay != NULL
                                                              : trace->load->options.share == 0;

      thread->index = is_in_share && !thread->has_only_counters ? 0 : ASSAY_NO_INDEX;
      if (thread->index != ASSAY_NO_INDEX && thread->replay == NULL && lacks_definitions)
        leave_out (trace, thread);
    }
  for (gsize i = 0; i < streams.count; i++)
    review_stream (trace, assay_trace_stream (trace, streams.first + i), has_told_of_falling);
  for (guint i = 0; i < trace->threads->len; i++)
    if (assay_trace_thread (trace, i)->index != ASSAY_NO_INDEX)
      assay_trace_thread (trace, i)->index = n_threads++;
  return n_threads;
}

/* In microseconds; NaN for a trace without events. */
static double
measure_duration (const AssayTrace *trace)
{
  double duration = NAN;

  for (guint i = 0; i < trace->threads->len; i++)
    {
      const AssayReplay *replay = assay_trace_thread (trace, i)->replay;

      if (replay != NULL && replay->has_events)
        duration =
            fmax (duration, assay_trace_convert_time (
                                trace, replay, (double) (replay->last_tick - replay->first_tick)));
    }
  return duration;
}

static gboolean
keeps_timeline (const AssayTrace *trace)
{
  const AssayLoad *load = trace->load;
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *folder = NULL;

  if (!load->options.omit_timeline || !load->options.keep_small_timeline)
    return !load->options.omit_timeline;
  folder = g_path_get_dirname (load->origin != NULL ? load->origin : load->path);
  for (guint i = 0; i < trace->streams->len; i++)
    g_ptr_array_add (paths,
                     g_build_filename (folder, assay_trace_stream (trace, i)->file_name, NULL));
  if (assay_trace_files_are_small (paths))
    return TRUE;
  assay_trial_take_warning (load->trial,
                            g_strdup (_ ("The trace’s timeline is too large for the memory "
                                         "available, so no waits are looked for")));
  return FALSE;
}

/* A share does not have all ranks, and so leaves the clocks as they are. */
static gboolean
replay_in_step (AssayTrace *trace, AssayReadStreamFunc read_stream, gpointer data,
                AssayInstances *instances, double *clock_spread, GError **error)
{
  const AssayLoadOptions *options = &trace->load->options;

  if (options->n_shares == 0)
    trace->settings.n_collectives_for_clocks =
        MAX (COLLECTIVES_FOR_CLOCKS / MAX (trace->threads->len, 1), MIN_COLLECTIVES_FOR_CLOCKS);
  if (!assay_trace_replay_streams (trace, read_stream, data, error)
      || !assay_trace_match_collectives (trace, instances, error))
    return FALSE;
  *clock_spread = assay_trace_align_clocks (trace, instances);
  if (*clock_spread == 0)
    return TRUE;
  assay_trial_add_metadata (trace->load->trial, ASSAY_CLOCKS_KEY,
                            assay_trace_keep_printf (trace, "%.0f", *clock_spread));
  if (!options->has_range)
    return TRUE;

  /* The range was tallied by the clocks as they were. */
  instances->n_members = instances->n_skipped = 0;
  return assay_trace_replay_streams (trace, read_stream, data, error)
         && assay_trace_match_collectives (trace, instances, error);
}

gboolean
assay_trace_read (AssayTrace *trace, AssayReadStreamFunc read_stream, gpointer data, GError **error)
{
  const AssayLoadOptions *options = &trace->load->options;
  g_autoptr (AssayTimeline) timeline = NULL;
  g_auto (AssayInstances) instances = { 0 };
  double duration, clock_spread;
  guint n_threads;

  if (trace->ticks_per_second == 0)
    trace->ticks_per_second = DEFAULT_TICKS_PER_SECOND;
  trace->settings.keeps_timeline = options->n_shares == 0 && keeps_timeline (trace);
  trace->settings.keeps_readings = !options->omit_series && options->n_shares == 0;
  choose_metrics (trace);
  if (!number_threads (trace, error)
      || !replay_in_step (trace, read_stream, data, &instances, &clock_spread, error))
    return FALSE;
  n_threads = review_threads (trace);
  assay_trace_renumber_members (trace, &instances);

  duration = measure_duration (trace);
  if ((isnan (duration) || n_threads == 0) && options->n_shares == 0)
    return assay_fail_without_data (trace->load->trial, _ ("The trace holds no events"), error);
  if (!assay_trace_make_profile (trace, &timeline, error)
      || (timeline != NULL && !assay_trace_pair_messages (trace, timeline, error))
      || (trace->settings.keeps_readings && !assay_trace_make_series (trace, duration, error)))
    return FALSE;
  if (timeline != NULL)
    {
      timeline->instances = instances;
      timeline->clock_spread = clock_spread;
      instances.members = NULL;
    }
  assay_trial_take_events (trace->load->trial, fmax (duration, 0), g_steal_pointer (&timeline));
  return TRUE;
}
