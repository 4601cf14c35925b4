#pragma once

#include "assay-recording-bar.h"

/* The actions that record, and what the bar's window says and asks around a recording. */
void assay_set_up_recording (AssayRecordingBar *bar, AssaySession *session);
