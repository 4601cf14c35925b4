#pragma once

#include "assay-view.h"

#define ASSAY_METRIC_MAX_INPUTS 2

/* Something that a profile's events can be measured in: a stored metric, or one derived from
 * them. */
typedef struct
{
  char *name;
  AssayUnit unit;
  gboolean is_stored;
  /* Whether its values add up, as times and counts do and ratios do not. */
  gboolean is_additive;

  /* Indexes of the profile's metrics. */
  guint inputs[ASSAY_METRIC_MAX_INPUTS];
  guint n_inputs;
  double factor;
} AssayMetric;

void assay_metric_free (AssayMetric *metric);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayMetric, assay_metric_free)

/* @inputs has a value for each of metric->inputs. NaN where the metric has no value. */
double assay_metric_evaluate (const AssayMetric *metric, const double *inputs);

/* For one cell, which may be ASSAY_NO_CELL. */
double assay_metric_evaluate_cell (const AssayMetric *metric, const AssayProfile *profile,
                                   gsize cell, gboolean inclusive);

/* The stored metrics in file order, then those that the view can derive: MIPS, and with a
 * processor speed the time that the cycles took. Empty without a profile. */
GPtrArray *assay_metric_list (AssayView *view);

/* Letter case matters only where two names differ by nothing else. A NULL @name gives the time
 * metric, else the first. */
AssayMetric *assay_metric_find (AssayView *view, const char *name, GError **error);

/* By PerfExplorer's rule, in which cycles stand in for a clock; -1 if none qualifies. */
int assay_profile_find_time_metric (const AssayProfile *profile);

/* Whether a processor speed would give the profile seconds. */
gboolean assay_profile_takes_speed (const AssayProfile *profile);
