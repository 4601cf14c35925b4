#include "assay-balance-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-captions.h"
#include "assay-header.h"
#include "assay-text.h"

#define MAX_BAR_WIDTH 64
#define RANGE_ALPHA 0.45

struct _AssayBalanceChart
{
  AssayLineupChart parent_instance;

  AssayBalance balance;
  double longest;
};

/* Of a slot's threads, from the bottom up. */
typedef enum
{
  ZERO,
  LEAST_COMPUTATION,
  MOST_COMPUTATION,
  SHORTEST,
  LONGEST,
  N_LEVELS,
} Level;

static const AssayWorkload *
get_workload (gpointer self)
{
  return assay_lineup_chart_get_clusters (self)->workload;
}

static void
measure_slot (gpointer self, const AssaySlot *slot, double levels[N_LEVELS])
{
  const AssayThreadTime *times = get_workload (self)->times;

  levels[ZERO] = levels[MOST_COMPUTATION] = levels[LONGEST] = 0;
  levels[LEAST_COMPUTATION] = levels[SHORTEST] = G_MAXDOUBLE;
  for (guint i = slot->first; i < slot->end; i++)
    {
      const AssayThreadTime *time = &times[assay_lineup_chart_get_thread (self, i)];
      double computation = fmax (assay_thread_time_get_computation (time), 0);

      levels[LEAST_COMPUTATION] = MIN (levels[LEAST_COMPUTATION], computation);
      levels[MOST_COMPUTATION] = MAX (levels[MOST_COMPUTATION], computation);
      levels[SHORTEST] = fmin (levels[SHORTEST], time->total);
      levels[LONGEST] = fmax (levels[LONGEST], time->total);
    }
  levels[SHORTEST] =
      CLAMP (fmin (levels[SHORTEST], levels[LONGEST]), levels[MOST_COMPUTATION], G_MAXDOUBLE);
  levels[LONGEST] = fmax (levels[LONGEST], levels[SHORTEST]);
}

/* The layer that reaches from the level below up to @level. */
static void
add_layer (AssayScene *scene, const AssayBox *plot, const AssayAxis *axis, const GArray *slots,
           const double *levels, Level level, gboolean is_dense)
{
  AssayInk ink = level <= MOST_COMPUTATION ? ASSAY_INK_BLUE : ASSAY_INK_ORANGE;
  double *tops = is_dense ? g_new (double, slots->len) : NULL;
  double *bottoms = is_dense ? g_new (double, slots->len) : NULL;

  for (gsize i = 0; i < slots->len; i++)
    {
      const AssaySlot *slot = &g_array_index (slots, AssaySlot, i);
      double top = round (assay_axis_map_y (axis, plot, levels[i * N_LEVELS + level]));
      double bottom = round (assay_axis_map_y (axis, plot, levels[i * N_LEVELS + level - 1]));
      double gap = round (fmax (0.18 * slot->width, slot->width - MAX_BAR_WIDTH));

      if (is_dense)
        {
          tops[i] = top < bottom ? top : NAN;
          bottoms[i] = bottom;
        }
      else
        {
          assay_scene_add_box (
              scene, (AssayBox){ slot->x + floor (gap / 2), top, slot->width - gap, bottom - top },
              ink, 1);
        }
    }
  if (is_dense)
    assay_scene_add_columns (scene, *plot, slots->len, tops, bottoms, ink,
                             level == MOST_COMPUTATION || level == LONGEST ? RANGE_ALPHA : 1);
}

/* One pale column among a thousand would be missed. */
static void
add_peak (AssayScene *scene, const AssayBox *plot, const AssayAxis *axis, const GArray *slots,
          const double *levels)
{
  gsize peak = 0;
  double x, y;

  for (gsize i = 1; i < slots->len; i++)
    if (levels[i * N_LEVELS + MOST_COMPUTATION] > levels[peak * N_LEVELS + MOST_COMPUTATION])
      peak = i;
  x = g_array_index (slots, AssaySlot, peak).x;
  y = assay_axis_map_y (axis, plot, levels[peak * N_LEVELS + MOST_COMPUTATION]);
  assay_scene_add_box (scene, (AssayBox){ x - 1, y, 3, plot->y + plot->height - y }, ASSAY_INK_BLUE,
                       1);
  assay_scene_add_dot (scene, x + 0.5, y, 3.5, ASSAY_INK_TEXT, 1);
}

static AssayBox
add_header (AssayBalanceChart *self, AssayScene *scene, gboolean is_dense)
{
  const AssayWorkload *workload = get_workload (self);
  const char *title = workload->n_ranks > 0 ? _ ("Computation and MPI on each thread")
                                            : _ ("Computation on each thread");
  g_autoptr (GString) subtitle = g_string_new (assay_view_get_name (workload->view));
  g_autofree char *mean = assay_unit_format (workload->metric->program->unit, self->balance.mean);
  g_autofree char *mean_entry = g_strdup_printf (_ ("Mean %s"), mean);
  AssayLegendEntry legend[5] = { { _ ("Computation"), ASSAY_SWATCH_BOX, ASSAY_INK_BLUE, 1 } };
  guint n_entries = 1;

  assay_view_add_time_clause (workload->view, subtitle);
  if (workload->has_negative)
    return assay_header_add (scene, title, subtitle->str, NULL, 0);
  if (workload->threads->len > 1 && !isnan (self->balance.mean))
    assay_text_add_clause (subtitle, _ ("mean/max %.2f"),
                           assay_workload_get_ratio (workload, &self->balance));
  if (workload->n_ranks > 0)
    legend[n_entries++] = (AssayLegendEntry){ _ ("MPI"), ASSAY_SWATCH_BOX, ASSAY_INK_ORANGE, 1 };
  if (is_dense)
    legend[n_entries++] =
        (AssayLegendEntry){ _ ("Range in a pixel"), ASSAY_SWATCH_BOX, ASSAY_INK_BLUE, RANGE_ALPHA };
  if (is_dense)
    legend[n_entries++] = (AssayLegendEntry){ _ ("Most"), ASSAY_SWATCH_DOT, ASSAY_INK_TEXT, 1 };
  if (!isnan (self->balance.mean))
    legend[n_entries++] = (AssayLegendEntry){ mean_entry, ASSAY_SWATCH_DASHES, ASSAY_INK_TEXT, 1 };
  return assay_header_add (scene, title, subtitle->str, legend, n_entries);
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayBalanceChart *self = ASSAY_BALANCE_CHART (chart);
  AssayLineupChart *lineup = ASSAY_LINEUP_CHART (chart);
  const AssayMetric *metric = get_workload (self)->metric;
  AssayBox room =
      add_header (self, scene, assay_lineup_chart_is_dense (lineup, scene->canvas.width - 80));
  AssayAxis axis;
  AssayBox plot;
  g_autoptr (GArray) slots = NULL;
  g_autofree double *levels = NULL;

  if (get_workload (self)->has_negative)
    {
      assay_header_refuse_negative (scene, &room, metric->name);
      return;
    }
  room.height -= assay_lineup_chart_measure_foot (lineup);
  axis = assay_axis_new_rounded (0, self->longest, metric->program->unit,
                                 CLAMP (room.height / 24, 2, 8));
  plot = assay_axis_add_y_with_title (&axis, scene, &room, assay_metric_get_title (metric));
  slots = assay_lineup_chart_list_slots (lineup, &plot);
  levels = g_new (double, (gsize) slots->len *N_LEVELS);
  for (gsize i = 0; i < slots->len; i++)
    measure_slot (self, &g_array_index (slots, AssaySlot, i), levels + i * N_LEVELS);
  for (Level level = LEAST_COMPUTATION; level < N_LEVELS; level++)
    add_layer (scene, &plot, &axis, slots, levels, level,
               assay_lineup_chart_is_dense (lineup, plot.width));
  if (assay_lineup_chart_is_dense (lineup, plot.width))
    add_peak (scene, &plot, &axis, slots, levels);
  assay_lineup_chart_finish (lineup, scene, &plot, slots);
  if (isfinite (self->balance.mean))
    assay_scene_add_dashed_line (scene, plot.x, plot.x + plot.width,
                                 assay_axis_map_y (&axis, &plot, self->balance.mean),
                                 ASSAY_INK_TEXT);
}

static void
point (AssayChart *chart, const AssayScene *scene, double position, double y, AssayScene *overlay)
{
  AssayLineupChart *lineup = ASSAY_LINEUP_CHART (chart);
  const AssayBox *plot = &g_array_index (scene->plots, AssayBox, 0);
  AssaySlot slot = assay_lineup_chart_find_slot (lineup, plot, position);
  AssayUnit unit = get_workload (chart)->metric->program->unit;
  g_autofree char *mpi = assay_unit_format (
      unit, get_workload (chart)->times[assay_lineup_chart_get_thread (lineup, slot.first)].mpi);
  g_autofree char *computation = NULL;
  g_autofree char *text = NULL;
  double levels[N_LEVELS];

  measure_slot (chart, &slot, levels);
  computation = assay_unit_format_range (unit, levels[LEAST_COMPUTATION], levels[MOST_COMPUTATION]);
  text = slot.end - slot.first == 1 && get_workload (chart)->n_ranks > 0
             ? g_strdup_printf (_ ("computation %s, MPI %s"), computation, mpi)
             : g_strdup_printf (_ ("computation %s"), computation);
  assay_lineup_chart_add_pointer (lineup, overlay, plot, slot, text);
}

ASSAY_DEFINE_CHART (AssayBalanceChart, assay_balance_chart, ASSAY_TYPE_LINEUP_CHART, lay_out, point,
                    NULL)

AssayChart *
assay_balance_chart_new (AssayClusters *clusters, AssayLineup lineup)
{
  AssayBalanceChart *self = g_object_new (ASSAY_TYPE_BALANCE_CHART, NULL);
  double levels[N_LEVELS];

  assay_lineup_chart_set_up (ASSAY_LINEUP_CHART (self), clusters, lineup, 400, 220);
  self->balance = assay_workload_get_balance (clusters->workload, clusters->workload->threads);
  measure_slot (self, &(AssaySlot){ .end = clusters->workload->threads->len }, levels);
  self->longest = levels[LONGEST];
  return ASSAY_CHART (self);
}
