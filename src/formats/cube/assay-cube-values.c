#include "assay-cube-values.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cube-archive.h"
#include "assay-error.h"
#include "assay-memory.h"

#define INDEX_MAGIC "CUBEX.INDEX"
#define DATA_MAGIC "CUBEX.DATA"
#define PACKED_MAGIC "ZCUBEX.DATA"
#define SPARSE_INDEX 1
#define ROWS_AHEAD 32
#define TUPLE "TAU_ATOMIC"

typedef struct _AssayCubeValueType
{
  const char *name;
  enum
  {
    UNSIGNED,
    SIGNED,
    REAL
  } kind;
  guint width;
  /* For a tuple: the bytes before and after the number that is read. */
  guint before, after;
} ValueType;

static const ValueType value_types[] = {
  { "DOUBLE", REAL, 8 },
  { "FLOAT", REAL, 8 },
  { "INTEGER", SIGNED, 8 },
  { "INT64", SIGNED, 8 },
  { "INT32", SIGNED, 4 },
  { "INT16", SIGNED, 2 },
  { "INT8", SIGNED, 1 },
  { "UINT64", UNSIGNED, 8 },
  { "UINT32", UNSIGNED, 4 },
  { "UINT16", UNSIGNED, 2 },
  { "UINT8", UNSIGNED, 1 },
  /* A count of 32 bits, the minimum, the maximum, the sum and the sum of squares. */
  { TUPLE, REAL, 8, 20, 8 },
};

/* What is left of a member. */
typedef struct
{
  const guint8 *at;
  gsize size;
  gboolean is_little_endian;
} Cursor;

gboolean
assay_cube_metric_is_not_a_sum (const AssayCubeMetric *metric)
{
  static const char *const types[] = { "MINDOUBLE", "MAXDOUBLE", "RATE",
                                       "COMPLEX",   "NDOUBLES",  "HISTOGRAM" };
  /* Among tuples, only their names tell Score-P's minima and maxima from sums. */
  static const char *const extremes[] = { "min_", "max_", "minimum_", "maximum_" };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_str_has_prefix (metric->value_type, types[i]))
      return TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (extremes); i++)
    if (g_str_equal (metric->value_type, TUPLE) && g_str_has_prefix (metric->name, extremes[i]))
      return TRUE;
  return strstr (metric->type, "DERIVED") != NULL;
}

/* Each root, then all children of each node of its tree, with those nodes taken in preorder. */
guint32 *
assay_cube_order_inclusively (const AssayCatalogue *nodes, GError **error)
{
  const AssayCubeNode *all = nodes->records;
  g_autofree guint32 *order = NULL;
  g_autofree guint32 *next_place = NULL;
  guint32 n_placed = 0;

  if (!assay_try_resize (&order, nodes->length, sizeof *order, error)
      || !assay_try_resize (&next_place, nodes->length, sizeof *next_place, error))
    return NULL;
  memset (next_place, 0, nodes->length * sizeof *next_place);
  for (gsize i = 0; i < nodes->length; i++)
    if (all[i].parent != ASSAY_NO_INDEX)
      next_place[all[i].parent]++;
  for (gsize i = 0; i < nodes->length; i++)
    {
      guint32 n_children = next_place[i];

      order[all[i].parent != ASSAY_NO_INDEX ? next_place[all[i].parent]++ : n_placed++] = i;
      next_place[i] = n_placed;
      n_placed += n_children;
    }
  return g_steal_pointer (&order);
}

static guint64
decode (const guint8 *bytes, guint width, gboolean is_little_endian)
{
  guint64 bits = 0;

  if (width == sizeof bits)
    {
      memcpy (&bits, bytes, sizeof bits);
      return is_little_endian ? GUINT64_FROM_LE (bits) : GUINT64_FROM_BE (bits);
    }
  for (guint i = 0; i < width; i++)
    bits = bits << 8 | bytes[is_little_endian ? width - 1 - i : i];
  return bits;
}

static const guint8 *
take (Cursor *cursor, guint64 size)
{
  if (size > cursor->size)
    return NULL;
  cursor->at += size;
  cursor->size -= size;
  return cursor->at - size;
}

/* G_MAXUINT64 past the end. */
static guint64
take_number (Cursor *cursor, guint width)
{
  const guint8 *bytes = take (cursor, width);

  return bytes != NULL ? decode (bytes, width, cursor->is_little_endian) : G_MAXUINT64;
}

static gboolean
take_magic (Cursor *cursor, const char *magic)
{
  return cursor->size >= strlen (magic) && memcmp (cursor->at, magic, strlen (magic)) == 0
         && take (cursor, strlen (magic)) != NULL;
}

static Cursor
open_member (GBytes *member, gboolean is_little_endian)
{
  Cursor cursor = { .is_little_endian = is_little_endian };

  if (member != NULL)
    cursor.at = g_bytes_get_data (member, &cursor.size);
  return cursor;
}

static gboolean
fail_index (GError **error)
{
  return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("its index is missing or damaged"));
}

/* An index that is not sparse lists nothing, and stands for every node. */
static gboolean
read_index (AssayCubeValues *self, GBytes *member, const AssayCatalogue *nodes,
            const guint32 *order, GError **error)
{
  /* A simple metric's rows go by the order in which the nodes were defined, which their ids tell.
   */
  gboolean goes_by_ids = g_str_equal (self->metric->type, "SIMPLE");
  gsize n_nodes = nodes->length;
  Cursor index = open_member (member, FALSE);
  guint64 one = take_magic (&index, INDEX_MAGIC) ? take_number (&index, 4) : 0;
  gboolean is_sparse;

  self->is_little_endian = index.is_little_endian = one == 1 << 24;
  if ((one != 1 && one != 1 << 24) || take (&index, 2) == NULL || index.size == 0)
    return fail_index (error);
  is_sparse = take_number (&index, 1) == SPARSE_INDEX;
  self->n_rows = is_sparse ? take_number (&index, 4) : n_nodes;
  if (self->n_rows > n_nodes)
    return fail_index (error);

  if (!assay_try_resize (&self->nodes, self->n_rows, sizeof (guint32), error))
    return FALSE;
  for (gsize i = 0; i < self->n_rows; i++)
    {
      guint64 position = is_sparse ? take_number (&index, 4) : i;

      if (goes_by_ids)
        position = assay_id_map_find (&nodes->ids, position);
      if (position >= n_nodes)
        return fail_index (error);
      self->nodes[i] = self->is_inclusive ? order[position] : position;
    }
  return TRUE;
}

static gboolean
fail_data (GError **error)
{
  return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("its data is missing or has the wrong size"));
}

static gsize
get_value_size (const ValueType *type)
{
  return type->before + type->width + type->after;
}

/* Scalasca's analyser writes a row of zeros after those that the index lists. */
static gboolean
is_padding (const guint8 *bytes, gsize size, gsize row_size)
{
  for (gsize i = 0; i < size; i++)
    if (bytes[i] != 0)
      return FALSE;
  return size == 0 || size == row_size;
}

/* The table has an entry for each row, or more. One of size 0 stands for no values. */
static gboolean
inflate_rows (AssayCubeValues *self, Cursor *data, gsize row_size, GError **error)
{
  const gsize entry_size = 3 * sizeof (guint64);
  guint64 n_entries = take_number (data, sizeof n_entries);
  Cursor table = *data;
  AssayCubeBuffer buffer = { 0 };
  gsize n_rows = 0;

  if (n_entries > data->size / entry_size)
    return fail_data (error);
  take (data, n_entries * entry_size);
  for (guint64 i = 0; i < n_entries; i++)
    {
      guint64 size = take (&table, 2 * sizeof size) != NULL ? take_number (&table, sizeof size) : 0;
      const guint8 *packed = take (data, size);
      gboolean is_inflated;

      if (size == 0)
        continue;
      if (packed == NULL || buffer.size > self->n_rows * row_size)
        return fail_data (error);
      is_inflated = assay_cube_inflate (&buffer, G_ZLIB_COMPRESSOR_FORMAT_ZLIB, packed, size,
                                        row_size, error);
      self->rows = self->inflated = buffer.bytes;
      if (!is_inflated)
        return FALSE;
      if (n_rows == self->n_rows)
        {
          if (!is_padding (buffer.bytes + n_rows * row_size, buffer.size - n_rows * row_size,
                           row_size))
            return fail_data (error);
          continue;
        }
      self->nodes[n_rows] = self->nodes[n_entries == self->n_rows ? i : n_rows];
      if (buffer.size != ++n_rows * row_size)
        return fail_data (error);
    }
  if (n_rows != self->n_rows && n_entries != self->n_rows)
    return fail_data (error);
  self->n_rows = n_rows;
  return TRUE;
}

static gboolean
read_data (AssayCubeValues *self, GBytes *member, GError **error)
{
  Cursor data = open_member (member, self->is_little_endian);
  gsize row_size = self->n_locations * get_value_size (self->type);

  if (take_magic (&data, PACKED_MAGIC))
    return inflate_rows (self, &data, row_size, error);
  if (take_magic (&data, DATA_MAGIC))
    self->rows = take (&data, self->n_rows * row_size);
  return (self->rows != NULL && is_padding (data.at, data.size, row_size)) || fail_data (error);
}

AssayCubeValues *
assay_cube_values_new (const AssayCubeAnchor *anchor, const AssayCubeMetric *metric,
                       const guint32 *inclusive_order, GBytes *index, GBytes *data, GError **error)
{
  static const char *const kinds[] = { "INCLUSIVE", "EXCLUSIVE", "SIMPLE", "", NULL };
  g_autoptr (AssayCubeValues) self = g_new0 (AssayCubeValues, 1);

  self->metric = metric;
  self->is_inclusive = g_str_equal (metric->type, "INCLUSIVE");
  self->n_locations = anchor->locations.length;
  for (guint i = 0; i < G_N_ELEMENTS (value_types); i++)
    if (g_ascii_strcasecmp (value_types[i].name, metric->value_type) == 0)
      self->type = &value_types[i];
  if (self->type == NULL || !g_strv_contains (kinds, metric->type))
    {
      assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT, _ ("its type, %s %s, is unknown"),
                  metric->type, metric->value_type);
      return NULL;
    }
  if (!read_index (self, index, &anchor->nodes, inclusive_order, error)
      || !read_data (self, data, error))
    return NULL;
  return g_steal_pointer (&self);
}

void
assay_cube_values_free (AssayCubeValues *values)
{
  g_free (values->nodes);
  g_free (values->inflated);
  g_free (values);
}

double
assay_cube_values_get (const AssayCubeValues *values, gsize row, gsize location)
{
  guint width = values->type->width;
  gsize offset = (row * values->n_locations + location) * get_value_size (values->type);
  guint64 bits =
      decode (values->rows + offset + values->type->before, width, values->is_little_endian);
  guint64 sign = G_GUINT64_CONSTANT (0x80) << 8 * ((width - 1) % 8);
  double real;

  /* A location's values lie a row apart, and are asked for in order. */
  if (row + ROWS_AHEAD < values->n_rows)
    __builtin_prefetch (values->rows + offset
                        + ROWS_AHEAD * values->n_locations * get_value_size (values->type));
  if (values->type->kind == SIGNED)
    return (double) (gint64) ((bits ^ sign) - sign);
  /* A counter whose difference came out below zero has wrapped around. */
  if (values->type->kind == UNSIGNED)
    return bits <= G_MAXINT64 ? (double) bits : NAN;
  memcpy (&real, &bits, sizeof real);
  return isfinite (real) ? real : NAN;
}
