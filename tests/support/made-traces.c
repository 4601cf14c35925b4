#include "made-traces.h"

#include <math.h>

#include "assay-counter.h"
#include "scratch.h"

#define RESTING_SHARE 0.02
#define SPIKE_HEIGHT 30

static double
draw_normal (GRand *random)
{
  return sqrt (-2 * log (1 - g_rand_double (random))) * cos (2 * G_PI * g_rand_double (random));
}

static AssayTimeAxis *
make_axis (const TraceRecipe *recipe, gsize n_samples, GRand *random)
{
  double interval = recipe->interval > 0 ? recipe->interval : 1000, *edges;

  if (recipe->jitter == 0)
    return assay_time_axis_new_regular (n_samples, 0, interval);
  edges = g_new0 (double, n_samples + 1);
  for (gsize i = 0; i < n_samples; i++)
    edges[i + 1] = edges[i]
                   + round (interval * (1 + recipe->jitter * g_rand_double_range (random, -1, 1))
                            * (i + 1 < n_samples ? 1 : 0.1));
  return assay_time_axis_new_explicit (n_samples, edges);
}

static double
get_rate (const TraceStep *step, guint counter, gsize nth)
{
  double rate = (double[]){ step->instructions, step->misses, step->cycles }[counter];

  if (counter == 0 && step->ramp > 0)
    rate *= 1 + (step->ramp - 1) * (double) nth / (double) step->n_samples;
  return step->period > 0 && nth % step->period >= step->n_awake ? rate * RESTING_SHARE : rate;
}

static double *
make_counts (const TraceRecipe *recipe, const TraceStep *steps, guint counter,
             const AssayTimeAxis *axis, GRand *random)
{
  double *counts = g_new (double, axis->n_samples), drift = draw_normal (random);
  double kept = recipe->memory > 0 ? exp (-1 / recipe->memory) : 0;
  gsize at = 0;

  for (const TraceStep *step = steps; step->n_samples > 0; step++)
    for (gsize i = 0; i < step->n_samples; i++, at++)
      {
        drift = kept * drift + sqrt (1 - kept * kept) * draw_normal (random);
        counts[at] =
            round (get_rate (step, counter, i) * exp (recipe->noise * drift)
                   * (g_rand_double (random) < recipe->spikes ? SPIKE_HEIGHT : 1)
                   * (assay_time_axis_edge (axis, at + 1) - assay_time_axis_edge (axis, at)));
      }
  return counts;
}

AssayView *
make_trace_from (const char *name, const TraceRecipe *recipe, const TraceStep *steps)
{
  static const char *const usual[] = { ASSAY_COUNTER_INSTRUCTIONS, "PAPI_L1_DCM",
                                       ASSAY_COUNTER_CYCLES };
  g_autoptr (AssayTrial) trial = assay_trial_new ("pec");
  g_autoptr (GRand) random = g_rand_new_with_seed (recipe->seed);
  g_autoptr (AssayTimeAxis) axis = NULL;
  gsize n_samples = 0;

  for (const TraceStep *step = steps; step->n_samples > 0; step++)
    n_samples += step->n_samples;
  axis = make_axis (recipe, n_samples, random);
  for (guint i = 0; i < G_N_ELEMENTS (usual); i++)
    {
      const char *counter = recipe->counters[i] != NULL ? recipe->counters[i] : usual[i];
      const AssaySeriesInfo info = { counter, counter, counter, ASSAY_SERIES_COUNT,
                                     g_str_equal (counter, ASSAY_COUNTER_TASK_CLOCK)
                                         ? ASSAY_UNIT_MICROSECONDS
                                         : ASSAY_UNIT_COUNT };

      if (*counter != '\0')
        assay_trial_take_series (
            trial,
            assay_series_new_double (&info, axis, make_counts (recipe, steps, i, axis, random)));
    }
  assay_trial_set_origin (trial, name, name);
  assay_trial_seal (trial);
  return hold (assay_view_new (trial));
}
