#include "diagnoses.h"

static void
check_values (const char *const (*cases)[2], guint n_cases)
{
  AssayView *view = small_run ();

  for (guint i = 0; i < n_cases; i++)
    {
      const char *rule =
          hold_printf ("rule 'A' when e : Event(name == 'f') "
                       "f : MeanEventFact(eventName == 'g', factType == 'Compared to Main') "
                       "w : FactWrapper() then println(%s); end",
                       cases[i][0]);

      assert_text (hold_printf ("%s gives %s", cases[i][0], findings_say (rule, view)),
                   hold_printf ("%s gives %s\n", cases[i][0], cases[i][1]));
    }
}

#define assert_values(...)                                                                         \
  check_values ((const char *const[][2]){ __VA_ARGS__ },                                           \
                G_N_ELEMENTS (((const char *const[][2]){ __VA_ARGS__ })))

static void
operators_bind_as_in_java (void)
{
  assert_values ({ "1 + 2 * 3", "7" }, { "(1 + 2) * 3", "9" }, { "10 - 4 - 3", "3" },
                 { "-2 * -3", "6" }, { "7 % 4", "3" }, { "1 + 1.0", "2.0" }, { "2L + 1f", "3.0" },
                 { "1 < 2 == 2 <= 2", "true" }, { "true || false && false", "true" },
                 { "!(1 > 2) && 2 >= 3", "false" }, { "1 != 1.0", "false" },
                 { "1 > 2 ? 'a' : 2 > 1 ? 'b' : 'c'", "b" });
}

static void
division_is_never_cut_to_a_whole_number (void)
{
  assert_values ({ "1 / 2", "0.5" }, { "-1 / 0", "-Infinity" }, { "0 / 0", "NaN" },
                 { "0 / 0 < 1 || 0 / 0 >= 1 || 0 / 0 == 0 / 0", "false" });
}

static void
plus_joins_from_the_first_text_on (void)
{
  assert_values ({ "1 + 2 + 'a' + 1 + 2", "3a12" }, { "'a' + (1 + 2)", "a3" },
                 { "'a' + null + true", "anulltrue" }, { "'a' 'b' + '\\u00e9\\\\'", "abé\\" },
                 { "(true ? 'a' : 1) + 1", "a1" }, { "(false ? 'a' : 1) + 1", "2" });
}

static void
a_double_is_written_as_java_writes_it (void)
{
  assert_values ({ "0.0", "0.0" }, { "-0.0", "-0.0" }, { "588.50", "588.5" }, { "100.0", "100.0" },
                 { "0.001", "0.001" }, { "0.00099", "9.9E-4" }, { "1e-6", "1.0E-6" },
                 { "9999999.0", "9999999.0" }, { "1e7", "1.0E7" }, { "-29010000.0", "-2.901E7" },
                 { "0.0171 * 122", "2.0862000000000003" }, { "0.1 + 0.7", "0.7999999999999999" },
                 { "1.7976931348623157e308", "1.7976931348623157E308" });
}

static void
a_percentage_has_two_digits_on_each_side (void)
{
  assert_values ({ "f.getPercentage()", "30.00%" }, { "f.getPercentage(0.051)", "05.10%" },
                 { "f.getPercentage(0.03125)", "03.12%" }, { "f.getPercentage(0.09375)", "09.38%" },
                 { "f.getPercentage(0.99999)", "100.00%" }, { "f.getPercentage(12.5)", "1250.00%" },
                 { "f.getPercentage(-0.051)", "-05.10%" }, { "f.getPercentage(0 / 0)", "NaN%" },
                 { "f.getPercentage(1e306).endsWith('.00%')", "true" });
}

static void
fields_have_getters (void)
{
  assert_values ({ "e.time", "50.0" }, { "e.getRank()", "1" }, { "e.isMpi()", "false" },
                 { "f.getEventName().equals('g')", "true" }, { "e == e && e != f", "true" },
                 { "f.betterWorse == MeanEventFact.LOWER", "true" },
                 { "w.toString()",
                   "FactWrapper(factName: Callpath name/value, factType: main => f, "
                   "factData: null)" });
}

static void
functions_and_methods_compute (void)
{
  assert_values ({ "Math.abs(-2) + Math.sqrt(9) + Math.log(1) + Math.pow(2, 3)", "13.0" },
                 { "Math.min(1, 2) + ' ' + Math.max(1, 2) + ' ' + Math.round(2.5)", "1.0 2.0 3" },
                 { "Double.isNaN(Double.NaN) && !Double.isNaN(1)", "true" },
                 { "(2.7).intValue() + ' ' + (2).doubleValue()", "2 2.0" },
                 { "'abc'.contains('b') && 'abc'.startsWith('a') && !'abc'.endsWith('b')", "true" },
                 { "w.factData.contains('a') + ' ' + Math.abs(w.factData)", "false NaN" },
                 { "PerformanceDifferenceType.SLOWER", "slower" });
}

static void
amounts_are_written_for_people (void)
{
  assert_values ({ "percent(0.1234)", "12.3 %" }, { "duration(0.0227)", "22.7 ms" },
                 { "number(1300000) + ' ' + number(3)", "1.30 M 3" },
                 { "duration(0 / 0)", "unknown" }, { "_('plain') + _('')", "plain" },
                 { "shortName('int f(int a) [{f.c} {1,1}]')", "f()" });
}

static void
a_format_reads_only_what_it_is_given (void)
{
  assert_values ({ "format('%s and %s', 1, 'b')", "1 and b" },
                 { "format('%2$s %1$s 5%%', 1, 2)", "2 1 5%" },
                 { "format('%s %s %n %0$s %9$s %1$d %', 1)", "1 %s %n %0$s %9$s %1$d %" });
}

static void
aggregates_go_over_the_facts_of_a_pattern (void)
{
  assert_values ({ "count(Event(time < e.time))", "3" }, { "count(Stretch())", "0" },
                 { "sum(Event(!isMain), time * calls)", "150.0" },
                 { "list(Event(time > 20), name + rank)", "f1, g2" },
                 { "list(MeanEventFact(), eventName)", "f, g, h, f and 5 more" },
                 { "list(Event(t : time, count(Event(time == t)) > 1), name)", "h, main" });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (operators_bind_as_in_java);
  ADD_TEST (division_is_never_cut_to_a_whole_number);
  ADD_TEST (plus_joins_from_the_first_text_on);
  ADD_TEST (a_double_is_written_as_java_writes_it);
  ADD_TEST (a_percentage_has_two_digits_on_each_side);
  ADD_TEST (fields_have_getters);
  ADD_TEST (functions_and_methods_compute);
  ADD_TEST (amounts_are_written_for_people);
  ADD_TEST (a_format_reads_only_what_it_is_given);
  ADD_TEST (aggregates_go_over_the_facts_of_a_pattern);
  return g_test_run ();
}
