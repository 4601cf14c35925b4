#include "assay-speed-entry.h"

#include <glib/gi18n-lib.h>

#include "assay-installation.h"
#include "assay-least-speed.h"
#include "assay-series-list.h"
#include "assay-speed.h"
#include "assay-widgets.h"

struct _AssaySpeedEntry
{
  GtkBox parent_instance;

  GtkWidget *label, *entry, *message;
  AssayDocument *document;
  /* What the speed is held against, where there is no document. */
  AssayTrial *trial;
  double speed;
  /* The one in force when the user began to edit. */
  double speed_before;
  gboolean is_compact, is_updating;
};

G_DEFINE_FINAL_TYPE (AssaySpeedEntry, assay_speed_entry, GTK_TYPE_BOX)

enum
{
  PROP_LAYOUT = 1
};
static guint edited_signal;

static const char *
describe_empty_entry (AssaySpeedEntry *self)
{
  if (self->document == NULL)
    return _ ("For example 434 MHz or 1.2 GHz");
  if (assay_trace_takes_speed (assay_document_get_trial (self->document)))
    return _ ("Enter it to see running MIPS");
  return _ ("Enter it to see the cycles as time");
}

/* NULL unless the trace rules the speed out. */
static char *
warn_of_speed (AssaySpeedEntry *self)
{
  AssayTrial *trial =
      self->document != NULL ? assay_document_get_trial (self->document) : self->trial;
  g_autofree char *least = NULL;

  if (trial == NULL || !assay_speed_is_too_low (trial, self->speed))
    return NULL;
  least = assay_speed_format (assay_trial_get_least_speed (trial));
  return g_strdup_printf (_ ("Too low: the trace needs at least %s"), least);
}

static void
show_verdict (AssaySpeedEntry *self, const GError *error)
{
  g_autofree char *understood = self->speed > 0 ? assay_speed_format (self->speed) : NULL;
  const char *message = error != NULL ? error->message : describe_empty_entry (self);
  g_autofree char *doubt = warn_of_speed (self);
  const char *style = error != NULL ? "error" : (doubt != NULL ? "warning" : NULL);

  if (doubt != NULL)
    message = doubt;
  /* "434" is taken as megahertz, which the user should see. */
  else if (understood != NULL)
    message = g_str_equal (understood, gtk_editable_get_text (GTK_EDITABLE (self->entry)))
                  ? ""
                  : understood;
  gtk_label_set_text (GTK_LABEL (self->message), message);
  gtk_widget_set_visible (self->message, !self->is_compact || style != NULL);
  gtk_widget_set_css_classes (self->entry, (const char *[]){ style, NULL });
  gtk_widget_set_css_classes (
      self->message, (const char *[]){ "caption", style != NULL ? style : "dim-label", NULL });
  gtk_accessible_update_state (
      GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID,
      error != NULL ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

static void
on_text_changed (AssaySpeedEntry *self)
{
  g_autofree char *text =
      g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
  g_autoptr (GError) error = NULL;

  if (self->is_updating)
    return;
  if (*text == '\0' || !assay_speed_parse (text, &self->speed, &error))
    self->speed = 0;
  show_verdict (self, error);

  /* Not the last valid text: that would be the start of a mistyped speed. */
  if (self->document != NULL)
    {
      self->is_updating = TRUE;
      assay_document_set_speed (self->document, error == NULL ? self->speed : self->speed_before);
      self->is_updating = FALSE;
    }
  g_signal_emit (self, edited_signal, 0);
}

static void
on_editing_done (AssaySpeedEntry *self)
{
  if (self->document == NULL || assay_document_get_speed (self->document) == self->speed_before)
    return;
  self->speed_before = assay_document_get_speed (self->document);
  if (self->speed_before > 0)
    g_settings_set_double (assay_get_settings (), "last-speed", self->speed_before);
}

double
assay_speed_entry_get_speed (AssaySpeedEntry *self)
{
  return self->speed;
}

void
assay_speed_entry_set_speed (AssaySpeedEntry *self, double hertz)
{
  g_autofree char *text = hertz > 0 ? assay_speed_format (hertz) : g_strdup ("");

  self->is_updating = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  self->is_updating = FALSE;
  self->speed = self->speed_before = hertz;
  show_verdict (self, NULL);
}

void
assay_speed_entry_set_trial (AssaySpeedEntry *self, AssayTrial *trial)
{
  g_set_object (&self->trial, trial);
}

static void
follow_document (AssaySpeedEntry *self)
{
  gboolean is_being_typed =
      (gtk_widget_get_state_flags (self->entry) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0
      && self->speed == assay_document_get_speed (self->document);

  if (!self->is_updating && !is_being_typed)
    assay_speed_entry_set_speed (self, assay_document_get_speed (self->document));
}

void
assay_speed_entry_set_document (AssaySpeedEntry *self, AssayDocument *document)
{
  if (document != NULL && !assay_trial_takes_speed (assay_document_get_trial (document)))
    document = NULL;
  gtk_widget_set_visible (GTK_WIDGET (self), document != NULL);
  if (document == self->document)
    return;

  if (self->document != NULL)
    g_signal_handlers_disconnect_by_func (self->document, follow_document, self);
  g_set_weak_pointer (&self->document, document);
  if (document != NULL)
    {
      g_signal_connect_object (document, "changed", G_CALLBACK (follow_document), self,
                               G_CONNECT_SWAPPED);
      assay_speed_entry_set_speed (self, assay_document_get_speed (document));
    }
}

static gboolean
assay_speed_entry_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (ASSAY_SPEED_ENTRY (widget)->entry);
}

static void
assay_speed_entry_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  AssaySpeedEntry *self = ASSAY_SPEED_ENTRY (object);
  const char *layout = g_value_get_string (value);

  self->is_compact = g_str_equal (layout, "compact");
  gtk_widget_set_tooltip_text (self->entry, self->is_compact ? _ ("Processor speed") : NULL);
  gtk_widget_set_visible (self->label, g_str_equal (layout, "inline"));
  if (g_str_equal (layout, "stacked"))
    {
      gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
      g_object_set (self->message, "xalign", 0.5, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE,
                    "justify", GTK_JUSTIFY_CENTER, NULL);
    }
}

static void
assay_speed_entry_dispose (GObject *object)
{
  g_clear_weak_pointer (&ASSAY_SPEED_ENTRY (object)->document);
  g_clear_object (&ASSAY_SPEED_ENTRY (object)->trial);
  G_OBJECT_CLASS (assay_speed_entry_parent_class)->dispose (object);
}

static void
assay_speed_entry_class_init (AssaySpeedEntryClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = assay_speed_entry_dispose;
  object_class->set_property = assay_speed_entry_set_property;
  widget_class->grab_focus = assay_speed_entry_grab_focus;
  g_object_class_install_property (object_class, PROP_LAYOUT,
                                   g_param_spec_string ("layout", NULL, NULL, "inline",
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  edited_signal = g_signal_new ("edited", ASSAY_TYPE_SPEED_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("widgets/speed-entry"));
  gtk_widget_class_bind_template_child (widget_class, AssaySpeedEntry, label);
  gtk_widget_class_bind_template_child (widget_class, AssaySpeedEntry, entry);
  gtk_widget_class_bind_template_child (widget_class, AssaySpeedEntry, message);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_editing_done);
}

static void
assay_speed_entry_init (AssaySpeedEntry *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
