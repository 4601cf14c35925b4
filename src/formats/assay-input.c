#include "assay-input.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <isa-l/igzip_lib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assay-error.h"

#define BLOCK_SIZE (256 << 10)
/* Deflate cannot do better than this. */
#define MAX_COMPRESSION 1032

typedef struct
{
  struct inflate_state state;
  guint8 packed[BLOCK_SIZE];
} Inflater;

typedef struct
{
  AssayInput window;
  AssayLoad *load;

  int fd;
  guint64 file_size, file_offset;
  Inflater *inflater;

  /* One byte longer than the capacity, for the NUL after a last line. */
  guint8 *buffer;
  gsize capacity;
  guint64 produced;

  gboolean ended, is_cut;
  GError *error;
} Input;

static void
set_errno_error (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
}

static gboolean
starts_gzip (const guint8 *bytes, gsize length)
{
  return length >= 2 && bytes[0] == 0x1F && bytes[1] == 0x8B;
}

static gsize
read_file (Input *self, guint8 *into, gsize size)
{
  const AssayLoad *load = self->load;
  gssize count;

  do
    count = read (self->fd, into, size);
  while (count < 0 && errno == EINTR);
  if (count < 0)
    {
      set_errno_error (&self->error);
      return 0;
    }

  self->file_offset += count;
  if (count > 0 && load->options.progress != NULL)
    {
      double of_file =
          (double) self->file_offset / (double) MAX (self->file_size, self->file_offset);

      load->options.progress ((load->n_files_done + of_file) / load->n_files,
                              load->options.progress_data);
    }
  return count;
}

static void
top_up_packed (Input *self)
{
  struct inflate_state *state = &self->inflater->state;
  guint8 *packed = self->inflater->packed;

  if (state->avail_in > 0)
    memmove (packed, state->next_in, state->avail_in);
  state->next_in = packed;
  state->avail_in += read_file (self, packed + state->avail_in, BLOCK_SIZE - state->avail_in);
}

/* A file may be several gzip members in a row. Anything else after one is ignored, as by gzip. */
static gboolean
start_next_member (Input *self)
{
  struct inflate_state *state = &self->inflater->state;

  /* ISA-L 2.30 loses its place in a header that arrives in two parts. */
  if (state->avail_in < BLOCK_SIZE / 2 && self->file_offset < self->file_size)
    top_up_packed (self);
  if (!starts_gzip (state->next_in, state->avail_in))
    return FALSE;
  isal_inflate_reset (state);
  state->crc_flag = ISAL_GZIP;
  return TRUE;
}

static gsize
inflate_some (Input *self, guint8 *into, gsize size)
{
  struct inflate_state *state = &self->inflater->state;

  while (self->error == NULL)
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
          g_clear_error (&self->error);
          assay_fail (&self->error, ASSAY_ERROR_DAMAGED,
                      _ ("The compressed data is damaged, at or before byte %'llu"),
                      (unsigned long long) (self->file_offset - state->avail_in));
        }
      else if (state->avail_out < size)
        {
          return size - state->avail_out;
        }
      else if (starved && state->block_state != ISAL_BLOCK_FINISH)
        {
          self->is_cut = TRUE;
          return 0;
        }
    }
  return 0;
}

AssayInput *
assay_input_open (AssayLoad *load, const char *path, GError **error)
{
  Input *self = g_new0 (Input, 1);
  g_autoptr (AssayInput) input = &self->window;
  struct stat status;
  guint8 magic[2];

  self->load = load;
  /* Opening a pipe would otherwise wait for its writer. */
  self->fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (self->fd < 0 || fstat (self->fd, &status) != 0)
    {
      set_errno_error (error);
      return NULL;
    }
  if (!S_ISREG (status.st_mode))
    {
      assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT, _ ("This is not a regular file"));
      return NULL;
    }

  self->file_size = status.st_size;
  self->capacity = MIN (self->file_size + 1, BLOCK_SIZE);
  if (pread (self->fd, magic, sizeof magic, 0) == sizeof magic && starts_gzip (magic, sizeof magic))
    {
      self->inflater = g_new (Inflater, 1);
      isal_inflate_init (&self->inflater->state);
      self->inflater->state.crc_flag = ISAL_GZIP;
      self->capacity = BLOCK_SIZE;
    }
  input->at = input->end = self->buffer = g_malloc (self->capacity + 1);
  return g_steal_pointer (&input);
}

void
assay_input_free (AssayInput *input)
{
  Input *self = (Input *) input;

  if (self->fd >= 0)
    close (self->fd);
  g_clear_error (&self->error);
  g_free (self->inflater);
  g_free (self->buffer);
  g_free (self);
}

static gboolean
make_room (Input *self, gsize count)
{
  gsize available = assay_input_available (&self->window);

  memmove (self->buffer, self->window.at, available);
  if (count > ASSAY_INPUT_MAX_WINDOW)
    {
      assay_fail (&self->error, ASSAY_ERROR_TOO_LARGE, _ ("A line is past the limit of %d MiB"),
                  ASSAY_INPUT_MAX_WINDOW >> 20);
    }
  else if (count > self->capacity)
    {
      gsize capacity = CLAMP (2 * self->capacity, count, ASSAY_INPUT_MAX_WINDOW);

      if (assay_try_resize (&self->buffer, capacity + 1, 1, &self->error))
        self->capacity = capacity;
    }
  self->window.at = self->buffer;
  self->window.end = self->buffer + available;
  return self->error == NULL;
}

gboolean
assay_input_refill (AssayInput *input, gsize count)
{
  Input *self = (Input *) input;

  if (self->ended || self->error != NULL || !make_room (self, count))
    return FALSE;
  while (assay_input_available (input) < count)
    {
      gsize room = self->buffer + self->capacity - input->end;
      gsize added;

      if (g_cancellable_set_error_if_cancelled (self->load->cancellable, &self->error))
        return FALSE;
      added = self->inflater != NULL ? inflate_some (self, input->end, room)
                                     : read_file (self, input->end, room);
      if (added == 0)
        {
          self->ended = TRUE;
          return FALSE;
        }
      input->end += added;
      self->produced += added;
    }
  return TRUE;
}

gboolean
assay_input_skip (AssayInput *input, guint64 count)
{
  while (count > 0 && assay_input_want (input, 1))
    {
      gsize step = MIN (count, assay_input_available (input));

      input->at += step;
      count -= step;
    }
  return count == 0;
}

char *
assay_input_read_line (AssayInput *input, gboolean *has_ending)
{
  gsize length = 0, ending = 1;
  char *line;

  /* The window can end in a NUL, so the search stops there; one in the text becomes a space. */
  while (assay_input_want (input, length + 1))
    {
      *input->end = '\0';
      length += strcspn ((char *) input->at + length, "\r\n");
      if (length == assay_input_available (input))
        continue;
      if (input->at[length] != '\0')
        break;
      input->at[length++] = ' ';
    }

  *has_ending = length < assay_input_available (input);
  if (!*has_ending && (length == 0 || !assay_input_check (input, NULL)))
    return NULL;
  if (!*has_ending)
    ending = 0;
  else if (input->at[length] == '\r' && assay_input_want (input, length + 2)
           && input->at[length + 1] == '\n')
    ending = 2;

  line = (char *) input->at;
  line[length] = '\0';
  input->at += length + ending;
  return g_str_has_prefix (line, ASSAY_BYTE_ORDER_MARK) ? line + strlen (ASSAY_BYTE_ORDER_MARK)
                                                        : line;
}

/* A byte-order mark and two ASCII characters. The mark alone could start a binary file. */
gboolean
assay_input_check_encoding (AssayInput *input, GError **error)
{
  const guint8 *at = assay_input_want (input, 6) ? input->at : NULL;

  if (at != NULL
      && ((at[0] == 0xFF && at[1] == 0xFE && at[3] == 0 && at[5] == 0)
          || (at[0] == 0xFE && at[1] == 0xFF && at[2] == 0 && at[4] == 0)))
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("this text is in UTF-16; save it as UTF-8"));
  return TRUE;
}

guint64
assay_input_get_offset (const AssayInput *input)
{
  return ((const Input *) input)->produced - assay_input_available (input);
}

guint64
assay_input_get_remaining_bound (const AssayInput *input)
{
  const Input *self = (const Input *) input;
  guint64 whole = self->file_size * (self->inflater != NULL ? MAX_COMPRESSION : 1);

  return whole - MIN (whole, assay_input_get_offset (input));
}

gboolean
assay_input_check (const AssayInput *input, GError **error)
{
  const Input *self = (const Input *) input;

  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}

gboolean
assay_input_finish (AssayInput *input, GError **error)
{
  if (((Input *) input)->inflater != NULL)
    assay_input_skip (input, G_MAXUINT64);
  return assay_input_check (input, error);
}

gboolean
assay_input_is_cut (const AssayInput *input)
{
  return ((const Input *) input)->is_cut;
}
