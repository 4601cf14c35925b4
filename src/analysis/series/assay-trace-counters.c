#include "assay-trace-counters.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-metric.h"

/* A count times @factor, over another count or else the microseconds that passed. With a clock,
 * the other is cycles, and stands for the microseconds that the core was clocked. */
typedef struct
{
  AssaySeries *count, *per, *clock;
  double factor;
} Ratio;

/* What the trial's series give without the user's speed. It is kept with the trial, so that a new
 * speed only scales these, and their levels are built once. */
typedef struct
{
  gboolean has_instructions, has_clock, has_task_clock;
  /* MIPS where the trace has a clock; else instructions per cycle. */
  AssaySeries *running;
  AssaySeries *wall, *cpu_use;
} Derived;

/* The series that goes by that very name, or else the first that is another spelling of it. */
static AssaySeries *
find_counter (AssayTrial *trial, const char *usual_name, const AssaySeries *sampled_with,
              gboolean only_counts)
{
  const GPtrArray *series = assay_trial_get_series (trial);
  AssaySeries *found = NULL;

  for (guint i = 0; i < series->len; i++)
    {
      const char *name = assay_series_get_info (series->pdata[i])->counter;

      if ((only_counts && assay_series_get_info (series->pdata[i])->kind != ASSAY_SERIES_COUNT)
          || (sampled_with != NULL
              && assay_series_get_axis (series->pdata[i]) != assay_series_get_axis (sampled_with)))
        continue;
      if (g_str_equal (name, usual_name))
        return series->pdata[i];
      if (found == NULL && g_str_equal (assay_counter_get_usual_name (name), usual_name))
        found = series->pdata[i];
    }
  return found;
}

/* An event trace can hold one without a unit. */
static AssaySeries *
find_task_clock (AssayTrial *trial, const AssaySeries *sampled_with)
{
  AssaySeries *clock = find_counter (trial, ASSAY_COUNTER_TASK_CLOCK, sampled_with, FALSE);

  return clock != NULL && assay_series_get_info (clock)->unit == ASSAY_UNIT_MICROSECONDS
                 && assay_series_get_info (clock)->kind == ASSAY_SERIES_COUNT
             ? clock
             : NULL;
}

static void
ratio_free (gpointer data)
{
  Ratio *ratio = data;

  g_clear_pointer (&ratio->count, assay_series_unref);
  g_clear_pointer (&ratio->per, assay_series_unref);
  g_clear_pointer (&ratio->clock, assay_series_unref);
  g_free (ratio);
}

/* A sample is left out if its clock is 0, or if a part of it was not counted. */
static void
read_ratio (gpointer source, gsize first, gsize count, double *amounts, double *weights)
{
  const Ratio *ratio = source;
  const AssayTimeAxis *axis = assay_series_get_axis (ratio->count);
  double hertz[ASSAY_SERIES_BLOCK];

  assay_series_read (ratio->count, first, count, amounts);
  if (ratio->per != NULL)
    assay_series_read (ratio->per, first, count, weights);
  if (ratio->clock != NULL)
    assay_series_read (ratio->clock, first, count, hertz);
  for (gsize i = 0; i < count; i++)
    {
      amounts[i] *= ratio->factor;
      if (ratio->per == NULL)
        weights[i] =
            assay_time_axis_edge (axis, first + i + 1) - assay_time_axis_edge (axis, first + i);
      else if (ratio->clock != NULL)
        weights[i] *= hertz[i] > 0 ? 1e6 / hertz[i] : NAN;
      if (isnan (amounts[i] + weights[i]))
        amounts[i] = weights[i] = 0;
    }
}

static AssaySeries *
new_ratio (const char *id, const char *title, AssayUnit unit, Ratio ratio)
{
  const AssaySeriesInfo info = { id, title, id, ASSAY_SERIES_RATIO, unit };
  AssaySeries *series;

  assay_series_ref (ratio.count);
  assay_series_ref_if_any (ratio.per);
  assay_series_ref_if_any (ratio.clock);
  series = assay_series_new_computed (&info, assay_series_get_axis (ratio.count), read_ratio,
                                      g_memdup2 (&ratio, sizeof ratio), ratio_free);
  assay_series_inherit_gaps (series, ratio.count);
  assay_series_inherit_gaps (series, ratio.per);
  return series;
}

static gpointer
derive (AssayTrial *trial)
{
  AssaySeries *instructions = find_counter (trial, ASSAY_COUNTER_INSTRUCTIONS, NULL, FALSE);
  AssaySeries *task_clock = find_task_clock (trial, instructions);
  Ratio running = { instructions, task_clock, .factor = 1 };
  Derived *derived = g_new0 (Derived, 1);

  derived->has_instructions = instructions != NULL;
  derived->has_task_clock = task_clock != NULL;
  if (task_clock != NULL && assay_trace_has_length (trial))
    derived->cpu_use = new_ratio (ASSAY_SERIES_CPU_USE, _ ("CPU use"), ASSAY_UNIT_PERCENT,
                                  (Ratio){ task_clock, .factor = 100 });
  if (instructions == NULL)
    return derived;

  if (task_clock == NULL)
    {
      running.per = find_counter (trial, ASSAY_COUNTER_CYCLES, instructions, FALSE);
      running.clock = find_counter (trial, ASSAY_COUNTER_CLOCK, instructions, FALSE);
    }
  derived->has_clock = task_clock != NULL || running.clock != NULL;
  if (assay_trace_has_length (trial))
    derived->wall = new_ratio (ASSAY_SERIES_WALL_MIPS, _ ("Wall MIPS"), ASSAY_UNIT_MIPS,
                               (Ratio){ instructions, .factor = 1 });
  if (running.per != NULL)
    derived->running =
        new_ratio (ASSAY_SERIES_RUNNING_MIPS, _ ("Running MIPS"), ASSAY_UNIT_MIPS, running);
  return derived;
}

static void
derived_free (gpointer data)
{
  Derived *derived = data;

  g_clear_pointer (&derived->running, assay_series_unref);
  g_clear_pointer (&derived->wall, assay_series_unref);
  g_clear_pointer (&derived->cpu_use, assay_series_unref);
  g_free (derived);
}

static const Derived *
get_derived (AssayTrial *trial)
{
  return assay_trial_keep (trial, "assay-derived-series", derive, derived_free);
}

static void
add_stored (GPtrArray *list, AssayTrial *trial, gboolean gauges)
{
  const GPtrArray *stored = assay_trial_get_series (trial);

  for (guint i = 0; i < stored->len; i++)
    if ((assay_series_get_info (stored->pdata[i])->kind == ASSAY_SERIES_GAUGE) == gauges)
      g_ptr_array_add (list, assay_series_ref (stored->pdata[i]));
}

GPtrArray *
assay_series_list_inputs (AssayView *view)
{
  AssayTrial *trial = assay_view_get_trial (view);
  const Derived *derived = get_derived (trial);
  double factor = derived->has_clock ? 1 : assay_view_get_speed (view) / 1e6;
  GPtrArray *list = g_ptr_array_new_with_free_func ((GDestroyNotify) assay_series_unref);

  add_stored (list, trial, FALSE);
  if (derived->running != NULL && factor > 0)
    g_ptr_array_add (list, assay_series_new_scaled (assay_series_get_info (derived->running),
                                                    derived->running, factor));
  if (derived->wall != NULL)
    g_ptr_array_add (list, assay_series_ref (derived->wall));
  if (derived->cpu_use != NULL)
    g_ptr_array_add (list, assay_series_ref (derived->cpu_use));
  add_stored (list, trial, TRUE);
  return list;
}

static const AssayTimeAxis *
find_only_axis (AssayTrial *trial)
{
  const GPtrArray *series = assay_trial_get_series (trial);

  return series->len > 0 && !assay_trial_is_event_trace (trial)
             ? assay_series_get_axis (series->pdata[0])
             : NULL;
}

gboolean
assay_trace_is_total (AssayTrial *trial)
{
  /* A PEC trace can be cut down to one sample. */
  return find_only_axis (trial) != NULL && assay_time_axis_is_total (find_only_axis (trial))
         && !g_str_equal (assay_trial_get_format (trial), "pec");
}

gboolean
assay_trace_has_length (AssayTrial *trial)
{
  return find_only_axis (trial) == NULL || !assay_time_axis_is_timeless (find_only_axis (trial));
}

gboolean
assay_trace_has_mips (AssayTrial *trial)
{
  return get_derived (trial)->has_instructions;
}

gboolean
assay_trace_has_clock (AssayTrial *trial)
{
  return get_derived (trial)->has_clock;
}

gboolean
assay_trace_has_task_clock (AssayTrial *trial)
{
  return get_derived (trial)->has_task_clock;
}

gboolean
assay_trace_takes_speed (AssayTrial *trial)
{
  const Derived *derived = get_derived (trial);

  return derived->running != NULL && !derived->has_clock;
}

gboolean
assay_trial_takes_speed (AssayTrial *trial)
{
  const AssayProfile *profile = assay_trial_get_profile (trial);

  return assay_trace_takes_speed (trial)
         || (profile != NULL && assay_profile_takes_speed (profile));
}

AssaySeries *
assay_trace_find_count (AssayTrial *trial, const char *usual_name)
{
  return find_counter (trial, usual_name, NULL, TRUE);
}

AssaySeries *
assay_trace_find_processor_time (AssayTrial *trial)
{
  return assay_trace_has_task_clock (trial)
             ? assay_trace_find_count (trial, ASSAY_COUNTER_TASK_CLOCK)
             : NULL;
}

gboolean
assay_view_check_series (AssayView *view, GError **error)
{
  if (assay_trial_get_series (assay_view_get_trial (view))->len > 0)
    return TRUE;
  return assay_fail (error, ASSAY_ERROR_MISSING,
                     assay_trial_is_event_trace (assay_view_get_trial (view))
                         ? _ ("%s has no counters")
                         : _ ("%s is a profile: it has no counters over time"),
                     assay_view_get_name (view));
}

gboolean
assay_view_check_counter_trace (AssayView *view, GError **error)
{
  if (assay_trial_is_event_trace (assay_view_get_trial (view)))
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("%s is an event trace, and this takes a counter trace"),
                       assay_view_get_name (view));
  if (!assay_trace_has_length (assay_view_get_trial (view)))
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("%s does not say how long the run took. Add duration_time to the events "
                          "of perf stat"),
                       assay_view_get_name (view));
  return assay_view_check_series (view, error);
}

AssaySeries *
assay_trace_get_unscaled_mips (AssayTrial *trial)
{
  return get_derived (trial)->running;
}

AssaySeries *
assay_series_ref_if_any (AssaySeries *series)
{
  return series != NULL ? assay_series_ref (series) : NULL;
}
