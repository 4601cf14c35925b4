/* Recordings with call stacks, and folders of ranks. What is written here is synthetic. */

#include "assay-load.h"
#include "assay-stack-lines.h"
#include "support.h"

#define SIGNATURE "# Assay recording, version 2\n"
#define TITLES "# Sampled: TIME page-faults\ntime_ns,perf::TASK-CLOCK\n1000000,900000\n"
#define DEFINITIONS                                                                                \
  "#thread 0 70 70\n#text 1 main\n#text 2 /bin/app\n#text 3 /src/a.c\n#text 4 f<a\\054 b>\n"       \
  "#text 5 [kernel]\n#name 0 1\n#frame 0 1 2 3 10 3 12 0\n#frame 1 4 2 3 20 3 21 0\n"              \
  "#frame 2 5 5 0 0 0 0 1\n#stack 1 0 0\n#stack 2 1 1\n#stack 3 0 2\n"
#define SAMPLES                                                                                    \
  "#state 0 0 0\n#sample 0 100 0 100 2\n#sample 0 200 0 100 1\n#sample 0 250 1 61 2\n"             \
  "#sample 0 300 0 100 3\n#state 0 300 2\n"
#define END "2000000,5\n# Exit status: 0\n"
#define WHOLE SIGNATURE TITLES DEFINITIONS SAMPLES END

static AssayView *
load_text (const char *text)
{
  return try_load_view (scratch_write ("run.assay", text));
}

static void
assert_has_ranking (AssayView *view)
{
  const char *rows =
      rows_of (rank (view, .statistic = ASSAY_STATISTIC_TOTAL), "event exclusive inclusive");

  assert_contains (rows, "f<a, b> 100 100\n");
  assert_contains (rows, "main 100 200\n");
  assert_contains (rows, "[kernel] 100 100\n");
}

static void
stacks_states_and_counters_are_read (void)
{
  AssayView *view = load_text (WHOLE);
  AssayTrial *trial = assay_view_get_trial (view);
  const AssayTimeline *timeline = assay_trial_get_timeline (trial);
  const AssaySite *site = &g_array_index (timeline->sites, AssaySite,
                                          assay_timeline_track (timeline, 0)->sample_sites[0]);
  const AssaySourceLine *line = &g_array_index (timeline->lines, AssaySourceLine, site->line);

  assert_text (warnings_of (view), "");
  assert_has_ranking (view);
  assert_close (table_number (rank (view, .metric = "page-faults"), "main", "inclusive"), 61);
  assert_close (assay_timeline_time_state (timeline, 0, ASSAY_STATE_BLOCKED, 0, 2000), 1700);
  assert_text (line->file, "/src/a.c");
  g_assert_cmpuint (line->number, ==, 21);
  assert_contains (samples_of (view), "900");
}

static void
without_a_sample_of_code_it_is_a_counter_trace (void)
{
  AssayView *view = load_text (SIGNATURE TITLES DEFINITIONS "#sample 0 300 0 100 3\n" END);
  AssayTrial *growing =
      hold (assay_load (scratch_write ("live", SIGNATURE TITLES DEFINITIONS SAMPLES),
                        &(AssayLoadOptions){ .is_live = TRUE }, NULL, NULL));

  g_assert_null (assay_trial_get_profile (assay_view_get_trial (view)));
  assert_contains (samples_of (view), "900");
  g_assert_null (assay_trial_get_profile (growing));
  g_assert_cmpuint (assay_trial_get_series (growing)->len, ==, 1);
}

static void
a_cut_leaves_the_whole_lines (void)
{
  for (gsize length = strlen (SIGNATURE TITLES); length < strlen (WHOLE) - 2; length++)
    {
      const char *text = hold_text (g_strndup (WHOLE, length));
      AssayView *view = load_text (text);

      assert_contains (warnings_of (view), "interrupted");
      g_assert_cmpint (assay_trial_is_sampled (assay_view_get_trial (view)), ==,
                       strstr (text, "#sample 0 100 0 100 2\n") != NULL);
    }
}

static void
a_bad_line_is_named_and_ends_the_reading (void)
{
  static const char *const cases[][2] = {
    { "#sample 1 400 0 100 2", "no line above defines the number 1" },
    { "#sample 0 400 2 100 2", "no line above defines the number 2" },
    { "#sample 0 400 0 100 0", "no line above defines the number 0" },
    { "#sample 0 400 0 100 4", "no line above defines the number 4" },
    { "#sample 0 400 0 -100 2", "expected 5 whole numbers" },
    { "#sample 0 400 0 1.5 2", "expected 5 whole numbers" },
    { "#sample 0 400 0 100", "expected 5 whole numbers" },
    { "#stack 4 4 0", "no line above defines the number 4" },
    { "#stack 5 1 0", "expected the number 4, not 5" },
    { "#frame 3 1 2 3 1 6 1 0", "no line above defines the number 6" },
    { "#frame 3 1 2 3 1 3 1 3", "a number is too large" },
    { "#state 0 400 4", "a number is too large" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayView *view = load_text (hold_printf (
          SIGNATURE TITLES DEFINITIONS SAMPLES "%s\n#sample 0 500 0 100 2\n" END, cases[i][0]));

      assert_contains (loss_of (view), hold_printf ("Line 24: %s", cases[i][1]));
      assert_has_ranking (view);
    }
}

static void
other_comments_and_a_spreadsheets_padding_do_no_harm (void)
{
  g_auto (GStrv) lines = g_strsplit (WHOLE, "\n", -1);
  g_autofree char *padded = g_strjoinv (",,\r\n", lines);

  assert_has_ranking (load_text (SIGNATURE TITLES "#later 1 2\n" DEFINITIONS SAMPLES END));
  assert_has_ranking (load_text (padded));
  assert_text (warnings_of (load_text ("# Assay recording, version 1\n" TITLES "#sample me\n" END)),
               "");
}

static void
any_name_comes_back_as_it_was_written (void)
{
  const char *name = "op\"\"_x<'\\n', é>; #\t\n0";
  GString *text = hold_bytes (SIGNATURE TITLES, -1);
  AssaySampleSink *sink =
      hold_with (assay_stack_lines_new (text), (GDestroyNotify) assay_stack_lines_free);
  guint32 outer =
      sink->add_frame (sink, &(AssayFrame){ hold_text (g_strnfill (99999, 'x')) }, NULL);
  guint32 inner = sink->add_frame (sink, &(AssayFrame){ name }, NULL);
  guint32 stack = sink->add_stack (sink, sink->add_stack (sink, 0, outer, NULL), inner, NULL);

  sink->add_sample (sink, sink->add_thread (sink, 1, 1, NULL), 10, 0, 7, stack, NULL);
  assert_close (table_number (rank (load_text (g_string_append (text, END)->str), .limit = 0), name,
                              "exclusive"),
                7);
}

static void
an_old_note_on_mips_is_no_warning (void)
{
  AssayView *view = load_text ("# Assay recording, version 1\n# Note: Es gibt keine MIPS\n"
                               "# Note: Mind this\n" TITLES END);

  assert_text (warnings_of (view), "Mind this\n");
  assert_contains (metadata_of (view), "No MIPS=Es gibt keine MIPS");
}

#define MINUTE G_GINT64_CONSTANT (60000000)

static void
write_rank (const char *name, guint rank, const char *more, gint64 start)
{
  scratch_write (hold_printf ("run/%s", name),
                 hold_printf (SIGNATURE
                              "# Rank: %u\n%s# Host: node-%u\n# Start us: %" G_GINT64_FORMAT
                              "\n" TITLES DEFINITIONS SAMPLES END,
                              rank, more, rank, start));
}

static const char *
list_ranks (AssayView *view)
{
  GString *ranks = hold_bytes ("", -1);

  for (guint i = 0; i < profile_of (view)->threads->len; i++)
    g_string_append_printf (ranks, "%d", assay_profile_thread (profile_of (view), i)->id.node);
  return ranks->str;
}

static AssayView *
load_ranks (void)
{
  return try_load_view (scratch_path ("run"));
}

static void
a_folder_of_ranks_is_one_trial (void)
{
  AssayView *view;
  const AssayTimeline *timeline;

  write_rank ("rank-0.assay", 0, "# Ranks: 2\n", 5400);
  write_rank ("rank-1.assay", 1, "# Ranks: 2\n", 5000);
  view = load_view (scratch_path ("run"));
  timeline = timeline_of (view);
  assert_text (list_ranks (view), "01");
  g_assert_false (assay_trial_is_summed (assay_view_get_trial (view)));
  assert_contains (metadata_of (view), "1.0.0 Hostname=node-1\n");
  assert_close (assay_timeline_track (timeline, 0)->sample_times[0], 500);
  assert_close (assay_timeline_track (timeline, 1)->sample_times[0], 100);
  assert_close (timeline->duration, 2400);
  assert_has_ranking (load_view (scratch_path ("run/rank-1.assay")));
}

static void
missing_and_damaged_ranks_are_said (void)
{
  write_rank ("rank-1.assay", 1, "# Ranks: 6\n", 1);
  write_rank ("rank-2.assay", 2, "# Ranks: 6\n# Signal: 9\n", 1);
  scratch_write ("run/rank-3.assay", "Notes\n");
  assert_text (list_ranks (load_ranks ()), "12");
  assert_contains (warnings_of (load_ranks ()), "The files of ranks 0, 3-5 are missing");
  assert_contains (warnings_of (load_ranks ()), "rank-2.assay: The command was ended by signal 9");
  assert_contains (warnings_of (load_ranks ()), "rank-3.assay is left out");
}

static void
files_of_another_run_are_left_out (void)
{
  write_rank ("rank-0.assay", 0, "# Ranks: 3\n# Job: new\n", 20);
  write_rank ("rank-1.assay", 1, "# Ranks: 3\n# Job: old\n", 10);
  write_rank ("rank-1.assay.part", 1, "# Ranks: 3\n# Job: new\n", 20);
  write_rank ("rank-2.assay", 2, "# Ranks: 3\n# Job: new\n", 5 * MINUTE);
  write_rank ("rank-3.assay", 3, "# Ranks: 4\n# Job: new\n", 10);
  assert_text (list_ranks (load_ranks ()), "012");
  assert_text (warnings_of (load_ranks ()), "2 files are from another run, going by their "
                                            "timestamps, and are left out: rank-1.assay, "
                                            "rank-3.assay\n");

  write_rank ("rank-0.assay", 0, "", 10 * MINUTE);
  write_rank ("rank-1.assay", 1, "", 10 * MINUTE + 1000);
  write_rank ("rank-2.assay", 2, "", 8 * MINUTE);
  assert_text (list_ranks (load_ranks ()), "01");
}

static void
ranks_without_stacks_say_what_to_open (void)
{
  scratch_write ("run/rank-0.assay", "# Assay recording, version 1\n# Rank: 0\ntime_ns,a\n" END);
  assert_contains (load_error (scratch_path ("run"))->message, "Open one rank’s file");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (stacks_states_and_counters_are_read);
  ADD_TEST (without_a_sample_of_code_it_is_a_counter_trace);
  ADD_TEST (a_cut_leaves_the_whole_lines);
  ADD_TEST (a_bad_line_is_named_and_ends_the_reading);
  ADD_TEST (other_comments_and_a_spreadsheets_padding_do_no_harm);
  ADD_TEST (any_name_comes_back_as_it_was_written);
  ADD_TEST (an_old_note_on_mips_is_no_warning);
  ADD_TEST (a_folder_of_ranks_is_one_trial);
  ADD_TEST (missing_and_damaged_ranks_are_said);
  ADD_TEST (files_of_another_run_are_left_out);
  ADD_TEST (ranks_without_stacks_say_what_to_open);
  return g_test_run ();
}
