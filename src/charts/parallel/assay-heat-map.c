#include "assay-heat-map.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-chart-values.h"
#include "assay-error.h"
#include "assay-header.h"
#include "assay-memory.h"
#include "assay-ranking.h"
#include "assay-text.h"

#define MAX_ROWS 60
#define MIN_ROW_HEIGHT 17
#define USUAL_ROW_HEIGHT 22
#define MAX_ROW_HEIGHT 36
#define N_SHADES 32
#define TEXT_GAP 7
#define NEGATIVE_INK ASSAY_INK_SKY

typedef struct
{
  guint event;
  const char *name, *label;
  AssayInk ink;
  /* By position in the lineup. NaN for no value. */
  float *values;
  /* The value that is farthest from 0, and whether any is below 0. */
  double peak;
  gboolean has_negative;
} Row;

struct _AssayHeatMap
{
  AssayLineupChart parent_instance;

  GArray *rows;
  /* Those without a row too. */
  guint n_events;
  AssayUnit unit;
  char *title;
};

static const Row *
row_at (AssayHeatMap *self, guint index)
{
  return &g_array_index (self->rows, Row, index);
}

/* NaN where none of the slot's threads has a value. */
static double
find_extreme (const Row *row, const AssaySlot *slot, gboolean is_highest)
{
  float extreme = NAN;

  for (guint i = slot->first; i < slot->end; i++)
    if (isnan (extreme) || (is_highest ? row->values[i] > extreme : row->values[i] < extreme))
      extreme = row->values[i];
  return extreme;
}

/* Squared, since most rows vary near their top. Only nothing at all is blank. */
static double
get_alpha (double fraction)
{
  return fraction > 0 ? 0.07 + 0.93 * pow (round (fraction * N_SHADES) / N_SHADES, 2) : 0;
}

/* Where threads share pixels, an extreme reaches @spread slots to either side, so that it is seen.
 */
static void
add_cells (const Row *row, AssayScene *scene, const GArray *slots, AssayBox run,
           gboolean of_highest, guint spread)
{
  g_autofree double *extremes = g_new (double, slots->len);
  double run_alpha = 0;

  for (guint i = 0; i < slots->len; i++)
    extremes[i] = find_extreme (row, &g_array_index (slots, AssaySlot, i), of_highest);
  for (guint i = 0; i <= slots->len; i++)
    {
      const AssaySlot *slot = i < slots->len ? &g_array_index (slots, AssaySlot, i) : NULL;
      double extreme = NAN, alpha;

      for (guint near = i - MIN (i, spread); near < MIN (i + spread + 1, slots->len); near++)
        extreme = (of_highest ? fmax : fmin) (extreme, extremes[near]);
      /* Below 0 for the other ink. */
      alpha = row->has_negative && extreme < 0 ? -get_alpha (-extreme / fabs (row->peak))
                                               : get_alpha (extreme / fabs (row->peak));
      if (alpha != run_alpha || slot == NULL)
        {
          if (run_alpha != 0)
            assay_scene_add_box (scene, run, run_alpha > 0 ? row->ink : NEGATIVE_INK,
                                 fabs (run_alpha));
          run = (AssayBox){ run.x + run.width, run.y, 0, run.height };
          run_alpha = alpha;
        }
      run.width += slot != NULL ? slot->width : 0;
    }
}

static void
add_row (AssayHeatMap *self, const Row *row, AssayScene *scene, const GArray *slots,
         const AssayBox *line, const AssayBox *plot)
{
  g_autofree char *peak = assay_unit_format (self->unit, row->peak);
  double middle = line->y + line->height / 2, half = floor (line->height / 2);

  assay_scene_add_text (scene, row->label, ASSAY_FONT_LABEL, plot->x - TEXT_GAP, middle,
                        ASSAY_ALIGN_END, plot->x - TEXT_GAP - line->x);
  assay_scene_add_text (scene, peak, ASSAY_FONT_NOTE, line->x + line->width, middle,
                        ASSAY_ALIGN_END, INFINITY);
  assay_scene_add_hotspot (scene, (AssayBox){ line->x, line->y, plot->x - line->x, line->height },
                           ASSAY_SPOT_EVENT, row->event, g_strdup (row->name));
  if (assay_lineup_chart_is_dense (ASSAY_LINEUP_CHART (self), plot->width))
    {
      add_cells (row, scene, slots, (AssayBox){ plot->x, line->y, 0, half }, TRUE, 1);
      add_cells (row, scene, slots,
                 (AssayBox){ plot->x, line->y + half, 0, line->height - half - 2 }, FALSE, 1);
    }
  else
    {
      add_cells (row, scene, slots, (AssayBox){ plot->x, line->y, 0, line->height - 1 }, TRUE, 0);
    }
}

static AssayBox
add_header (AssayHeatMap *self, AssayScene *scene)
{
  AssayLineupChart *lineup = ASSAY_LINEUP_CHART (self);
  g_autoptr (GString) subtitle =
      g_string_new (assay_view_get_name (assay_lineup_chart_get_clusters (lineup)->workload->view));
  AssayLegendEntry legend[ASSAY_N_INKS] = {
    { _ ("Little"), ASSAY_SWATCH_BOX, ASSAY_INK_BLUE, get_alpha (0.1) },
    { _ ("Half"), ASSAY_SWATCH_BOX, ASSAY_INK_BLUE, get_alpha (0.5) },
    { _ ("The row’s highest, at right"), ASSAY_SWATCH_BOX, ASSAY_INK_BLUE, 1 },
  };
  gboolean is_used[ASSAY_N_INKS] = { 0 }, has_negative = FALSE;
  guint n_entries = 3;

  for (guint i = 0; i < self->rows->len; i++)
    {
      is_used[row_at (self, i)->ink] = TRUE;
      has_negative |= row_at (self, i)->has_negative;
    }
  if (has_negative)
    {
      legend[2].text = _ ("The row’s farthest from 0, at right");
      legend[n_entries++] = (AssayLegendEntry){ _ ("Below 0"), ASSAY_SWATCH_BOX, NEGATIVE_INK, 1 };
    }
  /* The shades above stand for it. */
  is_used[ASSAY_INK_BLUE] = FALSE;
  n_entries += assay_legend_list_event_kinds (legend + n_entries, is_used, 1);
  if (assay_lineup_chart_is_dense (lineup, 0.6 * scene->canvas.width))
    assay_text_add_clause (subtitle, "%s", _ ("a shared pixel has its highest above its lowest"));
  return assay_header_add (scene, self->title, subtitle->str, legend, n_entries);
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayHeatMap *self = ASSAY_HEAT_MAP (chart);
  AssayLineupChart *lineup = ASSAY_LINEUP_CHART (chart);
  AssayBox room = add_header (self, scene), plot;
  double height = fmax (room.height - assay_lineup_chart_measure_foot (lineup), MIN_ROW_HEIGHT);
  double name_width = 0, value_width = 0, row_height;
  g_autoptr (GArray) slots = NULL;
  guint n_shown = MIN (self->rows->len, (guint) (height / MIN_ROW_HEIGHT));

  if (n_shown == 0)
    {
      assay_header_add_placeholder (scene, &room, _ ("No events match"));
      return;
    }
  scene->missing_height = (self->rows->len - n_shown) * MIN_ROW_HEIGHT;
  row_height = fmin (floor (height / n_shown), MAX_ROW_HEIGHT);
  for (guint i = 0; i < n_shown; i++)
    {
      g_autofree char *peak = assay_unit_format (self->unit, row_at (self, i)->peak);

      name_width =
          fmax (name_width, assay_scene_measure (scene, row_at (self, i)->label, ASSAY_FONT_LABEL));
      value_width = fmax (value_width, assay_scene_measure (scene, peak, ASSAY_FONT_NOTE));
    }
  name_width =
      ceil (fmin (name_width, (scene->canvas.is_for_print ? 0.45 : 0.3) * room.width)) + TEXT_GAP;
  plot = (AssayBox){ room.x + name_width, room.y,
                     fmax (floor (room.width - name_width - value_width - TEXT_GAP), 1),
                     n_shown * row_height };
  slots = assay_lineup_chart_list_slots (lineup, &plot);
  for (guint i = 0; i < n_shown; i++)
    add_row (self, row_at (self, i), scene, slots,
             &(AssayBox){ room.x, room.y + i * row_height, room.width, row_height }, &plot);
  assay_lineup_chart_finish (lineup, scene, &plot, slots);
  plot.height += assay_lineup_chart_measure_foot (lineup) - ASSAY_X_AXIS_HEIGHT;
  assay_header_add_rest (scene, &room, &plot, self->n_events - n_shown);
}

static void
point (AssayChart *chart, const AssayScene *scene, double position, double y, AssayScene *overlay)
{
  AssayHeatMap *self = ASSAY_HEAT_MAP (chart);
  const AssayBox *plot = &g_array_index (scene->plots, AssayBox, 0);
  AssaySlot slot = assay_lineup_chart_find_slot (ASSAY_LINEUP_CHART (chart), plot, position);
  const AssayHotspot *name = assay_scene_find_hotspot (scene, plot->x - 1, y);

  for (guint i = 0; name != NULL && i < self->rows->len; i++)
    if (row_at (self, i)->event == name->key)
      {
        const Row *row = row_at (self, i);
        g_autofree char *values = assay_unit_format_range (
            self->unit, find_extreme (row, &slot, FALSE), find_extreme (row, &slot, TRUE));
        g_autofree char *text =
            g_strdup_printf (_ ("%s in %s"), *values != '\0' ? values : _ ("no value"), row->label);

        assay_scene_add_box (overlay, name->box, ASSAY_INK_TEXT, 0.08);
        assay_lineup_chart_add_pointer (ASSAY_LINEUP_CHART (chart), overlay, plot, slot, text);
      }
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayHeatMap *self = ASSAY_HEAT_MAP (chart);
  AssayLineupChart *lineup = ASSAY_LINEUP_CHART (chart);
  AssayTable *values = assay_chart_values_new (_ ("Event"));

  assay_chart_values_set_scope (values, "%s",
                                assay_lineup_chart_has_marks (lineup)
                                    ? _ ("Of the selected threads")
                                    : _ ("Of the threads in view"));
  assay_chart_values_add_column (values, _ ("Lowest"), self->unit, 0);
  assay_chart_values_add_column (values, _ ("Highest"), self->unit, 0);
  assay_chart_values_add_column (values, _ ("On thread"), ASSAY_UNIT_INDEX, 0);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = row_at (self, i);
      double lowest = NAN, highest = NAN, thread = NAN;

      for (guint position = 0; position < assay_lineup_chart_count_threads (lineup); position++)
        {
          double value = row->values[position];

          if (isnan (value) || (value >= lowest && value <= highest)
              || !assay_lineup_chart_is_in_focus (lineup, position))
            continue;
          if (!(value <= highest))
            thread = assay_lineup_chart_get_thread (lineup, position);
          lowest = fmin (lowest, value);
          highest = fmax (highest, value);
        }
      assay_chart_values_add_row (values, row->label, (double[]){ lowest, highest, thread });
    }
  return values;
}

static void
clear_row (gpointer row)
{
  g_free (((Row *) row)->values);
}

static void
clear (AssayChart *chart)
{
  g_array_unref (ASSAY_HEAT_MAP (chart)->rows);
  g_free (ASSAY_HEAT_MAP (chart)->title);
}

ASSAY_DEFINE_CHART (AssayHeatMap, assay_heat_map, ASSAY_TYPE_LINEUP_CHART, lay_out, tabulate, point,
                    clear)

static gboolean
measure_row (AssayHeatMap *self, guint event, const AssayMetric *metric, AssayMeasure by,
             GError **error)
{
  const AssayWorkload *workload =
      assay_lineup_chart_get_clusters (ASSAY_LINEUP_CHART (self))->workload;
  const AssayProfile *profile = workload->profile;
  Row row = { event,
              assay_profile_get_event_name (profile, event),
              assay_profile_get_event_label (profile, event),
              assay_ink_for_function (assay_profile_event (profile, event)->function),
              NULL,
              NAN };
  guint n_threads = assay_lineup_chart_count_threads (ASSAY_LINEUP_CHART (self));
  double lowest = 0;

  if (!assay_try_resize (&row.values, n_threads, sizeof (float), error))
    return FALSE;
  for (guint i = 0; i < n_threads; i++)
    {
      double value = assay_measure_on_thread (
          by, metric, profile, assay_lineup_chart_get_thread (ASSAY_LINEUP_CHART (self), i), event);

      row.values[i] = fabs (value) <= G_MAXFLOAT ? (float) value : NAN;
      row.peak = fmax (row.peak, row.values[i]);
      lowest = fmin (lowest, row.values[i]);
    }
  row.has_negative = assay_metric_is_negative (metric, lowest, row.peak);
  if (row.has_negative && -lowest > row.peak)
    row.peak = lowest;
  g_array_append_val (self->rows, row);
  return TRUE;
}

AssayChart *
assay_heat_map_new (AssayClusters *clusters, AssayLineup lineup, const AssayQuery *query,
                    GError **error)
{
  AssayView *view = clusters->workload->view;
  g_autoptr (AssayMetric) metric = assay_metric_find (view, query->metric, error);
  g_autoptr (AssayRanking) ranking =
      metric != NULL ? assay_ranking_new (view, &(AssayQuery){ 0 }, error) : NULL;
  g_autoptr (AssayHeatMap) self = NULL;
  g_autofree char *quantity = NULL;
  guint n_rows;

  if (ranking == NULL)
    return NULL;
  n_rows = MIN (ranking->events->len, query->limit > 0 ? MIN (query->limit, MAX_ROWS) : MAX_ROWS);
  self = g_object_new (ASSAY_TYPE_HEAT_MAP, NULL);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_array_set_clear_func (self->rows, clear_row);
  quantity = assay_measure_describe (query->by, metric);
  self->title = g_strdup_printf (_ ("%s of the largest events, on each thread"), quantity);
  self->n_events = ranking->events->len;
  self->unit = assay_measure_get_unit (query->by, metric);
  assay_lineup_chart_set_up (ASSAY_LINEUP_CHART (self), clusters, lineup,
                             135 + USUAL_ROW_HEIGHT * (int) MAX (n_rows, 4), 220);
  for (guint i = 0; i < n_rows; i++)
    if (!assay_check_cancelled (error)
        || !measure_row (self, g_array_index (ranking->events, guint, i), metric, query->by, error))
      return NULL;
  return ASSAY_CHART (g_steal_pointer (&self));
}
