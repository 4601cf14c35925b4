#include "encoders.h"

#include "scratch.h"

static GString *
convert (gpointer converter, const GString *bytes)
{
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, converter);

  g_assert_true (g_output_stream_write_all (stream, bytes->str, bytes->len, NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  return hold_bytes (g_memory_output_stream_get_data ((gpointer) memory),
                     (gssize) g_memory_output_stream_get_data_size ((gpointer) memory));
}

GString *
gzip (const GString *bytes)
{
  return convert (hold (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1)), bytes);
}

GString *
gunzip (const GString *bytes)
{
  return convert (hold (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP)), bytes);
}

const char *
requote (const char *text)
{
  return g_strdelimit (hold_text (g_strdup (text)), "'", '"');
}

static guint
count_lines (const char *text)
{
  guint count = 0;

  for (; *text != '\0'; text++)
    count += *text == '\n';
  return count;
}

const char *
encode_text_profile (const char *metric, const char *events, const char *user_events)
{
  GString *text = hold_bytes ("", 0);

  g_string_append_printf (text,
                          "%u templated_functions_MULTI_%s\n"
                          "# Name Calls Subrs Excl Incl ProfileCalls\n%s0 aggregates\n",
                          count_lines (events), metric, events);
  if (user_events != NULL)
    g_string_append_printf (text, "%u userevents\n# eventname numevents max min mean sumsqr\n%s",
                            count_lines (user_events), user_events);
  return requote (text->str);
}

static void
append_big_endian (GString *out, guint64 value, guint width)
{
  while (width-- > 0)
    g_string_append_c (out, (char) (value >> 8 * width));
}

static void
append_little_endian (GString *out, guint32 value, guint width)
{
  for (guint i = 0; i < width; i++)
    g_string_append_c (out, (char) (value >> 8 * i));
}

/* Returns the end of the word. */
static const char *
append_ppk_word (GString *out, const char *word)
{
  gsize length = *word == '\'' ? strcspn (word + 1, "'") : strcspn (word, " |;");
  union
  {
    double value;
    guint64 bits;
  } number;

  if (*word == '\'')
    {
      append_big_endian (out, length, 2);
      g_string_append_len (out, word + 1, (gssize) length);
      return word + length + 2;
    }
  number.value = g_ascii_strtod (word, NULL);
  if (strspn (word, "-0123456789") == length)
    append_big_endian (out, (gint64) number.value, 4);
  else
    append_big_endian (out, number.bits, 8);
  return word + length;
}

GString *
encode_ppk (const char *words)
{
  GString *out = LITERAL_BYTES ("\0P\0P\0K");

  while (*words != '\0')
    words = strchr (" |;", *words) != NULL ? words + 1 : append_ppk_word (out, words);
  return out;
}

typedef struct
{
  guint rises, width;
  guint32 raw;
} PecField;

static PecField
encode_field (guint32 previous, guint32 value)
{
  PecField field = { value > previous, 1,
                     value > previous ? value - previous - 1 : previous - value };

  while (field.width < 4 && field.raw >> 8 * field.width != 0)
    field.width++;
  return field;
}

static void
append_sample (GString *out, const PecSample *previous, const PecSample *sample, gboolean is_125,
               gboolean has_clock)
{
  PecField first = encode_field (previous->counter0, sample->counter0);
  PecField second = encode_field (previous->counter1, sample->counter1);
  PecField ticks = encode_field (previous->ticks, sample->ticks);
  PecField clock = encode_field (previous->clock, sample->clock);
  guint flags = first.rises << 2 | second.rises << 1 | ticks.rises;
  guint widths = (first.width - 1) << 3 | (second.width - 1) << 1 | (ticks.width > 2);

  if (is_125)
    append_little_endian (out, flags << 8 | clock.rises << 7 | widths << 2 | (clock.width - 1), 2);
  else
    append_little_endian (out, flags << 5 | widths, 1);
  append_little_endian (out, first.raw, first.width);
  append_little_endian (out, second.raw, second.width);
  append_little_endian (out, ticks.raw, ticks.width > 2 ? 4 : 2);
  if (has_clock)
    append_little_endian (out, clock.raw, clock.width);
}

GString *
encode_pec (const char *version, guint8 event0, guint8 event1, const PecSample *samples,
            gsize n_samples)
{
  static const PecSample start = { 0 };
  gboolean is_125 = g_str_equal (version, PEC_125);
  GString *out = hold_bytes (version, -1);

  g_string_prepend_c (out, (char) strlen (version));
  append_little_endian (out, event0 | event1 << 8, 2);
  if (is_125)
    append_little_endian (out, PEC_NOMINAL_CLOCK, 4);
  for (gsize i = 0; i < n_samples; i++)
    append_sample (out, i > 0 ? &samples[i - 1] : &start, &samples[i], is_125,
                   is_125 && (event0 == PEC_INSTRUCTIONS || event1 == PEC_INSTRUCTIONS));
  return out;
}

void
append_chunk (GString *container, guint8 stream_id, const char *payload, gsize length)
{
  append_little_endian (container, length, 3);
  append_little_endian (container, stream_id, 1);
  g_string_append_len (container, payload, (gssize) length);
}

static const char *
encode_timestamp (const char *key, int second)
{
  return hold_printf ("<attribute><name>%s</name><value>%d000000</value></attribute>", key,
                      1700000000 + second);
}

const char *
encode_stamped_profile (const char *metric, const char *host, int start, int end)
{
  return hold_printf ("1 templated_functions_MULTI_%s\n# <metadata>%s%s%s"
                      "<attribute><name>Hostname</name><value>%s</value></attribute></metadata>\n"
                      "\"f\" 1 0 1 1 0\n0 aggregates\n",
                      metric, encode_timestamp ("Starting Timestamp", start),
                      encode_timestamp ("Timestamp", start),
                      end != 0 ? encode_timestamp ("Ending Timestamp", end) : "", host);
}
