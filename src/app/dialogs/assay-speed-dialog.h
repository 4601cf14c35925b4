#pragma once

#include <adwaita.h>

#include "assay-document.h"

/* Asks for the processor speed of a trial, and offers the clock of the machine that recorded it,
 * or else the last one entered. */
#define ASSAY_TYPE_SPEED_DIALOG (assay_speed_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AssaySpeedDialog, assay_speed_dialog, ASSAY, SPEED_DIALOG, AdwMessageDialog)

/* One dialog at a time: further trials wait their turn. */
void assay_ask_speed (GtkWindow *parent, AssayDocument *document);
