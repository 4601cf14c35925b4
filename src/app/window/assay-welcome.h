#pragma once

#include <adwaita.h>

#include "assay-session.h"

/* What the window shows with no trial open: the ways to open one, recent files and the samples. */
#define ASSAY_TYPE_WELCOME (assay_welcome_get_type ())
G_DECLARE_FINAL_TYPE (AssayWelcome, assay_welcome, ASSAY, WELCOME, AdwBin)

/* By a name of the action win.open-samples. */
void assay_session_open_samples (AssaySession *session, const char *name);
