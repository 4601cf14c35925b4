#pragma once

#include <adwaita.h>

#include "assay-session.h"

/* Chooses a preset or writes a formula for one trial, and keeps the formulas that the user names.
 * Emits "chosen" with the name or formula to show, and closes. */
#define ASSAY_TYPE_DERIVE_DIALOG (assay_derive_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AssayDeriveDialog, assay_derive_dialog, ASSAY, DERIVE_DIALOG, AdwWindow)

GtkWindow *assay_derive_dialog_new (GtkWindow *parent, AssaySession *session, AssayView *view);
