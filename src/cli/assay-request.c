#include "assay-request.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-option-values.h"
#include "assay-parallel-options.h"
#include "assay-speed.h"
#include "assay-trace-options.h"

#define DEFAULT_LIMIT 10
#define DIVIDER ""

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
  for (guint side = 0; side < 2; side++)
    {
      g_clear_object (&request->views[side]);
      g_clear_pointer (&request->paths[side], g_ptr_array_unref);
    }
  assay_query_clear (&request->query);
  g_clear_pointer (&request->metrics, g_ptr_array_unref);
  g_free (request->model);
  g_free (request->preface);
  g_strfreev (request->series);
  g_free (request->threads);
  g_free (request->event);
  assay_cluster_options_clear (&request->parallel.clustering);
  g_free (request->parallel.prefix);
  g_free (request->parallel.partner);
  g_free (request->parallel.partner_metric);
  g_strfreev (request->trace.patterns);
  g_clear_pointer (&request->grouping, assay_grouping_rule_unref);
  g_strfreev (request->rule_files);
  g_free (request->fact_type);
  g_free (request->output);
}

AssayTrial *
assay_request_get_trial (const AssayRequest *request, guint side)
{
  return assay_view_get_trial (request->views[side]);
}

#define FORMATS "table|csv|json"
#define STATISTICS "mean|total|min|max|stddev"
#define KINDS "timers|samples|all"
#define X_AXES "time|instructions"

static gboolean
parse_choice (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;
  int choice;

  if (g_str_equal (option, "--format"))
    request->format = choice = assay_option_choose (option, value, FORMATS, error);
  else if (g_str_equal (option, "--by"))
    request->query.by = choice = assay_option_choose (option, value, ASSAY_MEASURES, error);
  else if (g_str_equal (option, "--stat"))
    request->query.statistic = choice = assay_option_choose (option, value, STATISTICS, error);
  else if (g_str_equal (option, "--x-axis"))
    request->is_by_work = choice = assay_option_choose (option, value, X_AXES, error);
  else
    request->query.kind =
        ASSAY_KIND_TIMERS + (choice = assay_option_choose (option, value, KINDS, error));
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
  request->has_limit |= !g_str_equal (option, "--thread");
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
  else if (g_str_equal (option, "--threads"))
    field = &request->threads;
  g_free (*field);
  *field = g_utf8_make_valid (value, -1);
  if (field == &request->query.metric)
    g_ptr_array_add (request->metrics, g_strdup (*field));
  return TRUE;
}

static gboolean
parse_seconds (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;
  double seconds;

  if (!assay_option_read_number (value, &seconds))
    return assay_fail_usage (error, _ ("%s takes seconds, such as 2.5, not “%s”"), option, value);
  /* Rounded to the nanosecond, or 1.1 s would lie just past the sample at 1100 ms. */
  *(g_str_equal (option, "--from") ? &request->from : &request->to) = round (seconds * 1e9) / 1e3;
  return TRUE;
}

static gboolean
parse_threshold (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;
  g_autofree char *number =
      g_strchomp (g_strndup (value, strlen (value) - g_str_has_suffix (value, "%")));

  return (assay_option_read_number (number, &request->threshold) && request->threshold >= 0)
         || assay_fail_usage (error, _ ("%s takes a percentage, such as 5%% or 0.5%%, not “%s”"),
                              option, value);
}

static gboolean
parse_speeds (const char *option, const char *value, gpointer data, GError **error)
{
  AssayRequest *request = data;
  g_auto (GStrv) parts = g_strsplit (value, ",", -1);
  guint n_parts = g_strv_length (parts);

  /* The comma separates two speeds, so "1,2GHz" and "433,5" must not pass for those. */
  if (n_parts < 1 || n_parts > 2
      || g_regex_match_simple ("^\\s*[0-9]+,([0-9]\\s*$|[0-9]+\\s*[a-df-z])", value,
                               G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return assay_fail_usage (
        error,
        _ ("%s takes one speed, or one for each trial, not “%s”. Write a fraction with a point"),
        option, value);
  for (guint side = 0; side < 2; side++)
    {
      const char *part = parts[MIN (side, n_parts - 1)];
      g_autoptr (GError) cause = NULL;
      double megahertz;

      if (assay_option_read_number (part, &megahertz))
        assay_speed_check (request->speeds[side] = megahertz * 1e6, &cause);
      else
        assay_speed_parse (part, &request->speeds[side], &cause);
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

static GOptionGroup *
make_options (AssayRequest *request, AssayOptionSets sets, GStrv *files)
{
  const AssayOption options[] = {
    { ASSAY_TAKES_OUTPUT | ASSAY_ALLOWS_OUTPUT,
      { "output", 'o', 0, G_OPTION_ARG_FILENAME, &request->output, N_ ("The file to write"),
        N_ ("OUT") } },
    { ASSAY_TAKES_LIMIT,
      { "number", 'n', ASSAY_PARSED_BY (parse_whole_number), N_ ("How many events; 0 for all"),
        "N" } },
    { ASSAY_TAKES_EVENT,
      { "event", 0, ASSAY_PARSED_BY (parse_text), N_ ("The event, or a part of its name"),
        N_ ("NAME") } },
    { ASSAY_TAKES_METRIC,
      { "metric", 0, ASSAY_PARSED_BY (parse_text),
        N_ ("A metric, a preset or a formula (default: time)"), N_ ("METRIC") } },
    { ASSAY_TAKES_FORMULAS,
      { "metric", 0, ASSAY_PARSED_BY (parse_text), N_ ("Add a series: a preset or a formula"),
        N_ ("METRIC") } },
    { ASSAY_TAKES_MEASURE,
      { "by", 0, ASSAY_PARSED_BY (parse_choice), N_ ("The value to rank or draw"),
        ASSAY_MEASURES } },
    { ASSAY_TAKES_RANKING,
      { "stat", 0, ASSAY_PARSED_BY (parse_choice), N_ ("The statistic over threads"),
        STATISTICS } },
    { ASSAY_TAKES_RANKING,
      { "callers-only", 0, ASSAY_SWITCH (request->query.callers_only),
        N_ ("Count only the threads that call an event") } },
    { ASSAY_TAKES_THREAD,
      { "thread", 0, ASSAY_PARSED_BY (parse_whole_number), N_ ("One thread, counted from 0"),
        N_ ("INDEX") } },
    { ASSAY_TAKES_THREAD,
      { "threads", 0, ASSAY_PARSED_BY (parse_text), N_ ("Only these threads, such as 0-3,8"),
        N_ ("LIST") } },
    { ASSAY_TAKES_RANKING,
      { "callpaths", 0, ASSAY_SWITCH (request->query.call_paths), N_ ("List call paths too") } },
    { ASSAY_TAKES_RANKING,
      { "kind", 0, ASSAY_PARSED_BY (parse_choice), N_ ("The kind of event"), KINDS } },
    { ASSAY_TAKES_RANKING,
      { "match", 0, ASSAY_PARSED_BY (parse_text), N_ ("Only events whose names contain this"),
        N_ ("TEXT") } },
    { ASSAY_TAKES_RANKING,
      { "group", 0, ASSAY_PARSED_BY (parse_text), N_ ("Only events of this group"), N_ ("NAME") } },
    { ASSAY_TAKES_THRESHOLD,
      { "fail-above", 0, ASSAY_PARSED_BY (parse_threshold),
        N_ ("Exit with 3 if B is slower by more than this"), N_ ("PERCENT") } },
    { ASSAY_TAKES_SCALING,
      { "weak", 0, ASSAY_SWITCH (request->is_weak), N_ ("Expect weak scaling, not strong") } },
    { ASSAY_TAKES_METADATA,
      { "metadata", 0, ASSAY_SWITCH (request->wants_metadata),
        N_ ("List the metadata that differ instead") } },
    { ASSAY_TAKES_WHOLE_RUN,
      { "whole-run", 0, ASSAY_SWITCH (request->wants_whole_run),
        N_ ("Give the figures of the whole run instead") } },
    { ASSAY_TAKES_MODEL,
      { "model", 0, 0, G_OPTION_ARG_FILENAME, &request->model,
        N_ ("A power model in place of the saved one"), N_ ("FILE") } },
    { ASSAY_TAKES_RULES,
      { "rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->rule_files,
        N_ ("Run this file in place of the built-in and saved rules"), N_ ("FILE.drl") } },
    { ASSAY_TAKES_DIAGNOSIS_ROWS,
      { "skipped", 0, ASSAY_SWITCH (request->wants_skipped),
        N_ ("List the rules that did not run instead, and why") } },
    { ASSAY_TAKES_DIAGNOSIS_ROWS,
      { "facts", 0, 0, G_OPTION_ARG_STRING, &request->fact_type,
        N_ ("List the facts of a type instead, such as Event"), N_ ("TYPE") } },
    { ASSAY_TAKES_SPEED,
      { "mhz", 0, ASSAY_PARSED_BY (parse_speeds), N_ ("The processor speed (A,B for two trials)"),
        "N" } },
    { ASSAY_TAKES_TIME_RANGE,
      { "from", 0, ASSAY_PARSED_BY (parse_seconds), N_ ("Start a trace here"), N_ ("SECONDS") } },
    { ASSAY_TAKES_TIME_RANGE,
      { "to", 0, ASSAY_PARSED_BY (parse_seconds), N_ ("End a trace just before here"),
        N_ ("SECONDS") } },
    { ASSAY_TAKES_SERIES,
      { "series", 0, ASSAY_PARSED_BY (parse_series), N_ ("Draw only these series"),
        N_ ("ID,...") } },
    { ASSAY_TAKES_X_AXIS,
      { "x-axis", 0, ASSAY_PARSED_BY (parse_choice), N_ ("What to draw counter traces along"),
        X_AXES } },
    { ASSAY_TAKES_IMAGE,
      { "size", 0, ASSAY_PARSED_BY (parse_size), N_ ("The size in pixels"), N_ ("WIDTHxHEIGHT") } },
    { ASSAY_TAKES_IMAGE,
      { "dark", 0, ASSAY_SWITCH (request->dark), N_ ("Draw on a dark background") } },
    { ASSAY_TAKES_FORMAT,
      { "format", 0, ASSAY_PARSED_BY (parse_choice), N_ ("How to print the result"), FORMATS } },
    { G_MAXUINT64, { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, files } },
  };
  GOptionGroup *group = g_option_group_new (NULL, NULL, NULL, request, NULL);

  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  assay_request_add_parallel_options (request, sets, group);
  assay_request_add_trace_options (request, sets, group);
  assay_option_group_add (group, options, G_N_ELEMENTS (options), sets);
  return group;
}

/* Sorts the files into sides. --vs has become a file of a name that no file can have. */
static gboolean
assign_files (AssayRequest *request, AssayOptionSets sets, char **files, GError **error)
{
  guint n_files = files != NULL ? g_strv_length (files) : 0, n_dividers = 0;

  for (guint i = 0; i < n_files; i++)
    if (g_str_equal (files[i], DIVIDER))
      n_dividers++;
    else
      g_ptr_array_add (request->paths[n_dividers > 0], g_strdup (files[i]));
  if (n_dividers == 0 && n_files == 2 && sets & (ASSAY_NEEDS_SIDE_B | ASSAY_ALLOWS_SIDE_B))
    g_ptr_array_add (request->paths[1], g_ptr_array_steal_index (request->paths[0], 1));
  request->n_sides = request->paths[1]->len > 0 ? 2 : 1;

  if (sets & ASSAY_NEEDS_MANY_FILES)
    return (n_dividers == 0 && n_files > 1)
           || assay_fail_usage (error, _ ("This command takes 2 files or more"));
  if (n_dividers > 0)
    return (n_dividers == 1 && request->paths[0]->len > 0 && request->n_sides == 2)
           || assay_fail_usage (error,
                                _ ("--vs stands once, between the runs of A and those of B"));
  if (request->paths[0]->len == 1 && (request->n_sides == 2 || !(sets & ASSAY_NEEDS_SIDE_B)))
    return TRUE;
  if (sets & ASSAY_NEEDS_SIDE_B)
    return assay_fail_usage (
        error, _ ("This command takes 2 files, or repeated runs with --vs between the sides"));
  return assay_fail_usage (error, "%s",
                           sets & ASSAY_ALLOWS_SIDE_B ? _ ("This command takes 1 or 2 files")
                                                      : _ ("This command takes 1 file"));
}

static gboolean
check_options (AssayRequest *request, AssayOptionSets sets, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (request->speeds[0] != request->speeds[1] && request->n_sides == 1)
    return assay_fail_usage (
        error, _ ("--mhz takes one speed for one trial. Write a fraction with a point"));
  if (request->from >= request->to)
    return assay_fail_usage (error, _ ("--from has to be before --to"));
  if (request->thread >= 0 && request->threads != NULL)
    return assay_fail_usage (error, _ ("Give --thread or --threads, not both"));
  if (request->thread >= 0 && request->query.statistic == ASSAY_STATISTIC_STDDEV)
    return assay_fail_usage (error, _ ("One thread has no standard deviation"));
  if (sets & ASSAY_TAKES_OUTPUT && request->output == NULL)
    return assay_fail_usage (error, _ ("Name the file to write with -o"));
  if (sets & ASSAY_TAKES_IMAGE
      && !assay_image_format_from_path (request->output, &request->image_format, &cause))
    return assay_fail_usage (error, "%s", cause->message);
  if (request->query.sums_groups
      && (request->query.group != NULL || request->query.call_paths
          || request->query.by == ASSAY_MEASURE_INCLUSIVE))
    return assay_fail_usage (
        error, _ ("--sum-groups goes without --group, --callpaths and --by inclusive"));
  request->grouping = assay_request_make_grouping (request, &cause);
  return cause == NULL || assay_fail_usage (error, "%s", cause->message);
}

gboolean
assay_request_parse (AssayRequest *request, GOptionContext *context, AssayOptionSets sets,
                     char **arguments, GError **error)
{
  g_auto (GStrv) copy = g_strdupv (arguments);
  g_auto (GStrv) files = NULL;

  *request = (AssayRequest){
    .paths = { g_ptr_array_new_with_free_func (g_free), g_ptr_array_new_with_free_func (g_free) },
    .metrics = g_ptr_array_new_null_terminated (1, g_free, TRUE),
    .query.limit = DEFAULT_LIMIT,
    .thread = -1,
    .from = -INFINITY,
    .to = INFINITY,
    .threshold = NAN,
    .parallel = { ASSAY_CLUSTER_OPTIONS_INIT, .depth = G_MAXUINT },
  };
  /* GOption does not say where among the files an option stood. */
  for (guint i = 0; sets & ASSAY_TAKES_REPEATS && copy[i] != NULL && !g_str_equal (copy[i], "--");
       i++)
    if (g_str_equal (copy[i], "--vs"))
      g_strlcpy (copy[i], DIVIDER, sizeof DIVIDER);
  if (sets & ASSAY_TAKES_REPEATS)
    g_option_context_set_description (
        context, _ ("For repeated runs, put --vs between the sides: A1 A2 A3 --vs B1 B2 B3\n"));

  g_option_context_set_main_group (context, make_options (request, sets, &files));
  if (!g_option_context_parse_strv (context, &copy, error)
      || !assign_files (request, sets, files, error) || !check_options (request, sets, error))
    return FALSE;
  assay_choose_locale_for (request->format);
  return TRUE;
}
