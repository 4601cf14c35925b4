#include "assay-table.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-sorting.h"
#include "assay-text.h"

typedef struct
{
  const char *text, *label;
} TextCell;

typedef struct
{
  AssayColumn spec;
  /* double, TextCell or GStrv; NULL in a lazy column. */
  GArray *cells;
  AssayCellFunc compute;
  gpointer source;
  GDestroyNotify free_source;
  AssayTextCellFunc find_text;
} Column;

typedef struct
{
  gsize key;
  AssayUnit unit;
  guint depth;
  guint8 rate_unit, is_on_device, activity;
} Row;

struct _AssayTable
{
  GObject parent_instance;

  AssayKeyKind key_kind;
  AssayCaption caption;
  GArray *columns;
  GStringChunk *pool;
  gsize n_rows;
  /* Empty in a lazy table. */
  GArray *rows;
  gsize first_key;
  gboolean is_tree;
  guint next_column;
  /* Translating these for each row would take a third of a long ranking's time. */
  TextCell activities[ASSAY_N_ACTIVITIES], places[2];
};

G_DEFINE_FINAL_TYPE (AssayTable, assay_table, G_TYPE_OBJECT)

static Column *
column_at (AssayTable *self, guint index)
{
  g_assert (index < self->columns->len);
  return &g_array_index (self->columns, Column, index);
}

static void
clear_column (gpointer data)
{
  Column *column = data;

  for (guint i = 0; column->spec.type == ASSAY_COLUMN_LIST && i < column->cells->len; i++)
    g_strfreev (g_array_index (column->cells, GStrv, i));
  g_clear_pointer (&column->cells, g_array_unref);
  if (column->free_source != NULL)
    column->free_source (column->source);
}

static void
assay_table_finalize (GObject *object)
{
  AssayTable *self = ASSAY_TABLE (object);

  g_array_unref (self->columns);
  g_array_unref (self->rows);
  g_string_chunk_free (self->pool);
  G_OBJECT_CLASS (assay_table_parent_class)->finalize (object);
}

static void
assay_table_class_init (AssayTableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_table_finalize;
}

static void
assay_table_init (AssayTable *self)
{
  self->columns = g_array_new (FALSE, FALSE, sizeof (Column));
  g_array_set_clear_func (self->columns, clear_column);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->pool = g_string_chunk_new (4096);
  self->caption = (AssayCaption){ "", "", "" };
}

AssayTable *
assay_table_new (AssayKeyKind key_kind)
{
  return assay_table_new_lazy (key_kind, 0, 0);
}

AssayTable *
assay_table_new_lazy (AssayKeyKind key_kind, gsize first_key, gsize n_rows)
{
  AssayTable *self = g_object_new (ASSAY_TYPE_TABLE, NULL);

  self->key_kind = key_kind;
  self->first_key = first_key;
  self->n_rows = n_rows;
  return self;
}

static const char *
keep (AssayTable *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert (self->pool, text) : NULL;
}

static void
add_column (AssayTable *self, Column column)
{
  column.spec.id = keep (self, column.spec.id);
  column.spec.title = keep (self, column.spec.title);
  g_array_append_val (self->columns, column);
  self->next_column = self->columns->len;
}

void
assay_table_add_text_column (AssayTable *self, const char *id, const char *title,
                             AssayColumnFlags flags)
{
  add_column (self, (Column){ { id, title, ASSAY_COLUMN_TEXT, ASSAY_UNIT_PLAIN, flags },
                              g_array_new (FALSE, FALSE, sizeof (TextCell)) });
}

void
assay_table_add_number_column (AssayTable *self, const char *id, const char *title, AssayUnit unit,
                               AssayColumnFlags flags)
{
  add_column (self, (Column){ { id, title, ASSAY_COLUMN_NUMBER, unit, flags },
                              g_array_new (FALSE, FALSE, sizeof (double)) });
}

void
assay_table_add_list_column (AssayTable *self, const char *id, const char *title)
{
  add_column (self, (Column){ { id, title, ASSAY_COLUMN_LIST },
                              g_array_new (FALSE, FALSE, sizeof (GStrv)) });
}

void
assay_table_add_lazy_column (AssayTable *self, const AssayColumn *column, AssayCellFunc compute,
                             gpointer source, GDestroyNotify free_source)
{
  g_assert (column->type == ASSAY_COLUMN_NUMBER);
  add_column (self, (Column){ *column, NULL, compute, source, free_source });
}

void
assay_table_add_lazy_text_column (AssayTable *self, const AssayColumn *column,
                                  AssayTextCellFunc find_text, gpointer source,
                                  GDestroyNotify free_source)
{
  g_assert (column->type == ASSAY_COLUMN_TEXT);
  add_column (self, (Column){ *column, NULL, NULL, source, free_source, find_text });
}

void
assay_table_hide_column (AssayTable *self, const char *id)
{
  column_at (self, assay_table_find_column (self, id))->spec.flags |= ASSAY_COLUMN_DETAIL;
}

void
assay_table_set_caption (AssayTable *self, const char *title, const char *subtitle,
                         const char *quantity)
{
  self->caption =
      (AssayCaption){ keep (self, title), keep (self, subtitle), keep (self, quantity) };
}

void
assay_table_add_row (AssayTable *self, gsize key)
{
  Row row = { key, ASSAY_UNIT_PLAIN };

  g_assert (self->next_column == self->columns->len);
  g_array_append_val (self->rows, row);
  self->n_rows++;
  self->next_column = 0;
}

void
assay_table_set_row_unit (AssayTable *self, AssayUnit unit)
{
  g_array_index (self->rows, Row, self->n_rows - 1).unit = unit;
}

AssayUnit
assay_table_get_row_unit (AssayTable *self, gsize row)
{
  return g_array_index (self->rows, Row, row).unit;
}

void
assay_table_set_row_rate_unit (AssayTable *self, AssayUnit unit)
{
  g_array_index (self->rows, Row, self->n_rows - 1).rate_unit = unit;
}

void
assay_table_set_row_depth (AssayTable *self, guint depth)
{
  g_array_index (self->rows, Row, self->n_rows - 1).depth = depth;
  self->is_tree = TRUE;
}

void
assay_table_set_row_function (AssayTable *self, const AssayFunction *function)
{
  assay_table_set_row_activity (self, assay_function_get_shown_activity (function),
                                function->is_on_device);
}

void
assay_table_set_row_activity (AssayTable *self, AssayActivity activity, gboolean is_on_device)
{
  Row *row = &g_array_index (self->rows, Row, self->n_rows - 1);

  row->is_on_device = is_on_device;
  row->activity = activity;
}

static void
put_cell (AssayTable *self, AssayColumnType type, gconstpointer cell)
{
  Column *column = column_at (self, self->next_column++);

  g_assert (column->spec.type == type);
  g_array_append_vals (column->cells, cell, 1);
}

void
assay_table_put_number (AssayTable *self, double value)
{
  put_cell (self, ASSAY_COLUMN_NUMBER, &value);
}

void
assay_table_put_text (AssayTable *self, const char *text)
{
  assay_table_put_labelled (self, text, NULL);
}

void
assay_table_put_labelled (AssayTable *self, const char *text, const char *label)
{
  TextCell cell = { keep (self, text), keep (self, label) };

  if (label == NULL)
    cell.label = cell.text;
  put_cell (self, ASSAY_COLUMN_TEXT, &cell);
}

void
assay_table_put_activity (AssayTable *self, const AssayFunction *function)
{
  AssayActivity activity = assay_function_get_shown_activity (function);
  TextCell *what = &self->activities[activity], *where = &self->places[!!function->is_on_device];

  if (what->text == NULL)
    *what = (TextCell){ assay_activity_get_id (activity), assay_activity_get_title (activity) };
  if (where->text == NULL)
    *where =
        function->is_on_device ? (TextCell){ "device", _ ("GPU") } : (TextCell){ "cpu", _ ("CPU") };
  put_cell (self, ASSAY_COLUMN_TEXT, what);
  put_cell (self, ASSAY_COLUMN_TEXT, where);
}

void
assay_table_put_list (AssayTable *self, GStrv items)
{
  put_cell (self, ASSAY_COLUMN_LIST, &items);
}

AssayKeyKind
assay_table_get_key_kind (AssayTable *self)
{
  return self->key_kind;
}

const AssayCaption *
assay_table_get_caption (AssayTable *self)
{
  return &self->caption;
}

guint
assay_table_get_n_columns (AssayTable *self)
{
  return self->columns->len;
}

const AssayColumn *
assay_table_get_column (AssayTable *self, guint column)
{
  return &column_at (self, column)->spec;
}

int
assay_table_find_column (AssayTable *self, const char *id)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (g_str_equal (column_at (self, i)->spec.id, id))
      return (int) i;
  return -1;
}

int
assay_table_find_flagged_column (AssayTable *self, AssayColumnFlags flag)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (column_at (self, i)->spec.flags & flag)
      return (int) i;
  return -1;
}

gboolean
assay_table_shows_column (AssayTable *self, guint column)
{
  const AssayColumn *spec = assay_table_get_column (self, column);

  if (spec->flags & ASSAY_COLUMN_DETAIL)
    return FALSE;
  if (spec->type != ASSAY_COLUMN_TEXT || spec->flags & ASSAY_COLUMN_HEADING)
    return TRUE;
  for (gsize row = 0; row < assay_table_get_n_rows (self); row++)
    if (assay_table_get_text (self, row, column) != NULL)
      return TRUE;
  return FALSE;
}

gsize
assay_table_get_n_rows (AssayTable *self)
{
  return self->n_rows;
}

gsize
assay_table_get_key (AssayTable *self, gsize row)
{
  return self->rows->len > 0 ? g_array_index (self->rows, Row, row).key : self->first_key + row;
}

gboolean
assay_table_is_tree (AssayTable *self)
{
  return self->is_tree;
}

guint
assay_table_get_depth (AssayTable *self, gsize row)
{
  return self->is_tree ? g_array_index (self->rows, Row, row).depth : 0;
}

gboolean
assay_table_is_on_device (AssayTable *self, gsize row)
{
  return g_array_index (self->rows, Row, row).is_on_device;
}

AssayActivity
assay_table_get_activity (AssayTable *self, gsize row)
{
  return g_array_index (self->rows, Row, row).activity;
}

static Column *
column_of_cell (AssayTable *self, gsize row, guint index, AssayColumnType type)
{
  Column *column = column_at (self, index);

  g_assert (row < self->n_rows && column->spec.type == type);
  return column;
}

double
assay_table_get_number (AssayTable *self, gsize row, guint column)
{
  Column *found = column_of_cell (self, row, column, ASSAY_COLUMN_NUMBER);
  double value = found->compute != NULL
                     ? found->compute (found->source, assay_table_get_key (self, row))
                     : g_array_index (found->cells, double, row);

  return isfinite (value) ? value : NAN;
}

static const char *
find_text (AssayTable *self, gsize row, guint index, gboolean as_label)
{
  const Column *column = column_of_cell (self, row, index, ASSAY_COLUMN_TEXT);
  const TextCell *cell;

  if (column->find_text != NULL)
    return column->find_text (column->source, assay_table_get_key (self, row), as_label);
  cell = &g_array_index (column->cells, TextCell, row);
  return as_label ? cell->label : cell->text;
}

const char *
assay_table_get_text (AssayTable *self, gsize row, guint column)
{
  return find_text (self, row, column, FALSE);
}

const char *
assay_table_get_label (AssayTable *self, gsize row, guint column)
{
  return find_text (self, row, column, TRUE);
}

const char *const *
assay_table_get_list (AssayTable *self, gsize row, guint column)
{
  return g_array_index (column_of_cell (self, row, column, ASSAY_COLUMN_LIST)->cells,
                        const char *const *, row);
}

static char *
format_number (AssayTable *self, gsize row, guint column)
{
  const AssayColumn *spec = assay_table_get_column (self, column);
  AssayUnit unit =
      spec->flags & ASSAY_COLUMN_ROW_UNIT ? g_array_index (self->rows, Row, row).unit : spec->unit;
  double value = assay_table_get_number (self, row, column);
  g_autofree char *text = NULL;

  if (spec->flags & ASSAY_COLUMN_RATE_UNIT)
    unit = g_array_index (self->rows, Row, row).rate_unit;
  if (spec->flags & ASSAY_COLUMN_YES_OR_NO)
    return g_strdup (value == 1 ? _ ("yes") : "");
  text = spec->flags & ASSAY_COLUMN_EXACT ? assay_unit_format_exact (unit, value)
                                          : assay_unit_format (unit, value);
  /* Two percentages differ by points. A column of relative differences says percent in its id. */
  if (spec->flags & ASSAY_COLUMN_SIGNED && unit == ASSAY_UNIT_PERCENT && isfinite (value)
      && !g_str_has_suffix (spec->id, "percent"))
    {
      g_autofree char *number = g_strndup (text, strlen (text) - strlen (" %"));

      g_free (text);
      /* Translators: percentage points. */
      text = g_strdup_printf (_ ("%s points"), number);
    }
  return spec->flags & ASSAY_COLUMN_SIGNED && value > 0 ? g_strconcat ("+", text, NULL)
                                                        : g_steal_pointer (&text);
}

char *
assay_table_format_cell (AssayTable *self, gsize row, guint column)
{
  g_autofree char *joined = NULL;
  const char *label;

  switch (assay_table_get_column (self, column)->type)
    {
    case ASSAY_COLUMN_NUMBER:
      return format_number (self, row, column);
    case ASSAY_COLUMN_LIST:
      joined = g_strjoinv (", ", (GStrv) assay_table_get_list (self, row, column));
      return assay_text_printable (joined);
    case ASSAY_COLUMN_TEXT:
    default:
      label = assay_table_get_label (self, row, column);
      return assay_text_printable (label != NULL ? label : "");
    }
}

static gboolean
row_contains (AssayTable *self, gsize row, const char *folded_needle)
{
  for (guint i = 0; i < self->columns->len; i++)
    {
      /* A tree's search has to find the rows that its flame graph marks. */
      const char *text = column_at (self, i)->spec.type == ASSAY_COLUMN_TEXT
                                 && (self->key_kind != ASSAY_KEY_CALL || i == 0)
                             ? assay_table_get_text (self, row, i)
                             : NULL;

      if (text != NULL && assay_text_contains (text, folded_needle))
        return TRUE;
    }
  return FALSE;
}

GArray *
assay_table_select_rows (AssayTable *self, const char *search)
{
  g_autofree char *needle = search != NULL && *search != '\0' ? assay_text_fold (search) : NULL;
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (gsize));

  for (gsize row = 0; row < self->n_rows; row++)
    if (needle == NULL || row_contains (self, row, needle))
      g_array_append_val (rows, row);
  return rows;
}

typedef struct
{
  AssayTable *table;
  guint column;
  int direction;
} SortOrder;

static int
compare_numbers (gconstpointer a, gconstpointer b, gpointer data)
{
  const SortOrder *order = data;
  double left = assay_table_get_number (order->table, *(const gsize *) a, order->column);
  double right = assay_table_get_number (order->table, *(const gsize *) b, order->column);

  if (isnan (left) || isnan (right))
    return (isnan (left) != 0) - (isnan (right) != 0);
  return order->direction * (ASSAY_COMPARE (left, right));
}

static int
compare_labels (gconstpointer a, gconstpointer b, gpointer data)
{
  const SortOrder *order = data;
  const char *left = assay_table_get_label (order->table, *(const gsize *) a, order->column);
  const char *right = assay_table_get_label (order->table, *(const gsize *) b, order->column);

  if (left == NULL || right == NULL)
    return (left == NULL) - (right == NULL);
  return order->direction * g_ascii_strcasecmp (left, right);
}

void
assay_table_sort_rows (AssayTable *self, GArray *rows, guint column, gboolean descending)
{
  SortOrder order = { self, column, descending ? -1 : 1 };
  gboolean numeric = assay_table_get_column (self, column)->type == ASSAY_COLUMN_NUMBER;

  g_array_sort_with_data (rows, numeric ? compare_numbers : compare_labels, &order);
}
