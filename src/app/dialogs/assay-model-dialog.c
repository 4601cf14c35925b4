#include "assay-model-dialog.h"

#include <glib/gi18n-lib.h>

#include "assay-dialogs.h"
#include "assay-number-text.h"
#include "assay-saved-definitions.h"
#include "assay-widgets.h"

struct _AssayModelDialog
{
  AdwMessageDialog parent_instance;

  /* Its second column has an entry for each coefficient. */
  GtkGrid *grid;
  AssaySession *session;
  AssayPowerModel model;
};

G_DEFINE_FINAL_TYPE (AssayModelDialog, assay_model_dialog, ADW_TYPE_MESSAGE_DIALOG)

static GtkWidget *
get_entry (AssayModelDialog *self, AssayCoefficient coefficient)
{
  return gtk_grid_get_child_at (self->grid, 1, (int) coefficient);
}

static void
on_edited (AssayModelDialog *self)
{
  gboolean all_are_valid = TRUE;

  for (AssayCoefficient i = 0; i < ASSAY_N_COEFFICIENTS; i++)
    {
      GtkWidget *entry = get_entry (self, i);
      gboolean is_valid = assay_parse_coefficient (gtk_editable_get_text (GTK_EDITABLE (entry)),
                                                   &self->model.coefficients[i]);

      (is_valid ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (entry, "error");
      gtk_widget_set_tooltip_text (
          entry, is_valid ? NULL : _ ("Enter a number from 0 up, without a thousands separator"));
      all_are_valid &= is_valid;
    }
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "apply", all_are_valid);
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "save", all_are_valid);
}

static void
show_model (AssayModelDialog *self, const AssayPowerModel *model)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (AssayCoefficient i = 0; i < ASSAY_N_COEFFICIENTS; i++)
    gtk_editable_set_text (GTK_EDITABLE (get_entry (self, i)),
                           assay_number_to_ascii (number, model->coefficients[i]));
}

static void
on_restore (AssayModelDialog *self)
{
  show_model (self, &assay_default_power_model);
}

static void
on_response (AssayModelDialog *self, const char *response)
{
  g_autoptr (GError) error = NULL;

  if (!g_str_equal (response, "apply") && !g_str_equal (response, "save"))
    return;
  assay_session_set_power_model (self->session, &self->model);
  if (g_str_equal (response, "save") && !assay_save_power_model (&self->model, &error))
    assay_show_error (gtk_window_get_transient_for (GTK_WINDOW (self)),
                      _ ("Could Not Save the Model"), error->message);
}

static void
assay_model_dialog_finalize (GObject *object)
{
  g_clear_object (&ASSAY_MODEL_DIALOG (object)->session);
  G_OBJECT_CLASS (assay_model_dialog_parent_class)->finalize (object);
}

static void
assay_model_dialog_class_init (AssayModelDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_model_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("dialogs/model-dialog"));
  gtk_widget_class_bind_template_child (widget_class, AssayModelDialog, grid);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_restore);
  gtk_widget_class_bind_template_callback (widget_class, on_response);
}

static void
assay_model_dialog_init (AssayModelDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWindow *
assay_model_dialog_new (GtkWindow *parent, AssaySession *session)
{
  AssayModelDialog *self = g_object_new (ASSAY_TYPE_MODEL_DIALOG, "transient-for", parent, NULL);

  self->session = g_object_ref (session);
  show_model (self, &assay_session_get_definitions (session)->power_model);
  return GTK_WINDOW (self);
}
