/* The texts are synthetic, in the layouts of PyTorch, clang, VizTracer, rocprof, Chrome and V8. In
 * them ' stands for ". */

#include "command.h"
#include "diagnoses.h"
#include "samples.h"
#include "user-folders.h"

#define ON(pid, tid) "'pid':" #pid ",'tid':" #tid
#define MAIN ON (1, 1)
#define CALL(where, category, name, start, length)                                                 \
  "{'ph':'X','cat':'" category "','name':'" name "'," where ",'ts':" #start ",'dur':" #length "}," \
  "\n"
#define X(name, start, length) CALL (MAIN, "", name, start, length)
#define KERNEL(name, start, length) CALL (ON (0, 7), "kernel", name, start, length)
#define EVENT(phase, where, time, more) "{'ph':'" phase "'," where ",'ts':" #time more "},\n"
#define NAME(kind, where, name)                                                                    \
  "{'ph':'M','name':'" kind "_name'," where ",'args':{'name':'" name "'}},\n"
#define FLOW(phase, where, time, id) EVENT (phase, where, time, ",'cat':'ac2g','id':" #id)
#define FRAME(name, url, line, column)                                                             \
  "'callFrame':{'functionName':'" name "','url':'" url "','lineNumber':" #line                     \
  ",'columnNumber':" #column "}"
#define ROOT(children) "{'id':1," FRAME ("(root)", "", -1, -1) ",'children':[" children "]}"
#define TREE                                                                                       \
  "'nodes':[" ROOT ("2,4") ",{'id':2,'children':[3],'hitCount':1," FRAME (                         \
      "main", "file:///my%20app/a.js", 0,                                                          \
      0) "},{'id':3,'hitCount':3," FRAME ("read", "file:///my%20app/a.js", 9,                      \
                                          0) ",'positionTicks':[{'line':11,'ticks':2},{'line':12," \
                                             "'ticks':1}]},{'id':4,'hitCount':1," FRAME (          \
                                                 "(idle)", "", -1, -1) "}]"

static const char *
write_trace (const char *name, const char *header, const char *events)
{
  return scratch_write (name, requote (hold_printf ("{%s'traceEvents':[\n%s{}]}", header, events)));
}

static AssayView *
load_events (const char *events)
{
  return load_view (write_trace ("t.json", "", events));
}

static AssayView *
load_text (const char *text)
{
  AssayView *view = try_load_view (scratch_write ("t.json", requote (text)));

  g_assert_nonnull (view);
  return view;
}

/* "THREAD EVENT EXCLUSIVE" for each function and call path that has any of the metric. */
static const char *
values_of (AssayView *view, guint metric)
{
  const AssayProfile *profile = profile_of (view);
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < profile->threads->len; i++)
    {
      AssayRange cells = assay_profile_thread (profile, i)->cells;

      for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
        if (assay_profile_metric (profile, metric)->exclusive[cell] != 0)
          g_string_append_printf (text, "%u %s %g\n", i,
                                  assay_profile_get_event_name (profile, profile->cell_event[cell]),
                                  assay_profile_metric (profile, metric)->exclusive[cell]);
    }
  return text->str;
}

#define times_of(view) values_of (view, 0)

static const char *
threads_of (AssayView *view)
{
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < profile_of (view)->threads->len; i++)
    {
      const AssayThread *thread = assay_profile_thread (profile_of (view), i);

      g_string_append_printf (text, "%d.%d %s: %s\n", thread->id.node, thread->id.thread,
                              assay_role_get_id (thread->role),
                              assay_metadata_lookup (thread->metadata, "Name"));
    }
  return text->str;
}

static void
keys_are_found_however_late_they_come (void)
{
  const char *filler = hold_text (g_strnfill (20000, 'x'));

  assert_text (times_of (load_view (write_trace (
                   "t.json", hold_printf ("\n 'a':{'b':[['%s']]},", filler), X ("f", 0, 1)))),
               "0 f 1\n");
  assert_text (times_of (load_text ("\xEF\xBB\xBF\r\n[{},\r\n" X ("f", 0, 1) "{}]")), "0 f 1\n");
  assert_text (
      times_of (load_text (hold_printf (
          "{'samples':[2,2],'x':'%s','timeDeltas':[1,5],'startTime':0,%s}", filler, TREE))),
      "0 main 5\n");
  assert_contains (load_error (scratch_write ("t.json", "{\"nodes\":[{\"id\":1}]}"))->message,
                   "This is JSON, but not a profile or trace");
  assert_contains (load_error (write_trace ("t.json", "", EVENT ("i", MAIN, 1, "")))->message,
                   "holds no calls");
}

static void
calls_nest_by_their_times (void)
{
  assert_text (times_of (load_events (X ("g", 0, 3) X ("h", 3, 2) X ("f", 0, 10) X ("k", 10, 1))),
               "0 f 5\n0 g 3\n0 f => g 3\n0 h 2\n0 f => h 2\n0 k 1\n");
}

static void
equal_calls_nest_as_their_writer_has_them (void)
{
  static const char calls[] = X ("a", 0, 5) X ("b", 0, 5);

  assert_text (times_of (load_events (calls)), "0 b 5\n0 a => b 5\n");
  assert_text (times_of (load_view (write_trace ("t.json", "'beginningOfTime':1,", calls))),
               "0 a 5\n0 b => a 5\n");
  assert_text (times_of (load_view (write_trace ("t.json", "'viztracer_metadata':{},", calls))),
               "0 a 5\n0 b => a 5\n");
}

static void
enters_pair_with_leaves_in_any_order (void)
{
  AssayView *view =
      load_text ("[" EVENT ("E", MAIN, 5, "") EVENT ("E", MAIN, 0, "")
                     EVENT ("B", MAIN, 1, ",'name':'open'") EVENT ("B", MAIN, 2, ",'name':'f'")
                         EVENT ("X", MAIN, 6, ",'name':'endless'") X ("g", 7, 2));

  assert_text (times_of (view), "0 open 2\n0 f 3\n0 open => f 3\n0 endless 1\n0 open => endless 1\n"
                                "0 g 2\n0 open => endless => g 2\n");
  assert_contains (warnings_of (view), "2 calls have no end");
  g_assert_null (loss_of (view));
}

static void
times_are_exact_in_every_spelling (void)
{
  assert_text (times_of (load_events (X ("f", 1712195495505582.988, 0.001) X (
                   "g", 1712195495505582.989, 2e-3) X ("h", 1.712195495505582991E+15, 0.0034999))),
               "0 f 0.001\n0 g 0.002\n0 h 0.003\n");
  assert_text (times_of (load_events (X ("f", '-5', '4.5') X ("g", -4, 1))),
               "0 f 3.5\n0 g 1\n0 f => g 1\n");
  assert_contains (loss_of (load_text ("[" X ("f", 0, 1) X ("g", 1e30, 1) X ("h", 'x', 1))),
                   "2 events are left out");
}

static void
a_call_ends_with_its_caller (void)
{
  AssayView *view = load_text ("[" X ("f", 0, 10) X ("g", 8, 5));

  assert_text (times_of (view), "0 f 8\n0 g 2\n0 f => g 2\n");
  assert_contains (warnings_of (view), "1 call outlasts its caller");
  /* This much is the writer's rounding. */
  assert_text (times_of (load_events (X ("f", 0, 1.001) X ("g", 1, 5))), "0 f 1.001\n0 g 4.999\n");
}

static void
threads_have_any_ids_and_get_their_names (void)
{
  AssayView *view = load_events (
      CALL (ON (8589934592, -3), "", "f", 0, 1) CALL (ON (8589934592, 8589934592), "", "f", 0, 1)
          CALL (ON ('App', 'io'), "", "f", 0, 1) CALL (ON ('8589934592', 5), "", "f", 0, 1)
              NAME ("thread", ON (8589934592, 5), "Pool")
                  NAME ("thread", ON (8589934592, -3), "Pool") NAME ("thread", ON (9, 9), "Silent")
                      NAME ("process", "'pid':8589934592",
                            "Big") "{'args':{'sort_index':-1},'name':'process_sort_index','ph':'M',"
                                   "'pid':'App'},");

  assert_text (threads_of (view), "0.0 main: App / io\n1.0 main: Big / Thread 8589934592\n"
                                  "1.1 worker: Big / Pool -3\n1.2 worker: Big / Pool 5\n");
  assert_text (output_of ("top t.json --format csv"),
               "event,exclusive,inclusive,calls,percent,activity,on\nf,4,4,4,100,work,cpu\n");
  assert_lacks (output_of ("activities t.json"), "rank");
}

static void
a_bare_array_may_stop_after_any_event (void)
{
  static const char *const ends[] = { "", ",", ",\n", "]", "\n]\n" };

  for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
    {
      AssayView *view =
          load_text (hold_printf ("[{'ph':'X','name':'f','ts':0,'dur':1}%s", ends[i]));

      assert_text (times_of (view), "0 f 1\n");
      assert_text (warnings_of (view), "");
    }
}

static void
a_cut_keeps_the_whole_events (void)
{
  static const char *const texts[] = { "[" X ("f", 0, 1) "{'ph':'X','name':'g','ts':2,'dur':1",
                                       "{'traceEvents':[" X ("f", 0, 1) };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      assert_text (times_of (load_text (texts[i])), "0 f 1\n");
      assert_contains (loss_of (load_text (texts[i])), "cut off");
    }
  g_assert_null (loss_of (load_text ("{'traceEvents':[" X ("f", 0, 1) "{}],'traceNa")));
}

static void
reading_goes_on_after_invalid_json (void)
{
  static const char *const names[] = { "C:\\Users", "say 'it'", "one ' quote", "a\nb", "a\1b" };
  AssayView *view;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      view = load_text (hold_printf ("{'traceEvents':[\n" X ("%s", 0, 1) X ("f", 2, 1)
                                         X ("%s", 4, 1) X ("g", 6, 1) "{}]}",
                                     names[i], names[i]));
      assert_text (times_of (view), "0 f 1\n0 g 1\n");
      assert_contains (loss_of (view),
                       "2 events are lost, since they are not valid JSON, from line 2");
    }
  view = load_text (
      "[{'ph':'X','args':{'a':NaN,'b':[\n{'c':1}]}},{'ph':'X','name':'f','ts':0,'dur':1}]");
  assert_text (times_of (view), "0 f 1\n");
  assert_contains (loss_of (view), "1 event is lost");
  assert_text (times_of (load_events (X ("caf\xE9", 0, 1))), "0 caf\uFFFD 1\n");

  view = load_text ("{'traceName':'C:\\Users',\n'traceEvents':[" X ("a", 0, 5)
                        X ("b", 0, 5) "],\n'x':'\\U',\n'beginningOfTime':1}");
  assert_text (times_of (view), "0 a 5\n0 b => a 5\n");
  g_assert_null (loss_of (view));
}

static void
what_repeats_other_time_is_left_out (void)
{
  assert_text (times_of (load_view (write_trace (
                   "t.json", "'schemaVersion':1,",
                   X ("Total cost", 0, 1) CALL (ON ('Spans', 'P'), "Trace", "all", 0, 9)
                       CALL (ON (0, 7), "gpu_user_annotation", "step", 0, 9)
                           CALL (ON (0, 7), "cuda_sync", "Stream Sync", 0, 9) KERNEL ("k", 1, 2)
                               EVENT ("b", MAIN, 0, ",'id':1") EVENT ("e", MAIN, 9, ",'id':1")))),
               "0 Total cost 1\n1 k 2\n");
  assert_text (
      times_of (load_events (X ("ExecuteCompiler", 0, 3) CALL (ON (1, 2), "", "Total A", 0, 3))),
      "0 ExecuteCompiler 3\n");
}

static void
the_ranges_of_cuptis_counters_are_left_out (void)
{
  assert_text (
      times_of (load_events (X ("f", 0, 9) CALL (ON (0, 0), "cuda_profiler_range", "k", 0, 9))),
      "0 f 9\n");
}

static void
calls_that_overlap_take_no_more_than_the_run (void)
{
  AssayView *view = load_events (X ("f", 0, 50) X ("f", 50, 50) CALL (
      ON (1, 2), "", "usleep", 0, 80) CALL (ON (1, 3), "", "usleep", 0, 70));

  assert_contains (built_in_findings (view, NULL, "rule stake"), "Sleeping 80\n");
  view = load_events (X ("f", 0, 100) CALL (ON (1, 2), "", "read", 0, 60) CALL (
      ON (1, 2), "", "write", 60, 20) CALL (ON (1, 3), "", "write", 0, 70));
  assert_contains (built_in_findings (view, NULL, "rule stake"), "I/O Dominates 80\n");
  view = load_events (X ("f", 0, 100) CALL (ON (1, 2), "", "MinorGC", 0, 60) CALL (
      ON (1, 2), "", "MajorGC", 60, 20) CALL (ON (1, 3), "", "MajorGC", 0, 70));
  assert_contains (built_in_findings (view, NULL, "rule stake"), "Garbage Collection 40\n");
}

static void
waiting_for_other_processes_is_no_hot_spot (void)
{
  AssayView *view = load_events (X ("f", 0, 20) X ("g", 20, 5) X ("gloo:all_reduce", 25, 75));

  assert_text (built_in_findings (view, NULL, "rule event"),
               "Hot Spot f\nGloo Waits gloo:all_reduce\n");
}

static void
the_largest_of_several_outermost_calls_is_a_hot_spot (void)
{
  AssayView *view = load_events (X ("f", 0, 30) X ("g", 30, 20) X ("f", 50, 30) X ("g", 80, 20));

  assert_text (built_in_findings (view, NULL, "rule event"), "Hot Spot f\n");
}

static void
threads_that_do_little_do_not_hide_a_workers_hot_spot (void)
{
  AssayView *view = load_events (X ("main", 0, 100) X ("f", 0, 15) X ("f", 15, 15) CALL (
      ON (1, 2), "", "g", 0, 30) CALL (ON (1, 2), "", "g", 30, 30) CALL (ON (1, 3), "", "h", 0, 1));

  assert_contains (built_in_findings (view, NULL, "rule event"), "Hot Spot g\n");
}

static void
time_outside_scripts_is_no_librarys (void)
{
  AssayView *view = load_text ("{'nodes':[" ROOT ("2") ",{'id':2," FRAME (
      "(program)", "", -1, -1) "}],"
                               "'startTime':0,'endTime':30,'samples':[2,2],'timeDeltas':[10,10]}");

  assert_contains (built_in_findings (view, NULL, "advice"), "outside every script");
}

static void
kernels_that_overlap_count_whole (void)
{
  AssayView *view = load_events (KERNEL ("a", 0, 10) KERNEL ("b", 2, 3) KERNEL ("c", 8, 5) KERNEL (
      "d", 10, 1) X ("f", 0, 1) CALL (ON (3, 7), "gpu_memcpy", "copy", 0, 1));

  assert_text (
      threads_of (view),
      "0.0 main: Thread 1\n1.0 device: GPU 0 / stream 7\n1.1 device: GPU 0 / stream 7 (2)\n"
      "1.2 device: GPU 3 / stream 7\n");
  assert_text (times_of (view), "0 f 1\n1 a 10\n1 d 1\n2 b 3\n2 c 5\n3 copy 1\n");
  g_assert_cmpuint (profile_of (view)->n_devices, ==, 2);
}

static void
the_overhead_of_pytorch_is_no_process (void)
{
  assert_text (threads_of (load_events (CALL (ON (-1, 0), "overhead", "Activity Buffer Request", 0,
                                              1) X ("f", 0, 9) KERNEL ("k", 0, 1))),
               "0.0 main: Process 1 / Thread 1\n0.1 worker: Process -1 / Thread 0\n"
               "1.0 device: GPU 0 / stream 7\n");
}

static void
rocprof_has_processes_for_its_gpu (void)
{
  AssayView *view =
      load_text ("{'traceEvents':[{},\n" NAME ("process", "'pid':1", "COPY")
                     NAME ("process", "'pid':6", "GPU2") CALL (ON ('6', '0'), "", "k", '3', '4')
                         CALL (ON ('1', '0'), "", "copy", '1', '2')
                             CALL (ON ('2', '9'), "", "hipMemcpy", '0', '3') "{}]}");

  assert_text (threads_of (view),
               "0.0 main: Thread 9\n1.0 device: COPY / stream 0\n1.1 device: GPU 2 / stream 0\n");
  g_assert_cmpuint (profile_of (view)->n_devices, ==, 1);
}

#define TRAINING                                                                                   \
  X ("step", 0, 1000)                                                                              \
  X ("cudaDeviceSynchronize", 400, 600)                                                            \
  CALL (ON (1, 2), "", "backward", 100, 50) KERNEL ("gemm", 100, 900)

static void
pytorch_waits_for_its_autograd_thread (void)
{
  write_trace ("t.json", "'schemaVersion':1,",
               X ("step", 0, 1000) X ("forward", 0, 300) X ("backward", 400, 600)
                   CALL (ON (1, 2), "", "autograd::engine::evaluate_function: Mm", 410, 200)
                       CALL (ON (1, 2), "", "autograd::engine::evaluate_function: Mm", 700, 200));
  assert_contains (output_of ("top t.json --format csv --match backward"), ",sync,");
  g_assert_cmpint (run ("convert t.json -o t.ppk").status, ==, 0);
  assert_text (output_of ("activities t.ppk"), output_of ("activities t.json"));
  assert_contains (output_of ("top t.json --format csv --match step"), ",work,");
  assert_contains (output_of ("top t.json --format csv --match forward"), ",work,");
  assert_lacks (output_of ("imbalance t.json"), "Mean");
  assert_lacks (output_of ("activities t.json"), "backward");
}

static void
xla_has_streams_beside_rows_that_repeat_them (void)
{
  AssayView *view = load_events (
      X ("train", 0, 100) NAME ("process", ON (2, 0), "/device:GPU:3")
          NAME ("thread", ON (2, 1), "Stream #7(Compute)") NAME ("thread", ON (2, 2), "XLA Ops")
              CALL (ON (2, 1), "", "fusion", 10, 40) CALL (ON (2, 2), "", "matmul", 10, 40));

  assert_lacks (times_of (view), "matmul");
  assert_contains (output_of ("activities t.json"), "The GPU is busy for 40 % of the run");
}

static void
samples_beside_the_events_are_named (void)
{
  assert_contains (load_error (write_trace ("t.json", "'samples':[{'sf':1}],", ""))->message,
                   "Hermes");
  assert_text (warnings_of (load_view (write_trace ("t.json", "'samples':[],", X ("f", 0, 1)))),
               "");
}

static void
a_gpu_gets_its_findings_and_threads_no_balance (void)
{
  AssayView *view = load_events (TRAINING);

  assert_text (built_in_faults (view, NULL, "rule"), "Host Waits for Device\n");
  assert_contains (output_of ("activities t.json"), "on 2 threads, 1 GPU,");
  assert_lacks (output_of ("diagnose t.json"), "CPU time");
  g_assert_cmpint (run ("convert t.json -o t.ppk").status, ==, 0);
  assert_contains (output_of ("activities t.ppk"), "Of 1.00 ms on");
}

static void
only_an_event_loop_rests_between_its_calls (void)
{
  assert_text (built_in_faults (load_events (X ("f", 0, 1) X ("f", 9, 1)), NULL, "rule"),
               "Time Between Calls\n");
  g_assert_cmpint (run ("convert t.json -o t.ppk").status, ==, 0);
  assert_contains (output_of ("activities t.ppk"), "100 % is work");
  assert_text (built_in_faults (load_events (X ("f", 0, 1) X ("f", 9, 1)
                                                 NAME ("thread", MAIN, "CrRendererMain")),
                                NULL, "rule"),
               "");
}

static void
flows_are_arrows_and_no_messages (void)
{
  AssayView *view = load_events (
      X ("f", 10, 20) KERNEL ("k", 12, 20) FLOW ("f", ON (0, 7), 15, 1) FLOW ("s", MAIN, 11, 1)
          FLOW ("f", ON (0, 7), 16, 2) FLOW ("s", MAIN, 17, 3) FLOW ("s", MAIN, 20, 1)
              FLOW ("t", ON (0, 7), 21, 1) FLOW ("f", MAIN, 22, 1) FLOW ("s", MAIN, 25, 4)
                  FLOW ("f", ON (0, 7), 24, 4));
  const AssayTimeline *timeline = timeline_of (view);
  GString *text = hold_bytes ("", 0);

  for (const AssayMessage *at = timeline->flows; at < timeline->flows + timeline->n_flows; at++)
    g_string_append_printf (text, "%u@%g>%u@%g ", at->sender, at->sent, at->receiver, at->received);
  assert_text (text->str, "0@1>1@5 0@10>1@11 1@11>0@12 0@15>1@14 ");
  g_assert_cmpuint (timeline->n_messages, ==, 0);
  assert_contains (svg_of ("timeline t.json"), "By event · 4 flows");
}

static void
counters_are_gauges (void)
{
  AssayView *view = load_events (X ("f", 0, 10) EVENT (
      "C", MAIN, 5,
      ",'name':'heap','args':{'used':7,'note':'x'}") "{'args':{'used':3},'name':'heap','ph':'C'"
                                                     "," MAIN ",'ts':-90}," EVENT (
                                                         "C", MAIN, 0,
                                                         ",'name':'queue','args':{'value':1}"));
  const GPtrArray *series = assay_trial_get_series (assay_view_get_trial (view));

  g_assert_cmpuint (series->len, ==, 2);
  assert_contains (output_of ("counters t.json --format csv"), "heap.used");
  assert_close (assay_series_summarise (series->pdata[0], 0, 2).max, 7);
  assert_close (assay_trial_get_events_duration (assay_view_get_trial (view)), 10);
  assert_text (threads_of (view), "0.0 main: Thread 1\n");
}

static void
python_functions_get_their_files (void)
{
  AssayView *view = load_events (
      CALL (MAIN, "fee", "read (/a.py:3)", 0, 1) CALL (MAIN, "fee", "<module> (/a.py:1)", 1, 1)
          CALL (MAIN, "fee", "<module> (/b.py:1)", 2, 1) CALL (MAIN, "fee", "time.sleep", 3, 1)
              CALL (MAIN, "python_function", "c.py(5): f", 4, 1));
  const GPtrArray *functions = profile_of (view)->functions;
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < functions->len; i++)
    {
      const AssayFunction *function = functions->pdata[i];

      g_string_append_printf (text, "%s %s:%u %s\n", function->name,
                              function->file != NULL ? function->file : "", function->first_line,
                              assay_activity_get_id (function->activity));
    }
  assert_text (text->str, "read /a.py:3 work\n<module> [{/a.py}] /a.py:1 work\n"
                          "<module> [{/b.py}] /b.py:1 work\ntime.sleep :0 idle\n"
                          "c.py(5): f c.py:5 work\n");
}

#define CHUNK(time, data)                                                                          \
  "{'args':{'data':{" data                                                                         \
  "}},'id':'0x1','name':'ProfileChunk','ph':'P'," ON (1, 9) ",'ts':" #time "},"
#define CHUNKS                                                                                     \
  CHUNK (9, "'cpuProfile':{'nodes':[{'id':3,'parent':2," FRAME (                                   \
                "g", "a.js", 5, 0) "}],'samples':[3,3]},'timeDeltas':[2,3]")                       \
  CHUNK (5, "'cpuProfile':{'nodes':[" ROOT ("") ",{'id':2,'parent':1," FRAME (                     \
                "f", "a.js", 1, 0) "}],'samples':[2]},'timeDeltas':[1]")                           \
  EVENT ("P", MAIN, 0, ",'id':'0x1','name':'Profile','args':{'data':{'startTime':0}}")

static void
samples_in_a_trace_are_a_metric_of_their_own (void)
{
  AssayView *view = load_events (X ("f", 0, 10) CHUNKS);

  assert_text (times_of (view), "0 f 10\n");
  assert_text (values_of (view, 1), "0 f 2\n0 g 3\n0 f => g 3\n");
  assert_contains (output_of ("top t.json --metric JS_SAMPLED_TIME --from 0.000002 --format csv"),
                   "g,3,3");
  view = load_events (CHUNKS);
  g_assert_true (assay_trial_is_sampled (assay_view_get_trial (view)));
  assert_text (times_of (view), "0 f 2\n0 g 3\n0 f => g 3\n");
}

static void
write_ranks (void)
{
  write_trace ("run/b.json", "'distributedInfo':{'rank':0},'baseTimeNanoseconds':5000000,",
               TRAINING);
  write_trace ("run/a.json", "'distributedInfo':{'rank':1},'baseTimeNanoseconds':5100000,",
               TRAINING);
  scratch_write ("run/settings.json", "{}");
}

static void
a_folder_has_a_trace_for_each_rank (void)
{
  AssayView *view;

  write_ranks ();
  view = load_view (scratch_path ("run"));
  assert_text (threads_of (view), "0.0 main: Rank 0 / Thread 1\n0.1 worker: Rank 0 / Thread 2\n"
                                  "1.0 main: Rank 1 / Thread 1\n1.1 worker: Rank 1 / Thread 2\n"
                                  "2.0 device: Rank 0 / GPU 0 / stream 7\n"
                                  "3.0 device: Rank 1 / GPU 0 / stream 7\n");
  assert_close (assay_trial_get_events_duration (assay_view_get_trial (view)), 1100);
  assert_text (built_in_faults (view, NULL, "rule"), "Host Waits for Device\n");

  write_trace ("run/rank-3.json", "", TRAINING);
  view = load_view_with_warnings (scratch_path ("run"));
  assert_contains (threads_of (view), "3.0 main: Rank 3 / Thread 1");
  assert_contains (warnings_of (view), "1 rank has no file: rank 2");
  write_trace ("run/again.json", "", TRAINING);
  assert_contains (load_error (scratch_path ("run"))->message, "not one for each rank");
}

static void
a_stored_copy_gives_the_same (void)
{
  static const char *const commands[] = { "top", "activities", "threads", "diagnose" };
  static const char *const paths[] = { "run", "t.json", "a.cpuprofile" };

  write_ranks ();
  write_trace ("t.json", "", TRAINING CHUNKS);
  scratch_write ("a.cpuprofile", requote ("{" TREE ",'samples':[2,3,3],'timeDeltas':[1,2,3]}"));
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_assert_cmpint (run (hold_printf ("library add %s --as a/b/%s", paths[i], paths[i])).status,
                       ==, 0);
      for (guint j = 0; j < G_N_ELEMENTS (commands); j++)
        assert_text (output_of (hold_printf ("%s lib:a/b/%s", commands[j], paths[i])),
                     output_of (hold_printf ("%s %s", commands[j], paths[i])));
      assert_text (svg_of (hold_printf ("timeline lib:a/b/%s", paths[i])),
                   svg_of (hold_printf ("timeline %s", paths[i])));
    }
  write_trace ("run/b.json", "", X ("other", 0, 1));
  assert_contains (run ("top lib:a/b/run").err, "has changed");
}

static void
a_sample_lasts_until_the_next (void)
{
  AssayView *view = load_text (
      "{" TREE ",'startTime':0.5,'samples':[2,3,4,3,2,3],'timeDeltas':[45000,10,20,40,-5,12]}");

  assert_text (stacks_of (view), "0 10 TIME 10 main\n0 30 TIME 20 main>read\n"
                                 "0 70 TIME 0 main>read\n0 77 TIME 7 main\n"
                                 "0 77 TIME 0 main>read\n");
  assert_text (warnings_of (view), "");
  assert_contains (output_of ("activities t.json"), "52 % is idle and 48 % is work");
  assert_lacks (output_of ("diagnose t.json"), "CPU time");
}

static void
a_garbage_collector_gets_its_own_finding (void)
{
  AssayView *view = load_text ("{'nodes':[{'id':1," FRAME (
      "(garbage collector)", "", -1, -1) "}],'samples':[1,1],'timeDeltas':[0,9]}");

  assert_text (built_in_findings (view, NULL, "rule"), "Garbage Collection\nFew Samples\n");
}

static void
lines_share_the_samples_of_their_node (void)
{
  load_text ("{" TREE ",'samples':[3,3,3,2],'timeDeltas':[0,10,10,10]}");
  assert_contains (output_of ("lines t.json --format csv"), "/my app/a.js,11,read,20,");
  assert_contains (output_of ("lines t.json --format csv"), "/my app/a.js,12,read,10,");
}

static void
functions_are_told_apart_by_their_places (void)
{
  static const char *const frames[] = {
    FRAME ("get", "/a.js", 0, 4), FRAME ("get", "/a.js", 7, 4), FRAME ("get", "/b.js", 0, 4),
    FRAME ("", "/a.js", 2, 0),    FRAME ("", "/a.js", 3, 0),    FRAME ("", "/a.js", 3, 9),
  };
  GString *text =
      hold_bytes ("{'samples':[0,1,2,3,4,5,0],'timeDeltas':[0,1,1,1,1,1,1],'nodes':[", -1);

  for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
    g_string_append_printf (text, "%s{'id':%u,%s}", i > 0 ? "," : "", i, frames[i]);
  assert_text (times_of (load_text (g_string_append (text, "]}")->str)),
               "0 get [{/a.js} {1,5}] 1\n0 get [{/a.js} {8,5}] 1\n0 get [{/b.js}] 1\n"
               "0 (anonymous a.js:3) 1\n0 (anonymous a.js:4:1) 1\n0 (anonymous a.js:4:10) 1\n");
}

static void
hits_serve_where_samples_are_missing (void)
{
  static const char times[] = "0 main 10\n0 read 30\n0 main => read 30\n";
  AssayView *view = load_text ("{" TREE ",'startTime':100,'endTime':150,'samples':[3,3");

  assert_text (times_of (view), times);
  assert_contains (loss_of (view), "cut off");
  view = load_text ("{" TREE ",'startTime':100,'endTime':150}");
  assert_text (times_of (view), times);
  g_assert_true (assay_trial_is_untimed (assay_view_get_trial (view)));
  assert_text (assay_profile_metric (profile_of (load_text ("{" TREE "}")), 0)->name, "samples");
}

static void
a_cut_keeps_the_samples_that_have_times (void)
{
  AssayView *view = load_text ("{" TREE ",'samples':[2,2,3,3],'timeDeltas':[0,5,6");

  assert_text (times_of (view), "0 main 5\n");
  assert_contains (loss_of (view), "cut off");
}

static void
bad_trees_lose_their_samples (void)
{
  AssayView *view = load_text ("{'nodes':[" ROOT ("2,77") ",{'id':2," FRAME (
      "f", "", 0, 0) "},{'id':3,'children':[4]," FRAME ("g", "", 0,
                                                        0) "},{'id':4,'children':[3]"
                                                           "," FRAME ("h", "", 0,
                                                                      0) "}],"
                                                                         "'samples':[2,3,9,"
                                                                         "2],'timeDeltas':["
                                                                         "0,1,1,1]}");

  assert_text (times_of (view), "0 f 1\n");
  assert_contains (loss_of (view), "2 samples are left out");
  assert_contains (
      load_error (scratch_write ("old", requote ("{'head':{'id':1,'functionName':'(root)'}}")))
          ->message,
      "old form");
}

int
main (int argc, char **argv)
{
  init_with_user_folders (&argc, &argv);
  ADD_USER_TEST (keys_are_found_however_late_they_come);
  ADD_USER_TEST (calls_nest_by_their_times);
  ADD_USER_TEST (equal_calls_nest_as_their_writer_has_them);
  ADD_USER_TEST (enters_pair_with_leaves_in_any_order);
  ADD_USER_TEST (times_are_exact_in_every_spelling);
  ADD_USER_TEST (a_call_ends_with_its_caller);
  ADD_USER_TEST (threads_have_any_ids_and_get_their_names);
  ADD_USER_TEST (a_bare_array_may_stop_after_any_event);
  ADD_USER_TEST (a_cut_keeps_the_whole_events);
  ADD_USER_TEST (reading_goes_on_after_invalid_json);
  ADD_USER_TEST (what_repeats_other_time_is_left_out);
  ADD_USER_TEST (the_ranges_of_cuptis_counters_are_left_out);
  ADD_USER_TEST (calls_that_overlap_take_no_more_than_the_run);
  ADD_USER_TEST (threads_that_do_little_do_not_hide_a_workers_hot_spot);
  ADD_USER_TEST (the_largest_of_several_outermost_calls_is_a_hot_spot);
  ADD_USER_TEST (waiting_for_other_processes_is_no_hot_spot);
  ADD_USER_TEST (time_outside_scripts_is_no_librarys);
  ADD_USER_TEST (kernels_that_overlap_count_whole);
  ADD_USER_TEST (the_overhead_of_pytorch_is_no_process);
  ADD_USER_TEST (rocprof_has_processes_for_its_gpu);
  ADD_USER_TEST (pytorch_waits_for_its_autograd_thread);
  ADD_USER_TEST (xla_has_streams_beside_rows_that_repeat_them);
  ADD_USER_TEST (samples_beside_the_events_are_named);
  ADD_USER_TEST (a_gpu_gets_its_findings_and_threads_no_balance);
  ADD_USER_TEST (only_an_event_loop_rests_between_its_calls);
  ADD_USER_TEST (flows_are_arrows_and_no_messages);
  ADD_USER_TEST (counters_are_gauges);
  ADD_USER_TEST (python_functions_get_their_files);
  ADD_USER_TEST (samples_in_a_trace_are_a_metric_of_their_own);
  ADD_USER_TEST (a_folder_has_a_trace_for_each_rank);
  ADD_USER_TEST (a_stored_copy_gives_the_same);
  ADD_USER_TEST (a_sample_lasts_until_the_next);
  ADD_USER_TEST (a_garbage_collector_gets_its_own_finding);
  ADD_USER_TEST (lines_share_the_samples_of_their_node);
  ADD_USER_TEST (functions_are_told_apart_by_their_places);
  ADD_USER_TEST (hits_serve_where_samples_are_missing);
  ADD_USER_TEST (a_cut_keeps_the_samples_that_have_times);
  ADD_USER_TEST (bad_trees_lose_their_samples);
  return run_with_user_folders ();
}
