#include "assay-memory.h"

#include <glib/gi18n-lib.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "assay-error.h"

#define OWN_MAPPING_SIZE (1 << 20)
#define SPARE_HEAP_SIZE (4 << 20)
#define HUGE_ARRAY_SIZE (4 << 20)

/* Left alone, glibc raises both as large blocks are freed. Arrays then grow by copying, in heaps
 * that keep up to 64 MiB each after a trial is closed. */
void
assay_memory_tune (void)
{
  mallopt (M_MMAP_THRESHOLD, OWN_MAPPING_SIZE);
  mallopt (M_TRIM_THRESHOLD, SPARE_HEAP_SIZE);
}

/* Without huge pages, filling it is mostly page faults. The advice covers the allocator's whole
 * mapping, since one that is split in two can only grow by copying. */
void
assay_memory_advise (gpointer array, gsize size)
{
  gsize into_page;

  if (size < HUGE_ARRAY_SIZE)
    return;
  into_page = (guintptr) array % sysconf (_SC_PAGESIZE);
  madvise ((char *) array - into_page, into_page + malloc_usable_size (array), MADV_HUGEPAGE);
}

/* In a container the group's folder may be missing, and its limit lie at the top. A file with "max"
 * sets no limit. */
static guint64
read_lowest_limit (const char *mount_point, const char *group, const char *file_name)
{
  g_autofree char *path = g_build_filename (mount_point, group, file_name, NULL);
  g_autofree char *parent = g_path_get_dirname (group);
  g_autofree char *text = NULL;
  guint64 limit = G_MAXUINT64;

  if (g_file_get_contents (path, &text, NULL, NULL))
    g_ascii_string_to_unsigned (g_strchomp (text), 10, 1, G_MAXUINT64, &limit, NULL);
  if (!g_str_equal (parent, group))
    {
      guint64 above = read_lowest_limit (mount_point, parent, file_name);

      limit = MIN (limit, above);
    }
  return limit;
}

guint64
assay_memory_find_group_limit (const char *groups, const char *mount_point)
{
  const char *of_version_1 = strstr (groups, ":memory:"), *of_version_2 = strstr (groups, "0::");
  const char *line = of_version_1 != NULL ? of_version_1 : of_version_2;
  const char *start = line != NULL ? strchr (line, '/') : NULL;
  g_autofree char *group =
      start != NULL ? g_strndup (start, strcspn (start, "\n")) : g_strdup ("/");
  g_autofree char *of_memory = g_build_filename (mount_point, "memory", NULL);

  return of_version_1 != NULL ? read_lowest_limit (of_memory, group, "memory.limit_in_bytes")
                              : read_lowest_limit (mount_point, group, "memory.max");
}

static gsize
find_memory_size (void)
{
  guint64 of_machine = (guint64) sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE);
  g_autofree char *groups = NULL;
  guint64 of_group = g_file_get_contents ("/proc/self/cgroup", &groups, NULL, NULL)
                         ? assay_memory_find_group_limit (groups, "/sys/fs/cgroup")
                         : G_MAXUINT64;

  return MIN (MIN (of_machine, of_group), G_MAXSIZE);
}

/* Its resident pages, less those of files, which the kernel can drop. */
static guint64
measure_filled (void)
{
  g_autofree char *text = NULL;
  guint64 resident, of_files;
  char *rest;

  if (!g_file_get_contents ("/proc/self/statm", &text, NULL, NULL))
    return 0;
  resident = g_ascii_strtoull (text + strcspn (text, " "), &rest, 10);
  of_files = g_ascii_strtoull (rest, NULL, 10);
  return (resident - MIN (of_files, resident)) * sysconf (_SC_PAGESIZE);
}

gboolean
assay_memory_has_room (guint64 size)
{
  static gsize memory;
  struct rusage usage = { 0 };

  if (g_once_init_enter (&memory))
    g_once_init_leave (&memory, find_memory_size ());
  /* The peak so far is much quicker to get, and this is asked for each block of a file. */
  getrusage (RUSAGE_SELF, &usage);
  return size <= memory
         && ((guint64) usage.ru_maxrss * 1024 <= memory - size
             || measure_filled () <= memory - size);
}

gboolean
assay_fail_without_memory (GError **error)
{
  return assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                     _ ("The trial is too large for the memory available"));
}

gboolean
assay_try_resize (gpointer array_address, gsize count, gsize element_size, GError **error)
{
  gpointer *array = array_address;
  gpointer resized = g_try_realloc_n (*array, MAX (count, 1), element_size);

  if (resized == NULL)
    return assay_fail_without_memory (error);
  assay_memory_advise (resized, count * element_size);
  *array = resized;
  return TRUE;
}

gboolean
assay_try_reserve (gpointer array_address, gsize *capacity, gsize count, gsize element_size,
                   GError **error)
{
  gsize grown = MAX (count, *capacity + *capacity / 2 + 8);

  if (count <= *capacity)
    return TRUE;
  if (!assay_try_resize (array_address, grown, element_size, error))
    return FALSE;
  *capacity = grown;
  return TRUE;
}

static _Thread_local gboolean is_trimming_later;

void
assay_memory_trim (void)
{
  if (!is_trimming_later)
    malloc_trim (0);
}

void
assay_memory_free_many (GDestroyNotify free_all, gpointer data)
{
  is_trimming_later = TRUE;
  free_all (data);
  is_trimming_later = FALSE;
  assay_memory_trim ();
}
