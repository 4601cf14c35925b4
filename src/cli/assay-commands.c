#include "assay-commands.h"

#include <glib/gi18n-lib.h>

#include "assay-convert-command.h"
#include "assay-counter-commands.h"
#include "assay-diagnose-command.h"
#include "assay-event-commands.h"
#include "assay-inventory-commands.h"
#include "assay-parallel-commands.h"
#include "assay-report-command.h"
#include "assay-trace-commands.h"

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
  { "info", N_ ("Say what a file holds"), TABLE | ASSAY_NEEDS_SERIES, assay_make_info },
  { "top", N_ ("Rank a profile's events"), TABLE | RANKING, assay_make_top },
  { "compare", N_ ("List the differences between two profiles or two traces"),
    PAIR | TABLE | RANKING | ASSAY_TAKES_THRESHOLD, assay_make_compare },
  { "explain", N_ ("Say why one run takes more time than another"),
    TABLE | EXPLANATION | ASSAY_TAKES_METADATA, assay_make_explain },
  { "power", N_ ("Model power and energy, or list what got worse in B"),
    TABLE | POWER | ASSAY_TAKES_WHOLE_RUN, assay_make_power },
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
  { "counters", N_ ("Sum up a trace's counters and MIPS"), TABLE | TRACE, assay_make_counters },
  { "samples", N_ ("List a trace's samples"), TABLE | TRACE, assay_make_samples },
  { "phases", N_ ("List a counter trace’s phases, or pair those of two"),
    TABLE | ASSAY_TAKES_TIME_RANGE | ASSAY_ALLOWS_SIDE_B | ASSAY_NEEDS_SERIES, assay_make_phases },
  { "messages", N_ ("List who sends how much to whom"),
    ASSAY_TAKES_FORMAT | PART | ASSAY_NEEDS_TIMELINE, assay_make_messages },
  { "groups", N_ ("List the functions in each group"), ASSAY_TAKES_FORMAT | ASSAY_TAKES_GROUPING,
    assay_make_groups },
  { "threads", N_ ("List a profile's threads, or one event on each"),
    TABLE | METRIC | ASSAY_TAKES_EVENT, assay_make_threads },
  { "user-events", N_ ("List a profile's user events"),
    ASSAY_TAKES_FORMAT | ASSAY_TAKES_THREAD | ASSAY_NEEDS_USER_EVENTS, assay_make_user_events },
  { "metrics", N_ ("List the metrics or series, derived ones too"), TABLE | ASSAY_NEEDS_DEFINITIONS,
    assay_make_metrics },
  { "formulas", N_ ("List the presets and saved formulas, and what they lack"),
    TABLE | ASSAY_NEEDS_DEFINITIONS, assay_make_formulas },
  { "metadata", N_ ("List the metadata"), ASSAY_TAKES_FORMAT | ASSAY_TAKES_THREAD,
    assay_make_metadata },
  { "chart top", N_ ("Draw a profile's largest events"), CHART | RANKING,
    .make_chart = assay_chart_top },
  { "chart event", N_ ("Draw one event across threads"), CHART | METRIC | ASSAY_TAKES_EVENT,
    .make_chart = assay_chart_event },
  { "chart compare", N_ ("Draw two profiles or two traces side by side"),
    PAIR | CHART | RANKING | ASSAY_TAKES_SERIES | ASSAY_TAKES_X_AXIS,
    .make_chart = assay_chart_compare },
  { "chart counters", N_ ("Draw a trace's counters and MIPS"),
    CHART | TRACE | ASSAY_TAKES_SERIES | ASSAY_TAKES_X_AXIS, .make_chart = assay_chart_counters },
  { "chart explain", N_ ("Draw the difference as a waterfall"), CHART | EXPLANATION,
    .make_chart = assay_chart_explain },
  { "chart power", N_ ("Draw the events' energy by the model"), CHART | POWER,
    .make_chart = assay_chart_power },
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
    ASSAY_TAKES_OUTPUT | ASSAY_NEEDS_USER_EVENTS, .run = assay_run_convert },
  { NULL },
};
