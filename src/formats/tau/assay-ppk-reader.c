/* The file is one gzip stream of big-endian numbers. A list is an i32 count and its items, a string
 * is a u16 length and Java's modified UTF-8, and a thread's id is three i32. In order, it has:
 *
 * - The magic, and two i32: the version, and the oldest version that can read the file.
 * - An i32 with the size of the next three fields, which a reader of version 1 skips.
 * - An i32 n, and n reserved bytes.
 * - The run's metadata, as a list of keys and values.
 * - A list of threads' ids, each with such a list.
 * - Two lists of strings: the metrics, and the groups.
 * - A list of events' names, each with a list of i32 group indexes.
 * - A list of user events' names.
 * - A list of threads' ids, each with a list of cells and a list of user cells.
 *
 * A cell is an i32 event, f64 calls and subcalls, and for each metric f64 exclusive and inclusive.
 * A user cell is i32 user event and count, and f64 minimum, maximum, mean and sum of squares.
 * Names are trimmed. If a thread has two cells for one name, the later one counts. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-format.h"
#include "assay-limits.h"
#include "assay-ppk-samples.h"
#include "assay-ppk.h"
#include "assay-tau-run.h"
#include "assay-text.h"

#define INT_SIZE ((gsize) 4)
#define DOUBLE_SIZE ((gsize) 8)
#define EMPTY_STRING_SIZE ((gsize) 2)
#define SURROGATE_SIZE ((gsize) 3)
#define THREAD_ID_SIZE (3 * INT_SIZE)
#define USER_CELL_SIZE (2 * INT_SIZE + 4 * DOUBLE_SIZE)
/* Past every limit of a profile. */
#define MAX_COUNT (1 << 24)

/* Once @error is set, reads give zeros and empty strings, so only loops have to look at it. */
typedef struct
{
  AssayTauRun run;
  AssayInput *input;
  GError *error;
  GString *text;

  /* From the file's indexes to the profile's, in which equal names are joined. */
  GArray *metrics, *events, *user_events;
  GPtrArray *groups;
  guint n_threads, n_threads_read;
  /* The offset of the first event that has not been announced. */
  guint64 ahead;
  /* For each purpose, the list of events in the metadata; or NULL. */
  char *stated[ASSAY_N_PURPOSES];
} Reader;

static void
reader_clear (Reader *self)
{
  for (AssayPurpose purpose = 0; purpose < ASSAY_N_PURPOSES; purpose++)
    g_free (self->stated[purpose]);
  assay_tau_run_clear (&self->run);
  g_clear_error (&self->error);
  g_string_free (self->text, TRUE);
  g_array_unref (self->metrics);
  g_array_unref (self->events);
  g_array_unref (self->user_events);
  g_ptr_array_unref (self->groups);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static inline gint32
decode_int (const guint8 *bytes)
{
  gint32 value;

  memcpy (&value, bytes, sizeof value);
  return GINT32_FROM_BE (value);
}

static inline double
decode_double (const guint8 *bytes)
{
  guint64 bits;
  double value;

  memcpy (&bits, bytes, sizeof bits);
  bits = GUINT64_FROM_BE (bits);
  memcpy (&value, &bits, sizeof value);
  return value;
}

static unsigned long long
offset (const Reader *self)
{
  return assay_input_get_offset (self->input);
}

static void
fail_cut_off (Reader *self)
{
  assay_fail (&self->error, ASSAY_ERROR_DAMAGED,
              _ ("The file is cut off after %'llu bytes of data"),
              offset (self) + assay_input_available (self->input));
}

static inline const guint8 *
take (Reader *self, gsize size)
{
  if (self->error != NULL)
    return NULL;
  if (!assay_input_want (self->input, size))
    {
      fail_cut_off (self);
      return NULL;
    }
  self->input->at += size;
  return self->input->at - size;
}

static gint32
read_int (Reader *self)
{
  const guint8 *bytes = take (self, INT_SIZE);

  return bytes != NULL ? decode_int (bytes) : 0;
}

static gboolean
is_surrogate (const guint8 *bytes, guint8 half)
{
  return bytes[0] == 0xED && (bytes[1] & 0xF0) == half && (bytes[2] & 0xC0) == 0x80;
}

static gunichar
surrogate_bits (const guint8 *bytes)
{
  return (bytes[1] & 0x0F) << 6 | (bytes[2] & 0x3F);
}

/* The names of deep paths are most of a file, so this skips eight bytes at a time while they are
 * ASCII and not NUL. */
static gboolean
is_valid_text (const guint8 *bytes, gsize length)
{
  const guint64 ones = G_MAXUINT64 / 0xFF;

  for (guint64 word; length >= sizeof word; bytes += sizeof word, length -= sizeof word)
    {
      memcpy (&word, bytes, sizeof word);
      if (((word | (word - ones)) & ones << 7) != 0)
        break;
    }
  return g_utf8_validate_len ((const char *) bytes, length, NULL);
}

/* Java's modified UTF-8 has two surrogates for a character above U+FFFF, and two bytes for NUL. */
static void
decode_string (GString *text, const guint8 *bytes, gsize length)
{
  g_autofree char *valid = NULL;

  /* Neither of Java's departures is valid UTF-8. */
  if (is_valid_text (bytes, length))
    {
      g_string_append_len (text, (const char *) bytes, (gssize) length);
      return;
    }
  for (gsize i = 0; i < length; i++)
    {
      const guint8 *at = bytes + i;

      if (length - i >= 2 * SURROGATE_SIZE && is_surrogate (at, 0xA0)
          && is_surrogate (at + SURROGATE_SIZE, 0xB0))
        {
          g_string_append_unichar (
              text, 0x10000 + (surrogate_bits (at) << 10 | surrogate_bits (at + SURROGATE_SIZE)));
          i += 2 * SURROGATE_SIZE - 1;
        }
      else if (length - i >= 2 && at[0] == 0xC0 && at[1] == 0x80)
        {
          /* U+0000, which a C string cannot hold. */
          g_string_append_c (text, ' ');
          i++;
        }
      else
        {
          g_string_append_c (text, (char) *at);
        }
    }
  valid = g_utf8_make_valid (text->str, (gssize) text->len);
  g_string_assign (text, valid);
}

/* It lasts until the next one is read. */
static char *
read_string (Reader *self)
{
  const guint8 *prefix = take (self, EMPTY_STRING_SIZE);
  gsize length = prefix != NULL ? prefix[0] << 8 | prefix[1] : 0;
  const guint8 *bytes = take (self, length);

  g_string_truncate (self->text, 0);
  if (bytes != NULL)
    decode_string (self->text, bytes, length);
  return self->text->str;
}

/* The length of a list whose items take at least @item_size bytes each. */
static guint
read_count (Reader *self, gsize item_size)
{
  gint32 count = read_int (self);

  if (count < 0 || count > MAX_COUNT)
    {
      assay_fail (&self->error, ASSAY_ERROR_DAMAGED,
                  _ ("The count at offset %'llu is impossible: %'d"), offset (self) - INT_SIZE,
                  count);
      return 0;
    }
  if ((guint64) count * item_size > assay_input_get_remaining_bound (self->input))
    {
      assay_fail (&self->error, ASSAY_ERROR_DAMAGED,
                  _ ("The file is cut off or damaged: it is too short for the %'d items that "
                     "offset %'llu announces"),
                  count, offset (self) - INT_SIZE);
      return 0;
    }
  return count;
}

/* So that a list that is too long is refused before it is read. */
static guint
read_limited_count (Reader *self, gsize item_size, guint limit, const char *things)
{
  guint count = read_count (self, item_size);

  return assay_check_count (count, limit, things, &self->error) ? count : 0;
}

/* Checks an index that lay @size bytes before the current offset. */
static inline gboolean
check_index (Reader *self, gint32 index, guint count, gsize size)
{
  if (self->error == NULL && (guint) index >= count)
    assay_fail (&self->error, ASSAY_ERROR_DAMAGED,
                _ ("The index at offset %'llu is not in its list: %d"), offset (self) - size,
                index);
  return self->error == NULL;
}

static void
skip_block (Reader *self, gint32 size)
{
  if (self->error == NULL && size < 0)
    assay_fail (&self->error, ASSAY_ERROR_DAMAGED,
                _ ("The count at offset %'llu is impossible: %'d"), offset (self) - INT_SIZE, size);
  else if (self->error == NULL && !assay_input_skip (self->input, size))
    fail_cut_off (self);
}

static AssayThread *
read_thread_id (Reader *self)
{
  const guint8 *bytes = take (self, THREAD_ID_SIZE);

  if (bytes == NULL)
    return NULL;
  return assay_profile_builder_add_thread (self->run.builder,
                                           (AssayThreadId){ decode_int (bytes),
                                                            decode_int (bytes + INT_SIZE),
                                                            decode_int (bytes + 2 * INT_SIZE) },
                                           &self->error);
}

static gboolean
take_stated (Reader *self, const char *key, const char *value)
{
  if (!g_str_has_prefix (key, ASSAY_PPK_STATED_KEY_PREFIX))
    return FALSE;
  for (AssayPurpose purpose = 0; purpose < ASSAY_N_PURPOSES; purpose++)
    if (self->stated[purpose] == NULL
        && g_str_equal (key + strlen (ASSAY_PPK_STATED_KEY_PREFIX), assay_purpose_get_id (purpose)))
      self->stated[purpose] = g_strdup (value);
  return TRUE;
}

static void
state_purposes (Reader *self)
{
  for (AssayPurpose purpose = 0; purpose < ASSAY_N_PURPOSES && self->error == NULL; purpose++)
    {
      g_auto (GStrv) items =
          g_strsplit (self->stated[purpose] != NULL ? self->stated[purpose] : "", " ", -1);
      guint64 index;

      for (char **item = items; *item != NULL; item++)
        if (g_ascii_string_to_unsigned (*item, 10, 0, G_MAXUINT, &index, NULL)
            && index < self->events->len)
          {
            const AssayEvent *event =
                assay_profile_event (self->run.profile, g_array_index (self->events, int, index));

            ((AssayFunction *) event->function)->stated = purpose;
          }
    }
}

/* The run's where @thread is NULL. */
static void
read_metadata (Reader *self, AssayThread *thread)
{
  for (guint left = read_count (self, 2 * EMPTY_STRING_SIZE); left > 0 && self->error == NULL;
       left--)
    {
      g_autofree char *key = g_strdup (read_string (self));
      const char *value = read_string (self);

      if (thread != NULL && g_str_equal (key, ASSAY_PPK_BETWEEN_CALLS_KEY))
        thread->between_calls = assay_metadata_parse_time (value);
      else if (thread != NULL)
        assay_profile_builder_add_thread_metadata (self->run.builder, thread, key, value);
      else if (!take_stated (self, key, value))
        assay_trial_add_metadata (self->run.load->trial, key, value);
    }
}

static void
read_header (Reader *self)
{
  gint32 version, oldest_reader, header_size;

  take (self, ASSAY_PPK_MAGIC_SIZE);
  version = read_int (self);
  oldest_reader = read_int (self);
  header_size = read_int (self);
  if (self->error == NULL && (version < 1 || oldest_reader > ASSAY_PPK_VERSION))
    assay_fail (&self->error, ASSAY_ERROR_UNKNOWN_FORMAT,
                _ ("This is version %d of the packed format. Assay reads versions 1 and 2, and "
                   "later ones that are compatible with them"),
                version);
  if (version == 1)
    {
      skip_block (self, header_size);
      return;
    }

  skip_block (self, read_int (self));
  read_metadata (self, NULL);
  for (guint left =
           read_limited_count (self, THREAD_ID_SIZE + INT_SIZE, ASSAY_MAX_THREADS, _ ("threads"));
       left > 0 && self->error == NULL; left--)
    read_metadata (self, read_thread_id (self));
}

/* Announces one more event, if the window has it. That is only a hint, so nothing is checked. */
static void
announce_event (Reader *self)
{
  guint64 lead = self->ahead - offset (self), size = EMPTY_STRING_SIZE + INT_SIZE;
  const guint8 *bytes;
  gsize length;

  if (lead + size > assay_input_available (self->input))
    return;
  bytes = self->input->at + lead;
  length = bytes[0] << 8 | bytes[1];
  if (lead + size + length > assay_input_available (self->input))
    return;
  assay_tau_names_expect (self->run.names, (const char *) bytes + EMPTY_STRING_SIZE, length);
  self->ahead += size + length
                 + (guint64) (guint32) decode_int (bytes + EMPTY_STRING_SIZE + length) * INT_SIZE;
}

/* Gets its lead anew once the reading has caught up, as at the end of a window. */
static void
look_ahead (Reader *self)
{
  guint count = self->ahead <= offset (self) ? ASSAY_TAU_NAMES_AHEAD + 1 : 1;

  self->ahead = MAX (self->ahead, offset (self));
  while (count-- > 0)
    announce_event (self);
}

static void
read_event (Reader *self)
{
  char *name = read_string (self);
  int event = self->error == NULL ? assay_tau_names_add_event (self->run.names,
                                                               assay_text_trim (name), &self->error)
                                  : -1;

  g_array_append_val (self->events, event);
  for (guint left = read_count (self, INT_SIZE); left > 0 && self->error == NULL; left--)
    {
      gint32 group = read_int (self);

      if (check_index (self, group, self->groups->len, INT_SIZE))
        assay_profile_builder_add_to_group (self->run.builder, event,
                                            g_ptr_array_index (self->groups, group));
    }
}

static void
read_names (Reader *self)
{
  for (guint left = read_count (self, EMPTY_STRING_SIZE); left > 0 && self->error == NULL; left--)
    {
      char *name = read_string (self);
      int metric = self->error == NULL
                       ? assay_profile_builder_add_metric (self->run.builder, name, &self->error)
                       : -1;

      g_array_append_val (self->metrics, metric);
    }
  for (guint left = read_count (self, EMPTY_STRING_SIZE); left > 0 && self->error == NULL; left--)
    g_ptr_array_add (self->groups, g_strdup (read_string (self)));
  for (guint left =
           read_limited_count (self, EMPTY_STRING_SIZE + INT_SIZE, ASSAY_MAX_EVENTS, _ ("events"));
       left > 0 && self->error == NULL; left--)
    {
      look_ahead (self);
      read_event (self);
    }
  for (guint left =
           read_limited_count (self, EMPTY_STRING_SIZE, ASSAY_MAX_EVENTS, _ ("user events"));
       left > 0 && self->error == NULL; left--)
    {
      char *name = read_string (self);
      int event =
          self->error == NULL ? assay_tau_run_add_user_event (&self->run, name, &self->error) : -1;

      g_array_append_val (self->user_events, event);
    }
}

static void
read_cells (Reader *self)
{
  const AssayProfile *profile = self->run.profile;
  gsize size = INT_SIZE + (2 + 2 * (gsize) self->metrics->len) * DOUBLE_SIZE;
  double sum = 0;

  for (guint left = read_count (self, size); left > 0; left--)
    {
      const guint8 *bytes = take (self, size);
      gsize cell;

      if (bytes == NULL || !check_index (self, decode_int (bytes), self->events->len, size))
        return;
      cell = assay_profile_builder_cell (
          self->run.builder, g_array_index (self->events, int, decode_int (bytes)), &self->error);
      if (cell == ASSAY_NO_CELL)
        return;

      bytes += INT_SIZE;
      profile->calls[cell] = decode_double (bytes);
      profile->subcalls[cell] = decode_double (bytes + DOUBLE_SIZE);
      sum += profile->calls[cell];
      for (guint i = 0; i < self->metrics->len; i++)
        {
          const AssayMetricColumn *metric =
              assay_profile_metric (profile, g_array_index (self->metrics, int, i));

          bytes += 2 * DOUBLE_SIZE;
          metric->exclusive[cell] = decode_double (bytes);
          metric->inclusive[cell] = decode_double (bytes + DOUBLE_SIZE);
          sum += metric->exclusive[cell] + metric->inclusive[cell];
        }
    }
  self->run.has_non_finite |= !isfinite (sum);
}

static void
read_user_cells (Reader *self)
{
  for (guint left = read_count (self, USER_CELL_SIZE); left > 0; left--)
    {
      const guint8 *bytes = take (self, USER_CELL_SIZE);
      AssayUserCell *cell;

      if (bytes == NULL
          || !check_index (self, decode_int (bytes), self->user_events->len, USER_CELL_SIZE))
        return;
      if (self->run.load->options.omit_user_event_values)
        continue;
      cell = assay_profile_builder_user_cell (
          self->run.builder, g_array_index (self->user_events, int, decode_int (bytes)),
          &self->error);
      if (cell == NULL)
        return;

      cell->count = decode_int (bytes + INT_SIZE);
      bytes += 2 * INT_SIZE;
      cell->min = decode_double (bytes);
      cell->max = decode_double (bytes + DOUBLE_SIZE);
      cell->mean = decode_double (bytes + 2 * DOUBLE_SIZE);
      cell->sum_of_squares = decode_double (bytes + 3 * DOUBLE_SIZE);
    }
}

static void
read_threads (Reader *self)
{
  /* Not checked against the size: a file that is cut off still has its first threads. */
  self->n_threads = read_limited_count (self, 0, ASSAY_MAX_THREADS, _ ("threads"));
  while (self->n_threads_read < self->n_threads && self->error == NULL)
    {
      AssayThread *thread = read_thread_id (self);

      if (thread != NULL && thread->has_data)
        assay_fail (&self->error, ASSAY_ERROR_DAMAGED,
                    _ ("The thread at offset %'llu is listed twice"),
                    offset (self) - THREAD_ID_SIZE);
      assay_profile_builder_begin_cells (self->run.builder);
      read_cells (self);
      read_user_cells (self);
      if (self->error == NULL)
        {
          assay_profile_builder_end_cells (self->run.builder, thread);
          assay_profile_builder_expect (self->run.builder, ++self->n_threads_read, self->n_threads);
        }
    }
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_auto (Reader) self = {
    .input = input,
    .text = g_string_new (NULL),
    .metrics = g_array_new (FALSE, FALSE, sizeof (int)),
    .events = g_array_new (FALSE, FALSE, sizeof (int)),
    .user_events = g_array_new (FALSE, FALSE, sizeof (int)),
    .groups = g_ptr_array_new_with_free_func (g_free),
  };
  gboolean is_usable;

  assay_tau_run_init (&self.run, load);
  read_header (&self);
  read_names (&self);
  state_purposes (&self);
  read_threads (&self);

  is_usable =
      self.error == NULL || (self.n_threads_read > 0 && self.error->code == ASSAY_ERROR_DAMAGED);
  if (!(is_usable ? assay_input_finish (input, error) : assay_input_check (input, error)))
    return FALSE;
  if (!is_usable)
    {
      g_propagate_error (error, g_steal_pointer (&self.error));
      return FALSE;
    }

  if (self.error != NULL)
    {
      assay_profile_builder_drop_threads_without_data (self.run.builder);
      assay_trial_warn_of_damage (load->trial,
                                  _ ("%s. Only the first %'u of its %'u threads could be read"),
                                  self.error->message, self.n_threads_read, self.n_threads);
    }
  else if (assay_input_is_cut (input))
    {
      assay_trial_warn (
          load->trial,
          _ ("The file is cut off after its last thread, so its checksum could not be checked"));
    }
  if (assay_ppk_holds_samples (load->trial))
    return assay_ppk_restore_samples (load, self.run.profile, error);
  /* A call graph has NaN for what its file did not tell. */
  self.run.has_non_finite &=
      g_strcmp0 (assay_metadata_lookup (assay_trial_get_metadata (load->trial), ASSAY_STACKS_KEY),
                 ASSAY_STACKS_GRAPH)
      != 0;
  return assay_tau_run_finish (&self.run, error);
}

static gboolean
recognises_file (const char *head, gsize length)
{
  return length >= ASSAY_PPK_MAGIC_SIZE
         && memcmp (head, ASSAY_PPK_MAGIC, ASSAY_PPK_MAGIC_SIZE) == 0;
}

const AssayFormat assay_ppk_format = {
  .id = "tau-ppk",
  .title = N_ ("TAU packed profile"),
  .recognises_file = recognises_file,
  .read_file = read_file,
};
