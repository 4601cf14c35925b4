#pragma once

#include "assay-axis.h"
#include "assay-timeline-colours.h"
#include "assay-waits.h"

/* One trace's part of a timeline: a lane for each thread, and below an expanded one a lane for each
 * level of its call stack. */
typedef struct _AssayLanes AssayLanes;

/* A thread by its row, and a level from 1; level 0 is the thread's own lane. */
typedef struct
{
  guint row, level;
} AssayLane;

#define ASSAY_NO_LANE G_MAXUINT
/* Of the critical path, along the middle of a lane. */
#define ASSAY_PATH_WIDTH 3

/* Where the lanes are in one frame. */
typedef struct
{
  AssayBox plot;
  AssayAxis time;
  double height;
  /* All of them (AssayLane), and for each row the index of its first (guint) or ASSAY_NO_LANE. */
  const GArray *lanes, *starts;
  guint first, n_shown;
} AssayLaneLayout;

/* The view's threads that have calls. @colouring has to outlive the lanes. */
AssayLanes *assay_lanes_new (AssayView *view, const AssayColouring *colouring, guint side,
                             GError **error);
void assay_lanes_free (AssayLanes *lanes);

/* The first hatches the waits, which until then are only told of. The second marks the pieces
 * (AssayPathPiece) of the critical path. Each returns whether any is in a lane. */
gboolean assay_lanes_show_waits (AssayLanes *lanes);
gboolean assay_lanes_show_path (AssayLanes *lanes, const GArray *pieces);
/* NULL for a trace in which threads do not meet. */
const AssayWaits *assay_lanes_get_waits (const AssayLanes *lanes);

/* Both give -1 for none. */
int assay_lanes_get_thread (const AssayLanes *lanes, guint row);
int assay_lanes_find_row (const AssayLanes *lanes, guint thread);
/* Where a thread's own lane is, which may be scrolled out of the plot; FALSE if it has none. */
gboolean assay_lanes_place_thread (const AssayLanes *lanes, const AssayLaneLayout *layout,
                                   guint thread, AssayBox *box);
/* The longest wait that is drawn in or beside the pixel that starts at @time; or NULL. */
const AssayWait *assay_lanes_find_wait (const AssayLanes *lanes, const AssayLaneLayout *layout,
                                        double time, double y);

guint assay_lanes_count_rows (const AssayLanes *lanes);
/* Both take rows past the last too, and give 0 and NULL. */
guint assay_lanes_count_levels (const AssayLanes *lanes, guint row);
const char *assay_lanes_get_name (const AssayLanes *lanes, guint row);

/* A row's time in each class, and then in the waits that are hatched. */
void assay_lanes_measure (const AssayLanes *lanes, guint row, double from, double to,
                          double times[ASSAY_N_CLASSES + 1]);

void assay_lanes_add_calls (const AssayLanes *lanes, AssayScene *scene,
                            const AssayLaneLayout *layout);

/* Whether the arrows are flows, which the next function then counts. */
gboolean assay_lanes_have_flows (const AssayLanes *lanes);
/* How many messages there are in the viewport; FALSE if they are too many to draw. @starts
 * is that of the layout. */
gboolean assay_lanes_count_messages (const AssayLanes *lanes, const GArray *starts, double from,
                                     double to, gsize *count);
void assay_lanes_add_arrows (const AssayLanes *lanes, AssayScene *scene,
                             const AssayLaneLayout *layout);

/* Says what is in the pixel that starts at @time, in the lane at the height @y. @side is -1 for one
 * trace. */
void assay_lanes_add_pointer (const AssayLanes *lanes, int side, AssayScene *overlay,
                              const AssayLaneLayout *layout, double time, double y);

/* Lowers *start to that of the first match after a time, and then gives its end and row too. */
void assay_lanes_find_match (const AssayLanes *lanes, double after, double *start, double *end,
                             guint *row);
