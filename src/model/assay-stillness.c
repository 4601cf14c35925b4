#include "assay-stillness.h"

#include <math.h>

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

AssayStillness
assay_timeline_measure_stillness (const AssayTimeline *timeline, const GArray *threads, double from,
                                  double to)
{
  g_autoptr (GArray) switches = g_array_new (FALSE, FALSE, sizeof (Switch));
  AssayStillness stillness = { 0 };
  int n_running = 0, n_ready = 0;
  double since = from;

  for (guint i = 0; i < (threads != NULL ? threads : timeline->tracks)->len; i++)
    add_switches (switches, assay_timeline_track (
                                timeline, threads != NULL ? g_array_index (threads, guint, i) : i));
  if (switches->len == 0)
    return (AssayStillness){ NAN, NAN };

  g_array_sort (switches, compare_switches);
  g_array_append_vals (switches, &(Switch){ INFINITY }, 1);
  for (guint i = 0; i < switches->len; i++)
    {
      const Switch *change = &g_array_index (switches, Switch, i);
      double until = CLAMP (change->time, from, to);

      stillness.still += n_running == 0 ? until - since : 0;
      stillness.ready += n_running == 0 && n_ready > 0 ? until - since : 0;
      n_running += change->running;
      n_ready += change->ready;
      since = until;
    }
  return stillness;
}
