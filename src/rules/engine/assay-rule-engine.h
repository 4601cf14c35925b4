#pragma once

#include "assay-fact-source.h"
#include "assay-rule.h"

/* Fires the rules (AssayRule) on the source's facts until none is left to fire, or the work is
 * cancelled. Adds to @findings in the order of firing, rule by rule, and to @stopped an entry from
 * each rule that had to be stopped to the reason. */
void assay_rules_run (const GPtrArray *rules, AssayFactSource *source, GPtrArray *findings,
                      GHashTable *stopped);
