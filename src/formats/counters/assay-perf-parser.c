#include "assay-perf-parser.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter.h"
#include "assay-error.h"
#include "assay-fields.h"
#include "assay-json.h"
#include "assay-number-reader.h"
#include "assay-perf-table.h"
#include "assay-regex.h"

#define DIGITS "0123456789"
#define SEPARATORS ",;\t|"
#define NO_BREAK_SPACE "\u00A0"
#define ARABIC_DECIMAL_MARK "\u066B"
/* A thread's name has at most 15 bytes. */
#define MAX_FIELDS_OF_THREAD 16
/* Of a longer line only the end can be perf's, unless it is a title with a long command. */
#define MAX_LINE_LENGTH 2048

/* The first field, and then in a group what follows it. */
#define AFTER_FIRST                                                                                \
  "^\"?(?:[0-9]+(?:[.,][0-9]+)?|<not [a-z]+>|" ASSAY_PERF_PROCESSORS                               \
  "|.{1,15}-[0-9]+)\"?([^[:alnum:]<\"]+)"
#define PROCESSORS "^(" ASSAY_PERF_PROCESSORS ")$"
#define DECIMAL_COMMA "(\" ?: ?[0-9]+),(?=[0-9])"
#define EXACT_TIME "(?<![0-9])[0-9]+[.,][0-9]{9}(?![0-9])"
#define TOTAL                                                                                      \
  "(?<![0-9])(?:[0-9]+(?:[.,][0-9]{2})?|<not "                                                     \
  "[a-z]+>)([,;\t|])\\w*\\1[A-Za-z].*\\1[0-9]+\\1[0-9]+[.,][0-9]{2}\\b"

struct _AssayPerfParser
{
  /* Of the lines with a time, and of those without. */
  char *separator, *totals_separator;
  gboolean has_exact_times;
  GPtrArray *fields;
  /* The texts of the latest line. */
  GStringChunk *pool;
  AssayPerfTable table;
  /* The line before, if that was not perf's. */
  char *foreign;
};

/* A line's numbers, as it has them. */
typedef struct
{
  const char *time, *value, *running, *percent;
} Numbers;

AssayPerfParser *
assay_perf_parser_new (const char *sample)
{
  AssayPerfParser self = { .fields = g_ptr_array_new (), .pool = g_string_chunk_new (1024) };

  self.table = (AssayPerfTable){ self.pool, assay_perf_find_decimal_mark (sample) };
  return g_memdup2 (&self, sizeof self);
}

void
assay_perf_parser_free (AssayPerfParser *self)
{
  g_free (self->separator);
  g_free (self->totals_separator);
  g_ptr_array_unref (self->fields);
  g_string_chunk_free (self->pool);
  if (self->table.title != NULL)
    g_string_free (self->table.title, TRUE);
  g_free (self->foreign);
  g_free (self);
}

static gboolean
is_known_counter (const char *event)
{
  return assay_counter_get_title (event) != event;
}

static gsize
count_decimals (const char *number)
{
  const char *mark = strpbrk (number, ".,");

  return mark != NULL ? strspn (mark + 1, DIGITS) : 0;
}

static gboolean
is_digits (const char *text)
{
  return *text != '\0' && text[strspn (text, DIGITS)] == '\0';
}

/* Loosely, so that a badly written number gets its own message. */
static gboolean
is_numeric (const char *text)
{
  return g_ascii_isdigit (*text) && text[strspn (text, DIGITS ".,' Ee+")] == '\0';
}

static gboolean
is_value (const char *text)
{
  return is_numeric (text) || g_str_has_prefix (text, "<not");
}

/* Its command and its number: "sh-13387". */
static gboolean
is_thread (const char *text)
{
  const char *dash = strrchr (text, '-');

  return dash != NULL && dash > text && is_digits (dash + 1);
}

static gboolean
is_place (const char *text)
{
  return is_thread (text)
         || (g_ascii_isupper (*text) && g_regex_match (assay_regex (PROCESSORS), text, 0, NULL));
}

static gboolean
read_numbers (const Numbers *numbers, AssayPerfLine *line, GError **error)
{
  line->kind = *numbers->time != '\0' ? ASSAY_PERF_LINE_COUNT : ASSAY_PERF_LINE_TOTAL;
  if ((*numbers->time != '\0'
       && !assay_field_read_number (numbers->time, FALSE, &line->seconds, error))
      || !assay_field_read_number (numbers->running, TRUE, &line->running, error)
      || !assay_field_read_number (numbers->percent, FALSE, &line->percent, error))
    return FALSE;
  if (!g_str_has_prefix (numbers->value, "<not"))
    return assay_field_read_number (numbers->value, *line->unit == '\0', &line->value, error);
  line->is_unsupported = strstr (numbers->value, "supported") != NULL;
  line->value = NAN;
  return TRUE;
}

static void
read_cpus_used (const char *text, AssayPerfLine *line)
{
  if (!assay_field_read_number (text, FALSE, &line->cpus_used, NULL))
    line->cpus_used = 0;
  line->cpus_used_error = 0.5 * pow (10, -(double) count_decimals (text));
}

static const char *
keep (AssayPerfParser *self, const char *text)
{
  return g_string_chunk_insert (self->pool, text);
}

static gboolean
take_member (const AssayJsonPart *part, gpointer data, GError **error)
{
  if (part->depth == 1 && part->kind == ASSAY_JSON_SCALAR)
    g_hash_table_insert (data, g_strdup (part->keys[0]), g_strdup (part->text));
  return TRUE;
}

static const char *
get_member (AssayPerfParser *self, GHashTable *object, const char *key)
{
  const char *text = g_hash_table_lookup (object, key);

  return text != NULL ? keep (self, text) : "";
}

static gboolean
read_json (AssayPerfParser *self, const char *text, AssayPerfLine *line, GError **error)
{
  static const char *const places[] = { "cpu", "core",   "cache", "cluster",
                                        "die", "socket", "node",  "thread" };
  const char *end = strrchr (text, '}');
  g_autofree char *mended = g_regex_replace (assay_regex (DECIMAL_COMMA), text,
                                             end != NULL ? end + 1 - text : -1, 0, "\\1.", 0, NULL);
  g_autoptr (GHashTable) object = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  if (!assay_json_read_text (mended, take_member, object, error))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (places) && *line->place == '\0'; i++)
    line->place = get_member (self, object, places[i]);
  line->is_of_thread = g_hash_table_contains (object, "thread");
  line->event = get_member (self, object, "event");
  line->unit = get_member (self, object, "unit");
  line->cgroup = get_member (self, object, "cgroup");
  if (g_str_has_prefix (get_member (self, object, "metric-unit"), "CPUs"))
    read_cpus_used (get_member (self, object, "metric-value"), line);
  if (*line->event == '\0')
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("the event has no name"));
  if (g_strcmp0 (g_hash_table_lookup (object, "interval"), "") == 0)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("the time of the interval is empty"));
  return read_numbers (&(Numbers){ get_member (self, object, "interval"),
                                   get_member (self, object, "counter-value"),
                                   get_member (self, object, "event-runtime"),
                                   get_member (self, object, "pcnt-running") },
                       line, error);
}

static const char *
field_at (const AssayPerfParser *self, guint index)
{
  return assay_field (self->fields, index);
}

/* Where the locale has a decimal comma, -x, cuts a number in two. */
static const char *
take_decimal (AssayPerfParser *self, const char *separator, guint *at)
{
  const char *whole = field_at (self, (*at)++), *fraction = field_at (self, *at);
  g_autofree char *joined = NULL;

  if (!g_str_equal (separator, ",") || !is_digits (whole) || !is_digits (fraction)
      || strlen (fraction) < 2)
    return whole;
  (*at)++;
  return keep (self, joined = g_strconcat (whole, ",", fraction, NULL));
}

static gboolean
has_open_slash (const char *text)
{
  gboolean is_open = FALSE;

  for (; *text != '\0'; text++)
    is_open ^= *text == '/';
  return is_open;
}

static gboolean
is_name (const char *text)
{
  return !is_numeric (text) && !g_str_has_suffix (text, "%");
}

/* perf does not quote a name that holds the separator, such as cpu/event=0x3c,umask=1/. */
static const char *
take_event (AssayPerfParser *self, const char *separator, guint *at)
{
  g_autoptr (GString) name = g_string_new (field_at (self, (*at)++));
  gboolean is_open = has_open_slash (name->str);

  for (; *at < self->fields->len && is_name (field_at (self, *at))
         && (is_open || strchr (":-_", *separator) != NULL);
       (*at)++)
    {
      g_string_append (g_string_append (name, separator), field_at (self, *at));
      is_open ^= has_open_slash (field_at (self, *at));
    }
  return keep (self, name->str);
}

/* Nor does it quote a thread's name. */
static const char *
take_thread (AssayPerfParser *self, const char *separator, guint *at)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint i = *at; i < MIN (self->fields->len, *at + MAX_FIELDS_OF_THREAD); i++)
    if (is_thread (g_string_append (g_string_append (name, separator), field_at (self, i))->str)
        && is_value (field_at (self, i + 1)))
      {
        *at = i + 1;
        return keep (self, name->str);
      }
  return "";
}

/* "5,,a" and "1,25,msec,a" begin with a count, but "1,2 a-7" is a thread. */
static gboolean
starts_with_count (const AssayPerfParser *self, guint at)
{
  guint unit = at + 1 + is_digits (field_at (self, at + 1));

  return (is_value (field_at (self, at)) && !is_thread (field_at (self, unit)))
         || *field_at (self, at) == '\0';
}

/* A row of the command's can have the same fields as a total, which has no time to be known by. */
static gboolean
is_total (const AssayPerfParser *self, const Numbers *numbers, const char *event,
          const char *separator)
{
  int n_numbers =
      is_value (numbers->value) + is_numeric (numbers->running) + is_numeric (numbers->percent);

  /* One bad number is to get its own message. */
  if (is_known_counter (event))
    return n_numbers >= (*separator != ' ' ? 2 : 3);
  return n_numbers == 3 && *event != '\0' && is_name (event)
         && (g_strcmp0 (separator, self->totals_separator) == 0
             || (*separator != ' ' && count_decimals (numbers->percent) == 2)
             || g_regex_match_simple ("^100([.,]00)?$", numbers->percent, 0, 0));
}

static gboolean
starts_with_time (const AssayPerfParser *self, const char *separator)
{
  const char *first = field_at (self, 0), *second = field_at (self, 1);

  if (!is_numeric (first))
    return FALSE;
  /* No count has so many decimals. */
  if (count_decimals (first) > 6)
    return TRUE;
  if (is_digits (first) && g_str_equal (separator, ",") && is_digits (second)
      && strlen (second) == 2 && g_ascii_isalpha (*field_at (self, 2)))
    return FALSE;
  /* A derived metric has neither value nor unit nor event. */
  return is_value (second) || is_place (second)
         || (self->fields->len > 3 && *second == '\0' && *field_at (self, 2) == '\0');
}

/* Tells a cgroup from text in place of the running time. After that text would come a percentage, a
 * metric's value and its unit. After a cgroup, nanoseconds or the variance of repeated runs come
 * first. */
static gboolean
is_cgroup (const AssayPerfParser *self, guint at)
{
  const char *next = field_at (self, at + 1);

  return is_name (field_at (self, at))
         && (g_str_has_suffix (next, "%")
             || !(count_decimals (next) == 2 || g_str_equal (next, "100")
                  || (*field_at (self, at + 3) != '\0' && is_name (field_at (self, at + 3))
                      && !g_str_has_suffix (field_at (self, at + 2), "%"))));
}

static gboolean
read_fields (AssayPerfParser *self, const char *text, const char *separator, AssayPerfLine *line,
             GError **error)
{
  char *copy = g_string_chunk_insert (self->pool, text), *marker = strstr (copy, "<not ");
  Numbers numbers = { .time = "" };
  guint at = 0;

  /* The separator may be a space. */
  if (marker != NULL && *separator == ' ')
    marker[strlen ("<not")] = '.';
  assay_fields_split (self->fields, copy, separator);
  *line = ASSAY_PERF_LINE (ASSAY_PERF_LINE_EMPTY);
  if (self->fields->len == 0)
    return TRUE;
  at += g_str_equal (field_at (self, 0), "summary");
  /* A time has nine decimals, by which it is known even where a comma has cut it in two. */
  if (strlen (field_at (self, 1)) == 9
      && (is_value (field_at (self, 2)) || is_place (field_at (self, 2)))
      && is_digits (field_at (self, 0)) && is_digits (field_at (self, 1)))
    numbers.time = take_decimal (self, separator, &at);
  else if (starts_with_time (self, separator))
    numbers.time = field_at (self, at++);
  if (is_place (field_at (self, at)))
    {
      line->place = field_at (self, at++);
      line->is_of_thread = is_thread (line->place);
      /* A group of CPUs is followed by their number. */
      at += !line->is_of_thread && *line->place != 'C' && is_value (field_at (self, at + 1));
    }
  else if (!starts_with_count (self, at))
    {
      line->place = take_thread (self, separator, &at);
      line->is_of_thread = *line->place != '\0';
    }
  numbers.value = take_decimal (self, separator, &at);
  line->unit = field_at (self, at++);
  if (*field_at (self, at) == '\0' && (*numbers.time != '\0' || *numbers.value == '\0'))
    return TRUE;

  line->event = take_event (self, separator, &at);
  if (is_cgroup (self, at))
    line->cgroup = field_at (self, at++);
  /* The variance of repeated runs. */
  for (guint length = 1; length <= 2; length++)
    if (g_str_has_suffix (field_at (self, at + length - 1), "%"))
      at += length;
  numbers.running = field_at (self, at++);
  numbers.percent = take_decimal (self, separator, &at);

  if (*numbers.time == '\0' && !is_total (self, &numbers, line->event, separator))
    {
      line->kind = ASSAY_PERF_LINE_FOREIGN;
      return TRUE;
    }
  if (is_numeric (line->event) || is_numeric (line->unit))
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("expected a time, a count, its unit and an event"));
  /* Old versions print the clocks in milliseconds without saying so. */
  if (*line->unit == '\0' && count_decimals (numbers.value) == 6
      && assay_counter_is_kernel_clock (line->event))
    line->unit = "msec";
  if (g_str_has_prefix (field_at (self, at + 1), "CPUs"))
    read_cpus_used (field_at (self, at), line);
  return read_numbers (&numbers, line, error);
}

static gboolean
has_exact_time (const char *text)
{
  return g_regex_match (assay_regex (EXACT_TIME), text, G_REGEX_MATCH_ANCHORED, NULL);
}

/* What follows the first field. That misleads where a field is empty or the time is whole, so the
 * usual separators are tried as well. */
static gboolean
learn_separator (AssayPerfParser *self, const char *text, AssayPerfLine *line, GError **error)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *found = g_regex_match (assay_regex (AFTER_FIRST), text, 0, &match)
                               ? g_match_info_fetch (match, 1)
                               : g_strdup (",");
  const char *candidates[] = { *assay_skip_space (found) != '\0' ? g_strstrip (found) : found, ",",
                               ";", "\t" };
  g_autoptr (GError) fault = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (candidates); i++)
    {
      g_autoptr (GError) tried = NULL;

      /* Spaces in a row align the columns of the output for people. */
      if (g_str_has_prefix (candidates[i], "  "))
        continue;
      /* With a space between them, any few numbers and words could pass for a count. */
      if (read_fields (self, text, candidates[i], line, &tried)
          && line->kind >= ASSAY_PERF_LINE_TOTAL && line->percent <= 100
          && (*candidates[i] != ' ' || line->percent == 100 || is_known_counter (line->event)
              || has_exact_time (text)))
        {
          char **learnt =
              line->kind == ASSAY_PERF_LINE_COUNT ? &self->separator : &self->totals_separator;

          g_free (*learnt);
          *learnt = g_strdup (candidates[i]);
          self->has_exact_times = has_exact_time (text);
          return TRUE;
        }
      /* The command may print rows of numbers too. */
      if (fault == NULL && g_ascii_isalpha (*line->event)
          && (is_known_counter (line->event) || (*candidates[i] != ' ' && has_exact_time (text))))
        fault = g_steal_pointer (&tried);
    }
  line->kind = ASSAY_PERF_LINE_FOREIGN;
  return assay_check_fault (fault, error);
}

static gboolean
read_separated (AssayPerfParser *self, const char *text, AssayPerfLine *line, GError **error)
{
  if (self->separator == NULL && self->totals_separator != NULL
      && read_fields (self, text, self->totals_separator, line, NULL)
      && line->kind == ASSAY_PERF_LINE_EMPTY)
    return TRUE;
  if (self->separator == NULL)
    return learn_separator (self, text, line, error);
  if (!self->has_exact_times || has_exact_time (text))
    return read_fields (self, text, self->separator, line, error);
  /* A spreadsheet drops the zeros at the end of a time, but what cannot be read is not perf's. */
  if (!read_fields (self, text, self->separator, line, NULL))
    line->kind = ASSAY_PERF_LINE_FOREIGN;
  return TRUE;
}

/* Where the command leaves its last line open, perf goes on in it. */
static void
read_end_of_line (AssayPerfParser *self, const char *text, AssayPerfLine *line)
{
  g_autoptr (GMatchInfo) time = NULL;
  g_autoptr (GMatchInfo) total = NULL;
  int start = 0;

  if (g_regex_match (assay_regex (EXACT_TIME), text, 0, &time))
    g_match_info_fetch_pos (time, 0, &start, NULL);
  else if (self->separator == NULL && g_regex_match (assay_regex (TOTAL), text, 0, &total))
    g_match_info_fetch_pos (total, 0, &start, NULL);
  if (start == 0 || (total != NULL && strspn (text, DIGITS ".,;'\" \t") >= (gsize) start)
      || !read_separated (self, text + start, line, NULL) || line->kind < ASSAY_PERF_LINE_TOTAL)
    line->kind = ASSAY_PERF_LINE_FOREIGN;
  /* A clock's count is its running time. */
  else if (total != NULL && assay_counter_is_kernel_clock (line->event))
    line->value = line->running / (*line->unit != '\0' ? 1e6 : 1);
  else
    line->is_run_into = total != NULL && text[start] != '<';
}

static gboolean
read_text (AssayPerfParser *self, const char *text, AssayPerfLine *line, GError **error)
{
  const char *object = strchr (text, '{'), *start = text + strspn (text, "[, ");
  g_autoptr (GError) fault = NULL;

  if (self->separator == NULL && !assay_perf_table_read (&self->table, text, line, error))
    return FALSE;
  if (self->table.has_begun)
    return TRUE;
  if (*start == '\0' || *start == ']' || assay_line_is_comment (text))
    {
      line->kind = ASSAY_PERF_LINE_EMPTY;
      return TRUE;
    }
  if (object != NULL && self->separator == NULL)
    {
      if (strstr (object, "\"counter-value\"") != NULL)
        return read_json (self, object, line, error);
      if (object == start)
        {
          line->kind = ASSAY_PERF_LINE_EMPTY;
          return TRUE;
        }
    }
  /* Most of what is not perf's can be told at a glance. */
  if (self->separator == NULL && self->totals_separator == NULL && strpbrk (text, DIGITS) == NULL)
    return TRUE;
  if (!read_separated (self, text, line, &fault) || line->kind == ASSAY_PERF_LINE_FOREIGN)
    read_end_of_line (self, text, line);
  return line->kind != ASSAY_PERF_LINE_FOREIGN || assay_check_fault (fault, error);
}

static AssayPerfLineKind
try_fields (AssayPerfParser *self, const char *text, const char *separator)
{
  AssayPerfLine line;

  return read_fields (self, text, separator, &line, NULL) ? line.kind : ASSAY_PERF_LINE_FOREIGN;
}

/* Without their times, the intervals would pass for totals. */
static gboolean
check_time (AssayPerfParser *self, const char *text, GError **error)
{
  text += strspn (text, " ");
  text += g_str_has_prefix (text, "\"\"") ? 2 : 0;
  return self->table.has_begun || *text == '\0' || strchr (SEPARATORS, *text) == NULL
         || try_fields (self, text + 1, (char[]){ *text, '\0' }) != ASSAY_PERF_LINE_TOTAL
         || assay_fail (error, ASSAY_ERROR_DAMAGED,
                        _ ("the first column, where perf puts the time, is empty"));
}

/* Both halves of a broken line would pass for the command's output. */
static gboolean
check_line_break (AssayPerfParser *self, const char *first, const char *second, GError **error)
{
  const char *end = strpbrk (second, SEPARATORS);
  const char *last_field = end != NULL ? strrchr (first, *end) : NULL;
  g_autofree char *joined = NULL;

  /* Most of the command's rows end in a number, and need no closer look. */
  if (self->table.has_begun || last_field == NULL || !is_name (assay_skip_space (last_field + 1)))
    return TRUE;
  joined = g_strconcat (first, " ", second, NULL);
  return try_fields (self, joined, (char[]){ *end, '\0' }) < ASSAY_PERF_LINE_TOTAL
         || assay_fail (error, ASSAY_ERROR_DAMAGED,
                        _ ("a line break has cut the name of an event in two"));
}

/* Valid UTF-8, with the plain forms of the marks in a number. */
static char *
mend (const char *text)
{
  GString *mended;
  g_autofree char *valid = NULL;

  if (g_str_is_ascii (text))
    return g_strdup (text);
  mended = g_string_new (valid = g_utf8_make_valid (text, -1));
  g_string_replace (mended, ARABIC_DECIMAL_MARK, ".", 0);
  g_string_replace (mended, NO_BREAK_SPACE, " ", 0);
  return g_string_free (mended, FALSE);
}

gboolean
assay_perf_parser_read (AssayPerfParser *self, const char *text, AssayPerfLine *line,
                        GError **error)
{
  gsize length = strlen (text);
  gsize skipped = length > MAX_LINE_LENGTH && strstr (text, ASSAY_PERF_TITLE) == NULL
                      ? length - MAX_LINE_LENGTH
                      : 0;
  g_autofree char *mended = mend (text + skipped);
  g_autofree char *before = g_steal_pointer (&self->foreign);

  g_string_chunk_clear (self->pool);
  *line = ASSAY_PERF_LINE (ASSAY_PERF_LINE_FOREIGN);
  text = assay_skip_space (mended);
  if (!check_time (self, mended, error) || !read_text (self, text, line, error))
    return FALSE;
  if (line->kind != ASSAY_PERF_LINE_FOREIGN)
    return TRUE;
  self->foreign = g_strdup (text);
  return before == NULL || check_line_break (self, before, text, error);
}
