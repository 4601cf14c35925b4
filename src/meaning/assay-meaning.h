#pragma once

#include "assay-trial.h"

/* A file's numbers do not say what its threads, functions and metrics are. This works that out
 * once, so that no analysis has to look at a name. docs/activities.md gives the rules. */

/* Gives each thread its role, each function its activity and each metric its unit, and seals the
 * trial. Whatever makes a trial of a file ends with this. */
void assay_trial_interpret (AssayTrial *trial);

/* For a file that has no place for units: adds those that names would not tell to @metadata. */
void assay_profile_note_units (const AssayProfile *profile, GArray **metadata, GStringChunk *pool);
/* The unit that was so noted, or else the one that the name tells. */
AssayUnit assay_find_noted_unit (const GArray *metadata, const char *metric);

/* The first wall clock in name order, else another clock, else the cycles; -1 for none. */
int assay_profile_find_time_metric (const AssayProfile *profile);
/* The same without the cycles. */
int assay_profile_find_clock (const AssayProfile *profile);

/* The time metric, or else the first. */
static inline const AssayMetricColumn *
assay_profile_get_usual_metric (const AssayProfile *profile)
{
  int time = assay_profile_find_time_metric (profile);

  return assay_profile_metric (profile, MAX (time, 0));
}

/* What each stack does: waiting, or MPI, takes in all that it calls. Of TAU's paths only the
 * sampled frames at the end count, and @contexts, which may be NULL, gets the timer above those. */
AssayActivity *assay_profile_classify_stacks (const AssayProfile *profile,
                                              const AssayFunction ***contexts);
