#include "assay-input.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-limits.h"
#include "assay-memory.h"
#include "assay-read-ahead.h"

/* For less, a thread of its own would not pay. */
#define READ_AHEAD_AFTER (2 << 20)

typedef struct
{
  AssayInput window;
  /* NULL where no progress is reported. */
  const AssayLoad *load;
  GCancellable *cancellable;
  AssayContent *content;
  AssayReadAhead *read_ahead;

  /* One byte longer than the capacity, for the NUL after a last line. */
  guint8 *buffer;
  gsize capacity;
  guint64 produced;

  gboolean ended;
  GError *error;
} Input;

AssayInput *
assay_input_open_aside (const char *path, GCancellable *cancellable, GError **error)
{
  AssayContent *content = assay_content_open (path, error);
  Input *self;

  if (content == NULL)
    return NULL;
  self = g_new0 (Input, 1);
  self->cancellable = cancellable;
  self->content = content;
  self->capacity =
      content->is_gzipped ? ASSAY_BLOCK_SIZE : MIN (content->file_size + 1, ASSAY_BLOCK_SIZE);
  self->window.at = self->window.end = self->buffer = g_malloc (self->capacity + 1);
  return &self->window;
}

AssayInput *
assay_input_open (AssayLoad *load, const char *path, GError **error)
{
  AssayInput *input = assay_input_open_aside (path, load->cancellable, error);

  if (input != NULL)
    ((Input *) input)->load = load;
  return input;
}

void
assay_input_free (AssayInput *input)
{
  Input *self = (Input *) input;

  g_clear_pointer (&self->read_ahead, assay_read_ahead_free);
  assay_content_free (self->content);
  g_clear_error (&self->error);
  g_free (self->buffer);
  g_free (self);
}

static void
report_progress (const Input *self, guint64 file_offset)
{
  const AssayLoad *load = self->load;
  double of_file = (double) file_offset / (double) MAX (self->content->file_size, file_offset);

  if (load != NULL && load->options.progress != NULL)
    load->options.progress ((load->n_files_done + of_file) / load->n_files,
                            load->options.progress_data);
}

static gboolean
add_block (Input *self)
{
  gsize room = self->buffer + self->capacity - self->window.end, added;
  guint64 file_offset;

  if (self->produced >= ASSAY_BLOCK_SIZE
      && !assay_check_room (ASSAY_ROOM_FOR_A_BLOCK, &self->error))
    return FALSE;
  if (self->read_ahead == NULL && self->content->is_gzipped && self->produced >= READ_AHEAD_AFTER)
    self->read_ahead = assay_read_ahead_start (self->content);
  if (self->read_ahead != NULL)
    {
      added = assay_read_ahead_take (self->read_ahead, self->window.end, room, &file_offset);
    }
  else
    {
      added = assay_content_read (self->content, self->window.end, room);
      file_offset = self->content->file_offset;
    }

  self->window.end += added;
  self->produced += added;
  self->ended = added == 0;
  if (self->ended)
    self->error = g_steal_pointer (&self->content->error);
  else
    report_progress (self, file_offset);
  return !self->ended;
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
    if (g_cancellable_set_error_if_cancelled (self->cancellable, &self->error) || !add_block (self))
      return FALSE;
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

gboolean
assay_input_jump (AssayInput *input, guint64 count)
{
  Input *self = (Input *) input;

  if (!self->content->is_gzipped && count > assay_input_available (input))
    {
      guint64 unread = assay_content_skip (self->content, count - assay_input_available (input));

      count -= assay_input_available (input) + unread;
      self->produced += unread;
      input->at = input->end;
    }
  return assay_input_skip (input, count);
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
  return line + assay_text_measure_mark (line);
}

void
assay_input_allow_repeats (AssayInput *input)
{
  g_atomic_int_set (&((Input *) input)->content->allowance, ASSAY_ALLOWANCE_FOR_NUMBERS);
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
  guint64 whole =
      self->content->file_size * (self->content->is_gzipped ? ASSAY_MAX_COMPRESSION : 1);

  return whole - MIN (whole, assay_input_get_offset (input));
}

gboolean
assay_input_check (const AssayInput *input, GError **error)
{
  const Input *self = (const Input *) input;

  return assay_check_fault (self->error, error);
}

gboolean
assay_input_finish (AssayInput *input, GError **error)
{
  if (((Input *) input)->content->is_gzipped)
    assay_input_skip (input, G_MAXUINT64);
  return assay_input_check (input, error);
}

gboolean
assay_input_is_cut (const AssayInput *input)
{
  const Input *self = (const Input *) input;

  return self->ended && self->content->is_cut;
}
