#include "assay-results.h"

#include <glib/gi18n-lib.h>

#include "assay-api.h"
#include "assay-chart-export.h"
#include "assay-error.h"
#include "assay-open-inputs.h"

#define WARNINGS "assay-warnings"
#define SUMMARY "assay-summary"
#define RECIPE "assay-recipe"

typedef struct
{
  AssayDrawFunc draw;
  gpointer source;
  GDestroyNotify free_source;
} Recipe;

void
assay_result_warn (gpointer result, const char *warning)
{
  GPtrArray *warnings = g_object_get_data (result, WARNINGS);

  if (warning == NULL)
    return;
  if (warnings == NULL)
    {
      warnings = g_ptr_array_new_null_terminated (1, g_free, TRUE);
      g_object_set_data_full (result, WARNINGS, warnings, (GDestroyNotify) g_ptr_array_unref);
    }
  g_ptr_array_add (warnings, g_utf8_make_valid (warning, -1));
}

GStrv
assay_list_warnings (GObject *result)
{
  const GPtrArray *warnings = g_object_get_data (result, WARNINGS);

  return warnings != NULL ? g_strdupv ((GStrv) warnings->pdata) : g_new0 (char *, 1);
}

void
assay_result_take_summary (AssayTable *table, char *summary)
{
  g_object_set_data_full (G_OBJECT (table), SUMMARY, summary, g_free);
}

const char *
assay_table_get_summary (AssayTable *self)
{
  return g_object_get_data (G_OBJECT (self), SUMMARY);
}

static void
free_recipe (gpointer data)
{
  g_autofree Recipe *recipe = data;

  recipe->free_source (recipe->source);
}

AssayTable *
assay_result_draw (AssayTable *table, AssayDrawFunc draw, gpointer source,
                   GDestroyNotify free_source)
{
  Recipe *recipe = g_memdup2 (&(Recipe){ draw, source, free_source }, sizeof (Recipe));

  if (table != NULL)
    g_object_set_data_full (G_OBJECT (table), RECIPE, recipe, free_recipe);
  else
    free_recipe (recipe);
  return table;
}

static void
free_call (gpointer data)
{
  g_autofree AssayCall *call = data;

  g_object_unref (call->a);
  g_clear_object (&call->b);
  g_object_unref (call->options);
}

AssayTable *
assay_result_draw_call (AssayTable *table, AssayDrawFunc draw, const AssayCall *call)
{
  AssayCall copy = { g_object_ref (call->a), call->b != NULL ? g_object_ref (call->b) : NULL,
                     g_object_ref (call->options) };

  return assay_result_draw (table, draw, g_memdup2 (&copy, sizeof copy), free_call);
}

AssayChart *
assay_table_make_chart (AssayTable *self, GError **error)
{
  const Recipe *recipe = g_object_get_data (G_OBJECT (self), RECIPE);

  if (recipe != NULL)
    return recipe->draw (self, recipe->source, error);
  assay_fail (error, ASSAY_ERROR_MISSING, _ ("This table has no chart"));
  return NULL;
}

gboolean
assay_chart_export (AssayChart *self, const char *path, AssayOptions *options, GError **error)
{
  return ((options->width == 0 && options->height == 0)
          || (assay_options_check_range ("width", options->width, ASSAY_IMAGE_MIN_SIZE,
                                         ASSAY_IMAGE_MAX_SIZE, error)
              && assay_options_check_range ("height", options->height, ASSAY_IMAGE_MIN_SIZE,
                                            ASSAY_IMAGE_MAX_SIZE, error)))
         && assay_check_output (path, error)
         && assay_chart_save (self, path, options->width, options->height, options->dark, error);
}
