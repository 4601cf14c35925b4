/* Finds what perf stat printed, among whatever the measured command printed too. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-format.h"
#include "assay-number-reader.h"
#include "assay-pec-stream.h"
#include "assay-perf-counts.h"
#include "assay-perf-parser.h"
#include "assay-regex.h"
#include "assay-text.h"

#define STARTED "# started on "
/* Signs of perf stat in output that has no line to read. */
#define SIGNS                                                                                      \
  "(?m)^" STARTED                                                                                  \
  "|^ Performance counter stats |^# +time .*counts|\"counter-value\" *:|^ +[0-9]+\\.[0-9]{9}\\b|"  \
  "^\"?[0-9]+[.,][0-9]{9}\\b.*(clock|cycles|instructions|faults)"
/* perf's last words on a command that crashed. Users end a long one with other signals. */
#define CRASH                                                                                      \
  "\\S: (Segmentation fault|Bus error|Illegal instruction|Floating point exception|Aborted|"       \
  "Killed)$"
/* How much is searched for the decimal mark, and for perf's first line. */
#define SAMPLE_SIZE (1 << 20)
#define MAX_PREAMBLE (16 << 20)
#define MAX_PREAMBLE_LINES 100000

typedef enum
{
  BEFORE_COUNTS,
  IN_INTERVALS,
  /* The totals below intervals. */
  IN_SUMMARY,
  /* Those of -x and -j. */
  IN_TOTALS,
  /* The totals for people, from their title to the elapsed time. */
  IN_TABLE,
  AFTER_TABLE,
} Stage;

typedef struct
{
  AssayTrial *trial;
  AssayPerfParser *parser;
  AssayPerfCounts *counts;

  Stage stage;
  guint line_number, n_foreign, first_foreign;
} Reader;

static void
reader_clear (Reader *self)
{
  assay_perf_parser_free (self->parser);
  assay_perf_counts_free (self->counts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

/* Any text, since the command's output can be long, and perf's totals come after it. */
static gboolean
recognises_file (const char *head, gsize length)
{
  g_autofree char *text = g_strndup (head, length);
  gboolean is_text = TRUE;

  for (gsize i = 0; i < length; i++)
    is_text &= !g_ascii_iscntrl (head[i])
               || (head[i] != '\0' && strchr ("\a\b\t\n\f\r\033", head[i]) != NULL);
  return (is_text && !assay_pec_has_signature ((const guint8 *) head, length))
         || g_regex_match (assay_raw_regex (SIGNS), text, 0, NULL);
}

/* What looked like totals before was the command's. */
static void
begin (Reader *self, Stage stage, const AssayPerfLine *title)
{
  assay_perf_counts_free (self->counts);
  self->counts = assay_perf_counts_new (title);
  self->stage = stage;
  self->n_foreign = 0;
}

static gboolean
fail_at_second_run (GError **error)
{
  return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("a second run begins"));
}

static gboolean
take_title (Reader *self, const AssayPerfLine *title, GError **error)
{
  g_autofree char *n_runs = g_strdup_printf ("%u", title->n_runs);

  if (self->stage == IN_TABLE || self->stage == AFTER_TABLE)
    return fail_at_second_run (error);
  if (self->stage == IN_INTERVALS || self->stage == IN_SUMMARY)
    self->stage = IN_SUMMARY;
  else
    begin (self, IN_TABLE, title);
  assay_trial_add_metadata (self->trial, title->is_of_machine ? "Measured" : "Command",
                            title->subject);
  if (title->n_runs > 1)
    assay_trial_add_metadata (self->trial, "Runs", n_runs);
  return TRUE;
}

static gboolean
take_total (Reader *self, const AssayPerfLine *line, GError **error)
{
  if (self->stage == BEFORE_COUNTS)
    begin (self, IN_TOTALS, NULL);
  if (self->stage != IN_TOTALS && self->stage != IN_TABLE)
    return TRUE;
  if (!line->is_run_into)
    return assay_perf_counts_take (self->counts, line, error);
  assay_trial_warn_of_damage (self->trial,
                              _ ("Line %u: the command’s output runs into the count of %s, which "
                                 "is left out. Save perf’s output with -o"),
                              self->line_number, line->event);
  return TRUE;
}

static void
take_foreign (Reader *self, const char *text)
{
  g_autofree char *signal =
      strstr (text, ": ") != NULL ? assay_regex_fetch (assay_raw_regex (CRASH), text, 1) : NULL;

  if (signal != NULL)
    assay_trial_warn_of_damage (self->trial, _ ("Line %u: the command was ended by a signal (%s)"),
                                self->line_number, signal);
  else if (self->stage != AFTER_TABLE && self->stage != IN_SUMMARY && self->n_foreign++ == 0)
    self->first_foreign = self->line_number;
}

static gboolean
take_line (Reader *self, const char *text, const AssayPerfLine *line, GError **error)
{
  switch (line->kind)
    {
    case ASSAY_PERF_LINE_FOREIGN:
      take_foreign (self, text);
      return TRUE;
    case ASSAY_PERF_LINE_TITLE:
      return take_title (self, line, error);
    case ASSAY_PERF_LINE_PERCENT:
      if (self->stage != IN_SUMMARY)
        assay_perf_counts_set_percent (self->counts, line->percent);
      return TRUE;
    case ASSAY_PERF_LINE_ELAPSED:
    case ASSAY_PERF_LINE_USAGE:
      if (self->stage != (line->kind == ASSAY_PERF_LINE_ELAPSED ? IN_TABLE : AFTER_TABLE))
        return TRUE;
      self->stage = AFTER_TABLE;
      return assay_perf_counts_take (self->counts, line, error);
    case ASSAY_PERF_LINE_TOTAL:
      return take_total (self, line, error);
    case ASSAY_PERF_LINE_COUNT:
      if (self->stage == IN_TABLE || self->stage == AFTER_TABLE)
        return fail_at_second_run (error);
      if (self->stage == BEFORE_COUNTS || self->stage == IN_TOTALS)
        begin (self, IN_INTERVALS, NULL);
      return assay_perf_counts_take (self->counts, line, error);
    default:
      return TRUE;
    }
}

/* For a last line without an ending, which an editor may have dropped. */
static gboolean
is_cut (const Reader *self, const char *text, const AssayPerfLine *line)
{
  if (line->kind >= ASSAY_PERF_LINE_TOTAL && isnan (line->running))
    return self->stage == IN_TABLE
           || (self->stage != IN_SUMMARY && !assay_perf_counts_know (self->counts, line)
               && assay_counter_get_title (line->event) == line->event);
  text = assay_skip_space (text);
  return line->kind <= ASSAY_PERF_LINE_EMPTY
         && (self->stage == IN_INTERVALS || self->stage == IN_TOTALS)
         && (g_ascii_isdigit (*text) || (*text == '{' && strchr (text, '}') == NULL))
         && strstr (text, " # ") == NULL;
}

static gboolean
read_line (Reader *self, char *text, gboolean has_ending, GError **error)
{
  AssayPerfLine line;
  gboolean is_read = assay_perf_parser_read (self->parser, text, &line, has_ending ? error : NULL);

  if (g_str_has_prefix (text, STARTED))
    {
      g_autofree char *date = g_utf8_make_valid (
          text + strlen (STARTED), (gssize) strcspn (text + strlen (STARTED), ",;\t"));

      if (self->stage == BEFORE_COUNTS)
        assay_trial_add_metadata (self->trial, "Started", date);
      else if (self->stage == IN_TOTALS)
        return fail_at_second_run (error);
    }
  if (!has_ending && (!is_read || is_cut (self, text, &line)))
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("the file is cut off"));
  return is_read && take_line (self, text, &line, error);
}

static gboolean
fail_without_counts (const char *sample, GError **error)
{
  if (strstr (sample, "\"counter-value\"") != NULL)
    return assay_fail (
        error, ASSAY_ERROR_DAMAGED,
        _ ("This JSON of perf stat has been reformatted. Assay needs one object on each line"));
  if (strstr (sample, " seconds time elapsed") != NULL)
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("This output of perf stat lacks its title, “Performance counter stats "
                          "for”, which tells its counts from the command’s output"));
  if (!g_regex_match (assay_raw_regex (SIGNS), sample, 0, NULL))
    return assay_decline_file (error);
  return assay_fail (error, ASSAY_ERROR_MISSING,
                     _ ("This output of perf stat has no counts. Record it without --metric-only, "
                        "and let perf end"));
}

static gboolean
read_lines (Reader *self, AssayInput *input, GError **error)
{
  gboolean has_ending;
  char *text;

  while (
      (self->stage != BEFORE_COUNTS
       || (assay_input_get_offset (input) < MAX_PREAMBLE && self->line_number < MAX_PREAMBLE_LINES))
      && (text = assay_input_read_line (input, &has_ending)) != NULL)
    {
      self->line_number++;
      if (!read_line (self, text, has_ending, error))
        return FALSE;
    }
  if (self->stage == IN_TABLE)
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("the file is cut off before the elapsed time"));
  return self->stage == BEFORE_COUNTS || !assay_input_is_cut (input)
         || assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("the file is cut off"));
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  gsize length = assay_input_peek (input, SAMPLE_SIZE);
  g_autofree char *sample = g_strndup ((const char *) input->at, length);
  g_auto (Reader) self = { load->trial, assay_perf_parser_new (sample),
                           assay_perf_counts_new (NULL) };
  g_autoptr (GError) fault = NULL;

  read_lines (&self, input, &fault);
  if (!assay_input_check (input, error))
    return FALSE;
  if (self.stage == BEFORE_COUNTS && fault == NULL)
    return fail_without_counts (sample, error);
  if (!assay_perf_counts_finish (self.counts, load->trial, self.line_number, fault, error))
    return FALSE;
  if (self.n_foreign > 0)
    assay_trial_warn (
        load->trial,
        assay_ngettext ("%'u line is not perf’s and is passed over: line %u",
                        "%'u lines are not perf’s and are passed over, from line %u on",
                        self.n_foreign),
        self.n_foreign, self.first_foreign);
  return assay_trial_get_series (load->trial)->len > 0
         || assay_fail_without_data (load->trial, _ ("No event was counted"), error);
}

const AssayFormat assay_perf_stat_format = {
  .id = "perf-stat",
  .title = N_ ("Output of perf stat"),
  .recognises_file = recognises_file,
  .read_file = read_file,
};
