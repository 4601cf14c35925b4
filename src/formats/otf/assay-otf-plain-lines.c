/* Most lines of an event file are one hexadecimal number: alone for a time, after “*” for a
 * process, after “E” or “L” for a call. libotf spends several calls on each of their characters. */

#include "assay-otf-plain-lines.h"

/* One more than the value. Capitals are keywords. */
static const guint8 digit_ranks[256] = {
  ['0'] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, ['a'] = 11, 12, 13, 14, 15, 16,
};

AssayOtfCall
assay_otf_take_plain_call (OTF_RBuffer *buffer, guint32 *function)
{
  const guchar *text = (const guchar *) buffer->buffer;

  while (buffer->pos < buffer->lastnewline)
    {
      guchar kind = text[buffer->pos];
      gboolean is_time = digit_ranks[kind] != 0;
      guint32 first = buffer->pos + !is_time, end = first;
      guint64 number = 0;

      for (; digit_ranks[text[end]] != 0; end++)
        number = number << 4 | (digit_ranks[text[end]] - 1);
      if (text[end] != '\n' || end - first > (is_time ? 16 : 8) || (end == first && kind != 'L'))
        break;

      if (is_time)
        buffer->time = number;
      else if (kind == '*')
        buffer->process = (guint32) number;
      else if (kind != 'E' && kind != 'L')
        break;
      buffer->pos = end + 1;
      if (kind == 'E' || kind == 'L')
        {
          *function = (guint32) number;
          return kind == 'E' ? ASSAY_OTF_ENTER : ASSAY_OTF_LEAVE;
        }
    }
  return ASSAY_OTF_OTHER_LINE;
}
