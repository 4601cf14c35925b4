/* The texts are synthetic, in the layouts of Valgrind 3.19, Xdebug and Python's converters. */

#include "assay-input-files.h"
#include "command.h"
#include "copies.h"
#include "diagnoses.h"
#include "parallel.h"
#include "specimens.h"
#include "support.h"

#define HEAD "events: Ir\n"
#define OF_VALGRIND(header, trigger, body, total)                                                  \
  "# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\n" header "\ndesc: Trigger: " trigger \
  "\npositions: line\nevents: Ir\nsummary: 0\n" body "totals: " #total "\n"
#define END "Program termination"
#define CALL(callee, count, cost) "cfn=" callee "\ncalls=" #count " 0\n0 " #cost "\n"
#define OWN(function, cost) "fn=" function "\n0 " #cost "\n"

/* Both a and b call c, which calls d. */
#define SHARED                                                                                     \
  HEAD OWN ("main", 1) CALL ("a", 1, 69) CALL ("b", 1, 30) OWN ("a", 9) CALL ("c", 3, 60)          \
      OWN ("b", 10) CALL ("c", 2, 20) OWN ("c", 30) CALL ("d", 5, 50) OWN ("d", 50)

static AssayView *
load_text (const char *text)
{
  return load_view (scratch_write ("profile", text));
}

static const char *
top_of (AssayView *view)
{
  return rows_of (rank (view, .statistic = ASSAY_STATISTIC_TOTAL),
                  "event exclusive inclusive calls");
}

static const char *
lines_of (AssayView *view)
{
  return line_rows_of (view, "file line event exclusive inclusive");
}

static void
each_call_is_a_path_with_what_the_graph_tells (void)
{
  AssayView *view = load_text (SHARED);

  assert_text (top_of (view), "d 50 50 5\nc 30 80 5\nb 10 30 1\na 9 69 1\nmain 1 100 1\n");
  assert_contains (cells_of (view), "0.0.0 a => c: 3 nan nan 60\n");
  assert_contains (cells_of (view), "0.0.0 c => d: 5 nan 50 50\n");
  g_assert_cmpint (assay_profile_metric (profile_of (view), 0)->unit, ==, ASSAY_UNIT_COUNT);
  g_assert_cmpint (run ("convert profile -o profile.ppk").status, ==, 0);
  assert_text (run ("top profile.ppk").err, "");
}

static void
names_positions_and_inlined_files_are_followed (void)
{
  AssayView *view = load_view (scratch_write_bytes ("profile", specimen_of ("callgrind")));

  assert_text (top_of (view), "f 70 70 4\n(below main) 12 100 1\nh 10 10 1\ng 8 8 2\n");
  assert_text (lines_of (view),
               "/b.c 20 f 70 70\n/a.h 30 h 10 10\n/a.c 12 (below main) 8 78\n"
               "/b.c 40 g 8 8\n/a.h 5 (below main) 3 21\n/a.c 10 (below main) 1 1\n");
  assert_contains (groups_of (view), "f: libb.so\n");
  assert_contains (groups_of (view), "h: app\n");
  assert_contains (metadata_of (view), "Command Line=./app 2\n");
  assert_text (rows_of (rank (view, "Dr"), "event exclusive"), "f 7\n(below main) 1\ng 0\nh 0\n");
}

static void
the_shortcut_for_plain_lines_changes_nothing (void)
{
  GString *text = hold_bytes ("positions: instr line\nevents: Ir Dr\nfl=a.c\nfn=f\n0x10 5 1\n", -1);
  AssayView *fast, *slow;

  /* It is longer than one block of the input. */
  for (guint i = 0; i < 5000; i++)
    g_string_append_printf (text,
                            "+1 +%u 2 %u\n* * 3\n-1 -%u 4 5 6\n0x1f 0x7 1.5\n+2 9  7\n# 1 2\n9 "
                            "9\n1 2 0000000000000000012\n",
                            i % 9, i, i % 5);
  fast = load_text (text->str);
  slow = load_text (hold_text (g_strdelimit (g_strdup (text->str), "\n", '\r')));
  assert_text (cells_of (fast), cells_of (slow));
  assert_text (lines_of (fast), lines_of (slow));
}

static void
functions_of_one_name_stay_apart (void)
{
  assert_text (top_of (load_text (HEAD "fl=a.c\n" OWN ("init", 1) "cfi=b.c\n" CALL (
                   "init", 1, 2) "fl=b.c\n" OWN ("init", 2))),
               "init [{b.c}] 2 2 1\ninit [{a.c}] 1 3 1\n");
}

static void
a_call_that_lacks_its_file_finds_the_one_function_of_its_name (void)
{
  assert_text (
      top_of (load_text (HEAD "fl=a.c\n" OWN ("main", 1) CALL ("f", 1, 2) "fl=b.c\n" OWN ("f", 2))),
      "f 2 2 1\nmain 1 3 1\n");
}

#define RECURSION                                                                                  \
  HEAD "fl=a.c\nfn=main\n1 1\ncfn=fib\ncalls=1 5\n2 100\n"                                         \
       "fn=fib\n5 10\ncfn=fib'2\ncalls=2 5\n5 90\n"                                                \
       "fn=fib'2\n5 60\ncfn=fib'2\ncalls=6 5\n5 170\n6 5\ncfn=leaf\ncalls=4 9\n6 25\n"             \
       "fn=leaf\n9 25\n"

static void
levels_of_a_recursion_are_one_function (void)
{
  AssayView *view = load_text (RECURSION);

  assert_text (top_of (view), "fib 75 100 9\nleaf 25 25 4\nmain 1 101 1\n");
  assert_contains (cells_of (view), "fib => fib: 8 nan nan 90\n");
  assert_text (lines_of (view), "a.c 5 fib 70 100\na.c 9 leaf 25 25\na.c 6 fib 5 30\n"
                                "a.c 1 main 1 1\na.c 2 main 0 100\n");
}

static void
a_cycle_without_levels_counts_once (void)
{
  assert_text (top_of (load_text (HEAD OWN ("main", 1) CALL ("even", 1, 100) OWN ("even", 50)
                                      CALL ("odd", 3, 170) OWN ("odd", 30) CALL ("even", 2, 120)
                                          CALL ("log", 3, 20) OWN ("log", 20))),
               "even 50 100 3\nodd 30 50 3\nlog 20 20 3\nmain 1 101 1\n");
  assert_text (
      top_of (load_text (HEAD OWN ("a", 60) CALL ("b", 2, 90) OWN ("b", 40) CALL ("a", 1, 50))),
      "a 60 100 2\nb 40 40 2\n");
}

static void
a_cycle_need_not_be_a_recursion (void)
{
  assert_text (top_of (load_text (HEAD OWN ("main", 1) CALL ("a", 1, 30) CALL ("b", 1, 70) OWN (
                   "a", 50) CALL ("b", 1, 20) OWN ("b", 50) CALL ("a", 1, 40))),
               "a 50 70 2\nb 50 90 2\nmain 1 101 1\n");
}

#define WITH_CALLERS                                                                               \
  HEAD OWN ("main", 1) CALL ("a'main", 1, 69) CALL ("b'main", 1, 30) OWN ("a'main", 9)             \
      CALL ("c'a", 3, 60) OWN ("b'main", 10) CALL ("c'b", 2, 20) OWN ("c'a", 20)                   \
          CALL ("d'c", 3, 40) OWN ("c'b", 10) CALL ("d'c", 2, 10) OWN ("d'c", 45)                  \
              CALL ("d'2'c", 1, 5) OWN ("d'2'c", 5)

static void
callers_in_names_make_longer_paths (void)
{
  AssayView *view = load_text (WITH_CALLERS);

  assert_text (top_of (view), "d 50 50 6\nc 30 80 5\nb 10 30 1\na 9 69 1\nmain 1 100 1\n");
  assert_contains (cells_of (view), "main => a => c: 3 nan 20 60\n");
  assert_contains (cells_of (view), "b => c => d: 2 nan nan 10\n");
}

static void
other_apostrophes_stay_in_the_name (void)
{
  assert_text (top_of (load_text (HEAD OWN ("<Iter<'a, &'b T>>::next", 2) CALL ("go'", 1, 1)
                                      OWN ("go'", 1))),
               "<Iter<'a, &'b T>>::next 2 3 1\ngo' 1 1 1\n");
}

static void
cachegrind_has_functions_by_name_alone_and_no_calls (void)
{
  AssayView *view = load_text ("desc: I1 cache: 32768 B\ncmd: app\nevents: Ir D1mr Dw\n"
                               "fl=a.h\nfn=f\n3 10 . 1\nfl=a.c\nfn=f\n7 90 2 .\n"
                               "fl=???\nfn=???\n0 5\nsummary: 105 2 1\n");

  assert_text (top_of (view), "f 100 100 -\n??? 5 5 -\n");
  assert_text (lines_of (view), "a.c 7 f 90 90\na.h 3 f 10 10\n");
  assert_lacks (built_in_findings (view, NULL, "title"), "Nothing was measured");
}

static void
units_are_read_from_the_events (void)
{
  static const struct
  {
    const char *header, *metric;
    AssayUnit unit;
    double value;
  } cases[] = {
    { "creator: xdebug 3.2.0\nevents: Time_(10ns)", "TIME", ASSAY_UNIT_MICROSECONDS, 5 },
    { "creator: xdebug 2.9.8\nevents: Time", "TIME", ASSAY_UNIT_MICROSECONDS, 500 },
    { "creator: xdebug 2.9.8\nevents: Memory", "Memory", ASSAY_UNIT_BYTES, 500 },
    { "events: Memory_(bytes)", "Memory_(bytes)", ASSAY_UNIT_BYTES, 500 },
    { "events: cpu(ms)", "TIME", ASSAY_UNIT_MICROSECONDS, 5e5 },
    { "event: ns : Nanoseconds\nevents: ns", "TIME", ASSAY_UNIT_MICROSECONDS, 0.5 },
    { "event: sysTime : sysTime (elapsed ms)\nevents: sysTime", "sysTime", ASSAY_UNIT_MICROSECONDS,
      5e5 },
    { "events: Samples", "Samples", ASSAY_UNIT_COUNT, 500 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const AssayMetricColumn *metric = assay_profile_metric (
          profile_of (load_text (hold_printf ("%s\nfn=f\n1 500\nsummary: 7\n", cases[i].header))),
          0);

      assert_text (metric->name, cases[i].metric);
      g_assert_cmpint (metric->unit, ==, cases[i].unit);
      assert_close (metric->exclusive[0], cases[i].value);
    }
}

static void
xdebug_has_a_block_for_each_call (void)
{
  const char *run = "\n==== NEW PROFILING FILE ====\nversion: 1\ncreator: xdebug 3.2.0 (PHP 8.2)\n"
                    "events: Time_(10ns) Memory_(bytes)\n\n"
                    "fl=(1) php:internal\nfn=(1) php::%s\n4 100 8\n\nfl=(1)\nfn=(1)\n4 200 -8\n\n"
                    "fl=(2) /a.php\nfn=(2) {main}\n1 50 0\ncfl=(1)\ncfn=(1)\ncalls=1 0 0\n4 100 8\n"
                    "cfl=(1)\ncfn=(1)\ncalls=1 0 0\n4 200 -8\n\nsummary: 999 9\n";
  GString *text = hold_bytes (run, -1);
  AssayView *view;

  g_string_replace (text, "%s", "sort", 1);
  g_string_replace (g_string_append (text, run), "%s", "trim", 1);
  view = load_text (text->str);
  assert_text (top_of (view), "php::sort 3 3 2\nphp::trim 3 3 2\n{main} 1 7 1\n");
  assert_text (lines_of (view), "/a.php 1 {main} 1 1\n/a.php 4 {main} 0 6\n");
}

static void
converters_may_have_only_fi_and_double_spaces (void)
{
  AssayView *view = load_text ("\xEF\xBB\xBF"
                               "events:  Samples \r\nfi=a.py\r\nfn=main\r\n1  2 \r\n"
                               "cfl=b.py\r\ncfn=f\r\ncalls=1  7\r\n3  0x10\r\n\r\n"
                               "fi=b.py\r\nfn=f\r\n7\t16");

  assert_text (top_of (view), "f 16 16 1\nmain 2 18 1\n");
  assert_text (lines_of (view), "b.py 7 f 16 16\na.py 1 main 2 2\na.py 3 main 0 16\n");
}

static void
ids_may_be_large (void)
{
  assert_text (top_of (load_text (HEAD OWN ("(12345678901) f", 1) OWN ("(0) g", 2)
                                      OWN ("(12345678901)", 4) OWN ("(0)", 1))),
               "f 5 5 -\ng 3 3 -\n");
}

static void
costs_have_64_bits (void)
{
  assert_close (
      table_number (rank (load_text (HEAD "fn=f\n1 18446744073709551615\n"), .metric = NULL), "f",
                    "exclusive"),
      0x1p64);
}

static void
parts_of_a_thread_add_up (void)
{
  AssayView *view = load_text ("part: 1\nthread: 2\nevents: Ir Dr\nfn=(1) f\n1 10 1\n"
                               "part: 1\nthread: 1\nevents: Ir Dr\nfn=(1)\n1 20 2\n"
                               "part: 2\nthread: 2\npositions: instr line\nevents: Dr Ir\n"
                               "fn=(1)\n0x10 1 4 40\n");

  assert_text (cells_of (view), "0.0.0 f: nan nan 20 20 2 2\n0.0.1 f: nan nan 50 50 5 5\n");
}

static void
write_threads_and_dumps (void)
{
  scratch_write ("run/out", "");
  scratch_write ("run/out-01", OF_VALGRIND ("pid: 7\npart: 2\nthread: 1", END, OWN ("f", 1), 1));
  scratch_write ("run/out-02", OF_VALGRIND ("pid: 7\npart: 2\nthread: 2", END, OWN ("f", 2), 2));
  scratch_write ("run/out.1-01",
                 OF_VALGRIND ("pid: 7\npart: 1\nthread: 1", "dump", OWN ("f", 4), 4));
  scratch_write ("run/out.1-02",
                 OF_VALGRIND ("pid: 7\npart: 1\nthread: 2", "dump", OWN ("f", 8), 8));
}

static void
threads_have_no_waits_and_no_communication (void)
{
  write_threads_and_dumps ();
  assert_lacks (output_of ("efficiency run"), "Communication");
  assert_contains (output_of ("efficiency run --format csv"), "\n0.75,,,");
  assert_lacks (output_of ("imbalance run"), "Waits");
}

static void
findings_say_when_the_sides_do_not_compare (void)
{
  scratch_write ("a", SHARED);
  scratch_write ("b.folded", "main;a 3\n");
  assert_contains (run ("diagnose a b.folded").err, "no metric in common");
  assert_lacks (output_of ("tree b.folded --bottom-up"), " 0 ");
}

static void
any_file_or_the_folder_opens_all_threads (void)
{
  static const char *const paths[] = { "run", "run/out", "run/out-01", "run/out-02" };

  write_threads_and_dumps ();
  scratch_write ("run/out-03", OF_VALGRIND ("pid: 6\npart: 2\nthread: 3", END, OWN ("f", 99), 99));
  scratch_write_bytes ("run/out.1-02.gz", gzip (read_bytes (scratch_path ("run/out.1-02"))));
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      AssayView *view = load_view (scratch_path (paths[i]));

      assert_text (assay_view_get_name (view), "out");
      assert_text (cells_of (view), "0.0.0 f: nan nan 5 5\n0.0.1 f: nan nan 10 10\n");
    }
}

static void
all_its_files_are_guarded_against_writing (void)
{
  g_autoptr (GPtrArray) inputs = NULL;

  write_threads_and_dumps ();
  scratch_write ("run/out.svg", "");
  inputs = assay_trial_list_inputs (assay_view_get_trial (load_view (scratch_path ("run/out-02"))));
  g_assert_cmpuint (inputs->len, ==, 5);
}

static void
a_numbered_dump_opens_alone (void)
{
  AssayView *view;

  write_threads_and_dumps ();
  view = load_view_with_warnings (scratch_path ("run/out.1-02"));
  assert_text (top_of (view), "f 12 12 -\n");
  assert_contains (warnings_of (view), "only dump 1 of the run. Open out for all");
  g_assert_null (loss_of (view));
}

static void
missing_dumps_are_a_loss (void)
{
  scratch_write ("killed/out", "");
  scratch_write ("killed/out.1", OF_VALGRIND ("part: 1", "dump", OWN ("f", 4), 4));
  assert_contains (loss_of (load_view_with_warnings (scratch_path ("killed/out"))), "only dumps");
  assert_contains (loss_of (load_view_with_warnings (
                       scratch_write ("last", OF_VALGRIND ("part: 3", END, OWN ("f", 4), 4)))),
                   "3 dumps, only 1");
}

static void
runs_that_the_user_numbered_stay_apart (void)
{
  scratch_write ("runs/callgrind.out.1", OF_VALGRIND ("pid: 1\npart: 1", END, OWN ("f", 1), 1));
  scratch_write ("runs/callgrind.out-01", OF_VALGRIND ("pid: 1\npart: 1", END, OWN ("f", 2), 2));
  assert_text (top_of (load_view (scratch_write (
                   "runs/callgrind.out", OF_VALGRIND ("pid: 1\npart: 1", END, OWN ("f", 4), 4)))),
               "f 4 4 -\n");
  assert_contains (load_error (scratch_path ("runs"))->message, "holds 3 runs");
  assert_contains (load_error (scratch_write ("runs/callgrind", ""))->message, "empty");
}

static void
a_cut_keeps_the_whole_lines (void)
{
  GString *text = hold_bytes (
      OF_VALGRIND ("", END, OWN ("main", 1) CALL ("f", 1, 30) OWN ("f", 10) "1 20\n", 31), -1);
  AssayView *view = load_view_with_warnings (scratch_write_bytes (
      "cut", g_string_truncate (text, text->len - strlen ("0\ntotals: 31\n"))));

  assert_text (top_of (view), "f 10 10 1\nmain 1 31 1\n");
  assert_contains (loss_of (view), "cut is cut off");
  assert_contains (loss_of (load_view_with_warnings (
                       scratch_write ("less", OF_VALGRIND ("", END, OWN ("f", 4), 5)))),
                   "do not add up");
}

static void
damage_is_named_with_its_line (void)
{
  static const char *const cases[][2] = {
    { HEAD "fn=(3)\n1 1\n", "line 2: the name (3) is not defined" },
    { HEAD "fn=f\n1 12x\n", "line 3: " },
    { HEAD "fn=f\n1 nan\n", "line 3: " },
    { HEAD "fn=f\ncalls=1 0\n1 1\n", "“cfn=” before it" },
    { HEAD "fn=f\n1 1\n<html>\n", "line 4: this is no line" },
    { HEAD "fn=f\n1 1\nevents: Dr\n", "other events" },
    { "# callgrind format\nfn=f\n1 1\n", "before the line “events:”" },
    { "version: 2\n" HEAD, "only version 1" },
    { HEAD, "holds no costs" },
  };
  GString *many = hold_bytes ("events:", -1);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_contains (load_error (scratch_write ("bad", cases[i][0]))->message, cases[i][1]);
  for (guint i = 0; i < 65; i++)
    g_string_append_printf (many, " e%u", i);
  g_assert_error (load_error (scratch_write_bytes ("many", g_string_append_c (many, '\n'))),
                  ASSAY_ERROR, ASSAY_ERROR_TOO_LARGE);
}

static AssayCallTree *
tree_of (AssayView *view, AssayCallTools tools)
{
  return call_tree_of (view, NULL, &(AssayCallTreeOptions){ .tools = tools });
}

static const char *
tree_in (const char *text, const char *focus)
{
  AssayCallTree *tree = tree_of (load_text (text), (AssayCallTools){ .focus = (char *) focus });

  return rows_of_tree (tree, "depth event inclusive exclusive cut");
}

static void
the_tree_stops_where_callers_meet_and_a_focus_goes_on (void)
{
  assert_text (tree_in (SHARED, NULL),
               "0 main 100 1 0\n1 a 69 9 0\n2 c 60 - 1\n1 b 30 10 0\n2 c 20 - 1\n");
  assert_text (tree_in (SHARED, "c"), "0 c 80 30 0\n1 d 50 50 0\n");
  assert_contains (tree_of (load_text (SHARED), (AssayCallTools){ 0 })->caveat,
                   "only who called whom");
  assert_contains (tree_in (WITH_CALLERS, NULL), "2 c 60 20 0\n3 d 40 40 0\n");
}

static void
direct_recursion_is_one_row (void)
{
  assert_text (tree_in (RECURSION, NULL), "0 main 101 1 0\n1 fib 100 75 0\n2 leaf 25 25 0\n");
  g_assert_null (tree_of (load_text (RECURSION), (AssayCallTools){ 0 })->caveat);
}

static void
a_function_may_be_called_and_start_a_thread (void)
{
  assert_text (tree_in (HEAD OWN ("main", 1) CALL ("clone", 1, 4) OWN ("clone", 10)
                            CALL ("work", 1, 9000) OWN ("work", 9000),
                        NULL),
               "0 clone 9006 6 0\n1 work 9000 9000 0\n0 main 5 1 0\n1 clone 4 - 1\n");
}

#define N_FUNCTIONS 7
#define MAX_DEPTH 7

/* A random run of the functions a, b, c and so on, as Callgrind would write it, and what is true of
 * it. */
typedef struct
{
  GRand *random;
  guint n_callers;
  gboolean has_levels;
  GString *text;
  double exclusive[N_FUNCTIONS], inclusive[N_FUNCTIONS];
  /* From a stack, in which direct recursion is one frame, to its inclusive cost. */
  GHashTable *stacks;
} Run;

static const char *
name_call (const Run *run, const char *callers, char function)
{
  GString *name = hold_bytes (&function, 1);
  gsize length = strlen (callers);

  if (run->has_levels && strchr (callers, function) != NULL)
    g_string_append (name, "'2");
  length -= length > 0 && callers[length - 1] == function;
  for (guint i = 0; i < MIN (run->n_callers, length); i++)
    g_string_append_printf (name, "'%c", callers[length - 1 - i]);
  return name->str;
}

static guint
simulate_call (Run *run, const char *callers, char function, guint depth)
{
  gboolean is_direct = *callers != '\0' && callers[strlen (callers) - 1] == function;
  const char *stack = is_direct ? callers : hold_printf ("%s%c", callers, function);
  guint own = g_rand_int_range (run->random, 10, 20), cost = own;
  GString *block =
      hold_bytes (hold_printf ("fn=%s\n0 %u\n", name_call (run, callers, function), own), -1);

  for (int n = depth < MAX_DEPTH ? g_rand_int_range (run->random, depth < 2, 3) : 0; n > 0; n--)
    {
      char callee = (char) ('a' + g_rand_int_range (run->random, 1, N_FUNCTIONS));
      guint below = simulate_call (run, stack, callee, depth + 1);

      g_string_append_printf (block, "cfn=%s\ncalls=1 0\n0 %u\n", name_call (run, stack, callee),
                              below);
      cost += below;
    }
  g_string_append (run->text, block->str);
  run->exclusive[function - 'a'] += own;
  run->inclusive[function - 'a'] += strchr (callers, function) == NULL ? cost : 0;
  if (!is_direct)
    g_hash_table_insert (
        run->stacks, (gpointer) stack,
        GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (run->stacks, stack)) + cost));
  return cost;
}

/* Returns the sum of its roots. */
static double
check_tree (const AssayCallTree *tree, GHashTable *stacks)
{
  char stack[MAX_DEPTH + 2] = "";
  double sum = 0;

  for (guint i = 0; i < tree->nodes->len; i++)
    {
      const AssayCallNode *node = assay_call_tree_get_node (tree, i);
      double value = node->sides[0].inclusive, parts = node->sides[0].exclusive;

      for (guint j = i + 1; j < node->end; j = assay_call_tree_get_node (tree, j)->end)
        parts += assay_call_tree_get_node (tree, j)->sides[0].inclusive;
      sum += node->depth == 0 ? value : 0;
      if (node->is_cut && value == 0)
        continue;
      g_assert_cmpfloat (parts, <=, value);
      if (stacks == NULL)
        continue;
      g_assert_cmpuint (node->depth, <=, MAX_DEPTH);
      g_strlcpy (stack + node->depth, assay_call_tree_get_routine (tree, node->routine)->name, 2);
      assert_close (value, GPOINTER_TO_UINT (g_hash_table_lookup (stacks, stack)));
      g_assert_true (node->is_cut || parts == value);
    }
  return sum;
}

static void
check_run (const Run *run, double total)
{
  AssayView *view = load_text (run->text->str);
  AssayTable *top = rank (view, .metric = NULL);
  AssayCallTree *tree = tree_of (view, (AssayCallTools){ 0 });

  assert_close (check_tree (tree, run->stacks), total);
  g_assert_true (run->n_callers < MAX_DEPTH || tree->caveat == NULL);
  assert_close (check_tree (tree_of (view, (AssayCallTools){ .is_bottom_up = TRUE }), NULL), total);
  for (guint i = 0; i < N_FUNCTIONS; i++)
    {
      char name[] = { (char) ('a' + i), '\0' };

      if (run->exclusive[i] == 0)
        continue;
      assert_close (table_number (top, name, "exclusive"), run->exclusive[i]);
      g_assert_cmpfloat (table_number (top, name, "inclusive"), <=, run->inclusive[i]);
      if (run->has_levels)
        assert_close (table_number (top, name, "inclusive"), run->inclusive[i]);
      check_tree (tree_of (view, (AssayCallTools){ .focus = name }), NULL);
    }
}

static void
no_value_of_a_random_run_is_false (void)
{
  static const guint n_callers[] = { 0, 0, 1, 2, 100 };

  for (guint seed = 0; seed < 20 * G_N_ELEMENTS (n_callers); seed++)
    {
      guint kind = seed % G_N_ELEMENTS (n_callers);
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GHashTable) stacks = g_hash_table_new (g_str_hash, g_str_equal);
      Run run = { random, n_callers[kind], kind > 0,
                  hold_bytes (kind > 0 ? HEAD : "creator: other\n" HEAD, -1), .stacks = stacks };
      guint total = simulate_call (&run, "", 'a', 0);

      g_test_message ("seed %u:\n%s", seed, run.text->str);
      check_run (&run, total);
    }
}

static void
a_stored_copy_gives_the_same (void)
{
  static const char *const commands[] = { "top --callpaths", "tree", "lines", "diagnose" };

  scratch_write ("profile", RECURSION);
  scratch_write_bytes ("copy.trial", encode_trial (load_view (scratch_path ("profile"))));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    assert_text (output_of (hold_printf ("%s --format csv copy.trial", commands[i])),
                 output_of (hold_printf ("%s --format csv profile", commands[i])));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (each_call_is_a_path_with_what_the_graph_tells);
  ADD_TEST (names_positions_and_inlined_files_are_followed);
  ADD_TEST (the_shortcut_for_plain_lines_changes_nothing);
  ADD_TEST (functions_of_one_name_stay_apart);
  ADD_TEST (a_call_that_lacks_its_file_finds_the_one_function_of_its_name);
  ADD_TEST (levels_of_a_recursion_are_one_function);
  ADD_TEST (a_cycle_without_levels_counts_once);
  ADD_TEST (a_cycle_need_not_be_a_recursion);
  ADD_TEST (callers_in_names_make_longer_paths);
  ADD_TEST (other_apostrophes_stay_in_the_name);
  ADD_TEST (cachegrind_has_functions_by_name_alone_and_no_calls);
  ADD_TEST (units_are_read_from_the_events);
  ADD_TEST (xdebug_has_a_block_for_each_call);
  ADD_TEST (converters_may_have_only_fi_and_double_spaces);
  ADD_TEST (ids_may_be_large);
  ADD_TEST (costs_have_64_bits);
  ADD_TEST (parts_of_a_thread_add_up);
  ADD_TEST (threads_have_no_waits_and_no_communication);
  ADD_TEST (findings_say_when_the_sides_do_not_compare);
  ADD_TEST (any_file_or_the_folder_opens_all_threads);
  ADD_TEST (all_its_files_are_guarded_against_writing);
  ADD_TEST (a_numbered_dump_opens_alone);
  ADD_TEST (missing_dumps_are_a_loss);
  ADD_TEST (runs_that_the_user_numbered_stay_apart);
  ADD_TEST (a_cut_keeps_the_whole_lines);
  ADD_TEST (damage_is_named_with_its_line);
  ADD_TEST (the_tree_stops_where_callers_meet_and_a_focus_goes_on);
  ADD_TEST (direct_recursion_is_one_row);
  ADD_TEST (a_function_may_be_called_and_start_a_thread);
  ADD_TEST (no_value_of_a_random_run_is_false);
  ADD_TEST (a_stored_copy_gives_the_same);
  return g_test_run ();
}
