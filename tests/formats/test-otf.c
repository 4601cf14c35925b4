/* What is particular to OTF, and its damage. The traces are synthetic. */

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "assay-load.h"
#include "support.h"

#define TWO_STREAMS "thread A\n 0 +main 10 +f 20 - 40 -\n thread B\n 0 +main 30 -"
#define CELLS_OF_B "1.0.0 main: 1 0 30 30\n"

static const char *
describe_long_run (const char *start, guint n_calls)
{
  GString *description = hold_bytes (start, -1);

  g_string_append (description, "thread B\n 0 +main 30 -\n thread A\n 0 +main\n");
  for (guint i = 0; i < n_calls; i++)
    g_string_append_printf (description, "%u +f %u -\n", 100 * i + i * i % 37, 100 * i + 50);
  g_string_append (description, "-");
  return description->str;
}

static AssayView *
load_by_hand (const char *definitions, const char *events)
{
  scratch_write ("run.0.def", requote (definitions));
  scratch_write ("run.1.events", events);
  return try_load_view (scratch_write ("run.otf", "1:1\n"));
}

static void
reads_compressed_streams (void)
{
  assert_text (cells_of (load_otf ("packed", describe_long_run ("compressed\n", 40000))),
               cells_of (load_otf ("plain", describe_long_run ("", 40000))));
  assert_contains (list_folder (scratch_path ("")), "packed.1.events.z");
}

static void
keeps_a_stack_for_each_process_of_a_stream (void)
{
  assert_text (steps_of (load_otf ("run", "streams 1\n" TWO_STREAMS)),
               "0:main 10:main/f 20:main 40:\n0:main 30:\n");
}

static void
reads_definitions_in_any_stream_and_order (void)
{
  AssayView *view;

  scratch_write ("run.1.def", requote ("DF0G7NM'zero'X2\nDF1G9NM'one'\nDFG7NM'G'\n"
                                       "DS2F3LN1\nDSF3NM'zero.c'\n"));
  view = load_by_hand ("DP1NM'P'\nDP100001NM'GPU'PT1\nDCMT' Mode: TRACE'\n",
                       "0\n*1\nE0\n1\n*1\nE1\n2\n*1\nL\n5\n*1\nL\n");
  assert_text (steps_of (view), "0:zero 1:zero/one 2:zero 5:\n\n");
  assert_text (groups_of (view), "zero: G\none:\nzero => one:\n");
  assert_text (g_array_index (assay_trial_get_functions (assay_view_get_trial (view)),
                              AssayFunctionDefinition, 0)
                   .file,
               "zero.c");
  assert_contains (metadata_of (view), "Mode=TRACE\n");
  assert_contains (metadata_of (view), "0.0.1 Name=P / GPU\n");
}

static void
decodes_every_type_of_value (void)
{
  AssayView *view = load_by_hand (
      "DP1NM'P'\nDCNT1G0NM'signed'P25U''\nDCNT2G0NM'float'P105U''\nDCNT3G0NM'double'P125U''\n",
      "0\n*1\nCNT1Vfffffffffffffffe\nCNT2V3fc00000\nCNT3V4004000000000000\nCNT9V1\n");

  assert_text (samples_of (view), "-2 1.5 2.5\n");
  assert_contains (warnings_of (view), "1 counter sample without a definition");
}

/* As in Vampir's WRF trace, in which other readers failed while computing metrics. */
static void
reads_samples_after_enters_and_leaves_without_ids (void)
{
  assert_text (cells_of (load_otf ("run", "compressed\n clock 20000000\n counter heap absolute\n"
                                          "thread A\n 0 +f flops=5 heap=9 40 flops=25 heap=2 -\n"
                                          "thread B\n 20 +f 40 -")),
               "0.0.0 f: 1 0 2 2 20 20\n1.0.0 f: 1 0 1 1 0 0\n");
}

static void
reads_more_streams_than_it_may_open (void)
{
  GString *description = hold_bytes ("", 0);
  struct rlimit limit;
  const char *path;
  AssayView *view;

  for (guint i = 0; i < 200; i++)
    g_string_append (description, "thread T\n 0 +f 1 -\n");
  path = write_otf ("run", description->str);
  g_assert_no_errno (getrlimit (RLIMIT_NOFILE, &limit));
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &(struct rlimit){ 64, limit.rlim_max }));
  view = load_view (path);
  g_assert_no_errno (setrlimit (RLIMIT_NOFILE, &limit));
  assert_contains (cells_of (view), "199.0.0 f: 1 0 1 1\n");
}

static void
refuses_a_missing_or_empty_master_file (void)
{
  const char *path = write_otf ("run", TWO_STREAMS);

  assert_contains (load_error (scratch_write ("run.otf", ""))->message, "is empty");
  g_assert_no_errno (g_remove (path));
  g_assert_error (load_error (path), G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

static void
reads_the_other_streams_where_one_is_missing (void)
{
  const char *path = write_otf ("run", TWO_STREAMS);

  g_assert_no_errno (g_remove (scratch_path ("run.1.events")));
  assert_text (cells_of (load_view_with_warnings (path)), CELLS_OF_B);
  g_assert_no_errno (mkfifo (scratch_path ("run.1.events"), 0600));
  assert_text (warnings_of (load_view_with_warnings (path)),
               "run.1.events: the file is missing or cannot be read\n"
               "The thread “A” is left out, since none of its calls could be read\n");
  g_assert_no_errno (g_remove (scratch_path ("run.2.events")));
  assert_contains (load_error (path)->message, "Nothing could be read. run.1.events");
}

static void
warns_of_a_cut_master_file (void)
{
  const char *path = write_otf ("run", TWO_STREAMS);

  assert_contains (loss_of (load_view_with_warnings (scratch_write ("run.otf", "1:1\n"))),
                   "run.otf: the file seems cut off, since it lists only 1 of the 2 event files");
  assert_text (steps_of (load_view_with_warnings (path)), "0:main 10:main/f 20:main 40:\n");
  /* Its second process then just has no events. */
  g_assert_no_errno (g_remove (scratch_path ("run.2.events")));
  assert_text (warnings_of (load_view (path)), "");
}

static void
warns_of_an_empty_stream (void)
{
  const char *path = write_otf ("run", TWO_STREAMS);

  scratch_write ("run.1.events", "");
  assert_text (cells_of (load_view_with_warnings (path)), CELLS_OF_B);
  assert_text (loss_of (load_view_with_warnings (path)), "run.1.events: the file holds no events");
}

static void
warns_of_a_stream_cut_at_any_byte (void)
{
  const char *path = write_otf ("run", TWO_STREAMS);
  GString *events = read_bytes (scratch_path ("run.1.events"));

  /* The writer ends with a time and a process that no event follows. */
  g_assert_true (g_str_has_suffix (events->str, "L\n28\n*1\n"));
  g_string_truncate (events, events->len - strlen ("28\n*1\n"));
  while (events->len > 0)
    {
      AssayView *view;

      scratch_write_bytes ("run.1.events", g_string_truncate (events, events->len - 1));
      view = load_view_with_warnings (path);
      assert_contains (loss_of (view), "run.1.events");
      assert_contains (cells_of (view), CELLS_OF_B);
    }
}

static void
keeps_the_start_of_a_cut_compressed_stream (void)
{
  const char *path = write_otf ("run", describe_long_run ("compressed\n", 40000));
  GString *events = read_bytes (scratch_path ("run.2.events.z"));
  AssayView *view;

  scratch_write_bytes ("run.2.events.z", g_string_truncate (events, events->len / 2));
  view = load_view_with_warnings (path);
  assert_contains (warnings_of (view), "run.2.events.z, A: ");
  assert_contains (warnings_of (view), "closed at the last event");
  assert_contains (cells_of (view), "1.0.0 main => f: ");
}

static void
skips_unknown_lines_and_processes (void)
{
  AssayView *view =
      load_by_hand ("DP1NM'P'\nDF1G0NM'f'\n", "E1\n0\n*1\nE1\nZZZ\n*7\nE1\n4\n*1\nL1\n");

  assert_text (cells_of (view), "0.0.0 f: 1 0 4 4\n");
  assert_text (warnings_of (view),
               "run.1.events: 3 records of an unknown kind, time or process are ignored\n");
}

static void
stops_where_time_runs_backwards (void)
{
  AssayView *view =
      load_by_hand ("DP1NM'P'\nDF1G0NM'f'\n", "5\n*1\nE1\n9\n*1\nL1\n7\n*1\nE1\nb\n*1\nL1\n");

  assert_text (cells_of (view), "0.0.0 f: 1 0 4 4\n");
  assert_contains (warnings_of (view), "run.1.events, P: time runs backwards");
}

static void
survives_overwritten_compressed_bytes (void)
{
  const char *path = write_otf ("run", describe_long_run ("compressed\n", 4000));
  const GString *events = read_bytes (scratch_path ("run.2.events.z"));

  for (guint part = 1; part < 20; part++)
    {
      GString *damaged = hold_bytes (events->str, (gssize) events->len);
      AssayView *view;

      memset (damaged->str + events->len * part / 20, 'Z', 40);
      scratch_write_bytes ("run.2.events.z", damaged);
      view = load_view_with_warnings (path);
      assert_contains (warnings_of (view), "run.2.events.z");
      assert_contains (cells_of (view), "0.0.0 main: 1 0 30 30\n");
    }
}

static void
names_by_id_without_definitions (void)
{
  const char *path = write_otf ("run", TWO_STREAMS);
  AssayView *view;

  g_assert_no_errno (g_remove (scratch_path ("run.0.def")));
  view = load_view_with_warnings (path);
  assert_contains (warnings_of (view), "run.0.def: the file is missing");
  assert_contains (warnings_of (view), "“(process 2)”: 1 call of an undefined function");
  assert_contains (cells_of (view), "1.0.0 (function 1): 1 0 30 30\n");
}

static void
uses_the_definitions_before_a_cut (void)
{
  static const char *const cut[] = { "DP1NM'P'\nDF1G0NM'f'\nDF2G0NM'g",
                                     "DP1NM'P'\nDF1G0NM'f'\nDF2G0N\n" };

  for (guint i = 0; i < G_N_ELEMENTS (cut); i++)
    {
      AssayView *view = load_by_hand (cut[i], "0\n*1\nE1\nE2\n3\n*1\nL2\nL1\n");

      assert_contains (loss_of (view), "run.0.def: the file is cut off");
      assert_text (steps_of (view), "0:f 0:f/(function 2) 3:f 3:\n");
    }
}

static void
survives_a_circle_of_parents (void)
{
  AssayView *view =
      load_by_hand ("DP1NM'P'PT2\nDP2NM'Q'PT1\nDF1G0NM'f'\n", "0\n*1\nE1\n3\n*1\nL1\n");

  assert_text (cells_of (view), "0.0.0 f: 1 0 3 3\n");
}

/* Calls, among which are the lines that come nearest to being plain ones. */
static const char *
write_varied_events (guint32 seed, guint n_lines, const char *indent)
{
  static const char *const lines[] = {
    "E1",    "E2",         "Ea",  "L",    "L1",   "L0",     "La",         "*1",         "*1",
    "*2",    "E",          "EA",  "E1X2", "L1X2", "E 2",    "E000000001", "E100000001", "ENTER 1",
    "LEAVE", "*100000001", "* 1", "*",    "PB",   "CNT1V5", "K1Y4V2",     "Z1",         "",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  GString *events = hold_bytes ("", 0);

  for (guint i = 0; i < n_lines; i++)
    if (i % 3 == 0)
      g_string_append_printf (events, "%s%0*" G_GINT64_MODIFIER "x\n", indent,
                              g_rand_int_range (random, 0, 18),
                              G_GUINT64_CONSTANT (0xabcdef0123) * i);
    else
      g_string_append_printf (events, "%s%s\n", indent,
                              lines[g_rand_int_range (random, 0, G_N_ELEMENTS (lines))]);
  return events->str;
}

/* An indented line is left to libotf. The longer file fills its buffer several times. */
static void
plain_lines_read_as_in_the_library (void)
{
  static const char definitions[] = "DP1NM'P'\nDF1G0NM'f'\nDF2G0NM'g'\nDCNT1G0NM'c'P0U''\n";

  for (guint32 seed = 0; seed < 20; seed++)
    {
      guint n_lines = seed == 0 ? 50000 : 300;
      AssayView *quick = load_by_hand (definitions, write_varied_events (seed, n_lines, ""));
      AssayView *plain = load_by_hand (definitions, write_varied_events (seed, n_lines, " "));

      assert_text (steps_of (quick), steps_of (plain));
      assert_text (warnings_of (quick), warnings_of (plain));
      g_assert_null (strstr (warnings_of (quick), "damaged"));
    }
}

static void
bounds_the_stacks_of_a_thread (void)
{
  GString *events = hold_bytes ("0\n*1\n", -1);
  AssayView *view;

  for (guint i = 0; i < (1 << 20) + 5; i++)
    g_string_append (events, "E1\n");
  /* Each would search the whole stack, were the open calls not counted. */
  for (guint i = 0; i < 100000; i++)
    g_string_append (events, "L2\n");
  view = load_by_hand ("DP1NM'P'\nDF1G0NM'f'\nDF2G0NM'g'\n", events->str);
  assert_contains (warnings_of (view), "5 calls past the limit of 1048576 stacks");
}

static void
a_node_with_counters_is_no_thread (void)
{
  AssayView *view;

  scratch_write ("run.0.def",
                 requote ("DP2NM'P'\nDPG1M2,NM'node'\nDF1G0NM'f'\nDCNT1G0NM'power'P5U'W'\n"));
  scratch_write ("run.1.events", "0\n*2\nE1\n1\n*1\nCNT1Vc8\n4\n*2\nL1\n");
  view = load_view (scratch_write ("run.otf", "1:1,2\n"));
  g_assert_cmpuint (profile_of (view)->threads->len, ==, 1);
  assert_text (cells_of (view), "0.0.0 f: 1 0 4 4\n");
  assert_text (steps_of (view), "0:f 4:\n");
  assert_text (samples_of (view), "200\n");
}

static void
open_calls_are_damage_unless_the_process_ended (void)
{
  static const char definitions[] = "DP1NM'P'\nDF1G0NM'f'\n";

  assert_contains (loss_of (load_by_hand (definitions, "0\n*1\nE1\n4\n*1\nE1\n")), "still open");
  g_assert_null (loss_of (load_by_hand (definitions, "0\n*1\nE1\n4\n*1\nPE\n")));
}

static void
messages_keep_their_threads_where_one_is_lost (void)
{
  const char *path =
      write_otf ("run", "thread A\n 0 +f >1:8 9 -\n thread B\n 0 +f 1 <0:8 2 >2:16 9 -\n"
                        "thread C\n 0 +g 3 <1:16 9 -");
  AssayView *view;

  scratch_write ("run.1.events", "");
  view = load_view_with_warnings (path);
  assert_text (steps_of (view), "0:f 9:\n0:g 9:\n");
  assert_text (messages_of (view), "0>1 2 3 16\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (reads_compressed_streams);
  ADD_TEST (keeps_a_stack_for_each_process_of_a_stream);
  ADD_TEST (reads_definitions_in_any_stream_and_order);
  ADD_TEST (decodes_every_type_of_value);
  ADD_TEST (reads_samples_after_enters_and_leaves_without_ids);
  ADD_TEST (reads_more_streams_than_it_may_open);
  ADD_TEST (refuses_a_missing_or_empty_master_file);
  ADD_TEST (reads_the_other_streams_where_one_is_missing);
  ADD_TEST (warns_of_a_cut_master_file);
  ADD_TEST (warns_of_an_empty_stream);
  ADD_TEST (warns_of_a_stream_cut_at_any_byte);
  ADD_TEST (keeps_the_start_of_a_cut_compressed_stream);
  ADD_TEST (skips_unknown_lines_and_processes);
  ADD_TEST (stops_where_time_runs_backwards);
  ADD_TEST (survives_overwritten_compressed_bytes);
  ADD_TEST (names_by_id_without_definitions);
  ADD_TEST (uses_the_definitions_before_a_cut);
  ADD_TEST (survives_a_circle_of_parents);
  ADD_TEST (plain_lines_read_as_in_the_library);
  ADD_TEST (bounds_the_stacks_of_a_thread);
  ADD_TEST (a_node_with_counters_is_no_thread);
  ADD_TEST (open_calls_are_damage_unless_the_process_ended);
  ADD_TEST (messages_keep_their_threads_where_one_is_lost);
  return g_test_run ();
}
