#pragma once

#include "assay-rule-set.h"
#include "assay-shared.h"
#include "assay-table.h"
#include "assay-view.h"

/* What rules say of a view. Immutable, and needs neither the rules nor the views. */
typedef struct
{
  /* AssayFinding: those of a comparison first, and then the most at stake. */
  GPtrArray *findings;
  /* AssaySkippedRule, in the order of the files. */
  GPtrArray *skipped;
  /* All the rules of the set, skipped or not. */
  guint n_rules;
  /* Why two trials were not compared; or NULL. */
  char *damage;
  /* Whether the user named the rule files, and the first of those that has only faulty rules. */
  gboolean were_asked_for;
  char *faulty_file;
} AssayDiagnosis;

/* With @other, which may be NULL, there are also findings of how that differs from @view. Those
 * have the page ASSAY_EVIDENCE_COMPARE; all others are about @view. A rule that cannot run is no
 * error. */
AssayDiagnosis *assay_diagnose (AssayRuleSet *rules, AssayView *view, AssayView *other,
                                GError **error);
ASSAY_DECLARE_SHARED (AssayDiagnosis, assay_diagnosis)

/* Fails where a file that the user named was of no use, which must not pass for finding nothing. */
gboolean assay_diagnosis_check_files (const AssayDiagnosis *diagnosis, GError **error);

static inline const AssayFinding *
assay_diagnosis_get_finding (const AssayDiagnosis *diagnosis, guint index)
{
  return diagnosis->findings->pdata[index];
}

/* A row for each finding, whose index is its key: rule, title, event, severity, stake, message,
 * advice, page, metric, threads, from, to. */
AssayTable *assay_diagnosis_to_table (const AssayDiagnosis *diagnosis);

/* A row for each skipped rule, whose index is its key: rule, file, line, cause, missing, reason. */
AssayTable *assay_diagnosis_skipped_to_table (const AssayDiagnosis *diagnosis);

/* The facts of the type with this name, before any rule has fired, with a column for each field.
 * Their metrics are the trial's and those that the rules name. */
AssayTable *assay_list_facts (AssayRuleSet *rules, AssayView *view, AssayView *other,
                              const char *type, GError **error);
