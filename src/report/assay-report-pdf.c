#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-chart-export.h"
#include "assay-report.h"
#include "assay-scene-paint.h"
#include "assay-text.h"

/* A4, in points. */
#define PAGE_WIDTH 595.0
#define PAGE_HEIGHT 842.0
#define MARGIN 48.0
#define TEXT_WIDTH (PAGE_WIDTH - 2 * MARGIN)
#define BOTTOM (PAGE_HEIGHT - MARGIN - 8)
#define GAP 8.0
#define CELL_PADDING 2.5
#define FIGURE_HEIGHT 30
/* A longer text is cut, so that any block fits on one page. */
#define MAX_TEXT_HEIGHT 220

typedef struct
{
  double size;
  gboolean is_bold;
  AssayInk ink;
} Style;

static const Style title_style = { 18, TRUE, ASSAY_INK_TEXT };
static const Style heading_style = { 13, TRUE, ASSAY_INK_TEXT };
static const Style lead_style = { 11, FALSE, ASSAY_INK_TEXT };
static const Style strong_style = { 9.5, TRUE, ASSAY_INK_TEXT };
static const Style body_style = { 8.5, FALSE, ASSAY_INK_TEXT };
static const Style dim_style = { 8.5, FALSE, ASSAY_INK_DIM_TEXT };

typedef struct
{
  cairo_t *cr;
  PangoContext *context;
  /* How far down the page is filled. */
  double y;
  guint page;
  /* It waits for what follows it, so that it never ends a page. */
  const char *heading;
} Pages;

/* Pango has an ellipsis for the rest of a paragraph, but drops further ones without a sign. */
static void
mark_dropped_paragraphs (PangoLayout *layout, const char *text)
{
  const PangoLayoutLine *last =
      pango_layout_get_line_readonly (layout, pango_layout_get_line_count (layout) - 1);
  g_autofree char *kept = NULL;

  if (text[last->start_index + last->length] != '\0')
    pango_layout_set_text (layout, kept = g_strdup_printf ("%.*s…", last->start_index, text), -1);
}

static PangoLayout *
set_text (const Pages *pages, const char *text, const Style *style, double width)
{
  PangoLayout *layout = pango_layout_new (pages->context);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Sans");

  pango_font_description_set_absolute_size (font, style->size * PANGO_SCALE);
  pango_font_description_set_weight (font,
                                     style->is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_width (layout, pango_units_from_double (width));
  pango_layout_set_height (layout, MAX_TEXT_HEIGHT * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_text (layout, text, -1);
  if (strchr (text, '\n') != NULL)
    mark_dropped_paragraphs (layout, text);
  return layout;
}

static PangoRectangle
measure (PangoLayout *layout)
{
  PangoRectangle extents;

  pango_layout_get_pixel_extents (layout, NULL, &extents);
  return extents;
}

static double
height_of (PangoLayout *layout)
{
  return *pango_layout_get_text (layout) != '\0' ? measure (layout).height : 0;
}

static void
use_ink (const Pages *pages, AssayInk ink)
{
  AssayColor color = assay_ink_get_color (ink, FALSE, 1);

  cairo_set_source_rgb (pages->cr, color.red, color.green, color.blue);
}

static void
paint_text (const Pages *pages, PangoLayout *layout, const Style *style, double x, double y)
{
  use_ink (pages, style->ink);
  cairo_move_to (pages->cr, x, y);
  pango_cairo_show_layout (pages->cr, layout);
  cairo_new_path (pages->cr);
}

static void
paint_rule (const Pages *pages, AssayBox box, AssayInk ink)
{
  use_ink (pages, ink);
  cairo_rectangle (pages->cr, box.x, box.y, box.width, box.height);
  cairo_fill (pages->cr);
}

static void
end_page (Pages *pages)
{
  g_autofree char *number = g_strdup_printf ("%u", ++pages->page);
  g_autoptr (PangoLayout) layout = set_text (pages, number, &dim_style, TEXT_WIDTH);

  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  paint_text (pages, layout, &dim_style, MARGIN, PAGE_HEIGHT - MARGIN + 8);
  cairo_show_page (pages->cr);
  pages->y = MARGIN;
}

/* Returns whether that took a new page. */
static gboolean
make_room (Pages *pages, double height)
{
  g_autoptr (PangoLayout) heading =
      pages->heading != NULL ? set_text (pages, pages->heading, &heading_style, TEXT_WIDTH) : NULL;
  gboolean is_full =
      pages->y + height + (heading != NULL ? height_of (heading) + 3 * GAP : 0) > BOTTOM;

  if (is_full)
    end_page (pages);
  if (heading != NULL)
    {
      pages->y += is_full ? 0 : 1.5 * GAP;
      paint_text (pages, heading, &heading_style, MARGIN, pages->y);
      pages->y += height_of (heading) + 2;
      paint_rule (pages, (AssayBox){ MARGIN, pages->y, TEXT_WIDTH, 0.6 }, ASSAY_INK_AXIS);
      pages->y += GAP;
      pages->heading = NULL;
    }
  return is_full;
}

static void
add_paragraph (Pages *pages, const char *text, const Style *style)
{
  g_autoptr (PangoLayout) layout = set_text (pages, text, style, TEXT_WIDTH);

  make_room (pages, height_of (layout));
  paint_text (pages, layout, style, MARGIN, pages->y);
  pages->y += height_of (layout) + GAP;
}

static void
add_figures (Pages *pages, const GArray *figures)
{
  double x = MARGIN;

  make_room (pages, FIGURE_HEIGHT);
  for (guint i = 0; i < figures->len; i++)
    {
      const AssayFigure *figure = &g_array_index (figures, AssayFigure, i);
      g_autoptr (PangoLayout) value =
          set_text (pages, figure->value, &heading_style, TEXT_WIDTH / 3);
      g_autoptr (PangoLayout) caption =
          set_text (pages, figure->caption, &dim_style, TEXT_WIDTH / 3);
      double width = MAX (measure (value).width, measure (caption).width);

      if (x + width > MARGIN + TEXT_WIDTH)
        {
          x = MARGIN;
          pages->y += FIGURE_HEIGHT + GAP;
          make_room (pages, FIGURE_HEIGHT);
        }
      paint_text (pages, value, &heading_style, x, pages->y);
      paint_text (pages, caption, &dim_style, x, pages->y + height_of (value));
      x += width + 3 * GAP;
    }
  pages->y += FIGURE_HEIGHT + GAP;
}

static void
add_finding (Pages *pages, const AssayBlock *block)
{
  const double left = MARGIN + GAP, width = TEXT_WIDTH - GAP;
  g_autoptr (PangoLayout) stake = set_text (pages, block->stake, &body_style, width / 3);
  g_autoptr (PangoLayout) heading =
      set_text (pages, block->text, &strong_style, width - measure (stake).width - GAP);
  g_autoptr (PangoLayout) message = set_text (pages, block->message, &body_style, width);
  g_autoptr (PangoLayout) advice = set_text (pages, block->advice, &dim_style, width);
  double height = height_of (heading) + height_of (message) + height_of (advice) + 4;

  make_room (pages, height);
  paint_rule (pages, (AssayBox){ MARGIN, pages->y, 2, height }, ASSAY_INK_BLUE);
  paint_text (pages, heading, &strong_style, left, pages->y);
  paint_text (pages, stake, &body_style, left + width - measure (stake).width, pages->y + 1);
  paint_text (pages, message, &body_style, left, pages->y + height_of (heading) + 2);
  paint_text (pages, advice, &dim_style, left, pages->y + height - height_of (advice));
  pages->y += height + GAP;
}

static void
add_chart (Pages *pages, AssayChart *chart)
{
  g_autoptr (AssayScene) scene = assay_report_lay_out_chart (chart);
  double scale =
      fmin (TEXT_WIDTH / scene->canvas.width, (BOTTOM - MARGIN - 6 * GAP) / scene->canvas.height);

  make_room (pages, scale * scene->canvas.height);
  cairo_save (pages->cr);
  cairo_translate (pages->cr, MARGIN, pages->y);
  cairo_scale (pages->cr, scale, scale);
  assay_scene_paint (scene, pages->cr);
  cairo_restore (pages->cr);
  pages->y += scale * scene->canvas.height + GAP;
}

/* The title where @row is -1. */
static PangoLayout *
set_cell (const Pages *pages, AssayTable *table, gssize row, guint column, double width)
{
  const AssayColumn *spec = assay_table_get_column (table, column);
  g_autofree char *text = assay_report_format_cell (table, row, column);
  PangoLayout *layout = set_text (pages, text, &body_style, fmax (width - GAP, 1));

  if (spec->type == ASSAY_COLUMN_NUMBER)
    pango_layout_set_alignment (layout, PANGO_ALIGN_RIGHT);
  return layout;
}

/* Each column gets what it needs, and the widest share what is left. Hidden ones get 0. */
static double *
fit_columns (const Pages *pages, AssayTable *table)
{
  guint n_columns = assay_table_get_n_columns (table);
  double *widths = g_new0 (double, n_columns), sum = 0, limit = TEXT_WIDTH;

  for (guint column = 0; column < n_columns; column++)
    for (gssize row = -1;
         assay_table_shows_column (table, column) && row < (gssize) assay_table_get_n_rows (table);
         row++)
      {
        g_autoptr (PangoLayout) cell = set_cell (pages, table, row, column, TEXT_WIDTH);

        widths[column] = fmax (widths[column], measure (cell).width + GAP + 1);
      }
  do
    {
      sum = 0;
      limit *= 0.98;
      for (guint column = 0; column < n_columns; column++)
        sum += widths[column] = fmin (widths[column], limit);
    }
  while (sum > TEXT_WIDTH);
  for (guint column = 0; column < n_columns; column++)
    widths[column] *= TEXT_WIDTH / sum;
  return widths;
}

static void
add_row (Pages *pages, AssayTable *table, gssize row, const double *widths)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_object_unref);
  double height = 0, x = MARGIN + GAP / 2;

  for (guint column = 0; column < assay_table_get_n_columns (table); column++)
    {
      g_ptr_array_add (cells, set_cell (pages, table, row, column, widths[column]));
      if (widths[column] > 0)
        height = fmax (height, measure (cells->pdata[column]).height + 2 * CELL_PADDING);
    }
  /* The titles keep a few rows below them, and stand again on each page. */
  if (make_room (pages, row < 0 ? height + 45 : height) && row >= 0)
    add_row (pages, table, -1, widths);
  for (guint column = 0; column < cells->len; column++)
    {
      if (widths[column] > 0)
        paint_text (pages, cells->pdata[column], row < 0 ? &dim_style : &body_style, x,
                    pages->y + CELL_PADDING);
      x += widths[column];
    }
  pages->y += height;
  paint_rule (pages, (AssayBox){ MARGIN, pages->y, TEXT_WIDTH, 0.5 }, ASSAY_INK_GRID);
}

static void
add_table (Pages *pages, AssayTable *table)
{
  g_autofree double *widths = fit_columns (pages, table);

  for (gssize row = -1; row < (gssize) assay_table_get_n_rows (table); row++)
    add_row (pages, table, row, widths);
  pages->y += GAP;
}

static void
add_block (Pages *pages, const AssayBlock *block)
{
  switch (block->kind)
    {
    case ASSAY_BLOCK_HEADING:
      pages->heading = block->text;
      break;
    case ASSAY_BLOCK_TEXT:
      add_paragraph (pages, block->text, &body_style);
      break;
    case ASSAY_BLOCK_LEAD:
    case ASSAY_BLOCK_NOTE:
      add_paragraph (pages, block->text,
                     block->kind == ASSAY_BLOCK_LEAD ? &lead_style : &dim_style);
      break;
    case ASSAY_BLOCK_FIGURES:
      add_figures (pages, block->figures);
      break;
    case ASSAY_BLOCK_FINDING:
      add_finding (pages, block);
      break;
    case ASSAY_BLOCK_CHART:
      add_chart (pages, block->chart);
      break;
    case ASSAY_BLOCK_TABLE:
      add_table (pages, block->table);
      break;
    }
}

static void
paint_report (cairo_t *cr, gconstpointer data)
{
  const AssayReport *report = data;
  Pages pages = { cr, pango_cairo_create_context (cr), .y = MARGIN };

  pango_context_set_round_glyph_positions (pages.context, FALSE);
  add_paragraph (&pages, report->title, &title_style);
  for (guint i = 0; i < report->blocks->len; i++)
    add_block (&pages, &g_array_index (report->blocks, AssayBlock, i));
  end_page (&pages);
  g_object_unref (pages.context);
}

gboolean
assay_report_write_pdf (GOutputStream *stream, gpointer data, GCancellable *cancellable,
                        GError **error)
{
  const AssayReport *report = data;
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_status_t status =
      assay_pdf_render (bytes, report->title, PAGE_WIDTH, PAGE_HEIGHT, paint_report, report);

  if (status == CAIRO_STATUS_SUCCESS)
    return g_output_stream_write_all (stream, bytes->data, bytes->len, NULL, cancellable, error);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The report could not be drawn: %s"),
               cairo_status_to_string (status));
  return FALSE;
}
