#pragma once

#include "assay-header.h"
#include "assay-strip-chart.h"

/* What the strip chart's layouts share. */

/* The plot of the time that B has gained is as high as this many strips. */
#define ASSAY_STRIPS_A_LEAD 2
#define ASSAY_PHASE_ROW_HEIGHT 19
/* Wide enough for most labels, so that the plots stay put while zooming. */
#define ASSAY_USUAL_LABEL_WIDTH 42

typedef struct
{
  const AssaySeriesPair *pair;
  AssayInk ink;
} AssayStrip;

struct _AssayStripChart
{
  AssayChart parent_instance;

  AssayView *views[2];
  guint n_sides;
  /* Whether every side is the totals of a run. */
  gboolean has_totals;
  GArray *pairs;
  /* Those that are not hidden. */
  GArray *strips;
  /* What the first of them shows, or NULL; and the pair that stands for it. */
  AssayPresence *presence;
  AssaySeriesPair presence_pair;
  /* NULL where there are not several. */
  AssayPhasePairs *phases;
  /* Each side's instructions, if they are the x axis. */
  AssaySeries *work[2];

  /* A time of its own for each side, which holds for as long as the selection is the second. */
  AssaySpan selected_times[2], selection_of_times;
};

static inline const AssayStrip *
assay_strip_chart_get_strip (AssayStripChart *self, guint index)
{
  return &g_array_index (self->strips, AssayStrip, index);
}

/* The time of one side at a position along the x axis. */
double assay_strip_chart_find_time (AssayStripChart *self, guint side, double position);

/* Adds the entries for the phases and the selection to the legend. */
AssayBox assay_strip_chart_add_header (AssayStripChart *self, AssayScene *scene,
                                       const char *subtitle, const AssayLegendEntry *legend,
                                       guint n_entries);

/* The tint of every other phase, behind a plot; and their numbers, in a row at the top of @room. */
#define ASSAY_PHASE_INK ASSAY_INK_BLUE
#define ASSAY_PHASE_ALPHA 0.08
void assay_strip_chart_shade_phases (AssayStripChart *self, AssayScene *scene, guint side,
                                     const AssayBox *plot, const AssayAxis *axis);
void assay_strip_chart_number_phases (AssayStripChart *self, AssayScene *scene, guint side,
                                      const AssayBox *room, const AssayAxis *axis);

#define ASSAY_TOTALS_ROW_HEIGHT 26
#define ASSAY_TOTALS_PAIR_HEIGHT 44
void assay_strip_chart_lay_out_totals (AssayStripChart *self, AssayScene *scene);

void assay_strip_chart_lay_out_by_work (AssayStripChart *self, AssayScene *scene);
void assay_strip_chart_point_by_work (AssayStripChart *self, const AssayScene *scene,
                                      double position, AssayScene *overlay);
