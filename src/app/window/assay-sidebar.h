#pragma once

#include <adwaita.h>

#include "assay-session.h"

/* The open trials, the library, and the details of the current one. */
#define ASSAY_TYPE_SIDEBAR (assay_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (AssaySidebar, assay_sidebar, ASSAY, SIDEBAR, AdwBin)

void assay_sidebar_set_session (AssaySidebar *self, AssaySession *session);
/* By a name of the action win.details. */
void assay_sidebar_show_details (AssaySidebar *self, const char *name);
