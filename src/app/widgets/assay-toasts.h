#pragma once

#include <adwaita.h>

/* Shows a toast in the window of @widget, in place of those before it, which would pass for news if
 * they came back. Every toast must come through here. */
void assay_notify (gpointer widget, const char *text);
/* The same, with a button for a detailed action name. */
void assay_offer (gpointer widget, const char *text, const char *label, const char *action);
