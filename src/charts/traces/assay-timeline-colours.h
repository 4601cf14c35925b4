#pragma once

#include "assay-palette.h"
#include "assay-track-index.h"
#include "assay-view.h"

/* Sorts the calls of one or two traces into the few classes that have a colour. The groups or
 * events with the most time get their own, in a shade of their activity's. */

enum
{
  ASSAY_CLASS_IDLE,
  ASSAY_CLASS_MATCH,
  ASSAY_CLASS_OTHER,
  ASSAY_CLASS_OTHER_MPI,
  ASSAY_FIRST_NAMED_CLASS,
};

typedef struct
{
  /* NULL for a class that nothing is in. */
  char *name;
  AssayInk ink;
  double alpha;
  /* Of a thread that does not run. */
  gboolean is_state;
} AssayCallClass;

typedef struct
{
  AssayCallClass classes[ASSAY_N_CLASSES];
  /* As they are listed and stacked: the named ones, the leftovers, and then the states. */
  guint8 order[ASSAY_N_CLASSES];
  /* For each side, by stack. In the first, a stack matches the search if any of its frames does; in
   * the second only its innermost frame counts. */
  guint8 *of_stack[2], *of_frame[2];
  /* Of the hatching for waits, which has no name. */
  AssayCallClass waiting;
} AssayColouring;

/* Whether the steps of the view's timeline are estimates from samples. */
static inline gboolean
assay_view_is_drawn_from_samples (AssayView *view)
{
  return assay_trial_is_sampled (assay_view_get_trial (view));
}

/* The views need timelines. The second and @search may be NULL. */
AssayColouring *assay_colouring_new (AssayView *const views[2], gboolean by_event,
                                     const char *search);
void assay_colouring_free (AssayColouring *colouring);
