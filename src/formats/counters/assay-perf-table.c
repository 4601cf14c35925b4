#include "assay-perf-table.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-number-reader.h"
#include "assay-regex.h"

#define DIGITS "0123456789"
#define MAX_TITLE_LENGTH 4096

/* Locales also group digits with several kinds of space and apostrophe outside ASCII. */
#define NUMBER "[0-9]+(?:(?:[.,' ]|[^[:ascii:]])[0-9]+)*"
#define WORD "[^\\s#(\\[]"
/* A group of CPUs is followed by their number, unless that is the start of a count in groups. */
#define PLACE                                                                                      \
  "(?<place>" ASSAY_PERF_PROCESSORS ")(?:\\s+[0-9]+(?! [0-9]{3}(?:[.,][0-9]{2})?\\s))?[ \t]+"      \
  "|(?<thread>.{0,64}?-[0-9]+)\\s+"
/* A unit follows its count at once. Without one, a second word is a cgroup. */
#define COUNT                                                                                      \
  "^(?:" PLACE ")??"                                                                               \
  "(?<value><not [a-z]+>|" NUMBER ")"                                                              \
  "(?:(?: |\\s+(?=(?i:msec|ns)\\s))(?<unit>" WORD "+))?"                                           \
  "\\s+(?<event>[0-9]*[A-Za-z_]\\S*(?: \\[\\w+\\]\\S*)?)(?: \\(msec\\))?"                          \
  "(?:\\s+(?<cgroup>" WORD "\\S*))?\\s*(?:[#(\\[].*)?$"
#define FURTHER_METRIC "^(?:" PLACE ")?#"
/* Not the spread of repeated runs, which is "( +- 1.20% )". */
#define PERCENT "(?:[(\\[]|\\(scaled from) *([0-9]+[.,][0-9]+)%[)\\]]"
#define SECONDS "^([0-9]+(?:[.,][0-9]+)?)(?: \\+- \\S+)?\\s+seconds (time elapsed|user|sys)\\b"
/* The command's own last line may run into it. */
#define TIME "(?<![0-9])([0-9]+[.,][0-9]{9})\\s+"
#define TITLE_END "(?: \\(([0-9]+) runs\\))?:\\s*$"
#define DECIMAL_MARK                                                                               \
  "[0-9]([.,])(?:[0-9]+\\s+seconds time elapsed|[0-9]{2}(?:% ?\\)| msec ))|"                       \
  "  # +[0-9]+([.,])[0-9]+%? "

char
assay_perf_find_decimal_mark (const char *sample)
{

  g_autoptr (GMatchInfo) match = NULL;
  char mark = 0;
  int at;

  for (g_regex_match (assay_raw_regex (DECIMAL_MARK), sample, 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_match_info_fetch_pos (match, g_match_info_get_match_count (match) - 1, &at, NULL);
      if (mark != 0 && mark != sample[at])
        return 0;
      mark = sample[at];
    }
  return mark;
}

static const char *
fetch (AssayPerfTable *self, const GMatchInfo *match, const char *name)
{
  g_autofree char *text = g_match_info_fetch_named (match, name);

  return text != NULL ? g_string_chunk_insert (self->pool, text) : "";
}

/* For a number that is never grouped. */
static double
fetch_number (const GMatchInfo *match)
{
  g_autofree char *text = g_match_info_fetch (match, 1);

  return text != NULL ? g_ascii_strtod (g_strdelimit (text, ",", '.'), NULL) : 0;
}

/* The last group of a whole number has three digits in nearly every locale and four in the rest,
 * and perf prints two or six decimals. So only a number that has been rewritten needs the decimal
 * mark of the rest of the file. */
static gboolean
read_value (const AssayPerfTable *self, const char *text, gboolean is_whole, double *value,
            gboolean *has_fraction, GError **error)
{
  const char *first = text + strspn (text, DIGITS), *tail = text + strlen (text), *last;
  g_autoptr (GString) plain = g_string_new (NULL);
  gboolean may_be_group;

  while (tail > text && g_ascii_isdigit (tail[-1]))
    tail--;
  last = tail > text ? tail - 1 : first;
  may_be_group = tail > text && *text != '0' && (strlen (tail) == 3 || strlen (tail) == 4)
                 && (gsize) (first - text) <= strlen (tail)
                 && first[strcspn (first, DIGITS) - 1] == *last;
  *has_fraction = (*last == '.' || *last == ',') && !may_be_group;
  if ((*last == '.' || *last == ',') && may_be_group && first == last && !is_whole)
    {
      if (self->decimal_mark == 0)
        return assay_fail (error, ASSAY_ERROR_DAMAGED,
                           _ ("“%s” can be read in two ways, and nothing else in the file shows "
                              "whether “%c” marks decimals or thousands"),
                           text, *last);
      *has_fraction = *last == self->decimal_mark;
    }
  for (const char *at = text; *at != '\0'; at++)
    if (g_ascii_isdigit (*at) || (at == last && *has_fraction))
      g_string_append_c (plain, at == last ? '.' : *at);
  *value = g_ascii_strtod (plain->str, NULL);
  /* One mark cannot be for both thousands and decimals. */
  return (isfinite (*value)
          && (*has_fraction ? strchr (text, *last) == last : *first == '\0' || may_be_group))
         || assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("“%s” is not a number"), text);
}

static double
find_percent (const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (assay_regex (PERCENT), text, 0, &match) ? fetch_number (match) : NAN;
}

static gboolean
read_count (AssayPerfTable *self, const char *text, AssayPerfLineKind kind, AssayPerfLine *line,
            GError **error)
{
  g_autoptr (GMatchInfo) match = NULL;
  gboolean has_fraction = FALSE;
  const char *value;

  if (!g_regex_match (assay_regex (COUNT), text, 0, &match))
    return TRUE;
  self->has_begun = TRUE;
  line->kind = kind;
  line->is_of_thread = *fetch (self, match, "thread") != '\0';
  line->place = fetch (self, match, line->is_of_thread ? "thread" : "place");
  line->unit = fetch (self, match, "unit");
  line->event = fetch (self, match, "event");
  line->cgroup = fetch (self, match, "cgroup");
  line->running = line->value = NAN;
  line->percent = fmin (find_percent (text), 100);
  self->awaits_percent = line->percent == 100 && strchr (text, '#') != NULL;

  value = fetch (self, match, "value");
  line->is_unsupported = strstr (value, "supported") != NULL;
  if (*value != '<'
      && !read_value (self, value, *line->unit == '\0' || g_str_equal (line->unit, "ns"),
                      &line->value, &has_fraction, error))
    return FALSE;
  /* Old versions print the clocks in milliseconds, and say so in the name or not at all. */
  if (g_str_has_suffix (line->event, "-clock-msecs"))
    line->event = g_string_chunk_insert_len (self->pool, line->event,
                                             (gssize) (strlen (line->event) - strlen ("-msecs")));
  if (*line->unit == '\0' && assay_counter_is_kernel_clock (line->event)
      && (*value == '<' ? strstr (text, "(msec)") != NULL : has_fraction))
    line->unit = "msec";
  return TRUE;
}

static gboolean
read_seconds (AssayPerfTable *self, const char *text, AssayPerfLine *line)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *which = NULL;

  if (!g_regex_match (assay_regex (SECONDS), text, 0, &match))
    return FALSE;
  which = g_match_info_fetch (match, 2);
  line->kind = *which == 't' ? ASSAY_PERF_LINE_ELAPSED : ASSAY_PERF_LINE_USAGE;
  line->event = *which == 't'   ? ASSAY_COUNTER_ELAPSED
                : *which == 'u' ? ASSAY_COUNTER_USER_TIME
                                : ASSAY_COUNTER_SYSTEM_TIME;
  line->unit = "ns";
  line->value = round (fetch_number (match) * 1e9);
  line->running = NAN;
  line->percent = 100;
  return TRUE;
}

/* "'COMMAND' (3 runs):", "process id '12':" or "'system wide':". */
static void
read_title (AssayPerfTable *self, const char *text, AssayPerfLine *line)
{
  g_autoptr (GMatchInfo) match = NULL;
  GString *title = self->title;
  gboolean is_quoted;
  int end = 0;

  line->kind = ASSAY_PERF_LINE_EMPTY;
  if (g_regex_match (assay_regex (TITLE_END), text, 0, &match))
    g_match_info_fetch_pos (match, 0, &end, NULL);
  if (title->len < MAX_TITLE_LENGTH)
    g_string_append_len (g_string_append (title, title->len > 0 ? " " : ""), text,
                         end > 0 ? end : -1);
  is_quoted = *title->str == '\'';
  if (!g_match_info_matches (match) || (is_quoted && (end == 0 || text[end - 1] != '\'')))
    return;
  if (is_quoted && title->len > 1 && title->str[title->len - 1] == '\'')
    g_string_erase (g_string_truncate (title, title->len - 1), 0, 1);
  line->kind = ASSAY_PERF_LINE_TITLE;
  line->subject = g_string_chunk_insert (self->pool, title->str);
  line->n_runs = (guint) CLAMP (fetch_number (match), 1, G_MAXINT);
  line->is_of_machine =
      g_str_equal (title->str, "system wide") || g_str_has_prefix (title->str, "CPU(s) ");
  g_string_free (g_steal_pointer (&self->title), TRUE);
}

gboolean
assay_perf_table_read (AssayPerfTable *self, const char *text, AssayPerfLine *line, GError **error)
{
  g_autoptr (GMatchInfo) match = NULL;
  const char *title = strstr (text, ASSAY_PERF_TITLE);
  gboolean awaits_percent = self->awaits_percent, has_time;
  int end;

  self->awaits_percent = FALSE;
  if (title != NULL && self->title == NULL)
    {
      self->has_begun = self->has_title = TRUE;
      self->title = g_string_new (NULL);
      text = title + strlen (ASSAY_PERF_TITLE);
    }
  if (self->title != NULL)
    {
      read_title (self, text, line);
      return TRUE;
    }
  if (self->has_title && read_seconds (self, text, line))
    return TRUE;

  /* Spaces in a row tell these columns from those of -x with a space, and from a log. */
  has_time = strstr (text, self->has_begun ? "  " : "   ") != NULL
             && g_regex_match (assay_regex (TIME), text, 0, &match);
  if (has_time)
    {
      line->seconds = fetch_number (match);
      g_match_info_fetch_pos (match, 0, NULL, &end);
      text += end;
    }
  if ((has_time || self->has_title)
      && !read_count (self, text, has_time ? ASSAY_PERF_LINE_COUNT : ASSAY_PERF_LINE_TOTAL, line,
                      error))
    return FALSE;
  if (line->kind != ASSAY_PERF_LINE_FOREIGN || !self->has_begun)
    return TRUE;

  if (awaits_percent && g_regex_match (assay_regex (FURTHER_METRIC), text, 0, NULL))
    {
      line->percent = find_percent (text);
      self->awaits_percent = isnan (line->percent);
      line->kind = self->awaits_percent ? ASSAY_PERF_LINE_EMPTY : ASSAY_PERF_LINE_PERCENT;
    }
  /* Metrics, the runs of --table, and the percentage of an event that only a metric uses. */
  else if (*text == '\0' || strchr (text, '#') != NULL || g_str_has_suffix (text, "%)"))
    {
      line->kind = ASSAY_PERF_LINE_EMPTY;
    }
  return TRUE;
}
