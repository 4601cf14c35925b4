#pragma once

#include "assay-perf-record.h"

/* Puts the records of several rings into the order of their times. Those of equal times stay as
 * they came. All zeros is an empty one. */
typedef struct
{
  struct _AssayQueueEntry *entries;
  struct _AssayQueueBlock *open_block, *spare_blocks;
  gsize length, capacity;
  /* The time of the last record, the newest of all, and the newest when the last round ended. */
  guint64 last, newest, settled;
} AssayRecordQueue;

typedef gboolean (*AssayRecordFunc) (const AssayPerfRecord *record, gpointer data, GError **error);

void assay_record_queue_clear (AssayRecordQueue *queue);

/* Copies the record and its @bytes. One without a time stays behind the one before it. */
gboolean assay_record_queue_push (AssayRecordQueue *queue, const AssayPerfRecord *record,
                                  const guint8 *bytes, GError **error);

/* Gives @take the records that no later round can precede, or with @is_last all. */
gboolean assay_record_queue_end_round (AssayRecordQueue *queue, gboolean is_last,
                                       AssayRecordFunc take, gpointer data, GError **error);
