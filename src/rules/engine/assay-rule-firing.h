#pragma once

#include "assay-finding.h"
#include "assay-rule-evaluation.h"

/* What came of running a rule's statements for one match. */
typedef struct
{
  /* NULL if it printed and reported nothing. */
  AssayFinding *finding;
  /* How many firings in a row led to this one, and whether the rule's own was the last. */
  guint generation;
  gboolean is_self_fed;
} AssayFiring;

/* The rule's slots are filled. The facts that it retracts are added to @retracted. */
AssayFiring assay_rule_fire (const AssayRule *rule, AssayEvaluation *evaluation,
                             GPtrArray *retracted);
