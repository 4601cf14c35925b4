#include "assay-kernel-counters.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "assay-file.h"

/* The highest settings of perf_event_paranoid that let a user count their own programs. */
#define PARANOIA_FOR_USER_SPACE 2
#define PARANOIA_FOR_KERNEL 1

const AssaySoftwareEvent assay_software_events[] = {
  { ASSAY_TASK_CLOCK_EVENT, N_ ("Time that the command’s threads ran"), PERF_COUNT_SW_TASK_CLOCK },
  { ASSAY_PAGE_FAULTS_EVENT, N_ ("Page faults"), PERF_COUNT_SW_PAGE_FAULTS },
  { "perf::MINOR-FAULTS", N_ ("Page faults that needed no disk"), PERF_COUNT_SW_PAGE_FAULTS_MIN },
  { "perf::MAJOR-FAULTS", N_ ("Page faults that waited for a disk"),
    PERF_COUNT_SW_PAGE_FAULTS_MAJ },
  { "perf::CPU-CLOCK", N_ ("Time that the command ran, by each processor’s timer"),
    PERF_COUNT_SW_CPU_CLOCK },
  { "perf::CONTEXT-SWITCHES", N_ ("Times that a thread left its processor"),
    PERF_COUNT_SW_CONTEXT_SWITCHES, TRUE },
  { "perf::CPU-MIGRATIONS", N_ ("Times that a thread moved to another processor"),
    PERF_COUNT_SW_CPU_MIGRATIONS, TRUE },
  { NULL },
};

const AssaySoftwareEvent *
assay_software_event_find (const char *name)
{
  for (const AssaySoftwareEvent *event = assay_software_events; event->name != NULL; event++)
    if (g_str_equal (event->name, name))
      return event;
  return NULL;
}

static void
explain_refusal (const AssaySoftwareEvent *event, int cause, GError **error)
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

static int
open_event (const AssaySoftwareEvent *event, GPid pid, GError **error)
{
  struct perf_event_attr attributes = {
    .type = PERF_TYPE_SOFTWARE,
    .size = sizeof attributes,
    .config = event->config,
    .disabled = 1,
    .inherit = 1,
    .enable_on_exec = 1,
    .exclude_kernel = !event->happens_in_kernel,
    .exclude_hv = 1,
  };
  int descriptor = (int) syscall (SYS_perf_event_open, &attributes, pid, -1, -1,
                                  (unsigned long) PERF_FLAG_FD_CLOEXEC);

  if (descriptor < 0)
    explain_refusal (event, errno, error);
  return descriptor;
}

gboolean
assay_software_event_check (const AssaySoftwareEvent *event, GError **error)
{
  int descriptor = open_event (event, 0, error);

  return descriptor >= 0 && close (descriptor) == 0;
}

static void
close_counter (gpointer descriptor)
{
  close (*(int *) descriptor);
}

GArray *
assay_kernel_counters_open (const char *const *names, GPid pid, GError **error)
{
  g_autoptr (GArray) counters = g_array_new (FALSE, FALSE, sizeof (int));

  g_array_set_clear_func (counters, close_counter);
  for (guint i = 0; names[i] != NULL; i++)
    {
      int descriptor = open_event (assay_software_event_find (names[i]), pid, error);

      if (descriptor < 0)
        return NULL;
      g_array_append_val (counters, descriptor);
    }
  return g_steal_pointer (&counters);
}

gboolean
assay_kernel_counters_read (const GArray *counters, long long *totals, GError **error)
{
  for (guint i = 0; i < counters->len; i++)
    if (read (g_array_index (counters, int, i), &totals[i], sizeof *totals) != sizeof *totals)
      return assay_fail_with_errno (error);
  return TRUE;
}
