#pragma once

#include "assay-chart-export.h"
#include "assay-query.h"
#include "assay-table-writer.h"

/* The sets of options that a command can take. */
typedef enum
{
  ASSAY_TAKES_FORMAT = 1 << 0,
  ASSAY_TAKES_METRIC = 1 << 1,
  ASSAY_TAKES_RANKING = 1 << 2,
  ASSAY_TAKES_THREAD = 1 << 3,
  ASSAY_TAKES_EVENT = 1 << 4,
  ASSAY_TAKES_SPEED = 1 << 5,
  ASSAY_TAKES_TIME_RANGE = 1 << 6,
  ASSAY_TAKES_OUTPUT = 1 << 7,
  ASSAY_TAKES_IMAGE = 1 << 8,
  ASSAY_TAKES_SERIES = 1 << 9,
  ASSAY_TAKES_LIMIT = 1 << 10,
  /* --metric, as a series to add to a trace's. */
  ASSAY_TAKES_FORMULAS = 1 << 11,
  ASSAY_TAKES_REPEATS = 1 << 12,
  ASSAY_TAKES_THRESHOLD = 1 << 13,
  ASSAY_TAKES_SCALING = 1 << 14,
  ASSAY_TAKES_METADATA = 1 << 15,
  ASSAY_TAKES_MODEL = 1 << 16,
  ASSAY_TAKES_WHOLE_RUN = 1 << 17,

  /* The rest are no options, but say what the command works on. */
  ASSAY_NEEDS_USER_EVENTS = 1 << 18,
  ASSAY_NEEDS_DEFINITIONS = 1 << 19,
  ASSAY_NEEDS_SIDE_B = 1 << 20,
  ASSAY_ALLOWS_SIDE_B = 1 << 21,
} AssayOptionSets;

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
  char *event;
  gboolean has_limit;
  /* Every --metric; NULL-terminated. The query has the last. */
  GPtrArray *metrics;
  double speeds[2];
  double from, to;
  GStrv series;
  char *model;
  gboolean is_weak, wants_metadata, wants_whole_run;
  /* In percent; NaN for none. */
  double threshold;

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

/* @arguments starts with the last word of the command. Errors are in G_OPTION_ERROR. */
gboolean assay_request_parse (AssayRequest *request, GOptionContext *context, AssayOptionSets sets,
                              char **arguments, GError **error);

gboolean assay_fail_usage (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
