#include "assay-content.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <isa-l/igzip_lib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-limits.h"

typedef struct
{
  struct inflate_state state;
  guint64 n_inflated;
  guint8 packed[ASSAY_BLOCK_SIZE];
} Inflater;

typedef struct
{
  AssayContent public;
  int fd;
  Inflater *inflater;
} Content;

static gboolean
starts_gzip (const guint8 *bytes, gsize length)
{
  return length >= 2 && bytes[0] == 0x1F && bytes[1] == 0x8B;
}

static gsize
read_file (Content *self, guint8 *into, gsize size)
{
  gssize count;

  do
    count = read (self->fd, into, size);
  while (count < 0 && errno == EINTR);
  if (count < 0)
    {
      assay_fail_with_errno (&self->public.error);
      return 0;
    }

  self->public.file_offset += count;
  return count;
}

static void
top_up_packed (Content *self)
{
  struct inflate_state *state = &self->inflater->state;
  guint8 *packed = self->inflater->packed;

  if (state->avail_in > 0)
    memmove (packed, state->next_in, state->avail_in);
  state->next_in = packed;
  state->avail_in += read_file (self, packed + state->avail_in, ASSAY_BLOCK_SIZE - state->avail_in);
}

/* A file may be several gzip members in a row. Anything else after one is ignored, as by gzip. */
static gboolean
start_next_member (Content *self)
{
  struct inflate_state *state = &self->inflater->state;

  /* ISA-L 2.30 loses its place in a header that arrives in two parts. */
  if (state->avail_in < ASSAY_BLOCK_SIZE / 2 && self->public.file_offset < self->public.file_size)
    top_up_packed (self);
  if (!starts_gzip (state->next_in, state->avail_in))
    return FALSE;
  isal_inflate_reset (state);
  state->crc_flag = ISAL_GZIP;
  return TRUE;
}

static gsize
inflate_some (Content *self, guint8 *into, gsize size)
{
  struct inflate_state *state = &self->inflater->state;

  while (self->public.error == NULL)
    {
      gboolean starved;

      if (state->block_state == ISAL_BLOCK_FINISH && !start_next_member (self))
        return 0;
      if (state->avail_in == 0)
        top_up_packed (self);
      starved = state->avail_in == 0;

      state->next_out = into;
      state->avail_out = size;
      if (isal_inflate (state) != ISAL_DECOMP_OK)
        {
          g_clear_error (&self->public.error);
          assay_fail (&self->public.error, ASSAY_ERROR_DAMAGED,
                      _ ("The compressed data is damaged, at or before byte %'llu"),
                      (unsigned long long) (self->public.file_offset - state->avail_in));
        }
      else if (state->avail_out < size)
        {
          self->inflater->n_inflated += size - state->avail_out;
          if (self->public.error == NULL
              && assay_check_inflation (
                  self->inflater->n_inflated, self->public.file_offset - state->avail_in,
                  g_atomic_int_get (&self->public.allowance), &self->public.error))
            return size - state->avail_out;
        }
      else if (starved && state->block_state != ISAL_BLOCK_FINISH)
        {
          self->public.is_cut = TRUE;
          return 0;
        }
    }
  return 0;
}

static void
start_inflating (Content *self, guint32 wrapper)
{
  self->inflater = g_new (Inflater, 1);
  self->inflater->n_inflated = 0;
  isal_inflate_init (&self->inflater->state);
  self->inflater->state.crc_flag = wrapper;
}

AssayContent *
assay_content_open (const char *path, GError **error)
{
  Content *self = g_new0 (Content, 1);
  g_autoptr (AssayContent) content = &self->public;
  struct stat status;
  guint8 magic[2];

  /* Opening a pipe would otherwise wait for its writer. */
  self->fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (self->fd < 0 || fstat (self->fd, &status) != 0)
    {
      assay_fail_with_errno (error);
      return NULL;
    }
  if (!S_ISREG (status.st_mode))
    {
      assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT, _ ("This is not a regular file"));
      return NULL;
    }

  content->allowance = ASSAY_ALLOWANCE;
  content->file_size = status.st_size;
  content->is_gzipped =
      pread (self->fd, magic, sizeof magic, 0) == sizeof magic && starts_gzip (magic, sizeof magic);
  if (content->is_gzipped)
    start_inflating (self, ISAL_GZIP);
  return g_steal_pointer (&content);
}

void
assay_content_free (AssayContent *content)
{
  Content *self = (Content *) content;

  if (self->fd >= 0)
    close (self->fd);
  g_clear_error (&content->error);
  g_free (self->inflater);
  g_free (self);
}

gsize
assay_content_read (AssayContent *content, guint8 *into, gsize size)
{
  return (content->is_gzipped ? inflate_some : read_file) ((Content *) content, into, size);
}

guint64
assay_content_skip (AssayContent *content, guint64 count)
{
  count = MIN (count, content->file_size - MIN (content->file_offset, content->file_size));
  if (content->is_gzipped || lseek (((Content *) content)->fd, (off_t) count, SEEK_CUR) < 0)
    return 0;
  content->file_offset += count;
  return count;
}

gboolean
assay_content_check_zlib (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (AssayContent) content = assay_content_open (path, NULL);
  g_autofree guint8 *block = NULL;

  if (content == NULL || content->is_gzipped
      || content->file_size * ASSAY_MAX_COMPRESSION <= ASSAY_ALLOWANCE)
    return TRUE;
  start_inflating ((Content *) content, ISAL_ZLIB);
  block = g_malloc (ASSAY_BLOCK_SIZE);
  while (inflate_some ((Content *) content, block, ASSAY_BLOCK_SIZE) > 0)
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
  return !g_error_matches (content->error, ASSAY_ERROR, ASSAY_ERROR_TOO_LARGE)
         || assay_check_fault (content->error, error);
}
