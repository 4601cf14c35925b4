#include "assay-analysis.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-runs.h"

const AssayAnalysis *
assay_analysis_find (const char *id)
{
  const AssayAnalysis *const *analysis = assay_analyses;

  while (*analysis != NULL && !g_str_equal ((*analysis)->id, id))
    analysis++;
  return *analysis;
}

const char *
assay_analysis_get_chart_name (const AssayAnalysis *analysis)
{
  return analysis->chart.name != NULL ? analysis->chart.name : analysis->id;
}

static gboolean
have_one_name (gconstpointer a, gconstpointer b)
{
  return g_str_equal (((const AssayParameter *) a)->name, ((const AssayParameter *) b)->name);
}

static void
add_parameters (GPtrArray *list, const AssayParameter *const *parameters)
{
  for (guint i = 0; parameters != NULL && parameters[i] != NULL; i++)
    if (!g_ptr_array_find_with_equal_func (list, parameters[i], have_one_name, NULL))
      g_ptr_array_add (list, (gpointer) parameters[i]);
}

GPtrArray *
assay_analysis_list_parameters (const AssayAnalysis *analysis, AssayOutputs outputs)
{
  GPtrArray *list = g_ptr_array_new ();

  add_parameters (list, analysis->parameters);
  add_parameters (list, outputs & ASSAY_OF_TABLE ? analysis->table.parameters : NULL);
  add_parameters (list, outputs & ASSAY_OF_CHART ? analysis->chart.parameters : NULL);
  return list;
}

const AssayParameter *
assay_analysis_find_parameter (const AssayAnalysis *analysis, const char *name)
{
  g_autoptr (GPtrArray) list =
      assay_analysis_list_parameters (analysis, ASSAY_OF_TABLE | ASSAY_OF_CHART);
  guint position;

  return g_ptr_array_find_with_equal_func (list, &(AssayParameter){ name }, have_one_name,
                                           &position)
             ? list->pdata[position]
             : NULL;
}

gboolean
assay_analysis_applies (const AssayAnalysis *analysis, AssayView *const *views, guint n_views,
                        GError **error)
{
  static const struct
  {
    guint least, most;
    const char *text;
  } counts[] = {
    [ASSAY_TAKES_ONE] = { 1, 1, N_ ("one trial") },
    [ASSAY_TAKES_ONE_OR_TWO] = { 1, 2, N_ ("one or two trials") },
    [ASSAY_TAKES_PAIR] = { 2, 2, N_ ("two trials") },
    [ASSAY_TAKES_RUNS] = { 2, G_MAXUINT, N_ ("two trials or more") },
  };

  if (n_views < counts[analysis->takes].least || n_views > counts[analysis->takes].most)
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s takes %s"), _ (analysis->title),
                       _ (counts[analysis->takes].text));
  if (analysis->takes == ASSAY_TAKES_PAIR
      && !assay_views_check_comparable (views[0], views[1], error))
    return FALSE;
  for (guint i = 0; i < n_views && analysis->applies != NULL; i++)
    if (!analysis->applies (views[i], error))
      return FALSE;
  return TRUE;
}
