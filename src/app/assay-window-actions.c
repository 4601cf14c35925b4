#include "assay-window-actions.h"

#include <glib/gi18n-lib.h>

#include "assay-dialogs.h"
#include "assay-export.h"
#include "assay-installation.h"
#include "assay-model-dialog.h"
#include "assay-otf-regroup.h"
#include "assay-power.h"
#include "assay-recent.h"
#include "assay-regroup-dialog.h"
#include "assay-series-list.h"
#include "assay-speed-dialog.h"
#include "assay-speed.h"
#include "assay-thread-list.h"
#include "assay-window-opening.h"

#define ZOOM_FACTOR 2.0

static const struct
{
  const char *set, *name;
  /* The traces come with their speed, which a new user could not know. */
  double speed;
} samples[] = {
  { "profiles", "synthetic-solver-O2.ppk" },
  { "profiles", "synthetic-solver-O3.ppk" },
  { "traces", "synthetic-phone.pec", 434e6 },
  { "traces", "synthetic-phone-optimised.pec", 434e6 },
  { "recording", "recorded-sort-and-xz.assay" },
};

static AssayDocument *
get_current (AssayWindow *window)
{
  return assay_session_get_current (assay_window_get_session (window));
}

static const char *
get_text (GVariant *parameter)
{
  return g_variant_get_string (parameter, NULL);
}

static gboolean
is_named (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

static void
on_files_chosen (GtkWindow *window, GFile **files, guint n_files)
{
  assay_window_open_files (ASSAY_WINDOW (window), files, n_files);
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_choose_files (window, is_named (action, "open-folder"), on_files_chosen);
}

static void
on_open_path (GSimpleAction *action, GVariant *path_or_uri, gpointer window)
{
  g_autoptr (GFile) file = assay_file_new_for_argument (get_text (path_or_uri));

  assay_window_open_files (window, &file, 1);
}

static void
on_open_samples (GSimpleAction *action, GVariant *set, gpointer window)
{
  AssaySession *session = assay_window_get_session (window);
  AssayDocument *first = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    if (g_str_equal (get_text (set), "all") || g_str_equal (get_text (set), samples[i].set))
      {
        g_autofree char *path = assay_get_sample_path (samples[i].name);
        AssayDocument *document = assay_session_open (session, path);

        if (assay_document_get_speed (document) == 0)
          assay_document_set_speed (document, samples[i].speed);
        first = first != NULL ? first : document;
      }
  if (first != NULL)
    assay_session_select (session, first);
}

static void
on_clear_recent (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_recent_clear ();
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_document_load (get_current (window));
  assay_window_update_actions (window);
}

static void
on_cancel_loading (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_session_cancel (assay_window_get_session (window), get_current (window));
}

static void
on_close_trial (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_session_close (assay_window_get_session (window), get_current (window));
}

static void
on_close_all (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  while (get_current (window) != NULL)
    on_close_trial (action, parameter, window);
}

static void
on_page (GSimpleAction *action, GVariant *name, gpointer window)
{
  assay_window_show_page (window, get_text (name));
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
on_compare (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  AssayDocument *a, *b;

  if (assay_session_get_pair (assay_window_get_session (window), &a, &b))
    assay_window_show_page (window, "compare");
  else
    assay_window_offer (window, _ ("Open a second trial of this kind to compare it with"),
                        _ ("_Open…"), "win.open");
}

static void
on_swap (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_session_swap (assay_window_get_session (window));
}

static void
on_scaling (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_window_show_page (window, "scaling");
  if (!g_str_equal (assay_window_get_page (window), "scaling"))
    assay_window_notify (window,
                         _ ("Open or select three or more runs with different numbers of threads"));
}

static void
on_hot_path (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_call_tree_page_follow_hot_path (assay_window_get_call_tree (window));
}

static void
on_select_threads (GSimpleAction *action, GVariant *list, gpointer window)
{
  AssayDocument *document = assay_window_get_leading_document (window);
  g_autoptr (GError) error = NULL;
  g_autoptr (AssayView) narrowed =
      assay_view_with_thread_list (assay_document_get_view (document), get_text (list), &error);

  if (narrowed != NULL)
    assay_document_select_threads (document, assay_view_get_selected_threads (narrowed));
  else
    assay_window_notify (window, error->message);
}

static void
on_clear_threads (GSimpleAction *action, GVariant *parameter, gpointer window)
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
on_clear_selection (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_document_select_time (assay_window_get_leading_document (window), (AssaySpan){ 0, 0 });
  on_clear_threads (action, parameter, window);
}

static void
on_regroup (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_window_present (
      assay_regroup_dialog_new (window, assay_window_get_leading_document (window)));
}

static void
on_save_regrouped (GSimpleAction *action, GVariant *path, gpointer window)
{
  if (path != NULL)
    assay_export_regrouped (window, get_text (path));
  else
    assay_ask_export_regrouped (window);
}

static void
on_derive (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_window_derive (window);
}

static void
on_show_metric (GSimpleAction *action, GVariant *metric, gpointer window)
{
  assay_window_show_metric (window, get_text (metric));
}

static void
on_power (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GError) error = NULL;

  if (assay_view_check_power (assay_document_get_view (get_current (window)), &error))
    assay_window_show_page (window, "power");
  else
    assay_window_notify (window, error->message);
}

static void
on_power_model (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_window_present (assay_model_dialog_new (window, assay_window_get_session (window)));
}

static void
on_ask_speed (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_ask_speed (window, get_current (window));
}

static void
on_set_speed (GSimpleAction *action, GVariant *text, gpointer window)
{
  g_autoptr (GError) error = NULL;
  double hertz;

  if (assay_speed_parse (get_text (text), &hertz, &error))
    assay_document_set_speed (get_current (window), hertz);
  else
    assay_window_notify (window, error->message);
}

static void
on_search (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_widget_grab_focus (assay_window_get_search_entry (window));
}

static void
on_zoom (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  AssayChartView *view = assay_window_get_chart_view (window);
  AssayChart *chart = assay_chart_view_get_chart (view);

  if (is_named (action, "zoom-fit"))
    assay_chart_view_show (view, assay_chart_get_shape (chart)->extent);
  else if (is_named (action, "zoom-selection"))
    assay_chart_view_show (view, assay_chart_get_selection (chart));
  else
    assay_chart_view_zoom (view, is_named (action, "zoom-in") ? ZOOM_FACTOR : 1 / ZOOM_FACTOR);
}

static void
on_export_chart (GSimpleAction *action, GVariant *name, gpointer window)
{
  g_autofree char *ending = g_strconcat (".", get_text (name), NULL);
  AssayImageFormat format;

  if (assay_image_format_from_path (ending, &format, NULL))
    assay_ask_export_chart (window, format);
}

static void
on_export_figure (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_ask_export_figure (window);
}

static void
on_export_chart_path (GSimpleAction *action, GVariant *path, gpointer window)
{
  assay_export_chart (window, get_text (path));
}

static void
on_copy_chart (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_copy_chart (window);
}

static void
on_export_table (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_ask_export_table (window);
}

static void
on_export_table_path (GSimpleAction *action, GVariant *path, gpointer window)
{
  assay_export_table (window, get_text (path));
}

static void
on_export_report (GSimpleAction *action, GVariant *ending, gpointer window)
{
  assay_ask_export_report (window, get_text (ending));
}

static void
on_export_report_path (GSimpleAction *action, GVariant *path, gpointer window)
{
  assay_export_report (window, get_text (path));
}

static void
on_copy_table (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  assay_table_view_copy (assay_window_get_table_view (window), FALSE);
  assay_window_notify (window, _ ("Copied the table"));
}

typedef enum
{
  NEEDS_NOTHING,
  NEEDS_DOCUMENT,
  NEEDS_LOADING,
  NEEDS_TRIAL,
  NEEDS_PROFILE,
  NEEDS_OTF,
  NEEDS_USE_FOR_SPEED,
  NEEDS_COMPARISON,
  NEEDS_SELECTED_THREADS,
  NEEDS_CALL_TREE,
  NEEDS_SEARCH,
  NEEDS_TABLE,
  NEEDS_CHART,
  NEEDS_ZOOM,
  NEEDS_SELECTION,
  N_NEEDS,
} Need;

static const struct
{
  Need need;
  GActionEntry entry;
} actions[] = {
  { NEEDS_NOTHING, { "open", on_open } },
  { NEEDS_NOTHING, { "open-folder", on_open } },
  { NEEDS_NOTHING, { "open-path", on_open_path, "s" } },
  { NEEDS_NOTHING, { "open-samples", on_open_samples, "s" } },
  { NEEDS_NOTHING, { "clear-recent", on_clear_recent } },
  { NEEDS_NOTHING, { "loading", .state = "false", refuse_change } },
  { NEEDS_NOTHING, { "sidebar", .state = "true", on_sidebar } },
  { NEEDS_DOCUMENT, { "close-trial", on_close_trial } },
  { NEEDS_DOCUMENT, { "close-all", on_close_all } },
  { NEEDS_LOADING, { "cancel-loading", on_cancel_loading } },
  { NEEDS_TRIAL, { "reload", on_reload } },
  { NEEDS_TRIAL, { "page", NULL, "s", "'welcome'", on_page } },
  { NEEDS_TRIAL, { "compare", on_compare } },
  { NEEDS_TRIAL, { "scaling", on_scaling } },
  { NEEDS_TRIAL, { "select-threads", on_select_threads, "s" } },
  { NEEDS_SELECTED_THREADS, { "clear-threads", on_clear_threads } },
  { NEEDS_TRIAL, { "select-time", on_select_time, "(dd)" } },
  { NEEDS_TRIAL, { "clear-selection", on_clear_selection } },
  { NEEDS_PROFILE, { "regroup", on_regroup } },
  { NEEDS_OTF, { "save-regrouped", on_save_regrouped } },
  { NEEDS_OTF, { "save-regrouped-path", on_save_regrouped, "s" } },
  { NEEDS_CALL_TREE, { "hot-path", on_hot_path } },
  { NEEDS_TRIAL, { "derive", on_derive } },
  { NEEDS_TRIAL, { "show-metric", on_show_metric, "s" } },
  { NEEDS_TRIAL, { "power", on_power } },
  { NEEDS_NOTHING, { "power-model", on_power_model } },
  { NEEDS_COMPARISON, { "swap", on_swap } },
  { NEEDS_USE_FOR_SPEED, { "ask-speed", on_ask_speed } },
  { NEEDS_USE_FOR_SPEED, { "set-speed", on_set_speed, "s" } },
  { NEEDS_SEARCH, { "search", on_search } },
  { NEEDS_ZOOM, { "zoom-in", on_zoom } },
  { NEEDS_ZOOM, { "zoom-out", on_zoom } },
  { NEEDS_ZOOM, { "zoom-fit", on_zoom } },
  { NEEDS_SELECTION, { "zoom-selection", on_zoom } },
  { NEEDS_CHART, { "export-chart", on_export_chart, "s" } },
  { NEEDS_CHART, { "export-figure", on_export_figure } },
  { NEEDS_CHART, { "export-chart-path", on_export_chart_path, "s" } },
  { NEEDS_CHART, { "copy-chart", on_copy_chart } },
  { NEEDS_TABLE, { "export-table", on_export_table } },
  { NEEDS_TABLE, { "export-table-path", on_export_table_path, "s" } },
  { NEEDS_TABLE, { "copy-table", on_copy_table } },
  { NEEDS_TRIAL, { "export-report", on_export_report, "s" } },
  { NEEDS_TRIAL, { "export-report-path", on_export_report_path, "s" } },
};

static GSimpleAction *
look_up (AssayWindow *window, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), name));
}

void
assay_window_add_actions (AssayWindow *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (window), &actions[i].entry, 1, window);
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
  const gboolean is_met[N_NEEDS] = {
    [NEEDS_NOTHING] = TRUE,
    [NEEDS_DOCUMENT] = current != NULL,
    [NEEDS_LOADING] = current != NULL && assay_document_is_loading (current),
    [NEEDS_TRIAL] = trial != NULL,
    [NEEDS_PROFILE] =
        leading != NULL && assay_trial_get_profile (assay_document_get_trial (leading)) != NULL,
    [NEEDS_OTF] =
        leading != NULL && assay_otf_check_regrouping (assay_document_get_trial (leading), NULL),
    [NEEDS_USE_FOR_SPEED] = trial != NULL && assay_trial_takes_speed (trial),
    [NEEDS_COMPARISON] = g_str_equal (page, "compare"),
    [NEEDS_SELECTED_THREADS] =
        leading != NULL && assay_view_has_thread_selection (assay_document_get_view (leading)),
    [NEEDS_CALL_TREE] = assay_window_get_call_tree (window) != NULL,
    [NEEDS_SEARCH] = assay_window_get_search_entry (window) != NULL,
    [NEEDS_TABLE] = assay_window_get_table_view (window) != NULL,
    [NEEDS_CHART] = chart != NULL,
    [NEEDS_ZOOM] = chart != NULL && assay_chart_can_zoom (chart),
    [NEEDS_SELECTION] =
        chart != NULL
        && assay_chart_get_selection (chart).to > assay_chart_get_selection (chart).from,
  };

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    g_simple_action_set_enabled (look_up (window, actions[i].entry.name), is_met[actions[i].need]);
  g_simple_action_set_state (look_up (window, "page"), g_variant_new_string (page));
  g_simple_action_set_state (
      look_up (window, "loading"),
      g_variant_new_boolean (assay_session_is_loading (assay_window_get_session (window))));
}
