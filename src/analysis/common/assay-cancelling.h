#pragma once

#include "assay-error.h"

/* A loop that can take long on a large trial ends early once this is true, as it then stays. What
 * the loop leaves is wrong, so it must not be kept with the trial, and whoever made the cancellable
 * current drops both the result and any error. A result that would not be safe to use is not
 * returned: its maker fails with assay_check_cancelled(). */
static inline gboolean
assay_is_cancelled (void)
{
  return !assay_check_cancelled (NULL);
}
