/* Makes series of the lines that perf stat -I prints. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-format.h"
#include "assay-intervals.h"
#include "assay-perf-line.h"
#include "assay-text.h"
#include "assay-words.h"

#define STARTED "# started on "
/* Percentages have two decimals, so their sum can be a little off. */
#define PERCENT_ROUNDING 0.05
/* Signs of perf stat in output that has no line to read. */
#define FOR_PEOPLE "Performance counter stats for|^# +time .*counts"
#define OTHER_SIGNS                                                                                \
  "\"counter-value\" *:|^ +[0-9]+\\.[0-9]{9}\\b|"                                                  \
  "^\"?[0-9]+[.,][0-9]{9}\\b.*(clock|cycles|instructions|faults)"
#define ADVICE "perf stat -I 100 -x, -o FILE -- COMMAND"

typedef struct
{
  char *id, *unit;
  /* Microseconds in the file's unit, or else 0. */
  double microseconds;
  gboolean has_value, is_supported;
  double lowest_percent;
} Event;

/* What one event counted in one place and interval. A hybrid processor gives a line for each kind
 * of core. */
typedef struct
{
  guint event;
  double sum, unscaled, percent, lowest_percent, enabled;
  gboolean has_other_enabled;
} Count;

typedef struct
{
  AssayTrial *trial;
  AssayPerfParser *parser;
  AssayIntervals *intervals;
  GArray *events;
  GRegex *hybrid;

  /* Of the open interval: each Count, and how often each line's event and place have come. */
  GHashTable *counts, *repeats;
  guint n_lines, n_lines_before;

  gboolean is_per_thread, has_totals;
  guint line_number, n_foreign, first_foreign;
} Reader;

static void
reader_clear (Reader *self)
{
  for (guint i = 0; i < self->events->len; i++)
    {
      g_free (g_array_index (self->events, Event, i).id);
      g_free (g_array_index (self->events, Event, i).unit);
    }
  g_array_unref (self->events);
  assay_perf_parser_free (self->parser);
  assay_intervals_free (self->intervals);
  g_regex_unref (self->hybrid);
  g_hash_table_unref (self->counts);
  g_hash_table_unref (self->repeats);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static gboolean
has_sign (const char *pattern, const char *head)
{
  return g_regex_match_simple (pattern, head, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static gboolean
recognises_file (const char *head, gsize length)
{
  g_autoptr (AssayPerfParser) parser = assay_perf_parser_new ();
  g_autofree char *text = g_strndup (head, length);
  char *start =
      text + (g_str_has_prefix (text, ASSAY_BYTE_ORDER_MARK) ? strlen (ASSAY_BYTE_ORDER_MARK) : 0);
  char *rest = NULL;
  AssayPerfLine line;

  if (g_str_has_prefix (start, STARTED) || has_sign (FOR_PEOPLE "|" OTHER_SIGNS, start))
    return TRUE;
  for (char *at = strtok_r (start, "\r\n", &rest); at != NULL; at = strtok_r (NULL, "\r\n", &rest))
    if (assay_perf_parser_read (parser, at, &line, NULL) && line.kind >= ASSAY_PERF_LINE_TOTAL)
      return TRUE;
  return FALSE;
}

/* To the nanosecond, which is as much as perf prints. */
static double
to_microseconds (double value, double microseconds_in_unit)
{
  return round (value * microseconds_in_unit * 1000) / 1000;
}

/* perf scales each kind of core's count up to the whole time that the command ran on any. Adding
 * those would count that time twice. On the whole machine each kind has a time of its own. */
static gboolean
shares_its_time (const Count *count)
{
  return !count->has_other_enabled && count->percent > count->lowest_percent
         && count->percent <= 100 + PERCENT_ROUNDING;
}

static void
close_interval (Reader *self)
{
  GHashTableIter iterator;
  gpointer data;

  g_hash_table_iter_init (&iterator, self->counts);
  while (g_hash_table_iter_next (&iterator, NULL, &data))
    {
      const Count *count = data;
      Event *event = &g_array_index (self->events, Event, count->event);
      double value =
          shares_its_time (count) ? round (count->unscaled / count->percent) : count->sum;

      event->lowest_percent = fmin (
          event->lowest_percent, shares_its_time (count) ? count->percent : count->lowest_percent);
      event->has_value |= !isnan (value);
      assay_intervals_count (self->intervals, count->event,
                             event->microseconds > 0 ? to_microseconds (value, event->microseconds)
                                                     : value);
      g_hash_table_iter_remove (&iterator);
    }
  g_hash_table_remove_all (self->repeats);
  self->n_lines_before = self->n_lines;
  self->n_lines = 0;
}

/* "cpu_atom/cycles/u" becomes "cycles:u". A raw code means something else on each kind of core. */
static char *
name_event (const Reader *self, const char *written)
{
  g_autoptr (GMatchInfo) match = NULL;

  if (strchr (written, '/') == NULL || !g_regex_match (self->hybrid, written, 0, &match))
    return g_strdup (written);
  return g_match_info_expand_references (match, g_str_has_suffix (written, "/") ? "\\1" : "\\1:\\2",
                                         NULL);
}

static int
add_event (Reader *self, const char *id, const char *name, const AssayPerfLine *line,
           GError **error)
{
  Event event = { .microseconds = assay_counter_get_microseconds_in (line->unit),
                  .lowest_percent = 100 };
  AssayUnit unit = *line->unit == '\0' ? ASSAY_UNIT_COUNT : ASSAY_UNIT_PLAIN;
  int index;

  if (assay_counter_is_kernel_clock (name))
    {
      if (*line->unit == '\0')
        event.microseconds = assay_counter_get_microseconds_in ("ns");
      if (event.microseconds == 0)
        {
          assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("“%s” is not a unit of time that perf prints"),
                      line->unit);
          return -1;
        }
      /* On a CPU, the task clock runs whether or not anything else does. */
      if (*line->place != '\0' && !line->is_of_thread)
        name = ASSAY_COUNTER_CPU_CLOCK;
    }
  if (event.microseconds > 0)
    unit = ASSAY_UNIT_MICROSECONDS;
  else if (g_str_equal (line->unit, "Joules"))
    unit = ASSAY_UNIT_JOULES;
  index = assay_intervals_add_event (self->intervals, id, name, unit, error);
  if (index >= 0)
    {
      event.id = g_strdup (id);
      event.unit = g_strdup (line->unit);
      g_array_append_val (self->events, event);
    }
  return index;
}

/* An event that is in two groups comes twice, and cgroups can lie within each other. So neither is
 * added up. */
static int
find_event (Reader *self, const AssayPerfLine *line, GError **error)
{
  char *key = g_strjoin ("\n", line->event, line->place, line->cgroup, NULL);
  guint repeat = GPOINTER_TO_UINT (g_hash_table_lookup (self->repeats, key)) + 1;
  g_autofree char *name = name_event (self, line->event);
  g_autoptr (GString) id = g_string_new (name);
  int index;

  g_hash_table_insert (self->repeats, key, GUINT_TO_POINTER (repeat));
  if (*line->cgroup != '\0')
    g_string_append_printf (id, "@%s", line->cgroup);
  if (repeat > 1)
    g_string_append_printf (id, "#%u", repeat);
  index = assay_intervals_find_event (self->intervals, id->str);
  return index >= 0 ? index : add_event (self, id->str, name, line, error);
}

static void
add_to_count (Reader *self, guint event, const AssayPerfLine *line)
{
  g_autofree char *key = g_strdup_printf ("%u %s", event, line->place);
  Count *count = g_hash_table_lookup (self->counts, key);
  double enabled = line->percent > 0 ? line->running * 100 / line->percent : 0;
  /* What the percentage's last digit leaves open, and the time between two readings. */
  double tolerance =
      0.01 + 0.01 / fmax (fmin (line->percent, count != NULL ? count->lowest_percent : 100), 0.01);

  if (count == NULL)
    {
      count = g_memdup2 (&(Count){ event, NAN, .lowest_percent = INFINITY }, sizeof *count);
      g_hash_table_insert (self->counts, g_steal_pointer (&key), count);
    }
  /* An idle kind of core wanted no time at all. */
  count->has_other_enabled |=
      enabled > 0 && count->enabled > 0 && fabs (enabled / count->enabled - 1) > tolerance;
  count->enabled = fmax (count->enabled, enabled);
  count->percent += line->percent;
  count->lowest_percent = fmin (count->lowest_percent, line->percent);
  if (!isnan (line->value))
    {
      count->sum = (isnan (count->sum) ? 0 : count->sum) + line->value;
      count->unscaled += line->value * line->percent;
    }
}

static gboolean
take_count (Reader *self, const AssayPerfLine *line, GError **error)
{
  double end = to_microseconds (line->seconds, 1e6);
  int event;

  if (end < assay_intervals_get_end (self->intervals))
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("the time goes back, as where a second run is appended"));
  if (end > assay_intervals_get_end (self->intervals) || self->n_lines == 0)
    {
      close_interval (self);
      if (!assay_intervals_append (self->intervals, end, error))
        return FALSE;
    }
  event = find_event (self, line, error);
  if (event < 0)
    return FALSE;
  if (!g_str_equal (line->unit, g_array_index (self->events, Event, event).unit))
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("the unit of %s changes to “%s”"),
                       line->event, line->unit);
  self->n_lines++;
  self->is_per_thread |= line->is_of_thread;
  g_array_index (self->events, Event, event).is_supported |= !line->is_unsupported;
  if (!line->is_unsupported)
    add_to_count (self, event, line);
  return TRUE;
}

static gboolean
is_start_of_line (const char *text)
{
  text = assay_skip_space (text);
  return g_ascii_isdigit (*text) || (*text == '{' && strchr (text, '}') == NULL);
}

static gboolean
read_line (Reader *self, char *text, gboolean has_ending, GError **error)
{
  gboolean has_begun = assay_intervals_get_length (self->intervals) > 0;
  AssayPerfLine line;
  gboolean is_read = assay_perf_parser_read (self->parser, text, &line, has_ending ? error : NULL);

  if (!has_begun && g_str_has_prefix (text, STARTED))
    {
      g_autofree char *date = g_utf8_make_valid (
          text + strlen (STARTED), (gssize) strcspn (text + strlen (STARTED), ",;\t"));

      assay_trial_add_metadata (self->trial, "Started", date);
    }
  if (!has_ending
      && (!is_read || (has_begun && line.kind < ASSAY_PERF_LINE_TOTAL && is_start_of_line (text))))
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("the file is cut off"));
  if (!is_read)
    return FALSE;
  self->has_totals |= line.kind == ASSAY_PERF_LINE_TOTAL;
  if (line.kind == ASSAY_PERF_LINE_FOREIGN && has_begun && self->n_foreign++ == 0)
    self->first_foreign = self->line_number;
  return line.kind != ASSAY_PERF_LINE_COUNT || take_count (self, &line, error);
}

/* Threads come and go, but otherwise every interval has the same lines. */
static void
close_last_interval (Reader *self, gboolean has_fault)
{
  gboolean is_short = self->n_lines < self->n_lines_before && (has_fault || !self->is_per_thread);

  if (assay_intervals_get_length (self->intervals) == 0)
    return;
  if (!is_short && !(has_fault && self->n_lines_before == 0))
    {
      close_interval (self);
      return;
    }
  assay_intervals_drop_last (self->intervals);
  if (!has_fault)
    assay_trial_warn (self->trial,
                      _ ("The file is cut off inside its last interval, which is left out"));
}

static void
list_event (GString *list, const Event *event)
{
  g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", event->id);
}

static void
warn_of_events (Reader *self)
{
  g_autoptr (GString) missing = g_string_new (NULL);
  g_autoptr (GString) starved = g_string_new (NULL);
  g_autoptr (GString) shared = g_string_new (NULL);
  double lowest = 100;

  for (guint i = 0; i < self->events->len; i++)
    {
      const Event *event = &g_array_index (self->events, Event, i);

      if (!event->has_value)
        {
          list_event (event->is_supported ? starved : missing, event);
        }
      else if (event->lowest_percent < 100 - PERCENT_ROUNDING)
        {
          list_event (shared, event);
          lowest = fmin (lowest, event->lowest_percent);
        }
    }
  if (missing->len > 0)
    assay_trial_warn (self->trial, _ ("Not supported where perf ran, and so left out: %s"),
                      missing->str);
  if (starved->len > 0)
    assay_trial_warn (self->trial, _ ("Never given a counter, and so left out: %s"), starved->str);
  if (shared->len > 0)
    assay_trial_warn (
        self->trial,
        _ ("There were more events than counters, so perf estimated these from as little "
           "as %.0f %% of an interval: %s"),
        floor (lowest), shared->str);
}

static gboolean
fail_without_intervals (const Reader *self, const char *head, GError **error)
{
  if (self->has_totals)
    return assay_fail (
        error, ASSAY_ERROR_MISSING,
        _ ("This output of perf stat has totals but no intervals. Add -I, as in: %s"), ADVICE);
  if (strstr (head, "\"counter-value\"") != NULL)
    return assay_fail (
        error, ASSAY_ERROR_DAMAGED,
        _ ("This JSON of perf stat has been reformatted. Assay needs one object on each line"));
  return assay_fail (error, ASSAY_ERROR_MISSING,
                     _ ("This output of perf stat has no counts over time. Record it without "
                        "--metric-only, and for longer than one interval, as in: %s"),
                     ADVICE);
}

static gboolean
read_file (AssayLoad *load, AssayInput *input, GError **error)
{
  g_autofree char *head =
      g_strndup ((const char *) input->at, MIN (assay_input_available (input), ASSAY_HEAD_SIZE));
  g_auto (Reader) self = {
    load->trial,
    assay_perf_parser_new (),
    assay_intervals_new (),
    g_array_new (FALSE, FALSE, sizeof (Event)),
    g_regex_new ("^(?:cpu_(?:core|atom|lowpower)|armv[0-9]\\w+|apple_\\w+)/([^/=]+)/:?(\\w*)$",
                 G_REGEX_OPTIMIZE, 0, NULL),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  g_autoptr (GError) fault = NULL;
  gboolean has_ending;
  char *text;

  if (has_sign (FOR_PEOPLE, head))
    return assay_fail (error, ASSAY_ERROR_UNKNOWN_FORMAT,
                       _ ("This output of perf stat is laid out for people. Record it with -I, and "
                          "-x or -j, as in: %s"),
                       ADVICE);
  while (fault == NULL && (text = assay_input_read_line (input, &has_ending)) != NULL)
    {
      self.line_number++;
      read_line (&self, text, has_ending, &fault);
    }
  if (fault == NULL && assay_input_is_cut (input))
    assay_fail (&fault, ASSAY_ERROR_DAMAGED, _ ("the file is cut off"));
  close_last_interval (&self, fault != NULL);
  if (!assay_input_check (input, error))
    return FALSE;
  if (self.events->len == 0 && (fault == NULL || self.has_totals))
    return fail_without_intervals (&self, head, error);
  if (!assay_intervals_judge_fault (self.intervals, load->trial, self.line_number, fault, error))
    return FALSE;

  /* perf lists no thread that counted nothing. */
  for (guint i = 0; self.is_per_thread && i < self.events->len; i++)
    if (g_array_index (self.events, Event, i).has_value)
      assay_intervals_fill_gaps (self.intervals, i);
  warn_of_events (&self);
  if (self.n_foreign > 0)
    assay_trial_warn (
        load->trial,
        assay_ngettext ("%'u line is not perf’s and is passed over: line %u",
                        "%'u lines are not perf’s and are passed over, from line %u on",
                        self.n_foreign),
        self.n_foreign, self.first_foreign);
  assay_intervals_finish (self.intervals, load->trial);
  return assay_trial_get_series (load->trial)->len > 0
         || assay_fail_without_data (load->trial, _ ("No event was counted"), error);
}

const AssayFormat assay_perf_stat_format = {
  .id = "perf-stat",
  .title = N_ ("Intervals of perf stat"),
  .recognises_file = recognises_file,
  .read_file = read_file,
};
