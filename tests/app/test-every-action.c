/* Every action is disabled or harmless on every page and tab of every kind of trial. Each is tried
 * once for each page and once for each kind, or with “-m thorough” for each pair. */

#include "assay-job.h"
#include "assay-page-list.h"
#include "driver.h"
#include "every-kind.h"
#include "stand-ins.h"

static const TrialKind *kind;

/* Pages are mapped and filled without a frame, and waiting for those would take most of the time.
 */
static void
finish_work (void)
{
  wait_until (assay_job_count_running () == 0);
}

static void
close_dialogs (void)
{
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();

  g_list_foreach (toplevels, (GFunc) (GCallback) g_object_ref, NULL);
  if (get_waiting_chooser () != NULL)
    answer_chooser (NULL);
  for (GList *link = toplevels; link != NULL; link = link->next)
    {
      if (link->data != window && gtk_widget_get_visible (link->data))
        gtk_window_close (link->data);
      g_object_unref (link->data);
    }
}

static void
trigger (const char *action, GVariant *parameter)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, parameter);
  finish_work ();
}

/* Returns whether the trials have that page. */
static gboolean
go_to (const char *page)
{
  const char *shown;

  if (count_trials () != g_strv_length ((GStrv) kind->locations))
    {
      trigger ("close-all", NULL);
      open_kind (kind);
      finish_work ();
      close_dialogs ();
    }
  trigger ("page", g_variant_new_string (page));
  shown = hold_text (assay_window_get_page_and_tab (window));
  return g_str_equal (shown, g_str_equal (page, "compare/work") ? "compare/counters" : page);
}

/* The library gets back what the action took, which the other pages need. */
static void
clean_up_after (const char *action)
{
  close_dialogs ();
  if (g_str_equal (action, "record-path"))
    {
      trigger ("stop-recording", NULL);
      wait_until (is_enabled ("record"));
    }
  if (g_str_equal (action, "library-remove"))
    trigger ("library-undo", g_variant_new_int64 (0));
  if (g_str_equal (action, "library-move"))
    trigger (action, g_variant_new ("(ss)", "app/runs/c", "app/runs/a"));
  finish_work ();
  close_dialogs ();
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static void
try_actions_on (const char *page)
{
  g_auto (GStrv) actions = g_action_group_list_actions (G_ACTION_GROUP (window));

  qsort (actions, g_strv_length (actions), sizeof *actions, compare_names);
  for (char **action = actions; *action != NULL; action++)
    {
      const GVariantType *type =
          g_action_group_get_action_parameter_type (G_ACTION_GROUP (window), *action);

      g_test_message ("%s: %s on %s", kind->name, *action, page);
      g_assert_true (go_to (page));
      assert_actions_are_up_to_date ();
      trigger (*action, list_sensible_parameters (*action, type)->pdata[0]);
      clean_up_after (*action);
    }
}

static void
with_no_trial (void)
{
  confine_to_scratch_folder ();
  write_every_kind ();
  kind = &(const TrialKind){ "no trial" };
  try_actions_on ("welcome");
}

static void
with_each_kind (void)
{
  g_autoptr (GHashTable) visited = g_hash_table_new (g_str_hash, g_str_equal);

  confine_to_scratch_folder ();
  for (kind = write_every_kind (); kind->name != NULL; kind++)
    {
      trigger ("close-all", NULL);
      for (const char *const *page = all_pages; *page != NULL; page++)
        if (go_to (*page)
            && (g_hash_table_add (visited, (gpointer) *page) || page == all_pages
                || g_test_thorough ()))
          try_actions_on (*page);
    }
#if defined(ASSAY_HAS_OTF) || defined(ASSAY_HAS_OTF2)
  g_assert_cmpuint (g_hash_table_size (visited), ==, g_strv_length ((GStrv) all_pages));
#endif
}

static void
press_each (const char *id, void (*then) (GHashTable *reached), GHashTable *reached)
{
  GtkWidget *row = find_widget (window, id);

  for (GtkWidget *button = row != NULL ? gtk_widget_get_first_child (row) : NULL; button != NULL;
       button = gtk_widget_get_next_sibling (button))
    if (GTK_IS_BUTTON (button) && gtk_widget_get_visible (button))
      {
        g_signal_emit_by_name (button, "clicked");
        then (reached);
      }
}

static void
note_page (GHashTable *reached)
{
  g_hash_table_add (
      reached, g_strdup (adw_view_stack_get_visible_child_name (find_widget (window, "pages"))));
}

static void
press_pages (GHashTable *reached)
{
  note_page (reached);
  press_each ("page_row", note_page, reached);
}

static void
the_buttons_of_the_groups_lead_to_every_page (void)
{
  g_autoptr (GHashTable) reached = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  confine_to_scratch_folder ();
  for (kind = write_every_kind (); kind->name != NULL; kind++)
    {
      trigger ("close-all", NULL);
      go_to ("overview");
      press_each ("group_row", press_pages, reached);
    }
#if defined(ASSAY_HAS_OTF) || defined(ASSAY_HAS_OTF2)
  for (const AssayPageInfo *page = assay_page_list; page->name != NULL; page++)
    if (!g_hash_table_contains (reached, page->name))
      g_test_fail_printf ("No button leads to %s", page->name);
#endif
}

static gboolean
page_fits_window (void)
{
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds (GTK_WIDGET (assay_window_get_shown_page (window)),
                                    GTK_WIDGET (window), &bounds)
         && bounds.origin.x + bounds.size.width <= gtk_widget_get_width (GTK_WIDGET (window));
}

static void
every_page_is_as_narrow_as_the_smallest_window (void)
{
  confine_to_scratch_folder ();
  for (kind = write_every_kind (); kind->name != NULL; kind++)
    {
      trigger ("close-all", NULL);
      for (const char *const *page = all_pages; *page != NULL; page++)
        if (go_to (*page))
          {
            g_test_message ("%s: %s", kind->name, *page);
            gtk_window_set_default_size (GTK_WINDOW (window), 1, 1);
            settle ();
            /* The X server resizes the window in its own time. */
            wait_until (page_fits_window ());
          }
    }
}

static void
list_controls (GtkWidget *widget, GPtrArray *controls)
{
  if (GTK_IS_SWITCH (widget) || GTK_IS_BUTTON (widget) || GTK_IS_SPIN_BUTTON (widget)
      || GTK_IS_SEARCH_ENTRY (widget))
    g_ptr_array_add (controls, g_object_ref (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    list_controls (child, controls);
}

/* A switch acts once it has slid, a button that a key has pressed once it has flashed, a spin
 * button on losing the focus, and a search after a pause in the typing. */
static void
act_late (GtkWidget *control)
{
  if (GTK_IS_SWITCH (control))
    gtk_switch_set_active (GTK_SWITCH (control), !gtk_switch_get_active (GTK_SWITCH (control)));
  else if (GTK_IS_SPIN_BUTTON (control))
    gtk_spin_button_spin (GTK_SPIN_BUTTON (control), GTK_SPIN_STEP_FORWARD, 0);
  else if (GTK_IS_SEARCH_ENTRY (control))
    g_signal_emit_by_name (control, "search-changed");
  /* The other buttons there open a popover, or close one. */
  else if (gtk_widget_get_ancestor (control, GTK_TYPE_DROP_DOWN) == NULL
           && !GTK_IS_MENU_BUTTON (gtk_widget_get_parent (control)))
    g_signal_emit_by_name (control, "clicked");
}

static void
a_control_may_act_after_its_trial_has_gone (void)
{
  g_autoptr (GPtrArray) controls = g_ptr_array_new_with_free_func (g_object_unref);

  confine_to_scratch_folder ();
  for (kind = write_every_kind (); kind->name != NULL; kind++)
    {
      trigger ("close-all", NULL);
      for (const char *const *page = all_pages; *page != NULL; page++)
        go_to (*page);
    }
  list_controls (find_widget (window, "pages"), controls);
  list_controls (find_widget (window, "AssayDetails"), controls);
  trigger ("close-all", NULL);
  for (guint i = 0; i < controls->len; i++)
    if (gtk_widget_get_root (controls->pdata[i]) != NULL)
      act_late (controls->pdata[i]);
  settle ();
  assert_text (assay_window_get_page (window), "welcome");
}

static void
press_disabled_button (const char *action, const char *title, const char *entry, const char *text,
                       const char *button)
{
  GtkWindow *dialog;
  gpointer field;

  activate (action, NULL);
  dialog = wait_for_dialog (title);
  field = find_widget (dialog, entry);
  g_object_set (GTK_IS_TEXT_VIEW (field) ? gtk_text_view_get_buffer (field) : field, "text", text,
                NULL);
  g_assert_false (gtk_widget_get_sensitive (find_widget (dialog, button)));
  g_signal_emit_by_name (find_widget (dialog, button), "clicked");
  settle ();
  g_assert_nonnull (find_dialog (title));
  close_dialogs ();
}

static void
a_button_may_act_after_it_was_disabled (void)
{
  open_samples ("profiles");
  press_disabled_button ("library-add", "Add to Library", "application", "", "add_button");
  press_disabled_button ("derive", "Derive Metric", "formula", "TIME +", "show_button");
  press_disabled_button ("regroup", "Regroup Functions", "pattern_view", "no pattern here",
                         "apply_button");
}

static void
a_tab_without_a_chart_has_none_to_copy (void)
{
  open_samples ("profiles");
  activate ("page", "compare/explanation");
  g_assert_true (is_enabled ("copy-chart"));
  activate ("page", "compare/findings");
  g_assert_false (is_enabled ("copy-chart"));
  send_input ("key ctrl+shift+c");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (a_tab_without_a_chart_has_none_to_copy);
  ADD_WINDOW_TEST (a_control_may_act_after_its_trial_has_gone);
  ADD_WINDOW_TEST (a_button_may_act_after_it_was_disabled);
  ADD_WINDOW_TEST (the_buttons_of_the_groups_lead_to_every_page);
  ADD_WINDOW_TEST (with_no_trial);
  ADD_WINDOW_TEST (with_each_kind);
  ADD_WINDOW_TEST (every_page_is_as_narrow_as_the_smallest_window);
  return g_test_run ();
}
