#include "assay-record-dialog.h"

#include <glib/gi18n-lib.h>

#include "assay-choosers.h"
#include "assay-event-picker.h"
#include "assay-installation.h"
#include "assay-shell-words.h"
#include "assay-short-name.h"
#include "assay-text.h"
#include "assay-widgets.h"

struct _AssayRecordDialog
{
  AdwWindow parent_instance;

  GtkEditable *command, *folder;
  GtkSpinButton *interval, *rate;
  GtkSwitch *stacks;
  AdwActionRow *output_row;
  AssayEventPicker *events;
  GtkLabel *problem;
  GtkWidget *record_button;

  /* The parent's, which this goes with. */
  AssayRecordingBar *bar;
  /* NULL for a new name in the folder of recordings. */
  char *output;
};

G_DEFINE_FINAL_TYPE (AssayRecordDialog, assay_record_dialog, ADW_TYPE_WINDOW)

static void
show_problem (AssayRecordDialog *self, const GError *error)
{
  g_autofree char *printable = error != NULL ? assay_text_printable (error->message) : NULL;

  assay_label_show (self->problem, printable);
}

static void
on_edited (AssayRecordDialog *self)
{
  g_autofree char *command = g_strstrip (g_strdup (gtk_editable_get_text (self->command)));
  g_auto (GStrv) events = assay_event_picker_get_chosen (self->events);

  gtk_widget_set_sensitive (self->record_button, *command != '\0' && *events != NULL);
  show_problem (self, NULL);
}

static void
set_output (GtkWindow *dialog, const char *path, gpointer unused)
{
  AssayRecordDialog *self = ASSAY_RECORD_DIALOG (dialog);
  g_autofree char *folder = assay_get_recordings_folder ();
  g_autofree char *shown = g_filename_display_name (path != NULL ? path : folder);
  g_autofree char *text = g_markup_escape_text (shown, -1);

  g_free (self->output);
  self->output = g_strdup (path);
  adw_action_row_set_subtitle (self->output_row, text);
}

static void
on_choose_output (AssayRecordDialog *self)
{
  assay_choose_file_to_save (GTK_WINDOW (self), _ ("Save the Recording As"), _ ("recording.assay"),
                             set_output);
}

static void
set_folder (GtkWindow *dialog, const char *path, gpointer unused)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *name = g_file_get_parse_name (file);

  gtk_editable_set_text (ASSAY_RECORD_DIALOG (dialog)->folder, name);
}

static void
on_choose_folder (AssayRecordDialog *self)
{
  assay_choose_folder (GTK_WINDOW (self), _ ("Choose the Command’s Folder"), set_folder);
}

static gboolean
read_options (AssayRecordDialog *self, AssayRecordOptions *options, GError **error)
{
  g_autoptr (GFile) folder = g_file_parse_name (gtk_editable_get_text (self->folder));

  gtk_spin_button_update (self->interval);
  options->interval = gtk_spin_button_get_value (self->interval);
  gtk_spin_button_update (self->rate);
  options->rate = gtk_spin_button_get_value_as_int (self->rate);
  options->omits_stacks = !gtk_switch_get_active (self->stacks);
  options->folder = g_file_get_path (folder);
  options->events = assay_event_picker_get_chosen (self->events);
  options->command = assay_shell_words_split (gtk_editable_get_text (self->command), error);
  if (options->command != NULL)
    options->output = self->output != NULL ? g_strdup (self->output)
                                           : assay_name_new_recording (options->command[0], error);
  return options->output != NULL;
}

static void
on_record (AssayRecordDialog *self)
{
  g_auto (AssayRecordOptions) options = { 0 };
  g_autoptr (GError) error = NULL;

  if (!gtk_widget_get_sensitive (self->record_button) || assay_recording_bar_is_busy (self->bar))
    return;
  if (read_options (self, &options, &error))
    assay_recording_bar_start (self->bar, &options);
  show_problem (self, error);
}

static void
on_started (AssayRecordDialog *self, const GError *error)
{
  show_problem (self, error);
  if (error != NULL)
    return;
  /* The next recording must not replace this one unasked. */
  set_output (GTK_WINDOW (self), NULL, NULL);
  gtk_window_close (GTK_WINDOW (self));
}

static void
assay_record_dialog_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (assay_record_dialog_parent_class)->map (widget);
  gtk_widget_grab_focus (GTK_WIDGET (ASSAY_RECORD_DIALOG (widget)->command));
}

static void
assay_record_dialog_finalize (GObject *object)
{
  g_free (ASSAY_RECORD_DIALOG (object)->output);
  G_OBJECT_CLASS (assay_record_dialog_parent_class)->finalize (object);
}

static void
assay_record_dialog_class_init (AssayRecordDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_record_dialog_finalize;
  widget_class->map = assay_record_dialog_map;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  g_type_ensure (ASSAY_TYPE_EVENT_PICKER);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("dialogs/record-dialog"));
  gtk_widget_class_bind_template_child (widget_class, AssayRecordDialog, command);
  gtk_widget_class_bind_template_child (widget_class, AssayRecordDialog, folder);
  gtk_widget_class_bind_template_child (widget_class, AssayRecordDialog, interval);
  gtk_widget_class_bind_template_child (widget_class, AssayRecordDialog, rate);
  gtk_widget_class_bind_template_child (widget_class, AssayRecordDialog, stacks);
  gtk_widget_class_bind_template_child (widget_class, AssayRecordDialog, output_row);
  gtk_widget_class_bind_template_child (widget_class, AssayRecordDialog, events);
  gtk_widget_class_bind_template_child (widget_class, AssayRecordDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, AssayRecordDialog, record_button);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_folder);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_output);
  gtk_widget_class_bind_template_callback (widget_class, on_record);
}

static void
assay_record_dialog_init (AssayRecordDialog *self)
{
  g_autofree char *here = g_get_current_dir ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->interval, ASSAY_SHORTEST_INTERVAL, ASSAY_LONGEST_INTERVAL);
  gtk_spin_button_set_value (self->interval, ASSAY_USUAL_INTERVAL);
  gtk_spin_button_set_range (self->rate, ASSAY_LOWEST_RATE, ASSAY_HIGHEST_RATE);
  g_settings_bind (assay_get_settings (), "record-stacks", self->stacks, "active",
                   G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (assay_get_settings (), "record-rate", self->rate, "value",
                   G_SETTINGS_BIND_DEFAULT);
  set_folder (GTK_WINDOW (self), here, NULL);
  set_output (GTK_WINDOW (self), NULL, NULL);
}

GtkWindow *
assay_record_dialog_new (GtkWindow *parent, AssayRecordingBar *bar)
{
  AssayRecordDialog *self = g_object_new (ASSAY_TYPE_RECORD_DIALOG, "transient-for", parent, NULL);

  self->bar = bar;
  g_signal_connect_object (bar, "started", G_CALLBACK (on_started), self, G_CONNECT_SWAPPED);
  return GTK_WINDOW (self);
}
