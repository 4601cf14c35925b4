#pragma once

#include <glib-object.h>

#include "assay-stacks.h"
#include "assay-units.h"

/* What every analysis returns: typed columns, and rows that each have a key. Immutable once its
 * maker has returned it. */
#define ASSAY_TYPE_TABLE (assay_table_get_type ())
G_DECLARE_FINAL_TYPE (AssayTable, assay_table, ASSAY, TABLE, GObject)

typedef enum
{
  ASSAY_COLUMN_TEXT,
  ASSAY_COLUMN_NUMBER,
  ASSAY_COLUMN_LIST,
} AssayColumnType;

typedef enum
{
  ASSAY_COLUMN_PLAIN = 0,
  /* The column that names the row. */
  ASSAY_COLUMN_HEADING = 1 << 0,
  /* The column that the rows are ranked by, which the window draws as bars. */
  ASSAY_COLUMN_RANKED = 1 << 1,
  /* A difference: shown with its sign. */
  ASSAY_COLUMN_SIGNED = 1 << 2,
  /* Counts are shown with every digit. */
  ASSAY_COLUMN_EXACT = 1 << 3,
  /* Each cell is in its row's unit, not the column's. */
  ASSAY_COLUMN_ROW_UNIT = 1 << 4,
  /* For programs: written to CSV and JSON, and not shown to people. */
  ASSAY_COLUMN_DETAIL = 1 << 5,
  /* Its numbers are 0 or 1, and are written as truth values. */
  ASSAY_COLUMN_YES_OR_NO = 1 << 6,
  /* Sentences, which the window wraps. */
  ASSAY_COLUMN_PROSE = 1 << 7,
  /* Each cell is in the unit of its row's rate, such as watts for joules. */
  ASSAY_COLUMN_RATE_UNIT = 1 << 8,
  /* A detail of text that a terminal leaves out too, since another column says the same. */
  ASSAY_COLUMN_REPEAT = 1 << 9,
  /* The window leaves it out where the table would be too wide. */
  ASSAY_COLUMN_GIVES_WAY = 1 << 10,
} AssayColumnFlags;

typedef struct
{
  /* Stable: programs depend on it. */
  const char *id;
  /* Translated. */
  const char *title;
  AssayColumnType type;
  AssayUnit unit;
  AssayColumnFlags flags;
} AssayColumn;

/* What the rows' keys are indexes of. */
typedef enum
{
  ASSAY_KEY_NONE,
  ASSAY_KEY_EVENT,
  ASSAY_KEY_USER_EVENT,
  ASSAY_KEY_THREAD,
  ASSAY_KEY_SERIES,
  ASSAY_KEY_SAMPLE,
  /* Of a counter trace, or a pair of them. */
  ASSAY_KEY_PHASE,
  /* A node or a frame of a call tree. */
  ASSAY_KEY_CALL,
  /* The table has one row, which describes the whole trial. */
  ASSAY_KEY_TRIAL,
} AssayKeyKind;

/* What a table shows, in words that a chart of it can use. Translated; never NULL. */
typedef struct
{
  const char *title;
  const char *subtitle;
  /* What the ranked column measures, without its unit. */
  const char *quantity;
} AssayCaption;

/* It can be called on several threads at once. */
typedef double (*AssayCellFunc) (gpointer source, gsize key);
/* A cell's text, or what people are shown for it; either may be NULL. It stays the source's. */
typedef const char *(*AssayTextCellFunc) (gpointer source, gsize key, gboolean as_label);

/* Add the columns; then add each row and put its cells from left to right. */
AssayTable *assay_table_new (AssayKeyKind key_kind);
void assay_table_add_text_column (AssayTable *self, const char *id, const char *title,
                                  AssayColumnFlags flags);
void assay_table_add_number_column (AssayTable *self, const char *id, const char *title,
                                    AssayUnit unit, AssayColumnFlags flags);
void assay_table_add_list_column (AssayTable *self, const char *id, const char *title);
/* Makes a column a detail. */
void assay_table_hide_column (AssayTable *self, const char *id);
void assay_table_set_caption (AssayTable *self, const char *title, const char *subtitle,
                              const char *quantity);
void assay_table_add_row (AssayTable *self, gsize key);
void assay_table_set_row_unit (AssayTable *self, AssayUnit unit);
void assay_table_set_row_rate_unit (AssayTable *self, AssayUnit unit);
/* For a row of an event, whose colour goes by what its function does, and where. */
void assay_table_set_row_function (AssayTable *self, const AssayFunction *function);
void assay_table_set_row_activity (AssayTable *self, AssayActivity activity, gboolean is_on_device);
/* Makes the table a tree, in which each row follows its parent or an earlier child's rows. */
void assay_table_set_row_depth (AssayTable *self, guint depth);
/* NaN, infinity and NULL leave the cell empty. Such a number reads back as NaN. */
void assay_table_put_number (AssayTable *self, double value);
void assay_table_put_text (AssayTable *self, const char *text);
/* People are shown @label; programs, tooltips and the clipboard get @text. */
void assay_table_put_labelled (AssayTable *self, const char *text, const char *label);
/* Two cells of text: the activity, and whether it is on the CPU or a device. */
void assay_table_put_activity (AssayTable *self, const AssayFunction *function);
/* Takes @items. */
void assay_table_put_list (AssayTable *self, GStrv items);

/* A table too long to store: its keys run from @first_key, and its cells are computed when read. */
AssayTable *assay_table_new_lazy (AssayKeyKind key_kind, gsize first_key, gsize n_rows);
/* Any table can have such columns. One with stored rows gets them after its last row. */
void assay_table_add_lazy_column (AssayTable *self, const AssayColumn *column,
                                  AssayCellFunc compute, gpointer source,
                                  GDestroyNotify free_source);
void assay_table_add_lazy_text_column (AssayTable *self, const AssayColumn *column,
                                       AssayTextCellFunc find_text, gpointer source,
                                       GDestroyNotify free_source);

AssayKeyKind assay_table_get_key_kind (AssayTable *self);
const AssayCaption *assay_table_get_caption (AssayTable *self);
guint assay_table_get_n_columns (AssayTable *self);
const AssayColumn *assay_table_get_column (AssayTable *self, guint column);
/* Both return -1 where there is none. */
int assay_table_find_column (AssayTable *self, const char *id);
int assay_table_find_flagged_column (AssayTable *self, AssayColumnFlags flag);

/* Whether people are shown it: not if it is for programs, or is text that no row has. */
gboolean assay_table_shows_column (AssayTable *self, guint column);

gsize assay_table_get_n_rows (AssayTable *self);
gsize assay_table_get_key (AssayTable *self, gsize row);
AssayUnit assay_table_get_row_unit (AssayTable *self, gsize row);
gboolean assay_table_is_tree (AssayTable *self);
guint assay_table_get_depth (AssayTable *self, gsize row);
gboolean assay_table_is_on_device (AssayTable *self, gsize row);
AssayActivity assay_table_get_activity (AssayTable *self, gsize row);
double assay_table_get_number (AssayTable *self, gsize row, guint column);
const char *assay_table_get_text (AssayTable *self, gsize row, guint column);
const char *assay_table_get_label (AssayTable *self, gsize row, guint column);
const char *const *assay_table_get_list (AssayTable *self, gsize row, guint column);

/* Any cell as people see it, on one line. */
char *assay_table_format_cell (AssayTable *self, gsize row, guint column);

/* The indexes (gsize) of the rows in which some text contains @search, which may be NULL. */
GArray *assay_table_select_rows (AssayTable *self, const char *search);
/* Stable. Empty cells come last in both directions. */
void assay_table_sort_rows (AssayTable *self, GArray *rows, guint column, gboolean descending);
