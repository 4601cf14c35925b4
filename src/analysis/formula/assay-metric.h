#pragma once

#include "assay-formula.h"
#include "assay-meaning.h"

/* Something that a profile's events can be measured in: a stored metric, or a formula. */
typedef struct
{
  char *name;
  AssayProgram *program;
  gboolean is_stored;
  /* A ratio that the file holds has lost its parts, so nothing made of one has a total. */
  gboolean uses_stored_ratio;
  /* Of a sampled trial, whose profile counts samples in place of calls. */
  gboolean is_sampled;

  /* The profile's column for each input of the program. */
  const double *exclusive[ASSAY_PROGRAM_MAX_INPUTS], *inclusive[ASSAY_PROGRAM_MAX_INPUTS];
} AssayMetric;

void assay_metric_free (AssayMetric *metric);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayMetric, assay_metric_free)

double assay_metric_compute_cell (const AssayMetric *metric, gsize cell, gboolean inclusive);

/* For one cell, which may be ASSAY_NO_CELL. NaN where the metric has no value. */
static inline double
assay_metric_evaluate_cell (const AssayMetric *metric, gsize cell, gboolean inclusive)
{
  if (metric->is_stored && cell != ASSAY_NO_CELL)
    return (inclusive ? metric->inclusive : metric->exclusive)[0][cell];
  return assay_metric_compute_cell (metric, cell, inclusive);
}

/* For the flat events of one kind among a thread's cells together. */
double assay_metric_sum_kind (const AssayMetric *metric, const AssayProfile *profile,
                              AssayRange cells, AssayEventKind kind);

/* Its name in a sentence: "time" or "PAPI_TOT_INS". */
const char *assay_metric_get_quantity (const AssayMetric *metric);
/* As a title: "Time". */
const char *assay_metric_get_title (const AssayMetric *metric);

/* Whether more of it is slower: it is a clock, or cycles. */
gboolean assay_metric_tells_time (const AssayMetric *metric);

/* Whether the values of several events or threads can be summed. */
static inline gboolean
assay_metric_adds_up (const AssayMetric *metric)
{
  return metric->program->is_additive && !metric->uses_stored_ratio;
}

/* Whether a value lies below 0, as a change in memory can, by enough to show beside one of @size.
 * Such values are no parts of a whole. A clock never does, but for the error of its measurement. */
gboolean assay_metric_is_negative (const AssayMetric *metric, double value, double size);

/* Says in a subtitle that the values are modelled, if they are. */
void assay_metric_add_caveat (const AssayMetric *metric, GString *line);

/* The names that formulas can use with the view's profile. */
AssayScope *assay_profile_scope_new (AssayView *view);

/* The stored metrics in file order, then all that the view can derive: time from cycles, the user's
 * formulas and the presets. Empty without a profile. */
GPtrArray *assay_metric_list (AssayView *view);

/* Takes a name or a formula. NULL gives the time metric, else the first. */
AssayMetric *assay_metric_find (AssayView *view, const char *text, GError **error);

/* The same, but a metric that does not add up is an error. */
AssayMetric *assay_metric_find_additive (AssayView *view, const char *text, GError **error);
/* As the power model has it, whatever else has that name: with x / 0 read as 0. */
AssayMetric *assay_metric_new_for_power_model (AssayView *view, const char *preset_name,
                                               GError **error);

/* Whether a processor speed would give the profile seconds. */
gboolean assay_profile_takes_speed (const AssayProfile *profile);
