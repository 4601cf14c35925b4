/* What one file of a text profile may hold. */

#include "support.h"

#define HEADER "2 templated_functions_MULTI_TIME\n"
#define TITLES "# Name Calls Subrs Excl Incl ProfileCalls\n"
#define MAIN "'main' 1 4 20 1020 0 GROUP='TAU_DEFAULT' \n"
#define SOLVE "'solve()  ' 4 0 1000 1000 0 GROUP='TAU_USER' \n"
#define AGGREGATES "0 aggregates\n"
#define USER_EVENTS "1 userevents\n# eventname numevents max min mean sumsqr\n'Sent' 2 8 4 6 80\n"
#define WHOLE HEADER TITLES MAIN SOLVE AGGREGATES USER_EVENTS

#define MAIN_CELL "0.0.0 main: 1 4 20 1020\n"
#define BOTH_CELLS MAIN_CELL "0.0.0 solve(): 4 0 1000 1000\n"
#define USER_CELL "0.0.0 Sent: count 2 min 4 max 8 mean 6 squares 80\n"

static const char *
write_file (const char *text)
{
  return scratch_write ("profile.0.0.0", requote (text));
}

static AssayView *
load_with_metadata (const char *attributes)
{
  return load_view (write_file (
      hold_printf (HEADER "# Name # <metadata>%s</metadata>\n" MAIN SOLVE AGGREGATES, attributes)));
}

static void
assert_reads_whole (const char *text)
{
  AssayView *view = load_view (write_file (text));

  assert_text (metrics_of (view), "TIME\n");
  assert_text (cells_of (view), BOTH_CELLS);
  assert_text (groups_of (view), "main: TAU_DEFAULT\nsolve(): TAU_USER\n");
  assert_text (user_cells_of (view), USER_CELL);
}

static void
reads_any_line_ending_and_blank_lines (void)
{
  static const char *const endings[] = { "\n", "\r\n", "\r", "\n\n", " \t\r\n \r\n" };

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      GString *text = hold_bytes (WHOLE, -1);

      g_string_replace (text, "\n", endings[i], 0);
      assert_reads_whole (text->str);
    }
}

static void
reads_what_editors_leave (void)
{
  assert_reads_whole ("\xEF\xBB\xBF" WHOLE);
  assert_reads_whole ("Run of Tuesday\n\n" WHOLE);
  assert_reads_whole (hold_bytes (WHOLE, strlen (WHOLE) - 1)->str);
}

static void
names_the_metric_by_the_first_rule_that_applies (void)
{
  static const char *const cases[][2] = {
    { "2 templated_functions\n" TITLES, "Time\n" },
    { "2 templated_functions_hw_counters\n" TITLES, "Hardware Counter\n" },
    { "2 templated_functions_MULTI_hw_counters / s\n" TITLES, "hw_counters / s\n" },
    { HEADER "# <metadata><attribute><name>Metric Name</name><value> a:b </value></attribute>"
             "</metadata>\n",
      "a:b\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayView *view =
          load_view (write_file (hold_printf ("%s" MAIN SOLVE AGGREGATES, cases[i][0])));

      assert_text (metrics_of (view), cases[i][1]);
      assert_text (metadata_of (view), "");
    }
}

static void
reads_each_variant_of_the_column_titles (void)
{
  static const char *const variants[] = { "ProfileCalls # ", "ProfileCalls",
                                          "SumExclSqr ProfileCalls # " };

  for (guint i = 0; i < G_N_ELEMENTS (variants); i++)
    {
      AssayView *view = load_view (write_file (
          hold_printf (HEADER "# Name Calls Subrs Excl Incl %s<metadata><attribute><name>pid</name>"
                              "<value>7</value></attribute></metadata>\n"
                              "'main' 1 4 20 1020 400 0 GROUP='A'\n" SOLVE AGGREGATES,
                       variants[i])));

      assert_text (cells_of (view), BOTH_CELLS);
      assert_text (metadata_of (view), "pid=7\n");
    }
}

static void
reads_names_with_quotes_and_groups (void)
{
  AssayView *view = load_run ("run", "'say('hi') 1' 1 0 2 3 0 GROUP=' A|B | C'\n"
                                     "'no group' 1 0 2 3 0\n"
                                     "'empty group' 1 0 2 3 0 GROUP=''\n"
                                     "' two   spaces\t\tstay ' 1 0 2 3 0 GROUP='A'\n"
                                     "'größe\xFF' 1 0 2 3 0 GROUP='A'\n");

  assert_text (groups_of (view), "say(\"hi\") 1: A B C\nno group:\nempty group:\n"
                                 "two spaces\t\tstay: A\ngröße\uFFFD: A\n");
}

static void
reads_every_spelling_of_a_number (void)
{
  assert_text (cells_of (load_run ("run", "'f' 2.5 3.0 1E+02 1.5E2 0\n"
                                          "'g' 1 0 0,25 12345678901234567890 0\n")),
               "0.0.0 f: 2.5 3 100 150\n0.0.0 g: 1 0 0.25 1.23456789012346e+19\n");
}

static void
adds_up_a_repeated_event (void)
{
  AssayView *view = load_run ("run", "'f  x' 1 2 10 30 0 GROUP='A'\n"
                                     "'f x ' 3 4 5 6 0 GROUP='A | B'\n");

  assert_text (cells_of (view), "0.0.0 f x: 4 6 15 36\n");
  assert_text (groups_of (view), "f x: A B\n");
}

static void
merges_a_repeated_user_event (void)
{
  const char *text = encode_text_profile ("TIME", MAIN,
                                          "'a 'b'  c' 1 10 10 10 100\n"
                                          "'a 'b' c ' 3 3 1 2 14\n"
                                          "'a 'b' c' 0 0 0 0 0\n");

  assert_text (user_cells_of (load_view (write_file (text))),
               "0.0.0 a \"b\" c: count 4 min 1 max 10 mean 4 squares 114\n");
}

static void
skips_aggregates (void)
{
  assert_reads_whole (HEADER TITLES MAIN SOLVE "2 aggregates\none\ntwo\n" USER_EVENTS);
}

static void
reads_negative_values_as_zero (void)
{
  AssayView *view =
      load_view_with_warnings (write_run ("run", MAIN "'f' 1 0 -5 7 0\n'g' 1 0 5 -7 0\n", NULL));

  assert_text (cells_of (view), MAIN_CELL "0.0.0 f: 1 0 0 7\n0.0.0 g: 1 0 5 0\n");
  assert_contains (warnings_of (view), "profile.0.0.0, line 4: negative");
}

static void
reads_both_spellings_of_nan_and_infinity (void)
{
  AssayView *view = load_view_with_warnings (
      write_run ("run", "'c' 1 0 NAN INF 0\n'java' 1 0 NaN Infinity 0\n" MAIN, NULL));

  assert_text (cells_of (view), "0.0.0 c: 1 0 nan inf\n0.0.0 java: 1 0 nan inf\n" MAIN_CELL);
  assert_contains (warnings_of (view), "not numbers");
}

static void
decodes_metadata (void)
{
  AssayView *view =
      load_with_metadata ("<attribute><name> a </name><value> x &amp; y&#xa;z </value></attribute>"
                          "<attribute><name>b</name><value><![CDATA[<é>]]>\001!</value></attribute>"
                          "<attribute><name>c</name><value>first</value></attribute>"
                          "<attribute><name>c</name><value>last</value></attribute>"
                          "<attribute><name>d</name><value><array_element>1</array_element>"
                          "<array_element>2</array_element></value></attribute>");

  assert_text (metadata_of (view), "a=x & y\nz\nb=<é> !\nc=last\nd=1, 2\n");
}

static void
metadata_of_a_timer_call_stays_with_its_thread (void)
{
  AssayView *view = load_with_metadata (
      "<attribute><name>size</name><timer_context>main</timer_context><call_number>2</call_number>"
      "<timestamp>99</timestamp><value>5</value></attribute>");

  assert_text (metadata_of (view), "0.0.0 size @ main:2:99=5\n");
}

static void
damaged_metadata_loses_no_events (void)
{
  AssayView *view = load_view_with_warnings (
      write_file (HEADER "# <metadata><attribute><name>a & b</metadata>\n" MAIN SOLVE AGGREGATES));

  assert_text (cells_of (view), BOTH_CELLS);
  assert_contains (warnings_of (view), "profile.0.0.0, line 2: the metadata is damaged");
}

static void
damage_is_named_by_file_and_line (void)
{
  static const struct
  {
    const char *after_main, *cells, *message;
  } cases[] = {
    { "'f' 1 0 12x 5 0\n" AGGREGATES, MAIN_CELL, "line 4: “12x” is not a number" },
    { "'f' 1 0 1,234 5 0\n" AGGREGATES, MAIN_CELL, "line 4: “1,234” can be read in two ways" },
    { "'f' 1 0 5\n" AGGREGATES, MAIN_CELL, "line 4: a number is missing" },
    { "'line\nbreak' 1 0 5 5 0\n" AGGREGATES, MAIN_CELL, "line 4: expected a name" },
    { AGGREGATES, MAIN_CELL, "line 4: there are fewer events" },
    { SOLVE SOLVE AGGREGATES, BOTH_CELLS, "line 5: there are more events" },
    { SOLVE "1000 1000\n" AGGREGATES, BOTH_CELLS, "line 5: expected “N aggregates”" },
    { SOLVE AGGREGATES "rubbish\n", BOTH_CELLS, "line 6: expected “N userevents”" },
    { SOLVE AGGREGATES "9999999999 userevents\n#\n", BOTH_CELLS, "line 8: the file is cut off" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayView *view = load_view_with_warnings (
          write_file (hold_printf (HEADER TITLES MAIN "%s", cases[i].after_main)));

      assert_text (cells_of (view), cases[i].cells);
      assert_contains (warnings_of (view), hold_printf ("profile.0.0.0, %s", cases[i].message));
    }
}

static void
damage_before_the_first_event_is_an_error (void)
{
  const GError *error = load_error (write_file (HEADER TITLES "'main' one\n"));

  g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_DAMAGED);
  assert_contains (error->message, "line 3: “one” is not a number");
}

static void
a_file_cut_anywhere_yields_whole_lines (void)
{
  const gsize aggregates_end = strlen (HEADER TITLES MAIN SOLVE AGGREGATES);
  const gsize count_end = aggregates_end - 1;

  for (gsize length = 0; length < strlen (WHOLE) - 1; length++)
    {
      AssayView *view = try_load_view (write_file (hold_bytes (WHOLE, (gssize) length)->str));

      g_assert_cmpint (view != NULL, ==, length >= strlen (HEADER TITLES MAIN));
      if (view == NULL)
        continue;
      assert_text (cells_of (view),
                   length >= strlen (HEADER TITLES MAIN SOLVE) ? BOTH_CELLS : MAIN_CELL);
      assert_text (user_cells_of (view), "");
      /* User events are optional, so a file may end here. */
      if (length == count_end || length == aggregates_end)
        assert_text (warnings_of (view), "");
      else
        assert_contains (warnings_of (view), "cut off");
    }
}

static void
a_cut_in_the_last_sum_of_squares_is_noticed (void)
{
  /* One value of 1000 and 99 of 0. */
  const char *whole = encode_text_profile ("TIME", MAIN, "'Spiky' 100 1000 0 10 1000000\n");
  AssayView *view =
      load_view_with_warnings (write_file (hold_bytes (whole, (gssize) strlen (whole) - 2)->str));

  assert_text (user_cells_of (view), "");
  assert_contains (warnings_of (view), "cut off");
}

static void
semicolons_may_stand_between_the_values (void)
{
  const char *text = requote ("2;templated_functions_MULTI_TIME;;\n# Name;Calls\n;;;\n"
                              "'f(a;b)';1;0;2,5;3,25;0;GROUP='G';;\n'g';1;;2;3;0\n");
  AssayView *view = load_view_with_warnings (scratch_write ("sheet", text));

  assert_text (metrics_of (view), "TIME\n");
  assert_text (cells_of (view), "0.0.0 f(a;b): 1 0 2.5 3.25\n");
  assert_text (groups_of (view), "f(a;b): G\n");
  assert_contains (warnings_of (view), "line 5: “1;;2;3;0” is not a number");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (reads_any_line_ending_and_blank_lines);
  ADD_TEST (reads_what_editors_leave);
  ADD_TEST (names_the_metric_by_the_first_rule_that_applies);
  ADD_TEST (reads_each_variant_of_the_column_titles);
  ADD_TEST (reads_names_with_quotes_and_groups);
  ADD_TEST (reads_every_spelling_of_a_number);
  ADD_TEST (adds_up_a_repeated_event);
  ADD_TEST (merges_a_repeated_user_event);
  ADD_TEST (skips_aggregates);
  ADD_TEST (reads_negative_values_as_zero);
  ADD_TEST (reads_both_spellings_of_nan_and_infinity);
  ADD_TEST (decodes_metadata);
  ADD_TEST (metadata_of_a_timer_call_stays_with_its_thread);
  ADD_TEST (damaged_metadata_loses_no_events);
  ADD_TEST (damage_is_named_by_file_and_line);
  ADD_TEST (damage_before_the_first_event_is_an_error);
  ADD_TEST (a_file_cut_anywhere_yields_whole_lines);
  ADD_TEST (a_cut_in_the_last_sum_of_squares_is_noticed);
  ADD_TEST (semicolons_may_stand_between_the_values);
  return g_test_run ();
}
