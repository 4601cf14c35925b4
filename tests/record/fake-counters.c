/* Preloaded, this makes any machine seem to have the counters that FAKE_COUNTERS asks for:
 *   a number  that many hardware counters, each of which really counts the task clock
 *   refused   none at all, as under a strict perf_event_paranoid
 * With FAKE_NO_SAMPLING set, the kernel counts but does not sample. FAKE_UNITS names the monitoring
 * units of a hybrid processor, as a glob. Those of type 8 and 9 have the first and the second
 * processor that may be used, and any other never gets a counter.
 */

#include <dlfcn.h>
#include <errno.h>
#include <glob.h>
#include <linux/perf_event.h>
#include <sched.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define N_ARGUMENTS 6
#define PROCESSOR_ARGUMENT 2
#define GROUP_ARGUMENT 3
#define FIRST_KIND 8

static long
fail (int cause)
{
  errno = cause;
  return -1;
}

int
glob (const char *pattern, int flags, int (*on_error) (const char *, int), glob_t *found)
{
  __typeof__ (glob) *real = dlsym (RTLD_NEXT, "glob");
  const char *units = getenv ("FAKE_UNITS");

  if (strstr (pattern, "/event_source/") != NULL)
    pattern = units != NULL ? units : "/no/units";
  return real (pattern, flags, on_error, found);
}

/* -1 past the last. */
static int
find_allowed_processor (int index)
{
  cpu_set_t allowed;

  sched_getaffinity (0, sizeof allowed, &allowed);
  for (int processor = 0; processor < CPU_SETSIZE; processor++)
    if (CPU_ISSET (processor, &allowed) && index-- == 0)
      return processor;
  return -1;
}

/* Whether the event can be had on that processor. The first kind also has those out of use. */
static int
confine (struct perf_event_attr *event, long *processor)
{
  int kind = (int) (event->config >> PERF_PMU_TYPE_SHIFT) - FIRST_KIND;

  if (kind < 0)
    return 1;
  if (kind > 1)
    event->enable_on_exec = 0;
  if ((int) *processor >= 0)
    return (kind > 0) == ((int) *processor == find_allowed_processor (1));
  *processor = find_allowed_processor (kind > 0);
  return 1;
}

long
syscall (long number, ...)
{
  static long n_in_group;
  long (*real) (long, ...) = dlsym (RTLD_NEXT, "syscall");
  const char *wanted = getenv ("FAKE_COUNTERS");
  struct perf_event_attr event;
  long arguments[N_ARGUMENTS];
  va_list list;

  va_start (list, number);
  for (int i = 0; i < N_ARGUMENTS; i++)
    arguments[i] = va_arg (list, long);
  va_end (list);

  if (number == SYS_perf_event_open && wanted != NULL)
    {
      if (strcmp (wanted, "refused") == 0)
        return fail (EACCES);
      event = *(struct perf_event_attr *) arguments[0];
      arguments[0] = (long) &event;
      if (event.sample_period > 0 && getenv ("FAKE_NO_SAMPLING") != NULL)
        return fail (EOPNOTSUPP);
      if (event.type != PERF_TYPE_SOFTWARE && !confine (&event, &arguments[PROCESSOR_ARGUMENT]))
        return fail (ENOENT);
      if ((int) arguments[GROUP_ARGUMENT] < 0)
        n_in_group = 0;
      if (event.type != PERF_TYPE_SOFTWARE && ++n_in_group > strtol (wanted, NULL, 10))
        return fail (n_in_group == 1 ? ENOENT : EINVAL);
      if (event.type != PERF_TYPE_SOFTWARE)
        {
          event.type = PERF_TYPE_SOFTWARE;
          event.config = PERF_COUNT_SW_TASK_CLOCK;
        }
    }
  return real (number, arguments[0], arguments[1], arguments[2], arguments[3], arguments[4],
               arguments[5]);
}
