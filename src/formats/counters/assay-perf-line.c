#include "assay-perf-line.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-fields.h"
#include "assay-json.h"
#include "assay-words.h"

#define DIGITS "0123456789"

struct _AssayPerfParser
{
  char *separator;
  GPtrArray *fields;
  /* The texts of the latest line. */
  GStringChunk *pool;
  GRegex *after_time, *processors, *decimal_comma;
};

/* A line's numbers, as it has them. */
typedef struct
{
  const char *time, *value, *running, *percent;
} Numbers;

AssayPerfParser *
assay_perf_parser_new (void)
{
  AssayPerfParser self = {
    .fields = g_ptr_array_new (),
    .pool = g_string_chunk_new (1024),
    .after_time = g_regex_new ("^\"?[0-9]+(?:[.,][0-9]+)?\"?([^[:alnum:]<\"]+)", 0, 0, NULL),
    /* A CPU, or a socket or node and what lies in it, as in S0-D0-C3. */
    .processors =
        g_regex_new ("^(CPU[0-9]+|[SN][0-9]+(-[A-Z]+[0-9]+)*)$", G_REGEX_OPTIMIZE, 0, NULL),
    .decimal_comma = g_regex_new ("(\" ?: ?[0-9]+),(?=[0-9])", G_REGEX_OPTIMIZE, 0, NULL),
  };

  return g_memdup2 (&self, sizeof self);
}

void
assay_perf_parser_free (AssayPerfParser *self)
{
  g_free (self->separator);
  g_ptr_array_unref (self->fields);
  g_string_chunk_free (self->pool);
  g_regex_unref (self->after_time);
  g_regex_unref (self->processors);
  g_regex_unref (self->decimal_comma);
  g_free (self);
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
is_place (const AssayPerfParser *self, const char *text)
{
  return is_thread (text)
         || (g_ascii_isupper (*text) && g_regex_match (self->processors, text, 0, NULL));
}

static gboolean
read_numbers (const Numbers *numbers, AssayPerfLine *line, GError **error)
{
  line->kind = *numbers->time != '\0' ? ASSAY_PERF_LINE_COUNT : ASSAY_PERF_LINE_TOTAL;
  if (line->kind == ASSAY_PERF_LINE_TOTAL)
    return TRUE;
  if (!assay_field_read_number (numbers->time, FALSE, &line->seconds, error)
      || !assay_field_read_number (numbers->running, TRUE, &line->running, error)
      || !assay_field_read_number (numbers->percent, FALSE, &line->percent, error))
    return FALSE;
  if (!g_str_has_prefix (numbers->value, "<not"))
    return assay_field_read_number (numbers->value, *line->unit == '\0', &line->value, error);

  /* With all of the time that it wanted and no count, the command slept. With less, the event
   * waited for a counter in vain. */
  line->is_unsupported = strstr (numbers->value, "supported") != NULL;
  line->value = !line->is_unsupported && line->percent >= 100 ? 0 : NAN;
  return TRUE;
}

static const char *
keep (AssayPerfParser *self, const char *text)
{
  return g_string_chunk_insert (self->pool, text);
}

static gboolean
read_json (AssayPerfParser *self, const char *text, AssayPerfLine *line, GError **error)
{
  static const char *const places[] = { "cpu", "core",   "cache", "cluster",
                                        "die", "socket", "node",  "thread" };
  const char *end = strrchr (text, '}');
  g_autofree char *mended = g_regex_replace (self->decimal_comma, text,
                                             end != NULL ? end + 1 - text : -1, 0, "\\1.", 0, NULL);
  guint unused;
  g_autoptr (JsonObject) object = assay_json_parse_object (mended, strlen (mended), &unused, error);

  if (object == NULL)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (places) && *line->place == '\0'; i++)
    line->place = keep (self, assay_json_get_text (object, places[i]));
  line->is_of_thread = json_object_has_member (object, "thread");
  line->event = keep (self, assay_json_get_text (object, "event"));
  line->unit = keep (self, assay_json_get_text (object, "unit"));
  line->cgroup = keep (self, assay_json_get_text (object, "cgroup"));
  if (*line->event == '\0')
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("the event has no name"));
  return read_numbers (&(Numbers){ assay_json_get_text (object, "interval"),
                                   assay_json_get_text (object, "counter-value"),
                                   assay_json_get_text (object, "event-runtime"),
                                   assay_json_get_text (object, "pcnt-running") },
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

static gboolean
starts_with_time (const AssayPerfParser *self, const char *separator)
{
  const char *first = field_at (self, 0), *second = field_at (self, 1);
  const char *fraction = strpbrk (first, ".,");

  if (!is_numeric (first))
    return FALSE;
  /* No count has so many decimals. */
  if (fraction != NULL && strlen (fraction + 1) > 6)
    return TRUE;
  if (fraction == NULL && g_str_equal (separator, ",") && is_digits (second)
      && g_str_equal (field_at (self, 2), "msec"))
    return FALSE;
  /* A derived metric has neither value nor unit nor event. */
  return is_value (second) || is_place (self, second)
         || (self->fields->len > 3 && *second == '\0' && *field_at (self, 2) == '\0');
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
  *line = (AssayPerfLine){ ASSAY_PERF_LINE_EMPTY, .place = "", .event = "", .cgroup = "" };
  if (self->fields->len == 0 || g_str_equal (field_at (self, 0), "summary"))
    return TRUE;
  /* A time has nine decimals, by which it is known even where a comma has cut it in two. */
  if (strlen (field_at (self, 1)) == 9
      && (is_value (field_at (self, 2)) || is_place (self, field_at (self, 2)))
      && is_digits (field_at (self, 0)) && is_digits (field_at (self, 1)))
    numbers.time = take_decimal (self, separator, &at);
  else if (starts_with_time (self, separator))
    numbers.time = field_at (self, at++);
  if (is_place (self, field_at (self, at)))
    {
      line->place = field_at (self, at++);
      line->is_of_thread = is_thread (line->place);
      /* A group of CPUs is followed by their number. */
      at += !line->is_of_thread && *line->place != 'C' && is_value (field_at (self, at + 1));
    }
  numbers.value = take_decimal (self, separator, &at);
  line->unit = field_at (self, at++);
  if (*field_at (self, at) == '\0' && (*numbers.time != '\0' || *numbers.value == '\0'))
    return TRUE;

  line->event = take_event (self, separator, &at);
  if (is_name (field_at (self, at)))
    line->cgroup = field_at (self, at++);
  /* The variance of repeated runs. */
  for (guint length = 1; length <= 2; length++)
    if (g_str_has_suffix (field_at (self, at + length - 1), "%"))
      at += length;
  numbers.running = field_at (self, at++);
  numbers.percent = take_decimal (self, separator, &at);

  if (*numbers.time == '\0'
      && !(is_value (numbers.value) && is_name (line->event) && is_numeric (numbers.running)
           && is_numeric (numbers.percent)))
    {
      line->kind = ASSAY_PERF_LINE_FOREIGN;
      return TRUE;
    }
  if (is_numeric (line->event) || is_numeric (line->unit))
    return assay_fail (error, ASSAY_ERROR_DAMAGED,
                       _ ("expected a time, a count, its unit and an event"));
  return read_numbers (&numbers, line, error);
}

/* What follows the first number. That misleads where a field is empty or the time is whole, so the
 * usual separators are tried as well. */
static gboolean
learn_separator (AssayPerfParser *self, const char *text, AssayPerfLine *line, GError **error)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *found = g_regex_match (self->after_time, text, 0, &match)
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
      if (read_fields (self, text, candidates[i], line, &tried)
          && line->kind >= ASSAY_PERF_LINE_TOTAL)
        {
          if (line->kind == ASSAY_PERF_LINE_COUNT)
            self->separator = g_strdup (candidates[i]);
          return TRUE;
        }
      /* The command may print rows of numbers too. */
      if (fault == NULL && g_ascii_isalpha (*line->event))
        fault = g_steal_pointer (&tried);
    }
  line->kind = ASSAY_PERF_LINE_FOREIGN;
  if (fault == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&fault));
  return FALSE;
}

gboolean
assay_perf_parser_read (AssayPerfParser *self, const char *text, AssayPerfLine *line,
                        GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (assay_skip_space (text), -1);
  const char *start = valid + strspn (valid, "[, ");

  g_string_chunk_clear (self->pool);
  *line = (AssayPerfLine){ ASSAY_PERF_LINE_EMPTY, .place = "" };
  if (*start == '\0' || *start == ']' || assay_line_is_comment (valid))
    return TRUE;
  if (*start == '{' && self->separator == NULL)
    return strstr (start, "\"counter-value\"") == NULL || read_json (self, start, line, error);
  return self->separator != NULL ? read_fields (self, valid, self->separator, line, error)
                                 : learn_separator (self, valid, line, error);
}
