#pragma once

#include "assay-window.h"

/* Puts threads of the current trial into Compare. @lists is A's and B's with a slash between them,
 * as in "0/1-3". A side that is left out is the other threads. With neither, A is the selected
 * threads, or else the first cluster or thread. */
void assay_window_compare_threads (AssayWindow *window, const char *lists);

/* Adds the group "thread", for the menus of threads and clusters. Its action "aim" takes a list of
 * threads, which may be empty, and enables those of the others that apply to them. */
void assay_window_add_thread_links (AssayWindow *window);
