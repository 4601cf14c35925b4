#include "assay-deflater.h"

#include <isa-l/igzip_lib.h>

#define LEVEL 2
#define BLOCK_SIZE (256 << 10)

struct _AssayDeflater
{
  GOutputStream *stream;
  struct isal_zstream state;
  guint8 tables[ISAL_DEF_LVL2_DEFAULT], packed[BLOCK_SIZE];
};

AssayDeflater *
assay_deflater_new (GOutputStream *stream)
{
  AssayDeflater *self = g_new0 (AssayDeflater, 1);

  self->stream = stream;
  isal_deflate_init (&self->state);
  self->state.gzip_flag = IGZIP_GZIP;
  self->state.level = LEVEL;
  self->state.level_buf = self->tables;
  self->state.level_buf_size = sizeof self->tables;
  return self;
}

gboolean
assay_deflater_write (AssayDeflater *self, const void *bytes, gsize size, gboolean is_last,
                      GCancellable *cancellable, GError **error)
{
  struct isal_zstream *state = &self->state;
  const guint8 *end = (const guint8 *) bytes + size;

  state->next_in = (guint8 *) bytes;
  while (is_last ? state->internal_state.state != ZSTATE_END : state->next_in < end)
    {
      state->avail_in = MIN (end - state->next_in, BLOCK_SIZE);
      state->end_of_stream = is_last && state->next_in + state->avail_in == end;
      state->next_out = self->packed;
      state->avail_out = sizeof self->packed;
      /* It fails only for settings that it does not know. */
      if (isal_deflate (state) != COMP_OK)
        g_return_val_if_reached (FALSE);
      if (!g_output_stream_write_all (self->stream, self->packed, state->next_out - self->packed,
                                      NULL, cancellable, error))
        return FALSE;
    }
  return TRUE;
}
