#pragma once

#include <adwaita.h>

#include "assay-recording-bar.h"

/* Asks what to record, and has the bar start it. It stays up, with the cause, if that fails, and
 * keeps what was entered for the next time. */
#define ASSAY_TYPE_RECORD_DIALOG (assay_record_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AssayRecordDialog, assay_record_dialog, ASSAY, RECORD_DIALOG, AdwWindow)

GtkWindow *assay_record_dialog_new (GtkWindow *parent, AssayRecordingBar *bar);
