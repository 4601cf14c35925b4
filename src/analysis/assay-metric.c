#include "assay-metric.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-error.h"

#define DERIVED_TIME "TIME"
#define DERIVED_MIPS "MIPS"

void
assay_metric_free (AssayMetric *metric)
{
  g_free (metric->name);
  g_free (metric);
}

double
assay_metric_evaluate (const AssayMetric *metric, const double *inputs)
{
  if (metric->n_inputs == 1)
    return inputs[0] * metric->factor;
  return inputs[1] != 0 ? inputs[0] / inputs[1] * metric->factor : NAN;
}

double
assay_metric_evaluate_cell (const AssayMetric *metric, const AssayProfile *profile, gsize cell,
                            gboolean inclusive)
{
  double inputs[ASSAY_METRIC_MAX_INPUTS] = { 0 };

  for (guint i = 0; cell != ASSAY_NO_CELL && i < metric->n_inputs; i++)
    {
      const AssayMetricColumn *column = assay_profile_metric (profile, metric->inputs[i]);

      inputs[i] = inclusive ? column->inclusive[cell] : column->exclusive[cell];
    }
  return assay_metric_evaluate (metric, inputs);
}

/* The first in name order, or -1. */
static int
find_role (const AssayProfile *profile, AssayCounterRole role)
{
  int found = -1;

  for (guint i = 0; i < profile->metrics->len; i++)
    {
      const char *name = assay_profile_metric (profile, i)->name;

      if (assay_counter_get_role (name) == role
          && (found < 0 || strcmp (name, assay_profile_metric (profile, found)->name) < 0))
        found = (int) i;
    }
  return found;
}

int
assay_profile_find_time_metric (const AssayProfile *profile)
{
  int clock = find_role (profile, ASSAY_ROLE_TIME);

  return clock >= 0 ? clock : find_role (profile, ASSAY_ROLE_CYCLES);
}

gboolean
assay_profile_takes_speed (const AssayProfile *profile)
{
  return find_role (profile, ASSAY_ROLE_TIME) < 0 && find_role (profile, ASSAY_ROLE_CYCLES) >= 0;
}

static int
find_name (const GPtrArray *metrics, const char *name, int (*compare) (const char *, const char *))
{
  int found = -1;

  for (guint i = 0; i < metrics->len; i++)
    if (compare (((const AssayMetric *) metrics->pdata[i])->name, name) == 0)
      {
        if (found >= 0)
          return -1;
        found = (int) i;
      }
  return found;
}

static void
add_metric (GPtrArray *metrics, const char *name, AssayMetric metric)
{
  if (!metric.is_stored && find_name (metrics, name, strcmp) >= 0)
    return;
  metric.name = g_strdup (name);
  g_ptr_array_add (metrics, g_memdup2 (&metric, sizeof metric));
}

GPtrArray *
assay_metric_list (AssayView *view)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  GPtrArray *metrics = g_ptr_array_new_with_free_func ((GDestroyNotify) assay_metric_free);
  double megahertz = assay_view_get_speed (view) / 1e6;
  /* Microseconds for each unit of the time metric; 0 while that is unknown. */
  double time_factor = 1;
  int time, instructions;

  if (profile == NULL)
    return metrics;
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      const char *name = assay_profile_metric (profile, i)->name;
      AssayUnit unit = assay_counter_get_unit (name);

      add_metric (metrics, name,
                  (AssayMetric){ .unit = unit,
                                 .is_stored = TRUE,
                                 .is_additive = unit != ASSAY_UNIT_PLAIN,
                                 .inputs = { i },
                                 .n_inputs = 1,
                                 .factor = 1 });
    }

  time = assay_profile_find_time_metric (profile);
  instructions = find_role (profile, ASSAY_ROLE_INSTRUCTIONS);
  if (assay_profile_takes_speed (profile))
    {
      time_factor = megahertz > 0 ? 1 / megahertz : 0;
      if (time_factor > 0)
        add_metric (metrics, DERIVED_TIME,
                    (AssayMetric){ .unit = ASSAY_UNIT_MICROSECONDS,
                                   .is_additive = TRUE,
                                   .inputs = { time },
                                   .n_inputs = 1,
                                   .factor = time_factor });
    }
  if (time >= 0 && time_factor > 0 && instructions >= 0)
    add_metric (metrics, DERIVED_MIPS,
                (AssayMetric){ .unit = ASSAY_UNIT_MIPS,
                               .inputs = { instructions, time },
                               .n_inputs = 2,
                               .factor = 1 / time_factor });
  return metrics;
}

static void
fail_unknown (AssayView *view, const GPtrArray *metrics, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  gboolean needs_speed =
      g_ascii_strcasecmp (name, DERIVED_TIME) == 0 || g_ascii_strcasecmp (name, DERIVED_MIPS) == 0;

  if (needs_speed && assay_view_get_speed (view) == 0
      && assay_profile_takes_speed (assay_view_get_profile (view, NULL)))
    {
      assay_fail (error, ASSAY_ERROR_MISSING,
                  _ ("%s has cycles and no clock, so %s needs the processor speed"),
                  assay_view_get_name (view), name);
      return;
    }
  for (guint i = 0; i < metrics->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            ((const AssayMetric *) metrics->pdata[i])->name);
  assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no metric “%s”. It has %s"),
              assay_view_get_name (view), name, names->str);
}

AssayMetric *
assay_metric_find (AssayView *view, const char *name, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, error);
  g_autoptr (GPtrArray) metrics = assay_metric_list (view);
  int found;

  if (profile == NULL)
    return NULL;
  if (name == NULL)
    {
      found = assay_profile_takes_speed (profile) ? find_name (metrics, DERIVED_TIME, strcmp) : -1;
      if (found < 0)
        found = MAX (assay_profile_find_time_metric (profile), 0);
    }
  else
    {
      found = find_name (metrics, name, strcmp);
      if (found < 0)
        found = find_name (metrics, name, g_ascii_strcasecmp);
    }
  if (found < 0)
    {
      fail_unknown (view, metrics, name, error);
      return NULL;
    }
  return g_ptr_array_steal_index (metrics, found);
}
