#include "assay-limits.h"

#include <glib/gi18n-lib.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "assay-error.h"
#include "assay-memory.h"

/* Threads that are all alike shrink 160 times, and a bomb up to 1,032 times. */
#define MAX_INFLATION 250
/* Four times what one takes: its stack, and the 64 MiB that glibc reserves for its heap. */
#define ADDRESS_SPACE_FOR_A_THREAD (288 << 20)

gboolean
assay_fail_past_limit (guint limit, const char *things, GError **error)
{
  /* Translators: the second is “metrics”, “events”, “user events” or “threads”. */
  return assay_fail (error, ASSAY_ERROR_TOO_LARGE, _ ("The profile is past the limit of %'u %s"),
                     limit, things);
}

gboolean
assay_check_name (const char *name, GError **error)
{
  return strlen (name) <= ASSAY_MAX_NAME_SIZE
         || assay_fail (error, ASSAY_ERROR_TOO_LARGE, _ ("A name is past the limit of %d MiB"),
                        ASSAY_MAX_NAME_SIZE >> 20);
}

gboolean
assay_check_inflation (guint64 inflated, guint64 packed, guint allowance, GError **error)
{
  return inflated <= allowance + packed * MAX_INFLATION
         || assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                        _ ("The compressed data inflates past the limit of %d times its size. If "
                           "it is sound, unpack it first"),
                        MAX_INFLATION);
}

gboolean
assay_check_room (guint64 size, GError **error)
{
  gsize length = CLAMP (size, 1, G_MAXSIZE);
  /* A mapping tests the address space. It is granted even past a control group's limit, where
   * filling it would get the process killed. */
  gpointer room = assay_memory_has_room (size) ? mmap (NULL, length, PROT_READ | PROT_WRITE,
                                                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                               : MAP_FAILED;

  if (room == MAP_FAILED)
    return assay_fail_without_memory (error);
  munmap (room, length);
  return TRUE;
}

guint
assay_count_affordable_threads (void)
{
  struct rlimit limit = { RLIM_INFINITY };

  getrlimit (RLIMIT_AS, &limit);
  return (guint) CLAMP (limit.rlim_cur / ADDRESS_SPACE_FOR_A_THREAD, 1, G_MAXUINT);
}
