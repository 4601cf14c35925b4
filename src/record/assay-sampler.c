/* One thread empties the rings, and another names what was in them. Reading a large program's debug
 * information can take seconds, in which the rings would overflow. */

#include "assay-sampler.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "assay-counter.h"
#include "assay-ledger.h"
#include "assay-rings.h"
#include "assay-text.h"

/* With more bytes than this waiting for their names, the rings are left to overflow. */
#define MAX_BACKLOG (256 << 20)
#define BACKLOG_PAUSE (10 * G_TIME_SPAN_MILLISECOND)
/* The kernel holds sampling back until its next tick, which usually is at most this far. */
#define THROTTLE_TIME (4 * G_TIME_SPAN_MILLISECOND)
/* Of a processor's line in /proc/stat, after its name. */
#define STEAL_COLUMN 8
#define LEAST_COVERAGE 0.98
/* Reading the task clock interrupts the command. A slow reading has no certain time. */
#define READING_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)
#define SLOWEST_READING 250

typedef struct
{
  GByteArray *records;
  guint64 n_lost;
  /* In microseconds. The time is 0 if the task clock was not read. */
  double time, task_clock;
} Round;

struct _AssaySampler
{
  AssayRings *rings;
  AssayRecordingWriter *writer;
  GStrv metrics;
  /* In microseconds. */
  guint period;
  gint64 start;

  GThread *drainer;
  AssayKernelCounters *task_clock;
  double next_reading;
  GCancellable *stop;
  GThreadPool *namer;
  /* Fresh memory for each round would cost more than the copying. */
  GAsyncQueue *spare_buffers;
  /* Atomic. */
  int backlog;

  /* The namer's. */
  AssayTracker *tracker;
  AssayLedger *ledger;
  GError *failure;
  guint64 n_lost;
  /* /proc/stat at the start, and when it was last read. */
  char *first_statistics, *statistics;
};

static guint
get_processor (gpointer data)
{
  return assay_tracker_get_processor (((AssaySampler *) data)->tracker);
}

static guint64
count_losses (gpointer data)
{
  const AssaySampler *self = data;
  const AssayTrackerCounts *counts = assay_tracker_get_counts (self->tracker);

  return MAX (counts->n_lost_records, self->n_lost)
         + counts->n_throttles * (THROTTLE_TIME / self->period + 1);
}

static char *
read_statistics (void)
{
  char *text = NULL;

  return g_file_get_contents ("/proc/stat", &text, NULL, NULL) ? text : g_strdup ("");
}

static double
count_stolen_ticks (const char *statistics, guint processor)
{
  g_autofree char *name = g_strdup_printf ("\ncpu%u ", processor);
  char *at = strstr (statistics, name);
  double ticks = 0;

  for (guint i = 0; at != NULL && i < STEAL_COLUMN; i++)
    ticks = (double) g_ascii_strtoull (at + (i == 0 ? strlen (name) : 0), &at, 10);
  return ticks;
}

/* The kernel rounds it down. A machine from which nothing was ever stolen has no host. */
static double
get_stolen_time (gpointer data, guint processor)
{
  AssaySampler *self = data;
  double ticks;

  if (self->statistics == NULL)
    self->statistics = read_statistics ();
  ticks = count_stolen_ticks (self->statistics, processor);
  return (ticks - count_stolen_ticks (self->first_statistics, processor) + (ticks > 0))
         * G_USEC_PER_SEC / (double) sysconf (_SC_CLK_TCK);
}

static void
name_round (gpointer item, gpointer data)
{
  g_autofree Round *round = item;
  GByteArray *records = round->records;
  AssaySampler *self = data;
  struct perf_event_header header;

  self->n_lost = round->n_lost;
  if (round->time > 0)
    assay_ledger_add_reading (self->ledger, round->time, round->task_clock);
  for (gsize at = 0; at < records->len && self->failure == NULL; at += header.size)
    {
      memcpy (&header, records->data + at, sizeof header);
      assay_tracker_push (self->tracker, records->data + at, &self->failure);
    }
  g_clear_pointer (&self->statistics, g_free);
  if (self->failure == NULL && assay_tracker_end_round (self->tracker, &self->failure))
    assay_recording_writer_flush_stacks (self->writer, &self->failure);
  g_atomic_int_add (&self->backlog, -(int) records->len);
  g_async_queue_push (self->spare_buffers, g_byte_array_set_size (records, 0));
}

static double
get_time (const AssaySampler *self)
{
  return (double) g_get_monotonic_time () - (double) self->start / 1000;
}

static void
drain_once (AssaySampler *self)
{
  Round *round = g_new0 (Round, 1);
  double time = get_time (self);
  long long nanoseconds;

  if (time >= self->next_reading
      && assay_kernel_counters_read (self->task_clock, &nanoseconds, NULL)
      && get_time (self) - time < SLOWEST_READING)
    {
      *round = (Round){ .time = time, (double) nanoseconds / 1000 };
      self->next_reading = time + READING_INTERVAL;
    }
  round->records = g_async_queue_try_pop (self->spare_buffers);
  if (round->records == NULL)
    round->records = g_byte_array_new ();
  assay_rings_drain (self->rings, round->records);
  round->n_lost = assay_rings_count_losses (self->rings);
  g_atomic_int_add (&self->backlog, (int) round->records->len);
  g_thread_pool_push (self->namer, round, NULL);
}

static gpointer
drain (gpointer data)
{
  AssaySampler *self = data;

  while (!g_cancellable_is_cancelled (self->stop))
    {
      assay_rings_wait (self->rings, self->stop);
      if (g_atomic_int_get (&self->backlog) < MAX_BACKLOG)
        drain_once (self);
      else
        g_usleep (BACKLOG_PAUSE);
    }
  return NULL;
}

AssaySampler *
assay_sampler_new (const GPtrArray *events, guint rate, GPid pid, AssayRecordingWriter *writer,
                   GError **error)
{
  g_autoptr (AssaySampler) self = g_new (AssaySampler, 1);
  AssayLedgerWitness witness = { get_processor, count_losses, get_stolen_time, self };

  *self = (AssaySampler){ .writer = writer,
                          g_new0 (char *, events->len + 1),
                          (G_USEC_PER_SEC + rate / 2) / rate,
                          .stop = g_cancellable_new (),
                          .spare_buffers =
                              g_async_queue_new_full ((GDestroyNotify) g_byte_array_unref) };
  for (guint i = 0; i < events->len; i++)
    self->metrics[i] = g_strdup (i == 0 ? ASSAY_COUNTER_TIME
                                        : ((const AssayKernelEvent *) events->pdata[i])->perf_name);
  self->ledger =
      assay_ledger_new (assay_recording_writer_get_sink (writer), self->period, &witness);
  self->tracker = assay_tracker_new (assay_ledger_get_sink (self->ledger));
  self->rings = assay_rings_open (events, self->period, pid, error);
  if (self->rings == NULL || !assay_rings_introduce (self->rings, self->tracker, error))
    return NULL;
  self->namer = g_thread_pool_new (name_round, self, 1, TRUE, error);
  return self->namer != NULL ? g_steal_pointer (&self) : NULL;
}

static void
end_threads (AssaySampler *self)
{
  g_cancellable_cancel (self->stop);
  if (self->drainer != NULL)
    {
      g_thread_join (g_steal_pointer (&self->drainer));
      self->next_reading = INFINITY;
      drain_once (self);
    }
  if (self->namer != NULL)
    g_thread_pool_free (g_steal_pointer (&self->namer), FALSE, TRUE);
}

void
assay_sampler_free (AssaySampler *self)
{
  end_threads (self);
  g_clear_pointer (&self->rings, assay_rings_free);
  assay_tracker_free (self->tracker);
  assay_ledger_free (self->ledger);
  g_object_unref (self->stop);
  g_async_queue_unref (self->spare_buffers);
  g_clear_error (&self->failure);
  g_strfreev (self->metrics);
  g_free (self->first_statistics);
  g_free (self->statistics);
  g_free (self);
}

const char *const *
assay_sampler_get_metrics (const AssaySampler *self)
{
  return (const char *const *) self->metrics;
}

void
assay_sampler_start (AssaySampler *self, gint64 start, AssayKernelCounters *task_clock)
{
  struct utsname system;

  uname (&system);
  self->start = start;
  self->task_clock = task_clock;
  self->first_statistics = read_statistics ();
  assay_tracker_set_origin (
      self->tracker,
      &(AssayRecordOrigin){ system.machine, TRUE, g_get_real_time () / G_USEC_PER_SEC });
  assay_tracker_set_start (self->tracker, start);
  self->drainer = g_thread_new ("assay-sampler", drain, self);
}

static void
note_shortcomings (AssaySampler *self, GPtrArray *notes)
{
  guint64 n_lost = MAX (assay_tracker_get_counts (self->tracker)->n_lost_records, self->n_lost);
  double whole = (double) assay_rings_read_time_running (self->rings, 0);
  char *missing_names = assay_tracker_explain_missing_names (self->tracker);

  if (missing_names != NULL)
    g_ptr_array_add (notes, missing_names);
  if (n_lost > 0)
    g_ptr_array_add (
        notes,
        assay_text_format (assay_ngettext ("%'lu sample or context switch was lost, because the "
                                           "recorder fell behind. A lower rate would help",
                                           "%'lu samples or context switches were lost, because "
                                           "the recorder fell behind. A lower rate would help",
                                           n_lost),
                           (gulong) n_lost));
  for (guint i = 1; self->metrics[i] != NULL; i++)
    {
      double coverage = (double) assay_rings_read_time_running (self->rings, i) / whole;

      if (coverage < LEAST_COVERAGE)
        g_ptr_array_add (notes,
                         g_strdup_printf (_ ("%s had a counter for only %.0f %% of the time, "
                                             "so its values by function are too low"),
                                          self->metrics[i], floor (100 * coverage)));
    }
}

gboolean
assay_sampler_finish (AssaySampler *self, GPtrArray *notes, GError **error)
{
  long long nanoseconds;
  double end;

  assay_rings_stop (self->rings);
  end = get_time (self);
  end_threads (self);
  if (assay_kernel_counters_read (self->task_clock, &nanoseconds, NULL))
    assay_ledger_add_reading (self->ledger, end, (double) nanoseconds / 1000);
  if (self->failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->failure));
      return FALSE;
    }
  if (!assay_tracker_finish (self->tracker, error))
    return FALSE;
  note_shortcomings (self, notes);
  return assay_ledger_close (self->ledger, end, error)
         && assay_recording_writer_flush_stacks (self->writer, error);
}
