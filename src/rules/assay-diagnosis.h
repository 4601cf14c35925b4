#pragma once

#include "assay-rule-set.h"
#include "assay-shared.h"
#include "assay-table.h"
#include "assay-view.h"

/* What rules say of a view. It does not need the views. */
typedef struct
{
  /* AssayFinding: those of a comparison, of B and of A, each with the most at stake first. */
  GPtrArray *findings;
  /* AssaySkippedRule, in the order of the files. */
  GPtrArray *skipped;
  AssayRuleSet *rules;
  /* Why two trials were not compared; or NULL. */
  char *damage;
  /* Whether assay_diagnosis_add_b() has added to the findings. */
  gboolean has_b;
  /* Of the rule files that the user named, the first that has only faulty rules; or NULL. */
  char *faulty_file;
} AssayDiagnosis;

/* With @other, which may be NULL, there are also findings of how that differs from @view. Those
 * have the page ASSAY_EVIDENCE_COMPARE; all others are about @view. A rule that cannot run is no
 * error. */
AssayDiagnosis *assay_diagnose (AssayRuleSet *rules, AssayView *view, AssayView *other,
                                GError **error);
ASSAY_DECLARE_SHARED (AssayDiagnosis, assay_diagnosis)

/* Adds the findings about @b alone to those of a comparison, before these are shared. */
gboolean assay_diagnosis_add_b (AssayDiagnosis *diagnosis, AssayView *b, GError **error);

/* Fails where a file that the user named was of no use, which must not pass for finding nothing. */
gboolean assay_diagnosis_check_files (const AssayDiagnosis *diagnosis, GError **error);

static inline const AssayFinding *
assay_diagnosis_get_finding (const AssayDiagnosis *diagnosis, guint index)
{
  return diagnosis->findings->pdata[index];
}

/* A row for each finding, whose index is its key: rule, title, event, severity, stake, message,
 * advice, page, metric, threads, from, to; and with findings of B, trial. */
AssayTable *assay_diagnosis_to_table (const AssayDiagnosis *diagnosis);

/* A row for each skipped rule, whose index is its key: rule, file, line, cause, missing, reason. */
AssayTable *assay_diagnosis_skipped_to_table (const AssayDiagnosis *diagnosis);

/* The facts of the type with this name, before any rule has fired, with a column for each field.
 * Their metrics are the trial's and those that the rules name. */
AssayTable *assay_list_facts (AssayRuleSet *rules, AssayView *view, AssayView *other,
                              const char *type, GError **error);
