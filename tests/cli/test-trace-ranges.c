/* The commands on synthetic event traces. A build without their library has to say so. */

#include "command.h"
#include "support.h"

static void
ranks_and_compares_a_range (void)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    {
      const char *a = format->write ("a", "clock 1\n thread A\n 0 n=0 +main 2 +f 6 - 10 n=50 -");
      const char *b = format->write ("b", "clock 1\n thread A\n 0 +main 4 +f 9 - 10 -");

      assert_contains (output_of (hold_printf ("top '%s' --from 1 --to 5 --format csv", a)),
                       "\nf,3000000,3000000,1,");
      assert_contains (output_of (hold_printf ("compare '%s' '%s' --from 5 --format csv", a, b)),
                       "\nf,1000000,4000000,3000000,");
      assert_contains (output_of (hold_printf ("counters '%s' --format csv", a)), "\nn,n,1000,");
      assert_contains (run (hold_printf ("top '%s' --from 20", a)).err, "lies outside the trace");
      assert_contains (run (hold_printf ("counters '%s'", b)).err, "has no counters");
    }
}

static void
says_which_library_a_build_lacks (void)
{
  scratch_write ("bare.otf", "1:1\n");
  scratch_write_bytes ("bare.otf2", LITERAL_BYTES ("\3BOTF2\0"));
#ifdef ASSAY_HAS_OTF
  assert_contains (run ("info bare.otf").err, "bare.0.def");
#else
  assert_contains (run ("info bare.otf").err, "built without libotf,");
#endif
#ifdef ASSAY_HAS_OTF2
  assert_contains (run ("info bare.otf2").err, "anchor file");
#else
  assert_contains (run ("info bare.otf2").err, "built without libotf2,");
#endif
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (ranks_and_compares_a_range);
  ADD_TEST (says_which_library_a_build_lacks);
  return g_test_run ();
}
