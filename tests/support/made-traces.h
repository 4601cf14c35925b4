#pragma once

#include "assay-view.h"

/* Counter traces made in memory, step by step, from a seed. */

typedef struct
{
  gsize n_samples;
  /* In each microsecond. */
  double instructions, misses, cycles;
  /* The instructions rise evenly to this many times as much; 0 for none. */
  double ramp;
  /* It rests for all but the first @n_awake of each @period samples; 0 for never. */
  guint period, n_awake;
} TraceStep;

typedef struct
{
  guint32 seed;
  /* The standard deviation of the counts' logarithms, and over how many samples it lingers. */
  double noise, memory;
  /* The share of the samples that count 30 times too much. */
  double spikes;
  /* In microseconds; 0 for 1000. */
  double interval;
  /* The share by which intervals vary. With any, the last sample is cut short too. */
  double jitter;
  /* The counters that get the three rates, or "" to leave one out. NULL for instructions, level 1
   * misses and cycles. */
  const char *counters[3];
} TraceRecipe;

/* Ends with a step without samples. */
AssayView *make_trace_from (const char *name, const TraceRecipe *recipe, const TraceStep *steps);
#define make_trace(name, recipe, ...)                                                              \
  make_trace_from (name, &(recipe), (const TraceStep[]){ __VA_ARGS__, { 0 } })

/* As a recording on a machine without hardware counters: 1 of task clock is one processor. */
#define SOFTWARE_COUNTERS .counters = { "TASK_CLOCK", "PAGE_FAULTS", "" }
