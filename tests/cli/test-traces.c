/* The commands about event traces and groups. */

#include "command.h"
#include "support.h"

static void
write_trace (void)
{
  write_otf ("t", "function main APP\n function 'f [{a.c}]' APP\n function MPI_Send MPI\n counter "
                  "PAPI_TOT_INS\n"
                  "thread A\n 0 +main PAPI_TOT_INS=0 1000000 '+f [{a.c}]' 3000000 - +MPI_Send "
                  ">1:64 3500000 - 4000000 PAPI_TOT_INS=8000000 -\n"
                  "thread B\n 0 +main 3600000 <0:64 4000000 -\n");
}

static void
a_range_narrows_the_analyses (void)
{
  write_trace ();
  assert_contains (output_of ("top t.otf --from 2 --to 3.5 --thread 0 --format csv"),
                   "\nf [{a.c}],1000000,1000000,");
  assert_contains (output_of ("efficiency t.otf --from 3 --to 4 --format csv"),
                   "\n0.75,1,0.75,,,,,,,\n");
  assert_text (output_of ("messages t.otf --format csv"),
               "pair,sender,receiver,bytes,messages,unmatched\nA → B,0,1,64,1,0\n");
  assert_lacks (output_of ("messages t.otf --to 2 --format csv"), "A → B");
}

static void
groups_are_listed_summed_and_saved (void)
{
  write_trace ();
  assert_text (output_of ("groups t.otf --regroup file --format csv"),
               "group,event\nAPP,main\nMPI,MPI_Send\na.c,f [{a.c}]\n");
  assert_text (output_of ("top t.otf --sum-groups --pattern 'All = *' --format csv"),
               "group,exclusive,calls,percent,activity,on\nAll,4000000,2,100,work,cpu\n");
  assert_text (output_of ("regroup t.otf --threshold 2"), "");
  assert_contains (output_of ("groups t_new.otf --format csv"), "\nmisc,MPI_Send\n");
  assert_text (output_of ("top t_new.otf"), output_of ("top t.otf"));
}

static void
the_charts_take_their_options (void)
{
  write_trace ();
  assert_contains (svg_of ("timeline t.otf"), ">By group · 1 message<");
  assert_contains (svg_of ("timeline t.otf --stacks --colour event --match send"), ">level 2<");
  assert_lacks (svg_of ("timeline t.otf --series PAPI_TOT_INS"), "MIPS");
  assert_contains (svg_of ("timeline t.otf --metric '2 * PAPI_TOT_INS'"), ">2 * PAPI_TOT_INS");
  assert_contains (svg_of ("timeline t.otf t.otf --regroup file"), ">a.c<");
  assert_contains (svg_of ("messages t.otf --by messages"), ">1 message<");
  output_of ("report t.otf -o t.html");
  assert_contains (scratch_read ("t.html"), ">Timeline of t.otf<");
}

static void
wrong_usage_is_named (void)
{
  static const char *const cases[][2] = {
    { "groups t.otf --threshold 0", "from 1 up" },
    { "groups t.otf --regroup file --pattern A=b", "one way to regroup" },
    { "groups t.otf --pattern write", "Pattern 1" },
    { "top t.otf --sum-groups --by inclusive", "--sum-groups goes without" },
  };

  write_trace ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_cmpint (run (cases[i][0]).status, ==, 2);
      assert_contains (run (cases[i][0]).err, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_range_narrows_the_analyses);
  ADD_TEST (groups_are_listed_summed_and_saved);
  ADD_TEST (the_charts_take_their_options);
  ADD_TEST (wrong_usage_is_named);
  return g_test_run ();
}
