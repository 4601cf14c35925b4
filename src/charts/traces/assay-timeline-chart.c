#include "assay-timeline-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-captions.h"
#include "assay-chart-values.h"
#include "assay-critical-path.h"
#include "assay-header.h"
#include "assay-lane-links.h"
#include "assay-messages.h"
#include "assay-strip.h"
#include "assay-text.h"
#include "assay-wait-notes.h"

#define MIN_LANE_HEIGHT 6
#define NAMED_LANE_HEIGHT 16
#define USUAL_LANE_HEIGHT 22
#define MAX_LANE_HEIGHT 56
#define MAX_EXPORTED_HEIGHT 3600
#define MIN_STRIP_PITCH 46
#define USUAL_STRIP_PITCH 96
#define MAX_STRIP_PITCH 192
#define SIDE_HEADING_HEIGHT 22
#define SIDE_GAP 18
#define EXPANDER_WIDTH 14
/* Over what is not selected. */
#define VEIL_ALPHA 0.5
#define MAX_LEGEND_CHARACTERS 32
#define N_USUAL_STRIPS 2
#define CHAIN_LINE_HEIGHT 22
/* With more threads, those that are not in a followed chain make room for those that are. */
#define MAX_ROWS_AROUND_CHAIN 8
/* A nanosecond. */
#define GRAIN 1e-3

struct _AssayTimelineChart
{
  AssayChart parent_instance;

  AssayView *views[2];
  guint n_sides, n_rows, n_listed_rows;
  AssayColouring *colouring;
  AssayLanes *sides[2];
  gboolean by_event, shows_waits;
  /* NULL where the path is not drawn. */
  const GArray *paths[2];
  double end_of_start_up;

  /* The chain (AssayWaitLink) that is followed, its side, and its sentence; or NULL. */
  GArray *chain;
  guint chain_side;
  char *chain_text;

  /* Both sides have the same lanes, so that they scroll together. */
  guint8 *is_expanded;
  GArray *lanes, *starts;
  double last_match;

  /* The indexes (guint) of the pairs that are not hidden. The scene has a plot for each side's
   * lanes, and then for each strip. */
  GArray *pairs, *strips;
  AssayInk *inks;
};

static const AssaySeriesPair *
get_pair (AssayTimelineChart *self, guint strip)
{
  return &g_array_index (self->pairs, AssaySeriesPair, g_array_index (self->strips, guint, strip));
}

static double
get_least_lane_height (AssayTimelineChart *self)
{
  return self->lanes->len > self->n_listed_rows ? NAMED_LANE_HEIGHT : MIN_LANE_HEIGHT;
}

/* As many lanes as have room in @plot, which then shrinks to them. */
static AssayLaneLayout
fit_lanes (AssayTimelineChart *self, AssayBox plot, AssayAxis time)
{
  AssayLaneLayout layout = { plot, time, .lanes = self->lanes, self->starts };

  layout.height =
      CLAMP (floor (plot.height / self->lanes->len), get_least_lane_height (self), MAX_LANE_HEIGHT);
  layout.n_shown = (guint) CLAMP (floor (plot.height / layout.height), 1, self->lanes->len);
  layout.first =
      MIN (assay_chart_get_first_row (ASSAY_CHART (self)), self->lanes->len - layout.n_shown);
  layout.plot.height = layout.n_shown * layout.height;
  return layout;
}

static void
describe_messages (AssayTimelineChart *self, const AssayScene *scene, guint side, GString *line)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));
  gsize count;
  gboolean are_drawn = assay_lanes_count_messages (self->sides[side], self->starts, viewport.from,
                                                   viewport.to, &count);
  gboolean are_flows = assay_lanes_have_flows (self->sides[side]);

  if (are_flows && !are_drawn)
    assay_text_add_clause (
        line, "%s", scene->canvas.is_screen ? _ ("zoom in for the flows") : _ ("flows not drawn"));
  else if (are_flows && count > 0)
    assay_text_add_clause (line, assay_ngettext ("%'zu flow", "%'zu flows", count), count);
  else if (!are_drawn)
    assay_text_add_clause (line, "%s",
                           scene->canvas.is_screen ? _ ("zoom in for the messages")
                                                   : _ ("messages not drawn"));
  else if (count > 0)
    assay_text_add_clause (line, assay_ngettext ("%'zu message", "%'zu messages", count), count);
}

static AssayBox
add_header (AssayTimelineChart *self, AssayScene *scene)
{
  g_autofree char *title =
      self->n_sides > 1
          ? assay_make_comparison_title (self->views[0], self->views[1])
          : g_strdup_printf (_ ("Timeline of %s"), assay_view_get_name (self->views[0]));
  g_autoptr (GString) subtitle = g_string_new (self->by_event ? _ ("By event") : _ ("By group"));
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  AssayLegendEntry legend[ASSAY_N_CLASSES + 2];
  guint n_entries = 0;

  if (assay_view_is_drawn_from_samples (self->views[0])
      || assay_view_is_drawn_from_samples (self->views[self->n_sides - 1]))
    assay_text_add_clause (subtitle, "%s", _ ("estimated from samples"));
  for (guint i = 0; i < ASSAY_N_CLASSES; i++)
    {
      const AssayCallClass *class = &self->colouring->classes[self->colouring->order[i]];

      if (class->name == NULL)
        continue;
      g_ptr_array_add (names, assay_text_keep_ends (class->name, MAX_LEGEND_CHARACTERS));
      legend[n_entries++] = (AssayLegendEntry){ names->pdata[names->len - 1], ASSAY_SWATCH_BOX,
                                                class->ink, class->alpha };
    }
  if (self->shows_waits)
    legend[n_entries++] =
        (AssayLegendEntry){ _ ("Waiting for others"), ASSAY_SWATCH_HATCHED,
                            self->colouring->waiting.ink, self->colouring->waiting.alpha };
  if (self->paths[0] != NULL || self->paths[1] != NULL)
    legend[n_entries++] =
        (AssayLegendEntry){ _ ("Critical path"), ASSAY_SWATCH_LINE, ASSAY_INK_TEXT, 1 };
  if (self->n_sides == 1)
    describe_messages (self, scene, 0, subtitle);
  assay_strip_add_count_clause (self->pairs, self->strips->len, subtitle);
  return assay_header_add (scene, title, subtitle->str, legend, n_entries);
}

/* On screen the line is always there, so that a click does not move the lanes. */
static AssayBox
add_chain_line (AssayTimelineChart *self, AssayScene *scene, AssayBox room)
{
  if (self->chain == NULL && !(self->shows_waits && scene->canvas.is_screen))
    return room;
  if (self->chain != NULL)
    assay_scene_note_reading (scene, NULL, -1, self->chain_text);
  assay_scene_add_text (scene,
                        self->chain != NULL ? self->chain_text
                                            : _ ("Click a hatched wait to see what causes it"),
                        self->chain != NULL ? ASSAY_FONT_HEADING : ASSAY_FONT_NOTE, room.x,
                        room.y + 5, ASSAY_ALIGN_START, room.width);
  room.y += CHAIN_LINE_HEIGHT;
  room.height -= CHAIN_LINE_HEIGHT;
  return room;
}

/* By the longest of all, so that the plots stay in place while scrolling. */
static double
measure_names (AssayTimelineChart *self, AssayScene *scene)
{
  double width = 0;

  for (guint side = 0; side < self->n_sides; side++)
    {
      const char *longest = "";

      for (guint row = 0; row < assay_lanes_count_rows (self->sides[side]); row++)
        if (strlen (assay_lanes_get_name (self->sides[side], row)) >= strlen (longest))
          longest = assay_lanes_get_name (self->sides[side], row);
      width = fmax (width, assay_scene_measure (scene, longest, ASSAY_FONT_LABEL));
    }
  return width + EXPANDER_WIDTH + 12;
}

static void
add_expander (AssayScene *scene, double x, double y, gboolean is_expanded)
{
  for (int end = -1; end <= 1; end += 2)
    if (is_expanded)
      assay_scene_add_line (scene, x + 4 + 4 * end, y - 2, x + 4, y + 2, ASSAY_INK_DIM_TEXT, FALSE);
    else
      assay_scene_add_line (scene, x + 2, y + 4 * end, x + 6, y, ASSAY_INK_DIM_TEXT, FALSE);
}

static gboolean
is_named_with (const AssayLanes *lanes, guint row, const char *start, gsize length)
{
  const char *name = assay_lanes_get_name (lanes, row);

  return name != NULL && strncmp (name, start, length) == 0;
}

/* Cut in its middle, "MPI Rank 3 / Master thread" would lose what tells it from the others. A
 * process with one row needs no thread, and one with several needs only its number. */
static char *
fit_name (const AssayLanes *lanes, guint row, AssayScene *scene, double width)
{
  const char *name = assay_lanes_get_name (lanes, row), *slash = strstr (name, " / "), *last_word;
  gsize length;

  if (slash == NULL || assay_scene_measure (scene, name, ASSAY_FONT_LABEL) <= width)
    return g_strdup (name);
  length = slash - name;
  if (!is_named_with (lanes, row - 1, name, length + 2)
      && !is_named_with (lanes, row + 1, name, length + 2))
    return g_strndup (name, length);
  last_word = g_strrstr_len (name, (gssize) length, " ");
  return g_strdup (last_word != NULL && g_ascii_isdigit (last_word[1]) ? last_word + 1 : name);
}

/* Low lanes share a name among several. */
static void
add_names (AssayTimelineChart *self, AssayScene *scene, guint side, const AssayLaneLayout *layout,
           double width)
{
  guint stride = (guint) ceil (NAMED_LANE_HEIGHT / layout->height);
  double x = layout->plot.x - width;

  for (guint i = 0; i < layout->n_shown; i++)
    {
      const AssayLane *lane = &g_array_index (self->lanes, AssayLane, layout->first + i);
      const char *name = assay_lanes_get_name (self->sides[side], lane->row);
      double y = layout->plot.y + (i + 0.5) * layout->height - 0.5,
             indent = scene->canvas.is_screen ? EXPANDER_WIDTH : 0;
      g_autofree char *level = NULL;
      g_autofree char *fitted = NULL;

      if (name == NULL)
        break;
      assay_scene_add_hotspot (scene,
                               (AssayBox){ x, y - layout->height / 2, width, layout->height }, side,
                               lane->row, g_strdup (name));
      if (lane->level > 0 && i > 0)
        assay_scene_add_text (scene, level = g_strdup_printf (_ ("level %u"), lane->level),
                              ASSAY_FONT_NOTE, layout->plot.x - 6, y, ASSAY_ALIGN_END, width - 6);
      if ((lane->level > 0 && i > 0) || (layout->first + i) % stride != 0)
        continue;
      if (scene->canvas.is_screen)
        add_expander (scene, x, y, self->is_expanded[lane->row]);
      fitted = fit_name (self->sides[side], lane->row, scene, width - indent - 6);
      assay_scene_add_text (scene, fitted, lane->level > 0 ? ASSAY_FONT_NOTE : ASSAY_FONT_LABEL,
                            x + indent, y, ASSAY_ALIGN_START, width - indent - 6);
    }
}

static void
add_lanes (AssayTimelineChart *self, AssayScene *scene, guint side, const AssayLaneLayout *layout,
           double name_width)
{
  const AssayBox *plot = &layout->plot;
  AssaySpan selection = assay_chart_get_selection (ASSAY_CHART (self));
  double row_height = plot->height / self->lanes->len;

  g_array_append_vals (scene->plots, plot, 1);
  add_names (self, scene, side, layout, name_width);
  assay_lanes_add_calls (self->sides[side], scene, layout);
  assay_lanes_add_arrows (self->sides[side], scene, layout);
  if (self->paths[side] != NULL)
    assay_lanes_join_path (self->sides[side], scene, layout, self->paths[side]);
  if (self->chain != NULL && self->chain_side == side)
    assay_lanes_add_chain (self->sides[side], scene, layout, self->chain);
  if (selection.to > selection.from)
    {
      double left = round (assay_axis_map_x (&layout->time, plot, selection.from));
      double right = round (assay_axis_map_x (&layout->time, plot, selection.to));

      assay_scene_add_box (scene, (AssayBox){ plot->x, plot->y, left - plot->x, plot->height },
                           ASSAY_INK_BACKGROUND, VEIL_ALPHA);
      assay_scene_add_box (
          scene, (AssayBox){ right, plot->y, plot->x + plot->width - right, plot->height },
          ASSAY_INK_BACKGROUND, VEIL_ALPHA);
    }
  /* A tint over all that is shown would only dull it. */
  if (selection.from > layout->time.from + GRAIN || selection.to < layout->time.to - GRAIN)
    assay_strip_add_selection (scene, selection, plot, &layout->time);
  if (side + 1 == self->n_sides && layout->n_shown < self->lanes->len)
    {
      assay_scene_add_box (scene, (AssayBox){ plot->x + plot->width + 5, plot->y, 6, plot->height },
                           ASSAY_INK_GRID, 1);
      assay_scene_add_box (scene,
                           (AssayBox){ plot->x + plot->width + 5,
                                       plot->y + layout->first * row_height, 6,
                                       fmax (layout->n_shown * row_height, 4) },
                           ASSAY_INK_AXIS, 1);
    }
}

static void
note_mean (AssayTimelineChart *self, AssayScene *scene, AssaySeries *series, guint side)
{
  AssaySpan time = assay_chart_get_focus (ASSAY_CHART (self));
  g_autofree char *title = assay_strip_make_title (series, NULL);
  g_autofree char *mean =
      assay_unit_format_in_sentence (assay_series_get_info (series)->unit,
                                     assay_strip_summarise (series, time.from, time.to).mean);
  g_autofree char *text = g_strdup_printf (_ ("mean %s"), mean);

  assay_scene_note_reading (scene, title, self->n_sides > 1 ? (int) side : -1, text);
}

static void
add_strip (AssayTimelineChart *self, AssayScene *scene, guint strip, guint side,
           const AssayBox *plot, const AssayAxis *time)
{
  const AssaySeriesPair *pair = get_pair (self, strip);
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));
  AssayAxis values =
      assay_strip_make_axis (pair, (AssaySpan[]){ viewport, viewport }, plot->height);

  g_array_append_vals (scene->plots, plot, 1);
  if (pair->sides[side] == NULL)
    {
      assay_header_add_placeholder (scene, plot, _ ("Not in this trace"));
      return;
    }
  assay_strip_add (scene, pair->sides[side], self->inks[g_array_index (self->strips, guint, strip)],
                   plot, time, &values);
  assay_strip_add_selection (scene, assay_chart_get_selection (ASSAY_CHART (self)), plot, time);
  note_mean (self, scene, pair->sides[side], side);
}

/* An exported picture has to say that it leaves threads out. */
static void
add_row_count (AssayTimelineChart *self, AssayScene *scene, const AssayLaneLayout *layout, double x,
               double y, double width)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint count = 1;

  for (guint i = layout->first + 1; i < layout->first + layout->n_shown; i++)
    count += g_array_index (self->lanes, AssayLane, i).level == 0;
  assay_text_append (text, assay_ngettext ("%'u of %'u thread", "%'u of %'u threads", self->n_rows),
                     count, self->n_rows);
  if (self->n_listed_rows < self->n_rows && scene->canvas.is_screen)
    assay_text_add_clause (text, "%s", _ ("Escape shows all"));
  assay_scene_add_text (scene, text->str, ASSAY_FONT_NOTE, x, y, ASSAY_ALIGN_START, width);
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayTimelineChart *self = ASSAY_TIMELINE_CHART (chart);
  AssaySpan viewport = assay_chart_get_viewport (chart);
  AssayBox room = add_chain_line (self, scene, add_header (self, scene)), plot;
  guint n_strips = self->strips->len;
  double side_width = floor ((room.width - (self->n_sides - 1) * SIDE_GAP) / self->n_sides);
  double name_share = scene->canvas.is_for_print ? 0.46 : 0.28;
  double name_width =
      ceil (CLAMP (measure_names (self, scene), 56, fmax (name_share * side_width, 56)));
  double top = room.y + (self->n_sides > 1 ? SIDE_HEADING_HEIGHT : 0);
  double height = room.y + room.height - ASSAY_X_AXIS_HEIGHT - top;
  double pitch =
      floor (CLAMP (0.4 * height / MAX (n_strips, 1), MIN_STRIP_PITCH, USUAL_STRIP_PITCH));
  AssayLaneLayout layout;

  if (self->n_rows == 0 || !(viewport.to > viewport.from))
    {
      assay_header_add_placeholder (scene, &room, _ ("These threads have no calls"));
      return;
    }
  plot = (AssayBox){ room.x + name_width, top, fmax (side_width - name_width, 1),
                     height - n_strips * pitch };
  layout = fit_lanes (self, plot,
                      assay_axis_new_exact (scene, viewport.from, viewport.to,
                                            ASSAY_UNIT_MICROSECONDS, plot.width));
  pitch = floor (
      CLAMP ((height - layout.plot.height) / MAX (n_strips, 1), MIN_STRIP_PITCH, MAX_STRIP_PITCH));
  scene->rows.first = layout.first;
  scene->rows.n_shown = layout.n_shown;
  scene->rows.n_all = self->lanes->len;
  scene->missing_height = (self->lanes->len - layout.n_shown) * layout.height;

  for (guint strip = 0; strip <= n_strips; strip++)
    for (guint side = 0; side < self->n_sides; side++)
      {
        g_autoptr (GString) note = g_string_new (NULL);

        layout.plot.x = room.x + side * (side_width + SIDE_GAP) + name_width;
        plot = layout.plot;
        if (strip == 0)
          {
            add_lanes (self, scene, side, &layout, name_width);
          }
        else
          {
            plot.y += plot.height + (strip - 1) * pitch + ASSAY_STRIP_CAPTION_HEIGHT;
            plot.height = pitch - ASSAY_STRIP_CAPTION_HEIGHT;
            add_strip (self, scene, strip - 1, side, &plot, &layout.time);
          }
        if (strip == 0 && self->n_sides > 1)
          {
            describe_messages (self, scene, side, note);
            assay_header_add_side (scene, side, assay_view_get_name (self->views[side]), note->str,
                                   &(AssayBox){ plot.x, room.y, plot.width, SIDE_HEADING_HEIGHT });
          }
        if (strip == n_strips)
          assay_axis_add_x_labels (&layout.time, scene, &plot, _ ("Time"));
      }
  if (layout.n_shown < self->lanes->len || self->n_listed_rows < self->n_rows)
    add_row_count (self, scene, &layout, room.x, plot.y + plot.height + ASSAY_X_TITLE_DROP,
                   name_width + plot.width / 2 - 50);
}

/* Where a side's lanes are in a scene, unless they have changed since that was laid out. */
static gboolean
recall_layout (AssayTimelineChart *self, const AssayScene *scene, guint side,
               AssayLaneLayout *layout)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));
  AssayBox plot;

  if (side >= scene->plots->len || scene->rows.n_all != self->lanes->len)
    return FALSE;
  plot = g_array_index (scene->plots, AssayBox, side);
  *layout = (AssayLaneLayout){ plot,
                               { viewport.from, viewport.to },
                               plot.height / scene->rows.n_shown,
                               self->lanes,
                               self->starts,
                               scene->rows.first,
                               scene->rows.n_shown };
  return TRUE;
}

static void
point (AssayChart *chart, const AssayScene *scene, double position, double y, AssayScene *overlay)
{
  AssayTimelineChart *self = ASSAY_TIMELINE_CHART (chart);
  AssaySpan viewport = assay_chart_get_viewport (chart);
  AssayAxis time = { viewport.from, viewport.to };
  double pixel = (viewport.to - viewport.from) / g_array_index (scene->plots, AssayBox, 0).width;
  g_autofree char *moment = assay_unit_format_moment (position, pixel);
  AssayLaneLayout layout;

  assay_scene_note_reading (overlay, NULL, -1, moment);
  for (guint strip = 0; strip <= self->strips->len; strip++)
    for (guint side = 0; side < self->n_sides; side++)
      {
        const AssayBox *plot =
            &g_array_index (scene->plots, AssayBox, strip * self->n_sides + side);
        double x = round (assay_axis_map_x (&time, plot, position));

        assay_strip_add_pointer (overlay,
                                 strip > 0 ? get_pair (self, strip - 1)->sides[side] : NULL,
                                 self->n_sides > 1 ? (int) side : -1, plot, x,
                                 (AssaySpan){ position, position + pixel });
        if (strip == self->strips->len)
          assay_axis_add_x_chip (overlay, plot, x, moment);
      }
  for (guint side = 0; side < self->n_sides && recall_layout (self, scene, side, &layout); side++)
    assay_lanes_add_pointer (self->sides[side], self->n_sides > 1 ? (int) side : -1, overlay,
                             &layout, position, y);
}

static gboolean
is_listed (AssayTimelineChart *self, guint row)
{
  return self->chain == NULL || self->n_rows <= MAX_ROWS_AROUND_CHAIN
         || assay_lanes_is_in_chain (self->sides[self->chain_side], row, self->chain);
}

static void
list_lanes (AssayTimelineChart *self)
{
  self->n_listed_rows = 0;
  g_array_set_size (self->lanes, 0);
  g_array_set_size (self->starts, 0);
  for (guint row = 0; row < self->n_rows; row++)
    {
      guint n_levels = 0;

      if (!is_listed (self, row))
        {
          g_array_append_vals (self->starts, &(guint){ ASSAY_NO_LANE }, 1);
          continue;
        }
      self->n_listed_rows++;
      for (guint side = 0; side < self->n_sides && self->is_expanded[row]; side++)
        n_levels = MAX (n_levels, assay_lanes_count_levels (self->sides[side], row));
      g_array_append_val (self->starts, self->lanes->len);
      for (guint level = 0; level <= n_levels; level++)
        g_array_append_vals (self->lanes, &(AssayLane){ row, level }, 1);
    }
}

static void
set_shape (AssayTimelineChart *self)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (self));
  int frame_height = 132 + (self->n_sides > 1 ? SIDE_HEADING_HEIGHT : 0),
      chain_height = self->chain != NULL ? CHAIN_LINE_HEIGHT : 0,
      n_strips = (int) self->strips->len;
  double lane_height =
      CLAMP (floor (MAX_EXPORTED_HEIGHT / fmax (self->lanes->len, 1)), get_least_lane_height (self),
             self->lanes->len > 40 ? NAMED_LANE_HEIGHT : USUAL_LANE_HEIGHT);
  AssayChartShape shape = {
    .width = self->n_sides > 1 ? 1400 : 1100,
    .height = frame_height + chain_height
              + (int) fmin (lane_height * self->lanes->len, MAX_EXPORTED_HEIGHT)
              + n_strips * USUAL_STRIP_PITCH,
    .min_height = frame_height + chain_height + 3 * NAMED_LANE_HEIGHT + n_strips * MIN_STRIP_PITCH,
    .max_height = frame_height + CHAIN_LINE_HEIGHT + MAX_LANE_HEIGHT * (int) self->lanes->len
                  + n_strips * MAX_STRIP_PITCH,
    .grain = GRAIN,
    .is_selectable = TRUE,
  };

  for (guint side = 0; side < self->n_sides; side++)
    {
      double start, end;

      assay_trial_get_time_extent (assay_view_get_trial (self->views[side]), &start, &end);
      shape.extent = (AssaySpan){ fmin (shape.extent.from, start), fmax (shape.extent.to, end) };
    }
  /* Late in a long trace, doubles are coarser than that. */
  shape.grain = fmax (GRAIN, pow (10, ceil (log10 (shape.extent.to * 1e-12))));
  assay_chart_set_shape (ASSAY_CHART (self), &shape);
  if (viewport.to > viewport.from)
    assay_chart_set_viewport (ASSAY_CHART (self), viewport);
}

void
assay_timeline_chart_expand (AssayTimelineChart *self, int row, gboolean is_expanded)
{
  guint first = assay_chart_get_first_row (ASSAY_CHART (self));
  guint top_row = first < self->lanes->len ? g_array_index (self->lanes, AssayLane, first).row : 0;

  for (guint i = 0; i < self->n_rows; i++)
    if (row < 0 || (guint) row == i)
      self->is_expanded[i] = is_expanded;
  list_lanes (self);
  set_shape (self);
  if (self->n_rows > 0 && (row < 0 || (guint) row == top_row))
    assay_chart_set_first_row (ASSAY_CHART (self), g_array_index (self->starts, guint, top_row));
}

gboolean
assay_timeline_chart_is_expanded (AssayTimelineChart *self, guint row)
{
  return row < self->n_rows && self->is_expanded[row];
}

int
assay_timeline_chart_get_thread (AssayTimelineChart *self, guint side, guint row)
{
  return assay_lanes_get_thread (self->sides[side], row);
}

const AssayWait *
assay_timeline_chart_find_wait (AssayTimelineChart *self, const AssayScene *scene, double x,
                                double y, guint *side)
{
  AssayLaneLayout layout;

  for (*side = 0; *side < self->n_sides && recall_layout (self, scene, *side, &layout); ++*side)
    if (x >= layout.plot.x && x < layout.plot.x + layout.plot.width)
      return assay_lanes_find_wait (
          self->sides[*side], &layout,
          assay_chart_find_position (ASSAY_CHART (self), &layout.plot, floor (x)), y);
  return NULL;
}

static const AssayWait *
get_followed (AssayTimelineChart *self)
{
  return self->chain != NULL ? g_array_index (self->chain, AssayWaitLink, 0).wait : NULL;
}

static void
scroll_to_chain (AssayTimelineChart *self)
{
  guint row = 0;

  while (!assay_lanes_is_in_chain (self->sides[self->chain_side], row, self->chain))
    row++;
  assay_chart_set_first_row (ASSAY_CHART (self), g_array_index (self->starts, guint, row));
}

const AssayWait *
assay_timeline_chart_follow (AssayTimelineChart *self, guint side, int thread, double time)
{
  const AssayWaits *waits = assay_lanes_get_waits (self->sides[side]);
  AssayWaitList found = { 0 };

  if (waits != NULL && thread >= 0 && (guint) thread < waits->timeline->tracks->len
      && assay_lanes_find_row (self->sides[side], thread) >= 0)
    found = assay_waits_between (waits, thread, time, time);
  if ((found.length > 0 ? found.items : NULL) == get_followed (self))
    return get_followed (self);
  g_clear_pointer (&self->chain, g_array_unref);
  g_clear_pointer (&self->chain_text, g_free);
  if (found.length > 0)
    {
      self->chain = assay_waits_follow (waits, found.items);
      self->chain_side = side;
      self->chain_text = assay_waits_describe_chain (waits, self->chain);
    }
  list_lanes (self);
  set_shape (self);
  if (self->chain != NULL)
    scroll_to_chain (self);
  return get_followed (self);
}

AssaySpan
assay_timeline_chart_get_work (AssayTimelineChart *self)
{
  double end = assay_chart_get_shape (ASSAY_CHART (self))->extent.to;

  return self->end_of_start_up < end ? (AssaySpan){ self->end_of_start_up, end }
                                     : (AssaySpan){ 0, 0 };
}

void
assay_timeline_chart_copy_rows (AssayTimelineChart *self, AssayTimelineChart *other)
{
  if (self->n_rows != other->n_rows || self->n_rows == 0)
    return;
  memcpy (self->is_expanded, other->is_expanded, self->n_rows);
  list_lanes (self);
  set_shape (self);
  assay_chart_set_first_row (ASSAY_CHART (self), assay_chart_get_first_row (ASSAY_CHART (other)));
}

AssaySpan
assay_timeline_chart_go_to_match (AssayTimelineChart *self)
{
  const double starts[] = { self->last_match, -INFINITY };
  double start = INFINITY, end = 0, margin;
  guint row = 0;

  for (guint pass = 0; pass < G_N_ELEMENTS (starts) && isinf (start); pass++)
    for (guint side = 0; side < self->n_sides; side++)
      assay_lanes_find_match (self->sides[side], starts[pass], &start, &end, &row);
  if (isinf (start))
    return (AssaySpan){ 0, 0 };
  self->last_match = start;
  assay_timeline_chart_follow (self, 0, -1, 0);
  assay_chart_set_first_row (ASSAY_CHART (self), g_array_index (self->starts, guint, row));
  margin = 2 * fmax (end - start, 10 * GRAIN);
  return (AssaySpan){ start - margin, end + margin };
}

static gboolean
is_mips (const GArray *pairs, guint index)
{
  return assay_series_pair_get_info (&g_array_index (pairs, AssaySeriesPair, index))->unit
         == ASSAY_UNIT_MIPS;
}

/* The groups of a sampled trial are its modules, and most of its time is in one. Some writers of
 * Chrome's trace events have one category for all. */
gboolean
assay_timeline_prefers_events (AssayView *view)
{
  AssayTrial *trial = assay_view_get_trial (view);

  return assay_trial_is_sampled (trial)
         || (assay_trial_has_unlike_threads (trial)
             && assay_trial_get_profile (trial)->groups->len <= 1);
}

gboolean
assay_timeline_hides_series (const GArray *pairs, guint index)
{
  guint n_before = 0;

  if (is_mips (pairs, index))
    return FALSE;
  if (assay_strip_is_redundant (pairs, index))
    return TRUE;
  for (guint i = 0; i < pairs->len && n_before < N_USUAL_STRIPS; i++)
    n_before += is_mips (pairs, i) || (i < index && !assay_strip_is_redundant (pairs, i));
  return n_before >= N_USUAL_STRIPS;
}

/* @bands are the indexes into assay_lanes_measure()'s times that have a column. */
static void
tabulate_row (AssayTimelineChart *self, AssayTable *values, guint side, guint row,
              const guint *bands)
{
  AssaySpan time = assay_chart_get_focus (ASSAY_CHART (self));
  const char *name = assay_lanes_get_name (self->sides[side], row);
  double times[ASSAY_N_CLASSES + 1], numbers[ASSAY_N_CLASSES + 1] = { 0 };

  assay_lanes_measure (self->sides[side], row, time.from, time.to, times);
  for (guint i = 0; i + 1 < assay_table_get_n_columns (values); i++)
    numbers[i] = times[bands[i]];
  assay_chart_values_add_side (values, name, self->n_sides > 1 ? (int) side : -1, numbers);
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayTimelineChart *self = ASSAY_TIMELINE_CHART (chart);
  AssaySpan time = assay_chart_get_focus (chart);
  g_autofree char *range = assay_describe_time_range (time.from, time.to);
  AssayTable *values = assay_chart_values_new (_ ("Thread"));
  guint bands[ASSAY_N_CLASSES + 1] = { 0 }, n_bands = 0;

  assay_chart_values_set_scope (
      values, assay_chart_has_selection (chart) ? _ ("Selected: %s") : _ ("In view: %s"), range);
  for (guint i = 0; i <= ASSAY_N_CLASSES; i++)
    {
      guint band = i < ASSAY_N_CLASSES ? self->colouring->order[i] : i;
      const char *name = i < ASSAY_N_CLASSES ? self->colouring->classes[band].name
                         : self->shows_waits ? _ ("Waiting for others")
                                             : NULL;

      if (name == NULL)
        continue;
      assay_chart_values_add_column (values, name, ASSAY_UNIT_MICROSECONDS,
                                     n_bands == 0 ? ASSAY_COLUMN_RANKED : 0);
      bands[n_bands++] = band;
    }
  for (guint row = 0; row < self->n_rows && time.to > time.from; row++)
    for (guint side = 0; side < self->n_sides; side++)
      if (row < assay_lanes_count_rows (self->sides[side]) && is_listed (self, row))
        tabulate_row (self, values, side, row, bands);
  return values;
}

static void
clear (AssayChart *chart)
{
  AssayTimelineChart *self = ASSAY_TIMELINE_CHART (chart);

  for (guint side = 0; side < 2; side++)
    {
      g_clear_pointer (&self->sides[side], assay_lanes_free);
      g_clear_object (&self->views[side]);
    }
  assay_colouring_free (self->colouring);
  g_clear_pointer (&self->chain, g_array_unref);
  g_free (self->chain_text);
  g_free (self->is_expanded);
  g_array_unref (self->lanes);
  g_array_unref (self->starts);
  g_array_unref (self->pairs);
  g_free (self->inks);
  g_array_unref (self->strips);
}

ASSAY_DEFINE_CHART (AssayTimelineChart, assay_timeline_chart, ASSAY_TYPE_CHART, lay_out, tabulate,
                    point, clear)

static gboolean
mark_side (AssayTimelineChart *self, guint side, const AssayTimelineOptions *options,
           GError **error)
{
  const AssayWaits *waits = assay_lanes_get_waits (self->sides[side]);
  const GArray *path;

  self->end_of_start_up = fmin (
      self->end_of_start_up,
      assay_timeline_find_end_of_start_up (assay_view_get_timeline (self->views[side], NULL)));
  self->shows_waits |= !options->hides_waits && assay_lanes_show_waits (self->sides[side]);
  if (waits == NULL || !options->shows_path)
    return TRUE;
  path = assay_view_get_critical_path (self->views[side], error);
  if (path != NULL && assay_lanes_show_path (self->sides[side], path))
    self->paths[side] = path;
  return path != NULL;
}

AssayChart *
assay_timeline_chart_new (AssayView *a, AssayView *b, const AssayTimelineOptions *options,
                          GError **error)
{
  g_autoptr (AssayTimelineChart) self = NULL;

  if (assay_view_get_timeline (a, error) == NULL
      || (b != NULL && assay_view_get_timeline (b, error) == NULL))
    return NULL;
  self = g_object_new (ASSAY_TYPE_TIMELINE_CHART, NULL);
  self->lanes = g_array_new (FALSE, FALSE, sizeof (AssayLane));
  self->starts = g_array_new (FALSE, FALSE, sizeof (guint));
  self->strips = g_array_new (FALSE, FALSE, sizeof (guint));
  self->last_match = -INFINITY;
  self->end_of_start_up = NAN;
  g_set_object (&self->views[0], a);
  g_set_object (&self->views[1], b);
  self->n_sides = b != NULL ? 2 : 1;
  self->by_event = options->by_event;
  self->colouring = assay_colouring_new (self->views, options->by_event, options->search);
  self->pairs = assay_series_list_shown_pairs (a, b);
  self->inks = assay_strip_choose_inks (self->pairs);
  for (guint i = 0; i < self->pairs->len; i++)
    if (!(options->hidden != NULL ? options->hidden[i]
                                  : assay_timeline_hides_series (self->pairs, i)))
      g_array_append_val (self->strips, i);
  for (guint side = 0; side < self->n_sides; side++)
    {
      self->sides[side] = assay_lanes_new (self->views[side], self->colouring, side, error);
      if (self->sides[side] == NULL || !mark_side (self, side, options, error))
        return NULL;
      self->n_rows = MAX (self->n_rows, assay_lanes_count_rows (self->sides[side]));
      assay_series_list_prepare (self->views[side]);
    }
  self->is_expanded = g_new0 (guint8, self->n_rows);
  list_lanes (self);
  set_shape (self);
  return ASSAY_CHART (g_steal_pointer (&self));
}
