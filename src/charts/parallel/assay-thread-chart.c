#include "assay-thread-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-text.h"

/* With less room for a thread than this, bars run together. */
#define MIN_BAR_SPACING 3
#define MAX_BAR_WIDTH 64
#define RANGE_ALPHA 0.45
#define UNMARKED_ALPHA 0.3

typedef struct
{
  double min, max, mean;
  gsize highest, count;
} Figures;

struct _AssayThreadChart
{
  AssayChart parent_instance;

  AssayTable *table;
  guint column;
  AssayInk ink;
  /* By row; NULL for none. */
  guint8 *is_marked;
  char *marked_entry;
  Figures all, marked;
};

/* Thread i lies around i on the x axis, from i - 0.5 to i + 0.5. */
typedef struct
{
  gsize first, end;
} Rows;

typedef enum
{
  REACH_OF_ANY,
  REACH_OF_ALL,
  REACH_OF_ANY_MARKED,
} Reach;

static double
get_value (AssayThreadChart *self, gsize row)
{
  double value = assay_table_get_number (self->table, row, self->column);

  return isfinite (value) ? value : NAN;
}

static gboolean
is_marked (AssayThreadChart *self, gsize row)
{
  return self->is_marked != NULL && self->is_marked[row];
}

/* The opacity of the threads that are not marked. */
static double
get_strength (AssayThreadChart *self)
{
  return self->is_marked != NULL ? UNMARKED_ALPHA : 1;
}

static AssayUnit
get_unit (AssayThreadChart *self)
{
  return assay_table_get_column (self->table, self->column)->unit;
}

/* The threads that reach into the span: at least one. */
static Rows
find_rows (AssayThreadChart *self, double from, double to)
{
  double last = (double) assay_table_get_n_rows (self->table) - 1;
  double first = CLAMP (floor (from + 0.5), 0, last);

  return (Rows){ (gsize) first, (gsize) CLAMP (ceil (to + 0.5), first + 1, last + 1) };
}

static Figures
summarise (AssayThreadChart *self, Rows rows, gboolean only_marked)
{
  Figures figures = { NAN, NAN, NAN, rows.first };
  double sum = 0;

  for (gsize row = rows.first; row < rows.end; row++)
    {
      double value = !only_marked || is_marked (self, row) ? get_value (self, row) : NAN;

      if (isnan (value))
        continue;
      if (figures.count++ == 0 || value > figures.max)
        {
          figures.max = value;
          figures.highest = row;
        }
      figures.min = fmin (figures.min, value);
      sum += value;
    }
  if (figures.count > 0)
    figures.mean = sum / (double) figures.count;
  return figures;
}

/* Where several threads are marked, the tables are about those. */
static gboolean
has_marked_mean (AssayThreadChart *self)
{
  return self->marked.count > 1;
}

static double
get_mean (AssayThreadChart *self)
{
  return has_marked_mean (self) ? self->marked.mean : self->all.mean;
}

static AssayBox
add_header (AssayThreadChart *self, AssayScene *scene, gboolean is_dense)
{
  const Figures *all = &self->all;
  const AssayCaption *caption = assay_table_get_caption (self->table);
  g_autoptr (GString) subtitle = g_string_new (caption->subtitle);
  g_autofree char *mean = assay_unit_format (get_unit (self), get_mean (self));
  g_autofree char *min = assay_unit_format (get_unit (self), all->min);
  g_autofree char *max = assay_unit_format (get_unit (self), all->max);
  /* For a ratio that is not the figure in the table, which is a ratio of sums. */
  g_autofree char *mean_entry = g_strdup_printf (
      has_marked_mean (self) ? _ ("Their mean %s") : _ ("Mean of the bars %s"), mean);
  AssayLegendEntry legend[4] = { { is_dense ? _ ("Lowest in a pixel") : _ ("Each thread"),
                                   ASSAY_SWATCH_BOX, self->ink, get_strength (self) } };
  guint n_entries = 1;

  if (all->count == 0)
    return assay_header_add (scene, caption->title, subtitle->str, NULL, 0);
  if (all->min == all->max)
    assay_text_add_clause (subtitle, _ ("%s on every thread"), min);
  else
    assay_text_add_clause (subtitle, _ ("from %s to %s"), min, max);
  if (is_dense)
    legend[n_entries++] = (AssayLegendEntry){ _ ("Highest"), ASSAY_SWATCH_BOX, self->ink,
                                              RANGE_ALPHA * get_strength (self) };
  if (self->is_marked != NULL)
    legend[n_entries++] = (AssayLegendEntry){ self->marked_entry, ASSAY_SWATCH_BOX, self->ink, 1 };
  legend[n_entries++] = (AssayLegendEntry){ mean_entry, ASSAY_SWATCH_DASHES, ASSAY_INK_TEXT, 1 };
  return assay_header_add (scene, caption->title, subtitle->str, legend, n_entries);
}

static void
add_bar (AssayThreadChart *self, AssayScene *scene, const AssayBox *plot, const AssayAxis *x,
         const AssayAxis *y, gsize row)
{
  double spacing = plot->width / (x->to - x->from);
  /* A gap of whole pixels, or narrow bars would shimmer. */
  double gap =
      spacing < MIN_BAR_SPACING ? 0 : round (fmax (0.2 * spacing, spacing - MAX_BAR_WIDTH));
  double start = plot->x + ((double) row - 0.5 - x->from) * spacing - gap / 2;
  double left = fmax (round (start) + gap, plot->x);
  double right = fmin (fmax (round (start + spacing), round (start) + 2), plot->x + plot->width);
  double value = get_value (self, row), zero = round (assay_axis_map_y (y, plot, 0));
  double height = fmax (fabs (assay_axis_map_y (y, plot, value) - zero), 1);

  if (!isnan (value) && value != 0)
    assay_scene_add_box (scene,
                         (AssayBox){ left, value > 0 ? zero - height : zero, right - left, height },
                         self->ink, is_marked (self, row) ? 1 : get_strength (self));
}

/* Fills each column as far as those of its threads reach. */
static void
add_reach (AssayThreadChart *self, AssayScene *scene, const AssayBox *plot, const AssayAxis *x,
           const AssayAxis *y, Reach reach, double alpha)
{
  guint n_columns = (guint) plot->width;
  double step = (x->to - x->from) / n_columns;
  double *tops = g_new (double, n_columns), *bottoms = g_new (double, n_columns);

  for (guint i = 0; i < n_columns; i++)
    {
      Figures figures =
          summarise (self, find_rows (self, x->from + i * step, x->from + (i + 1) * step),
                     reach == REACH_OF_ANY_MARKED);
      double high = reach == REACH_OF_ALL ? figures.min : figures.max;
      double low = reach == REACH_OF_ALL ? figures.max : figures.min;

      tops[i] = figures.count > 0 ? assay_axis_map_y (y, plot, fmax (high, 0)) : NAN;
      bottoms[i] = assay_axis_map_y (y, plot, fmin (low, 0));
    }
  assay_scene_add_columns (scene, *plot, n_columns, tops, bottoms, self->ink, alpha);
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayThreadChart *self = ASSAY_THREAD_CHART (chart);
  AssaySpan viewport = assay_chart_get_viewport (chart);
  Rows shown = find_rows (self, viewport.from, viewport.to);
  gboolean is_dense = (scene->canvas.width - 100) / (viewport.to - viewport.from) < MIN_BAR_SPACING;
  AssayBox room = add_header (self, scene, is_dense), plot;
  AssayAxis x, y;

  if (self->all.count == 0)
    {
      assay_header_add_placeholder (scene, &room, _ ("No thread has a value"));
      return;
    }
  room.height -= ASSAY_X_AXIS_HEIGHT;
  y = assay_axis_new_rounded (self->all.min, self->all.max, get_unit (self),
                              CLAMP ((room.height - 8) / 24, 2, 6));
  plot = assay_axis_add_y_with_title (&y, scene, &room,
                                      assay_table_get_caption (self->table)->quantity);
  x = assay_axis_new_exact (scene, viewport.from, viewport.to, ASSAY_UNIT_INDEX, plot.width);
  g_array_append_val (scene->plots, plot);
  if (is_dense)
    {
      add_reach (self, scene, &plot, &x, &y, REACH_OF_ANY, RANGE_ALPHA * get_strength (self));
      add_reach (self, scene, &plot, &x, &y, REACH_OF_ALL, get_strength (self));
    }
  if (is_dense && self->is_marked != NULL)
    add_reach (self, scene, &plot, &x, &y, REACH_OF_ANY_MARKED, 1);
  for (gsize row = shown.first; !is_dense && row < shown.end; row++)
    add_bar (self, scene, &plot, &x, &y, row);
  assay_scene_add_dashed_line (scene, plot.x, plot.x + plot.width,
                               assay_axis_map_y (&y, &plot, get_mean (self)), ASSAY_INK_TEXT);
  assay_axis_add_x_labels (&x, scene, &plot, _ ("Thread"));
}

static void
point (AssayChart *chart, const AssayScene *scene, double position, double pointer_y,
       AssayScene *overlay)
{
  AssayThreadChart *self = ASSAY_THREAD_CHART (chart);
  const AssayBox *plot = &g_array_index (scene->plots, AssayBox, 0);
  AssaySpan viewport = assay_chart_get_viewport (chart);
  AssayAxis axis = { viewport.from, viewport.to };
  /* Of the threads under the pointer, the one that its pixel's height shows. */
  gsize row =
      summarise (self,
                 find_rows (self, position, position + (viewport.to - viewport.from) / plot->width),
                 FALSE)
          .highest;
  double left = floor (assay_axis_map_x (&axis, plot, (double) row - 0.5)),
         right = ceil (assay_axis_map_x (&axis, plot, (double) row + 0.5));
  g_autofree char *id = assay_table_format_cell (
      self->table, row, assay_table_find_flagged_column (self->table, ASSAY_COLUMN_HEADING));
  g_autofree char *value = assay_table_format_cell (self->table, row, self->column);
  g_autofree char *text =
      g_strdup_printf (_ ("Thread %zu (%s): %s"), assay_table_get_key (self->table, row), id,
                       *value != '\0' ? value : _ ("no value"));

  assay_axis_add_x_slice (overlay, plot, left, right, text);
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayThreadChart *self = ASSAY_THREAD_CHART (chart);
  AssaySpan span = self->is_marked != NULL ? assay_chart_get_shape (chart)->extent
                                           : assay_chart_get_viewport (chart);
  Rows rows = find_rows (self, span.from, span.to);
  AssayTable *values = assay_chart_values_new_of_threads (self->is_marked != NULL);

  assay_chart_values_add_column (values, assay_table_get_caption (self->table)->quantity,
                                 get_unit (self), ASSAY_COLUMN_RANKED);
  for (gsize row = rows.first; row < rows.end; row++)
    if (self->is_marked == NULL || is_marked (self, row))
      assay_chart_values_add_thread (values, assay_table_get_key (self->table, row),
                                     (double[]){ get_value (self, row) });
  return values;
}

static void
clear (AssayChart *chart)
{
  AssayThreadChart *self = ASSAY_THREAD_CHART (chart);

  g_object_unref (self->table);
  g_free (self->is_marked);
  g_free (self->marked_entry);
}

ASSAY_DEFINE_CHART (AssayThreadChart, assay_thread_chart, ASSAY_TYPE_CHART, lay_out, tabulate,
                    point, clear)

AssayChart *
assay_thread_chart_new (AssayTable *threads, AssayInk ink, AssayView *selection)
{
  AssayThreadChart *self = g_object_new (ASSAY_TYPE_THREAD_CHART, NULL);
  Rows rows = { 0, assay_table_get_n_rows (threads) };

  self->table = g_object_ref (threads);
  self->column = assay_table_find_flagged_column (threads, ASSAY_COLUMN_RANKED);
  self->ink = ink;
  self->is_marked = selection != NULL ? assay_view_flag_threads (selection) : NULL;
  self->all = summarise (self, rows, FALSE);
  self->marked = summarise (self, rows, TRUE);
  if (self->is_marked != NULL)
    self->marked_entry =
        assay_view_get_n_threads (selection) == 1
            ? g_strdup_printf (_ ("Thread %u"), assay_view_get_thread (selection, 0))
            : g_strdup (_ ("Selected"));
  assay_chart_set_shape (ASSAY_CHART (self),
                         &(AssayChartShape){ .width = 800,
                                             .height = 340,
                                             .min_height = 180,
                                             .extent = { -0.5, (double) rows.end - 0.5 },
                                             .grain = 1 });
  return ASSAY_CHART (self);
}
