#include "assay-request.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-counter-tables.h"
#include "assay-load.h"
#include "assay-speed.h"
#include "assay-terminal.h"
#include "assay-text.h"

#define DEFAULT_LIMIT 10

gboolean
assay_fail_usage (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (
      error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end (arguments);
  return FALSE;
}

void
assay_request_clear (AssayRequest *request)
{
  for (guint i = 0; i < ASSAY_MAX_FILES; i++)
    g_clear_object (&request->views[i]);
  assay_query_clear (&request->query);
  g_strfreev (request->paths);
  g_strfreev (request->series);
  g_free (request->event);
  g_free (request->output);
}

/* The position of @value in "a|b|c", or -1. */
static int
choose (const char *option, const char *value, const char *choices, GError **error)
{
  g_auto (GStrv) words = g_strsplit (choices, "|", -1);

  for (int i = 0; words[i] != NULL; i++)
    if (g_ascii_strcasecmp (words[i], value) == 0)
      return i;
  assay_fail_usage (error, _ ("%s takes %s, not “%s”"), option, choices, value);
  return -1;
}

#define FORMATS "table|csv|json"
#define MEASURES "exclusive|inclusive|calls"
#define STATISTICS "mean|total|min|max|stddev"
#define KINDS "timers|samples|all"

static gboolean
parse_choice (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;
  int choice;

  if (g_str_equal (option, "--format"))
    request->format = choice = choose (option, value, FORMATS, error);
  else if (g_str_equal (option, "--by"))
    request->query.by = choice = choose (option, value, MEASURES, error);
  else if (g_str_equal (option, "--stat"))
    request->query.statistic = choice = choose (option, value, STATISTICS, error);
  else
    request->query.kind = ASSAY_KIND_TIMERS + (choice = choose (option, value, KINDS, error));
  return choice >= 0;
}

static gboolean
parse_whole_number (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;
  guint64 number;

  if (!g_ascii_string_to_unsigned (value, 10, 0, G_MAXINT, &number, NULL))
    return assay_fail_usage (error, _ ("%s takes a whole number from 0 up, not “%s”"), option,
                             value);
  if (g_str_equal (option, "--thread"))
    request->thread = (int) number;
  else
    request->query.limit = (guint) number;
  return TRUE;
}

static gboolean
parse_text (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;
  char **field = &request->event;

  if (g_str_equal (option, "--metric"))
    field = &request->query.metric;
  else if (g_str_equal (option, "--match"))
    field = &request->query.match;
  else if (g_str_equal (option, "--group"))
    field = &request->query.group;
  g_free (*field);
  *field = g_utf8_make_valid (value, -1);
  return TRUE;
}

static gboolean
read_number (const char *text, double *number)
{
  char *end;

  *number = g_ascii_strtod (text, &end);
  return end > text && *end == '\0' && isfinite (*number);
}

static gboolean
parse_seconds (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;
  double seconds;

  if (!read_number (value, &seconds))
    return assay_fail_usage (error, _ ("%s takes seconds, such as 2.5, not “%s”"), option, value);
  /* Rounded to the nanosecond, or 1.1 s would lie just past the sample at 1100 ms. */
  *(g_str_equal (option, "--from") ? &request->from : &request->to) = round (seconds * 1e9) / 1e3;
  return TRUE;
}

static gboolean
parse_speeds (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;
  g_auto (GStrv) parts = g_strsplit (value, ",", -1);
  guint n_parts = g_strv_length (parts);

  if (n_parts != 1 && n_parts != request->n_files)
    return assay_fail_usage (
        error,
        _ ("%s takes one speed, or one for each trial, not “%s”. Write a fraction with a point"),
        option, value);
  for (guint i = 0; i < request->n_files; i++)
    {
      const char *part = parts[MIN (i, n_parts - 1)];
      g_autoptr (GError) cause = NULL;
      double megahertz;

      if (read_number (part, &megahertz))
        assay_speed_check (request->speeds[i] = megahertz * 1e6, &cause);
      else
        assay_speed_parse (part, &request->speeds[i], &cause);
      if (cause != NULL)
        return assay_fail_usage (error, "%s %s: %s", option, value, cause->message);
    }
  return TRUE;
}

static gboolean
parse_series (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;

  g_strfreev (request->series);
  request->series = g_strsplit (value, ",", -1);
  return TRUE;
}

static gboolean
parse_size (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;
  g_auto (GStrv) parts = g_strsplit_set (value, "xX", -1);
  guint64 width, height;

  if (g_strv_length (parts) != 2
      || !g_ascii_string_to_unsigned (parts[0], 10, ASSAY_IMAGE_MIN_SIZE, ASSAY_IMAGE_MAX_SIZE,
                                      &width, NULL)
      || !g_ascii_string_to_unsigned (parts[1], 10, ASSAY_IMAGE_MIN_SIZE, ASSAY_IMAGE_MAX_SIZE,
                                      &height, NULL))
    return assay_fail_usage (error, _ ("%s takes WIDTHxHEIGHT, each from %d to %d, not “%s”"),
                             option, ASSAY_IMAGE_MIN_SIZE, ASSAY_IMAGE_MAX_SIZE, value);
  request->width = (int) width;
  request->height = (int) height;
  return TRUE;
}

/* As bytes: converting from the locale would refuse accents under LC_ALL=C. */
#define PARSED_BY(function) G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, function

static GOptionGroup *
make_options (AssayRequest *request, AssayOptionSets sets)
{
  const struct
  {
    AssayOptionSets set;
    GOptionEntry entry;
  } options[] = {
    { ASSAY_TAKES_OUTPUT,
      { "output", 'o', 0, G_OPTION_ARG_FILENAME, &request->output, N_ ("The file to write"),
        N_ ("OUT") } },
    { ASSAY_TAKES_RANKING,
      { "number", 'n', PARSED_BY (parse_whole_number),
        N_ ("How many events (default 10; 0 for all)"), "N" } },
    { ASSAY_TAKES_EVENT,
      { "event", 0, PARSED_BY (parse_text), N_ ("The event, or a part of its name"),
        N_ ("NAME") } },
    { ASSAY_TAKES_METRIC,
      { "metric", 0, PARSED_BY (parse_text), N_ ("The metric (default: time)"), N_ ("NAME") } },
    { ASSAY_TAKES_METRIC,
      { "by", 0, PARSED_BY (parse_choice), N_ ("The value to rank or draw"), MEASURES } },
    { ASSAY_TAKES_RANKING,
      { "stat", 0, PARSED_BY (parse_choice), N_ ("The statistic over threads"), STATISTICS } },
    { ASSAY_TAKES_RANKING,
      { "callers-only", 0, 0, G_OPTION_ARG_NONE, &request->query.callers_only,
        N_ ("Count only the threads that call an event") } },
    { ASSAY_TAKES_THREAD,
      { "thread", 0, PARSED_BY (parse_whole_number), N_ ("One thread, counted from 0"),
        N_ ("INDEX") } },
    { ASSAY_TAKES_RANKING,
      { "callpaths", 0, 0, G_OPTION_ARG_NONE, &request->query.call_paths,
        N_ ("List call paths too") } },
    { ASSAY_TAKES_RANKING,
      { "kind", 0, PARSED_BY (parse_choice), N_ ("The kind of event"), KINDS } },
    { ASSAY_TAKES_RANKING,
      { "match", 0, PARSED_BY (parse_text), N_ ("Only events whose names contain this"),
        N_ ("TEXT") } },
    { ASSAY_TAKES_RANKING,
      { "group", 0, PARSED_BY (parse_text), N_ ("Only events of this group"), N_ ("NAME") } },
    { ASSAY_TAKES_SPEED,
      { "mhz", 0, PARSED_BY (parse_speeds), N_ ("The processor speed (A,B for two trials)"),
        "N" } },
    { ASSAY_TAKES_TIME_RANGE,
      { "from", 0, PARSED_BY (parse_seconds), N_ ("Start a counter trace here"), N_ ("SECONDS") } },
    { ASSAY_TAKES_TIME_RANGE,
      { "to", 0, PARSED_BY (parse_seconds), N_ ("End a counter trace just before here"),
        N_ ("SECONDS") } },
    { ASSAY_TAKES_SERIES,
      { "series", 0, PARSED_BY (parse_series), N_ ("Draw only these series"), N_ ("ID,...") } },
    { ASSAY_TAKES_IMAGE,
      { "size", 0, PARSED_BY (parse_size), N_ ("The size in pixels"), N_ ("WIDTHxHEIGHT") } },
    { ASSAY_TAKES_IMAGE,
      { "dark", 0, 0, G_OPTION_ARG_NONE, &request->dark, N_ ("Draw on a dark background") } },
    { ASSAY_TAKES_FORMAT,
      { "format", 0, PARSED_BY (parse_choice), N_ ("How to print the result"), FORMATS } },
    { ~0U, { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->paths } },
  };
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, request, NULL);

  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (options[i].set & sets)
      g_option_group_add_entries (group,
                                  (const GOptionEntry[]){ options[i].entry, G_OPTION_ENTRY_NULL });
  return group;
}

gboolean
assay_request_parse (AssayRequest *request, GOptionContext *context, AssayOptionSets sets,
                     guint n_files, char **arguments, GError **error)
{
  g_auto (GStrv) copy = g_strdupv (arguments);
  g_autoptr (GError) cause = NULL;

  *request = (AssayRequest){ .n_files = n_files,
                             .query.limit = DEFAULT_LIMIT,
                             .thread = -1,
                             .from = -INFINITY,
                             .to = INFINITY };
  g_option_context_set_main_group (context, make_options (request, sets));
  if (!g_option_context_parse_strv (context, &copy, error))
    return FALSE;

  if (request->paths == NULL || g_strv_length (request->paths) != n_files)
    return assay_fail_usage (
        error,
        assay_ngettext ("This command takes %u file", "This command takes %u files", n_files),
        n_files);
  if (request->from >= request->to)
    return assay_fail_usage (error, _ ("--from has to be before --to"));
  if (sets & ASSAY_TAKES_OUTPUT && request->output == NULL)
    return assay_fail_usage (error, _ ("Name the file to write with -o"));
  if (sets & ASSAY_TAKES_IMAGE
      && !assay_image_format_from_path (request->output, &request->image_format, &cause))
    return assay_fail_usage (error, "%s", cause->message);
  return TRUE;
}

static AssayTrial *
load_trial (const char *path, AssayOptionSets sets, GError **error)
{
  AssayTerminalProgress progress = assay_terminal_progress_start (path);
  AssayLoadOptions options = { !(sets & ASSAY_NEEDS_USER_EVENTS), assay_terminal_progress_update,
                               &progress };
  AssayTrial *trial = assay_load (path, &options, NULL, error);

  assay_terminal_progress_end (&progress);
  for (guint i = 0; trial != NULL && i < assay_trial_get_warnings (trial)->len; i++)
    assay_terminal_warn (path, g_ptr_array_index (assay_trial_get_warnings (trial), i));
  return trial;
}

static AssayView *
make_view (const AssayRequest *request, guint index, AssayTrial *trial, AssayTrial *other,
           GError **error)
{
  g_autofree char *name = assay_trial_get_name_apart_from (trial, other);
  g_autoptr (AssayView) plain = assay_view_new (trial);
  g_autoptr (AssayView) named = assay_view_with_name (plain, name);
  g_autoptr (AssayView) at_speed = assay_view_with_speed (named, request->speeds[index]);
  g_autoptr (AssayView) in_range =
      assay_view_with_time_range (at_speed, request->from, request->to);
  guint thread = request->thread;
  double from, to;

  if (assay_view_get_time_range (in_range, &from, &to))
    {
      if (!assay_view_check_series (in_range, error))
        return NULL;
      if (from == to)
        assay_terminal_warn (request->paths[index], _ ("The time range lies outside the trace"));
    }
  return assay_view_with_threads (in_range, &thread, request->thread >= 0 ? 1 : 0, error);
}

gboolean
assay_request_load (AssayRequest *request, AssayOptionSets sets, GError **error)
{
  g_autoptr (GPtrArray) trials = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < request->n_files; i++)
    {
      AssayTrial *trial = load_trial (request->paths[i], sets, error);

      if (trial == NULL)
        return FALSE;
      g_ptr_array_add (trials, trial);
    }
  for (guint i = 0; i < request->n_files; i++)
    {
      request->views[i] =
          make_view (request, i, trials->pdata[i], trials->pdata[request->n_files - 1 - i], error);
      if (request->views[i] == NULL)
        return FALSE;
    }
  return TRUE;
}
