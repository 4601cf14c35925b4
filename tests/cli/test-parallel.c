/* The commands about threads, call trees and scaling. */

#include "command.h"
#include "parallel.h"
#include "profiles.h"
#include "support.h"

static void
write_runs (void)
{
  write_two_jobs ("jobs");
  write_profile (
      "calls", "TIME",
      "main 1 1/10; it~1 1 2; it~2 1 3; it~3 1 4; f 3 6; main>it~1 1 1/2;"
      "main>it~2 1 1/3; main>it~3 1 1/4; main>it~1>f 1 1; main>it~2>f 1 2; main>it~3>f 1 3");
  for (guint n_ranks = 1; n_ranks <= 4; n_ranks *= 2)
    write_run_of_size (n_ranks);
}

static void
each_table_has_its_columns (void)
{
  static const char *const cases[][2] = {
    { "imbalance jobs --clusters",
      "subset,phase,threads,inclusive,mean,max,min,stddev,ratio\n-1,,8,100,60," },
    { "imbalance jobs --clusters", "\n1,,4,100,40,40,40,0,1\n" },
    { "imbalance calls --phases auto", "\n-1,it 3,1,4,4,4,4,0,1\n-1,(average),1,3," },
    { "imbalance jobs --causes -n 1", "event,excess,mean,max,min,thread\nsolve,40,40,80,0,0\n" },
    { "efficiency jobs --threads 0 --without-setup",
      "load_balance,communication,parallel,mpi_load_balance,mpi_communication,mpi_parallel,"
      "thread_load_balance,thread_communication,thread_parallel,device_busy\n1,0.888" },
    { "clusters jobs", "thread,id,cluster,computation,mpi\n0,0.0.0,0,80,20\n1,1.0.0,1,40,60\n" },
    { "clusters jobs --min-points 5", "\n7,7.0.0,-1," },
    { "clusters jobs --epsilon 2", "\n7,7.0.0,0," },
    { "clusters jobs --k-means 2 --feature MPI_Init",
      "\n0,0.0.0,0,80,20\n1,1.0.0,1,40,60\n2,2.0.0,1," },
    { "correlate jobs --event solve -n 1", "event,r,slope,intercept,mean\nfft," },
    { "correlate jobs --event solve --with fft", "thread,id,x,y\n0,0.0.0,80,0\n" },
    { "tree calls --depth 1",
      "event,inclusive,exclusive,calls,percent,depth,cut,module\nmain,10,1,1," },
    { "tree calls --bottom-up", "event,exclusive,calls,percent,depth,cut,module\nf,6,3," },
    { "tree calls --focus it --match f", "\nit *,9,3,3," },
    { "tree calls --hot-path --each-phase", "\nit 3,4,1,1," },
    { "tree calls --event f", "event,role,inclusive,exclusive,calls,percent\nit *,caller,6,6,3," },
    { "tree calls calls", "event,a,b,delta,depth,cut,module\nmain,10,10,0,0," },
    { "scaling on-4 on-1 on-2", "trial,threads,time,speedup,ideal,efficiency,load_balance,"
                                "communication,parallel,computation,runs\non-1,1,810,1," },
    { "scaling on-4 on-1 --events -n 1", "event,loss,time_1,time_2\nMPI_Wait(),7.5,10,10\n" },
    { "top jobs --threads '1, 5-5' -n 1", "\nMPI_Wait(),60," },
  };

  write_runs ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_contains (output_of (hold_printf ("%s --format csv", cases[i][0])), cases[i][1]);
}

static void
threads_of_one_run_are_a_and_b (void)
{
  static const char *const cases[][2] = {
    { "compare jobs --threads-a 2 --threads-b 3 --format csv", "\nsolve,80,0,-80,0,a\n" },
    { "compare jobs --threads-b rank:1 --match fft --format csv", "\nfft,17.14" },
    { "explain jobs --threads-a 2 --threads-b 3",
      "The time is about 100 µs on both rank 2 and rank 3. On rank 2, solve takes 80.0 µs more. On "
      "rank 3, MPI_Wait() and fft take 80.0 µs more.\n" },
    { "explain jobs --threads-a cluster:0 --threads-b cluster:1",
      "on both cluster 0 and cluster 1" },
    { "explain jobs --threads-a 1,3-5", "on both ranks 1,3-5 and the other ranks" },
    { "explain uneven --threads-a 0 --threads-b 1-2",
      "The time is 10.0 µs on rank 0 and 30.0 µs on ranks 1-2. On ranks 1-2, f takes 20.0 µs more. "
      "These "
      "are means over each side’s threads.\n" },
    { "explain hybrid --threads-a rank:1",
      "30.0 µs on thread 2 (1.0.0) and 10.0 µs on thread 0 (0.0.0)" },
    { "diagnose uneven --threads-a 2 --threads-b 0", "1. f takes longer on rank 2 than on rank 0" },
  };
  static const Complaint mistakes[] = {
    { "compare jobs --threads-a 1 --threads-b 1", "A and B are the same threads", 1 },
    { "compare jobs --threads-a 0-7", "no other thread", 1 },
    { "compare jobs --threads-a cluster:2", "which has 2", 1 },
    { "compare hybrid --threads-a rank:2", "not a list of ranks", 1 },
    { "compare jobs jobs --threads-a 1", "are for one file", 2 },
    { "compare jobs --threads-a 1 --threads 2", "go without", 2 },
  };

  write_two_jobs ("jobs");
  write_profile ("uneven", "TIME", "f 1 10 | f 1 20 | f 1 40");
  write_profile ("hybrid", "TIME", "f 1 10 | & f 1 5 | f 1 30 | & f 1 5");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_contains (output_of (cases[i][0]), cases[i][1]);
  assert_lacks (output_of ("diagnose uneven --threads-a 0 --threads-b 2"), "slower than");
  assert_contains (svg_of ("explain jobs --threads-a 0"), ">jobs: rank 0 against the other ranks<");
  assert_complaints (mistakes, G_N_ELEMENTS (mistakes));
}

static void
people_get_the_clusters_in_words (void)
{
  write_runs ();
  assert_contains (output_of ("clusters jobs"), "Cluster 1: 4 ranks that never call solve");
  assert_contains (output_of ("tree calls"), "\n    f ");
}

static void
each_chart_is_drawn (void)
{
  static const char *const cases[][2] = {
    { "threads jobs --sort mpi", ">Threads, most MPI first<" },
    { "heat-map jobs --by calls", ">Calls of the largest events, on each thread<" },
    { "correlation jobs --event solve --with fft", ">Pearson’s r = -1.000 over 8 threads<" },
    { "iterations calls", ">Computation in 3 phases “it”<" },
    { "flame calls --match f", ">“f”: 6.00 µs (37.5 %)<" },
    { "flame calls --event 'main => it' --colour module", ">9<" },
    { "scaling on-1 on-2 on-4", ">Strong scaling from 1 rank<" },
    { "scaling on-1 on-2 --show events --weak", ">Weak scaling from 1 rank<" },
  };

  write_runs ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      assert_text (output_of (hold_printf ("chart %s -o out.svg", cases[i][0])), "");
      assert_contains (scratch_read ("out.svg"), cases[i][1]);
    }
}

static void
mistakes_are_named (void)
{
  static const Complaint cases[] = {
    { "clusters jobs --epsilon 0", "--epsilon takes a number above 0", 2 },
    { "clusters jobs --k-means 65", "--k-means takes a whole number from 1 to 64", 2 },
    { "clusters jobs --feature nothing", "jobs has no event “nothing”", 1 },
    { "top jobs --threads 3-1", "is not a list of threads", 1 },
    { "top jobs --threads ''", "is not a list of threads", 1 },
    { "top jobs --threads 2-8", "its threads are 0 to 7", 1 },
    { "tree calls --focus absent", "“absent” is not in this tree", 1 },
    { "correlate jobs", "Name the event with --event", 2 },
    { "tree jobs", "TAU_CALLPATH=1", 1 },
    { "scaling jobs", "2 files or more", 2 },
    { "imbalance jobs --phases step", "warning: jobs has no timer with “step”", 0 },
  };

  write_runs ();
  assert_complaints (cases, G_N_ELEMENTS (cases));
}

static const char *
report_of (const char *arguments)
{
  output_of (hold_printf ("report %s -o report.md", arguments));
  return scratch_read ("report.md");
}

static void
three_runs_make_the_report_of_a_study (void)
{
  static const Complaint cases[] = {
    { "report on-1 on-2 on-4 --at 9 -o a.md", "at least 5 sizes", 1 },
    { "report on-1 on-2 --at 9 -o a.md", "--at does not go with the report of one run or two", 2 },
    { "report on-1 on-2 on-4 --match x -o a.md", "report of a scaling study", 2 },
    { "report on-1 on-2 on-4 -o a.txt", ".html, .pdf or .md", 2 },
  };

  for (guint n_ranks = 1; n_ranks <= 16; n_ranks *= 2)
    write_run_of_size (n_ranks);
  assert_contains (report_of ("on-1 on-2"), "## on-1 against on-2\n");
  assert_contains (report_of ("on-1 on-2 --study scaling --weak"), "## Weak scaling: ");
  assert_lacks (report_of ("on-1 on-2 on-4"), "Model");
  assert_contains (report_of ("on-1 on-2 on-4 on-8 on-16 --at 80"),
                   "\nAt 80 ranks the run would take about 20.0 µs.\n");
  assert_complaints (cases, G_N_ELEMENTS (cases));
}

static void
runs_of_one_size_make_the_report_of_a_trend (void)
{
  const char *text;

  for (guint night = 1; night <= 10; night++)
    write_profile (hold_printf ("nights/night-%u.ppk", night), "TIME",
                   hold_printf ("@f 1 %u; h 1 500", (night < 7 ? 500 : 800) + night * night % 7));
  text = report_of ("nights");
  assert_contains (text, "## Trend: nights\n\nRun time rises by 30 % at night-7.ppk");
  assert_contains (text, "### The Change at night-7.ppk\n");
  assert_contains (text, "\n| `@f` | time per call | +299 µs |");
  assert_contains (report_of ("nights --last 4"), "4 runs from night-7.ppk to night-10.ppk");
  assert_contains (run ("report nights --study scaling -o a.md").err,
                   "different numbers of threads");
  assert_contains (run ("report nights --study trend --weak -o a.md").err, "report of a trend");
}

static void
an_experiment_keeps_its_kind_of_scaling (void)
{
  write_runs ();
  output_of ("library add on-1 on-2 on-4 --as app/sizes");
  assert_text (output_of ("library scaling app/sizes"), "strong\n");
  output_of ("library scaling app/sizes weak");
  assert_text (output_of ("library scaling app/sizes"), "weak\n");
  assert_contains (output_of ("scaling lib:app/sizes"), "the scaled speedup");
  assert_lacks (output_of ("scaling lib:app/sizes --strong"), "the scaled speedup");
  assert_contains (output_of ("explain lib:app/sizes/on-1 lib:app/sizes/on-2"), "weak scaling");
  assert_contains (report_of ("lib:app/sizes"), "## Weak scaling: app/sizes\n");
  g_assert_cmpint (run ("scaling lib:app/sizes --weak --strong").status, ==, 2);
  g_assert_cmpint (run ("library scaling app/sizes soft").status, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (each_table_has_its_columns);
  ADD_TEST (threads_of_one_run_are_a_and_b);
  ADD_TEST (people_get_the_clusters_in_words);
  ADD_TEST (each_chart_is_drawn);
  ADD_TEST (mistakes_are_named);
  ADD_TEST (three_runs_make_the_report_of_a_study);
  ADD_TEST (runs_of_one_size_make_the_report_of_a_trend);
  ADD_TEST (an_experiment_keeps_its_kind_of_scaling);
  return g_test_run ();
}
