#include "driver.h"

#include <glib/gstdio.h>
#include <locale.h>

#include "assay-application.h"
#include "assay-installation.h"
#include "assay-job.h"
#include "assay-text.h"
#include "assay-widgets.h"

AssayWindow *window;
static GApplication *application;

/* Newer versions of GTK warn of their own count of presses, as when a page changes during one. */
static GLogWriterOutput
write_message (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer data)
{
  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "MESSAGE")
        && g_str_has_prefix (fields[i].value, "Broken accounting of active state"))
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default (level, fields, n_fields, data);
}

void
start_application (int *argc, char ***argv)
{
  (void) setlocale (LC_ALL, "");
  assay_text_separate_thousands (TRUE);
  g_test_init (argc, argv, NULL);
  g_log_set_writer_func (write_message, NULL, NULL);
  /* The tests remove saved files, which must not be someone's own. */
  g_assert_nonnull (g_getenv ("ASSAY_TEST_HOME"));
  application = G_APPLICATION (assay_application_new ());
  g_assert_true (g_application_register (application, NULL, NULL));
  /* No two clicks are near enough to be a double click. The time cannot do that job: a list drops
   * a click whose release comes after it. */
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE,
                "gtk-double-click-distance", 0, "gtk-double-click-time", 60000,
                "gtk-recent-files-enabled", FALSE, NULL);
}

const char *
saved_path (const char *name)
{
  return hold_printf ("%s/assay/%s", g_get_user_config_dir (), name);
}

void
restart_for (const char *path)
{
  g_autofree char *bus = g_strdup (g_getenv ("DBUS_SESSION_BUS_ADDRESS"));

  gtk_window_destroy (GTK_WINDOW (window));
  gdk_display_sync (gdk_display_get_default ());
  /* On this bus it would only hand over to this process. */
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_test_trap_subprocess (path, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", bus, TRUE);
  g_test_trap_assert_passed ();
}

void
start_again (void)
{
  g_application_activate (application);
  window = ASSAY_WINDOW (gtk_application_get_active_window (GTK_APPLICATION (application)));
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  settle ();
  give_focus (window);
}

void
close_and_start_again (void)
{
  gtk_window_close (GTK_WINDOW (window));
  wait_until (window == NULL && assay_job_count_running () == 0);
  start_again ();
}

void
start_afresh (void)
{
  g_settings_reset (assay_get_settings (), "open-trials");
  start_again ();
}

static void
run_in_window (gconstpointer test)
{
  static const char *const keys[] = { "color-scheme", "last-speed",    "recent-files",
                                      "record-rate",  "record-stacks", "source-moves",
                                      "time-unit" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    g_settings_reset (assay_get_settings (), keys[i]);
  /* A subprocess is a restart, which has to find what was saved. */
  if (!g_test_subprocess ())
    {
      g_settings_reset (assay_get_settings (), "open-trials");
      g_unlink (hold_text (assay_library_get_path ()));
      g_unlink (saved_path ("formulas.ini"));
      g_unlink (saved_path ("power-model.ini"));
    }
  start_again ();

  ((GTestFunc) test) ();

  if (window != NULL)
    gtk_window_destroy (GTK_WINDOW (window));
  wait_until (window == NULL && assay_job_count_running () == 0);
}

void
add_window_test (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, test, run_in_window);
}

gboolean
spin (gint64 deadline, const char *place, const char *condition)
{
  if (g_get_monotonic_time () > deadline)
    g_error ("%s: waited in vain for %s", place, condition);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
  return TRUE;
}

static gboolean
count_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer n_frames)
{
  return ++*(guint *) n_frames < 3;
}

static void
wait_for_frames (GtkWidget *toplevel)
{
  guint n_frames = 0;

  gtk_widget_add_tick_callback (toplevel, count_frame, &n_frames, NULL);
  wait_until (n_frames == 3);
}

void
settle (void)
{
  do
    {
      wait_until (assay_job_count_running () == 0);
      wait_for_frames (GTK_WIDGET (window));
    }
  while (assay_job_count_running () > 0);
}

void
resize_window (int width, int height)
{
  /* The frame around it takes a few pixels. */
  const int frame = 20;

  gtk_window_set_default_size (GTK_WINDOW (window), width, height);
  wait_until (ABS (gtk_widget_get_width (GTK_WIDGET (window)) - width) < frame
              && ABS (gtk_widget_get_height (GTK_WIDGET (window)) - height) < frame);
  settle ();
}

gboolean
needs_scrolling (gpointer widget, GtkOrientation orientation)
{
  GPtrArray *widgets = list_widgets (widget);

  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_SCROLLED_WINDOW (widgets->pdata[i]))
      {
        GtkAdjustment *adjustment = orientation == GTK_ORIENTATION_VERTICAL
                                        ? gtk_scrolled_window_get_vadjustment (widgets->pdata[i])
                                        : gtk_scrolled_window_get_hadjustment (widgets->pdata[i]);

        if (gtk_adjustment_get_upper (adjustment) > gtk_adjustment_get_page_size (adjustment))
          return TRUE;
      }
  return FALSE;
}

gboolean
is_enabled (const char *action)
{
  g_assert_true (g_action_group_has_action (G_ACTION_GROUP (window), action));
  return g_action_group_get_action_enabled (G_ACTION_GROUP (window), action);
}

void
activate (const char *action, const char *parameter)
{
  g_assert_true (is_enabled (action));
  g_action_group_activate_action (G_ACTION_GROUP (window), action,
                                  parameter != NULL ? g_variant_new_string (parameter) : NULL);
  settle ();
}

void
activate_with (const char *action, const char *format, ...)
{
  va_list arguments;

  g_assert_true (is_enabled (action));
  va_start (arguments, format);
  g_action_group_activate_action (G_ACTION_GROUP (window), action,
                                  g_variant_new_parsed_va (format, &arguments));
  va_end (arguments);
  settle ();
}

static void
leave_overview (void)
{
  AssayTrial *trial;

  if (!g_str_equal (assay_window_get_page (window), "overview"))
    return;
  trial = assay_document_get_trial (assay_window_get_leading_document (window));
  activate ("page", assay_trial_get_profile (trial) == NULL
                            || g_str_equal (assay_trial_get_format (trial), "recording")
                        ? "counters"
                        : "events");
}

void
open_path (const char *path)
{
  activate ("open-path", path);
  leave_overview ();
}

void
open_samples (const char *which)
{
  activate ("open-samples", which);
  leave_overview ();
}

static void
note_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

void
send_input (const char *format, ...)
{
  g_autoptr (GString) command = g_string_new ("xdotool ");
  g_autoptr (GSubprocess) xdotool = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_auto (GStrv) words = NULL;
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (command, format, arguments);
  va_end (arguments);
  g_assert_true (g_shell_parse_argv (command->str, NULL, &words, NULL));
  xdotool = g_subprocess_newv ((const char *const *) words, G_SUBPROCESS_FLAGS_NONE, NULL);
  g_assert_nonnull (xdotool);
  /* A frame between a press and its release can bring a motion, and with no distance allowed that
   * cancels the click. So the window gets both at once. */
  if (g_str_equal (format, "click 1") && g_subprocess_wait (xdotool, NULL, NULL))
    gdk_display_sync (gdk_display_get_default ());
  g_subprocess_wait_async (xdotool, NULL, note_result, &result);
  wait_until (result != NULL);
  g_assert_true (g_subprocess_get_successful (xdotool));
  gdk_display_sync (gdk_display_get_default ());
  settle ();
}

/* Declared here, since its header would pull in all of Xlib. */
gulong gdk_x11_surface_get_xid (GdkSurface *surface);

static gulong
get_xid (gpointer widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

void
give_focus (gpointer toplevel)
{
  wait_for_frames (toplevel);
  send_input ("windowfocus --sync %lu", get_xid (toplevel));
}

void
point_at (gpointer widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_rect_t bounds;
  double left, top;

  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (native), &bounds));
  gtk_native_get_surface_transform (native, &left, &top);
  /* A popover that opened under the pointer takes a click for one outside it, until the pointer has
   * crossed its edge. A hand cannot help doing that, but a jump can. */
  send_input ("%s mousemove --window %lu %d %d",
              GTK_IS_POPOVER (native) ? "mousemove 9999 9999" : "", get_xid (widget),
              (int) (left + bounds.origin.x + x * bounds.size.width),
              (int) (top + bounds.origin.y + y * bounds.size.height));
}

void
click (gpointer widget)
{
  g_assert_nonnull (widget);
  point_at (widget, 0.5, 0.5);
  send_input ("click 1");
}

void
right_click (gpointer widget)
{
  g_assert_nonnull (widget);
  point_at (widget, 0.5, 0.5);
  send_input ("click 3");
}

void
dismiss_toast (const char *text)
{
  GtkWidget *toast =
      gtk_widget_get_ancestor (find_label (window, text), g_type_from_name ("AdwToastWidget"));

  g_signal_emit_by_name (gtk_widget_get_last_child (toast), "clicked");
  wait_until (find_label (window, text) == NULL);
}

void
choose_from_menu (const char *label)
{
  GtkWidget *menu;

  wait_until ((menu = assay_widget_find_shown (GTK_WIDGET (window), GTK_TYPE_POPOVER_MENU))
              != NULL);
  click (find_label (menu, label));
}

AssayDocument *
current_document (void)
{
  return assay_session_get_current (assay_window_get_session (window));
}

const char *
open_names (void)
{
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (assay_window_get_session (window));
  GString *names = hold_bytes ("", -1);

  for (guint i = 0; i < loaded->len; i++)
    {
      const char *side = assay_document_get_side (loaded->pdata[i]);

      g_string_append_printf (names, "%s%s%s%s", i > 0 ? " " : "", side != NULL ? side : "",
                              side != NULL ? ":" : "", assay_document_get_name (loaded->pdata[i]));
    }
  return names->str;
}

guint
count_trials (void)
{
  return g_list_model_get_n_items (
      G_LIST_MODEL (assay_session_get_selection (assay_window_get_session (window))));
}

GtkWindow *
find_dialog (const char *title)
{
  GListModel *toplevels = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (toplevels); i++)
    {
      g_autoptr (GtkWindow) dialog = g_list_model_get_item (toplevels, i);
      const char *shown = ADW_IS_MESSAGE_DIALOG (dialog)
                              ? adw_message_dialog_get_heading (ADW_MESSAGE_DIALOG (dialog))
                              : gtk_window_get_title (dialog);

      if (gtk_widget_get_mapped (GTK_WIDGET (dialog)) && g_strcmp0 (shown, title) == 0)
        return dialog;
    }
  return NULL;
}

GtkWindow *
wait_for_dialog (const char *title)
{
  wait_until (find_dialog (title) != NULL);
  give_focus (find_dialog (title));
  return find_dialog (title);
}

void
answer_dialog (const char *title, const char *input)
{
  wait_for_dialog (title);
  send_input ("%s", input);
  wait_until (find_dialog (title) == NULL);
  give_focus (window);
}

GPtrArray *
list_widgets (GtkWidget *root)
{
  GPtrArray *widgets = hold_with (g_ptr_array_new (), (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  g_ptr_array_add (pending, root);
  while (pending->len > 0)
    {
      GtkWidget *widget = g_ptr_array_steal_index (pending, pending->len - 1);

      g_ptr_array_add (widgets, widget);
      for (GtkWidget *child = gtk_widget_get_last_child (widget); child != NULL;
           child = gtk_widget_get_prev_sibling (child))
        if (gtk_widget_get_mapped (child))
          g_ptr_array_add (pending, child);
    }
  return widgets;
}

gpointer
find_widget (gpointer root, const char *id)
{
  GPtrArray *widgets = list_widgets (root);

  for (guint i = 0; i < widgets->len; i++)
    if (g_strcmp0 (gtk_buildable_get_buildable_id (widgets->pdata[i]), id) == 0)
      return widgets->pdata[i];
  return NULL;
}

gpointer
find_label (gpointer root, const char *text)
{
  GPtrArray *widgets = list_widgets (root);

  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_LABEL (widgets->pdata[i])
        && g_str_equal (gtk_label_get_text (widgets->pdata[i]), text))
      return widgets->pdata[i];
  return NULL;
}

const char *
labels_of (gpointer root)
{
  GPtrArray *widgets = list_widgets (root);
  GString *labels = hold_bytes ("\n", -1);

  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_LABEL (widgets->pdata[i]))
      g_string_append_printf (labels, "%s\n", gtk_label_get_text (widgets->pdata[i]));
  return labels->str;
}

AssayTable *
shown_table (void)
{
  g_assert_nonnull (assay_window_get_table_view (window));
  return assay_table_view_get_table (assay_window_get_table_view (window));
}

const char *
shown_names (void)
{
  AssayTable *table = shown_table ();
  const GArray *rows = assay_table_view_get_rows (assay_window_get_table_view (window));
  GString *names = hold_bytes ("", -1);

  for (guint i = 0; i < rows->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? " " : "",
                            hold_text (assay_table_format_cell (
                                table, g_array_index (rows, gsize, i),
                                assay_table_find_flagged_column (table, ASSAY_COLUMN_HEADING))));
  return names->str;
}

AssayChart *
shown_chart (void)
{
  g_assert_nonnull (assay_window_get_chart_view (window));
  return assay_chart_view_get_chart (assay_window_get_chart_view (window));
}

AssayScene *
shown_scene (void)
{
  AssayChart *chart = shown_chart ();
  AssayCanvas canvas = assay_chart_view_get_canvas (assay_window_get_chart_view (window));

  return hold_with (assay_chart_lay_out (chart, &canvas), (GDestroyNotify) assay_scene_free);
}

GString *
paste (const char *mime_type)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (window));
  g_autoptr (GOutputStream) bytes = g_memory_output_stream_new_resizable ();
  g_autoptr (GAsyncResult) opened = NULL;
  g_autoptr (GAsyncResult) copied = NULL;
  g_autoptr (GInputStream) stream = NULL;

  gdk_clipboard_read_async (clipboard, (const char *[]){ mime_type, NULL }, G_PRIORITY_DEFAULT,
                            NULL, note_result, &opened);
  wait_until (opened != NULL);
  stream = gdk_clipboard_read_finish (clipboard, opened, NULL, NULL);
  g_assert_nonnull (stream);
  g_output_stream_splice_async (bytes, stream, 0, G_PRIORITY_DEFAULT, NULL, note_result, &copied);
  wait_until (copied != NULL);
  return hold_bytes (
      g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (bytes)),
      (gssize) g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (bytes)));
}

void
point_in_chart (double x, double y)
{
  GtkWidget *area = find_widget (window, "area");

  point_at (area, x / gtk_widget_get_width (area), y / gtk_widget_get_height (area));
}

void
point_at_hotspot (guint nth)
{
  const AssayBox *box = &g_array_index (shown_scene ()->hotspots, AssayHotspot, nth).box;

  point_in_chart (box->x + box->width / 2, box->y + box->height / 2);
}

void
click_hotspot (guint nth)
{
  point_at_hotspot (nth);
  send_input ("click 1");
}
