#include "assay-protobuf.h"

enum
{
  WIRE_NUMBER = 0,
  WIRE_64_BITS = 1,
  WIRE_BYTES = 2,
  WIRE_32_BITS = 5,
};

#define LONGEST_NUMBER 10

/* Fields of fixed width are passed as bytes, since a later version of a format may add some. */
gboolean
assay_protobuf_read_field (AssayBytes *from, AssayField *field)
{
  AssayBytes rest = *from;
  guint64 tag, size;

  if (!assay_protobuf_read_number (&rest, &tag) || tag < 8 || tag > G_MAXUINT32)
    return FALSE;
  *field = (AssayField){ tag >> 3, (tag & 7) != WIRE_NUMBER, 0, rest };
  if (!field->is_bytes)
    {
      if (!assay_protobuf_read_number (&rest, &field->value))
        return FALSE;
      from->at = field->bytes.end = rest.at;
      return TRUE;
    }
  size = (tag & 7) == WIRE_64_BITS ? 8 : (tag & 7) == WIRE_32_BITS ? 4 : G_MAXUINT64;
  if (((tag & 7) == WIRE_BYTES && !assay_protobuf_read_number (&rest, &size))
      || size > (gsize) (rest.end - rest.at))
    return FALSE;
  field->bytes = (AssayBytes){ rest.at, rest.at + size };
  from->at = field->bytes.end;
  return TRUE;
}

gboolean
assay_protobuf_is_cut (AssayBytes rest)
{
  guint64 tag, size;

  if (!assay_protobuf_read_number (&rest, &tag))
    return rest.end - rest.at < LONGEST_NUMBER;
  if (tag < 8 || ((tag & 7) != WIRE_NUMBER && (tag & 7) != WIRE_BYTES))
    return FALSE;
  return assay_protobuf_read_number (&rest, &size) ? size <= G_MAXINT32
                                                   : rest.end - rest.at < LONGEST_NUMBER;
}

gboolean
assay_protobuf_read_numbers (AssayBytes message, guint64 *numbers, guint count)
{
  AssayField field;

  while (assay_protobuf_read_field (&message, &field))
    if (field.number < count)
      numbers[field.number] = field.value;
  return message.at == message.end;
}

void
assay_protobuf_put_bare (GString *out, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    g_string_append_c (out, (char) (value | 0x80));
  g_string_append_c (out, (char) value);
}

void
assay_protobuf_put_number (GString *out, guint field, guint64 value)
{
  if (value == 0)
    return;
  assay_protobuf_put_bare (out, field << 3 | WIRE_NUMBER);
  assay_protobuf_put_bare (out, value);
}

void
assay_protobuf_put_bytes (GString *out, guint field, const char *bytes, gsize size)
{
  assay_protobuf_put_bare (out, field << 3 | WIRE_BYTES);
  assay_protobuf_put_bare (out, size);
  g_string_append_len (out, bytes, (gssize) size);
}

void
assay_protobuf_put_message (GString *out, guint field, GString *inner)
{
  assay_protobuf_put_bytes (out, field, inner->str, inner->len);
  g_string_truncate (inner, 0);
}
