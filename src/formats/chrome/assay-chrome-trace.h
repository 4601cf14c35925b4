#pragma once

#include "assay-chrome-events.h"

/* Fills the load's trial. Where there are several files, each has a rank of its own. */
gboolean assay_chrome_make_trial (AssayLoad *load, AssayChromeEvents *events, GError **error);
