#pragma once

#include "assay-clusters.h"

/* Threads against threads: the two sides of a comparison, taken from one run. */

/* Whether the views select different threads of one trial. @b may be NULL. */
gboolean assay_views_are_thread_sides (AssayView *a, AssayView *b);

/* For the middle of a sentence: "rank 3", "ranks 0-2,8" or "thread 5 (1.0.1)". */
char *assay_view_name_threads (AssayView *view);
/* The same for each of the trial's first @limit threads. */
GPtrArray *assay_view_name_each_thread (AssayView *view, guint limit);

/* Makes the named views of A and B. Each of @lists is such as "0-3,8", "rank:3" or "cluster:1", and
 * one may be NULL or empty for the threads that the other leaves. Without @clusters, the usual ones
 * are found if they are needed. */
gboolean assay_view_split_threads (AssayView *view, const char *const lists[2],
                                   const AssayClusters *clusters, AssayView *sides[2],
                                   GError **error);
