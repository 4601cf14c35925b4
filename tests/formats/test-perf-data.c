#include <sys/mman.h>
#include <sys/resource.h>

#include "command.h"
#include "perf-files.h"
#include "samples.h"
#include "support.h"

#define KERNEL_CODE 0xFFFFFFFF81000000
#define SPECIMEN                                                                                   \
  "10 0 TIME 1 [app]>[lib.so]\n11 1 TIME 1 [app]\n20 3 cycles 500 [cut short]>[app]>[JIT code]\n"

typedef struct perf_event_attr Attr;

static AssayView *
load_bytes (const GString *bytes)
{
  return try_load_view (scratch_write_bytes ("input", bytes));
}

static void
every_container_gives_the_same (void)
{
  static const guint attr_sizes[] = { 96, 112, 128, 136 };

  for (guint i = 0; i < G_N_ELEMENTS (attr_sizes); i++)
    {
      PerfFile *file = perf_make_specimen ();

      file->attr_size = attr_sizes[i];
      /* The pieces split records, and leave those of the type 81 unaligned. */
      if (i >= 2)
        perf_compress (file, i == 2 ? 81 : 83, 37);
      assert_text (stacks_of (load_perf (file)), SPECIMEN);
      assert_text (stacks_of (load_bytes (perf_encode_pipe (file))), SPECIMEN);
      assert_text (stacks_of (load_bytes (gzip (perf_encode_file (file)))), SPECIMEN);
      g_assert_null (loss_of (load_perf (file)));
    }
}

static void
features_become_metadata (void)
{
  for (int is_pipe = 0; is_pipe < 2; is_pipe++)
    {
      AssayView *view =
          load_bytes ((is_pipe ? perf_encode_pipe : perf_encode_file) (perf_make_specimen ()));

      assert_text (format_of (view), "perf-data");
      assert_contains (metadata_of (view),
                       "Command=app -n\nHostname=elsewhere\nKernel=6.1\nperf version=6.1.0\n"
                       "Processor=Synthetic Intel\n");
      assert_text (warnings_of (view), "Some code is shown by its file, and not by function. "
                                       "Missing or unreadable here: /synthetic/lib.so and "
                                       "/synthetic/app\n");
    }
}

static void
a_folder_opens_its_perf_data (void)
{
  scratch_write_bytes ("run/perf.data", perf_encode_file (perf_make_specimen ()));
  scratch_write ("run/perf.data.old", "PERFILE2");
  assert_text (stacks_of (try_load_view (scratch_path ("run"))), SPECIMEN);
}

static void
the_files_of_several_writers_are_joined (void)
{
  PerfFile *file = perf_file_new_mapped ();
  GString *head;

  perf_end_round (file);
  head = perf_encode_file (file);
  head->str[72 + 3] = 1;
  scratch_write_bytes ("perf.data/data", head);
  for (guint i = 0; i < 2; i++)
    {
      g_string_truncate (file->records, 0);
      perf_at (file, 10, 10, 5 - 5 * i);
      perf_sample (file, 0x1010 + 0x1000 * i);
      perf_end_round (file);
      perf_end_round (file);
      scratch_write_bytes (hold_printf ("perf.data/data.%u", i), file->records);
    }
  assert_text (stacks_of (try_load_view (scratch_path ("perf.data"))),
               "10 0 TIME 1 [lib.so]\n10 5 TIME 1 [app]\n");
}

static void
records_are_taken_in_order_of_time (void)
{
  PerfFile *file = perf_file_new_mapped ();

  perf_sample (file, 0x1010);
  perf_at (file, 10, 10, 9);
  perf_sample (file, 0x1010);
  perf_end_round (file);
  perf_at (file, 10, 10, 5);
  perf_sample (file, 0x1010);
  perf_map (file, 0x1000, 0x100, 0, "/synthetic/late.so");
  perf_end_round (file);
  assert_text (stacks_of (load_perf (file)),
               "10 0 TIME 1 [app]\n10 5 TIME 1 [app]\n10 9 TIME 1 [late.so]\n");
}

static void
a_mapping_covers_only_its_own_range (void)
{
  PerfFile *file = perf_file_new_mapped ();

  perf_map (file, 0x1400, 0x100, 0, "/synthetic/middle");
  perf_map (file, 0x1F00, 0x200, 0, "/synthetic/across");
  perf_add_record (file, PERF_RECORD_MMAP2, PERF_RECORD_MISC_USER,
                   WORDS (PAIR (10, 10), 0x1000, 0x2000, 0, 0, 0, 0, PROT_READ), "/synthetic/data");
  perf_add_record (file, PERF_RECORD_MMAP, PERF_RECORD_MISC_USER,
                   WORDS (PAIR (10, 10), 0x5000, 0x100, 0), "/synthetic/old");
  /* A caller's address is one past its call. */
  perf_sample (file, 0x13FF, 0x1401, 0x1501, 0x1F01, 0x2101, 0x2100, 0x5001);
  assert_text (stacks_of (load_perf (file)),
               "10 0 TIME 1 [old]>[across]>[lib.so]>[across]>[app]>[middle]>[app]\n");
}

static void
a_run_lasts_until_its_exit (void)
{
  PerfFile *file = perf_file_new_mapped ();
  double from, to;

  perf_sample (file, 0x1010);
  perf_at (file, 10, 10, 500);
  perf_exit (file);
  assay_view_get_time_range (load_perf (file), &from, &to);
  assert_close (to - from, 500);
}

static void
forks_inherit_mappings_and_execs_drop_them (void)
{
  PerfFile *file = perf_file_new_mapped ();
  AssayView *view;

  perf_name (file, "parent", FALSE);
  perf_at (file, 20, 20, 0);
  perf_fork (file, 10, 10);
  perf_sample (file, 0x1010);
  perf_map (file, 0x1000, 0x1000, 0, "/synthetic/own");
  perf_sample (file, 0x1010, 0x2010);
  perf_at (file, 10, 10, 1);
  perf_sample (file, 0x1010);
  perf_at (file, 20, 20, 2);
  perf_name (file, "child\xFF", TRUE);
  perf_sample (file, 0x2010);
  perf_exit (file);
  perf_fork (file, 10, 10);
  perf_sample (file, 0x1010);
  view = load_perf (file);
  assert_text (stacks_of (view), "20 0 TIME 1 [app]\n20 0 TIME 1 [lib.so]>[own]\n"
                                 "20 2 TIME 1 [unknown]\n10 1 TIME 1 [app]\n20 2 TIME 1 [app]\n");
  assert_contains (metadata_of (view), "0.0.0 Name=child\uFFFD\n");
  assert_contains (metadata_of (view), "0.2.0 Name=parent\n");
}

static void
switches_become_states (void)
{
  static const guint16 switches[] = { PERF_RECORD_MISC_SWITCH_OUT
                                          | PERF_RECORD_MISC_SWITCH_OUT_PREEMPT,
                                      0, PERF_RECORD_MISC_SWITCH_OUT, 0 };
  PerfFile *file = perf_file_new_mapped ();

  perf_sample (file, 0x1010);
  assert_text (states_of (load_perf (file)), "");
  file->attrs[0].context_switch = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (switches); i++)
    {
      perf_at (file, 10, 10, i + 1);
      perf_add_record (file, PERF_RECORD_SWITCH, switches[i], NULL, 0, NULL);
    }
  perf_at (file, 10, 10, 9);
  perf_exit (file);
  perf_sample (file, 0x1010);
  assert_text (states_of (load_perf (file)),
               "10 0 running\n10 1 ready\n10 2 running\n10 3 blocked\n10 4 running\n10 9 ended\n");
}

static void
the_kernel_is_one_frame_below_its_caller (void)
{
  PerfFile *file = perf_file_new_mapped ();
  AssayView *view;

  perf_add_raw_sample (file, PERF_RECORD_MISC_KERNEL, KERNEL_CODE,
                       WORDS (6, PERF_CONTEXT_KERNEL, KERNEL_CODE, KERNEL_CODE + 8,
                              PERF_CONTEXT_USER, 0x2000, 0x1010));
  view = load_perf (file);
  assert_text (stacks_of (view), "10 0 TIME 1 [app]>[lib.so]>[kernel]\n");
  assert_contains (groups_of (view), "[kernel]: [kernel]\n");
  g_assert_cmpint (assay_profile_event (profile_of (view), 0)->function->purpose, ==,
                   ASSAY_PURPOSE_KERNEL);
}

static void
a_chain_loses_its_noise_and_shows_its_limit (void)
{
  PerfFile *file = perf_file_new_mapped ();

  file->attrs[0].sample_max_stack = 4;
  perf_sample (file, 0x1010, 0x2010, 0x77);
  perf_sample (file, 0x1010, 0x77, 0x2010);
  perf_sample (file, 0x1010, 0x1020, 0x2010, 0x1010);
  assert_text (stacks_of (load_perf (file)), "10 0 TIME 1 [lib.so]>[app]\n"
                                             "10 0 TIME 1 [lib.so]>[unknown]>[app]\n"
                                             "10 0 TIME 1 [cut short]>[app]>[lib.so]>[app]\n");
}

static void
a_deferred_chain_completes_its_samples (void)
{
  PerfFile *file = perf_file_new_mapped ();

  for (guint i = 0; i < 3; i++)
    {
      perf_at (file, 10, 10, i);
      if (i == 2)
        perf_add_record (file, 22, 0, WORDS (5, 2, 0x2010, 0x1010), NULL);
      perf_add_raw_sample (file, PERF_RECORD_MISC_KERNEL, KERNEL_CODE,
                           WORDS (4, PERF_CONTEXT_KERNEL, KERNEL_CODE, -640, 5 + i / 2));
    }
  assert_text (stacks_of (load_perf (file)),
               "10 0 TIME 1 [app]>[lib.so]>[kernel]\n10 1 TIME 1 [app]>[lib.so]>[kernel]\n"
               "10 2 TIME 1 [cut short]>[kernel]\n");
}

static void
each_event_has_its_own_layout (void)
{
  guint64 shared = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID
                   | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU;
  PerfFile *file = perf_file_new ();

  perf_add_event (file, NULL, (Attr){ .config = 1, .sample_period = 77, .sample_type = shared });
  perf_add_event (file, NULL,
                  (Attr){ PERF_CLOCK, .sample_freq = 500, .sample_type = shared, .freq = 1 });
  perf_add_event (file, NULL,
                  (Attr){ PERF_TYPE_RAW, .config = 0xC0,
                          .sample_type = shared | PERF_SAMPLE_PERIOD | PERF_SAMPLE_CALLCHAIN
                                         | PERF_SAMPLE_RAW | PERF_SAMPLE_BRANCH_STACK });
  perf_add_event (file, NULL, (Attr){ .sample_type = shared });
  file->event = 2;
  perf_map (file, 0x1000, 0x1000, 0, "/synthetic/app");
  perf_add_raw_sample (file, PERF_RECORD_MISC_USER, 0x1010,
                       WORDS (1, 0x1010, PAIR (4, 9), 1, 0x1, 0x2, 0));
  for (file->event = 0; file->event < 2; file->event++)
    perf_sample (file, 0x1010);
  assert_text (stacks_of (load_perf (file)),
               "10 0 rc0 1000 [app]\n10 0 instructions 77 [app]\n10 0 TIME 2000 [app]\n");
  assert_text (metrics_of (load_perf (file)), "TIME\ninstructions\nrc0\n");
}

static const char *
name_metrics (const char *first, Attr of_first, const char *second, Attr of_second)
{
  PerfFile *file = perf_file_new ();

  perf_add_event (file, first, of_first);
  perf_add_event (file, second, of_second);
  for (file->event = 0; file->event < 2; file->event++)
    perf_sample (file, 0x1010);
  return metrics_of (load_perf (file));
}

static void
events_add_up_unless_they_overlap (void)
{
  Attr any = { 0 }, user = { .exclude_kernel = 1 }, kernel = { .exclude_user = 1 };

  assert_text (name_metrics ("cpu_core/cycles:ppp/", any, "cpu_atom/cycles/P", any), "cycles\n");
  assert_text (
      name_metrics (NULL, (Attr){ .config = PAIR (0, 4) }, NULL, (Attr){ .config = PAIR (0, 8) }),
      "cycles\n");
  assert_text (name_metrics ("cycles:u", user, "cycles:k", kernel), "cycles\n");
  assert_text (name_metrics ("cycles", any, "cycles:u", user), "cycles\ncycles:u\n");
  assert_text (name_metrics ("cycles", any, "cycles", any), "cycles\ncycles (2)\n");
  assert_text (name_metrics ("cpu-clock", (Attr){ PERF_CLOCK }, "task-clock", (Attr){ PERF_CLOCK }),
               "TIME\ntask-clock\n");
  assert_text (name_metrics ("sched:sched_switch", any, "page-faults/period=1/u", any),
               "sched:sched_switch\npage-faults\n");
  assert_text (name_metrics ("cpu/event=0x3c/u", any, "cpu/mem-loads,ldlat=30/P", any),
               "cpu/event=0x3c\nmem-loads\n");
}

static void
a_group_gives_what_each_thread_has_counted_since (void)
{
  Attr leader = { PERF_CLOCK, .sample_type = PERF_USUAL_FIELDS | PERF_SAMPLE_READ,
                  .read_format =
                      PERF_FORMAT_GROUP | PERF_FORMAT_ID | PERF_FORMAT_TOTAL_TIME_ENABLED,
                  .inherit = 1 };
  static const guint64 counts[][3] = { { 10, 1000, 7 }, { 11, 3000, 0 }, { 10, 3000, 9 } };
  PerfFile *file = perf_file_new ();

  perf_add_event (file, "cpu-clock", leader);
  perf_add_event (file, "instructions", (Attr){ .config = 1 });
  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      perf_at (file, 10, counts[i][0], i);
      perf_add_raw_sample (
          file, PERF_RECORD_MISC_USER, 0x1010,
          WORDS (2, 99, counts[i][1], PERF_FIRST_ID, counts[i][2], PERF_FIRST_ID + 1, 0));
    }
  assert_text (stacks_of (load_perf (file)),
               "10 0 TIME 1 [unknown]\n10 0 instructions 7 [unknown]\n10 2 TIME 2 [unknown]\n"
               "10 2 instructions 2 [unknown]\n11 1 TIME 3 [unknown]\n");
}

static void
losses_are_a_row_or_else_a_warning (void)
{
  PerfFile *file = perf_file_new_mapped ();

  perf_sample (file, 0x1010);
  perf_add_record (file, PERF_RECORD_LOST, 0, WORDS (PERF_FIRST_ID, 30), NULL);
  perf_add_record (file, PERF_RECORD_LOST_SAMPLES, 0, WORDS (30), NULL);
  assert_text (stacks_of (load_perf (file)), "10 0 TIME 1 [app]\n10 0 TIME 30 [lost samples]\n");
  assert_lacks (warnings_of (load_perf (file)), "lost");

  perf_add_event (file, "cycles", (Attr){ 0 });
  perf_add_record (file, PERF_RECORD_THROTTLE, 0, WORDS (0, 0, 0), NULL);
  assert_text (stacks_of (load_perf (file)), "10 0 TIME 1 [app]\n");
  assert_contains (warnings_of (load_perf (file)), "perf lost 30 records");
  assert_contains (warnings_of (load_perf (file)), "paused the sampling");
}

static void
payloads_and_unknown_records_are_skipped (void)
{
  PerfFile *file = perf_file_new_mapped ();
  AssayView *view;

  perf_add_record (file, 66, 0, WORDS (3), NULL);
  g_string_append (file->records, "abc");
  perf_add_record (file, 71, 0, WORDS (300000, 0, 0, 0, 0), NULL);
  g_string_append (file->records, hold_text (g_strnfill (300000, 'x')));
  perf_add_record (file, 50, 0, WORDS (1), NULL);
  perf_add_record (file, 120, 0, WORDS (1), NULL);
  perf_sample (file, 0x1010);
  view = load_perf (file);
  assert_text (stacks_of (view), "10 0 TIME 1 [app]\n");
  assert_contains (warnings_of (view), "Intel PT");
  g_assert_null (loss_of (view));
}

static void
a_killed_perf_leaves_its_records (void)
{
  PerfFile *file = perf_make_specimen ();
  GString *bytes = perf_encode_file (file);
  guint64 *data = (guint64 *) bytes->str + 5;

  g_string_truncate (bytes, data[0] + data[1]);
  data[1] = 0;
  assert_contains (stacks_of (load_bytes (bytes)), "11 1 TIME 1 [app]\n20 3 cycles 500 ");
  assert_contains (loss_of (load_bytes (bytes)), "perf did not finish this file");
}

static void
damage_keeps_what_is_whole (void)
{
  PerfFile *file = perf_make_specimen ();
  AssayView *view =
      load_bytes (g_string_append (perf_encode_pipe (file), "[ perf record: Woken up 1 times ]\n"));

  assert_text (stacks_of (view), SPECIMEN);
  assert_contains (loss_of (view),
                   hold_printf ("damaged at byte %zu.", perf_encode_pipe (file)->len));

  perf_add_raw_sample (file, PERF_RECORD_MISC_USER, 0x1010, WORDS (G_MAXUINT64 / 4, 0x1010));
  perf_add_record (file, PERF_RECORD_FORK, 0, WORDS (1), NULL);
  view = load_perf (file);
  assert_text (stacks_of (view), SPECIMEN);
  assert_text (loss_of (view), "2 records are damaged, and were left out");
}

static void
a_cut_is_never_silent_and_never_invents (void)
{
  for (int is_packed = 0; is_packed < 2; is_packed++)
    {
      PerfFile *file = perf_make_specimen ();
      guint n_opened = 0;
      GString *bytes;

      if (is_packed)
        perf_compress (file, 81, 100);
      for (bytes = perf_encode_file (file); bytes->len > 8;)
        {
          AssayView *view = load_bytes (g_string_truncate (bytes, bytes->len - 3));

          if (view == NULL)
            continue;
          n_opened++;
          g_assert_nonnull (loss_of (view));
          /* Without its features, the file is taken to be of this machine's architecture. */
          g_assert_true (g_str_has_prefix (SPECIMEN, stacks_of (view))
                         || strstr (stacks_of (view), "[cut short]>[JIT code]") != NULL);
        }
      g_assert_cmpuint (n_opened, >, 100);
    }
}

static void
what_cannot_be_read_says_why (void)
{
  GString *bytes = perf_encode_file (perf_make_specimen ());

  assert_contains (load_error (scratch_write ("swapped", "2ELIFREP and more"))->message,
                   "the other byte order");
  assert_contains (
      load_error (scratch_write_bytes ("empty", perf_encode_file (perf_file_new_mapped ())))
          ->message,
      "holds no samples");
  ((guint64 *) bytes->str)[4] = G_MAXUINT64;
  assert_contains (load_error (scratch_write_bytes ("header", bytes))->message,
                   "header is cut off");
}

static void
a_bomb_of_records_is_refused (void)
{
  PerfFile *file = perf_file_new_mapped ();

  perf_sample (file, 0x1010);
  while (file->records->len < 16 << 20)
    g_string_append_len (file->records,
                         hold_bytes (file->records->str, (gssize) file->records->len)->str,
                         (gssize) file->records->len);
  perf_compress (file, 81, 60000);
  assert_contains (load_error (scratch_write_bytes ("bomb", perf_encode_file (file)))->message,
                   "inflates past the limit");
}

static void
copies_of_mappings_are_limited (void)
{
  PerfFile *file = perf_file_new_mapped ();

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  g_test_skip ("The sanitizer needs the address space");
  return;
#endif
  for (guint i = 0; i < 10000; i++)
    perf_map (file, 0x10000 + 0x1000ULL * i, 0x1000, 0, "/synthetic/app");
  for (guint i = 0; i < 10000; i++)
    {
      perf_at (file, 20 + i, 20 + i, 1);
      perf_fork (file, 10, 10);
      perf_map (file, 0x1000, 0x1000, 0, "/synthetic/app");
    }
  scratch_write_bytes ("forks", perf_encode_file (file));
  assert_contains (run_with_limit (RLIMIT_AS, 1 << 30, "top forks").err, "inherited mappings");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (every_container_gives_the_same);
  ADD_TEST (features_become_metadata);
  ADD_TEST (a_folder_opens_its_perf_data);
  ADD_TEST (the_files_of_several_writers_are_joined);
  ADD_TEST (records_are_taken_in_order_of_time);
  ADD_TEST (a_mapping_covers_only_its_own_range);
  ADD_TEST (a_run_lasts_until_its_exit);
  ADD_TEST (forks_inherit_mappings_and_execs_drop_them);
  ADD_TEST (switches_become_states);
  ADD_TEST (the_kernel_is_one_frame_below_its_caller);
  ADD_TEST (a_chain_loses_its_noise_and_shows_its_limit);
  ADD_TEST (a_deferred_chain_completes_its_samples);
  ADD_TEST (each_event_has_its_own_layout);
  ADD_TEST (events_add_up_unless_they_overlap);
  ADD_TEST (a_group_gives_what_each_thread_has_counted_since);
  ADD_TEST (losses_are_a_row_or_else_a_warning);
  ADD_TEST (payloads_and_unknown_records_are_skipped);
  ADD_TEST (a_killed_perf_leaves_its_records);
  ADD_TEST (damage_keeps_what_is_whole);
  ADD_TEST (a_cut_is_never_silent_and_never_invents);
  ADD_TEST (what_cannot_be_read_says_why);
  ADD_TEST (a_bomb_of_records_is_refused);
  ADD_TEST (copies_of_mappings_are_limited);
  return g_test_run ();
}
