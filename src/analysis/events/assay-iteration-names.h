#pragma once

#include "assay-profile.h"

/* A flat timer with @prefix in its name, but for the nested ones named "PREFIX 3_1". */
gboolean assay_event_is_iteration (const AssayEvent *event, const char *prefix);

/* What the names of the profile's iterations have in common; NULL if it seems to have none. */
char *assay_profile_find_iteration_prefix (const AssayProfile *profile);
