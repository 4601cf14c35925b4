/* Exit statuses, and what goes to which stream. */

#include "command.h"
#include "support.h"

static void
assert_fails (const char *arguments, int status, const char *message)
{
  Outcome outcome = run (arguments);

  assert_contains (outcome.err, message);
  assert_text (strchr (outcome.err, '\n'), "\n");
  assert_text (outcome.out, "");
  g_assert_cmpint (outcome.status, ==, status);
}

static void
help_and_version_go_to_standard_output (void)
{
  assert_contains (output_of ("--help"), "chart counters FILE -o OUT");
  assert_contains (output_of ("top --help"), "--callers-only");
  assert_contains (output_of ("chart top --help"), "assay-cli chart top");
  assert_contains (output_of ("library --help"), "library move NAME NEW-NAME");
  assert_lacks (output_of ("chart --help"), "library");
  assert_matches (output_of ("--version"), "^assay-cli [0-9]+\\.[0-9]+");
}

static const char *
read_page (const char *name)
{
  return read_bytes (source_path (hold_printf ("docs/%s", name)))->str;
}

static void
assert_names_options (const char *page, const char *command)
{
  g_autoptr (GRegex) option = g_regex_new ("^  (-\\w|--[\\w-]+)", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  g_assert_true (g_regex_match (option, output_of (hold_printf ("%s --help", command)), 0, &match));
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *name = g_match_info_fetch (match, 1);

      if (!g_str_equal (name, "-h")
          && !g_regex_match_simple (hold_printf ("[` ]%s[` ]", name), page, 0, 0))
        g_error ("The manual lacks %s of %s", name, command);
    }
}

static void
the_manual_names_every_command_and_option (void)
{
  const char *pages = hold_printf ("%s%s%s", read_page ("command.md"), read_page ("library.md"),
                                   read_page ("recording.md"));
  g_autoptr (GRegex) command =
      g_regex_new ("^  ([a-z-]+( [a-z][a-z-]+)?)", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  g_assert_true (g_regex_match (command, output_of ("--help"), 0, &match));
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *name = g_match_info_fetch (match, 1);

      assert_contains (read_page ("command.md"), hold_printf ("`%s", name));
      assert_names_options (pages, name);
    }
}

static void
no_command_is_wrong_usage (void)
{
  Outcome outcome = run ("");

  g_assert_cmpint (outcome.status, ==, 2);
  assert_contains (outcome.err, "Usage:");
  assert_text (outcome.out, "");
}

static void
wrong_usage_exits_with_2 (void)
{
  static const char *const cases[][2] = {
    { "bottom a", "“bottom” is not a command" },
    { "chart", "one of activities, top, event, compare, explain" },
    { "top", "takes 1 file" },
    { "top a b", "takes 1 file" },
    { "compare a", "takes 2 files" },
    { "top a --nothing", "--nothing" },
    { "metadata a --from 1", "--from" },
    { "top a --format xml", "table|csv|json" },
    { "top a --by size", "exclusive|inclusive|calls" },
    { "top a --stat median", "mean|total|min|max|stddev" },
    { "top a --kind any", "timers|samples|all" },
    { "top a -n -1", "whole number" },
    { "top a --thread 1.5", "whole number" },
    { "counters a.pec --mhz fast", "--mhz fast" },
    { "counters a.pec --mhz 0", "between 1 MHz and 100 GHz" },
    { "counters a.pec --mhz 433,5", "with a point" },
    { "compare a.pec b.pec --mhz 433,5", "with a point" },
    { "compare a.pec b.pec --mhz 1,2GHz", "with a point" },
    { "top a --thread 0 --stat stddev", "no standard deviation" },
    { "compare a --vs", "--vs stands once" },
    { "explain a --vs b --vs a", "--vs stands once" },
    { "explain a b a", "with --vs between" },
    { "compare a b --fail-above 0,5%", "takes a percentage" },
    { "compare a b --fail-above=-1", "takes a percentage" },
    { "power a b a", "takes 1 or 2 files" },
    { "power full.ppk full.ppk --whole-run", "for one file" },
    { "counters a.pec --from nan", "takes seconds" },
    { "counters a.pec --from 2 --to 1", "before --to" },
    { "chart top a", "with -o" },
    { "chart top a -o out.jpg", ".png, .svg or .pdf" },
    { "chart top a -o out.png --size 99x100", "WIDTHxHEIGHT" },
    { "chart event a -o out.png", "--event" },
    { "convert a -o out.txt", ".ppk" },
    { "convert cycles.ppk -o ./cycles.ppk", "cycles.ppk holds the data of the trial" },
  };

  write_inputs ();
  scratch_write_bytes ("full.ppk", read_bytes (sample_path ("synthetic-solver-O2.ppk")));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_fails (cases[i][0], 2, cases[i][1]);
}

static void
bad_input_exits_with_1 (void)
{
  static const char *const cases[][2] = {
    { "info nothing", "nothing: No such file" },
    { "compare a notes.txt", "notes.txt: This is not a format that Assay reads" },
    { "top a.pec", "a.pec is a counter trace" },
    { "counters a", "a is a profile" },
    { "compare a a.pec", "two of one kind" },
    { "compare a b --from 1", "no counters over time" },
    { "top a --metric BYTES", "no metric “BYTES”. It has TIME" },
    { "top a --metric TIMR", "no metric “TIMR”. Did you mean TIME?" },
    { "top a --group IO", "no group “IO”. It has DEFAULT, MPI, USER" },
    { "top a --thread 2", "no thread 2" },
    { "top cycles.ppk --metric MIPS", "needs the processor speed" },
    { "top a --metric 'TIME / * 2'", "Column 8: " },
    { "explain a.pec a", "two of one kind" },
    { "explain a cycles.ppk", "With the processor speed" },
    { "compare a a --vs b", "given twice" },
    { "compare a b --vs b", "their threads differ" },
    { "power a", "The power model needs PAPI_TOT_INS, " },
    { "power a --model nothing.ini", "nothing.ini" },
    { "threads a --event nothing", "no event “nothing”" },
    { "chart counters a.pec --series mips -o out.svg", "--mhz" },
    { "chart counters a.pec --series watts -o out.svg", "no series “watts”" },
    { "chart counters a.pec --event main -o out.svg", "no sampled call stacks" },
    { "chart top a -o nowhere/out.svg", "Could not write nowhere/out.svg" },
    { "convert a.pec -o out.ppk", "only profiles" },
  };

  write_inputs ();
  scratch_write ("notes.txt", "Nothing was measured.\n");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_fails (cases[i][0], 1, cases[i][1]);
}

static void
a_message_cannot_steer_the_terminal (void)
{
  assert_fails ("info 'a\033[2J\nb'", 1, "a [2J b: ");
}

static void
a_cut_off_file_warns_and_exits_with_0 (void)
{
  GString *trace = encode_pec (PEC_124, 0, 1, PEC_SAMPLES ({ 1, 2, 3 }, { 4, 5, 6 }));
  Outcome outcome;

  scratch_write_bytes ("cut.pec", g_string_truncate (trace, trace->len - 1));
  outcome = run ("samples cut.pec --format csv");
  g_assert_cmpint (outcome.status, ==, 0);
  assert_text (outcome.out, "time,counter0,counter1,cycles\n0,1,2,192\n");
  assert_contains (outcome.err, "warning: cut.pec: The trace is cut off");
}

static void
a_range_outside_the_trace_warns (void)
{
  Outcome outcome;

  write_inputs ();
  outcome = run ("samples a.pec --from 5 --format json");
  g_assert_cmpint (outcome.status, ==, 0);
  assert_text (outcome.out, "[\n]\n");
  assert_contains (outcome.err, "outside the trace");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (help_and_version_go_to_standard_output);
  ADD_TEST (the_manual_names_every_command_and_option);
  ADD_TEST (no_command_is_wrong_usage);
  ADD_TEST (wrong_usage_exits_with_2);
  ADD_TEST (bad_input_exits_with_1);
  ADD_TEST (a_message_cannot_steer_the_terminal);
  ADD_TEST (a_cut_off_file_warns_and_exits_with_0);
  ADD_TEST (a_range_outside_the_trace_warns);
  return g_test_run ();
}
