/* Records a program whose profile is known, built without frame pointers, with the rights of an
 * ordinary user. */

#include "assay-load.h"
#include "command.h"
#include "support.h"

#define SHARE_TOLERANCE 0.03
#define N_PAGES 4096

/* One recording serves all the tests of the workload. */
static AssayView *workload;
static char *printed;

/* NULL, and the test is skipped, where the machine lets no user sample. */
static AssayView *
record (const char *arguments, char **output)
{
  Outcome outcome = run_unprivileged (hold_printf ("record -o out.assay %s", arguments));

  if (outcome.status == 127 || strstr (outcome.err, "perf_event_paranoid") != NULL
      || strstr (outcome.err, "offers no performance counters") != NULL
      || strstr (outcome.err, "There are no call stacks") != NULL)
    {
      g_test_skip ("An ordinary user may not sample here");
      return NULL;
    }
  g_assert_cmpint (outcome.status, ==, 0);
  if (output != NULL)
    *output = g_strdup (outcome.out);
  return try_load_view (scratch_path ("out.assay"));
}

static gboolean
record_workload (void)
{
  if (workload == NULL)
    g_set_object (&workload, record (hold_printf ("--sample page-faults '%s'",
                                                  built_path ("record/known-shares")),
                                     &printed));
  return workload != NULL;
}

/* A number of the workload's first line that begins with these words, counted from after them. */
static double
get_printed (const char *words, guint index)
{
  char *at = strstr (printed, words) + strlen (words);
  double number = 0;

  for (guint i = 0; i <= index; i++)
    number = g_ascii_strtod (at, &at);
  return number;
}

static double
get_span (const char *name, guint end)
{
  return (get_printed (hold_printf ("span\t%s\t", name), end)
          - get_printed ("span\tphase_one\t", 0))
         / 1000;
}

static AssayTable *
rank_totals (AssayView *view, char *metric)
{
  return rank (view, .statistic = ASSAY_STATISTIC_TOTAL, .metric = metric);
}

/* As in "main>f:12", with the line of the innermost frame. */
static const char *
spell_site (const AssayTimeline *timeline, guint32 index)
{
  GString *text = hold_bytes ("", -1);

  for (const AssaySite *site; index != 0; index = site->parent)
    {
      const AssaySourceLine *line;

      site = &g_array_index (timeline->sites, AssaySite, index);
      line = &g_array_index (timeline->lines, AssaySourceLine, site->line);
      g_string_prepend (text, text->len == 0 ? hold_printf (":%u", line->number) : ">");
      g_string_prepend (text, line->function->name);
    }
  return text->str;
}

/* The time of the stacks that match, on the threads whose name does. */
static double
sum_time (AssayView *view, const char *thread_pattern, const char *stack_pattern)
{
  const AssayTimeline *timeline = timeline_of (view);
  double sum = 0;

  for (guint i = 0; i < timeline->tracks->len; i++)
    {
      const AssayTrack *track = assay_timeline_track (timeline, i);
      const char *name =
          assay_metadata_lookup (assay_profile_thread (profile_of (view), i)->metadata, "Name");

      for (gsize j = 0; j < track->n_samples; j++)
        if (track->sample_metrics[j] == 0
            && g_pattern_match_simple (thread_pattern, name != NULL ? name : "")
            && g_pattern_match_simple (stack_pattern,
                                       spell_site (timeline, track->sample_sites[j])))
          sum += track->sample_weights[j];
    }
  return sum;
}

/* The workload spends 2.2 seconds in all. Its own clock leaves out what a host steals. */
static void
assert_share (const char *thread, const char *stack, double seconds)
{
  double whole = sum_time (workload, "*", "*") - sum_time (workload, "*", "[lost samples]:0");

  g_assert_cmpfloat_with_epsilon (sum_time (workload, thread, stack) / whole, seconds / 2.2,
                                  SHARE_TOLERANCE);
}

static void
functions_have_their_shares_and_whole_stacks (void)
{
  if (!record_workload ())
    return;
  assert_share ("known*", "_start>*>main>phase_one>work_50:*", 0.5);
  assert_share ("known*", "_start>*>main>phase_one>host>work_30:*", 0.3);
  assert_share ("known*", "_start>*>main>phase_one>work_20:*", 0.2);
  assert_share ("known*", "*>main>phase_two>descend>descend>*>descend>at_depth:*", 0.1);
  assert_share ("known*", "*>main>phase_two>*qsort*>compare_slowly:*", 0.1);
  assert_share ("worker", "*>worker_main>thread_work:*", 0.3);
  assert_share ("child", "*>main>child_main>child_work:*", 0.2);
}

static void
the_hot_line_is_told_from_its_neighbour (void)
{
  int hot;

  if (!record_workload ())
    return;
  hot = (int) get_printed ("cpu\ttwo_lines\t", 0);
  assert_share ("*", hold_printf ("*>two_lines:%d", hot), 0.4);
  assert_share ("*", hold_printf ("*>two_lines:%d", hot + 1), 0.1);
}

static double
sum_task_clock (void)
{
  g_auto (GStrv) lines = g_strsplit (scratch_read ("out.assay"), "\n", -1);
  double sum = 0;

  for (guint i = 0; lines[i] != NULL; i++)
    if (g_ascii_isdigit (*lines[i]))
      sum += g_ascii_strtod (strchr (lines[i], ',') + 1, NULL) / 1000;
  return sum;
}

/* In the recording's time, in which the workload's own begins a little late. */
static double
find_start_of_nap (void)
{
  const AssayTrack *track = assay_timeline_track (timeline_of (workload), 0);

  for (gsize i = 0; i + 1 < track->n_states; i++)
    if (track->states[i] == ASSAY_STATE_BLOCKED && track->state_times[i] >= get_span ("nap", 0)
        && track->state_times[i + 1] - track->state_times[i] > 0.24 * G_USEC_PER_SEC)
      return track->state_times[i];
  g_error ("The main thread never slept");
}

static void
the_sleep_is_blocked_time_between_two_phases (void)
{
  AssayView *before, *after;
  double nap;

  if (!record_workload ())
    return;
  nap = find_start_of_nap ();
  assert_close (
      assay_timeline_time_state (timeline_of (workload), 0, ASSAY_STATE_BLOCKED, nap, nap + 240000),
      240000);
  before = cut_to (workload, 0, nap);
  after = cut_to (workload, nap, timeline_of (workload)->duration);
  assert_close (table_number (rank_totals (before, NULL), "phase_one", "inclusive"),
                sum_time (workload, "*", "*>phase_one*"));
  assert_close (table_number (rank_totals (after, NULL), "phase_two", "inclusive"),
                sum_time (workload, "*", "*>phase_two*"));
  assert_text (hold_text (g_strndup (rows_of (rank_totals (before, NULL), "event"), 8)),
               "work_50\n");
  assert_text (hold_text (g_strndup (rows_of (rank_totals (after, NULL), "event"), 10)),
               "two_lines\n");
}

static void
page_faults_fall_to_their_function (void)
{
  if (record_workload ())
    g_assert_cmpfloat_with_epsilon (
        table_number (rank_totals (workload, "page-faults"), "touch_pages", "inclusive"), N_PAGES,
        N_PAGES / 5.0);
}

static void
assert_adds_up (AssayView *view)
{
  g_assert_cmpfloat_with_epsilon (sum_time (view, "*", "*"), sum_task_clock (),
                                  0.05 * sum_task_clock ());
}

/* The shell's loop makes sure of a sample in a program's own code. */
#define BUSY_SHELL "-e task-clock sh -c 'i=0; while [ $i -lt 10000 ]; do i=$((i+1)); done; "

static void
time_in_the_kernel_is_shown_as_such (void)
{
  AssayView *view =
      record (BUSY_SHELL "dd if=/dev/zero of=/dev/null bs=1M count=5000 status=none'", NULL);

  if (view == NULL)
    return;
  assert_adds_up (view);
  g_assert_cmpfloat (
      sum_time (view, "dd", "[kernel]:0"), >,
      0.6 * (sum_time (view, "dd", "*") - sum_time (view, "dd", "[lost samples]:0")));
}

static void
short_processes_add_up_too (void)
{
  AssayView *view =
      record ("--rate 200 " BUSY_SHELL "for i in $(seq 100); do env true; done'", NULL);

  if (view == NULL)
    return;
  assert_adds_up (view);
  g_assert_cmpfloat (sum_time (view, "true", "[too short to sample]:0"), >, 0);
}

/* The command stops its recorder until the rings have overflowed. */
static void
lost_samples_are_shown_as_such (void)
{
  AssayView *view = record (hold_printf ("--rate 5000 " BUSY_SHELL
                                         "kill -STOP $PPID; \"$0\" 0.2; kill -CONT $PPID' '%s'",
                                         built_path ("record/known-shares")),
                            NULL);

  if (view == NULL)
    return;
  assert_contains (warnings_of (view), "were lost");
  g_assert_cmpfloat (sum_time (view, "*", "[lost samples]:0"), >,
                     sum_time (view, "*", "[kernel]:0"));
  g_assert_cmpfloat (sum_time (view, "*", "*"), >, 0.8 * sum_task_clock ());
  g_assert_cmpfloat (sum_time (view, "*", "*"), <, 1.5 * sum_task_clock ());
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  ADD_TEST (functions_have_their_shares_and_whole_stacks);
  ADD_TEST (the_hot_line_is_told_from_its_neighbour);
  ADD_TEST (the_sleep_is_blocked_time_between_two_phases);
  ADD_TEST (page_faults_fall_to_their_function);
  ADD_TEST (time_in_the_kernel_is_shown_as_such);
  ADD_TEST (short_processes_add_up_too);
  ADD_TEST (lost_samples_are_shown_as_such);
  status = g_test_run ();
  g_clear_object (&workload);
  g_free (printed);
  return status;
}
