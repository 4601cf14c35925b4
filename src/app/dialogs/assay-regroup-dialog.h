#pragma once

#include <adwaita.h>

#include "assay-document.h"

/* Previews new groups for a document's functions, and applies or saves them. */
#define ASSAY_TYPE_REGROUP_DIALOG (assay_regroup_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AssayRegroupDialog, assay_regroup_dialog, ASSAY, REGROUP_DIALOG, AdwWindow)

GtkWindow *assay_regroup_dialog_new (GtkWindow *parent, AssayDocument *document);
