#include "assay-window-recording.h"

#include <glib/gi18n-lib.h>

#include "assay-dialogs.h"
#include "assay-record-dialog.h"
#include "assay-toasts.h"
#include "assay-widgets.h"

/* The bar keeps the dialog under this key, from its first use on. */
#define DIALOG_KEY "assay-record-dialog"

static void
update_actions (AssayRecordingBar *bar)
{
  gboolean is_busy = assay_recording_bar_is_busy (bar);
  const struct
  {
    const char *name;
    gboolean is_enabled;
  } actions[] = { { "record", !is_busy },
                  { "record-path", !is_busy },
                  { "stop-recording", is_busy },
                  { "show-output", assay_recording_bar_get_log (bar) != NULL } };

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    g_object_set (
        g_action_map_lookup_action (G_ACTION_MAP (assay_widget_get_window (bar)), actions[i].name),
        "enabled", actions[i].is_enabled, NULL);
}

static void
on_record (GSimpleAction *action, GVariant *parameter, gpointer bar)
{
  if (g_object_get_data (bar, DIALOG_KEY) == NULL)
    g_object_set_data (bar, DIALOG_KEY,
                       assay_record_dialog_new (assay_widget_get_window (bar), bar));
  gtk_window_present (g_object_get_data (bar, DIALOG_KEY));
}

static void
on_record_path (GSimpleAction *action, GVariant *output_and_command, gpointer bar)
{
  AssayRecordOptions options = { .interval = ASSAY_USUAL_INTERVAL };

  g_variant_get (output_and_command, "(s^as)", &options.output, &options.command);
  assay_recording_bar_start (bar, &options);
  update_actions (bar);
}

static void
on_stop (GSimpleAction *action, GVariant *parameter, gpointer bar)
{
  assay_recording_bar_stop (bar);
}

static void
on_show_output (GSimpleAction *action, GVariant *parameter, gpointer bar)
{
  if (assay_recording_bar_get_log (bar) != NULL)
    assay_launch_file (assay_widget_get_window (bar), assay_recording_bar_get_log (bar));
}

static void
on_started (AssayRecordingBar *bar, const GError *error)
{
  GtkWidget *dialog = g_object_get_data (G_OBJECT (bar), DIALOG_KEY);

  update_actions (bar);
  if (error != NULL && (dialog == NULL || !gtk_widget_get_visible (dialog)))
    assay_show_error (assay_widget_get_window (bar), _ ("Could Not Record"), error->message);
}

static void
on_ended (AssayRecordingBar *bar, const char *failure, const char *whereabouts)
{
  g_autofree char *both = g_strjoin ("\n\n", failure, whereabouts, NULL);

  update_actions (bar);
  if (failure != NULL)
    assay_show_error (assay_widget_get_window (bar), _ ("The Recording Ended Badly"), both);
  else if (whereabouts != NULL)
    assay_show_error (assay_widget_get_window (bar), _ ("Not Saved Under the Chosen Name"),
                      whereabouts);
  else if (assay_recording_bar_get_log (bar) != NULL)
    assay_offer (bar, _ ("The recording is saved"), _ ("Show _Output"), "win.show-output");
  else
    assay_notify (bar, _ ("The recording is saved"));
}

static gboolean
on_close_request (AssayRecordingBar *bar, GtkWindow *window)
{
  const char *path = assay_recording_bar_get_path_if_stopped (bar);
  g_autofree char *shown = NULL;
  g_autofree char *text = NULL;

  if (path == NULL)
    return GDK_EVENT_PROPAGATE;
  shown = g_filename_display_name (path);
  text = g_strdup_printf (_ ("Quitting ends the command. What has been recorded is kept in %s."),
                          shown);
  assay_confirm (window, _ ("Stop Recording and Quit?"), text, _ ("_Quit"), gtk_window_destroy);
  return GDK_EVENT_STOP;
}

void
assay_set_up_recording (AssayRecordingBar *bar, AssaySession *session)
{
  static const GActionEntry entries[] = { { "record", on_record },
                                          { "record-path", on_record_path, "(sas)" },
                                          { "stop-recording", on_stop },
                                          { "show-output", on_show_output } };

  assay_recording_bar_set_session (bar, session);
  g_action_map_add_action_entries (G_ACTION_MAP (assay_widget_get_window (bar)), entries,
                                   G_N_ELEMENTS (entries), bar);
  g_signal_connect (bar, "started", G_CALLBACK (on_started), NULL);
  g_signal_connect (bar, "ended", G_CALLBACK (on_ended), NULL);
  g_signal_connect_swapped (assay_widget_get_window (bar), "close-request",
                            G_CALLBACK (on_close_request), bar);
  update_actions (bar);
}
