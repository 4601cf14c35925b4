#include "assay-matrix-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-text.h"

#define MIN_CELL_SIZE 4
#define USUAL_CELL_HEIGHT 56
#define MAX_CELL_HEIGHT 120
/* A cell is at most this much wider than high. */
#define MAX_ASPECT 2
#define MAX_BINS 128
#define LEFT_WIDTH 62
#define FOOT_HEIGHT 38

typedef enum
{
  SENDER,
  RECEIVER,
  BYTES,
  MESSAGES,
  N_COLUMNS
} Column;

struct _AssayMatrixChart
{
  AssayChart parent_instance;

  AssayTable *table;
  guint columns[N_COLUMNS];
  Column shaded;
  /* The indexes (guint) of the threads that send or receive, ascending; and by index, the position
   * among those. */
  GArray *threads;
  guint *position_of;
};

typedef struct
{
  double sums[N_COLUMNS];
  gsize n_pairs, first_row;
} Cell;

/* Where there are more threads than room, a cell has several of each. */
typedef struct
{
  guint size, per_cell;
  Cell *cells;
  double highest;
} Grid;

static double
get_number (AssayMatrixChart *self, gsize row, Column column)
{
  return assay_table_get_number (self->table, row, self->columns[column]);
}

static Grid
fill_grid (AssayMatrixChart *self, double room)
{
  guint most = (guint) CLAMP (room / MIN_CELL_SIZE, 1, MAX_BINS);
  Grid grid = { .per_cell = (self->threads->len + most - 1) / most };

  grid.size = (self->threads->len + grid.per_cell - 1) / grid.per_cell;
  grid.cells = g_new0 (Cell, (gsize) grid.size * grid.size);
  for (gsize row = 0; row < assay_table_get_n_rows (self->table); row++)
    {
      Cell *cell = &grid.cells[self->position_of[(guint) get_number (self, row, SENDER)]
                                   / grid.per_cell * grid.size
                               + self->position_of[(guint) get_number (self, row, RECEIVER)]
                                     / grid.per_cell];

      if (cell->n_pairs++ == 0)
        cell->first_row = row;
      cell->sums[BYTES] += get_number (self, row, BYTES);
      cell->sums[MESSAGES] += get_number (self, row, MESSAGES);
      grid.highest = fmax (grid.highest, cell->sums[self->shaded]);
    }
  return grid;
}

/* Even the least is told from none. */
static double
get_alpha (double fraction)
{
  return 0.12 + 0.88 * (fraction > 0 ? fraction : 0);
}

static char *
format_value (Column column, double value)
{
  return column == BYTES ? g_format_size ((guint64) CLAMP (value, 0, 1e19))
                         : assay_unit_format_exact (ASSAY_UNIT_COUNT, round (value));
}

static AssayBox
add_header (AssayMatrixChart *self, AssayScene *scene, const Grid *grid)
{
  const AssayCaption *caption = assay_table_get_caption (self->table);
  g_autoptr (GString) subtitle = g_string_new (caption->subtitle);
  g_autofree char *half = format_value (self->shaded, grid->highest / 2);
  g_autofree char *most = format_value (self->shaded, grid->highest);
  g_autofree char *most_messages =
      g_strdup_printf (assay_ngettext ("%s message", "%s messages", (gulong) grid->highest), most);
  const AssayLegendEntry legend[] = {
    { _ ("Little"), ASSAY_SWATCH_BOX, ASSAY_INK_BLUE, get_alpha (0) },
    { half, ASSAY_SWATCH_BOX, ASSAY_INK_BLUE, get_alpha (0.5) },
    { self->shaded == BYTES ? most : most_messages, ASSAY_SWATCH_BOX, ASSAY_INK_BLUE, 1 }
  };

  if (grid->per_cell > 1)
    assay_text_add_clause (subtitle, _ ("a cell sums %u × %u threads"), grid->per_cell,
                           grid->per_cell);
  return assay_header_add (scene, caption->title, subtitle->str, legend, G_N_ELEMENTS (legend));
}

static void
add_cell (AssayMatrixChart *self, AssayScene *scene, const Grid *grid, const Cell *cell,
          AssayBox box)
{
  g_autofree char *bytes = format_value (BYTES, cell->sums[BYTES]);
  g_autofree char *count = format_value (MESSAGES, cell->sums[MESSAGES]);
  const char *shown = self->shaded == BYTES ? bytes : count;
  double alpha = get_alpha (cell->sums[self->shaded] / grid->highest), gap = box.height >= 8;
  GString *tooltip = g_string_new (assay_table_get_text (self->table, cell->first_row, 0));

  if (cell->n_pairs > 1)
    assay_text_append (
        tooltip, assay_ngettext (" and %'zu more pair", " and %'zu more pairs", cell->n_pairs - 1),
        cell->n_pairs - 1);
  g_string_append_printf (
      g_string_append_c (tooltip, '\n'),
      assay_ngettext ("%s message with %s", "%s messages with %s", (gulong) cell->sums[MESSAGES]),
      count, bytes);
  assay_scene_add_hotspot (scene, box, 0, cell->first_row, g_string_free (tooltip, FALSE));
  assay_scene_add_box (scene,
                       (AssayBox){ box.x + gap, box.y + gap, box.width - gap, box.height - gap },
                       ASSAY_INK_BLUE, alpha);
  if (box.height >= 24 && assay_scene_measure (scene, shown, ASSAY_FONT_NOTE) + 14 < box.width)
    assay_scene_add_chip (scene, shown, box.x + box.width / 2, box.y + box.height / 2,
                          ASSAY_ALIGN_MIDDLE);
}

static void
add_axes (AssayMatrixChart *self, AssayScene *scene, const Grid *grid, const AssayBox *plot)
{
  g_autofree char *widest =
      g_strdup_printf ("%u", g_array_index (self->threads, guint, self->threads->len - 1));
  double width = plot->width / grid->size, height = plot->height / grid->size;
  guint across = 1, down = 1;

  while (across * width < assay_scene_measure (scene, widest, ASSAY_FONT_NOTE) + 8)
    across *= 2;
  while (down * height < 15)
    down *= 2;
  for (guint i = 0; i < grid->size; i++)
    {
      g_autofree char *label =
          g_strdup_printf ("%u", g_array_index (self->threads, guint, (gsize) i * grid->per_cell));

      if (i % across == 0)
        assay_scene_add_text (scene, label, ASSAY_FONT_NOTE, plot->x + (i + 0.5) * width,
                              plot->y + plot->height + 12, ASSAY_ALIGN_MIDDLE, INFINITY);
      if (i % down == 0)
        assay_scene_add_text (scene, label, ASSAY_FONT_NOTE, plot->x - 6,
                              plot->y + (i + 0.5) * height, ASSAY_ALIGN_END, INFINITY);
      if (i > 0 && height >= 8)
        {
          assay_scene_add_box (scene, (AssayBox){ plot->x + i * width, plot->y, 1, plot->height },
                               ASSAY_INK_GRID, 1);
          assay_scene_add_box (scene, (AssayBox){ plot->x, plot->y + i * height, plot->width, 1 },
                               ASSAY_INK_GRID, 1);
        }
    }
  assay_scene_add_outline (scene, (AssayBox){ plot->x, plot->y, plot->width + 1, plot->height + 1 },
                           ASSAY_INK_AXIS);
  assay_axis_add_x_title (scene, plot, _ ("Receiving thread"));
  assay_scene_add_upright_text (scene, _ ("Sending thread"), ASSAY_FONT_NOTE,
                                plot->x - LEFT_WIDTH + 8, plot->y + plot->height / 2,
                                fmax (plot->height, 100));
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayMatrixChart *self = ASSAY_MATRIX_CHART (chart);
  double width, height;
  AssayBox room, plot;
  Grid grid;

  if (self->threads->len == 0)
    {
      room = assay_header_add (scene, assay_table_get_caption (self->table)->title,
                               assay_table_get_caption (self->table)->subtitle, NULL, 0);
      assay_header_add_placeholder (
          scene, &room,
          _ ("No messages from one thread to another. Collective operations are not counted"));
      return;
    }
  grid = fill_grid (self, fmin (scene->canvas.width - LEFT_WIDTH - 2 * ASSAY_CHART_MARGIN,
                                scene->canvas.height - FOOT_HEIGHT - 80));
  room = add_header (self, scene, &grid);
  height = CLAMP (floor (fmin (room.height - FOOT_HEIGHT, room.width - LEFT_WIDTH) / grid.size), 1,
                  MAX_CELL_HEIGHT);
  width = CLAMP (floor ((room.width - LEFT_WIDTH) / grid.size), 1, MAX_ASPECT * height);
  plot = (AssayBox){ room.x + floor ((room.width + LEFT_WIDTH - grid.size * width) / 2), room.y,
                     grid.size * width, grid.size * height };
  for (guint down = 0; down < grid.size; down++)
    for (guint across = 0; across < grid.size; across++)
      if (grid.cells[down * grid.size + across].n_pairs > 0)
        add_cell (self, scene, &grid, &grid.cells[down * grid.size + across],
                  (AssayBox){ plot.x + across * width, plot.y + down * height, width, height });
  add_axes (self, scene, &grid, &plot);
  g_free (grid.cells);
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayMatrixChart *self = ASSAY_MATRIX_CHART (chart);
  const guint columns[] = { self->columns[self->shaded],
                            self->columns[self->shaded == BYTES ? MESSAGES : BYTES] };

  return assay_chart_values_copy (self->table, columns, G_N_ELEMENTS (columns));
}

static void
clear (AssayChart *chart)
{
  AssayMatrixChart *self = ASSAY_MATRIX_CHART (chart);

  g_object_unref (self->table);
  g_array_unref (self->threads);
  g_free (self->position_of);
}

ASSAY_DEFINE_CHART (AssayMatrixChart, assay_matrix_chart, ASSAY_TYPE_CHART, lay_out, tabulate, NULL,
                    clear)

static void
list_threads (AssayMatrixChart *self)
{
  gsize n_ends = 2 * assay_table_get_n_rows (self->table);
  guint n_threads = 0;

  for (gsize i = 0; i < n_ends; i++)
    n_threads =
        MAX (n_threads, (guint) get_number (self, i / 2, i % 2 == 0 ? SENDER : RECEIVER) + 1);
  self->position_of = g_new0 (guint, n_threads + 1);
  for (gsize i = 0; i < n_ends; i++)
    self->position_of[(guint) get_number (self, i / 2, i % 2 == 0 ? SENDER : RECEIVER)] = 1;
  for (guint thread = 0; thread < n_threads; thread++)
    if (self->position_of[thread] > 0)
      {
        self->position_of[thread] = self->threads->len;
        g_array_append_val (self->threads, thread);
      }
}

AssayChart *
assay_matrix_chart_new (AssayTable *messages, gboolean by_count)
{
  static const char *const ids[N_COLUMNS] = { "sender", "receiver", "bytes", "messages" };
  AssayMatrixChart *self = g_object_new (ASSAY_TYPE_MATRIX_CHART, NULL);

  self->threads = g_array_new (FALSE, FALSE, sizeof (guint));
  self->table = g_object_ref (messages);
  self->shaded = by_count ? MESSAGES : BYTES;
  for (Column column = 0; column < N_COLUMNS; column++)
    self->columns[column] = assay_table_find_column (messages, ids[column]);
  list_threads (self);
  assay_chart_set_shape (
      ASSAY_CHART (self),
      &(AssayChartShape){
          .width = 760,
          .height = 120 + (int) CLAMP (USUAL_CELL_HEIGHT * self->threads->len, 130, 640),
          .min_height = 200,
          .max_height = 120 + MAX_CELL_HEIGHT * (int) CLAMP (self->threads->len, 2, 64) });
  return ASSAY_CHART (self);
}
