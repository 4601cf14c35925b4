#include "assay-strip-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-counter-tables.h"
#include "assay-counter.h"
#include "assay-differences.h"
#include "assay-header.h"
#include "assay-series-list.h"
#include "assay-speed.h"
#include "assay-text.h"

#define BAND_ALPHA 0.36
#define SELECTION_ALPHA 0.1
#define CAPTION_HEIGHT 24
#define MIN_PLOT_HEIGHT 18
#define SIDE_HEADING_HEIGHT 20
#define SIDE_GAP 24
#define PEAK_SIZE 5

typedef struct
{
  const AssaySeriesPair *pair;
  AssayInk ink;
} Strip;

struct _AssayStripChart
{
  AssayChart parent_instance;

  AssayView *views[2];
  guint n_sides;
  GArray *pairs;
  /* Those that are not hidden. The scene has a plot for each, side by side and then downwards. */
  GArray *strips;
};

G_DEFINE_FINAL_TYPE (AssayStripChart, assay_strip_chart, ASSAY_TYPE_CHART)

AssayInk
assay_ink_for_series (const GArray *pairs, guint index)
{
  const AssaySeriesInfo *info =
      assay_series_pair_get_info (&g_array_index (pairs, AssaySeriesPair, index));

  if (info->is_formula)
    return ASSAY_INK_PURPLE;
  if (info->unit == ASSAY_UNIT_MIPS)
    return g_str_equal (info->id, ASSAY_SERIES_WALL_MIPS) ? ASSAY_INK_SKY : ASSAY_INK_BLUE;
  switch (assay_counter_get_role (info->counter))
    {
    case ASSAY_ROLE_INSTRUCTIONS:
      return ASSAY_INK_GREEN;
    case ASSAY_ROLE_CYCLES:
      return ASSAY_INK_ORANGE;
    case ASSAY_ROLE_CLOCK:
      return ASSAY_INK_DIM_TEXT;
    default:
      return index > 0 && assay_ink_for_series (pairs, index - 1) == ASSAY_INK_VERMILION
                 ? ASSAY_INK_PURPLE
                 : ASSAY_INK_VERMILION;
    }
}

static const Strip *
get_strip (AssayStripChart *self, guint index)
{
  return &g_array_index (self->strips, Strip, index);
}

/* The samples that start in the span, or else the one that covers it. */
static AssaySeriesSummary
summarise_column (AssaySeries *series, double from, double to)
{
  const AssayTimeAxis *axis = assay_series_get_axis (series);
  gsize first = assay_time_axis_count_before (axis, from),
        end = assay_time_axis_count_before (axis, to);

  if (first == end && first > 0 && from < assay_time_axis_edge (axis, first))
    first--;
  return assay_series_summarise (series, first, end);
}

static AssayAxis
make_value_axis (AssayStripChart *self, const Strip *strip, double height)
{
  AssaySpan window = assay_chart_get_window (ASSAY_CHART (self));
  double low = 0, high = 0;

  for (guint side = 0; side < self->n_sides; side++)
    {
      AssaySeries *series = strip->pair->sides[side];
      AssaySeriesSummary at_edge, within;

      if (series == NULL)
        continue;
      at_edge = summarise_column (series, window.from, window.from);
      within = summarise_column (series, window.from, window.to);
      low = fmin (low, fmin (within.min, at_edge.min));
      /* Instructions in samples without cycles can lift a mean above every sample. */
      high = fmax (fmax (high, within.mean), fmax (within.max, at_edge.max));
    }
  return assay_axis_new_rounded (low, high, assay_series_pair_get_info (strip->pair)->unit,
                                 CLAMP (height / 16, 4, 6));
}

/* A lone spike is one pale column, which the eye would pass over. */
static void
add_peak (AssayScene *scene, const AssayBox *plot, guint n_columns, const double *tops,
          const double *means, AssayInk ink)
{
  guint peak = 0;

  for (guint i = 1; i < n_columns; i++)
    if (isnan (tops[peak]) || tops[i] < tops[peak])
      peak = i;
  if (means[peak] - tops[peak] > PEAK_SIZE)
    assay_scene_add_box (scene,
                         (AssayBox){ plot->x + peak - (PEAK_SIZE - 1) / 2.0,
                                     round (tops[peak]) - (PEAK_SIZE - 1) / 2.0, PEAK_SIZE,
                                     PEAK_SIZE },
                         ink, 1);
}

static void
add_series (AssayScene *scene, AssaySeries *series, AssayInk ink, const AssayBox *plot,
            const AssayAxis *time, const AssayAxis *values)
{
  guint n_columns = MAX ((guint) plot->width, 1);
  double step = (time->to - time->from) / n_columns;
  double *tops = g_new (double, n_columns), *bottoms = g_new (double, n_columns),
         *means = g_new (double, n_columns);

  for (guint i = 0; i < n_columns; i++)
    {
      AssaySeriesSummary column =
          summarise_column (series, time->from + i * step, time->from + (i + 1) * step);

      tops[i] = assay_axis_map_y (values, plot, column.max);
      bottoms[i] = assay_axis_map_y (values, plot, column.min);
      means[i] = assay_axis_map_y (values, plot, column.mean);
    }
  add_peak (scene, plot, n_columns, tops, means, ink);
  assay_scene_add_columns (scene, *plot, n_columns, tops, bottoms, ink, BAND_ALPHA);
  assay_scene_add_columns (scene, *plot, n_columns, means, NULL, ink, 1);
}

static char *
describe_quantity (AssaySeries *series, const AssayAxis *values)
{
  const AssaySeriesInfo *info = assay_series_get_info (series);
  const AssayTimeAxis *axis = assay_series_get_axis (series);
  AssayScale scale = assay_unit_get_scale (ASSAY_UNIT_MICROSECONDS, axis->step);

  if (info->kind != ASSAY_SERIES_COUNT)
    return assay_axis_make_title (values, info->title);
  if (axis->edges != NULL || axis->step != scale.factor)
    return g_strdup_printf (_ ("%s per sample"), info->title);
  /* Translators: a counter and a unit of time, as in “Cycles per ms”. */
  return g_strdup_printf (_ ("%s per %s"), info->title, scale.symbol);
}

static void
add_caption (AssayScene *scene, AssaySeries *series, const AssayBox *plot, const AssayAxis *time,
             const AssayAxis *values)
{
  AssaySeriesSummary shown = summarise_column (series, time->from, time->to);
  g_autofree char *title = describe_quantity (series, values);
  g_autofree char *mean = assay_unit_format (values->unit, shown.mean);
  g_autofree char *max = assay_unit_format (values->unit, shown.max);
  g_autofree char *long_note = g_strdup_printf (_ ("mean %s · max %s"), mean, max);
  g_autofree char *short_note = g_strdup_printf (_ ("mean %s"), mean);
  double y = plot->y - 10;
  double room = plot->width - 12
                - assay_scene_add_text (scene, title, ASSAY_FONT_LABEL, plot->x, y,
                                        ASSAY_ALIGN_START, plot->width);
  const char *note =
      assay_scene_measure (scene, long_note, ASSAY_FONT_NOTE) <= room ? long_note : short_note;

  if (!isnan (shown.mean) && assay_scene_measure (scene, note, ASSAY_FONT_NOTE) <= room)
    assay_scene_add_text (scene, note, ASSAY_FONT_NOTE, plot->x + plot->width, y, ASSAY_ALIGN_END,
                          INFINITY);
}

static void
add_plot (AssayStripChart *self, AssayScene *scene, const Strip *strip, guint side,
          const AssayBox *plot, const AssayAxis *time, const AssayAxis *values)
{
  AssaySeries *series = strip->pair->sides[side];
  AssaySpan selection = assay_chart_get_selection (ASSAY_CHART (self));
  double left = round (assay_axis_map_x (time, plot, selection.from)),
         right = round (assay_axis_map_x (time, plot, selection.to));

  g_array_append_vals (scene->plots, plot, 1);
  if (series == NULL)
    {
      gboolean lacks_speed =
          g_str_equal (assay_series_pair_get_info (strip->pair)->id, ASSAY_SERIES_RUNNING_MIPS)
          && assay_trace_takes_speed (assay_view_get_trial (self->views[side]));

      assay_header_add_placeholder (
          scene, plot, lacks_speed ? _ ("Needs the processor speed") : _ ("Not in this trace"));
      return;
    }

  assay_axis_add_x_grid (time, scene, plot);
  assay_axis_add_y (values, scene, plot);
  add_caption (scene, series, plot, time, values);
  add_series (scene, series, strip->ink, plot, time, values);
  if (selection.to > fmax (selection.from, time->from) && selection.from < time->to)
    {
      assay_scene_add_box (scene, (AssayBox){ left, plot->y, right - left, plot->height },
                           ASSAY_INK_TEXT, SELECTION_ALPHA);
      assay_scene_add_box (scene, (AssayBox){ left, plot->y, 1, plot->height }, ASSAY_INK_TEXT,
                           selection.from >= time->from ? 0.5 : 0);
      assay_scene_add_box (scene, (AssayBox){ right, plot->y, 1, plot->height }, ASSAY_INK_TEXT,
                           selection.to <= time->to ? 0.5 : 0);
    }
}

static GString *
describe_trace (AssayView *view)
{
  AssayTrial *trial = assay_view_get_trial (view);
  g_autofree char *speed = assay_speed_format (assay_view_get_speed (view));
  g_autofree char *duration = NULL;
  GString *line;
  double from, to;

  assay_trial_get_time_extent (trial, &from, &to);
  duration = assay_unit_format (ASSAY_UNIT_MICROSECONDS, to - from);
  line = g_string_new (duration);
  if (!assay_trace_has_mips (trial))
    assay_text_add_clause (line, "%s", _ ("no instructions counted, so no MIPS"));
  else if (!assay_trace_takes_speed (trial))
    assay_text_add_clause (line, "%s", _ ("clock from the trace"));
  else if (assay_view_get_speed (view) > 0)
    assay_text_add_clause (line, _ ("processor at %s"), speed);
  return line;
}

static AssayBox
add_header (AssayStripChart *self, AssayScene *scene)
{
  AssaySpan selection = assay_chart_get_selection (ASSAY_CHART (self));
  g_autofree char *selected = assay_describe_time_range (selection.from, selection.to);
  const AssayLegendEntry legend[] = {
    { _ ("Mean"), ASSAY_SWATCH_LINE, ASSAY_INK_DIM_TEXT, 1 },
    { _ ("Lowest to highest"), ASSAY_SWATCH_BOX, ASSAY_INK_DIM_TEXT, BAND_ALPHA },
    { _ ("Peak"), ASSAY_SWATCH_DOT, ASSAY_INK_DIM_TEXT, 1 },
    { selected, ASSAY_SWATCH_BOX, ASSAY_INK_TEXT, SELECTION_ALPHA },
  };
  g_autoptr (GString) subtitle =
      self->n_sides > 1 ? g_string_new (_ ("On the same scales")) : describe_trace (self->views[0]);
  g_autofree char *title =
      self->n_sides > 1
          ? assay_differences_make_title (self->views[0], self->views[1])
          : g_strdup_printf (_ ("Counters of %s"), assay_view_get_name (self->views[0]));

  return assay_header_add (scene, title, subtitle->str, legend,
                           G_N_ELEMENTS (legend) - (selection.to > selection.from ? 0 : 1));
}

static void
assay_strip_chart_lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayStripChart *self = ASSAY_STRIP_CHART (chart);
  AssaySpan window = assay_chart_get_window (chart);
  AssayBox room = add_header (self, scene);
  guint n_strips = self->strips->len;
  double top = room.y - 4 + (self->n_sides > 1 ? SIDE_HEADING_HEIGHT : 0);
  double pitch = floor ((room.y + room.height - top - ASSAY_X_AXIS_HEIGHT) / MAX (n_strips, 1));
  double side_width = floor ((room.width - (self->n_sides - 1) * SIDE_GAP) / self->n_sides);
  g_autofree AssayAxis *values = g_new (AssayAxis, n_strips);
  /* Wide enough for most labels, so that the plots stay put while zooming. */
  double label_width = 42;
  AssayBox plot = { .height = fmax (pitch - CAPTION_HEIGHT, 1) };
  AssayAxis time;

  if (n_strips == 0)
    {
      assay_header_add_placeholder (scene, &room, _ ("Every series is hidden"));
      return;
    }
  for (guint i = 0; i < n_strips; i++)
    {
      values[i] = make_value_axis (self, get_strip (self, i), plot.height);
      label_width = fmax (label_width, assay_axis_measure_labels (&values[i], scene));
    }
  plot.width = fmax (side_width - label_width, 1);
  time = assay_axis_new_exact (scene, window.from, window.to, ASSAY_UNIT_MICROSECONDS, plot.width);

  for (guint i = 0; i < n_strips; i++)
    for (guint side = 0; side < self->n_sides; side++)
      {
        plot.x = room.x + side * (side_width + SIDE_GAP) + label_width;
        plot.y = top + i * pitch + CAPTION_HEIGHT;
        add_plot (self, scene, get_strip (self, i), side, &plot, &time, &values[i]);
        if (i == 0 && self->n_sides > 1)
          {
            g_autoptr (GString) note = describe_trace (self->views[side]);

            assay_header_add_side (scene, side, assay_view_get_name (self->views[side]), note->str,
                                   &(AssayBox){ plot.x, room.y, plot.width, SIDE_HEADING_HEIGHT });
          }
        if (i + 1 == n_strips)
          assay_axis_add_x_labels (&time, scene, &plot, _ ("Time"));
      }
}

static char *
describe_column (AssaySeries *series, double from, double to)
{
  AssaySeriesSummary column = summarise_column (series, from, to);
  AssayUnit unit = assay_series_get_info (series)->unit;
  g_autofree char *mean = assay_unit_format_exact (unit, column.mean);
  g_autofree char *min = assay_unit_format_exact (unit, column.min);
  g_autofree char *max = assay_unit_format_exact (unit, column.max);

  if (isnan (column.mean))
    return g_strdup (_ ("no value"));
  /* Translators: a mean, then the lowest and the highest sample. */
  return column.min == column.max ? g_steal_pointer (&mean)
                                  : g_strdup_printf (_ ("%s (%s to %s)"), mean, min, max);
}

static void
assay_strip_chart_point (AssayChart *chart, const AssayScene *scene, double position,
                         double pointer_y, AssayScene *overlay)
{
  AssayStripChart *self = ASSAY_STRIP_CHART (chart);
  AssaySpan window = assay_chart_get_window (chart);
  double grain = assay_chart_get_shape (chart)->grain;
  AssayAxis time = { window.from, window.to };
  g_autofree char *moment = NULL;

  for (guint i = 0; i < scene->plots->len; i++)
    {
      const AssayBox *plot = &g_array_index (scene->plots, AssayBox, i);
      AssaySeries *series = get_strip (self, i / self->n_sides)->pair->sides[i % self->n_sides];
      double x = round (assay_axis_map_x (&time, plot, position));
      double step = (window.to - window.from) / plot->width;
      gboolean is_right = x > plot->x + plot->width / 2;
      g_autofree char *text =
          series != NULL ? describe_column (series, position,
                                            step > grain ? position + step : position + 1e-6 * step)
                         : NULL;

      if (moment == NULL)
        moment = g_strdup_printf ("%'.3f s", floor (position / grain) * grain / 1e6);
      assay_scene_add_box (overlay, (AssayBox){ x, plot->y, 1, plot->height }, ASSAY_INK_TEXT, 0.7);
      if (text != NULL)
        assay_scene_add_chip (overlay, text, is_right ? x - 5 : x + 6, plot->y + 9,
                              is_right ? ASSAY_ALIGN_END : ASSAY_ALIGN_START);
      if (i + self->n_sides >= scene->plots->len)
        assay_scene_add_chip (overlay, moment, x, plot->y + plot->height + 14, ASSAY_ALIGN_MIDDLE);
    }
}

static void
assay_strip_chart_finalize (GObject *object)
{
  AssayStripChart *self = ASSAY_STRIP_CHART (object);

  g_clear_object (&self->views[0]);
  g_clear_object (&self->views[1]);
  g_array_unref (self->pairs);
  g_array_unref (self->strips);
  G_OBJECT_CLASS (assay_strip_chart_parent_class)->finalize (object);
}

static void
assay_strip_chart_class_init (AssayStripChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_strip_chart_finalize;
  ASSAY_CHART_CLASS (klass)->lay_out = assay_strip_chart_lay_out;
  ASSAY_CHART_CLASS (klass)->point = assay_strip_chart_point;
}

static void
assay_strip_chart_init (AssayStripChart *self)
{
  self->strips = g_array_new (FALSE, FALSE, sizeof (Strip));
}

static void
set_shape (AssayStripChart *self)
{
  int frame_height = 114 + (self->n_sides > 1 ? SIDE_HEADING_HEIGHT : 0),
      n_strips = (int) MAX (self->strips->len, 1);
  AssayChartShape shape = {
    .width = self->n_sides > 1 ? 1200 : 900,
    .height = frame_height + MAX (n_strips * 104, 240),
    .min_height = frame_height + n_strips * (CAPTION_HEIGHT + MIN_PLOT_HEIGHT),
    .extent = { INFINITY, -INFINITY },
    .grain = INFINITY,
    .is_selectable = TRUE,
  };

  for (guint i = 0; i < self->pairs->len * self->n_sides; i++)
    {
      AssaySeries *series =
          g_array_index (self->pairs, AssaySeriesPair, i / self->n_sides).sides[i % self->n_sides];
      const AssayTimeAxis *axis = series != NULL ? assay_series_get_axis (series) : NULL;
      double start, end;

      if (axis == NULL)
        continue;
      start = assay_time_axis_edge (axis, 0);
      end = assay_time_axis_edge (axis, axis->n_samples);
      shape.extent = (AssaySpan){ fmin (shape.extent.from, start), fmax (shape.extent.to, end) };
      shape.grain = fmin (shape.grain, (end - start) / (double) axis->n_samples);
    }
  assay_chart_set_shape (ASSAY_CHART (self), &shape);
}

AssayChart *
assay_strip_chart_new (AssayView *a, AssayView *b, const gboolean *hidden)
{
  AssayStripChart *self = g_object_new (ASSAY_TYPE_STRIP_CHART, NULL);

  g_set_object (&self->views[0], a);
  g_set_object (&self->views[1], b);
  self->n_sides = b != NULL ? 2 : 1;
  self->pairs = assay_series_list_pairs (a, b);
  for (guint i = 0; i < self->pairs->len; i++)
    if (hidden == NULL || !hidden[i])
      g_array_append_vals (self->strips,
                           &(Strip){ &g_array_index (self->pairs, AssaySeriesPair, i),
                                     assay_ink_for_series (self->pairs, i) },
                           1);
  set_shape (self);
  return ASSAY_CHART (self);
}
