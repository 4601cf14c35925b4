#pragma once

#include "assay-metric.h"

/* The rules, the parts of a report and the window's pages all ask for the same few passes over a
 * run's cells. Where the run has many threads, those take long and their results are small beside
 * it, so they are kept with the trial, as its data under this key. */
#define ASSAY_RECALL_KEY "assay-recall"

/* Returns NULL on failure. What it makes must not hold the view. */
typedef GBytes *(*AssayMakeFunc) (AssayView *view, gpointer data, GError **error);

/* What @make gives, which may depend only on the trial, the view's threads and time, @name and
 * @metric. @metric may be NULL. A thread that asks while another makes it waits for that one. */
GBytes *assay_view_recall (AssayView *view, const char *name, const AssayMetric *metric,
                           AssayMakeFunc make, gpointer data, GError **error);
