#include "assay-breakdown-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-team.h"
#include "assay-text.h"

#define MAX_BAR_WIDTH 90
#define REST_ALPHA 0.55

/* Here colours tell events apart, not their kinds. */
static const AssayInk inks[] = { ASSAY_INK_VERMILION, ASSAY_INK_SKY, ASSAY_INK_PURPLE,
                                 ASSAY_INK_GREEN, ASSAY_INK_YELLOW };

struct _AssayBreakdownChart
{
  AssayChart parent_instance;

  AssayScaling *scaling;
  guint n_named;
};

static const AssayScalingEvent *
event_at (AssayBreakdownChart *self, guint index)
{
  return &g_array_index (self->scaling->events, AssayScalingEvent, index);
}

static double
get_cost (AssayBreakdownChart *self, guint point)
{
  return fmax (assay_scaling_get_point (self->scaling, point)->whole, 0)
         * assay_scaling_get_weight (self->scaling, point);
}

/* From the top down, so that the worst event is uppermost and the rest takes what is left. */
static void
add_stack (AssayBreakdownChart *self, AssayScene *scene, const AssayBox *plot,
           const AssayAxis *axis, guint point, double x, double width)
{
  double level = get_cost (self, point), weight = assay_scaling_get_weight (self->scaling, point);

  for (guint i = 0; i <= self->n_named; i++)
    {
      gboolean is_rest = i == self->n_named;
      double cost = is_rest ? level : fmax (event_at (self, i)->times[point], 0) * weight;
      double top = round (assay_axis_map_y (axis, plot, level));
      AssayBox box = { x, top, width, round (assay_axis_map_y (axis, plot, level - cost)) - top };
      g_autofree char *time = assay_unit_format (self->scaling->measured->unit, cost / weight);

      assay_scene_add_box (scene, box, is_rest ? ASSAY_INK_AXIS : inks[i],
                           is_rest ? REST_ALPHA : 1);
      assay_scene_add_hotspot (
          scene, box, 0, is_rest ? G_MAXINT : i,
          g_strdup_printf (_ ("%s\n%s on the mean thread"),
                           is_rest ? _ ("All other events") : event_at (self, i)->name, time));
      level -= cost;
    }
}

static AssayBox
add_header (AssayBreakdownChart *self, AssayScene *scene)
{
  g_autofree char *subtitle = assay_scaling_name_baseline (self->scaling);
  AssayLegendEntry legend[G_N_ELEMENTS (inks) + 2];
  guint n = self->n_named;

  for (guint i = 0; i < n; i++)
    legend[i] = (AssayLegendEntry){ event_at (self, i)->label, ASSAY_SWATCH_BOX, inks[i], 1 };
  legend[n] =
      (AssayLegendEntry){ _ ("All other events"), ASSAY_SWATCH_BOX, ASSAY_INK_AXIS, REST_ALPHA };
  legend[n + 1] = (AssayLegendEntry){ _ ("Ideal"), ASSAY_SWATCH_DASHES, ASSAY_INK_TEXT, 1 };
  return assay_header_add (scene, _ ("The events that scale worst"), subtitle, legend, n + 2);
}

static char *
name_quantity (const AssayScaling *scaling)
{
  return g_strdup_printf (scaling->is_weak                 ? _ ("Mean %s")
                          : scaling->measured->is_of_ranks ? _ ("Total %s of all ranks")
                                                           : _ ("Total %s of all threads"),
                          scaling->measured->quantity);
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayBreakdownChart *self = ASSAY_BREAKDOWN_CHART (chart);
  const AssayScaling *scaling = self->scaling;
  AssayBox room = add_header (self, scene), plot;
  g_autofree char *quantity = name_quantity (scaling);
  double highest = 0, free_from = 0, spacing, width;
  AssayAxis axis;

  for (guint point = 0; point < scaling->points->len; point++)
    highest = fmax (highest, get_cost (self, point));
  room.height -= ASSAY_X_AXIS_HEIGHT;
  axis =
      assay_axis_new_rounded (0, highest, scaling->measured->unit, CLAMP (room.height / 24, 2, 8));
  plot = assay_axis_add_y_with_title (&axis, scene, &room, quantity);
  spacing = plot.width / scaling->points->len;
  width = fmax (round (fmin (0.7 * spacing, MAX_BAR_WIDTH)), 1);
  for (guint point = 0; point < scaling->points->len; point++)
    {
      double middle = plot.x + (point + 0.5) * spacing;
      g_autofree char *label =
          assay_text_format ("%'u", assay_scaling_get_point (scaling, point)->n_threads);

      add_stack (self, scene, &plot, &axis, point, round (middle - width / 2), width);
      assay_axis_add_x_label (scene, &plot, middle, label, &free_from);
    }
  assay_scene_add_dashed_line (scene, plot.x, plot.x + plot.width,
                               assay_axis_map_y (&axis, &plot, get_cost (self, 0)), ASSAY_INK_TEXT);
  assay_axis_add_x_title (scene, &plot,
                          scaling->measured->is_of_ranks ? _ ("Ranks") : _ ("Threads"));
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayBreakdownChart *self = ASSAY_BREAKDOWN_CHART (chart);
  const AssayScaling *scaling = self->scaling;
  AssayTable *values = assay_chart_values_new (_ ("Run"));
  g_autofree char *quantity = name_quantity (scaling);

  assay_chart_values_set_scope (values, "%s", quantity);
  for (guint i = 0; i <= self->n_named; i++)
    assay_chart_values_add_column (
        values, i < self->n_named ? event_at (self, i)->label : _ ("All other events"),
        scaling->measured->unit, 0);
  for (guint point = 0; point < scaling->points->len; point++)
    {
      g_autofree char *size =
          assay_view_describe_size (assay_scaling_get_point (scaling, point)->runs->view);
      double costs[G_N_ELEMENTS (inks) + 1] = { 0 }, rest = get_cost (self, point);

      for (guint i = 0; i < self->n_named; i++)
        {
          costs[i] = fmax (event_at (self, i)->times[point], 0)
                     * assay_scaling_get_weight (scaling, point);
          rest -= costs[i];
        }
      costs[self->n_named] = rest;
      assay_chart_values_add_row (values, size, costs);
    }
  return values;
}

static void
clear (AssayChart *chart)
{
  assay_scaling_unref (ASSAY_BREAKDOWN_CHART (chart)->scaling);
}

ASSAY_DEFINE_CHART (AssayBreakdownChart, assay_breakdown_chart, ASSAY_TYPE_CHART, lay_out, tabulate,
                    NULL, clear)

AssayChart *
assay_breakdown_chart_new (AssayScaling *scaling)
{
  AssayBreakdownChart *self = g_object_new (ASSAY_TYPE_BREAKDOWN_CHART, NULL);

  self->scaling = assay_scaling_ref (scaling);
  while (self->n_named < MIN (G_N_ELEMENTS (inks), scaling->events->len)
         && event_at (self, self->n_named)->loss > 0)
    self->n_named++;
  assay_chart_set_shape (ASSAY_CHART (self),
                         &(AssayChartShape){ .width = 800, .height = 460, .min_height = 230 });
  return ASSAY_CHART (self);
}
