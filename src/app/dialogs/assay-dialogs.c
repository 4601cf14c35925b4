#include "assay-dialogs.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "assay-config.h"
#include "assay-text.h"

#define ERROR_KEY "assay-error-dialog"
#define MAX_ERROR_BYTES 1500
#define LEAST_HEADING_WIDTH 100
#define MAX_REMARKS_HEIGHT 320

static void
on_confirmed (GtkWindow *dialog, const char *response, void (*confirmed) (GtkWindow *parent))
{
  GtkWindow *parent = gtk_window_get_transient_for (dialog);

  /* The answer may destroy the parent, which GTK would still use when the dialog goes. */
  gtk_window_set_transient_for (dialog, NULL);
  confirmed (parent);
}

static GtkWidget *
get_dialog_part (gpointer window, const char *name)
{
  return ADW_IS_MESSAGE_DIALOG (window)
             ? GTK_WIDGET (gtk_widget_get_template_child (window, ADW_TYPE_MESSAGE_DIALOG, name))
             : NULL;
}

/* libadwaita 1.7 has a large and a small heading. It measures both at the least width of either,
 * and GTK warns unless that is the same. The large one shows only where it fits, so never its
 * ellipsis. */
static void
even_out_headings (GListModel *windows, guint position, guint n_removed, guint n_added)
{
  g_autoptr (GObject) window = n_added > 0 ? g_list_model_get_item (windows, position) : NULL;
  GtkWidget *large = get_dialog_part (window, "heading_label");
  GtkWidget *small = get_dialog_part (window, "heading_label_small");

  if (!GTK_IS_LABEL (large) || small == NULL)
    return;
  gtk_label_set_ellipsize (GTK_LABEL (large), PANGO_ELLIPSIZE_END);
  gtk_widget_set_size_request (large, LEAST_HEADING_WIDTH, -1);
  gtk_widget_set_size_request (small, LEAST_HEADING_WIDTH, -1);
}

void
assay_mend_message_dialogs (void)
{
  g_signal_connect (gtk_window_get_toplevels (), "items-changed", G_CALLBACK (even_out_headings),
                    NULL);
}

void
assay_confirm (GtkWindow *parent, const char *heading, const char *body, const char *verb,
               void (*confirmed) (GtkWindow *parent))
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, body));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "confirm", verb, NULL);
  adw_message_dialog_set_response_appearance (dialog, "confirm", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "cancel");
  g_signal_connect (dialog, "response::confirm", G_CALLBACK (on_confirmed), (gpointer) confirmed);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
assay_launch_file (GtkWindow *parent, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);

  gtk_show_uri (parent, uri, GDK_CURRENT_TIME);
}

static void
forget_error_dialog (GObject *parent)
{
  g_object_set_data (parent, ERROR_KEY, NULL);
}

void
assay_show_error (GtkWindow *parent, const char *heading, const char *message)
{
  AdwMessageDialog *dialog = g_object_get_data (G_OBJECT (parent), ERROR_KEY);
  g_autofree char *printable = assay_text_printable (message);

  if (dialog != NULL)
    {
      g_autofree char *earlier = g_strdup (adw_message_dialog_get_body (dialog));

      if (strlen (earlier) < MAX_ERROR_BYTES)
        adw_message_dialog_format_body (dialog, "%s\n\n%s", earlier, printable);
      else if (!g_str_has_suffix (earlier, _ ("There were more errors.")))
        adw_message_dialog_format_body (dialog, "%s\n\n%s", earlier, _ ("There were more errors."));
      return;
    }
  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, printable));
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  g_object_set_data (G_OBJECT (parent), ERROR_KEY, dialog);
  g_signal_connect_object (dialog, "response", G_CALLBACK (forget_error_dialog), parent,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
assay_show_remarks (GtkWindow *parent, const char *heading, const GPtrArray *remarks)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, NULL));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < remarks->len; i++)
    {
      g_autofree char *printable = assay_text_printable (remarks->pdata[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? "\n\n" : "", printable);
    }
  adw_message_dialog_set_extra_child (
      dialog, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                            "propagate-natural-height", TRUE, "max-content-height",
                            MAX_REMARKS_HEIGHT, "child",
                            g_object_new (GTK_TYPE_LABEL, "label", text->str, "xalign", 0.0,
                                          "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                                          PANGO_WRAP_WORD_CHAR, "width-chars", 48, NULL),
                            NULL));
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

/* The version is on the developer's line. Its own would be a button that shows a toast, and
 * libadwaita 1.2 crashes if that is closed at once. */
void
assay_show_about (GtkWindow *parent)
{
  adw_show_about_window (
      parent, "application-name", _ ("Assay"), "application-icon", ASSAY_APP_ID, "developer-name",
      ASSAY_VERSION, "comments",
      _ ("See where a program’s time went, and what changed since the other run"), "license-type",
      GTK_LICENSE_MIT_X11,
      /* Translators: who translated, or that a machine did. */
      "translator-credits", _ ("translator-credits"), NULL);
}
