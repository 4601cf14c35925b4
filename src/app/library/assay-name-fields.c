#include "assay-name-fields.h"

#include "assay-short-name.h"
#include "assay-widgets.h"

/* A menu has a widget for each item. */
#define MAX_CHOICES 50

struct _AssayNameFields
{
  AdwBin parent_instance;

  GtkEditable *application, *experiment, *trial;
  GtkMenuButton *applications, *experiments;

  /* AssayLibraryEntry */
  GPtrArray *entries;
  AssayDepth depth;
};

G_DEFINE_FINAL_TYPE (AssayNameFields, assay_name_fields, ADW_TYPE_BIN)

static guint edited_signal;

static GtkEditable *
get_field (AssayNameFields *self, AssayDepth depth)
{
  if (depth == ASSAY_DEPTH_APPLICATION)
    return self->application;
  return depth == ASSAY_DEPTH_EXPERIMENT ? self->experiment : self->trial;
}

static void
offer_choices (AssayNameFields *self, GtkMenuButton *button, AssayDepth depth)
{
  g_autofree char *application =
      assay_library_name_tidy (gtk_editable_get_text (self->application));
  g_autoptr (GMenu) menu = g_menu_new ();
  const char *last = NULL;
  guint n_choices = 0;

  for (guint i = 0; i < self->entries->len && n_choices < MAX_CHOICES; i++)
    {
      char *const *parts = ((const AssayLibraryEntry *) self->entries->pdata[i])->parts;
      g_autofree char *label = NULL;
      g_autoptr (GMenuItem) item = NULL;

      if (g_strcmp0 (parts[depth - 1], last) == 0
          || (depth == ASSAY_DEPTH_EXPERIMENT && !g_str_equal (parts[0], application)))
        continue;
      last = parts[depth - 1];
      item = g_menu_item_new (label = assay_escape_mnemonics (last), NULL);
      g_menu_item_set_action_and_target (item, "name.choose", "(us)", depth, last);
      g_menu_append_item (menu, item);
      n_choices++;
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
  gtk_widget_set_visible (GTK_WIDGET (button), n_choices > 0);
}

static void
choose (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *text;
  guint depth;

  g_variant_get (parameter, "(u&s)", &depth, &text);
  gtk_editable_set_text (get_field (ASSAY_NAME_FIELDS (widget), depth), text);
}

static void
on_changed (AssayNameFields *self, GtkEditable *field)
{
  if (field == self->application)
    offer_choices (self, self->experiments, ASSAY_DEPTH_EXPERIMENT);
  g_signal_emit (self, edited_signal, 0);
}

void
assay_name_fields_set_up (AssayNameFields *self, AssayLibraryIndex *index, char *const *parts,
                          AssayDepth depth)
{
  self->entries = g_ptr_array_ref (assay_library_index_get_entries (index));
  self->depth = depth;
  for (guint i = ASSAY_DEPTH_APPLICATION; i <= ASSAY_DEPTH_TRIAL; i++)
    {
      gtk_widget_set_visible (GTK_WIDGET (get_field (self, i)), i <= depth);
      if (i <= depth)
        gtk_editable_set_text (get_field (self, i), parts[i - 1]);
    }
  offer_choices (self, self->applications, ASSAY_DEPTH_APPLICATION);
}

void
assay_name_fields_focus (AssayNameFields *self, AssayDepth depth)
{
  gtk_widget_grab_focus (GTK_WIDGET (gtk_editable_get_delegate (get_field (self, depth))));
}

char *
assay_name_fields_get_name (AssayNameFields *self)
{
  g_auto (GStrv) parts = g_new0 (char *, ASSAY_DEPTH_TRIAL + 1);

  for (guint i = 0; i < self->depth; i++)
    {
      parts[i] = assay_library_name_tidy (gtk_editable_get_text (get_field (self, i + 1)));
      if (*parts[i] == '\0')
        return NULL;
    }
  return assay_library_name_join (parts, self->depth);
}

static void
assay_name_fields_finalize (GObject *object)
{
  g_clear_pointer (&ASSAY_NAME_FIELDS (object)->entries, g_ptr_array_unref);
  G_OBJECT_CLASS (assay_name_fields_parent_class)->finalize (object);
}

static void
assay_name_fields_class_init (AssayNameFieldsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_name_fields_finalize;
  edited_signal = g_signal_new ("edited", ASSAY_TYPE_NAME_FIELDS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  gtk_widget_class_install_action (widget_class, "name.choose", "(us)", choose);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("library/name-fields"));
  gtk_widget_class_bind_template_child (widget_class, AssayNameFields, application);
  gtk_widget_class_bind_template_child (widget_class, AssayNameFields, experiment);
  gtk_widget_class_bind_template_child (widget_class, AssayNameFields, trial);
  gtk_widget_class_bind_template_child (widget_class, AssayNameFields, applications);
  gtk_widget_class_bind_template_child (widget_class, AssayNameFields, experiments);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
assay_name_fields_init (AssayNameFields *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
