#pragma once

#include "assay-view.h"

/* Fails, listing A's groups, where neither view has this one: a misspelt group would otherwise look
 * like one without events. @group and @b may be NULL. */
gboolean assay_views_check_group (AssayView *a, AssayView *b, const char *group, GError **error);
