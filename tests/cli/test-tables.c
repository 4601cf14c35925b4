/* The commands that print a table. */

#include "command.h"
#include "support.h"

#define SOLVE "\"solve(int, int)\""

/* The CSV rows below the column ids. */
static const char *
rows_from (const char *arguments)
{
  return strchr (output_of (hold_printf ("%s --format csv", arguments)), '\n') + 1;
}

static void
info_is_one_object (void)
{
  write_inputs ();
  assert_text (output_of ("info a --format json"),
               requote ("{'format': 'tau-text', 'threads': 2, 'events': 5, 'user_events': 1, "
                        "'metrics': ['TIME'], 'time_metric': 'TIME', 'main_event': 'main', "
                        "'samples': 0, 'duration': null}\n"));
  assert_text (rows_from ("info a.pec"), "pec,0,0,0,\"counter0, counter1, cycles\",,,2,2000\n");
  assert_contains (output_of ("info a"), "TAU text profile\n");
}

static void
top_prints_each_format (void)
{
  write_inputs ();
  assert_text (output_of ("top a -n 1"),
               "Event    Exclusive  Inclusive  Calls   Share  Activity  On\n"
               "solve()    25.0 µs    25.0 µs      1  50.0 %  Work      CPU\n");
  assert_text (output_of ("top a --format csv"),
               "event,exclusive,inclusive,calls,percent,activity,on\n" SOLVE
               ",25,25,1,50,work,cpu\nmain,15,50,1,30,work,cpu\nMPI_Wait(),10,10,2,20,mpi,cpu\n");
  assert_text (output_of ("top a -n 1 --format json"),
               requote ("[\n  {'event': 'solve(int, int)', 'exclusive': 25, 'inclusive': 25, "
                        "'calls': 1, 'percent': 50, 'activity': 'work', 'on': 'cpu'}\n]\n"));
}

static void
top_takes_each_option (void)
{
  static const char *const cases[][2] = {
    { "a -n 1 --by inclusive", "main,15,50,1,100,work,cpu\n" },
    { "a -n 1 --by calls", "MPI_Wait(),10,10,2,50,mpi,cpu\n" },
    { "a -n 1 --stat total", SOLVE ",50,50,2,50,work,cpu\n" },
    { "a -n 1 --stat min", SOLVE ",20,20,1,50,work,cpu\n" },
    { "a -n 1 --stat max", SOLVE ",30,30,1,50,work,cpu\n" },
    { "b -n 1 --stat stddev", "main,0,0,0,75,work,cpu\n" },
    { "a --group MPI --callers-only", "MPI_Wait(),20,20,4,20,mpi,cpu\n" },
    { "a --group MPI --thread 1", "MPI_Wait(),0,0,0,0,mpi,cpu\n" },
    { "a --match wait --callpaths",
      "MPI_Wait(),10,10,2,20,mpi,cpu\nmain => MPI_Wait(),10,10,2,20,mpi,cpu\n" },
    { "a --kind samples", "[SAMPLE] é,4,4,1,8,work,cpu\n" },
    { "a --kind all --match é", "[SAMPLE] é,4,4,1,8,work,cpu\n" },
    { "a --kind timers --match é", "" },
    { "cycles.ppk --metric PAPI_TOT_INS", "f,600,600,1,100,work,cpu\n" },
    { "cycles.ppk --metric MIPS --mhz 500", "f,150,150,1,,100,work,cpu\n" },
    { "cycles.ppk --mhz '0.5 GHz'", "f,4,4,1,100,work,cpu\n" },
  };

  write_inputs ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (rows_from (hold_printf ("top %s", cases[i][0])), cases[i][1]);
}

static void
top_lists_ten_events_unless_told (void)
{
  GString *lines = hold_bytes ("", 0);

  for (guint i = 1; i <= 11; i++)
    g_string_append_printf (lines, "'f%u' 1 0 %u 1 0\n", i, 100 - i);
  write_run ("run", lines->str, NULL);
  assert_contains (rows_from ("top run"), "f10,");
  assert_lacks (rows_from ("top run"), "f11,");
  assert_contains (rows_from ("top run -n 0"), "f11,");
}

static void
compare_takes_profiles (void)
{
  write_inputs ();
  assert_text (output_of ("compare a b --format csv"),
               "event,a,b,delta,ratio,only_in\n" SOLVE
               ",25,5,-20,0.2,\nMPI_Wait(),10,0,-10,0,a\nmain,15,15,0,1,\n");
  assert_text (rows_from ("compare b a --by inclusive -n 1"), "main,20,50,30,2.5,\n");
}

static void
compare_takes_traces_with_one_speed_or_two (void)
{
  write_inputs ();
  assert_text (output_of ("compare a.pec b.pec --mhz 400,800 --format csv"),
               "series,title,a,b,delta,ratio,only_in\n"
               "run_time,Run time,2000,1000,-1000,0.5,\n"
               "counter0,Data cache misses,5,5,0,1,\n"
               "counter1,Instructions executed,24000,48000,24000,2,\n"
               "cycles,Cycles,64000,64000,0,1,\n"
               "mips,Running MIPS,150,600,450,4,\n"
               "mips_wall,Wall MIPS,24,48,24,2,\n");
  assert_contains (rows_from ("compare a.pec b.pec --mhz 400"), "Running MIPS,150,300,");
}

static void
counters_sums_up_a_range (void)
{
  const char *whole;

  write_inputs ();
  whole = output_of ("counters a.pec --mhz 400 --format csv");
  assert_contains (whole, "series,title,samples,sum,mean,min,max,");
  assert_contains (whole, "\ncounter0,Data cache misses,2,10,5,2,8,");
  assert_contains (whole, "\nmips,Running MIPS,2,,150,100,200,");
  assert_contains (rows_from ("counters a.pec --from 0.001"), "Wall MIPS,1,,16,16,16,");
  assert_contains (rows_from ("counters a.pec --to 0.001"), "Wall MIPS,1,,32,32,32,");
}

static void
samples_lists_each_sample (void)
{
  write_inputs ();
  assert_text (output_of ("samples a.pec --mhz 400 --format csv"),
               "time,counter0,counter1,cycles,mips,mips_wall\n"
               "0,8,32000,64000,200,32\n1000,2,16000,64000,100,16\n");
}

static void
seconds_that_binary_cannot_hold_still_hit_their_sample (void)
{
  scratch_write_bytes (
      "long.pec", encode_pec (PEC_124, 0, 1, hold_with (g_new0 (PecSample, 5000), g_free), 5000));
  /* In doubles, 4.001 times a million is just above 4001000. */
  assert_text (rows_from ("samples long.pec --from 4.001 --to 4.002"), "4001000,0,0,0\n");
}

static void
the_other_tables (void)
{
  static const char *const cases[][2] = {
    { "threads a", "0,0.0.0,60.5,,alpha,main\n1,1.0.0,39.5,,alpha,main\n" },
    { "threads a --event wait", "0,0.0.0,20,20,4\n1,1.0.0,0,0,0\n" },
    { "user-events a", "Bytes,3,6,2,1,3,1\n" },
    { "user-events a --thread 1", "Bytes,0,0,,,,\n" },
    { "metrics a", "TIME,microseconds,measured,\n"
                   "TIME_PER_CALL,microseconds,derived,The time that one call takes\n" },
    { "metadata a", "Hostname,alpha,\n" },
  };

  write_inputs ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (rows_from (cases[i][0]), cases[i][1]);
}

static void
compare_leads_with_the_times_of_recordings (void)
{
  static const char head[] =
      "# Assay recording, version 1\ntime_ns,perf::TASK-CLOCK,perf::PAGE-FAULTS\n";

  scratch_write ("a.assay",
                 hold_printf ("%s2000000,1500000,10\n4000000,500000,30\n# Exit status: 0\n", head));
  scratch_write ("b.assay", hold_printf ("%s2000000,500000,40\n# Exit status: 0\n", head));
  g_assert_true (g_str_has_prefix (
      rows_from ("compare a.assay b.assay"),
      "run_time,Run time,4000,2000,-2000,0.5,\ncpu_time,CPU time,2000,500,-1500,0.25,\n"));
  assert_contains (rows_from ("compare a.assay b.assay"), " per s,10000,20000,10000,2,\n");
}

static void
a_rate_is_per_second_whatever_the_interval (void)
{
  scratch_write ("counts.csv", "0.25,100,,instructions,9,100.00\n0.5,300,,instructions,9,100.00\n");
  assert_contains (output_of ("counters counts.csv --format json"),
                   requote ("'rate': 800, 'min_rate': 400, 'max_rate': 1200"));
  assert_contains (svg_of ("counters counts.csv"), ">Instructions executed per s<");
}

static void
activities_has_the_sentence_for_people_only (void)
{
  write_inputs ();
  assert_contains (output_of ("activities a"),
                   "Of 60.5 µs on 2 ranks, 66 % is work, 17 % is idle and 17 % is in MPI");
  assert_contains (output_of ("activities a --thread 1 --format csv"),
                   "activity,on,time,percent\nwork,cpu,39.5,100\n");
  assert_lacks (output_of ("activities a --format csv"), "ranks");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (info_is_one_object);
  ADD_TEST (top_prints_each_format);
  ADD_TEST (top_takes_each_option);
  ADD_TEST (top_lists_ten_events_unless_told);
  ADD_TEST (compare_takes_profiles);
  ADD_TEST (compare_takes_traces_with_one_speed_or_two);
  ADD_TEST (counters_sums_up_a_range);
  ADD_TEST (samples_lists_each_sample);
  ADD_TEST (seconds_that_binary_cannot_hold_still_hit_their_sample);
  ADD_TEST (the_other_tables);
  ADD_TEST (compare_leads_with_the_times_of_recordings);
  ADD_TEST (a_rate_is_per_second_whatever_the_interval);
  ADD_TEST (activities_has_the_sentence_for_people_only);
  return g_test_run ();
}
