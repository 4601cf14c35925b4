/* Writing pprof and folded stacks. */

#include "assay-convert.h"
#include "command.h"
#include "profiles.h"
#include "specimens.h"
#include "stack-files.h"
#include "support.h"

static const GString *
convert (AssayView *view, const char *name, guint n_remarks)
{
  g_autoptr (GPtrArray) remarks = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  assay_convert (view, NULL, ASSAY_KIND_AUTOMATIC, scratch_path (name), remarks, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (n_remarks == G_MAXUINT || remarks->len == n_remarks);
  return read_bytes (scratch_path (name));
}

#define folded_of(view) sort_lines (convert (view, "out.folded", 0)->str)
#define pprof_of(view) decode_pprof (convert (view, "out.pb.gz", 0))

static void
cut_paths_are_joined_where_only_one_leads_there (void)
{
  AssayView *view =
      load_profile ("run", "COUNT",
                    "main 1 1/63; a 1 2/34; b 1 4/28; c 2 24/56; d 2 32; main>a 1 2/34; "
                    "main>b 1 4/28; a>c 1 8/32; b>c 1 16/24; c>d 2 32");

  assert_text (folded_of (view),
               "[unknown callers];c;d 32\nmain 1\nmain;a 2\nmain;a;c 8\nmain;b 4\nmain;b;c 16\n");
}

static void
paths_in_a_circle_lose_nothing (void)
{
  AssayView *view = load_profile ("run", "COUNT", "a 1 1/3; b 1 2/3; a>b 1 2/3; b>a 1 1/3");

  assert_close (table_number (rank (load_view (scratch_write ("back", folded_of (view))), 0),
                              "[unknown callers]", "inclusive"),
                3);
}

static void
paths_that_repeat_calls_count_them_once (void)
{
  AssayView *view = load_profile ("run", "COUNT", "a 1 1/9; b 1 1/9; f 1 8; a>f 1 8; b>f 1 8");

  assert_text (folded_of (view), "a 1\na;f 4\nb 1\nb;f 4\n");
}

static void
a_flat_profile_has_unknown_callers (void)
{
  AssayView *view = load_profile ("run", "TIME,PAPI_TOT_INS", "f 2 1.5 7 | f 1 2 3 | &0 k 1 4 0");

  assert_text (folded_of (view), "[GPU];[unknown callers];k 4000\n[unknown callers];f 3500\n");
  assert_contains (pprof_of (view), "TIME/nanoseconds*\n");
  assert_contains (pprof_of (view), "calls/count\n");
  assert_contains (pprof_of (view), " 2 thread_id=0.0.0 on=cpu\n");
}

static void
names_stay_one_frame (void)
{
  AssayView *view = load_view (scratch_write (
      "file", requote ("{'shared':{'frames':[{'name':'La/B;::f\\nx'},{'name':'worker 2'}]},"
                       "'profiles':[{'samples':[[0,1]],'weights':[3]}]}")));

  assert_text (folded_of (view), "La/B:::f x;worker_2 3\n");
  assert_contains (pprof_of (view), "La/B;::f\nx;worker 2 3\n");
}

static void
pprof_keeps_lines_and_the_sum_of_fractions (void)
{
  AssayView *view =
      load_view (scratch_write ("file", "m (a.py:1);f (a.py:5) 0.4\nm (a.py:1);f (a.py:6) 0.4\n"
                                        "m (a.py:2);read_[k] 1.2\n"));

  assert_text (decode_pprof (convert (view, "out.pprof", 1)),
               "count/count*\nm:1;f:5 0\nm:1;f:6 1\nm:2;read 1\n");
  assert_contains (folded_of (view), "m;read_[k] 1.200000000\n");
}

static double
sum_exclusive (AssayView *view)
{
  AssayTable *table = rank (view, .statistic = ASSAY_STATISTIC_TOTAL);
  double sum = 0;

  for (gsize row = 0; row < assay_table_get_n_rows (table); row++)
    sum += assay_table_get_number (table, row, 1);
  return sum;
}

static void
every_kind_of_profile_keeps_its_total (void)
{
  for (const Specimen *specimen = list_specimens (); specimen->format != NULL; specimen++)
    {
      AssayView *view = try_load_view (scratch_write_bytes ("whole", specimen->bytes));

      if (assay_view_get_profile (view, NULL) == NULL)
        continue;
      g_test_message ("%s", specimen->format);
      convert (view, "out.pb.gz", G_MAXUINT);
      g_assert_cmpfloat_with_epsilon (sum_exclusive (load_view (scratch_path ("out.pb.gz"))),
                                      sum_exclusive (view), 0.001);
    }
}

static void
the_command_takes_a_measured_metric (void)
{
  static const Complaint cases[] = {
    { "convert run -o out.folded --metric TIME*2", "derived", 1 },
    { "convert run -o out.folded --kind samples", "no such events", 1 },
  };

  write_profile ("run", "TIME,PAPI_TOT_INS", "f 2 1.5 7");
  output_of ("convert run -o out.folded --metric PAPI_TOT_INS");
  assert_text (scratch_read ("out.folded"), "[unknown callers];f 7\n");
  assert_complaints (cases, G_N_ELEMENTS (cases));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (cut_paths_are_joined_where_only_one_leads_there);
  ADD_TEST (paths_in_a_circle_lose_nothing);
  ADD_TEST (paths_that_repeat_calls_count_them_once);
  ADD_TEST (a_flat_profile_has_unknown_callers);
  ADD_TEST (names_stay_one_frame);
  ADD_TEST (pprof_keeps_lines_and_the_sum_of_fractions);
  ADD_TEST (every_kind_of_profile_keeps_its_total);
  ADD_TEST (the_command_takes_a_measured_metric);
  return g_test_run ();
}
