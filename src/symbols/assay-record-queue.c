#include "assay-record-queue.h"

#include <glib/gi18n-lib.h>

#include "assay-limits.h"
#include "assay-memory.h"
#include "assay-sorting.h"

#define MAX_WAITING (1 << 28)
/* Any record fits, since its size has 16 bits. */
#define BLOCK_SIZE (256 << 10)

/* Records lie in blocks that are used again, which costs less than allocating each. */
typedef struct _AssayQueueBlock
{
  struct _AssayQueueBlock *next_spare;
  gsize used, n_records;
  guint64 words[BLOCK_SIZE / sizeof (guint64)];
} Block;

typedef struct _AssayQueueEntry
{
  guint64 time;
  AssayPerfRecord *record;
  Block *block;
} Entry;

static void
release (AssayRecordQueue *self, Block *block)
{
  if (--block->n_records > 0)
    return;
  block->used = 0;
  if (block == self->open_block)
    return;
  block->next_spare = self->spare_blocks;
  self->spare_blocks = block;
}

/* NULL when out of memory. */
static AssayPerfRecord *
reserve (AssayRecordQueue *self, gsize size)
{
  gsize n_words = (size + sizeof (guint64) - 1) / sizeof (guint64);
  Block *block = self->open_block;

  if (block == NULL || block->used + n_words > G_N_ELEMENTS (block->words))
    {
      block = self->spare_blocks != NULL ? self->spare_blocks : g_try_new0 (Block, 1);
      if (block == NULL)
        return NULL;
      self->spare_blocks = g_steal_pointer (&block->next_spare);
      self->open_block = block;
    }
  block->n_records++;
  block->used += n_words;
  return (AssayPerfRecord *) &block->words[block->used - n_words];
}

void
assay_record_queue_clear (AssayRecordQueue *self)
{
  for (gsize i = 0; i < self->length; i++)
    release (self, self->entries[i].block);
  for (Block *next, *block = self->spare_blocks; block != NULL; block = next)
    {
      next = block->next_spare;
      g_free (block);
    }
  g_free (self->open_block);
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
  copy = reserve (self, sizeof *copy + record->size);
  if (copy == NULL)
    return assay_fail_without_memory (error);
  *copy = *record;
  memcpy (copy->bytes, bytes, record->size);
  if (record->has_time)
    self->last = record->time;
  copy->time = self->last;
  self->newest = MAX (self->newest, self->last);
  self->entries[self->length++] = (Entry){ self->last, copy, self->open_block };
  return TRUE;
}

static int
compare_times (gconstpointer a, gconstpointer b, gpointer data)
{
  return ASSAY_COMPARE (((const Entry *) a)->time, ((const Entry *) b)->time);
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
      release (self, self->entries[n_taken].block);
    }
  self->length -= n_taken;
  memmove (self->entries, self->entries + n_taken, self->length * sizeof (Entry));
  return is_well;
}
