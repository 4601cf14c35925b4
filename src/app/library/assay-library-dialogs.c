#include "assay-library-dialogs.h"

#include <glib/gi18n-lib.h>

#include "assay-name-fields.h"
#include "assay-short-name.h"
#include "assay-widgets.h"

/* A dialog keeps under these keys the name that it is about, and the widget with its answer. */
#define NAME_KEY "assay-name"
#define ANSWER_KEY "assay-answer"

static void
answer (GtkWindow *dialog, const char *action, const char *text)
{
  gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (dialog)), action, "(ss)",
                              g_object_get_data (G_OBJECT (dialog), NAME_KEY), text);
}

/* Takes @name. */
static AdwMessageDialog *
build (AssayLibraryBrowser *browser, const char *resource, char *name, GCallback on_accepted)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (resource);
  GObject *dialog = gtk_builder_get_object (builder, "dialog");

  g_object_set_data_full (dialog, NAME_KEY, name, g_free);
  g_object_set_data (dialog, ANSWER_KEY, gtk_builder_get_object (builder, "answer"));
  g_signal_connect (dialog, "response::accept", on_accepted, NULL);
  gtk_window_set_transient_for (GTK_WINDOW (dialog), assay_widget_get_window (browser));
  return ADW_MESSAGE_DIALOG (dialog);
}

static void
on_name_edited (AdwMessageDialog *dialog, AssayNameFields *fields)
{
  g_autofree char *name = assay_name_fields_get_name (fields);

  adw_message_dialog_set_response_enabled (dialog, "accept", name != NULL);
}

static void
on_name_accepted (GtkWindow *dialog)
{
  g_autofree char *name =
      assay_name_fields_get_name (g_object_get_data (G_OBJECT (dialog), ANSWER_KEY));

  if (name != NULL)
    answer (dialog, "win.library-move", name);
}

void
assay_ask_new_name (AssayLibraryBrowser *browser, char *const *parts)
{
  AssayDepth depth = g_strv_length ((GStrv) parts);
  AssayNameFields *fields;
  AdwMessageDialog *dialog;

  g_type_ensure (ASSAY_TYPE_NAME_FIELDS);
  dialog = build (browser, ASSAY_UI ("library/rename-dialog"),
                  assay_library_name_join (parts, depth), G_CALLBACK (on_name_accepted));
  fields = g_object_get_data (G_OBJECT (dialog), ANSWER_KEY);
  assay_name_fields_set_up (fields, assay_library_browser_get_index (browser), parts, depth);
  g_signal_connect_swapped (fields, "edited", G_CALLBACK (on_name_edited), dialog);
  gtk_window_present (GTK_WINDOW (dialog));
  assay_name_fields_focus (fields, depth);
}

static void
on_notes_accepted (GtkWindow *dialog)
{
  g_autofree char *text = NULL;

  g_object_get (gtk_text_view_get_buffer (g_object_get_data (G_OBJECT (dialog), ANSWER_KEY)),
                "text", &text, NULL);
  answer (dialog, "win.library-set-notes", g_strstrip (text));
}

void
assay_ask_notes (AssayLibraryBrowser *browser, const AssayLibraryEntry *entry)
{
  AdwMessageDialog *dialog = build (browser, ASSAY_UI ("library/notes-dialog"),
                                    g_strdup (entry->location), G_CALLBACK (on_notes_accepted));
  GtkTextView *view = g_object_get_data (G_OBJECT (dialog), ANSWER_KEY);

  adw_message_dialog_set_body (dialog, entry->location);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (view), entry->notes, -1);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (GTK_WIDGET (view));
}
