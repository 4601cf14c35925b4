#pragma once

#include <gtk/gtk.h>

#include "assay-palette.h"

/* A bar in a table cell. */
#define ASSAY_TYPE_BAR (assay_bar_get_type ())
G_DECLARE_FINAL_TYPE (AssayBar, assay_bar, ASSAY, BAR, GtkWidget)

/* The ends are fractions of the width. */
void assay_bar_set (AssayBar *self, double from, double to, AssayInk ink);
