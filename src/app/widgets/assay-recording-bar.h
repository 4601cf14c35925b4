#pragma once

#include "assay-recorder.h"
#include "assay-session.h"

/* Runs a recording, and shows that it does, while its trial grows in the session.
 *
 * Signals: "started" with a GError, or NULL once the command runs; "ended" after that, with two
 * strings that may be NULL: what went wrong, and where the recording is if not as was asked. */
#define ASSAY_TYPE_RECORDING_BAR (assay_recording_bar_get_type ())
G_DECLARE_FINAL_TYPE (AssayRecordingBar, assay_recording_bar, ASSAY, RECORDING_BAR, GtkBox)

void assay_recording_bar_set_session (AssayRecordingBar *self, AssaySession *session);

/* Takes over the content of @options. What the command prints goes to a log beside the output. */
void assay_recording_bar_start (AssayRecordingBar *self, AssayRecordOptions *options);
void assay_recording_bar_stop (AssayRecordingBar *self);
gboolean assay_recording_bar_is_busy (AssayRecordingBar *self);
/* Where the recording would be kept after Stop; NULL unless the command runs. */
const char *assay_recording_bar_get_path_if_stopped (AssayRecordingBar *self);

/* The file with what the last command printed; NULL if it printed nothing. */
const char *assay_recording_bar_get_log (AssayRecordingBar *self);
