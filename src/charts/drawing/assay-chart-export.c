#include "assay-chart-export.h"

#include <cairo-pdf.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-chart-values.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-scene-paint.h"
#include "assay-text.h"

#define POINTS_PER_PIXEL 0.75
#define MIN_LAYOUT_WIDTH 640.0
/* A small SVG or PDF is meant for print, where its text has to stay legible. */
#define MIN_PRINT_LAYOUT_WIDTH 440.0
/* The part of the height that a chart likes, which it gets where paper is scarce. */
#define PRINT_HEIGHT_SHARE 0.75
#define MAX_PRINT_MILLIMETRES 230
#define PIXELS_PER_MILLIMETRE (96 / 25.4)
#define PRINT_PNG_DETAIL (600.0 / 96)
/* A PNG of no given size has this many pixels to a layout unit, which is fit for print. */
#define PNG_DETAIL 2

static const char *const endings[] = {
  [ASSAY_IMAGE_PNG] = ".png", [ASSAY_IMAGE_SVG] = ".svg", [ASSAY_IMAGE_PDF] = ".pdf"
};

gboolean
assay_image_format_from_path (const char *path, AssayImageFormat *format, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  for (*format = 0; *format < G_N_ELEMENTS (endings); ++*format)
    if (assay_path_has_ending (path, endings[*format]))
      return TRUE;
  return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                     _ ("The name %s has to end in .png, .svg or .pdf"), name);
}

const char *
assay_image_format_get_ending (AssayImageFormat format)
{
  return endings[format];
}

static AssayImage *
finish_image (AssayImage *image, AssayChart *chart)
{
  if (image->format == ASSAY_IMAGE_SVG)
    image->scene->description = assay_chart_describe (chart, image->scene);
  return g_memdup2 (image, sizeof *image);
}

AssayImage *
assay_image_new (AssayChart *chart, const AssayCanvas *canvas, AssayImageFormat format, int width,
                 int height)
{
  double scale = fmin (width / canvas->width, height / canvas->height);
  double min_width = format == ASSAY_IMAGE_PNG ? MIN_LAYOUT_WIDTH : MIN_PRINT_LAYOUT_WIDTH;
  AssayCanvas fitted = *canvas;
  AssayImage image = { .format = format, .width = width, .height = height };

  /* A small image gets less room for the data before it gets smaller text. */
  if (scale < 1)
    scale =
        fmax (scale, fmin (1, fmin (width / min_width,
                                    (double) height / assay_chart_get_shape (chart)->min_height)));
  fitted.is_screen = FALSE;
  fitted.covered_width = 0;
  fitted.width = width / scale;
  fitted.height = height / scale;

  image.scene = assay_chart_lay_out (chart, &fitted);
  return finish_image (&image, chart);
}

static AssayScene *
lay_out_all_rows (AssayChart *chart, AssayCanvas canvas, double max_height)
{
  AssayScene *scene = assay_chart_lay_out (chart, &canvas);

  while (scene->missing_height > 0 && canvas.height < max_height)
    {
      canvas.height = fmin (canvas.height + ceil (scene->missing_height), max_height);
      assay_scene_free (scene);
      scene = assay_chart_lay_out (chart, &canvas);
    }
  return scene;
}

AssayImage *
assay_image_new_for_print (AssayChart *chart, const AssayCanvas *canvas, AssayImageFormat format,
                           double millimetres)
{
  const AssayChartShape *shape = assay_chart_get_shape (chart);
  double width = millimetres * PIXELS_PER_MILLIMETRE;
  double pixels = format == ASSAY_IMAGE_PNG ? width * PRINT_PNG_DETAIL : width;
  AssayCanvas fitted = *canvas;
  AssayImage image = { .format = format, .width = (int) round (pixels) };
  double max_height;

  fitted.is_screen = FALSE;
  fitted.is_for_print = TRUE;
  fitted.covered_width = 0;
  fitted.width = fmax (width, MIN_PRINT_LAYOUT_WIDTH);
  max_height = MAX_PRINT_MILLIMETRES / millimetres * fitted.width;
  fitted.height = fmin (fmax (shape->min_height, PRINT_HEIGHT_SHARE * shape->height), max_height);
  image.scene = lay_out_all_rows (chart, fitted, max_height);
  assay_scene_trim (image.scene);
  image.height = (int) round (image.scene->canvas.height * image.width / fitted.width);
  return finish_image (&image, chart);
}

void
assay_image_free (AssayImage *image)
{
  assay_scene_free (image->scene);
  g_free (image);
}

static cairo_status_t
append_bytes (void *array, const unsigned char *bytes, unsigned int length)
{
  g_byte_array_append (array, bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

static void
paint_image (cairo_t *cr, gconstpointer data)
{
  const AssayImage *image = data;
  double unit = image->format == ASSAY_IMAGE_PDF ? POINTS_PER_PIXEL : 1;
  double scale = image->width * unit / image->scene->canvas.width;

  cairo_scale (cr, scale, scale);
  assay_scene_paint (image->scene, cr);
}

static cairo_status_t
paint_on (cairo_surface_t *surface, AssayPaintFunc paint, gconstpointer data)
{
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  paint (cr, data);
  status = cairo_status (cr);
  cairo_destroy (cr);
  return status;
}

static cairo_status_t
render_png (const AssayImage *image, GByteArray *bytes)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, image->width, image->height);
  cairo_status_t status = paint_on (surface, paint_image, image);

  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
  cairo_surface_destroy (surface);
  return status;
}

cairo_status_t
assay_pdf_render (GByteArray *bytes, const char *title, double width, double height,
                  AssayPaintFunc paint, gconstpointer data)
{
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream (append_bytes, bytes, width, height);
  g_autofree char *printable = assay_text_printable (title);
  cairo_status_t status;

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, printable);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Assay");
  status = paint_on (surface, paint, data);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  return status;
}

GBytes *
assay_image_render (const AssayImage *image, GError **error)
{
  g_autoptr (GByteArray) bytes = NULL;
  cairo_status_t status;

  if (image->format == ASSAY_IMAGE_SVG)
    {
      char *svg = assay_scene_to_svg (image->scene, image->width, image->height);

      return g_bytes_new_take (svg, strlen (svg));
    }

  bytes = g_byte_array_new ();
  status = image->format == ASSAY_IMAGE_PNG
               ? render_png (image, bytes)
               : assay_pdf_render (bytes, image->scene->title, image->width * POINTS_PER_PIXEL,
                                   image->height * POINTS_PER_PIXEL, paint_image, image);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The chart could not be drawn: %s"),
               cairo_status_to_string (status));
  return NULL;
}

static gboolean
write_image (GOutputStream *stream, gpointer image, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = assay_image_render (image, error);

  return bytes != NULL
         && g_output_stream_write_all (stream, g_bytes_get_data (bytes, NULL),
                                       g_bytes_get_size (bytes), NULL, cancellable, error);
}

gboolean
assay_image_save (const AssayImage *image, const char *path, GCancellable *cancellable,
                  GError **error)
{
  return assay_file_replace (path, write_image, (gpointer) image, cancellable, error);
}

gboolean
assay_chart_save (AssayChart *chart, const char *path, int width, int height, gboolean dark,
                  GError **error)
{
  const AssayChartShape *shape = assay_chart_get_shape (chart);
  g_autoptr (AssayImage) image = NULL;
  AssayImageFormat format;
  int detail;

  if (!assay_image_format_from_path (path, &format, error))
    return FALSE;
  detail = format == ASSAY_IMAGE_PNG ? PNG_DETAIL : 1;
  image = assay_image_new (
      chart, &(AssayCanvas){ .width = shape->width, .height = shape->height, .dark = dark }, format,
      width > 0 ? width : detail * shape->width, height > 0 ? height : detail * shape->height);
  return assay_image_save (image, path, NULL, error);
}
