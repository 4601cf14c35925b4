#pragma once

#include "assay-session.h"

/* Puts each open trial on side A, on side B or on neither, to compare repeated runs. */
#define ASSAY_TYPE_RUNS_POPOVER (assay_runs_popover_get_type ())
G_DECLARE_FINAL_TYPE (AssayRunsPopover, assay_runs_popover, ASSAY, RUNS_POPOVER, GtkPopover)

void assay_runs_popover_set_session (AssayRunsPopover *self, AssaySession *session);
