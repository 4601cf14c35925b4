#include "assay-application.h"

#include <glib/gi18n-lib.h>
#include <glib/gprintf.h>

#include "assay-config.h"
#include "assay-dialogs.h"
#include "assay-event-links.h"
#include "assay-memory.h"
#include "assay-preferences.h"
#include "assay-shortcuts.h"
#include "assay-thread-links.h"
#include "assay-window-actions.h"
#include "assay-window-memory.h"
#include "assay-window-opening.h"

struct _AssayApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (AssayApplication, assay_application, ADW_TYPE_APPLICATION)

static AssayWindow *
new_window (GApplication *application)
{
  AssayWindow *window = g_object_new (ASSAY_TYPE_WINDOW, "application", application, NULL);

  assay_window_add_actions (window);
  assay_window_add_event_links (window);
  assay_window_add_thread_links (window);
  assay_window_set_up_opening (window);
  assay_window_set_up_memory (window);
  return window;
}

static AssayWindow *
present_window (GApplication *application)
{
  GList *windows = gtk_application_get_windows (GTK_APPLICATION (application));
  AssayWindow *window = windows != NULL ? windows->data : new_window (application);

  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  GList *windows = gtk_application_get_windows (application);

  if (windows != NULL)
    gtk_window_close (windows->data);
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  assay_show_about (gtk_application_get_active_window (application));
}

static void
on_preferences (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  assay_show_preferences (gtk_application_get_active_window (application));
}

static void
on_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  assay_show_shortcuts (gtk_application_get_active_window (application));
}

static void
on_open_samples (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_action_group_activate_action (G_ACTION_GROUP (present_window (application)), "open-samples",
                                  g_variant_new_string ("all"));
}

static void
assay_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { "quit", on_quit },
                                          { "about", on_about },
                                          { "preferences", on_preferences },
                                          { "shortcuts", on_shortcuts },
                                          { "open-samples", on_open_samples } };

  G_APPLICATION_CLASS (assay_application_parent_class)->startup (application);
  assay_mend_message_dialogs ();
  gtk_window_set_default_icon_name (ASSAY_APP_ID);

  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  assay_shortcuts_set_up (GTK_APPLICATION (application));
  assay_preferences_set_up (GTK_APPLICATION (application));
}

static void
assay_application_activate (GApplication *application)
{
  gboolean is_first = gtk_application_get_windows (GTK_APPLICATION (application)) == NULL;
  AssayWindow *window = present_window (application);

  if (is_first)
    assay_window_reopen (window);
}

static void
assay_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  assay_window_open_files (present_window (application), files, n_files);
}

/* GApplication would take a lib: name for a URI, in which some of its characters mean other things.
 */
static gboolean
assay_application_local_command_line (GApplication *application, char ***arguments, int *status)
{
  for (char **word = *arguments + 1; **arguments != NULL && *word != NULL; word++)
    if (g_str_has_prefix (*word, ASSAY_LIBRARY_PREFIX))
      {
        g_autofree char *typed = *word;
        g_autoptr (GFile) file = assay_location_is_stored (typed)
                                     ? assay_file_new_for_argument (typed)
                                     : g_file_new_for_path (typed);

        *word = g_file_get_uri (file);
      }
  return G_APPLICATION_CLASS (assay_application_parent_class)
      ->local_command_line (application, arguments, status);
}

static int
assay_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (g_variant_dict_contains (options, "version"))
    {
      g_printf ("assay %s\n", ASSAY_VERSION);
      return EXIT_SUCCESS;
    }
  if (g_variant_dict_contains (options, "samples")
      && g_application_register (application, NULL, NULL))
    g_action_group_activate_action (G_ACTION_GROUP (application), "open-samples", NULL);
  return -1;
}

static void
assay_application_class_init (AssayApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = assay_application_startup;
  application_class->activate = assay_application_activate;
  application_class->open = assay_application_open;
  application_class->local_command_line = assay_application_local_command_line;
  application_class->handle_local_options = assay_application_handle_local_options;
}

static void
assay_application_init (AssayApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_application_add_main_option (application, "samples", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Open the bundled samples"), NULL);
  g_application_add_main_option (application, "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
  g_application_set_option_context_parameter_string (application, _ ("[FILE...]"));
}

AssayApplication *
assay_application_new (void)
{
  assay_memory_tune ();
  g_set_application_name (_ ("Assay"));
  return g_object_new (ASSAY_TYPE_APPLICATION, "application-id", ASSAY_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
