#pragma once

#include <adwaita.h>

#include "assay-session.h"

/* Edits the power model's coefficients, for now or for good. */
#define ASSAY_TYPE_MODEL_DIALOG (assay_model_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AssayModelDialog, assay_model_dialog, ASSAY, MODEL_DIALOG, AdwMessageDialog)

GtkWindow *assay_model_dialog_new (GtkWindow *parent, AssaySession *session);
