#pragma once

#include "assay-chart-export.h"
#include "assay-clusters.h"
#include "assay-table-writer.h"

/* The sets of options that a command can take. */
typedef guint64 AssayOptionSets;
#define ASSAY_SET(bit) ((AssayOptionSets) 1 << (bit))

#define ASSAY_TAKES_FORMAT ASSAY_SET (0)
#define ASSAY_TAKES_METRIC ASSAY_SET (1)
#define ASSAY_TAKES_MEASURE ASSAY_SET (2)
#define ASSAY_TAKES_RANKING ASSAY_SET (3)
#define ASSAY_TAKES_THREAD ASSAY_SET (4)
#define ASSAY_TAKES_EVENT ASSAY_SET (5)
#define ASSAY_TAKES_SPEED ASSAY_SET (6)
#define ASSAY_TAKES_TIME_RANGE ASSAY_SET (7)
#define ASSAY_TAKES_OUTPUT ASSAY_SET (8)
#define ASSAY_TAKES_IMAGE ASSAY_SET (9)
#define ASSAY_TAKES_SERIES ASSAY_SET (10)
#define ASSAY_TAKES_LIMIT ASSAY_SET (11)
/* --metric, as a series to add to a trace's. */
#define ASSAY_TAKES_FORMULAS ASSAY_SET (12)
#define ASSAY_TAKES_REPEATS ASSAY_SET (13)
#define ASSAY_TAKES_THRESHOLD ASSAY_SET (14)
#define ASSAY_TAKES_SCALING ASSAY_SET (15)
#define ASSAY_TAKES_METADATA ASSAY_SET (16)
#define ASSAY_TAKES_MODEL ASSAY_SET (17)
#define ASSAY_TAKES_WHOLE_RUN ASSAY_SET (18)
#define ASSAY_TAKES_SUBSETS ASSAY_SET (19)
#define ASSAY_TAKES_PHASES ASSAY_SET (20)
#define ASSAY_TAKES_SETUP ASSAY_SET (21)
#define ASSAY_TAKES_ORDER ASSAY_SET (22)
#define ASSAY_TAKES_PARTNER ASSAY_SET (23)
#define ASSAY_TAKES_CLUSTERING ASSAY_SET (24)
#define ASSAY_TAKES_TREE ASSAY_SET (25)
#define ASSAY_TAKES_TREE_ROWS ASSAY_SET (26)
#define ASSAY_TAKES_HIGHLIGHT ASSAY_SET (27)
#define ASSAY_TAKES_SCALING_ROWS ASSAY_SET (28)
#define ASSAY_TAKES_SCALING_CHART ASSAY_SET (29)
#define ASSAY_TAKES_RULES ASSAY_SET (30)
#define ASSAY_TAKES_DIAGNOSIS_ROWS ASSAY_SET (31)
#define ASSAY_TAKES_GROUPING ASSAY_SET (32)
#define ASSAY_TAKES_LANES ASSAY_SET (33)
#define ASSAY_TAKES_SHADING ASSAY_SET (34)
/* -o, where the command has a name of its own for the file. */
#define ASSAY_ALLOWS_OUTPUT ASSAY_SET (35)
#define ASSAY_TAKES_X_AXIS ASSAY_SET (36)

/* These are no options, but say what the command works on. */
#define ASSAY_NEEDS_USER_EVENTS ASSAY_SET (63)
#define ASSAY_NEEDS_DEFINITIONS ASSAY_SET (62)
#define ASSAY_NEEDS_SIDE_B ASSAY_SET (61)
#define ASSAY_ALLOWS_SIDE_B ASSAY_SET (60)
#define ASSAY_NEEDS_MANY_FILES ASSAY_SET (59)
/* Of an event trace, whose size these grow with. */
#define ASSAY_NEEDS_SERIES ASSAY_SET (58)
#define ASSAY_NEEDS_TIMELINE ASSAY_SET (57)
/* --from and --to then only zoom, and change no colour. */
#define ASSAY_NEEDS_WHOLE_PROFILE ASSAY_SET (56)

/* For the commands about threads, call trees and scaling. */
typedef struct
{
  AssayClusterOptions clustering;
  /* Of the phases. */
  char *prefix;
  /* The second event of a correlation. */
  char *partner, *partner_metric;
  /* Positions among the words that --sort and --show take. */
  int order, show;
  guint depth;
  gboolean wants_clusters, wants_events, wants_hot_path;
  gboolean is_ungrouped, without_setup, with_each_phase;
} AssayParallelRequest;

/* For the commands about groups, timelines and messages. */
typedef struct
{
  AssayGroupingMethod method;
  /* 0 and NULL where not given. */
  guint threshold;
  GStrv patterns;
  gboolean colours_by_event, wants_stacks, shades_by_count;
} AssayTraceRequest;

/* A command line, checked, and the trials that it names. */
typedef struct
{
  /* Side A, or the only one, and side B: the path of each run, and the view of them. */
  guint n_sides;
  GPtrArray *paths[2];
  AssayView *views[2];

  AssayTableFormat format;
  AssayQuery query;
  /* -1 for all. */
  int thread;
  /* As --threads has it, or NULL. */
  char *threads;
  char *event;
  gboolean has_limit;
  /* Every --metric; NULL-terminated. The query has the last. */
  GPtrArray *metrics;
  double speeds[2];
  double from, to;
  GStrv series;
  gboolean is_by_work;
  char *model;
  gboolean is_weak, wants_metadata, wants_whole_run;
  /* In percent; NaN for none. */
  double threshold;
  AssayParallelRequest parallel;
  AssayTraceRequest trace;
  /* May be NULL. */
  AssayGroupingRule *grouping;
  /* Every --rules, and the type that --facts names; each may be NULL. */
  GStrv rule_files;
  char *fact_type;
  gboolean wants_skipped;

  /* What is printed above a table that is for people. */
  char *preface;

  char *output;
  AssayImageFormat image_format;
  /* 0 for the chart's own. */
  int width, height;
  gboolean dark;
} AssayRequest;

void assay_request_clear (AssayRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayRequest, assay_request_clear)

AssayTrial *assay_request_get_trial (const AssayRequest *request, guint side);

/* @arguments starts with the last word of the command. Errors are in G_OPTION_ERROR. */
gboolean assay_request_parse (AssayRequest *request, GOptionContext *context, AssayOptionSets sets,
                              char **arguments, GError **error);

gboolean assay_fail_usage (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
