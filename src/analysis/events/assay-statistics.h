#pragma once

#include "assay-query.h"

/* One event over the view's CPU threads; or a device's over the processes that have devices, each
 * with the sum of its streams. */
typedef struct
{
  /* The statistic that was asked for; NaN where there is none. */
  double value[ASSAY_N_MEASURES];
  /* The total, whichever statistic that was. */
  double total[ASSAY_N_MEASURES];
} AssayEventFigures;

/* One entry for each event of the profile, which the view must have. docs/numbers.md gives the
 * rules. */
AssayEventFigures *assay_statistics_compute (AssayView *view, const AssayMetric *metric,
                                             AssayStatistic statistic, gboolean callers_only,
                                             GError **error);

/* The exclusive values of the CPU's flat timers together. */
double assay_statistics_sum_timers (const AssayProfile *profile, const AssayEventFigures *figures);

/* Whether some flat events of this kind have exclusive totals above 0 and others below. No event
 * then has a share. */
gboolean assay_statistics_have_both_signs (const AssayProfile *profile, const AssayMetric *metric,
                                           const AssayEventFigures *figures, AssayEventKind kind);
