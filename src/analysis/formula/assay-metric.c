#include "assay-metric.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-counter.h"
#include "assay-error.h"
#include "assay-text.h"

/* Less than a share shows with its one decimal. */
#define NEGLIGIBLE 5e-4

/* In a profile's scope the stored metrics are inputs 0 to n - 1, and these follow. */
enum
{
  INPUT_CALLS,
  INPUT_SUBROUTINES
};

void
assay_metric_free (AssayMetric *metric)
{
  g_free (metric->name);
  assay_program_free (metric->program);
  g_free (metric);
}

double
assay_metric_compute_cell (const AssayMetric *metric, gsize cell, gboolean inclusive)
{
  const AssayProgram *program = metric->program;
  const double *const *columns = inclusive ? metric->inclusive : metric->exclusive;
  double inputs[ASSAY_PROGRAM_MAX_INPUTS];

  /* The model would give its idle power to an event that never ran. */
  if (cell == ASSAY_NO_CELL && program->uses_power_model && !program->is_additive)
    return NAN;
  for (guint i = 0; i < program->n_inputs; i++)
    inputs[i] = cell != ASSAY_NO_CELL ? columns[i][cell] : 0;
  return assay_program_run (program, inputs);
}

const char *
assay_metric_get_quantity (const AssayMetric *metric)
{
  return g_ascii_strcasecmp (metric->name, "time") == 0 ? _ ("time") : metric->name;
}

const char *
assay_metric_get_title (const AssayMetric *metric)
{
  return g_ascii_strcasecmp (metric->name, "time") == 0 ? _ ("Time") : metric->name;
}

gboolean
assay_metric_tells_time (const AssayMetric *metric)
{
  return metric->program->unit == ASSAY_UNIT_MICROSECONDS
         || assay_counter_get_kind (metric->name) == ASSAY_COUNTS_CYCLES;
}

gboolean
assay_metric_is_negative (const AssayMetric *metric, double value, double size)
{
  return value < -NEGLIGIBLE * fabs (size)
         && !(metric->is_stored && metric->program->unit == ASSAY_UNIT_MICROSECONDS);
}

void
assay_metric_add_caveat (const AssayMetric *metric, GString *line)
{
  if (metric->program->uses_power_model)
    assay_text_add_clause (line, "%s", _ ("by a model, not measured"));
}

gboolean
assay_profile_takes_speed (const AssayProfile *profile)
{
  return assay_profile_find_clock (profile) < 0 && assay_profile_find_time_metric (profile) >= 0;
}

AssayScope *
assay_profile_scope_new (AssayView *view)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  AssayScope *scope = assay_scope_new (view);
  guint n_stored = profile->metrics->len;
  int time = assay_profile_find_time_metric (profile);
  /* Only under this name is its unit known. */
  int task_clock = assay_profile_find_metric (profile, ASSAY_COUNTER_TASK_CLOCK);
  double speed = assay_view_get_speed (view), time_factor = 1;
  gboolean is_sampled = assay_trial_is_sampled (assay_view_get_trial (view));
  const AssayName *called_time;

  for (guint i = 0; i < n_stored; i++)
    {
      const AssayMetricColumn *column = assay_profile_metric (profile, i);

      assay_scope_add_input (scope, column->name, i, 1,
                             assay_dimension_of_unit (column->unit, column->name));
    }
  assay_scope_add_cache_levels (scope);

  /* The MIPS preset needs microseconds. Under its own name, a task clock can be in any unit. */
  if (task_clock >= 0)
    assay_scope_add_input (scope, "RUNNING_TIME", task_clock, 1,
                           assay_dimension_of_unit (ASSAY_UNIT_MICROSECONDS, NULL));

  /* TIME is the profile's clock under any name, so that one formula serves every trial. */
  if (assay_profile_takes_speed (profile))
    time_factor = speed > 0 ? 1e6 / speed : 0;
  called_time = assay_scope_find (scope, ASSAY_NAME_TIME);
  if (time >= 0 && (called_time == NULL || called_time->kind != ASSAY_NAME_INPUT))
    assay_scope_add_input (scope, ASSAY_NAME_TIME, time, time_factor,
                           assay_dimension_of_unit (ASSAY_UNIT_MICROSECONDS, NULL));

  if (assay_trial_is_untimed (assay_view_get_trial (view)))
    return scope;
  /* Samples do not tell how often a function is called. */
  assay_scope_add_input (scope, is_sampled ? "SAMPLES" : ASSAY_NAME_CALLS, n_stored + INPUT_CALLS,
                         1, assay_dimension_of_unit (ASSAY_UNIT_COUNT, NULL));
  if (!is_sampled)
    assay_scope_add_input (scope, ASSAY_NAME_SUBROUTINES, n_stored + INPUT_SUBROUTINES, 1,
                           assay_dimension_of_unit (ASSAY_UNIT_COUNT, NULL));
  return scope;
}

/* Takes @program, which may be NULL. */
static AssayMetric *
bind_metric (AssayView *view, const char *name, AssayProgram *program)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  AssayMetric *metric;

  if (program == NULL)
    return NULL;
  metric = g_new0 (AssayMetric, 1);
  metric->program = program;
  metric->is_sampled = assay_trial_is_sampled (assay_view_get_trial (view));
  for (guint i = 0; i < program->n_inputs; i++)
    {
      const AssayMetricColumn *column = program->inputs[i] < profile->metrics->len
                                            ? assay_profile_metric (profile, program->inputs[i])
                                            : NULL;
      const double *counts = program->inputs[i] == profile->metrics->len + INPUT_CALLS
                                 ? profile->calls
                                 : profile->subcalls;

      metric->exclusive[i] = column != NULL ? column->exclusive : counts;
      metric->inclusive[i] = column != NULL ? column->inclusive : counts;
      metric->uses_stored_ratio |= column != NULL && !assay_unit_adds_up (column->unit);
      metric->is_stored = column != NULL && program->steps->len == 1;
    }
  metric->name = g_strdup (name);
  return metric;
}

static gboolean
is_worth_listing (const AssayName *name, const AssayProfile *profile, guint position)
{
  if (name->kind == ASSAY_NAME_INPUT)
    return position < profile->metrics->len || name->factor != 1;
  return name->kind == ASSAY_NAME_USER_FORMULA
         || (name->kind == ASSAY_NAME_PRESET && name->name == name->preset->name);
}

GPtrArray *
assay_metric_list (AssayView *view)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autoptr (AssayScope) scope = profile != NULL ? assay_profile_scope_new (view) : NULL;
  GPtrArray *metrics = g_ptr_array_new_with_free_func ((GDestroyNotify) assay_metric_free);

  for (guint i = 0; scope != NULL && i < scope->names->len && !assay_is_cancelled (); i++)
    {
      const AssayName *name = &g_array_index (scope->names, AssayName, i);
      AssayMetric *metric = NULL;

      if (is_worth_listing (name, profile, i) && assay_scope_find (scope, name->name) == name)
        metric =
            bind_metric (view, name->name, assay_formula_compile_name (scope, name, NULL, NULL));
      if (metric != NULL)
        {
          metric->is_stored &= name->kind == ASSAY_NAME_INPUT;
          g_ptr_array_add (metrics, metric);
        }
    }
  return metrics;
}

AssayMetric *
assay_metric_find (AssayView *view, const char *text, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, error);
  g_autoptr (AssayScope) scope = profile != NULL ? assay_profile_scope_new (view) : NULL;
  const AssayName *name;

  if (profile == NULL)
    return NULL;
  if (text == NULL && assay_profile_takes_speed (profile) && assay_view_get_speed (view) > 0)
    text = ASSAY_NAME_TIME;
  else if (text == NULL)
    text = assay_profile_get_usual_metric (profile)->name;

  /* A name goes by its usual spelling, and another name for a stored metric by that metric's. */
  name = assay_scope_find (scope, text);
  if (name != NULL && name->kind == ASSAY_NAME_INPUT && name->factor == 1
      && name->input < profile->metrics->len)
    text = assay_profile_metric (profile, name->input)->name;
  else if (name != NULL)
    text = name->preset != NULL ? name->preset->name : name->name;
  return bind_metric (view, text, assay_formula_compile (scope, text, NULL, error));
}

AssayMetric *
assay_metric_find_additive (AssayView *view, const char *text, GError **error)
{
  g_autoptr (AssayMetric) metric = assay_metric_find (view, text, error);

  if (metric == NULL || assay_metric_adds_up (metric))
    return g_steal_pointer (&metric);
  assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
              _ ("%s is a ratio, which does not add up. Choose a time or a count"), metric->name);
  return NULL;
}

AssayMetric *
assay_metric_new_for_power_model (AssayView *view, const char *preset_name, GError **error)
{
  g_autoptr (AssayScope) scope =
      assay_view_get_profile (view, error) != NULL ? assay_profile_scope_new (view) : NULL;
  AssayPreset preset = *assay_find_preset (preset_name);

  if (scope == NULL)
    return NULL;
  preset.is_power_model = TRUE;
  return bind_metric (
      view, preset.name,
      assay_formula_compile_name (
          scope, &(AssayName){ preset.name, ASSAY_NAME_PRESET, .preset = &preset }, NULL, error));
}

double
assay_metric_sum_kind (const AssayMetric *metric, const AssayProfile *profile, AssayRange cells,
                       AssayEventKind kind)
{
  double inputs[ASSAY_PROGRAM_MAX_INPUTS] = { 0 };

  if (metric->uses_stored_ratio)
    return NAN;
  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      const AssayEvent *event = assay_profile_event (profile, profile->cell_event[cell]);

      for (guint i = 0; !assay_event_is_path (event) && event->function->kind == kind
                        && i < metric->program->n_inputs;
           i++)
        inputs[i] += metric->exclusive[i][cell];
    }
  return assay_program_run (metric->program, inputs);
}
