#pragma once

#include <linux/perf_event.h>

#include "assay-sampled-run.h"

/* Makes metrics of perf's events. One is named as its event, without modifiers or the kind of
 * core, and a clock is TIME. Events of one name add up, unless they count the same thing twice. */
typedef struct _AssayPerfMetrics AssayPerfMetrics;

AssayPerfMetrics *assay_perf_metrics_new (AssaySampledRun *run);
void assay_perf_metrics_free (AssayPerfMetrics *metrics);

/* Once for each event, by a name such as "cpu_core/cycles:ppp/". @attr may be NULL. Returns the
 * run's metric, or -1 with an error. */
int assay_perf_metrics_add (AssayPerfMetrics *metrics, const char *event,
                            const struct perf_event_attr *attr, GError **error);

gboolean assay_perf_name_is_clock (const char *event);

/* For a file that has no names. */
char *assay_perf_make_up_name (const struct perf_event_attr *attr);
