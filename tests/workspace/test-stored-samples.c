/* Sampled trials in the library, in a .trial file and in a .ppk. */

#include "assay-line-ranking.h"
#include "assay-trial-file.h"
#include "command.h"
#include "copies.h"
#include "libraries.h"
#include "samples.h"
#include "support.h"
#include "user-folders.h"

static const char *
describe (AssayView *view)
{
  AssayTrial *trial = assay_view_get_trial (view);
  const AssayTimeline *timeline = assay_trial_get_timeline (trial);
  g_autoptr (AssayLineRanking) lines = assay_line_ranking_new (view, NULL, NULL, NULL, NULL);
  AssayView *range = cut_to (view, 20000, 40000);
  GString *text = hold_bytes (cells_of (view), -1);

  g_string_append_printf (text, "%d %g\n%s%s%s%s", timeline->has_ranks, timeline->duration,
                          cells_of (range), warnings_of (view),
                          samples_of (hold (assay_view_of_counters (view))),
                          rows_of (hold (assay_line_ranking_to_table (lines, 0)),
                                   "file line event exclusive inclusive"));
  for (guint i = 0; i < timeline->tracks->len; i++)
    {
      const AssayTrack *track = assay_timeline_track (timeline, i);

      g_string_append_printf (
          text, "\n%g:", assay_timeline_time_state (timeline, i, ASSAY_STATE_BLOCKED, 0, INFINITY));
      for (gsize j = 0; j < track->n_steps; j++)
        g_string_append_printf (text, " %g %u", track->times[j], track->stacks[j]);
    }
  return text->str;
}

static void
a_stored_trial_is_whole_without_its_file (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (sampled_scripts); i++)
    {
      AssayView *view = load_samples ("run", sampled_scripts[i]);
      g_autoptr (AssayImport) import =
          assay_import_new (hold_printf ("a/b/%u", i), &(AssayImportOptions){ 0 }, NULL);

      g_assert_true (assay_import_add_view (import, view, NULL));
      g_strfreev (assay_import_commit (import, NULL));
      g_assert_cmpuint (assay_import_get_remarks (import)->len, ==, 0);
      assert_text (describe (open_view (hold_printf ("lib:a/b/%u", i))), describe (view));
      assert_text (describe (open_view (scratch_write_bytes ("run.trial", encode_trial (view)))),
                   describe (view));
    }
}

static void
the_command_stores_and_exports_all_of_it (void)
{
  AssayView *view = load_samples ("run", sampled_scripts[0]);

  scratch_write_bytes ("run.trial", encode_trial (view));
  output_of ("library add run.trial --as a/b/c");
  assert_text (output_of ("top lib:a/b/c --from 0.02 --to 0.04 --format csv"),
               output_of ("top run.trial --from 0.02 --to 0.04 --format csv"));
  output_of ("library export lib:a/b -o out");
  assert_text (describe (open_view (scratch_path ("out/c.trial"))), describe (view));
}

static void
a_folder_of_ranks_is_one_trial (void)
{
  for (guint i = 0; i < 2; i++)
    scratch_write (
        hold_printf ("runs/job/rank-%u.assay", i),
        hold_printf ("# Assay recording, version 2\n# Rank: %u\n# Ranks: 2\n# Job: 1\n"
                     "# Sampled: TIME\ntime_ns,perf::TASK-CLOCK\n9000,5000\n#thread 0 7 7\n"
                     "#text 1 f\n#frame 0 1 0 0 0 0 0 0\n#stack 1 0 0\n#sample 0 5 0 5 1\n"
                     "# Exit status: 0\n",
                     i));
  assert_text (store (scratch_path ("runs"), "a/b"), "lib:a/b/job");
  g_assert_true (timeline_of (open_view ("lib:a/b/job"))->has_ranks);
  assert_contains (run ("convert runs/job -o runs/job/rank-1.assay").err,
                   "rank-1.assay holds the data");
  g_assert_true (g_str_has_prefix (scratch_read ("runs/job/rank-1.assay"), "# Assay"));
}

static void
no_changed_byte_leads_out_of_bounds (void)
{
  GString *file = encode_trial (load_samples ("run", "define f app a.c:1; 0 running\n"
                                                     "1 1 f:2>g; 2 blocked; 3 1 f:3"));
  GString *content = inflate_trial (file);
  guint n_refused = 0;

  g_string_truncate (file, TRIAL_HEADER_SIZE);
  for (gsize i = 0; i < content->len; i++)
    {
      GString *changed = hold_bytes (content->str, (gssize) content->len);
      GString *packed;
      g_autoptr (GBytes) bytes = NULL;
      g_autoptr (AssayView) view = NULL;
      g_autoptr (AssayLineRanking) lines = NULL;

      changed->str[i] ^= 3;
      packed = g_string_prepend_len (gzip (changed), file->str, (gssize) file->len);
      bytes = g_bytes_new (packed->str, packed->len);
      view = assay_trial_file_read (bytes, &(AssayLoadOptions){ 0 }, NULL, NULL);
      n_refused += view == NULL;
      if (view == NULL || !assay_trial_is_sampled (assay_view_get_trial (view)))
        continue;
      g_assert_nonnull (cut_to (view, 0, 2));
      lines = assay_line_ranking_new (view, NULL, NULL, NULL, NULL);
      if (lines != NULL)
        hold (assay_line_ranking_to_table (lines, 0));
    }
  g_assert_cmpuint (n_refused, >, content->len / 4);
}

static void
a_ppk_keeps_namesakes_apart (void)
{
  scratch_write_bytes (
      "run.trial", encode_trial (load_samples ("run", "0 running; 1 5 main; 2 7 main>f\n"
                                                      "define f libf.so; 3 9 main>f; 4 blocked")));
  g_assert_cmpint (run ("convert run.trial -o run.ppk").status, ==, 0);
  assert_text (cells_of (load_view (scratch_path ("run.ppk"))),
               "0.0.0 main: 1 2 5 21\n0.0.0 f: 1 0 7 7\n0.0.0 main => f: 1 0 7 7\n0.0.0 f "
               "[{libf.so}]: 1 0 9 9\n0.0.0 main => f [{libf.so}]: 1 0 9 9\n");
}

static void
a_ppk_keeps_the_run_time (void)
{
  scratch_write_bytes ("run.trial", encode_trial (load_samples ("run", "1x25 1 f; duration 100")));
  g_assert_cmpint (run ("convert run.trial -o run.ppk").status, ==, 0);
  assert_contains (output_of ("activities run.ppk"), "75 % is idle");
  g_assert_cmpint (run ("compare run.ppk run.trial --fail-above 1%").status, ==, 0);
}

static void
assert_same_as_ppk (const char *path)
{
  static const char *const commands[] = { "activities", "top -n 0 --callpaths", "tree" };

  g_assert_cmpint (run (hold_printf ("convert %s -o same.ppk", path)).status, ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    assert_text (output_of (hold_printf ("%s same.ppk", commands[i])),
                 output_of (hold_printf ("%s %s", commands[i], path)));
}

static void
a_ppk_gives_untimed_samples_back (void)
{
  scratch_write ("run.folded", "main;f 0.1\nmain;g;f 0.2\nf;f 7\nf 3\nmain;x_[k] 2\nalone 4\n");
  assert_same_as_ppk ("run.folded");
  scratch_write (
      "run.json",
      "{\"$schema\": \"https://www.speedscope.app/file-format-schema.json\","
      "\"shared\": {\"frames\": [{\"name\": \"f\"}, {\"name\": \"g\"}]}, \"profiles\": ["
      "{\"type\": \"sampled\", \"unit\": \"seconds\", \"samples\": [[0, 1]], \"weights\": [3]},"
      "{\"type\": \"sampled\", \"unit\": \"seconds\", \"samples\": [[1]], \"weights\": [2]}]}");
  assert_same_as_ppk ("run.json");
  assert_contains (output_of ("top same.ppk --format csv"), "g,5000000,5000000,,100,");
}

static void
a_ppk_adds_up_the_threads_of_a_recording (void)
{
  const char *path = hold_quoted (sample_path ("recorded-word-count.assay"));

  g_assert_cmpint (run (hold_printf ("convert %s -o run.ppk", path)).status, ==, 0);
  assert_text (output_of ("top run.ppk -n 3 --format csv"),
               output_of (hold_printf ("top %s -n 3 --format csv", path)));
  assert_contains (output_of ("activities run.ppk"), "Of 1.28 s on 3 threads, 77 % is work");
}

static void
the_gate_judges_samples_by_any_statistic (void)
{
  scratch_write_bytes ("a.trial", encode_trial (load_samples ("a", "1x20 1 f; duration 100")));
  scratch_write_bytes ("b.trial", encode_trial (load_samples ("b", "1x40 1 f; duration 100")));
  g_assert_cmpint (run ("compare a.trial b.trial --stat max --fail-above 90%").status, ==, 3);
  g_assert_cmpint (run ("compare a.trial b.trial --by calls --fail-above 90%").status, ==, 3);
  g_assert_cmpint (run ("compare a.trial b.trial --stat max --fail-above 110%").status, ==, 0);
  g_assert_cmpint (run ("compare a.trial b.trial --stat total --fail-above 1%").status, ==, 0);
}

int
main (int argc, char **argv)
{
  init_with_user_folders (&argc, &argv);
  ADD_USER_TEST (a_stored_trial_is_whole_without_its_file);
  ADD_USER_TEST (the_command_stores_and_exports_all_of_it);
  ADD_USER_TEST (a_folder_of_ranks_is_one_trial);
  ADD_USER_TEST (no_changed_byte_leads_out_of_bounds);
  ADD_USER_TEST (a_ppk_keeps_namesakes_apart);
  ADD_USER_TEST (a_ppk_keeps_the_run_time);
  ADD_USER_TEST (a_ppk_gives_untimed_samples_back);
  ADD_USER_TEST (a_ppk_adds_up_the_threads_of_a_recording);
  ADD_USER_TEST (the_gate_judges_samples_by_any_statistic);
  return run_with_user_folders ();
}
