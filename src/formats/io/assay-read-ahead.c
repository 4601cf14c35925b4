#include "assay-read-ahead.h"

#define N_BLOCKS 16

typedef struct
{
  gsize length, n_taken;
  guint64 file_offset;
  guint8 bytes[ASSAY_BLOCK_SIZE];
} Block;

struct _AssayReadAhead
{
  AssayContent *content;
  GThread *thread;
  GAsyncQueue *empty, *full;
  /* The one that is being taken from, or NULL. */
  Block *current;
  Block blocks[N_BLOCKS];
};

/* Stops at the end, or when @data itself comes in place of an empty block. */
static gpointer
fill_blocks (gpointer data)
{
  AssayReadAhead *self = data;
  gsize length = 1;
  Block *block;

  while (length > 0 && (block = g_async_queue_pop (self->empty)) != data)
    {
      length = block->length = assay_content_read (self->content, block->bytes, ASSAY_BLOCK_SIZE);
      block->n_taken = 0;
      block->file_offset = self->content->file_offset;
      g_async_queue_push (self->full, block);
    }
  return NULL;
}

AssayReadAhead *
assay_read_ahead_start (AssayContent *content)
{
  AssayReadAhead *self = g_try_new0 (AssayReadAhead, 1);

  if (self == NULL)
    return NULL;
  self->content = content;
  self->empty = g_async_queue_new ();
  self->full = g_async_queue_new ();
  for (guint i = 0; i < N_BLOCKS; i++)
    g_async_queue_push (self->empty, &self->blocks[i]);
  self->thread = g_thread_try_new ("assay-inflate", fill_blocks, self, NULL);
  if (self->thread == NULL)
    g_clear_pointer (&self, assay_read_ahead_free);
  return self;
}

void
assay_read_ahead_free (AssayReadAhead *self)
{
  g_async_queue_push_front (self->empty, self);
  g_clear_pointer (&self->thread, g_thread_join);
  g_async_queue_unref (self->empty);
  g_async_queue_unref (self->full);
  g_free (self);
}

gsize
assay_read_ahead_take (AssayReadAhead *self, guint8 *into, gsize size, guint64 *file_offset)
{
  Block *block = self->current != NULL ? self->current : g_async_queue_pop (self->full);
  gsize count = MIN (size, block->length - block->n_taken);

  memcpy (into, block->bytes + block->n_taken, count);
  *file_offset = block->file_offset;
  block->n_taken += count;
  self->current = block;
  /* The last block, which has nothing, stays. */
  if (count > 0 && block->n_taken == block->length)
    g_async_queue_push (self->empty, g_steal_pointer (&self->current));
  return count;
}
