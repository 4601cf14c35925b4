#include "assay-scatter-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-text.h"

/* Dots that fall into one square of this size are drawn once. */
#define CELL_SIZE 3
#define MAX_LARGE_DOTS 1000

struct _AssayScatterChart
{
  AssayChart parent_instance;

  AssayScatter *scatter;
  AssayClusters *clusters;
  AssaySpan ranges[2];
  guint n_without_dot;
};

static gboolean
has_dot (const AssayScatter *scatter, guint nth)
{
  return isfinite (scatter->values[0][nth]) && isfinite (scatter->values[1][nth]);
}

static AssayInk
get_ink (AssayScatterChart *self, int cluster)
{
  return assay_clusters_are_several (self->clusters) ? assay_ink_for_cluster (cluster)
                                                     : ASSAY_INK_BLUE;
}

static AssayBox
add_header (AssayScatterChart *self, AssayScene *scene)
{
  const AssayClusters *clusters = self->clusters;
  g_autofree char *title = assay_scatter_describe (self->scatter);
  g_autoptr (GString) subtitle = g_string_new (assay_view_get_name (self->scatter->view));
  AssayLegendEntry legend[ASSAY_N_CLUSTER_INKS + 2];
  guint n_entries = 0;

  for (guint i = 0; i < clusters->list->len; i++)
    {
      const AssayCluster *cluster = assay_clusters_get (clusters, i);

      if (cluster->number < ASSAY_N_CLUSTER_INKS)
        legend[n_entries++] =
            (AssayLegendEntry){ assay_clusters_are_several (clusters) ? cluster->name
                                                                      : _ ("A thread"),
                                ASSAY_SWATCH_DOT, get_ink (self, cluster->number), 1 };
    }
  if (!isnan (self->scatter->fit.r))
    legend[n_entries++] =
        (AssayLegendEntry){ _ ("Least squares"), ASSAY_SWATCH_DASHES, ASSAY_INK_DIM_TEXT, 1 };
  if (self->n_without_dot > 0)
    assay_text_add_clause (subtitle,
                           assay_ngettext ("%'u thread has no value", "%'u threads have no value",
                                           self->n_without_dot),
                           self->n_without_dot);
  return assay_header_add (scene, title, subtitle->str, legend, n_entries);
}

static void
add_fit (AssayScatterChart *self, AssayScene *scene, const AssayBox *plot, const AssayAxis axes[2])
{
  const AssayFit *fit = &self->scatter->fit;
  AssaySpan x = self->ranges[0];

  /* Cut to where it lies within the plot. */
  if (fit->slope != 0)
    {
      double at_bottom = (axes[1].from - fit->intercept) / fit->slope,
             at_top = (axes[1].to - fit->intercept) / fit->slope;

      x = (AssaySpan){ fmax (x.from, fmin (at_bottom, at_top)),
                       fmin (x.to, fmax (at_bottom, at_top)) };
    }
  if (isfinite (fit->r + fit->slope + fit->intercept) && x.from < x.to)
    assay_scene_add_line (scene, assay_axis_map_x (&axes[0], plot, x.from),
                          assay_axis_map_y (&axes[1], plot, fit->intercept + fit->slope * x.from),
                          assay_axis_map_x (&axes[0], plot, x.to),
                          assay_axis_map_y (&axes[1], plot, fit->intercept + fit->slope * x.to),
                          ASSAY_INK_DIM_TEXT, TRUE);
}

static void
add_dots (AssayScatterChart *self, AssayScene *scene, const AssayBox *plot, const AssayAxis axes[2])
{
  const AssayScatter *scatter = self->scatter;
  guint n_threads = assay_view_get_n_threads (scatter->view);
  gsize n_columns = (gsize) (plot->width / CELL_SIZE) + 2;
  g_autofree guint16 *inks_drawn =
      g_new0 (guint16, n_columns * ((gsize) (plot->height / CELL_SIZE) + 2));
  double radius = n_threads <= MAX_LARGE_DOTS ? 4.5 : 2.5;

  G_STATIC_ASSERT (ASSAY_N_INKS <= 16);
  for (guint nth = 0; nth < n_threads; nth++)
    {
      guint thread = assay_view_get_thread (scatter->view, nth);
      AssayInk ink = get_ink (self, self->clusters->cluster_of[thread]);
      g_autofree char *first = NULL;
      g_autofree char *second = NULL;
      guint16 *cell;
      double x, y;

      if (!has_dot (scatter, nth))
        continue;
      x = assay_axis_map_x (&axes[0], plot, scatter->values[0][nth]);
      y = assay_axis_map_y (&axes[1], plot, scatter->values[1][nth]);
      cell = &inks_drawn[(gsize) ((y - plot->y) / CELL_SIZE) * n_columns
                         + (gsize) ((x - plot->x) / CELL_SIZE)];
      if (*cell & 1 << ink)
        continue;
      *cell |= 1 << ink;
      first = assay_unit_format (scatter->units[0], scatter->values[0][nth]);
      second = assay_unit_format (scatter->units[1], scatter->values[1][nth]);
      assay_scene_add_dot (scene, x, y, radius, ink, 0.8);
      assay_scene_add_hotspot (scene, (AssayBox){ x - radius, y - radius, 2 * radius, 2 * radius },
                               0, thread,
                               g_strdup_printf (_ ("Thread %u: %s and %s"), thread, first, second));
    }
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayScatterChart *self = ASSAY_SCATTER_CHART (chart);
  const AssayScatter *scatter = self->scatter;
  AssayBox room = add_header (self, scene), plot;
  AssayAxis axes[2];

  if (self->ranges[0].from > self->ranges[0].to)
    {
      assay_header_add_placeholder (scene, &room, _ ("No thread has a value"));
      return;
    }
  room.height -= ASSAY_X_AXIS_HEIGHT;
  room.width -= 12;
  for (guint i = 0; i < 2; i++)
    axes[i] = assay_axis_new_around (self->ranges[i].from, self->ranges[i].to, scatter->units[i],
                                     CLAMP (i == 0 ? room.width / 110 : room.height / 34, 2, 8));
  plot = assay_axis_add_y_with_title (&axes[1], scene, &room, scatter->titles[1]);
  assay_axis_add_x_grid (&axes[0], scene, &plot);
  assay_axis_add_x_labels (&axes[0], scene, &plot, scatter->titles[0]);
  add_dots (self, scene, &plot, axes);
  add_fit (self, scene, &plot, axes);
}

static AssayTable *
tabulate (AssayChart *chart)
{
  const AssayScatter *scatter = ASSAY_SCATTER_CHART (chart)->scatter;
  AssayTable *values =
      assay_chart_values_new_of_threads (assay_view_has_thread_selection (scatter->view));

  for (guint i = 0; i < 2; i++)
    assay_chart_values_add_column (values, scatter->titles[i], scatter->units[i],
                                   i == 0 ? ASSAY_COLUMN_RANKED : 0);
  for (guint nth = 0; nth < assay_view_get_n_threads (scatter->view); nth++)
    if (has_dot (scatter, nth))
      assay_chart_values_add_thread (
          values, assay_view_get_thread (scatter->view, nth),
          (double[]){ scatter->values[0][nth], scatter->values[1][nth] });
  return values;
}

static void
clear (AssayChart *chart)
{
  assay_scatter_free (ASSAY_SCATTER_CHART (chart)->scatter);
  assay_clusters_unref (ASSAY_SCATTER_CHART (chart)->clusters);
}

ASSAY_DEFINE_CHART (AssayScatterChart, assay_scatter_chart, ASSAY_TYPE_CHART, lay_out, tabulate,
                    NULL, clear)

AssayChart *
assay_scatter_chart_new (AssayScatter *scatter, AssayClusters *clusters)
{
  AssayScatterChart *self = g_object_new (ASSAY_TYPE_SCATTER_CHART, NULL);

  self->ranges[0] = self->ranges[1] = (AssaySpan){ INFINITY, -INFINITY };
  self->scatter = scatter;
  self->clusters = assay_clusters_ref (clusters);
  for (guint nth = 0; nth < assay_view_get_n_threads (scatter->view); nth++)
    for (guint i = 0; i < 2 && has_dot (scatter, nth); i++)
      self->ranges[i] = (AssaySpan){ fmin (self->ranges[i].from, scatter->values[i][nth]),
                                     fmax (self->ranges[i].to, scatter->values[i][nth]) };
  for (guint nth = 0; nth < assay_view_get_n_threads (scatter->view); nth++)
    self->n_without_dot += !has_dot (scatter, nth);
  assay_chart_set_shape (ASSAY_CHART (self),
                         &(AssayChartShape){ .width = 720, .height = 520, .min_height = 220 });
  return ASSAY_CHART (self);
}
