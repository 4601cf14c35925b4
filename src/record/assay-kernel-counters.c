#include "assay-kernel-counters.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

#include "assay-file.h"
#include "assay-kernel-events.h"
#include "assay-recording.h"

/* As read() gives it. The times are in nanoseconds. */
typedef struct
{
  guint64 count, enabled, running;
} Reading;

typedef struct
{
  /* One for each kind of core, or one in all for a software event. */
  GArray *descriptors;
  gboolean is_software;
  /* The last reading that went into the total. */
  Reading scaled;
  double total, coverage;
} Counter;

struct _AssayKernelCounters
{
  guint count;
  Counter counters[ASSAY_MAX_RECORDED_EVENTS];
};

void
assay_kernel_counters_free (AssayKernelCounters *self)
{
  for (guint i = 0; i < self->count; i++)
    g_array_unref (self->counters[i].descriptors);
  g_free (self);
}

AssayKernelCounters *
assay_kernel_counters_open (const char *const *names, GPid pid, GError **error)
{
  g_autoptr (AssayKernelCounters) self = g_new0 (AssayKernelCounters, 1);
  g_autoptr (GArray) kinds = assay_list_core_kinds ();

  for (; *names != NULL; names++)
    {
      const AssayKernelEvent *event = assay_kernel_event_find (*names);
      Counter *counter = &self->counters[self->count++];

      *counter =
          (Counter){ assay_descriptors_new (), event->type == PERF_TYPE_SOFTWARE, .coverage = 1 };
      for (guint i = 0; i < (counter->is_software ? 1 : kinds->len); i++)
        {
          struct perf_event_attr attributes =
              assay_kernel_event_describe (event, g_array_index (kinds, guint32, i));
          int descriptor;

          attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
          descriptor = assay_open_perf_event (&attributes, pid, -1, -1);
          if (descriptor < 0)
            {
              assay_kernel_event_explain_refusal (event, errno, error);
              return NULL;
            }
          g_array_append_val (counter->descriptors, descriptor);
        }
    }
  return g_steal_pointer (&self);
}

/* Each kind's event is enabled all the time, and runs only on its own cores. So it is their sum
 * that is scaled: scaling each would count the run once for every kind. */
static gboolean
read_counter (Counter *counter, GError **error)
{
  const Reading *before = &counter->scaled;
  Reading sum = { 0 };

  for (guint i = 0; i < counter->descriptors->len; i++)
    {
      Reading part;

      if (read (g_array_index (counter->descriptors, int, i), &part, sizeof part) != sizeof part)
        return assay_fail_with_errno (error);
      sum = (Reading){ sum.count + part.count, MAX (sum.enabled, part.enabled),
                       sum.running + part.running };
    }
  if (counter->is_software)
    {
      counter->total = (double) sum.count;
      return TRUE;
    }
  if (sum.enabled > 0)
    counter->coverage = (double) sum.running / (double) sum.enabled;
  if (sum.running > before->running && sum.enabled > before->enabled && sum.count >= before->count)
    {
      counter->total += (double) (sum.count - before->count)
                        * (double) (sum.enabled - before->enabled)
                        / (double) (sum.running - before->running);
      counter->scaled = sum;
    }
  return TRUE;
}

gboolean
assay_kernel_counters_read (AssayKernelCounters *self, long long *totals, GError **error)
{
  for (guint i = 0; i < self->count; i++)
    {
      if (!read_counter (&self->counters[i], error))
        return FALSE;
      totals[i] = llround (self->counters[i].total);
    }
  return TRUE;
}

double
assay_kernel_counters_get_coverage (const AssayKernelCounters *self)
{
  double least = 1;

  for (guint i = 0; i < self->count; i++)
    least = fmin (least, self->counters[i].coverage);
  return least;
}
