/* Records the known workload with perf itself, and holds the reading against perf's own. */

#include "command.h"
#include "samples.h"
#include "support.h"

#define RECORD "perf record -q --no-buildid-cache --user-callchains -e cpu-clock/period=1000000/u "

static gboolean
shell (const char *command)
{
  return run_shell (hold_printf ("export PERF_CONFIG=/dev/null DEBUGINFOD_URLS=; %s", command),
                    source_path ("tests/sampling/workload.c"));
}

static gboolean
build (const char *options)
{
  if (!shell (RECORD "-o probe -- true"))
    {
      g_test_skip ("perf is missing, or may not sample here");
      return FALSE;
    }
  g_assert_true (shell (hold_printf ("cc -O2 -g -pthread %s \"$1\" -o app", options)));
  return TRUE;
}

static double
sum_samples (AssayView *view, const char *metric, const char *ending)
{
  g_auto (GStrv) lines = g_strsplit (stacks_of (view), "\n", -1);
  double sum = 0;

  for (guint i = 0; lines[i] != NULL; i++)
    if (g_pattern_match_simple (hold_printf ("* %s *%s", metric, ending), lines[i]))
      sum += g_ascii_strtod (strstr (lines[i], metric) + strlen (metric), NULL);
  return sum;
}

static AssayView *
load_and_compare_with_script (const char *const *endings)
{
  AssayView *data = try_load_view (scratch_path ("perf.data")), *text;

  g_assert_true (shell ("perf script -f -i perf.data >script"));
  text = try_load_view (scratch_path ("script"));
  g_assert_null (loss_of (data));
  g_assert_null (loss_of (text));
  for (guint i = 0; endings[i] != NULL; i++)
    {
      g_test_message ("%s", endings[i]);
      g_assert_cmpfloat (sum_samples (data, "TIME", endings[i]), >, 0);
      assert_close (sum_samples (data, "TIME", endings[i]), sum_samples (text, "TIME", endings[i]));
    }
  return data;
}

static void
stack_copies_give_whole_stacks (void)
{
  AssayView *view;

  if (!build ("-fomit-frame-pointer"))
    return;
  g_assert_true (shell (RECORD "--call-graph dwarf,4096 --switch-events -- ./app 0.3"));
  view = load_and_compare_with_script (
      (const char *[]){ ">main>phase_one>work_50", ">main>phase_one>host>work_30",
                        ">descend>descend>at_depth", ">main>phase_two>*>compare_slowly",
                        ">worker_main>thread_work", ">main>child_main>child_work", NULL });
  assert_close (sum_samples (view, "TIME", " _start>*>work_50"),
                sum_samples (view, "TIME", "work_50"));
  assert_contains (metadata_of (view), " Name=worker\n");
  assert_contains (states_of (view), " blocked\n");
}

static void
chains_come_compressed_and_through_a_pipe (void)
{
  static const char *const ways[] = {
    RECORD "-g -z -e page-faults/period=16/u -- ./app 0.2",
    RECORD "-g -e page-faults/period=16/u -o - -- sh -c 'exec ./app 0.2 >truth' >perf.data",
  };

  if (!build ("-fno-omit-frame-pointer"))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      AssayView *view;

      g_assert_true (shell (ways[i]));
      view = load_and_compare_with_script (
          (const char *[]){ "main>phase_one>work_50", "main>child_main>child_work", NULL });
      g_assert_cmpfloat (sum_samples (view, "TIME", "phase_one>host>work_30"), >, 0);
      assert_close (sum_samples (view, "TIME", "[cut short]>*main>phase_one>work_50"), 0);
      g_assert_cmpfloat (sum_samples (view, "page-faults", "touch_pages"), >, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (stack_copies_give_whole_stacks);
  ADD_TEST (chains_come_compressed_and_through_a_pipe);
  return g_test_run ();
}
