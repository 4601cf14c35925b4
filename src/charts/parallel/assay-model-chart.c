#include "assay-model-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-text.h"

#define DOT_RADIUS 4
#define SIDE_ROOM 32
#define DASH_WIDTH 6
/* A wild model leaves the plot, and does not flatten the runs. */
#define MOST_ABOVE_MEASURED 2

struct _AssayModelChart
{
  AssayChart parent_instance;

  AssayModels *models;
  const AssayModel *model;
  /* Of the x axis, which is logarithmic. */
  double from, to;
};

typedef struct
{
  AssayModelChart *chart;
  AssayScene *scene;
  AssayBox box;
  AssayAxis axis;
} Plot;

static double
map_size (const Plot *plot, double size)
{
  const AssayModelChart *self = plot->chart;

  return plot->box.x + SIDE_ROOM
         + (plot->box.width - 2 * SIDE_ROOM) * (log (size) - log (self->from))
               / (log (self->to) - log (self->from));
}

static gboolean
is_inside (const Plot *plot, double value)
{
  return value >= plot->axis.from && value <= plot->axis.to;
}

static AssayInk
choose_model_ink (AssayModelChart *self)
{
  return assay_model_is_reliable (self->model) ? ASSAY_INK_GREEN : ASSAY_INK_DIM_TEXT;
}

/* Beyond the measured runs it is dashed. */
static void
add_curve (const Plot *plot)
{
  AssayModelChart *self = plot->chart;
  guint n_pieces = (guint) fmax ((plot->box.width - 2 * SIDE_ROOM) / DASH_WIDTH, 1);
  double last_x = NAN, last_y = NAN;

  for (guint i = 0; i <= n_pieces; i++)
    {
      double size = exp (log (self->from) + (log (self->to) - log (self->from)) * i / n_pieces);
      double value = assay_models_predict (self->models, self->model, size),
             x = map_size (plot, size);
      double y = is_inside (plot, value) ? assay_axis_map_y (&plot->axis, &plot->box, value) : NAN;
      gboolean is_measured = size >= assay_models_get_size (self->models, 0)
                             && size <= assay_models_get_largest_size (self->models) * 1.0001;

      if (!isnan (y) && !isnan (last_y) && (is_measured || i % 2 == 0))
        assay_scene_add_line (plot->scene, last_x, last_y, x, y, choose_model_ink (self), FALSE);
      last_x = x;
      last_y = y;
    }
}

static void
add_dot (const Plot *plot, double size, double value, AssayInk ink, const char *name)
{
  AssayModelChart *self = plot->chart;
  double x = map_size (plot, size), y = assay_axis_map_y (&plot->axis, &plot->box, value);
  g_autofree char *place = assay_models_name_size (self->models, size);
  g_autofree char *amount = assay_unit_format (self->models->measured->unit, value);

  if (!is_inside (plot, value))
    return;
  assay_scene_add_dot (plot->scene, x, y, DOT_RADIUS, ink, 1);
  assay_scene_add_hotspot (plot->scene, (AssayBox){ x - 7, y - 7, 14, 14 }, 0,
                           self->model - assay_models_get (self->models, 0),
                           g_strdup_printf ("%s\n%s: %s", name, place, amount));
}

static void
add_x_label (const Plot *plot, double size, double *free_from)
{
  g_autofree char *label = assay_text_format ("%'.10g", size);
  double x = round (map_size (plot, size));

  assay_scene_add_box (plot->scene, (AssayBox){ x, plot->box.y, 1, plot->box.height },
                       ASSAY_INK_GRID, 1);
  assay_axis_add_x_label (plot->scene, &plot->box, x, label, free_from);
}

static void
add_x_axis (const Plot *plot)
{
  const AssayModels *models = plot->chart->models;
  const char *threads = models->measured->is_of_ranks ? _ ("Ranks") : _ ("Threads");
  const char *name = models->parameter != NULL ? models->parameter : threads;
  g_autofree char *title = g_str_equal (name, "x")
                               ? g_strdup (name)
                               : g_strdup_printf ("%s (%s)", name, name == threads ? "p" : "x");
  double free_from = 0;

  if (models->target < assay_models_get_size (models, 0))
    add_x_label (plot, models->target, &free_from);
  for (guint i = 0; i < models->sizes->len; i++)
    add_x_label (plot, assay_models_get_size (models, i), &free_from);
  if (models->target > assay_models_get_largest_size (models))
    add_x_label (plot, models->target, &free_from);
  assay_axis_add_x_title (plot->scene, &plot->box, title);
}

static AssayAxis
make_y_axis (AssayModelChart *self, double height)
{
  const AssayModel *model = self->model;
  double low = 0, high = 0, limit;

  for (guint run = 0; run < self->models->measured->runs->len; run++)
    {
      low = fmin (low, assay_models_get_measured (self->models, model, run));
      high = fmax (high, assay_models_get_measured (self->models, model, run));
    }
  limit = MOST_ABOVE_MEASURED * high;
  if (model->held_out <= limit)
    high = fmax (high, model->held_out);
  if (model->prediction <= limit || assay_model_is_reliable (model))
    high = fmax (high, model->prediction);
  return assay_axis_new_rounded (low, high, self->models->measured->unit,
                                 CLAMP (height / 24, 2, 6));
}

static AssayBox
add_header (AssayModelChart *self, AssayScene *scene)
{
  gboolean is_reliable = assay_model_is_reliable (self->model);
  g_autofree char *label = assay_text_printable (self->model->label);
  g_autofree char *title = self->model->name != NULL ? g_strdup_printf (_ ("Model of %s"), label)
                                                     : g_strdup (_ ("Model of the whole run"));
  g_autofree char *formula = assay_models_spell (self->models, self->model);
  g_autofree char *error = assay_model_format_error (self->model);
  g_autofree char *test = g_strdup_printf (_ ("Predicted from the smaller runs (%s)"), error);
  const AssayLegendEntry legend[] = {
    { _ ("Measured"), ASSAY_SWATCH_DOT, ASSAY_INK_BLUE, 1 },
    { is_reliable ? _ ("Model") : _ ("Unreliable model"), ASSAY_SWATCH_LINE,
      choose_model_ink (self), 1 },
    { test, ASSAY_SWATCH_DOT, ASSAY_INK_ORANGE, 1 },
  };

  assay_scene_note_reading (scene, NULL, -1, test);
  return assay_header_add (scene, title, formula, legend, G_N_ELEMENTS (legend));
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayModelChart *self = ASSAY_MODEL_CHART (chart);
  const AssayModels *models = self->models;
  const AssayMeasuredRuns *measured = models->measured;
  AssayBox room = add_header (self, scene);
  Plot plot = { self, scene };

  room.height -= ASSAY_X_AXIS_HEIGHT;
  plot.axis = make_y_axis (self, room.height);
  plot.box = assay_axis_add_y_with_title (
      &plot.axis, scene, &room,
      measured->unit == ASSAY_UNIT_MICROSECONDS ? _ ("Time") : measured->quantity);
  add_x_axis (&plot);
  add_curve (&plot);
  add_dot (&plot, assay_models_get_largest_size (models), self->model->held_out, ASSAY_INK_ORANGE,
           _ ("Predicted from the smaller runs"));
  for (guint run = 0; run < measured->runs->len; run++)
    add_dot (&plot, models->of_run[run], assay_models_get_measured (models, self->model, run),
             ASSAY_INK_BLUE, assay_view_get_name (assay_measured_runs_get (measured, run)->view));
  if (assay_model_is_reliable (self->model))
    add_dot (&plot, models->target, self->model->prediction, ASSAY_INK_GREEN, _ ("Model"));
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayModelChart *self = ASSAY_MODEL_CHART (chart);
  const AssayModels *models = self->models;
  AssayTable *values = assay_chart_values_new (_ ("Size"));
  g_autofree char *target = assay_models_name_size (models, models->target);

  assay_chart_values_add_column (values, _ ("Measured"), models->measured->unit, 0);
  assay_chart_values_add_column (
      values, assay_model_is_reliable (self->model) ? _ ("Model") : _ ("Unreliable model"),
      models->measured->unit, 0);
  for (guint run = 0; run < models->measured->runs->len; run++)
    {
      g_autofree char *size = assay_models_name_size (models, models->of_run[run]);

      assay_chart_values_add_row (
          values, size,
          (double[]){ assay_models_get_measured (models, self->model, run),
                      assay_models_predict (models, self->model, models->of_run[run]) });
    }
  if (assay_model_is_reliable (self->model))
    assay_chart_values_add_row (values, target, (double[]){ NAN, self->model->prediction });
  return values;
}

static void
clear (AssayChart *chart)
{
  assay_models_unref (ASSAY_MODEL_CHART (chart)->models);
}

ASSAY_DEFINE_CHART (AssayModelChart, assay_model_chart, ASSAY_TYPE_CHART, lay_out, tabulate, NULL,
                    clear)

AssayChart *
assay_model_chart_new (AssayModels *models, guint index)
{
  AssayModelChart *self = g_object_new (ASSAY_TYPE_MODEL_CHART, NULL);

  self->models = assay_models_ref (models);
  self->model = assay_models_get (models, index);
  self->from = fmin (assay_models_get_size (models, 0), models->target);
  self->to = fmax (assay_models_get_largest_size (models), models->target);
  assay_chart_set_shape (ASSAY_CHART (self),
                         &(AssayChartShape){ .width = 760, .height = 460, .min_height = 220 });
  return ASSAY_CHART (self);
}

AssayModels *
assay_model_chart_get_models (AssayModelChart *self)
{
  return self->models;
}
