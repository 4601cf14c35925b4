#include "assay-activity-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-axis.h"
#include "assay-captions.h"
#include "assay-chart-values.h"
#include "assay-header.h"
#include "assay-text.h"

#define ROW_HEIGHT 28
#define BAR_HEIGHT 22
#define FRAME_HEIGHT 112
#define GAP 8
/* Light enough for text. */
#define FILL_ALPHA 0.62
#define IDLE_ALPHA 0.35

struct _AssayActivityChart
{
  AssayChart parent_instance;

  AssayActivities *activities;
  /* Its rows are the parts of the bars. */
  AssayTable *parts;
  gboolean is_bare, has_cpu, has_devices;
};

static double
get_number (AssayActivityChart *self, gsize row, const char *column)
{
  return assay_table_get_number (self->parts, row, assay_table_find_column (self->parts, column));
}

/* As much of its name and share as has room. */
static void
label_part (AssayScene *scene, const AssayBox *box, const char *name, const char *share)
{
  g_autofree char *both = g_strjoin (" ", name, share, NULL);
  const char *const texts[] = { both, name };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (assay_scene_measure (scene, texts[i], ASSAY_FONT_LABEL) + GAP <= box->width)
      {
        assay_scene_add_text (scene, texts[i], ASSAY_FONT_LABEL, box->x + box->width / 2,
                              box->y + box->height / 2, ASSAY_ALIGN_MIDDLE, INFINITY);
        return;
      }
}

static void
add_parts (AssayActivityChart *self, AssayScene *scene, const AssayBox *plot, double row_height)
{
  double done[2] = { 0, 0 };

  for (gsize row = 0; row < assay_table_get_n_rows (self->parts); row++)
    {
      guint bar = self->has_cpu && assay_table_is_on_device (self->parts, row);
      AssayActivity activity = assay_table_get_activity (self->parts, row);
      double from = round (plot->width * done[bar] / 100);
      g_autofree char *share =
          assay_unit_format (ASSAY_UNIT_PERCENT, get_number (self, row, "percent"));
      g_autofree char *time = assay_unit_format (self->activities->metric->program->unit,
                                                 get_number (self, row, "time"));
      AssayBox box = { plot->x + from,
                       round (plot->y + (bar + 0.5) * row_height - BAR_HEIGHT / 2.0), 0,
                       BAR_HEIGHT };

      done[bar] = CLAMP (done[bar] + get_number (self, row, "percent"), done[bar], 100);
      box.width = round (plot->width * done[bar] / 100) - from;
      assay_scene_add_box (scene, box, assay_ink_for_row (self->parts, row),
                           activity == ASSAY_ACTIVITY_IDLE ? IDLE_ALPHA : FILL_ALPHA);
      label_part (scene, &box, assay_activity_get_title (activity), share);
      assay_scene_add_hotspot (
          scene, box, 0, row,
          g_strdup_printf ("%s: %s (%s)", assay_activity_get_title (activity), time, share));
    }
}

static AssayBox
add_header (AssayActivityChart *self, AssayScene *scene)
{
  AssayView *view = self->activities->view;
  g_autoptr (GString) subtitle = g_string_new (assay_view_get_name (view));
  g_autofree char *size = assay_view_describe_size (view);
  gboolean is_used[ASSAY_N_INKS] = { FALSE };
  AssayLegendEntry legend[ASSAY_N_INKS];

  assay_text_add_clause (subtitle, "%s", size);
  assay_view_add_time_clause (view, subtitle);
  for (gsize row = 0; row < assay_table_get_n_rows (self->parts); row++)
    is_used[assay_ink_for_row (self->parts, row)] = TRUE;
  return assay_header_add (scene, _ ("What the run did"), subtitle->str, legend,
                           assay_legend_list_event_kinds (legend, is_used, FILL_ALPHA));
}

static void
lay_out (AssayChart *chart, AssayScene *scene)
{
  AssayActivityChart *self = ASSAY_ACTIVITY_CHART (chart);
  const AssayMetric *metric = self->activities->metric;
  const char *const names[] = { self->has_cpu ? _ ("CPU") : _ ("GPU"), _ ("GPU") };
  guint n_bars = MAX (self->has_cpu + self->has_devices, 1);
  AssayBox plot = { ASSAY_CHART_MARGIN, 0, scene->canvas.width - 2 * ASSAY_CHART_MARGIN,
                    scene->canvas.height };
  double indent = 0;

  if (self->is_bare)
    scene->title = g_strdup (_ ("What the run did"));
  else
    plot = add_header (self, scene);
  if (!assay_activities_add_up (self->activities))
    {
      assay_header_add_placeholder (scene, &plot,
                                    _ ("The values of this run do not add up to a whole."));
      return;
    }
  plot.height -= self->is_bare ? 0 : ASSAY_X_AXIS_HEIGHT;
  for (guint bar = 0; self->has_devices && bar < MIN (n_bars, G_N_ELEMENTS (names)); bar++)
    indent = fmax (indent, GAP
                               + assay_scene_add_text (scene, names[bar], ASSAY_FONT_NOTE, plot.x,
                                                       plot.y + (bar + 0.5) * plot.height / n_bars,
                                                       ASSAY_ALIGN_START, INFINITY));
  plot.x += round (indent);
  plot.width -= round (indent);
  add_parts (self, scene, &plot, plot.height / n_bars);
  if (!self->is_bare)
    {
      AssayAxis axis = assay_axis_new_exact (scene, 0, self->activities->run_time,
                                             metric->program->unit, plot.width);

      assay_axis_add_x_labels (&axis, scene, &plot, assay_metric_get_title (metric));
    }
}

static AssayTable *
tabulate (AssayChart *chart)
{
  AssayActivityChart *self = ASSAY_ACTIVITY_CHART (chart);
  AssayTable *values = assay_chart_values_new (_ ("Activity"));

  assay_chart_values_add_column (values, assay_metric_get_title (self->activities->metric),
                                 self->activities->metric->program->unit, ASSAY_COLUMN_RANKED);
  assay_chart_values_add_column (values, _ ("Share"), ASSAY_UNIT_PERCENT, 0);
  for (gsize row = 0; row < assay_table_get_n_rows (self->parts); row++)
    {
      const char *title = assay_activity_get_title (assay_table_get_activity (self->parts, row));
      g_autofree char *name = assay_table_is_on_device (self->parts, row)
                                  ? g_strdup_printf ("%s (%s)", title, _ ("GPU"))
                                  : g_strdup (title);

      assay_chart_values_add_row (
          values, name,
          (double[]){ get_number (self, row, "time"), get_number (self, row, "percent") });
    }
  return values;
}

static void
clear (AssayChart *chart)
{
  assay_activities_unref (ASSAY_ACTIVITY_CHART (chart)->activities);
  g_object_unref (ASSAY_ACTIVITY_CHART (chart)->parts);
}

ASSAY_DEFINE_CHART (AssayActivityChart, assay_activity_chart, ASSAY_TYPE_CHART, lay_out, tabulate,
                    NULL, clear)

AssayChart *
assay_activity_chart_new (AssayActivities *activities, gboolean is_bare)
{
  AssayActivityChart *self = g_object_new (ASSAY_TYPE_ACTIVITY_CHART, NULL);
  int height;

  self->activities = assay_activities_ref (activities);
  self->parts = assay_activities_to_table (activities);
  self->is_bare = is_bare;
  self->has_cpu = !isnan (activities->of_cpu[ASSAY_ACTIVITY_WORK]);
  self->has_devices = !isnan (activities->of_devices);
  height = ROW_HEIGHT * MAX (self->has_cpu + self->has_devices, 1) + (is_bare ? 0 : FRAME_HEIGHT);
  assay_chart_set_shape (
      ASSAY_CHART (self),
      &(AssayChartShape){ .width = 900, .height = height, .min_height = height });
  return ASSAY_CHART (self);
}
