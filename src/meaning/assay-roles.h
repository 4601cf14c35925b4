#pragma once

#include "assay-profile.h"

/* Gives every thread its role, and each device's streams its number. The functions have their
 * purposes already. @times has the exclusive time of each cell. */
void assay_profile_assign_roles (AssayProfile *profile, const double *times);
