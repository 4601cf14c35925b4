#include "assay-text.h"
#include "command.h"
#include "profiles.h"
#include "support.h"

#define DECIMAL_COMMA "de_DE.UTF-8"

static const char *
output_with_comma (const char *arguments)
{
  Outcome outcome = run_in_locale (DECIMAL_COMMA, arguments);

  assert_text (outcome.err, "");
  g_assert_cmpint (outcome.status, ==, 0);
  return outcome.out;
}

/* Also shows that the locale is found, without which the other tests would prove nothing. */
static void
people_get_their_own_separators (void)
{
  write_inputs ();
  assert_contains (output_with_comma ("top a --thread 0"), "10,5 µs");
  assert_contains (output_with_comma ("counters a.pec"), "128.000");
}

static void
people_get_separators_where_the_locale_has_none (void)
{
  const char *text;

  scratch_write ("run 2026.folded", "main;f1234 3472665918\nmain;g 1106\n");
  write_inputs ();
  assert_contains (output_of ("counters a.pec"), "128,000");
  text = run_in_locale ("C", "top 'run 2026.folded'").out;
  assert_contains (text, "f1234 ");
  assert_contains (text, " 1,106 ");
  assert_contains (svg_of ("top 'run 2026.folded'"), ">1,106<");
}

static void
only_marked_numbers_are_separated (void)
{
  assay_text_separate_thousands_in_thread (TRUE);
  assert_text (
      hold_text (assay_text_format ("%'u, line %u, %s, 5%%'d, %'.4f, %+'d, %'d, %'g", 3472665918U,
                                    1234, "1000", -1234.5678, 123456, 999, 1e20)),
      "3,472,665,918, line 1234, 1000, 5%'d, -1,234.5678, +123,456, 999, 1e+20");
  assay_text_separate_thousands_in_thread (FALSE);
  assert_text (hold_text (assay_text_format ("%'d", 1106)), "1106");
}

static void
sentences_for_programs_have_no_separators (void)
{
  static const char *const formats[] = { "csv", "json" };

  write_profile ("run", "TIME", "main 1 1000/2000000; tiny 500000 1999000");
  assert_contains (output_of ("diagnose run"), " 10,000 ");
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    assert_contains (output_of (hold_printf ("diagnose run --format %s", formats[i])), " 10000 ");
}

static void
programs_get_the_same_in_every_locale (void)
{
  static const char *const cases[][2] = {
    { "top a --thread 0 --format csv", "\nmain,10.5,60.5,1," },
    { "top a --thread 0 --format json", "\"exclusive\": 10.5," },
    { "top run.xml --format csv", "\nf,1.25,1500.5,1,100,work,cpu\n" },
    { "samples a.pec --mhz 400.5 --from 0.0005 --format csv", "\n1000,2,16000,64000,100.125,16\n" },
    { "samples a.pec --mhz '0.4005 GHz' --format json", "\"mips\": 200.25," },
  };

  write_inputs ();
  scratch_write ("run.xml",
                 "<profile_xml><thread id='t' node='0' context='0' thread='0'/>"
                 "<definitions thread='t'><metric id='0'><name>TIME</name></metric>"
                 "<event id='0'><name>f</name></event></definitions><profile thread='t'>"
                 "<interval_data metrics='0'>0 1 0 1.25 1.5005E3</interval_data></profile>"
                 "</profile_xml>");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *output = output_with_comma (cases[i][0]);

      assert_contains (output, cases[i][1]);
      assert_text (output, output_of (cases[i][0]));
    }
}

/* Labels and the description are for people. Widths move what follows, so only a y is kept. */
static const char *
read_geometry (const char *name)
{
  g_autoptr (GRegex) labels = g_regex_new ("<text x=\"[0-9.]+\"|>[^<]+</(text|desc)>", 0, 0, NULL);

  return hold_text (g_regex_replace_literal (labels, scratch_read (name), -1, 0, "", 0, NULL));
}

static void
svg_geometry_is_the_same_in_every_locale (void)
{
  write_inputs ();
  output_of ("chart counters a.pec --mhz 400 -o point.svg");
  output_with_comma ("chart counters a.pec --mhz 400 -o comma.svg");
  assert_contains (scratch_read ("comma.svg"), ">mean 150,00");
  assert_contains (read_geometry ("comma.svg"), "stroke-width=\"1.4\"");
  assert_text (read_geometry ("comma.svg"), read_geometry ("point.svg"));
}

static void
accents_in_options_work_in_the_c_locale (void)
{
  write_inputs ();
  assert_contains (run_in_locale ("C", "top a --match é --format csv").out, "[SAMPLE] é,4,");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (people_get_their_own_separators);
  ADD_TEST (people_get_separators_where_the_locale_has_none);
  ADD_TEST (only_marked_numbers_are_separated);
  ADD_TEST (sentences_for_programs_have_no_separators);
  ADD_TEST (programs_get_the_same_in_every_locale);
  ADD_TEST (svg_geometry_is_the_same_in_every_locale);
  ADD_TEST (accents_in_options_work_in_the_c_locale);
  return g_test_run ();
}
