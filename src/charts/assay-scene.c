#include "assay-scene.h"

#include <math.h>

#include "assay-text.h"

/* No label has room for more characters, and measuring long ones is slow. */
#define MAX_CHARACTERS 300
#define MIN_CUT_WIDTH 64
#define CHIP_PADDING 5
#define CHIP_HEIGHT 17
#define ARROW_HEAD_LENGTH 6
#define ARROW_HEAD_ANGLE 0.45

static const struct
{
  double size;
  gboolean is_bold;
  AssayInk ink;
} fonts[] = {
  [ASSAY_FONT_TITLE] = { 16, TRUE, ASSAY_INK_TEXT },
  [ASSAY_FONT_HEADING] = { 13, TRUE, ASSAY_INK_TEXT },
  [ASSAY_FONT_LABEL] = { 13, FALSE, ASSAY_INK_TEXT },
  [ASSAY_FONT_NOTE] = { 12, FALSE, ASSAY_INK_DIM_TEXT },
};

double
assay_font_get_size (AssayFont font)
{
  return fonts[font].size;
}

gboolean
assay_font_is_bold (AssayFont font)
{
  return fonts[font].is_bold;
}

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
  scene->ruler = assay_layout_new (scene);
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
  g_array_unref (scene->marks);
  g_array_unref (scene->hotspots);
  g_array_unref (scene->plots);
  g_free (scene);
}

/* Without hinted metrics, text has one width at every scale and on every surface. */
PangoLayout *
assay_layout_new (const AssayScene *scene)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();
  PangoLayout *layout;

  cairo_font_options_set_hint_metrics (options, scene->canvas.is_screen ? CAIRO_HINT_METRICS_ON
                                                                        : CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (context, scene->canvas.is_screen);
  layout = pango_layout_new (context);
  g_object_unref (context);
  return layout;
}

void
assay_layout_set_text (PangoLayout *layout, const AssayScene *scene, const char *text,
                       AssayFont font)
{
  g_autoptr (PangoFontDescription) description = pango_font_description_new ();

  pango_font_description_set_family_static (description, scene->canvas.font_family);
  pango_font_description_set_absolute_size (description, fonts[font].size * PANGO_SCALE);
  pango_font_description_set_weight (description,
                                     fonts[font].is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, description);
  pango_layout_set_text (layout, text, -1);
}

static AssayMark *
add_mark (AssayScene *scene, AssayMarkKind kind, AssayBox box, AssayInk ink, double alpha)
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
    add_mark (scene, ASSAY_MARK_BOX, box, ink, alpha);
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
  add_mark (scene, ASSAY_MARK_DOT, (AssayBox){ x - radius, y - radius, 2 * radius, 2 * radius },
            ink, alpha);
}

void
assay_scene_add_line (AssayScene *scene, double x1, double y1, double x2, double y2, AssayInk ink,
                      gboolean is_dashed)
{
  add_mark (scene, is_dashed ? ASSAY_MARK_DASHED_LINE : ASSAY_MARK_LINE,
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
  add_mark (scene, ASSAY_MARK_THIN_LINE,
            (AssayBox){ from_to.x + part[0] * from_to.width, from_to.y + part[0] * from_to.height,
                        (part[1] - part[0]) * from_to.width, (part[1] - part[0]) * from_to.height },
            ASSAY_INK_TEXT, alpha);
  for (int side = -1; side <= 1 && part[1] == 1; side += 2)
    add_mark (scene, ASSAY_MARK_THIN_LINE,
              (AssayBox){ from_to.x + from_to.width, from_to.y + from_to.height,
                          -ARROW_HEAD_LENGTH * cos (angle + side * ARROW_HEAD_ANGLE),
                          -ARROW_HEAD_LENGTH * sin (angle + side * ARROW_HEAD_ANGLE) },
              ASSAY_INK_TEXT, alpha);
}

void
assay_scene_add_dashed_line (AssayScene *scene, double x1, double x2, double y, AssayInk ink)
{
  add_mark (scene, ASSAY_MARK_DASHED_LINE, (AssayBox){ x1, floor (y) + 0.5, x2 - x1, 0 }, ink, 1);
}

void
assay_scene_add_columns (AssayScene *scene, AssayBox box, guint n_columns, double *tops,
                         double *bottoms, AssayInk ink, double alpha)
{
  AssayMark *mark =
      add_mark (scene, bottoms != NULL ? ASSAY_MARK_BAND : ASSAY_MARK_CURVE, box, ink, alpha);

  mark->n_columns = n_columns;
  mark->tops = tops;
  mark->bottoms = bottoms;
}

static double
measure (AssayScene *scene, const char *text, AssayFont font)
{
  int width;

  assay_layout_set_text (scene->ruler, scene, text, font);
  pango_layout_get_size (scene->ruler, &width, NULL);
  return (double) width / PANGO_SCALE;
}

/* Of "scope::routine", the routine says more, so the scope gives way first. */
static char *
shorten (const char *text, glong length)
{
  const char *routine = g_strrstr (text, "::");
  glong n_of_scope = routine != NULL ? length - g_utf8_strlen (routine, -1) - 1 : -1;
  g_autofree char *scope = NULL;

  if (n_of_scope < 0 || strpbrk (routine, " >") != NULL)
    return assay_text_keep_ends (text, length);
  scope = g_utf8_substring (text, 0, n_of_scope);
  return g_strconcat (scope, "…", routine, NULL);
}

static char *
fit_text (AssayScene *scene, const char *text, AssayFont font, double max_width)
{
  g_autofree char *printable = assay_text_printable (text);
  g_autofree char *whole = assay_text_keep_ends (printable, MAX_CHARACTERS);
  glong fits = 0, too_many = g_utf8_strlen (whole, -1);

  if (measure (scene, whole, font) <= max_width)
    return g_steal_pointer (&whole);
  while (too_many - fits > 1)
    {
      glong middle = (fits + too_many) / 2;
      g_autofree char *shortened = shorten (printable, middle);

      *(measure (scene, shortened, font) <= max_width ? &fits : &too_many) = middle;
    }
  return fits > 0 ? shorten (printable, fits) : g_strdup ("");
}

double
assay_scene_measure (AssayScene *scene, const char *text, AssayFont font)
{
  g_autofree char *shown = fit_text (scene, text, font, INFINITY);

  return ceil (measure (scene, shown, font));
}

/* Its box is placed at the origin. */
static AssayMark *
add_text_mark (AssayScene *scene, const char *text, AssayFont font, AssayAlign align,
               double max_width)
{
  char *shown = fit_text (scene, text, font, max_width);
  AssayMark *mark =
      add_mark (scene, ASSAY_MARK_TEXT,
                (AssayBox){ 0, 0, measure (scene, shown, font), round (1.2 * fonts[font].size) },
                fonts[font].ink, 1);

  mark->text = shown;
  mark->font = font;
  mark->align = align;
  mark->baseline = round (0.95 * fonts[font].size);
  return mark;
}

static double
align_box (double x, double width, AssayAlign align)
{
  return x - width * (double) align / ASSAY_ALIGN_END;
}

double
assay_scene_add_text (AssayScene *scene, const char *text, AssayFont font, double x, double y,
                      AssayAlign align, double max_width)
{
  AssayMark *mark = add_text_mark (scene, text, font, align, max_width);
  double width = mark->box.width;

  mark->box.x = align_box (x, width, align);
  mark->box.y = round (y - mark->box.height / 2);
  if (*mark->text == '\0')
    g_array_set_size (scene->marks, scene->marks->len - 1);
  return width;
}

/* Where there is little room, a routine's own name says more than its class or module. */
void
assay_scene_add_routine (AssayScene *scene, const char *label, const AssayBox *box)
{
  const char *scope = g_strrstr (label, "::");
  double room = box->width - 9;

  if (scope != NULL && assay_scene_measure (scene, label, ASSAY_FONT_LABEL) > room)
    label = scope + 2;
  if (room >= MIN_CUT_WIDTH || assay_scene_measure (scene, label, ASSAY_FONT_LABEL) <= room)
    assay_scene_add_text (scene, label, ASSAY_FONT_LABEL, box->x + 5, box->y + box->height / 2,
                          ASSAY_ALIGN_START, room);
}

void
assay_scene_add_upright_text (AssayScene *scene, const char *text, AssayFont font, double x,
                              double y, double max_length)
{
  AssayMark *mark = add_text_mark (scene, text, font, ASSAY_ALIGN_MIDDLE, max_length);
  double length = mark->box.width, thickness = mark->box.height;

  mark->upright = TRUE;
  mark->box = (AssayBox){ round (x - thickness / 2), y - length / 2, thickness, length };
}

void
assay_scene_add_chip (AssayScene *scene, const char *text, double x, double y, AssayAlign align)
{
  double width = assay_scene_measure (scene, text, ASSAY_FONT_NOTE) + 2 * CHIP_PADDING;
  double left = round (fmax (fmin (align_box (x, width, align), scene->canvas.width - width), 0));

  assay_scene_add_box (scene, (AssayBox){ left, round (y - CHIP_HEIGHT / 2.0), width, CHIP_HEIGHT },
                       ASSAY_INK_TEXT, 0.88);
  if (assay_scene_add_text (scene, text, ASSAY_FONT_NOTE, left + CHIP_PADDING, y, ASSAY_ALIGN_START,
                            INFINITY)
      > 0)
    g_array_index (scene->marks, AssayMark, scene->marks->len - 1).color =
        assay_ink_get_color (ASSAY_INK_BACKGROUND, scene->canvas.dark, 1);
}

void
assay_scene_add_hotspot (AssayScene *scene, AssayBox box, guint side, gsize key, char *tooltip)
{
  g_array_append_vals (scene->hotspots, &(AssayHotspot){ box, side, key, tooltip }, 1);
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
