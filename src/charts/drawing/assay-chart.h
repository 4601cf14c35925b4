#pragma once

#include "assay-scene.h"
#include "assay-table.h"

/* A picture that lays itself out, at any size and in either theme, as a scene. Its data is fixed;
 * the part that is shown and the part that is selected can change. */
#define ASSAY_TYPE_CHART (assay_chart_get_type ())
G_DECLARE_DERIVABLE_TYPE (AssayChart, assay_chart, ASSAY, CHART, GObject)

struct _AssayChartClass
{
  GObjectClass parent_class;

  void (*lay_out) (AssayChart *self, AssayScene *scene);
  /* As assay_chart_tabulate(), with the help of assay-chart-values.h. */
  AssayTable *(*tabulate) (AssayChart *self);
  /* Adds to @overlay what is shown for a pointer at @position along the x axis and at the height
   * @y. */
  void (*point) (AssayChart *self, const AssayScene *scene, double position, double y,
                 AssayScene *overlay);
  /* Frees what the subclass holds. */
  void (*clear) (AssayChart *self);
};

/* Defines a kind of chart with those four functions, of which the last two may be NULL. */
#define ASSAY_DEFINE_CHART(TypeName, type_name, PARENT, lay_out_func, tabulate_func, point_func,   \
                           clear_func)                                                             \
  G_DEFINE_FINAL_TYPE (TypeName, type_name, PARENT)                                                \
  static void type_name##_class_init (TypeName##Class *klass)                                      \
  {                                                                                                \
    ASSAY_CHART_CLASS (klass)->lay_out = (lay_out_func);                                           \
    ASSAY_CHART_CLASS (klass)->tabulate = (tabulate_func);                                         \
    ASSAY_CHART_CLASS (klass)->point = (point_func);                                               \
    ASSAY_CHART_CLASS (klass)->clear = (clear_func);                                               \
  }                                                                                                \
  static void type_name##_init (TypeName *self) {}

typedef struct
{
  double from, to;
} AssaySpan;

typedef struct
{
  /* The size that it is exported at unless another is asked for. */
  int width, height;
  /* Below this its labels have no room. */
  int min_height;
  /* Above this it only adds blank space. 0 for a chart that fills any height. */
  int max_height;

  /* Along the x axis, for a chart that zooms; empty for one that does not. */
  AssaySpan extent;
  /* The width of one sample or thread. */
  double grain;
  gboolean is_selectable;
} AssayChartShape;

/* For subclasses, when they are made. */
void assay_chart_set_shape (AssayChart *self, const AssayChartShape *shape);
const AssayChartShape *assay_chart_get_shape (AssayChart *self);

AssayScene *assay_chart_lay_out (AssayChart *self, const AssayCanvas *canvas);
/* The values that it draws: of the selection if it has one, and else of the viewport. */
AssayTable *assay_chart_tabulate (AssayChart *self);
/* What to paint over @scene for a pointer there, or NULL. */
AssayScene *assay_chart_point (AssayChart *self, const AssayScene *scene, double x, double y);

gboolean assay_chart_can_zoom (AssayChart *self);
/* The part of the extent that is shown. Setting it moves and widens it as far as needed. */
AssaySpan assay_chart_get_viewport (AssayChart *self);
void assay_chart_set_viewport (AssayChart *self, AssaySpan viewport);
/* Cuts @part to the extent instead of moving it. Its ends can be infinite. */
void assay_chart_show_part (AssayChart *self, AssaySpan part);
/* A factor above 1 shows less. @fixed stays where it is. */
void assay_chart_zoom (AssayChart *self, double factor, double fixed);
/* The position along the x axis of a point in @plot; it may lie outside the viewport. */
double assay_chart_find_position (AssayChart *self, const AssayBox *plot, double x);

/* Empty for none. Setting it orders the ends, and rounds them to whole grains in the extent. */
AssaySpan assay_chart_get_selection (AssayChart *self);
void assay_chart_set_selection (AssayChart *self, AssaySpan selection);

/* The selection if there is one, and else the viewport. */
AssaySpan assay_chart_get_focus (AssayChart *self);
gboolean assay_chart_has_selection (AssayChart *self);

/* For a chart whose rows do not all fit. It starts earlier where that leaves no room unused. */
guint assay_chart_get_first_row (AssayChart *self);
void assay_chart_set_first_row (AssayChart *self, guint row);
