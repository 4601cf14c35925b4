#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-scene-private.h"

#define BOTTOM_MARGIN 8
#define ARROW_HEAD_LENGTH 6
#define ARROW_HEAD_ANGLE 0.45

static void
clear_mark (gpointer data)
{
  AssayMark *mark = data;

  g_free (mark->text);
  g_free (mark->tops);
  g_free (mark->bottoms);
}

static void
clear_hotspot (gpointer hotspot)
{
  g_free (((AssayHotspot *) hotspot)->tooltip);
}

AssayScene *
assay_scene_new (const AssayCanvas *canvas)
{
  AssayScene *scene = g_new0 (AssayScene, 1);

  scene->canvas = *canvas;
  scene->canvas.font_family =
      g_intern_string (canvas->font_family != NULL ? canvas->font_family : "Sans");
  scene->marks = g_array_new (FALSE, FALSE, sizeof (AssayMark));
  g_array_set_clear_func (scene->marks, clear_mark);
  scene->hotspots = g_array_new (FALSE, FALSE, sizeof (AssayHotspot));
  g_array_set_clear_func (scene->hotspots, clear_hotspot);
  scene->plots = g_array_new (FALSE, FALSE, sizeof (AssayBox));
  scene->readings = g_string_new (NULL);

  return scene;
}

void
assay_scene_finish (AssayScene *scene)
{
  g_clear_object (&scene->ruler);
}

void
assay_scene_free (AssayScene *scene)
{
  assay_scene_finish (scene);
  g_free (scene->title);
  g_free (scene->description);
  g_array_unref (scene->marks);
  g_array_unref (scene->hotspots);
  g_array_unref (scene->plots);
  g_string_free (scene->readings, TRUE);
  g_free (scene);
}

void
assay_scene_trim (AssayScene *scene)
{
  double bottom = 0;

  /* The first mark is the background. */
  for (guint i = 1; i < scene->marks->len; i++)
    {
      const AssayBox *box = &g_array_index (scene->marks, AssayMark, i).box;

      bottom = fmax (bottom, box->y + fmax (box->height, 0));
    }
  scene->canvas.height = fmin (scene->canvas.height, ceil (bottom) + BOTTOM_MARGIN);
}

void
assay_scene_note_reading (AssayScene *overlay, const char *name, int side, const char *value)
{
  if (overlay->readings->len > 0)
    g_string_append_c (overlay->readings, '\n');
  if (name != NULL)
    g_string_append_printf (overlay->readings, "%s: ", name);
  if (side < 0)
    g_string_append (overlay->readings, value);
  else
    g_string_append_printf (overlay->readings, side == 0 ? _ ("A %s") : _ ("B %s"), value);
}

AssayMark *
assay_scene_add_mark (AssayScene *scene, AssayMarkKind kind, AssayBox box, AssayInk ink,
                      double alpha)
{
  AssayMark mark = { .kind = kind,
                     .box = box,
                     .color = assay_ink_get_color (ink, scene->canvas.dark, alpha) };

  g_array_append_val (scene->marks, mark);
  return &g_array_index (scene->marks, AssayMark, scene->marks->len - 1);
}

void
assay_scene_add_box (AssayScene *scene, AssayBox box, AssayInk ink, double alpha)
{
  if (box.width > 0 && box.height > 0)
    assay_scene_add_mark (scene, ASSAY_MARK_BOX, box, ink, alpha);
}

void
assay_scene_add_outline (AssayScene *scene, AssayBox box, AssayInk ink)
{
  for (int side = 0; side < 2; side++)
    {
      assay_scene_add_box (
          scene, (AssayBox){ box.x, box.y + side * (box.height - 1), box.width, 1 }, ink, 1);
      assay_scene_add_box (
          scene, (AssayBox){ box.x + side * (box.width - 1), box.y, 1, box.height }, ink, 1);
    }
}

void
assay_scene_add_dot (AssayScene *scene, double x, double y, double radius, AssayInk ink,
                     double alpha)
{
  assay_scene_add_mark (scene, ASSAY_MARK_DOT,
                        (AssayBox){ x - radius, y - radius, 2 * radius, 2 * radius }, ink, alpha);
}

void
assay_scene_add_line (AssayScene *scene, double x1, double y1, double x2, double y2, AssayInk ink,
                      gboolean is_dashed)
{
  assay_scene_add_mark (scene, is_dashed ? ASSAY_MARK_DASHED_LINE : ASSAY_MARK_LINE,
                        (AssayBox){ x1, y1, x2 - x1, y2 - y1 }, ink, 1);
}

/* Narrows the part, from 0 to 1, of a line that lies between two bounds on one axis. */
static void
clip_line (double start, double length, double low, double high, double part[2])
{
  if (length == 0)
    {
      part[1] = start >= low && start <= high ? part[1] : -1;
      return;
    }
  part[0] = fmax (part[0], fmin ((low - start) / length, (high - start) / length));
  part[1] = fmin (part[1], fmax ((low - start) / length, (high - start) / length));
}

void
assay_scene_add_arrow (AssayScene *scene, AssayBox from_to, const AssayBox *clip, double alpha)
{
  double part[2] = { 0, 1 }, angle = atan2 (from_to.height, from_to.width);

  clip_line (from_to.x, from_to.width, clip->x, clip->x + clip->width, part);
  clip_line (from_to.y, from_to.height, clip->y, clip->y + clip->height, part);
  if (part[0] >= part[1])
    return;
  assay_scene_add_mark (
      scene, ASSAY_MARK_THIN_LINE,
      (AssayBox){ from_to.x + part[0] * from_to.width, from_to.y + part[0] * from_to.height,
                  (part[1] - part[0]) * from_to.width, (part[1] - part[0]) * from_to.height },
      ASSAY_INK_TEXT, alpha);
  for (int side = -1; side <= 1 && part[1] == 1; side += 2)
    assay_scene_add_mark (scene, ASSAY_MARK_THIN_LINE,
                          (AssayBox){ from_to.x + from_to.width, from_to.y + from_to.height,
                                      -ARROW_HEAD_LENGTH * cos (angle + side * ARROW_HEAD_ANGLE),
                                      -ARROW_HEAD_LENGTH * sin (angle + side * ARROW_HEAD_ANGLE) },
                          ASSAY_INK_TEXT, alpha);
}

void
assay_scene_add_dashed_line (AssayScene *scene, double x1, double x2, double y, AssayInk ink)
{
  assay_scene_add_mark (scene, ASSAY_MARK_DASHED_LINE,
                        (AssayBox){ x1, floor (y) + 0.5, x2 - x1, 0 }, ink, 1);
}

void
assay_scene_add_columns (AssayScene *scene, AssayBox box, guint n_columns, double *tops,
                         double *bottoms, AssayInk ink, double alpha)
{
  AssayMark *mark = assay_scene_add_mark (
      scene, bottoms != NULL ? ASSAY_MARK_BAND : ASSAY_MARK_CURVE, box, ink, alpha);

  mark->n_columns = n_columns;
  mark->tops = tops;
  mark->bottoms = bottoms;
}

void
assay_scene_add_hatched_columns (AssayScene *scene, AssayBox box, guint n_columns, double *tops,
                                 double *bottoms, AssayInk ink, double alpha)
{
  assay_scene_add_columns (scene, box, n_columns, tops, bottoms, ink, alpha);
  g_array_index (scene->marks, AssayMark, scene->marks->len - 1).is_hatched = TRUE;
}

void
assay_scene_add_hotspot (AssayScene *scene, AssayBox box, guint side, gsize key, char *tooltip)
{
  g_array_append_vals (scene->hotspots, &(AssayHotspot){ box, side, key, tooltip }, 1);
}

char *
assay_scene_dup_tooltip (const AssayScene *scene, const AssayHotspot *hotspot)
{
  if (hotspot == NULL)
    return NULL;
  return hotspot->tooltip == NULL && scene->make_tooltip != NULL
             ? scene->make_tooltip (scene->chart, hotspot->key)
             : g_strdup (hotspot->tooltip);
}

const AssayHotspot *
assay_scene_find_hotspot (const AssayScene *scene, double x, double y)
{
  for (guint i = 0; i < scene->hotspots->len; i++)
    {
      const AssayHotspot *hotspot = &g_array_index (scene->hotspots, AssayHotspot, i);
      const AssayBox *box = &hotspot->box;

      if (x >= box->x && x < box->x + box->width && y >= box->y && y < box->y + box->height)
        return hotspot;
    }
  return NULL;
}

const AssayBox *
assay_scene_find_plot (const AssayScene *scene, double x)
{
  const AssayBox *nearest = NULL;
  double least = INFINITY;

  for (guint i = 0; i < scene->plots->len; i++)
    {
      const AssayBox *plot = &g_array_index (scene->plots, AssayBox, i);
      double distance = fmax (plot->x - x, x - plot->x - plot->width);

      if (distance < least)
        {
          nearest = plot;
          least = distance;
        }
    }
  return nearest;
}
