#include "assay-source-margin.h"

#include <adwaita.h>
#include <math.h>

#include "assay-palette.h"
#include "assay-widgets.h"

#define PADDING 4
#define WIDEST_FIGURE "00.0 ms"
#define BAR_ALPHA 0.45
#define FAINT_BAR_ALPHA 0.16

/* One of the table's that is shown. */
typedef struct
{
  guint index;
  int width;
} Column;

struct _AssaySourceMargin
{
  GtkSourceGutterRenderer parent_instance;

  AssayTable *table;
  /* From a line's number to its row. */
  AssayIdMap rows;
  GArray *columns;
  double most[2];
};

G_DEFINE_FINAL_TYPE (AssaySourceMargin, assay_source_margin, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static gboolean
has_values (AssayTable *table, guint column)
{
  for (gsize row = 0; row < assay_table_get_n_rows (table); row++)
    if (!isnan (assay_table_get_number (table, row, column)))
      return TRUE;
  return FALSE;
}

static int
measure_text (gpointer widget, const char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

/* Returns its width. */
static int
add_column (AssaySourceMargin *self, guint index, GtkBox *titles)
{
  const char *title = assay_table_get_column (self->table, index)->title;
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_END,
                    "max-width-chars", 1, "margin-start", PADDING, "margin-end", PADDING, NULL);
  int of_figures = measure_text (self, WIDEST_FIGURE), width;

  gtk_box_append (titles, label);
  width = CLAMP (measure_text (label, title), of_figures, 2 * of_figures);
  gtk_widget_set_size_request (label, width, -1);
  assay_widget_set_long_tooltip (label, title);
  g_array_append_vals (self->columns, &(Column){ index, width + 2 * PADDING }, 1);
  return width + 2 * PADDING;
}

void
assay_source_margin_set_table (AssaySourceMargin *self, AssayTable *table, const double most[2],
                               GtkBox *titles)
{
  int width = 0;

  g_set_object (&self->table, table);
  if (table != NULL)
    memcpy (self->most, most, sizeof self->most);
  assay_id_map_clear (&self->rows);
  g_array_set_size (self->columns, 0);
  assay_box_clear (titles);
  for (gsize row = 0; table != NULL && row < assay_table_get_n_rows (table); row++)
    assay_id_map_intern (&self->rows, assay_table_get_key (table, row));
  for (guint i = 0; table != NULL && i < assay_table_get_n_columns (table); i++)
    if (i == 0 || has_values (table, i))
      width += add_column (self, i, titles);
  gtk_widget_set_size_request (GTK_WIDGET (self), width, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static GdkRGBA
get_color (AssayInk ink, double alpha)
{
  AssayColor color = assay_ink_get_color (
      ink, adw_style_manager_get_dark (adw_style_manager_get_default ()), alpha);

  return (GdkRGBA){ (float) color.red, (float) color.green, (float) color.blue,
                    (float) color.alpha };
}

static void
draw_cell (AssaySourceMargin *self, GtkSnapshot *snapshot, gsize row, guint column,
           graphene_rect_t cell)
{
  double value = assay_table_get_number (self->table, row, column);
  g_autofree char *text = assay_table_format_cell (self->table, row, column);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  GdkRGBA ink = get_color (column == 0 ? ASSAY_INK_TEXT : ASSAY_INK_DIM_TEXT, 1);
  GdkRGBA bar = get_color (ASSAY_INK_BLUE, column == 0 ? BAR_ALPHA : FAINT_BAR_ALPHA);
  int width, height;

  if (isnan (value))
    return;
  if (column < 2 && value > 0 && self->most[column] > 0)
    gtk_snapshot_append_color (
        snapshot, &bar,
        &GRAPHENE_RECT_INIT (
            cell.origin.x, cell.origin.y + 1,
            (float) ceil ((cell.size.width - 2) * fmin (value / self->most[column], 1)),
            cell.size.height - 2));
  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot,
      &GRAPHENE_POINT_INIT (cell.origin.x + cell.size.width - (float) (PADDING + width),
                            cell.origin.y + floorf ((cell.size.height - (float) height) / 2)));
  gtk_snapshot_append_layout (snapshot, layout, &ink);
  gtk_snapshot_restore (snapshot);
}

static void
assay_source_margin_snapshot_line (GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                                   GtkSourceGutterLines *lines, guint line)
{
  AssaySourceMargin *self = ASSAY_SOURCE_MARGIN (renderer);
  guint32 row = assay_id_map_find (&self->rows, line + 1);
  int x = 0, y, height;

  /* What replaces it came only with GtkSourceView 5.16. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gtk_source_gutter_lines_get_line_yrange (
      lines, line, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL, &y, &height);
  G_GNUC_END_IGNORE_DEPRECATIONS
  for (guint i = 0; row != ASSAY_NO_INDEX && i < self->columns->len; i++)
    {
      const Column *column = &g_array_index (self->columns, Column, i);

      draw_cell (self, snapshot, row, column->index,
                 GRAPHENE_RECT_INIT ((float) x, (float) y, (float) column->width, (float) height));
      x += column->width;
    }
}

static void
assay_source_margin_finalize (GObject *object)
{
  AssaySourceMargin *self = ASSAY_SOURCE_MARGIN (object);

  g_clear_object (&self->table);
  assay_id_map_clear (&self->rows);
  g_array_unref (self->columns);
  G_OBJECT_CLASS (assay_source_margin_parent_class)->finalize (object);
}

static void
assay_source_margin_class_init (AssaySourceMarginClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_source_margin_finalize;
  GTK_SOURCE_GUTTER_RENDERER_CLASS (klass)->snapshot_line = assay_source_margin_snapshot_line;
}

static void
assay_source_margin_init (AssaySourceMargin *self)
{
  self->columns = g_array_new (FALSE, FALSE, sizeof (Column));
}
