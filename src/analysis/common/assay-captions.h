#pragma once

#include "assay-view.h"

/* How the titles of tables and charts name a view, its threads and its time. */

/* "11.000 s to 19.000 s" */
char *assay_describe_time_range (double from, double to);
/* Adds that to a caption, if the view's profile is of a range of an event trace. */
void assay_view_add_time_clause (AssayView *view, GString *line);

/* What the trace calls a thread, or else "Thread 3". A sampled one is "sort 4711" or "Rank 2". */
char *assay_view_name_thread (AssayView *view, guint thread);

/* "run-1 and 2 repeats" */
char *assay_view_name_with_repeats (AssayView *view);
/* "run-1 against run-2", or "run-1: rank 0 against rank 3" */
char *assay_make_comparison_title (AssayView *a, AssayView *b);
