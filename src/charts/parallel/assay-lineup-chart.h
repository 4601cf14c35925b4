#pragma once

#include "assay-chart.h"
#include "assay-clusters.h"

/* What the charts of all threads have in common: the threads lined up along the x axis, a ribbon of
 * their clusters below, and a veil over those that are not selected. */
#define ASSAY_TYPE_LINEUP_CHART (assay_lineup_chart_get_type ())
G_DECLARE_DERIVABLE_TYPE (AssayLineupChart, assay_lineup_chart, ASSAY, LINEUP_CHART, AssayChart)

struct _AssayLineupChartClass
{
  AssayChartClass parent_class;
};

typedef enum
{
  ASSAY_ORDER_THREAD,
  /* Largest first. */
  ASSAY_ORDER_COMPUTATION,
  ASSAY_ORDER_MPI,
  ASSAY_ORDER_TOTAL,
} AssayThreadOrder;

typedef struct
{
  AssayThreadOrder order;
  /* Keeps each cluster's threads together. */
  gboolean is_by_cluster;
} AssayLineup;

/* What a hotspot's key is the index of, as its side. */
typedef enum
{
  ASSAY_SPOT_THREAD,
  ASSAY_SPOT_CLUSTER,
  ASSAY_SPOT_EVENT,
} AssaySpotKind;

/* Veils the threads that the view leaves out. */
void assay_lineup_chart_mark (AssayLineupChart *self, AssayView *view);
/* The indexes (guint) of the threads in the chart's selection, ascending. */
GArray *assay_lineup_chart_list_selected (AssayLineupChart *self);

/* The rest is for subclasses. */

/* The room of one thread, or a pixel column of several. */
typedef struct
{
  double x, width;
  /* Positions in the lineup, @end left out. */
  guint first, end;
} AssaySlot;

void assay_lineup_chart_set_up (AssayLineupChart *self, AssayClusters *clusters, AssayLineup lineup,
                                int height, int min_height);
const AssayClusters *assay_lineup_chart_get_clusters (AssayLineupChart *self);
/* Those of the clusters, and then the devices' streams. */
guint assay_lineup_chart_count_threads (AssayLineupChart *self);
guint assay_lineup_chart_get_thread (AssayLineupChart *self, guint position);

/* The values are of the marked threads if there are any, and else of those in view. */
gboolean assay_lineup_chart_has_marks (AssayLineupChart *self);
gboolean assay_lineup_chart_is_in_focus (AssayLineupChart *self, guint position);

/* Whether threads share pixels in a plot of this width. */
gboolean assay_lineup_chart_is_dense (AssayLineupChart *self, double width);
/* AssaySlot, from left to right. */
GArray *assay_lineup_chart_list_slots (AssayLineupChart *self, const AssayBox *plot);
AssaySlot assay_lineup_chart_find_slot (AssayLineupChart *self, const AssayBox *plot,
                                        double position);

/* The room that the next one takes below the plot. */
double assay_lineup_chart_measure_foot (AssayLineupChart *self);
/* Adds the veil, the hotspots, the ribbon and the axis, after the plot's content. */
void assay_lineup_chart_finish (AssayLineupChart *self, AssayScene *scene, const AssayBox *plot,
                                const GArray *slots);

/* Shades the slot, and says below it which threads it holds, followed by @values. */
void assay_lineup_chart_add_pointer (AssayLineupChart *self, AssayScene *overlay,
                                     const AssayBox *plot, AssaySlot slot, const char *values);
