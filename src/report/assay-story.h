#pragma once

#include "assay-report.h"
#include "assay-rule-set.h"

/* Which figures, findings, charts and tables tell of a run, or of how two differ. */

typedef struct
{
  /* The second is NULL for one trial. */
  AssayView *views[2];
  AssayRuleSet *rules;
  /* Something else to rank a profile's events by, beside time; or NULL. */
  const char *metric;
  gboolean is_weak;
} AssayStory;

AssayReport *assay_story_tell (const AssayStory *story, GCancellable *cancellable, GError **error);
