#include "assay-trials-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-text.h"
#include "assay-trial-table.h"

#define DOT_RADIUS 4
#define LEAST_ROW_HEIGHT 16
#define MOST_ROW_HEIGHT 34
#define GAP 10
#define HEAD_AND_FOOT 120
#define MOST_EXPORTED_ROWS 40

struct _AssayTrialsChart
{
  AssayChart parent_instance;

  AssayTable *table;
  /* The column that the runs are grouped by, and the other. If one is of text, it is the first. */
  guint by, of;
  GArray *groups;
};

static const AssayColumn *
get_column (AssayTrialsChart *self, guint column)
{
  return assay_table_get_column (self->table, column);
}

static gboolean
is_text (AssayTrialsChart *self, guint column)
{
  return get_column (self, column)->type == ASSAY_COLUMN_TEXT;
}

static void
find_range (AssayTrialsChart *self, guint column, double *low, double *high)
{
  *low = INFINITY;
  *high = -INFINITY;
  for (guint i = 0; i < self->groups->len; i++)
    {
      const GArray *rows = g_array_index (self->groups, AssayTrialGroup, i).rows;

      for (guint j = 0; j < rows->len; j++)
        {
          *low = fmin (
              *low, assay_table_get_number (self->table, g_array_index (rows, gsize, j), column));
          *high = fmax (
              *high, assay_table_get_number (self->table, g_array_index (rows, gsize, j), column));
        }
    }
}

static void
add_dot (AssayTrialsChart *self, AssayScene *scene, gsize row, double x, double y)
{
  g_autofree char *name = assay_table_format_cell (self->table, row, 0);
  g_autofree char *by = assay_table_format_cell (self->table, row, self->by);
  g_autofree char *of = assay_table_format_cell (self->table, row, self->of);

  assay_scene_add_dot (scene, x, y, DOT_RADIUS, ASSAY_INK_BLUE, 0.8);
  assay_scene_add_hotspot (
      scene, (AssayBox){ x - 6, y - 6, 12, 12 }, 0, assay_table_get_key (self->table, row),
      g_strdup_printf ("%s\n%s: %s\n%s: %s", name, get_column (self, self->by)->title, by,
                       get_column (self, self->of)->title, of));
}

static void
add_scatter (AssayTrialsChart *self, AssayScene *scene, AssayBox room)
{
  double low, high;
  AssayAxis x, y;
  AssayBox plot;

  room.height -= ASSAY_X_AXIS_HEIGHT;
  room.width -= GAP;
  find_range (self, self->of, &low, &high);
  y = assay_axis_new_rounded (low, high, get_column (self, self->of)->unit,
                              CLAMP (room.height / 32, 2, 7));
  plot = assay_axis_add_y_with_title (&y, scene, &room, get_column (self, self->of)->title);
  find_range (self, self->by, &low, &high);
  x = assay_axis_new_around (low, high, get_column (self, self->by)->unit,
                             CLAMP (plot.width / 90, 2, 10));
  assay_axis_add_x_grid (&x, scene, &plot);
  assay_axis_add_x_labels (&x, scene, &plot, get_column (self, self->by)->title);
  for (guint i = 0; i < self->groups->len; i++)
    {
      const GArray *rows = g_array_index (self->groups, AssayTrialGroup, i).rows;

      for (guint j = 0; j < rows->len; j++)
        {
          gsize row = g_array_index (rows, gsize, j);
          double across = assay_table_get_number (self->table, row, self->by);

          if (!isnan (across))
            add_dot (
                self, scene, row, assay_axis_map_x (&x, &plot, across),
                assay_axis_map_y (&y, &plot, assay_table_get_number (self->table, row, self->of)));
        }
    }
}

/* Sets where the values of a second column of text lie across the plot, by row. */
static void
add_text_axis (AssayTrialsChart *self, AssayScene *scene, const AssayBox *plot, double *places)
{
  g_autoptr (GArray) groups = assay_trials_group (self->table, self->of, self->by);
  double free_from = 0;

  for (guint i = 0; i < groups->len; i++)
    {
      const AssayTrialGroup *group = &g_array_index (groups, AssayTrialGroup, i);
      g_autofree char *label = assay_text_keep_ends (group->label, 24);
      double x = plot->x + plot->width * (i + 0.5) / groups->len;

      assay_axis_add_x_label (scene, plot, x, label, &free_from);
      for (guint j = 0; j < group->rows->len; j++)
        places[g_array_index (group->rows, gsize, j)] = x;
    }
  assay_axis_add_x_title (scene, plot, get_column (self, self->of)->title);
}

static AssayAxis
add_number_axis (AssayTrialsChart *self, AssayScene *scene, const AssayBox *plot, double *places)
{
  double low, high;
  AssayAxis axis;

  find_range (self, self->of, &low, &high);
  axis = assay_axis_new_rounded (low, high, get_column (self, self->of)->unit,
                                 CLAMP (plot->width / 80, 2, 10));
  assay_axis_add_x_grid (&axis, scene, plot);
  assay_axis_add_x_labels (&axis, scene, plot, get_column (self, self->of)->title);
  for (gsize row = 0; row < assay_table_get_n_rows (self->table); row++)
    places[row] =
        assay_axis_map_x (&axis, plot, assay_table_get_number (self->table, row, self->of));
  return axis;
}

/* Where they do not all fit, the middle row stands for those between the lowest and the highest. It
 * gets NULL. */
static const AssayTrialGroup *
find_group (AssayTrialsChart *self, guint row, guint n_rows)
{
  guint n_left_out = self->groups->len - n_rows;

  if (n_left_out > 0 && row == n_rows / 2)
    return NULL;
  return &g_array_index (self->groups, AssayTrialGroup, row < n_rows / 2 ? row : row + n_left_out);
}

/* The bar, and its value at @right. */
static void
add_mean (AssayScene *scene, const AssayAxis *axis, const AssayBox *line, double mean, double right)
{
  g_autofree char *text = assay_unit_format (axis->unit, mean);
  double zero = assay_axis_map_x (axis, line, 0), end = assay_axis_map_x (axis, line, mean);

  assay_scene_add_box (scene,
                       (AssayBox){ fmin (zero, end), line->y + 0.14 * line->height,
                                   fabs (end - zero), 0.72 * line->height },
                       ASSAY_INK_BLUE, 0.25);
  assay_scene_add_text (scene, text, ASSAY_FONT_LABEL, right, line->y + line->height / 2,
                        ASSAY_ALIGN_END, right - line->x - line->width);
}

static void
add_rows (AssayTrialsChart *self, AssayScene *scene, AssayBox room)
{
  gboolean has_bars = !is_text (self, self->of);
  guint n_all = self->groups->len;
  guint n = MIN (n_all, (guint) fmax ((room.height - ASSAY_X_AXIS_HEIGHT) / LEAST_ROW_HEIGHT, 3));
  double pitch = CLAMP ((room.height - ASSAY_X_AXIS_HEIGHT) / n, 1, MOST_ROW_HEIGHT), names = 0;
  double means = has_bars ? assay_scene_measure (scene, "0,000.0 ms", ASSAY_FONT_LABEL) : 0;
  g_autofree double *places = g_new0 (double, assay_table_get_n_rows (self->table));
  g_autofree char *between = assay_text_format (
      assay_ngettext ("%'u more in between", "%'u more in between", n_all - n + 1), n_all - n + 1);
  AssayAxis axis = { 0 };
  AssayBox plot;

  scene->missing_height = (double) (n_all - n) * LEAST_ROW_HEIGHT;
  for (guint i = 0; i < n; i++)
    if (find_group (self, i, n) != NULL)
      names = fmax (names,
                    assay_scene_measure (scene, find_group (self, i, n)->label, ASSAY_FONT_LABEL));
  names = fmin (ceil (names), room.width * 0.4);
  plot =
      (AssayBox){ room.x + names + GAP, room.y, room.width - names - 2 * GAP - means, n * pitch };
  if (has_bars)
    axis = add_number_axis (self, scene, &plot, places);
  else
    add_text_axis (self, scene, &plot, places);

  for (guint i = 0; i < n; i++)
    {
      const AssayTrialGroup *group = find_group (self, i, n);
      double y = plot.y + (i + 0.5) * pitch;

      if (group == NULL)
        {
          assay_scene_add_text (scene, between, ASSAY_FONT_NOTE, plot.x + GAP, y, ASSAY_ALIGN_START,
                                plot.width - GAP);
          continue;
        }
      assay_scene_add_text (scene, group->label, ASSAY_FONT_LABEL, plot.x - GAP, y, ASSAY_ALIGN_END,
                            names);
      if (has_bars)
        add_mean (scene, &axis, &(AssayBox){ plot.x, y - pitch / 2, plot.width, pitch },
                  group->mean, room.x + room.width);
      else
        assay_scene_add_box (scene, (AssayBox){ plot.x, round (y), plot.width, 1 }, ASSAY_INK_GRID,
                             1);
      for (guint j = 0; j < group->rows->len; j++)
        add_dot (self, scene, g_array_index (group->rows, gsize, j),
                 places[g_array_index (group->rows, gsize, j)], y);
    }
}

static char *
count_runs (AssayTrialsChart *self)
{
  gsize n_all = assay_table_get_n_rows (self->table), n_left_out = n_all;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->groups->len; i++)
    {
      const GArray *rows = g_array_index (self->groups, AssayTrialGroup, i).rows;

      if (is_text (self, self->by)
          || !isnan (
              assay_table_get_number (self->table, g_array_index (rows, gsize, 0), self->by)))
        n_left_out -= rows->len;
    }
  assay_text_add_clause (text, assay_ngettext ("%'zu run", "%'zu runs", n_all), n_all);
  if (n_left_out > 0)
    assay_text_add_clause (text,
                           assay_ngettext ("%'zu left out, damaged or without a value",
                                           "%'zu left out, damaged or without a value", n_left_out),
                           n_left_out);
  return g_string_free (text, FALSE);
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayTrialsChart *self = ASSAY_TRIALS_CHART (chart);
  g_autofree char *title = g_strdup_printf (_ ("%s by %s"), get_column (self, self->of)->title,
                                            get_column (self, self->by)->title);
  const AssayLegendEntry legend[] = { { _ ("Run"), ASSAY_SWATCH_DOT, ASSAY_INK_BLUE, 0.8 },
                                      { _ ("Mean"), ASSAY_SWATCH_BOX, ASSAY_INK_BLUE, 0.25 } };
  gboolean has_means = is_text (self, self->by) && !is_text (self, self->of) && self->by != 0;
  g_autofree char *subtitle = count_runs (self);
  AssayBox room = assay_header_add (scene, title, subtitle, legend, has_means ? 2 : 0);

  if (self->groups->len == 0)
    assay_header_add_placeholder (scene, &room, _ ("No whole run has such a value"));
  else if (is_text (self, self->by))
    add_rows (self, scene, room);
  else
    add_scatter (self, scene, room);
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayTrialsChart *self = ASSAY_TRIALS_CHART (chart);
  gboolean has_means = !is_text (self, self->of);
  AssayTable *values = assay_chart_values_new (get_column (self, self->by)->title);

  if (has_means)
    assay_chart_values_add_column (values, get_column (self, self->of)->title,
                                   get_column (self, self->of)->unit, ASSAY_COLUMN_RANKED);
  if (!has_means || self->by != 0)
    assay_chart_values_add_column (values, _ ("Runs"), ASSAY_UNIT_COUNT, 0);
  for (guint i = 0; i < self->groups->len; i++)
    {
      const AssayTrialGroup *group = &g_array_index (self->groups, AssayTrialGroup, i);
      const double numbers[] = { has_means ? group->mean : group->rows->len, group->rows->len };

      assay_chart_values_add_row (values, group->label, numbers);
    }
  return values;
}

static void
clear (AssayChart *chart)
{
  g_object_unref (ASSAY_TRIALS_CHART (chart)->table);
  g_array_unref (ASSAY_TRIALS_CHART (chart)->groups);
}

ASSAY_DEFINE_CHART (AssayTrialsChart, assay_trials_chart, ASSAY_TYPE_CHART, lay_out, tabulate, NULL,
                    clear)

AssayChart *
assay_trials_chart_new (AssayTable *table, guint x, guint y)
{
  AssayTrialsChart *self = g_object_new (ASSAY_TYPE_TRIALS_CHART, NULL);
  AssayChartShape shape = { .width = 760, .height = 420, .min_height = 190 };

  self->table = g_object_ref (table);
  self->by = is_text (self, y) && !is_text (self, x) ? y : x;
  self->of = self->by == x ? y : x;
  self->groups = assay_trials_group (table, self->by, self->of);
  if (is_text (self, self->by))
    {
      int n_rows = (int) MAX (self->groups->len, 4);

      shape.height = HEAD_AND_FOOT + 26 * MIN (n_rows, MOST_EXPORTED_ROWS);
      shape.max_height = HEAD_AND_FOOT + MOST_ROW_HEIGHT * n_rows;
    }
  assay_chart_set_shape (ASSAY_CHART (self), &shape);
  return ASSAY_CHART (self);
}
