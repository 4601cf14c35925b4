#include "assay-correlation.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-per-thread.h"
#include "assay-ranking.h"
#include "assay-text.h"

/* Among hundreds of tiny events, some correlate with anything. */
#define MIN_SHARE 0.001

typedef struct
{
  double count, mean_x, mean_y, xx, yy, xy;
} Moments;

static void
moments_add (Moments *moments, double x, double y)
{
  double dx = x - moments->mean_x, dy = y - moments->mean_y;

  if (!isfinite (x) || !isfinite (y))
    return;
  moments->count++;
  moments->mean_x += dx / moments->count;
  moments->mean_y += dy / moments->count;
  moments->xx += dx * (x - moments->mean_x);
  moments->yy += dy * (y - moments->mean_y);
  moments->xy += dx * (y - moments->mean_y);
}

static AssayFit
moments_fit (const Moments *moments)
{
  double slope = moments->xy / moments->xx;

  if (!(moments->xx > 0 && moments->yy > 0))
    return (AssayFit){ NAN, NAN, NAN };
  return (AssayFit){ CLAMP (moments->xy / sqrt (moments->xx) / sqrt (moments->yy), -1, 1), slope,
                     moments->mean_y - slope * moments->mean_x };
}

static gboolean
measure_variable (AssayScatter *scatter, guint axis, const AssayVariable *variable, GError **error)
{
  AssayView *view = scatter->view;
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autoptr (AssayMetric) metric = assay_metric_find (view, variable->metric, error);
  g_autofree char *quantity = metric != NULL ? assay_measure_describe (variable->by, metric) : NULL;

  if (metric == NULL)
    return FALSE;
  scatter->titles[axis] = g_strdup_printf (
      "%s: %s", assay_profile_get_event_label (profile, variable->event), quantity);
  scatter->units[axis] = assay_measure_get_unit (variable->by, metric);
  scatter->values[axis] = g_new0 (double, assay_view_get_n_threads (view));
  for (guint nth = 0; nth < assay_view_get_n_threads (view) && !assay_is_cancelled (); nth++)
    scatter->values[axis][nth] = assay_measure_on_thread (
        variable->by, metric, profile, assay_view_get_thread (view, nth), variable->event);
  return TRUE;
}

AssayScatter *
assay_scatter_new (AssayView *view, const AssayVariable *x, const AssayVariable *y, GError **error)
{
  g_autoptr (AssayScatter) scatter = g_new0 (AssayScatter, 1);
  Moments moments = { 0 };

  if (!assay_view_check_threads (view, error))
    return NULL;
  scatter->view = view = assay_view_of_peers (view, x->event);
  /* Any two points lie on a line. */
  if (assay_view_get_n_threads (view) < 3)
    {
      assay_fail (error, ASSAY_ERROR_MISSING, _ ("Correlation needs three threads or more"));
      return NULL;
    }
  if (!measure_variable (scatter, 0, x, error) || !measure_variable (scatter, 1, y, error))
    return NULL;
  for (guint nth = 0; nth < assay_view_get_n_threads (view); nth++)
    moments_add (&moments, scatter->values[0][nth], scatter->values[1][nth]);
  scatter->fit = moments_fit (&moments);
  return g_steal_pointer (&scatter);
}

void
assay_scatter_free (AssayScatter *scatter)
{
  g_clear_object (&scatter->view);
  for (guint axis = 0; axis < 2; axis++)
    {
      g_free (scatter->titles[axis]);
      g_free (scatter->values[axis]);
    }
  g_free (scatter);
}

AssayTable *
assay_scatter_to_table (const AssayScatter *scatter)
{
  AssayTable *table = assay_thread_table_new (scatter->view, NULL);

  assay_table_add_number_column (table, "x", scatter->titles[0], scatter->units[0], 0);
  assay_table_add_number_column (table, "y", scatter->titles[1], scatter->units[1], 0);
  for (guint nth = 0; nth < assay_view_get_n_threads (scatter->view) && !assay_is_cancelled ();
       nth++)
    {
      assay_thread_table_add_row (table, scatter->view, assay_view_get_thread (scatter->view, nth));
      assay_table_put_number (table, scatter->values[0][nth]);
      assay_table_put_number (table, scatter->values[1][nth]);
    }
  return table;
}

char *
assay_scatter_describe (const AssayScatter *scatter)
{
  guint count = 0;

  if (isnan (scatter->fit.r))
    return g_strdup (_ ("No correlation: one of the two is the same on every thread"));
  for (guint nth = 0; nth < assay_view_get_n_threads (scatter->view); nth++)
    count += isfinite (scatter->values[0][nth]) && isfinite (scatter->values[1][nth]);
  return assay_text_format (assay_ngettext ("Pearson’s r = %.3f over %'u thread",
                                            "Pearson’s r = %.3f over %'u threads", count),
                            scatter->fit.r, count);
}

typedef struct
{
  guint event;
  Moments moments;
  AssayFit fit;
} Partner;

static int
compare_events (gconstpointer a, gconstpointer b)
{
  return assay_profile_compare_cell_events (&((const Partner *) a)->event,
                                            &((const Partner *) b)->event);
}

static int
compare_strengths (gconstpointer a, gconstpointer b)
{
  return assay_compare_amounts (fabs (((const Partner *) a)->fit.r),
                                fabs (((const Partner *) b)->fit.r));
}

/* In the order of their events. */
static GArray *
list_partners (AssayView *view, guint event, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  gboolean is_timer = assay_profile_event (profile, event)->function->kind == ASSAY_EVENT_TIMER;
  g_autoptr (AssayRanking) ranking = assay_ranking_new (
      view, &(AssayQuery){ .kind = is_timer ? ASSAY_KIND_TIMERS : ASSAY_KIND_SAMPLES }, error);
  GArray *partners;
  double whole = 0;

  if (ranking == NULL)
    return NULL;
  partners = g_array_new (FALSE, FALSE, sizeof (Partner));
  for (guint i = 0; i < ranking->events->len; i++)
    whole += fmax (
        ranking->figures[g_array_index (ranking->events, guint, i)].value[ASSAY_MEASURE_EXCLUSIVE],
        0);
  for (guint i = 0; i < ranking->events->len; i++)
    {
      Partner partner = { g_array_index (ranking->events, guint, i) };

      if (partner.event != event && whole > 0
          && ranking->figures[partner.event].value[ASSAY_MEASURE_EXCLUSIVE] >= MIN_SHARE * whole)
        g_array_append_val (partners, partner);
    }
  g_array_sort (partners, compare_events);
  return partners;
}

static void
add_thread (GArray *partners, const AssayProfile *profile, AssayRange cells, double x,
            const AssayMetric *metric, AssayMeasure by)
{
  gsize cell = cells.first, end = cells.first + cells.count;

  for (guint i = 0; i < partners->len; i++)
    {
      Partner *partner = &g_array_index (partners, Partner, i);

      while (cell < end && profile->cell_event[cell] < partner->event)
        cell++;
      moments_add (&partner->moments, x,
                   assay_measure_cell (by, metric, profile,
                                       cell < end && profile->cell_event[cell] == partner->event
                                           ? cell
                                           : ASSAY_NO_CELL));
    }
}

AssayTable *
assay_list_correlations (AssayView *view, const AssayVariable *x, const AssayVariable *y,
                         guint limit, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autoptr (AssayScatter) of_x = assay_scatter_new (view, x, x, error);
  g_autoptr (AssayMetric) metric = of_x != NULL ? assay_metric_find (view, y->metric, error) : NULL;
  g_autoptr (GArray) partners = metric != NULL ? list_partners (view, x->event, error) : NULL;
  AssayTable *table;

  if (partners == NULL)
    return NULL;
  view = of_x->view;
  for (guint nth = 0; nth < assay_view_get_n_threads (view) && !assay_is_cancelled (); nth++)
    add_thread (partners, profile,
                assay_profile_thread (profile, assay_view_get_thread (view, nth))->cells,
                of_x->values[0][nth], metric, y->by);
  for (guint i = 0; i < partners->len; i++)
    g_array_index (partners, Partner, i).fit =
        moments_fit (&g_array_index (partners, Partner, i).moments);
  g_array_sort (partners, compare_strengths);

  table = assay_table_new (ASSAY_KEY_EVENT);
  assay_table_add_text_column (table, "event", _ ("Event"), ASSAY_COLUMN_HEADING);
  assay_table_add_number_column (table, "r", _ ("r: Against or With"), ASSAY_UNIT_PLAIN,
                                 ASSAY_COLUMN_RANKED | ASSAY_COLUMN_SIGNED);
  assay_table_add_number_column (table, "slope", _ ("Slope"), ASSAY_UNIT_PLAIN, 0);
  assay_table_add_number_column (table, "intercept", _ ("Intercept"),
                                 assay_measure_get_unit (y->by, metric), ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "mean", _ ("Mean"), assay_measure_get_unit (y->by, metric),
                                 0);
  for (guint i = 0; i < partners->len && (limit == 0 || i < limit); i++)
    {
      const Partner *partner = &g_array_index (partners, Partner, i);

      if (isnan (partner->fit.r))
        break;
      assay_table_add_row (table, partner->event);
      assay_table_put_event (table, profile, partner->event);
      assay_table_put_number (table, partner->fit.r);
      assay_table_put_number (table, partner->fit.slope);
      assay_table_put_number (table, partner->fit.intercept);
      assay_table_put_number (table, partner->moments.mean_y);
    }
  return table;
}
