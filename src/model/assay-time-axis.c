#include "assay-time-axis.h"

AssayTimeAxis *
assay_time_axis_new_regular (gsize n_samples, double start, double step)
{
  AssayTimeAxis axis = { .n_samples = n_samples, .start = start, .step = step };

  return g_atomic_rc_box_dup (sizeof axis, &axis);
}

AssayTimeAxis *
assay_time_axis_new_explicit (gsize n_samples, double *edges)
{
  AssayTimeAxis axis = { .n_samples = n_samples, .edges = edges };

  return g_atomic_rc_box_dup (sizeof axis, &axis);
}

AssayTimeAxis *
assay_time_axis_ref (AssayTimeAxis *axis)
{
  return g_atomic_rc_box_acquire (axis);
}

static void
clear_axis (gpointer axis)
{
  g_free (((AssayTimeAxis *) axis)->edges);
}

void
assay_time_axis_unref (AssayTimeAxis *axis)
{
  g_atomic_rc_box_release_full (axis, clear_axis);
}

gsize
assay_time_axis_count_before (const AssayTimeAxis *axis, double time)
{
  gsize low = 0, high = axis->n_samples;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (assay_time_axis_edge (axis, middle) < time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

double
assay_time_axis_snap (const AssayTimeAxis *axis, double time)
{
  gsize next = assay_time_axis_count_before (axis, time);
  double after = assay_time_axis_edge (axis, next);
  double before = next > 0 ? assay_time_axis_edge (axis, next - 1) : after;

  return time - before < after - time ? before : after;
}
