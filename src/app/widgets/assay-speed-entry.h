#pragma once

#include <gtk/gtk.h>

#include "assay-document.h"

/* An entry for the processor speed that checks as the user types, and emits "edited". Its "layout"
 * is "inline", "compact" (no label) or "stacked" (for a dialog). */
#define ASSAY_TYPE_SPEED_ENTRY (assay_speed_entry_get_type ())
G_DECLARE_FINAL_TYPE (AssaySpeedEntry, assay_speed_entry, ASSAY, SPEED_ENTRY, GtkBox)

/* Shows the document's speed, and gives it each valid one that is typed. The entry is hidden
 * without a document, or with one that has no use for a speed. */
void assay_speed_entry_set_document (AssaySpeedEntry *self, AssayDocument *document);

/* Without a document, the trial that a speed is held against. */
void assay_speed_entry_set_trial (AssaySpeedEntry *self, AssayTrial *trial);

/* 0 for none, or for text that is not a speed. */
double assay_speed_entry_get_speed (AssaySpeedEntry *self);
void assay_speed_entry_set_speed (AssaySpeedEntry *self, double hertz);
