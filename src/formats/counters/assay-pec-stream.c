/* The layout is the one that Nokia's parsers accept. Integers are little-endian.
 *
 * A .dat file is a series of chunks, each with a u24 length, a u8 stream id and the payload. PEC is
 * stream 10, and a chunk may end inside a sample.
 *
 * The stream starts with a u8 length and the version's text, and a u8 event id for each of the two
 * counters, where 0x07 means instructions. V1.25 adds the nominal clock in hertz, as a u32.
 *
 * Each sample is a header, a u8 in V1.24 and a u16 in V1.25, and then these fields. The header's
 * bits give each a flag and a size in bytes. The clock is there only if an event is 0x07.
 *
 *                V1.24 flag, size          V1.25 flag, size
 *   Counter 0    7   bits 4-3, plus 1      10  bits 6-5, plus 1
 *   Counter 1    6   bits 2-1, plus 1      9   bits 4-3, plus 1
 *   Cycles / 64  5   4 if bit 0, else 2    8   4 if bit 2, else 2
 *   Clock in Hz                            7   bits 1-0, plus 1
 *
 * A field holds the change of a value that starts at 0. If its flag is set, the value rises by the
 * field plus one, and otherwise it falls by the field, modulo 2^32. */

#include "assay-pec-stream.h"

#include <glib/gi18n-lib.h>

#include "assay-arm11-events.h"
#include "assay-counter.h"
#include "assay-error.h"
#include "assay-load-context.h"
#include "assay-memory.h"
#include "assay-speed.h"

#define VERSION_124 ASSAY_PEC_SIGNATURE "V1.24_PEC"
#define VERSION_125 ASSAY_PEC_SIGNATURE "V1.25_PEC"
#define SAMPLE_MICROSECONDS 1000
#define CYCLES_PER_TICK 64
#define SMALLEST_SAMPLE 5
/* A field is loaded as four bytes and then masked, so the last one reads past the data. */
#define OVERREAD 4

enum
{
  COUNTER_0,
  COUNTER_1,
  TICKS,
  CLOCK,
  N_FIELDS
};

struct _AssayPecStream
{
  /* What has come and is not yet decoded. */
  GByteArray *pending;
  gboolean is_signed;

  /* 0 until the header is whole. */
  guint n_fields;
  gboolean is_125;
  guint8 events[2];
  guint32 nominal_clock;

  guint32 previous[N_FIELDS];
  guint32 *values[N_FIELDS];
  gsize n_samples, capacity;
};

gboolean
assay_pec_has_signature (const guint8 *bytes, gsize length)
{
  return length > strlen (ASSAY_PEC_SIGNATURE)
         && memcmp (bytes + 1, ASSAY_PEC_SIGNATURE, strlen (ASSAY_PEC_SIGNATURE)) == 0;
}

AssayPecStream *
assay_pec_stream_new (void)
{
  AssayPecStream *self = g_new0 (AssayPecStream, 1);

  self->pending = g_byte_array_new ();
  return self;
}

void
assay_pec_stream_free (AssayPecStream *self)
{
  g_byte_array_unref (self->pending);
  for (guint field = 0; field < N_FIELDS; field++)
    g_free (self->values[field]);
  g_free (self);
}

gboolean
assay_pec_stream_is_signed (const AssayPecStream *self)
{
  return self->is_signed;
}

static inline guint32
load_uint32 (const guint8 *bytes)
{
  guint32 value;

  memcpy (&value, bytes, sizeof value);
  return GUINT32_FROM_LE (value);
}

/* Takes the header from the pending bytes, if it is all there. */
static gboolean
read_header (AssayPecStream *self, GError **error)
{
  const guint8 *bytes = self->pending->data;
  g_autofree char *version = NULL;
  guint size;

  if (self->pending->len <= strlen (ASSAY_PEC_SIGNATURE))
    return TRUE;
  self->is_signed = assay_pec_has_signature (bytes, self->pending->len);
  if (!self->is_signed)
    return assay_decline_file (error);
  size = 1 + bytes[0];
  if (self->pending->len < size)
    return TRUE;

  version = g_utf8_make_valid ((const char *) bytes + 1, bytes[0]);
  self->is_125 = g_str_equal (version, VERSION_125);
  if (!self->is_125 && !g_str_equal (version, VERSION_124))
    return assay_fail (
        error, ASSAY_ERROR_UNKNOWN_FORMAT, _ ("The stream is “%.40s”. Assay reads %s and %s"),
        g_str_is_ascii (version) ? version : ASSAY_PEC_SIGNATURE "?", VERSION_124, VERSION_125);
  if (self->pending->len < size + 2 + (self->is_125 ? 4 : 0))
    return TRUE;

  self->events[0] = bytes[size++];
  self->events[1] = bytes[size++];
  self->n_fields = CLOCK;
  if (self->is_125)
    {
      self->nominal_clock = load_uint32 (bytes + size);
      size += 4;
      if (memchr (self->events, ASSAY_ARM11_INSTRUCTIONS, sizeof self->events) != NULL)
        self->n_fields = N_FIELDS;
    }
  g_byte_array_remove_range (self->pending, 0, size);
  return TRUE;
}

static gboolean
reserve (AssayPecStream *self, gsize n_samples, GError **error)
{
  for (guint field = 0; field < self->n_fields; field++)
    if (!assay_try_resize (&self->values[field], n_samples, sizeof (guint32), error))
      return FALSE;
  self->capacity = n_samples;
  return TRUE;
}

/* Returns the first byte that is not part of a whole sample. */
G_ALWAYS_INLINE static inline const guint8 *
decode_samples (AssayPecStream *self, const guint8 *at, const guint8 *end, gboolean is_125,
                guint n_fields)
{
  const guint header_size = is_125 ? 2 : 1;
  guint32 previous[N_FIELDS], *values[N_FIELDS];
  gsize n_samples = self->n_samples;

  memcpy (previous, self->previous, sizeof previous);
  memcpy (values, self->values, sizeof values);
  while (end - at > header_size)
    {
      /* V1.24 has the same bits as V1.25, less those of the clock. */
      guint header = is_125 ? at[0] | at[1] << 8 : (at[0] & 0xE0) << 3 | (at[0] & 0x1F) << 2;
      const guint widths[N_FIELDS] = { (header >> 5 & 3) + 1, (header >> 3 & 3) + 1,
                                       header & 4 ? 4 : 2,
                                       n_fields > CLOCK ? (header & 3) + 1 : 0 };

      if (end - at
          < header_size + widths[COUNTER_0] + widths[COUNTER_1] + widths[TICKS] + widths[CLOCK])
        break;
      at += header_size;
#pragma GCC unroll 4
      for (guint field = 0; field < n_fields; field++)
        {
          guint32 raw = load_uint32 (at) & G_MAXUINT32 >> (32 - 8 * widths[field]);
          guint32 rises = header >> (10 - field) & 1;

          /* A rise of raw + 1 is a fall of its complement. */
          previous[field] -= raw ^ -rises;
          values[field][n_samples] = previous[field];
          at += widths[field];
        }
      n_samples++;
    }
  memcpy (self->previous, previous, sizeof previous);
  self->n_samples = n_samples;
  return at;
}

gboolean
assay_pec_stream_feed (AssayPecStream *self, const guint8 *bytes, gsize length,
                       guint64 most_to_come, GError **error)
{
  static const guint8 padding[OVERREAD];
  const guint8 *start, *end, *rest;
  gsize most;

  g_byte_array_append (self->pending, bytes, length);
  if (self->n_fields == 0 && !read_header (self, error))
    return FALSE;
  if (self->n_fields == 0)
    return TRUE;

  most = self->n_samples + self->pending->len / SMALLEST_SAMPLE;
  if (most > self->capacity
      && !reserve (self, MIN (most + most_to_come / SMALLEST_SAMPLE, most * ASSAY_MAX_FORESIGHT),
                   NULL)
      && !reserve (self, most + most / 2, error))
    return FALSE;

  start = g_byte_array_append (self->pending, padding, OVERREAD)->data;
  end = start + self->pending->len - OVERREAD;
  rest = self->is_125 ? decode_samples (self, start, end, TRUE, self->n_fields)
                      : decode_samples (self, start, end, FALSE, CLOCK);
  g_byte_array_set_size (self->pending, end - start);
  g_byte_array_remove_range (self->pending, 0, rest - start);
  return TRUE;
}

static AssaySeries *
take_field (AssayPecStream *self, guint field, const AssaySeriesInfo *info, AssayTimeAxis *axis)
{
  return assay_series_new_uint32 (info, axis, g_steal_pointer (&self->values[field]));
}

static void
add_counter (AssayPecStream *self, AssayTrial *trial, guint slot, AssayTimeAxis *axis)
{
  g_autofree char *id = g_strdup_printf ("counter%u", slot);
  g_autofree char *title = assay_arm11_event_get_title (self->events[slot]);
  g_autofree char *counter = assay_arm11_event_get_counter (self->events[slot]);
  g_autofree char *key = g_strdup_printf ("Counter %u", slot);
  g_autofree char *value = g_strdup_printf ("0x%02X, %s", self->events[slot], title);

  assay_trial_take_series (
      trial,
      take_field (self, slot,
                  &(AssaySeriesInfo){ id, title, counter, ASSAY_SERIES_COUNT, ASSAY_UNIT_COUNT },
                  axis));
  assay_trial_add_metadata (trial, key, value);
}

static void
add_series (AssayPecStream *self, AssayTrial *trial)
{
  const AssaySeriesInfo cycles = { "cycles", _ ("Cycles"), ASSAY_COUNTER_CYCLES, ASSAY_SERIES_COUNT,
                                   ASSAY_UNIT_COUNT };
  const AssaySeriesInfo clock = { "clock", _ ("Clock"), ASSAY_COUNTER_CLOCK, ASSAY_SERIES_GAUGE,
                                  ASSAY_UNIT_HERTZ };
  g_autoptr (AssayTimeAxis) axis =
      assay_time_axis_new_regular (self->n_samples, 0, SAMPLE_MICROSECONDS);
  g_autoptr (AssaySeries) ticks = take_field (self, TICKS, &cycles, axis);

  add_counter (self, trial, COUNTER_0, axis);
  add_counter (self, trial, COUNTER_1, axis);
  assay_trial_take_series (trial, assay_series_new_scaled (&cycles, ticks, CYCLES_PER_TICK));
  if (self->n_fields > CLOCK)
    assay_trial_take_series (trial, take_field (self, CLOCK, &clock, axis));
}

gboolean
assay_pec_stream_finish (AssayPecStream *self, AssayTrial *trial, gboolean is_cut, GError **error)
{
  if (self->n_fields == 0)
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("The PEC stream is cut off in its header, after %u bytes"),
                       self->pending->len);
  if (self->n_samples == 0)
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("The PEC stream ends before its first sample"));
  if (self->pending->len > 0 && !is_cut)
    assay_trial_warn_of_damage (
        trial, _ ("The trace is cut off inside sample %'zu, which is left out"), self->n_samples);

  reserve (self, self->n_samples, NULL);
  add_series (self, trial);
  assay_trial_add_metadata (trial, "Version", self->is_125 ? VERSION_125 : VERSION_124);
  if (self->nominal_clock != 0)
    {
      g_autofree char *clock = assay_speed_format (self->nominal_clock);

      assay_trial_add_metadata (trial, "Nominal Clock", clock);
    }
  return TRUE;
}
