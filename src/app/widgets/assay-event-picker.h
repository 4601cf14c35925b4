#pragma once

#include <gtk/gtk.h>

/* A searchable list of the events to record, in which those that can be counted here can be ticked.
 * It fills itself, and emits "edited". */
#define ASSAY_TYPE_EVENT_PICKER (assay_event_picker_get_type ())
G_DECLARE_FINAL_TYPE (AssayEventPicker, assay_event_picker, ASSAY, EVENT_PICKER, GtkBox)

/* Never NULL. */
GStrv assay_event_picker_get_chosen (AssayEventPicker *self);
