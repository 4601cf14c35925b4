#pragma once

#include "assay-table.h"
#include "assay-team.h"

typedef enum
{
  ASSAY_MEASURE_EXCLUSIVE,
  ASSAY_MEASURE_INCLUSIVE,
  ASSAY_MEASURE_CALLS,
  ASSAY_N_MEASURES,
} AssayMeasure;

typedef enum
{
  ASSAY_STATISTIC_MEAN,
  ASSAY_STATISTIC_TOTAL,
  ASSAY_STATISTIC_MIN,
  ASSAY_STATISTIC_MAX,
  ASSAY_STATISTIC_STDDEV,
  ASSAY_N_STATISTICS,
} AssayStatistic;

typedef enum
{
  /* The timers, or the samples where the timers leave most of the run in one event. */
  ASSAY_KIND_AUTOMATIC,
  ASSAY_KIND_TIMERS,
  ASSAY_KIND_SAMPLES,
  ASSAY_KIND_ALL,
} AssayKindChoice;

/* Which events to rank, and by what. All zeros asks for every flat event by mean exclusive time.
 * The strings are owned, and NULL where not given. */
typedef struct
{
  char *metric;
  AssayMeasure by;
  AssayStatistic statistic;
  /* Whether the user chose the statistic. If not, a view whose threads are summed gets the total in
   * place of the mean. */
  gboolean insists_on_mean;
  /* Take the statistic over the threads that called an event, not over all. */
  gboolean callers_only;

  /* 0 for all. */
  guint limit;
  AssayKindChoice kind;
  gboolean call_paths;
  char *match;
  char *group;
  /* Rank the groups, each with the sums of its timers. */
  gboolean sums_groups;
} AssayQuery;

static inline AssayStatistic
assay_view_get_usual_statistic (AssayView *view)
{
  return assay_view_is_summed (view) ? ASSAY_STATISTIC_TOTAL : ASSAY_STATISTIC_MEAN;
}

void assay_query_copy (AssayQuery *copy, const AssayQuery *query);
void assay_query_clear (AssayQuery *query);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayQuery, assay_query_clear)

/* "event", or "group" where it sums those. */
void assay_query_add_name_column (const AssayQuery *query, AssayTable *table);
void assay_measure_add_column (AssayTable *table, AssayMeasure measure, const AssayMetric *metric,
                               gboolean is_ranked);
AssayUnit assay_measure_get_unit (AssayMeasure measure, const AssayMetric *metric);

/* @cell may be ASSAY_NO_CELL. */
static inline double
assay_measure_cell (AssayMeasure measure, const AssayMetric *metric, const AssayProfile *profile,
                    gsize cell)
{
  if (measure == ASSAY_MEASURE_CALLS)
    return cell != ASSAY_NO_CELL ? profile->calls[cell] : 0;
  return assay_metric_evaluate_cell (metric, cell, measure == ASSAY_MEASURE_INCLUSIVE);
}

/* The same for an event on the thread with this index. */
static inline double
assay_measure_on_thread (AssayMeasure measure, const AssayMetric *metric,
                         const AssayProfile *profile, guint thread, guint event)
{
  return assay_measure_cell (
      measure, metric, profile,
      assay_profile_find_cell (profile, assay_profile_thread (profile, thread), event));
}

/* An event's full name, with its label for people. */
void assay_table_put_event (AssayTable *table, const AssayProfile *profile, guint event);

/* "Exclusive TIME" */
char *assay_measure_describe (AssayMeasure measure, const AssayMetric *metric);

/* "Mean over 32 threads" */
char *assay_query_describe_threads (const AssayQuery *query, AssayView *view);
/* The same for the usual statistic of a comparison. */
const char *assay_views_describe_statistic (AssayView *a, AssayView *b);
