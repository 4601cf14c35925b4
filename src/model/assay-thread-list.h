#pragma once

#include "assay-view.h"

/* Narrows the view to the threads that @text lists, as in "0-3,8". */
AssayView *assay_view_with_thread_list (AssayView *self, const char *text, GError **error);
/* Ascending numbers (guint) in that form, and the threads of a view that has a selection. */
char *assay_list_numbers (const GArray *numbers);
char *assay_view_list_threads (AssayView *self);
