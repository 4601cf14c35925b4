#include "assay-table-columns.h"

#include "assay-table-tree.h"

#define SHORTEST_CUT_TITLE 11
#define N_NAMES_MEASURED 100

typedef struct
{
  AssayTableColumns *columns;
  int index;
} SortProbe;

/* The model sorts, which is many times faster. GTK 4.8 does not say which column is sorted, so
 * each column's sorter only notes that it was asked. */
static int
probe_sorter (gconstpointer a, gconstpointer b, gpointer data)
{
  const SortProbe *probe = data;

  probe->columns->probed = probe->index;
  return -1;
}

static guint
get_index (GtkColumnViewColumn *column)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (column), "index"));
}

static void
show_order (AssayTableColumns *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  self->is_sorting = TRUE;
  /* Or the last column's arrow would stay. */
  gtk_column_view_sort_by_column (self->view, NULL, GTK_SORT_ASCENDING);
  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);

      if ((int) get_index (column) == self->sorted)
        gtk_column_view_sort_by_column (
            self->view, column, self->is_descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
    }
  self->is_sorting = FALSE;
}

gboolean
assay_table_columns_read_order (AssayTableColumns *self, AssayTable *table)
{
  int before = self->sorted;

  if (self->is_sorting)
    return FALSE;
  self->probed = -1;
  /* Any two objects will do. */
  self->is_descending =
      gtk_sorter_compare (gtk_column_view_get_sorter (self->view), self->view, table)
      == GTK_ORDERING_LARGER;
  self->sorted = self->probed;

  /* The first click on a column of numbers is for the largest. */
  if (self->sorted >= 0 && self->sorted != before
      && assay_table_get_column (table, self->sorted)->type == ASSAY_COLUMN_NUMBER)
    {
      self->is_descending = TRUE;
      show_order (self);
    }
  return TRUE;
}

void
assay_table_columns_unsort (AssayTableColumns *self)
{
  self->sorted = -1;
  show_order (self);
}

static char *
describe_columns (AssayTable *table)
{
  GString *signature = g_string_new (NULL);

  for (guint i = 0; table != NULL && i < assay_table_get_n_columns (table); i++)
    if (assay_table_shows_column (table, i))
      g_string_append_printf (signature, "%u %x %s\n", i, assay_table_get_column (table, i)->flags,
                              assay_table_get_column (table, i)->title);
  return g_string_free (signature, FALSE);
}

/* GTK has no calls for this, so it is done to the title's widgets where they are as expected. */
static void
style_title (GtkWidget *title, const AssayColumn *spec)
{
  GtkWidget *box = title != NULL ? gtk_widget_get_first_child (title) : NULL;
  GtkWidget *label = box != NULL ? gtk_widget_get_first_child (box) : NULL;

  if (!GTK_IS_LABEL (label) || spec->type != ASSAY_COLUMN_NUMBER
      || spec->flags & ASSAY_COLUMN_RANKED)
    return;
  /* Mirrored, the title lines up with the numbers and the sort arrow is out of the way. */
  gtk_widget_set_direction (box, GTK_TEXT_DIR_RTL);
  gtk_widget_set_halign (box, GTK_ALIGN_START);
  if (g_utf8_strlen (spec->title, -1) > SHORTEST_CUT_TITLE)
    {
      g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", SHORTEST_CUT_TITLE - 3,
                    NULL);
      gtk_widget_set_tooltip_text (title, spec->title);
    }
}

static void
add_column (AssayTableColumns *self, AssayCellContext *cells, AssayTable *table, guint index)
{
  const AssayColumn *spec = assay_table_get_column (table, index);
  g_autoptr (GtkColumnViewColumn) column =
      gtk_column_view_column_new (spec->title, assay_cell_factory_new (cells, table, index));
  SortProbe probe = { self, (int) index };
  g_autoptr (GtkCustomSorter) sorter =
      gtk_custom_sorter_new (probe_sorter, g_memdup2 (&probe, sizeof probe), g_free);

  g_object_set_data (G_OBJECT (column), "index", GUINT_TO_POINTER (index));
  gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
  gtk_column_view_column_set_resizable (column, (spec->flags & ASSAY_COLUMN_HEADING) != 0);
  gtk_column_view_append_column (self->view, column);

  style_title (gtk_widget_get_last_child (gtk_widget_get_first_child (GTK_WIDGET (self->view))),
               spec);
}

static gboolean
has_long_names (AssayTable *table, guint column)
{
  for (gsize row = 0; row < MIN (assay_table_get_n_rows (table), N_NAMES_MEASURED); row++)
    {
      g_autofree char *name = assay_table_format_cell (table, row, column);

      if (g_utf8_strlen (name, -1) > ASSAY_USUAL_NAME_LENGTH)
        return TRUE;
    }
  return FALSE;
}

void
assay_table_columns_share_width (AssayTableColumns *self, AssayTable *table)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);
  int ranked = assay_table_find_flagged_column (table, ASSAY_COLUMN_RANKED);
  gboolean has_bars = ranked >= 0 && assay_table_shows_column (table, ranked);
  /* Without bars to lead the eye, numbers at the far edge would be hard to match to names. */
  gboolean spreads = !has_bars && assay_table_find_flagged_column (table, ASSAY_COLUMN_PROSE) < 0;

  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);
      guint index = get_index (column);
      AssayColumnFlags flags = assay_table_get_column (table, index)->flags;
      gboolean is_number = assay_table_get_column (table, index)->type == ASSAY_COLUMN_NUMBER;

      gtk_column_view_column_set_expand (
          column,
          flags & ASSAY_COLUMN_RANKED || (is_number && spreads)
              || (flags & ASSAY_COLUMN_HEADING
                  && (!has_bars || assay_table_is_tree (table) || has_long_names (table, index))));
    }
}

void
assay_table_columns_fit (AssayTableColumns *self, AssayTable *table)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);
  GtkAdjustment *across = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view));
  double width = gtk_adjustment_get_page_size (across);

  self->full_width = MAX (self->full_width, gtk_adjustment_get_upper (across));
  if (self->full_width <= width)
    self->full_width = 0;
  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);

      if (assay_table_get_column (table, get_index (column))->flags & ASSAY_COLUMN_GIVES_WAY)
        gtk_column_view_column_set_visible (column, self->full_width == 0);
    }
}

gboolean
assay_table_columns_suit (const AssayTableColumns *self, AssayTable *table)
{
  g_autofree char *signature = describe_columns (table);

  return g_strcmp0 (signature, self->signature) == 0;
}

void
assay_table_columns_build (AssayTableColumns *self, AssayCellContext *cells, AssayTable *table)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  assay_table_columns_unsort (self);
  while (g_list_model_get_n_items (columns) > 0)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, 0);

      gtk_column_view_remove_column (self->view, column);
    }
  for (guint i = 0; table != NULL && i < assay_table_get_n_columns (table); i++)
    if (assay_table_shows_column (table, i)
        && (self->shows == NULL || self->shows (assay_table_get_column (table, i))))
      add_column (self, cells, table, i);
  self->full_width = 0;
  g_free (self->signature);
  self->signature = describe_columns (table);
}
