#pragma once

#include <linux/perf_event.h>

#include "assay-cursor.h"
#include "assay-id-map.h"

/* Decodes the kernel's records, each by the perf_event_attr of its event. */

/* Recent kernels can send the program's part of a call chain after the samples that share it. */
#define ASSAY_RECORD_DEFERRED_CHAIN 22

/* Whether the event counts nanoseconds. */
static inline gboolean
assay_perf_event_is_clock (const struct perf_event_attr *attr)
{
  return attr->type == PERF_TYPE_SOFTWARE && attr->config <= PERF_COUNT_SW_TASK_CLOCK;
}

/* What a sample stands for, where it does not say. */
guint64 assay_perf_event_get_period (const struct perf_event_attr *attr);

/* The events of one recording. */
typedef struct
{
  GArray *attrs; /* struct perf_event_attr */
  AssayIdMap by_id;
} AssayPerfEvents;

static inline const struct perf_event_attr *
assay_perf_events_get (const AssayPerfEvents *events, guint event)
{
  return &g_array_index (events->attrs, struct perf_event_attr, event);
}

/* Part of a record: the offset at which it begins, which is 0 if it is not there, and its items. */
typedef struct
{
  guint16 at, count;
} AssayRecordPart;

typedef struct
{
  guint32 type, event;
  guint32 pid, tid;
  guint64 time;
  guint32 processor;
  guint16 misc;
  /* Up to where its bytes are of any use. */
  guint16 size;
  gboolean has_time;

  /* The rest is of samples. A cookie other than 0 pairs one with its deferred chain. */
  guint64 ip, period, cookie;
  /* Counts of the events of its group, addresses, registers of a 64-bit program, and bytes. */
  AssayRecordPart counts, chain, registers, stack;

  /* For whoever keeps it. */
  guint8 bytes[];
} AssayPerfRecord;

/* Sets all but the bytes. FALSE for a record that is too short, or is of no known event. */
gboolean assay_perf_record_decode (AssayPerfRecord *record, const AssayPerfEvents *events,
                                   const guint8 *bytes);

/* One of a sample's counts. The id is 0 where they have none. */
guint64 assay_perf_record_get_count (const AssayPerfRecord *record, guint64 read_format,
                                     guint index, guint64 *id);

/* What follows the header. */
static inline AssayCursor
assay_perf_record_get_body (const AssayPerfRecord *record)
{
  return (AssayCursor){ record->bytes + sizeof (struct perf_event_header),
                        record->bytes + record->size };
}
