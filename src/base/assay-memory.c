#include "assay-memory.h"

#include <glib/gi18n-lib.h>
#include <malloc.h>
#include <sys/mman.h>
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
