#pragma once

#include <glib.h>

static inline double
milliseconds_since (gint64 start)
{
  return (double) (g_get_monotonic_time () - start) / 1000;
}
