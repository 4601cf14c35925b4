#pragma once

#include "assay-recording-bar.h"
#include "assay-window.h"

/* The actions that record, and what the window says and asks around a recording. */
void assay_window_set_up_recording (AssayWindow *window, AssayRecordingBar *bar);
