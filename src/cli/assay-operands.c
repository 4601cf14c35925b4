#include "assay-operands.h"

#include <glib/gi18n-lib.h>

#include "assay-command-line.h"
#include "assay-error.h"
#include "assay-inputs.h"
#include "assay-open.h"
#include "assay-shared-parameters.h"
#include "assay-terminal.h"
#include "assay-unread-runs.h"

/* The runs of A, or of B. */
typedef struct
{
  GPtrArray *locations;
  /* 0 for the stored speed. */
  double hertz;
} Side;

const char *
assay_describe_operands (const AssayAnalysis *analysis)
{
  static const char *const operands[] = {
    [ASSAY_TAKES_ONE] = N_ ("FILE"),
    [ASSAY_TAKES_ONE_OR_TWO] = N_ ("A [B]"),
    [ASSAY_TAKES_PAIR] = N_ ("A B"),
    [ASSAY_TAKES_RUNS] = N_ ("FILE..."),
  };

  return _ (operands[analysis->takes]);
}

static gboolean
check_count (AssayTakes takes, guint n_files, GError **error)
{
  switch (takes)
    {
    case ASSAY_TAKES_ONE:
      return n_files == 1 || assay_fail_usage (error, _ ("This command takes 1 file"));
    case ASSAY_TAKES_ONE_OR_TWO:
      return n_files == 1 || n_files == 2
             || assay_fail_usage (error, _ ("This command takes 1 or 2 files"));
    case ASSAY_TAKES_PAIR:
      return n_files == 2
             || assay_fail_usage (
                 error,
                 _ ("This command takes 2 files, or repeated runs with --vs between the sides"));
    case ASSAY_TAKES_RUNS:
    default:
      return n_files >= 2 || assay_fail_usage (error, _ ("This command takes 2 files or more"));
    }
}

static gboolean
expand_folder (const char *folder, GPtrArray *locations, GError **error)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) remarks = g_ptr_array_new_with_free_func (g_free);

  if (!assay_list_unread_runs (folder, views, remarks, error))
    return FALSE;
  assay_terminal_warn_of_each (remarks);
  for (guint i = 0; i < views->len; i++)
    g_ptr_array_add (locations,
                     g_strdup (assay_trial_get_path (assay_view_get_trial (views->pdata[i]))));
  return TRUE;
}

/* Where there can be several runs, a stored experiment stands for its trials. */
static gboolean
sort_into_sides (const AssayAnalysis *analysis, char **files, gboolean splits, Side sides[2],
                 GError **error)
{
  guint n_files = g_strv_length (files), n_dividers = 0, start_of_b = 1;
  gboolean is_set = analysis->takes == ASSAY_TAKES_RUNS;
  gboolean expands = is_set || (analysis->takes_repeats && n_files > 1);

  for (guint i = 0; analysis->takes_repeats && i < n_files; i++)
    if (g_str_equal (files[i], ASSAY_DIVIDER))
      {
        n_dividers++;
        start_of_b = i + 1;
      }
  if (n_dividers > 1 || (n_dividers == 1 && (start_of_b == 1 || start_of_b == n_files)))
    return assay_fail_usage (error, _ ("--vs stands once, between the runs of A and those of B"));
  if (n_dividers == 0 && !is_set
      && !check_count (splits ? ASSAY_TAKES_ONE_OR_TWO : analysis->takes, n_files, error))
    return FALSE;

  for (guint i = 0; i < n_files; i++)
    {
      GPtrArray *locations = sides[!is_set && i >= start_of_b].locations;

      if (n_dividers == 1 && i + 1 == start_of_b)
        continue;
      if (!expands)
        g_ptr_array_add (locations, g_strdup (files[i]));
      else if (is_set && n_files == 1 && g_file_test (files[i], G_FILE_TEST_IS_DIR)
                   ? !expand_folder (files[i], locations, error)
                   : !assay_location_expand (files[i], locations, error))
        return FALSE;
    }
  return !is_set || check_count (analysis->takes, sides[0].locations->len, error);
}

static gboolean
read_speeds (const char *text, Side sides[2], GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  guint n_parts = g_strv_length (parts);

  /* The comma separates two speeds, so "1,2GHz" and "433,5" must not pass for those. */
  if (n_parts < 1 || n_parts > 2
      || g_regex_match_simple ("^\\s*[0-9]+,([0-9]\\s*$|[0-9]+\\s*[a-df-z])", text,
                               G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return assay_fail_usage (
        error,
        _ ("%s takes one speed, or one for each trial, not “%s”. Write a fraction with a point"),
        "--mhz", text);
  return assay_read_speed (parts[0], &sides[0].hertz, error)
         && assay_read_speed (parts[n_parts - 1], &sides[1].hertz, error)
         && (sides[0].hertz == sides[1].hertz || sides[1].locations->len > 0
             || assay_fail_usage (
                 error, _ ("--mhz takes one speed for one trial. Write a fraction with a point")));
}

/* Formulas are read only for a command that uses them, so that a damaged file stops no other. */
static AssayDefinitions *
load_definitions (const AssayAnalysis *analysis, const AssayValues *values, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  AssayDefinitions *definitions = analysis->needs & ASSAY_NEEDS_DEFINITIONS
                                          || assay_values_have_type (values, ASSAY_PARAMETER_METRIC)
                                      ? assay_load_definitions (values, warnings, error)
                                      : assay_definitions_new (NULL);

  assay_terminal_warn_of_each (warnings);
  return definitions;
}

/* The first run, with the others as its repeats. */
static AssayView *
open_side (const Side *side, AssayLoadOptions options, AssayDefinitions *definitions,
           GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  AssayTerminalProgress progress;
  AssayView *view;

  options.progress = assay_terminal_progress_update;
  options.progress_data = &progress;
  for (guint i = 0; i < side->locations->len; i++)
    {
      progress = assay_terminal_progress_start (side->locations->pdata[i]);
      view = assay_open_run (side->locations->pdata[i], &options, definitions, side->hertz,
                             warnings, error);
      assay_terminal_progress_end (&progress);
      assay_terminal_warn_of_each (warnings);
      if (view == NULL)
        return NULL;
      g_ptr_array_add (runs, view);
    }
  view = assay_views_join_repeats ((AssayView **) runs->pdata, runs->len, warnings);
  assay_terminal_warn_of_each (warnings);
  return view;
}

static gboolean
add_views (GPtrArray *views, const AssayAnalysis *analysis, const Side *side,
           const AssayValues *values, AssayDefinitions *definitions, GError **error)
{
  g_autoptr (AssayView) whole =
      open_side (side, assay_choose_what_to_load (analysis, values), definitions, error);
  g_autoptr (AssayView) view = whole != NULL ? assay_view_narrow (whole, values, error) : NULL;
  g_autoptr (GError) outside = NULL;

  if (view == NULL)
    return FALSE;
  if (!assay_view_check_range (view, &outside))
    assay_terminal_warn (side->locations->pdata[0], outside->message);
  if (analysis->takes == ASSAY_TAKES_RUNS)
    for (guint run = 0; run < assay_view_get_n_runs (view); run++)
      g_ptr_array_add (views, assay_view_of_run (view, run));
  else
    g_ptr_array_add (views, g_object_ref (view));
  return TRUE;
}

/* A part of a run can only be taken of one that has been read. */
static AssayView *
prepare_unread (AssayView *unread, const AssayAnalysis *analysis, const AssayValues *values,
                AssayDefinitions *definitions, double hertz, GError **error)
{
  AssayLoadOptions options = assay_choose_what_to_load (analysis, values);
  g_autoptr (AssayView) defined = assay_view_with_definitions (unread, definitions);
  g_autoptr (AssayView) view = assay_view_with_speed (defined, hertz);
  g_autoptr (AssayView) whole = NULL;

  if (!options.has_range && !assay_values_have (values, &assay_thread_parameter)
      && !assay_values_have (values, &assay_threads_parameter))
    return g_steal_pointer (&view);
  whole = assay_view_read (view, &options, error);
  return whole != NULL ? assay_view_narrow (whole, values, error) : NULL;
}

/* Here a folder stands for its runs too. */
static GPtrArray *
list_unread_operands (const AssayAnalysis *analysis, char **files, const AssayValues *values,
                      GError **error)
{
  const char *speed = assay_values_get_text (values, &assay_speed_parameter);
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) remarks = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  g_autoptr (AssayDefinitions) definitions = NULL;
  Side sides[] = { { none }, { none } };
  gboolean has_gaps = FALSE;

  if (speed != NULL && !read_speeds (speed, sides, error))
    return NULL;
  for (guint i = 0; files[i] != NULL; i++)
    {
      gboolean has_runs = assay_list_unread_runs (files[i], views, remarks, error);

      has_gaps |= remarks->len > 0;
      assay_terminal_warn_of_each (remarks);
      if (!has_runs)
        return NULL;
    }
  if (has_gaps && assay_values_have (values, &assay_fail_above_parameter))
    {
      assay_fail (
          error, ASSAY_ERROR_DAMAGED,
          _ ("The runs cannot be judged, because one that cannot be read may be the latest"));
      return NULL;
    }
  if (views->len < 2)
    {
      assay_fail_usage (error, _ ("This command takes 2 runs or more"));
      return NULL;
    }
  if ((definitions = load_definitions (analysis, values, error)) == NULL)
    return NULL;
  for (guint i = 0; i < views->len; i++)
    {
      AssayView *view =
          prepare_unread (views->pdata[i], analysis, values, definitions, sides[0].hertz, error);

      if (view == NULL)
        return NULL;
      assay_view_replace ((AssayView **) &views->pdata[i], view);
    }
  return g_steal_pointer (&views);
}

GPtrArray *
assay_open_operands (const AssayAnalysis *analysis, char **files, const AssayValues *values,
                     GError **error)
{
  const char *speeds = assay_values_get_text (values, &assay_speed_parameter);
  g_autoptr (GPtrArray) of_a = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) of_b = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (AssayDefinitions) definitions = NULL;
  Side sides[] = { { of_a }, { of_b } };

  if (analysis->needs & ASSAY_NEEDS_ONLY_FIGURES)
    return list_unread_operands (analysis, files, values, error);
  if (!sort_into_sides (analysis, files, assay_values_split_threads (values), sides, error)
      || (speeds != NULL && !read_speeds (speeds, sides, error))
      || (definitions = load_definitions (analysis, values, error)) == NULL)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (sides) && sides[i].locations->len > 0; i++)
    if (!add_views (views, analysis, &sides[i], values, definitions, error))
      return NULL;
  return g_steal_pointer (&views);
}
