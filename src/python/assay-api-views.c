#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-api.h"
#include "assay-counter-tables.h"
#include "assay-derivation.h"
#include "assay-error.h"
#include "assay-folders.h"
#include "assay-inventory.h"
#include "assay-least-speed.h"
#include "assay-library.h"
#include "assay-open.h"
#include "assay-results.h"
#include "assay-saved-definitions.h"
#include "assay-script-formulas.h"
#include "assay-speed.h"
#include "assay-thread-list.h"

static void
warn_of_reading (AssayView *view, const char *location)
{
  const GPtrArray *warnings = assay_trial_get_warnings (assay_view_get_trial (view));

  for (guint i = 0; i < warnings->len; i++)
    {
      g_autofree char *warning = g_strconcat (location, ": ", warnings->pdata[i], NULL);

      assay_result_warn (view, warning);
    }
}

AssayView *
assay_view_open (const char *location, AssayOptions *options, GError **error)
{
  g_autoptr (AssayDefinitions) definitions = assay_definitions_new (NULL);
  g_autoptr (GError) no_formulas = NULL;
  g_autoptr (AssayView) opened = NULL;
  g_autoptr (AssayView) with_speed = NULL;
  g_autofree char *doubt = NULL;
  AssayView *view;

  assay_bind_translations ();
  if ((options->mhz != 0 && !assay_speed_check (options->mhz * 1e6, error))
      || !assay_load_power_model (NULL, &definitions->power_model, error))
    return NULL;
  assay_load_formulas (definitions, &no_formulas);
  opened = assay_open (location, NULL, NULL, error);
  if (opened == NULL)
    return NULL;

  with_speed = options->mhz != 0 ? assay_view_with_speed (opened, options->mhz * 1e6)
                                 : g_object_ref (opened);
  view = assay_view_with_definitions (with_speed, definitions);
  warn_of_reading (view, location);
  doubt = assay_view_question_speed (view);
  assay_result_warn (view, doubt);
  assay_result_warn (view, no_formulas != NULL ? no_formulas->message : NULL);
  return view;
}

/* Rounded to the nanosecond, or 1.1 s would lie just past the sample at 1100 ms. */
static double
to_microseconds (double seconds)
{
  return round (seconds * 1e9) / 1e3;
}

static AssayView *
select_time (AssayView *view, AssayOptions *options, GError **error)
{
  g_autoptr (AssayView) in_range = NULL;
  double from, to;

  if (!(options->start < options->end))
    {
      assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("start has to be before end"));
      return NULL;
    }
  if ((isfinite (options->start) || isfinite (options->end))
      && !assay_trial_is_event_trace (assay_view_get_trial (view))
      && !assay_view_check_series (view, error))
    return NULL;
  assay_view_get_selected_time (view, &from, &to);
  in_range = assay_view_with_time_range (
      view, isfinite (options->start) ? to_microseconds (options->start) : from,
      isfinite (options->end) ? to_microseconds (options->end) : to);
  if (assay_view_get_time_range (in_range, &from, &to) && from >= to)
    {
      assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("The time range lies outside the trace"));
      return NULL;
    }
  return assay_view_cut (in_range, error);
}

AssayView *
assay_view_select (AssayView *self, AssayOptions *options, GError **error)
{
  g_autoptr (AssayView) of_threads =
      options->threads != NULL ? assay_view_with_thread_list (self, options->threads, error)
                               : g_object_ref (self);

  return of_threads != NULL ? select_time (of_threads, options, error) : NULL;
}

AssayView *
assay_view_derive (AssayView *self, const char *name, const char *formula, GError **error)
{
  g_autoptr (AssayProgram) program =
      assay_check_formula_name (self, name, error)
          ? assay_check_formula (self, name, formula, &(AssayFormulaFault){ 0 }, error)
          : NULL;
  AssayView *view;

  if (program == NULL)
    return NULL;
  view = assay_view_with_formula (self, name, formula);
  assay_result_warn (view, program->warning);
  return view;
}

AssayTable *
assay_view_metrics (AssayView *self)
{
  return assay_list_metrics (self);
}

AssayTable *
assay_view_metadata (AssayView *self)
{
  return assay_list_metadata (self);
}

AssayTable *
assay_list_library (const char *name, const char *search, GError **error)
{
  g_autoptr (GPtrArray) entries = NULL;

  assay_bind_translations ();
  entries = assay_library_list (name, search, FALSE, NULL, error);
  return entries != NULL ? assay_library_entries_to_table (entries, TRUE) : NULL;
}
