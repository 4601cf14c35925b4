#include <math.h>

#include "assay-scene-paint.h"
#include "assay-scene-private.h"
#include "assay-text.h"

static void
append_number (GString *svg, double value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (svg, g_ascii_formatd (buffer, sizeof buffer, "%.7g", round (value * 100) / 100));
}

static void
append_attribute (GString *svg, const char *name, double value)
{
  g_string_append_printf (svg, " %s=\"", name);
  append_number (svg, value);
  g_string_append_c (svg, '"');
}

static void
append_escaped (GString *svg, const char *text)
{
  g_autofree char *printable = assay_text_printable (text);
  g_autofree char *escaped = g_markup_escape_text (printable, -1);

  g_string_append (svg, escaped);
}

static void
append_paint (GString *svg, const AssayColor *color, gboolean is_stroke)
{
  g_string_append_printf (svg, " %s=\"#%02lx%02lx%02lx\"",
                          is_stroke ? "fill=\"none\" stroke" : "fill", lround (color->red * 255),
                          lround (color->green * 255), lround (color->blue * 255));
  if (color->alpha < 1)
    append_attribute (svg, is_stroke ? "stroke-opacity" : "fill-opacity", color->alpha);
}

static void
append_point (double x, double y, gboolean is_first, gpointer svg)
{
  append_number (g_string_append_c (svg, is_first ? 'M' : ' '), x);
  append_number (g_string_append_c (svg, ','), y);
}

/* Anchored as it was aligned, so that it stays in place when edited or set in another font. */
static void
append_text (GString *svg, const AssayMark *mark)
{
  static const char *const anchors[] = { "start", "middle", "end" };
  const AssayBox *box = &mark->box;

  g_string_append (svg, mark->upright ? "<text transform=\"rotate(-90)\"" : "<text");
  append_attribute (svg, "x",
                    mark->upright ? -(box->y + box->height / 2)
                                  : box->x + box->width * mark->align / ASSAY_ALIGN_END);
  append_attribute (svg, "y", (mark->upright ? box->x : box->y) + mark->baseline);
  append_attribute (svg, "font-size", assay_font_get_size (mark->font));
  if (assay_font_is_bold (mark->font))
    g_string_append (svg, " font-weight=\"bold\"");
  if (mark->align != ASSAY_ALIGN_START)
    g_string_append_printf (svg, " text-anchor=\"%s\"", anchors[mark->align]);
  append_paint (svg, &mark->color, FALSE);
  append_escaped (g_string_append_c (svg, '>'), mark->text);
  g_string_append (svg, "</text>\n");
}

static void
append_shape (GString *svg, const AssayMark *mark)
{
  const AssayBox *box = &mark->box;
  gboolean is_line = mark->kind == ASSAY_MARK_LINE || mark->kind == ASSAY_MARK_THIN_LINE
                     || mark->kind == ASSAY_MARK_DASHED_LINE;

  if (mark->kind == ASSAY_MARK_BOX)
    {
      append_attribute (g_string_append (svg, "<rect"), "x", box->x);
      append_attribute (svg, "y", box->y);
      append_attribute (svg, "width", box->width);
      append_attribute (svg, "height", box->height);
    }
  else if (mark->kind == ASSAY_MARK_DOT)
    {
      append_attribute (g_string_append (svg, "<circle"), "cx", box->x + box->width / 2);
      append_attribute (svg, "cy", box->y + box->height / 2);
      append_attribute (svg, "r", box->width / 2);
    }
  else if (is_line)
    {
      append_point (box->x, box->y, TRUE, g_string_append (svg, "<path d=\""));
      append_point (box->x + box->width, box->y + box->height, FALSE, svg);
      g_string_append_c (svg, '"');
      if (mark->kind == ASSAY_MARK_LINE)
        append_attribute (svg, "stroke-width", ASSAY_LINE_WIDTH);
      if (mark->kind == ASSAY_MARK_DASHED_LINE)
        append_attribute (svg, "stroke-dasharray", ASSAY_DASH_LENGTH);
    }
  else
    {
      assay_mark_trace (mark, append_point, g_string_append (svg, "<path d=\""));
      g_string_append_c (svg, '"');
      if (mark->kind == ASSAY_MARK_CURVE)
        append_attribute (g_string_append (svg, " stroke-linejoin=\"round\""), "stroke-width",
                          ASSAY_CURVE_WIDTH);
    }
  append_paint (svg, &mark->color, is_line || mark->kind == ASSAY_MARK_CURVE);
  g_string_append (svg, "/>\n");
}

/* A pattern is named by its colour, so that two charts can share a page. */
static void
append_hatched (GString *svg, const AssayMark *mark, GHashTable *patterns)
{
  const AssayColor *color = &mark->color;
  AssayColor ground = { color->red, color->green, color->blue, color->alpha * ASSAY_HATCH_GROUND };
  char *id = g_strdup_printf ("hatch-%02lx%02lx%02lx%02lx", lround (color->red * 255),
                              lround (color->green * 255), lround (color->blue * 255),
                              lround (color->alpha * 255));

  if (g_hash_table_add (patterns, id))
    {
      g_string_append_printf (svg,
                              "<pattern id=\"%s\" patternUnits=\"userSpaceOnUse\" "
                              "patternTransform=\"rotate(45)\" height=\"9\"",
                              id);
      append_attribute (svg, "width", ASSAY_HATCH_PITCH / G_SQRT2);
      append_paint (g_string_append (svg, "><rect width=\"9\" height=\"9\""), &ground, FALSE);
      append_paint (g_string_append (svg, "/><rect width=\"1\" height=\"9\""), color, FALSE);
      g_string_append (svg, "/></pattern>\n");
    }
  assay_mark_trace (mark, append_point, g_string_append (svg, "<path d=\""));
  g_string_append_printf (svg, "\" fill=\"url(#%s)\"/>\n", id);
}

/* The face that the text was measured in: "Sans" is another one on each machine. */
static char *
resolve_font_family (const AssayScene *scene)
{
  g_autoptr (PangoLayout) layout = assay_layout_new (scene);
  g_autoptr (PangoFont) font = NULL;
  g_autoptr (PangoFontDescription) description = NULL;

  assay_layout_set_text (layout, scene, "", ASSAY_FONT_LABEL);
  font = pango_context_load_font (pango_layout_get_context (layout),
                                  pango_layout_get_font_description (layout));
  description = font != NULL ? pango_font_describe (font) : NULL;
  return g_strdelimit (g_strdup (description != NULL
                                     ? pango_font_description_get_family (description)
                                     : scene->canvas.font_family),
                       "'\\", ' ');
}

char *
assay_scene_to_svg (const AssayScene *scene, int width, int height)
{
  GString *svg = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  g_autofree char *family = resolve_font_family (scene);
  g_autoptr (GHashTable) patterns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_string_append_printf (
      svg, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 ",
      width, height);
  append_number (svg, scene->canvas.width);
  append_number (g_string_append_c (svg, ' '), scene->canvas.height);
  append_escaped (g_string_append (svg, "\" font-family=\"'"), family);
  append_escaped (
      g_string_append (svg, "', sans-serif\" xml:space=\"preserve\" role=\"img\">\n<title>"),
      scene->title != NULL ? scene->title : "");
  append_escaped (g_string_append (svg, "</title>\n<desc>"),
                  scene->description != NULL ? scene->description : "");
  g_string_append (svg, "</desc>\n");

  for (guint i = 0; i < scene->marks->len; i++)
    {
      const AssayMark *mark = &g_array_index (scene->marks, AssayMark, i);

      if (mark->is_hatched)
        append_hatched (svg, mark, patterns);
      else
        (mark->kind == ASSAY_MARK_TEXT ? append_text : append_shape) (svg, mark);
    }
  return g_string_free (g_string_append (svg, "</svg>\n"), FALSE);
}
