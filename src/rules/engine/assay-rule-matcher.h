#pragma once

#include "assay-rule-evaluation.h"

#define ASSAY_RULE_MAX_MATCHES 200000

/* Finds each combination of facts that meets one rule, once, as facts come and go. */
typedef struct
{
  const AssayRule *rule;
  /* Those that wait to fire, each an array with a fact for each of the rule's patterns. */
  GPtrArray *waiting;
  guint n_matches;

  /*< private >*/
  /* Facts with lower ids have been matched. */
  guint n_seen;
  gboolean has_run;
  /* Where the rule has a "not", so that matching again repeats none: the matches so far. */
  GHashTable *known;
} AssayMatcher;

void assay_matcher_init (AssayMatcher *matcher, const AssayRule *rule);
void assay_matcher_clear (AssayMatcher *matcher);

/* Adds the new matches to those that wait. */
void assay_matcher_update (AssayMatcher *matcher, AssayEvaluation *evaluation);

/* Fills the slots with the next match that still holds: the most severe, then by the event's name.
 * FALSE when none is left. */
gboolean assay_matcher_take (AssayMatcher *matcher, AssayEvaluation *evaluation);

/* A fact that is gone may have been all that kept the rule from firing. */
void assay_matcher_note_retraction (AssayMatcher *matcher, const AssayFact *fact);
