#include "assay-tracker.h"

#include "assay-elf-files.h"
#include "assay-record-queue.h"
#include "assay-tasks.h"

#define NANOSECONDS_IN_MICROSECOND 1000.0
#define WORD sizeof (guint64)

struct _AssayTracker
{
  AssaySampleSink *sink;
  AssayRecordOrigin origin;
  AssayPerfEvents events;
  /* For each event, the sink's metric or ASSAY_NO_INDEX. */
  GArray *metrics;
  AssayRecordQueue queue;
  AssayModules *modules;
  AssayTasks *tasks;
  AssayStackMaker *stack_maker;
  /* The last value of each counter that samples carry. */
  AssayIdMap counter_ids, counters;
  GArray *last_counts;
  guint64 start;
  gboolean has_start, has_switches, shows_losses;
  guint n_sampled_events, processor;
  AssayTrackerCounts counts;
};

AssayTracker *
assay_tracker_new (AssaySampleSink *sink)
{
  AssayTracker *self = g_new0 (AssayTracker, 1);

  self->sink = sink;
  self->events.attrs = g_array_new (FALSE, FALSE, sizeof (struct perf_event_attr));
  self->metrics = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->last_counts = g_array_new (FALSE, TRUE, sizeof (guint64));
  self->modules = assay_modules_new (&self->origin);
  self->tasks = assay_tasks_new (sink, self->modules);
  self->stack_maker = assay_stack_maker_new (sink, self->modules, &self->origin);
  return self;
}

void
assay_tracker_free (AssayTracker *self)
{
  assay_record_queue_clear (&self->queue);
  assay_stack_maker_free (self->stack_maker);
  assay_tasks_free (self->tasks);
  assay_modules_free (self->modules);
  assay_id_map_clear (&self->counter_ids);
  assay_id_map_clear (&self->counters);
  assay_id_map_clear (&self->events.by_id);
  g_array_unref (self->last_counts);
  g_array_unref (self->metrics);
  g_array_unref (self->events.attrs);
  g_free (self);
}

void
assay_tracker_set_origin (AssayTracker *self, const AssayRecordOrigin *origin)
{
  const AssayArchitecture *architecture = assay_architecture_find (origin->architecture);

  self->origin = *origin;
  self->origin.architecture = architecture != NULL ? architecture->name : NULL;
}

void
assay_tracker_set_start (AssayTracker *self, guint64 time)
{
  self->start = time;
  self->has_start = TRUE;
}

guint
assay_tracker_add_event (AssayTracker *self, const struct perf_event_attr *attr)
{
  self->has_switches |= attr->context_switch;
  g_array_append_vals (self->events.attrs, attr, 1);
  return g_array_append_vals (self->metrics, &(guint32){ ASSAY_NO_INDEX }, 1)->len - 1;
}

gboolean
assay_tracker_add_id (AssayTracker *self, guint event, guint64 id, GError **error)
{
  return assay_id_map_add (&self->events.by_id, id, event, error);
}

static guint32 *
get_metric (const AssayTracker *self, guint event)
{
  return &g_array_index (self->metrics, guint32, event);
}

void
assay_tracker_set_metric (AssayTracker *self, guint event, guint metric)
{
  self->n_sampled_events += *get_metric (self, event) == ASSAY_NO_INDEX;
  *get_metric (self, event) = metric;
}

void
assay_tracker_expect_build_id (AssayTracker *self, const char *path, const guint8 *id, gsize size)
{
  g_autofree char *text = assay_spell_build_id (id, size);

  assay_modules_expect_build_id (self->modules, path, text);
}

void
assay_tracker_show_losses (AssayTracker *self)
{
  self->shows_losses = TRUE;
}

static double
get_time (AssayTracker *self, const AssayPerfRecord *record)
{
  if (!self->has_start && record->time > 0)
    assay_tracker_set_start (self, record->time);
  return (double) (MAX (record->time, self->start) - self->start) / NANOSECONDS_IN_MICROSECOND;
}

static gboolean
set_state (AssayTracker *self, AssayTask *task, const AssayPerfRecord *record,
           AssayThreadState state, GError **error)
{
  /* Id 0 is the idle thread of every processor at once, and -1 a thread that is gone. */
  if (!self->has_switches || task->state == state || task->has_ended || record->time == 0
      || (gint32) task->tid <= 0)
    return TRUE;
  task->state = state;
  return assay_tasks_announce (self->tasks, task, error)
         && self->sink->add_state (self->sink, task->number, get_time (self, record), state, error);
}

static gboolean
add_sample (AssayTracker *self, AssayTask *task, const AssayPerfRecord *record, guint event,
            double amount, guint32 stack, GError **error)
{
  if (assay_perf_event_is_clock (assay_perf_events_get (&self->events, event)))
    amount /= NANOSECONDS_IN_MICROSECOND;
  return assay_tasks_announce (self->tasks, task, error)
         && self->sink->add_sample (self->sink, task->number, get_time (self, record),
                                    *get_metric (self, event), amount, stack, error);
}

/* An id is of one processor's counter, of which each thread that inherits it has its own. */
static guint64
count_since_last (AssayTracker *self, guint64 id, guint32 tid, guint64 count)
{
  guint32 counter = assay_id_map_intern (
      &self->counters, assay_id_pair (assay_id_map_intern (&self->counter_ids, id), tid));
  guint64 *last, before;

  if (counter == self->last_counts->len)
    g_array_set_size (self->last_counts, counter + 1);
  last = &g_array_index (self->last_counts, guint64, counter);
  before = *last;
  *last = count;
  return count >= before ? count - before : count;
}

/* The sample of a group's leader stands for what each member has counted since the one before. */
static gboolean
add_counts (AssayTracker *self, AssayTask *task, const AssayPerfRecord *sample, guint32 stack,
            GError **error)
{
  const struct perf_event_attr *attr = assay_perf_events_get (&self->events, sample->event);

  for (guint i = 0; i < sample->counts.count; i++)
    {
      guint64 id, count = assay_perf_record_get_count (sample, attr->read_format, i, &id);
      guint32 event = assay_id_map_find (&self->events.by_id, id);

      if (event == ASSAY_NO_INDEX || *get_metric (self, event) == ASSAY_NO_INDEX)
        continue;
      count = count_since_last (self, id, attr->inherit ? sample->tid : 0, count);
      if (count > 0 && !add_sample (self, task, sample, event, (double) count, stack, error))
        return FALSE;
    }
  return TRUE;
}

/* @trace has the addresses: it is the sample, or what completes it. */
static gboolean
deliver (AssayTracker *self, AssayTask *task, const AssayPerfRecord *sample,
         const AssayPerfRecord *trace, GError **error)
{
  const struct perf_event_attr *attr = assay_perf_events_get (&self->events, sample->event);
  guint32 stack =
      assay_stack_maker_make (self->stack_maker, &task->leader->space, sample, trace, attr, error);

  if (stack == ASSAY_NO_INDEX)
    return FALSE;
  self->counts.n_samples++;
  self->counts.n_cut_short += assay_stack_maker_was_cut_short (self->stack_maker);
  return sample->counts.at != 0 && (attr->read_format & PERF_FORMAT_ID)
             ? add_counts (self, task, sample, stack, error)
             : add_sample (self, task, sample, sample->event, (double) sample->period, stack,
                           error);
}

/* @chain may be NULL, or be of other samples, if a record was lost. */
static gboolean
deliver_waiting (AssayTracker *self, AssayTask *task, const AssayPerfRecord *chain, GError **error)
{
  g_autoptr (GPtrArray) waiting = g_steal_pointer (&task->waiting);

  for (guint i = 0; waiting != NULL && i < waiting->len; i++)
    {
      const AssayPerfRecord *sample = waiting->pdata[i];

      if (!deliver (self, task, sample,
                    chain != NULL && chain->cookie == sample->cookie ? chain : sample, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
take_sample (AssayTracker *self, AssayTask *task, const AssayPerfRecord *sample, GError **error)
{
  if (*get_metric (self, sample->event) == ASSAY_NO_INDEX)
    return TRUE;
  if (!set_state (self, task, sample, ASSAY_STATE_RUNNING, error))
    return FALSE;
  if (sample->cookie == 0)
    return deliver_waiting (self, task, NULL, error) && deliver (self, task, sample, sample, error);
  if (task->waiting == NULL)
    task->waiting = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (task->waiting, g_memdup2 (sample, sizeof *sample + sample->size));
  return TRUE;
}

static gboolean
take_switch (AssayTracker *self, AssayTask *task, const AssayPerfRecord *record, GError **error)
{
  AssayThreadState state = ASSAY_STATE_RUNNING;

  if (record->misc & PERF_RECORD_MISC_SWITCH_OUT)
    state = record->misc & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT ? ASSAY_STATE_READY
                                                               : ASSAY_STATE_BLOCKED;
  return set_state (self, task, record, state, error);
}

static gboolean
take_loss (AssayTracker *self, AssayTask *task, const AssayPerfRecord *record, AssayCursor *body,
           GError **error)
{
  const struct perf_event_attr *attr = assay_perf_events_get (&self->events, record->event);
  G_GNUC_UNUSED guint64 id = assay_cursor_u64 (body);
  guint64 count = assay_cursor_u64 (body);
  guint32 stack;

  self->counts.n_lost_records += count;
  if (!self->shows_losses || count == 0 || self->has_switches || self->n_sampled_events != 1
      || *get_metric (self, record->event) == ASSAY_NO_INDEX || !assay_perf_event_is_clock (attr))
    return TRUE;
  self->counts.n_losses_shown += count;
  stack = assay_stack_maker_make_placeholder (self->stack_maker, ASSAY_LOST_NAME, error);
  return stack != ASSAY_NO_INDEX
         && add_sample (self, task, record, record->event,
                        (double) count * (double) assay_perf_event_get_period (attr), stack, error);
}

static gboolean
take_name (AssayTracker *self, const AssayPerfRecord *record, AssayCursor *body, GError **error)
{
  guint32 pid = assay_cursor_u32 (body);
  guint32 tid = assay_cursor_u32 (body);
  g_autofree char *name = assay_cursor_copy_text (body);
  gboolean is_exec = (record->misc & PERF_RECORD_MISC_COMM_EXEC) != 0;
  AssayTask *task;

  if (body->has_failed)
    return TRUE;
  task = assay_tasks_get (self->tasks, pid, tid, error);
  if (task == NULL || (is_exec && !deliver_waiting (self, task, NULL, error)))
    return FALSE;
  if (is_exec)
    assay_task_exec (task);
  assay_tasks_rename (self->tasks, task, name);
  return !is_exec || set_state (self, task, record, ASSAY_STATE_RUNNING, error);
}

static gboolean
take_fork_or_exit (AssayTracker *self, const AssayPerfRecord *record, AssayCursor *body,
                   GError **error)
{
  guint32 pid = assay_cursor_u32 (body);
  guint32 parent_pid = assay_cursor_u32 (body);
  guint32 tid = assay_cursor_u32 (body);
  guint32 parent_tid = assay_cursor_u32 (body);
  AssayTask *task, *parent;

  if (body->has_failed)
    return TRUE;
  task = assay_tasks_get (self->tasks, pid, tid, error);
  if (task == NULL || !deliver_waiting (self, task, NULL, error))
    return FALSE;
  if (record->type == PERF_RECORD_EXIT)
    {
      gboolean is_well = task->number == ASSAY_NO_INDEX
                         || set_state (self, task, record, ASSAY_STATE_ENDED, error);

      task->has_ended = TRUE;
      self->counts.last_exit = MAX (self->counts.last_exit, get_time (self, record));
      return is_well;
    }
  parent = assay_tasks_get (self->tasks, parent_pid, parent_tid, error);
  if (parent == NULL)
    return FALSE;
  assay_task_fork (task, parent, !(record->misc & PERF_RECORD_MISC_FORK_EXEC));
  return set_state (self, task, record, ASSAY_STATE_READY, error);
}

static gboolean
dispatch (AssayTracker *self, const AssayPerfRecord *record, AssayCursor *body, GError **error)
{
  AssayTask *task = assay_tasks_get (self->tasks, record->pid, record->tid, error);

  if (task == NULL)
    return FALSE;
  switch (record->type)
    {
    case PERF_RECORD_SAMPLE:
      return take_sample (self, task, record, error);
    case ASSAY_RECORD_DEFERRED_CHAIN:
      return deliver_waiting (self, task, record, error);
    case PERF_RECORD_SWITCH:
    case PERF_RECORD_SWITCH_CPU_WIDE:
      return take_switch (self, task, record, error);
    case PERF_RECORD_MMAP:
    case PERF_RECORD_MMAP2:
      return assay_tasks_map (self->tasks, record, body, error);
    case PERF_RECORD_COMM:
      return take_name (self, record, body, error);
    case PERF_RECORD_FORK:
    case PERF_RECORD_EXIT:
      return take_fork_or_exit (self, record, body, error);
    case PERF_RECORD_LOST:
      return take_loss (self, task, record, body, error);
    case PERF_RECORD_LOST_SAMPLES:
      self->counts.n_lost_samples += assay_cursor_u64 (body);
      return TRUE;
    case PERF_RECORD_THROTTLE:
      self->counts.n_throttles++;
      return TRUE;
    default:
      return TRUE;
    }
}

static gboolean
take_record (const AssayPerfRecord *record, gpointer data, GError **error)
{
  AssayTracker *self = data;
  AssayCursor body = assay_perf_record_get_body (record);
  gboolean is_well;

  self->processor = record->processor;
  is_well = dispatch (self, record, &body, error);
  self->counts.n_malformed += body.has_failed;
  return is_well;
}

gboolean
assay_tracker_push (AssayTracker *self, const void *bytes, GError **error)
{
  AssayPerfRecord record;

  if (assay_perf_record_decode (&record, &self->events, bytes))
    return assay_record_queue_push (&self->queue, &record, bytes, error);
  self->counts.n_malformed++;
  return TRUE;
}

gboolean
assay_tracker_end_round (AssayTracker *self, GError **error)
{
  assay_stack_maker_begin_round (self->stack_maker);
  return assay_record_queue_end_round (&self->queue, FALSE, take_record, self, error);
}

gboolean
assay_tracker_finish (AssayTracker *self, GError **error)
{
  const GPtrArray *tasks = assay_tasks_list (self->tasks);

  assay_stack_maker_begin_round (self->stack_maker);
  if (!assay_record_queue_end_round (&self->queue, TRUE, take_record, self, error))
    return FALSE;
  for (guint i = 0; i < tasks->len; i++)
    if (!deliver_waiting (self, tasks->pdata[i], NULL, error))
      return FALSE;
  return TRUE;
}

guint
assay_tracker_get_processor (const AssayTracker *self)
{
  return self->processor;
}

const AssayTrackerCounts *
assay_tracker_get_counts (const AssayTracker *self)
{
  return &self->counts;
}

char *
assay_tracker_explain_missing_names (const AssayTracker *self)
{
  return assay_modules_explain_missing (self->modules);
}
