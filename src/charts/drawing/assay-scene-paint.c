#include "assay-scene-paint.h"

#include <math.h>

#include "assay-label-glyphs.h"
#include "assay-scene-private.h"

static void
paint_text (const AssayScene *scene, const AssayMark *mark, cairo_t *cr, PangoLayout *layout)
{
  cairo_save (cr);
  if (mark->upright)
    {
      cairo_translate (cr, mark->box.x + mark->baseline, mark->box.y + mark->box.height);
      cairo_rotate (cr, -G_PI_2);
      cairo_move_to (cr, 0, 0);
    }
  else
    {
      cairo_move_to (cr, mark->box.x, mark->box.y + mark->baseline);
    }
  if (!assay_label_paint (scene, mark->text, mark->font, cr))
    {
      assay_layout_set_text (layout, scene, mark->text, mark->font);
      pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (layout, 0));
    }
  cairo_restore (cr);
}

/* Covers one column of a mask from @top to @bottom, the two end pixels in part. */
static void
cover_column (guint8 *pixel, int stride, int n_rows, double top, double bottom)
{
  int first = (int) CLAMP (top, 0, n_rows - 1), last = (int) CLAMP (bottom, 0, n_rows - 1);

  for (int row = first; row <= last; row++)
    pixel[(gssize) row * stride] = 0xFF;
  pixel[(gssize) last * stride] = (guint8) (0xFF * CLAMP (bottom - last, 0, 1));
  pixel[(gssize) first * stride] = (guint8) (0xFF * CLAMP (fmin (bottom, first + 1) - top, 0, 1));
}

/* @phase is the sum of the top pixel's coordinates, so that the stripes run on across bands. */
static void
hatch_column (guint8 *pixel, int stride, int n_rows, int phase)
{
  for (int row = 0; row < n_rows; row++, pixel += stride)
    if ((phase + row) % ASSAY_HATCH_PITCH != 0)
      *pixel = *pixel * (int) (256 * ASSAY_HATCH_GROUND) / 256;
}

/* As much of its box as a band reaches, which is often a thin strip. */
static void
find_reach (const AssayMark *mark, double *top, double *bottom)
{
  double highest = INFINITY, lowest = -INFINITY;

  *top = mark->box.y - ASSAY_CURVE_WIDTH;
  *bottom = mark->box.y + mark->box.height + ASSAY_CURVE_WIDTH;
  for (guint i = 0; mark->kind == ASSAY_MARK_BAND && i < mark->n_columns; i++)
    if (!isnan (mark->tops[i]))
      {
        highest = MIN (highest, mark->tops[i]);
        lowest = MAX (lowest, mark->bottoms[i]);
      }
  if (highest <= lowest && highest >= *top && lowest <= *bottom)
    {
      *top = highest;
      *bottom = lowest;
    }
}

/* Through a mask of our own: Cairo takes ten times as long to fill that many thin bars. */
static void
paint_column_bars (const AssayMark *mark, cairo_t *cr)
{
  double origin, end;
  cairo_surface_t *mask;
  guint8 *pixels;
  int n_rows;

  find_reach (mark, &origin, &end);
  origin = floor (origin);
  n_rows = (int) ceil (end - origin) + 1;
  mask = cairo_image_surface_create (CAIRO_FORMAT_A8, (int) mark->n_columns, n_rows);
  pixels = cairo_image_surface_get_data (mask);
  for (guint i = 0; pixels != NULL && i < mark->n_columns; i++)
    {
      double top = mark->tops[i], bottom = mark->bottoms != NULL ? mark->bottoms[i] : top;

      if (isnan (top))
        continue;
      if (mark->kind == ASSAY_MARK_CURVE)
        {
          double previous = i > 0 ? mark->tops[i - 1] : top;

          top = fmin (top, previous) - ASSAY_CURVE_WIDTH / 2;
          bottom = fmax (bottom, previous) + ASSAY_CURVE_WIDTH / 2;
        }
      cover_column (pixels + i, cairo_image_surface_get_stride (mask), n_rows, top - origin,
                    bottom - origin);
      if (mark->is_hatched)
        hatch_column (pixels + i, cairo_image_surface_get_stride (mask), n_rows,
                      (int) (mark->box.x + i + origin));
    }
  cairo_surface_mark_dirty (mask);
  cairo_mask_surface (cr, mask, mark->box.x, origin);
  cairo_surface_destroy (mask);
}

/* Walks the columns from @first up to @end, or back, with one step for each run of equal ones. */
static void
trace_edge (const AssayMark *mark, const double *ys, guint first, guint end, gboolean backwards,
            AssayPointFunc visit, gpointer data)
{
  guint count = end - first;

  for (guint done = 0, run; done < count; done += run)
    {
      double y = ys[backwards ? end - 1 - done : first + done];
      double near = backwards ? end - done : first + done;

      for (run = 1;
           done + run < count && ys[backwards ? end - 1 - done - run : first + done + run] == y;)
        run++;
      if (mark->kind == ASSAY_MARK_CURVE && run == 1 && count > 1)
        {
          visit (mark->box.x + near + 0.5, y, done == 0, data);
        }
      else
        {
          visit (mark->box.x + near, y, done == 0 && !backwards, data);
          visit (mark->box.x + (backwards ? near - run : near + run), y, FALSE, data);
        }
    }
}

void
assay_mark_trace (const AssayMark *mark, AssayPointFunc visit, gpointer data)
{
  for (guint first = 0, end = 0; first < mark->n_columns; first = ++end)
    {
      while (end < mark->n_columns && !isnan (mark->tops[end]))
        end++;
      trace_edge (mark, mark->tops, first, end, FALSE, visit, data);
      if (mark->kind == ASSAY_MARK_BAND)
        trace_edge (mark, mark->bottoms, first, end, TRUE, visit, data);
    }
}

static void
extend_path (double x, double y, gboolean is_first, gpointer cr)
{
  (is_first ? cairo_move_to : cairo_line_to) (cr, x, y);
}

static void
paint_column_path (const AssayMark *mark, cairo_t *cr)
{
  assay_mark_trace (mark, extend_path, cr);
  cairo_set_line_width (cr, ASSAY_CURVE_WIDTH);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  (mark->kind == ASSAY_MARK_BAND ? cairo_fill : cairo_stroke) (cr);
}

static void
paint_hatched_path (const AssayMark *mark, cairo_t *cr)
{
  const AssayBox *box = &mark->box;
  int first = (int) floor ((box->x + box->y) / ASSAY_HATCH_PITCH);

  cairo_save (cr);
  assay_mark_trace (mark, extend_path, cr);
  cairo_clip (cr);
  cairo_paint_with_alpha (cr, ASSAY_HATCH_GROUND);
  for (int i = 0; i < (box->width + box->height) / ASSAY_HATCH_PITCH + 2; i++)
    {
      cairo_move_to (cr, (first + i) * ASSAY_HATCH_PITCH - (box->y - 1), box->y - 1);
      cairo_rel_line_to (cr, -(box->height + 2), box->height + 2);
    }
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
paint_line (const AssayMark *mark, cairo_t *cr)
{
  gboolean is_dashed = mark->kind == ASSAY_MARK_DASHED_LINE;

  cairo_move_to (cr, mark->box.x, mark->box.y);
  cairo_rel_line_to (cr, mark->box.width, mark->box.height);
  cairo_set_line_width (cr, mark->kind == ASSAY_MARK_LINE ? ASSAY_LINE_WIDTH : 1);
  cairo_set_dash (cr, (const double[]){ ASSAY_DASH_LENGTH }, is_dashed ? 1 : 0, 0);
  cairo_stroke (cr);
  cairo_set_dash (cr, NULL, 0, 0);
}

void
assay_scene_paint (const AssayScene *scene, cairo_t *cr)
{
  g_autoptr (PangoLayout) layout = assay_layout_new (scene);

  for (guint i = 0; i < scene->marks->len; i++)
    {
      const AssayMark *mark = &g_array_index (scene->marks, AssayMark, i);

      cairo_new_path (cr);
      cairo_set_source_rgba (cr, mark->color.red, mark->color.green, mark->color.blue,
                             mark->color.alpha);
      switch (mark->kind)
        {
        case ASSAY_MARK_BOX:
          cairo_rectangle (cr, mark->box.x, mark->box.y, mark->box.width, mark->box.height);
          cairo_fill (cr);
          break;
        case ASSAY_MARK_DOT:
          cairo_arc (cr, mark->box.x + mark->box.width / 2, mark->box.y + mark->box.height / 2,
                     mark->box.width / 2, 0, 2 * G_PI);
          cairo_fill (cr);
          break;
        case ASSAY_MARK_LINE:
        case ASSAY_MARK_THIN_LINE:
        case ASSAY_MARK_DASHED_LINE:
          paint_line (mark, cr);
          break;
        case ASSAY_MARK_TEXT:
          paint_text (scene, mark, cr, layout);
          break;
        case ASSAY_MARK_BAND:
        case ASSAY_MARK_CURVE:
          if (scene->canvas.is_screen)
            paint_column_bars (mark, cr);
          else if (mark->is_hatched)
            paint_hatched_path (mark, cr);
          else
            paint_column_path (mark, cr);
          break;
        }
    }
}
