#include "assay-phases.h"

#include <math.h>

#include "assay-cancelling.h"
#include "assay-change-points.h"
#include "assay-trace-counters.h"

#define MAX_PHASE_COUNTS 16

GPtrArray *
assay_trace_list_phase_counts (AssayTrial *trial)
{
  const GPtrArray *series = assay_trial_get_series (trial);
  GPtrArray *counts = g_ptr_array_new ();

  for (guint i = 0; i < series->len && counts->len < MAX_PHASE_COUNTS; i++)
    if (assay_series_get_info (series->pdata[i])->kind == ASSAY_SERIES_COUNT
        && (counts->len == 0
            || assay_series_get_axis (series->pdata[i])
                   == assay_series_get_axis (counts->pdata[0])))
      g_ptr_array_add (counts, series->pdata[i]);
  return counts;
}

static gpointer
find_phases (AssayTrial *trial)
{
  g_autoptr (GPtrArray) counts = assay_trace_list_phase_counts (trial);
  g_autoptr (GArray) points = counts->len > 0 ? assay_find_change_points (counts) : NULL;
  GArray *phases;
  AssayStretch rest;

  if (assay_is_cancelled ())
    return NULL;

  phases = g_array_new (FALSE, FALSE, sizeof (AssayPhase));
  assay_trial_get_time_extent (trial, &rest.from, &rest.to);
  for (guint i = 0; points != NULL && i < points->len; i++)
    {
      double border = assay_time_axis_edge (assay_series_get_axis (counts->pdata[0]),
                                            g_array_index (points, gsize, i));

      if (border <= rest.from || border >= rest.to)
        continue;
      g_array_append_vals (phases, &(AssayPhase){ { rest.from, border }, phases->len + 1 }, 1);
      rest.from = border;
    }
  if (rest.to > rest.from)
    g_array_append_vals (phases, &(AssayPhase){ rest, phases->len + 1 }, 1);
  return phases;
}

const GArray *
assay_trace_get_phases (AssayTrial *trial)
{
  static const GArray none;
  const GArray *phases =
      assay_trial_keep (trial, "assay-trace-phases", find_phases, (GDestroyNotify) g_array_unref);

  return phases != NULL ? phases : &none;
}

GArray *
assay_view_list_phases (AssayView *view)
{
  const GArray *all = assay_trace_get_phases (assay_view_get_trial (view));
  GArray *phases = g_array_new (FALSE, FALSE, sizeof (AssayPhase));
  AssayStretch range = assay_stretch_of_view (view);

  for (guint i = 0; i < all->len; i++)
    {
      AssayPhase phase = g_array_index (all, AssayPhase, i);

      phase.stretch = (AssayStretch){ fmax (phase.stretch.from, range.from),
                                      fmin (phase.stretch.to, range.to) };
      if (assay_stretch_get_length (phase.stretch) > 0)
        g_array_append_val (phases, phase);
    }
  return phases;
}
