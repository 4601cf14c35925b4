#include "assay-tau-text-file.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-number-reader.h"
#include "assay-tau-attributes.h"
#include "assay-text.h"

#define HEADER_WORD "templated_functions"
#define METRIC_KEY "Metric Name"
#define GROUP_START "GROUP=\""
/* A title that someone typed above the header may have this many lines. */
#define MAX_TITLE_LINES 10

typedef struct
{
  AssayTauRun *run;
  AssayKnownLines *known_lines;
  AssayInput *input;
  AssayThread *thread;
  guint metric;
  char *metric_name;

  char *line;
  guint line_number;
  gboolean line_has_ending;
  gboolean has_event;
  guint first_negative_line;
  /* A fault in the metadata does not stop the reading. */
  GError *metadata_error;
  guint metadata_line;
} TextFile;

static void
text_file_clear (TextFile *self)
{
  g_clear_pointer (&self->input, assay_input_free);
  g_clear_error (&self->metadata_error);
  g_free (self->metric_name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TextFile, text_file_clear)

static gboolean
damaged (GError **error, const char *cause)
{
  return assay_fail (error, ASSAY_ERROR_DAMAGED, "%s", cause);
}

static gboolean
cut_off (GError **error)
{
  return damaged (error, _ ("the file is cut off"));
}

/* A spreadsheet puts semicolons between the values, and fills each line up with them. */
static char *
trim_line (char *line)
{
  for (char *end = line + strlen (line); end > line && end[-1] == ';'; end--)
    end[-1] = '\0';
  return (char *) assay_skip_space (line);
}

/* Two in a row stay, since a value is missing between them. */
static void
replace_semicolons (char *values)
{
  for (char *at = strchr (values, ';'); at != NULL && at[1] != ';'; at = strchr (at, ';'))
    *at = ' ';
}

/* Passes over blank lines. */
static gboolean
next_line (TextFile *self)
{
  do
    {
      self->line_number++;
      self->line = assay_input_read_line (self->input, &self->line_has_ending);
      if (self->line == NULL)
        return FALSE;
      self->line = trim_line (self->line);
    }
  while (*self->line == '\0');
  return TRUE;
}

/* Reads a line such as "3 userevents". */
static gboolean
parse_count (const char *line, const char *word, guint64 *count)
{
  char *end;

  *count = g_ascii_strtoull (line, &end, 10);
  return g_ascii_isdigit (*line)
         && g_ascii_strncasecmp (assay_skip_space (end + (*end == ';')), word, strlen (word)) == 0;
}

static gboolean
parse_header (const char *line, guint64 *n_events)
{
  return parse_count (assay_skip_space (line + assay_text_measure_mark (line)), HEADER_WORD,
                      n_events);
}

gboolean
assay_tau_text_file_recognise (const char *head, gsize length)
{
  g_autofree char *text = g_strndup (head, length);
  char *rest = NULL;
  const char *line = strtok_r (text, "\r\n", &rest);
  guint64 unused;

  for (guint i = 0; line != NULL && i <= MAX_TITLE_LINES;
       i++, line = strtok_r (NULL, "\r\n", &rest))
    if (parse_header (line, &unused))
      return TRUE;
  return FALSE;
}

static void
receive_attribute (char *key, char *value, gpointer data)
{
  TextFile *self = data;

  if (g_str_equal (assay_text_trim (key), METRIC_KEY))
    {
      g_free (self->metric_name);
      self->metric_name = g_strdup (assay_text_trim (value));
    }
  else if (self->thread != NULL)
    {
      assay_profile_builder_add_thread_metadata (self->run->builder, self->thread, key,
                                                 assay_text_trim (value));
    }
}

static void
read_metadata (TextFile *self)
{
  static const char end_tag[] = "</metadata>";
  const char *start = strstr (self->line, "<metadata>");
  const char *end = start != NULL ? strstr (start, end_tag) : NULL;

  self->metadata_line = self->line_number;
  if (start != NULL)
    assay_tau_attributes_parse (
        start, end != NULL ? (gsize) (end - start) + strlen (end_tag) : strlen (start),
        receive_attribute, self, &self->metadata_error);
}

/* Leaves the line after the column titles in self->line, or NULL. */
static gboolean
read_header (TextFile *self, guint64 *n_events, GError **error)
{
  static const char metric_mark[] = "_MULTI_";
  const char *metric;
  guint n_titles = 0;

  if (!assay_input_check_encoding (self->input, error))
    {
      self->line_number = 1;
      return FALSE;
    }
  do
    {
      if (!next_line (self) || n_titles++ > MAX_TITLE_LINES)
        {
          self->line_number = 1;
          return damaged (error, n_titles == 0 ? _ ("the file is empty")
                                               : _ ("expected “N templated_functions”"));
        }
    }
  while (!parse_header (self->line, n_events));
  if (!self->line_has_ending)
    return cut_off (error);

  metric = strstr (self->line, metric_mark);
  if (metric != NULL)
    self->metric_name = assay_text_trim (g_utf8_make_valid (metric + strlen (metric_mark), -1));
  else
    self->metric_name =
        g_strdup (strstr (self->line, "hw_counters") != NULL ? "Hardware Counter" : "Time");

  if (next_line (self) && *self->line != '"' && !g_ascii_isdigit (*self->line))
    {
      if (!self->line_has_ending)
        return cut_off (error);
      if (self->metric == 0)
        read_metadata (self);
      next_line (self);
    }
  return TRUE;
}

/* Splits off the quoted name, in which quotes are not escaped, and reads the numbers after it.
 * @place gets where in the line those are. */
static char *
split_line (char *line, double *numbers, guint n_numbers, AssayRange *place, GError **error)
{
  char *quote = strrchr (line, '"');
  const char *at;

  if (*line != '"' || quote == line)
    {
      damaged (error, _ ("expected a name in quotes"));
      return NULL;
    }
  replace_semicolons (quote + 1);
  at = quote + 1;
  if (!assay_read_numbers (&at, numbers, n_numbers, error))
    return NULL;
  *place = (AssayRange){ quote + 1 - line, at - (quote + 1) };
  return assay_text_squeeze (assay_text_trim (g_utf8_make_valid (line + 1, quote - line - 1)));
}

/* Ends the line before GROUP="…" and returns what the quotes held. */
static const char *
cut_groups (char *line)
{
  char *close = strrchr (line, '"');
  char *open;

  if (close == NULL || *assay_skip_space (close + 1) != '\0')
    return NULL;
  *close = '\0';
  open = strrchr (line, '"');
  if (open == NULL || open + 1 - line < (gssize) strlen (GROUP_START)
      || g_ascii_strncasecmp (open + 1 - strlen (GROUP_START), GROUP_START, strlen (GROUP_START))
             != 0)
    {
      *close = '"';
      return NULL;
    }
  *(open + 1 - strlen (GROUP_START)) = '\0';
  return open + 1;
}

static gboolean
is_first_group (const AssayProfile *profile, guint event, const char *name)
{
  const GSList *groups = assay_profile_event (profile, event)->groups;

  return groups != NULL
         && g_str_equal (g_ptr_array_index (profile->groups, GPOINTER_TO_UINT (groups->data)),
                         name);
}

static gboolean
add_values (TextFile *self, guint event, double values[ASSAY_N_LINE_VALUES], GError **error)
{
  enum
  {
    CALLS,
    SUBCALLS,
    EXCLUSIVE,
    INCLUSIVE,
  };
  AssayTauRun *run = self->run;
  const AssayMetricColumn *metric = assay_profile_metric (run->profile, self->metric);
  gsize cell = assay_profile_builder_cell (run->builder, event, error);

  if (cell == ASSAY_NO_CELL)
    return FALSE;

  self->has_event = TRUE;
  /* A time below 0 comes of taking off TAU's own overhead. Other metrics can rightly fall. */
  for (guint i = EXCLUSIVE; i <= INCLUSIVE; i++)
    if (values[i] < 0 && assay_counter_get_unit (metric->name) == ASSAY_UNIT_MICROSECONDS)
      {
        values[i] = 0;
        if (self->first_negative_line == 0)
          self->first_negative_line = self->line_number;
      }
  run->has_non_finite |=
      !isfinite (values[CALLS] + values[SUBCALLS] + values[EXCLUSIVE] + values[INCLUSIVE]);
  metric->exclusive[cell] += values[EXCLUSIVE];
  metric->inclusive[cell] += values[INCLUSIVE];
  if (self->metric == 0)
    {
      run->profile->calls[cell] += values[CALLS];
      run->profile->subcalls[cell] += values[SUBCALLS];
    }
  return TRUE;
}

static gboolean
read_event (TextFile *self, GError **error)
{
  AssayTauRun *run = self->run;
  /* Only the first metric's lines give the groups, so only those can stand for later ones. */
  g_autofree char *as_written = self->metric == 0 ? g_strdup (self->line) : NULL;
  const char *groups = cut_groups (self->line);
  double values[ASSAY_N_LINE_VALUES];
  AssayRange place;
  g_autofree char *name = split_line (self->line, values, ASSAY_N_LINE_VALUES, &place, error);
  int event = name != NULL ? assay_tau_names_add_event (run->names, name, error) : -1;

  if (event < 0)
    return FALSE;
  if (self->metric == 0 && groups != NULL && !is_first_group (run->profile, event, groups))
    {
      g_autofree char *valid = g_utf8_make_valid (groups, -1);

      assay_tau_run_add_groups (run, event, valid);
    }
  assay_known_lines_learn (self->known_lines, event, as_written, place.first,
                           place.first + place.count);
  return add_values (self, event, values, error);
}

/* Reads the line in self->line, and as many known ones as follow it. */
static gboolean
read_events (TextFile *self, guint64 *n_left, GError **error)
{
  double values[ASSAY_N_LINE_VALUES];
  int event;

  if (!read_event (self, error))
    return FALSE;
  while (--*n_left > 0
         && (event = assay_known_lines_take (self->known_lines, self->input, values)) >= 0)
    {
      self->line_number++;
      if (!add_values (self, event, values, error))
        return FALSE;
    }
  return TRUE;
}

/* Whether a sum of squares would still fit the other figures with one more digit. It is largest
 * when every value is the minimum or the maximum. */
static gboolean
may_lack_digit (double sum_of_squares, double count, double mean, double min, double max)
{
  double largest = count * (mean * (min + max) - min * max);

  return 10 * sum_of_squares < 1.001 * largest;
}

static gboolean
read_user_event (TextFile *self, GError **error)
{
  enum
  {
    COUNT,
    MAXIMUM,
    MINIMUM,
    MEAN,
    SUM_OF_SQUARES,
    N_VALUES
  };
  AssayTauRun *run = self->run;
  double values[N_VALUES];
  g_autofree char *name = split_line (self->line, values, N_VALUES, &(AssayRange){ 0 },
                                      self->line_has_ending ? error : NULL);
  AssayUserCell *cell;
  int event;

  /* Editors drop a last line's ending too, so only the values can tell that from a cut. */
  if (!self->line_has_ending
      && (name == NULL
          || may_lack_digit (values[SUM_OF_SQUARES], values[COUNT], values[MEAN], values[MINIMUM],
                             values[MAXIMUM])))
    return cut_off (error);
  event = name != NULL ? assay_tau_run_add_user_event (run, name, error) : -1;
  if (event < 0 || run->load->options.omit_user_event_values)
    return event >= 0;
  cell = assay_profile_builder_user_cell (run->builder, event, error);
  if (cell == NULL)
    return FALSE;

  if (cell->count == 0)
    {
      *cell = (AssayUserCell){ event,           values[COUNT], values[MINIMUM],
                               values[MAXIMUM], values[MEAN],  values[SUM_OF_SQUARES] };
    }
  else if (values[COUNT] > 0)
    {
      cell->mean =
          (cell->mean * cell->count + values[MEAN] * values[COUNT]) / (cell->count + values[COUNT]);
      cell->count += values[COUNT];
      cell->min = fmin (cell->min, values[MINIMUM]);
      cell->max = fmax (cell->max, values[MAXIMUM]);
      cell->sum_of_squares += values[SUM_OF_SQUARES];
    }
  return TRUE;
}

static gboolean
read_user_events (TextFile *self, GError **error)
{
  guint64 count;

  if (!next_line (self))
    return TRUE;
  if (!parse_count (self->line, "userevents", &count))
    return self->line_has_ending ? damaged (error, _ ("expected “N userevents”")) : cut_off (error);
  for (guint64 i = 0; i < count; i++)
    {
      if (!next_line (self) || (i == 0 && *self->line == '#' && !next_line (self)))
        return cut_off (error);
      if (!read_user_event (self, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_lines (TextFile *self, GError **error)
{
  guint64 n_events = 0, n_aggregates;

  if (!read_header (self, &n_events, error))
    return FALSE;
  assay_known_lines_start_file (self->known_lines);
  for (; n_events > 0; next_line (self))
    {
      if (self->line == NULL || !self->line_has_ending)
        return cut_off (error);
      if (*self->line != '"' && parse_count (self->line, "aggregates", &n_aggregates))
        return damaged (error, _ ("there are fewer events than the header says"));
      if (!read_events (self, &n_events, error))
        return FALSE;
    }

  if (self->line == NULL || !parse_count (self->line, "aggregates", &n_aggregates))
    {
      if (self->line == NULL || !self->line_has_ending)
        return cut_off (error);
      return damaged (error, *self->line == '"' ? _ ("there are more events than the header says")
                                                : _ ("expected “N aggregates”"));
    }
  for (guint64 i = 0; i < n_aggregates; i++)
    if (!next_line (self))
      return cut_off (error);
  return self->metric > 0 || read_user_events (self, error);
}

char *
assay_tau_text_file_read_metric_name (AssayLoad *load, const char *path)
{
  g_auto (TextFile) self = { .input = assay_input_open_aside (path, load->cancellable, NULL) };
  guint64 n_events = 0;

  if (self.input == NULL || !read_header (&self, &n_events, NULL)
      || (n_events > 0 && (self.line == NULL || !self.line_has_ending)))
    return NULL;
  return g_steal_pointer (&self.metric_name);
}

gboolean
assay_tau_text_file_read (AssayTauRun *run, AssayKnownLines *known_lines, const char *path,
                          const char *label, AssayThread *thread, guint metric, gboolean *is_lost,
                          GError **error)
{
  AssayTrial *trial = run->load->trial;
  g_autoptr (GError) damage = NULL;
  g_auto (TextFile) self = { .run = run,
                             .known_lines = known_lines,
                             .input = assay_input_open (run->load, path, error),
                             .thread = thread,
                             .metric = metric };

  if (self.input == NULL)
    return FALSE;
  read_lines (&self, &damage);
  if (!assay_input_finish (self.input, error))
    return FALSE;
  if (g_error_matches (damage, ASSAY_ERROR, ASSAY_ERROR_TOO_LARGE))
    return assay_check_fault (damage, error);

  *is_lost |= damage != NULL && !self.has_event;
  if (damage != NULL && !self.has_event)
    assay_trial_warn_of_damage (trial, _ ("%s, line %u: %s. That thread is left out"), label,
                                self.line_number, damage->message);
  else if (damage != NULL)
    assay_trial_warn_of_damage (trial, _ ("%s, line %u: %s. The rest of that file is left out"),
                                label, self.line_number, damage->message);
  if (self.metadata_error != NULL)
    assay_trial_warn (trial, _ ("%s, line %u: the metadata is damaged (%s)"), label,
                      self.metadata_line, self.metadata_error->message);
  if (self.first_negative_line > 0)
    assay_trial_warn (trial, _ ("%s, line %u: negative times are read as 0"), label,
                      self.first_negative_line);
  return TRUE;
}
