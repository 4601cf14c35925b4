#pragma once

#include "assay-levels.h"
#include "assay-run-figures.h"

/* One value across runs in their order, and where it changes. docs/studies.md gives the rules. */

typedef struct
{
  const char *name, *label;
  /* How much its part in the value changed. */
  double delta;
} AssayCulprit;

typedef struct
{
  /* Its ends are indexes of runs. */
  AssayShift shift;
  /* The runs (guint) that stand for before and after it, nearest first. They are of one size. */
  GArray *sides[2];
  /* AssayCulprit, the main cause first. */
  GArray *culprits;
  /* Whether most of it is a change in how evenly the threads share the work. */
  gboolean is_of_balance;
  /* Texts such as "compiler (gcc 12 → gcc 13)". */
  GPtrArray *metadata;
} AssayTrendChange;

typedef struct
{
  /* AssayRunFigures, in order, and that order in words. */
  GPtrArray *runs;
  char *order;
  /* What is followed, as a title: "Run time". */
  char *quantity;
  /* The latest run that has a value. The others count only if they are measured like it. */
  const AssayRunFigures *model;
  AssayUnit unit;
  gboolean is_run_time, can_be_judged;
  /* Whether it follows what the explanation of two runs is about. */
  gboolean has_explanation;

  /* By run. The level is NaN for one that is left out, being damaged or without a value. */
  double *levels;
  guint8 *is_outlier;
  guint n_counted, n_outliers;
  /* AssayTrendChange, in order. */
  GArray *changes;
  /* Of the last run alone, where it lies above the level as few did before. Else it has no sides.
   */
  AssayTrendChange spike;
  /* Texts: why runs are left out. */
  GPtrArray *warnings;
} AssayTrend;

/* Sorts @runs by @order, as assay_order_runs() does, and keeps the last @n_last, or with 0 all. */
AssayTrend *assay_trend_new (GPtrArray *runs, const AssayQuestion *question, const char *order,
                             guint n_last, GError **error);
ASSAY_DECLARE_SHARED (AssayTrend, assay_trend)

static inline const AssayRunFigures *
assay_trend_get_run (const AssayTrend *trend, guint run)
{
  return trend->runs->pdata[run];
}

/* NaN where it has none. */
static inline double
assay_trend_get_value (const AssayTrend *trend, guint run)
{
  return assay_run_figures_get_value_like (trend->runs->pdata[run], trend->model);
}

static inline const AssayTrendChange *
assay_trend_get_change (const AssayTrend *trend, guint nth)
{
  return &g_array_index (trend->changes, AssayTrendChange, nth);
}

/* The step to this run, the drift that ends at it, or its spike; or NULL. */
const AssayTrendChange *assay_trend_find_change (const AssayTrend *trend, guint run);

/* Infinite for a rise from 0. */
double assay_shift_get_fraction (const AssayShift *shift);

/* What the gate judges: from the level before to the latest. Fails where the latest run is left
 * out, or no other one counts. */
gboolean assay_trend_find_latest_shift (const AssayTrend *trend, AssayShift *shift, GError **error);

/* In assay-trend-text.c. */

/* What happened, with a line for each of the latest changes. */
char *assay_trend_describe (const AssayTrend *trend);
char *assay_trend_describe_change (const AssayTrend *trend, const AssayTrendChange *change);
/* "+13 %" */
char *assay_shift_format (const AssayShift *shift);

/* A row for each run, whose index is its key: trial, value, level, change, event, drift, note. */
AssayTable *assay_trend_to_table (const AssayTrend *trend);
