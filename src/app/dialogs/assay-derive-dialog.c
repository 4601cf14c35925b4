#include "assay-derive-dialog.h"

#include <glib/gi18n-lib.h>

#include "assay-derivation.h"
#include "assay-error.h"
#include "assay-job.h"
#include "assay-saved-definitions.h"
#include "assay-table-view.h"
#include "assay-widgets.h"
#include "assay-work.h"

struct _AssayDeriveDialog
{
  AdwWindow parent_instance;

  GtkListBox *formulas, *inputs;
  GtkEditable *name, *formula;
  GtkLabel *message;
  GtkButton *show_button;
  GtkWidget *delete_button;
  AssayTableView *preview;

  AssaySession *session;
  AssayView *view;
  AssayTable *listed;
  /* The row of that table which the entries were filled from, or -1. */
  int chosen;
  gboolean is_filling;
  GCancellable *previewing;
};

G_DEFINE_FINAL_TYPE (AssayDeriveDialog, assay_derive_dialog, ADW_TYPE_WINDOW)

static guint chosen_signal;

static const char *
get_listed (AssayDeriveDialog *self, int row, const char *column)
{
  return row >= 0 ? assay_table_get_text (self->listed, row,
                                          assay_table_find_column (self->listed, column))
                  : NULL;
}

/* The name of the user's own formula that is being edited, or NULL. */
static const char *
get_edited_name (AssayDeriveDialog *self)
{
  return g_strcmp0 (get_listed (self, self->chosen, "origin"), "user") == 0
             ? get_listed (self, self->chosen, "name")
             : NULL;
}

static char *
read_entry (GtkEditable *entry)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (entry)));
}

static gboolean
is_as_listed (AssayDeriveDialog *self)
{
  return g_strcmp0 (gtk_editable_get_text (self->name), get_listed (self, self->chosen, "name"))
             == 0
         && g_strcmp0 (gtk_editable_get_text (self->formula),
                       get_listed (self, self->chosen, "formula"))
                == 0;
}

static gboolean
run_preview (AssayWork *work, GError **error)
{
  work->table = assay_preview_formula (work->views[0], work->typed, error);
  return work->table != NULL;
}

static void
show_preview (gpointer self, AssayWork *work, const GError *error)
{
  assay_table_view_set_table (ASSAY_DERIVE_DIALOG (self)->preview, work->table,
                              error != NULL ? error->message : NULL);
}

static void
update_preview (AssayDeriveDialog *self, const char *valid_text)
{
  assay_job_cancel (&self->previewing);
  if (valid_text != NULL)
    assay_work_start (
        &self->previewing, self, run_preview, show_preview,
        &(AssayWork){ { g_object_ref (self->view) }, .typed = g_strdup (valid_text) });
  else
    assay_table_view_set_table (self->preview, NULL,
                                _ ("The formula’s values appear here as you type"));
}

static void
show_message (AssayDeriveDialog *self, const char *text, const char *style)
{
  gtk_label_set_text (self->message, text);
  gtk_widget_set_css_classes (GTK_WIDGET (self->message), (const char *[]){ style, NULL });
}

static void
underline (AssayDeriveDialog *self, AssayFormulaFault fault)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *marks[] = { pango_attr_underline_new (PANGO_UNDERLINE_ERROR),
                              pango_attr_underline_color_new (0xE000, 0x1B00, 0x2400) };

  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      marks[i]->start_index = fault.start;
      marks[i]->end_index = fault.end;
      pango_attr_list_insert (attributes, marks[i]);
    }
  gtk_entry_set_attributes (GTK_ENTRY (self->formula), attributes);
}

static gboolean
check_name (AssayDeriveDialog *self, const char *name, GError **error)
{
  const char *edited = get_edited_name (self);

  /* Without a name the formula is shown and not saved. */
  if (is_as_listed (self) || (*name == '\0' && edited == NULL))
    return TRUE;
  if (assay_definitions_find (assay_view_get_definitions (self->view), name) != NULL
      && (edited == NULL || g_ascii_strcasecmp (edited, name) != 0))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("You have a formula called %s. Choose it in the list to change it"),
                       name);
  return assay_check_formula_name (self->view, name, error);
}

static void
on_edited (AssayDeriveDialog *self)
{
  g_autofree char *name = read_entry (self->name);
  /* A preset is more than its formula: it has a unit, and may belong to the power model. */
  gboolean is_preset = is_as_listed (self) && get_edited_name (self) == NULL;
  const char *text = is_preset ? name : gtk_editable_get_text (self->formula);
  g_autoptr (AssayProgram) program = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *unit = NULL;
  AssayFormulaFault fault = { 0 };

  if (self->is_filling)
    return;
  if (*text != '\0')
    program = assay_check_formula (self->view, name, text, is_preset ? NULL : &fault, &error);
  if (program != NULL)
    check_name (self, name, &error);

  if (error != NULL)
    show_message (self, error->message, "error");
  else if (program == NULL)
    show_message (self, _ ("Use + − * /, parentheses, min, max, abs, sqrt and log"), "dim-label");
  else if (program->warning != NULL)
    show_message (self, program->warning, "warning");
  else
    show_message (self,
                  unit = g_strdup_printf (_ ("Unit: %s"), assay_unit_describe (program->unit)),
                  "dim-label");
  underline (self, fault);
  update_preview (self, program != NULL ? text : NULL);
  gtk_button_set_label (self->show_button,
                        *name == '\0' || is_as_listed (self) ? _ ("_Show") : _ ("_Save and Show"));
  gtk_widget_set_sensitive (GTK_WIDGET (self->show_button), program != NULL && error == NULL);
  gtk_widget_set_visible (self->delete_button, get_edited_name (self) != NULL);
}

static void
on_formula_chosen (AssayDeriveDialog *self, GtkListBoxRow *row)
{
  /* Tabbing through the list selects its row again, which must not undo what was typed. */
  if (row == NULL || self->is_filling
      || GPOINTER_TO_INT (g_object_get_data (G_OBJECT (row), "row")) == self->chosen)
    return;
  self->chosen = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (row), "row"));
  self->is_filling = TRUE;
  gtk_editable_set_text (self->name,
                         self->chosen >= 0 ? get_listed (self, self->chosen, "name") : "");
  gtk_editable_set_text (self->formula,
                         self->chosen >= 0 ? get_listed (self, self->chosen, "formula") : "");
  gtk_editable_set_position (self->formula, -1);
  self->is_filling = FALSE;
  on_edited (self);
}

static void
on_input_activated (AssayDeriveDialog *self, GtkListBoxRow *row)
{
  g_autofree char *quoted = assay_quote_name (g_object_get_data (G_OBJECT (row), "name"));
  int position;

  gtk_editable_delete_selection (self->formula);
  position = gtk_editable_get_position (self->formula);
  gtk_editable_insert_text (self->formula, quoted, -1, &position);
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->formula));
  gtk_editable_set_position (self->formula, position);
}

static void
add_formula_row (AssayDeriveDialog *self, int index, const char *title, const char *subtitle,
                 gboolean is_available)
{
  GtkWidget *row = assay_list_box_add_row (self->formulas, title, subtitle);

  g_object_set_data (G_OBJECT (row), "row", GINT_TO_POINTER (index));
  if (!is_available)
    gtk_widget_add_css_class (gtk_widget_get_first_child (gtk_widget_get_first_child (row)),
                              "dim-label");
}

/* What the trial can supply comes first. */
static void
list_formulas (AssayDeriveDialog *self)
{
  g_clear_object (&self->listed);
  self->listed = assay_list_formulas (self->view);
  self->chosen = -1;
  self->is_filling = TRUE;
  assay_list_box_clear (self->formulas);
  add_formula_row (self, -1, _ ("New Formula"), _ ("Write your own"), TRUE);
  for (guint pass = 0; pass < 2; pass++)
    for (int row = 0; row < (int) assay_table_get_n_rows (self->listed); row++)
      {
        const char *problem = get_listed (self, row, "problem"),
                   *description = get_listed (self, row, "description");

        if (description == NULL)
          description = get_listed (self, row, "formula");
        if ((problem != NULL) == (pass == 1))
          add_formula_row (self, row, get_listed (self, row, "name"),
                           problem != NULL ? problem : description, problem == NULL);
      }
  gtk_list_box_select_row (self->formulas, gtk_list_box_get_row_at_index (self->formulas, 0));
  self->is_filling = FALSE;
  on_edited (self);
}

static void
list_inputs (AssayDeriveDialog *self)
{
  g_autoptr (AssayTable) inputs = assay_list_formula_inputs (self->view);

  for (gsize i = 0; i < assay_table_get_n_rows (inputs); i++)
    {
      const char *name = assay_table_get_text (inputs, i, 0);

      g_object_set_data_full (G_OBJECT (assay_list_box_add_row (
                                  self->inputs, name, assay_table_get_text (inputs, i, 1))),
                              "name", g_strdup (name), g_free);
    }
}

/* The other formulas that name the edited one, with @new_name in its place. */
static AssayDefinitions *
rewrite_users (AssayDeriveDialog *self, const char *new_name)
{
  const char *old_name = get_edited_name (self);

  if (old_name == NULL || g_strcmp0 (old_name, new_name) == 0)
    return assay_definitions_new (NULL);
  return assay_rename_in_formulas (self->view, old_name, new_name != NULL ? new_name : old_name);
}

/* Without a @name, this deletes the edited formula. */
static gboolean
save (AssayDeriveDialog *self, const char *name, const char *text)
{
  g_autoptr (AssayDefinitions) changes =
      name != NULL ? rewrite_users (self, name) : assay_definitions_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (AssayView) old = NULL;

  if (name != NULL)
    assay_definitions_set (changes, name, text);
  if (!assay_save_formulas (get_edited_name (self), changes, &error)
      || !assay_session_load_formulas (self->session, &error))
    {
      show_message (self, error->message, "error");
      return FALSE;
    }
  old = g_steal_pointer (&self->view);
  self->view = assay_view_with_definitions (old, assay_session_get_definitions (self->session));
  return TRUE;
}

static void
on_show (AssayDeriveDialog *self)
{
  g_autofree char *name = read_entry (self->name);
  g_autofree char *text = read_entry (self->formula);

  /* Return presses the button with a delay, in which it may have been disabled. */
  if (!gtk_widget_get_sensitive (GTK_WIDGET (self->show_button)))
    return;
  if (*name != '\0' && !is_as_listed (self) && !save (self, name, text))
    return;
  g_signal_emit (self, chosen_signal, 0, *name != '\0' ? name : text);
  gtk_window_close (GTK_WINDOW (self));
}

/* The entries keep the formula, so that it can be saved again. */
static void
on_delete (AssayDeriveDialog *self)
{
  g_autoptr (AssayDefinitions) users = rewrite_users (self, NULL);
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *warning = NULL;

  if (get_edited_name (self) == NULL || !save (self, NULL, NULL))
    return;
  list_formulas (self);
  for (guint i = 0; i < users->formulas->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            g_array_index (users->formulas, AssayUserFormula, i).name);
  if (names->len > 0)
    show_message (
        self,
        warning = g_strdup_printf (
            _ ("Deleted, but it is used by %s. To take that back, save it again"), names->str),
        "warning");
  else
    show_message (self, _ ("Deleted. To take that back, save it again"), "dim-label");
}

static void
assay_derive_dialog_dispose (GObject *object)
{
  AssayDeriveDialog *self = ASSAY_DERIVE_DIALOG (object);

  self->is_filling = TRUE;
  assay_job_cancel (&self->previewing);
  G_OBJECT_CLASS (assay_derive_dialog_parent_class)->dispose (object);
  g_clear_object (&self->session);
  g_clear_object (&self->view);
  g_clear_object (&self->listed);
}

static void
assay_derive_dialog_class_init (AssayDeriveDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = assay_derive_dialog_dispose;
  chosen_signal = g_signal_new ("chosen", ASSAY_TYPE_DERIVE_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  g_type_ensure (ASSAY_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("dialogs/derive-dialog"));
  gtk_widget_class_bind_template_child (widget_class, AssayDeriveDialog, formulas);
  gtk_widget_class_bind_template_child (widget_class, AssayDeriveDialog, inputs);
  gtk_widget_class_bind_template_child (widget_class, AssayDeriveDialog, name);
  gtk_widget_class_bind_template_child (widget_class, AssayDeriveDialog, formula);
  gtk_widget_class_bind_template_child (widget_class, AssayDeriveDialog, message);
  gtk_widget_class_bind_template_child (widget_class, AssayDeriveDialog, show_button);
  gtk_widget_class_bind_template_child (widget_class, AssayDeriveDialog, delete_button);
  gtk_widget_class_bind_template_child (widget_class, AssayDeriveDialog, preview);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_formula_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_input_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_show);
  gtk_widget_class_bind_template_callback (widget_class, on_delete);
}

static void
assay_derive_dialog_init (AssayDeriveDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWindow *
assay_derive_dialog_new (GtkWindow *parent, AssaySession *session, AssayView *view)
{
  AssayDeriveDialog *self = g_object_new (ASSAY_TYPE_DERIVE_DIALOG, "transient-for", parent, NULL);

  self->session = g_object_ref (session);
  self->view = g_object_ref (view);
  list_inputs (self);
  list_formulas (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->formula));
  return GTK_WINDOW (self);
}
