/* What is written here is synthetic. */

#include "profiles.h"
#include "support.h"

#define LAYOUT_7(regions)                                                                          \
  "{'papi_version':'7.0.0.0','event_definitions':{'power':{'type':'instant'}},'threads':{'0':{'"   \
  "regions':{" regions "}}}}"
#define CALL(id, name, parent, nanoseconds)                                                        \
  "'" #id "':{'name':'" name "','parent_region_id':'" #parent "','real_time_nsec':'" #nanoseconds  \
  "'}"
#define ONE_CALL LAYOUT_7 (CALL (0, "f", -1, 5000))

static const char *
write_json (const char *name, const char *text)
{
  return scratch_write (name, requote (text));
}

static void
a_real_run_opens (void)
{
  AssayView *view = load_view (source_path ("tests/formats/files/papi_hl_output"));

  assert_text (metrics_of (view), "TIME\nELAPSED_TICKS\nTASK_CLOCK\nperf::PAGE-FAULTS\n");
  assert_contains (
      cells_of (view),
      "0.0.1 worker: 1 5 36.929 172541.504 128871 421940078 66.845 55827.071 0 1025\n");
  assert_contains (cells_of (view), "0.0.1 worker => compute: 3 0 110350.582 110350.582 ");
  assert_contains (user_cells_of (view),
                   "0.0.1 TASK_CLOCK at read_2 : wait: count 1 min 3820.475 ");
  assert_contains (metadata_of (view), "Processor=AMD EPYC\n");
}

static void
children_are_taken_from_their_parents (void)
{
  /* With the keys in the order of a tool that sorts them. */
  AssayView *view = load_view (write_json (
      "sorted.json", LAYOUT_7 (CALL (0, "f", -1, 100000) "," CALL (10, "f", 2, 7000) "," CALL (
                         11, "g", 0, 20000) "," CALL (2, "g", 0, 30000))));

  assert_text (cells_of (view), "0.0.0 f: 2 2 57 100\n0.0.0 g: 2 1 43 50\n0.0.0 f => g: 2 1 43 "
                                "50\n0.0.0 f => g => f: 1 0 7 7\n");
}

static void
instant_events_are_never_added (void)
{
  AssayView *view = load_view (write_json (
      "run.json",
      LAYOUT_7 ("'0':{'name':'f','parent_region_id':'-1','real_time_nsec':'1','power':'30'},"
                "'1':{'name':'f','parent_region_id':'-1','real_time_nsec':'1','power':{'region_"
                "value':'50','read_1':'9'}}")));

  assert_text (metrics_of (view), "TIME\n");
  assert_text (user_cells_of (view),
               "0.0.0 power : f: count 2 min 30 max 50 mean 40 squares 3400\n"
               "0.0.0 power at read_1 : f: count 1 min 9 max 9 mean 9 squares 81\n");
}

static void
the_timer_is_not_taken_for_cycles (void)
{
  AssayView *view = load_view (write_json (
      "rank_1VGh60",
      "{'cpu in "
      "mhz':'1500','threads':[{'id':'77','regions':[{'f':{'region_count':'4','cycles':'54',"
      "'perf::TASK-CLOCK':'2000','PAPI_TOT_INS':{'total':'6000','read_1':'1'},'PAPI_TOT_CYC':'3000'"
      "}}]}]}"));
  AssayView *bare = load_view (write_json (
      "bare",
      "{'cpu in mhz':'1','threads':[{'regions':[{'f':{'cycles':'54','PAPI_TOT_INS':'9'}}]}]}"));

  assert_close (value_of_f (view, "IPC"), 2);
  assert_close (value_of_f (view, "MIPS"), 3000);
  assert_close (value_of_f (view, "\"perf::TASK-CLOCK\""), 2);
  assert_close (value_of_f (view, "TIME_PER_CALL"), 0.5);
  g_assert_false (assay_profile_takes_speed (profile_of (view)));
  g_assert_false (assay_profile_takes_speed (profile_of (bare)));
  assert_contains (refused_metric (bare, "IPC")->message, "PAPI_TOT_CYC");
}

static void
mips_goes_by_a_task_clock_of_known_unit (void)
{
  AssayView *view = load_profile ("run", "TIME,TASK_CLOCK,instructions", "f 1 10 2 600");
  AssayView *raw = load_profile ("raw", "TIME,task-clock,instructions", "f 1 10 2000 600");

  assert_close (value_of_f (view, "MIPS"), 300);
  assert_close (value_of_f (view, "PAPI_TOT_INS / TIME"), 60);
  assert_close (value_of_f (raw, "MIPS"), 60);
}

static void
the_folder_its_parent_and_a_file_are_one_run (void)
{
  const char *const paths[] = { write_json ("größe/papi_hl_output/rank_000000.json", ONE_CALL),
                                scratch_path ("größe/papi_hl_output/"), scratch_path ("größe") };

  write_json ("größe/papi_hl_output/rank_000001.json",
              "\xEF\xBB\xBFReport\r\n\r\n" LAYOUT_7 (CALL (0, "é", -1, 7000)) "\r\n");
  write_json ("größe/papi_hl_output/rank_000001.json~", ONE_CALL);
  write_json ("größe/papi_hl_output-20260102-030405/rank_000000.json", ONE_CALL);
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      assert_text (cells_of (load_view (paths[i])), "0.0.0 f: 1 0 5 5\n1.0.0 é: 1 0 7 7\n");
      assert_text (assay_view_get_name (load_view (paths[i])), "größe");
    }
  write_json ("old/papi_hl_output-1/rank_576474", ONE_CALL);
  assert_text (cells_of (load_view (scratch_path ("old"))), "0.0.0 f: 1 0 5 5\n");
  write_json ("old/papi_hl_output-2/rank_576474", ONE_CALL);
  assert_contains (load_error (scratch_path ("old"))->message, "2 runs");
}

static void
damage_is_named_and_the_rest_is_kept (void)
{
  static const char *const cases[][2] = {
    { "{'papi_version':'7',\n'threads':{'0':{", "the JSON is cut off" },
    { "Title\n{'papi_version':'7',\n'threads' 5}", "rank_1, line 3: this is not valid JSON" },
    { "", "rank_1: the file is empty" },
    { "{'threads':3}", "rank_1 has no threads" },
    { "{'threads':[null]}", "thread 0 has no measured regions" },
    { LAYOUT_7 ("'0':5"), "thread 0 has no measured regions" },
    { LAYOUT_7 (CALL (0, "g", 0, 1)), "its parent is not among the regions" },
    { LAYOUT_7 (CALL (0, "g", -1, 1) "," CALL (1, "g", -1, many)), "“many” is not a number" },
    { LAYOUT_7 (CALL (0, "g", -1, 1) "," CALL (1, "h", 0, 2)),
      "exclusive TIME of “g” is negative" },
  };

  write_json ("run/rank_0", ONE_CALL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayView *view;

      write_json ("run/rank_1", cases[i][0]);
      view = load_view_with_warnings (scratch_path ("run"));
      assert_contains (warnings_of (view), cases[i][1]);
      assert_contains (cells_of (view), "0.0.0 f: 1 0 5 5\n");
      g_assert_true ((loss_of (view) == NULL) == (strstr (cases[i][1], "negative") != NULL));
    }
}

static void
a_lost_thread_enters_no_statistic (void)
{
  static const char *const lost[] = { "{'papi_version':'7','threads':{'0':{", LAYOUT_7 (""),
                                      LAYOUT_7 (CALL (0, "f", -1, lost)) };

  write_json ("run/rank_0", ONE_CALL);
  for (guint i = 0; i < G_N_ELEMENTS (lost); i++)
    {
      AssayView *view;

      write_json ("run/rank_1", lost[i]);
      view = load_view_with_warnings (scratch_path ("run"));
      assert_contains (loss_of (view), "left out");
      g_assert_cmpuint (assay_profile_count_threads (profile_of (view)), ==, 1);
    }
}

static void
a_gap_in_the_ranks_is_damage (void)
{
  AssayView *view;

  write_json ("mpi/rank_000000.json", ONE_CALL);
  view = load_view_with_warnings (write_json ("mpi/rank_000002.json", ONE_CALL));
  assert_text (loss_of (view), "1 rank has no file: rank 1");
  assert_text (cells_of (view), "0.0.0 f: 1 0 5 5\n2.0.0 f: 1 0 5 5\n");

  write_json ("forked/rank_120345.json", ONE_CALL);
  g_assert_null (loss_of (load_view (write_json ("forked/rank_576474.json", ONE_CALL))));
}

static void
deep_nesting_is_refused (void)
{
  const char *text = hold_printf ("{'papi_version':%s", hold_text (g_strnfill (100000, '[')));

  assert_contains (load_error (write_json ("deep", text))->message, "limit of 64 levels");
}

static void
what_is_not_json_is_refused (void)
{
  static const char *const covers[] = { "'\"'", "/*\"*/1", "\"\\u1\"\"", "\"\\ud800\\\\q\"",
                                        "\"\\uDBff\\\\u\"" };
  const char *brackets = hold_text (g_strnfill (300000, '['));

  for (guint i = 0; i < G_N_ELEMENTS (covers); i++)
    assert_contains (load_error (scratch_write ("deep", hold_printf ("{\"papi_version\":[\n%s,%s",
                                                                     covers[i], brackets)))
                         ->message,
                     "2: this is not valid JSON");
}

static void
odd_names_become_valid_text (void)
{
  static const char *const names[] = { "\\ud800", "\\udc00", "a\\u0000b", "\377", "a\tb" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const char *cells = cells_of (load_view (
          write_json ("odd", hold_printf (LAYOUT_7 (CALL (0, "%s", -1, 5000)), names[i]))));

      g_assert_true (g_utf8_validate (cells, -1, NULL));
      assert_contains (cells, ": 1 0 5 5\n");
    }
}

static void
keys_can_come_in_any_order_and_across_blocks (void)
{
  GString *text = hold_bytes ("{'papi_version':'7','threads':{'0':{'regions':{", -1);
  AssayView *view;

  for (guint id = 20000; id-- > 0;)
    g_string_append_printf (text,
                            "'%u':{'power':2,'real_time_nsec':'9','real_time_nsec':'1000',"
                            "'parent_region_id':-1,'name':'f'}%s\n",
                            id, id > 0 ? "," : "");
  g_string_append (text, "}}},'event_definitions':{'power':{'type':'instant'}}}");
  view = load_view (write_json ("long", text->str));
  assert_text (cells_of (view), "0.0.0 f: 20000 0 20000 20000\n");
  assert_contains (user_cells_of (view), "power : f: count 20000 min 2 max 2");
  assert_contains (load_error (write_json ("long", g_string_append (text, "x")->str))->message,
                   "line 20001: this is not valid JSON");
}

static void
a_huge_value_is_refused (void)
{
  const char *text = hold_printf ("{'papi_version':'%s'}", hold_text (g_strnfill (20 << 20, 'a')));

  assert_contains (load_error (write_json ("huge", text))->message, "limit of 16 MiB");
}

static void
a_second_value_does_not_replace_the_first (void)
{
  const char *run = "{'papi_version':'7','threads':{'0':{'regions':{'0':{'name':"
                    "'\\u00e9\\ud83d\\ude00/#','parent_region_id':'-1','cycles':'9'}}}}}\n";

  assert_contains (cells_of (load_view (write_json ("one", run))), "é😀/#");
  assert_contains (load_error (write_json ("two", hold_printf ("%s%s", run, run)))->message,
                   "not valid JSON");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_real_run_opens);
  ADD_TEST (children_are_taken_from_their_parents);
  ADD_TEST (instant_events_are_never_added);
  ADD_TEST (the_timer_is_not_taken_for_cycles);
  ADD_TEST (mips_goes_by_a_task_clock_of_known_unit);
  ADD_TEST (the_folder_its_parent_and_a_file_are_one_run);
  ADD_TEST (damage_is_named_and_the_rest_is_kept);
  ADD_TEST (a_lost_thread_enters_no_statistic);
  ADD_TEST (a_gap_in_the_ranks_is_damage);
  ADD_TEST (deep_nesting_is_refused);
  ADD_TEST (what_is_not_json_is_refused);
  ADD_TEST (odd_names_become_valid_text);
  ADD_TEST (keys_can_come_in_any_order_and_across_blocks);
  ADD_TEST (a_huge_value_is_refused);
  ADD_TEST (a_second_value_does_not_replace_the_first);
  return g_test_run ();
}
