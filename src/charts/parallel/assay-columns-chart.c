#include "assay-columns-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-waits.h"

#define MIN_BAR_ROOM 13
#define USUAL_BAR_ROOM 16
#define MAX_BAR_ROOM 36
#define ROW_GAP 8
#define TEXT_GAP 7
#define FRAME_HEIGHT 128
#define MAX_EXPORTED_ROWS 200
#define GREY_ALPHA 0.45

typedef struct
{
  guint column;
  AssayInk ink;
  double alpha;
} Part;

struct _AssayColumnsChart
{
  AssayChart parent_instance;

  AssayTable *table;
  Part parts[ASSAY_N_WAIT_KINDS];
  guint n_parts;
  /* In each row. With one, its parts lie end to end, and add up to the ranked column. */
  guint n_bars;
};

static double
get_value (AssayColumnsChart *self, gsize row, guint part)
{
  return fmax (assay_table_get_number (self->table, row, self->parts[part].column), 0);
}

/* The column that says how long a bar is. */
static guint
get_bar_column (AssayColumnsChart *self, guint bar)
{
  return self->n_bars > 1
             ? self->parts[bar].column
             : (guint) assay_table_find_flagged_column (self->table, ASSAY_COLUMN_RANKED);
}

static char *
name_row (AssayColumnsChart *self, gsize row)
{
  return assay_table_format_cell (
      self->table, row, assay_table_find_flagged_column (self->table, ASSAY_COLUMN_HEADING));
}

static AssayBox
add_header (AssayColumnsChart *self, AssayScene *scene)
{
  const AssayCaption *caption = assay_table_get_caption (self->table);
  gsize n_rows = MIN (assay_table_get_n_rows (self->table), MAX_EXPORTED_ROWS);
  AssayLegendEntry legend[ASSAY_N_WAIT_KINDS];
  guint n_entries = 0;

  for (guint i = 0; i < self->n_parts; i++)
    {
      gboolean is_used = self->n_bars > 1;

      for (gsize row = 0; row < n_rows && !is_used; row++)
        is_used = get_value (self, row, i) > 0;
      if (is_used)
        legend[n_entries++] =
            (AssayLegendEntry){ assay_table_get_column (self->table, self->parts[i].column)->title,
                                ASSAY_SWATCH_BOX, self->parts[i].ink, self->parts[i].alpha };
    }
  return assay_header_add (scene, caption->title, caption->subtitle, legend, n_entries);
}

static char *
make_tooltip (AssayColumnsChart *self, gsize row)
{
  g_autofree char *name = name_row (self, row);
  GString *tooltip = g_string_new (name);

  for (guint i = 0; i < self->n_parts; i++)
    if (self->n_bars > 1 || get_value (self, row, i) > 0)
      {
        g_autofree char *value = assay_table_format_cell (self->table, row, self->parts[i].column);

        g_string_append_printf (tooltip, "\n%s: %s",
                                assay_table_get_column (self->table, self->parts[i].column)->title,
                                value);
      }
  return g_string_free (tooltip, FALSE);
}

static void
add_row (AssayColumnsChart *self, gsize row, AssayScene *scene, const AssayBox *line,
         const AssayBox *plot, const AssayAxis *axis)
{
  g_autofree char *name = name_row (self, row);
  double room = (line->height - ROW_GAP) / self->n_bars, sum = 0;

  assay_scene_add_text (scene, name, ASSAY_FONT_LABEL, plot->x - TEXT_GAP,
                        line->y + line->height / 2, ASSAY_ALIGN_END, plot->x - TEXT_GAP - line->x);
  for (guint i = 0; i < self->n_parts; i++)
    {
      guint bar = self->n_bars > 1 ? i : 0;
      double top = round (line->y + ROW_GAP / 2.0 + bar * room), value = get_value (self, row, i);
      double left = assay_axis_map_x (axis, plot, sum);
      double right = assay_axis_map_x (axis, plot, sum + value);
      g_autofree char *text = NULL;

      if (value > 0)
        assay_scene_add_box (scene,
                             (AssayBox){ left, top, fmax (right - left, 1), floor (room) - 1 },
                             self->parts[i].ink, self->parts[i].alpha);
      if (self->n_bars == 1 && i + 1 < self->n_parts)
        {
          sum += value;
          continue;
        }
      text = assay_table_format_cell (self->table, row, get_bar_column (self, bar));
      assay_scene_add_text (scene, text, ASSAY_FONT_NOTE, right + 5, top + (room - 1) / 2,
                            ASSAY_ALIGN_START, INFINITY);
    }
  assay_scene_add_hotspot (scene, *line, 0, assay_table_get_key (self->table, row),
                           make_tooltip (self, row));
}

/* Returns the plot within @room, and sets the largest value. */
static AssayBox
place_plot (AssayColumnsChart *self, AssayScene *scene, const AssayBox *room, gsize n_rows,
            double *highest)
{
  double name_width = 0, value_width = 0;

  for (gsize row = 0; row < n_rows; row++)
    {
      g_autofree char *name = name_row (self, row);

      name_width = fmax (name_width, assay_scene_measure (scene, name, ASSAY_FONT_LABEL));
      for (guint bar = 0; bar < self->n_bars; bar++)
        {
          guint column = get_bar_column (self, bar);
          g_autofree char *text = assay_table_format_cell (self->table, row, column);

          value_width = fmax (value_width, assay_scene_measure (scene, text, ASSAY_FONT_NOTE));
          *highest = fmax (*highest, assay_table_get_number (self->table, row, column));
        }
    }
  name_width = ceil (fmin (name_width + TEXT_GAP, room->width * 0.48));
  return (AssayBox){ room->x + name_width, room->y,
                     floor (fmax (room->width - name_width - value_width - TEXT_GAP, 1)) };
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayColumnsChart *self = ASSAY_COLUMNS_CHART (chart);
  AssayBox room = add_header (self, scene), plot;
  double least_pitch = self->n_bars * MIN_BAR_ROOM + ROW_GAP, highest = 0, pitch;
  double height = fmax (room.height - ASSAY_X_AXIS_HEIGHT, least_pitch);
  gsize n_all = assay_table_get_n_rows (self->table);
  gsize n_rows = MIN (n_all, (gsize) (height / least_pitch));
  AssayAxis axis;

  plot = place_plot (self, scene, &room, n_rows, &highest);
  if (highest == 0)
    {
      assay_header_add_placeholder (scene, &room, _ ("There is nothing to show here"));
      return;
    }
  pitch = fmin (floor (height / (double) n_rows), self->n_bars * MAX_BAR_ROOM + ROW_GAP);
  plot.height = pitch * (double) n_rows;
  scene->missing_height = (double) (n_all - n_rows) * least_pitch;
  axis =
      assay_axis_new_rounded (0, highest, ASSAY_UNIT_MICROSECONDS, CLAMP (plot.width / 40, 2, 8));
  assay_axis_add_x_grid (&axis, scene, &plot);
  for (gsize row = 0; row < n_rows; row++)
    add_row (self, row, scene,
             &(AssayBox){ room.x, room.y + (double) row * pitch, room.width, pitch }, &plot, &axis);
  assay_axis_add_x_labels (&axis, scene, &plot, assay_table_get_caption (self->table)->quantity);
  assay_header_add_rest (scene, &room, &plot, n_all - n_rows);
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayColumnsChart *self = ASSAY_COLUMNS_CHART (chart);
  guint columns[ASSAY_N_WAIT_KINDS + 1], n_columns = 0;

  if (self->n_bars == 1)
    columns[n_columns++] = get_bar_column (self, 0);
  for (guint i = 0; i < self->n_parts; i++)
    columns[n_columns++] = self->parts[i].column;
  return assay_chart_values_copy (self->table, columns, n_columns);
}

static void
clear (AssayChart *chart)
{
  g_object_unref (ASSAY_COLUMNS_CHART (chart)->table);
}

ASSAY_DEFINE_CHART (AssayColumnsChart, assay_columns_chart, ASSAY_TYPE_CHART, lay_out, tabulate,
                    NULL, clear)

static AssayColumnsChart *
start_chart (AssayTable *table, guint n_bars)
{
  AssayColumnsChart *self = g_object_new (ASSAY_TYPE_COLUMNS_CHART, NULL);
  int n_rows = (int) CLAMP (assay_table_get_n_rows (table), 1, MAX_EXPORTED_ROWS);

  self->table = g_object_ref (table);
  self->n_bars = n_bars;
  assay_chart_set_shape (
      ASSAY_CHART (self),
      &(AssayChartShape){
          .width = 800,
          .height = FRAME_HEIGHT + n_rows * ((int) n_bars * USUAL_BAR_ROOM + ROW_GAP),
          .min_height = FRAME_HEIGHT + 2 * (2 * MIN_BAR_ROOM + ROW_GAP),
          .max_height = FRAME_HEIGHT + n_rows * ((int) n_bars * MAX_BAR_ROOM + ROW_GAP) });
  return self;
}

static void
add_part (AssayColumnsChart *self, const char *id, AssayInk ink)
{
  double alpha = ink == ASSAY_INK_DIM_TEXT ? GREY_ALPHA : 1;

  self->parts[self->n_parts++] = (Part){ assay_table_find_column (self->table, id), ink, alpha };
}

AssayChart *
assay_columns_chart_new_pair (AssayTable *table, const char *first, AssayInk first_ink,
                              const char *second, AssayInk second_ink)
{
  AssayColumnsChart *self = start_chart (table, 2);

  add_part (self, first, first_ink);
  add_part (self, second, second_ink);
  return ASSAY_CHART (self);
}

AssayChart *
assay_columns_chart_new_waits (AssayTable *table)
{
  static const AssayInk inks[ASSAY_N_WAIT_KINDS] = {
    ASSAY_INK_ORANGE, ASSAY_INK_YELLOW, ASSAY_INK_VERMILION, ASSAY_INK_PURPLE,
    ASSAY_INK_SKY,    ASSAY_INK_GREEN,  ASSAY_INK_DIM_TEXT,
  };
  AssayColumnsChart *self = start_chart (table, 1);

  for (guint kind = 0; kind < ASSAY_N_WAIT_KINDS; kind++)
    add_part (self, assay_wait_kind_get_id (kind), inks[kind]);
  return ASSAY_CHART (self);
}
