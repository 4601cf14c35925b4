#include "assay-stretches.h"

#include <math.h>

#include "assay-trace-phases.h"

/* Of the range. */
#define MAX_BRIEF_SHARE 0.02
#define MAX_ALIKE_CHANGE 0.15

static gboolean
are_alike (const GPtrArray *counts, AssayStretch earlier, AssayStretch later)
{
  for (guint i = 0; i < counts->len; i++)
    {
      double before = assay_stretch_measure_rate (earlier, counts->pdata[i]);
      double after = assay_stretch_measure_rate (later, counts->pdata[i]);

      if (fabs (before - after) > MAX_ALIKE_CHANGE * fmax (before, after))
        return FALSE;
    }
  return TRUE;
}

GArray *
assay_list_stretches (AssayView *view)
{
  g_autoptr (GArray) phases = assay_view_list_phases (view);
  g_autoptr (GPtrArray) counts = assay_trace_list_telling_counts (assay_view_get_trial (view));
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (AssayStretch));
  double brief = MAX_BRIEF_SHARE * assay_stretch_get_length (assay_stretch_of_view (view));

  for (guint i = 0; i < phases->len; i++)
    {
      AssayStretch stretch = g_array_index (phases, AssayTracePhase, i).stretch;
      AssayStretch *earlier =
          stretches->len > 1 ? &g_array_index (stretches, AssayStretch, stretches->len - 2) : NULL;

      if (earlier != NULL && stretch.from - earlier->to < brief
          && are_alike (counts, *earlier, stretch))
        {
          earlier->to = stretch.to;
          g_array_set_size (stretches, stretches->len - 1);
        }
      else
        {
          g_array_append_val (stretches, stretch);
        }
    }
  return stretches;
}
