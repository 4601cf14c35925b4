#pragma once

#include "assay-query.h"
#include "assay-table.h"

/* Both have a row for each thread of the view, which starts with its index (thread) and its
 * node.context.thread (id). */

/* Then the sum of the thread's timers in the query's metric (total), and where it ran (host). */
AssayTable *assay_list_threads (AssayView *view, const AssayQuery *query, GError **error);

/* Then the view's selected event on that thread: exclusive, inclusive, calls. */
AssayTable *assay_event_across_threads (AssayView *whole, const AssayQuery *query, GError **error);

/* Fails, naming the trial, where the view has no single threads. */
gboolean assay_view_check_threads (AssayView *view, GError **error);

/* For other tables of threads. Fails where that does. */
AssayTable *assay_thread_table_new (AssayView *view, GError **error);
const AssayThread *assay_thread_table_add_row (AssayTable *table, AssayView *view, guint index);
