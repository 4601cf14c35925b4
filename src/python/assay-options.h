#pragma once

#include "assay-clusters.h"

/* The arguments of a script's call, as construct-only properties, so that a later release can add
 * one. Each call reads those that it has a use for. They are named as assay-cli's options are. */
#define ASSAY_TYPE_OPTIONS (assay_options_get_type ())
G_DECLARE_FINAL_TYPE (AssayOptions, assay_options, ASSAY, OPTIONS, GObject)

struct _AssayOptions
{
  GObject parent_instance;

  /* 0 keeps the speed; in seconds, an infinite time keeps that end. */
  double mhz, start, end;
  char *threads;

  char *metric, *by, *stat, *kind, *match, *group, *event;
  int n;
  gboolean callers_only, callpaths;

  double epsilon;
  int min_points, k_means;
  GStrv features;
  gboolean clusters;
  char *phases;

  gboolean weak, whole_run;
  GStrv rules, series;
  char *x_axis;

  int width, height;
  gboolean dark;
};

/* These check what they read. What they fill in borrows the options' strings. */
gboolean assay_options_get_query (AssayOptions *self, AssayQuery *query, GError **error);
gboolean assay_options_get_clustering (AssayOptions *self, AssayClusterOptions *clustering,
                                       GError **error);

/* The position of @value in "one|two|three", which is 0 for NULL; or -1 with an error. */
int assay_options_choose (const char *name, const char *value, const char *choices, GError **error);
gboolean assay_options_check_range (const char *name, int value, int least, int most,
                                    GError **error);
