#include <math.h>

#include "assay-series-private.h"

AssaySeries *
assay_series_new_computed (const AssaySeriesInfo *info, AssayTimeAxis *axis,
                           AssaySeriesReadFunc read, gpointer source, GDestroyNotify free_source)
{
  AssaySeries *series = g_atomic_rc_box_new0 (AssaySeries);

  series->info = *info;
  series->info.id = g_strdup (info->id);
  series->info.title = g_strdup (info->title);
  series->info.counter = g_strdup (info->counter);
  series->axis = assay_time_axis_ref (axis);
  series->read = read;
  series->source = source;
  series->free_source = free_source;
  series->factor = 1;
  return series;
}

void
assay_series_read_uint32 (gpointer source, gsize first, gsize count, double *amounts,
                          double *weights)
{
  const guint32 *values = (const guint32 *) source + first;

  for (gsize i = 0; i < count; i++)
    {
      amounts[i] = values[i];
      weights[i] = 1;
    }
}

AssaySeries *
assay_series_new_uint32 (const AssaySeriesInfo *info, AssayTimeAxis *axis, guint32 *values)
{
  return assay_series_new_computed (info, axis, assay_series_read_uint32, values, g_free);
}

static void
read_double (gpointer source, gsize first, gsize count, double *amounts, double *weights)
{
  const double *values = (const double *) source + first;

  for (gsize i = 0; i < count; i++)
    {
      weights[i] = !isnan (values[i]);
      amounts[i] = isnan (values[i]) ? 0 : values[i];
    }
}

AssaySeries *
assay_series_new_double (const AssaySeriesInfo *info, AssayTimeAxis *axis, double *values)
{
  AssaySeries *series = assay_series_new_computed (info, axis, read_double, values, g_free);

  for (gsize i = 0; i < axis->n_samples && !series->has_gaps; i++)
    series->has_gaps = isnan (values[i]);
  return series;
}

gboolean
assay_series_has_gaps (const AssaySeries *series)
{
  return series->has_gaps;
}

void
assay_series_inherit_gaps (AssaySeries *series, const AssaySeries *from)
{
  series->has_gaps |= from != NULL && from->has_gaps;
}

/* @source has the series, and then those whose gaps it takes on. */
static void
read_where_counted (gpointer source, gsize first, gsize count, double *amounts, double *weights)
{
  const GPtrArray *parts = source;
  const AssaySeries *series = parts->pdata[0];
  const AssaySeries *origin = series->base != NULL ? series->base : series;
  double values[ASSAY_SERIES_BLOCK];

  origin->read (origin->source, first, count, amounts, weights);
  for (gsize i = 0; i < count; i++)
    amounts[i] *= series->factor;
  for (guint part = 1; part < parts->len; part++)
    {
      assay_series_read (parts->pdata[part], first, count, values);
      for (gsize i = 0; i < count; i++)
        if (isnan (values[i]))
          amounts[i] = weights[i] = 0;
    }
}

AssaySeries *
assay_series_new_where_counted (AssaySeries *series, AssaySeries *const *others, guint n_others)
{
  g_autoptr (GPtrArray) parts =
      g_ptr_array_new_with_free_func ((GDestroyNotify) assay_series_unref);
  AssaySeries *rest;

  g_ptr_array_add (parts, assay_series_ref (series));
  for (guint i = 0; i < n_others; i++)
    if (others[i] != series && others[i]->has_gaps && others[i]->axis == series->axis)
      g_ptr_array_add (parts, assay_series_ref (others[i]));
  if (parts->len == 1)
    return assay_series_ref (series);
  rest = assay_series_new_computed (&series->info, series->axis, read_where_counted,
                                    g_steal_pointer (&parts), (GDestroyNotify) g_ptr_array_unref);
  rest->has_gaps = TRUE;
  return rest;
}

AssaySeries *
assay_series_new_scaled (const AssaySeriesInfo *info, AssaySeries *base, double factor)
{
  AssaySeries *series = assay_series_new_computed (info, base->axis, NULL, NULL, NULL);

  series->base = assay_series_ref (base->base != NULL ? base->base : base);
  series->factor = base->factor * factor;
  series->has_gaps = base->has_gaps;
  return series;
}

void
assay_series_read_combined (gpointer source, gsize first, gsize count, double *amounts,
                            double *weights)
{
  const AssayCombination *combination = source;
  double columns[ASSAY_SERIES_MAX_INPUTS][ASSAY_SERIES_BLOCK], inputs[ASSAY_SERIES_MAX_INPUTS];
  guint n_inputs = combination->inputs->len;

  for (guint input = 0; input < n_inputs; input++)
    assay_series_read (combination->inputs->pdata[input], first, count, columns[input]);
  for (gsize i = 0; i < count; i++)
    {
      double value;

      for (guint input = 0; input < n_inputs; input++)
        inputs[input] = columns[input][i];
      value = combination->combine (combination->data, inputs);
      amounts[i] = isnan (value) ? 0 : value;
      weights[i] = !isnan (value);
    }
}

static void
combination_free (gpointer data)
{
  AssayCombination *combination = data;

  g_ptr_array_unref (combination->inputs);
  combination->free_data (combination->data);
  g_free (combination);
}

AssaySeries *
assay_series_new_combined (const AssaySeriesInfo *info, AssayTimeAxis *axis, GPtrArray *inputs,
                           AssayCombineFunc combine, gpointer data, GDestroyNotify free_data)
{
  AssayCombination combination = {
    g_ptr_array_new_with_free_func ((GDestroyNotify) assay_series_unref), combine, data, free_data
  };
  AssaySeries *series =
      assay_series_new_computed (info, axis, assay_series_read_combined,
                                 g_memdup2 (&combination, sizeof combination), combination_free);

  g_assert (inputs->len <= ASSAY_SERIES_MAX_INPUTS);
  for (guint i = 0; i < inputs->len; i++)
    {
      g_ptr_array_add (combination.inputs,
                       assay_series_new_where_counted (
                           inputs->pdata[i], (AssaySeries **) inputs->pdata, inputs->len));
      assay_series_inherit_gaps (series, inputs->pdata[i]);
    }
  g_ptr_array_unref (inputs);
  return series;
}

AssaySeries *
assay_series_ref (AssaySeries *series)
{
  return g_atomic_rc_box_acquire (series);
}

static void
clear_series (gpointer data)
{
  AssaySeries *series = data;

  g_free ((char *) series->info.id);
  g_free ((char *) series->info.title);
  g_free ((char *) series->info.counter);
  assay_time_axis_unref (series->axis);
  if (series->free_source != NULL)
    series->free_source (series->source);
  g_clear_pointer (&series->base, assay_series_unref);
  g_clear_pointer (&series->rate, assay_series_unref);
  g_clear_pointer (&series->levels, g_ptr_array_unref);
}

void
assay_series_unref (AssaySeries *series)
{
  g_atomic_rc_box_release_full (series, clear_series);
}

const AssaySeriesInfo *
assay_series_get_info (const AssaySeries *series)
{
  return &series->info;
}

AssayTimeAxis *
assay_series_get_axis (const AssaySeries *series)
{
  return series->axis;
}

void
assay_series_read (const AssaySeries *series, gsize first, gsize count, double *values)
{
  const AssaySeries *origin = series->base != NULL ? series->base : series;
  const double factor = series->factor;
  double weights[ASSAY_SERIES_BLOCK];

  g_assert (count <= ASSAY_SERIES_BLOCK && first + count <= series->axis->n_samples);
  if (origin->read == assay_series_read_uint32)
    {
      for (gsize i = 0; i < count; i++)
        values[i] = ((const guint32 *) origin->source)[first + i] * factor;
      return;
    }
  origin->read (origin->source, first, count, values, weights);
  for (gsize i = 0; i < count; i++)
    values[i] = weights[i] != 0 ? values[i] / weights[i] * factor : NAN;
}

static void
read_rate (gpointer source, gsize first, gsize count, double *amounts, double *weights)
{
  const AssaySeries *series = source;

  assay_series_read (series, first, count, amounts);
  for (gsize i = 0; i < count; i++)
    if (isnan (amounts[i]))
      amounts[i] = weights[i] = 0;
    else
      weights[i] = assay_time_axis_edge (series->axis, first + i + 1)
                   - assay_time_axis_edge (series->axis, first + i);
}

AssaySeries *
assay_series_new_rate (const AssaySeriesInfo *info, AssaySeries *count, double factor)
{
  AssaySeries *scaled;

  if (g_once_init_enter (&count->rate))
    g_once_init_leave (&count->rate,
                       assay_series_new_computed (info, count->axis, read_rate, count, NULL));
  scaled = assay_series_new_scaled (info, count->rate, factor);
  /* It keeps alive what the rate reads. */
  scaled->source = assay_series_ref (count);
  scaled->free_source = (GDestroyNotify) assay_series_unref;
  return scaled;
}
