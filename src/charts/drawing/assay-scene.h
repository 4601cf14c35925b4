#pragma once

#include <pango/pangocairo.h>

#include "assay-palette.h"

/* A chart laid out: the marks to paint, in order, and what lies where. Lengths are in layout
 * units, which on screen are logical pixels. */

typedef struct
{
  double x, y, width, height;
} AssayBox;

typedef struct
{
  double width, height;

  gboolean dark;
  /* Text then sits on whole pixels, and dense data is drawn as one bar for each column: stroking
   * a noisy line would take longer than a frame. */
  gboolean is_screen;
  /* NULL for the system's sans-serif. */
  const char *font_family;
  /* How much of the title's line, from the right, the window's buttons cover. */
  double covered_width;
  /* For a figure in a paper: its height follows its content, and nobody can point at it for a name
   * in full. */
  gboolean is_for_print;
} AssayCanvas;

typedef enum
{
  ASSAY_MARK_BOX,
  /* The circle that fills the box. */
  ASSAY_MARK_DOT,
  /* These run from the box's first corner to the opposite one. */
  ASSAY_MARK_LINE,
  ASSAY_MARK_THIN_LINE,
  ASSAY_MARK_DASHED_LINE,
  ASSAY_MARK_TEXT,
  /* Columns one unit wide across the box, each filled from its top to its bottom. */
  ASSAY_MARK_BAND,
  /* A line through the columns' tops. */
  ASSAY_MARK_CURVE,
} AssayMarkKind;

typedef enum
{
  ASSAY_FONT_TITLE,
  ASSAY_FONT_HEADING,
  ASSAY_FONT_LABEL,
  ASSAY_FONT_NOTE,
} AssayFont;

typedef enum
{
  ASSAY_ALIGN_START,
  ASSAY_ALIGN_MIDDLE,
  ASSAY_ALIGN_END,
} AssayAlign;

typedef struct
{
  AssayMarkKind kind;
  AssayColor color;
  /* For text, what it covers. */
  AssayBox box;

  char *text;
  AssayFont font;
  AssayAlign align;
  /* Upright text reads from bottom to top. */
  gboolean upright;
  /* From the top of the line. */
  double baseline;

  /* NaN in a column without a value. */
  guint n_columns;
  double *tops, *bottoms;
  /* Of a band: stripes that rise to the right, on a pale ground. */
  gboolean is_hatched;
} AssayMark;

/* Something to point at and click. */
typedef struct
{
  AssayBox box;
  guint side;
  gsize key;
  char *tooltip;
} AssayHotspot;

typedef struct
{
  AssayCanvas canvas;
  char *title;
  /* For an SVG: from assay_chart_describe(), or NULL. */
  char *description;
  GArray *marks;    /* AssayMark */
  GArray *hotspots; /* AssayHotspot */
  /* AssayBox: the plots across which the chart's viewport runs from left to right. */
  GArray *plots;
  /* Of a chart that scrolls up and down: which of its rows are shown. */
  struct
  {
    guint first, n_shown, n_all;
  } rows;
  /* About how much higher the canvas would have to be for the rows that were left out. */
  double missing_height;
  /* What it says beyond its chart's values, or what a pointer's overlay shows, in lines that make
   * sense without the picture. */
  GString *readings;
  /* Makes the tooltip of a hotspot that has none, where there are too many to make them all. Such
   * a scene must not outlive its chart. */
  char *(*make_tooltip) (gpointer chart, gsize key);
  gpointer chart;

  /*< private >*/
  PangoLayout *ruler;
} AssayScene;

#define ASSAY_CURVE_WIDTH 1.4
#define ASSAY_LINE_WIDTH 2.0
#define ASSAY_DASH_LENGTH 4.0
/* From stripe to stripe along a row, and the strength of the ground between them. */
#define ASSAY_HATCH_PITCH 5
#define ASSAY_HATCH_GROUND 0.14

AssayScene *assay_scene_new (const AssayCanvas *canvas);
void assay_scene_free (AssayScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayScene, assay_scene_free)

/* Lets go of what ties the scene to its thread. That is the layout that measures text. */
void assay_scene_finish (AssayScene *scene);

/* Cuts off the room below the last mark. */
void assay_scene_trim (AssayScene *scene);

void assay_scene_add_box (AssayScene *scene, AssayBox box, AssayInk ink, double alpha);
void assay_scene_add_outline (AssayScene *scene, AssayBox box, AssayInk ink);
void assay_scene_add_dot (AssayScene *scene, double x, double y, double radius, AssayInk ink,
                          double alpha);
void assay_scene_add_line (AssayScene *scene, double x1, double y1, double x2, double y2,
                           AssayInk ink, gboolean is_dashed);
/* As much of it as lies in @clip. */
void assay_scene_add_arrow (AssayScene *scene, AssayBox from_to, const AssayBox *clip,
                            double alpha);
/* A level one, on whole pixels. */
void assay_scene_add_dashed_line (AssayScene *scene, double x1, double x2, double y, AssayInk ink);
/* Takes the arrays. @bottoms is NULL for a curve. */
void assay_scene_add_columns (AssayScene *scene, AssayBox box, guint n_columns, double *tops,
                              double *bottoms, AssayInk ink, double alpha);
void assay_scene_add_hatched_columns (AssayScene *scene, AssayBox box, guint n_columns,
                                      double *tops, double *bottoms, AssayInk ink, double alpha);

/* One line, centred on @y. Text wider than @max_width loses its middle, or its scope. Returns its
 * width. */
double assay_scene_add_text (AssayScene *scene, const char *text, AssayFont font, double x,
                             double y, AssayAlign align, double max_width);
/* A routine's name inside its box, unless so little of it fits that it would say nothing. */
void assay_scene_add_routine (AssayScene *scene, const char *label, const AssayBox *box);
/* Text that reads upwards, centred on the point. */
void assay_scene_add_upright_text (AssayScene *scene, const char *text, AssayFont font, double x,
                                   double y, double max_length);
/* A value on a dark plate, for what the pointer is at. It starts, is centred or ends at @x. */
void assay_scene_add_chip (AssayScene *scene, const char *text, double x, double y,
                           AssayAlign align);

double assay_scene_measure (AssayScene *scene, const char *text, AssayFont font);

/* Adds a line to the readings. @name may be NULL, and @side is -1 unless the chart has two. */
void assay_scene_note_reading (AssayScene *overlay, const char *name, int side, const char *value);

/* Takes @tooltip, which may be NULL. */
void assay_scene_add_hotspot (AssayScene *scene, AssayBox box, guint side, gsize key,
                              char *tooltip);
/* NULL if it has none, or @hotspot is NULL. */
char *assay_scene_dup_tooltip (const AssayScene *scene, const AssayHotspot *hotspot);
const AssayHotspot *assay_scene_find_hotspot (const AssayScene *scene, double x, double y);

/* The plot that is nearest to @x; NULL if the scene has none. */
const AssayBox *assay_scene_find_plot (const AssayScene *scene, double x);
