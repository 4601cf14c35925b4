#include "assay-speed-dialog.h"

#include <glib/gi18n-lib.h>

#include "assay-installation.h"
#include "assay-least-speed.h"
#include "assay-machine.h"
#include "assay-series-list.h"
#include "assay-speed-entry.h"
#include "assay-speed.h"
#include "assay-widgets.h"

/* The parent keeps the documents to ask about under this key. The first is being asked about. */
#define QUEUE_KEY "assay-speed-questions"

struct _AssaySpeedDialog
{
  AdwMessageDialog parent_instance;

  AssaySpeedEntry *entry;
  AssayDocument *document;
  /* The clock of the machine that made the trace, or 0. */
  double known_speed;
  double speed_when_asked;
};

G_DEFINE_FINAL_TYPE (AssaySpeedDialog, assay_speed_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void
on_edited (AssaySpeedDialog *self)
{
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "apply",
                                           assay_speed_entry_get_speed (self->entry) > 0);
}

/* A script may set the speed while the question is still on screen. */
static void
on_settings_changed (AssaySpeedDialog *self)
{
  if (assay_document_get_speed (self->document) != self->speed_when_asked)
    gtk_window_close (GTK_WINDOW (self));
}

static void
on_response (AssaySpeedDialog *self, const char *response)
{
  double speed = assay_speed_entry_get_speed (self->entry);

  g_signal_handlers_disconnect_by_data (self->document, self);
  if (!g_str_equal (response, "apply") || speed == 0)
    return;
  /* The next trace that states no clock is from some other machine. */
  if (self->known_speed == 0)
    g_settings_set_double (assay_get_settings (), "last-speed", speed);
  assay_document_set_speed (self->document, speed);
}

static void
assay_speed_dialog_finalize (GObject *object)
{
  g_clear_object (&ASSAY_SPEED_DIALOG (object)->document);
  G_OBJECT_CLASS (assay_speed_dialog_parent_class)->finalize (object);
}

static void
assay_speed_dialog_class_init (AssaySpeedDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_speed_dialog_finalize;
  g_type_ensure (ASSAY_TYPE_SPEED_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("dialogs/speed-dialog"));
  gtk_widget_class_bind_template_child (widget_class, AssaySpeedDialog, entry);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_response);
}

static void
assay_speed_dialog_init (AssaySpeedDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* The last speed that was entered, unless this trace rules it out. */
static double
choose_offer (AssayTrial *trial)
{
  double last = g_settings_get_double (assay_get_settings (), "last-speed");

  return last == 0 || assay_speed_is_too_low (trial, last) ? assay_trial_get_least_speed (trial)
                                                           : last;
}

static GtkWindow *
new_dialog (GtkWindow *parent, AssayDocument *document)
{
  AssaySpeedDialog *self = g_object_new (ASSAY_TYPE_SPEED_DIALOG, "transient-for", parent, NULL);
  double speed = assay_document_get_speed (document);
  const char *name = assay_document_get_name (document);
  AssayTrial *trial = assay_document_get_trial (document);
  double least = assay_trial_get_least_speed (trial);
  g_autofree char *least_text = assay_speed_format (least);

  self->document = g_object_ref (document);
  self->speed_when_asked = speed;
  g_signal_connect_object (document, "settings-changed", G_CALLBACK (on_settings_changed), self,
                           G_CONNECT_SWAPPED);
  self->known_speed = assay_trial_suggest_speed (trial);
  if (self->known_speed > 0)
    adw_message_dialog_format_body (
        ADW_MESSAGE_DIALOG (self),
        assay_trial_was_recorded_here (trial)
            ? _ ("%s was recorded on this machine, whose highest clock is offered. Running MIPS "
                 "needs the speed that the command really ran at.")
            : _ ("%s was recorded on another machine, whose highest clock is offered. Running MIPS "
                 "needs the speed that the command really ran at."),
        name);
  else if (least > 0)
    adw_message_dialog_format_body (ADW_MESSAGE_DIALOG (self),
                                    _ ("%s does not record the clock, which running MIPS needs. "
                                       "Its cycles show that the clock was at least %s. If "
                                       "you skip this you still get the counters and wall MIPS."),
                                    name, least_text);
  else if (assay_trace_takes_speed (trial) && !assay_trace_has_length (trial))
    adw_message_dialog_format_body (ADW_MESSAGE_DIALOG (self),
                                    _ ("%s does not record the clock, which running MIPS needs. If "
                                       "you skip this you still get the counters."),
                                    name);
  else if (assay_trace_takes_speed (trial))
    adw_message_dialog_format_body (ADW_MESSAGE_DIALOG (self),
                                    _ ("%s does not record the clock, which running MIPS needs. If "
                                       "you skip this you still get the counters and wall MIPS."),
                                    name);
  else
    adw_message_dialog_format_body (
        ADW_MESSAGE_DIALOG (self),
        _ ("%s counts cycles and has no clock. With the speed you get its time."), name);

  if (speed > 0)
    adw_message_dialog_set_response_label (ADW_MESSAGE_DIALOG (self), "skip", _ ("_Cancel"));
  else
    speed = self->known_speed > 0 ? self->known_speed : choose_offer (trial);
  assay_speed_entry_set_trial (self->entry, trial);
  assay_speed_entry_set_speed (self->entry, assay_speed_check (speed, NULL) ? speed : 0);
  on_edited (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  return GTK_WINDOW (self);
}

static void ask_next (GtkWindow *parent);

static void
on_answered (GtkWindow *parent)
{
  GPtrArray *queue = g_object_get_data (G_OBJECT (parent), QUEUE_KEY);

  /* Those that got a speed while they waited need no question. */
  do
    g_ptr_array_remove_index (queue, 0);
  while (queue->len > 0 && assay_document_get_speed (queue->pdata[0]) > 0);
  ask_next (parent);
}

static void
ask_next (GtkWindow *parent)
{
  GPtrArray *queue = g_object_get_data (G_OBJECT (parent), QUEUE_KEY);
  GtkWindow *dialog;

  if (queue->len == 0)
    return;
  dialog = new_dialog (parent, queue->pdata[0]);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_answered), parent,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_window_present (dialog);
}

void
assay_ask_speed (GtkWindow *parent, AssayDocument *document)
{
  GPtrArray *queue = g_object_get_data (G_OBJECT (parent), QUEUE_KEY);

  if (queue == NULL)
    {
      queue = g_ptr_array_new_with_free_func (g_object_unref);
      g_object_set_data_full (G_OBJECT (parent), QUEUE_KEY, queue,
                              (GDestroyNotify) g_ptr_array_unref);
    }
  g_ptr_array_add (queue, g_object_ref (document));
  if (queue->len == 1)
    ask_next (parent);
}
