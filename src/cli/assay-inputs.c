#include "assay-inputs.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter-tables.h"
#include "assay-least-speed.h"
#include "assay-open.h"
#include "assay-power.h"
#include "assay-saved-definitions.h"
#include "assay-series-formulas.h"
#include "assay-series-list.h"
#include "assay-terminal.h"
#include "assay-thread-list.h"

static void
warn_and_clear (GError **error)
{
  assay_terminal_warn (NULL, (*error)->message);
  g_clear_error (error);
}

/* Saved formulas that cannot be read are only missed when named. A model that cannot be read would
 * give other numbers than the user's. */
static AssayDefinitions *
load_definitions (const AssayRequest *request, AssayOptionSets sets, GError **error)
{
  g_autoptr (AssayDefinitions) definitions = assay_definitions_new (NULL);
  g_autoptr (GError) problem = NULL;

  if (request->query.metric == NULL && request->parallel.partner_metric == NULL
      && request->parallel.clustering.metric == NULL && !(sets & ASSAY_NEEDS_DEFINITIONS))
    return g_steal_pointer (&definitions);
  if (!assay_load_formulas (definitions, &problem))
    warn_and_clear (&problem);
  if (!assay_load_power_model (request->model, &definitions->power_model, error))
    return NULL;
  return g_steal_pointer (&definitions);
}

/* Where a side can be repeated runs, a stored experiment stands for its trials. */
static gboolean
expand_experiments (GPtrArray **paths, GError **error)
{
  g_autoptr (GPtrArray) given = g_steal_pointer (paths);

  *paths = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < given->len; i++)
    if (!assay_location_expand (given->pdata[i], *paths, error))
      return FALSE;
  return TRUE;
}

/* A view of each run, with the settings that were stored with it. */
static GPtrArray *
open_runs (AssayRequest *request, guint side, AssayOptionSets sets, GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  const GPtrArray *paths;

  if (sets & ASSAY_TAKES_REPEATS && request->n_sides == 2
      && !expand_experiments (&request->paths[side], error))
    return NULL;
  paths = request->paths[side];
  for (guint i = 0; i < paths->len; i++)
    {
      AssayTerminalProgress progress = assay_terminal_progress_start (paths->pdata[i]);
      AssayLoadOptions options = {
        .omit_user_event_values = !(sets & ASSAY_NEEDS_USER_EVENTS),
        .progress = assay_terminal_progress_update,
        .progress_data = &progress,
        .omit_timeline = !(sets & ASSAY_NEEDS_TIMELINE),
        .omit_series = !(sets & ASSAY_NEEDS_SERIES),
        .has_range = !(sets & ASSAY_NEEDS_WHOLE_PROFILE)
                     && (isfinite (request->from) || isfinite (request->to)),
        .from = request->from,
        .to = request->to,
      };
      AssayView *run = assay_open (paths->pdata[i], &options, NULL, error);
      const GPtrArray *warnings;

      assay_terminal_progress_end (&progress);
      if (run == NULL)
        return NULL;
      warnings = assay_trial_get_warnings (assay_view_get_trial (run));
      for (guint j = 0; j < warnings->len; j++)
        assay_terminal_warn (paths->pdata[i], warnings->pdata[j]);
      g_ptr_array_add (runs, run);
    }
  return g_steal_pointer (&runs);
}

/* All runs of a side are seen at the speed of the first. */
static GPtrArray *
list_repeats (const AssayRequest *request, guint side, const GPtrArray *runs)
{
  GPtrArray *trials = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 1; i < runs->len; i++)
    {
      double speed = assay_view_get_speed (runs->pdata[i]);

      if (request->speeds[side] == 0 && speed > 0 && speed != assay_view_get_speed (runs->pdata[0]))
        assay_terminal_warn (
            request->paths[side]->pdata[i],
            _ ("Its stored processor speed differs from the first run’s, and is not used"));
      g_ptr_array_add (trials, g_object_ref (assay_view_get_trial (runs->pdata[i])));
    }
  return trials;
}

static void
replace_view (AssayView **view, AssayView *edited)
{
  g_object_unref (*view);
  *view = edited;
}

static AssayView *
make_view (const AssayRequest *request, guint side, const GPtrArray *runs, AssayView *other,
           AssayDefinitions *definitions, GError **error)
{
  g_autoptr (AssayView) view = g_object_ref (runs->pdata[0]);
  AssayTrial *trial = assay_view_get_trial (view);
  g_autofree char *name = assay_trial_get_name_apart_from (trial, assay_view_get_trial (other));
  g_autoptr (GPtrArray) repeats = list_repeats (request, side, runs);
  g_autofree char *doubt = NULL;
  guint thread = request->thread;
  double from, to;

  replace_view (&view, assay_view_with_name (view, name));
  replace_view (&view, assay_view_with_repeats (view, repeats));
  if (request->grouping != NULL)
    replace_view (&view, assay_view_with_grouping (view, request->grouping));
  if (request->speeds[side] > 0)
    replace_view (&view, assay_view_with_speed (view, request->speeds[side]));
  doubt = assay_view_question_speed (view);
  if (doubt != NULL)
    assay_terminal_warn (request->paths[side]->pdata[0], doubt);
  replace_view (&view, assay_view_with_definitions (view, definitions));
  replace_view (
      &view, assay_view_with_derived_series (view, (const char *const *) request->metrics->pdata));
  replace_view (&view, assay_view_with_time_range (view, request->from, request->to));
  if (assay_view_get_time_range (view, &from, &to))
    {
      if (!assay_trial_is_event_trace (trial) && !assay_view_check_series (view, error))
        return NULL;
      if (from == to)
        assay_terminal_warn (request->paths[side]->pdata[0],
                             _ ("The time range lies outside the trace"));
    }
  if (request->threads != NULL)
    return assay_view_with_thread_list (view, request->threads, error);
  return assay_view_with_threads (view, &thread, request->thread >= 0 ? 1 : 0, error);
}

static gboolean
check_formula (AssayRequest *request, guint side, const char *text, GError **error)
{
  AssayView *view = request->views[side];
  g_autoptr (GPtrArray) inputs = assay_series_list_inputs (view);
  g_autofree char *warning = NULL;
  g_autoptr (AssaySeries) series =
      inputs->len > 0 ? assay_series_derive (view, inputs, text, &warning, error) : NULL;
  g_autoptr (AssayMetric) metric = inputs->len == 0 ? assay_metric_find (view, text, error) : NULL;

  if (metric != NULL)
    warning = g_strdup (metric->program->warning);
  if (warning != NULL && side == 0)
    assay_terminal_warn (NULL, warning);
  if (metric != NULL && metric->program->uses_power_model && request->preface == NULL)
    request->preface = g_strdup (assay_power_get_disclaimer ());
  return series != NULL || metric != NULL;
}

gboolean
assay_request_load (AssayRequest *request, AssayOptionSets sets, GError **error)
{
  g_autoptr (AssayDefinitions) definitions = load_definitions (request, sets, error);
  g_autoptr (GPtrArray) of_a = definitions != NULL ? open_runs (request, 0, sets, error) : NULL;
  g_autoptr (GPtrArray) of_b = of_a != NULL ? open_runs (request, 1, sets, error) : NULL;

  if (of_b == NULL)
    return FALSE;
  for (guint side = 0; side < request->n_sides; side++)
    {
      const GPtrArray *others = side == 0 && of_b->len > 0 ? of_b : of_a;

      request->views[side] =
          make_view (request, side, side == 0 ? of_a : of_b, others->pdata[0], definitions, error);
      if (request->views[side] == NULL)
        return FALSE;
      for (guint i = 0; i < request->metrics->len; i++)
        if (!check_formula (request, side, request->metrics->pdata[i], error))
          return FALSE;
    }
  return TRUE;
}
