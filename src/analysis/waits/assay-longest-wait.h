#pragma once

#include "assay-waits.h"

/* What the waits in one row of a table have in common. */
typedef enum
{
  ASSAY_WAITS_OF_KIND,
  ASSAY_WAITS_OF_THREAD,
  /* The event of their call's path, or of its function where it has no caller. */
  ASSAY_WAITS_IN_PATH,
  /* The thread that causes them. The wait that is found is the one with the most time at this root.
   */
  ASSAY_WAITS_FOR_THREAD,
} AssayWaitTrait;

/* Of the view's threads and time. Fails where there is none. */
const AssayWait *assay_view_find_longest_wait (AssayView *view, AssayWaitTrait trait, guint key,
                                               GError **error);
