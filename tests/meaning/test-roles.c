#include "assay-per-thread.h"
#include "profiles.h"
#include "support.h"

static const char *
roles_of (AssayView *view)
{
  const char *rows = rows_of (hold (assay_list_threads (view, &(AssayQuery){ 0 }, NULL)), "role");

  return g_strchomp (g_strdelimit (hold_text (g_strdup (rows)), "\n", ' '));
}

static void
a_role_follows_from_the_place_and_what_the_thread_does (void)
{
  static const char *const cases[][2] = {
    { "f 1 10 | f 1 10", "main main" },
    { "f 1 10 |& f 1 10 | f 1 10 |& g 1 10", "main worker main worker" },
    { "f 1 10 |&0 kernel 1 5 |& f 1 10", "main device worker" },
    { "f 1 10 |& progress_engine 1 10 |& listen_thread 1 10", "main helper helper" },
    { "f 1 10 |& epoll_wait 9 1000; g 9 1", "main helper" },
    { "f 1 10 |& epoll_wait 9 1000; g 9 100", "main worker" },
    /* The first is the main one, whatever it does. */
    { "sleep 1 10 |& f 1 10", "main worker" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (roles_of (load_profile ("run", "TIME", cases[i][0])), cases[i][1]);
}

static void
short_threads_help_if_together_they_have_under_a_hundredth (void)
{
  static const char *const cases[][2] = {
    { "f 1 1000 |& g 1 4 |& h 1 4", "main helper helper" },
    { "f 1 1000 |& g 1 7 |& h 1 6", "main worker helper" },
    /* Those that share the work have merely got little of it. */
    { "f 1 1000 |& f 1 4", "main worker" },
    { "f 1 1000 |& g 1 7 |& g 1 6", "main worker worker" },
    /* It goes by the thread's own process. */
    { "f 1 1000 | f 1 10 |& g 1 4", "main main worker" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (roles_of (load_profile ("run", "TIME", cases[i][0])), cases[i][1]);
}

static void
helpers_count_only_when_they_are_selected (void)
{
  AssayView *view = load_profile ("run", "TIME", "f 1 30 |& f 1 10 |& progress_engine 1 90");

  assert_text (rows_of (rank (view, 0), "event exclusive"), "f 20\n");
  assert_text (rows_of (rank (only_threads (view, "0,2"), 0), "event exclusive"),
               "progress_engine 45\nf 15\n");
}

static void
the_size_of_a_run_is_in_its_own_terms (void)
{
  static const char *const cases[][2] = {
    { "f 1 9", "1 thread" },
    { "f 1 9 | f 1 9", "2 ranks" },
    { "f 1 9 |& f 1 9 |& progress_engine 1 9", "2 threads" },
    { "f 1 9 |& f 1 9 |& f 1 9 | f 1 9 |& f 1 9 |& f 1 9", "2 ranks × 3 threads" },
    { "f 1 9 |& f 1 9 |& f 1 9 | f 1 9", "2 ranks, 4 threads" },
    { "f 1 9 |&0 k 1 1 |&0 k 1 1 |&1 k 1 1 | f 1 9 |&0 k 1 1", "2 ranks, 3 GPUs" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (hold_text (assay_view_describe_size (load_profile ("run", "TIME", cases[i][0]))),
                 cases[i][1]);
}

static void
a_trace_has_the_same_roles (void)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    assert_text (
        roles_of (load_view (format->write (format->id, "thread A\n 0 +f 90 -\n"
                                                        "thread 'Thread 1' 0\n 10 +f 80 -\n"
                                                        "thread 'CUDA[0:7]' 0\n 20 +kernel 30 -\n"
                                                        "thread B\n 0 +f 90 -"))),
        "main worker device main");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_role_follows_from_the_place_and_what_the_thread_does);
  ADD_TEST (short_threads_help_if_together_they_have_under_a_hundredth);
  ADD_TEST (helpers_count_only_when_they_are_selected);
  ADD_TEST (the_size_of_a_run_is_in_its_own_terms);
  ADD_TEST (a_trace_has_the_same_roles);
  return g_test_run ();
}
