#include "assay-perf-stream.h"

#include <glib/gi18n-lib.h>
#include <linux/perf_event.h>
#include <zstd.h>

#include "assay-limits.h"

#define HEADER_SIZE sizeof (struct perf_event_header)
/* Room for the largest record, and much more. */
#define UNPACKED_ROOM (256 << 10)
/* The start of a record, which differs from one to the next. */
#define HEAD_SIZE 128
/* No kernel and no perf is near this. Text and noise are far above it. */
#define MAX_TYPE 255

enum
{
  RECORD_TRACING_DATA = 66,
  RECORD_AUXTRACE = 71,
  RECORD_COMPRESSED = 81,
  RECORD_COMPRESSED_WITH_LENGTH = 83,
};

typedef enum
{
  GOING_ON,
  CUT,
  DAMAGED,
  FAILED,
} Outcome;

typedef struct
{
  AssayPerfSession *session;
  AssayLoad *load;
  /* All compressed records are one stream, whose own records straddle them. */
  ZSTD_DStream *inflater;
  ZSTD_outBuffer unpacked;
  guint64 n_packed, n_unpacked, n_in_heads;
} Stream;

static gboolean
read_header (const guint8 *at, struct perf_event_header *header)
{
  memcpy (header, at, sizeof *header);
  return header->size >= sizeof *header && header->type > 0 && header->type <= MAX_TYPE;
}

static Outcome
take_unpacked (Stream *self, GError **error)
{
  guint8 *at = self->unpacked.dst, *end = at + self->unpacked.pos;
  struct perf_event_header header;

  for (; (gsize) (end - at) >= HEADER_SIZE; at += header.size)
    {
      if (!read_header (at, &header))
        return DAMAGED;
      if (header.size > end - at)
        break;
      self->n_in_heads += MIN (header.size, HEAD_SIZE);
      if (!assay_perf_session_take_record (self->session, at, error))
        return FAILED;
    }
  self->unpacked.pos = end - at;
  memmove (self->unpacked.dst, at, self->unpacked.pos);
  return GOING_ON;
}

static Outcome
unpack (Stream *self, AssayCursor body, gboolean has_length, GError **error)
{
  guint64 length = has_length ? assay_cursor_u64 (&body) : (guint64) (body.end - body.at);
  ZSTD_inBuffer packed = { assay_cursor_take (&body, length, 1), length };
  Outcome outcome = body.has_failed ? DAMAGED : GOING_ON;
  gboolean has_more = TRUE;

  if (self->unpacked.dst == NULL)
    {
      self->inflater = ZSTD_createDStream ();
      self->unpacked = (ZSTD_outBuffer){ g_malloc (UNPACKED_ROOM), UNPACKED_ROOM };
    }
  self->n_packed += length;
  while (outcome == GOING_ON && has_more)
    {
      gsize before = self->unpacked.pos;

      if (ZSTD_isError (ZSTD_decompressStream (self->inflater, &self->unpacked, &packed)))
        return DAMAGED;
      has_more = packed.pos < packed.size || self->unpacked.pos == self->unpacked.size;
      self->n_unpacked += self->unpacked.pos - before;
      /* The copies of one stack are nearly all alike, but only a bomb repeats whole records. */
      if (!assay_check_inflation (self->n_in_heads, self->n_packed, ASSAY_ALLOWANCE, error)
          || !assay_check_inflation (self->n_unpacked, self->n_packed, ASSAY_ALLOWANCE_FOR_NUMBERS,
                                     error)
          || g_cancellable_set_error_if_cancelled (self->load->cancellable, error))
        return FAILED;
      outcome = take_unpacked (self, error);
    }
  return outcome;
}

static Outcome
read_record (Stream *self, AssayInput *input, guint64 *left, GError **error)
{
  struct perf_event_header header;
  Outcome outcome = GOING_ON;
  guint64 payload = 0;
  AssayCursor body;

  if (!assay_input_want (input, HEADER_SIZE))
    return CUT;
  if (!read_header (input->at, &header) || header.size > *left)
    return DAMAGED;
  if (!assay_input_want (input, header.size))
    return CUT;
  body = (AssayCursor){ input->at + HEADER_SIZE, input->at + header.size };
  if (header.type == RECORD_COMPRESSED || header.type == RECORD_COMPRESSED_WITH_LENGTH)
    outcome = unpack (self, body, header.type == RECORD_COMPRESSED_WITH_LENGTH, error);
  else if (!assay_perf_session_take_record (self->session, input->at, error))
    outcome = FAILED;
  if (outcome != GOING_ON)
    return outcome;

  /* These two are followed by bytes that their size leaves out. */
  if (header.type == RECORD_TRACING_DATA)
    payload = assay_cursor_u32 (&body);
  else if (header.type == RECORD_AUXTRACE)
    payload = assay_cursor_u64 (&body);
  if (payload > *left - header.size)
    return DAMAGED;
  *left -= header.size + payload;
  input->at += header.size;
  return payload == 0 || assay_input_skip (input, payload) ? GOING_ON : CUT;
}

gboolean
assay_perf_read_records (AssayPerfSession *session, AssayLoad *load, AssayInput *input,
                         guint64 size, GError **error)
{
  Stream stream = { session, load };
  Outcome outcome = GOING_ON;

  for (guint64 left = size; outcome == GOING_ON && left > 0
                            && (size != ASSAY_PERF_TO_THE_END || assay_input_want (input, 1));)
    outcome = read_record (&stream, input, &left, error);
  ZSTD_freeDStream (stream.inflater);
  g_free (stream.unpacked.dst);

  if (outcome == FAILED || !assay_input_check (input, error))
    return FALSE;
  if (outcome == DAMAGED)
    assay_trial_warn_of_damage (load->trial,
                                _ ("The file is damaged at byte %'llu. What comes before is shown"),
                                (unsigned long long) assay_input_get_offset (input));
  else if (outcome == CUT || stream.unpacked.pos > 0 || assay_input_is_cut (input))
    assay_trial_warn_of_damage (load->trial,
                                _ ("The file is cut off. Its whole records are shown"));
  return TRUE;
}
