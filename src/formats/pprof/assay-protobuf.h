#pragma once

#include <glib.h>

/* The two wire types of protocol buffers that pprof uses: numbers, and bytes with a length. */

typedef struct
{
  const guint8 *at, *end;
} AssayBytes;

typedef struct
{
  guint32 number;
  gboolean is_bytes;
  /* Its number; 0 for bytes. */
  guint64 value;
  /* For a number, those that spell it, so that a list is read alike whether it is packed or not. */
  AssayBytes bytes;
} AssayField;

/* Both advance @from, unless it does not start with a whole one. */
static inline gboolean
assay_protobuf_read_number (AssayBytes *from, guint64 *number)
{
  const guint8 *at = from->at;
  guint64 value = 0;

  /* Short numbers of mixed lengths, as in a list of ids, would mispredict a branch each. */
  if (from->end - at >= 4)
    {
      guint32 word = at[0] | at[1] << 8 | at[2] << 16 | (guint32) at[3] << 24;
      guint32 last_bytes = ~word & 0x80808080;

      if (last_bytes != 0)
        {
          word &= last_bytes ^ (last_bytes - 1);
          *number = (word & 0x7F) | (word >> 1 & 0x7F << 7) | (word >> 2 & 0x7F << 14)
                    | (word >> 3 & 0x7F << 21);
          from->at += __builtin_ctz (last_bytes) / 8 + 1;
          return TRUE;
        }
    }
  for (guint shift = 0; shift < 64 && at < from->end; shift += 7)
    {
      value |= (guint64) (*at & 0x7F) << shift;
      if (*at++ < 0x80)
        {
          *number = value;
          from->at = at;
          return TRUE;
        }
    }
  return FALSE;
}

gboolean assay_protobuf_read_field (AssayBytes *from, AssayField *field);

/* Whether these bytes, which are no whole field, could be the start of one. */
gboolean assay_protobuf_is_cut (AssayBytes rest);

/* Sets numbers[i] to the message's field i, for those below @count that it has. Returns whether all
 * of it could be read. */
gboolean assay_protobuf_read_numbers (AssayBytes message, guint64 *numbers, guint count);

void assay_protobuf_put_bare (GString *out, guint64 value);
/* Leaves out a 0. */
void assay_protobuf_put_number (GString *out, guint field, guint64 value);
void assay_protobuf_put_bytes (GString *out, guint field, const char *bytes, gsize size);
/* Empties @inner. */
void assay_protobuf_put_message (GString *out, guint field, GString *inner);
