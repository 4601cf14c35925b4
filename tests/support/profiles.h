#pragma once

#include "assay-view.h"

/* Synthetic profiles with any metrics, and views of them. */

/* @metrics are separated by commas. In @threads, | separates threads and ; events. An event is its
 * name, its calls, and a value for each metric: "f 1 10; g 2 5 | f 1 20". A value written 10/30 is
 * exclusive/inclusive, and calls written 1/4 are calls/subroutines. In a name, ~ is a space and >
 * is the arrow of a call path. Each thread is a process of its own, unless it starts with &, which
 * puts it into the one before. One that starts with &0 or &1 is a stream of that GPU. */
const char *write_profile (const char *name, const char *metrics, const char *threads);
#define load_profile(name, metrics, threads) load_view (write_profile (name, metrics, threads))

/* In TIME. @describe gives one thread's events. */
AssayView *load_threads (guint n_threads, const char *(*describe) (guint thread));
/* Each thread spends 10 µs in "f". */
AssayView *load_even_run (guint n_threads);

/* @list is as in "0-3,8". */
AssayView *only_threads (AssayView *view, const char *list);
AssayView *with_formula (AssayView *view, const char *name, const char *text);
AssayView *with_repeat (AssayView *view, AssayView *repeat);
