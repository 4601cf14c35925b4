/* The commands that write a file. */

#include "command.h"
#include "support.h"

static void
draws_each_chart (void)
{
  static const char *const cases[][2] = {
    { "top a -n 2", ">Top 2 of 3 events in a<" },
    { "event a --event wait --by calls", ">Calls<" },
    { "compare a b", ">a against b<" },
    { "compare a.pec b.pec --mhz 400,800", "processor at 800 MHz<" },
    { "counters a.pec --mhz 400", ">mean 150.00 · max 200.00<" },
  };

  write_inputs ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_contains (svg_of (cases[i][0]), cases[i][1]);
}

static void
draws_only_the_asked_series_and_time (void)
{
  PecSample samples[40] = { [5] = { 9 }, [25] = { 4 } };
  const char *svg;

  scratch_write_bytes ("a.pec", encode_pec (PEC_124, PEC_BRANCHES, 1, samples, 40));
  svg = svg_of ("counters a.pec --series counter0 --from 0.02 --to 0.03");
  assert_contains (svg, ">mean 0.400 · max 4<");
  assert_lacks (svg, "Cycles");
}

static void
the_ending_size_and_theme_choose_the_image (void)
{
  write_inputs ();
  output_of ("chart top a -o out.png --size 300x200");
  /* The width and the height follow the first chunk's name. */
  g_assert_cmpmem (scratch_read ("out.png") + 12, 12, "IHDR\0\0\1\x2C\0\0\0\xC8", 12);
  output_of ("chart top a --output out.pdf");
  g_assert_true (g_str_has_prefix (scratch_read ("out.pdf"), "%PDF"));
  assert_contains (svg_of ("top a"), "fill=\"#ffffff\"/>");
  assert_lacks (svg_of ("top a --dark"), "fill=\"#ffffff\"/>");
}

static void
convert_keeps_the_whole_profile (void)
{
  AssayView *before, *after;

  write_inputs ();
  assert_text (output_of ("convert a -o out.ppk"), "");
  before = load_view (scratch_path ("a"));
  after = load_view (scratch_path ("out.ppk"));
  assert_text (cells_of (after), cells_of (before));
  assert_text (user_cells_of (after), "0.0.0 Bytes: count 3 min 1 max 3 mean 2 squares 14\n");
  assert_text (metadata_of (after), "Hostname=alpha\n");
}

static void
a_failed_command_leaves_the_old_file (void)
{
  write_inputs ();
  scratch_write ("out/old.svg", "old");
  g_assert_cmpint (run ("chart top a --metric nothing -o out/old.svg").status, ==, 1);
  assert_text (scratch_read ("out/old.svg"), "old");
  assert_text (list_folder (scratch_path ("out")), "old.svg");
}

static void
writes_a_report (void)
{
  write_inputs ();
  scratch_write ("my.drl", "rule \"Mine\" when then println(\"my finding\"); end");
  assert_text (output_of ("report a --rules my.drl -o a.HTML"), "");
  assert_contains (scratch_read ("a.HTML"), "<p>my finding</p>");
  assert_contains (scratch_read ("a.HTML"), ">my.drl</td>");
  scratch_write ("my.drl",
                 "rule \"Mine\" when Evnt() then end rule \"Pair\" when Comparison() then end");
  assert_contains (run ("report a --rules my.drl -o a.html").err,
                   "my.drl:1: the rule “Mine” is skipped");
  assert_contains (scratch_read ("a.html"), "No rule could run.</p>\n<p class=\"note\">my.drl:1:");
  assert_text (output_of ("report a.pec b.pec --mhz 400 -o two.pdf"), "");
  g_assert_true (g_str_has_prefix (scratch_read ("two.pdf"), "%PDF-"));
  g_assert_cmpint (run ("report a -o a.docx").status, ==, 2);
  assert_contains (run ("report a -o a.docx").err, "has to end in .html, .pdf or .md");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (draws_each_chart);
  ADD_TEST (draws_only_the_asked_series_and_time);
  ADD_TEST (the_ending_size_and_theme_choose_the_image);
  ADD_TEST (convert_keeps_the_whole_profile);
  ADD_TEST (a_failed_command_leaves_the_old_file);
  ADD_TEST (writes_a_report);
  return g_test_run ();
}
