#pragma once

#include "assay-chart.h"
#include "assay-phase-pairs.h"
#include "assay-presence.h"
#include "assay-strip.h"
#include "assay-view.h"

/* A strip for each series on one time axis; for two traces, two columns of strips with the same
 * viewport and scales. Each pixel column shows the mean of its samples as a line, and their lowest
 * and highest as a band, so that no spike is lost.
 *
 * By work, the axis is the instructions executed so far. Both traces then share each strip, below
 * one of the time that B has gained or lost.
 *
 * The phases of counter traces are shaded. Their hotspots' keys index the pairs of phases. */
#define ASSAY_TYPE_STRIP_CHART (assay_strip_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayStripChart, assay_strip_chart, ASSAY, STRIP_CHART, AssayChart)

/* @b may be NULL. @hidden is NULL, or says for each of assay_series_list_pairs() whether to leave
 * it out. Redundant strips are left out too. This finds the phases, which can take a while. */
AssayChart *assay_strip_chart_new (AssayView *a, AssayView *b, const gboolean *hidden);

/* With the phases from the function below. @by_work needs assay_strip_chart_check_work(). */
AssayChart *assay_strip_chart_new_full (AssayView *a, AssayView *b, const gboolean *hidden,
                                        AssayPhasePairs *phases, gboolean by_work);
/* NULL for event traces. */
AssayPhasePairs *assay_strip_chart_find_phases (AssayView *a, AssayView *b);
gboolean assay_strip_chart_check_work (AssayView *a, AssayView *b, GError **error);

/* Puts a strip above the others. Only once, and for one trace. */
void assay_strip_chart_add_presence (AssayStripChart *self, AssayPresence *presence);

/* Where a time of one side lies along the x axis. */
double assay_strip_chart_locate (AssayStripChart *self, guint side, double time);

/* What the selection is in one side's time, from sample to sample. Empty for none. */
AssaySpan assay_strip_chart_get_selected_time (AssayStripChart *self, guint side);
/* Selects a time of its own in each side, until the selection is next changed. */
void assay_strip_chart_select_times (AssayStripChart *self, const AssaySpan times[2]);
/* "5.000 s to 13.000 s", with each side's where they differ. NULL for none. */
char *assay_strip_chart_describe_selection (AssayStripChart *self);

/* The strips that a command, a script or a report asks for, zoomed to A's selected time. */
typedef struct
{
  /* B may be NULL. */
  AssayView *a, *b;
  /* NULL for all that are not redundant. */
  const char *const *series;
  gboolean by_work;
  /* What gives the processor speed, for a message that asks for it. */
  const char *speed_option;
} AssayStripRequest;

AssayChart *assay_strip_request_draw (const AssayStripRequest *request, GError **error);
