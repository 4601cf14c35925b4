#include "assay-window-actions.h"

#include <glib/gi18n-lib.h>

#include "assay-call-tree-actions.h"
#include "assay-choosers.h"
#include "assay-derivation.h"
#include "assay-derive-dialog.h"
#include "assay-event-links.h"
#include "assay-export.h"
#include "assay-help.h"
#include "assay-inputs.h"
#include "assay-model-dialog.h"
#include "assay-otf-regroup.h"
#include "assay-power.h"
#include "assay-recent.h"
#include "assay-regroup-dialog.h"
#include "assay-series-list.h"
#include "assay-speed-dialog.h"
#include "assay-speed.h"
#include "assay-thread-links.h"
#include "assay-thread-list.h"
#include "assay-toasts.h"
#include "assay-trend-page.h"
#include "assay-values-dialog.h"
#include "assay-welcome.h"
#include "assay-window-opening.h"

static AssayDocument *
get_current (AssayWindow *window)
{
  return assay_session_get_current (assay_window_get_session (window));
}

static void
on_files_chosen (GtkWindow *window, GFile **files, guint n_files)
{
  assay_window_open_files (ASSAY_WINDOW (window), files, n_files);
}

static void
open_files (AssayWindow *window)
{
  assay_choose_files (GTK_WINDOW (window), FALSE, on_files_chosen);
}

static void
open_folder (AssayWindow *window)
{
  assay_choose_files (GTK_WINDOW (window), TRUE, on_files_chosen);
}

static void
open_path (AssayWindow *window, const char *path_or_uri)
{
  g_autoptr (GFile) file = assay_file_new_for_argument (path_or_uri);

  assay_window_open_files (window, &file, 1);
}

static void
open_samples (AssayWindow *window, const char *set)
{
  assay_session_open_samples (assay_window_get_session (window), set);
}

static void
clear_recent (AssayWindow *window)
{
  assay_recent_clear ();
}

static void
reload (AssayWindow *window)
{
  assay_document_load (get_current (window));
  assay_window_update_actions (window);
}

static void
cancel_loading (AssayWindow *window)
{
  assay_session_cancel (assay_window_get_session (window), get_current (window));
}

static void
close_trial (AssayWindow *window)
{
  assay_session_close (assay_window_get_session (window), get_current (window));
}

static void
close_all (AssayWindow *window)
{
  assay_session_close_all (assay_window_get_session (window));
}

static void
on_page (GSimpleAction *action, GVariant *name, gpointer window)
{
  assay_window_show_page (window, g_variant_get_string (name, NULL));
  assay_page_switcher_advise (assay_window_get_switcher (window),
                              g_variant_get_string (name, NULL));
}

static void
show_group (AssayWindow *window, const char *name)
{
  assay_page_switcher_show_group (assay_window_get_switcher (window), name);
}

static void
show_next_page (AssayWindow *window)
{
  assay_page_switcher_step (assay_window_get_switcher (window), 1);
}

static void
show_previous_page (AssayWindow *window)
{
  assay_page_switcher_step (assay_window_get_switcher (window), -1);
}

static void
on_sidebar (GSimpleAction *action, GVariant *wanted, gpointer window)
{
  g_simple_action_set_state (action, wanted);
  assay_window_set_sidebar_wanted (window, g_variant_get_boolean (wanted));
}

/* For an action that only publishes its state. */
static void
refuse_change (GSimpleAction *action, GVariant *state, gpointer window)
{
}

static void
compare (AssayWindow *window)
{
  AssaySession *session = assay_window_get_session (window);
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (session);
  AssayDocument *a, *b;

  if (loaded->len > 1 && assay_session_get_pair (session, &a, &b) && a == b)
    assay_session_compare_threads (session, a, NULL);
  show_group (window, "compare");
}

static void
swap (AssayWindow *window)
{
  assay_session_swap (assay_window_get_session (window));
}

static void
show_scaling (AssayWindow *window)
{
  assay_window_show_page (window, "scaling");
  if (!g_str_equal (assay_window_get_page (window), "scaling"))
    assay_notify (window,
                  _ ("Open or select three or more runs with different numbers of threads"));
}

static void
show_study (AssayWindow *window)
{
  show_group (window, "study");
}

static void
compare_change (AssayWindow *window)
{
  assay_trend_page_compare_latest (ASSAY_TREND_PAGE (assay_window_get_shown_page (window)));
}

static void
follow_hot_path (AssayWindow *window)
{
  assay_call_tree_page_follow_hot_path (assay_window_get_call_tree (window));
}

static void
select_threads (AssayWindow *window, const char *list)
{
  AssayDocument *document = assay_window_get_leading_document (window);
  g_autoptr (GError) error = NULL;
  g_autoptr (AssayView) narrowed =
      assay_view_with_thread_list (assay_document_get_view (document), list, &error);

  if (narrowed != NULL)
    assay_document_select_threads (document, assay_view_get_selected_threads (narrowed));
  else
    assay_notify (window, error->message);
}

static void
clear_threads (AssayWindow *window)
{
  assay_document_select_thread (assay_window_get_leading_document (window), -1);
}

static void
on_select_time (GSimpleAction *action, GVariant *seconds, gpointer window)
{
  AssayDocument *document = assay_window_get_leading_document (window);
  AssaySpan range;

  g_variant_get (seconds, "(dd)", &range.from, &range.to);
  assay_document_select_time (document, (AssaySpan){ range.from * 1e6, range.to * 1e6 });
  assay_document_announce_change (document);
}

static void
clear_selection (AssayWindow *window)
{
  assay_document_select_time (assay_window_get_leading_document (window), (AssaySpan){ 0, 0 });
  clear_threads (window);
}

static void
regroup (AssayWindow *window)
{
  gtk_window_present (
      assay_regroup_dialog_new (GTK_WINDOW (window), assay_window_get_leading_document (window)));
}

/* A formula is for a sampled trial's counters where those are shown, and else for its functions. */
static void
take_views_for_formulas (AssayWindow *window, AssayView *views[2])
{
  g_autofree char *page = assay_window_get_page_and_tab (window);

  assay_page_take_met_views (assay_window_get_shown_page (window), views);
  for (guint side = 0; side < 2 && views[side] != NULL && g_str_has_suffix (page, "counters");
       side++)
    assay_view_replace (&views[side], assay_view_of_counters (views[side]));
}

/* In the current trial, or in the comparison if that is on screen; or says why it cannot. */
static void
show_metric (AssayWindow *window, const char *metric)
{
  AssayPage *page = assay_window_get_shown_page (window);
  g_autoptr (GError) error = NULL;
  AssayView *views[2];
  gboolean is_series;

  if (page == NULL)
    return;
  take_views_for_formulas (window, views);
  is_series = assay_view_get_profile (views[0], NULL) == NULL;
  for (guint side = 0; side < assay_page_count_sides (page); side++)
    {
      g_autoptr (AssayView) view = views[side];
      G_GNUC_UNUSED g_autoptr (AssayProgram) program =
          error == NULL ? assay_check_formula (view, "", metric, NULL, &error) : NULL;
    }
  if (error != NULL)
    {
      assay_notify (window, error->message);
      return;
    }
  (is_series ? assay_document_show_series
             : assay_document_show_metric) (assay_page_get_document (page, 0), metric);
  if (assay_page_count_sides (page) > 1)
    assay_window_show_page (window, is_series ? "compare/counters" : "compare/rankings");
  else
    assay_window_show_page (window, is_series ? "counters" : "events");
}

static void
derive (AssayWindow *window)
{
  AssaySession *session = assay_window_get_session (window);
  GtkWindow *dialog;
  AssayView *views[2];

  /* They may have been edited by hand. If they cannot be read, saving says so. */
  assay_session_load_formulas (session, NULL);
  take_views_for_formulas (window, views);
  dialog = assay_derive_dialog_new (GTK_WINDOW (window), session, views[0]);
  g_clear_object (&views[0]);
  g_clear_object (&views[1]);
  g_signal_connect_object (dialog, "chosen", G_CALLBACK (show_metric), window, G_CONNECT_SWAPPED);
  gtk_window_present (dialog);
}

static void
show_power (AssayWindow *window)
{
  g_autoptr (GError) error = NULL;

  if (assay_view_check_power (assay_document_get_view (get_current (window)), &error))
    assay_window_show_page (window, "power");
  else
    assay_notify (window, error->message);
}

static void
edit_power_model (AssayWindow *window)
{
  gtk_window_present (
      assay_model_dialog_new (GTK_WINDOW (window), assay_window_get_session (window)));
}

static AssayRuleBook *
get_rule_book (AssayWindow *window)
{
  return assay_session_get_rule_book (assay_window_get_session (window));
}

static void
load_rules (AssayWindow *window, const char *path)
{
  assay_rule_book_load (get_rule_book (window), path);
  assay_window_show_page (window, g_str_equal (assay_window_get_page (window), "compare")
                                      ? "compare/findings"
                                      : "findings");
}

static void
on_rule_files_chosen (GtkWindow *window, const char *const *paths)
{
  for (; *paths != NULL; paths++)
    load_rules (ASSAY_WINDOW (window), *paths);
}

static void
ask_for_rules (AssayWindow *window)
{
  assay_choose_rule_files (GTK_WINDOW (window), on_rule_files_chosen);
}

static void
unload_rules (AssayWindow *window)
{
  assay_rule_book_unload_all (get_rule_book (window));
}

static void
on_usual_rules (GSimpleAction *action, GVariant *wanted, gpointer window)
{
  g_simple_action_set_state (action, wanted);
  assay_rule_book_use_usual (get_rule_book (window), g_variant_get_boolean (wanted));
}

static void
ask_speed (AssayWindow *window)
{
  assay_ask_speed (GTK_WINDOW (window), get_current (window));
}

static void
set_speed (AssayWindow *window, const char *text)
{
  g_autoptr (GError) error = NULL;
  double hertz;

  if (assay_speed_parse (text, &hertz, &error))
    assay_document_set_speed (get_current (window), hertz);
  else
    assay_notify (window, error->message);
}

static void
search (AssayWindow *window)
{
  gtk_widget_grab_focus (assay_window_get_search_entry (window));
}

static void
zoom_in (AssayWindow *window)
{
  assay_chart_view_zoom (assay_window_get_chart_view (window), ASSAY_ZOOM_STEP);
}

static void
zoom_out (AssayWindow *window)
{
  assay_chart_view_zoom (assay_window_get_chart_view (window), 1 / ASSAY_ZOOM_STEP);
}

static void
zoom_fit (AssayWindow *window)
{
  assay_chart_view_show_all (assay_window_get_chart_view (window));
}

static void
zoom_selection (AssayWindow *window)
{
  assay_chart_view_show_selection (assay_window_get_chart_view (window));
}

static void
show_chart_table (AssayWindow *window)
{
  gtk_window_present (
      assay_values_dialog_new (GTK_WINDOW (window), assay_window_get_chart_view (window)));
}

static void
export_chart (AssayWindow *window, const char *name)
{
  g_autofree char *ending = g_strconcat (".", name, NULL);
  AssayImageFormat format;

  if (assay_image_format_from_path (ending, &format, NULL))
    assay_ask_export_chart (window, format);
}

static void
copy_table (AssayWindow *window)
{
  assay_table_view_copy (assay_window_get_table_view (window), FALSE);
  assay_notify (window, _ ("Copied the table"));
}

typedef enum
{
  NEEDS_NOTHING,
  NEEDS_DOCUMENT,
  NEEDS_LOADING,
  NEEDS_TRIAL,
  NEEDS_PROFILE,
  NEEDS_THREADS,
  NEEDS_OTF,
  NEEDS_USE_FOR_SPEED,
  NEEDS_LOADED_RULES,
  NEEDS_COMPARISON,
  NEEDS_CHANGE,
  NEEDS_SELECTED_THREADS,
  NEEDS_CALL_TREE,
  NEEDS_SEARCH,
  NEEDS_TABLE,
  NEEDS_CHART,
  NEEDS_ZOOM,
  NEEDS_SELECTION,
  N_NEEDS,
} Need;

/* Those with a state or another kind of parameter. */
static const GActionEntry special_actions[] = {
  { "page", NULL, "s", "'welcome'", on_page }, { "loading", .state = "false", refuse_change },
  { "sidebar", .state = "true", on_sidebar },  { "usual-rules", .state = "true", on_usual_rules },
  { "select-time", on_select_time, "(dd)" },
};

typedef struct
{
  const char *name;
  Need need;
  /* One of the two, or for a special action neither. */
  void (*run) (AssayWindow *window);
  void (*run_with_text) (AssayWindow *window, const char *text);
} Command;

static const Command commands[] = {
  { "open", NEEDS_NOTHING, open_files },
  { "open-folder", NEEDS_NOTHING, open_folder },
  { "open-path", NEEDS_NOTHING, .run_with_text = open_path },
  { "open-samples", NEEDS_NOTHING, .run_with_text = open_samples },
  { "clear-recent", NEEDS_NOTHING, clear_recent },
  { "help", NEEDS_NOTHING, assay_window_show_help },
  { "close-trial", NEEDS_DOCUMENT, close_trial },
  { "close-all", NEEDS_DOCUMENT, close_all },
  { "cancel-loading", NEEDS_LOADING, cancel_loading },
  { "reload", NEEDS_TRIAL, reload },
  { "page", NEEDS_TRIAL },
  { "group", NEEDS_TRIAL, .run_with_text = show_group },
  { "next-page", NEEDS_TRIAL, show_next_page },
  { "previous-page", NEEDS_TRIAL, show_previous_page },
  { "details", NEEDS_TRIAL, .run_with_text = assay_window_show_details },
  { "compare", NEEDS_TRIAL, compare },
  { "compare-threads", NEEDS_THREADS, .run_with_text = assay_window_compare_threads },
  { "scaling", NEEDS_TRIAL, show_scaling },
  { "study", NEEDS_TRIAL, show_study },
  { "compare-change", NEEDS_CHANGE, compare_change },
  { "select-threads", NEEDS_TRIAL, .run_with_text = select_threads },
  { "clear-threads", NEEDS_SELECTED_THREADS, clear_threads },
  { "select-time", NEEDS_TRIAL },
  { "clear-selection", NEEDS_TRIAL, clear_selection },
  { "regroup", NEEDS_PROFILE, regroup },
  { "save-regrouped", NEEDS_OTF, assay_ask_export_regrouped },
  { "save-regrouped-path", NEEDS_OTF, .run_with_text = assay_export_regrouped },
  { "hot-path", NEEDS_CALL_TREE, follow_hot_path },
  { "show-source", NEEDS_TRIAL, .run_with_text = assay_window_show_source },
  { "derive", NEEDS_TRIAL, derive },
  { "show-metric", NEEDS_TRIAL, .run_with_text = show_metric },
  { "power", NEEDS_TRIAL, show_power },
  { "power-model", NEEDS_NOTHING, edit_power_model },
  { "load-rules", NEEDS_NOTHING, ask_for_rules },
  { "load-rules-path", NEEDS_NOTHING, .run_with_text = load_rules },
  { "unload-rules", NEEDS_LOADED_RULES, unload_rules },
  { "swap", NEEDS_COMPARISON, swap },
  { "ask-speed", NEEDS_USE_FOR_SPEED, ask_speed },
  { "set-speed", NEEDS_USE_FOR_SPEED, .run_with_text = set_speed },
  { "search", NEEDS_SEARCH, search },
  { "zoom-in", NEEDS_ZOOM, zoom_in },
  { "zoom-out", NEEDS_ZOOM, zoom_out },
  { "zoom-fit", NEEDS_ZOOM, zoom_fit },
  { "zoom-selection", NEEDS_SELECTION, zoom_selection },
  { "chart-table", NEEDS_CHART, show_chart_table },
  { "export-chart", NEEDS_CHART, .run_with_text = export_chart },
  { "export-figure", NEEDS_CHART, assay_ask_export_figure },
  { "export-chart-path", NEEDS_CHART, .run_with_text = assay_export_chart },
  { "copy-chart", NEEDS_CHART, assay_copy_chart },
  { "export-table", NEEDS_TABLE, assay_ask_export_table },
  { "export-table-path", NEEDS_TABLE, .run_with_text = assay_export_table },
  { "copy-table", NEEDS_TABLE, copy_table },
  { "export-report", NEEDS_TRIAL, .run_with_text = assay_ask_export_report },
  { "export-report-path", NEEDS_TRIAL, .run_with_text = assay_export_report },
  { "export-profile", NEEDS_PROFILE, .run_with_text = assay_ask_export_profile },
  { "export-profile-path", NEEDS_PROFILE, .run_with_text = assay_export_profile },
};

static void
on_activated (GSimpleAction *action, GVariant *text, gpointer window)
{
  const Command *command = commands;

  while (!g_str_equal (command->name, g_action_get_name (G_ACTION (action))))
    command++;
  /* Commands rely on their need, even if a page has failed to announce a change. */
  assay_window_update_actions (window);
  if (!g_action_get_enabled (G_ACTION (action)))
    return;
  if (text != NULL)
    command->run_with_text (window, g_variant_get_string (text, NULL));
  else
    command->run (window);
}

static GSimpleAction *
look_up (AssayWindow *window, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), name));
}

void
assay_window_add_actions (AssayWindow *window)
{
  g_action_map_add_action_entries (G_ACTION_MAP (window), special_actions,
                                   G_N_ELEMENTS (special_actions), window);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      GActionEntry entry = { commands[i].name, on_activated,
                             commands[i].run_with_text != NULL ? "s" : NULL };

      if (look_up (window, entry.name) == NULL)
        g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, window);
    }
  assay_window_add_call_tree_actions (window);
  g_signal_connect (window, "content-changed", G_CALLBACK (assay_window_update_actions), NULL);
  g_signal_connect_object (get_rule_book (window), "changed",
                           G_CALLBACK (assay_window_update_actions), window, G_CONNECT_SWAPPED);
  assay_window_update_actions (window);
}

void
assay_window_update_actions (AssayWindow *window)
{
  AssayDocument *current = get_current (window);
  AssayTrial *trial = current != NULL ? assay_document_get_trial (current) : NULL;
  AssayChartView *chart_view = assay_window_get_chart_view (window);
  AssayChart *chart = chart_view != NULL ? assay_chart_view_get_chart (chart_view) : NULL;
  AssayDocument *leading = assay_window_get_leading_document (window);
  const char *page = assay_window_get_page (window);
  gpointer shown = assay_window_get_shown_page (window);
  const gboolean is_met[N_NEEDS] = {
    [NEEDS_NOTHING] = TRUE,
    [NEEDS_DOCUMENT] = current != NULL,
    [NEEDS_LOADING] = current != NULL && assay_document_is_loading (current),
    [NEEDS_TRIAL] = trial != NULL,
    [NEEDS_PROFILE] =
        leading != NULL && assay_trial_get_profile (assay_document_get_trial (leading)) != NULL,
    [NEEDS_THREADS] = trial != NULL && assay_trial_get_profile (trial) != NULL
                      && assay_trial_get_profile (trial)->threads->len > 1,
    [NEEDS_OTF] =
        leading != NULL && assay_otf_check_regrouping (assay_document_get_trial (leading), NULL),
    [NEEDS_USE_FOR_SPEED] = trial != NULL && assay_trial_takes_speed (trial),
    [NEEDS_LOADED_RULES] = assay_rule_book_has_loaded (get_rule_book (window)),
    [NEEDS_COMPARISON] = g_str_equal (page, "compare"),
    [NEEDS_CHANGE] = ASSAY_IS_TREND_PAGE (shown) && assay_trend_page_has_change (shown),
    [NEEDS_SELECTED_THREADS] =
        leading != NULL && assay_view_has_thread_selection (assay_document_get_view (leading)),
    [NEEDS_CALL_TREE] = assay_window_get_call_tree (window) != NULL,
    [NEEDS_SEARCH] = assay_window_get_search_entry (window) != NULL,
    [NEEDS_TABLE] = assay_window_get_table_view (window) != NULL,
    [NEEDS_CHART] = chart != NULL,
    [NEEDS_ZOOM] = chart != NULL && assay_chart_can_zoom (chart),
    [NEEDS_SELECTION] = chart != NULL && assay_chart_has_selection (chart),
  };

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_simple_action_set_enabled (look_up (window, commands[i].name), is_met[commands[i].need]);
  assay_window_update_call_tree_actions (window);
  g_simple_action_set_state (look_up (window, "page"), g_variant_new_string (page));
  g_simple_action_set_state (
      look_up (window, "loading"),
      g_variant_new_boolean (assay_session_is_loading (assay_window_get_session (window))));
}
