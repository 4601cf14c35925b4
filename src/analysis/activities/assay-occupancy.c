#include "assay-occupancy.h"

typedef struct
{
  double time;
  /* What it adds to the number of threads that run, and that could. */
  gint8 running, ready;
} Switch;

static int
compare_switches (gconstpointer a, gconstpointer b)
{
  return (((const Switch *) a)->time > ((const Switch *) b)->time)
         - (((const Switch *) a)->time < ((const Switch *) b)->time);
}

static void
add_switches (GArray *switches, const AssayTrack *track)
{
  for (gsize i = 0; i < track->n_states; i++)
    {
      guint8 before = i > 0 ? track->states[i - 1] : ASSAY_STATE_ENDED, after = track->states[i];
      Switch change = { track->state_times[i],
                        (gint8) ((after == ASSAY_STATE_RUNNING) - (before == ASSAY_STATE_RUNNING)),
                        (gint8) ((after == ASSAY_STATE_READY) - (before == ASSAY_STATE_READY)) };

      g_array_append_val (switches, change);
    }
}

AssayOccupancy
assay_view_measure_occupancy (AssayView *view, double cpu_time)
{
  const AssayTimeline *timeline = assay_trial_get_timeline (assay_view_get_trial (view));
  g_autoptr (GArray) switches = g_array_new (FALSE, FALSE, sizeof (Switch));
  AssayOccupancy occupancy = { assay_view_get_length (view) };
  int n_running = 0, n_ready = 0;
  double from, to, since;

  if (!assay_trial_has_length (assay_view_get_trial (view)))
    return (AssayOccupancy){ cpu_time, 0, NAN };
  for (guint nth = 0; timeline != NULL && nth < assay_view_get_n_threads (view); nth++)
    add_switches (switches, assay_timeline_track (timeline, assay_view_get_thread (view, nth)));
  if (switches->len == 0)
    return (AssayOccupancy){ occupancy.length, fmax (occupancy.length - cpu_time, 0), NAN };

  assay_view_get_time_range (view, &from, &to);
  g_array_sort (switches, compare_switches);
  g_array_append_vals (switches, &(Switch){ INFINITY }, 1);
  since = from;
  for (guint i = 0; i < switches->len; i++)
    {
      const Switch *change = &g_array_index (switches, Switch, i);
      double until = CLAMP (change->time, from, to);

      occupancy.still += n_running == 0 ? until - since : 0;
      occupancy.ready += n_running == 0 && n_ready > 0 ? until - since : 0;
      n_running += change->running;
      n_ready += change->ready;
      since = until;
    }
  return occupancy;
}
