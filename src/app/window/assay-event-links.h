#pragma once

#include "assay-window.h"

/* The actions of a table's or chart's menu that show an event on other pages. Before its menu
 * opens, a widget activates event.aim with the full name under the pointer, which enables those
 * that apply. */
void assay_window_add_event_links (AssayWindow *window);

/* Of the event with this name or a part of it, in the current trial or in the comparison that is on
 * screen; or says why it cannot. */
void assay_window_show_source (AssayWindow *window, const char *name);
