#pragma once

#include "assay-fact-source.h"
#include "assay-finding.h"
#include "assay-rule.h"

/* Gives a source the facts that some rules ask for and no others, and knows what it could not. */
typedef struct _AssayFactSupply AssayFactSupply;

/* @rules are AssayRule. Supplies @only, with all the trial's metrics, or with NULL each type that
 * the rules name. */
AssayFactSupply *assay_fact_supply_new (AssayFactSource *source, const GPtrArray *rules,
                                        const AssayFactType *only);
void assay_fact_supply_free (AssayFactSupply *supply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayFactSupply, assay_fact_supply_free)

/* Why there are no facts of the type; NULL if there may be. */
const GError *assay_fact_supply_get_error (const AssayFactSupply *supply,
                                           const AssayFactType *type);

/* Why the rule cannot run; NULL if it can. */
AssaySkippedRule *assay_fact_supply_check_rule (const AssayFactSupply *supply,
                                                const AssayRule *rule);

/* @missing may be NULL. */
AssaySkippedRule *assay_skipped_rule_new (const AssayRule *rule, AssaySkipCause cause,
                                          const char *reason, const char *missing);
