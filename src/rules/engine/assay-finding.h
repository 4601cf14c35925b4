#pragma once

#include "assay-evidence.h"

/* What one firing of a rule said. It owns its texts and its evidence. Any text may hold whatever
 * a trial's names or a rule file do, control characters too. */
typedef struct
{
  char *rule;
  /* What the rule reported, or else its name. */
  char *title;
  /* The printed lines; may be empty. */
  char *message;
  /* NULL for none. */
  char *advice;
  /* What is at stake, as a share of the run and in microseconds; each NaN where unknown. They are
   * estimates, and those of two findings may be the same time, so they are never added up. */
  double severity, stake;
  AssayEvidence evidence;
  /* The event's short name, or NULL. */
  char *event_label;
  /* Whether it is about the second of two trials alone, and so has its evidence there. */
  gboolean is_of_b;
} AssayFinding;

void assay_finding_free (AssayFinding *finding);

typedef enum
{
  /* It is outside the language. */
  ASSAY_SKIP_UNSUPPORTED,
  /* A metric that it names cannot be had. */
  ASSAY_SKIP_NO_METRIC,
  /* It is about another kind of trial, or about two. */
  ASSAY_SKIP_NO_FACTS,
  /* It fed itself, passed a limit or has a faulty formula. Any findings were dropped. */
  ASSAY_SKIP_STOPPED,
} AssaySkipCause;

/* A rule that did not run. It owns its texts. */
typedef struct
{
  char *rule, *file;
  guint line;
  AssaySkipCause cause;
  /* A sentence, which names what is missing. */
  char *reason;
  /* The counters that the trial lacks, with commas between them; or NULL. */
  char *missing;
} AssaySkippedRule;

void assay_skipped_rule_free (AssaySkippedRule *skipped);

/* Whether the rule file needs mending, and not the trial more data. */
static inline gboolean
assay_skipped_rule_is_faulty (const AssaySkippedRule *skipped)
{
  return skipped->cause == ASSAY_SKIP_UNSUPPORTED || skipped->cause == ASSAY_SKIP_STOPPED;
}
