#include "assay-balance-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-captions.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-text.h"

#define MAX_BAR_WIDTH 64
#define RANGE_ALPHA 0.45
#define IDLE_ALPHA 0.35
/* Of the run. An activity that no thread has this much of is not in the legend. */
#define MIN_SHOWN_SHARE 0.002

struct _AssayBalanceChart
{
  AssayLineupChart parent_instance;

  AssayBalance balance;
  double longest;
  gboolean is_used[ASSAY_N_INKS];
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

/* Computation lies lowest, so that its top can be compared from thread to thread. */
static const AssayActivity layers[] = { ASSAY_ACTIVITY_WORK,        ASSAY_ACTIVITY_IO,
                                        ASSAY_ACTIVITY_MEASUREMENT, ASSAY_ACTIVITY_MPI,
                                        ASSAY_ACTIVITY_SYNC,        ASSAY_ACTIVITY_IDLE };

static gboolean
is_device (gpointer self, guint position)
{
  return assay_profile_thread (get_workload (self)->profile,
                               assay_lineup_chart_get_thread (self, position))
             ->role
         == ASSAY_THREAD_DEVICE;
}

/* An untimed trial has only the sum of its threads, which none of them was idle for. */
static double
get_length (const AssayWorkload *workload)
{
  return assay_trial_is_untimed (assay_view_get_trial (workload->view)) ? NAN : workload->run_time;
}

/* A thread idles before its start and after its end too. */
static double
measure_activity (const AssayWorkload *workload, guint thread, AssayActivity activity)
{
  const AssayThreadTime *time = &workload->times[thread];
  gboolean counts_absence =
      activity == ASSAY_ACTIVITY_IDLE && workload->metric->program->unit == ASSAY_UNIT_MICROSECONDS;

  return fmax (time->in[activity]
                   + (counts_absence && !isnan (get_length (workload))
                          ? workload->run_time - time->total
                          : 0),
               0);
}

static double
measure_layer (gpointer self, guint position, AssayActivity activity)
{
  return measure_activity (get_workload (self), assay_lineup_chart_get_thread (self, position),
                           activity);
}

static double
get_alpha (AssayInk ink)
{
  return ink == assay_ink_for_activity (ASSAY_ACTIVITY_IDLE, FALSE) ? IDLE_ALPHA : 1;
}

static void
add_bar (AssayBalanceChart *self, AssayScene *scene, const AssayBox *plot, const AssayAxis *axis,
         const AssaySlot *slot)
{
  double gap = round (fmax (0.18 * slot->width, slot->width - MAX_BAR_WIDTH)), level = 0;

  for (guint i = 0; i < G_N_ELEMENTS (layers); i++)
    {
      AssayInk ink = assay_ink_for_activity (layers[i], is_device (self, slot->first));
      double bottom = round (assay_axis_map_y (axis, plot, level)), top;

      level = fmin (level + measure_layer (self, slot->first, layers[i]), axis->to);
      top = round (assay_axis_map_y (axis, plot, level));
      if (top < bottom)
        assay_scene_add_box (
            scene, (AssayBox){ slot->x + floor (gap / 2), top, slot->width - gap, bottom - top },
            ink, get_alpha (ink));
    }
}

/* Where threads share pixels, all that is not computation has one colour. */
static AssayActivity
choose_rest (AssayBalanceChart *self)
{
  return get_workload (self)->n_ranks == get_workload (self)->threads->len ? ASSAY_ACTIVITY_MPI
                                                                           : ASSAY_ACTIVITY_SYNC;
}

/* The layer that reaches from the level below up to @level. */
static void
add_dense_layer (AssayBalanceChart *self, AssayScene *scene, const AssayBox *plot,
                 const AssayAxis *axis, guint n_slots, const double *levels, Level level)
{
  double *tops = g_new (double, n_slots), *bottoms = g_new (double, n_slots);

  for (gsize i = 0; i < n_slots; i++)
    {
      double top = round (assay_axis_map_y (axis, plot, levels[i * N_LEVELS + level]));

      bottoms[i] = round (assay_axis_map_y (axis, plot, levels[i * N_LEVELS + level - 1]));
      tops[i] = top < bottoms[i] ? top : NAN;
    }
  assay_scene_add_columns (
      scene, *plot, n_slots, tops, bottoms,
      assay_ink_for_activity (level <= MOST_COMPUTATION ? ASSAY_ACTIVITY_WORK : choose_rest (self),
                              FALSE),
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

static gboolean
has_mean (AssayBalanceChart *self)
{
  return isfinite (self->balance.mean) && self->balance.max != 0
         && !assay_view_has_unlike_threads (get_workload (self)->view);
}

static AssayBox
add_header (AssayBalanceChart *self, AssayScene *scene, gboolean is_dense)
{
  const AssayWorkload *workload = get_workload (self);
  const char *title = _ ("What each thread did");
  g_autoptr (GString) subtitle = g_string_new (assay_view_get_name (workload->view));
  g_autofree char *mean = assay_unit_format (workload->metric->program->unit, self->balance.mean);
  g_autofree char *mean_entry = g_strdup_printf (_ ("Mean computation %s"), mean);
  AssayLegendEntry legend[ASSAY_N_INKS] = { { _ ("Computation"), ASSAY_SWATCH_BOX, ASSAY_INK_BLUE,
                                              1 } };
  guint n_entries = is_dense ? 1 : assay_legend_list_event_kinds (legend, self->is_used, 1);

  assay_view_add_time_clause (workload->view, subtitle);
  if (workload->has_negative)
    return assay_header_add (scene, title, subtitle->str, NULL, 0);
  if (workload->threads->len > 1 && has_mean (self))
    assay_text_add_clause (subtitle, _ ("mean/max %.2f"),
                           assay_workload_get_ratio (workload, &self->balance));
  for (guint i = 0; i < n_entries; i++)
    legend[i].alpha = get_alpha (legend[i].ink);
  if (is_dense && workload->has_waits)
    legend[n_entries++] = (AssayLegendEntry){
      choose_rest (self) == ASSAY_ACTIVITY_MPI ? _ ("MPI") : _ ("Waiting, MPI or idle"),
      ASSAY_SWATCH_BOX, assay_ink_for_activity (choose_rest (self), FALSE), 1
    };
  if (is_dense)
    legend[n_entries++] =
        (AssayLegendEntry){ _ ("Range in a pixel"), ASSAY_SWATCH_BOX, ASSAY_INK_BLUE, RANGE_ALPHA };
  if (is_dense)
    legend[n_entries++] = (AssayLegendEntry){ _ ("Most"), ASSAY_SWATCH_DOT, ASSAY_INK_TEXT, 1 };
  if (has_mean (self))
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
  if (assay_lineup_chart_is_dense (lineup, plot.width))
    {
      g_autofree double *levels = g_new (double, (gsize) slots->len *N_LEVELS);

      for (gsize i = 0; i < slots->len; i++)
        measure_slot (self, &g_array_index (slots, AssaySlot, i), levels + i * N_LEVELS);
      for (Level level = LEAST_COMPUTATION; level < N_LEVELS; level++)
        add_dense_layer (self, scene, &plot, &axis, slots->len, levels, level);
      add_peak (scene, &plot, &axis, slots, levels);
    }
  else
    {
      for (guint i = 0; i < slots->len; i++)
        add_bar (self, scene, &plot, &axis, &g_array_index (slots, AssaySlot, i));
    }
  assay_lineup_chart_finish (lineup, scene, &plot, slots);
  if (has_mean (self))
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
  const AssayThreadTime *time =
      &get_workload (chart)->times[assay_lineup_chart_get_thread (lineup, slot.first)];
  g_autofree char *computation = NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  double levels[N_LEVELS];

  measure_slot (chart, &slot, levels);
  computation = assay_unit_format_range (unit, levels[LEAST_COMPUTATION], levels[MOST_COMPUTATION]);
  g_string_printf (text, _ ("computation %s"), computation);
  for (guint i = 0; slot.end - slot.first == 1 && i < G_N_ELEMENTS (layers); i++)
    if (!assay_activity_is_computation (layers[i]) && time->in[layers[i]] > 0)
      {
        g_autofree char *amount =
            assay_unit_format (unit, measure_layer (chart, slot.first, layers[i]));

        g_string_append_printf (text, ", %s %s", assay_activity_get_title (layers[i]), amount);
      }
  assay_lineup_chart_add_pointer (lineup, overlay, plot, slot, text->str);
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayLineupChart *lineup = ASSAY_LINEUP_CHART (chart);
  AssayTable *values = assay_chart_values_new_of_threads (assay_lineup_chart_has_marks (lineup));

  for (guint i = 0; i < G_N_ELEMENTS (layers); i++)
    assay_chart_values_add_column (values, assay_activity_get_title (layers[i]),
                                   get_workload (chart)->metric->program->unit,
                                   i == 0 ? ASSAY_COLUMN_RANKED : 0);
  for (guint position = 0; position < assay_lineup_chart_count_threads (lineup); position++)
    if (assay_lineup_chart_is_in_focus (lineup, position))
      {
        double amounts[G_N_ELEMENTS (layers)];

        for (guint i = 0; i < G_N_ELEMENTS (layers); i++)
          amounts[i] = measure_layer (chart, position, layers[i]);
        assay_chart_values_add_thread (values, assay_lineup_chart_get_thread (lineup, position),
                                       amounts);
      }
  return values;
}

ASSAY_DEFINE_CHART (AssayBalanceChart, assay_balance_chart, ASSAY_TYPE_LINEUP_CHART, lay_out,
                    tabulate, point, NULL)

/* In the order of their indexes, which is how they lie in memory. */
static void
note_inks (AssayBalanceChart *self, const GArray *threads, gboolean are_devices)
{
  const AssayWorkload *workload = get_workload (self);

  for (guint nth = 0; nth < threads->len; nth++)
    for (guint i = 0; i < G_N_ELEMENTS (layers); i++)
      if (measure_activity (workload, g_array_index (threads, guint, nth), layers[i])
          > MIN_SHOWN_SHARE * self->longest)
        self->is_used[assay_ink_for_activity (layers[i], are_devices)] = TRUE;
}

AssayChart *
assay_balance_chart_new (AssayClusters *clusters, AssayLineup lineup)
{
  AssayBalanceChart *self = g_object_new (ASSAY_TYPE_BALANCE_CHART, NULL);
  double levels[N_LEVELS];
  guint n_threads;

  assay_lineup_chart_set_up (ASSAY_LINEUP_CHART (self), clusters, lineup, 400, 220);
  n_threads = assay_lineup_chart_count_threads (ASSAY_LINEUP_CHART (self));
  self->balance = assay_workload_get_balance (clusters->workload, clusters->workload->threads);
  measure_slot (self, &(AssaySlot){ .end = n_threads }, levels);
  self->longest = fmax (levels[LONGEST], get_length (clusters->workload));
  note_inks (self, clusters->workload->team.cpu, FALSE);
  note_inks (self, clusters->workload->team.streams, TRUE);
  return ASSAY_CHART (self);
}
