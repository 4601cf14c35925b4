#pragma once

#include "assay-meter.h"

/* The parts of a counter trace in which its counts keep their rates. */

typedef struct
{
  AssayStretch stretch;
  /* Among those of the whole trace, from 1. */
  guint number;
} AssayPhase;

/* All AssayPhase, in order. The first call finds them, which takes a pass over the samples;
 * they are then kept with the trial. A search that is cancelled gives none, and keeps nothing. */
const GArray *assay_trace_get_phases (AssayTrial *trial);

/* Those in the view's time range, cut to it. */
GArray *assay_view_list_phases (AssayView *view);

/* The counts that the phases are found by. They share an axis. */
GPtrArray *assay_trace_list_phase_counts (AssayTrial *trial);
