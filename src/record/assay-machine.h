#pragma once

#include "assay-trial.h"

/* This computer, as a recording describes it. */

/* Tells it from others, and gives away neither its name nor its machine id. */
char *assay_machine_identify (void);
/* Both are from PAPI: NULL and 0 where it does not know. The clock is the highest, in hertz. */
const char *assay_machine_get_processor (void);
double assay_machine_get_clock (void);

gboolean assay_trial_was_recorded_here (AssayTrial *trial);
/* The speed to offer for a trace, in hertz: this machine's if it was recorded here, else the one
 * that its file states, else 0. */
double assay_trial_suggest_speed (AssayTrial *trial);
