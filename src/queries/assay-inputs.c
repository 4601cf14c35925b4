#include "assay-inputs.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-least-speed.h"
#include "assay-open.h"
#include "assay-saved-definitions.h"
#include "assay-series-tables.h"
#include "assay-shared-parameters.h"
#include "assay-thread-list.h"
#include "assay-thread-sides.h"
#include "assay-trace-counters.h"

void
assay_view_replace (AssayView **view, AssayView *edited)
{
  g_object_unref (*view);
  *view = edited;
}

static void
warn_about (GPtrArray *warnings, const char *location, const char *message)
{
  g_autofree char *name = g_filename_display_name (location);

  if (message != NULL)
    g_ptr_array_add (warnings, g_strconcat (name, ": ", message, NULL));
}

/* Saved formulas that cannot be read are only missed when named. A model that cannot be read would
 * give other numbers than the user's. */
AssayDefinitions *
assay_load_definitions (const AssayValues *values, GPtrArray *warnings, GError **error)
{
  g_autoptr (AssayDefinitions) definitions = assay_definitions_new (NULL);
  g_autoptr (GError) problem = NULL;

  if (!assay_load_formulas (definitions, &problem))
    g_ptr_array_add (warnings, g_strdup (problem->message));
  if (!assay_load_power_model (assay_values_get_text (values, &assay_model_parameter),
                               &definitions->power_model, error))
    return NULL;
  return g_steal_pointer (&definitions);
}

/* Rounded to the nanosecond, or 1.1 s would lie just past the sample at 1100 ms. */
static double
get_microseconds (const AssayValues *values, const AssayParameter *parameter)
{
  return round (assay_values_get_number (values, parameter) * 1e9) / 1e3;
}

AssayLoadOptions
assay_choose_what_to_load (const AssayAnalysis *analysis, const AssayValues *values)
{
  double from = get_microseconds (values, &assay_from_parameter);
  double to = get_microseconds (values, &assay_to_parameter);

  return (AssayLoadOptions){
    .omit_user_event_values = !(analysis->needs & ASSAY_NEEDS_USER_EVENTS),
    .omit_timeline = !(analysis->needs & ASSAY_NEEDS_TIMELINE),
    .keep_small_timeline = (analysis->needs & ASSAY_NEEDS_SMALL_TIMELINE) != 0,
    .omit_messages = (analysis->needs & ASSAY_NEEDS_ONLY_TRACKS) != 0,
    .omit_series = !(analysis->needs & ASSAY_NEEDS_SERIES),
    .omit_lines = !(analysis->needs & ASSAY_NEEDS_LINES),
    .omit_paths = analysis->needs & ASSAY_NEEDS_ONLY_FUNCTIONS
                  && !assay_values_get (values, &assay_callpaths_parameter),
    .has_range =
        !(analysis->needs & ASSAY_NEEDS_WHOLE_PROFILE) && (isfinite (from) || isfinite (to)),
    .from = from,
    .to = to,
  };
}

AssayView *
assay_open_run (const char *location, const AssayLoadOptions *options,
                AssayDefinitions *definitions, double hertz, GPtrArray *warnings, GError **error)
{
  AssayView *view = assay_open (location, options, NULL, error);
  g_autofree char *doubt = NULL;
  const GPtrArray *of_reading;

  if (view == NULL)
    return NULL;
  assay_view_replace (&view, assay_view_with_definitions (view, definitions));
  if (hertz > 0)
    assay_view_replace (&view, assay_view_with_speed (view, hertz));

  of_reading = assay_trial_get_warnings (assay_view_get_trial (view));
  for (guint i = 0; i < of_reading->len; i++)
    warn_about (warnings, location, of_reading->pdata[i]);
  warn_about (warnings, location, doubt = assay_view_warn_of_speed (view));
  return view;
}

AssayView *
assay_views_join_repeats (AssayView *const *runs, guint n_runs, GPtrArray *warnings)
{
  g_autoptr (GPtrArray) trials = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 1; i < n_runs; i++)
    {
      AssayTrial *trial = assay_view_get_trial (runs[i]);
      double speed = assay_view_get_speed (runs[i]);

      if (speed > 0 && speed != assay_view_get_speed (runs[0]))
        warn_about (warnings, assay_trial_get_path (trial),
                    _ ("Its stored processor speed differs from the first run’s, and is not used"));
      g_ptr_array_add (trials, g_object_ref (trial));
    }
  return assay_view_with_repeats (runs[0], trials);
}

AssayView *
assay_view_narrow (AssayView *self, const AssayValues *values, GError **error)
{
  const char *threads = assay_values_get_text (values, &assay_threads_parameter);
  guint thread = assay_values_get (values, &assay_thread_parameter);
  g_autoptr (AssayView) view = NULL;
  double from, to;

  assay_view_get_selected_time (self, &from, &to);
  if (assay_values_have (values, &assay_from_parameter))
    from = get_microseconds (values, &assay_from_parameter);
  if (assay_values_have (values, &assay_to_parameter))
    to = get_microseconds (values, &assay_to_parameter);
  if ((isfinite (from) || isfinite (to))
      && !assay_trial_is_event_trace (assay_view_get_trial (self))
      && !assay_view_check_series (self, error))
    return NULL;
  view = assay_view_with_time_range (self, from, to);

  if (threads != NULL)
    return assay_view_with_thread_list (view, threads, error);
  if (assay_values_have (values, &assay_thread_parameter))
    return assay_view_with_threads (view, &thread, 1, error);
  return g_steal_pointer (&view);
}

gboolean
assay_view_check_range (AssayView *self, GError **error)
{
  double from, to;

  return !assay_view_get_time_range (self, &from, &to) || from < to
         || assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                        _ ("The time range lies outside the trace"));
}

static gboolean
has_series (AssayView *view, const char *formula)
{
  const char *const *series = assay_view_get_derived_series (view);
  const AssayDefinitions *definitions = assay_view_get_definitions (view);
  gconstpointer named = assay_definitions_find (definitions, formula);

  for (guint i = 0; named != NULL && series[i] != NULL; i++)
    if (assay_definitions_find (definitions, series[i]) == named)
      return TRUE;
  return g_strv_contains (series, formula);
}

AssayView *
assay_view_with_series (AssayView *self, const char *formula)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) series = NULL;

  g_strv_builder_addv (builder, (const char **) assay_view_get_derived_series (self));
  if (!has_series (self, formula))
    g_strv_builder_add (builder, formula);
  series = g_strv_builder_end (builder);
  return assay_view_with_derived_series (self, (const char *const *) series);
}

AssayView *
assay_view_with_formula (AssayView *self, const char *name, const char *formula)
{
  g_autoptr (AssayDefinitions) definitions =
      assay_definitions_new (assay_view_get_definitions (self));
  g_autoptr (AssayView) defined = NULL;

  assay_definitions_set (definitions, name, formula);
  defined = assay_view_with_definitions (self, definitions);
  return assay_view_with_series (defined, name);
}

/* Gives a view a name that differs from the other's, and the other's own formulas. */
static AssayView *
adapt_to_other (AssayView *self, AssayView *other)
{
  const char *const *names = assay_view_get_derived_series (other);
  const AssayDefinitions *definitions = assay_view_get_definitions (other);
  g_autofree char *name = assay_views_are_thread_sides (self, other)
                              ? assay_view_name_threads (self)
                              : assay_trial_get_name_apart_from (assay_view_get_trial (self),
                                                                 assay_view_get_trial (other));
  AssayView *view = g_str_equal (assay_view_get_name (self), assay_view_get_name (other))
                        ? assay_view_with_name (self, name)
                        : g_object_ref (self);

  for (guint i = 0; names[i] != NULL; i++)
    if (assay_definitions_find (definitions, names[i]) != NULL && !has_series (view, names[i]))
      assay_view_replace (
          &view, assay_view_with_formula (view, names[i],
                                          assay_definitions_find (definitions, names[i])->text));
  return view;
}

GPtrArray *
assay_views_line_up (AssayView *const *views, guint n_views, gboolean is_set)
{
  GPtrArray *lined_up = g_ptr_array_new_with_free_func (g_object_unref);

  if (n_views > 0)
    g_ptr_array_add (lined_up, is_set || n_views == 1 ? g_object_ref (views[0])
                                                      : adapt_to_other (views[0], views[1]));
  for (guint i = 1; i < n_views; i++)
    g_ptr_array_add (lined_up, adapt_to_other (views[i], views[0]));
  return lined_up;
}
