#include "assay-series-formulas.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-metric.h"
#include "assay-trace-counters.h"

/* Each formula that is tried out leaves a series, so they are not all kept. */
#define MAX_KEPT 24

static AssayScope *
new_series_scope (AssayView *view)
{
  AssayScope *scope = assay_scope_new (view);
  const GPtrArray *inputs = scope->series;

  g_ptr_array_extend_and_steal (scope->series, assay_series_list_inputs (view));
  for (guint i = 0; i < inputs->len; i++)
    {
      const AssaySeriesInfo *info = assay_series_get_info (inputs->pdata[i]);
      AssayDimension dimension = assay_dimension_of_unit (info->unit, info->counter);

      assay_scope_add_input (scope, info->counter, i, 1, dimension);
      assay_scope_add_input (scope, info->id, i, 1, dimension);
    }
  assay_scope_add_cache_levels (scope);
  /* Without this, the name would mean the preset, which would quietly give wall MIPS. */
  if (assay_trace_takes_speed (assay_view_get_trial (view)))
    assay_scope_add_input (scope, ASSAY_SERIES_RUNNING_MIPS, 0, 0,
                           assay_dimension_of_unit (ASSAY_UNIT_MIPS, NULL));
  assay_scope_add_input (scope, ASSAY_NAME_TIME, inputs->len, 1,
                         assay_dimension_of_unit (ASSAY_UNIT_MICROSECONDS, NULL));
  return scope;
}

AssayScope *
assay_view_make_scope (AssayView *view)
{
  return assay_view_get_profile (view, NULL) != NULL ? assay_profile_scope_new (view)
                                                     : new_series_scope (view);
}

static void
read_lengths (gpointer axis, gsize first, gsize count, double *amounts, double *weights)
{
  for (gsize i = 0; i < count; i++)
    {
      amounts[i] =
          assay_time_axis_edge (axis, first + i + 1) - assay_time_axis_edge (axis, first + i);
      weights[i] = !assay_time_axis_is_timeless (axis);
    }
}

static double
run_program (gpointer program, const double *inputs)
{
  return assay_program_run (program, inputs);
}

/* The time axis of the series which the program uses, if they have one in common. */
static AssayTimeAxis *
find_axis (const GPtrArray *inputs, const AssayProgram *program, GError **error)
{
  const AssaySeries *first = NULL;

  for (guint i = 0; i < program->n_inputs; i++)
    {
      const AssaySeries *used =
          program->inputs[i] < inputs->len ? inputs->pdata[program->inputs[i]] : NULL;

      if (first == NULL)
        first = used;
      if (used != NULL && assay_series_get_axis (used) != assay_series_get_axis (first))
        {
          assay_fail (
              error, ASSAY_ERROR_INVALID_VALUE,
              _ ("%s and %s were sampled at different times, so no formula can combine them"),
              assay_series_get_info (first)->id, assay_series_get_info (used)->id);
          return NULL;
        }
    }
  return assay_series_get_axis (first != NULL ? first : inputs->pdata[0]);
}

/* Takes @program. */
static AssaySeries *
make_series (const GPtrArray *inputs, AssayTimeAxis *axis, const char *name, const char *title,
             AssayProgram *program)
{
  const AssaySeriesInfo time = { ASSAY_NAME_TIME, "", "", ASSAY_SERIES_COUNT,
                                 ASSAY_UNIT_MICROSECONDS };
  const AssaySeriesInfo info = {
    name,          title, name, program->is_additive ? ASSAY_SERIES_COUNT : ASSAY_SERIES_RATIO,
    program->unit, TRUE
  };
  GPtrArray *used = g_ptr_array_new_with_free_func ((GDestroyNotify) assay_series_unref);

  for (guint i = 0; i < program->n_inputs; i++)
    if (program->inputs[i] < inputs->len)
      g_ptr_array_add (used, assay_series_ref (inputs->pdata[program->inputs[i]]));
    else
      g_ptr_array_add (used, assay_series_new_computed (&time, axis, read_lengths, axis, NULL));
  return assay_series_new_combined (&info, axis, used, run_program, program,
                                    (GDestroyNotify) assay_program_free);
}

/* Equal for two series exactly when their values are. */
static char *
make_key (AssayView *view, const GPtrArray *inputs, const char *name, const AssayProgram *program)
{
  GString *key = g_string_new (name);

  for (guint i = 0; i < program->steps->len; i++)
    {
      const AssayProgramStep *step = &g_array_index (program->steps, AssayProgramStep, i);

      g_string_append_printf (key, "\n%d %u %a", step->op, step->input, step->constant);
    }
  for (guint i = 0; i < program->n_inputs; i++)
    {
      const char *id = program->inputs[i] < inputs->len
                           ? assay_series_get_info (inputs->pdata[program->inputs[i]])->id
                           : ASSAY_NAME_TIME;

      g_string_append_printf (
          key, "\n%s %a", id,
          g_str_equal (id, ASSAY_SERIES_RUNNING_MIPS) ? assay_view_get_speed (view) : 0);
    }
  return g_string_free (key, FALSE);
}

static gpointer
new_cache (AssayTrial *trial)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                (GDestroyNotify) assay_series_unref);
}

/* Those that the view asks for stay, or each new one would push out one that is on screen. */
static gboolean
is_unwanted (gpointer key, gpointer series, gpointer wanted)
{
  return !g_strv_contains (wanted, assay_series_get_info (series)->id);
}

AssaySeries *
assay_series_derive (AssayView *view, const char *text, char **warning, GError **error)
{
  static GMutex lock;
  g_autoptr (AssayScope) scope = new_series_scope (view);
  const GPtrArray *inputs = scope->series;
  g_autoptr (AssayProgram) program = assay_formula_compile (scope, text, NULL, error);
  const AssayName *found = assay_scope_find (scope, text);
  const char *name = found != NULL ? found->name : text;
  AssayTimeAxis *axis = program != NULL ? find_axis (inputs, program, error) : NULL;
  g_autofree char *key = NULL;
  AssaySeries *series;
  GHashTable *kept;

  if (axis == NULL)
    return NULL;
  if (warning != NULL)
    *warning = g_strdup (program->warning);
  if (found != NULL && found->kind == ASSAY_NAME_INPUT && found->input < inputs->len)
    return assay_series_ref (inputs->pdata[found->input]);
  key = make_key (view, inputs, name, program);

  g_mutex_lock (&lock);
  kept = assay_trial_keep (assay_view_get_trial (view), "assay-formula-series", new_cache,
                           (GDestroyNotify) g_hash_table_unref);
  series = g_hash_table_lookup (kept, key);
  if (series == NULL)
    {
      if (g_hash_table_size (kept) >= MAX_KEPT)
        g_hash_table_foreach_remove (kept, is_unwanted,
                                     (gpointer) assay_view_get_derived_series (view));
      series =
          make_series (inputs, axis, name,
                       found != NULL && found->preset != NULL ? found->preset->description : name,
                       g_steal_pointer (&program));
      g_hash_table_insert (kept, g_steal_pointer (&key), series);
    }
  assay_series_ref (series);
  g_mutex_unlock (&lock);
  return series;
}
