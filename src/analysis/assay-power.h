#pragma once

#include "assay-table.h"
#include "assay-view.h"

/* Power and energy by the view's model, for one process, from the means of the flat timers over the
 * threads that call them. docs/power.md gives the model. */

typedef enum
{
  ASSAY_POWER_JOULES,
  ASSAY_POWER_WATTS,
  ASSAY_POWER_FLOP_PER_JOULE,
  ASSAY_POWER_IPC,
  ASSAY_POWER_ISSUED_PER_CYCLE,
  ASSAY_POWER_TIME,
  ASSAY_N_POWER_FIGURES,
} AssayPowerFigure;

/* Fails, naming the counters, where the trial lacks one that the model's energy needs. */
gboolean assay_view_check_power (AssayView *view, GError **error);

/* The first @limit events (0 for all) by @ranked, with exclusive values: event, joules, watts,
 * flop_per_joule, ipc, issued_per_cycle, time. A figure whose counter is missing is empty. */
AssayTable *assay_power_of_events (AssayView *view, AssayPowerFigure ranked, guint limit,
                                   GError **error);

/* The same figures in one row, from the main event's inclusive values. */
AssayTable *assay_power_of_run (AssayView *view, GError **error);
/* That row in words. */
char *assay_power_describe_run (AssayTable *run);

/* Of A's 20 events that take the most time, those that use more energy in B, then those that do
 * less work per joule, each in name order: event, list (joules or flop_per_joule), then the columns
 * of assay-differences.h. */
AssayTable *assay_power_regressions (AssayView *a, AssayView *b, GError **error);

/* Says that these are no measurements. */
const char *assay_power_get_disclaimer (void);
