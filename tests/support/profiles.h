#pragma once

#include "assay-explanation.h"
#include "assay-metric.h"

/* Profiles with any metrics, and what formulas and explanations make of them. */

/* @metrics are separated by commas. In @threads, | separates threads and ; events. An event is its
 * name, its calls, and a value for each metric: "f 1 10; g 2 5 | f 1 20". A value written 10/30 is
 * exclusive/inclusive, and calls written 1/4 are calls/subroutines. */
const char *write_profile (const char *name, const char *metrics, const char *threads);
#define load_profile(name, metrics, threads) load_view (write_profile (name, metrics, threads))

AssayView *with_formula (AssayView *view, const char *name, const char *text);
AssayView *with_repeat (AssayView *view, AssayView *repeat);

/* Each fails the test where the formula does not turn out as its name says. */
AssayMetric *accepted_metric (AssayView *view, const char *text);
const GError *refused_metric (AssayView *view, const char *text);

/* The mean exclusive value of the event "f". */
double value_of_f (AssayView *view, const char *text);

AssayExplanation *explain (AssayView *a, AssayView *b, gboolean is_weak);
