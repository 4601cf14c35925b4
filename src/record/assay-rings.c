#include "assay-rings.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "assay-error.h"

/* In bytes. Rings are as large as the limit on locked memory allows, within these bounds. */
#define LARGEST_RING (4 << 20)
#define SMALLEST_RING (32 << 10)
#define ALL_RINGS (128 << 20)
/* A rank that is bound to one core is unlikely to run on the others, which may be hundreds. */
#define RING_OUT_OF_REACH (64 << 10)
#define LARGEST_COPY (32 << 10)
#define SMALLEST_COPY (8 << 10)
#define COPIES_IN_RING 64

#define LONGEST_WAIT_MS 100
/* Three hardware events together then cost as much as the clock. */
#define TICKS_PER_HARDWARE_SAMPLE 3
#define SPARE_DESCRIPTORS 256

typedef struct
{
  struct perf_event_mmap_page *control;
  gsize mapped_size;
} Ring;

typedef struct
{
  const AssayKernelEvent *event;
  struct perf_event_attr attributes;
  /* The clock's are those of the rings, in their order. */
  GArray *descriptors;
} Source;

struct _AssayRings
{
  GArray *rings, *sources;
  /* struct pollfd: one for each ring, and one for stopping. */
  GArray *polled;
  guint64 n_lost;
};

/* As read() gives them. */
typedef struct
{
  guint64 count, running, n_lost;
} Totals;

typedef struct
{
  const GPtrArray *events;
  guint period;
  GPid pid;
  guint n_processors;
  cpu_set_t in_reach;
  gsize ring_size;
  /* Before Linux 6.0. */
  gboolean is_old_kernel;
} Plan;

static Source *
get_source (const AssayRings *self, guint index)
{
  return &g_array_index (self->sources, Source, index);
}

static void
clear_ring (gpointer ring)
{
  munmap (((Ring *) ring)->control, ((Ring *) ring)->mapped_size);
}

static void
clear_source (gpointer source)
{
  g_array_unref (((Source *) source)->descriptors);
}

void
assay_rings_free (AssayRings *self)
{
  g_array_unref (self->rings);
  g_array_unref (self->sources);
  g_array_unref (self->polled);
  g_free (self);
}

/* Where stack copies cannot be unwound, the kernel follows frame pointers. */
static void
ask_for_stacks (struct perf_event_attr *attributes, const Plan *plan)
{
  struct utsname system;

  uname (&system);
  attributes->sample_regs_user = assay_get_register_mask (system.machine);
  attributes->exclude_callchain_kernel = 1;
  if (attributes->sample_regs_user == 0)
    {
      attributes->sample_type |= PERF_SAMPLE_CALLCHAIN;
      return;
    }
  attributes->sample_type |= PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
  attributes->sample_stack_user =
      CLAMP (plan->ring_size / COPIES_IN_RING, SMALLEST_COPY, LARGEST_COPY);
}

static struct perf_event_attr
describe (const Plan *plan, guint index)
{
  const AssayKernelEvent *event = plan->events->pdata[index];
  struct perf_event_attr attributes = assay_kernel_event_describe (event, 0);

  attributes.sample_type = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID
                           | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU;
  attributes.read_format =
      PERF_FORMAT_TOTAL_TIME_RUNNING | (plan->is_old_kernel ? 0 : PERF_FORMAT_LOST);
  attributes.sample_id_all = attributes.use_clockid = attributes.watermark = 1;
  attributes.clockid = CLOCK_MONOTONIC;
  ask_for_stacks (&attributes, plan);
  if (index == 0)
    {
      attributes.sample_period = plan->period * G_GUINT64_CONSTANT (1000);
      attributes.mmap = attributes.mmap2 = attributes.comm = attributes.comm_exec = 1;
      attributes.task = attributes.context_switch = 1;
      attributes.build_id = !plan->is_old_kernel;
    }
  else if (event->period > 0)
    {
      /* With PERF_SAMPLE_PERIOD, the kernel would sample every one. */
      attributes.sample_period = event->period;
    }
  else
    {
      attributes.freq = 1;
      attributes.sample_freq = MAX (G_USEC_PER_SEC / plan->period / TICKS_PER_HARDWARE_SAMPLE, 1);
      attributes.sample_type |= PERF_SAMPLE_PERIOD;
    }
  return attributes;
}

/* On a hybrid processor, only the event of the core's own kind opens. */
static int
open_source (Source *source, const Plan *plan, const GArray *kinds, int processor, gsize size)
{
  struct perf_event_attr attributes = source->attributes;
  int descriptor = -1;

  attributes.wakeup_watermark = size / 4;
  for (guint i = 0; i < kinds->len && descriptor < 0; i++)
    {
      attributes.config =
          assay_kernel_event_describe (source->event, g_array_index (kinds, guint32, i)).config;
      descriptor = assay_open_perf_event (&attributes, plan->pid, processor, -1);
    }
  if (descriptor >= 0)
    g_array_append_val (source->descriptors, descriptor);
  return descriptor;
}

/* Returns an errno, and ENOMEM where the ring is too large. */
static int
open_ring (AssayRings *self, const Plan *plan, const GArray *kinds, int processor)
{
  gsize page = sysconf (_SC_PAGESIZE);
  gboolean is_in_reach = processor >= CPU_SETSIZE || CPU_ISSET (processor, &plan->in_reach);
  gsize size = MAX (is_in_reach ? plan->ring_size : MIN (plan->ring_size, RING_OUT_OF_REACH), page);
  int clock = open_source (get_source (self, 0), plan, kinds, processor, size);
  Ring ring = { .mapped_size = page + size };

  /* That processor is switched off. */
  if (clock < 0)
    return errno == ENODEV ? 0 : errno;
  ring.control = mmap (NULL, ring.mapped_size, PROT_READ | PROT_WRITE, MAP_SHARED, clock, 0);
  if (ring.control == MAP_FAILED)
    return errno == EPERM ? ENOMEM : errno;
  g_array_append_val (self->rings, ring);
  g_array_append_vals (self->polled, &(struct pollfd){ clock, POLLIN }, 1);
  for (guint i = 1; i < self->sources->len; i++)
    {
      int descriptor = open_source (get_source (self, i), plan, kinds, processor, size);

      if (descriptor < 0 || ioctl (descriptor, PERF_EVENT_IOC_SET_OUTPUT, clock) != 0)
        return errno;
    }
  return 0;
}

static AssayRings *
try_plan (const Plan *plan, int *cause)
{
  g_autoptr (AssayRings) self = g_new (AssayRings, 1);
  g_autoptr (GArray) kinds = assay_list_core_kinds ();

  *self = (AssayRings){ g_array_new (FALSE, FALSE, sizeof (Ring)),
                        g_array_new (FALSE, FALSE, sizeof (Source)),
                        g_array_new (FALSE, FALSE, sizeof (struct pollfd)) };
  g_array_set_clear_func (self->rings, clear_ring);
  g_array_set_clear_func (self->sources, clear_source);
  for (guint i = 0; i < plan->events->len; i++)
    g_array_append_vals (
        self->sources,
        &(Source){ plan->events->pdata[i], describe (plan, i), assay_descriptors_new () }, 1);
  for (guint i = 0; i < plan->n_processors; i++)
    if ((*cause = open_ring (self, plan, kinds, (int) i)) != 0)
      return NULL;
  g_array_append_vals (self->polled, &(struct pollfd){ -1, POLLIN }, 1);
  return g_steal_pointer (&self);
}

/* The command has been forked already, and keeps its own limit. */
static void
allow_descriptors (guint count)
{
  struct rlimit limit;

  if (getrlimit (RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < count + SPARE_DESCRIPTORS)
    {
      limit.rlim_cur = MIN (count + SPARE_DESCRIPTORS, limit.rlim_max);
      setrlimit (RLIMIT_NOFILE, &limit);
    }
}

AssayRings *
assay_rings_open (const GPtrArray *events, guint period, GPid pid, GError **error)
{
  Plan plan = { events, period, pid, sysconf (_SC_NPROCESSORS_CONF), .ring_size = LARGEST_RING };
  AssayRings *self;
  int cause = 0;

  if (sched_getaffinity (pid, sizeof plan.in_reach, &plan.in_reach) != 0)
    memset (&plan.in_reach, 0xFF, sizeof plan.in_reach);
  while (plan.ring_size * CPU_COUNT (&plan.in_reach) > ALL_RINGS)
    plan.ring_size /= 2;
  allow_descriptors (events->len * plan.n_processors);
  while ((self = try_plan (&plan, &cause)) == NULL)
    if (cause == EINVAL && !plan.is_old_kernel)
      plan.is_old_kernel = TRUE;
    else if (cause == ENOMEM && plan.ring_size > SMALLEST_RING)
      plan.ring_size /= 2;
    else
      break;
  if (self == NULL && cause == ENOMEM)
    assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                _ ("too little memory may be locked for the samples. Raise the limit with “ulimit "
                   "-l”, or with “sudo sysctl kernel.perf_event_mlock_kb=2052”"));
  else if (self == NULL)
    assay_fail (error, ASSAY_ERROR_MISSING, _ ("the kernel refuses to sample them (%s)"),
                g_strerror (cause));
  return self;
}

gboolean
assay_rings_introduce (const AssayRings *self, AssayTracker *tracker, GError **error)
{
  for (guint i = 0; i < self->sources->len; i++)
    {
      const Source *source = get_source (self, i);
      guint event = assay_tracker_add_event (tracker, &source->attributes);

      assay_tracker_set_metric (tracker, event, i);
      for (guint j = 0; j < source->descriptors->len; j++)
        {
          guint64 id = 0;

          ioctl (g_array_index (source->descriptors, int, j), PERF_EVENT_IOC_ID, &id);
          if (!assay_tracker_add_id (tracker, event, id, error))
            return FALSE;
        }
    }
  return TRUE;
}

void
assay_rings_wait (AssayRings *self, GCancellable *stop)
{
  struct pollfd *polled = (struct pollfd *) self->polled->data;

  polled[self->rings->len].fd = g_cancellable_get_fd (stop);
  poll (polled, self->polled->len, LONGEST_WAIT_MS);
  g_cancellable_release_fd (stop);
  /* Once nothing is left to follow, a ring is always ready. */
  for (guint i = 0; i < self->rings->len; i++)
    if (polled[i].revents & POLLHUP)
      polled[i].fd = -1;
}

static void
copy_out (const struct perf_event_mmap_page *control, guint64 position, gsize size, void *to)
{
  const guint8 *data = (const guint8 *) control + control->data_offset;
  gsize offset = position & (control->data_size - 1);
  gsize first = MIN (size, control->data_size - offset);

  memcpy (to, data + offset, first);
  memcpy ((guint8 *) to + first, data, size - first);
}

static guint64
read_word (const struct perf_event_mmap_page *control, guint64 position)
{
  guint64 word;

  copy_out (control, position, sizeof word, &word);
  return word;
}

/* A sample ends in the size of its stack copy, the copy, and how much of that is real. That is
 * often a small part, and the rest is left behind. */
static void
take_record (const struct perf_event_mmap_page *control, guint64 position,
             struct perf_event_header header, guint64 copy_size, GByteArray *records)
{
  const gsize word = sizeof (guint64);
  gsize start = records->len, before_copy = header.size - copy_size - word;
  gboolean has_copy = header.type == PERF_RECORD_SAMPLE && copy_size > 0
                      && header.size > copy_size + 2 * word
                      && read_word (control, position + before_copy - word) == copy_size;
  guint64 real = has_copy ? read_word (control, position + header.size - word) : 0;
  guint64 kept = MIN (real / word * word + word, copy_size);

  if (has_copy)
    header.size = before_copy + kept + word;
  g_byte_array_set_size (records, start + header.size);
  copy_out (control, position, header.size, records->data + start);
  if (!has_copy)
    return;
  memcpy (records->data + start, &header, sizeof header);
  memcpy (records->data + start + before_copy - word, &kept, word);
  memcpy (records->data + records->len - word, &real, word);
}

static void
add_totals (const Source *source, Totals *sum)
{
  for (guint i = 0; i < source->descriptors->len; i++)
    {
      Totals part = { 0 };

      if (read (g_array_index (source->descriptors, int, i), &part, sizeof part) > 0)
        *sum = (Totals){ .running = sum->running + part.running, sum->n_lost + part.n_lost };
    }
}

void
assay_rings_drain (AssayRings *self, GByteArray *records)
{
  gboolean may_have_overflowed = FALSE;
  Totals sum = { 0 };

  for (guint i = 0; i < self->rings->len; i++)
    {
      struct perf_event_mmap_page *control = g_array_index (self->rings, Ring, i).control;
      guint64 head = __atomic_load_n (&control->data_head, __ATOMIC_ACQUIRE);
      struct perf_event_header header;

      may_have_overflowed |= head - control->data_tail > control->data_size / 2;
      for (guint64 tail = control->data_tail; tail < head; tail += header.size)
        {
          copy_out (control, tail, sizeof header, &header);
          take_record (control, tail, header, get_source (self, 0)->attributes.sample_stack_user,
                       records);
        }
      __atomic_store_n (&control->data_tail, head, __ATOMIC_RELEASE);
    }
  for (guint i = 0; may_have_overflowed && i < self->sources->len; i++)
    add_totals (get_source (self, i), &sum);
  self->n_lost = MAX (self->n_lost, sum.n_lost);
}

void
assay_rings_stop (AssayRings *self)
{
  for (guint i = 0; i < self->sources->len; i++)
    for (guint j = 0; j < get_source (self, i)->descriptors->len; j++)
      ioctl (g_array_index (get_source (self, i)->descriptors, int, j), PERF_EVENT_IOC_DISABLE, 0);
}

guint64
assay_rings_count_losses (const AssayRings *self)
{
  return self->n_lost;
}

guint64
assay_rings_read_time_running (const AssayRings *self, guint event)
{
  Totals sum = { 0 };

  add_totals (get_source (self, event), &sum);
  return sum.running;
}
