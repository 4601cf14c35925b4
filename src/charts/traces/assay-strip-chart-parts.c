/* What the strip chart's layouts share: positions along the x axis, the selection, the header and
 * the shading of phases. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-captions.h"
#include "assay-phase-tables.h"
#include "assay-strip-chart-private.h"
#include "assay-text.h"

#define PHASE_ROW_GAP 3
/* A phase narrower than this gets no border and no tooltip. */
#define MIN_PHASE_WIDTH 3
#define MIN_NAMED_PHASE_WIDTH 60

double
assay_strip_chart_locate (AssayStripChart *self, guint side, double time)
{
  return self->work[side] != NULL ? assay_series_sum_until (self->work[side], time) : time;
}

double
assay_strip_chart_find_time (AssayStripChart *self, guint side, double position)
{
  if (self->work[side] == NULL)
    return position;
  /* Any wait before the first instruction belongs to the start. */
  return position > 0 ? assay_series_find_time (self->work[side], position)
                      : assay_time_axis_edge (assay_series_get_axis (self->work[side]), 0);
}

/* An event trace's selection is shared with its timeline, and its samples are not. */
static double
snap_to_sample (AssayStripChart *self, guint side, double time)
{
  AssayTrial *trial = assay_view_get_trial (self->views[side]);
  const AssayTimeAxis *axis;

  if (assay_trial_is_event_trace (trial))
    return time;
  axis = assay_series_get_axis (assay_trial_get_series (trial)->pdata[0]);
  return time < assay_time_axis_edge (axis, axis->n_samples) ? assay_time_axis_snap (axis, time)
                                                             : time;
}

AssaySpan
assay_strip_chart_get_selected_time (AssayStripChart *self, guint side)
{
  AssaySpan selection = assay_chart_get_selection (ASSAY_CHART (self)), time;

  if (!(selection.to > selection.from))
    return (AssaySpan){ 0, 0 };
  if (selection.from == self->selection_of_times.from
      && selection.to == self->selection_of_times.to)
    return self->selected_times[side];
  time.from = snap_to_sample (self, side, assay_strip_chart_find_time (self, side, selection.from));
  time.to = snap_to_sample (self, side, assay_strip_chart_find_time (self, side, selection.to));
  return time;
}

void
assay_strip_chart_select_times (AssayStripChart *self, const AssaySpan times[2])
{
  double grain = assay_chart_get_shape (ASSAY_CHART (self))->grain;
  AssaySpan hull = { INFINITY, -INFINITY };

  for (guint side = 0; side < self->n_sides; side++)
    {
      self->selected_times[side] = times[side];
      if (times[side].to <= times[side].from)
        continue;
      hull.from = fmin (hull.from, assay_strip_chart_locate (self, side, times[side].from));
      hull.to = fmax (hull.to, assay_strip_chart_locate (self, side, times[side].to));
    }
  /* By work, a wait has no width of its own. */
  if (hull.to - hull.from < grain)
    hull = (AssaySpan){ hull.from - grain, hull.to + grain };
  assay_chart_set_selection (ASSAY_CHART (self), hull.to > hull.from ? hull : (AssaySpan){ 0, 0 });
  self->selection_of_times = assay_chart_get_selection (ASSAY_CHART (self));
}

char *
assay_strip_chart_describe_selection (AssayStripChart *self)
{
  AssaySpan a = assay_strip_chart_get_selected_time (self, 0);
  AssaySpan b = assay_strip_chart_get_selected_time (self, self->n_sides - 1);
  g_autofree char *in_a = a.to > a.from ? assay_describe_time_range (a.from, a.to) : NULL;
  g_autofree char *in_b = b.to > b.from ? assay_describe_time_range (b.from, b.to) : NULL;
  GString *text;

  if (g_strcmp0 (in_a, in_b) == 0)
    return g_steal_pointer (&in_a);
  text = g_string_new (NULL);
  if (in_a != NULL)
    assay_text_add_clause (text, _ ("A %s"), in_a);
  if (in_b != NULL)
    assay_text_add_clause (text, _ ("B %s"), in_b);
  return g_string_free (text, FALSE);
}

AssayBox
assay_strip_chart_add_header (AssayStripChart *self, AssayScene *scene, const char *subtitle,
                              const AssayLegendEntry *legend, guint n_entries)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (AssayLegendEntry));
  g_autoptr (GString) line = g_string_new (subtitle);
  g_autofree char *selected = assay_strip_chart_describe_selection (self);
  const AssayLegendEntry phases = { _ ("Phases"), ASSAY_SWATCH_BOX, ASSAY_PHASE_INK, 0.2 };
  const AssayLegendEntry selection = { selected, ASSAY_SWATCH_RANGE, ASSAY_INK_TEXT,
                                       ASSAY_SELECTION_ALPHA };
  g_autofree char *title =
      self->n_sides > 1
          ? assay_make_comparison_title (self->views[0], self->views[1])
          : g_strdup_printf (_ ("Counters of %s"), assay_view_get_name (self->views[0]));

  assay_strip_add_count_clause (self->pairs, self->strips->len - (self->presence != NULL), line);
  g_array_append_vals (entries, legend, n_entries);
  if (self->phases != NULL)
    g_array_append_val (entries, phases);
  if (selected != NULL)
    g_array_append_val (entries, selection);
  return assay_header_add (scene, title, line->str, (AssayLegendEntry *) entries->data,
                           entries->len);
}

/* Empty where the phase is not shown. */
static AssayBox
place_phase (AssayStripChart *self, guint index, guint side, const AssayBox *room,
             const AssayAxis *axis)
{
  AssayStretch time = assay_phase_pairs_get (self->phases, index)->sides[side];
  double left =
      round (assay_axis_map_x (axis, room, assay_strip_chart_locate (self, side, time.from)));
  double right =
      round (assay_axis_map_x (axis, room, assay_strip_chart_locate (self, side, time.to)));

  return (AssayBox){ left, room->y, right - left, room->height };
}

/* By the pair, so that a phase has the same tint on both sides. */
void
assay_strip_chart_shade_phases (AssayStripChart *self, AssayScene *scene, guint side,
                                const AssayBox *plot, const AssayAxis *axis)
{
  for (guint i = 1; self->phases != NULL && i < self->phases->pairs->len; i += 2)
    assay_scene_add_box (scene, place_phase (self, i, side, plot, axis), ASSAY_PHASE_INK,
                         ASSAY_PHASE_ALPHA);
}

void
assay_strip_chart_number_phases (AssayStripChart *self, AssayScene *scene, guint side,
                                 const AssayBox *room, const AssayAxis *axis)
{
  AssayBox row = { room->x, room->y + PHASE_ROW_GAP, room->width,
                   ASSAY_PHASE_ROW_HEIGHT - PHASE_ROW_GAP };

  for (guint i = 0; self->phases != NULL && i < self->phases->pairs->len; i++)
    {
      AssayBox box = place_phase (self, i, side, &row, axis);
      g_autofree char *numbers = NULL;
      g_autofree char *named = NULL;

      box.width -= box.width >= MIN_PHASE_WIDTH;
      assay_scene_add_box (scene, box, i % 2 == 1 ? ASSAY_PHASE_INK : ASSAY_INK_AXIS, 0.2);
      if (box.width + 1 < MIN_PHASE_WIDTH)
        continue;
      assay_scene_add_hotspot (scene, box, side, i,
                               assay_phase_pairs_describe (self->phases, i, side));
      numbers = assay_phase_pair_format_numbers (assay_phase_pairs_get (self->phases, i), side);
      named = g_strjoin (" ", numbers, assay_phase_pairs_name (self->phases, i, side), NULL);
      if (assay_phase_pairs_name (self->phases, i, side) != NULL
          && box.width >= MIN_NAMED_PHASE_WIDTH)
        assay_scene_add_text (scene, named, ASSAY_FONT_NOTE, box.x + box.width / 2,
                              box.y + box.height / 2, ASSAY_ALIGN_MIDDLE, box.width - 4);
      else if (assay_scene_measure (scene, numbers, ASSAY_FONT_NOTE) + 2 <= box.width)
        assay_scene_add_text (scene, numbers, ASSAY_FONT_NOTE, box.x + box.width / 2,
                              box.y + box.height / 2, ASSAY_ALIGN_MIDDLE, INFINITY);
    }
}
