/* The metrics of meta.db, and the threads and values of profile.db. cct.db only repeats those. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-format.h"
#include "assay-hpc-trace.h"
#include "assay-limits.h"
#include "assay-text.h"

#define GENERAL_SECTION 0
#define NAMES_SECTION 1
#define METRICS_SECTION 2
#define SCOPE_OF_EXECUTION 2
#define GPU_TIME "GPUOP "
#define VALUE_SIZE 10
#define INDEX_SIZE 12
#define ID_SIZE 16
#define N_METRIC_IDS (1 << 16)
/* What is left of a sum of doubles when its parts are taken away, at most. */
#define ROUNDING 1e-11

typedef struct
{
  char *name;
  double factor;
  AssayUnit unit;
  gboolean is_used;
  /* In the profile. */
  int index;
} Metric;

typedef struct
{
  guint32 profile;
  AssayThreadId id;
  gboolean is_stream;
  /* Whether it stands for all the GPU work of a process, whose streams are several or unknown; and
   * whether none of those has a trace. */
  gboolean is_all_streams, lacks_trace;
  guint32 device, stream;
  GArray *values;
} Thread;

typedef struct
{
  AssayLoad *load;
  AssayHpcFile meta, profiles;
  AssayHpcContexts contexts;
  AssayHpcTrace trace;
  GArray *metrics, *threads;
  /* By the id under which its inclusive values are stored: a metric's index + 1. */
  guint32 *metric_of_id;
  /* By a tuple's kind. */
  GPtrArray *kinds;
  gboolean has_ranks;
  /* The metric of what the streams' traces tell. */
  int of_streams;
  guint64 n_bytes_read;
} Reader;

static void
reader_clear (Reader *self)
{
  for (guint i = 0; i < self->metrics->len; i++)
    g_free (g_array_index (self->metrics, Metric, i).name);
  for (guint i = 0; i < self->threads->len; i++)
    g_array_unref (g_array_index (self->threads, Thread, i).values);
  g_array_unref (self->metrics);
  g_array_unref (self->threads);
  g_ptr_array_unref (self->kinds);
  g_free (self->metric_of_id);
  assay_stack_profile_free (self->contexts.profile);
  assay_hpc_contexts_clear (&self->contexts);
  assay_hpc_trace_clear (&self->trace);
  assay_hpc_file_clear (&self->meta);
  assay_hpc_file_clear (&self->profiles);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static Metric *
get_metric (const Reader *self, guint index)
{
  return &g_array_index (self->metrics, Metric, index);
}

static Thread *
get_thread (const Reader *self, guint index)
{
  return &g_array_index (self->threads, Thread, index);
}

/* The unit is in the name, as in "CPUTIME (sec)". */
static void
read_metric (Reader *self, guint64 record, guint scope_size)
{
  AssayHpcFile *meta = &self->meta;
  AssayHpcArray scopes = { assay_hpc_read (meta, record + 8, 8),
                           assay_hpc_read (meta, record + 0x18, 2), scope_size };
  Metric metric = { assay_hpc_read_text (meta, record) };
  const char *open = metric.name != NULL ? strrchr (metric.name, '(') : NULL;
  g_autofree char *unit = open != NULL ? g_strndup (open + 1, strcspn (open + 1, ")")) : NULL;

  if (metric.name == NULL)
    return;
  metric.factor = assay_unit_read (unit != NULL ? unit : "", &metric.unit);
  g_array_append_val (self->metrics, metric);
  for (guint32 i = 0; i < scopes.count && !meta->has_overrun; i++)
    {
      guint64 scope = assay_hpc_array_at (scopes, i);

      if (assay_hpc_read (meta, assay_hpc_read (meta, scope, 8) + 8, 1) == SCOPE_OF_EXECUTION)
        {
          self->metric_of_id[assay_hpc_read (meta, scope + 8, 2)] = self->metrics->len;
          break;
        }
    }
}

static gboolean
read_meta (Reader *self, GError **error)
{
  AssayHpcFile *meta = &self->meta;
  guint64 names = assay_hpc_find_section (meta, NAMES_SECTION);
  guint64 section = assay_hpc_find_section (meta, METRICS_SECTION);
  AssayHpcArray metrics = assay_hpc_read_array (meta, section, 4, 0x20);
  g_autofree char *title =
      assay_hpc_read_text (meta, assay_hpc_find_section (meta, GENERAL_SECTION));

  if (!assay_check_count (metrics.count, ASSAY_MAX_METRICS, _ ("metrics"), error))
    return FALSE;
  if (title != NULL)
    assay_trial_add_metadata (self->load->trial, "Title", title);
  for (guint64 i = 0; i < assay_hpc_read (meta, names + 8, 1); i++)
    g_ptr_array_add (self->kinds,
                     assay_hpc_read_text (meta, assay_hpc_read (meta, names, 8) + 8 * i));
  for (guint32 i = 0; i < metrics.count; i++)
    read_metric (self, assay_hpc_array_at (metrics, i), assay_hpc_read (meta, section + 0xD, 1));
  return assay_hpc_contexts_read (&self->contexts, error);
}

/* Where there are no ranks, each node has a process. */
static void
read_tuple (Reader *self, guint64 tuple, Thread *thread)
{
  AssayHpcFile *file = &self->profiles;
  gboolean has_rank = FALSE;

  for (guint64 i = 0; i < MIN (assay_hpc_read (file, tuple, 2), G_MAXUINT8); i++)
    {
      guint64 at = tuple + 8 + i * ID_SIZE, kind = assay_hpc_read (file, at, 1);
      gint32 number = (gint32) (assay_hpc_read (file, at + 4, 4) & (G_MAXINT32 >> 1));
      const char *name = kind < self->kinds->len ? self->kinds->pdata[kind] : NULL;

      if (g_strcmp0 (name, "RANK") == 0)
        {
          thread->id.node = number;
          has_rank = TRUE;
        }
      else if (g_strcmp0 (name, "NODE") == 0)
        thread->id.context = number;
      else if (g_strcmp0 (name, "THREAD") == 0)
        thread->id.thread = number;
      else if (g_strcmp0 (name, "GPUSTREAM") == 0)
        thread->stream = number;
      else if (g_strcmp0 (name, "GPUCONTEXT") == 0 || g_strcmp0 (name, "GPUDEVICE") == 0)
        thread->device = number;
      thread->is_stream |= name != NULL && g_str_has_prefix (name, "GPU");
    }
  if (has_rank)
    thread->id.context = 0;
  self->has_ranks |= has_rank;
}

static double
read_double (AssayHpcFile *file, guint64 offset)
{
  guint64 bits = assay_hpc_read (file, offset, 8);
  double value;

  memcpy (&value, &bits, sizeof value);
  return value;
}

/* What a context has itself is what its children leave of its inclusive value. The values as they
 * were measured will not do, since those lie in contexts that meta.db does not list. */
static void
subtract_children (Reader *self, GArray *values)
{
  AssayHpcValue *all = (AssayHpcValue *) values->data;
  g_autofree double *of_children = g_new0 (double, values->len);
  g_auto (AssayIdMap) indexes = { 0 };
  guint n_kept = 0;

  for (guint i = 0; i < values->len; i++)
    assay_id_map_intern (&indexes, assay_id_pair (all[i].context, all[i].metric));
  for (guint i = 0; i < values->len; i++)
    {
      guint32 parent = assay_id_map_find (
          &indexes, assay_id_pair (assay_hpc_context (&self->contexts, all[i].context)->parent,
                                   all[i].metric));

      if (parent != ASSAY_NO_INDEX)
        of_children[parent] += all[i].value;
    }
  for (guint i = 0; i < values->len; i++)
    {
      AssayHpcValue own = { all[i].context, all[i].metric, all[i].value - of_children[i] };

      if (fabs (own.value) <= ROUNDING * fabs (all[i].value))
        continue;
      own.value *= get_metric (self, own.metric)->factor;
      get_metric (self, own.metric)->is_used = TRUE;
      all[n_kept++] = own;
    }
  g_array_set_size (values, n_kept);
}

/* NULL where they are not all there. */
static GArray *
read_values (Reader *self, guint64 record)
{
  AssayHpcFile *file = &self->profiles;
  guint64 n_values = assay_hpc_read (file, record, 8), start = assay_hpc_read (file, record + 8, 8);
  AssayHpcArray indexes = { assay_hpc_read (file, record + 0x18, 8),
                            assay_hpc_read (file, record + 0x10, 4), INDEX_SIZE };
  GArray *values;
  guint64 at = 0;

  /* Profiles that shared their values could make a small file take any time. */
  if (!assay_hpc_file_holds (file, start, n_values, VALUE_SIZE)
      || !assay_hpc_file_holds (file, indexes.start, indexes.count, INDEX_SIZE)
      || (self->n_bytes_read += n_values * VALUE_SIZE + (guint64) indexes.count * INDEX_SIZE)
             > file->size)
    return NULL;
  values = g_array_new (FALSE, FALSE, sizeof (AssayHpcValue));
  for (guint32 i = 0; i < indexes.count; i++)
    {
      guint64 index = assay_hpc_array_at (indexes, i);
      guint64 end =
          i + 1 < indexes.count ? assay_hpc_read (file, index + INDEX_SIZE + 4, 8) : n_values;
      guint32 context =
          assay_id_map_find (&self->contexts.contexts.ids, assay_hpc_read (file, index, 4));

      for (; at < MIN (end, n_values); at++)
        {
          guint32 metric = self->metric_of_id[assay_hpc_read (file, start + at * VALUE_SIZE, 2)];
          AssayHpcValue value = { context, metric - 1,
                                  read_double (file, start + at * VALUE_SIZE + 2) };

          if (metric != 0 && context != ASSAY_NO_INDEX)
            g_array_append_val (values, value);
        }
    }
  subtract_children (self, values);
  return values;
}

/* The first profile, and any with the flag, are statistics over the others. */
static gboolean
read_threads (Reader *self, GError **error)
{
  AssayHpcFile *file = &self->profiles;
  AssayHpcArray records = assay_hpc_read_array (file, assay_hpc_find_section (file, 0), 4, 0x28);
  guint n_lost = 0;

  if (file->has_overrun)
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       file->is_cut ? _ ("%s is cut off") : _ ("%s is damaged"), "profile.db");
  if (!assay_check_count (records.count, ASSAY_MAX_THREADS, _ ("threads"), error))
    return FALSE;
  for (guint32 i = 1; i < records.count; i++)
    {
      guint64 record = assay_hpc_array_at (records, i);
      Thread thread = { i };

      if (g_cancellable_set_error_if_cancelled (self->load->cancellable, error)
          || (i % 64 == 0 && !assay_check_room (ASSAY_ROOM_FOR_A_BLOCK, error)))
        return FALSE;
      if (records.stride > 0x28 && assay_hpc_read (file, record + 0x28, 1) & 1)
        continue;
      file->has_overrun = FALSE;
      read_tuple (self, assay_hpc_read (file, record + 0x20, 8), &thread);
      if (!file->has_overrun && (thread.values = read_values (self, record)) != NULL)
        g_array_append_val (self->threads, thread);
      else
        n_lost++;
    }
  if (n_lost > 0)
    assay_trial_warn_of_damage (
        self->load->trial,
        assay_ngettext ("profile.db is cut off or damaged, so %'u thread is left out",
                        "profile.db is cut off or damaged, so %'u threads are left out", n_lost),
        n_lost);
  return TRUE;
}

static AssayHpcTraceLine
find_operations (const Reader *self, const Thread *thread)
{
  return thread->is_stream ? assay_hpc_trace_find_line (&self->trace, thread->profile)
                           : (AssayHpcTraceLine){ 0 };
}

static Metric *
find_used_metric (const Reader *self, const char *start)
{
  for (guint i = 0; i < self->metrics->len; i++)
    if (get_metric (self, i)->is_used && g_str_has_prefix (get_metric (self, i)->name, start)
        && get_metric (self, i)->unit == ASSAY_UNIT_MICROSECONDS)
      return get_metric (self, i);
  return NULL;
}

static gboolean
add_metric (Reader *self, Metric *metric, const char *name, GError **error)
{
  metric->index =
      assay_stack_profile_add_metric (self->contexts.profile, name, metric->unit, error);
  return metric->index >= 0;
}

/* The first is the default: the CPU's time, or else the GPU's. The streams' traces go to the clock.
 * Without one they have a metric of their own, or the CPU would seem to have been idle. */
static gboolean
add_metrics (Reader *self, Metric **clock, GError **error)
{
  Metric *of_gpu = find_used_metric (self, GPU_TIME), *first;
  gboolean has_streams = FALSE;

  if ((*clock = find_used_metric (self, "REALTIME ")) == NULL)
    *clock = find_used_metric (self, "CPUTIME ");
  else
    assay_trial_add_metadata (self->load->trial, ASSAY_CLOCK_KEY, ASSAY_CLOCK_WALL);
  for (guint i = 0; i < self->threads->len; i++)
    has_streams |= find_operations (self, get_thread (self, i)).count > 0;
  first = *clock != NULL ? *clock : of_gpu;
  if (first != NULL
      && !add_metric (self, first, first == of_gpu ? first->name : ASSAY_COUNTER_TIME, error))
    return FALSE;
  for (guint i = 0; i < self->metrics->len; i++)
    if (get_metric (self, i)->is_used && get_metric (self, i) != first
        && !add_metric (self, get_metric (self, i), get_metric (self, i)->name, error))
      return FALSE;
  if (*clock == NULL && has_streams)
    self->of_streams = assay_stack_profile_add_metric (self->contexts.profile, "GPU stream time",
                                                       ASSAY_UNIT_MICROSECONDS, error);
  return self->of_streams >= 0;
}

/* A timeline's samples are all that a trial then has, so they have to give every value. */
static gboolean
has_timeline (Reader *self, const Metric *clock)
{
  for (guint i = 0; i < self->metrics->len; i++)
    if (get_metric (self, i)->is_used != (get_metric (self, i) == clock))
      return FALSE;
  for (guint i = 0; i < self->threads->len; i++)
    if (!assay_hpc_trace_matches (
            &self->trace, assay_hpc_trace_find_line (&self->trace, get_thread (self, i)->profile),
            &self->contexts, get_thread (self, i)->values))
      return FALSE;
  return clock != NULL;
}

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  const Thread *left = a, *right = b;
  const gint64 keys[] = {
    (gint64) left->id.node - right->id.node,     (gint64) left->id.context - right->id.context,
    left->is_stream - right->is_stream,          left->is_all_streams - right->is_all_streams,
    (gint64) left->id.thread - right->id.thread, (gint64) left->device - right->device,
    (gint64) left->stream - right->stream
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i] != 0)
      return keys[i] > 0 ? 1 : -1;
  return 0;
}

static void
move_gpu_values (const Reader *self, GArray *from, GArray *to)
{
  guint n_kept = 0;

  for (guint i = 0; i < from->len; i++)
    {
      AssayHpcValue value = g_array_index (from, AssayHpcValue, i);

      if (assay_hpc_context (&self->contexts, value.context)->is_on_gpu)
        g_array_append_val (to, value);
      else
        g_array_index (from, AssayHpcValue, n_kept++) = value;
    }
  g_array_set_size (from, n_kept);
}

static gboolean
share_process (const Thread *a, const Thread *b)
{
  return a->id.node == b->id.node && a->id.context == b->id.context;
}

/* HPCToolkit books a GPU's work on the thread that launched it, where it would pass for the CPU's.
 * Takes the threads of one process, in order. */
static void
give_work_to_streams (Reader *self, guint first, guint end)
{
  Thread all = { .id = { get_thread (self, first)->id.node, get_thread (self, first)->id.context },
                 .is_stream = TRUE,
                 .is_all_streams = TRUE,
                 .lacks_trace = TRUE };
  Thread *last = get_thread (self, end - 1);
  guint n_streams = 0;

  for (guint i = first; i < end; i++)
    if (get_thread (self, i)->is_stream)
      {
        if (get_thread (self, i)->values->len > 0)
          return;
        n_streams++;
        all.device = get_thread (self, i)->device;
        all.lacks_trace &= find_operations (self, get_thread (self, i)).count == 0;
      }
  all.values = n_streams == 1 ? last->values : g_array_new (FALSE, FALSE, sizeof (AssayHpcValue));
  for (guint i = first; i < end - n_streams; i++)
    move_gpu_values (self, get_thread (self, i)->values, all.values);
  if (n_streams == 1)
    last->lacks_trace = all.lacks_trace;
  else if (all.values->len > 0)
    g_array_append_val (self->threads, all);
  else
    g_array_unref (all.values);
}

static void
arrange_threads (Reader *self)
{
  g_array_sort (self->threads, compare_threads);
  for (guint first = 0, end = 0, count = self->threads->len; first < count; first = end)
    {
      while (end < count && share_process (get_thread (self, first), get_thread (self, end)))
        end++;
      give_work_to_streams (self, first, end);
    }
  g_array_sort (self->threads, compare_threads);
}

/* A stream is numbered after the threads of its process. */
static guint32
add_thread (Reader *self, guint index, GError **error)
{
  Thread *thread = get_thread (self, index);
  g_autofree char *name = thread->is_all_streams ? g_strdup_printf ("GPU[%u:all]", thread->device)
                          : thread->is_stream
                              ? g_strdup_printf ("GPU[%u:%u]", thread->device, thread->stream)
                              : NULL;
  guint32 added;

  if (thread->is_stream)
    thread->id.thread =
        index > 0 && share_process (thread - 1, thread) ? thread[-1].id.thread + 1 : 1;
  added = assay_stack_profile_add_thread (self->contexts.profile, thread->id, name, error);
  if (added != ASSAY_NO_INDEX && thread->is_stream)
    assay_stack_profile_describe_thread (self->contexts.profile, added, ASSAY_THREAD_TYPE_KEY,
                                         "GPU");
  return added;
}

/* The smallest value of the clock is that of one sample. */
static gboolean
add_values (Reader *self, const Thread *own, guint32 thread, const Metric *clock, double *grain,
            GError **error)
{
  for (guint i = 0; i < own->values->len; i++)
    {
      const AssayHpcValue *value = &g_array_index (own->values, AssayHpcValue, i);
      guint32 stack = assay_hpc_contexts_add_stack (&self->contexts, value->context, error);

      if (stack == ASSAY_NO_INDEX
          || !assay_stack_profile_add_value (self->contexts.profile, thread, stack,
                                             get_metric (self, value->metric)->index, value->value,
                                             error))
        return FALSE;
      if (own->lacks_trace && clock != NULL
          && g_str_has_prefix (get_metric (self, value->metric)->name, GPU_TIME)
          && ((stack = assay_hpc_contexts_add_function (&self->contexts, value->context, error))
                  == ASSAY_NO_INDEX
              || !assay_stack_profile_add_value (self->contexts.profile, thread, stack, 0,
                                                 value->value, error)))
        return FALSE;
      if (get_metric (self, value->metric) == clock && value->value > 0)
        *grain = fmin (*grain, value->value);
    }
  return assay_hpc_trace_add_operations (&self->trace, find_operations (self, own), &self->contexts,
                                         thread, self->of_streams, error);
}

static gboolean
make_trial (Reader *self, GError **error)
{
  AssayStackProfile *profile = self->contexts.profile;
  double grain = NAN;
  gboolean is_timed, has_streams = FALSE;
  Metric *clock;

  if (!add_metrics (self, &clock, error))
    return FALSE;
  arrange_threads (self);
  is_timed = has_timeline (self, clock);
  for (guint i = 0; i < self->threads->len; i++)
    {
      const Thread *own = get_thread (self, i);
      guint32 thread = add_thread (self, i, error);

      has_streams |= own->is_stream;
      if (thread == ASSAY_NO_INDEX
          || g_cancellable_set_error_if_cancelled (self->load->cancellable, error)
          || !(is_timed ? assay_hpc_trace_add_samples (
                   &self->trace, assay_hpc_trace_find_line (&self->trace, own->profile),
                   &self->contexts, own->values, thread, error)
                        : add_values (self, own, thread, clock, &grain, error)))
        return FALSE;
    }
  /* The time of a GPU cannot be added to that of the CPU. */
  if (self->has_ranks || has_streams)
    assay_stack_profile_state_ranks (profile);
  if (is_timed)
    assay_stack_profile_state_duration (profile, self->trace.duration);
  else if (!isnan (grain))
    assay_stack_profile_state_grain (profile, 0, grain);
  return assay_stack_profile_finish (profile, error);
}

static gboolean
refuse_measurements (GError **error)
{
  return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                     _ ("These are HPCToolkit’s raw measurements. Make a database of them with "
                        "hpcstruct and hpcprof, and open that"));
}

static gboolean
refuse_old_database (GError **error)
{
  return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                     _ ("This is an older HPCToolkit database, with experiment.xml. Assay reads "
                        "those with meta.db, which a newer hpcprof makes of the measurements"));
}

static gboolean
read_folder (AssayLoad *load, const char *path, GError **error)
{
  g_autofree char *folder = g_canonicalize_filename (path, NULL);
  g_auto (Reader) self = {
    load,
    .contexts = { &self.meta, folder, assay_stack_profile_new (load) },
    .metrics = g_array_new (FALSE, FALSE, sizeof (Metric)),
    .threads = g_array_new (FALSE, FALSE, sizeof (Thread)),
    .metric_of_id = g_new0 (guint32, N_METRIC_IDS),
    .kinds = g_ptr_array_new_with_free_func (g_free),
  };

  load->origin = g_strdup (folder);
  if (!assay_folder_holds (folder, "meta.db") && assay_folder_holds (folder, "experiment.xml"))
    return refuse_old_database (error);
  if (!assay_folder_holds (folder, "meta.db") && assay_folder_holds (folder, "*.hpcrun"))
    return refuse_measurements (error);
  if (!assay_hpc_file_open (&self.meta, folder, "meta.db", "meta", "_meta.db", error)
      || !assay_hpc_file_open (&self.profiles, folder, "profile.db", "prof", "_prof.db", error)
      || !read_meta (&self, error) || !read_threads (&self, error))
    return FALSE;
  assay_hpc_trace_open (&self.trace, folder, load->trial);
  return make_trial (&self, error);
}

static gboolean
recognises_folder (const char *folder)
{
  return assay_folder_holds (folder, "meta.db") || assay_folder_holds (folder, "experiment.xml")
         || assay_folder_holds (folder, "*.hpcrun");
}

static gboolean
starts_with (const char *head, gsize length, const char *start)
{
  return length >= strlen (start) && memcmp (head, start, strlen (start)) == 0;
}

static gboolean
is_database (const char *head, gsize length)
{
  return starts_with (head, length, ASSAY_HPC_MAGIC "meta")
         || starts_with (head, length, ASSAY_HPC_MAGIC "prof")
         || starts_with (head, length, ASSAY_HPC_MAGIC "ctxt")
         || starts_with (head, length, ASSAY_HPC_MAGIC "trce");
}

static gboolean
recognises_file (const char *head, gsize length)
{
  return is_database (head, length) || starts_with (head, length, "HPCRUN-")
         || starts_with (head, length, "HPCPROF-")
         || (starts_with (head, length, "<")
             && g_strstr_len (head, (gssize) length, "HPCToolkitExperiment") != NULL);
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  const char *head = (const char *) input->at;
  g_autofree char *folder = g_path_get_dirname (load->path);

  if (is_database (head, assay_input_available (input)))
    return read_folder (load, folder, error);
  return starts_with (head, assay_input_available (input), "HPCRUN-") ? refuse_measurements (error)
                                                                      : refuse_old_database (error);
}

const AssayFormat assay_hpctoolkit_format = {
  .id = "hpctoolkit",
  .title = N_ ("HPCToolkit database"),
  .recognises_file = recognises_file,
  .read_file = read_file,
  .names_in_folder = "meta.db",
  .recognises_folder = recognises_folder,
  .read_folder = read_folder,
};
