#pragma once

#include "assay-chrome-events.h"
#include "assay-trace.h"

/* What the programs that write trace events mean by their names and categories. */

/* Tells the writer of a file that is cut off before the key that would. */
void assay_chrome_guess_writers (AssayChromeEvents *events);

/* Drops the calls that only repeat the time of others. */
void assay_chrome_drop_repeats (const AssayChromeEvents *events, AssayChromeThread *thread);

/* The number of the GPU whose stream the thread is; NULL for a thread of the CPU. */
char *assay_chrome_find_device (const AssayChromeEvents *events, const AssayChromeThread *thread);

/* Gives a function in the trace to each name that some thread still calls. */
gboolean assay_chrome_define_functions (AssayChromeEvents *events, AssayTrace *trace,
                                        GError **error);
