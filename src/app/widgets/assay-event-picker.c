#include "assay-event-picker.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "assay-countable.h"
#include "assay-job.h"
#include "assay-text.h"
#include "assay-widgets.h"
#include "assay-work.h"

struct _AssayEventPicker
{
  GtkBox parent_instance;

  GtkEditable *search;
  GtkLabel *count, *obstacle, *placeholder;
  GtkListBox *list;
  GCancellable *listing;
};

G_DEFINE_FINAL_TYPE (AssayEventPicker, assay_event_picker, GTK_TYPE_BOX)

static guint edited_signal;

GStrv
assay_event_picker_get_chosen (AssayEventPicker *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  GtkListBoxRow *row;

  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    if (gtk_check_button_get_active (
            GTK_CHECK_BUTTON (adw_action_row_get_activatable_widget (ADW_ACTION_ROW (row)))))
      g_strv_builder_add (names, adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));
  return g_strv_builder_end (names);
}

static void
on_toggled (AssayEventPicker *self)
{
  g_auto (GStrv) chosen = assay_event_picker_get_chosen (self);
  guint n_chosen = g_strv_length (chosen);
  g_autofree char *text =
      g_strdup_printf (assay_ngettext ("%u chosen", "%u chosen", n_chosen), n_chosen);

  gtk_label_set_text (self->count, text);
  g_signal_emit (self, edited_signal, 0);
}

static void
add_row (AssayEventPicker *self, AssayTable *events, guint index)
{
  const char *name = assay_table_get_text (events, index, ASSAY_COUNTABLE_EVENT);
  const char *reason = assay_table_get_text (events, index, ASSAY_COUNTABLE_REASON);
  g_autofree char *description =
      g_markup_escape_text (assay_table_get_text (events, index, ASSAY_COUNTABLE_DESCRIPTION), -1);
  g_autofree char *tooltip =
      reason != NULL ? g_strdup_printf (_ ("Cannot be counted: %s"), reason) : NULL;
  GtkWidget *check =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, "can-focus", FALSE, "active",
                    assay_table_get_number (events, index, ASSAY_COUNTABLE_DEFAULT) != 0, NULL);
  AdwActionRow *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "title", name, "subtitle", description, "sensitive",
                    reason == NULL, "tooltip-text", tooltip, "activatable-widget", check, NULL);

  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), self);
  adw_action_row_add_prefix (row, check);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
}

static gboolean
run_listing (AssayWork *work, GError **error)
{
  work->table = assay_list_countable_events ();
  return TRUE;
}

static void
show_listing (gpointer owner, AssayWork *work, const GError *error)
{
  AssayEventPicker *self = owner;
  AssayTable *events = work->table;
  const char *obstacle = assay_table_get_caption (events)->subtitle;

  for (guint i = 0; i < assay_table_get_n_rows (events); i++)
    add_row (self, events, i);
  gtk_label_set_text (self->placeholder, _ ("No event matches"));
  assay_label_show (self->obstacle, *obstacle != '\0' ? obstacle : NULL);
  on_toggled (self);
}

static gboolean
matches_search (GtkListBoxRow *row, gpointer data)
{
  g_autofree char *text = g_strjoin (" ", adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)),
                                     adw_action_row_get_subtitle (ADW_ACTION_ROW (row)), NULL);

  return g_str_match_string (gtk_editable_get_text (ASSAY_EVENT_PICKER (data)->search), text, TRUE);
}

static void
on_search_changed (AssayEventPicker *self)
{
  gtk_list_box_invalidate_filter (self->list);
}

static void
assay_event_picker_dispose (GObject *object)
{
  assay_job_cancel (&ASSAY_EVENT_PICKER (object)->listing);
  G_OBJECT_CLASS (assay_event_picker_parent_class)->dispose (object);
}

static void
assay_event_picker_class_init (AssayEventPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = assay_event_picker_dispose;
  edited_signal = g_signal_new ("edited", ASSAY_TYPE_EVENT_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("widgets/event-picker"));
  gtk_widget_class_bind_template_child (widget_class, AssayEventPicker, search);
  gtk_widget_class_bind_template_child (widget_class, AssayEventPicker, count);
  gtk_widget_class_bind_template_child (widget_class, AssayEventPicker, obstacle);
  gtk_widget_class_bind_template_child (widget_class, AssayEventPicker, placeholder);
  gtk_widget_class_bind_template_child (widget_class, AssayEventPicker, list);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
}

static void
assay_event_picker_init (AssayEventPicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_box_set_filter_func (self->list, matches_search, self, NULL);
  assay_work_start (&self->listing, self, run_listing, show_listing, &(AssayWork){ 0 });
}
