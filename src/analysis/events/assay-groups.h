#pragma once

#include "assay-table.h"
#include "assay-view.h"

/* By the groups that the file gives it, not the user's. */
gboolean assay_event_is_in_group (const AssayProfile *profile, const AssayEvent *event,
                                  const char *group);

/* The group that an event's values are summed in: its first. */
const char *assay_view_name_group (AssayView *view, guint event);

/* A view like this one of a profile whose events are the groups, each with the sums of its timers.
 * Their inclusive values are the exclusive ones, as the callers within a group are not known. */
AssayView *assay_view_sum_groups (AssayView *view, GError **error);

/* A row for each function in each of its groups, called or not: group, event. */
AssayTable *assay_list_groups (AssayView *view, GError **error);

/* A tree of the groups, most time first, over their functions: name, functions, exclusive. */
AssayTable *assay_outline_groups (AssayView *view, GError **error);
