#pragma once

#include "assay-view.h"

/* A part of a trace, in microseconds. */
typedef struct
{
  double from, to;
} AssayStretch;

static inline double
assay_stretch_get_length (AssayStretch stretch)
{
  return stretch.to - stretch.from;
}

/* The view's time range. It ends at NaN where the run's length is not known. */
AssayStretch assay_stretch_of_view (AssayView *view);

/* What can be measured of a stretch. */
typedef enum
{
  ASSAY_QUANTITY_START,
  ASSAY_QUANTITY_DURATION,
  /* Sums. */
  ASSAY_QUANTITY_INSTRUCTIONS,
  ASSAY_QUANTITY_CYCLES,
  ASSAY_QUANTITY_PROCESSOR_TIME,
  /* Ratios of sums. */
  ASSAY_QUANTITY_RUNNING_MIPS,
  ASSAY_QUANTITY_WALL_MIPS,
  ASSAY_QUANTITY_IPC,
  /* Cache misses per 1000 instructions. */
  ASSAY_QUANTITY_MPKI,
  /* Processor time over time, in percent. */
  ASSAY_QUANTITY_CPU_USE,
  /* The share of the time that a processor ran: by the task clock, the clock or the speed where
   * there is one, else against the busiest part of the trace. */
  ASSAY_QUANTITY_BUSY,
  ASSAY_N_QUANTITIES,
} AssayQuantity;

/* Measures stretches of one trace. */
typedef struct
{
  /* Of the cache whose misses it gives; 0 for none. */
  guint cache_level;

  /*< private >*/
  AssaySeries *series[ASSAY_N_QUANTITIES];
  /* Cycles in a microsecond of a processor that never rests. */
  double full_rate;
  gboolean has_busy_share;
} AssayMeter;

/* It gives the misses of the first cache that the trace counts, and @other too unless NULL. */
AssayMeter *assay_meter_new (AssayView *view, AssayView *other);
void assay_meter_free (AssayMeter *meter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayMeter, assay_meter_free)

gboolean assay_meter_has (const AssayMeter *meter, AssayQuantity quantity);
/* NaN where there is no value. */
double assay_meter_read (const AssayMeter *meter, AssayQuantity quantity, AssayStretch stretch);
gboolean assay_meter_is_idle (const AssayMeter *meter, AssayStretch stretch);

/* What was counted in the stretch, with any gaps filled at the rate of the rest. */
double assay_stretch_measure_sum (AssayStretch stretch, AssaySeries *count);

/* A count over the microseconds of the stretch in which it was counted. */
double assay_stretch_measure_rate (AssayStretch stretch, AssaySeries *count);
