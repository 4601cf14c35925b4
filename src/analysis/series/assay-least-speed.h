#pragma once

#include "assay-view.h"

/* A core cannot count more cycles than its clock gives, so a trace that takes the processor speed
 * may tell a lower bound for it. */

/* In hertz, rounded to megahertz; 0 where the trace tells none. */
double assay_trial_get_least_speed (AssayTrial *trial);

/* Whether the trace cannot have run at this speed. 0 is no speed, and never too low. */
gboolean assay_speed_is_too_low (AssayTrial *trial, double hertz);

/* A warning that the view's speed is too low; or NULL. */
char *assay_view_warn_of_speed (AssayView *view);
