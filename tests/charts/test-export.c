#include <expat.h>

#include "assay-bar-chart.h"
#include "assay-chart-export.h"
#include "assay-strip-chart.h"
#include "support.h"

static AssayChart *
new_bar_chart (const char *trial_name, const char *event)
{
  AssayView *view = load_run ("run", hold_printf ("'%s' 1 0 5 5 0\n", event));

  return hold (
      assay_bar_chart_new (rank (hold (assay_view_with_name (view, trial_name)), .limit = 0)));
}

static AssayImage *
new_image (AssayChart *chart, AssayImageFormat format, int width, int height, gboolean dark)
{
  const AssayChartShape *shape = assay_chart_get_shape (chart);
  AssayCanvas canvas = { shape->width, shape->height, dark };

  return hold_with (assay_image_new (chart, &canvas, format, width, height),
                    (GDestroyNotify) assay_image_free);
}

static const char *
save (const AssayImage *image)
{
  g_autoptr (GError) error = NULL;

  assay_image_save (image, scratch_path ("image"), NULL, &error);
  g_assert_no_error (error);
  return scratch_path ("image");
}

typedef struct
{
  /* In the form of texts_of(). */
  GString *texts;
  gboolean in_text;
} SvgReader;

static void
on_start (void *data, const char *element, const char **attributes)
{
  static const char *const drawing_elements[] = { "desc",   "svg",  "title", "rect",
                                                  "circle", "path", "text",  NULL };

  g_assert_true (g_strv_contains (drawing_elements, element));
  for (; *attributes != NULL; attributes += 2)
    assert_lacks (attributes[1], "nan");
  ((SvgReader *) data)->in_text = g_str_equal (element, "text");
}

static void
on_characters (void *data, const char *text, int length)
{
  SvgReader *reader = data;

  if (reader->in_text)
    g_string_append_len (reader->texts, text, length);
}

static void
on_end (void *data, const char *element)
{
  on_characters (data, "\n", 1);
  ((SvgReader *) data)->in_text = FALSE;
}

/* Fails the test unless the file is well-formed. */
static const char *
read_svg_texts (const char *path)
{
  GString *svg = read_bytes (path);
  SvgReader reader = { hold_bytes ("\n", -1) };
  XML_Parser parser = XML_ParserCreate (NULL);

  XML_SetUserData (parser, &reader);
  XML_SetElementHandler (parser, on_start, on_end);
  XML_SetCharacterDataHandler (parser, on_characters);
  g_assert_cmpint (XML_Parse (parser, svg->str, (int) svg->len, TRUE), ==, XML_STATUS_OK);
  XML_ParserFree (parser);
  return reader.texts->str;
}

static void
svg_has_every_label_as_text (void)
{
  AssayView *with_gap = load_pec ("trace", PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS,
                                  PEC_SAMPLES ({ 1, 64, 1 }, { 1, 0, 0 }, { 1, 64, 1 }));
  AssayChart *chart = hold (assay_strip_chart_new (at_megahertz (with_gap, 434), NULL, NULL));
  AssayImage *image = new_image (chart, ASSAY_IMAGE_SVG, 1000, 700, FALSE);
  const char *path = save (image);

  assert_contains (read_svg_texts (path), "\nRunning MIPS\n");
  assert_text (read_svg_texts (path), texts_of (image->scene));
  assert_contains (read_bytes (path)->str, "width=\"1000\" height=\"700\"");
}

static void
markup_in_names_stays_text (void)
{
  AssayChart *chart = new_bar_chart ("</title><a>&\001\xEF\xBF\xBF.", "</text><b>&amp;]]>\033.");
  const char *texts = read_svg_texts (save (new_image (chart, ASSAY_IMAGE_SVG, 800, 200, FALSE)));

  assert_contains (texts, "\n1 event in </title><a>&  .\n");
  assert_contains (texts, "\n</text><b>&amp;]]> .\n");
}

static guint32
get_pixel (cairo_surface_t *surface, double x, double y)
{
  const guchar *row =
      cairo_image_surface_get_data (surface) + (gsize) y * cairo_image_surface_get_stride (surface);

  return ((const guint32 *) row)[(gsize) x] & 0xFFFFFF;
}

static guint32
pixel_of_ink (AssayInk ink, gboolean dark)
{
  AssayColor color = assay_ink_get_color (ink, dark, 1);

  return lround (color.red * 255) << 16 | lround (color.green * 255) << 8
         | lround (color.blue * 255);
}

static void
png_has_the_asked_size_theme_and_bars (void)
{
  for (gboolean dark = FALSE; dark <= TRUE; dark++)
    {
      AssayImage *image = new_image (new_bar_chart ("run", "f"), ASSAY_IMAGE_PNG, 1601, 333, dark);
      cairo_surface_t *png = hold_with (cairo_image_surface_create_from_png (save (image)),
                                        (GDestroyNotify) cairo_surface_destroy);
      GPtrArray *boxes = find_marks (image->scene, ASSAY_MARK_BOX, ASSAY_INK_BLUE);
      const AssayBox *bar = &((const AssayMark *) boxes->pdata[boxes->len - 1])->box;
      double scale = 1601 / image->scene->canvas.width;

      g_assert_cmpint (cairo_image_surface_get_width (png), ==, 1601);
      g_assert_cmpint (cairo_image_surface_get_height (png), ==, 333);
      g_assert_cmphex (get_pixel (png, 1600, 332), ==, pixel_of_ink (ASSAY_INK_BACKGROUND, dark));
      g_assert_cmphex (get_pixel (png, scale * (bar->x + bar->width - 2), scale * (bar->y + 2)), ==,
                       pixel_of_ink (ASSAY_INK_BLUE, dark));
    }
}

static void
pdf_is_whole (void)
{
  GString *pdf =
      read_bytes (save (new_image (new_bar_chart ("run", "f"), ASSAY_IMAGE_PDF, 800, 200, FALSE)));

  g_assert_true (g_str_has_prefix (pdf->str, "%PDF-"));
  assert_text (pdf->str + pdf->len - strlen ("%%EOF\n"), "%%EOF\n");
}

static void
the_ending_gives_the_format (void)
{
  g_autoptr (GError) error = NULL;
  AssayImageFormat format;

  g_assert_true (assay_image_format_from_path ("a.png.SVG", &format, NULL));
  g_assert_cmpint (format, ==, ASSAY_IMAGE_SVG);
  g_assert_false (assay_image_format_from_path ("png", &format, NULL));
  g_assert_false (assay_image_format_from_path ("a.jpg", &format, &error));
  assert_contains (error->message, "a.jpg");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (svg_has_every_label_as_text);
  ADD_TEST (markup_in_names_stays_text);
  ADD_TEST (png_has_the_asked_size_theme_and_bars);
  ADD_TEST (pdf_is_whole);
  ADD_TEST (the_ending_gives_the_format);
  return g_test_run ();
}
