#pragma once

#include <gio/gio.h>

#include "assay-chart.h"

typedef enum
{
  ASSAY_IMAGE_PNG,
  ASSAY_IMAGE_SVG,
  ASSAY_IMAGE_PDF,
} AssayImageFormat;

#define ASSAY_IMAGE_MIN_SIZE 100
#define ASSAY_IMAGE_MAX_SIZE 16384

/* A chart laid out for a file. It is painted and written on any thread. */
typedef struct
{
  AssayScene *scene;
  AssayImageFormat format;
  /* In pixels; for PDF, at 96 to the inch. */
  int width, height;
} AssayImage;

gboolean assay_image_format_from_path (const char *path, AssayImageFormat *format, GError **error);
const char *assay_image_format_get_ending (AssayImageFormat format);

/* Scales the chart as it looks on @canvas to fit @width by @height, and lets it spread in the
 * direction that has room to spare. So a larger image has finer text and lines, not smaller. */
AssayImage *assay_image_new (AssayChart *chart, const AssayCanvas *canvas, AssayImageFormat format,
                             int width, int height);
/* A figure of this printed width, as high as the chart needs within a page. A PNG has 600 dpi. */
AssayImage *assay_image_new_for_print (AssayChart *chart, const AssayCanvas *canvas,
                                       AssayImageFormat format, double millimetres);
void assay_image_free (AssayImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayImage, assay_image_free)

GBytes *assay_image_render (const AssayImage *image, GError **error);

/* As it is laid out for a file of its own size, in the format that the ending names. A @width and
 * @height of 0 fit the content. */
gboolean assay_chart_save (AssayChart *chart, const char *path, int width, int height,
                           gboolean dark, GError **error);

typedef void (*AssayPaintFunc) (cairo_t *cr, gconstpointer data);

/* Adds to @bytes a PDF whose pages @paint fills. Their size is in points. */
cairo_status_t assay_pdf_render (GByteArray *bytes, const char *title, double width, double height,
                                 AssayPaintFunc paint, gconstpointer data);

/* Replaces the file atomically. */
gboolean assay_image_save (const AssayImage *image, const char *path, GCancellable *cancellable,
                           GError **error);
