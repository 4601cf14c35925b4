#include "assay-strip-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-counter-tables.h"
#include "assay-differences.h"
#include "assay-header.h"
#include "assay-series-list.h"
#include "assay-speed.h"
#include "assay-text.h"

#define MIN_PLOT_HEIGHT 18
#define SIDE_HEADING_HEIGHT 20
#define SIDE_GAP 24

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

static const Strip *
get_strip (AssayStripChart *self, guint index)
{
  return &g_array_index (self->strips, Strip, index);
}

static void
add_plot (AssayStripChart *self, AssayScene *scene, const Strip *strip, guint side,
          const AssayBox *plot, const AssayAxis *time, const AssayAxis *values)
{
  AssaySeries *series = strip->pair->sides[side];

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

  assay_strip_add (scene, series, strip->ink, plot, time, values);
  assay_strip_add_selection (scene, assay_chart_get_selection (ASSAY_CHART (self)), plot, time);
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
  else if (assay_trace_has_clock (trial))
    assay_text_add_clause (line, "%s", _ ("clock from the trace"));
  else if (assay_trace_takes_speed (trial) && assay_view_get_speed (view) > 0)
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
    { _ ("Lowest to highest"), ASSAY_SWATCH_BOX, ASSAY_INK_DIM_TEXT, ASSAY_BAND_ALPHA },
    { _ ("Peak"), ASSAY_SWATCH_DOT, ASSAY_INK_DIM_TEXT, 1 },
    { selected, ASSAY_SWATCH_BOX, ASSAY_INK_TEXT, ASSAY_SELECTION_ALPHA },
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
  AssayBox plot = { .height = fmax (pitch - ASSAY_STRIP_CAPTION_HEIGHT, 1) };
  AssayAxis time;

  if (n_strips == 0)
    {
      assay_header_add_placeholder (scene, &room, _ ("Every series is hidden"));
      return;
    }
  for (guint i = 0; i < n_strips; i++)
    {
      values[i] = assay_strip_make_axis (get_strip (self, i)->pair, window, plot.height);
      label_width = fmax (label_width, assay_axis_measure_labels (&values[i], scene));
    }
  plot.width = fmax (side_width - label_width, 1);
  time = assay_axis_new_exact (scene, window.from, window.to, ASSAY_UNIT_MICROSECONDS, plot.width);

  for (guint i = 0; i < n_strips; i++)
    for (guint side = 0; side < self->n_sides; side++)
      {
        plot.x = room.x + side * (side_width + SIDE_GAP) + label_width;
        plot.y = top + i * pitch + ASSAY_STRIP_CAPTION_HEIGHT;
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

static void
assay_strip_chart_point (AssayChart *chart, const AssayScene *scene, double position,
                         double pointer_y, AssayScene *overlay)
{
  AssayStripChart *self = ASSAY_STRIP_CHART (chart);
  AssaySpan window = assay_chart_get_window (chart);
  double grain = assay_chart_get_shape (chart)->grain;
  AssayAxis time = { window.from, window.to };
  g_autofree char *moment = assay_describe_moment (floor (position / grain) * grain, grain);

  for (guint i = 0; i < scene->plots->len; i++)
    {
      const AssayBox *plot = &g_array_index (scene->plots, AssayBox, i);
      AssaySeries *series = get_strip (self, i / self->n_sides)->pair->sides[i % self->n_sides];
      double x = round (assay_axis_map_x (&time, plot, position));
      double step = (window.to - window.from) / plot->width;

      assay_strip_add_pointer (
          overlay, series, plot, x,
          (AssaySpan){ position, position + (step > grain ? step : 1e-6 * step) });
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
    .min_height = frame_height + n_strips * (ASSAY_STRIP_CAPTION_HEIGHT + MIN_PLOT_HEIGHT),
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
