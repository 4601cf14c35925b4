#include "assay-perf-record.h"

#define WORD sizeof (guint64)
#define BRANCH_SIZE (3 * WORD)

/* These are newer than some of the headers that Assay is built with. */
#define FORMAT_LOST (1 << 4)
#define BRANCH_COUNTERS (1 << 19)
#define CONTEXT_DEFERRED ((guint64) -640)

#define FORMAT_TIMES (PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING)
#define BEFORE_ID (PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR)
#define AFTER_ID (PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU)
#define TRAILER                                                                                    \
  (PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID | AFTER_ID | PERF_SAMPLE_IDENTIFIER)

static guint
count_bits (guint64 bits)
{
  return __builtin_popcountll (bits);
}

/* Events may differ in their layout, but all have the id where the first has it. */
static guint64
find_id (const struct perf_event_attr *first, gboolean is_sample, AssayCursor body)
{
  guint64 fields = first->sample_type;
  gboolean is_outermost = (fields & PERF_SAMPLE_IDENTIFIER) != 0;
  gsize from_end = WORD * (1 + (is_outermost ? 0 : count_bits (fields & AFTER_ID)));

  if (!(fields & (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_ID)))
    return 0;
  if (!is_sample)
    return first->sample_id_all && from_end <= (gsize) (body.end - body.at)
               ? assay_load_u64 (body.end - from_end)
               : 0;
  assay_cursor_take (&body, is_outermost ? 0 : count_bits (fields & BEFORE_ID), WORD);
  return assay_cursor_u64 (&body);
}

static void
read_origin (AssayPerfRecord *record, guint64 fields, AssayCursor *cursor)
{
  if (fields & PERF_SAMPLE_TID)
    {
      record->pid = assay_cursor_u32 (cursor);
      record->tid = assay_cursor_u32 (cursor);
    }
  if (fields & PERF_SAMPLE_TIME)
    {
      record->time = assay_cursor_u64 (cursor);
      record->has_time = record->time != G_MAXUINT64;
    }
  assay_cursor_take (
      cursor, count_bits (fields & (PERF_SAMPLE_ADDR | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID)),
      WORD);
  if (fields & PERF_SAMPLE_CPU)
    {
      record->processor = assay_cursor_u32 (cursor);
      assay_cursor_u32 (cursor);
    }
}

static AssayRecordPart
take_part (AssayCursor *cursor, const guint8 *bytes, guint64 count, gsize size)
{
  const guint8 *at = assay_cursor_take (cursor, count, size);

  return at != NULL ? (AssayRecordPart){ at - bytes, count } : (AssayRecordPart){ 0 };
}

/* A lone count has its times inside, and a group has them in front. */
static gsize
measure_count (guint64 format)
{
  guint64 inside = PERF_FORMAT_ID | FORMAT_LOST | (format & PERF_FORMAT_GROUP ? 0 : FORMAT_TIMES);

  return WORD * (1 + count_bits (format & inside));
}

static AssayRecordPart
take_counts (AssayCursor *cursor, const guint8 *bytes, guint64 format)
{
  guint64 count = 1;

  if (format & PERF_FORMAT_GROUP)
    {
      count = assay_cursor_u64 (cursor);
      assay_cursor_take (cursor, count_bits (format & FORMAT_TIMES), WORD);
    }
  return take_part (cursor, bytes, count, measure_count (format));
}

guint64
assay_perf_record_get_count (const AssayPerfRecord *record, guint64 format, guint index,
                             guint64 *id)
{
  const guint8 *at = record->bytes + record->counts.at + index * measure_count (format);
  guint n_times = format & PERF_FORMAT_GROUP ? 0 : count_bits (format & FORMAT_TIMES);

  *id = format & PERF_FORMAT_ID ? assay_load_u64 (at + WORD * (1 + n_times)) : 0;
  return assay_load_u64 (at);
}

static void
skip_branches (AssayCursor *cursor, guint64 type)
{
  guint64 count = assay_cursor_u64 (cursor);

  assay_cursor_take (cursor, (type & PERF_SAMPLE_BRANCH_HW_INDEX) != 0, WORD);
  assay_cursor_take (cursor, count, BRANCH_SIZE + (type & BRANCH_COUNTERS ? WORD : 0));
}

static void
read_user_state (AssayPerfRecord *record, const struct perf_event_attr *attr, AssayCursor *cursor,
                 const guint8 *bytes)
{
  guint64 abi = attr->sample_type & PERF_SAMPLE_REGS_USER ? assay_cursor_u64 (cursor) : 0;
  guint64 room, used;

  if (abi != PERF_SAMPLE_REGS_ABI_NONE)
    record->registers = take_part (cursor, bytes, count_bits (attr->sample_regs_user), WORD);
  if (abi != PERF_SAMPLE_REGS_ABI_64)
    record->registers = (AssayRecordPart){ 0 };
  room = attr->sample_type & PERF_SAMPLE_STACK_USER ? assay_cursor_u64 (cursor) : 0;
  record->size = cursor->at - bytes;
  if (room == 0)
    return;
  record->stack = take_part (cursor, bytes, room, 1);
  used = assay_cursor_u64 (cursor);
  record->stack.count = MIN (record->stack.count, used);
  record->size += record->stack.count;
}

guint64
assay_perf_event_get_period (const struct perf_event_attr *attr)
{
  if (!attr->freq)
    return attr->sample_period;
  return assay_perf_event_is_clock (attr) && attr->sample_freq > 0 ? 1000000000 / attr->sample_freq
                                                                   : 1;
}

/* The fields do not come in the order of their bits in sample_type. */
static void
read_sample (AssayPerfRecord *record, const struct perf_event_attr *attr, AssayCursor *cursor,
             const guint8 *bytes)
{
  guint64 fields = attr->sample_type;

  if (fields & PERF_SAMPLE_IDENTIFIER)
    assay_cursor_u64 (cursor);
  if (fields & PERF_SAMPLE_IP)
    record->ip = assay_cursor_u64 (cursor);
  read_origin (record, fields, cursor);
  record->period =
      fields & PERF_SAMPLE_PERIOD ? assay_cursor_u64 (cursor) : assay_perf_event_get_period (attr);
  if (fields & PERF_SAMPLE_READ)
    record->counts = take_counts (cursor, bytes, attr->read_format);
  if (fields & PERF_SAMPLE_CALLCHAIN)
    record->chain = take_part (cursor, bytes, assay_cursor_u64 (cursor), WORD);
  if (record->chain.count >= 2 && assay_load_u64 (cursor->at - 2 * WORD) == CONTEXT_DEFERRED)
    record->cookie = assay_load_u64 (cursor->at - WORD);
  if (fields & PERF_SAMPLE_RAW)
    assay_cursor_take (cursor, assay_cursor_u32 (cursor), 1);
  if (fields & PERF_SAMPLE_BRANCH_STACK)
    skip_branches (cursor, attr->branch_sample_type);
  read_user_state (record, attr, cursor, bytes);
}

gboolean
assay_perf_record_decode (AssayPerfRecord *record, const AssayPerfEvents *events,
                          const guint8 *bytes)
{
  const struct perf_event_attr *attr;
  struct perf_event_header header;
  gboolean is_sample;
  AssayCursor cursor;
  gsize trailer;
  guint64 id;

  memcpy (&header, bytes, sizeof header);
  if (header.size < sizeof header || events->attrs->len == 0)
    return FALSE;
  *record = (AssayPerfRecord){ header.type, .misc = header.misc, .size = header.size };
  is_sample = header.type == PERF_RECORD_SAMPLE;
  cursor = (AssayCursor){ bytes + sizeof header, bytes + header.size };

  /* The records that perf makes up have the id 0. */
  id = events->attrs->len > 1 ? find_id (assay_perf_events_get (events, 0), is_sample, cursor) : 0;
  record->event = id != 0 ? assay_id_map_find (&events->by_id, id) : 0;
  if (record->event == ASSAY_NO_INDEX && is_sample)
    return FALSE;
  if (record->event == ASSAY_NO_INDEX)
    record->event = 0;
  attr = assay_perf_events_get (events, record->event);

  if (is_sample)
    {
      read_sample (record, attr, &cursor, bytes);
      return !cursor.has_failed;
    }
  trailer = attr->sample_id_all ? WORD * count_bits (attr->sample_type & TRAILER) : 0;
  if (trailer > header.size - sizeof header)
    return FALSE;
  record->size -= trailer;
  cursor.end -= trailer;
  read_origin (record, attr->sample_id_all ? attr->sample_type & TRAILER : 0,
               &(AssayCursor){ cursor.end, cursor.end + trailer });
  if (header.type == ASSAY_RECORD_DEFERRED_CHAIN)
    {
      record->cookie = assay_cursor_u64 (&cursor);
      record->chain = take_part (&cursor, bytes, assay_cursor_u64 (&cursor), WORD);
    }
  return !cursor.has_failed;
}
