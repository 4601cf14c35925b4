#pragma once

#include "assay-chrome-events.h"

/* How a thread's calls nest, which the file does not say. */

typedef struct
{
  guint n_unfinished, n_cut;
} AssayChromeRepairs;

/* Pairs the marks, ends what is unfinished, and sorts the calls, callers first. */
gboolean assay_chrome_thread_sort_calls (AssayChromeThread *thread, AssayChromeRepairs *repairs,
                                         GError **error);

/* For sorted calls of a CPU: makes each end with its caller at the latest. */
void assay_chrome_calls_nest (AssayChromeCalls *calls, AssayChromeRepairs *repairs);

#define ASSAY_MAX_CHROME_LANES 64

/* For those of a GPU's stream, which never nest: moves each that overlaps an earlier one to the
 * first lane that is free. Lane 0 has them all at first, and the others are empty. */
gboolean assay_chrome_calls_spread (AssayChromeCalls lanes[ASSAY_MAX_CHROME_LANES],
                                    AssayChromeRepairs *repairs, GError **error);
