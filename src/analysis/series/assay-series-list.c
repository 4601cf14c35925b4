#include "assay-series-list.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-series-formulas.h"

#define MILLISECOND 1000

GPtrArray *
assay_series_list (AssayView *view)
{
  GPtrArray *list = assay_series_list_inputs (view);

  for (const char *const *formula = assay_view_get_derived_series (view);
       list->len > 0 && *formula != NULL; formula++)
    {
      g_autoptr (AssaySeries) series = assay_series_derive (view, *formula, NULL, NULL);

      if (series != NULL && !g_ptr_array_find (list, series, NULL))
        g_ptr_array_add (list, g_steal_pointer (&series));
    }
  return list;
}

void
assay_series_list_prepare (AssayView *view)
{
  g_autoptr (GPtrArray) list = assay_series_list (view);
  AssaySeries *running = assay_trace_get_unscaled_mips (assay_view_get_trial (view));

  /* Even without a speed, so that giving one is instant. */
  if (running != NULL)
    g_ptr_array_add (list, assay_series_ref (running));
  for (guint i = 0; i < list->len && !assay_is_cancelled (); i++)
    assay_series_summarise (list->pdata[i], 0, G_MAXSIZE);
}

gboolean
assay_series_list_is_prepared (AssayView *view)
{
  g_autoptr (GPtrArray) list = assay_series_list (view);

  for (guint i = 0; i < list->len; i++)
    if (!assay_series_is_prepared (list->pdata[i]))
      return FALSE;
  return TRUE;
}

static void
clear_pair (gpointer data)
{
  AssaySeriesPair *pair = data;

  g_clear_pointer (&pair->sides[0], assay_series_unref);
  g_clear_pointer (&pair->sides[1], assay_series_unref);
}

/* For each of A's series the position of its partner among B's, or -1. Those of one counter pair
 * in their order. */
static int *
find_partners (const GPtrArray *of_a, const GPtrArray *of_b, gboolean *is_paired)
{
  /* From a counter to its first series in B that is still free, plus 1. */
  g_autoptr (GHashTable) first = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree gpointer *next = g_new0 (gpointer, of_b->len);
  int *partners = g_new0 (int, of_a->len);

  for (guint i = of_b->len; i > 0; i--)
    {
      const char *counter = assay_series_get_info (of_b->pdata[i - 1])->counter;

      next[i - 1] = g_hash_table_lookup (first, counter);
      g_hash_table_insert (first, (gpointer) counter, GUINT_TO_POINTER (i));
    }
  for (guint i = 0; i < of_a->len; i++)
    {
      const char *counter = assay_series_get_info (of_a->pdata[i])->counter;

      partners[i] = GPOINTER_TO_INT (g_hash_table_lookup (first, counter)) - 1;
      if (partners[i] < 0)
        continue;
      is_paired[partners[i]] = TRUE;
      g_hash_table_insert (first, (gpointer) counter, next[partners[i]]);
    }
  return partners;
}

static void
add_pair (GArray *pairs, AssaySeries *a, AssaySeries *b)
{
  AssaySeriesPair pair = { { assay_series_ref_if_any (a), assay_series_ref_if_any (b) } };

  g_array_append_val (pairs, pair);
}

/* What only B has keeps its place among B's. */
static void
add_unpaired (GArray *pairs, const GPtrArray *of_b, const gboolean *is_paired, guint first)
{
  for (guint i = first; i < of_b->len && !is_paired[i]; i++)
    add_pair (pairs, NULL, of_b->pdata[i]);
}

GArray *
assay_series_list_pairs (AssayView *a, AssayView *b)
{
  g_autoptr (GPtrArray) of_a = assay_series_list (a);
  g_autoptr (GPtrArray) of_b = b != NULL ? assay_series_list (b) : g_ptr_array_new ();
  g_autofree gboolean *is_paired = g_new0 (gboolean, of_b->len);
  g_autofree int *partners = find_partners (of_a, of_b, is_paired);
  GArray *pairs = g_array_new (FALSE, TRUE, sizeof (AssaySeriesPair));

  g_array_set_clear_func (pairs, clear_pair);
  add_unpaired (pairs, of_b, is_paired, 0);
  for (guint i = 0; i < of_a->len; i++)
    {
      add_pair (pairs, of_a->pdata[i], partners[i] >= 0 ? of_b->pdata[partners[i]] : NULL);
      if (partners[i] >= 0)
        add_unpaired (pairs, of_b, is_paired, partners[i] + 1);
    }
  return pairs;
}

static gboolean
is_count (const AssaySeries *series)
{
  return series != NULL && assay_series_get_info (series)->kind == ASSAY_SERIES_COUNT;
}

gboolean
assay_series_is_shown_per_second (const AssaySeries *series)
{
  const AssayTimeAxis *axis = is_count (series) ? assay_series_get_axis (series) : NULL;

  return axis != NULL
         && (axis->edges != NULL
             || (!assay_time_axis_is_total (axis) && axis->step != MILLISECOND));
}

AssaySeries *
assay_series_new_per_second (AssaySeries *count)
{
  AssaySeriesInfo info = *assay_series_get_info (count);
  /* Translators: a counter, per second. */
  g_autofree char *title = g_strdup_printf (_ ("%s per s"), info.title);

  if (info.unit == ASSAY_UNIT_JOULES)
    info.unit = ASSAY_UNIT_WATTS;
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
  return assay_series_is_shown_per_second (sides[0]) || assay_series_is_shown_per_second (sides[1])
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

  for (guint i = 0; i < 2 * pairs->len && !assay_is_cancelled (); i++)
    {
      AssaySeries *series = g_array_index (pairs, AssaySeriesPair, i / 2).sides[i % 2];

      if (series != NULL)
        assay_series_summarise (series, 0, G_MAXSIZE);
    }
}

gboolean *
assay_series_flag_others (AssayView *a, AssayView *b, const char *const *ids,
                          const char *speed_option, GError **error)
{
  g_autoptr (GArray) pairs = assay_series_list_pairs (a, b);
  g_autofree gboolean *is_other = g_new0 (gboolean, pairs->len + 1);
  g_autofree const char **known = g_new0 (const char *, pairs->len + 1);
  g_autofree char *listed = NULL;

  for (guint i = 0; i < pairs->len; i++)
    {
      const AssaySeriesInfo *info =
          assay_series_pair_get_info (&g_array_index (pairs, AssaySeriesPair, i));

      known[i] = info->id;
      is_other[i] = !g_strv_contains (ids, info->id) && !info->is_formula;
    }
  while (*ids != NULL && g_strv_contains (known, *ids))
    ids++;
  if (*ids == NULL)
    return g_steal_pointer (&is_other);

  listed = g_strjoinv (", ", (GStrv) known);
  if (g_str_equal (*ids, ASSAY_SERIES_RUNNING_MIPS)
      && assay_trace_takes_speed (assay_view_get_trial (a)))
    assay_fail (error, ASSAY_ERROR_MISSING,
                _ ("Running MIPS needs the processor speed. Give it with %s"), speed_option);
  else
    assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no series “%s”. It has %s"),
                assay_view_get_name (a), *ids, listed);
  return NULL;
}

AssaySeriesSummary
assay_view_summarise_series (AssayView *view, AssaySeries *series)
{
  double from, to;

  assay_view_get_time_range (view, &from, &to);
  return assay_series_summarise_time (series, from, to);
}

double
assay_view_measure_series (AssayView *view, AssaySeries *series, AssayStatistic statistic)
{
  AssaySeriesSummary summary;

  if (series == NULL)
    return NAN;
  summary = assay_view_summarise_series (view, series);
  return (const double[ASSAY_N_STATISTICS]){ summary.mean, summary.sum, summary.min, summary.max,
                                             NAN }[statistic];
}
