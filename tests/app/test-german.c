/* The window and the command in a German locale, with the catalogue in po/. */

#include <libintl.h>

#include "assay-folders.h"
#include "command.h"
#include "driver.h"

#define GERMAN "de_DE.UTF-8"

static const char *
output_in (const char *language, const char *locale, const char *arguments)
{
  Outcome outcome = run_in_language (language, locale, arguments);

  g_assert_cmpint (outcome.status, ==, 0);
  return outcome.out;
}

static const char *
quoted_sample (const char *name)
{
  return hold_text (g_shell_quote (sample_path (name)));
}

static const char *
export_as (const char *action, const char *name)
{
  activate (action, scratch_path (name));
  wait_until (find_label (window, hold_printf ("%s exportiert", name)) != NULL);
  return read_bytes (scratch_path (name))->str;
}

static void
open_enter_speed_compare_export (void)
{
  const char *svg;

  assert_label (window, "Wo ist die Zeit geblieben?");
  assert_label (window, "Beispiele");
  assert_label (window, "Datei");

  activate ("open-path", sample_path ("synthetic-phone.pec"));
  wait_for_dialog ("Prozessortakt");
  send_input ("type '434,0 MHz'");
  answer_dialog ("Prozessortakt", "key Return");
  assert_label (window, "172,65\nAktiv-MIPS");
  assert_contains (texts_of (shown_scene ()), "\n30,0 s · bei 434 MHz");

  open_samples ("profiles");
  give_focus (window);
  click (find_label (window, "Vergleichen"));
  assert_text (assay_window_get_page (window), "compare");
  assert_contains (labels_of (window), "B ist 10,1 % schneller");
  click (find_label (window, "Nebeneinander"));
  assert_label (window, "nur in A");

  svg = export_as ("export-chart-path", "comparison.svg");
  assert_contains (svg, ">synthetic-solver-O2.ppk gegen synthetic-solver-O3.ppk</text>");
  assert_contains (svg, ">LINUX_TIMERS exklusiv (s)</text>");
}

static void
an_exported_table_is_the_english_one (void)
{
  const char *name = "synthetic-solver-O2.ppk";

  open_path (sample_path (name));
  assert_label (window, "Ereignis");
  assert_text (
      export_as ("export-table-path", "top.csv"),
      output_in ("en", "C.UTF-8", hold_printf ("top %s --format csv", quoted_sample (name))));
}

static void
csv_and_json_are_the_english_ones (void)
{
  const char *profile = quoted_sample ("synthetic-solver-O2.ppk");
  const char *profiles = hold_printf ("%s %s", profile, quoted_sample ("synthetic-solver-O3.ppk"));
  const char *trace = hold_printf ("%s --mhz 434", quoted_sample ("synthetic-phone.pec"));
  const char *cases[][2] = {
    { "info", profile },      { "compare", profiles }, { "explain", profiles },
    { "imbalance", profile }, { "tree", profile },     { "phases", trace },
    { "counters", trace },    { "diagnose", trace },   { "formulas", profile },
  };

  assert_contains (output_in ("de", GERMAN, hold_printf ("top %s", profile)), "Exklusiv");
  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      const char *arguments = hold_printf ("%s %s --format %s", cases[i / 2][0], cases[i / 2][1],
                                           i % 2 == 0 ? "csv" : "json");

      assert_text (output_in ("de", GERMAN, arguments), output_in ("en", "C.UTF-8", arguments));
    }
}

static void
no_page_of_a_recording_widens_a_small_window (void)
{
  static const char *const pages[] = { "findings", "call-tree", "source", "timeline", "counters" };
  int width;

  resize_window (1024, 700);
  width = gtk_widget_get_width (GTK_WIDGET (window));
  activate ("open-samples", "recording");
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      activate ("page", pages[i]);
      g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), ==, width);
    }
}

int
main (int argc, char **argv)
{
  g_autofree char *locales = g_build_filename (g_getenv ("G_TEST_BUILDDIR"), "cli", NULL);

  g_setenv ("LOCPATH", locales, TRUE);
  g_setenv ("LC_ALL", GERMAN, TRUE);
  assay_bind_translations ();
  textdomain (GETTEXT_PACKAGE);
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (open_enter_speed_compare_export);
  ADD_WINDOW_TEST (an_exported_table_is_the_english_one);
  ADD_TEST (csv_and_json_are_the_english_ones);
  ADD_WINDOW_TEST (no_page_of_a_recording_widens_a_small_window);
  return g_test_run ();
}
