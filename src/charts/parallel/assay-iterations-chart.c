#include "assay-iterations-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-chart-values.h"
#include "assay-header.h"

#define RANGE_ALPHA 0.3

typedef enum
{
  INCLUSIVE,
  MEAN,
  HIGHEST,
  LOWEST,
  N_FIGURES,
} Figure;

struct _AssayIterationsChart
{
  AssayChart parent_instance;

  /* Row 0 is the average. Phase i lies around first_number + i on the x axis. */
  AssayTable *table;
  guint columns[N_FIGURES], n_iterations;
  double first_number, lowest, highest;
  gboolean has_range, has_mpi, is_numbered;
};

static double
get_figure (AssayIterationsChart *self, guint iteration, Figure figure)
{
  double value = assay_table_get_number (self->table, iteration + 1, self->columns[figure]);

  return isfinite (value) ? value : NAN;
}

static AssayUnit
get_unit (AssayIterationsChart *self)
{
  return assay_table_get_column (self->table, self->columns[MEAN])->unit;
}

static guint
find_iteration (AssayIterationsChart *self, double position)
{
  return (guint) CLAMP (floor (position - self->first_number + 0.5), 0, self->n_iterations - 1);
}

/* For each pixel column, the figure's lowest or highest among the iterations there. */
static double *
trace (AssayIterationsChart *self, const AssayBox *plot, const AssayAxis *y, Figure figure)
{
  double *ys = g_new (double, (gsize) plot->width);

  for (guint column = 0; column < (guint) plot->width; column++)
    {
      guint first = find_iteration (
          self, assay_chart_find_position (ASSAY_CHART (self), plot, plot->x + column));
      guint end = find_iteration (
          self, assay_chart_find_position (ASSAY_CHART (self), plot, plot->x + column + 1));
      double value = get_figure (self, first, figure);

      if (column + 1 == (guint) plot->width)
        end++;
      for (guint iteration = first + 1; iteration < end; iteration++)
        value = (figure == LOWEST ? fmin : fmax) (value, get_figure (self, iteration, figure));
      ys[column] = isnan (value) ? NAN : assay_axis_map_y (y, plot, value);
    }
  return ys;
}

static AssayBox
add_header (AssayIterationsChart *self, AssayScene *scene)
{
  AssayLegendEntry legend[3] = { { self->has_range ? _ ("Mean") : _ ("Computation"),
                                   ASSAY_SWATCH_LINE, ASSAY_INK_BLUE, 1 } };
  guint n_entries = 1;

  if (self->has_range)
    legend[n_entries++] = (AssayLegendEntry){ _ ("Lowest to highest thread"), ASSAY_SWATCH_BOX,
                                              ASSAY_INK_BLUE, RANGE_ALPHA };
  if (self->has_mpi)
    legend[n_entries++] =
        (AssayLegendEntry){ _ ("With MPI"), ASSAY_SWATCH_LINE, ASSAY_INK_ORANGE, 1 };
  return assay_header_add (scene, assay_table_get_caption (self->table)->title,
                           assay_table_get_caption (self->table)->subtitle, legend, n_entries);
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayIterationsChart *self = ASSAY_ITERATIONS_CHART (chart);
  AssaySpan viewport = assay_chart_get_viewport (chart);
  AssayBox room = add_header (self, scene), plot;
  AssayAxis x, y;

  room.height -= ASSAY_X_AXIS_HEIGHT;
  y = assay_axis_new_around (self->lowest, self->highest, get_unit (self),
                             CLAMP (room.height / 24, 2, 8));
  plot = assay_axis_add_y_with_title (&y, scene, &room,
                                      assay_table_get_caption (self->table)->quantity);
  x = assay_axis_new_exact (scene, viewport.from, viewport.to, ASSAY_UNIT_INDEX, plot.width);
  g_array_append_val (scene->plots, plot);
  if (self->has_range)
    assay_scene_add_columns (scene, plot, (guint) plot.width, trace (self, &plot, &y, HIGHEST),
                             trace (self, &plot, &y, LOWEST), ASSAY_INK_BLUE, RANGE_ALPHA);
  if (self->has_mpi)
    assay_scene_add_columns (scene, plot, (guint) plot.width, trace (self, &plot, &y, INCLUSIVE),
                             NULL, ASSAY_INK_ORANGE, 1);
  assay_scene_add_columns (scene, plot, (guint) plot.width, trace (self, &plot, &y, MEAN), NULL,
                           ASSAY_INK_BLUE, 1);
  assay_axis_add_x_labels (&x, scene, &plot,
                           self->is_numbered ? _ ("Iteration")
                                             : _ ("Phases, counted in the table’s order"));

  for (guint iteration = find_iteration (self, viewport.from);
       viewport.to - viewport.from <= plot.width && iteration <= find_iteration (self, viewport.to);
       iteration++)
    {
      double left = assay_axis_map_x (&x, &plot, self->first_number + iteration - 0.5);

      assay_scene_add_hotspot (
          scene,
          (AssayBox){ left, plot.y,
                      assay_axis_map_x (&x, &plot, self->first_number + iteration + 0.5) - left,
                      plot.height },
          0, iteration, NULL);
    }
}

static void
point (AssayChart *chart, const AssayScene *scene, double position, double y, AssayScene *overlay)
{
  AssayIterationsChart *self = ASSAY_ITERATIONS_CHART (chart);
  const AssayBox *plot = &g_array_index (scene->plots, AssayBox, 0);
  AssayAxis x = { assay_chart_get_viewport (chart).from, assay_chart_get_viewport (chart).to };
  guint iteration = find_iteration (self, position);
  double left = floor (assay_axis_map_x (&x, plot, self->first_number + iteration - 0.5)),
         right = ceil (assay_axis_map_x (&x, plot, self->first_number + iteration + 0.5));
  g_autofree char *name = assay_table_format_cell (self->table, iteration + 1, 0);
  g_autofree char *range = assay_unit_format_range (
      get_unit (self), get_figure (self, iteration, LOWEST), get_figure (self, iteration, HIGHEST));
  g_autofree char *text = g_strdup_printf ("%s: %s", name, range);

  assay_axis_add_x_slice (overlay, plot, left, right, text);
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayIterationsChart *self = ASSAY_ITERATIONS_CHART (chart);
  AssaySpan viewport = assay_chart_get_viewport (chart);
  AssayTable *values = assay_chart_values_new (_ ("Phase"));

  assay_chart_values_set_scope (values, "%s", _ ("Of the phases in view"));
  assay_chart_values_add_column (values, _ ("Computation"), get_unit (self), ASSAY_COLUMN_RANKED);
  assay_chart_values_add_column (values, _ ("Lowest thread"), get_unit (self), 0);
  assay_chart_values_add_column (values, _ ("Highest thread"), get_unit (self), 0);
  if (self->has_mpi)
    assay_chart_values_add_column (values, _ ("With MPI"), get_unit (self), 0);
  for (guint i = find_iteration (self, viewport.from);
       i <= find_iteration (self, viewport.to - 1e-6); i++)
    assay_chart_values_add_row (
        values, assay_table_get_label (self->table, i + 1, 0),
        (double[]){ get_figure (self, i, MEAN), get_figure (self, i, LOWEST),
                    get_figure (self, i, HIGHEST), get_figure (self, i, INCLUSIVE) });
  return values;
}

static void
clear (AssayChart *chart)
{
  g_object_unref (ASSAY_ITERATIONS_CHART (chart)->table);
}

ASSAY_DEFINE_CHART (AssayIterationsChart, assay_iterations_chart, ASSAY_TYPE_CHART, lay_out,
                    tabulate, point, clear)

static double
read_number (AssayIterationsChart *self, guint iteration)
{
  const char *name = assay_table_get_text (self->table, iteration + 1, 0);

  return (double) g_ascii_strtoull (name + strcspn (name, "0123456789"), NULL, 10);
}

AssayChart *
assay_iterations_chart_new (AssayTable *iterations)
{
  static const char *const ids[N_FIGURES] = { "inclusive", "mean", "max", "min" };
  AssayIterationsChart *self = g_object_new (ASSAY_TYPE_ITERATIONS_CHART, NULL);

  self->table = g_object_ref (iterations);
  self->n_iterations = assay_table_get_n_rows (iterations) - 1;
  for (Figure figure = 0; figure < N_FIGURES; figure++)
    self->columns[figure] = assay_table_find_column (iterations, ids[figure]);
  for (guint iteration = 0; iteration < self->n_iterations; iteration++)
    {
      self->highest = fmax (self->highest, fmax (get_figure (self, iteration, HIGHEST),
                                                 get_figure (self, iteration, INCLUSIVE)));
      self->lowest =
          fmin (iteration > 0 ? self->lowest : self->highest, get_figure (self, iteration, LOWEST));
      self->has_range |=
          get_figure (self, iteration, HIGHEST) > get_figure (self, iteration, LOWEST);
    }
  self->has_mpi =
      !(assay_table_get_column (iterations, self->columns[INCLUSIVE])->flags & ASSAY_COLUMN_DETAIL);
  /* The axis has the numbers of their names, where those follow each other. */
  self->is_numbered =
      read_number (self, self->n_iterations - 1) - read_number (self, 0) == self->n_iterations - 1
      && read_number (self, 0) < G_MAXINT;
  if (self->is_numbered)
    self->first_number = read_number (self, 0);
  assay_chart_set_shape (
      ASSAY_CHART (self),
      &(AssayChartShape){
          .width = 900,
          .height = 380,
          .min_height = 190,
          .extent = { self->first_number - 0.5, self->first_number + self->n_iterations - 0.5 },
          .grain = 1 });
  return ASSAY_CHART (self);
}
