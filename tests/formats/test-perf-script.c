/* The texts are synthetic, in the layouts of perf 6.1. */

#include "samples.h"
#include "support.h"

#define HEAD "app    10  5.000001:       2000 cpu-clock:u: "
#define CHAIN                                                                                      \
  "\n\t            1010 inner+0x10 (/bin/app)\n\t            1020 main+0x20 (/bin/app)\n\n"

static AssayView *
load_text (const char *text)
{
  AssayView *view = try_load_view (scratch_write ("script", text));

  g_assert_nonnull (view);
  assert_text (format_of (view), "perf-script");
  return view;
}

static void
any_choice_of_fields_is_read (void)
{
  static const char *const cases[][2] = {
    { HEAD, "10 0 TIME 2 " },
    { "my app 2  9/10 [003] U     5.000001000:         77 cpu_core/cycles:P/: ",
      "10 0 cycles 77 " },
    { "dd    10 [000]     5.000001:          3 page-faults:     7f0000001000",
      "10 0 page-faults 3 " },
    { "app    10 [000]     5.000001: sched:sched_switch: prev_comm=app prev_pid=10",
      "10 0 sched:sched_switch samples 1 " },
    { "app    10  5.000001:       2000 ", "10 0 period 2000 " },
    { "app    10       2000 cycles: ", "10 0 cycles 2000 " },
    { "app    10 cycles: ", "10 0 cycles samples 1 " },
    { "app    10 ", "10 0 samples 1 " },
    { "app ", "0 0 samples 1 " },
    { "", "0 0 samples 1 " },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *head = cases[i][0], *start = cases[i][1];
      const char *flat = hold_printf ("%s     55550000beef inner+0x10 (/bin/app)\n", head);
      AssayView *view = load_text (hold_printf ("%s" CHAIN "%s" CHAIN, head, head));

      assert_text (stacks_of (view), hold_printf ("%smain>inner\n%smain>inner\n", start, start));
      assert_text (warnings_of (view), "");
      if (!g_str_equal (head, "app "))
        assert_text (stacks_of (load_text (hold_printf ("%s%s", flat, flat))),
                     hold_printf ("%sinner\n%sinner\n", start, start));
    }
}

static void
threads_and_times_are_kept (void)
{
  AssayView *view = load_text ("# ========\n# captured on : today\n# hostname : alpha\n#\n"
                               "app 10/10 0.000000: PERF_RECORD_COMM exec: app:10/10\n"
                               "my worker 10/11  5.000001:  1000 cpu-clock: " CHAIN
                               "app 10/10  5.250001:  1000 cpu-clock: " CHAIN);

  assert_text (stacks_of (view), "10 250000 TIME 1 main>inner\n11 0 TIME 1 main>inner\n");
  assert_contains (metadata_of (view), "Hostname=alpha\n");
  assert_contains (metadata_of (view), "0.0.1 Name=my worker\n");
  assert_text (warnings_of (view), "");
}

static void
frames_get_their_names_and_modules (void)
{
  AssayView *view = load_text (HEAD "\n"
                                    "\tffffffff81000010 [unknown] ([kernel.kallsyms])\n"
                                    "\tffffffffc0000010 read_it+0x1 ([driver])\n"
                                    "\t            2010 [unknown] (/lib/libz.so (deleted))\n"
                                    "\t            2020 [unknown] (/lib/libz.so (deleted))\n"
                                    "\t    7f0000000010 JS:*fib a.js:1:2+0x5 (/tmp/perf-10.map)\n"
                                    "\t            1010 in<void (*)(int)>+0x10 (inlined)\n"
                                    "\t            1010 f.part.0.cold+0x10 (/my (old) bin/app)\n"
                                    "\t            1020 _ZN1a1bEv\n"
                                    "\t              77 [unknown] ([unknown])\n\n");

  assert_text (stacks_of (view), "10 0 TIME 2 a::b>f>in<void (*)(int)>>fib a.js:1:2>"
                                 "[libz.so (deleted)]>read_it>[kernel]\n");
  assert_contains (groups_of (view), "\nin<void (*)(int)>: app\n");
  assert_contains (groups_of (view), "\nread_it: [kernel]\n");
  assert_contains (groups_of (view), "\nfib a.js:1:2: [JIT code]\n");
}

static void
source_lines_follow_their_frames (void)
{
  AssayView *view = load_text (HEAD "\n\t            1010 inner+0x10\n  a.h:7 (inlined)\n"
                                    "\t            1010 outer+0x10 (/bin/app)\n  a.c:3\n"
                                    "\t            1020 main+0x10 (/bin/app)\n  ??:0\n"
                                    "\t            1030 _start+0x10 (/bin/app)\n  app[1030]\n\n");

  assert_text (first_site_of (view), "_start>main>outer a.c:3>inner a.h:7");
  assert_contains (groups_of (view), "\ninner: app\n");
  assert_text (warnings_of (view), "");
  assert_text (first_site_of (load_text (HEAD "     55550000beef f (/bin/app)\n  a.c:9\n")),
               "f a.c:9");
}

static void
other_lines_are_left_out_with_a_warning (void)
{
  AssayView *view = load_text ("No kallsyms was found\n" HEAD CHAIN "Warning:\n"
                               "Processed 9 events and lost 1 chunks!\n\n" HEAD CHAIN);

  assert_text (stacks_of (view), "10 0 TIME 2 main>inner\n10 0 TIME 2 main>inner\n");
  assert_text (loss_of (view),
               "3 lines are not part of a sample, and were left out, from line 1 on");
}

static void
a_cut_line_drops_its_sample (void)
{
  static const char *const rests[] = { "app   1", HEAD "\n\t  ",
                                       HEAD
                                       "\n\t            1010 inner (/bin/app)\n\t    1020 ma" };

  for (guint i = 0; i < G_N_ELEMENTS (rests); i++)
    {
      AssayView *view = load_text (hold_printf (HEAD CHAIN "%s", rests[i]));

      assert_text (stacks_of (view), "10 0 TIME 2 main>inner\n");
      assert_contains (loss_of (view), "cut off");
    }
}

static void
other_text_is_not_taken_for_it (void)
{
  assert_contains (load_error (scratch_write ("log", "12:00:01 start: add 1 (ok)\n\tbad face\n"
                                                     "sh-12 [000] d... 5.000001: wake: now\n"))
                       ->message,
                   "not a format that Assay reads");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (any_choice_of_fields_is_read);
  ADD_TEST (threads_and_times_are_kept);
  ADD_TEST (frames_get_their_names_and_modules);
  ADD_TEST (source_lines_follow_their_frames);
  ADD_TEST (other_lines_are_left_out_with_a_warning);
  ADD_TEST (a_cut_line_drops_its_sample);
  ADD_TEST (other_text_is_not_taken_for_it);
  return g_test_run ();
}
