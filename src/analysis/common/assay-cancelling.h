#pragma once

#include "assay-error.h"

/* A loop that can take long on a large trial ends early once this is true. What it leaves is safe
 * to use and to free, but wrong. So a function that can fail then ends with
 * assay_check_cancelled(), nothing may be kept with the trial, and whoever made the cancellable
 * current drops the result. */
static inline gboolean
assay_is_cancelled (void)
{
  return !assay_check_cancelled (NULL);
}
