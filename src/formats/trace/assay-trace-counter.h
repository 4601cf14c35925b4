#pragma once

#include <glib.h>

/* The time that a counter's value is about. */
typedef enum
{
  ASSAY_SPAN_SINCE_START,
  ASSAY_SPAN_INSTANT,
  ASSAY_SPAN_SINCE_LAST,
  ASSAY_SPAN_UNTIL_NEXT,
} AssayCounterSpan;

/* A counter as an event trace defines it. */
typedef struct
{
  const char *name, *unit;
  gboolean is_accumulated;
  AssayCounterSpan span;
  /* Whether it is read at the enters and leaves of the thread that it describes. */
  gboolean is_synchronous;

  /* The trace sets these. Values times @factor are stored, which makes times microseconds. */
  double factor;
  gboolean is_time;
  /* Its place among the counters that are metrics of the profile, or -1. */
  int metric;
} AssayTraceCounter;

/* What an accumulated counter counted between two samples. */
static inline double
assay_trace_counter_get_increase (const AssayTraceCounter *counter, double previous, double value)
{
  if (counter->span == ASSAY_SPAN_SINCE_LAST)
    return value;
  return counter->span == ASSAY_SPAN_UNTIL_NEXT ? previous : value - previous;
}
