#pragma once

#include "assay-chart-export.h"
#include "assay-query.h"
#include "assay-table-writer.h"

#define ASSAY_MAX_FILES 2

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
  /* Not an option: the command reads the values of user events. */
  ASSAY_NEEDS_USER_EVENTS = 1 << 10,
} AssayOptionSets;

/* A command line, checked, and the trials that it names. */
typedef struct
{
  guint n_files;
  GStrv paths;
  AssayView *views[ASSAY_MAX_FILES];

  AssayTableFormat format;
  AssayQuery query;
  /* -1 for all. */
  int thread;
  char *event;
  double speeds[ASSAY_MAX_FILES];
  double from, to;
  GStrv series;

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
                              guint n_files, char **arguments, GError **error);

/* Reads the files, prints their warnings, and makes the views that the options ask for. */
gboolean assay_request_load (AssayRequest *request, AssayOptionSets sets, GError **error);

gboolean assay_fail_usage (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
