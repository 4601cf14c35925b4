#include "assay-record-queue.h"

#include <glib/gi18n-lib.h>

#include "assay-limits.h"
#include "assay-memory.h"

#define MAX_WAITING (1 << 28)

typedef struct _AssayQueueEntry
{
  guint64 time;
  AssayPerfRecord *record;
} Entry;

void
assay_record_queue_clear (AssayRecordQueue *self)
{
  for (gsize i = 0; i < self->length; i++)
    g_free (self->entries[i].record);
  g_free (self->entries);
  *self = (AssayRecordQueue){ 0 };
}

gboolean
assay_record_queue_push (AssayRecordQueue *self, const AssayPerfRecord *record, const guint8 *bytes,
                         GError **error)
{
  AssayPerfRecord *copy;

  if (self->length == self->capacity
      && (!assay_check_count (self->length, MAX_WAITING, _ ("unsorted records"), error)
          || !assay_try_reserve (&self->entries, &self->capacity, self->length + 1, sizeof (Entry),
                                 error)))
    return FALSE;
  copy = g_try_malloc (sizeof *copy + record->size);
  if (copy == NULL)
    return assay_fail_without_memory (error);
  *copy = *record;
  memcpy (copy->bytes, bytes, record->size);
  if (record->has_time)
    self->last = record->time;
  copy->time = self->last;
  self->newest = MAX (self->newest, self->last);
  self->entries[self->length++] = (Entry){ self->last, copy };
  return TRUE;
}

static int
compare_times (gconstpointer a, gconstpointer b, gpointer data)
{
  guint64 first = ((const Entry *) a)->time, second = ((const Entry *) b)->time;

  return (first > second) - (first < second);
}

gboolean
assay_record_queue_end_round (AssayRecordQueue *self, gboolean is_last, AssayRecordFunc take,
                              gpointer data, GError **error)
{
  guint64 limit = is_last ? G_MAXUINT64 : self->settled;
  gboolean is_well = TRUE;
  gsize n_taken = 0;

  self->settled = self->newest;
  if (self->length == 0)
    return TRUE;
  g_qsort_with_data (self->entries, (int) self->length, sizeof (Entry), compare_times, NULL);
  for (; is_well && n_taken < self->length && self->entries[n_taken].time <= limit; n_taken++)
    {
      is_well = take (self->entries[n_taken].record, data, error);
      g_free (self->entries[n_taken].record);
    }
  self->length -= n_taken;
  memmove (self->entries, self->entries + n_taken, self->length * sizeof (Entry));
  return is_well;
}
