#include <math.h>

#include "assay-number-text.h"
#include "assay-speed.h"
#include "support.h"

static void
scales_and_rounds_for_people (void)
{
  static const struct
  {
    AssayUnit unit;
    double value;
    const char *text;
  } cases[] = {
    { ASSAY_UNIT_MICROSECONDS, 22.7e6, "22.7 s" },
    { ASSAY_UNIT_MICROSECONDS, 1500, "1.50 ms" },
    { ASSAY_UNIT_MICROSECONDS, -1500, "-1.50 ms" },
    { ASSAY_UNIT_MICROSECONDS, 0.25, "250 ns" },
    { ASSAY_UNIT_MICROSECONDS, 0, "0 s" },
    { ASSAY_UNIT_MICROSECONDS, 999999, "1.00 s" },
    { ASSAY_UNIT_MICROSECONDS, 9.999, "10.0 µs" },
    { ASSAY_UNIT_MICROSECONDS, 7200e6, "7200 s" },
    { ASSAY_UNIT_COUNT, 13120, "13120" },
    { ASSAY_UNIT_COUNT, 2.5, "2.50" },
    { ASSAY_UNIT_COUNT, 1.3e9, "1.30 G" },
    { ASSAY_UNIT_PLAIN, 0.00123, "0.00123" },
    { ASSAY_UNIT_PERCENT, 24.84, "24.8 %" },
    { ASSAY_UNIT_PERCENT, 0.001, "< 0.1 %" },
    { ASSAY_UNIT_HERTZ, 434e6, "434 MHz" },
    { ASSAY_UNIT_JOULES, 0.5, "500 mJ" },
    { ASSAY_UNIT_MIPS, 172.654, "172.65" },
    { ASSAY_UNIT_INDEX, 1234567, "1234567" },
    { ASSAY_UNIT_COUNT, NAN, "" },
    { ASSAY_UNIT_MICROSECONDS, -INFINITY, "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (hold_text (assay_unit_format (cases[i].unit, cases[i].value)), cases[i].text);
  assert_text (hold_text (assay_unit_format_in_sentence (ASSAY_UNIT_COUNT, INFINITY)), "unknown");
}

static void
exact_counts_keep_every_digit (void)
{
  assert_text (hold_text (assay_unit_format_exact (ASSAY_UNIT_COUNT, 274877906880)),
               "274877906880");
}

static void
programs_get_the_fewest_digits_that_read_back (void)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  assert_text (assay_number_to_ascii (buffer, 0.1), "0.1");
  assert_text (assay_number_to_ascii (buffer, 0.1 + 0.2), "0.30000000000000004");
  assert_text (assay_number_to_ascii (buffer, 1e18), "1000000000000000000");
  assert_text (assay_number_to_ascii (buffer, -1e300), "-1e+300");
  assert_text (assay_number_to_ascii (buffer, -0.0), "0");
  assert_text (assay_number_to_ascii (buffer, -0.5), "-0.5");
  assert_text (assay_number_to_ascii (buffer, nextafter (100, 0)), "99.99999999999999");
}

static void
spelt_numbers_are_the_shortest_of_printf (void)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 40000; i++)
    {
      char text[G_ASCII_DTOSTR_BUF_SIZE], expected[G_ASCII_DTOSTR_BUF_SIZE];
      double size = pow (10, g_rand_double_range (random, -4, 14));
      double power = ldexp (1, g_rand_int_range (random, -9, 49));
      double kinds[] = { size, -size, round (size) / 1000, power, nextafter (power, size) };
      double value = kinds[i % G_N_ELEMENTS (kinds)];

      for (guint j = 0; j < G_N_ELEMENTS (formats); j++)
        if (g_ascii_strtod (g_ascii_formatd (expected, sizeof expected, formats[j], value), NULL)
            == value)
          break;
      assert_text (assay_number_to_ascii (text, value), expected);
    }
}

static void
reads_a_speed_as_people_type_it (void)
{
  static const struct
  {
    const char *text;
    double megahertz;
  } cases[] = {
    { "434", 434 },        { "434 MHz", 434 },    { " 434mhz ", 434 },     { "1.2 GHz", 1200 },
    { "1,2 GHz", 1200 },   { "1.2g", 1200 },      { ".5 GHz", 500 },       { "433,5", 433.5 },
    { "2.667 GHz", 2667 }, { "434000 kHz", 434 }, { "434000000 Hz", 434 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      double hertz = 0;

      assay_speed_parse (cases[i].text, &hertz, &error);
      g_assert_no_error (error);
      assert_close (hertz, cases[i].megahertz * 1e6);
    }
}

static void
says_why_text_is_no_speed (void)
{
  static const char *const cases[][2] = {
    { "", "such as" },         { "fast", "such as" },       { "-434", "such as" },
    { "434 MB", "such as" },   { "1.2.3 GHz", "such as" },  { "\xFF", "such as" },
    { "0", "between" },        { "434 GHz", "between" },    { "434 Hz", "between" },
    { "1.2", "Add the unit" }, { "1,200 MHz", "two ways" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      double hertz;

      g_assert_false (assay_speed_parse (cases[i][0], &hertz, &error));
      assert_contains (error->message, cases[i][1]);
    }
}

static void
a_formatted_speed_reads_back (void)
{
  static const double speeds[] = { 1e6, 12.345e6, 434e6, 999.5e6, 1.2e9, 2.667e9, 1e11 };

  assert_text (hold_text (assay_speed_format (1.2e9)), "1.2 GHz");
  for (guint i = 0; i < G_N_ELEMENTS (speeds); i++)
    {
      double hertz = 0;

      g_assert_true (assay_speed_parse (hold_text (assay_speed_format (speeds[i])), &hertz, NULL));
      assert_close (hertz, speeds[i]);
    }
}

static void
a_fixed_unit_changes_only_times (void)
{
  assert_text (hold_text (assay_unit_format_moment (2500.4, 1)), "0.002500 s");
  assay_unit_fix_time_scale ("ms");
  assert_text (hold_text (assay_unit_format (ASSAY_UNIT_MICROSECONDS, 22.7e6)), "22700 ms");
  assert_text (hold_text (assay_unit_format (ASSAY_UNIT_MICROSECONDS, 1.5)), "0.00150 ms");
  assert_text (hold_text (assay_unit_format (ASSAY_UNIT_SECONDS, 0.25)), "250 ms");
  assert_text (hold_text (assay_unit_format (ASSAY_UNIT_HERTZ, 434e6)), "434 MHz");
  assert_text (hold_text (assay_unit_format_moment (2500.4, 1)), "2.500 ms");
  assert_text (hold_text (assay_unit_format_moment (2e6, 1e4)), "2000 ms");
  assay_unit_fix_time_scale ("automatic");
  assert_text (hold_text (assay_unit_format (ASSAY_UNIT_MICROSECONDS, 22.7e6)), "22.7 s");
}

static void
rounded_numbers_are_those_of_printf (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 200000; i++)
    {
      /* Many are halves, or next to one. */
      double value = g_rand_int_range (random, 100, 99940) / (i % 2 == 0 ? 1000.0 : 100.0);
      g_autofree char *share = assay_unit_format (ASSAY_UNIT_PERCENT, value);
      g_autofree char *plain = assay_unit_format (ASSAY_UNIT_PLAIN, value);
      g_autofree char *printed_share = g_strdup_printf ("%.1f %%", value);
      const char *point = strchr (plain, '.');
      g_autofree char *printed =
          g_strdup_printf ("%.*f", point != NULL ? (int) strlen (point + 1) : 0, value);

      assert_text (share, printed_share);
      assert_text (plain, printed);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (scales_and_rounds_for_people);
  ADD_TEST (rounded_numbers_are_those_of_printf);
  ADD_TEST (a_fixed_unit_changes_only_times);
  ADD_TEST (exact_counts_keep_every_digit);
  ADD_TEST (programs_get_the_fewest_digits_that_read_back);
  ADD_TEST (spelt_numbers_are_the_shortest_of_printf);
  ADD_TEST (reads_a_speed_as_people_type_it);
  ADD_TEST (says_why_text_is_no_speed);
  ADD_TEST (a_formatted_speed_reads_back);
  return g_test_run ();
}
