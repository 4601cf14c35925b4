/* The strip chart along the instructions executed so far. The scene has a plot for B's lead, if
 * there is a B, and then one for each strip. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-strip-chart-private.h"
#include "assay-text.h"

#define INK_OF_A ASSAY_INK_DIM_TEXT
/* Two bands lie over each other. */
#define BAND_ALPHA 0.16
#define LEAD_ALPHA 0.3
/* Two runs of one job differ by up to this share of their instructions. */
#define SAME_WORK_TOLERANCE 0.05

typedef struct
{
  AssayBox plot;
  AssayAxis work;
  guint n_columns;
  /* For each side, its time at each edge of the columns. */
  double *edges[2];
} Layout;

static double
measure_work (AssayStripChart *self, guint side)
{
  return assay_series_summarise (self->work[side], 0, G_MAXSIZE).sum;
}

static double
measure_most_work (AssayStripChart *self)
{
  return fmax (measure_work (self, 0), measure_work (self, 1));
}

/* Up to where the runs are compared. Runs of one job are followed to both their ends, because a few
 * instructions of an idle end can take seconds, which only one side would have had. */
static double
measure_shared_work (AssayStripChart *self)
{
  double least = fmin (measure_work (self, 0), measure_work (self, 1));
  double most = measure_most_work (self);

  return least >= (1 - SAME_WORK_TOLERANCE) * most ? most : least;
}

/* How much longer B has run than A when each has done that work, or has ended. */
static double
measure_lag (AssayStripChart *self, double work)
{
  double times[2];

  for (guint side = 0; side < 2; side++)
    times[side] = assay_series_find_time (self->work[side],
                                          work < measure_work (self, side) ? work : INFINITY)
                  - assay_time_axis_edge (assay_series_get_axis (self->work[side]), 0);
  return times[1] - times[0];
}

static char *
describe_lag (double lag)
{
  g_autofree char *amount = assay_unit_format (ASSAY_UNIT_MICROSECONDS, fabs (lag));

  if (lag == 0)
    return g_strdup (_ ("B is level"));
  return g_strdup_printf (lag < 0 ? _ ("B is %s ahead") : _ ("B is %s behind"), amount);
}

static char *
describe_last_lag (AssayStripChart *self, double end)
{
  g_autofree char *lag = describe_lag (measure_lag (self, end));
  g_autofree char *work = assay_unit_format (ASSAY_UNIT_COUNT, end);

  if (end >= measure_most_work (self))
    /* Translators: as in “B is 4.53 s ahead when both have ended”. */
    return g_strdup_printf (_ ("%s when both have ended"), lag);
  if (end >= measure_shared_work (self))
    return g_strdup_printf (measure_work (self, 0) < measure_work (self, 1)
                                ? _ ("%s after %s, where A ends")
                                : _ ("%s after %s, where B ends"),
                            lag, work);
  /* Translators: as in “B is 4.53 s ahead after 3.20 G”, of instructions. */
  return g_strdup_printf (_ ("%s after %s"), lag, work);
}

/* At the end of each column, as far as the runs are compared. */
static double *
list_lags (AssayStripChart *self, AssaySpan viewport, guint n_columns)
{
  double *lags = g_new0 (double, n_columns);
  double step = (viewport.to - viewport.from) / n_columns, shared = measure_shared_work (self);

  for (guint i = 0; i < n_columns; i++)
    lags[i] =
        viewport.from + i * step < shared ? measure_lag (
            self, fmin (i + 1 < n_columns ? viewport.from + (i + 1) * step : viewport.to, shared))
                                          : NAN;
  return lags;
}

static AssayAxis
make_lag_axis (const double *lags, guint n_columns, double height)
{
  double low = 0, high = 0;

  for (guint i = 0; i < n_columns; i++)
    {
      low = fmin (low, lags[i]);
      high = fmax (high, lags[i]);
    }
  /* Noise around 0 that is too small to see gets no step of the axis. */
  if (-low * height <= 2 * high)
    low = 0;
  if (high * height <= -2 * low)
    high = 0;
  /* With both signs every tick needs room for its label, or that of 0 could be dropped. */
  return assay_axis_new_rounded (low, high, ASSAY_UNIT_MICROSECONDS,
                                 low * high < 0 ? CLAMP (height / 16 - 2, 2, 6)
                                                : CLAMP (height / 16, 4, 6));
}

static void
add_lags (AssayScene *scene, const double *lags, const Layout *layout, const AssayAxis *values)
{
  const AssayBox *plot = &layout->plot;
  double *curve = g_new (double, layout->n_columns);
  double zero = assay_axis_map_y (values, plot, 0);

  for (guint i = 0; i < layout->n_columns; i++)
    curve[i] = assay_axis_map_y (values, plot, lags[i]);
  assay_scene_add_box (scene, (AssayBox){ plot->x, round (zero), plot->width, 1 }, ASSAY_INK_AXIS,
                       1);
  for (int sign = -1; sign <= 1; sign += 2)
    {
      double *tops = g_new (double, layout->n_columns),
             *bottoms = g_new (double, layout->n_columns);

      for (guint i = 0; i < layout->n_columns; i++)
        {
          tops[i] = lags[i] * sign > 0 ? fmin (curve[i], zero) : NAN;
          bottoms[i] = lags[i] * sign > 0 ? fmax (curve[i], zero) : NAN;
        }
      assay_scene_add_columns (scene, *plot, layout->n_columns, tops, bottoms,
                               assay_ink_for_change (sign), LEAD_ALPHA);
    }
  assay_scene_add_columns (scene, *plot, layout->n_columns, curve, NULL, ASSAY_INK_TEXT, 1);
}

static void
add_frame (AssayStripChart *self, AssayScene *scene, const Layout *layout, const AssayAxis *values)
{
  g_array_append_val (scene->plots, layout->plot);
  assay_strip_chart_shade_phases (self, scene, 0, &layout->plot, &layout->work);
  assay_axis_add_x_grid (&layout->work, scene, &layout->plot);
  assay_axis_add_y (values, scene, &layout->plot);
  assay_strip_add_selection (scene, assay_chart_get_selection (ASSAY_CHART (self)), &layout->plot,
                             &layout->work);
}

static void
add_lead (AssayStripChart *self, AssayScene *scene, const Layout *layout)
{
  AssaySpan viewport = { layout->work.from, layout->work.to };
  g_autofree double *lags = list_lags (self, viewport, layout->n_columns);
  AssayAxis values = make_lag_axis (lags, layout->n_columns, layout->plot.height);
  double end = fmin (viewport.to, measure_shared_work (self));
  g_autofree char *title =
      assay_axis_make_title (&values, _ ("Time that B has gained (−) or lost (+) on A"));
  g_autofree char *lag = describe_lag (measure_lag (self, end));
  g_autofree char *note = describe_last_lag (self, end);

  add_frame (self, scene, layout, &values);
  assay_strip_add_caption (scene, &layout->plot, title, (const char *[]){ note, lag, NULL });
  assay_scene_note_reading (scene, NULL, -1, note);
  add_lags (scene, lags, layout, &values);
}

/* "A 103 · B 237" */
static char *
describe_means (AssayStripChart *self, const AssaySeriesPair *pair, AssaySpan work)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint side = 0; side < self->n_sides; side++)
    {
      AssaySeries *series = pair->sides[side];
      double mean =
          series != NULL
              ? assay_strip_summarise (series, assay_strip_chart_find_time (self, side, work.from),
                                       assay_strip_chart_find_time (self, side, work.to))
                    .mean
              : NAN;
      g_autofree char *value =
          isnan (mean) ? g_strdup (_ ("no value"))
                       : assay_unit_format (assay_series_pair_get_info (pair)->unit, mean);

      if (self->n_sides == 1)
        return g_steal_pointer (&value);
      assay_text_add_clause (text, side == 0 ? _ ("A %s") : _ ("B %s"), value);
    }
  return g_strdup (text->str);
}

static void
add_strip (AssayStripChart *self, AssayScene *scene, const AssayStrip *strip, const Layout *layout,
           const AssayAxis *values)
{
  AssaySeries *const *sides = strip->pair->sides;
  g_autofree char *title = assay_strip_make_title (sides[sides[0] != NULL ? 0 : 1], values);
  g_autofree char *means =
      describe_means (self, strip->pair, (AssaySpan){ layout->work.from, layout->work.to });
  g_autofree char *note = g_strdup_printf (_ ("mean %s"), means);

  add_frame (self, scene, layout, values);
  assay_strip_add_caption (scene, &layout->plot, title, (const char *[]){ note, NULL });
  for (guint side = 0; side < self->n_sides; side++)
    {
      /* A grey series would not stand out from A. */
      AssayInk ink = strip->ink != INK_OF_A ? strip->ink : ASSAY_INK_PURPLE;

      if (sides[side] != NULL)
        assay_strip_add_columns (scene, sides[side], layout->edges[side], &layout->plot, values,
                                 side + 1 < self->n_sides ? INK_OF_A : ink, BAND_ALPHA);
    }
}

static AssayBox
add_header (AssayStripChart *self, AssayScene *scene)
{
  const AssayLegendEntry legend[] = {
    { _ ("A"), ASSAY_SWATCH_LINE, INK_OF_A, 1 },
    { _ ("B, in colour"), ASSAY_SWATCH_LINE, ASSAY_INK_BLUE, 1 },
    { _ ("Lowest to highest"), ASSAY_SWATCH_BOX, ASSAY_INK_DIM_TEXT, BAND_ALPHA },
  };
  guint n_left_out = self->n_sides > 1 ? 0 : 2;
  g_autofree char *a = assay_unit_format (ASSAY_UNIT_COUNT, measure_work (self, 0));
  g_autofree char *b = assay_unit_format (ASSAY_UNIT_COUNT, measure_work (self, self->n_sides - 1));
  g_autofree char *subtitle = self->n_sides > 1
                                  ? g_strdup_printf (_ ("A executes %s instructions, B %s"), a, b)
                                  : g_strdup_printf (_ ("%s instructions"), a);

  return assay_strip_chart_add_header (self, scene, subtitle, legend + n_left_out,
                                       G_N_ELEMENTS (legend) - n_left_out);
}

static void
add_phase_rows (AssayStripChart *self, AssayScene *scene, const Layout *layout, double top)
{
  for (guint side = 0; side < self->n_sides && self->phases != NULL; side++)
    {
      AssayBox row = { layout->plot.x, top + side * ASSAY_PHASE_ROW_HEIGHT, layout->plot.width };

      assay_strip_chart_number_phases (self, scene, side, &row, &layout->work);
      if (self->n_sides > 1)
        assay_scene_add_text (scene, side == 0 ? _ ("A") : _ ("B"), ASSAY_FONT_NOTE, row.x - 6,
                              row.y + 11, ASSAY_ALIGN_END, INFINITY);
    }
}

static double *
list_edges (AssayStripChart *self, guint side, const Layout *layout)
{
  double *edges = g_new (double, layout->n_columns + 1);
  double step = (layout->work.to - layout->work.from) / layout->n_columns;

  for (guint i = 0; i <= layout->n_columns; i++)
    edges[i] = assay_strip_chart_find_time (self, side, layout->work.from + i * step);
  return edges;
}

void
assay_strip_chart_lay_out_by_work (AssayStripChart *self, AssayScene *scene)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self)), times[2] = { 0 };
  AssayBox room = add_header (self, scene);
  guint n_strips = self->strips->len, n_leads = self->n_sides - 1;
  double top = room.y - 4 + (self->phases != NULL ? self->n_sides * ASSAY_PHASE_ROW_HEIGHT : 0);
  double for_plots = room.y + room.height - top - ASSAY_X_AXIS_HEIGHT
                     - (n_strips + n_leads) * ASSAY_STRIP_CAPTION_HEIGHT;
  double height = fmax (floor (for_plots / (n_strips + ASSAY_STRIPS_A_LEAD * n_leads)), 1);
  g_autofree AssayAxis *values = g_new (AssayAxis, n_strips);
  Layout layout = { 0 };
  double label_width = ASSAY_USUAL_LABEL_WIDTH;

  for (guint side = 0; side < self->n_sides; side++)
    times[side] = (AssaySpan){ assay_strip_chart_find_time (self, side, viewport.from),
                               assay_strip_chart_find_time (self, side, viewport.to) };
  for (guint i = 0; i < n_strips; i++)
    {
      values[i] =
          assay_strip_make_axis (assay_strip_chart_get_strip (self, i)->pair, times, height);
      label_width = fmax (label_width, assay_axis_measure_labels (&values[i], scene));
    }
  layout.plot.x = room.x + label_width;
  layout.plot.width = fmax (floor (room.width - label_width), 1);
  layout.n_columns = assay_strip_count_columns (&layout.plot);
  layout.work =
      assay_axis_new_exact (scene, viewport.from, viewport.to, ASSAY_UNIT_COUNT, layout.plot.width);
  for (guint side = 0; side < self->n_sides; side++)
    layout.edges[side] = list_edges (self, side, &layout);

  add_phase_rows (self, scene, &layout, room.y - 4);
  for (guint i = 0; i < n_leads + n_strips; i++)
    {
      layout.plot.y = top + ASSAY_STRIP_CAPTION_HEIGHT;
      layout.plot.height = i < n_leads ? ASSAY_STRIPS_A_LEAD * height : height;
      top = layout.plot.y + layout.plot.height;
      if (i < n_leads)
        add_lead (self, scene, &layout);
      else
        add_strip (self, scene, assay_strip_chart_get_strip (self, i - n_leads), &layout,
                   &values[i - n_leads]);
    }
  assay_axis_add_x_labels (&layout.work, scene, &layout.plot, _ ("Instructions executed so far"));
  g_free (layout.edges[0]);
  g_free (layout.edges[1]);
}

/* "1.20 G · A 5.000 s · B 4.200 s" */
static char *
describe_position (AssayStripChart *self, double position)
{
  g_autofree char *work = assay_unit_format (ASSAY_UNIT_COUNT, position);
  GString *text = g_string_new (work);

  for (guint side = 0; side < self->n_sides; side++)
    {
      g_autofree char *moment =
          assay_unit_format_moment (assay_strip_chart_find_time (self, side, position), 1e3);

      if (position <= measure_work (self, side))
        assay_text_add_clause (
            text, self->n_sides == 1 ? "%s" : (side == 0 ? _ ("A %s") : _ ("B %s")), moment);
    }
  return g_string_free (text, FALSE);
}

void
assay_strip_chart_point_by_work (AssayStripChart *self, const AssayScene *scene, double position,
                                 AssayScene *overlay)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));
  g_autofree char *place = describe_position (self, position);
  guint n_leads = self->n_sides - 1;

  assay_scene_note_reading (overlay, NULL, -1, place);
  for (guint i = 0; i < scene->plots->len; i++)
    {
      const AssayBox *plot = &g_array_index (scene->plots, AssayBox, i);
      double x =
          round (assay_axis_map_x (&(AssayAxis){ viewport.from, viewport.to }, plot, position));
      AssaySpan column = { position, position + (viewport.to - viewport.from) / plot->width };
      g_autofree char *title = NULL;
      g_autofree char *text = NULL;

      if (i >= n_leads)
        {
          const AssaySeriesPair *pair = assay_strip_chart_get_strip (self, i - n_leads)->pair;

          title = assay_strip_make_title (pair->sides[pair->sides[0] != NULL ? 0 : 1], NULL);
          text = describe_means (self, pair, column);
        }
      else if (position <= measure_shared_work (self))
        {
          text = describe_lag (measure_lag (self, position));
        }
      if (text != NULL)
        assay_scene_note_reading (overlay, title, -1, text);
      assay_strip_add_reading (overlay, text, plot, x);
      if (i + 1 == scene->plots->len)
        assay_axis_add_x_chip (overlay, plot, x, place);
    }
}
