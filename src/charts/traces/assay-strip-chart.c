#include "assay-strip-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-captions.h"
#include "assay-chart-values.h"
#include "assay-counter.h"
#include "assay-error.h"
#include "assay-presence-strip.h"
#include "assay-series-list.h"
#include "assay-series-tables.h"
#include "assay-speed.h"
#include "assay-strip-chart-private.h"
#include "assay-text.h"

#define MIN_PLOT_HEIGHT 17
#define SIDE_HEADING_HEIGHT 20
#define SIDE_GAP 24
/* Where samples differ in width, a selection has to reach the edges of the narrow ones. */
#define GRAINS_AN_UNEVEN_SAMPLE 8

static gboolean
is_presence (AssayStripChart *self, const AssayStrip *strip)
{
  return strip->pair == &self->presence_pair;
}

static void
add_plot (AssayStripChart *self, AssayScene *scene, const AssayStrip *strip, guint side,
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
  if (assay_time_axis_is_timeless (assay_series_get_axis (series)))
    {
      assay_header_add_placeholder (scene, plot, _ ("Only a total, without a time"));
      return;
    }

  assay_strip_chart_shade_phases (self, scene, side, plot, time);
  if (is_presence (self, strip))
    assay_presence_strip_add (scene, self->presence, plot, time);
  else
    assay_strip_add (scene, series, strip->ink, plot, time, values);
  assay_strip_add_selection (scene, assay_strip_chart_get_selected_time (self, side), plot, time);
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
  line = g_string_new (assay_trace_has_length (trial) ? duration : _ ("length not known"));
  if (!assay_trace_has_mips (trial))
    assay_text_add_clause (line, "%s", _ ("no instructions counted, so no MIPS"));
  else if (assay_trace_has_task_clock (trial))
    assay_text_add_clause (line, "%s", _ ("running time from the task clock"));
  else if (assay_trace_has_clock (trial))
    assay_text_add_clause (line, "%s", _ ("clock from the trace"));
  else if (assay_trace_takes_speed (trial) && assay_view_get_speed (view) > 0)
    assay_text_add_clause (line, _ ("processor at %s"), speed);
  return line;
}

static AssayBox
add_header (AssayStripChart *self, AssayScene *scene)
{
  const AssayLegendEntry legend[] = {
    { _ ("Mean"), ASSAY_SWATCH_LINE, ASSAY_INK_DIM_TEXT, 1 },
    { _ ("Lowest to highest"), ASSAY_SWATCH_BOX, ASSAY_INK_DIM_TEXT, ASSAY_BAND_ALPHA },
    { _ ("Peak"), ASSAY_SWATCH_DOT, ASSAY_INK_DIM_TEXT, 1 },
  };
  g_autoptr (GString) subtitle =
      self->n_sides > 1 ? g_string_new (_ ("On the same scales")) : describe_trace (self->views[0]);

  return assay_strip_chart_add_header (self, scene, subtitle->str, legend, G_N_ELEMENTS (legend));
}

/* Between the header and the first strip. */
static int
measure_headings (AssayStripChart *self)
{
  int phase_row = self->phases != NULL ? ASSAY_PHASE_ROW_HEIGHT : 0;

  if (self->work[0] != NULL)
    return (int) self->n_sides * phase_row;
  return phase_row + (self->n_sides > 1 ? SIDE_HEADING_HEIGHT : 0);
}

/* The scene has a plot for each strip and side, side by side and then downwards. */
static void
lay_out_by_time (AssayStripChart *self, AssayScene *scene)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));
  AssayBox room = add_header (self, scene);
  guint n_strips = self->strips->len;
  double top = room.y - 4 + measure_headings (self);
  double pitch = floor ((room.y + room.height - top - ASSAY_X_AXIS_HEIGHT) / MAX (n_strips, 1));
  double side_width = floor ((room.width - (self->n_sides - 1) * SIDE_GAP) / self->n_sides);
  g_autofree AssayAxis *values = g_new (AssayAxis, n_strips);
  double label_width = ASSAY_USUAL_LABEL_WIDTH;
  AssayBox plot = { .height = fmax (pitch - ASSAY_STRIP_CAPTION_HEIGHT, 1) };
  AssayAxis time;

  if (n_strips == 0 || !(viewport.to > viewport.from))
    {
      assay_header_add_placeholder (
          scene, &room, n_strips == 0 ? _ ("Every series is hidden") : _ ("No samples"));
      return;
    }
  for (guint i = 0; i < n_strips; i++)
    {
      const AssayStrip *strip = assay_strip_chart_get_strip (self, i);

      values[i] = is_presence (self, strip)
                      ? assay_presence_strip_make_axis (plot.height)
                      : assay_strip_make_axis (strip->pair, (AssaySpan[]){ viewport, viewport },
                                               plot.height);
      label_width = fmax (label_width, assay_axis_measure_labels (&values[i], scene));
    }
  plot.width = fmax (side_width - label_width, 1);
  time =
      assay_axis_new_exact (scene, viewport.from, viewport.to, ASSAY_UNIT_MICROSECONDS, plot.width);

  for (guint i = 0; i < n_strips; i++)
    for (guint side = 0; side < self->n_sides; side++)
      {
        plot.x = room.x + side * (side_width + SIDE_GAP) + label_width;
        plot.y = top + i * pitch + ASSAY_STRIP_CAPTION_HEIGHT;
        add_plot (self, scene, assay_strip_chart_get_strip (self, i), side, &plot, &time,
                  &values[i]);
        if (i == 0)
          assay_strip_chart_number_phases (
              self, scene, side, &(AssayBox){ plot.x, top - ASSAY_PHASE_ROW_HEIGHT, plot.width },
              &time);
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
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayStripChart *self = ASSAY_STRIP_CHART (chart);

  if (self->has_totals && self->strips->len > 0)
    assay_strip_chart_lay_out_totals (self, scene);
  else if (self->work[0] != NULL && self->strips->len + self->n_sides > 1)
    assay_strip_chart_lay_out_by_work (self, scene);
  else
    lay_out_by_time (self, scene);
}

static void
point_by_time (AssayStripChart *self, const AssayScene *scene, double position, AssayScene *overlay)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));
  double grain = assay_chart_get_shape (ASSAY_CHART (self))->grain;
  AssayAxis time = { viewport.from, viewport.to };
  g_autofree char *moment = assay_unit_format_moment (floor (position / grain) * grain, grain);

  assay_scene_note_reading (overlay, NULL, -1, moment);
  for (guint i = 0; i < scene->plots->len; i++)
    {
      const AssayBox *plot = &g_array_index (scene->plots, AssayBox, i);
      const AssayStrip *strip = assay_strip_chart_get_strip (self, i / self->n_sides);
      double x = round (assay_axis_map_x (&time, plot, position));
      double step = (viewport.to - viewport.from) / plot->width;
      AssaySpan column = { position, position + (step > grain ? step : 1e-6 * step) };

      if (is_presence (self, strip))
        assay_presence_strip_add_pointer (overlay, self->presence, plot, x, column);
      else
        assay_strip_add_pointer (overlay, strip->pair->sides[i % self->n_sides],
                                 self->n_sides > 1 ? (int) (i % 2) : -1, plot, x, column);
      if (i + self->n_sides >= scene->plots->len)
        assay_axis_add_x_chip (overlay, plot, x, moment);
    }
}

static void
point (AssayChart *chart, const AssayScene *scene, double position, double pointer_y,
       AssayScene *overlay)
{
  AssayStripChart *self = ASSAY_STRIP_CHART (chart);

  if (self->has_totals)
    return;
  if (self->work[0] != NULL)
    assay_strip_chart_point_by_work (self, scene, position, overlay);
  else
    point_by_time (self, scene, position, overlay);
}

static AssaySpan
get_time_in_focus (AssayStripChart *self, guint side)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));

  if (assay_chart_has_selection (ASSAY_CHART (self)))
    return assay_strip_chart_get_selected_time (self, side);
  return (AssaySpan){ assay_strip_chart_find_time (self, side, viewport.from),
                      assay_strip_chart_find_time (self, side, viewport.to) };
}

static void
tabulate_series (AssayStripChart *self, AssayTable *values, AssaySeries *series, guint side)
{
  gboolean is_timeless = assay_time_axis_is_timeless (assay_series_get_axis (series));
  AssaySpan time = get_time_in_focus (self, side);
  AssaySeriesSummary summary = is_timeless || self->has_totals
                                   ? assay_series_summarise (series, 0, 1)
                                   : assay_strip_summarise (series, time.from, time.to);
  g_autofree char *title = self->has_totals ? g_strdup (assay_series_get_info (series)->title)
                                            : assay_strip_make_title (series, NULL);

  /* The selected phase can be in the other side only. */
  if (!is_timeless && !self->has_totals && time.to <= time.from)
    return;
  assay_chart_values_add_side (values, title, self->n_sides > 1 ? (int) side : -1,
                               (double[]){ summary.mean, summary.min, summary.max });
  assay_table_set_row_unit (values, assay_series_get_info (series)->unit);
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayStripChart *self = ASSAY_STRIP_CHART (chart);
  AssayTable *values = assay_chart_values_new (_ ("Series"));
  g_autofree char *selected = assay_strip_chart_describe_selection (self);
  AssaySpan time = get_time_in_focus (self, 0);
  g_autofree char *shown = assay_describe_time_range (time.from, time.to);

  assay_chart_values_add_column (values, self->has_totals ? _ ("Value") : _ ("Mean"),
                                 ASSAY_UNIT_PLAIN, ASSAY_COLUMN_ROW_UNIT);
  if (!self->has_totals)
    {
      assay_chart_values_add_column (values, _ ("Lowest"), ASSAY_UNIT_PLAIN, ASSAY_COLUMN_ROW_UNIT);
      assay_chart_values_add_column (values, _ ("Highest"), ASSAY_UNIT_PLAIN,
                                     ASSAY_COLUMN_ROW_UNIT);
      assay_chart_values_set_scope (values,
                                    selected != NULL        ? _ ("Selected: %s")
                                    : self->work[1] != NULL ? _ ("In view: A’s %s")
                                                            : _ ("In view: %s"),
                                    selected != NULL ? selected : shown);
    }
  for (guint i = 0; i < self->strips->len; i++)
    for (guint side = 0; side < self->n_sides; side++)
      if (assay_strip_chart_get_strip (self, i)->pair->sides[side] != NULL)
        tabulate_series (self, values, assay_strip_chart_get_strip (self, i)->pair->sides[side],
                         side);
  return values;
}

static void
clear (AssayChart *chart)
{
  AssayStripChart *self = ASSAY_STRIP_CHART (chart);

  g_clear_object (&self->views[0]);
  g_clear_object (&self->views[1]);
  g_array_unref (self->pairs);
  g_array_unref (self->strips);
  g_clear_pointer (&self->presence, assay_presence_unref);
  g_clear_pointer (&self->phases, assay_phase_pairs_unref);
}

ASSAY_DEFINE_CHART (AssayStripChart, assay_strip_chart, ASSAY_TYPE_CHART, lay_out, tabulate, point,
                    clear)

/* Widens the extent to take in a series of that side. */
static void
take_in (AssayStripChart *self, AssayChartShape *shape, guint side, const AssaySeries *series)
{
  const AssayTimeAxis *axis = assay_series_get_axis (series);
  double start = assay_strip_chart_locate (self, side, assay_time_axis_edge (axis, 0));
  double end = assay_strip_chart_locate (self, side, assay_time_axis_edge (axis, axis->n_samples));
  gboolean is_uneven = self->work[side] != NULL
                       || (axis->edges != NULL && assay_view_has_uneven_counts (self->views[side]));

  if (assay_time_axis_is_timeless (axis))
    return;
  shape->extent = (AssaySpan){ fmin (shape->extent.from, start), fmax (shape->extent.to, end) };
  shape->grain = fmin (shape->grain, (end - start) / (double) axis->n_samples
                                         / (is_uneven ? GRAINS_AN_UNEVEN_SAMPLE : 1));
}

static void
set_shape_of_totals (AssayStripChart *self)
{
  int pitch = self->n_sides > 1 ? ASSAY_TOTALS_PAIR_HEIGHT : ASSAY_TOTALS_ROW_HEIGHT;
  int n_rows = (int) MAX (self->strips->len, 1);

  assay_chart_set_shape (ASSAY_CHART (self),
                         &(AssayChartShape){ .width = self->n_sides > 1 ? 900 : 600,
                                             .height = 90 + n_rows * pitch,
                                             .min_height = 90 + n_rows * pitch * 2 / 3 });
}

static void
set_shape (AssayStripChart *self)
{
  gboolean has_lead = self->work[1] != NULL;
  int frame_height = 114 + measure_headings (self);
  int n_strips = (int) MAX (self->strips->len + (has_lead ? ASSAY_STRIPS_A_LEAD : 0), 1);
  AssayChartShape shape = {
    .width = self->n_sides > 1 && !has_lead ? 1200 : 900,
    .height = frame_height + MAX (n_strips * 104, 240),
    .min_height = frame_height + n_strips * (ASSAY_STRIP_CAPTION_HEIGHT + MIN_PLOT_HEIGHT),
    .extent = { INFINITY, -INFINITY },
    .grain = INFINITY,
    .is_selectable = TRUE,
  };

  for (guint i = 0; i < self->pairs->len; i++)
    for (guint side = 0; side < self->n_sides; side++)
      if (g_array_index (self->pairs, AssaySeriesPair, i).sides[side] != NULL)
        take_in (self, &shape, side, g_array_index (self->pairs, AssaySeriesPair, i).sides[side]);
  assay_chart_set_shape (ASSAY_CHART (self), &shape);
}

static AssaySeries *
find_work (AssayView *view)
{
  return assay_trace_find_count (assay_view_get_trial (view), ASSAY_COUNTER_INSTRUCTIONS);
}

static gboolean
check_work (AssayView *view, GError **error)
{
  if (!assay_view_check_counter_trace (view, error))
    return FALSE;
  if (assay_trace_is_total (assay_view_get_trial (view))
      || (find_work (view) != NULL && assay_series_has_gaps (find_work (view))))
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("%s does not count instructions in every interval, so the course of its "
                          "work is not known"),
                       assay_view_get_name (view));
  return (find_work (view) != NULL
          && assay_series_summarise (find_work (view), 0, G_MAXSIZE).sum > 0)
         || assay_fail (error, ASSAY_ERROR_MISSING,
                        _ ("%s counts no instructions, so its work is not known"),
                        assay_view_get_name (view));
}

gboolean
assay_strip_chart_check_work (AssayView *a, AssayView *b, GError **error)
{
  return check_work (a, error) && (b == NULL || check_work (b, error));
}

AssayPhasePairs *
assay_strip_chart_find_phases (AssayView *a, AssayView *b)
{
  return assay_view_check_counter_trace (a, NULL)
                 && (b == NULL || assay_view_check_counter_trace (b, NULL))
             ? assay_phase_pairs_new_whole (a, b)
             : NULL;
}

AssayChart *
assay_strip_chart_new_full (AssayView *a, AssayView *b, const gboolean *hidden,
                            AssayPhasePairs *phases, gboolean by_work)
{
  AssayStripChart *self = g_object_new (ASSAY_TYPE_STRIP_CHART, NULL);
  g_autofree AssayInk *inks = NULL;

  self->strips = g_array_new (FALSE, FALSE, sizeof (AssayStrip));
  g_set_object (&self->views[0], a);
  g_set_object (&self->views[1], b);
  self->n_sides = b != NULL ? 2 : 1;
  self->has_totals = assay_trace_is_total (assay_view_get_trial (a))
                     && (b == NULL || assay_trace_is_total (assay_view_get_trial (b)));
  self->pairs = assay_series_list_shown_pairs (a, b);
  self->phases = phases != NULL && phases->pairs->len > 1 ? assay_phase_pairs_ref (phases) : NULL;
  for (guint side = 0; by_work && side < self->n_sides; side++)
    self->work[side] = find_work (self->views[side]);
  inks = assay_strip_choose_inks (self->pairs);
  for (guint i = 0; i < self->pairs->len; i++)
    if (hidden != NULL ? !hidden[i] : !assay_strip_is_redundant (self->pairs, i))
      g_array_append_vals (
          self->strips, &(AssayStrip){ &g_array_index (self->pairs, AssaySeriesPair, i), inks[i] },
          1);
  if (self->has_totals)
    set_shape_of_totals (self);
  else
    set_shape (self);
  return ASSAY_CHART (self);
}

void
assay_strip_chart_add_presence (AssayStripChart *self, AssayPresence *presence)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));

  self->presence = assay_presence_ref (presence);
  self->presence_pair.sides[0] = presence->with_callees;
  g_array_prepend_vals (self->strips, &(AssayStrip){ &self->presence_pair, ASSAY_PRESENCE_INK }, 1);
  (self->has_totals ? set_shape_of_totals : set_shape) (self);
  if (viewport.to > viewport.from)
    assay_chart_set_viewport (ASSAY_CHART (self), viewport);
}

AssayChart *
assay_strip_chart_new (AssayView *a, AssayView *b, const gboolean *hidden)
{
  g_autoptr (AssayPhasePairs) phases = assay_strip_chart_find_phases (a, b);
  g_autoptr (GArray) pairs = assay_series_list_pairs (a, b);
  g_autofree gboolean *left_out = g_new (gboolean, pairs->len);

  /* A total takes only a line, so there is room for all. */
  if (b == NULL && assay_trace_is_total (assay_view_get_trial (a)))
    hidden = NULL;
  for (guint i = 0; i < pairs->len; i++)
    left_out[i] = (hidden != NULL && hidden[i]) || assay_strip_is_redundant (pairs, i);
  return assay_strip_chart_new_full (a, b, left_out, phases, FALSE);
}

AssayChart *
assay_strip_request_draw (const AssayStripRequest *request, GError **error)
{
  AssayView *a = request->a, *b = request->b;
  g_autofree gboolean *hidden = NULL;
  g_autoptr (AssayPhasePairs) phases = NULL;
  AssayChart *chart;
  AssaySpan viewport;

  if (!assay_view_check_series (a, error)
      || (request->by_work && !assay_strip_chart_check_work (a, b, error)))
    return NULL;
  if (request->series != NULL)
    {
      hidden = assay_series_flag_others (a, b, request->series, request->speed_option, error);
      if (hidden == NULL)
        return NULL;
    }
  phases = assay_strip_chart_find_phases (a, b);
  chart = assay_strip_chart_new_full (a, b, hidden, phases, request->by_work);

  assay_view_get_selected_time (a, &viewport.from, &viewport.to);
  if (request->by_work && isfinite (viewport.from))
    viewport.from = assay_strip_chart_locate (ASSAY_STRIP_CHART (chart), 0, viewport.from);
  if (request->by_work && isfinite (viewport.to))
    viewport.to = assay_strip_chart_locate (ASSAY_STRIP_CHART (chart), 0, viewport.to);
  assay_chart_show_part (chart, viewport);
  return chart;
}
