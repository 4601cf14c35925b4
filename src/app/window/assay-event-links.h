#pragma once

#include "assay-window.h"

/* The actions of a table's or chart's menu that show an event on other pages. Before its menu
 * opens, a widget activates event.aim with the full name under the pointer, which enables those
 * that apply. */
void assay_window_add_event_links (AssayWindow *window);
