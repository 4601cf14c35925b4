#include "assay-table-writer.h"

#include <math.h>

#include "assay-file.h"
#include "assay-number-text.h"
#include "assay-parallel.h"
#include "assay-text.h"

#define CELLS_IN_A_BLOCK 4096
/* A guess, by which the room for a block is made. */
#define BYTES_IN_A_CELL 12
#define N_BLOCKS 16
/* Text columns are sized from this many rows, so that a long table still streams. */
#define MEASURED_ROWS 2000
/* A longer name runs over its column and does not widen every row. */
#define MAX_COLUMN_WIDTH 72
/* Deeper rows of a tree are indented no further. */
#define MAX_INDENTED_DEPTH 30
/* Each character below this takes one column. */
#define FIRST_COMBINING 0x300

#define N_REMEMBERED_BITS 11
/* A tree's blocks are longer by this much, so that more of a block's numbers come again. */
#define TREE_BLOCK_FACTOR 8
/* All shares between 0 and this are spelt alike. */
#define TINY_PERCENT 0.01

/* A number as it was last spelt and padded. */
typedef struct
{
  guint64 bits;
  guint column, length;
  char text[32];
} Spelling;

typedef struct
{
  AssayTable *table;
  const GArray *rows;
  AssayTableFormat format;
  gsize n_rows;
  guint n_columns;
  /* One row that describes a trial is written as a record, not as a list of one. */
  gboolean is_record;
  GString *out;
  const AssayColumn *columns;
  guint *widths;
  /* The many small rows of a tree have few different numbers. NULL for other tables. */
  Spelling *spellings;
  /* The blocks of rows that are being spelt, where they start, and the rows in each. */
  GString **blocks;
  gsize first_row, block_size;
} Writer;

static gsize
row_at (const Writer *writer, gsize nth)
{
  return writer->rows != NULL ? g_array_index (writer->rows, gsize, nth) : nth;
}

static const AssayColumn *
column_at (const Writer *writer, guint index)
{
  return &writer->columns[index];
}

/* ---- For people ---- */

static guint
display_width (const char *text)
{
  guint width = 0;

  while (g_ascii_isprint (text[width]))
    width++;
  for (text += width; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);

      if (character < FIRST_COMBINING)
        width++;
      else if (!g_unichar_iszerowidth (character))
        width += 1 + g_unichar_iswide (character);
    }
  return width;
}

static gsize
measure_indent (const Writer *writer, gsize row, guint column)
{
  guint depth = column_at (writer, column)->flags & ASSAY_COLUMN_HEADING
                    ? assay_table_get_depth (writer->table, row)
                    : 0;

  return 2 * (gsize) MIN (depth, MAX_INDENTED_DEPTH);
}

/* The title where @nth is -1. */
static char *
text_at (const Writer *writer, gssize nth, guint column)
{
  g_autofree char *text = NULL;
  g_autofree char *indent = NULL;

  if (nth < 0)
    return assay_text_printable (column_at (writer, column)->title);
  text = assay_table_format_cell (writer->table, row_at (writer, nth), column);
  if (!(column_at (writer, column)->flags & ASSAY_COLUMN_HEADING))
    return g_steal_pointer (&text);
  indent = g_strnfill (measure_indent (writer, row_at (writer, nth), column), ' ');
  return g_strconcat (indent, text, NULL);
}

/* Text that is for programs is an id, which people type in options. */
static gboolean
is_for_people (const AssayColumn *column)
{
  return !(column->flags & ASSAY_COLUMN_DETAIL)
         || (column->type == ASSAY_COLUMN_TEXT && !(column->flags & ASSAY_COLUMN_REPEAT));
}

static void
measure_columns (Writer *writer)
{
  gsize n_measured = writer->is_record ? 0 : MIN (writer->n_rows, MEASURED_ROWS);

  for (guint column = 0; column < writer->n_columns; column++)
    for (gssize i = -1; i < (is_for_people (column_at (writer, column)) ? (gssize) n_measured : 0);
         i++)
      {
        g_autofree char *text =
            text_at (writer, i < 0 ? i : (gssize) (i * writer->n_rows / n_measured), column);
        guint width = MIN (display_width (text), MAX_COLUMN_WIDTH);
        guint *widest = &writer->widths[writer->is_record ? 0 : column];

        *widest = MAX (*widest, width);
      }
}

static void
append_spaces (GString *out, gsize count)
{
  if (count == 0)
    return;
  g_string_set_size (out, out->len + count);
  memset (out->str + out->len - count, ' ', count);
}

static void
append_padded (GString *out, const char *text, guint width, gboolean align_right)
{
  int padding = MAX ((int) width - (int) display_width (text), 0);

  append_spaces (out, align_right ? padding : 0);
  g_string_append (out, text);
  append_spaces (out, (align_right ? 0 : padding) + 2);
}

static void
end_text_line (GString *out)
{
  gsize length = out->len;

  while (length > 0 && out->str[length - 1] == ' ')
    length--;
  g_string_append_c (g_string_truncate (out, length), '\n');
}

static void
append_text_cell (Writer *writer, gssize nth, guint column)
{
  g_autofree char *text = text_at (writer, nth, column);

  append_padded (writer->out, text, writer->widths[column],
                 column_at (writer, column)->type == ASSAY_COLUMN_NUMBER);
}

/* As append_text_cell(), without its copies, for text in plain ASCII. */
static gboolean
append_plain_cell (Writer *writer, gsize row, guint column)
{
  const char *label = assay_table_get_label (writer->table, row, column);
  gsize start = writer->out->len, length = 0, indent = measure_indent (writer, row, column);

  while (label != NULL && g_ascii_isprint (label[length]))
    length++;
  if (label == NULL || label[length] != '\0')
    return FALSE;
  append_spaces (writer->out, MAX (indent + length, writer->widths[column]) + 2);
  memcpy (writer->out->str + start + indent, label, length);
  return TRUE;
}

static void
append_remembered_cell (Writer *writer, gssize nth, guint column)
{
  double value = assay_table_get_number (writer->table, row_at (writer, nth), column);
  gsize start = writer->out->len;
  Spelling *known;
  guint64 bits;

  if (column_at (writer, column)->unit == ASSAY_UNIT_PERCENT && value > 0)
    value = MAX (value, TINY_PERCENT);
  memcpy (&bits, &value, sizeof bits);
  known = &writer->spellings[(bits + column) * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15)
                             >> (64 - N_REMEMBERED_BITS)];
  if (known->length > 0 && known->bits == bits && known->column == column)
    {
      g_string_append_len (writer->out, known->text, known->length);
      return;
    }
  append_text_cell (writer, nth, column);
  if (writer->out->len - start <= sizeof known->text)
    {
      *known = (Spelling){ bits, column, writer->out->len - start };
      memcpy (known->text, writer->out->str + start, known->length);
    }
}

static void
append_text_line (Writer *writer, gssize nth)
{
  for (guint column = 0; column < writer->n_columns; column++)
    {
      const AssayColumn *spec = column_at (writer, column);

      if (!is_for_people (spec))
        continue;
      if (writer->spellings != NULL && spec->type == ASSAY_COLUMN_NUMBER
          && !(spec->flags
               & (ASSAY_COLUMN_ROW_UNIT | ASSAY_COLUMN_RATE_UNIT | ASSAY_COLUMN_HEADING)))
        append_remembered_cell (writer, nth, column);
      else if (nth < 0 || spec->type != ASSAY_COLUMN_TEXT
               || !append_plain_cell (writer, row_at (writer, nth), column))
        append_text_cell (writer, nth, column);
    }
  end_text_line (writer->out);
}

static void
append_text_record (Writer *writer, gssize nth)
{
  for (guint column = 0; column < writer->n_columns; column++)
    {
      g_autofree char *title = text_at (writer, -1, column);
      g_autofree char *text = text_at (writer, nth, column);

      if (*text == '\0')
        continue;
      append_padded (writer->out, title, writer->widths[0], FALSE);
      g_string_append (writer->out, text);
      end_text_line (writer->out);
    }
}

/* ---- For programs ---- */

static void
append_number (Writer *writer, gsize row, guint column, const char *no_value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  double value = assay_table_get_number (writer->table, row, column);

  if (!isfinite (value))
    g_string_append (writer->out, no_value);
  else if (column_at (writer, column)->flags & ASSAY_COLUMN_YES_OR_NO)
    g_string_append (writer->out, value != 0 ? "true" : "false");
  else
    g_string_append (writer->out, assay_number_to_ascii (buffer, value));
}

/* ---- CSV and TSV ---- */

static void
append_field (Writer *writer, const char *text)
{
  g_autoptr (GString) field = g_string_new (text);
  char first;

  /* CSV has no way to escape what would steer a terminal. */
  for (char *at = field->str; *at != '\0'; at++)
    if (assay_text_measure_control (at) > 0 && strchr ("\t\r\n", *at) == NULL)
      memset (at, ' ', assay_text_measure_control (at));
  /* A spreadsheet would run text that starts like a formula. */
  first = field->str[strspn (field->str, " \t\r\n")];
  if (first != '\0' && strchr ("=+-@", first) != NULL)
    g_string_prepend_c (field, '\'');
  if (strpbrk (text, writer->format == ASSAY_TABLE_CSV ? "\",;\t\r\n" : "\"\t\r\n") != NULL)
    {
      g_string_replace (field, "\"", "\"\"", 0);
      g_string_append_c (g_string_prepend_c (field, '"'), '"');
    }
  g_string_append (writer->out, field->str);
}

static void
append_delimited_cell (Writer *writer, gsize row, guint column)
{
  AssayColumnType type = column_at (writer, column)->type;

  if (type == ASSAY_COLUMN_NUMBER)
    {
      append_number (writer, row, column, "");
    }
  else if (type == ASSAY_COLUMN_LIST)
    {
      g_autofree char *joined = assay_table_format_cell (writer->table, row, column);

      append_field (writer, joined);
    }
  else if (assay_table_get_text (writer->table, row, column) != NULL)
    {
      append_field (writer, assay_table_get_text (writer->table, row, column));
    }
}

static void
append_delimited_line (Writer *writer, gssize nth)
{
  for (guint column = 0; column < writer->n_columns; column++)
    {
      if (column > 0)
        g_string_append_c (writer->out, writer->format == ASSAY_TABLE_CSV ? ',' : '\t');
      if (nth < 0)
        append_field (writer, column_at (writer, column)->id);
      else
        append_delimited_cell (writer, row_at (writer, nth), column);
    }
  g_string_append_c (writer->out, '\n');
}

/* ---- JSON ---- */

static void
append_json_string (GString *out, const char *text)
{
  if (text == NULL)
    {
      g_string_append (out, "null");
      return;
    }
  g_string_append_c (out, '"');
  for (; *text != '\0'; text++)
    if (assay_text_measure_control (text) == 1)
      g_string_append_printf (out, "\\u%04x", *text);
    else if (assay_text_measure_control (text) == 2)
      g_string_append_printf (out, "\\u%04x", (guchar) * ++text);
    else if (*text == '"' || *text == '\\')
      g_string_append_printf (out, "\\%c", *text);
    else
      g_string_append_c (out, *text);
  g_string_append_c (out, '"');
}

static void
append_json_cell (Writer *writer, gsize row, guint column)
{
  AssayColumnType type = column_at (writer, column)->type;

  if (type == ASSAY_COLUMN_NUMBER)
    {
      append_number (writer, row, column, "null");
    }
  else if (type == ASSAY_COLUMN_LIST)
    {
      const char *const *items = assay_table_get_list (writer->table, row, column);

      g_string_append_c (writer->out, '[');
      for (guint i = 0; items[i] != NULL; i++)
        append_json_string (g_string_append (writer->out, i > 0 ? ", " : ""), items[i]);
      g_string_append_c (writer->out, ']');
    }
  else
    {
      append_json_string (writer->out, assay_table_get_text (writer->table, row, column));
    }
}

static void
append_json_object (Writer *writer, gsize nth)
{
  if (!writer->is_record)
    g_string_append (writer->out, nth > 0 ? ",\n  " : "\n  ");
  g_string_append_c (writer->out, '{');
  for (guint column = 0; column < writer->n_columns; column++)
    {
      append_json_string (g_string_append (writer->out, column > 0 ? ", " : ""),
                          column_at (writer, column)->id);
      g_string_append (writer->out, ": ");
      append_json_cell (writer, row_at (writer, nth), column);
    }
  g_string_append_c (writer->out, '}');
}

/* ---- Any format ---- */

static void
append_head (Writer *writer)
{
  if (writer->format == ASSAY_TABLE_JSON)
    {
      g_string_append (writer->out, writer->is_record ? "" : "[");
    }
  else if (writer->format == ASSAY_TABLE_TEXT)
    {
      measure_columns (writer);
      if (!writer->is_record)
        append_text_line (writer, -1);
    }
  else
    {
      append_delimited_line (writer, -1);
    }
}

static void
append_row (Writer *writer, gsize nth)
{
  if (writer->format == ASSAY_TABLE_JSON)
    append_json_object (writer, nth);
  else if (writer->format != ASSAY_TABLE_TEXT)
    append_delimited_line (writer, (gssize) nth);
  else if (writer->is_record)
    append_text_record (writer, (gssize) nth);
  else
    append_text_line (writer, (gssize) nth);
}

/* A tree's names are not copied into its rows, and waiting for each in turn would take as long as
 * all the rest. */
static void
prefetch_names (const Writer *writer, gsize first, gsize end)
{
  for (gsize nth = first; nth < end; nth++)
    __builtin_prefetch (assay_table_get_label (writer->table, row_at (writer, nth), 0));
}

static gboolean
fill_block (gsize index, gpointer data)
{
  Writer own = *(const Writer *) data;
  gsize first = own.first_row + index * own.block_size;
  gsize end = MIN (first + own.block_size, own.n_rows);
  g_autofree Spelling *spellings =
      assay_table_is_tree (own.table) ? g_new0 (Spelling, 1 << N_REMEMBERED_BITS) : NULL;

  own.spellings = spellings;
  own.out = own.blocks[index] =
      g_string_sized_new ((end - first) * own.n_columns * BYTES_IN_A_CELL);
  if (assay_table_get_key_kind (own.table) == ASSAY_KEY_CALL)
    prefetch_names (&own, first, end);
  for (gsize nth = first; nth < end; nth++)
    append_row (&own, nth);
  return TRUE;
}

/* Spelling the numbers is most of the work, so that is done on every core. */
static gboolean
write_blocks (Writer *writer, GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  GString *blocks[N_BLOCKS];
  gsize n_blocks =
      MIN ((writer->n_rows - writer->first_row - 1) / writer->block_size + 1, N_BLOCKS);
  gboolean is_written = TRUE;

  writer->blocks = blocks;
  assay_run_in_parallel (n_blocks, 0, fill_block, writer);
  writer->blocks = NULL;
  for (gsize i = 0; i < n_blocks; i++)
    {
      is_written = is_written && assay_stream_drain_text (stream, blocks[i], cancellable, error);
      g_string_free (blocks[i], TRUE);
    }
  return is_written;
}

gboolean
assay_table_write (AssayTable *table, const GArray *rows, AssayTableFormat format,
                   GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree guint *widths = g_new0 (guint, assay_table_get_n_columns (table));
  g_autofree AssayColumn *columns = g_new (AssayColumn, assay_table_get_n_columns (table));
  Writer writer = {
    .table = table,
    .rows = rows,
    .format = format,
    .n_rows = rows != NULL ? rows->len : assay_table_get_n_rows (table),
    .n_columns = assay_table_get_n_columns (table),
    .is_record = assay_table_get_key_kind (table) == ASSAY_KEY_TRIAL,
    .out = out,
    .columns = columns,
    .widths = widths,
    .block_size = (assay_table_is_tree (table) ? TREE_BLOCK_FACTOR : 1) * CELLS_IN_A_BLOCK
                      / (assay_table_get_n_columns (table) + 1)
                  + 1,
  };

  for (guint i = 0; i < writer.n_columns; i++)
    columns[i] = *assay_table_get_column (table, i);
  append_head (&writer);
  if (!assay_stream_drain_text (stream, out, cancellable, error))
    return FALSE;
  for (; writer.first_row < writer.n_rows; writer.first_row += N_BLOCKS * writer.block_size)
    if (!write_blocks (&writer, stream, cancellable, error))
      return FALSE;
  if (format == ASSAY_TABLE_JSON)
    g_string_append (out, writer.is_record ? "\n" : "\n]\n");
  return assay_stream_drain_text (stream, out, cancellable, error);
}

char *
assay_table_to_string (AssayTable *table, const GArray *rows, AssayTableFormat format)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();

  assay_table_write (table, rows, format, stream, NULL, NULL);
  g_output_stream_write (stream, "", 1, NULL, NULL);
  g_output_stream_close (stream, NULL, NULL);
  return g_memory_output_stream_steal_data (G_MEMORY_OUTPUT_STREAM (stream));
}

static gboolean
write_to_file (GOutputStream *stream, gpointer data, GCancellable *cancellable, GError **error)
{
  const Writer *request = data;

  return assay_table_write (request->table, request->rows, request->format, stream, cancellable,
                            error);
}

gboolean
assay_table_save (AssayTable *table, const GArray *rows, AssayTableFormat format, const char *path,
                  GCancellable *cancellable, GError **error)
{
  Writer request = { .table = table, .rows = rows, .format = format };

  return assay_file_replace (path, write_to_file, &request, cancellable, error);
}
