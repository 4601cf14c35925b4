/* Storing, naming, finding and exporting trials, in the core and through assay-cli. */

#include <glib/gstdio.h>
#include <utime.h>

#include "assay-trial-file.h"
#include "command.h"
#include "libraries.h"
#include "support.h"
#include "user-folders.h"

#define TRACE                                                                                      \
  "function MPI_Send MPI mpi.c\n function spare IDLE\n counter PAPI_TOT_INS\n"                     \
  "counter heat absolute\n"                                                                        \
  "thread 'Rank 0'\n 0 +main PAPI_TOT_INS=0 heat=3 10 +MPI_Send >1:64 PAPI_TOT_INS=70 30 - heat=5" \
  " 90 - PAPI_TOT_INS=500\n thread 'Rank 1'\n 0 +main 40 <0:64 80 -"

static const char *
write_small_run (const char *name)
{
  return write_run (name, hold_printf ("'%s' 1 0 5 5 0\n", name), NULL);
}

/* One of each thing that a trial can hold, under the names of write_inputs() and these. */
static const char *const sources[] = { "a",        "cycles.ppk", "a.pec",      "clock.pec",
                                       "gaps.csv", "samples",    "summary.xml" };

static void
write_sources (void)
{
  write_inputs ();
  scratch_write_bytes ("clock.pec",
                       encode_pec (PEC_125, PEC_BRANCHES, PEC_INSTRUCTIONS,
                                   PEC_SAMPLES ({ 8, G_MAXUINT32, G_MAXUINT32, 434000000 },
                                                { 0, 16000, 1000, 680000000 })));
  scratch_write ("gaps.csv", "0.1,7,,instructions,9,100.00\n0.1,5000000001,,cycles,9,100.00\n"
                             "0.35,<not counted>,,instructions,0,0.00\n0.35,9,,cycles,9,100.00\n");
  write_run ("samples",
             "'a => b' 1 0 1 1 0\n'[SAMPLE] f [{x.c} {1}]' 1 1 10 10 0 GROUP='ONE|TWO'\n"
             "'[SAMPLE] f [{x.c} {2}]' 2 0 20 21 0\n'[SAMPLE] f [{x.c} {3}]' 4 0 40 40 0\n",
             NULL);
  scratch_write ("summary.xml",
                 "<profile_xml><definitions thread='*'><metric id='0'><name>TIME</name></metric>"
                 "<event id='0'><name>all</name></event></definitions>"
                 "<derivedprofile derivedentity='total'><derivedinterval_data metrics='0'>"
                 "0 4 0 16 16</derivedinterval_data></derivedprofile>"
                 "<derivedprofile derivedentity='mean_all'><derivedinterval_data metrics='0'>"
                 "0 1 0 4 4</derivedinterval_data></derivedprofile></profile_xml>");
}

static const char *
describe (AssayView *view)
{
  AssayTrial *trial = assay_view_get_trial (view);
  const AssayProfile *profile = assay_trial_get_profile (trial);
  const GPtrArray *series = assay_trial_get_series (trial);
  GString *text = hold_bytes (assay_trial_get_format (trial), -1);

  g_string_append_printf (text, "\n%s%s", metadata_of (view), warnings_of (view));
  if (profile != NULL)
    g_string_append_printf (text, "%s\n%s%s%s%u %d %d\n", metrics_of (view), cells_of (view),
                            user_cells_of (view), groups_of (view), profile->n_summarised_threads,
                            profile->is_from_stacks, profile->has_all_paths);
  for (guint i = 0; profile != NULL && i < profile->events->len; i++)
    g_string_append_printf (text, "%d",
                            assay_profile_event (profile, i)->stored_stack != ASSAY_NO_INDEX);
  for (guint i = 0; i < series->len; i++)
    {
      const AssaySeriesInfo *info = assay_series_get_info (series->pdata[i]);
      AssaySeriesSummary all = assay_series_summarise (series->pdata[i], 0, G_MAXSIZE);

      g_string_append_printf (
          text, "\n%s %s %d %s: %zu to %.17g, %.17g %.17g %.17g", info->id, info->counter,
          info->kind, assay_unit_get_id (info->unit), all.n_samples,
          assay_time_axis_edge (assay_series_get_axis (series->pdata[i]), all.n_samples), all.mean,
          all.min, all.max);
    }
  return text->str;
}

static void
assert_same_output (const char *command, const char *original, const char *copy)
{
  Outcome expected = run (hold_printf ("%s --format json %s", command, original));
  Outcome actual = run (hold_printf ("%s --format json %s", command, copy));

  g_assert_cmpint (expected.status, ==, 0);
  assert_text (actual.out, expected.out);
}

static void
a_copy_and_its_export_are_like_the_original (void)
{
  write_sources ();
  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      const char *original = describe (open_view (scratch_path (sources[i])));
      const char *name = store (scratch_path (sources[i]), "app/all");
      gboolean has_profile = assay_view_get_profile (open_view (name), NULL) != NULL;

      assert_text (describe (open_view (name)), original);
      assert_same_output (has_profile ? "top --kind all --callpaths" : "samples", sources[i], name);
      output_of (hold_printf ("library export %s -o copy.trial", name));
      assert_text (describe (open_view (scratch_path ("copy.trial"))), original);
    }
}

static void
an_event_trace_has_its_timeline_while_its_files_stay (void)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    {
      const char *path = format->write (format->id, TRACE);
      const char *name = hold_printf ("lib:app/traces/%s", format->id);
      AssayView *original = open_view (path);
      const char *tree = output_of (hold_printf ("tree %s", path));
      const char *samples = output_of (hold_printf ("counters %s --format csv", path));
      Outcome added = run (hold_printf ("library add %s --as %s", path, name));

      assert_contains (added.err, "its timeline needs the files of");
      g_assert_no_errno (g_utime (path, NULL));
      assert_text (steps_of (open_view (name)), steps_of (original));
      assert_text (assay_view_get_name (open_view (name)), format->id);
      assert_same_output ("top --from 0.00002", path, name);
      assert_same_output ("groups --regroup file", path, name);
      if (g_str_equal (format->id, "otf"))
        {
          assert_text (output_of (hold_printf ("regroup %s -o new.otf", name)), "");
          assert_same_output ("groups", hold_printf ("%s --regroup small", path), "new.otf");
        }

      g_assert_no_errno (g_unlink (path));
      assert_contains (warnings_of (open_view (name)), "is gone");
      assert_text (cells_of (open_view (name)), cells_of (original));
      assert_text (run (hold_printf ("tree %s", name)).out, tree);
      assert_contains (run (hold_printf ("top %s", name)).err, "is gone");
      assert_contains (run (hold_printf ("chart timeline %s -o t.svg", name)).err, "is gone");
      assert_text (run (hold_printf ("counters %s --format csv", name)).out, samples);
      assert_contains (run (hold_printf ("top %s --from 0.00002", name)).err,
                       "takes the trace itself");
    }
}

static void
the_path_in_an_exported_trial_is_never_followed (void)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    {
      const char *name = store (format->write (format->id, TRACE), "app/traces");
      const char *copies[] = { scratch_path ("copy.trial"), NULL };

      output_of (hold_printf ("library export %s -o copy.trial", name));
      copies[1] = store (copies[0], hold_printf ("app/copies/%s", format->id));
      for (guint i = 0; i < G_N_ELEMENTS (copies); i++)
        {
          AssayView *copy = open_view (copies[i]);

          assert_contains (warnings_of (copy), "does not open its trace");
          g_assert_null (timeline_of (copy));
          assert_text (cells_of (copy), cells_of (open_view (name)));
        }
    }
}

static void
a_trace_that_was_run_again_is_not_used (void)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    {
      const char *path = format->write (hold_printf ("%s/t", format->id), "thread a\n 0 +f 10 -");
      const char *name = store (path, "app/traces");
      const char *aside = scratch_path (hold_printf ("old-%s", format->id));

      g_assert_no_errno (g_rename (scratch_path (format->id), aside));
      format->write (hold_printf ("%s/t", format->id), "thread a\n 0 +f 20 -");
      assert_contains (warnings_of (open_view (name)), "has changed");
      assert_text (cells_of (open_view (name)), "0.0.0 f: 1 0 10 10\n");
    }
}

static void
keeps_speed_groups_and_notes (void)
{
  g_autoptr (GError) error = NULL;

  write_inputs ();
  output_of ("library add a.pec --as p/e/phone --mhz 434 --notes 'cold\ncache'");
  output_of ("library add a --as p/e/solver --pattern 'Mine=solve*'");
  assert_same_output ("counters", "a.pec --mhz 434", "lib:p/e/phone");
  assert_same_output ("counters --mhz 200", "a.pec", "lib:p/e/phone");
  assert_same_output ("groups", "a --pattern 'Mine=solve*'", "lib:p/e/solver");
  assert_text (output_of ("library notes p/e/phone"), "cold\ncache\n");

  assert_text (output_of ("library export p -o out"), "out/e/phone.trial\nout/e/solver.trial\n");
  assert_same_output ("counters", "lib:p/e/phone", "out/e/phone.trial");
  assert_same_output ("groups", "lib:p/e/solver", "out/e/solver.trial");
  output_of ("library add out --as q/e");
  assert_text (output_of ("library notes q/e/phone.trial"), "cold\ncache\n");

  assay_library_save_settings (at_megahertz (open_view ("lib:p/e/phone"), 200), &error);
  g_assert_no_error (error);
  assert_same_output ("counters", "a.pec --mhz 200", "lib:p/e/phone");
}

static void
exports_a_plain_profile_as_a_ppk (void)
{
  write_inputs ();
  store (scratch_path ("a"), "app/e/..\\/a");
  store (scratch_path ("a.pec"), "app/e/trace");
  assert_text (output_of ("library export app/e -o out"), "out/_._a.ppk\nout/trace.trial\n");
  assert_text (output_of ("library export app/e/trace -o out"), "out/trace (2).trial\n");
  assert_text (cells_of (load_view (scratch_path ("out/_._a.ppk"))),
               cells_of (load_view (scratch_path ("a"))));
  assert_contains (run ("library export app/e/trace -o trace.ppk").err, "holds only profiles");
  assert_contains (run (hold_printf ("library export app/e/trace -o %s", library_path ())).err,
                   "the library itself");
}

static void
names_are_free_text (void)
{
  const char *run = write_small_run ("f");

  assert_text (store (run, " I\\/O / x'; DROP TABLE trial;-- /a\\b%/"),
               "lib:I\\/O/x'; DROP TABLE trial;--/a\\\\b%");
  assert_text (run_sql ("SELECT application || name FROM trial"), "I/Oa\\b%");
  assert_text (assay_view_get_name (open_view ("lib:I\\/O/x'; DROP TABLE trial;--/a\\\\b%")),
               "a\\b%");

  store (run, "app/e/caf\u00e9");
  g_assert_error (store_error (run, "app/e/cafe\u0301"), G_IO_ERROR, G_IO_ERROR_EXISTS);
  assert_contains (open_error ("lib:APP/e/caf\u00e9")->message, "but lib:app/e/caf\u00e9 is");
  store (run, "APP/e/caf\u00e9");

  assert_contains (store_error (run, "app//t")->message, "empty part");
  assert_contains (store_error (run, "app")->message, "no experiment");
  assert_contains (store_error (run, "a/b/c/d")->message, "more parts");
  assert_contains (store_error (run, "a/b/\xff")->message, "UTF-8");
  assert_contains (store_error (run, hold_printf ("a/b/%0301d", 0))->message, "at most 300");
  assert_contains (open_error ("lib:app/e")->message, "such as lib:app/e/caf\u00e9");
}

static void
adds_a_folder_of_runs (void)
{
  const char *xml;
  Outcome outcome;

  write_sources ();
  xml = scratch_read ("summary.xml");
  write_small_run ("study/n16");
  write_small_run ("study/n2");
  write_small_run ("study/O2/run");
  write_small_run ("study/O3/run");
  scratch_write ("study/merged/tauprofile.xml", xml);
  scratch_write ("study/tauprofile.xml", xml);
  scratch_write_bytes ("study/a.pec", read_bytes (scratch_path ("a.pec")));
  scratch_write ("study/README", "Runs of the solver");
  scratch_write ("study/empty.ppk", "");
  g_assert_no_errno (symlink (".", scratch_path ("study/O2/again")));

  outcome = run ("library add study --as s/e");
  g_assert_cmpint (outcome.status, ==, 0);
  assert_contains (outcome.err, "1 file that is no run: README");
  assert_contains (outcome.err, "empty.ppk: The file is empty");
  assert_text (stored_names (NULL),
               "s/e/O2-run s/e/O3-run s/e/a.pec s/e/merged s/e/n2 s/e/n16 s/e/study");

  write_run ("study/n2", "'again' 1 0 1 1 0\n", NULL);
  assert_text (store (scratch_path ("study"), "s/e"), "lib:s/e/n2 (2)");
  assert_contains (store_error (scratch_path (""), "s/e/one")->message, "Several runs");
  g_assert_cmpint (run ("library add a missing --as s/other").status, ==, 1);
  assert_lacks (stored_names (NULL), "other");
}

static void
an_experiment_stands_for_its_runs (void)
{
  write_inputs ();
  write_run ("c", "'main' 1 1 16 22 0\n'solve(int, int)' 1 0 6 6 0\n", NULL);
  output_of ("library add a b --as app/sizes");
  output_of ("library add b c --as app/repeats");
  assert_same_output ("scaling", "a b", "lib:app/sizes");
  assert_same_output ("compare", "b c --vs a", "lib:app/repeats lib:app/sizes/a");
  assert_contains (run ("scaling lib:app/none").err, "lib:app/none is not in the library");
}

static void
searches_names_notes_and_metadata (void)
{
  assert_text (output_of ("library list --format json"), "[\n]\n");
  g_assert_false (g_file_test (library_path (), G_FILE_TEST_EXISTS));
  write_inputs ();
  store (scratch_path ("a"), "Über/e/a");
  store_with (scratch_path ("b"), "app/e/b", &(AssayImportOptions){ .notes = "On 100% of Alpha" });
  assert_text (stored_names ("UBER"), "Über/e/a");
  assert_text (stored_names ("alpha"), "app/e/b Über/e/a");
  assert_text (stored_names ("host=alph"), "Über/e/a");
  assert_text (stored_names ("alpha app/e"), "app/e/b");
  assert_text (stored_names ("%"), "app/e/b");
  assert_text (stored_names ("hostname"), "");
  assert_contains (output_of ("library list app --search alpha --format csv"),
                   "\nlib:app/e/b,tau-text,1,,");
}

static void
moves_all_or_nothing (void)
{
  store (write_small_run ("x"), "a/e");
  store (write_small_run ("y"), "a/e");
  store (write_small_run ("y"), "b/e");
  assert_contains (run ("library move a b").err, "lib:b/e/y is in the library already");
  assert_text (stored_names (NULL), "a/e/x a/e/y b/e/y");
  output_of ("library move a/e/y a/e/z");
  output_of ("library move a/e b");
  output_of ("library move b/e/x c/f");
  output_of ("library move b b");
  assert_text (stored_names (NULL), "b/e/y b/e/z c/f/x");
  assert_contains (run ("library move a d").err, "lib:a is not in the library");
  assert_contains (run ("library move b d/e").err, "more parts");
}

static void
a_removed_trial_stays_until_it_is_purged (void)
{
  store (write_small_run ("x"), "a/e");
  store (write_small_run ("y"), "a/e");
  g_assert_cmpint (run ("library remove a/e/x a/e/typo").status, ==, 1);
  output_of ("library remove a/e/y");
  output_of ("library remove a a/e/x");
  assert_contains (open_error ("lib:a/e/x")->message, "can be restored");
  assert_text (output_of ("library restore"), "lib:a/e/x\n");

  output_of ("library add y --as a/e/x --replace");
  assert_text (removed_names (), "a/e/x a/e/y");
  assert_text (output_of ("library restore a/e/x"), "lib:a/e/x (2)\n");
  assert_contains (cells_of (open_view ("lib:a/e/x (2)")), " x: ");

  assert_text (output_of ("library purge"), "Deleted 1 removed trial\n");
  assert_text (run_sql ("SELECT count (*) FROM chunk"), "2");
  assert_text (stored_names (NULL), "a/e/x a/e/x (2)");
  g_assert_cmpint (run ("library restore").status, ==, 1);
}

/* Its trials are synthetic. Neither it nor the text beside it may ever be written anew. */
static void
opens_a_library_of_version_1 (void)
{
  g_auto (GStrv) names = NULL;
  GString *all = hold_bytes ("", 0);

  install_library_of_version_1 ();
  assert_text (stored_names ("cold"), "app/all/a.pec");
  assert_text (stored_names ("creator=synth"), "app/all/trace.otf2");
  g_strfreev (assay_library_undo_removal (0, NULL));
  names = g_strsplit (stored_names (NULL), " ", -1);
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autoptr (AssayView) view =
          assay_open (hold_printf ("lib:%s", names[i]),
                      &(AssayLoadOptions){ .omit_timeline = TRUE }, NULL, NULL);
      const AssayGroupingRule *rule = assay_view_get_grouping (view);

      g_string_append_printf (all, "== %s, %g Hz, %s\n%s\n", names[i], assay_view_get_speed (view),
                              rule != NULL ? rule->text : "as recorded", describe (view));
    }
  /* This warning is about today's files, and is not stored. */
  g_string_replace (
      all,
      "There is no timeline, only the stored profile and series: /tmp/runs/trace.otf2 is gone\n",
      "", 1);
  assert_text (all->str, read_bytes (source_path ("tests/workspace/version-1/library.txt"))->str);
  assert_text (store (source_path ("tests/workspace/version-1/phone.trial"), "app/file/phone"),
               "lib:app/file/phone");
  assert_text (describe (open_view ("lib:app/file/phone")),
               describe (open_view ("lib:app/all/a.pec")));
  assert_text (stored_names ("cold"), "app/all/a.pec app/file/phone");
  assert_close (assay_view_get_speed (open_view ("lib:app/file/phone")), 434e6);
  assert_text (store (write_small_run ("new"), "app/all"), "lib:app/all/new");
}

static const char *
damage_in_version_1 (const char *name)
{
  return loss_of (open_view (source_path (hold_printf ("tests/workspace/version-1/%s", name))));
}

/* The released program stored these synthetic runs. */
static void
version_1_gets_its_mark_of_damage (void)
{
  assert_contains (damage_in_version_1 ("crashed.trial"), "signal 11");
  assert_contains (damage_in_version_1 ("failed.trial"), "status 3");
  assert_contains (damage_in_version_1 ("lost-thread.trial"), "Thread 1.0.0 has no events");
  g_assert_nonnull (damage_in_version_1 ("interrupted.trial"));
  g_assert_null (damage_in_version_1 ("noted.trial"));
  g_assert_null (damage_in_version_1 ("phone.trial"));
}

/* Reading adds summaries to its samples, and moves their paths below those. */
static void
the_stacks_of_version_1_are_those_of_the_original (void)
{
  AssayView *original = load_view (source_path ("tests/workspace/version-1/sampled"));
  const char *old = source_path ("tests/workspace/version-1/sampled.trial");
  AssayView *copies[] = { open_view (old), open_view (store (old, "app/e/sampled")) };

  assert_contains (cells_of (original),
                   "main => [CONTEXT] main => [SUMMARY] f [{a.c}] => [SAMPLE] f [{a.c} {3}]");
  for (guint i = 0; i < G_N_ELEMENTS (copies); i++)
    {
      assert_text (describe (copies[i]), describe (original));
      assert_text (tree_rows_of (copies[i]), tree_rows_of (original));
    }
}

static void
a_passing_warning_ranks_first (void)
{
  AssayTrial *trial = assay_view_get_trial (load_run ("warned", "'f' 1 0 1 1 0\n"));
  g_autoptr (GPtrArray) ranked = NULL;

  assay_trial_take_warning (trial, g_strdup ("one"));
  assay_trial_take_warning (trial, g_strdup ("two"));
  assay_trial_seal (trial);
  assay_trial_take_warning (trial, g_strdup ("lost"));
  ranked = assay_trial_rank_warnings (trial);
  g_ptr_array_add (ranked, NULL);
  assert_text (hold_text (g_strjoinv (" ", (GStrv) ranked->pdata)), "lost one two");
}

static void
damage_stays_with_a_copy_and_its_exports (void)
{
  const char *copies[] = { NULL, scratch_path ("copy.trial"), scratch_path ("copy.ppk") };
  AssayView *original;

  write_small_run ("cut");
  scratch_write ("cut/profile.1.0.0", "");
  original = open_view (scratch_path ("cut"));
  copies[0] = store (scratch_path ("cut"), "app/all");
  for (guint i = 0; i < G_N_ELEMENTS (copies); i++)
    {
      if (i > 0)
        g_assert_cmpint (run (hold_printf ("library export %s -o %s", copies[0], copies[i])).status,
                         ==, 0);
      assert_text (warnings_of (open_view (copies[i])), warnings_of (original));
      assert_contains (loss_of (open_view (copies[i])), "profile.1.0.0");
    }
}

int
main (int argc, char **argv)
{
  init_with_user_folders (&argc, &argv);
  ADD_USER_TEST (a_copy_and_its_export_are_like_the_original);
  ADD_USER_TEST (an_event_trace_has_its_timeline_while_its_files_stay);
  ADD_USER_TEST (the_path_in_an_exported_trial_is_never_followed);
  ADD_USER_TEST (a_trace_that_was_run_again_is_not_used);
  ADD_USER_TEST (version_1_gets_its_mark_of_damage);
  ADD_USER_TEST (a_passing_warning_ranks_first);
  ADD_USER_TEST (keeps_speed_groups_and_notes);
  ADD_USER_TEST (exports_a_plain_profile_as_a_ppk);
  ADD_USER_TEST (names_are_free_text);
  ADD_USER_TEST (adds_a_folder_of_runs);
  ADD_USER_TEST (an_experiment_stands_for_its_runs);
  ADD_USER_TEST (searches_names_notes_and_metadata);
  ADD_USER_TEST (moves_all_or_nothing);
  ADD_USER_TEST (a_removed_trial_stays_until_it_is_purged);
  ADD_USER_TEST (opens_a_library_of_version_1);
  ADD_USER_TEST (the_stacks_of_version_1_are_those_of_the_original);
  ADD_USER_TEST (damage_stays_with_a_copy_and_its_exports);
  return run_with_user_folders ();
}
