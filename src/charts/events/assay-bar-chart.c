#include "assay-bar-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-captions.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-text.h"

#define MIN_ROW_HEIGHT 17
#define USUAL_ROW_HEIGHT 26
#define MAX_ROW_HEIGHT 48
/* An exported chart grows with its rows, up to this many. */
#define MAX_EXPORTED_ROWS 200
#define SIDE_HEADING_HEIGHT 24
#define SIDE_GAP 28
#define TEXT_GAP 7
#define MIN_FIGURE_PLOT_WIDTH 90
#define NOISE_ALPHA 0.35
/* Light enough for a name on the bar. */
#define UNDER_TEXT_ALPHA 0.55
/* Two sides have their names on the bars where the bars would get less of the width. */
#define LEAST_SHARE_OF_BARS 0.62
#define FEWEST_LEADERS 10
#define MOST_LEADERS 25
#define LEADER_ROW_HEIGHT 30
/* A header without a wrapped legend, and the axis. */
#define FRAME_HEIGHT 96

typedef struct
{
  AssayTable *table;
  guint name_column, value_column;
  char *heading;
  int highlighted;
  /* By key, whether the sides differ by no more than their noise; or NULL. */
  guint8 *is_noise;
} Side;

struct _AssayBarChart
{
  AssayChart parent_instance;

  Side sides[2];
  guint n_sides;
  char *title, *subtitle;
  /* For a chart of leaders, whose title depends on its height. Else 0 and NULL. */
  guint n_ranked;
  char *trial;
};

/* What both sides share, so that equal values have equal bars. */
typedef struct
{
  gsize n_rows;
  double row_height;
  double name_width, value_width;
  double low, high;
  gboolean has_names_on_bars;
} Layout;

static gsize
count_rows (const Side *side, gsize most)
{
  return MIN (assay_table_get_n_rows (side->table), most);
}

static gsize
count_longest (AssayBarChart *self)
{
  return MAX (count_rows (&self->sides[0], G_MAXSIZE),
              count_rows (&self->sides[self->n_sides - 1], G_MAXSIZE));
}

static gsize
count_wanted (AssayBarChart *self, const AssayScene *scene)
{
  double n_leaders =
      fmax ((scene->canvas.height - FRAME_HEIGHT) / LEADER_ROW_HEIGHT, FEWEST_LEADERS);

  return self->trial != NULL ? count_rows (&self->sides[0], (gsize) n_leaders)
                             : count_longest (self);
}

static AssayInk
get_ink (const Side *side, gsize row)
{
  return assay_ink_for_row (side->table, row);
}

static gboolean
is_noise (const Side *side, gsize row)
{
  return side->is_noise != NULL && side->is_noise[assay_table_get_key (side->table, row)];
}

static AssayBox
add_header (AssayBarChart *self, AssayScene *scene, double alpha)
{
  gsize most_rows =
      MIN ((gsize) (scene->canvas.height / MIN_ROW_HEIGHT), count_wanted (self, scene));
  g_autofree char *title = self->trial != NULL ? assay_name_top_events (count_wanted (self, scene),
                                                                        self->n_ranked, self->trial)
                                               : g_strdup (self->title);
  gboolean is_used[ASSAY_N_INKS] = { 0 };
  gboolean has_noise = FALSE;
  AssayLegendEntry legend[ASSAY_N_INKS];
  guint n_entries;

  for (guint i = 0; i < self->n_sides; i++)
    for (gsize row = 0; row < count_rows (&self->sides[i], most_rows); row++)
      {
        is_used[get_ink (&self->sides[i], row)] = TRUE;
        has_noise |= is_noise (&self->sides[i], row);
      }
  n_entries = assay_legend_list_event_kinds (legend, is_used, alpha);
  if (has_noise)
    legend[n_entries++] = (AssayLegendEntry){ _ ("Pale: within noise"), ASSAY_SWATCH_BOX,
                                              ASSAY_INK_DIM_TEXT, alpha * NOISE_ALPHA };
  return assay_header_add (scene, title, self->subtitle, legend, n_entries);
}

static void
measure_side (const Side *side, AssayScene *scene, Layout *layout)
{
  for (gsize row = 0; row < count_rows (side, layout->n_rows); row++)
    {
      g_autofree char *name = assay_table_format_cell (side->table, row, side->name_column);
      g_autofree char *text = assay_table_format_cell (side->table, row, side->value_column);
      double value = assay_table_get_number (side->table, row, side->value_column);

      layout->name_width =
          fmax (layout->name_width, assay_scene_measure (scene, name, ASSAY_FONT_LABEL) + TEXT_GAP);
      layout->value_width =
          fmax (layout->value_width, assay_scene_measure (scene, text, ASSAY_FONT_NOTE) + TEXT_GAP);
      if (isfinite (value))
        {
          layout->low = fmin (layout->low, value);
          layout->high = fmax (layout->high, value);
        }
    }
}

static void
add_row (AssayBarChart *self, guint index, gsize row, AssayScene *scene, const AssayBox *line,
         const AssayBox *plot, const AssayAxis *axis, gboolean has_name_on_bar)
{
  const Side *side = &self->sides[index];
  gsize key = assay_table_get_key (side->table, row);
  double value = assay_table_get_number (side->table, row, side->value_column);
  double zero = round (assay_axis_map_x (axis, plot, 0)),
         end = isfinite (value) ? assay_axis_map_x (axis, plot, value) : zero;
  double middle = line->y + line->height / 2,
         thickness = has_name_on_bar ? line->height - 2 * floor (line->height / 12)
                                     : round (line->height * 0.66);
  double alpha =
      (has_name_on_bar ? UNDER_TEXT_ALPHA : 1) * (is_noise (side, row) ? NOISE_ALPHA : 1);
  g_autofree char *name = assay_table_format_cell (side->table, row, side->name_column);
  g_autofree char *text = assay_table_format_cell (side->table, row, side->value_column);

  if (side->highlighted >= 0 && key == (gsize) side->highlighted && !scene->canvas.is_for_print)
    assay_scene_add_box (scene, (AssayBox){ line->x - 4, line->y, line->width + 8, line->height },
                         ASSAY_INK_TEXT, 0.08);
  if (has_name_on_bar)
    assay_scene_add_box (
        scene, (AssayBox){ plot->x, round (middle - thickness / 2), plot->width, thickness },
        ASSAY_INK_TEXT, 0.04);
  if (isfinite (value) && value != 0)
    assay_scene_add_box (scene,
                         (AssayBox){ fmin (zero, end), round (middle - thickness / 2),
                                     fmax (fabs (end - zero), 1), thickness },
                         get_ink (side, row), alpha);
  if (has_name_on_bar)
    assay_scene_add_text (scene, name, ASSAY_FONT_LABEL, plot->x + 4, middle, ASSAY_ALIGN_START,
                          plot->width - 4);
  else
    assay_scene_add_text (scene, name, ASSAY_FONT_LABEL, plot->x - TEXT_GAP, middle,
                          ASSAY_ALIGN_END, plot->x - TEXT_GAP - line->x);
  assay_scene_add_text (scene, text, ASSAY_FONT_NOTE,
                        has_name_on_bar ? line->x + line->width : fmax (zero, end) + 5, middle,
                        has_name_on_bar ? ASSAY_ALIGN_END : ASSAY_ALIGN_START, INFINITY);
  assay_scene_add_hotspot (
      scene, *line, index, key,
      g_strdup_printf ("%s\n%s", assay_table_get_text (side->table, row, side->name_column), text));
}

static void
add_side (AssayBarChart *self, guint index, AssayScene *scene, const AssayBox *room,
          const Layout *layout)
{
  const Side *side = &self->sides[index];
  AssayBox plot = { room->x + layout->name_width, room->y,
                    floor (fmax (room->width - layout->name_width - layout->value_width, 1)),
                    (double) layout->n_rows * layout->row_height };
  AssayUnit unit = assay_table_get_column (side->table, side->value_column)->unit;
  AssayAxis axis =
      layout->has_names_on_bars && layout->high > layout->low
          ? assay_axis_new_exact (scene, layout->low, layout->high, unit, plot.width)
          : assay_axis_new_rounded (layout->low, layout->high, unit, CLAMP (plot.width / 40, 2, 8));
  gsize n_left_out =
      count_rows (side, count_wanted (self, scene)) - count_rows (side, layout->n_rows);

  if (!layout->has_names_on_bars)
    assay_axis_add_x_grid (&axis, scene, &plot);
  for (gsize row = 0; row < count_rows (side, layout->n_rows); row++)
    add_row (self, index, row, scene,
             &(AssayBox){ room->x, room->y + (double) row * layout->row_height, room->width,
                          layout->row_height },
             &plot, &axis, layout->has_names_on_bars);
  assay_axis_add_x_labels (&axis, scene, &plot, assay_table_get_caption (side->table)->quantity);

  if (n_left_out > 0)
    {
      g_autofree char *note = assay_text_format (
          assay_ngettext ("and %'zu more", "and %'zu more", n_left_out), n_left_out);

      assay_scene_add_text (scene, note, ASSAY_FONT_NOTE, plot.x - 3 * TEXT_GAP,
                            plot.y + plot.height + 9, ASSAY_ALIGN_END,
                            layout->name_width - 3 * TEXT_GAP);
    }
}

static Layout
measure_sides (AssayBarChart *self, AssayScene *scene, gsize most_rows)
{
  Layout layout = { .n_rows = MIN (count_wanted (self, scene), most_rows) };

  for (guint i = 0; i < self->n_sides; i++)
    measure_side (&self->sides[i], scene, &layout);
  return layout;
}

/* A chart for print can grow downwards, so there B goes below A before the names are cut. */
static gboolean
needs_two_tiers (AssayBarChart *self, AssayScene *scene, double width)
{
  Layout layout;

  if (!scene->canvas.is_for_print || self->n_sides < 2)
    return FALSE;
  layout = measure_sides (self, scene, MAX_EXPORTED_ROWS);
  return 2 * (layout.name_width + layout.value_width + MIN_FIGURE_PLOT_WIDTH) + SIDE_GAP > width;
}

static gboolean
needs_names_on_bars (AssayBarChart *self, AssayScene *scene)
{
  double width = (scene->canvas.width - 2 * ASSAY_CHART_MARGIN - SIDE_GAP) / 2;
  Layout layout;

  if (scene->canvas.is_for_print || self->n_sides < 2)
    return FALSE;
  layout = measure_sides (self, scene, (gsize) (scene->canvas.height / MIN_ROW_HEIGHT));
  return width - layout.name_width - layout.value_width < LEAST_SHARE_OF_BARS * width;
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayBarChart *self = ASSAY_BAR_CHART (chart);
  gboolean has_names_on_bars = needs_names_on_bars (self, scene);
  AssayBox room = add_header (self, scene, has_names_on_bars ? UNDER_TEXT_ALPHA : 1);
  guint n_tiers = needs_two_tiers (self, scene, room.width) ? 2 : 1;
  guint n_columns = self->n_sides / n_tiers;
  double heading_height = self->n_sides > 1 ? SIDE_HEADING_HEIGHT : 0;
  double width = floor ((room.width - (n_columns - 1) * SIDE_GAP) / n_columns);
  double pitch = floor (room.height / n_tiers);
  double height = fmax (pitch - heading_height - ASSAY_X_AXIS_HEIGHT, MIN_ROW_HEIGHT);
  Layout layout = measure_sides (self, scene, (gsize) (height / MIN_ROW_HEIGHT));
  double max_name_width =
      fmax (width * 0.48,
            scene->canvas.is_for_print ? width - layout.value_width - MIN_FIGURE_PLOT_WIDTH : 0);

  if (layout.n_rows == 0)
    {
      assay_header_add_placeholder (scene, &room, _ ("No events match"));
      return;
    }
  scene->missing_height =
      (double) (count_wanted (self, scene) - layout.n_rows) * MIN_ROW_HEIGHT * n_tiers;
  layout.row_height = fmin (floor (height / (double) layout.n_rows), MAX_ROW_HEIGHT);
  layout.has_names_on_bars = has_names_on_bars;
  layout.name_width =
      has_names_on_bars ? 0
                        : ceil (CLAMP (layout.name_width, fmin (110, width * 0.3), max_name_width));

  for (guint i = 0; i < self->n_sides; i++)
    {
      double x = room.x + (n_tiers > 1 ? 0 : i * (width + SIDE_GAP));
      double y = room.y + (n_tiers > 1 ? i * pitch : 0);
      const char *note = assay_table_get_caption (self->sides[i].table)->subtitle;

      if (self->n_sides > 1)
        assay_header_add_side (scene, i, self->sides[i].heading,
                               g_str_equal (note, self->subtitle) ? "" : note,
                               &(AssayBox){ x, y, width, heading_height - 4 });
      add_side (self, i, scene, &(AssayBox){ x, y + heading_height, width, height }, &layout);
    }
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayBarChart *self = ASSAY_BAR_CHART (chart);
  AssayTable *first = self->sides[0].table;
  AssayTable *values =
      assay_chart_values_new (assay_table_get_column (first, self->sides[0].name_column)->title);

  assay_chart_values_add_column (values, assay_table_get_caption (first)->quantity,
                                 assay_table_get_column (first, self->sides[0].value_column)->unit,
                                 self->n_sides == 1 ? ASSAY_COLUMN_RANKED : 0);
  /* The sides take turns, so that the first rows tell of both. */
  for (gsize row = 0; row < count_longest (self); row++)
    for (guint i = 0; i < self->n_sides; i++)
      if (row < count_rows (&self->sides[i], G_MAXSIZE))
        {
          const Side *side = &self->sides[i];
          g_autofree char *name = assay_table_format_cell (side->table, row, side->name_column);

          assay_chart_values_add_side (
              values, name, self->n_sides > 1 ? (int) i : -1,
              (double[]){ assay_table_get_number (side->table, row, side->value_column) });
        }
  return values;
}

static void
clear (AssayChart *chart)
{
  AssayBarChart *self = ASSAY_BAR_CHART (chart);

  for (guint i = 0; i < self->n_sides; i++)
    {
      g_object_unref (self->sides[i].table);
      g_free (self->sides[i].heading);
      g_free (self->sides[i].is_noise);
    }
  g_free (self->title);
  g_free (self->subtitle);
  g_free (self->trial);
}

ASSAY_DEFINE_CHART (AssayBarChart, assay_bar_chart, ASSAY_TYPE_CHART, lay_out, tabulate, NULL,
                    clear)

static void
take_side (AssayBarChart *self, AssayTable *table, char *heading)
{
  int frame_height = FRAME_HEIGHT + (int) self->n_sides * SIDE_HEADING_HEIGHT;

  self->sides[self->n_sides++] =
      (Side){ table, assay_table_find_flagged_column (table, ASSAY_COLUMN_HEADING),
              assay_table_find_flagged_column (table, ASSAY_COLUMN_RANKED), heading, -1 };
  assay_chart_set_shape (
      ASSAY_CHART (self),
      &(AssayChartShape){
          .width = self->n_sides > 1 ? 1100 : 800,
          .height = frame_height
                    + USUAL_ROW_HEIGHT * (int) CLAMP (count_longest (self), 1, MAX_EXPORTED_ROWS),
          .min_height = frame_height + 4 * MIN_ROW_HEIGHT });
}

AssayChart *
assay_bar_chart_new (AssayTable *ranking)
{
  AssayBarChart *self = g_object_new (ASSAY_TYPE_BAR_CHART, NULL);

  self->title = g_strdup (assay_table_get_caption (ranking)->title);
  self->subtitle = g_strdup (assay_table_get_caption (ranking)->subtitle);
  take_side (self, g_object_ref (ranking), NULL);
  return ASSAY_CHART (self);
}

AssayChart *
assay_bar_chart_new_leaders (AssayRanking *ranking)
{
  g_autoptr (AssayTable) table = NULL;
  AssayChart *chart;
  AssayChartShape shape;
  int n_rows = (int) MIN (ranking->events->len, MOST_LEADERS);

  while (n_rows > 1
         && ranking->figures[g_array_index (ranking->events, guint, n_rows - 1)]
                    .value[ranking->query.by]
                == 0)
    n_rows--;
  ranking->query.limit = n_rows;
  chart = assay_bar_chart_new (table = assay_ranking_to_table (ranking));
  ASSAY_BAR_CHART (chart)->n_ranked = ranking->events->len;
  ASSAY_BAR_CHART (chart)->trial = g_strdup (assay_view_get_name (ranking->view));
  shape = *assay_chart_get_shape (chart);
  shape.height -= USUAL_ROW_HEIGHT * MAX (n_rows - FEWEST_LEADERS, 0);
  shape.max_height = MAX (FRAME_HEIGHT + MAX_ROW_HEIGHT * n_rows, shape.height);
  assay_chart_set_shape (chart, &shape);
  return chart;
}

AssayChart *
assay_bar_chart_new_pair (AssayView *a, AssayTable *of_a, AssayView *b, AssayTable *of_b,
                          const char *subtitle)
{
  AssayBarChart *self = g_object_new (ASSAY_TYPE_BAR_CHART, NULL);

  self->title = assay_make_comparison_title (a, b);
  self->subtitle = g_strdup (subtitle);
  take_side (self, g_object_ref (of_a), assay_view_name_with_repeats (a));
  take_side (self, g_object_ref (of_b), assay_view_name_with_repeats (b));
  return ASSAY_CHART (self);
}

AssayChart *
assay_bar_chart_new_comparison (const AssayComparison *comparison)
{
  g_autoptr (AssayTable) of_a = assay_ranking_to_table (comparison->a);
  g_autoptr (AssayTable) of_b = assay_ranking_to_table (comparison->b);
  AssayChart *chart = assay_bar_chart_new_pair (
      comparison->sides[0], of_a, comparison->sides[1], of_b,
      comparison->runs->is_of_threads ? _ ("The largest events of each side, on one scale")
                                      : _ ("The largest events of each trial, on one scale"));

  for (guint side = 0; side < 2; side++)
    ASSAY_BAR_CHART (chart)->sides[side].is_noise = assay_comparison_flag_noise (comparison, side);
  return chart;
}

void
assay_bar_chart_highlight (AssayBarChart *self, int in_a, int in_b)
{
  self->sides[0].highlighted = in_a;
  self->sides[1].highlighted = in_b;
}
