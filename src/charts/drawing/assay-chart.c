#include "assay-chart.h"

#include <math.h>

/* The closest zoom shows this many samples or threads. */
#define MIN_GRAINS 8

typedef struct
{
  AssayChartShape shape;
  AssaySpan viewport, selection;
  guint first_row;
} AssayChartPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (AssayChart, assay_chart, G_TYPE_OBJECT)

static void
assay_chart_finalize (GObject *object)
{
  if (ASSAY_CHART_GET_CLASS (object)->clear != NULL)
    ASSAY_CHART_GET_CLASS (object)->clear (ASSAY_CHART (object));
  G_OBJECT_CLASS (assay_chart_parent_class)->finalize (object);
}

static void
assay_chart_class_init (AssayChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_chart_finalize;
}

static void
assay_chart_init (AssayChart *self)
{
}

static AssayChartPrivate *
get_private (AssayChart *self)
{
  return assay_chart_get_instance_private (self);
}

void
assay_chart_set_shape (AssayChart *self, const AssayChartShape *shape)
{
  get_private (self)->shape = *shape;
  get_private (self)->viewport = shape->extent;
}

const AssayChartShape *
assay_chart_get_shape (AssayChart *self)
{
  return &get_private (self)->shape;
}

AssayScene *
assay_chart_lay_out (AssayChart *self, const AssayCanvas *canvas)
{
  AssayScene *scene = assay_scene_new (canvas);

  assay_scene_add_box (scene, (AssayBox){ 0, 0, ceil (canvas->width), ceil (canvas->height) },
                       ASSAY_INK_BACKGROUND, 1);
  ASSAY_CHART_GET_CLASS (self)->lay_out (self, scene);
  assay_scene_finish (scene);
  return scene;
}

AssayTable *
assay_chart_tabulate (AssayChart *self)
{
  return ASSAY_CHART_GET_CLASS (self)->tabulate (self);
}

AssayScene *
assay_chart_point (AssayChart *self, const AssayScene *scene, double x, double y)
{
  const AssayBox *plot = assay_scene_find_plot (scene, x);
  AssayScene *overlay;

  if (ASSAY_CHART_GET_CLASS (self)->point == NULL || plot == NULL || x < plot->x
      || x >= plot->x + plot->width)
    return NULL;
  overlay = assay_scene_new (&scene->canvas);
  ASSAY_CHART_GET_CLASS (self)->point (
      self, scene, assay_chart_find_position (self, plot, floor (x)), y, overlay);
  assay_scene_finish (overlay);
  return overlay;
}

gboolean
assay_chart_can_zoom (AssayChart *self)
{
  const AssayChartShape *shape = assay_chart_get_shape (self);

  return shape->extent.to - shape->extent.from > MIN_GRAINS * shape->grain;
}

AssaySpan
assay_chart_get_viewport (AssayChart *self)
{
  return get_private (self)->viewport;
}

static double
limit_width (AssayChart *self, double width)
{
  const AssayChartShape *shape = assay_chart_get_shape (self);

  return fmin (fmax (width, MIN_GRAINS * shape->grain), shape->extent.to - shape->extent.from);
}

void
assay_chart_set_viewport (AssayChart *self, AssaySpan viewport)
{
  AssaySpan extent = assay_chart_get_shape (self)->extent;
  double width = limit_width (self, viewport.to - viewport.from);
  double from = fmax (fmin (viewport.from, extent.to - width), extent.from);

  get_private (self)->viewport = (AssaySpan){ from, from + width };
}

void
assay_chart_show_part (AssayChart *self, AssaySpan part)
{
  AssaySpan extent = assay_chart_get_shape (self)->extent;

  assay_chart_set_viewport (
      self, (AssaySpan){ fmax (part.from, extent.from), fmin (part.to, extent.to) });
}

void
assay_chart_zoom (AssayChart *self, double factor, double fixed)
{
  AssaySpan viewport = assay_chart_get_viewport (self);
  double old_width = viewport.to - viewport.from, width = limit_width (self, old_width / factor);
  double from = fixed - (fixed - viewport.from) * width / old_width;

  assay_chart_set_viewport (self, (AssaySpan){ from, from + width });
}

double
assay_chart_find_position (AssayChart *self, const AssayBox *plot, double x)
{
  AssaySpan viewport = assay_chart_get_viewport (self);

  return viewport.from + (x - plot->x) / plot->width * (viewport.to - viewport.from);
}

AssaySpan
assay_chart_get_selection (AssayChart *self)
{
  return get_private (self)->selection;
}

gboolean
assay_chart_has_selection (AssayChart *self)
{
  return get_private (self)->selection.to > get_private (self)->selection.from;
}

AssaySpan
assay_chart_get_focus (AssayChart *self)
{
  return assay_chart_has_selection (self) ? get_private (self)->selection
                                          : get_private (self)->viewport;
}

static double
snap (const AssayChartShape *shape, double position)
{
  double snapped =
      shape->extent.from + round ((position - shape->extent.from) / shape->grain) * shape->grain;

  return CLAMP (snapped, shape->extent.from, shape->extent.to);
}

void
assay_chart_set_selection (AssayChart *self, AssaySpan selection)
{
  const AssayChartShape *shape = assay_chart_get_shape (self);

  if (shape->is_selectable)
    get_private (self)->selection =
        (AssaySpan){ snap (shape, fmin (selection.from, selection.to)),
                     snap (shape, fmax (selection.from, selection.to)) };
}

guint
assay_chart_get_first_row (AssayChart *self)
{
  return get_private (self)->first_row;
}

void
assay_chart_set_first_row (AssayChart *self, guint row)
{
  get_private (self)->first_row = row;
}
