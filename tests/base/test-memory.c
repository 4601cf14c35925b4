#include <unistd.h>

#include "assay-limits.h"
#include "assay-memory.h"
#include "support.h"

static guint64
find_limit (const char *groups)
{
  return assay_memory_find_group_limit (groups, scratch_path ("groups"));
}

static void
the_lowest_limit_above_a_group_counts (void)
{
  scratch_write ("groups/slurm/memory.max", "9000\n");
  scratch_write ("groups/slurm/job/memory.max", "4000\n");
  scratch_write ("groups/slurm/job/step/memory.max", "max\n");
  scratch_write ("groups/user/memory.max", "max\n");
  g_assert_cmpuint (find_limit ("0::/slurm/job/step\n"), ==, 4000);
  g_assert_cmpuint (find_limit ("0::/slurm/other\n"), ==, 9000);
  g_assert_cmpuint (find_limit ("0::/user\n"), ==, G_MAXUINT64);
  g_assert_cmpuint (find_limit (""), ==, G_MAXUINT64);
}

static void
a_container_has_its_limit_at_the_top (void)
{
  scratch_write ("groups/memory.max", "2000\n");
  scratch_write ("groups/memory/memory.limit_in_bytes", "3000\n");
  g_assert_cmpuint (find_limit ("0::/\n"), ==, 2000);
  g_assert_cmpuint (find_limit ("5:cpu:/\n4:memory:/docker/1f\n0::/\n"), ==, 3000);
}

/* The system would grant such a mapping. */
static void
what_is_filled_already_leaves_less_room (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_true (assay_check_room (1 << 20, NULL));
  g_assert_false (
      assay_check_room ((guint64) (sysconf (_SC_PHYS_PAGES) - 1) * sysconf (_SC_PAGESIZE), &error));
  g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_TOO_LARGE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_lowest_limit_above_a_group_counts);
  ADD_TEST (a_container_has_its_limit_at_the_top);
  ADD_TEST (what_is_filled_already_leaves_less_room);
  return g_test_run ();
}
