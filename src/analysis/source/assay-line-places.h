#pragma once

#include "assay-line-ranking.h"

/* Where to open the source of each side. */
typedef struct
{
  /* The function is NULL where the side lacks it, and the number 0 where it has no place. */
  AssaySourceLine sides[2];
  /* Of the ranking; or -1. */
  int row;
} AssayLinePlaces;

/* A side that lacks the row's line has that function's hottest one. */
AssayLinePlaces assay_line_places_of_row (const AssayLineRanking *ranking, guint row);

/* The hottest line of the event that A's view selects, or else B's, or else of all. A function
 * without lines has its start. */
AssayLinePlaces assay_line_places_of_events (const AssayLineRanking *ranking,
                                             AssayView *const views[2]);
