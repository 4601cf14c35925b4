#include <glib/gi18n-lib.h>

#include "assay-api-private.h"
#include "assay-derivation.h"
#include "assay-error.h"
#include "assay-folders.h"
#include "assay-inputs.h"
#include "assay-library.h"
#include "assay-shared-parameters.h"
#include "assay-speed.h"
#include "assay-unread-runs.h"

#define WARNINGS "assay-warnings"

gpointer
assay_attach_warnings (gpointer result, const GPtrArray *warnings)
{
  g_auto (GStrv) texts = g_new0 (char *, warnings->len + 1);

  for (guint i = 0; i < warnings->len; i++)
    texts[i] = g_utf8_make_valid (warnings->pdata[i], -1);
  if (result != NULL)
    g_object_set_data_full (result, WARNINGS, g_steal_pointer (&texts),
                            (GDestroyNotify) g_strfreev);
  return result;
}

GStrv
assay_list_warnings (GObject *result)
{
  GStrv warnings = g_object_get_data (result, WARNINGS);

  return warnings != NULL ? g_strdupv (warnings) : g_new0 (char *, 1);
}

AssayView *
assay_view_open (const char *location, AssayOptions *options, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AssayValues) values = NULL;
  g_autoptr (AssayDefinitions) definitions = NULL;
  double hertz;

  assay_bind_translations ();
  values = assay_options_read (
      options, ASSAY_PARAMETERS (&assay_mhz_keyword, &assay_model_parameter), error);
  if (values == NULL)
    return NULL;
  hertz = assay_values_get_number (values, &assay_mhz_keyword) * 1e6;
  if ((hertz != 0 && !assay_speed_check (hertz, error))
      || (definitions = assay_load_definitions (values, warnings, error)) == NULL)
    return NULL;
  return assay_attach_warnings (
      assay_open_run (location, NULL, definitions, hertz, warnings, error), warnings);
}

GPtrArray *
assay_list_runs (const char *location, GError **error)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_KEYWORDS);
  g_autoptr (AssayDefinitions) definitions = NULL;

  assay_bind_translations ();
  if ((definitions = assay_load_definitions (values, warnings, error)) == NULL
      || !assay_list_unread_runs (location, views, warnings, error))
    return NULL;
  for (guint i = 0; i < views->len; i++)
    assay_view_replace ((AssayView **) &views->pdata[i],
                        assay_view_with_definitions (views->pdata[i], definitions));
  assay_attach_warnings (views->pdata[0], warnings);
  return g_steal_pointer (&views);
}

/* Only a view's first run can be cut to a range. The others would count whole. */
static gboolean
check_repeats (AssayView *view, GError **error)
{
  g_autoptr (AssayView) second =
      assay_view_get_n_runs (view) > 1 ? assay_view_of_run (view, 1) : NULL;

  return second == NULL || !assay_view_needs_cut (second)
         || assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                        _ ("Only assay-cli takes a time range of repeated event traces"));
}

AssayView *
assay_view_select (AssayView *self, AssayOptions *options, GError **error)
{
  g_autoptr (AssayValues) values = assay_options_read (
      options, ASSAY_PARAMETERS (ASSAY_THREAD_PARAMETERS, ASSAY_RANGE_PARAMETERS), error);
  g_autoptr (AssayView) view = values != NULL ? assay_view_narrow (self, values, error) : NULL;

  if (view == NULL || !assay_view_check_range (view, error) || !check_repeats (view, error))
    return NULL;
  return assay_view_cut (view, error);
}

AssayView *
assay_view_repeat (AssayView **runs, guint n_runs, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AssayView) view = NULL;

  if (n_runs == 0)
    {
      assay_fail (error, ASSAY_ERROR_MISSING, _ ("There are no runs"));
      return NULL;
    }
  view = assay_views_join_repeats (runs, n_runs, warnings);
  return check_repeats (view, error) ? assay_attach_warnings (g_steal_pointer (&view), warnings)
                                     : NULL;
}

AssayView *
assay_view_derive (AssayView *self, const char *name, const char *formula, GError **error)
{
  g_autoptr (AssayProgram) program =
      assay_check_formula_name (self, name, error)
          ? assay_check_formula (self, name, formula, &(AssayFormulaFault){ 0 }, error)
          : NULL;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new ();

  if (program == NULL)
    return NULL;
  if (program->warning != NULL)
    g_ptr_array_add (warnings, program->warning);
  return assay_attach_warnings (assay_view_with_formula (self, name, formula), warnings);
}

AssayTable *
assay_list_library (const char *name, const char *search, GError **error)
{
  g_autoptr (GPtrArray) entries = NULL;

  assay_bind_translations ();
  entries = assay_library_list (name, search, FALSE, NULL, error);
  return entries != NULL ? assay_library_entries_to_table (entries, TRUE) : NULL;
}
