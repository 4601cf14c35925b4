#include "assay-recording-file.h"

#include <glib/gi18n-lib.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-fields.h"
#include "assay-number-reader.h"
#include "assay-recording.h"
#include "assay-regex.h"

/* ASSAY_RECORDING_SIGNATURE, whose comma a spreadsheet takes for a separator and may replace. */
#define SIGNATURE_PATTERN                                                                          \
  "(?m)^(?:" ASSAY_BYTE_ORDER_MARK ")?[ \"]*# Assay recording\\W+version ([0-9]+)\"?([,;\t]?)"

typedef struct
{
  AssayTrial *trial;
  AssayRecordingStacks *stacks;
  AssayIntervals *intervals;
  GPtrArray *fields;
  /* For each event, how many of the file's units make one of Assay's. */
  GArray *divisors;
  char separator[2];
  /* A spreadsheet fills every line up with separators. */
  char padding;
  /* 0 until the signature has been read. */
  guint64 version;
  gboolean has_end;
  guint line_number;
} Reader;

static Reader
make_reader (AssayTrial *trial, AssayRecordingStacks *stacks)
{
  return (Reader){ trial, stacks, assay_intervals_new (), g_ptr_array_new (),
                   g_array_new (FALSE, FALSE, sizeof (double)) };
}

static void
reader_clear (Reader *self)
{
  g_clear_pointer (&self->intervals, assay_intervals_free);
  g_ptr_array_unref (self->fields);
  g_array_unref (self->divisors);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

gboolean
assay_recording_recognise (const char *head, gsize length)
{
  return g_regex_match_full (assay_raw_regex (SIGNATURE_PATTERN), head, (gssize) length, 0, 0, NULL,
                             NULL);
}

/* Lines above it are a title. */
static gboolean
read_signature (Reader *self, const char *line, GError **error)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *version = NULL;
  g_autofree char *padding = NULL;

  if (!g_regex_match (assay_raw_regex (SIGNATURE_PATTERN), line, 0, &match))
    return TRUE;
  version = g_match_info_fetch (match, 1);
  padding = g_match_info_fetch (match, 2);
  self->padding = *padding;
  return g_ascii_string_to_unsigned (version, 10, 1, ASSAY_RECORDING_VERSION, &self->version, NULL)
         || assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                        _ ("This recording is in version %.10s of the format, and this Assay reads "
                           "up to version %d. Open it with a newer Assay"),
                        version, ASSAY_RECORDING_VERSION);
}

static void
take_attribute (Reader *self, const char *key, const char *value)
{
  gboolean is_status = g_str_equal (key, ASSAY_RECORDING_EXIT_STATUS);
  gboolean is_signal = g_str_equal (key, ASSAY_RECORDING_SIGNAL);

  /* Earlier versions wrote this as a note, in the user's language. */
  if (g_str_equal (key, ASSAY_RECORDING_NOTE)
      && self->version == ASSAY_RECORDING_VERSION_WITHOUT_STACKS && strstr (value, "MIPS") != NULL)
    key = ASSAY_RECORDING_NO_MIPS;
  assay_trial_add_metadata (self->trial, key, value);
  self->has_end |= is_status || is_signal;
  if (g_str_equal (key, ASSAY_RECORDING_NOTE))
    assay_trial_warn (self->trial, "%s", value);
  else if (g_str_equal (key, ASSAY_RECORDING_STOPPED))
    assay_trial_warn_of_damage (self->trial, _ ("The command was told to stop while it ran"));
  else if (is_status && !g_str_equal (value, "0"))
    assay_trial_warn_of_damage (self->trial, _ ("The command ended with exit status %s"), value);
  else if (is_signal)
    assay_trial_warn_of_damage (
        self->trial, _ ("The command was ended by signal %s (%s)"), value,
        g_strsignal ((int) CLAMP (g_ascii_strtoll (value, NULL, 10), 0, 255)));
}

/* One that is not "# Key: value" says nothing. */
static gboolean
read_attribute (Reader *self, const char *line, GError **error)
{
  g_autofree char *text = assay_recording_unescape (line);
  char *colon = strstr (text, ": ");
  const char *key;

  if (colon == NULL)
    return TRUE;
  *colon = '\0';
  key = g_strstrip (text + 1);
  take_attribute (self, key, colon + 2);
  return self->stacks == NULL || !g_str_equal (key, ASSAY_RECORDING_METRICS)
         || assay_recording_stacks_add_metrics (self->stacks, colon + 2, error);
}

/* A last line without its ending may be half written. But the writer ends with one short write, so
 * there it is an editor that dropped the ending. */
static gboolean
read_comment (Reader *self, char *line, gboolean has_ending, GError **error)
{
  gsize length = strlen (line);

  while (line[length - 1] == self->padding)
    line[--length] = '\0';
  if (*line == '"')
    {
      assay_fields_split (self->fields, line, "\n");
      line = assay_field (self->fields, 0);
    }
  if (self->version > ASSAY_RECORDING_VERSION_WITHOUT_STACKS && g_ascii_islower (line[1]))
    return self->stacks == NULL || !has_ending
           || assay_recording_stacks_read_line (self->stacks, line, error);
  return (!has_ending && self->intervals->length == 0) || read_attribute (self, line, error);
}

static gboolean
read_titles (Reader *self, char *line, GError **error)
{
  const char *separator = strpbrk (line, ",;\t|");

  self->separator[0] = *(separator != NULL ? separator : ",");
  assay_fields_split (self->fields, line, self->separator);
  if (self->fields->len == 0)
    return TRUE;
  if (self->fields->len < 2
      || g_ascii_strcasecmp (assay_field (self->fields, 0), ASSAY_RECORDING_TIME_COLUMN) != 0)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("expected “%s” and the names of the events"),
                       ASSAY_RECORDING_TIME_COLUMN);
  for (guint i = 1; i < self->fields->len; i++)
    {
      g_autofree char *name = g_utf8_make_valid (assay_field (self->fields, i), -1);
      gboolean is_clock = assay_counter_is_kernel_clock (name);
      double divisor = is_clock ? 1000 : 1;

      if (*name == '\0' || assay_intervals_find_event (self->intervals, name) >= 0)
        return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("column %u needs a name of its own"),
                           i + 1);
      if (assay_intervals_add_event (self->intervals, name, name,
                                     is_clock ? ASSAY_UNIT_MICROSECONDS : ASSAY_UNIT_COUNT, error)
          < 0)
        return FALSE;
      g_array_append_val (self->divisors, divisor);
    }
  return TRUE;
}

static gboolean
read_sample (Reader *self, char *line, GError **error)
{
  guint n_events = self->divisors->len;
  double number;

  assay_fields_split (self->fields, line, self->separator);
  if (self->fields->len == 0)
    return TRUE;
  if (self->fields->len != n_events + 1)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("expected %u values, not %u"), n_events + 1,
                       self->fields->len);
  if (!assay_field_read_number (assay_field (self->fields, 0), TRUE, &number, error)
      || !assay_intervals_append (self->intervals, number / 1000, error))
    return FALSE;
  for (guint i = 0; i < n_events; i++)
    {
      if (!assay_field_read_number (assay_field (self->fields, i + 1), TRUE, &number, error))
        {
          self->intervals->length--;
          return FALSE;
        }
      assay_intervals_count (self->intervals, i,
                             number / g_array_index (self->divisors, double, i));
    }
  return TRUE;
}

static gboolean
read_line (Reader *self, char *line, gboolean has_ending, GError **error)
{
  self->line_number++;
  line = (char *) assay_skip_space (line);
  if (self->version == 0)
    return read_signature (self, line, error);
  if (assay_line_is_comment (line))
    return read_comment (self, line, has_ending, error);
  if (!has_ending)
    return TRUE;
  return self->divisors->len == 0 ? read_titles (self, line, error)
                                  : read_sample (self, line, error);
}

gboolean
assay_recording_read_head (AssayInput *input, AssayTrial *trial, GError **error)
{
  g_auto (Reader) self = make_reader (trial, NULL);
  gboolean has_ending;
  char *line;

  while (self.divisors->len == 0 && (line = assay_input_read_line (input, &has_ending)) != NULL)
    if (!read_line (&self, line, has_ending, error))
      return FALSE;
  return assay_input_check (input, error);
}

AssayIntervals *
assay_recording_read (AssayInput *input, AssayTrial *trial, AssayRecordingStacks *stacks,
                      gboolean is_live, GError **error)
{
  g_auto (Reader) self = make_reader (trial, stacks);
  g_autoptr (GError) fault = NULL;
  gboolean has_ending;
  char *line;

  while (fault == NULL && (line = assay_input_read_line (input, &has_ending)) != NULL)
    read_line (&self, line, has_ending, &fault);
  if (!assay_input_check (input, error)
      || !assay_intervals_judge_fault (self.intervals, trial, self.line_number, fault, error))
    return NULL;
  if (self.intervals->length == 0)
    {
      assay_fail (error, ASSAY_ERROR_MISSING, _ ("The recording ends before its first sample"));
      return NULL;
    }
  if (fault == NULL && !self.has_end && !is_live)
    assay_trial_warn_of_damage (trial,
                                _ ("The recording was interrupted, or is still going on. The "
                                   "samples up to there are shown"));
  return g_steal_pointer (&self.intervals);
}
