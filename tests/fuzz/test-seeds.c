/* Makes the fuzzer's seeds, and sees that its targets still take them. With FUZZ_SEEDS set they are
 * written to that folder and stay. */

#include <glib/gstdio.h>

#include "assay-presets.h"
#include "copies.h"
#include "exercise.h"
#include "hpc-databases.h"
#include "perf-files.h"
#include "samples.h"
#include "specimens.h"
#include "stack-files.h"
#include "support.h"
#include "targets.h"

#define TAR_BLOCK 512

static const char *
get_folder (void)
{
  return g_getenv ("FUZZ_SEEDS") != NULL ? g_getenv ("FUZZ_SEEDS") : scratch_path ("seeds");
}

static const char *
get_path (const char *target, guint index)
{
  return hold_printf ("%s/%s/%u", get_folder (), target, index);
}

static guint
count_seeds (const char *target)
{
  guint count = 0;

  while (g_file_test (get_path (target, count), G_FILE_TEST_EXISTS))
    count++;
  return count;
}

static void
add_seed (const char *target, const GString *bytes)
{
  const char *folder = hold_printf ("%s/%s", get_folder (), target);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents_full (get_path (target, count_seeds (target)), bytes->str,
                                           (gssize) bytes->len, G_FILE_SET_CONTENTS_NONE, 0600,
                                           NULL));
}

static GString *
read_source (const char *path)
{
  return read_bytes (source_path (path));
}

static GString *
take_apart (const GString *archive)
{
  GString *parts = hold_bytes ("", 0);

  for (const char *at = archive->str; *at != '\0';)
    {
      gsize size = g_ascii_strtoull (at + 124, NULL, 8);

      g_string_append (parts, parts->len > 0 ? PART_SEPARATOR : "");
      g_string_append_len (parts, at + TAR_BLOCK, (gssize) size);
      at += TAR_BLOCK + size + -size % TAR_BLOCK;
    }
  return parts;
}

static void
add_files (void)
{
  static const char *const in_folders[] = { "tau-text", "tau-xml", "papi", NULL };

  for (const Specimen *specimen = list_specimens (); specimen->format != NULL; specimen++)
    {
      const char *text = specimen->bytes->str;

      add_seed (specimen->format, specimen->bytes);
      add_seed (specimen->format, gzip (specimen->bytes));
      add_seed ("trial", inflate_trial (encode_trial (
                             try_load_view (scratch_write_bytes ("specimen", specimen->bytes)))));
      if (g_str_equal (specimen->format, "cube"))
        add_seed ("cube", take_apart (specimen->bytes));
      if (g_str_equal (specimen->format, "chrome-trace"))
        add_seed (specimen->format,
                  hold_bytes (
                      hold_printf ("%s" PART_SEPARATOR "{%s", text, strstr (text, "\"base")), -1));
      if (g_strv_contains (in_folders, specimen->format))
        add_seed (specimen->format,
                  hold_bytes (hold_printf ("%s" PART_SEPARATOR "%s", text, text), -1));
    }
  for (guint i = 0; i < G_N_ELEMENTS (sampled_scripts); i++)
    add_seed ("trial", inflate_trial (encode_trial (load_samples ("run", sampled_scripts[i]))));
  add_seed ("papi", read_source ("tests/formats/files/papi_hl_output/rank_576474.json"));
  add_seed ("perf-stat", read_source ("tests/formats/files/software-events.csv"));
  add_seed ("perf-stat", read_source ("tests/formats/files/software-events.jsonl"));
  add_seed ("perf-stat", read_source ("tests/formats/files/repeated-german.txt"));
  add_seed ("perf-stat", read_source ("tests/formats/files/intervals-french.txt"));
  add_seed ("perf-stat", hold_bytes ("a, b-1,2.00,msec,task-clock,9,100.00,0.5,CPUs utilized\n"
                                     "a, b-1,30,,cpu_atom/instructions/,15,1.00\n"
                                     "a, b-1,60,,cpu_core/instructions/,985,98.00\n",
                                     -1));
  add_seed ("perf-stat", hold_bytes (" Performance counter stats for 'system wide':\n"
                                     "S0-D0-C0  2  1,23,456      instructions  # 1.5 IPC\n"
                                     "S0-D0-C0  2     # 0.2 stalls  (49.77%)\n"
                                     "S0-D0-C1  2  <not counted>      instructions  (0.00%)\n"
                                     " 2.5 seconds time elapsed\n 1.5 seconds user\n",
                                     -1));
  add_seed ("recording", read_source ("tests/formats/files/synthetic-version-1.assay"));
  add_seed ("recording", read_source ("tests/formats/files/synthetic-version-2.assay"));
  add_seed ("recording",
            g_string_append (
                g_string_append (read_source ("tests/formats/files/synthetic-version-2.assay"),
                                 PART_SEPARATOR),
                "# Assay recording, version 2\n# Rank: 1\n# Ranks: 2\n# Job: 7\n"
                "# Sampled: TIME\ntime_ns,a\n9,1\n#thread 0 1 1\n#text 1 f\n"
                "#frame 0 1 0 0 0 0 0 0\n#stack 1 0 0\n#sample 0 5 0 5 1\n"));
  add_seed ("pec", g_string_truncate (read_source ("data/samples/synthetic-phone.pec"), 4000));
}

static void
add_graphs (void)
{
  static const char *const texts[] = {
    "events: Ir\nfn=m\n1 1\ncfn=a'm\ncalls=1 1\n2 9\nfn=a'm\n3 2\ncfn=b'a\ncalls=1 1\n3 7\n"
    "fn=b'a\n4 3\ncfn=a'2'b\ncalls=1 1\n4 4\nfn=a'2'b\n3 4\n",
    "creator: xdebug 3\nevents: Time_(10ns) Memory_(bytes)\nfl=(1) a.php\nfn=(1) f\n1 5 -8\n"
    "fn=(1)\n1 5 0\ncfn=(1)\ncalls=1 0 0\n2 5 -8\nsummary: 10 0\n",
    "desc: I1 cache: 1 B\nevents: Ir Dr\nfl=a.c\nfn=f\n1 . 2\nfl=a.h\nfn=f\n2 3\nsummary: 3 2\n",
    (PART_SEPARATOR "thread: 1\nevents: Ir\nfn=f\n1 1\n" PART_SEPARATOR
                    "thread: 2\nevents: Ir\nfn=f\n1 2\n"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    add_seed ("callgrind", hold_bytes (texts[i], -1));
}

static void
add_database (const HpcDatabase *database)
{
  HpcFiles files = encode_hpc_database (database);

  g_string_append_len (g_string_append (files.meta, PART_SEPARATOR), files.profiles->str,
                       (gssize) files.profiles->len);
  g_string_append_len (g_string_append (files.meta, PART_SEPARATOR), files.trace->str,
                       (gssize) files.trace->len);
  add_seed ("hpctoolkit", files.meta);
}

static void
add_perf_files (void)
{
  static const char *const scripts[] = {
    "# hostname : alpha\nmy app  9/10 [003] U  5.000001:    77 cpu_core/cycles:u/: \n"
    "\tffffffff81000010 [unknown] ([kernel.kallsyms])\n\t            1010 inner+0x10\n"
    "  a.h:7 (inlined)\n\t            1010 _ZN1a1bEv.cold+0x10 (/bin/app)\n  a.c:3\n\n"
    "app 9/9 5.000002: PERF_RECORD_EXIT(9:9):(1:1)\n",
    ("   app    10  5.000001:       2000 cpu-clock/period=2000/u:      55550000beef f (/bin/app)\n"
     "   app    11  5.000002:          3 page-faults:      55550000beef g (/tmp/perf-1.map)\n"),
    "     55550000beef f\n     55550000bef0 g\n",
  };

  for (guint packing = 0; packing < 3; packing++)
    {
      PerfFile *file = perf_make_specimen ();

      if (packing > 0)
        perf_compress (file, packing == 1 ? 81 : 83, 100);
      add_seed ("perf-data", perf_encode_file (file));
      add_seed ("perf-data", perf_encode_pipe (file));
    }
  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++)
    add_seed ("perf-script", hold_bytes (scripts[i], -1));
}

static void
add_stack_files (void)
{
  static const char *const profiles[] = {
    "{'unit':'bytes','samples':[[0,1],[]],'weights':[1,2.5]}",
    "{'name':'a','unit':'seconds','events':[{'type':'O','frame':1,'at':0},{'type':'C','frame':1,'"
    "at':2}]}",
  };
  GString *pprof =
      encode_protobuf (PPROF_DEFINITIONS "2{ 1[ 300 2 1 ] 2[ 1 1000 ] 3{ 1=10 2=6 } } "
                                         "2{ 1=2 1=1 2=-2 2=-2000 } 7=8 8=7 9=5 10=5 13=1 14=3");

  add_seed ("pprof", pprof);
  add_seed ("trial",
            inflate_trial (encode_trial (load_view (scratch_write_bytes ("pprof", pprof)))));
  add_seed ("folded", hold_bytes ("m (a.py:1);f (a.py:2) 3\nm;MPI_Recv;read_[k] 1.5\n 2\n", -1));
  add_seed ("folded", hold_bytes ("a;b 1 2\na 3 0\n", -1));
  for (guint i = 0; i < G_N_ELEMENTS (profiles); i++)
    add_seed (
        "speedscope",
        hold_bytes (requote (hold_printf ("{'profiles':[%s],'shared':{'frames':[{'name':'[self]'},"
                                          "{'name':'f','file':'a.py','line':2}]}}",
                                          profiles[i])),
                    -1));
}

#ifdef ASSAY_HAS_OTF
static void
add_trace (void)
{
  static const char *const names[] = { "run.0.def", "run.1.events", "run.2.events" };
  GString *parts = read_bytes (
      write_otf ("run", "clock 1000\n counter heap absolute\n"
                        "thread A\n 0 +main flops=1 10 +f heap=4 >1:64 20 flops=9 - 40 -\n"
                        "thread B\n 0 +main 5 +MPI_Recv <0:64 - 30 -"));

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_string_append_printf (parts, PART_SEPARATOR "%s", scratch_read (names[i]));
  add_seed ("otf", parts);
}
#endif

static void
add_formulas (void)
{
  static const char *const formulas[] = {
    "PAPI_TOT_INS / (TIME + 1.5e3) * -2",
    "max(CALLS, 2) - min(abs(SUBROUTINES), sqrt(\"PAPI_TOT_CYC\")) ^ 2",
    "perf::TASK-CLOCK / cycles",
    "F1 * F2" PART_SEPARATOR "IPC + 1" PART_SEPARATOR "F1 / MIPS",
  };

  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++)
    add_seed ("formula", hold_bytes (formulas[i], -1));
  for (const AssayPreset *preset = assay_get_presets (); preset->name != NULL; preset++)
    add_seed ("formula", hold_bytes (preset->name, -1));
}

static void
add_matches (const char *path, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_DOTALL | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, read_source (path)->str, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    add_seed ("rules", hold_bytes (hold_text (g_match_info_fetch (match, 1)), -1));
}

static void
add_rules (void)
{
  g_auto (GStrv) files = g_strsplit (list_folder (source_path ("rules")), " ", -1);

  add_matches ("docs/rules.md", "^```drl\n(.*?)^```");
  for (guint i = 0; files[i] != NULL; i++)
    if (g_str_has_suffix (files[i], ".drl"))
      add_matches (hold_printf ("rules/%s", files[i]), "^(rule .*?^end\n)");
}

static void
each_target_takes_its_seeds (void)
{
  add_files ();
  add_graphs ();
  add_database (&hpc_ranks);
  add_database (&hpc_gpu);
  add_perf_files ();
  add_stack_files ();
#ifdef ASSAY_HAS_OTF
  add_trace ();
#endif
  add_formulas ();
  add_rules ();
  g_assert_no_errno (g_mkdir (scratch_path ("inputs"), 0700));
  fuzz_targets_start (scratch_path ("inputs"), get_folder ());
  for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++)
    {
      guint n_seeds = count_seeds (target->name), n_taken = 0;

      for (guint i = 0; i < n_seeds; i++)
        {
          const GString *seed = read_bytes (get_path (target->name, i));

          exercise_draws = i == 0;
          n_taken += target->run (seed->str, seed->len);
        }
      g_test_message ("%s took %u of %u", target->name, n_taken, n_seeds);
      g_assert_cmpuint (n_taken, >, 0);
      /* Many presets need counters that the two trials lack. */
      g_assert_true (n_taken == n_seeds || g_str_equal (target->name, "formula"));
    }
  fuzz_targets_stop ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (each_target_takes_its_seeds);
  return g_test_run ();
}
