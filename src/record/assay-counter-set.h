#pragma once

#include <glib.h>

/* Counters that follow a process, with its threads and descendants, once it starts its program. */
typedef struct _AssayCounterSet AssayCounterSet;

struct _AssayCounterSet
{
  /* What does the counting, as a recording names it. */
  const char *source;
  /* The running totals, in the order of the events. @totals has room for the most that a set has.
   */
  gboolean (*read) (AssayCounterSet *set, gint64 *totals, GError **error);
  void (*free) (AssayCounterSet *set);
};

#define ASSAY_MAX_RECORDED_EVENTS 32
