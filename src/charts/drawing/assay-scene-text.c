/* A scene's fonts, and its text fitted to the room there is. */

#include <math.h>

#include "assay-label-glyphs.h"
#include "assay-scene-private.h"
#include "assay-text.h"

/* No label has room for more characters, and measuring long ones is slow. */
#define MAX_CHARACTERS 300
/* In less room than this, the two ends of a name say less than its start. */
#define MIN_WIDTH_FOR_ENDS 64
#define MIN_LETTERS 2
#define MIN_OWN_NAME 3
#define CHIP_PADDING 5
#define CHIP_HEIGHT 17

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
  /* Pango would shape the same text anew, and most are measured more than once. */
  if (!g_str_equal (pango_layout_get_text (layout), text))
    pango_layout_set_text (layout, text, -1);
}

static double
measure (AssayScene *scene, const char *text, AssayFont font)
{
  double of_glyphs;
  int width;

  if (assay_label_measure (scene, text, font, &of_glyphs))
    return of_glyphs;
  if (scene->ruler == NULL)
    scene->ruler = assay_layout_new (scene);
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
  AssayMark *mark = assay_scene_add_mark (
      scene, ASSAY_MARK_TEXT,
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

/* What follows the last "::" outside template arguments. */
static const char *
skip_scope (const char *label)
{
  int depth = 0;

  for (const char *at = label; *at != '\0'; at++)
    {
      depth += (*at == '<') - (*at == '>');
      if (depth == 0 && g_str_has_prefix (at, "::"))
        label = at + 2;
    }
  return label;
}

/* Of Go's "net/http.(*conn).serve", and the like in Java: what follows the last @separator, unless
 * that is a file's ending or a compiler's suffix. */
static const char *
skip_package (const char *label, char separator)
{
  const char *last = strrchr (label, separator);

  return last != NULL && strpbrk (label, " [<:") == NULL && g_ascii_isalpha (last[1])
                 && strlen (last + 1) >= MIN_OWN_NAME && !g_str_equal (last, ".cold")
             ? last + 1
             : label;
}

/* Of a label that is wider than @room. NULL if that says nothing. */
static char *
keep_start (AssayScene *scene, const char *label, double room)
{
  g_autofree char *text = assay_text_printable (label);
  char *kept = NULL;

  for (glong length = MIN_LETTERS; length < MIN (g_utf8_strlen (text, -1), MAX_CHARACTERS);
       length++)
    {
      g_autofree char *start = g_utf8_substring (text, 0, length);
      g_autofree char *longer = g_strconcat (start, "…", NULL);

      if (measure (scene, longer, ASSAY_FONT_LABEL) > room)
        break;
      g_free (kept);
      kept = g_steal_pointer (&longer);
    }
  return kept;
}

/* Where there is little room, a routine's own name says more than its class or module. */
void
assay_scene_add_routine (AssayScene *scene, const char *label, const AssayBox *box)
{
  const char *routine = skip_scope (label);
  double room = box->width - 6;
  g_autofree char *start = NULL;

  if (routine != label && assay_scene_measure (scene, label, ASSAY_FONT_LABEL) > room)
    label = routine;
  for (const char *separator = "/."; *separator != '\0'; separator++)
    if (skip_package (label, *separator) != label
        && assay_scene_measure (scene, label, ASSAY_FONT_LABEL) > room)
      label = skip_package (label, *separator);
  if (room < MIN_WIDTH_FOR_ENDS && assay_scene_measure (scene, label, ASSAY_FONT_LABEL) > room)
    label = start = keep_start (scene, label, room);
  if (label != NULL)
    assay_scene_add_text (scene, label, ASSAY_FONT_LABEL, box->x + 4, box->y + box->height / 2,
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
  double room = scene->canvas.width - 2 * CHIP_PADDING;
  double width = fmin (assay_scene_measure (scene, text, ASSAY_FONT_NOTE), room) + 2 * CHIP_PADDING;
  double left = round (fmax (fmin (align_box (x, width, align), scene->canvas.width - width), 0));

  assay_scene_add_box (scene, (AssayBox){ left, round (y - CHIP_HEIGHT / 2.0), width, CHIP_HEIGHT },
                       ASSAY_INK_TEXT, 0.88);
  if (assay_scene_add_text (scene, text, ASSAY_FONT_NOTE, left + CHIP_PADDING, y, ASSAY_ALIGN_START,
                            room)
      > 0)
    g_array_index (scene->marks, AssayMark, scene->marks->len - 1).color =
        assay_ink_get_color (ASSAY_INK_BACKGROUND, scene->canvas.dark, 1);
}
