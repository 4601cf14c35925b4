#pragma once

#include "assay-lanes.h"

#define ASSAY_NO_ROW G_MAXUINT

struct _AssayLanes
{
  AssayView *view;
  const AssayTimeline *timeline;
  const AssayColouring *colouring;
  guint side;
  /* By row. */
  GPtrArray *indexes, *names;
  /* By thread. */
  guint *row_of;
  /* For each message, the latest time at which it or one before it ends. */
  double *reach;
};

static inline AssayBox
assay_lane_layout_place (const AssayLaneLayout *layout, guint index)
{
  return (AssayBox){ layout->plot.x,
                     layout->plot.y + ((double) index - layout->first) * layout->height,
                     layout->plot.width, layout->height - (layout->height >= 20 ? 2 : 1) };
}
