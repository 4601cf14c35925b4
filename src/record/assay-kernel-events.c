#include "assay-kernel-events.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <glob.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The highest settings of perf_event_paranoid that let a user count their own programs. */
#define PARANOIA_FOR_USER_SPACE 2
#define PARANOIA_FOR_KERNEL 1

/* A prime, so that it keeps step with no loop. */
#define FAULTS_PER_SAMPLE 61

#define SOFTWARE(config) PERF_TYPE_SOFTWARE, PERF_COUNT_SW_##config
#define HARDWARE(config) PERF_TYPE_HARDWARE, PERF_COUNT_HW_##config
#define LOADS(cache, result)                                                                       \
  PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_##cache | PERF_COUNT_HW_CACHE_OP_READ << 8               \
                          | PERF_COUNT_HW_CACHE_RESULT_##result << 16

const AssayKernelEvent assay_kernel_events[] = {
  { ASSAY_TASK_CLOCK_EVENT, "task-clock", SOFTWARE (TASK_CLOCK),
    N_ ("Time that the command’s threads ran") },
  { ASSAY_PAGE_FAULTS_EVENT, "page-faults", SOFTWARE (PAGE_FAULTS), N_ ("Page faults"),
    FAULTS_PER_SAMPLE },
  { "perf::MINOR-FAULTS", "minor-faults", SOFTWARE (PAGE_FAULTS_MIN),
    N_ ("Page faults that needed no disk"), FAULTS_PER_SAMPLE },
  { "perf::MAJOR-FAULTS", "major-faults", SOFTWARE (PAGE_FAULTS_MAJ),
    N_ ("Page faults that waited for a disk"), 1 },
  { "perf::CPU-CLOCK", "cpu-clock", SOFTWARE (CPU_CLOCK),
    N_ ("Time that the command ran, by each processor’s timer") },
  { "perf::CONTEXT-SWITCHES", "context-switches", SOFTWARE (CONTEXT_SWITCHES),
    N_ ("Times that a thread left its processor"), .happens_in_kernel = TRUE },
  { "perf::CPU-MIGRATIONS", "cpu-migrations", SOFTWARE (CPU_MIGRATIONS),
    N_ ("Times that a thread moved to another processor"), .happens_in_kernel = TRUE },
  { "perf::INSTRUCTIONS", "instructions", HARDWARE (INSTRUCTIONS) },
  { "perf::CYCLES", "cycles", HARDWARE (CPU_CYCLES) },
  { "perf::BRANCHES", "branches", HARDWARE (BRANCH_INSTRUCTIONS) },
  { "perf::BRANCH-MISSES", "branch-misses", HARDWARE (BRANCH_MISSES) },
  { "perf::L1-DCACHE-LOADS", "L1-dcache-loads", LOADS (L1D, ACCESS) },
  { "perf::L1-DCACHE-LOAD-MISSES", "L1-dcache-load-misses", LOADS (L1D, MISS) },
  { "perf::L1-ICACHE-LOAD-MISSES", "L1-icache-load-misses", LOADS (L1I, MISS) },
  { "perf::CACHE-REFERENCES", "cache-references", HARDWARE (CACHE_REFERENCES) },
  { "perf::CACHE-MISSES", "cache-misses", HARDWARE (CACHE_MISSES) },
  { "perf::DTLB-LOAD-MISSES", "dTLB-load-misses", LOADS (DTLB, MISS) },
  { "perf::ITLB-LOAD-MISSES", "iTLB-load-misses", LOADS (ITLB, MISS) },
  { NULL },
};

const AssayKernelEvent *
assay_kernel_event_find (const char *name)
{
  for (const AssayKernelEvent *event = assay_kernel_events; event->name != NULL; event++)
    if (g_str_equal (event->name, name))
      return event;
  return NULL;
}

const AssayKernelEvent *
assay_software_event_find (const char *name)
{
  const AssayKernelEvent *event = assay_kernel_event_find (name);

  return event != NULL && event->type == PERF_TYPE_SOFTWARE ? event : NULL;
}

/* Only the monitoring units of cores have a file "cpus". */
GArray *
assay_list_core_kinds (void)
{
  GArray *kinds = g_array_new (FALSE, TRUE, sizeof (guint32));
  glob_t found = { 0 };

  glob ("/sys/bus/event_source/devices/*/cpus", 0, NULL, &found);
  for (gsize i = 0; i < found.gl_pathc; i++)
    {
      g_autofree char *unit = g_path_get_dirname (found.gl_pathv[i]);
      g_autofree char *path = g_build_filename (unit, "type", NULL);
      g_autofree char *type = NULL;

      if (g_file_get_contents (path, &type, NULL, NULL))
        g_array_append_vals (kinds, &(guint32){ g_ascii_strtoull (type, NULL, 10) }, 1);
    }
  globfree (&found);
  return kinds->len > 1 ? kinds : g_array_set_size (g_array_set_size (kinds, 0), 1);
}

struct perf_event_attr
assay_kernel_event_describe (const AssayKernelEvent *event, guint32 core_kind)
{
  return (struct perf_event_attr){
    .type = event->type,
    .size = sizeof (struct perf_event_attr),
    .config =
        event->config
        | (event->type != PERF_TYPE_SOFTWARE ? (guint64) core_kind << PERF_PMU_TYPE_SHIFT : 0),
    .disabled = 1,
    .inherit = 1,
    .enable_on_exec = 1,
    .exclude_kernel = !event->happens_in_kernel,
    .exclude_hv = 1,
  };
}

int
assay_open_perf_event (const struct perf_event_attr *attributes, GPid pid, int cpu, int leader)
{
  return (int) syscall (SYS_perf_event_open, attributes, pid, cpu, leader,
                        (unsigned long) PERF_FLAG_FD_CLOEXEC);
}

static void
close_descriptor (gpointer descriptor)
{
  close (*(int *) descriptor);
}

GArray *
assay_descriptors_new (void)
{
  GArray *descriptors = g_array_new (FALSE, FALSE, sizeof (int));

  g_array_set_clear_func (descriptors, close_descriptor);
  return descriptors;
}

void
assay_kernel_event_explain_refusal (const AssayKernelEvent *event, int cause, GError **error)
{
  int needed = event->happens_in_kernel ? PARANOIA_FOR_KERNEL : PARANOIA_FOR_USER_SPACE;
  g_autofree char *setting = NULL;

  g_file_get_contents ("/proc/sys/kernel/perf_event_paranoid", &setting, NULL, NULL);
  if (cause != EACCES && cause != EPERM)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("This system’s kernel offers no performance counters (%s)"),
                 g_strerror (cause));
  else if (cause == EACCES && setting != NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                 _ ("The kernel refuses, with perf_event_paranoid at %s. Allow it with “sudo "
                    "sysctl kernel.perf_event_paranoid=%d”, then start Assay again"),
                 g_strstrip (setting), needed);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                 _ ("The system forbids perf_event_open. In a container, add the capability "
                    "PERFMON; elsewhere, run “sudo sysctl kernel.perf_event_paranoid=%d”"),
                 needed);
}

gboolean
assay_software_event_check (const AssayKernelEvent *event, GError **error)
{
  struct perf_event_attr attributes = assay_kernel_event_describe (event, 0);
  int descriptor = assay_open_perf_event (&attributes, 0, -1, -1);

  if (descriptor < 0)
    assay_kernel_event_explain_refusal (event, errno, error);
  return descriptor >= 0 && close (descriptor) == 0;
}

/* The kernel refuses a group that could never be counted at once. */
static gboolean
join_group (GArray *group, const AssayKernelEvent *event, guint32 core_kind)
{
  struct perf_event_attr attributes = assay_kernel_event_describe (event, core_kind);
  int descriptor;

  attributes.disabled = group->len == 0;
  attributes.enable_on_exec = 0;
  descriptor = assay_open_perf_event (&attributes, 0, -1,
                                      group->len > 0 ? g_array_index (group, int, 0) : -1);
  if (descriptor >= 0)
    g_array_append_val (group, descriptor);
  return descriptor >= 0;
}

guint
assay_kernel_count_addable (const char *const *names)
{
  g_autoptr (GArray) kinds = assay_list_core_kinds ();
  guint n_addable = g_strv_length ((char **) names);

  for (guint kind = 0; kind < kinds->len; kind++)
    {
      g_autoptr (GArray) group = assay_descriptors_new ();

      for (guint i = 0; i < n_addable; i++)
        {
          const AssayKernelEvent *event = assay_kernel_event_find (names[i]);

          if (event == NULL
              || (event->type != PERF_TYPE_SOFTWARE
                  && !join_group (group, event, g_array_index (kinds, guint32, kind))))
            n_addable = i;
        }
    }
  return n_addable;
}
