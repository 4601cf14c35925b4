/* Preloaded, this makes any machine seem to have the counters that FAKE_COUNTERS asks for:
 *   a number  that many hardware counters, each of which really counts the task clock
 *   refused   none at all, as under a strict perf_event_paranoid
 */

#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define N_ARGUMENTS 6
#define GROUP_ARGUMENT 3

static long
fail (int cause)
{
  errno = cause;
  return -1;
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
