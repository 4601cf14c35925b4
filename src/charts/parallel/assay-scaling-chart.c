#include "assay-scaling-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-breakdown-chart.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-team.h"
#include "assay-text.h"

#define DOT_RADIUS 4
#define SIDE_ROOM 24

typedef enum
{
  SPEEDUP,
  IDEAL,
  EFFICIENCY,
  PER_STEP,
  LOAD_BALANCE,
  COMMUNICATION,
  PARALLEL,
  COMPUTATION,
  N_CURVES,
} Curve;

static const struct
{
  const char *name;
  AssayInk ink;
} curves[N_CURVES] = {
  { N_ ("Measured"), ASSAY_INK_BLUE },      { N_ ("Ideal"), ASSAY_INK_DIM_TEXT },
  { N_ ("Scaling"), ASSAY_INK_BLUE },       { N_ ("Per step"), ASSAY_INK_TEXT },
  { N_ ("Load balance"), ASSAY_INK_GREEN }, { N_ ("Communication"), ASSAY_INK_ORANGE },
  { N_ ("Parallel"), ASSAY_INK_PURPLE },    { N_ ("Computation"), ASSAY_INK_VERMILION },
};

struct _AssayScalingChart
{
  AssayChart parent_instance;

  AssayScaling *scaling;
  gboolean is_speedup;
};

static double
get_value (AssayScalingChart *self, Curve curve, guint index)
{
  const AssayScalingPoint *point = assay_scaling_get_point (self->scaling, index);
  double ideal = self->is_speedup ? point->ideal : 1;
  const double values[N_CURVES] = {
    point->speedup,          ideal,
    point->efficiency,       point->step_efficiency * ideal,
    point->pop.load_balance, point->pop.communication,
    point->pop.parallel,     assay_scaling_point_get_computation (point),
  };

  return values[curve];
}

/* Where it lies along the y axis, which for speedups is logarithmic too. */
static double
get_height (AssayScalingChart *self, Curve curve, guint index)
{
  return self->is_speedup ? log2 (get_value (self, curve, index)) : get_value (self, curve, index);
}

static gboolean
is_shown (AssayScalingChart *self, Curve curve)
{
  if (curve != IDEAL && curve != PER_STEP && self->is_speedup != (curve == SPEEDUP))
    return FALSE;
  for (guint i = 0; i < self->scaling->points->len; i++)
    if (isfinite (get_height (self, curve, i)))
      return TRUE;
  return FALSE;
}

static double
map_point (AssayScalingChart *self, const AssayBox *plot, guint index)
{
  const AssayScaling *scaling = self->scaling;

  return round (plot->x + SIDE_ROOM
                + (plot->width - 2 * SIDE_ROOM)
                      * log (assay_scaling_get_point (scaling, index)->ideal)
                      / log (assay_scaling_get_point (scaling, scaling->points->len - 1)->ideal));
}

static void
add_curve (AssayScalingChart *self, AssayScene *scene, const AssayBox *plot, const AssayAxis *axis,
           Curve curve)
{
  double last_x = NAN, last_y = NAN;

  for (guint i = 0; i < self->scaling->points->len; i++)
    {
      const AssayScalingPoint *point = assay_scaling_get_point (self->scaling, i);
      double x = map_point (self, plot, i), y;

      if (!isfinite (get_height (self, curve, i)))
        continue;
      y = assay_axis_map_y (axis, plot, get_height (self, curve, i));
      if (!isnan (last_x))
        assay_scene_add_line (scene, last_x, last_y, x, y, curves[curve].ink, curve == IDEAL);
      last_x = x;
      last_y = y;
      if (curve == IDEAL)
        continue;
      /* These two often lie behind load balance and scaling. */
      assay_scene_add_dot (scene, x, y,
                           DOT_RADIUS + (curve == PARALLEL || curve == COMPUTATION ? 2 : 0),
                           curves[curve].ink, 1);
      assay_scene_add_hotspot (
          scene, (AssayBox){ x - 7, y - 7, 14, 14 }, 0, i,
          g_strdup_printf ("%s\n%s: %.3f", assay_view_get_name (point->runs->view),
                           _ (curves[curve].name), get_value (self, curve, i)));
    }
}

/* A wide one, as of two repeats, ends with the plot. */
static void
add_interval (AssayScalingChart *self, AssayScene *scene, const AssayBox *plot,
              const AssayAxis *axis, guint index)
{
  const AssayScalingPoint *point = assay_scaling_get_point (self->scaling, index);
  double ends[] = { point->efficiency_high, point->efficiency_low };
  double x = map_point (self, plot, index);

  if (!isfinite (point->efficiency_high))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
    {
      double height = self->is_speedup ? log2 (ends[i] * point->ideal) : ends[i];

      ends[i] = round (assay_axis_map_y (axis, plot, CLAMP (height, axis->from, axis->to)));
      if (height >= axis->from && height <= axis->to)
        assay_scene_add_box (scene, (AssayBox){ x - DOT_RADIUS, ends[i], 2 * DOT_RADIUS + 1, 1 },
                             ASSAY_INK_BLUE, 1);
    }
  assay_scene_add_box (scene, (AssayBox){ x, ends[0], 1, ends[1] - ends[0] }, ASSAY_INK_BLUE, 1);
}

static void
add_x_axis (AssayScalingChart *self, AssayScene *scene, const AssayBox *plot)
{
  double bottom = plot->y + plot->height, free_from = 0;

  assay_scene_add_box (scene, (AssayBox){ plot->x, bottom, plot->width, 1 }, ASSAY_INK_AXIS, 1);
  for (guint i = 0; i < self->scaling->points->len; i++)
    {
      g_autofree char *label =
          assay_text_format ("%'u", assay_scaling_get_point (self->scaling, i)->n_threads);
      double x = map_point (self, plot, i);

      assay_scene_add_box (scene, (AssayBox){ x, plot->y, 1, plot->height }, ASSAY_INK_GRID, 1);
      assay_axis_add_x_label (scene, plot, x, label, &free_from);
    }
  assay_axis_add_x_title (scene, plot,
                          self->scaling->measured->is_of_ranks ? _ ("Ranks") : _ ("Threads"));
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayScalingChart *self = ASSAY_SCALING_CHART (chart);
  g_autofree char *subtitle = assay_scaling_name_baseline (self->scaling);
  AssayLegendEntry legend[N_CURVES];
  double low = 0, high = 1;
  guint n_entries = 0;
  AssayBox room, plot;
  AssayAxis axis;

  for (Curve curve = 0; curve < N_CURVES; curve++)
    {
      if (!is_shown (self, curve))
        continue;
      legend[n_entries++] =
          (AssayLegendEntry){ _ (curves[curve].name),
                              curve == IDEAL ? ASSAY_SWATCH_DASHES : ASSAY_SWATCH_LINE,
                              curves[curve].ink, 1 };
      for (guint i = 0; i < self->scaling->points->len; i++)
        {
          low = fmin (low, get_height (self, curve, i));
          high = fmax (high, get_height (self, curve, i));
        }
    }
  room = assay_header_add (scene, self->is_speedup ? _ ("Speedup") : _ ("Efficiencies"), subtitle,
                           legend, n_entries);
  room.height -= ASSAY_X_AXIS_HEIGHT;
  axis = self->is_speedup
             ? assay_axis_new_doubling (low, high)
             : assay_axis_new_rounded (low, high, ASSAY_UNIT_PLAIN, CLAMP (room.height / 24, 2, 6));
  plot = assay_axis_add_y_with_title (&axis, scene, &room,
                                      self->is_speedup ? _ ("Speedup") : _ ("Efficiency"));
  add_x_axis (self, scene, &plot);
  add_curve (self, scene, &plot, &axis, IDEAL);
  for (guint i = 0; i < self->scaling->points->len; i++)
    add_interval (self, scene, &plot, &axis, i);
  for (Curve curve = N_CURVES; curve-- > 0;)
    if (curve != IDEAL && is_shown (self, curve))
      add_curve (self, scene, &plot, &axis, curve);
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayScalingChart *self = ASSAY_SCALING_CHART (chart);
  AssayTable *values = assay_chart_values_new (_ ("Run"));
  Curve shown[N_CURVES];
  guint n_shown = 0;

  for (Curve curve = 0; curve < N_CURVES; curve++)
    if (is_shown (self, curve) && (curve != IDEAL || self->is_speedup))
      {
        shown[n_shown++] = curve;
        assay_chart_values_add_column (values, _ (curves[curve].name), ASSAY_UNIT_PLAIN, 0);
      }
  for (guint point = 0; point < self->scaling->points->len; point++)
    {
      g_autofree char *size =
          assay_view_describe_size (assay_scaling_get_point (self->scaling, point)->runs->view);
      double numbers[N_CURVES] = { 0 };

      for (guint i = 0; i < n_shown; i++)
        numbers[i] = get_value (self, shown[i], point);
      assay_chart_values_add_row (values, size, numbers);
    }
  return values;
}

static void
clear (AssayChart *chart)
{
  assay_scaling_unref (ASSAY_SCALING_CHART (chart)->scaling);
}

ASSAY_DEFINE_CHART (AssayScalingChart, assay_scaling_chart, ASSAY_TYPE_CHART, lay_out, tabulate,
                    NULL, clear)

AssayChart *
assay_scaling_chart_new (AssayScaling *scaling, AssayScalingAspect aspect)
{
  AssayScalingChart *self;

  if (aspect == ASSAY_SCALING_EVENTS)
    return assay_breakdown_chart_new (scaling);
  self = g_object_new (ASSAY_TYPE_SCALING_CHART, NULL);
  self->scaling = assay_scaling_ref (scaling);
  self->is_speedup = aspect == ASSAY_SCALING_SPEEDUP;
  assay_chart_set_shape (ASSAY_CHART (self),
                         &(AssayChartShape){ .width = 760, .height = 460, .min_height = 220 });
  return ASSAY_CHART (self);
}
