#include "assay-least-speed.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-series-list.h"
#include "assay-speed.h"

/* PEC counts cycles in steps of 64, and its timer is not exact. */
#define TOLERANCE 0.005

/* A PEC trace is of one core, so its busiest sample tells. An event trace adds up its threads, over
 * samples whose edges are estimates, so only its mean does. Other traces are of any number of
 * cores. */
static double
measure_cycles_per_microsecond (AssayTrial *trial, AssaySeries *cycles)
{
  const AssayProfile *profile = assay_trial_get_profile (trial);
  const AssayTimeAxis *axis = assay_series_get_axis (cycles);
  double length = assay_time_axis_edge (axis, axis->n_samples) - assay_time_axis_edge (axis, 0);

  if (g_str_equal (assay_trial_get_format (trial), "pec"))
    return assay_series_summarise (cycles, 0, G_MAXSIZE).max / axis->step;
  if (profile != NULL)
    return assay_series_summarise (cycles, 0, G_MAXSIZE).sum / length / profile->threads->len;
  return 0;
}

double
assay_trial_get_least_speed (AssayTrial *trial)
{
  AssaySeries *cycles =
      assay_trace_takes_speed (trial) ? assay_trace_find_count (trial, ASSAY_COUNTER_CYCLES) : NULL;
  double hertz = cycles != NULL ? 1e6 * round (measure_cycles_per_microsecond (trial, cycles)) : 0;

  return assay_speed_check (hertz, NULL) ? hertz : 0;
}

gboolean
assay_speed_is_too_low (AssayTrial *trial, double hertz)
{
  /* Half a megahertz is the rounding. */
  return hertz > 0 && hertz + 0.5e6 < (1 - TOLERANCE) * assay_trial_get_least_speed (trial);
}

char *
assay_view_warn_of_speed (AssayView *view)
{
  AssayTrial *trial = assay_view_get_trial (view);
  g_autofree char *given = NULL;
  g_autofree char *least = NULL;

  if (!assay_speed_is_too_low (trial, assay_view_get_speed (view)))
    return NULL;
  given = assay_speed_format (assay_view_get_speed (view));
  least = assay_speed_format (assay_trial_get_least_speed (trial));
  return g_strdup_printf (_ ("%s cannot be the processor speed: the cycles in the trace need at "
                             "least %s. Running MIPS comes out too low"),
                          given, least);
}
