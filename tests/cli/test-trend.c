/* The trend and the table of trials, and what the library keeps for them. The runs are synthetic.
 */

#include <glib/gstdio.h>

#include "assay-unread-runs.h"
#include "command.h"
#include "libraries.h"
#include "nights.h"
#include "profiles.h"
#include "support.h"
#include "user-folders.h"

#define STEADY "400 400 400 400 400 400 400 400 400"

/* The cells of one column of CSV, of which none has a comma. */
static const char *
column_of (const char *arguments, guint column)
{
  g_auto (GStrv) lines =
      g_strsplit (run (hold_printf ("%s --format csv", arguments)).out, "\n", -1);
  GString *text = hold_bytes ("", 0);

  for (guint i = 1; lines[i] != NULL && *lines[i] != '\0'; i++)
    {
      g_auto (GStrv) cells = g_strsplit (lines[i], ",", -1);

      g_string_append_printf (text, "%s%s", i > 1 ? " " : "",
                              *cells[column] != '\0' ? cells[column] : "-");
    }
  return text->str;
}

static void
names_the_night_the_event_and_what_changed (void)
{
  const char *text;

  write_nights ("runs", BROKEN_AT_7);
  text = output_of ("trend runs");
  assert_contains (text, "Run time rises by 20 % at night-7, from 999 ms to 1.20 s. The largest "
                         "change is in assemble (+");
  assert_contains (text, "Changed with it: commit (c6 → c7) and compiler (gcc 12 → gcc 13).\n");
  assert_text (column_of ("trend runs", 5), "- - - - - - step - - - - -");
  assert_contains (column_of ("trend runs", 3), "- - - - - - 0.");
  assert_contains (output_of ("trend runs --event assemble"),
                   "Time in assemble rises by 50 % at night-7");
  assert_contains (output_of ("trend runs --match solve"), "shows no lasting change");
  assert_contains (output_of ("trend runs --by calls"), "Number of calls stays at 3 over 12 runs");
  assert_contains (output_of ("trend runs --last 5"), "the noise of 5 runs");
  assert_contains (svg_of ("trend runs"), ">+20 %<");
}

static void
uneven_work_is_not_blamed_on_the_wait (void)
{
  for (guint i = 0; i < 8; i++)
    {
      guint more = i < 4 ? 0 : 400, end = 1000 + more + i % 2;

      write_profile (
          hold_printf ("runs/%u", i), "TIME",
          hold_printf (
              "main 1 0/%u; mesh 1 %u; solve 1 %u | main 1 0/%u; solve 1 1000; MPI_Wait() 1 %u"
              " | main 1 0/%u; solve 1 1000; MPI_Wait() 1 %u",
              end, more, end - more, end, end - 1000, end, end - 1000));
    }
  assert_contains (
      output_of ("trend runs"),
      "The threads share the work less evenly. The work that changes most is in mesh.");
}

static void
runs_go_by_key_then_date_then_name (void)
{
  write_night ("runs/a10", 400, "UTC Time=2020-03-01T10:00:00Z;step=0.5;version=1.10");
  write_night ("runs/a9", 400, "Local Time=2020-03-01T11:30:00+02:00;step=0.25;version=1.9");
  write_night ("runs/a2", 400, "date=2020-03-02;step=1e-3;version=2.0");
  write_night ("more/perf", 400, "Started=Sun Mar  1 09:45:00 2020");
  write_night ("more/undated", 400, "");
  assert_text (column_of ("trend runs more/perf", 0), "a9 perf a10 a2");
  assert_text (column_of ("trend runs more/undated", 0), "a2 a9 a10 undated");
  assert_text (column_of ("trend runs --order name", 0), "a2 a9 a10");
  assert_text (column_of ("trend runs --order Step", 0), "a2 a9 a10");
  assert_text (column_of ("trend runs --order version", 0), "a9 a10 a2");
  assert_contains (run ("trend runs more --order step").err, "has no metadata “step”");

  write_night ("quick/b", 400, "Started=2020-03-01T10:00:00.250000+01:00");
  write_night ("quick/a", 400, "Started=2020-03-01T10:00:00.500000+01:00");
  assert_text (column_of ("trend quick", 0), "b a");

  store (scratch_path ("more/undated"), "app/ci/f00dcafe");
  store (scratch_path ("more/undated"), "app/ci/0badf00d");
  assert_text (column_of ("trend lib:app/ci", 0), "f00dcafe 0badf00d");
}

static void
the_gate_judges_the_latest_level (void)
{
  static const struct
  {
    const char *nights;
    int status;
    const char *message;
  } cases[] = {
    { BROKEN_AT_7, 3, "higher than before night-7, and the limit is 5 %" },
    { STEADY, 0, "" },
    { "400 400 400 400 400 400 430 430 430 430", 0, "" },
    { "600 600 600 600 600 400 400 400", 0, "" },
    { "400 400 400 600 600 600 400 400 400", 0, "" },
    { "400 400 400 400 900 400 400 400", 0, "" },
    /* The night of the break, the next, and the night of the repair. */
    { STEADY " 600", 3, "before night-10" },
    { STEADY " 600 600", 3, "before night-10" },
    { STEADY " 600 900", 3, "before night-1" },
    { BROKEN_AT_7 " 400", 0, "" },
    { "400 400 400 400 400 400 600 600 600 600 600 400", 0, "" },
    /* A repair that is undone, and a break with one lucky night. */
    { "600 600 600 600 600 600 400 400 400 400 400 400 600", 3, "before night-13" },
    { "400 400 400 400 400 400 600 600 600 600 400 600 600 600", 3, "before night-7" },
    { "400 400 600 400 400 400 400 400 400 400 400 400 400 600", 0,
      "It passes, because the runs vary that much" },
    { "400 420 440 460 480 500 520 540 560 580", 3, "higher than before night-1," },
    { "400 600", 3, "before night-2" },
    { "400 400 410", 0, "The runs pass: the latest level is no more than 5 % above" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Outcome outcome = run (hold_printf (
          "trend %s --fail-above 5%%", write_nights (hold_printf ("case-%u", i), cases[i].nights)));

      g_test_message ("%s: %s%s", cases[i].nights, outcome.out, outcome.err);
      g_assert_cmpint (outcome.status, ==, cases[i].status);
      assert_contains (outcome.err, cases[i].message);
    }
}

static void
a_short_series_admits_chance (void)
{
  write_nights ("runs", "400 400 400 600 600 600");
  assert_contains (output_of ("trend runs"), "With so few runs, that could still be chance.");
}

static void
stacks_without_times_have_causes_and_models (void)
{
  for (guint i = 1; i <= 8; i++)
    scratch_write (hold_printf ("runs/%u.folded", i),
                   hold_printf ("main;a 1000\nmain;b %u\n", 100 * i));
  assert_contains (output_of ("trend runs"),
                   "from 1,100 to 1,800, with no sudden step. The largest change is in b (+700).");
  output_of ("report runs -o trend.md");
  assert_contains (scratch_read ("trend.md"), "The Drift up to 8.folded");
  assert_text (column_of ("model runs --parameter 1,2,3,4,5,6,7,8", 1), "1800 800 1000 0");
}

static void
a_damaged_run_is_no_speed (void)
{
  Outcome outcome;

  write_nights ("runs", "400 400 100 100 400 400 400 400");
  scratch_write ("runs/night-3/profile.1.0.0", "");
  scratch_write ("runs/night-4/profile.1.0.0", "");
  outcome = run ("trend runs --fail-above 5%");
  g_assert_cmpint (outcome.status, ==, 0);
  assert_contains (outcome.err, "night-3 is left out of the levels: It is not a whole run.");
  assert_text (column_of ("trend runs", 5), "- - left_out left_out - - - -");
  outcome = run ("trials runs --against trial");
  assert_contains (outcome.out, "lowest in night-");
  assert_lacks (outcome.out, "lowest in night-3");

  scratch_write ("runs/night-8/profile.1.0.0", "");
  outcome = run ("trend runs --fail-above 5%");
  g_assert_cmpint (outcome.status, ==, 1);
  assert_contains (outcome.err, "The latest run, night-8, cannot be judged");

  write_nights ("cut", STEADY);
  scratch_write ("cut/night-9/profile.0.0.0", "3 templated_functions_MULTI_TIME\n");
  g_assert_cmpint (run ("trend cut").status, ==, 0);
  g_assert_cmpint (run ("trend cut --fail-above 5%").status, ==, 1);
}

static void
other_counts_are_left_out (void)
{
  write_profile ("runs/1", "PAPI_L1_DCM", "f 1 10");
  write_profile ("runs/2", "PAPI_TOT_INS", "f 1 900");
  assert_text (column_of ("trend runs", 1), "- 900");
  assert_contains (run ("trend runs").err,
                   "1 is left out of the levels: It is measured in another metric");
}

static void
refuses_what_it_cannot_do (void)
{
  static const Complaint cases[] = {
    { "trend runs/night-1", "2 runs or more", 2 },
    { "trend runs --match nothing", "No run has an event", 2 },
    { "trend runs --event nothing", "No run has an event", 2 },
    { "trend runs --event solve --match s", "--event goes without", 2 },
    { "trend runs --metric TIME/calls --fail-above 5", "is a ratio or a level", 2 },
    { "trend runs --metric NONE", "NONE", 1 },
    { "trend runs --order date", "has no date", 1 },
    { "trend a.pec b.pec --match s", "no events to choose from", 2 },
    { "trend lib:no/such", "not in the library", 1 },
    { "trials runs --against none", "There is no column “none”", 1 },
  };

  write_inputs ();
  write_nights ("runs", "400 400");
  assert_complaints (cases, G_N_ELEMENTS (cases));
}

static void
the_table_says_which_flags_were_fastest (void)
{
  write_night ("runs/a", 900, "flags=-O1;block=8;host=x;pid=1;user=me;time=noon");
  write_night ("runs/b", 900, "flags=-O1;block=16;host=y;pid=2;user=me");
  write_night ("runs/c", 100, "flags=-O3;block=8;host=y;pid=3;user=me");
  write_night ("runs/d", 110, "flags=-O3;block=4;host=x;pid=4;user=me");
  assert_contains (output_of ("trials runs"), "Run time is lowest with flags = -O3 (70");
  assert_contains (output_of ("trials runs --against host"), "is within the noise");
  assert_contains (output_of ("trials runs --format csv"),
                   "trial,time,threads,load_balance,communication,parallel,date,damage,flags,host,"
                   "metadata:time,block\n");
  assert_text (column_of ("trials runs --sort block", 0), "d a c b");
  assert_contains (svg_of ("trials runs"), ">-O3<");
  assert_contains (svg_of ("trials runs --against block"), ">Run time by block<");
  assert_contains (svg_of ("trials runs --against host --show flags"), ">-O1<");
}

static void
stored_runs_are_not_opened (void)
{
  const char *trend, *table;

  store (write_nights ("runs", BROKEN_AT_7), "app/e");
  trend = output_of ("trend runs --format csv");
  table = output_of ("trials runs --format csv");
  assert_text (output_of ("trend lib:app/e --match solve"), output_of ("trend runs --match solve"));
  run_sql ("DELETE FROM chunk");
  assert_text (output_of ("trend lib:app/e --format csv"), trend);
  assert_text (output_of ("trials lib:app/e --format csv"), table);
  assert_text (output_of ("trend lib:app/e --match solve"), output_of ("trend runs --match solve"));
  assert_text (output_of ("trend lib:app/e --event assemble"),
               output_of ("trend runs --event assemble"));
}

static AssayRunFigures *
figures_of (AssayView *view, const AssayQuestion *question)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  GPtrArray *runs;

  g_ptr_array_add (views, view);
  runs = hold_with (assay_gather_figures (views, question, &error),
                    (GDestroyNotify) g_ptr_array_unref);
  g_assert_no_error (error);
  return runs->pdata[0];
}

static void
kept_figures_follow_what_they_rest_on (void)
{
  const AssayQuestion of_run = { 0 }, of_group = { .query.group = (char *) "Mine" },
                      of_formula = { .query.metric = (char *) "COST" };
  AssayView *view = hold (assay_view_new_unread (
      store (write_profile ("run", "TIME", "f 1 30; spin 1 10 | f 1 10; spin 1 30"), "app/e"),
      "run"));
  AssayView *cycles = hold (assay_view_new_unread (
      store (write_profile ("cycles", "PAPI_TOT_CYC", "f 1 8000"), "app/e"), "cycles"));

  assert_close (figures_of (view, &of_run)->efficiencies.load_balance, 1);
  scratch_write ("assay/activities.ini", "[lock]\nnames=spin\n");
  assert_close (figures_of (view, &of_run)->efficiencies.load_balance, 20 / 30.0);

  assert_close (figures_of (with_formula (view, "COST", "2 * TIME"), &of_formula)->value, 80);
  assert_close (figures_of (with_formula (view, "COST", "3 * TIME"), &of_formula)->value, 120);

  assert_close (figures_of (view, &of_group)->value, 0);
  run_sql ("UPDATE trial SET grouping = 'pattern', patterns = 'Mine=f'");
  assert_close (figures_of (view, &of_group)->value, 20);

  assert_close (figures_of (cycles, &of_run)->value, 8000);
  run_sql ("UPDATE trial SET hertz = 1e9");
  assert_close (figures_of (cycles, &of_run)->value, 8);
  assert_close (figures_of (hold (assay_view_with_speed (cycles, 2e9)), &of_run)->value, 4);

  run_sql ("UPDATE figures SET data = substr (data, 2)");
  assert_close (figures_of (cycles, &of_run)->value, 8);
  for (guint i = 0; i < 12; i++)
    figures_of (cycles, &(AssayQuestion){ .event = hold_printf ("e%u", i) });
  assert_text (run_sql ("SELECT count (*) FROM figures WHERE trial = 2"), "9");
}

static void
an_older_library_gains_figures_unless_it_is_read_only (void)
{
  const char *path = library_path (), *trend;
  GString *before;
  Outcome outcome;

  store (write_nights ("runs", BROKEN_AT_7), "app/e");
  trend = output_of ("trend runs");
  run_sql ("DROP TABLE figures; DROP TABLE experiment; PRAGMA user_version = 1");
  before = read_bytes (path);
  g_assert_no_errno (g_chmod (path, 0400));
  outcome = run_unprivileged ("trend lib:app/e");
  if (outcome.status != 127)
    {
      assert_text (outcome.err, "");
      assert_text (outcome.out, trend);
      g_assert_true (g_string_equal (read_bytes (path), before));
    }
  g_assert_no_errno (g_chmod (path, 0600));
  assert_text (output_of ("trend lib:app/e"), trend);
  assert_text (run_sql ("PRAGMA user_version"), "2");
  assert_text (run_sql ("SELECT count (*) FROM figures"), "12");
}

static gboolean
is_weak (const char *name)
{
  gboolean answer;

  g_assert_true (assay_library_get_weak (name, &answer, NULL));
  return answer;
}

static void
the_kind_of_scaling_stays_with_its_experiment (void)
{
  guint count;

  store (write_nights ("runs", "400 500"), "app/weak");
  store (scratch_path ("runs/night-1"), "app/strong/other");
  g_assert_true (assay_library_set_weak ("app/weak", TRUE, NULL));
  g_assert_true (assay_library_move ("app", "new", NULL));
  g_assert_true (assay_library_move ("new/weak", "new/renamed", NULL));
  g_assert_true (assay_library_move ("new/renamed/night-1", "new/strong", NULL));
  g_assert_true (is_weak ("new/renamed/night-2"));
  g_assert_false (is_weak ("new/strong") || is_weak ("new/weak") || is_weak ("app/weak"));
  assay_library_remove ((const char *const[]){ "new/renamed", NULL }, NULL);
  g_assert_true (assay_library_purge (NULL, &count, NULL));
  g_assert_false (is_weak ("new/renamed"));
}

int
main (int argc, char **argv)
{
  init_with_user_folders (&argc, &argv);
  ADD_USER_TEST (names_the_night_the_event_and_what_changed);
  ADD_USER_TEST (uneven_work_is_not_blamed_on_the_wait);
  ADD_USER_TEST (runs_go_by_key_then_date_then_name);
  ADD_USER_TEST (the_gate_judges_the_latest_level);
  ADD_USER_TEST (a_short_series_admits_chance);
  ADD_USER_TEST (stacks_without_times_have_causes_and_models);
  ADD_USER_TEST (a_damaged_run_is_no_speed);
  ADD_USER_TEST (other_counts_are_left_out);
  ADD_USER_TEST (refuses_what_it_cannot_do);
  ADD_USER_TEST (the_table_says_which_flags_were_fastest);
  ADD_USER_TEST (stored_runs_are_not_opened);
  ADD_USER_TEST (kept_figures_follow_what_they_rest_on);
  ADD_USER_TEST (an_older_library_gains_figures_unless_it_is_read_only);
  ADD_USER_TEST (the_kind_of_scaling_stays_with_its_experiment);
  return run_with_user_folders ();
}
