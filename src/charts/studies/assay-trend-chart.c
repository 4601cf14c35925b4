#include "assay-trend-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-text.h"

#define DOT_RADIUS 4.0
#define LEAST_DOT_RADIUS 1.3
/* Above the plot, for the sizes of the changes. */
#define LABEL_ROOM 20
#define LEAST_SPOT_WIDTH 14
#define LONGEST_NAME 24
/* Of the values. With less, the noise of a steady series would fill the plot. */
#define LEAST_SPAN 0.1

struct _AssayTrendChart
{
  AssayChart parent_instance;

  AssayTrend *trend;
};

typedef struct
{
  const AssayTrend *trend;
  AssayScene *scene;
  AssayBox plot;
  AssayAxis x, y;
  /* The runs in sight. */
  guint first, end;
} Layout;

static double
map_run (const Layout *self, double run)
{
  return CLAMP (assay_axis_map_x (&self->x, &self->plot, run), self->plot.x,
                self->plot.x + self->plot.width);
}

static double
map_value (const Layout *self, double value)
{
  return assay_axis_map_y (&self->y, &self->plot, CLAMP (value, self->y.from, self->y.to));
}

/* Runs that are left out do not stretch it, and sit at its edge. */
static AssayAxis
make_y_axis (const Layout *self, double height)
{
  double low = INFINITY, high = -INFINITY, margin;

  for (guint run = self->first; run < self->end; run++)
    if (!isnan (self->trend->levels[run]))
      {
        low = fmin (low, fmin (assay_trend_get_value (self->trend, run), self->trend->levels[run]));
        high =
            fmax (high, fmax (assay_trend_get_value (self->trend, run), self->trend->levels[run]));
      }
  if (low > high)
    low = high = 0;
  margin = fmax ((LEAST_SPAN * fabs (high) - (high - low)) / 2, 0.04 * (high - low));
  return assay_axis_new_around (low >= 0 ? fmax (low - margin, 0) : low - margin, high + margin,
                                self->trend->unit, CLAMP (height / 32, 2, 7));
}

static void
add_change (const Layout *self, const AssayTrendChange *change, double *free_until)
{
  const AssayShift *shift = &change->shift;
  gboolean is_spike = change == &self->trend->spike;
  double left = map_run (self, is_spike ? shift->to - 0.5 : shift->from),
         right = map_run (self, is_spike ? shift->to + 0.5 : shift->to),
         middle = (left + right) / 2;
  double half = fmax (right - left, 3) / 2, top = self->plot.y - LABEL_ROOM, reach, x;
  AssayInk ink = self->trend->can_be_judged ? assay_ink_for_change (shift->after - shift->before)
                                            : ASSAY_INK_PURPLE;
  g_autofree char *size = assay_shift_format (shift);
  g_autofree char *label =
      shift->is_drift ? g_strdup_printf (_ ("Drift %s"), size) : g_strdup (size);
  g_autofree char *sentence = NULL;

  if (shift->to < self->first || shift->from >= self->end)
    return;
  sentence = assay_trend_describe_change (self->trend, change);
  assay_scene_note_reading (self->scene, NULL, -1, sentence);
  assay_scene_add_box (self->scene,
                       (AssayBox){ middle - half, self->plot.y, 2 * half, self->plot.height }, ink,
                       shift->is_drift ? 0.08 : 0.16);
  reach = assay_scene_measure (self->scene, label, ASSAY_FONT_HEADING) / 2;
  x = fmax (fmin (middle, self->plot.x + self->plot.width - reach), self->plot.x + reach);
  if (x + reach <= *free_until)
    {
      assay_scene_add_text (self->scene, label, ASSAY_FONT_HEADING, x, top + LABEL_ROOM / 2.0 - 1,
                            ASSAY_ALIGN_MIDDLE, self->plot.width);
      assay_scene_add_hotspot (self->scene, (AssayBox){ x - reach, top, 2 * reach, LABEL_ROOM }, 1,
                               shift->to, g_strdup (sentence));
      *free_until = x - reach - 8;
    }
  /* The runs within a drift stay within reach. */
  half = fmax (half, LEAST_SPOT_WIDTH / 2.0);
  if (!shift->is_drift)
    assay_scene_add_hotspot (self->scene,
                             (AssayBox){ middle - half, self->plot.y, 2 * half, self->plot.height },
                             1, shift->to, g_strdup (sentence));
}

/* One line for each stretch on which the level stays, or changes evenly enough. */
static void
add_levels (const Layout *self)
{
  const AssayTrend *trend = self->trend;
  double last_x = NAN, last_y = NAN;
  int previous = -1;

  for (guint run = self->first; run < self->end; run++)
    {
      const AssayTrendChange *change = assay_trend_find_change (trend, run);
      double x = map_run (self, run), y = map_value (self, trend->levels[run]);

      if (isnan (trend->levels[run]))
        continue;
      if (previous >= 0 && change != NULL && change != &trend->spike && !change->shift.is_drift)
        {
          double middle = (map_run (self, previous) + x) / 2;
          double before = map_value (self, trend->levels[previous]);

          assay_scene_add_line (self->scene, last_x, last_y, middle, before, ASSAY_INK_DIM_TEXT,
                                FALSE);
          assay_scene_add_line (self->scene, middle, before, middle, y, ASSAY_INK_DIM_TEXT, FALSE);
          last_x = middle;
          last_y = y;
        }
      if (previous >= 0 && (x - last_x >= 8 || run + 1 == self->end))
        assay_scene_add_line (self->scene, last_x, last_y, x, y, ASSAY_INK_DIM_TEXT, FALSE);
      if (previous < 0 || x - last_x >= 8)
        {
          last_x = x;
          last_y = y;
        }
      previous = (int) run;
    }
}

static void
add_runs (const Layout *self)
{
  double pitch = self->plot.width / (self->x.to - self->x.from), free_from = 0, widest = 0;
  double radius = CLAMP (pitch / 2, LEAST_DOT_RADIUS, DOT_RADIUS);
  guint stride = 1;

  for (guint run = self->first; run < self->end; run++)
    {
      double x = map_run (self, run), value = assay_trend_get_value (self->trend, run);
      gboolean is_left_out = isnan (self->trend->levels[run]);
      AssayInk ink = self->trend->is_outlier[run] ? ASSAY_INK_ORANGE : ASSAY_INK_BLUE;

      if (!isnan (value))
        assay_scene_add_dot (self->scene, x, map_value (self, value),
                             ink == ASSAY_INK_BLUE ? radius : fmax (radius, 3),
                             is_left_out ? ASSAY_INK_DIM_TEXT : ink, is_left_out ? 0.5 : 1);
      assay_scene_add_hotspot (self->scene,
                               (AssayBox){ map_run (self, run - 0.5), self->plot.y,
                                           map_run (self, run + 0.5) - map_run (self, run - 0.5),
                                           self->plot.height },
                               0, run, NULL);
    }
  for (guint run = self->first; run < self->end; run += stride)
    {
      g_autofree char *name =
          assay_text_keep_ends (assay_trend_get_run (self->trend, run)->name, LONGEST_NAME);

      widest = fmax (widest, assay_scene_measure (self->scene, name, ASSAY_FONT_NOTE));
      stride = (guint) ceil ((widest + 12) / fmax (pitch, 1e-3));
    }
  for (guint run = self->first; run < self->end; run += stride)
    {
      g_autofree char *printable =
          assay_text_printable (assay_trend_get_run (self->trend, run)->name);
      g_autofree char *name = assay_text_keep_ends (printable, LONGEST_NAME);

      assay_axis_add_x_label (self->scene, &self->plot, map_run (self, run), name, &free_from);
    }
}

static Layout
begin_layout (AssayChart *chart)
{
  AssaySpan viewport = assay_chart_get_viewport (chart);
  const AssayTrend *trend = ASSAY_TREND_CHART (chart)->trend;

  return (Layout){ trend, .x = { viewport.from, viewport.to },
                   .first = (guint) CLAMP (ceil (viewport.from), 0, trend->runs->len - 1),
                   .end = (guint) CLAMP (floor (viewport.to) + 1, 1, trend->runs->len) };
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  Layout self = begin_layout (chart);
  const AssayTrend *trend = self.trend;
  g_autofree char *title = assay_text_printable (trend->quantity);
  g_autofree char *runs = g_strdup_printf (_ ("Runs, %s"), trend->order);
  g_autofree char *subtitle =
      self.end - self.first < trend->runs->len
          ? assay_text_format (
              assay_ngettext ("%'u of %'u run", "%'u of %'u runs", trend->runs->len),
              self.end - self.first, trend->runs->len)
          : assay_text_format (assay_ngettext ("%'u run", "%'u runs", trend->runs->len),
                               trend->runs->len);
  AssayLegendEntry legend[4] = { { _ ("Run"), ASSAY_SWATCH_DOT, ASSAY_INK_BLUE, 1 } };
  gboolean has_levels = trend->n_counted >= ASSAY_FEWEST_FOR_LEVELS;
  double free_until = INFINITY;
  guint n_entries = 1;
  AssayBox room;

  if (has_levels)
    legend[n_entries++] =
        (AssayLegendEntry){ _ ("Level"), ASSAY_SWATCH_LINE, ASSAY_INK_DIM_TEXT, 1 };
  if (trend->n_outliers > 0)
    legend[n_entries++] =
        (AssayLegendEntry){ _ ("Outlier"), ASSAY_SWATCH_DOT, ASSAY_INK_ORANGE, 1 };
  if (trend->n_counted < trend->runs->len)
    legend[n_entries++] =
        (AssayLegendEntry){ _ ("Left out"), ASSAY_SWATCH_DOT, ASSAY_INK_DIM_TEXT, 0.5 };
  room = assay_header_add (scene, title, subtitle, legend, n_entries);
  room.y += LABEL_ROOM / 2.0;
  room.height -= ASSAY_X_AXIS_HEIGHT + LABEL_ROOM / 2.0;
  self.scene = scene;
  self.y = make_y_axis (&self, room.height);
  self.plot = assay_axis_add_y_with_title (&self.y, scene, &room, title);
  g_array_append_val (scene->plots, self.plot);
  assay_scene_add_box (
      scene, (AssayBox){ self.plot.x, self.plot.y + self.plot.height, self.plot.width, 1 },
      ASSAY_INK_AXIS, 1);
  assay_axis_add_x_title (scene, &self.plot, runs);

  /* The latest come first, so that their labels find room. */
  if (trend->spike.sides[0] != NULL)
    add_change (&self, &trend->spike, &free_until);
  for (guint i = trend->changes->len; i-- > 0;)
    add_change (&self, assay_trend_get_change (trend, i), &free_until);
  if (has_levels)
    add_levels (&self);
  add_runs (&self);
}

static void
point (AssayChart *chart, const AssayScene *scene, double position, double y, AssayScene *overlay)
{
  Layout self = begin_layout (chart);
  guint run = (guint) CLAMP (round (position), self.first, self.end - 1);
  g_autofree char *value =
      assay_unit_format_in_sentence (self.trend->unit, assay_trend_get_value (self.trend, run));
  g_autofree char *name = assay_text_printable (assay_trend_get_run (self.trend, run)->name);
  g_autofree char *text = g_strdup_printf ("%s: %s", name, value);

  self.plot = g_array_index (scene->plots, AssayBox, 0);
  assay_axis_add_x_slice (overlay, &self.plot, floor (map_run (&self, run - 0.5)),
                          ceil (map_run (&self, run + 0.5)), text);
}

static AssayTable *
tabulate (AssayChart *chart)
{
  Layout self = begin_layout (chart);
  AssayTable *values = assay_chart_values_new (_ ("Run"));

  assay_chart_values_set_scope (values, _ ("From %s to %s"),
                                assay_trend_get_run (self.trend, self.first)->name,
                                assay_trend_get_run (self.trend, self.end - 1)->name);
  assay_chart_values_add_column (values, self.trend->quantity, self.trend->unit,
                                 ASSAY_COLUMN_RANKED);
  if (self.trend->n_counted >= ASSAY_FEWEST_FOR_LEVELS)
    assay_chart_values_add_column (values, _ ("Level"), self.trend->unit, 0);
  for (guint run = self.first; run < self.end; run++)
    assay_chart_values_add_row (
        values, assay_trend_get_run (self.trend, run)->name,
        (double[]){ assay_trend_get_value (self.trend, run), self.trend->levels[run] });
  return values;
}

static void
clear (AssayChart *chart)
{
  assay_trend_unref (ASSAY_TREND_CHART (chart)->trend);
}

ASSAY_DEFINE_CHART (AssayTrendChart, assay_trend_chart, ASSAY_TYPE_CHART, lay_out, tabulate, point,
                    clear)

AssayChart *
assay_trend_chart_new (AssayTrend *trend)
{
  AssayTrendChart *self = g_object_new (ASSAY_TYPE_TREND_CHART, NULL);

  self->trend = assay_trend_ref (trend);
  assay_chart_set_shape (ASSAY_CHART (self),
                         &(AssayChartShape){ .width = 900,
                                             .height = 400,
                                             .min_height = 200,
                                             .extent = { -0.5, trend->runs->len - 0.5 },
                                             .grain = 1 });
  return ASSAY_CHART (self);
}
