#include "assay-memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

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

void
assay_memory_trim (void)
{
  malloc_trim (0);
}
