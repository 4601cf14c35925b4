#include "assay-rates.h"

#include <glib/gi18n-lib.h>

static gboolean
is_count (const AssaySeries *series)
{
  return series != NULL && assay_series_get_info (series)->kind == ASSAY_SERIES_COUNT;
}

gboolean
assay_series_is_uneven_count (const AssaySeries *series)
{
  return is_count (series) && assay_series_get_axis (series)->edges != NULL;
}

AssaySeries *
assay_series_new_per_second (AssaySeries *count)
{
  AssaySeriesInfo info = *assay_series_get_info (count);
  /* Translators: a counter, per second. */
  g_autofree char *title = g_strdup_printf (_ ("%s per s"), info.title);

  info.title = title;
  info.kind = ASSAY_SERIES_RATIO;
  return assay_series_new_rate (&info, count, 1e6);
}

static gboolean
is_total (const AssaySeries *series)
{
  return assay_time_axis_is_total (assay_series_get_axis (series));
}

static gboolean
needs_rates (AssaySeries *const *sides)
{
  return assay_series_is_uneven_count (sides[0]) || assay_series_is_uneven_count (sides[1])
         || (sides[0] != NULL && sides[1] != NULL && is_total (sides[0]) != is_total (sides[1])
             && assay_series_get_axis (sides[0])->step != assay_series_get_axis (sides[1])->step);
}

GArray *
assay_series_list_shown_pairs (AssayView *a, AssayView *b)
{
  GArray *pairs = assay_series_list_pairs (a, b);

  for (guint i = 0; i < pairs->len; i++)
    {
      AssaySeries **sides = g_array_index (pairs, AssaySeriesPair, i).sides;

      if (!needs_rates (sides))
        continue;
      for (guint side = 0; side < 2; side++)
        if (is_count (sides[side]))
          {
            g_autoptr (AssaySeries) count = sides[side];

            sides[side] = assay_series_new_per_second (count);
          }
    }
  return pairs;
}

void
assay_series_prepare_shown_pairs (AssayView *a, AssayView *b)
{
  g_autoptr (GArray) pairs = assay_series_list_shown_pairs (a, b);

  for (guint i = 0; i < 2 * pairs->len; i++)
    {
      AssaySeries *series = g_array_index (pairs, AssaySeriesPair, i / 2).sides[i % 2];

      if (series != NULL)
        assay_series_summarise (series, 0, G_MAXSIZE);
    }
}
