#include "assay-commands.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "assay-bar-chart.h"
#include "assay-counter-tables.h"
#include "assay-derivation.h"
#include "assay-diagnose-command.h"
#include "assay-file.h"
#include "assay-group-check.h"
#include "assay-inventory.h"
#include "assay-load.h"
#include "assay-metadata-differences.h"
#include "assay-parallel-commands.h"
#include "assay-per-thread.h"
#include "assay-phase-tables.h"
#include "assay-power.h"
#include "assay-ppk.h"
#include "assay-report-command.h"
#include "assay-series-list.h"
#include "assay-strip-request.h"
#include "assay-terminal.h"
#include "assay-text.h"
#include "assay-thread-chart.h"
#include "assay-trace-commands.h"
#include "assay-user-events.h"
#include "assay-verdict.h"
#include "assay-waterfall-chart.h"

static AssayTrial *
get_trial (const AssayRequest *request, guint index)
{
  return assay_view_get_trial (request->views[index]);
}

static AssayTable *
make_info (AssayRequest *request, GError **error)
{
  return assay_describe_trial (
      request->views[0], assay_format_get_title (assay_trial_get_format (get_trial (request, 0))));
}

static gboolean
check_group (const AssayRequest *request, GError **error)
{
  return assay_views_check_group (request->views[0], request->views[1], request->query.group,
                                  error);
}

static AssayTable *
make_top (AssayRequest *request, GError **error)
{
  g_autoptr (AssayRanking) ranking =
      check_group (request, error) ? assay_ranking_new (request->views[0], &request->query, error)
                                   : NULL;

  return ranking != NULL ? assay_ranking_to_table (ranking) : NULL;
}

static gboolean
are_traces (const AssayRequest *request)
{
  return assay_trial_get_profile (get_trial (request, 0)) == NULL
         && assay_trial_get_profile (get_trial (request, 1)) == NULL;
}

static AssayComparison *
compare_profiles (AssayRequest *request, GError **error)
{
  if (!assay_views_compare (request->views[0], request->views[1], error)
      || !check_group (request, error))
    return NULL;
  return assay_comparison_new (request->views[0], request->views[1], &request->query, error);
}

static AssayTable *
make_compare (AssayRequest *request, GError **error)
{
  g_autoptr (AssayComparison) comparison = NULL;

  if (are_traces (request))
    return assay_compare_series (request->views[0], request->views[1], request->query.statistic,
                                 error);
  comparison = compare_profiles (request, error);
  return comparison != NULL ? assay_comparison_to_table (comparison) : NULL;
}

/* A recording knows the reason itself, and has said it. */
static gboolean
warns_of_mips (AssayTrial *trial)
{
  const GPtrArray *warnings = assay_trial_get_warnings (trial);

  for (guint i = 0; i < warnings->len; i++)
    if (strstr (warnings->pdata[i], "MIPS") != NULL)
      return TRUE;
  return FALSE;
}

static void
note_missing_mips (const AssayRequest *request)
{
  for (guint side = 0; side < request->n_sides; side++)
    if (assay_view_check_counter_trace (request->views[side], NULL)
        && !assay_trace_has_mips (get_trial (request, side))
        && !warns_of_mips (get_trial (request, side)))
      assay_terminal_warn (request->paths[side]->pdata[0],
                           _ ("There is no MIPS, because the trace counts no instructions"));
}

static AssayTable *
make_counters (AssayRequest *request, GError **error)
{
  note_missing_mips (request);
  if (request->preface == NULL && assay_view_has_uneven_counts (request->views[0]))
    request->preface = g_strdup (_ ("The rates of counts are per second."));
  return assay_summarise_series (request->views[0], error);
}

static AssayTable *
make_phases (AssayRequest *request, GError **error)
{
  g_autoptr (AssayPhasePairs) phases = NULL;

  for (guint side = 0; side < request->n_sides; side++)
    if (!assay_view_check_counter_trace (request->views[side], error))
      return NULL;
  note_missing_mips (request);
  phases = assay_phase_pairs_new (request->views[0], request->views[1]);
  if (assay_trace_takes_speed (get_trial (request, 0))
      && !assay_meter_has (phases->meters[0], ASSAY_VITAL_RUNNING_MIPS))
    request->preface = g_strdup (_ ("Running MIPS needs the processor speed. Give it with --mhz."));
  return assay_phase_pairs_to_table (phases, request->views[0]);
}

static AssayTable *
make_samples (AssayRequest *request, GError **error)
{
  return assay_list_samples (request->views[0], error);
}

static AssayTable *
make_event_table (AssayRequest *request, int *event, GError **error)
{
  g_autoptr (AssayView) with_event = NULL;

  *event = assay_view_find_event (request->views[0], request->event, error);
  if (*event < 0)
    return NULL;
  with_event = assay_view_with_event (request->views[0], *event);
  return assay_event_across_threads (with_event, &request->query, error);
}

static AssayTable *
make_threads (AssayRequest *request, GError **error)
{
  int event;

  return request->event != NULL ? make_event_table (request, &event, error)
                                : assay_list_threads (request->views[0], &request->query, error);
}

static AssayTable *
make_user_events (AssayRequest *request, GError **error)
{
  return assay_list_user_events (request->views[0], error);
}

static AssayTable *
make_metrics (AssayRequest *request, GError **error)
{
  return assay_list_metrics (request->views[0]);
}

static AssayTable *
make_metadata (AssayRequest *request, GError **error)
{
  return assay_list_metadata (request->views[0]);
}

static AssayTable *
make_formulas (AssayRequest *request, GError **error)
{
  return assay_list_formulas (request->views[0]);
}

static AssayTable *
make_explain (AssayRequest *request, GError **error)
{
  AssayView *a = request->views[0], *b = request->views[1];
  g_autoptr (AssayExplanation) explanation = NULL;

  if (request->wants_metadata)
    return assay_views_compare (a, b, error) ? assay_compare_metadata (a, b) : NULL;
  explanation = assay_explanation_new (a, b, request->is_weak, error);
  if (explanation == NULL)
    return NULL;
  request->preface = assay_explanation_describe (explanation);
  return assay_explanation_to_table (explanation, request->query.limit);
}

static AssayTable *
make_power (AssayRequest *request, GError **error)
{
  GString *preface = g_string_new (assay_power_get_disclaimer ());

  for (guint side = 0; side < request->n_sides && !request->wants_whole_run; side++)
    {
      g_autoptr (AssayTable) run = assay_power_of_run (request->views[side], NULL);
      g_autofree char *figures = run != NULL ? assay_power_describe_run (run) : g_strdup ("");
      g_autofree char *name = assay_text_printable (assay_view_get_name (request->views[side]));

      g_string_append_printf (preface, "\n%s: %s", name, figures);
    }
  request->preface = g_string_free (preface, FALSE);

  if (request->n_sides == 2 && (request->wants_whole_run || request->has_limit))
    {
      assay_fail_usage (error, _ ("--whole-run and -n are for one file"));
      return NULL;
    }
  if (request->n_sides == 2)
    return assay_power_regressions (request->views[0], request->views[1], error);
  if (request->wants_whole_run)
    return assay_power_of_run (request->views[0], error);
  return assay_power_of_events (request->views[0], ASSAY_POWER_TIME,
                                request->has_limit ? request->query.limit : 0, error);
}

static AssayChart *
chart_explain (AssayRequest *request, GError **error)
{
  g_autoptr (AssayExplanation) explanation =
      assay_explanation_new (request->views[0], request->views[1], request->is_weak, error);

  return explanation != NULL ? assay_waterfall_chart_new (explanation, request->query.limit) : NULL;
}

static AssayChart *
chart_power (AssayRequest *request, GError **error)
{
  AssayView *a = request->views[0], *b = request->views[1];
  g_autoptr (AssayTable) of_a =
      assay_power_of_events (a, ASSAY_POWER_JOULES, request->query.limit, error);
  g_autoptr (AssayTable) of_b =
      of_a != NULL && b != NULL
          ? assay_power_of_events (b, ASSAY_POWER_JOULES, request->query.limit, error)
          : NULL;

  if (b == NULL)
    return of_a != NULL ? assay_bar_chart_new (of_a) : NULL;
  return of_b != NULL ? assay_bar_chart_new_pair (a, of_a, b, of_b, assay_power_get_disclaimer ())
                      : NULL;
}

static AssayChart *
chart_top (AssayRequest *request, GError **error)
{
  g_autoptr (AssayTable) table = make_top (request, error);

  return table != NULL ? assay_bar_chart_new (table) : NULL;
}

static AssayChart *
chart_event (AssayRequest *request, GError **error)
{
  g_autoptr (AssayTable) table = NULL;
  int event;

  if (request->event == NULL)
    {
      assay_fail_usage (error, _ ("Name the event with --event"));
      return NULL;
    }
  table = make_event_table (request, &event, error);
  if (table == NULL)
    return NULL;
  return assay_thread_chart_new (
      table,
      assay_ink_for_event (
          assay_profile_event (assay_trial_get_profile (get_trial (request, 0)), event)->name),
      NULL);
}

static AssayChart *
chart_counters (AssayRequest *request, GError **error)
{
  return assay_strip_request_draw (&(AssayStripRequest){ request->views[0], request->views[1],
                                                         (const char *const *) request->series,
                                                         request->is_by_work, "--mhz" },
                                   error);
}

static AssayChart *
chart_compare (AssayRequest *request, GError **error)
{
  g_autoptr (AssayComparison) comparison = NULL;

  if (are_traces (request) || request->is_by_work)
    return chart_counters (request, error);
  comparison = compare_profiles (request, error);
  return comparison != NULL ? assay_bar_chart_new_comparison (comparison) : NULL;
}

static gboolean
is_same_file (const char *a, const char *b)
{
  GStatBuf of_a, of_b;

  return g_stat (a, &of_a) == 0 && g_stat (b, &of_b) == 0 && of_a.st_dev == of_b.st_dev
         && of_a.st_ino == of_b.st_ino;
}

static gboolean
convert (AssayRequest *request, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  if (!assay_path_has_ending (request->output, ".ppk"))
    return assay_fail_usage (
        error, _ ("The file to write has to end in .ppk, by which ParaProf knows it"));
  if (is_same_file (request->paths[0]->pdata[0], request->output))
    return assay_fail_usage (error,
                             _ ("The file to write is the one being read. Give it another name"));
  if (!assay_ppk_save (get_trial (request, 0), request->output, warnings, NULL, error))
    return FALSE;
  for (guint i = 0; i < warnings->len; i++)
    assay_terminal_warn (request->output, warnings->pdata[i]);
  return TRUE;
}

#define TABLE (ASSAY_TAKES_FORMAT | ASSAY_TAKES_SPEED)
#define CHART (ASSAY_TAKES_OUTPUT | ASSAY_TAKES_IMAGE | ASSAY_TAKES_SPEED)
#define METRIC (ASSAY_TAKES_METRIC | ASSAY_TAKES_MEASURE | ASSAY_TAKES_MODEL)
/* A part of the run. */
#define PART (ASSAY_TAKES_THREAD | ASSAY_TAKES_TIME_RANGE)
#define RANKING (METRIC | PART | ASSAY_TAKES_RANKING | ASSAY_TAKES_LIMIT | ASSAY_TAKES_GROUPING)
#define TRACE (ASSAY_TAKES_TIME_RANGE | ASSAY_TAKES_FORMULAS | ASSAY_NEEDS_SERIES)
#define PAIR (ASSAY_NEEDS_SIDE_B | ASSAY_TAKES_REPEATS)
#define EXPLANATION (PAIR | ASSAY_TAKES_LIMIT | ASSAY_TAKES_SCALING | PART)
#define POWER                                                                                      \
  (ASSAY_ALLOWS_SIDE_B | ASSAY_NEEDS_DEFINITIONS | ASSAY_TAKES_MODEL | ASSAY_TAKES_LIMIT           \
   | ASSAY_TAKES_THREAD)
#define WORKLOAD (ASSAY_TAKES_METRIC | PART)
#define CLUSTERS (WORKLOAD | ASSAY_TAKES_CLUSTERING)
#define CORRELATION (METRIC | PART | ASSAY_TAKES_EVENT | ASSAY_TAKES_PARTNER)
#define TREE (WORKLOAD | ASSAY_ALLOWS_SIDE_B | ASSAY_TAKES_TREE | ASSAY_TAKES_EVENT)
#define SCALING                                                                                    \
  (ASSAY_NEEDS_MANY_FILES | ASSAY_TAKES_METRIC | ASSAY_TAKES_SCALING | ASSAY_TAKES_SETUP)

const AssayCommand assay_commands[] = {
  { "info", N_ ("Say what a file holds"), TABLE | ASSAY_NEEDS_SERIES, make_info },
  { "top", N_ ("Rank a profile's events"), TABLE | RANKING, make_top },
  { "compare", N_ ("List the differences between two profiles or two traces"),
    PAIR | TABLE | RANKING | ASSAY_TAKES_THRESHOLD, make_compare },
  { "explain", N_ ("Say why one run takes more time than another"),
    TABLE | EXPLANATION | ASSAY_TAKES_METADATA, make_explain },
  { "power", N_ ("Model power and energy, or list what got worse in B"),
    TABLE | POWER | ASSAY_TAKES_WHOLE_RUN, make_power },
  { "imbalance", N_ ("Say how evenly the threads share the computation"),
    TABLE | CLUSTERS | ASSAY_TAKES_SUBSETS | ASSAY_TAKES_PHASES | ASSAY_TAKES_LIMIT,
    assay_make_imbalance },
  { "efficiency", N_ ("Give the POP efficiencies"), TABLE | WORKLOAD | ASSAY_TAKES_SETUP,
    assay_make_efficiency },
  { "clusters", N_ ("Group the threads that spend their time alike"), TABLE | CLUSTERS,
    assay_make_clusters },
  { "correlate", N_ ("List the events that move with or against one"),
    TABLE | CORRELATION | ASSAY_TAKES_LIMIT, assay_make_correlate },
  { "tree", N_ ("List the call tree, or an event’s callers and callees"),
    TABLE | TREE | ASSAY_TAKES_TREE_ROWS, assay_make_tree },
  { "scaling", N_ ("Give the speedup and efficiency of runs of several sizes"),
    TABLE | SCALING | ASSAY_TAKES_SCALING_ROWS | ASSAY_TAKES_LIMIT, assay_make_scaling },
  { "diagnose", N_ ("Say what is wrong with a run, or what got worse in B"),
    TABLE | ASSAY_TAKES_RULES | ASSAY_TAKES_DIAGNOSIS_ROWS | ASSAY_TAKES_THREAD
        | ASSAY_TAKES_TIME_RANGE | ASSAY_TAKES_REPEATS | ASSAY_ALLOWS_SIDE_B
        | ASSAY_NEEDS_DEFINITIONS | ASSAY_NEEDS_SERIES,
    .run = assay_run_diagnose },
  { "counters", N_ ("Sum up a trace's counters and MIPS"), TABLE | TRACE, make_counters },
  { "samples", N_ ("List a trace's samples"), TABLE | TRACE, make_samples },
  { "phases", N_ ("List a counter trace’s phases, or pair those of two"),
    TABLE | ASSAY_TAKES_TIME_RANGE | ASSAY_ALLOWS_SIDE_B | ASSAY_NEEDS_SERIES, make_phases },
  { "messages", N_ ("List who sends how much to whom"),
    ASSAY_TAKES_FORMAT | PART | ASSAY_NEEDS_TIMELINE, assay_make_messages },
  { "groups", N_ ("List the functions in each group"), ASSAY_TAKES_FORMAT | ASSAY_TAKES_GROUPING,
    assay_make_groups },
  { "threads", N_ ("List a profile's threads, or one event on each"),
    TABLE | METRIC | ASSAY_TAKES_EVENT, make_threads },
  { "user-events", N_ ("List a profile's user events"),
    ASSAY_TAKES_FORMAT | ASSAY_TAKES_THREAD | ASSAY_NEEDS_USER_EVENTS, make_user_events },
  { "metrics", N_ ("List the metrics or series, derived ones too"), TABLE | ASSAY_NEEDS_DEFINITIONS,
    make_metrics },
  { "formulas", N_ ("List the presets and saved formulas, and what they lack"),
    TABLE | ASSAY_NEEDS_DEFINITIONS, make_formulas },
  { "metadata", N_ ("List the metadata"), ASSAY_TAKES_FORMAT | ASSAY_TAKES_THREAD, make_metadata },
  { "chart top", N_ ("Draw a profile's largest events"), CHART | RANKING, .make_chart = chart_top },
  { "chart event", N_ ("Draw one event across threads"), CHART | METRIC | ASSAY_TAKES_EVENT,
    .make_chart = chart_event },
  { "chart compare", N_ ("Draw two profiles or two traces side by side"),
    PAIR | CHART | RANKING | ASSAY_TAKES_SERIES | ASSAY_TAKES_X_AXIS, .make_chart = chart_compare },
  { "chart counters", N_ ("Draw a trace's counters and MIPS"),
    CHART | TRACE | ASSAY_TAKES_SERIES | ASSAY_TAKES_X_AXIS, .make_chart = chart_counters },
  { "chart explain", N_ ("Draw the difference as a waterfall"), CHART | EXPLANATION,
    .make_chart = chart_explain },
  { "chart power", N_ ("Draw the events' energy by the model"), CHART | POWER,
    .make_chart = chart_power },
  { "chart threads", N_ ("Draw each thread’s computation and MPI time"),
    CHART | CLUSTERS | ASSAY_TAKES_ORDER, .make_chart = assay_chart_threads },
  { "chart heat-map", N_ ("Draw the largest events against the threads"),
    CHART | CLUSTERS | ASSAY_TAKES_MEASURE | ASSAY_TAKES_MODEL | ASSAY_TAKES_ORDER
        | ASSAY_TAKES_LIMIT,
    .make_chart = assay_chart_heat_map },
  { "chart correlation", N_ ("Draw two events or metrics against each other"),
    CHART | CORRELATION | ASSAY_TAKES_CLUSTERING, .make_chart = assay_chart_correlation },
  { "chart iterations", N_ ("Draw the computation in each phase"),
    CHART | WORKLOAD | ASSAY_TAKES_PHASES, .make_chart = assay_chart_iterations },
  { "chart flame", N_ ("Draw the call tree as a flame graph"), CHART | TREE | ASSAY_TAKES_HIGHLIGHT,
    .make_chart = assay_chart_flame },
  { "chart scaling", N_ ("Draw the speedup, the efficiencies or the worst events"),
    CHART | SCALING | ASSAY_TAKES_SCALING_CHART, .make_chart = assay_chart_scaling },
  { "chart timeline", N_ ("Draw a trace’s calls and messages over time"),
    CHART | TRACE | ASSAY_TAKES_THREAD | ASSAY_ALLOWS_SIDE_B | ASSAY_NEEDS_TIMELINE
        | ASSAY_NEEDS_WHOLE_PROFILE | ASSAY_TAKES_LANES | ASSAY_TAKES_GROUPING | ASSAY_TAKES_SERIES
        | ASSAY_TAKES_HIGHLIGHT,
    .make_chart = assay_chart_timeline },
  { "chart messages", N_ ("Draw the senders against the receivers"),
    ASSAY_TAKES_OUTPUT | ASSAY_TAKES_IMAGE | PART | ASSAY_NEEDS_TIMELINE | ASSAY_TAKES_SHADING,
    .make_chart = assay_chart_messages },
  { "report", N_ ("Write an overview or a comparison as HTML or PDF"),
    ASSAY_TAKES_OUTPUT | ASSAY_TAKES_SPEED | ASSAY_TAKES_RULES | ASSAY_TAKES_METRIC
        | ASSAY_TAKES_MODEL | ASSAY_TAKES_THREAD | ASSAY_TAKES_TIME_RANGE | ASSAY_TAKES_REPEATS
        | ASSAY_TAKES_SCALING | ASSAY_ALLOWS_SIDE_B | ASSAY_NEEDS_DEFINITIONS | ASSAY_NEEDS_SERIES
        | ASSAY_NEEDS_TIMELINE,
    .run = assay_run_report },
  { "regroup", N_ ("Write an OTF trace with new groups, as NAME_new.otf"),
    ASSAY_ALLOWS_OUTPUT | ASSAY_TAKES_GROUPING, .run = assay_run_regroup },
  { "convert", N_ ("Write a profile as a .ppk that ParaProf opens"),
    ASSAY_TAKES_OUTPUT | ASSAY_NEEDS_USER_EVENTS, .run = convert },
  { NULL },
};
