#include <signal.h>

#include "assay-installation.h"
#include "assay-machine.h"
#include "assay-speed-entry.h"
#include "assay-widgets.h"
#include "driver.h"

#define EARLIER "# Assay recording, version 1\ntime_ns,perf::TASK-CLOCK\n1000,1\n# Exit status: 0\n"

/* That of the counters. A stopped command's children can leave samples after their last reading. */
static double
get_duration (void)
{
  AssayDocument *document = current_document ();
  double from, to = 0;

  if (document != NULL && assay_document_get_trial (document) != NULL)
    assay_trial_get_time_extent (
        assay_trial_get_counter_trace (assay_document_get_trial (document)), &from, &to);
  return to;
}

static double
get_charted_duration (void)
{
  AssayChartView *view = assay_window_get_chart_view (window);

  return view != NULL ? assay_chart_get_shape (assay_chart_view_get_chart (view))->extent.to : 0;
}

static void
record (const char *script)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), "record-path",
                                  g_variant_new ("(s^as)", scratch_path ("out.assay"),
                                                 (const char *[]){ "sh", "-c", script, NULL }));
}

static void
record_watch_stop_export (void)
{
  const char *svg = scratch_path ("chart.svg");
  GtkWindow *dialog;
  double first;

  give_focus (window);
  send_input ("key ctrl+shift+r");
  dialog = wait_for_dialog ("Record");
  assert_label (dialog, "Instructions completed");
  send_input ("type nonesuch");
  send_input ("key Return");
  assert_contains (labels_of (dialog), "There is no program “nonesuch” on the PATH");

  gtk_editable_set_text (find_widget (dialog, "search"), "minor fault");
  wait_until (find_label (dialog, "Instructions completed") == NULL);
  settle ();
  click (find_label (dialog, "perf::MINOR-FAULTS"));
  gtk_editable_set_text (find_widget (dialog, "command"),
                         "sh -c 'while :; do ls; sleep 0.05; done'");
  click (find_widget (dialog, "record_button"));
  wait_until (find_dialog ("Record") == NULL && get_charted_duration () > 0);
  assert_text (assay_window_get_page (window), "counters");
  assert_label (window, "Recording");
  g_assert_false (is_enabled ("record"));
  first = get_charted_duration ();
  wait_until (get_charted_duration () > first);

  give_focus (window);
  click (find_widget (window, "stop_button"));
  wait_until (is_enabled ("record"));
  settle ();
  if (find_dialog ("Processor Speed") != NULL)
    adw_message_dialog_response (ADW_MESSAGE_DIALOG (find_dialog ("Processor Speed")), "skip");
  assert_label (window, "The recording is saved");
  assert_text (assay_window_get_page (window),
               assay_trial_is_sampled (assay_document_get_trial (current_document ()))
                   ? "overview"
                   : "counters");
  activate ("page", "counters");
  assert_close (get_charted_duration (), get_duration ());
  g_assert_true (is_enabled ("show-output"));

  activate ("export-chart-path", svg);
  wait_until (find_label (window, "Exported chart.svg") != NULL);
  assert_contains (read_bytes (svg)->str, "inor page faults");
}

static AssayTrial *
record_in_dialog (gboolean switches_stacks)
{
  AssayDocument *before = current_document ();
  GtkWindow *dialog;

  activate ("record", NULL);
  dialog = wait_for_dialog ("Record");
  assert_label (dialog, "Instructions completed");
  if (switches_stacks)
    click (find_widget (dialog, "stacks"));
  wait_until (gtk_widget_is_sensitive (find_widget (dialog, "rate")) == !switches_stacks);
  gtk_editable_set_text (find_widget (dialog, "command"),
                         "sh -c 'i=0; while [ $i -lt 50000 ]; do i=$((i+1)); done; sleep 0.3'");
  click (find_widget (dialog, "record_button"));
  wait_until (current_document () != before && is_enabled ("record") && get_duration () > 300000);
  settle ();
  if (find_dialog ("Processor Speed") != NULL)
    adw_message_dialog_response (ADW_MESSAGE_DIALOG (find_dialog ("Processor Speed")), "skip");
  return assay_document_get_trial (current_document ());
}

static void
stacks_follow_the_dialog_which_remembers (void)
{
  AssayTrial *trial;

  g_settings_set_double (assay_get_settings (), "record-rate", 500);
  trial = record_in_dialog (FALSE);
  g_assert_true (assay_trial_is_sampled (trial));
  assert_text (assay_metadata_lookup (assay_trial_get_metadata (trial), "Rate Hz"), "500");

  g_assert_false (assay_trial_is_sampled (record_in_dialog (TRUE)));
  g_assert_false (g_settings_get_boolean (assay_get_settings (), "record-stacks"));
}

static void
a_command_that_fails_shows_its_last_words (void)
{
  record ("echo '<b>no input</b>' >&2; exit 3");
  assert_contains (labels_of (wait_for_dialog ("The Recording Ended Badly")),
                   "exited with status 3. Its output ends with:");
  settle ();
  assert_contains (labels_of (find_dialog ("The Recording Ended Badly")), "<b>no input</b>");
  g_assert_cmpfloat (get_duration (), >, 0);
}

/* Returns the child's file in /proc, once the chart has begun to grow. */
static const char *
record_sleeping_child (const char *prelude)
{
  const char *pid_path = scratch_path ("pid");

  record (hold_printf ("%s sleep 600 & echo $! >'%s.new'; mv '%s.new' '%s'; wait", prelude,
                       pid_path, pid_path, pid_path));
  wait_until (g_file_test (pid_path, G_FILE_TEST_EXISTS) && get_duration () > 0);
  return hold_printf ("/proc/%s/stat", g_strchomp (read_bytes (pid_path)->str));
}

/* It stays a zombie where nothing adopts orphans. */
static gboolean
has_ended (const char *stat_path)
{
  g_autofree char *state = NULL;

  return !g_file_get_contents (stat_path, &state, NULL, NULL) || strstr (state, ") Z ") != NULL;
}

/* A file that was cut off would not say how the command ended. */
static void
assert_ended_by_signal (void)
{
  assert_contains (warnings_of (assay_document_get_view (current_document ())),
                   "The command was ended by signal 15");
}

/* The button is not clicked with the pointer, after which the driver would wait for the window. */
static void
try_to_quit (const char *answer)
{
  GtkWidget *label;

  gtk_window_close (GTK_WINDOW (window));
  wait_until (find_dialog ("Stop Recording and Quit?") != NULL);
  label = find_label (find_dialog ("Stop Recording and Quit?"), answer);
  g_signal_emit_by_name (gtk_widget_get_ancestor (label, GTK_TYPE_BUTTON), "clicked");
}

static void
stop_ends_a_stubborn_command_and_its_children (void)
{
  const char *child = record_sleeping_child ("trap '' TERM;");

  try_to_quit ("Cancel");
  activate ("stop-recording", NULL);
  wait_until (is_enabled ("record"));
  assert_contains (read_bytes (scratch_path ("out.assay"))->str, "\n# Signal: 9\n");
  g_assert_true (has_ended (child));
}

static void
a_recording_outlasts_its_closed_trial_and_opens_again (void)
{
  const char *child = record_sleeping_child ("");
  AssayDocument *closed = current_document ();

  g_object_add_weak_pointer (G_OBJECT (closed), (gpointer *) &closed);
  activate ("close-trial", NULL);
  wait_until (closed == NULL);
  g_assert_false (has_ended (child));

  activate ("stop-recording", NULL);
  wait_until (is_enabled ("record") && has_ended (child));
  settle ();
  assert_text (open_names (), "out.assay");
  assert_ended_by_signal ();
}

static void
quitting_ends_the_command_and_leaves_a_whole_file (void)
{
  const char *child = record_sleeping_child ("");
  AssayDocument *closed = current_document ();

  g_object_add_weak_pointer (G_OBJECT (closed), (gpointer *) &closed);
  try_to_quit ("Quit");
  wait_until (window == NULL && closed == NULL && has_ended (child));
  /* The empty log goes last, with the recorder. */
  wait_until (!g_file_test (scratch_path ("out.assay.log"), G_FILE_TEST_EXISTS));
  start_afresh ();
  activate ("open-path", scratch_path ("out.assay"));
  assert_ended_by_signal ();
}

static void
a_users_files_are_left_alone (void)
{
  scratch_write ("out.assay", "my data");
  scratch_write ("out.assay.log", "my log");
  record ("echo printed");
  assert_contains (labels_of (wait_for_dialog ("Could Not Record")), "is not a recording");
  answer_dialog ("Could Not Record", "key Return");
  assert_text (read_bytes (scratch_path ("out.assay"))->str, "my data");

  scratch_write ("out.assay", "");
  record ("echo printed");
  wait_until (find_label (window, "The recording is saved") != NULL);
  assert_text (list_folder (scratch_path ("")), "out.assay out.assay.2.log out.assay.log");
  assert_text (read_bytes (scratch_path ("out.assay.log"))->str, "my log");
  assert_text (read_bytes (scratch_path ("out.assay.2.log"))->str, "printed\n");
}

static void
the_trial_that_grew_replaces_the_earlier_one_at_the_end (void)
{
  const char *path = scratch_write ("out.assay", EARLIER);
  AssayDocument *grown;

  open_path (path);
  record (hold_printf ("until [ -e '%s' ]; do sleep 0.01; done", scratch_path ("go")));
  wait_until (get_duration () > 1);
  grown = current_document ();
  g_assert_null (assay_trial_get_damage (assay_document_get_trial (grown)));
  assert_text (read_bytes (path)->str, EARLIER);

  scratch_write ("go", "");
  wait_until (is_enabled ("record"));
  settle ();
  g_assert_true (current_document () == grown);
  assert_text (open_names (), "out.assay");
  assert_text (assay_trial_get_path (assay_document_get_trial (grown)), path);
  assert_text (list_folder (scratch_path ("")), "go out.assay");
}

static void
stop_keeps_the_earlier_recording_and_says_where_the_new_one_is (void)
{
  const char *path = scratch_write ("out.assay", EARLIER), *part = scratch_path ("out.assay.part");

  record_sleeping_child ("");
  gtk_window_close (GTK_WINDOW (window));
  assert_contains (labels_of (wait_for_dialog ("Stop Recording and Quit?")), part);
  answer_dialog ("Stop Recording and Quit?", "key Return");
  activate ("stop-recording", NULL);
  assert_contains (labels_of (wait_for_dialog ("Not Saved Under the Chosen Name")), part);
  settle ();
  assert_text (read_bytes (path)->str, EARLIER);
  assert_text (assay_trial_get_path (assay_document_get_trial (current_document ())), part);
  assert_ended_by_signal ();
}

static double
answer_prompt_for (const char *name, const char *machine, const char *phrase)
{
  GtkWindow *prompt;
  double offered;

  open_path (scratch_write (name, hold_printf ("# Assay recording, version 1\n%s"
                                               "time_ns,PAPI_TOT_INS,PAPI_TOT_CYC\n"
                                               "1000000,5,10\n# Exit status: 0\n",
                                               machine)));
  prompt = wait_for_dialog ("Processor Speed");
  assert_contains (labels_of (prompt), phrase);
  offered = assay_speed_entry_get_speed (
      assay_widget_find_shown (GTK_WIDGET (prompt), ASSAY_TYPE_SPEED_ENTRY));
  send_input ("key Return");
  wait_until (find_dialog ("Processor Speed") == NULL);
  return offered;
}

static void
this_machines_clock_is_offered_only_for_its_own_traces (void)
{
  const char *here = hold_printf ("# Machine: %s\n", hold_text (assay_machine_identify ()));

  g_settings_set_double (assay_get_settings (), "last-speed", 434e6);
  if (assay_machine_get_clock () > 0)
    assert_close (answer_prompt_for ("here", here, "on this machine"), assay_machine_get_clock ());
  assert_close (
      answer_prompt_for ("there", "# Machine: 0\n# Clock MHz: 123\n", "on another machine"), 123e6);
  assert_close (answer_prompt_for ("unknown", "", "does not record the clock"), 434e6);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (record_watch_stop_export);
  ADD_WINDOW_TEST (stacks_follow_the_dialog_which_remembers);
  ADD_WINDOW_TEST (a_command_that_fails_shows_its_last_words);
  ADD_WINDOW_TEST (stop_ends_a_stubborn_command_and_its_children);
  ADD_WINDOW_TEST (a_recording_outlasts_its_closed_trial_and_opens_again);
  ADD_WINDOW_TEST (quitting_ends_the_command_and_leaves_a_whole_file);
  ADD_WINDOW_TEST (a_users_files_are_left_alone);
  ADD_WINDOW_TEST (the_trial_that_grew_replaces_the_earlier_one_at_the_end);
  ADD_WINDOW_TEST (stop_keeps_the_earlier_recording_and_says_where_the_new_one_is);
  ADD_WINDOW_TEST (this_machines_clock_is_offered_only_for_its_own_traces);
  return g_test_run ();
}
