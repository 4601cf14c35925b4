/* Shortcuts, preferences and About. The runs are synthetic. */

#include "assay-config.h"
#include "assay-installation.h"
#include "driver.h"

#define RUN "'main' 1 1 1500 2501500 0\n'work' 2 0 2500000 2500000 0\n"

static GtkApplication *
get_application (void)
{
  return gtk_window_get_application (GTK_WINDOW (window));
}

/* In GTK's one spelling, each between spaces. */
static const char *
list_shown_keys (GtkWidget *dialog)
{
  GPtrArray *widgets = list_widgets (dialog);
  GString *shown = hold_bytes (" ", -1);

  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_SHORTCUT_LABEL (widgets->pdata[i]))
      {
        g_auto (GStrv) keys =
            g_strsplit (gtk_shortcut_label_get_accelerator (widgets->pdata[i]), " ", -1);
        GdkModifierType modifiers;
        guint key;

        for (guint j = 0; keys[j] != NULL; j++)
          {
            g_assert_true (gtk_accelerator_parse (keys[j], &key, &modifiers));
            g_string_append_printf (shown, "%s ",
                                    hold_text (gtk_accelerator_name (key, modifiers)));
          }
      }
  return shown->str;
}

static void
every_accelerator_is_shown_and_leads_to_one_action (void)
{
  g_auto (GStrv) actions = gtk_application_list_action_descriptions (get_application ());
  const char *shown;

  send_input ("key ctrl+question");
  shown = list_shown_keys (GTK_WIDGET (wait_for_dialog ("Keyboard Shortcuts")));
  g_assert_cmpuint (g_strv_length (actions), >, 30);
  for (guint i = 0; actions[i] != NULL; i++)
    {
      g_auto (GStrv) keys = gtk_application_get_accels_for_action (get_application (), actions[i]);
      g_auto (GStrv) parts = g_strsplit_set (actions[i], ".:", -1);

      assert_contains (shown, hold_printf (" %s ", keys[0]));
      g_assert_true (g_action_group_has_action (
          g_str_equal (parts[0], "app") ? (gpointer) get_application () : window, parts[1]));
      for (guint j = 0; keys[j] != NULL; j++)
        {
          g_auto (GStrv) rivals =
              gtk_application_get_actions_for_accel (get_application (), keys[j]);

          g_assert_cmpuint (g_strv_length (rivals), ==, 1);
        }
    }
  answer_dialog ("Keyboard Shortcuts", "key Escape");
}

static void
choose (const char *row, guint position)
{
  GtkWindow *dialog;

  send_input ("key ctrl+comma");
  dialog = wait_for_dialog ("Preferences");
  adw_combo_row_set_selected (find_widget (dialog, row), position);
  answer_dialog ("Preferences", "key Escape");
}

static void
the_time_unit_applies_at_once_but_not_to_csv (void)
{
  open_path (write_run ("run", RUN, RUN, NULL));
  assert_label (window, "2.50 s");
  choose ("time-unit", 2);
  assert_label (find_widget (window, "table"), "2,500 ms");
  assert_label (find_widget (window, "table"), "1.50 ms");
  activate ("details", "threads");
  assert_contains (labels_of (find_widget (window, "AssayDetails")), "2,502 ms");
  assert_shows (shown_scene (), "Exclusive time (ms)");

  activate ("export-chart-path", scratch_path ("out.svg"));
  activate ("export-table-path", scratch_path ("out.csv"));
  wait_until (g_file_test (scratch_path ("out.svg"), G_FILE_TEST_EXISTS)
              && g_file_test (scratch_path ("out.csv"), G_FILE_TEST_EXISTS));
  assert_contains (read_bytes (scratch_path ("out.svg"))->str, "(ms)");
  assert_contains (read_bytes (scratch_path ("out.csv"))->str, "work,2500000,");

  activate ("page", "overview");
  assert_label (window, "2,502 ms");
  g_settings_set_string (assay_get_settings (), "time-unit", "automatic");
  settle ();
  assert_label (window, "2.50 s");
}

static void
the_style_turns_the_charts_dark (void)
{
  open_path (write_run ("run", RUN, NULL));
  choose ("color-scheme", 2);
  g_assert_true (shown_scene ()->canvas.dark);
  assert_text (hold_text (g_settings_get_string (assay_get_settings (), "color-scheme")), "dark");
  choose ("color-scheme", 1);
  g_assert_false (shown_scene ()->canvas.dark);
}

static void
about_has_the_version (void)
{
  g_action_group_activate_action (G_ACTION_GROUP (get_application ()), "about", NULL);
  assert_contains (labels_of (wait_for_dialog ("About")), ASSAY_VERSION);
  answer_dialog ("About", "key Escape");
}

static void
assert_icons_have_tooltips (const char *page)
{
  GPtrArray *widgets;

  activate ("page", page);
  assert_contains (hold_text (assay_window_get_page_and_tab (window)), page);
  widgets = list_widgets (GTK_WIDGET (window));
  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = widgets->pdata[i], *parent = gtk_widget_get_parent (widget);

      if (GTK_IS_BUTTON (widget) && strlen (labels_of (widget)) <= 1
          && !gtk_widget_get_has_tooltip (widget) && !gtk_widget_get_has_tooltip (parent)
          && !GTK_IS_SPIN_BUTTON (parent) && !GTK_IS_WINDOW_CONTROLS (parent))
        g_test_fail_printf ("On %s, a button in a %s has neither a label nor a tooltip", page,
                            G_OBJECT_TYPE_NAME (parent));
    }
}

static void
every_button_without_a_label_has_a_tooltip (void)
{
  static const char *const of_profiles[] = {
    "overview",
    "events",
    "call-tree",
    "threads/balance",
    "threads/causes",
    "threads/heat-map",
    "threads/correlation",
    "power",
    "findings",
    "compare/explanation",
    "compare/rankings",
  };
  static const char *const of_traces[] = { "overview", "counters", "compare/counters" };

  open_samples ("profiles");
  for (guint i = 0; i < G_N_ELEMENTS (of_profiles); i++)
    assert_icons_have_tooltips (of_profiles[i]);
  activate ("close-all", NULL);
  open_samples ("traces");
  for (guint i = 0; i < G_N_ELEMENTS (of_traces); i++)
    assert_icons_have_tooltips (of_traces[i]);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (every_accelerator_is_shown_and_leads_to_one_action);
  ADD_WINDOW_TEST (the_time_unit_applies_at_once_but_not_to_csv);
  ADD_WINDOW_TEST (the_style_turns_the_charts_dark);
  ADD_WINDOW_TEST (about_has_the_version);
  ADD_WINDOW_TEST (every_button_without_a_label_has_a_tooltip);
  return g_test_run ();
}
