#include "stand-ins.h"

#include <glib/gstdio.h>

#include "assay-recorder.h"
#include "scratch.h"

static const char *scratch_folder;
static GtkFileChooser *waiting_chooser;
static const char *chosen_path;
static char *opened_link;

void
confine_to_scratch_folder (void)
{
  g_autoptr (GSettings) debug = g_settings_new ("org.gtk.gtk4.Settings.Debug");

  g_settings_set_boolean (debug, "enable-inspector-keybinding", FALSE);
  scratch_folder = scratch_path ("");
  g_assert_no_errno (g_mkdir (scratch_path ("out"), 0700));
  g_assert_no_errno (g_chdir (scratch_path ("out")));
}

GtkFileChooser *
get_waiting_chooser (void)
{
  return waiting_chooser;
}

void
answer_chooser (const char *path)
{
  g_autoptr (GObject) chooser = g_object_ref (G_OBJECT (waiting_chooser));

  g_clear_weak_pointer (&waiting_chooser);
  chosen_path = path;
  g_signal_emit_by_name (chooser, "response",
                         path != NULL ? GTK_RESPONSE_ACCEPT : GTK_RESPONSE_CANCEL);
}

const char *
get_opened_link (void)
{
  return opened_link;
}

/* The next three take the place of the libraries' functions, since a program's own come first. */

void
gtk_native_dialog_show (GtkNativeDialog *self)
{
  g_set_weak_pointer (&waiting_chooser, GTK_FILE_CHOOSER (self));
}

GListModel *
gtk_file_chooser_get_files (GtkFileChooser *chooser)
{
  GListStore *files = g_list_store_new (G_TYPE_FILE);
  g_autoptr (GFile) file = g_file_new_for_path (chosen_path);

  g_list_store_append (files, file);
  return G_LIST_MODEL (files);
}

/* GTK opens every link with it. */
void
g_app_info_launch_default_for_uri_async (const char *uri, GAppLaunchContext *context,
                                         GCancellable *cancellable, GAsyncReadyCallback callback,
                                         gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_free (opened_link);
  opened_link = g_strdup (uri);
  g_task_return_boolean (task, TRUE);
}

/* The linker's --wrap sends the window's calls here, and chooses these names. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__typeof__ (assay_recorder_new) __real_assay_recorder_new, __wrap_assay_recorder_new;

AssayRecorder *
__wrap_assay_recorder_new (const AssayRecordOptions *options, GError **error)
{
  const char *command[] = { "/bin/sh", "-c", "echo started; exec sleep 1", NULL };
  g_autofree char *output = g_canonicalize_filename (options->output, NULL);
  AssayRecordOptions harmless = *options;

  g_assert_true (g_str_has_prefix (output, scratch_folder)
                 || g_str_has_prefix (output, g_getenv ("ASSAY_TEST_HOME")));
  /* That is refused before anything runs. */
  if (options->command[0] == NULL)
    return __real_assay_recorder_new (options, error);
  harmless.command = (GStrv) command;
  harmless.folder = NULL;
  return __real_assay_recorder_new (&harmless, error);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
