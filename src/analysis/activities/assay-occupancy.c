#include "assay-occupancy.h"

#include "assay-stillness.h"

static AssayStillness
find_stillness (AssayView *view)
{
  AssayTrial *trial = assay_view_get_trial (view);
  const char *stated = assay_metadata_lookup (assay_trial_get_metadata (trial), ASSAY_STILL_KEY);
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (guint));
  double from, to;

  if (assay_trial_get_timeline (trial) == NULL)
    return (AssayStillness){ stated != NULL && !assay_view_has_thread_selection (view) ? fmin (
                                 assay_metadata_parse_time (stated), assay_view_get_length (view))
                                                                                       : NAN,
                             NAN };
  for (guint nth = 0; nth < assay_view_get_n_threads (view); nth++)
    g_array_append_vals (threads, &(guint){ assay_view_get_thread (view, nth) }, 1);
  assay_view_get_time_range (view, &from, &to);
  return assay_timeline_measure_stillness (assay_trial_get_timeline (trial), threads, from, to);
}

AssayOccupancy
assay_view_measure_occupancy (AssayView *view, double cpu_time)
{
  double length = assay_view_get_length (view);
  AssayStillness stillness;

  if (!assay_trial_has_length (assay_view_get_trial (view)))
    return (AssayOccupancy){ cpu_time, 0, NAN };
  stillness = find_stillness (view);
  return (AssayOccupancy){ length,
                           isnan (stillness.still) ? fmax (length - cpu_time, 0) : stillness.still,
                           stillness.ready };
}
