#include "assay-sorting.h"

static int
compare_numbers (const void *a, const void *b)
{
  return ASSAY_COMPARE (*(const double *) a, *(const double *) b);
}

void
assay_sort_numbers (double *numbers, gsize count)
{
  /* An empty array may have no address. */
  if (count > 1)
    qsort (numbers, count, sizeof *numbers, compare_numbers);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

void
assay_sort_paths (GPtrArray *paths)
{
  g_ptr_array_sort (paths, compare_paths);
}
