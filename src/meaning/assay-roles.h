#pragma once

#include "assay-trial.h"

/* Gives every thread its role, and each device's streams its number. The functions have their
 * purposes already. @times has the exclusive time of each cell. */
void assay_trial_assign_roles (AssayTrial *trial, const double *times);
