#pragma once

#include <gio/gio.h>

#include "assay-fact-source.h"
#include "assay-rule.h"

/* The state in which one rule's expressions have values. */
typedef struct
{
  AssayFactSource *source;
  /* The fact in each slot, and a bit for each slot that is filled. */
  AssayFact *facts[ASSAY_RULE_MAX_SLOTS];
  guint32 filled;
  /* What duration() measures in. */
  const AssayTimeBasis *basis;
  /* The texts that were made, which whoever asked for a value lets go of. */
  GPtrArray *texts;

  /* Once these run out, values mean nothing. */
  gint64 steps_left;
  gboolean made_long_text;
  /* The thread's current one. Looking that up for each fact would slow matching by a sixth. */
  GCancellable *cancellable;
} AssayEvaluation;

gboolean assay_evaluation_is_over (const AssayEvaluation *evaluation);

AssayDatum assay_evaluate (AssayEvaluation *evaluation, const AssayExpression *expression);
void assay_evaluate_into (AssayEvaluation *evaluation, const AssayExpression *expression,
                          GString *text);

/* Whether all the tests hold whose slots are filled. */
gboolean assay_evaluate_tests (AssayEvaluation *evaluation, const GPtrArray *tests);

/* The fewest facts that the pattern's keys leave, with the slots that are filled. */
const GPtrArray *assay_pattern_list_candidates (AssayEvaluation *evaluation,
                                                const AssayPattern *pattern);

/* Puts the fact in the pattern's slot, and says whether it meets the pattern. */
gboolean assay_pattern_try (AssayEvaluation *evaluation, const AssayPattern *pattern,
                            AssayFact *fact);
void assay_pattern_release (AssayEvaluation *evaluation, const AssayPattern *pattern);

gboolean assay_pattern_is_met (AssayEvaluation *evaluation, const AssayPattern *pattern);
