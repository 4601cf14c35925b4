#pragma once

#include "assay-rule-set.h"
#include "assay-rule.h"

struct _AssayRuleSet
{
  GPtrArray *files;
  /* AssayRule, in the order of the files. */
  GPtrArray *rules;
  /* Whether the user named the files. */
  gboolean was_asked_for;
};

/* @missing may be NULL. */
AssaySkippedRule *assay_skipped_rule_new (const AssayRule *rule, AssaySkipCause cause,
                                          const char *reason, const char *missing);
