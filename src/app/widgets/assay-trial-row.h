#pragma once

#include "assay-session.h"

/* One trial in the sidebar's list. */
#define ASSAY_TYPE_TRIAL_ROW (assay_trial_row_get_type ())
G_DECLARE_FINAL_TYPE (AssayTrialRow, assay_trial_row, ASSAY, TRIAL_ROW, GtkBox)

/* @document is NULL while the row is not in use. */
void assay_trial_row_show (AssayTrialRow *self, AssaySession *session, AssayDocument *document);
